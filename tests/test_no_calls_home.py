"""Run in a network of our own, whose only way out ends at an interface that counts what is sent to it."""

import os
import shlex
import shutil
import subprocess
import sys

import timm
from safetensors.torch import save_file

from tests.support import bundle_process, call, need, rows

SEALED = """
set -e
echo 1 > /proc/sys/net/ipv6/conf/default/disable_ipv6 || true
ip link set lo up
ip link add out type veth peer name far
ip addr add 192.0.2.1/24 dev out
ip link set out up arp off
ip link set far up
ip route add default dev out
sent() { awk '$1 == "out:" {print $11}' /proc/net/dev; }
"""
# A name lookup goes to the resolver, which may be on loopback, so those are caught where Python makes them.
WATCHER = """
import os, sys
def watch(event, arguments):
    if event in ("socket.getaddrinfo", "socket.gethostbyname") and arguments[0] not in (None, "127.0.0.1", "localhost"):
        open(os.environ["LOOKUPS"], "a").write(f"{arguments[0]}\\n")
sys.addaudithook(watch)
"""


def test_grading_training_export_and_serving_send_nothing_beyond_loopback(eyes, tmp_path):
    need(
        shutil.which("ip") and not subprocess.run(["unshare", "-rn", "true"]).returncode,
        "iproute2 and network namespaces",
    )
    save_file(timm.create_model("test_resnet").state_dict(), tmp_path / "model.safetensors")
    (tmp_path / "sitecustomize.py").write_text(WATCHER)
    drgrade = f"{sys.executable} -m drgrade"
    local = {"network_def#backbone": "test_resnet", "pretrained": tmp_path, "frozen_stages": 0, "fast_path": True}
    train = bundle_process("training", "mscas_net", "smoke.yaml", dataset_dir=eyes, output_dir="run", **local)
    script = f"""{SEALED}
        {shlex.join(train)}
        {drgrade} grade {eyes}/images/1_left.jpg --output out
        {drgrade} pack run --output packed.zip
        {drgrade} serve --port 11112 --destination PACS@127.0.0.1:104 --spool spool & service=$!
        until {sys.executable} -m pynetdicom echoscu -q -aec DRGRADE 127.0.0.1 11112; do kill -0 $service; done
        kill $service; wait $service
        echo "sent $(sent)"
        echo probe > /dev/udp/192.0.2.2/9
        echo "with a probe $(sent)"
    """
    # As on a user's machine: nothing has switched telemetry off, and nothing says that this is a test.
    environment = {name: os.environ[name] for name in ("PATH", "DRGRADE_CACHE_DIR", "XDG_DATA_HOME", "OMP_NUM_THREADS")}
    environment |= {"HOME": str(tmp_path), "PYTHONPATH": str(tmp_path), "LOOKUPS": str(tmp_path / "lookups")}
    said = call(["unshare", "-rn", "bash", "-c", script], cwd=tmp_path, env=environment).stdout
    assert said.splitlines()[-2:] == ["sent 0", "with a probe 1"] and not (tmp_path / "lookups").exists()
    assert rows(tmp_path / "out/grades.csv")[0]["status"] == "graded"
