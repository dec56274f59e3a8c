"""Split eyes by patient, in proportion by grade, keeping official splits and keeping copies together."""

import logging
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ..core.eyes import OUT_OF_FOLD, SPLITS, Eye
from ..core.heads import DEFECTS, Head
from ..errors import InputError, require_choice
from ..intake.tables import write_table
from ..storage import digest
from .duplicates import connected

BY_SOURCE = "sources"
GUARDED = ("train", "validation", OUT_OF_FOLD, "test")  # the least first
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class SplitPlan:
    """The fractions apply to each source that lacks that split. With `folds`, fold `fold` validates.

    With `out_of_fold` it is set apart instead, and others validate. `folds` may then be BY_SOURCE.
    """

    validation_fraction: float = 0.15
    test_fraction: float = 0.1
    folds: int | str | None = None
    fold: int = 0
    seed: int = 0
    out_of_fold: bool = False

    def __post_init__(self) -> None:
        if not (self.validation_fraction >= 0 <= self.test_fraction < 1 - self.validation_fraction):
            raise InputError("validation_fraction and test_fraction must be 0 or more, and their sum below 1.")
        if self.folds == BY_SOURCE and self.out_of_fold:
            return
        if (self.folds is not None or self.out_of_fold) and not (
            isinstance(self.folds, int) and self.folds > 1 and self.fold in range(self.folds)
        ):
            raise InputError(
                f"folds must be 2 or more, or `{BY_SOURCE}` with out_of_fold, and fold from 0 to folds - 1; "
                f"found {self.folds} and {self.fold}."
            )


def sources_to_leave_out(eyes: Sequence[Eye]) -> list[str]:
    return sorted({eye.source for eye in eyes if eye.grade is not None and eye.split != "test"})


def _reopened(eyes: Sequence[Eye], plan: SplitPlan) -> list[Eye]:
    """Every eye but the test split's is out of fold once, whatever split its publisher gave it."""
    if plan.folds != BY_SOURCE:
        return [replace(eye, split="") if eye.split in ("validation", OUT_OF_FOLD) else eye for eye in eyes]
    sources = sources_to_leave_out(eyes)
    if len(sources) < 2 or plan.fold not in range(len(sources)):
        raise InputError(f"Leaving out source number {plan.fold} needs more sources than: {', '.join(sources)}.")
    return [
        replace(eye, split=OUT_OF_FOLD)
        if eye.source == sources[plan.fold] and eye.split in ("", "train", "validation")
        else eye
        for eye in eyes
    ]


def assign_splits(eyes: Sequence[Eye], copies: np.ndarray, plan: SplitPlan) -> list[Eye]:
    """`eyes`, each with a split. `copies` is equal for eyes that share an image."""
    eyes = _reopened(eyes, plan) if plan.out_of_fold else eyes
    leaders: dict[object, int] = {}
    links = [
        (index, leaders.setdefault(key, index))
        for index, eye in enumerate(eyes)
        for key in (eye.person, int(copies[index]))
    ]
    families = connected(len(eyes), links).tolist()
    official = {(eye.source, eye.split) for eye in eyes}
    held_out = {
        family: split for split in GUARDED[1:] for eye, family in zip(eyes, families, strict=True) if eye.split == split
    }
    splits = [eye.split or held_out.get(family, "") for eye, family in zip(eyes, families, strict=True)]

    open_families: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for index, eye in enumerate(eyes):
        if splits[index] in ("", "train"):
            open_families[eye.source][families[index]].append(index)
    for source, by_family in open_families.items():
        # In an order that depends on the seed and the names alone, so other sources and row order change nothing.
        groups = sorted(by_family.values(), key=lambda group: digest(plan.seed, min(eyes[i].name for i in group)))
        groups.sort(key=lambda group: -max(eyes[i].grade or 0 for i in group))
        if (source, "test") not in official:
            _deal(groups, splits, "test", plan.test_fraction, 0)
        groups = [group for group in groups if splits[group[0]] != "test"]
        if isinstance(plan.folds, int):
            for group in groups[plan.fold :: plan.folds]:
                _mark(group, splits, OUT_OF_FOLD if plan.out_of_fold else "validation")
        if plan.out_of_fold and (source, "validation") not in official and plan.validation_fraction:
            _deal(
                [it for it in groups if splits[it[0]] != OUT_OF_FOLD], splits, "validation", plan.validation_fraction, 1
            )
        elif not plan.folds and (source, "validation") not in official and plan.validation_fraction:
            _deal(groups, splits, "validation", plan.validation_fraction * len(by_family) / max(1, len(groups)), 1)

    # Where copies still lie in two splits, as official ones may have it, the most guarded split keeps them.
    splits = [split or "train" for split in splits]
    keeper = {
        group: split for split in GUARDED for group, its in zip(copies.tolist(), splits, strict=True) if its == split
    }
    return [
        replace(eye, split=split if keeper.get(group) == split else "excluded")
        for eye, split, group in zip(eyes, splits, copies.tolist(), strict=True)
    ]


def _deal(groups: list[list[int]], splits: list[str], split: str, fraction: float, at_least: int) -> None:
    """Take evenly spaced groups. They stand in order of grade, so each grade gives its share."""
    count = min(max(round(fraction * len(groups)), at_least), len(groups) - 1)
    for pick in range(count):
        _mark(groups[int((pick + 0.5) * len(groups) / count)], splits, split)


def _mark(group: list[int], splits: list[str], split: str) -> None:
    for index in group:
        splits[index] = split


def save_split(eyes: Sequence[Eye], path: Path) -> None:
    """Write a list that `dataset_dir` accepts, to train or evaluate on this very split again."""
    seen: Counter[tuple[str, str]] = Counter()
    labelled = {head for eye in eyes for view in eye.views for head, _ in view.labels}
    heads = [head for head in Head if head in labelled]
    rows = []
    for eye in eyes:
        seen[eye.source, eye.name] += 1
        repeat = seen[eye.source, eye.name]
        name = eye.name if repeat == 1 else f"{eye.name} ({repeat})"
        for view in eye.views:
            words = {head: DEFECTS[label] if head is Head.DEFECT else label for head, label in view.labels}
            field, labels = None if view.field is None else view.field + 1, map(words.get, heads)
            rows.append([name, str(view.path), eye.grade, eye.patient, eye.side, field, eye.split, eye.source, *labels])
    titles = ["other_finding" if head is Head.OTHER else head for head in heads]
    header = ["case", "image", "grade", "patient", "eye", "view", "split", "source", *titles]
    write_table(path, header, rows, "utf-8-sig")


def chosen_eyes(eyes: Sequence[Eye], split: str) -> list[Eye]:
    require_choice("split", split, ("auto", "all", *SPLITS, OUT_OF_FOLD))
    if split == "auto":
        split = "test" if any(eye.split == "test" for eye in eyes) else "all"
    chosen = [eye for eye in eyes if eye.split == split or (split == "all" and eye.split != "excluded")]
    if not chosen:
        raise InputError(f"The data has no eye in the split '{split}'. For a run's own split, give its split.csv.")
    logger.info("Using %d eyes (split: %s)", len(chosen), split)
    return chosen
