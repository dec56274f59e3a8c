"""Receive, grade, send and delete, until told to stop."""

import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from drgrade.errors import InputError
from drgrade.pacs.grading_process import Stopped
from drgrade.pacs.logs import describe, log
from drgrade.pacs.pipeline import Pipeline, open_pipeline
from drgrade.pacs.receive import listening
from drgrade.pacs.send import open_destination
from drgrade.pacs.settings import Settings

POLL_SECONDS = 0.1
RECOVER_SECONDS = 5
GRACE_SECONDS = 3  # for a delivery under way; one cut short is repeated with the same UIDs


def run_service(settings: Settings) -> None:
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    with suppress(Stopped), open_pipeline(settings, open_destination(settings), stop) as pipeline:
        with listening(settings, pipeline.spool):
            log.info("Listening as %s on %s:%d", settings.ae_title, settings.host, settings.port)
            threads = _start_work(settings, pipeline, stop)
            while not stop.is_set():  # Not `wait`: the signal's handler needs the lock that it takes.
                time.sleep(POLL_SECONDS)
        for thread in threads:
            thread.join(GRACE_SECONDS)
    log.info("Stopped")


def _start_work(settings: Settings, pipeline: Pipeline, stop: threading.Event) -> list[threading.Thread]:
    started = time.time()

    def grade() -> bool:
        quiet_since = time.time() - settings.quiet_period
        # Silence while the service was down does not count: the rest of a study may be about to be sent again.
        return quiet_since >= started and pipeline.grade_next(quiet_since)

    def purge() -> bool:
        pipeline.spool.purge(time.time() - 3600 * settings.keep_hours)
        return False

    purge_every = min(60, max(0.5, 360 * settings.keep_hours))
    steps = ((grade, POLL_SECONDS), (pipeline.send_next, POLL_SECONDS), (purge, purge_every))
    threads = [threading.Thread(target=_repeat, args=(*step, stop), daemon=True) for step in steps]
    for thread in threads:
        thread.start()
    return threads


def _repeat(step: Callable[[], bool], idle: float, stop: threading.Event) -> None:
    while not stop.is_set():
        try:
            if not step():
                stop.wait(idle)
        except Exception as error:  # A full disk, say. Nothing was committed, so the step is safe to repeat.
            if not stop.is_set():
                cause = error if isinstance(error, InputError) else describe(error)
                log.error("Cannot %s: %s", step.__name__.removesuffix("_next"), cause)
                stop.wait(RECOVER_SECONDS)
