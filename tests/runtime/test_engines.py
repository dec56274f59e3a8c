import os
import shutil

import numpy as np
import pytest

from drgrade.api import Case, Grader, View, load_bundle
from drgrade.errors import InputError
from drgrade.models.cpu_engine import CpuEngine
from drgrade.models.engines import GradingEngine
from drgrade.models.graph import input_shape
from drgrade.models.quantise import int8_is_exact
from drgrade.export.int8 import judge
from drgrade.models.torch_engine import TorchEngine
from drgrade.scoring.calibration import Calibration
from tests.support import smoke


def noise(bundle, count):
    shape = (count, *input_shape(bundle)[1:])
    present = np.ones(shape[:2], bool)
    present[0, 1:3] = False
    return np.random.default_rng(0).normal(128, 15, shape).astype(np.uint8), present


@pytest.mark.parametrize("name", ["mscas_net", "lesion_segmentation", "wglin_run", "lesion_run"])
def test_the_cpu_engine_gives_pytorchs_answers_batched_or_not(name, request):
    bundle = load_bundle(request.getfixturevalue(name) if name.endswith("run") else name)
    inputs = noise(bundle, 3)
    for ours, theirs in zip(CpuEngine(bundle)(*inputs), TorchEngine(bundle, "cpu", batch=2)(*inputs), strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-3)


@pytest.mark.parametrize("name", ["mscas_net", "lesion_segmentation", "lesion_run"])
def test_a_bundle_stores_its_weights_once(name, request):
    bundle = load_bundle(request.getfixturevalue(name) if name.endswith("run") else name)
    assert (bundle.folder / "models/graph.bin").stat().st_size < bundle.weights.stat().st_size / 10


def test_int8_is_used_only_after_its_trial_and_close_calls_run_again(eyes):
    if not int8_is_exact():
        pytest.skip("this processor has no exact int8 arithmetic")
    grader = Grader(precision="fp32")
    passes = [grader.open(Case("", (View(path),))).passes[0] for path in sorted(eyes.glob("images/*.jpg"))[:6]]
    inputs = np.stack([one.pixels for one in passes]), np.stack([one.present for one in passes])
    bundle, (exact, _, names) = grader.bundle, grader.engine(*inputs)
    assert set(names) == {"openvino-fp32"} and bundle.manifest.int8["passed"]

    def engines(**trial):
        logits, _, names = GradingEngine(bundle.changed(int8=bundle.manifest.int8 | trial))(*inputs)
        return set(names), np.abs(logits - exact).max()

    names, error = engines(margin=0)
    assert names == {"openvino-int8"} and 0 < error < 0.5
    assert engines(margin=99) == engines(passed=False) == ({"openvino-fp32"}, 0)


def test_the_trial_fails_on_few_eyes_on_disagreement_and_on_one_dropped_serious_referral():
    def passes(count, changes):
        labels = np.arange(count) % 5
        exact, fast = 9 * np.eye(5)[labels], 9 * np.eye(5)[labels]
        for row, grade in changes.items():
            fast[row] = 9 * np.eye(5)[grade]
        return judge(Calibration(), 0.1, fast, exact, np.arange(count), labels)["passed"]

    assert passes(400, {}) and passes(400, {0: 1, 5: 1})
    assert not passes(100, {}) and not passes(400, {0: 1, 5: 1, 10: 1}) and not passes(400, {3: 1})


def test_a_users_own_run_gets_its_int8_form_and_trial(tmp_path):
    from drgrade.datasets.synthetic import write_dataset

    write_dataset(tmp_path / "data", eyes=250, side=96)
    options = {
        "fast_path": True,
        "validation_fraction": 0.85,
        "test_fraction": 0,
        "lesion_maps": None,
        "network_def#width": 144,
    }
    trial = load_bundle(smoke("wglin", tmp_path / "data", tmp_path / "run", num_views=2, **options)).manifest.int8
    assert trial["eyes"] >= 200 and (trial["passed"] or not int8_is_exact() or trial["same_grade"] < 0.995)
    assert 0 < trial["margin"] < 1


def test_a_damaged_compiled_model_is_compiled_again_and_a_damaged_graph_is_refused(lesion_run, tmp_path, monkeypatch):
    monkeypatch.setitem(os.environ, "DRGRADE_CACHE_DIR", str(tmp_path / "cache"))
    bundle = load_bundle(shutil.copytree(lesion_run, tmp_path / "copy"))
    first = CpuEngine(bundle)(*noise(bundle, 1))[0]
    (blob,) = (tmp_path / "cache/models").iterdir()
    assert (CpuEngine(bundle)(*noise(bundle, 1))[0] == first).all()
    content = bytearray(blob.read_bytes())
    blob.unlink()
    blob.write_bytes(content[: len(content) // 2])
    assert (CpuEngine(bundle)(*noise(bundle, 1))[0] == first).all()
    (bundle.folder / "models/graph.bin").write_bytes(b"x")
    with pytest.raises(InputError, match="damaged"):
        CpuEngine(bundle)(*noise(bundle, 1))
