"""Split cases by patient, in proportion by grade, keeping official splits and keeping copies together."""

import csv
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from drgrade.datasets.cases import SPLITS, Case
from drgrade.datasets.duplicates import connected
from drgrade.datasets.tables import as_text
from drgrade.errors import InputError
from drgrade.storage import digest, replacing


@dataclass(frozen=True)
class SplitPlan:
    """The fractions apply to each source that lacks that split. With `folds`, fold `fold` validates."""

    validation_fraction: float = 0.15
    test_fraction: float = 0.1
    folds: int | None = None
    fold: int = 0
    seed: int = 0

    def __post_init__(self) -> None:
        if not (self.validation_fraction > 0 <= self.test_fraction < 1 - self.validation_fraction):
            raise InputError("validation_fraction must be above 0, and its sum with test_fraction below 1.")
        if self.folds is not None and not (self.folds > 1 and self.fold in range(self.folds)):
            raise InputError(f"folds must be 2 or more and fold from 0 to folds - 1; found {self.folds}, {self.fold}.")


def assign_splits(cases: Sequence[Case], copies: np.ndarray, plan: SplitPlan) -> list[Case]:
    """`cases`, each with a split. `copies` is equal for cases that share an image."""
    leaders: dict[object, int] = {}
    links = [
        (index, leaders.setdefault(key, index))
        for index, case in enumerate(cases)
        for key in (case.person, int(copies[index]))
    ]
    families = connected(len(cases), links).tolist()
    official = {(case.source, case.split) for case in cases}
    held_out = {
        family: split
        for split in ("validation", "test")
        for case, family in zip(cases, families, strict=True)
        if case.split == split
    }
    splits = [case.split or held_out.get(family, "") for case, family in zip(cases, families, strict=True)]

    open_families: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for index, case in enumerate(cases):
        if splits[index] in ("", "train"):
            open_families[case.source][families[index]].append(index)
    for source, by_family in open_families.items():
        # In an order that depends on the seed and the names alone, so other sources and row order change nothing.
        groups = sorted(by_family.values(), key=lambda group: digest(plan.seed, min(cases[i].name for i in group)))
        groups.sort(key=lambda group: -max(cases[i].grade or 0 for i in group))
        if (source, "test") not in official:
            _deal(groups, splits, "test", plan.test_fraction, 0)
        groups = [group for group in groups if splits[group[0]] != "test"]
        if plan.folds:
            for group in groups[plan.fold :: plan.folds]:
                _mark(group, splits, "validation")
        elif (source, "validation") not in official:
            _deal(groups, splits, "validation", plan.validation_fraction * len(by_family) / max(1, len(groups)), 1)

    # Where copies still lie in two splits, as official ones may have it, the most guarded split keeps them.
    splits = [split or "train" for split in splits]
    keeper = {
        group: split for split in SPLITS for group, its in zip(copies.tolist(), splits, strict=True) if its == split
    }
    return [
        replace(case, split=split if keeper.get(group) == split else "excluded")
        for case, split, group in zip(cases, splits, copies.tolist(), strict=True)
    ]


def _deal(groups: list[list[int]], splits: list[str], split: str, fraction: float, at_least: int) -> None:
    """Take evenly spaced groups. They stand in order of grade, so each grade gives its share."""
    count = min(max(round(fraction * len(groups)), at_least), len(groups) - 1)
    for pick in range(count):
        _mark(groups[int((pick + 0.5) * len(groups) / count)], splits, split)


def _mark(group: list[int], splits: list[str], split: str) -> None:
    for index in group:
        splits[index] = split


def save_split(cases: Sequence[Case], path: Path) -> None:
    """Write a list that `dataset_dir` accepts, to train or evaluate on this very split again."""
    seen: Counter[tuple[str, str]] = Counter()
    with replacing(path) as draft, draft.open("w", newline="", encoding="utf-8-sig", errors="backslashreplace") as file:
        writer = csv.writer(file)
        writer.writerow(["case", "image", "grade", "patient", "eye", "view", "split", "source"])
        for case in cases:
            seen[case.source, case.name] += 1
            repeat = seen[case.source, case.name]
            name = case.name if repeat == 1 else f"{case.name} ({repeat})"
            for view in case.views:
                field = "" if view.field is None else view.field + 1
                row = [name, view.path, case.grade, case.patient, case.eye, field, case.split, case.source]
                writer.writerow([as_text(str(cell)) for cell in row])
