"""Grade an intake into an output folder. The command line and bundle inference both run this."""

import shutil
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path

from drgrade import __version__
from drgrade.datasets.eyes import Intake
from drgrade.datasets.files import mark_as_output
from drgrade.errors import InputError
from drgrade.grading.grader import Grader
from drgrade.grading.results import Result
from drgrade.parallel import Alone, progress
from drgrade.report.journal import Entry, Journal, file_states
from drgrade.report.tables import write_csv, write_results_json
from drgrade.runtime.bundle import NOTICE
from drgrade.storage import digest, exclusive

FORMAT_VERSION = 1
OUTPUTS = ("grades.csv", "grades.json", "report.html")
PICTURES = "report_files"


@dataclass(frozen=True)
class Outcome:
    summary: str  # empty in all processes but the first
    failed: bool  # whether any file could not be read
    results: Sequence[Result] = ()

    def exit_if_failed(self) -> None:
        """Print the summary; end with status 1 if a file could not be read."""
        if self.summary:
            print(self.summary)
        if self.failed:
            sys.exit(1)


class GradingJob:
    """The same job again continues, or adds new files. One that would lose earlier results needs `overwrite`."""

    def __init__(
        self,
        grader: Grader,
        intake: Intake,
        output: str | Path,
        report: bool = True,
        overwrite: bool = False,
        world: Alone | None = None,
    ) -> None:
        self.grader, self.intake, self.report, self.overwrite = grader, intake, report, overwrite
        self.output, self.world = Path(output).expanduser().resolve(), world or Alone()
        self.journal = Journal(self.output)
        manifest = grader.bundle.manifest
        self.method = digest(
            __version__, manifest.weights_sha256, manifest.calibration, grader.quality_gate, grader.precision
        )[:16]
        self.states = [file_states(case) for case in intake.cases]
        self.keys = [
            digest(self.method, case, state, grader.map_versions(case))[:32]
            for case, state in zip(intake.cases, self.states, strict=True)
        ]

    def run(self) -> Outcome:
        with ExitStack() as held:
            known = self.world.led(lambda: self._claim(held))
            waiting = self.world.share([index for index, key in enumerate(self.keys) if key not in known])
            fresh = self.world.merge(list(self._grade(waiting)))
            known |= {entry.key: entry.result for entry in fresh}
            results = [known[key] for key in self.keys]
            summary = self.world.led(lambda: self._write(results))
        return Outcome(summary if self.world.leads else "", any(result.failed for result in results), results)

    def _claim(self, held: ExitStack) -> dict[str, Result]:
        held.enter_context(exclusive(self.output))
        earlier = [] if self.overwrite else list(self.journal.entries())
        if not self.overwrite and any((self.output / name).exists() for name in OUTPUTS) and not self._keeps(earlier):
            raise InputError(
                f"{self.output} holds results of other photographs, or from another model or other settings. "
                "Choose another output folder, or replace them with the overwrite option."
            )
        if self.overwrite:
            for name in OUTPUTS:
                (self.output / name).unlink(missing_ok=True)
            shutil.rmtree(self.output / PICTURES, ignore_errors=True)
        if not (self.output / OUTPUTS[0]).exists():
            # An unfinished job's entries for other files were never shown to anyone, and must not bind later jobs.
            keys = set(self.keys)
            earlier = [entry for entry in earlier if entry.key in keys]
            shutil.rmtree(self.journal.folder, ignore_errors=True)
            for entry in earlier:
                self.journal.add(entry)
        return {entry.key: entry.result for entry in earlier if not entry.result.failed}

    def _keeps(self, earlier: list[Entry]) -> bool:
        """Whether every file with an earlier result is in this job, unchanged, to be graded in the same way."""
        now = {path: state for states in self.states for path, state in states.items()}
        return bool(earlier) and all(
            entry.method == self.method
            and (view.status == "error" or now.get(str(view.path)) == entry.files[str(view.path)])
            for entry in earlier
            for view in entry.result.views
        )

    def _grade(self, waiting: Sequence[int]) -> Iterator[Entry]:
        results = self.grader.grade(self.intake.cases[index] for index in waiting)
        for result, index in zip(
            progress(results, "Grading", len(waiting), not self.world.leads), waiting, strict=True
        ):
            entry = Entry(self.keys[index], self.method, self.states[index], result)
            self.journal.add(entry, self.world.rank)
            yield entry

    def _write(self, results: list[Result]) -> str:
        about = {
            "format_version": FORMAT_VERSION,
            "notice": NOTICE,
            "drgrade": __version__,
            "created": datetime.now().astimezone().isoformat(timespec="seconds"),
            "model": self.grader.bundle.identity,
            "calibration": asdict(self.grader.calibration),
            "quality_gate": self.grader.quality_gate,
            "stray_files": self.intake.stray,
        }
        (self.output / "report.html").unlink(missing_ok=True)  # It must never lag behind the table beside it.
        write_csv(results, self.output / "grades.csv")
        write_results_json(results, about, self.output / "grades.json")
        lines = [summary_of(results, self.intake.stray), f"Grades: {self.output / 'grades.csv'}"]
        if self.report:
            from drgrade.report.html import write_report

            mark_as_output(self.output / PICTURES)
            write_report(results, about, self.output / "report.html", self.output / PICTURES, self.grader.device)
            lines.append(f"Report: {self.output / 'report.html'}")
        return "\n".join(lines)


def summary_of(results: list[Result], stray: int) -> str:
    statuses = Counter(result.status for result in results)
    sick = sum(result.refer for result in results if result.grade is not None)
    counts = {
        "referable": sick,
        "ungradable": statuses["ungradable"],
        "unreadable": statuses["error"],
        "not referable": statuses["graded"] + statuses["partial"] - sick,
    }
    parts = ", ".join(f"{count} {name}" for name, count in counts.items() if count or name == "referable")
    lines = [f"{len(results)} {'eye' if len(results) == 1 else 'eyes'}: {parts}."]
    lines += [f"Eyes with a view that could not be used: {statuses['partial']}."] * bool(statuses["partial"])
    lines += [f"Files passed over, as they are not photographs: {stray}."] * bool(stray)
    failures = [view for result in results for view in result.views if view.status == "error"]
    lines += [f"Could not read {str(view.path)!r}: {view.reason}" for view in failures[:5]]
    lines += [f"and {len(failures) - 5} more; see grades.csv."] * (len(failures) > 5)
    return "\n".join(lines)
