"""Folds, and sources left out in turn."""

from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from drgrade import api
from drgrade.apps import cross_validation
from drgrade.core.eyes import OUT_OF_FOLD, Eye, Side, View
from drgrade.datasets.splits import SplitPlan, assign_splits
from drgrade.datasets.synthetic import write_dataset
from drgrade.errors import InputError
from drgrade.store.tracking import connect
from tests.support import configs, read_json, rows, run_bundle


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("folds", [3, "sources"])
def test_each_patient_is_out_of_fold_once_and_then_neither_trains_nor_validates(folds, seed):
    random = np.random.default_rng(seed)
    official = {"a": [""], "b": ["train", "train", "validation", "test"], "c": ["train", "test"]}
    eyes = [
        Eye(str(number), (View(Path(f"{source}{number}")),), Side.UNKNOWN, f"p{number // 2}", int(random.integers(5)),
            splits[number // 2 % len(splits)], source)
        for source, splits in official.items()
        for number in range(int(random.integers(30, 60)))
    ]  # fmt: skip
    out = Counter()
    for fold in range(3):
        split = assign_splits(eyes, np.arange(len(eyes)), SplitPlan(0.15, 0, folds, fold, seed, out_of_fold=True))
        assert len({(eye.person, eye.split) for eye in split}) == len({eye.person for eye in eyes})
        assert {eye.split for eye in split} == {"train", "validation", OUT_OF_FOLD, "test"}
        out.update(at for at, eye in enumerate(split) if eye.split == OUT_OF_FOLD)
        left = {eye.source for eye in split if eye.split == OUT_OF_FOLD}
        assert folds == 3 or not left & {eye.source for eye in split if eye.split in ("train", "validation")}
    assert out == Counter(at for at, eye in enumerate(eyes) if eye.split != "test")


def test_sources_are_left_out_in_turn_and_a_broken_study_resumes(eyes, tmp_path, monkeypatch):
    write_dataset(tmp_path / "St Mary", eyes=30, seed=5)
    study, data = tmp_path / "study", [str(eyes), str(tmp_path / "St Mary")]
    options = ["--config_file", str(configs("training", "mscas_net", ["smoke.yaml"])), "--dataset_dir", str(data)]

    def broken(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(cross_validation, "run_on", broken)
        cross_validation.cross_validate("sources", study, options)
    with pytest.raises(InputError, match="has not finished"):
        api.Grader(study)
    with pytest.raises(InputError, match="Repeat that"):
        cross_validation.cross_validate("sources", study, [*options, "--epochs", "2"])
    first = (study / "fold0/models/model.pt").stat().st_mtime_ns
    scores = cross_validation.cross_validate("sources", study, options)
    assert (study / "fold0/models/model.pt").stat().st_mtime_ns == first
    assert {name: it["cases"] for name, it in scores["by_source"].items()} == {"St Mary": 30, eyes.name: 41}
    assert len(rows(study / "predictions.csv")) == 71 and read_json(study / "metrics.json") == scores
    assert {row["source"] for row in rows(study / "fold0/split.csv") if row["split"] != OUT_OF_FOLD} == {eyes.name}
    assert len(api.Grader(study).model.networks) == 2


def test_evaluation_gives_each_source_its_figures_and_mlflow_no_folders_name(mscas_run, eyes, tmp_path):
    write_dataset(tmp_path / "Jane Doe", eyes=10, seed=5)
    for name, data in (("both", [str(eyes), str(tmp_path / "Jane Doe")]), ("one", tmp_path / "Jane Doe")):
        run_bundle("evaluation", "mscas_net", bundle_root=mscas_run, dataset_dir=data, output_dir=tmp_path / name)
    own = read_json(tmp_path / "both/metrics.json")["by_source"]["Jane Doe"]
    assert own == read_json(tmp_path / "one/metrics.json")
    run_id = read_json(tmp_path / "both/run.json")["mlflow_run_id"]
    shared = Path(connect(None)[0].download_artifacts(run_id, "evaluation/metrics.json")).read_text()
    assert "source2" in shared and "Jane" not in shared
