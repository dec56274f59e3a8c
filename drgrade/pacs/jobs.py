"""What passes between the spool and the process that grades."""

from dataclasses import dataclass
from pathlib import Path

from drgrade.grading.results import Result
from drgrade.pacs.identity import Reference


@dataclass(frozen=True)
class Job:
    study: str  # its key
    revision: int  # grows with each image that calls for a new result
    number: int  # of the result to be made
    photographs: dict[Path, Reference]  # in order of arrival
    deleted: frozenset[Path]  # those of them that were kept for their time and are gone
    returned: tuple[Path, ...]  # reports that came in with the study, which may be drgrade's own
    earlier: tuple[Result, ...]  # what the last result said
    replaces: tuple[Reference, ...]  # and its objects


@dataclass(frozen=True)
class Outcome:
    results: tuple[Result, ...]
    objects: dict[str, tuple[Reference, bytes]]
