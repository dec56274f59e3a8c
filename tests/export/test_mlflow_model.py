import base64
import json
import os
import socket
import sys
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from drgrade import api
from drgrade.store.tracking import connect
from tests.support import drgrade, probabilities, read_json


def test_a_registered_run_is_served_and_grades_as_the_command_line_does(mscas_run, eyes, tmp_path):
    address = drgrade("register", mscas_run, "--name", "screening", cwd=tmp_path).stdout.split()[-1]
    client, _ = connect(None)
    assert (
        client.get_model_version("screening", address.split("/")[-1]).run_id
        == read_json(mscas_run / "run.json")["mlflow_run_id"]
    )
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    tools = Path(sys.executable).parent
    environment = os.environ | {
        "MLFLOW_TRACKING_URI": drgrade("where", "mlflow").stdout.strip(),
        "PATH": f"{tools}:{os.environ['PATH']}",
    }
    command = [tools / "mlflow", "models", "serve", "-m", address, "--env-manager", "local", "--port", str(port)]
    server = psutil.Popen(command, env=environment, cwd=tmp_path)
    try:
        while server.poll() is None:
            with suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:{port}/ping"):
                break
            time.sleep(0.3)
        photograph = eyes / "images/3_left.jpg"
        records = [
            {"image": base64.b64encode(content).decode()} for content in (photograph.read_bytes(), b"no picture")
        ]
        body = json.dumps({"dataframe_records": records}).encode()
        request = urllib.request.Request(
            f"http://127.0.0.1:{port}/invocations", body, {"Content-Type": "application/json"}
        )
        with urllib.request.urlopen(request) as response:
            good, bad = json.load(response)["predictions"]
    finally:
        for process in [*server.children(recursive=True), server]:
            process.kill()
    (expected,) = api.grade(photograph, bundle=mscas_run)
    assert good["grade"] == expected.grade and probabilities(good) == pytest.approx(expected.probabilities, abs=1e-5)
    assert (bad["status"], bad["grade"], bad["refer"]) == ("error", None, True)
