"""Several bundles as one, flips, and calibration."""

import json
import shutil

import numpy as np
import pytest
from PIL import Image

from drgrade import api
from drgrade.datasets.synthetic import write_dataset
from drgrade.errors import InputError
from drgrade.export.pack import pack_bundle
from drgrade.intake.eyes import find_eyes
from tests.pictures import sick
from tests.support import bundle_process, call, drgrade, probabilities, read_json, rows, smoke


def test_several_bundles_give_the_mean_of_their_probabilities_in_grade_and_evaluation(mscas_run, eyes, tmp_path):
    both = ["--bundle", "mscas_net", "--bundle", mscas_run]
    drgrade("grade", eyes / "labels.csv", *both, "--output", tmp_path / "out", "--no-report", "--no-quality-gate")
    cases = find_eyes([eyes / "labels.csv"]).eyes
    shipped, own = (list(api.Grader(it, quality_gate=False).grade(cases)) for it in ("mscas_net", mscas_run))
    mean = {
        one.case: np.mean([one.probabilities, other.probabilities], 0) for one, other in zip(shipped, own, strict=True)
    }
    graded = rows(tmp_path / "out/grades.csv")
    assert all(probabilities(row) == pytest.approx(mean[row["case"]], abs=1e-3) for row in graded)
    assert sorted(float(row["p_oedema"]) for row in graded) == pytest.approx(
        sorted(it.findings.oedema for it in shipped), abs=1e-3
    )
    call([*bundle_process("evaluation", "mscas_net", dataset_dir=eyes, output_dir=tmp_path / "scores"), *both])
    evaluated = sorted(map(probabilities, rows(tmp_path / "scores/predictions.csv")))
    np.testing.assert_allclose(evaluated, sorted(map(list, mean.values())), atol=1e-4)


def test_networks_of_one_view_and_of_several_make_an_ensemble(mscas_run, wglin_run, four_view_eyes):
    cases = find_eyes([four_view_eyes / "labels.csv"]).eyes[:2]
    results = (api.Grader(it, quality_gate=False).grade(cases) for it in (mscas_run, wglin_run, [mscas_run, wglin_run]))
    for single, several, both in zip(*results, strict=True):
        for views in zip(single.views, several.views, both.views, strict=True):
            one, other, mean = (np.array(view.findings.probabilities) for view in views)
            np.testing.assert_allclose(mean, (one + other) / 2, atol=1e-6)


def test_with_flips_an_upturned_photograph_gets_the_same_probabilities_and_a_mirrored_heat_map(tmp_path):
    sick().save(tmp_path / "a.png")
    sick().transpose(Image.Transpose.FLIP_TOP_BOTTOM).save(tmp_path / "b.png")

    def gap(flips):
        one, other = api.Grader(flips=flips).grade(find_eyes([tmp_path]).eyes)
        heat = np.abs(np.array(one.views[0].heat) - np.array(other.views[0].heat)[::-1]).max()
        return np.abs(np.subtract(one.probabilities, other.probabilities)).max(), heat

    assert (np.array(gap(True)) < (0.01, 0.06)).all() and gap(False) > gap(True)


@pytest.fixture(scope="module")
def sixty(tmp_path_factory):
    write_dataset(folder := tmp_path_factory.mktemp("sixty"), eyes=60, seed=2)
    return folder


def terms(bundle):
    return (bundle.folder / "docs/README.md").read_text().partition("## Terms")[2].strip()


def test_calibration_shows_before_and_after_keeps_terms_and_other_heads_and_states_true_figures(sixty, tmp_path):
    said = drgrade("calibrate", sixty, "--sensitivity", "0.9", "--output", tmp_path / "mine").stdout
    old, new = api.load_bundle(), api.load_bundle(tmp_path / "mine")
    assert new.manifest.calibration.binary == old.manifest.calibration.binary
    assert terms(old) and terms(old) == terms(new)
    figures = read_json(new.folder / "configs/metadata.json")["eval_metrics"]
    assert figures == {f"validation_{name}": new.manifest.scores[name] for name in ("qwk", "accuracy")}
    before, after = (next(line for line in said.splitlines() if line.startswith(it)) for it in ("Before", "After"))
    assert f"{new.manifest.scores['referable_specificity']:.3f} (" in after and before[6:] != after[6:]
    assert f"from {old.manifest.calibration.threshold:.3f} to {new.manifest.calibration.threshold:.3f}" in said


def test_too_few_eyes_for_the_sensitivity_are_refused(sixty, mscas_run, tmp_path):
    said = drgrade("calibrate", sixty, "--bundle", mscas_run, "--output", tmp_path / "mine", status=2).stderr
    assert "takes 39 referable eyes" in said and "0.94 at most" in said and not (tmp_path / "mine").exists()


def test_a_calibrated_ensemble_is_one_bundle_that_needs_its_members_no_more(sixty, mscas_run, tmp_path):
    member = shutil.copytree(mscas_run, tmp_path / "run")
    options = ["--bundle", member, "--bundle", "mscas_net", "--sensitivity", "0.9", "--output", tmp_path / "both"]
    drgrade("calibrate", sixty, *options)
    shutil.rmtree(member)
    both = api.load_bundle(tmp_path / "both")
    again = json.loads(drgrade("evaluate", sixty, "--bundle", both.folder, "-o", tmp_path / "again", "--json").stdout)
    assert again["referable_sensitivity"] >= 0.9
    fitted, scored = (
        {row["case"]: probabilities(row) for row in rows(it / "predictions.csv")}
        for it in (both.folder / "validation", tmp_path / "again")
    )
    assert len(fitted) > 55 and all(scored[case] == pytest.approx(fitted[case]) for case in fitted)
    assert terms(api.load_bundle()) in terms(both)
    with pytest.raises(InputError, match="is an ensemble"):
        pack_bundle(str(both.folder), tmp_path / "pack")
    with pytest.raises(InputError, match="is an ensemble"):
        smoke("mscas_net", sixty, tmp_path / "tuned", fine_tune_from=both.folder)
    shutil.rmtree(both.folder / "member1")
    shutil.copytree(both.folder / "member2", both.folder / "member1")
    with pytest.raises(InputError, match="changed or replaced"):
        api.Grader(both.folder)
