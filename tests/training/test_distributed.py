import os
import shutil
import subprocess
import sys
import time

import psutil
import pytest

from drgrade.errors import InputError
from drgrade.store.tracking import connect
from tests.support import bundle_arguments, call, need, probabilities, read_json, rows, run_bundle

TORCHRUN = [sys.executable, "-m", "torch.distributed.run"]
TWO_HERE = ["--nproc-per-node=2", "--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"]
LOOPBACK = os.environ | {"GLOO_SOCKET_IFNAME": "lo"}


def launched(options, step, *overlays, **settings):
    return [
        *TORCHRUN,
        *options,
        "-m",
        "--",
        "monai.bundle",
        *bundle_arguments(step, "mscas_net", "distributed.yaml", *overlays, **settings),
    ]


def test_the_overlay_refuses_to_run_without_torchrun(eyes, tmp_path):
    with pytest.raises(InputError, match="needs torchrun"):
        run_bundle("training", "mscas_net", "distributed.yaml", dataset_dir=eyes, output_dir=tmp_path)


@pytest.mark.parametrize(("step", "file"), [("evaluation", "metrics.json"), ("inference", "grades.csv")])
def test_two_processes_give_what_one_does_on_an_odd_set(step, file, mscas_run, eyes, tmp_path):
    settings = {"bundle_root": mscas_run, "dataset_dir": eyes / "labels.csv"} | (
        {"report": False} if step == "inference" else {}
    )
    run_bundle(step, "mscas_net", output_dir=tmp_path / "one", **settings)
    call(launched(TWO_HERE, step, output_dir=tmp_path / "two", **settings), env=LOOPBACK)
    assert (tmp_path / "two" / file).read_text() == (tmp_path / "one" / file).read_text()
    assert len(rows(tmp_path / "two" / file.replace("metrics.json", "predictions.csv"))) == 41


def test_training_resumes_after_a_rank_dies_and_scores_each_eye_once(eyes, tmp_path):
    run, store = tmp_path / "run", tmp_path / "store.db"
    settings = {"dataset_dir": eyes, "output_dir": run, "epochs": 12, "patience": None, "tracking_uri": store}
    command = launched(TWO_HERE, "training", "smoke.yaml", cache_dir=tmp_path / "cache", **settings)
    launcher = psutil.Popen(command, env=LOOPBACK, stderr=subprocess.DEVNULL)
    while not (run / "checkpoint.pt").exists():
        assert launcher.poll() is None
        time.sleep(0.01)
    next(rank for rank in launcher.children() if rank.environ().get("RANK") == "1").kill()
    assert launcher.wait(120) != 0
    assert "Resuming after epoch" in call(command, env=LOOPBACK).stderr

    client, _ = connect(str(store))
    assert [it.info.status for it in client.search_runs([client.get_experiment_by_name("drgrade").experiment_id])] == [
        "FINISHED"
    ]
    options = {"bundle_root": run, "dataset_dir": run / "split.csv", "split": "validation"}
    run_bundle("evaluation", "mscas_net", output_dir=tmp_path / "alone", **options)
    pairs = zip(rows(tmp_path / "alone/predictions.csv"), rows(run / "validation/predictions.csv"), strict=True)
    assert all(probabilities(one) == pytest.approx(probabilities(two), abs=1e-5) for one, two in pairs)


def test_two_machines_train_wglin_together(four_view_eyes, tmp_path):
    names = [f"drgrade{os.getpid()}{side}" for side in "ab"]
    need(shutil.which("ip") and not subprocess.run(["ip", "netns", "add", names[0]]).returncode, "root and iproute2")
    nodes = []
    try:
        call(["ip", "netns", "add", names[1]])
        call(
            ["ip", "link", "add", "wire", "netns", names[0], "type", "veth", "peer", "name", "wire", "netns", names[1]]
        )
        settings = {
            "dataset_dir": four_view_eyes,
            "output_dir": tmp_path / "run",
            "lesion_maps": four_view_eyes,
            "epochs": 2,
        }
        for rank, name in enumerate(names):
            for change in (f"addr add 10.77.0.{rank + 1}/24 dev wire", "link set wire up", "link set lo up"):
                call(["ip", "-n", name, *change.split()])
            options = ["--nnodes=2", f"--node-rank={rank}", "--master-addr=10.77.0.1", "--master-port=29500"]
            arguments = bundle_arguments("training", "wglin", "distributed.yaml", "smoke.yaml", **settings)
            command = ["ip", "netns", "exec", name, *TORCHRUN, *options, "-m", "--", "monai.bundle", *arguments]
            nodes.append(subprocess.Popen(command, env=os.environ | {"GLOO_SOCKET_IFNAME": "wire"}))
        assert [node.wait(400) for node in nodes] == [0, 0]
    finally:
        for node in nodes:
            node.terminate()
        for name in names:
            subprocess.run(["ip", "netns", "delete", name])
    assert (
        read_json(tmp_path / "run/run.json")["settings"]["processes"] == 2
        and (tmp_path / "run/models/model.json").exists()
    )
