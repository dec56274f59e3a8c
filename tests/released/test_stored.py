"""What users stored with release 0.1.0 opens whole."""

import shutil
import subprocess
import sys
import time
from contextlib import closing

import pytest
import torch

from tests.pacs.camera import both_eyes, new_uid, photograph, picture, store
from tests.pacs.hospital import REPORT, Archive, Service, until
from tests.pacs.reading import current, eyes_in
from tests.pictures import well
from tests.support import call, drgrade, probabilities, read_json, rows, run_bundle, smoke

pytestmark = pytest.mark.xdist_group("released")


@pytest.fixture(scope="module")
def photographs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("photographs")
    for number, name in enumerate(("1_left", "1_right_1", "1_right_2")):
        well(number, 700).save(folder / f"{name}.jpg", quality=95)
    return folder


def stored(release, bundle, data, photographs, folder, **settings):
    release.run(*release.training(bundle, dataset_dir=data, output_dir=folder / "run", fast_path=True, **settings))
    release.run("drgrade", "grade", photographs, "--bundle", folder / "run", "-o", folder / "results", "--no-report")
    return folder


@pytest.fixture(scope="module")
def old(release, eyes, photographs, tmp_path_factory):
    """A run, its results and its pack."""
    folder = stored(release, "mscas_net", eyes, photographs, tmp_path_factory.mktemp("old"))
    release.run("drgrade", "pack", folder / "run", "--output", folder / "pack")
    return folder


def assert_alike(new, old):
    pairs = list(zip(rows(new / "grades.csv"), rows(old / "grades.csv"), strict=True))
    assert len(pairs) == 2
    for ours, theirs in pairs:
        assert ours["case"] == theirs["case"]
        assert probabilities(ours) == pytest.approx(probabilities(theirs), abs=2e-5)


@pytest.mark.parametrize("kind", ["run", "pack"])
def test_a_bundle_gives_its_probabilities_and_its_weights(kind, old, photographs, eyes, tmp_path):
    drgrade("grade", photographs, "--bundle", old / kind, "--output", tmp_path / "command")
    assert_alike(tmp_path / "command", old / "results")
    run_bundle("inference", "mscas_net", bundle_root=old / kind, dataset_dir=photographs, output_dir=tmp_path / "root")
    assert_alike(tmp_path / "root", old / "results")
    tuned = smoke("mscas_net", eyes, tmp_path / "tuned", fine_tune_from=old / kind, learning_rate=0)
    torch.testing.assert_close(*(torch.load(it / "models/model.pt", weights_only=True) for it in (tuned, old / kind)))
    drgrade("grade", photographs, "--bundle", tuned, "--output", tmp_path / "again", "--no-report")
    assert_alike(tmp_path / "again", old / "results")


def test_a_wglin_run_gives_its_probabilities_with_the_lesion_model_inside_it(release, photographs, tmp_path):
    from drgrade.datasets.synthetic import write_dataset

    write_dataset(tmp_path / "data", eyes=10, side=224)
    stored(release, "wglin", tmp_path / "data", photographs, tmp_path, test_fraction=0)
    drgrade("grade", photographs, "--bundle", tmp_path / "run", "--output", tmp_path / "new", "--no-report")
    assert_alike(tmp_path / "new", tmp_path / "results")


def test_a_runs_own_configs_say_how_to_upgrade_and_then_run(old, photographs, eyes, tmp_path):
    run = shutil.copytree(old / "run", tmp_path / "run")

    def step(name, file, output, *options, status=0):
        arguments = ["--config_file", run / f"configs/{file}.yaml", "--output_dir", tmp_path / output, *options]
        return call([sys.executable, "-m", "monai.bundle", "run", name, *arguments], status)

    assert (
        f"drgrade upgrade {run}" in step("inference", "inference", "no", "--dataset_dir", photographs, status=1).stderr
    )
    assert "Rewrote" in drgrade("upgrade", run).stdout and "no upgrade" in drgrade("upgrade", run).stdout
    step("inference", "inference", "results", "--dataset_dir", photographs)
    assert_alike(tmp_path / "results", old / "results")
    step("training", "train", "trained", "--fast_path", "false")
    assert read_json(tmp_path / "trained/run.json")["settings"]["variant"] == "nano"


