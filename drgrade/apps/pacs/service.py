"""Receive, grade, send and delete, until told to stop."""

import signal
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial

from ...errors import InputError
from . import clock
from .database import Database, prepare_folder
from .grading_process import GradingProcess, Stopped
from .logs import describe, log
from .monitor import monitoring
from .outbox import Channel
from .pipeline import Pipeline, open_destinations, open_pipeline
from .receive import listening
from .send import Refused, Unavailable
from .settings import Settings
from .status import serving

POLL_SECONDS = 0.1
RECOVER_SECONDS = 5
GRACE_SECONDS = 3  # for a delivery under way; one cut short is repeated with the same UIDs


class Worker(threading.Thread):
    """Repeats one step, and rests for `idle` seconds whenever that had nothing to do."""

    def __init__(self, task: str, step: Callable[[], bool], idle: float, stop: threading.Event) -> None:
        super().__init__(daemon=True)
        self.task, self.step, self.idle, self.stop, self.problem = task, step, idle, stop, ""

    def run(self) -> None:
        while not self.stop.is_set():
            try:
                busy, self.problem = self.step(), ""
                if not busy:
                    self.stop.wait(self.idle)
            except Exception as error:  # A full disk, say. Nothing was committed, so the step is safe to repeat.
                if not self.stop.is_set():
                    self.problem = f"Cannot {self.task}: {error if isinstance(error, InputError) else describe(error)}"
                    log.error("%s", self.problem)
                    self.stop.wait(RECOVER_SECONDS)


def run_service(settings: Settings) -> None:
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    with suppress(Stopped), open_pipeline(settings, open_destinations(settings), stop) as pipeline:
        workers = _workers(settings, pipeline, stop)

        def problems() -> list[str]:
            return [it.problem or f"Cannot {it.task}" for it in workers if it.problem or not it.is_alive()]

        with monitoring(pipeline.spool, problems), listening(settings, pipeline.spool), serving(settings.spool):
            for worker in workers:
                worker.start()
            log.info("Listening as %s on %s:%d", settings.ae_title, settings.host, settings.port)
            while not stop.is_set():  # Not `wait`: the signal's handler needs the lock that it takes.
                time.sleep(POLL_SECONDS)
        deadline = time.monotonic() + GRACE_SECONDS
        for worker in workers:
            worker.join(max(0, deadline - time.monotonic()))
    log.info("Stopped")


def _workers(settings: Settings, pipeline: Pipeline, stop: threading.Event) -> list[Worker]:
    started = clock.now()

    def grade() -> bool:
        quiet_since = clock.now() - settings.quiet_period
        # Silence while the service was down does not count: the rest of a study may be about to be sent again.
        return quiet_since >= started and pipeline.grade_next(quiet_since)

    def purge() -> bool:
        pipeline.spool.purge(clock.now() - 3600 * settings.keep_hours)
        return False

    # Each destination has a thread, so that one that stalls holds up no other.
    return [
        Worker("grade", grade, POLL_SECONDS, stop),
        Worker("purge", purge, min(60, max(0.5, 360 * settings.keep_hours)), stop),
        *(Worker(f"send ({it})", partial(pipeline.send_next, it), POLL_SECONDS, stop) for it in pipeline.destinations),
    ]


def check_service(settings: Settings) -> bool:
    """Try each part that `serve` needs, and print how it went. Nothing is sent, and a running service is left alone."""
    destinations = open_destinations(settings)

    def spool() -> None:
        prepare_folder(settings.spool)
        if any(settings.spool.glob("images")):
            Database(settings.spool).close()

    def model() -> None:
        with closing(GradingProcess(settings, threading.Event())) as grader:
            grader.start()

    checks: dict[str, Callable[[], object]] = {
        "settings": lambda: settings.listen_tls and settings.listen_tls.context(server=True),
        "spool": spool,
        "model": model,
        "archive": destinations[Channel.DICOM].check,
    }
    checks |= {"HL7 receiver": destinations[Channel.HL7].check} if settings.hl7 else {}
    checks |= {"commitment peers": destinations[Channel.COMMITMENT].check} if settings.commitment_peers else {}
    passed = True
    for name, check in checks.items():
        try:
            check()
            print(f"ok      {name}", flush=True)
        except (InputError, Refused, Unavailable) as error:
            print(f"FAILED  {name}: {error}", flush=True)
            passed = False
    return passed
