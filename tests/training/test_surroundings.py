"""Training goes on, or stops with one clear line, whatever MLflow, the GPU and the disk do."""

import logging
import os
import sys
import threading
import time
from contextlib import contextmanager

import pytest
import torch

from drgrade.errors import InputError
from drgrade.imaging.cache import Cache
from drgrade.imaging.prepare import Preprocessing
from drgrade.models import processes
from drgrade.store.tracking import Tracker, connect
from drgrade.training.optimisation import can_compile
from drgrade.training.progress import Progress
from tests.support import bundle_process, call, read_json, smoke


@contextmanager
def mlflow_server(folder, monkeypatch):
    """MLflow's own server, which answers 503 while `up` is clear."""
    from mlflow import server
    from werkzeug.serving import make_server

    monkeypatch.setenv(server.BACKEND_STORE_URI_ENV_VAR, f"sqlite:///{folder}/server.db")
    monkeypatch.setenv(server.ARTIFACT_ROOT_ENV_VAR, (folder / "artifacts").as_uri())
    monkeypatch.setenv("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "0")
    up = threading.Event()

    def answer(environ, start):
        return server.app(environ, start) if up.is_set() else start("503 Service Unavailable", []) and []

    listener = make_server("127.0.0.1", 0, answer)
    threading.Thread(target=listener.serve_forever, daemon=True).start()
    up.set()
    try:
        yield f"http://127.0.0.1:{listener.port}", up
    finally:
        listener.shutdown()


def test_the_server_in_the_environment_is_used_and_its_outage_loses_nothing(eyes, tmp_path, monkeypatch, caplog):
    with mlflow_server(tmp_path, monkeypatch) as (address, up):
        monkeypatch.setenv("MLFLOW_TRACKING_URI", address)
        begin = Progress._begin

        def down_in_the_first_two_epochs(self, trainer):
            up.clear() if trainer.state.epoch < 3 else up.set()
            begin(self, trainer)

        monkeypatch.setattr(Progress, "_begin", down_in_the_first_two_epochs)
        record = read_json(smoke("mscas_net", eyes, tmp_path / "run", epochs=3) / "run.json")
        client = connect(address)[0]
        assert record["finished"] and client.get_run(record["mlflow_run_id"]).info.status == "FINISHED"
        assert [it.step for it in client.get_metric_history(record["mlflow_run_id"], "train_loss")] == [1, 2, 3]
        with Tracker(None, "drgrade").opened("down to the end"):
            up.clear()


def test_a_deleted_experiment_is_one_line_with_the_remedy():
    client = connect(None)[0]
    client.delete_experiment(number := client.create_experiment("gone"))
    with pytest.raises(InputError, match=f"restore --experiment-id {number}$"), Tracker(None, "gone").opened("run"):
        pass


@pytest.fixture
def warned(caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("drgrade"), "propagate", True)
    for module in ("models.processes", "training.optimisation"):
        monkeypatch.setattr(logging.getLogger(f"drgrade.{module}"), "disabled", False)
    return caplog


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine whose CUDA kernels fail")
def test_auto_falls_back_from_a_gpu_that_runs_no_kernel_and_cuda_says_why(monkeypatch, warned):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    choose = processes.choose_device.__wrapped__
    assert choose("auto").type == "cpu" and "Using the CPU, as PyTorch cannot use the GPU" in warned.text
    with pytest.raises(InputError, match="cannot use the device 'cuda'"):
        choose("cuda")


def test_auto_falls_back_where_nothing_compiles(monkeypatch, warned):
    def no_triton(*_):
        raise RuntimeError("Cannot find a working triton installation.\nMore")

    compile = torch.compile
    monkeypatch.setattr(torch, "compile", lambda function: compile(function, backend=no_triton))
    assert not can_compile(torch.device("cpu")) and "Training without torch.compile" in warned.text


def test_a_rank_that_fails_exits_without_waiting_for_the_others():
    script = """
import time, torch.distributed as dist
from drgrade.models.processes import TorchProcessGroup
dist.init_process_group, dist.destroy_process_group = lambda *_, **__: None, lambda: time.sleep(3600)
TorchProcessGroup("cpu")
raise ValueError("this rank failed")
"""
    done = call([sys.executable, "-c", script], 1, env=os.environ | {"RANK": "1", "WORLD_SIZE": "2"})
    assert "this rank failed" in done.stderr


def test_workers_make_the_lesion_maps_that_no_cache_could_hold(four_view_eyes, lesion_run, tmp_path):
    """In a process of its own, since a worker that used the engine it was forked with would wait for ever."""
    (tmp_path / "file").touch()
    settings = {
        "lesion_maps": lesion_run,
        "processor": "cpu",
        "amp": False,
        "workers": 1,
        "cache_dir": tmp_path / "file/cache",
    }
    uncached = bundle_process(
        "training", "wglin", "smoke.yaml", dataset_dir=four_view_eyes, output_dir=tmp_path / "uncached", **settings
    )
    assert "Cannot write to the cache" in call(uncached, timeout=180).stderr
    smoke("wglin", four_view_eyes, tmp_path / "cached", **settings | {"cache_dir": tmp_path / "cache"})
    numbers = (read_json(tmp_path / run / "run.json")["mlflow_run_id"] for run in ("uncached", "cached"))
    loss, expected = (connect(None)[0].get_run(number).data.metrics["train_loss"] for number in numbers)
    assert loss == pytest.approx(expected, abs=1e-4)


def test_the_cache_sheds_what_was_used_longest_ago_but_nothing_in_use_or_foreign(eyes, tmp_path, monkeypatch):
    photographs = sorted(eyes.glob("images/*.jpg"))[:6]
    (foreign := tmp_path / "ab/notes.txt").parent.mkdir()
    foreign.write_bytes(bytes(100_000))
    entries = []
    for age, path in enumerate(photographs, 1):
        Cache(Preprocessing(64), tmp_path).load(path)
        entries += set(tmp_path.glob("*/*")) - {foreign, *entries}
        for old in (entries[-1], foreign):
            os.utime(old, (time.time() - 100 * age,) * 2)
    for room, kept in ((3.5, [0, 4, 5]), (0, [4, 5])):
        monkeypatch.setenv("DRGRADE_CACHE_GB", str(room * entries[5].stat().st_size / 1e9))
        cache = Cache(Preprocessing(64), tmp_path)
        for path in photographs[4:]:
            cache.load(path)
        cache.trim()
        assert set(tmp_path.glob("*/*")) == {foreign, *(entries[at] for at in kept)}
