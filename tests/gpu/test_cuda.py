"""Run with `make gpu`. The other tests cover the same code on the CPU."""

import copy

import numpy as np
import pytest
import torch

from custom_nets import WGLIN, MSCASNet
from drgrade.api import Grader, load_bundle
from drgrade.intake.eyes import find_eyes
from tests.support import smoke

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")


@pytest.mark.parametrize("name", ["mscas_net", "wglin"])
def test_the_compiled_bfloat16_network_is_close_to_float32_on_the_cpu(name):
    net, batch = (
        (MSCASNet("tiny"), torch.randn(4, 3, 224, 224))
        if name == "mscas_net"
        else (WGLIN(), torch.randn(2, 4, 4, 224, 224))
    )
    fast = torch.compile(copy.deepcopy(net).eval().cuda(), fullgraph=True)
    with torch.no_grad():
        expected = net.eval()(batch)
        with torch.autocast("cuda", torch.bfloat16):
            torch.testing.assert_close(fast(batch.cuda()).float().cpu(), expected, atol=0.1, rtol=0.05)


@pytest.mark.parametrize("bundle", ["mscas_net", "wglin", "lesion_segmentation"])
def test_each_bundle_trains_compiled_with_workers_and_leaves_weights_for_any_machine(bundle, four_view_eyes, tmp_path):
    options = {} if bundle == "lesion_segmentation" else {"checkpointing": True}
    run = smoke(bundle, four_view_eyes, tmp_path, processor="cuda", compile=True, epochs=2, **options)
    weights = torch.load(load_bundle(run).weights, weights_only=True)
    assert all(tensor.is_cpu and tensor.isfinite().all() for tensor in weights.values())


def test_grades_on_the_gpu_are_those_of_the_cpu_in_any_batch(eyes):
    cases = find_eyes([eyes / "labels.csv"]).eyes
    on_gpu = Grader(device="cuda")
    together, alone = list(on_gpu.grade(cases)), list(on_gpu.grade(cases[5:6]))
    on_cpu = list(Grader(precision="fp32").grade(cases))
    np.testing.assert_allclose([it.probabilities for it in together], [it.probabilities for it in on_cpu], atol=1e-3)
    assert (
        alone[0].probabilities == pytest.approx(together[5].probabilities, abs=1e-6)
        and alone[0].engine == "torch-cuda-fp32"
    )
