"""The steps that move a study through the spool. The service repeats them in threads; a pull takes them in turn."""

import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

import pydicom

from drgrade.pacs.grading_process import GradingFailed, GradingProcess
from drgrade.pacs.logs import describe, log
from drgrade.pacs.send import Destination, Refused, Unavailable
from drgrade.pacs.settings import Settings
from drgrade.pacs.spool import Spool, open_spool


@dataclass(frozen=True)
class Pipeline:
    spool: Spool
    grader: GradingProcess
    destination: Destination

    def grade_next(self, quiet_since: float) -> bool:
        """Whether there was a study to grade."""
        job = self.spool.next_job(quiet_since)
        if job is None:
            return False
        try:
            if self.spool.finish(job, self.grader.grade(job)):
                log.info("Study %s: result %d made from %d images", job.study, job.number, len(job.photographs))
        except GradingFailed as error:
            self.spool.fail(job, str(error))
            log.error("Study %s: %s", job.study, error)
        return True

    def send_next(self) -> bool:
        """Whether there was a result to send."""
        parcel = self.spool.next_parcel(time.time())
        if parcel is None:
            return False
        try:
            try:
                objects = [pydicom.dcmread(path) for path in parcel.files]
            except Exception as error:
                raise Refused(f"its result cannot be read from the spool: {describe(error)}") from None
            self.destination.send(objects)
        except Refused as error:
            self.spool.refused(parcel, str(error))
            log.error("Study %s: %s", parcel.study, error)
        except Exception as error:  # Even an unforeseen fault must move this result out of the others' way.
            problem = str(error) if isinstance(error, Unavailable) else describe(error)
            log.warning(
                "Study %s: %s; next attempt in %g s", parcel.study, problem, self.spool.postpone(parcel, problem)
            )
        else:
            self.spool.delivered(parcel)
            log.info("Study %s: delivered", parcel.study)
        return True


@contextmanager
def open_pipeline(settings: Settings, destination: Destination, stop: threading.Event) -> Iterator[Pipeline]:
    grader = GradingProcess(settings.bundle, settings.grading_timeout_seconds, stop)
    with open_spool(settings) as spool, closing(grader), closing(destination):
        grader.start()
        yield Pipeline(spool, grader, destination)
