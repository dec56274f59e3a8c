"""Results as they come, so that an interrupted job goes on where it stopped."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from drgrade.datasets.cases import Case
from drgrade.grading.results import Result
from drgrade.storage import digest, stamp

FOLDER = ".journal"


@dataclass(frozen=True)
class Entry:
    key: str  # of the case, its files' state and the grader's settings: equal keys have equal results
    method: str  # of the settings alone
    files: dict[str, str]  # the state of each
    result: Result


def file_states(case: Case) -> dict[str, str]:
    states = {}
    for view in case.views:
        states[str(view.path)] = ""
        with suppress(OSError):
            states[str(view.path)] = digest(stamp(view.path)[:3])[:16]
    return states


class Journal:
    """A file for each process, one line a result."""

    def __init__(self, output: Path) -> None:
        self.folder = output / FOLDER

    def entries(self) -> Iterator[Entry]:
        for path in sorted(self.folder.glob("*.jsonl")):
            with path.open("rb") as file:
                for line in file:
                    # A line that a crash cut short is only a result to make again.
                    with suppress(ValueError, KeyError, TypeError):
                        fields = json.loads(line)
                        yield Entry(**fields | {"result": Result.from_json(fields["result"])})

    def add(self, entry: Entry, rank: int = 0) -> None:
        self.folder.mkdir(exist_ok=True)
        with (self.folder / f"{rank}.jsonl").open("a", encoding="utf-8") as file:
            file.write("\n" + json.dumps(vars(entry) | {"result": entry.result.to_json()}))
