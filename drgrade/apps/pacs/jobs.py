"""What passes between the spool and the process that grades."""

from dataclasses import dataclass
from pathlib import Path

from ...core.eyes import Side
from ...core.reasons import Action
from ...core.results import Result
from ...outputs.dicom.identity import Reference


class GradingFailed(Exception):
    """The message is safe to log."""


@dataclass(frozen=True)
class Job:
    study: str  # its key
    revision: int  # grows with each image that calls for a new result
    number: int  # of the result to be made
    photographs: dict[Path, Reference]  # in order of arrival
    moved: dict[Path, Reference]  # photographs that have since been sent under another patient or study
    missing: tuple[Side, ...]  # of each photograph that was offered and has not arrived
    held: tuple[Path, ...]  # the study's files that are still here; the rest were kept for their time and are gone
    returned: tuple[Path, ...]  # reports that came in with the study, which may be drgrade's own
    earlier: tuple[Result, ...]  # what the last result said
    replaces: tuple[Reference, ...]  # and its objects
    caller: str  # the AE title that sent its latest photograph


@dataclass(frozen=True)
class JobResult:
    results: tuple[Result, ...]
    action: Action
    objects: dict[str, tuple[Reference, bytes]]
    message: tuple[Reference, bytes] | None  # in HL7, with its control id for an instance
