"""Open every image of a dataset once: what is missing, what is unreadable, what is a copy of what."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..core.eyes import Eye, View
from ..core.heads import GRADES
from ..errors import InputError, listing
from ..imaging.cache import SIGNATURE_BYTES, Cache
from ..imaging.read import UnreadableImage
from ..intake.photographs import checked
from ..parallel import in_threads, progress
from .duplicates import connected, find_copies
from .labels import Labelled


@dataclass(frozen=True)
class Survey:
    labelled: Labelled
    eyes: list[Eye]  # with the views that can be read; an eye with none is left out
    missing: list[str]
    unreadable: list[str]
    copies: np.ndarray  # for each eye, a number that it shares with the eyes that hold a copy of one of its views
    signatures: np.ndarray  # for each view of `eyes`, in order
    sizes: Counter[tuple[int, int]]

    def require_whole(self, skip_missing: bool) -> None:
        require_whole(self.labelled.faults + self.missing + self.unreadable, skip_missing, len(self.eyes))

    def summary(self) -> dict[str, Any]:
        groups = defaultdict(list)
        for eye, group in zip(self.eyes, self.copies.tolist(), strict=True):
            groups[group].append(eye)
        duplicates = [
            {
                "files": [str(eye.views[0].path) for eye in eyes],
                "grades": [eye.grade for eye in eyes],
                "splits": [eye.split for eye in eyes],
                "conflicting": len({eye.grade for eye in eyes}) > 1,
            }
            for eyes in groups.values()
            if len(eyes) > 1
        ]
        return {
            "cases": len(self.eyes),
            "images": len(self.signatures),
            "patients": len({eye.person for eye in self.eyes}),
            "grade_counts": _grade_counts(self.eyes),
            "listed_cases": len(self.labelled.eyes),
            "listed_grade_counts": _grade_counts(self.labelled.eyes),
            "ungradable": self.labelled.ungradable,
            "splits": dict(Counter(eye.split or "unassigned" for eye in self.eyes)),
            "sizes": {f"{width}x{height}": count for (width, height), count in self.sizes.most_common()},
            "label_files": [str(path) for path in self.labelled.files],
            "bad_rows": self.labelled.faults,
            "missing": self.missing,
            "unreadable": self.unreadable,
            "duplicates": duplicates,
        }


def require_whole(problems: Sequence[str], skip_missing: bool, left: int) -> None:
    """`left` is how many eyes can be used."""
    if problems and not (skip_missing and left):
        remedy = (
            "\nCorrect them, or use the rest with --skip_missing true (for evaluate and calibrate, --skip-missing)."
        )
        raise InputError(listing(f"{len(problems)} entries cannot be used:", problems) + remedy * bool(left))
    if not left:
        raise InputError("No labelled photograph could be read.")


def _grade_counts(eyes: Sequence[Eye]) -> list[int]:
    counts = Counter(eye.grade for eye in eyes)
    return [counts[grade] for grade in range(GRADES)]


def survey(labelled: Labelled, cache: Cache, quiet: bool = False) -> Survey:
    def look(eye_and_view: tuple[Eye, View]) -> tuple[np.ndarray, tuple[int, int]] | str:
        eye, view = eye_and_view
        (view,) = checked(Eye("", (view,), eye.side)).views  # A research list seldom has the ids that the tags do.
        if view.problem:
            return view.problem.with_detail(view.detail)
        try:
            prepared = cache.load(view.path)
        except UnreadableImage as error:
            return str(error)
        return prepared.signature, prepared.size

    views = [(eye, view) for eye in labelled.eyes for view in eye.views if not view.problem]
    seen = iter(progress(in_threads(look, views), "Reading", len(views), quiet))
    eyes: list[Eye] = []
    missing, unreadable = [], []
    owners: list[int] = []
    signatures = np.empty((len(views), SIGNATURE_BYTES), np.int8)
    sizes: Counter[tuple[int, int]] = Counter()
    for eye in labelled.eyes:
        usable = []
        for view in eye.views:
            if view.problem:
                missing.append(f"{view.origin or view.path}: {view.detail or view.problem.text}")
            elif isinstance(found := next(seen), str):
                unreadable.append(f"{view.origin}: {view.path}: {found}".removeprefix(": "))
            else:
                signatures[len(owners)] = found[0]
                sizes[found[1]] += 1
                owners.append(len(eyes))
                usable.append(view)
        if usable:
            eyes.append(eye if len(usable) == len(eye.views) else replace(eye, views=tuple(usable)))
    next(seen, None)  # closes the progress bar
    signatures = signatures[: len(owners)]
    copies = connected(len(eyes), ((owners[a], owners[b]) for a, b in find_copies(signatures)))
    return Survey(labelled, eyes, missing, unreadable, copies, signatures, sizes)
