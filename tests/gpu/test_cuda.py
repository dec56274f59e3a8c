"""Run with `make gpu`. The other tests cover the same code on the CPU."""

import copy
import sys

import numpy as np
import pytest
import torch

from custom_nets import WGLIN, MSCASNet
from drgrade.api import Grader, load_bundle
from drgrade.datasets.discover import discover
from drgrade.grading.held_out import run_on
from drgrade.intake.eyes import find_eyes
from drgrade.models.processes import choose_device
from drgrade.parallel import ProcessGroup
from drgrade.training.optimisation import can_compile
from tests.support import call, smoke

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


def test_evaluation_fills_its_batches_with_tf32_off(eyes):
    grader, sizes = Grader(device="cuda", precision="fp32", quality_gate=False), []
    grader.model.engine.exact.network.register_forward_hook(lambda _, given, __: sizes.append(len(given[0])))
    assert len(run_on(grader, discover(eyes), "all", False, ProcessGroup()).eyes) == 41 and sizes == [16] * 3
    assert not torch.backends.cudnn.allow_tf32 and not torch.backends.cuda.matmul.allow_tf32


def test_auto_takes_a_working_gpu_and_compiles_on_it():
    assert choose_device("auto").type == "cuda" and can_compile(choose_device("auto"))


@pytest.mark.skipif(torch.cuda.device_count() < 2, reason="needs two GPUs")
def test_one_failing_nccl_rank_ends_the_job(tmp_path):
    (script := tmp_path / "fail.py").write_text(
        "from drgrade.models.processes import TorchProcessGroup\n"
        "group = TorchProcessGroup('cuda')\ngroup.gather(0)\nassert group.rank == 0, 'rank failed'\ngroup.gather(1)\n"
    )
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1"]
    assert "rank failed" in call([*torchrun, "--nproc-per-node=2", script], status=1).stderr