def test_a_results_folder_is_audited_and_guarded_as_it_is(old, photographs, tmp_path):
    results = shutil.copytree(old / "results", tmp_path / "results")
    (tmp_path / "sheet.csv").write_text("image,grade\n1_left.jpg,2\n1_right_1.jpg,0\n")
    assert "2 eyes" in drgrade("audit", results, tmp_path / "sheet.csv").stdout
    assert "Letters: 2" in drgrade("letters", results, "-o", tmp_path / "letters.pdf").stdout
    (results / "grades.csv").write_text((results / "grades.csv").read_text().replace("\n", ",called\n"))
    command = ["grade", photographs, "--bundle", old / "run", "-o", results]
    assert "was changed" in drgrade(*command, status=2).stderr


def test_a_spool_delivers_what_it_held_and_grades_what_waited(release, tmp_path):
    archive, studies = Archive(), [new_uid(), new_uid()]
    service = Service(tmp_path, archive.address, bundle=str(release.folder / "bundles/mscas_net"))
    service.options = release.options
    del service.settings["metrics_port"]
    with closing(service.start()):
        assert store(service.port, both_eyes(studies[0])) == [0, 0]
        until(lambda: "next attempt" in service.log)
        assert store(service.port, both_eyes(studies[1])) == [0, 0]
        service.kill()
    held = {path.stem for path in service.spool.glob("results/*.dcm")}
    service.options, service.settings = {}, {"metrics_port": False}
    with closing(archive.start()), closing(service.start()):
        for study in studies:
            service.reached(study)
        assert len(held) >= 3 and held <= archive.stored.keys() and [len(archive.of(it)) for it in studies] == [3, 3]
        store(service.port, [photograph(studies[0], "L", picture(3))])
        service.reached(studies[0], results=2)
    assert [len(eye.images) for eye in eyes_in(*current(archive.of(studies[0], REPORT)))] == [1, 2]


def test_a_results_folder_takes_new_photographs(old, photographs, tmp_path):
    results = shutil.copytree(old / "results", tmp_path / "results")
    extra = shutil.copy(photographs / "1_left.jpg", tmp_path / "2_left.jpg")
    drgrade("grade", photographs, extra, "--bundle", old / "run", "--output", results, "--no-report")
    new, before = rows(results / "grades.csv"), rows(old / "results/grades.csv")
    assert [row["grade"] for row in rows(results / "earlier.csv")] == [row["grade"] for row in before]
    assert len(new) == 3 and probabilities(new[1]) == pytest.approx(probabilities(before[1]), abs=2e-5)


def test_an_unfinished_run_finishes(release, eyes, tmp_path):
    settings = {"dataset_dir": eyes, "output_dir": tmp_path, "epochs": 8, "epoch_steps": 3, "patience": None}
    process = subprocess.Popen([sys.executable, "-m", *release.training("mscas_net", **settings)], **release.options)
    while not (tmp_path / "checkpoint.pt").exists():
        assert process.poll() is None
        time.sleep(0.01)
    process.kill()
    process.wait()
    assert torch.load(tmp_path / "checkpoint.pt", weights_only=True)["epoch"] < 8
    split, record = rows(tmp_path / "split.csv"), read_json(tmp_path / "run.json")
    run_bundle("training", "mscas_net", "smoke.yaml", **settings)
    finished = read_json(tmp_path / "run.json")
    assert finished["finished"] and finished["mlflow_run_id"] == record["mlflow_run_id"]
    assert [(row["image"], row["split"]) for row in rows(tmp_path / "split.csv")] == [
        (row["image"], row["split"]) for row in split
    ]
