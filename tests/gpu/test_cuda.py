"""Run with `make gpu`. Most also run with the CPU standing in, which checks all but CUDA itself."""

import copy
import sys
from functools import partial

import numpy as np
import pytest
import torch

from custom_nets import WGLIN, MSCASNet
from drgrade.api import Grader, load_bundle
from drgrade.datasets.discover import discover
from drgrade.grading.held_out import run_on
from drgrade.intake.eyes import find_eyes
from drgrade.models import processes, torch_engine
from drgrade.models.processes import choose_device
from drgrade.parallel import ProcessGroup
from drgrade.training import batches
from drgrade.training.optimisation import can_compile
from tests.support import call, smoke

needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")


class StandIn(str):
    """PyTorch takes it for the CPU, and the engines for a GPU."""

    type = "cuda"


@pytest.fixture(params=["stand-in", pytest.param("cuda", marks=needs_gpu)])
def grading_device(request, monkeypatch):
    if request.param == "stand-in":
        for module in (processes, torch_engine):
            monkeypatch.setattr(module, "choose_device", lambda _: StandIn("cpu:0"))
    return "cuda"


@pytest.fixture(params=["cpu", pytest.param("cuda", marks=needs_gpu)])
def training_device(request, monkeypatch):
    """The CPU trains in bfloat16 too, and traces the network without building kernels, which takes minutes."""
    if request.param == "cpu":
        monkeypatch.setattr(batches, "has_fast_bfloat16", lambda _: True)
        monkeypatch.setattr(torch, "compile", partial(torch.compile, backend="eager"))
    return request.param


@pytest.mark.parametrize("name", ["mscas_net", "wglin"])
def test_the_compiled_bfloat16_network_is_close_to_float32_on_the_cpu(name, training_device):
    torch.manual_seed(0)
    net, batch = (
        (MSCASNet("tiny"), torch.randn(4, 3, 224, 224))
        if name == "mscas_net"
        else (WGLIN(), torch.randn(2, 4, 4, 224, 224))
    )
    fast = torch.compile(copy.deepcopy(net).eval().to(training_device), fullgraph=True)
    with torch.no_grad():
        found = batches.MixedPrecision()(batch.to(training_device), fast).cpu()
        torch.testing.assert_close(found, expected := net.eval()(batch), atol=0.1, rtol=0.05)
    assert not torch.equal(found, expected)


@pytest.mark.parametrize("bundle", ["mscas_net", "wglin", "lesion_segmentation"])
def test_each_bundle_trains_compiled_with_workers_and_leaves_weights_for_any_machine(
    bundle, training_device, four_view_eyes, tmp_path
):
    options = {} if bundle == "lesion_segmentation" else {"checkpointing": True}
    if training_device == "cpu":  # A GPU has workers by default.
        options["workers"] = 1
    run = smoke(bundle, four_view_eyes, tmp_path, processor=training_device, compile=True, epochs=2, **options)
    weights = torch.load(load_bundle(run).weights, weights_only=True)
    assert all(tensor.is_cpu and tensor.isfinite().all() for tensor in weights.values())


@pytest.mark.parametrize("bundle", ["mscas_net", "wglin"])
def test_grades_on_the_gpu_are_those_of_the_cpu_in_any_batch(bundle, grading_device, eyes):
    cases = find_eyes([eyes / "labels.csv"]).eyes[: None if torch.cuda.is_available() else torch_engine.GPU_BATCH + 2]
    on_gpu = Grader(bundle, grading_device)
    together, on_cpu = list(on_gpu.grade(cases)), list(Grader(bundle, precision="fp32").grade(cases))
    assert [(it.status, it.action) for it in together] == [(it.status, it.action) for it in on_cpu]
    graded = [at for at, it in enumerate(on_cpu) if it.findings]  # The quality gate refuses the others.
    np.testing.assert_allclose(*([run[at].probabilities for at in graded] for run in (together, on_cpu)), atol=1e-3)
    (alone,) = on_gpu.grade([cases[at := graded[5]]])
    assert alone.probabilities == pytest.approx(together[at].probabilities, abs=1e-6)
    assert (alone.engine, on_cpu[at].engine) == ("torch-cuda-fp32", "openvino-fp32")


def test_evaluation_fills_its_batches(grading_device, eyes, mscas_run):
    grader, sizes = Grader(mscas_run, grading_device, quality_gate=False), []
    grader.model.engine.exact.network.register_forward_hook(lambda _, given, __: sizes.append(len(given[0])))
    assert len(run_on(grader, discover(eyes), "all", False, ProcessGroup()).eyes) == 41 and sizes == [16] * 3


@needs_gpu
def test_auto_takes_a_working_gpu_with_tf32_off_and_compiles_on_it():
    assert choose_device("auto").type == "cuda" and can_compile(choose_device("auto"))
    assert not torch.backends.cudnn.allow_tf32 and not torch.backends.cuda.matmul.allow_tf32


@pytest.mark.skipif(torch.cuda.device_count() < 2, reason="needs two GPUs")
def test_one_failing_nccl_rank_ends_the_job(tmp_path):
    (script := tmp_path / "fail.py").write_text(
        "from drgrade.models.processes import TorchProcessGroup\n"
        "group = TorchProcessGroup('cuda')\ngroup.gather(0)\nassert group.rank == 0, 'rank failed'\ngroup.gather(1)\n"
    )
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1"]
    assert "rank failed" in call([*torchrun, "--nproc-per-node=2", script], status=1).stderr
