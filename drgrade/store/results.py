"""A results folder: the journal from which a job goes on, `grades.json`, and a guard on the tables beside them."""

import csv
import json
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..core.results import NOTICE, Result
from ..errors import InputError
from ..scoring.calibration import Calibration
from ..storage import checksum, dumped, parsed, private_folder, replacing, require_format, write_json
from .records import record_of, result_of

FORMAT_VERSION = 2
GRADES, PATIENTS, PASSED_OVER, EARLIER = TABLES = "grades.csv", "patients.csv", "passed_over.csv", "earlier.csv"
RECORDS, REPORT, PICTURES, DICOM = "grades.json", "report.html", "report_files", "dicom"
FIRST_FORMAT = "format 1"  # stands for the method of an entry from release 0.1.0


@dataclass(frozen=True)
class About:
    """What holds for all the results of a folder."""

    drgrade: str
    created: str
    model: dict[str, str]
    calibration: Calibration
    quality_gate: bool
    stray_files: int = 0
    passed_over: list[dict[str, str]] = field(default_factory=list)
    notice: str = NOTICE
    format_version: int = FORMAT_VERSION


@dataclass(frozen=True)
class Entry:
    key: str  # of the eye, its files' content and the method: equal keys have equal results
    method: str  # of the model and the settings
    result: Result
    graded_at: str = ""
    drawn: bool = False  # whether its pictures were kept


class ResultsFolder:
    def __init__(self, path: Path) -> None:
        self.path, self.journal = path, path / ".journal"

    def entries(self) -> Iterator[Entry]:
        """The journal has a file for each process, and a line for each result that was ever made."""
        for path in sorted(self.journal.glob("*.jsonl")):
            with path.open("rb") as file:
                for line in file:
                    # A line that a crash cut short is only a result to make again.
                    with suppress(ValueError, KeyError, TypeError):
                        fields = json.loads(line)
                        if fields.pop("files", None) is not None:
                            fields["method"] = FIRST_FORMAT
                        yield Entry(**fields | {"result": result_of(fields["result"])})

    def add(self, entry: Entry, rank: int = 0) -> None:
        (path := private_folder(self.journal) / f"{rank}.jsonl").touch(0o600)
        with path.open("a", encoding="utf-8") as file:
            file.write("\n" + json.dumps(vars(entry) | {"result": record_of(entry.result)}, default=str))

    def restart_journal(self, entries: Iterable[Entry]) -> None:
        shutil.rmtree(self.journal, ignore_errors=True)
        for entry in entries:
            self.add(entry)

    def clear(self) -> None:
        for name in (*TABLES, RECORDS, REPORT):
            (self.path / name).unlink(missing_ok=True)
        self.restart_journal([])

    def _content(self) -> dict[str, Any]:
        try:
            content = json.loads((self.path / RECORDS).read_bytes())
            require_format(self.path / RECORDS, content["format_version"], FORMAT_VERSION)
        except FileNotFoundError:
            raise InputError(f"{self.path} holds no results of `drgrade grade`.") from None
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{self.path / RECORDS} is damaged: {error!r}. Grade the photographs again.") from None
        return content

    def read(self) -> tuple[About, list[Result]]:
        content = self._content()
        return parsed(About, content), [result_of(record) for record in content["results"]]

    def write_records(self, about: About, results: Sequence[Result]) -> None:
        """One result a line, so that neither writing nor reading by eye needs the whole in memory."""
        with replacing(self.path / RECORDS) as draft, draft.open("w", encoding="utf-8") as file:
            file.write(json.dumps(dumped(about), indent=2).removesuffix("\n}") + ',\n  "results": [')
            for index, result in enumerate(results):
                file.write(("," if index else "") + "\n    " + json.dumps(record_of(result), default=str))
            file.write("\n  ]\n}\n")

    def edited(self) -> list[str]:
        """The tables that are not as drgrade left them. Writing them again would lose someone's work."""
        present = [name for name in TABLES if (self.path / name).exists()]
        if (record := self.journal / "written.json").exists():
            written = json.loads(record.read_bytes())
            return [name for name in present if written.get(name) not in (None, checksum(self.path / name))]
        return [] if present == [GRADES] and self._is_first_table() else present

    def _is_first_table(self) -> bool:
        """Format 1 kept no checksums, so its table is held against its `grades.json`."""
        with suppress(InputError, ValueError, KeyError, csv.Error), (self.path / GRADES).open(encoding="utf-8") as file:
            found = [(len(row), row[3:5], row[11:]) for row in list(csv.reader(file))[1:]]
            return found == [
                (
                    13,
                    [it["status"], "" if it["grade"] is None else str(it["grade"])],
                    [str(it["refer"]).lower(), it["reason"]],
                )
                for it in self._content()["results"]
            ]
        return False

    @contextmanager
    def writing(self, names: Sequence[str] = TABLES) -> Iterator[None]:
        """Note the tables' checksums once they are written. Until then they have none, so a crash is no edit."""
        record = self.journal / "written.json"
        others = (
            {name: it for name, it in json.loads(record.read_bytes()).items() if name not in names}
            if record.exists()
            else {}
        )
        write_json(record, others)
        yield
        write_json(record, others | {name: checksum(self.path / name) for name in names if (self.path / name).exists()})
