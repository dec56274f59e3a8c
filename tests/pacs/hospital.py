"""The real service as a process, and an archive that can be told to misbehave."""

import json
import socket
import socketserver
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import yaml
from pydicom import Dataset, uid
from pynetdicom import AE, evt
from pynetdicom.events import Event

from drgrade.apps.pacs.database import Database
from drgrade.apps.pacs.status import spool_status

DRGRADE = [sys.executable, "-m", "drgrade"]
REPORT, CAPTURE, PDF = uid.Comprehensive3DSRStorage, uid.SecondaryCaptureImageStorage, uid.EncapsulatedPDFStorage


def drgrade(*arguments: object, prefix: Sequence[str] = (), **options: Any) -> subprocess.CompletedProcess[str]:
    command = [*prefix, *DRGRADE, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=600, **options)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def until[Found](condition: Callable[[], Found | None], seconds: float = 240) -> Found:
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return found


class Archive:
    """A storage SCP. `answer` gives the status for each object; `stored` has those that got success."""

    def __init__(self, classes: Sequence[str] = (REPORT, CAPTURE, PDF), **options: Any) -> None:
        self.port, self.options = free_port(), options
        self.address = f"ARCHIVE@127.0.0.1:{self.port}"
        self.answer: Callable[[Dataset], int] = lambda dataset: 0
        self.offered: list[tuple[str, str]] = []  # study and instance, with repeats
        self.stored: dict[str, Dataset] = {}
        self.times: dict[str, float] = {}  # when each study's latest object came
        self.keep_pixels = True
        self._lock, self._entity = threading.Lock(), AE("ARCHIVE")
        self._entity.maximum_pdu_size = 1 << 20
        for sop_class in classes:
            self._entity.add_supported_context(sop_class, [uid.ExplicitVRLittleEndian, uid.JPEGBaseline8Bit])

    def start(self) -> Archive:
        handlers: list[Any] = [(evt.EVT_C_STORE, self._store)]
        self._entity.start_server(("127.0.0.1", self.port), block=False, evt_handlers=handlers, **self.options)
        return self

    def close(self) -> None:
        self._entity.shutdown()

    def _store(self, event: Event) -> int:
        dataset = event.dataset
        status = self.answer(dataset)
        if not self.keep_pixels:
            dataset.pop("PixelData", None)
            dataset.pop("EncapsulatedDocument", None)
        with self._lock:
            self.offered.append((dataset.StudyInstanceUID, dataset.SOPInstanceUID))
            if status == 0:
                self.stored.setdefault(dataset.SOPInstanceUID, dataset)
                self.times[dataset.StudyInstanceUID] = time.monotonic()
        return status

    def of(self, study: str, sop_class: str | None = None) -> list[Dataset]:
        with self._lock:
            found = [dataset for dataset in self.stored.values() if dataset.StudyInstanceUID == study]
        return [dataset for dataset in found if sop_class in (None, dataset.SOPClassUID)]


class Records(socketserver.ThreadingTCPServer):
    """An HL7 receiver with an MLLP of its own. `answer` gives the acknowledgement's code, or None to say nothing."""

    allow_reuse_address = daemon_threads = True

    def __init__(self, tls: Any = None) -> None:
        self.address, self.tls, self.running = f"127.0.0.1:{free_port()}", tls, False
        self.answer: Callable[[str], str | None] = lambda message: "AA"
        self.offered: list[str] = []
        self.accepted: dict[str, str] = {}  # by control id

    def start(self) -> Records:
        super().__init__(("127.0.0.1", int(self.address.split(":")[1])), socketserver.BaseRequestHandler)
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        self.running = True
        return self

    def close(self) -> None:
        if self.running:
            self.running = False
            self.shutdown()
            self.server_close()

    def finish_request(self, request: Any, client_address: Any) -> None:
        with suppress(OSError), self.tls.wrap_socket(request, server_side=True) if self.tls else request as line:
            block = bytearray()
            while not block.endswith(b"\x1c\r"):
                if not (chunk := line.recv(1 << 16)):
                    return
                block += chunk
            message = block.removeprefix(b"\x0b")[:-2].decode()
            self.offered.append(message)
            control_id, code = message.split("|", 10)[9], self.answer(message)
            if code == "AA":
                self.accepted.setdefault(control_id, message)
            if code:
                line.sendall(f"\x0bMSH|^~\\&|||||20270101||ACK|1|P|2.5\rMSA|{code}|{control_id}\r\x1c\r".encode())
            line.recv(1)

    def of(self, study: str) -> list[str]:
        return [message for message in list(self.accepted.values()) if f"|{study}|" in message]


class Service:
    def __init__(
        self, folder: Path, destination: str, prefix: Sequence[str] = (), quiet: float = 1, **settings: Any
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.port, self.spool, self.log_file = free_port(), folder / "spool", folder / "service.log"
        self.config, self.settings = (
            folder / "service.yaml",
            {"max_retry_seconds": 0.5, "metrics_port": free_port()} | settings,
        )
        options = ["--port", self.port, "--destination", destination, "--spool", self.spool, "--quiet-period", quiet]
        self.command = [*prefix, *DRGRADE, "serve", *map(str, options), "--config", str(self.config)]
        self.options: dict[str, Any] = {}
        self.log_file.touch()

    @property
    def log(self) -> str:
        return self.log_file.read_text()

    def start(self) -> Service:
        self.config.write_text(yaml.safe_dump(self.settings))
        starts = self.log.count("Listening as")
        with self.log_file.open("a") as log:
            self.process = subprocess.Popen(self.command, stdout=log, stderr=log, **self.options)
        until(lambda: self.log.count("Listening as") > starts or self.process.poll() is not None)
        assert self.process.poll() is None, self.log
        return self

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def close(self) -> int:
        self.process.terminate()
        try:
            return self.process.wait(60)
        finally:
            self.kill()

    def studies(self) -> list[dict[str, Any]]:
        """As `drgrade status --json` lists them, without starting a process for each look."""
        with closing(Database(self.spool)) as database:
            return json.loads(json.dumps(spool_status(database)["studies"]))

    def reached(self, study: str, state: str = "delivered", results: int | None = None) -> dict[str, Any]:
        def look() -> dict[str, Any] | None:
            assert self.process.poll() is None, self.log
            found = [it for it in self.studies() if it["uid"] == study and it["state"] == state]
            return next((it for it in found if results in (None, len(it["results"]))), None)

        return until(look)
