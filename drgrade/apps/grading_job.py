"""Grade an intake into a results folder. The command line and bundle inference both run this."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from .. import __version__
from ..core.eyes import Eye, View
from ..core.reasons import UNREAD
from ..core.results import Result
from ..errors import InputError
from ..grading.decide import decide_patients
from ..grading.grader import Grader
from ..grading.reviewed import with_reviews
from ..intake.eyes import Intake
from ..intake.files import claim_as_output
from ..models.bundle import DEFAULT, shipped
from ..outputs.folder import Publisher
from ..outputs.pictures import Pictures
from ..outputs.terminal import describe_grading
from ..parallel import ProcessGroup, in_threads, progress
from ..storage import checksum, digest, exclusive
from ..store.results import (
    DICOM,
    FIRST_FORMAT,
    GRADES,
    PATIENTS,
    PICTURES,
    RECORDS,
    REPORT,
    About,
    Entry,
    ResultsFolder,
)
from ..store.reviews import Reviews

FIRST_SHIPPED = "9475fa66c0668b0dac48bd08205df36bccd74ca9e0fdcf45cc83e6f496743241"  # release 0.1.0's grader


@dataclass(frozen=True)
class JobSummary:
    text: str  # empty in all processes but the first
    failed: bool  # whether any file could not be read

    def exit_if_failed(self) -> None:
        """Print the summary; end with status 1 if a file could not be read."""
        if self.text:
            print(self.text)
        if self.failed:
            sys.exit(1)


def _now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def _with_checksums(eye: Eye) -> Eye:
    def summed(view: View) -> View:
        with suppress(OSError):
            return replace(view, sha256=checksum(view.path)) if os.path.isfile(view.path) else view  # noqa: PTH113
        return view

    return replace(eye, views=tuple(map(summed, eye.views)))


class GradingJob:
    """The same job again continues, adds new files and regrades changed ones. Dropping results needs `overwrite`."""

    def __init__(
        self,
        grader: Grader,
        intake: Intake,
        output: str | Path,
        report: bool = True,
        overwrite: bool = False,
        processes: ProcessGroup | None = None,
        dicom: bool = False,
    ) -> None:
        self.grader, self.intake, self.report, self.overwrite, self.dicom = grader, intake, report, overwrite, dicom
        self.folder, self.processes = ResultsFolder(Path(output).expanduser().resolve()), processes or ProcessGroup()
        self.pictures = Pictures(self.folder.path / PICTURES) if report or dicom else None
        manifest, settings = grader.manifest, (grader.quality_gate, grader.precision, grader.mirrors)
        self.method = digest(manifest.weights_sha256, manifest.calibration, *settings)[:16]

    def run(self) -> JobSummary:
        processes = self.processes
        self.eyes = processes.merge(list(in_threads(_with_checksums, processes.shard(self.intake.eyes))))
        self.keys = [self._key(eye) for eye in self.eyes]
        with ExitStack() as held:
            known = processes.on_rank_zero(lambda: self._claim(held))
            waiting = processes.shard([at for at, key in enumerate(self.keys) if key not in known])
            known |= {entry.key: entry.result for entry in processes.merge(list(self._grade(waiting)))}
            results = [
                replace(known[key], case=eye.name, patient=eye.patient, visit=eye.visit)
                for key, eye in zip(self.keys, self.eyes, strict=True)
            ]
            text = processes.on_rank_zero(lambda: self._write(results))
        failed = self.intake.failed or any(result.failed for result in results)
        return JobSummary(text if processes.is_rank_zero else "", failed)

    def _key(self, eye: Eye) -> str:
        views = [(str(view.path), view.sha256, view.field, view.problem, view.detail) for view in eye.views]
        return digest(__version__, self.method, eye.side, views, self.grader.map_versions(eye))[:32]

    def _claim(self, held: ExitStack) -> dict[str, Result]:
        """Take the folder, and give the results in it that still hold."""
        folder, keys = self.folder, set(self.keys)
        held.enter_context(exclusive(folder.path))
        if self.pictures:
            claim_as_output(self.pictures.folder)
        if self.overwrite:
            Publisher.remove(folder)
        self.earlier = list(folder.entries())
        if not any((folder.path / name).exists() for name in (GRADES, PATIENTS, RECORDS, REPORT)):
            # An unfinished job's entries for other files were never shown to anyone, and must not bind later jobs.
            self.earlier = [entry for entry in self.earlier if entry.key in keys]
            folder.restart_journal(self.earlier)
        elif not self._keeps(self.earlier):
            raise InputError(
                f"{folder.path} holds results of other photographs, or from another model or other settings. "
                "Choose another output folder, or replace them with the overwrite option."
            )
        elif edited := folder.edited():
            raise InputError(
                f"{folder.path / edited[0]} was changed after drgrade wrote it, and grading again would undo that. "
                "Move it elsewhere or rename it, or replace it with the overwrite option."
            )
        return {
            entry.key: entry.result
            for entry in self.earlier
            if not entry.result.failed and (not self.pictures or self._is_drawn(entry))
        }

    def _is_drawn(self, entry: Entry) -> bool:
        assert self.pictures
        return (entry.drawn or not self.report) and self.pictures.has(entry.result)

    def _keeps(self, earlier: list[Entry]) -> bool:
        """Whether every file with an earlier result is in this job, to be graded in the same way."""
        paths = {view.path for eye in self.eyes for view in eye.views}
        methods = {entry.method for entry in earlier} - {self.method}
        if FIRST_FORMAT in methods and (self.folder.path / RECORDS).exists():
            # Its results are made again, with an action, by the same bundle or by the shipped one that replaced it.
            before, bundle = self.folder.read()[0].model["checksum"], self.grader.bundle
            succeeds = before == FIRST_SHIPPED and bundle.folder == shipped("bundles") / DEFAULT
            methods -= {FIRST_FORMAT} if succeeds or before == bundle.manifest.weights_sha256 else set()
        views = (view for entry in earlier for view in entry.result.views)
        return bool(earlier) and not methods and all(view.problem in UNREAD or view.path in paths for view in views)

    def _grade(self, waiting: Sequence[int]) -> Iterator[Entry]:
        results = self.grader.grade((self.eyes[at] for at in waiting), self.pictures.keep if self.pictures else None)
        shown = progress(results, "Grading", len(waiting), not self.processes.is_rank_zero)
        for result, at in zip(shown, waiting, strict=True):
            entry = Entry(self.keys[at], self.method, result, _now(), self.report)
            self.folder.add(entry, self.processes.rank)
            yield entry

    def _write(self, graded: list[Result]) -> str:
        results, patients = decide_patients(graded)
        patients = with_reviews(patients, Reviews(self.folder.path).since())
        grader, folder, keys = self.grader, self.folder, set(self.keys)
        passed_over = [{"path": str(it.path), "reason": it.reason} for it in self.intake.passed_over]
        about = About(
            __version__,
            _now(),
            grader.bundle.identity,
            grader.calibration,
            grader.quality_gate,
            len(passed_over),
            passed_over,
        )
        replaced = {entry.key: entry for entry in self.earlier if entry.key not in keys and entry.result.findings}
        publisher = Publisher(folder, about, results, patients)
        publisher.write_all(list(replaced.values()), self.report)
        lines = [describe_grading(patients, results, self.intake, about.calibration.thresholds)]
        lines += [f"Patients: {folder.path / PATIENTS}", f"Grades: {folder.path / GRADES}"]
        lines += [f"Report: {folder.path / REPORT}"] * self.report
        if self.dicom:
            lines.append(f"DICOM results in {folder.path / DICOM}; studies: {publisher.write_dicom()}.")
        return "\n".join(lines)
