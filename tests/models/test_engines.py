import os
import shutil
from dataclasses import replace

import numpy as np
import pytest

from drgrade.api import Case, Grader, View, load_bundle
from drgrade.core.eyes import Eye
from drgrade.errors import InputError
from drgrade.export import int8
from drgrade.grading.held_out import HeldOut
from drgrade.models.cpu_engine import CpuEngine
from drgrade.models.engines import GradingEngine
from drgrade.models.quantise import int8_is_exact
from drgrade.models.torch_engine import TorchEngine
from tests.pictures import blurred, sick, well, write_all
from tests.support import drgrade, read_json, smoke


def noise(bundle, count):
    shape = (count, *bundle.manifest.input_shape[1:])
    present = np.ones(shape[:2], bool)
    present[0, 1:3] = False
    return np.random.default_rng(0).normal(128, 15, shape).astype(np.uint8), present


@pytest.mark.parametrize("name", ["mscas_net", "lesion_segmentation", "wglin", "wglin_run", "lesion_run"])
def test_the_cpu_engine_gives_pytorchs_answers_batched_or_not(name, request):
    bundle = load_bundle(request.getfixturevalue(name) if name.endswith("run") else name)
    inputs = noise(bundle, 3)
    for ours, theirs in zip(CpuEngine(bundle)(*inputs), TorchEngine(bundle, "cpu", batch=2)(*inputs), strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-3)


@pytest.mark.parametrize("name", ["mscas_net", "lesion_segmentation", "lesion_run"])
def test_a_bundle_stores_its_weights_once(name, request):
    bundle = load_bundle(request.getfixturevalue(name) if name.endswith("run") else name)
    assert (bundle.folder / "models/graph.npz").stat().st_size < bundle.weights.stat().st_size / 10


@pytest.fixture(scope="module")
def quantised(tmp_path_factory):
    """A run with enough validation eyes for its int8 trial, and its data."""
    from drgrade.datasets.synthetic import write_dataset

    folder = tmp_path_factory.mktemp("int8")
    write_dataset(folder / "data", eyes=250, side=96)
    options = {
        "fast_path": True,
        "validation_fraction": 0.85,
        "test_fraction": 0,
        "lesion_maps": None,
        "network_def#width": 144,
    }
    return load_bundle(smoke("wglin", folder / "data", folder / "run", num_views=2, **options)), folder / "data"


@pytest.mark.xdist_group("int8")
def test_a_users_own_run_gets_an_int8_form_that_agrees_and_runs_only_after_its_trial(quantised):
    if not int8_is_exact():
        pytest.skip("this processor has no exact int8 arithmetic")
    bundle, data = quantised
    trial = bundle.manifest.int8
    assert trial.eyes >= 200 and 0 < trial.margin < 1 and min(trial.same_grade, trial.same_referral) >= 0.995
    grader = Grader(bundle.folder, precision="fp32", quality_gate=False)
    given = [
        grader.model.inputs(grader.open(Case("", [View(path)])).views)[0]
        for path in sorted(data.glob("images/*.jpg"))[:6]
    ]
    inputs = np.stack([it.pixels for it in given]), np.stack([it.present for it in given])
    exact, _, names = grader.model.engine(*inputs)
    assert set(names) == {"openvino-fp32"}

    def engines(**changes):
        logits, _, names = GradingEngine(bundle.changed(int8=replace(trial, **changes)))(*inputs)
        return set(names), np.abs(logits - exact).max()

    names, error = engines(passed=True, margin=0)
    assert names == {"openvino-int8"} and 0 < error < 3 * trial.margin
    assert engines(passed=True, margin=99) == engines(passed=False) == ({"openvino-fp32"}, 0)


@pytest.mark.xdist_group("int8")
def test_calibration_tries_int8_again_on_the_usable_views_alone(quantised, tmp_path):
    pictures, lines = {"well.jpg": well(0, 300), "sick.jpg": sick(0, 300), "poor.jpg": blurred(well(0, 300))}, []
    for number in range(40):
        lines += [f"{number},{number}/{('well', 'sick')[number % 2]}.jpg,{number % 2 * 3}"]
        lines += [f"{number},{number}/poor.jpg,0"] * (number == 0)
        write_all(tmp_path / str(number), pictures)
    (tmp_path / "list.csv").write_text("\n".join(["case,image,grade", *lines]))
    options = "--bundle", quantised[0].folder, "--sensitivity", 0.9, "--output", tmp_path / "out"
    drgrade("calibrate", tmp_path / "list.csv", *options)
    assert load_bundle(tmp_path / "out").manifest.int8.eyes == 40


def test_the_trial_fails_on_few_eyes_on_disagreement_and_on_one_dropped_serious_referral(mscas_run):
    def passes(count, changes):
        labels = np.arange(count) % 5
        exact, fast = 30 * np.eye(5)[labels], 30 * np.eye(5)[labels]
        for row, grade in changes.items():
            fast[row] = 30 * np.eye(5)[grade]
        held_out = HeldOut([Eye("", (), grade=label) for label in labels], exact, np.arange(count), [])
        return int8.compare(load_bundle(mscas_run).manifest, 0.1, fast, held_out).passed

    assert passes(400, {}) and passes(400, {0: 1, 5: 1})
    assert not passes(100, {}) and not passes(400, {0: 1, 5: 1, 10: 1}) and not passes(400, {3: 1})


def test_a_damaged_compiled_model_is_compiled_again_and_a_damaged_graph_is_refused(lesion_run, tmp_path, monkeypatch):
    monkeypatch.setitem(os.environ, "DRGRADE_CACHE_DIR", str(tmp_path / "cache"))
    bundle = load_bundle(shutil.copytree(lesion_run, tmp_path / "copy"))
    first = CpuEngine(bundle)(*noise(bundle, 1))[0]
    (blob,) = (tmp_path / "cache/models").iterdir()
    assert (CpuEngine(bundle)(*noise(bundle, 1))[0] == first).all()
    content = bytearray(blob.read_bytes())
    third = len(content) // 3
    for damaged in (content[:third], content[:third] + bytes(third // 4) + content[third + third // 4 :]):
        blob.write_bytes(damaged)
        assert (CpuEngine(bundle)(*noise(bundle, 1))[0] == first).all() and blob.read_bytes() != damaged
    (bundle.folder / "models/graph.npz").write_bytes(b"x")
    with pytest.raises(InputError, match="damaged"):
        CpuEngine(bundle)(*noise(bundle, 1))


def test_the_default_command_runs_when_the_engine_is_held_to_avx2(tmp_path):
    sick().save(tmp_path / "sick.png")
    drgrade("grade", tmp_path / "sick.png", "-o", tmp_path / "out", env=os.environ | {"ONEDNN_MAX_CPU_ISA": "AVX2"})
    assert read_json(tmp_path / "out/grades.json")["results"][0]["views"][0]["lesions"]
