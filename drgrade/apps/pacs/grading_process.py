"""Grade in a child process, so that a file which crashes or hangs a decoder costs one study and not the service."""

import multiprocessing
import signal
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from ...errors import InputError
from .jobs import GradingFailed, Job, JobResult
from .logs import describe, start_logging
from .settings import Settings


class Stopped(Exception):
    """The service is stopping; the work will be done after the next start."""


class GradingProcess:
    def __init__(self, settings: Settings, stop: threading.Event) -> None:
        self.settings, self.timeout, self.stop = settings, settings.grading_timeout_seconds, stop
        self._child: BaseProcess | None = None

    def start(self) -> None:
        """Return once the model is loaded."""
        context = multiprocessing.get_context("spawn")  # A fork would inherit the spool's lock and the threads' state.
        self._pipe, far_end = context.Pipe()
        self._child = context.Process(target=_work, args=(far_end, self.settings))
        self._child.start()
        far_end.close()
        try:
            problem = self._answer(float("inf"))
        except EOFError, OSError:
            problem = "The grading process died while loading the model."
        if problem:
            self.close()
            raise InputError(problem)

    def grade(self, job: Job) -> JobResult:
        for _ in range(2):  # The first death may be no fault of the study's, such as the kernel freeing memory.
            if self._child is None:
                self.start()
            try:
                self._pipe.send(job)
                answer = self._answer(self.timeout)
            except EOFError, OSError:
                self.close()
                continue
            if isinstance(answer, str):
                raise GradingFailed(answer)
            return answer
        raise GradingFailed("the grading process died twice on this study")

    def _answer(self, timeout: float) -> Any:
        deadline = time.monotonic() + timeout
        while not self._pipe.poll(0.2):
            if self.stop.is_set():
                raise Stopped
            if time.monotonic() > deadline:
                self.close()
                raise GradingFailed(f"grading took more than {timeout:g} s (grading_timeout_seconds)")
        return self._pipe.recv()

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()  # It writes nothing, so it has nothing to finish.
            child.join()
            self._pipe.close()


def _work(pipe: Connection, settings: Settings) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):  # These reach the whole group, and the parent decides.
        signal.signal(number, signal.SIG_IGN)
    start_logging()
    from highdicom.base import SOPClass
    from pydicom import uid

    from ...grading.grader import Grader
    from .assess import assess

    with suppress(EOFError, OSError):  # The parent is gone.
        try:
            grader = Grader(settings.bundle)
            grader.warm_up()
        except InputError as error:
            pipe.send(str(error))
            return
        # highdicom parses 22 MB of tables for its first object; no study should wait for that.
        SOPClass("1", "1", 1, "1", uid.EncapsulatedPDFStorage, 1, "DOC")
        pipe.send("")
        while True:
            job = pipe.recv()
            try:
                answer: JobResult | str = assess(job, grader, settings)
            except GradingFailed as error:
                answer = str(error)
            except Exception as error:
                answer = f"grading failed: {describe(error)}"
            pipe.send(answer)
