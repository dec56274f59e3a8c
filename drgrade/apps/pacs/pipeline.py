"""The steps that move a study through the spool. The service repeats them in threads; a pull takes them in turn."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass

from . import clock
from .commitment import Cameras
from .grading_process import GradingProcess
from .jobs import GradingFailed
from .logs import describe, log
from .mllp import Mllp
from .outbox import Channel
from .send import Destination, Refused, Unavailable, open_archive
from .settings import Settings
from .spool import Spool, open_spool
from .web import DESTINATION_TOKEN


def open_destinations(settings: Settings, token_name: str = DESTINATION_TOKEN) -> dict[Channel, Destination]:
    """Check the addresses and the certificates. Nothing is contacted yet."""
    destinations: dict[Channel, Destination] = {
        channel: open_archive(settings, token_name) for channel in (Channel.DICOM, Channel.ORIGINAL)
    }
    if settings.hl7:
        destinations[Channel.HL7] = Mllp(settings.hl7, settings.timeout_seconds)
    return destinations | {Channel.COMMITMENT: Cameras(settings)}


@dataclass(frozen=True)
class Pipeline:
    spool: Spool
    grader: GradingProcess
    destinations: dict[Channel, Destination]

    def grade_next(self, quiet_since: float) -> bool:
        """Whether there was a study to grade."""
        job = self.spool.next_job(quiet_since)
        if job is None:
            return False
        try:
            if self.spool.finish(job, made := self.grader.grade(job)):
                log.info(
                    "Study %s: result %d made from %d images of %r",
                    job.study,
                    job.number,
                    len(job.photographs),
                    job.caller,
                )
                if Channel.HL7 in self.destinations and not made.message:
                    log.warning("Study %s: no HL7 message, as it has no patient id to be filed under", job.study)
        except GradingFailed as error:
            self.spool.fail(job, str(error))
            log.error("Study %s: %s", job.study, error)
        return True

    def send_next(self, channel: Channel) -> bool:
        """Whether there was anything to send."""
        outbox = self.spool.outbox
        parcel = outbox.next_parcel(clock.now(), channel)
        if parcel is None:
            return False
        what = f"Commitment for {parcel.caller!r}" if channel is Channel.COMMITMENT else f"Study {parcel.study}"
        try:
            self.destinations[channel].deliver(parcel)
        except Refused as error:
            outbox.refused(parcel, str(error))
            log.error("%s: %s", what, error)
        except Exception as error:  # Even an unforeseen fault must move this result out of the others' way.
            problem = str(error) if isinstance(error, Unavailable) else describe(error)
            log.warning("%s: %s; next attempt in %g s", what, problem, outbox.postpone(parcel, problem))
        else:
            outbox.delivered(parcel)
            log.info("%s: delivered%s", what, "" if channel is Channel.DICOM else f" ({channel})")
        return True


@contextmanager
def open_pipeline(
    settings: Settings, destinations: dict[Channel, Destination], stop: threading.Event
) -> Iterator[Pipeline]:
    grader = GradingProcess(settings, stop)
    with open_spool(settings) as spool, closing(grader), ExitStack() as opened:
        for destination in destinations.values():
            opened.callback(destination.close)
        grader.start()
        yield Pipeline(spool, grader, destinations)
