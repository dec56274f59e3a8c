"""Open every image of a dataset once: what is missing, what is unreadable, what is a copy of what."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from drgrade.datasets.cases import GRADES, Case
from drgrade.datasets.duplicates import connected, find_copies
from drgrade.datasets.labels import Labelled
from drgrade.errors import InputError
from drgrade.imaging.cache import SIGNATURE_BYTES, Cache
from drgrade.imaging.read import UnreadableImage
from drgrade.parallel import in_threads, progress


@dataclass(frozen=True)
class Survey:
    labelled: Labelled
    cases: list[Case]  # with the views that can be read; a case with none is left out
    missing: list[str]
    unreadable: list[str]
    copies: np.ndarray  # for each case, a number that it shares with the cases that hold a copy of one of its views
    signatures: np.ndarray  # for each view of `cases`, in order
    sizes: Counter[tuple[int, int]]

    def require_whole(self, skip_missing: bool) -> None:
        problems = self.labelled.faults + self.missing + self.unreadable
        if problems and not skip_missing:
            remedy = "Correct them, or use the rest with --skip_missing true."
            raise InputError("\n  ".join([f"{len(problems)} entries cannot be used:", *problems]) + f"\n{remedy}")
        if not self.cases:
            raise InputError("No labelled photograph could be read.")

    def summary(self) -> dict[str, Any]:
        groups = defaultdict(list)
        for case, group in zip(self.cases, self.copies.tolist(), strict=True):
            groups[group].append(case)
        duplicates = [
            {
                "files": [str(case.views[0].path) for case in cases],
                "grades": [case.grade for case in cases],
                "splits": [case.split for case in cases],
                "conflicting": len({case.grade for case in cases}) > 1,
            }
            for cases in groups.values()
            if len(cases) > 1
        ]
        return {
            "cases": len(self.cases),
            "images": len(self.signatures),
            "patients": len({case.person for case in self.cases}),
            "grade_counts": _grade_counts(self.cases),
            "listed_cases": len(self.labelled.cases),
            "listed_grade_counts": _grade_counts(self.labelled.cases),
            "ungradable": self.labelled.ungradable,
            "splits": dict(Counter(case.split or "unassigned" for case in self.cases)),
            "sizes": {f"{width}x{height}": count for (width, height), count in self.sizes.most_common()},
            "label_files": [str(path) for path in self.labelled.files],
            "bad_rows": self.labelled.faults,
            "missing": self.missing,
            "unreadable": self.unreadable,
            "duplicates": duplicates,
        }


def _grade_counts(cases: Sequence[Case]) -> list[int]:
    counts = Counter(case.grade for case in cases)
    return [counts[grade] for grade in range(GRADES)]


def survey(labelled: Labelled, cache: Cache, quiet: bool = False) -> Survey:
    def look(path: Path) -> tuple[np.ndarray, tuple[int, int]] | str:
        try:
            prepared = cache.load(path)
        except UnreadableImage as error:
            return str(error)
        return prepared.signature, prepared.size

    paths = [view.path for case in labelled.cases for view in case.views if not view.problem]
    seen = iter(progress(in_threads(look, paths), "Reading", len(paths), quiet))
    cases: list[Case] = []
    missing, unreadable = [], []
    owners: list[int] = []
    signatures = np.empty((len(paths), SIGNATURE_BYTES), np.int8)
    sizes: Counter[tuple[int, int]] = Counter()
    for case in labelled.cases:
        usable = []
        for view in case.views:
            if view.problem:
                missing.append(f"{view.origin or view.path}: {view.problem}")
            elif isinstance(outcome := next(seen), str):
                unreadable.append(f"{view.origin}: {view.path}: {outcome}".removeprefix(": "))
            else:
                signatures[len(owners)] = outcome[0]
                sizes[outcome[1]] += 1
                owners.append(len(cases))
                usable.append(view)
        if usable:
            cases.append(case if len(usable) == len(case.views) else replace(case, views=tuple(usable)))
    next(seen, None)  # closes the progress bar
    signatures = signatures[: len(owners)]
    copies = connected(len(cases), ((owners[a], owners[b]) for a, b in find_copies(signatures)))
    return Survey(labelled, cases, missing, unreadable, copies, signatures, sizes)
