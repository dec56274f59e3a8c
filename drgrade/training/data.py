"""Graded eyes, checked, split and ready for MONAI's datasets."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from monai.transforms import Transform

from drgrade.datasets.cases import GRADES, SPLITS, Case, View, arrange, seat_pixels
from drgrade.datasets.discover import Sources, discover
from drgrade.datasets.labels import Labelled
from drgrade.datasets.splits import SplitPlan, assign_splits
from drgrade.datasets.survey import survey
from drgrade.errors import InputError, require_choice
from drgrade.imaging.cache import Cache
from drgrade.imaging.field import Box
from drgrade.parallel import in_threads, progress
from drgrade.storage import digest
from drgrade.training.world import World

logger = logging.getLogger(__name__)


class LesionMaps(Protocol):
    """The source of WGLIN's fourth channel."""

    def version(self, path: Path) -> object:
        """What changes when the photograph's map would."""

    def channel(self, path: Path, box: Box, size: tuple[int, int], side: int) -> np.ndarray: ...

    def keep_in(self, run: Path) -> str:
        """Give a finished run what it needs to get such maps again, and name their kind."""


class SplitData:
    """Cases whose images have all been opened once, so that no bad file turns up hours into a run."""

    def __init__(self, labelled: Labelled, cache: Cache, plan: SplitPlan, world: World, skip_missing: bool) -> None:
        self.cache, self.world = cache, world
        if world.size > 1:  # Each process fills its part of the cache.
            world.gather(len(survey(Labelled(list(world.share(labelled.cases))), cache, not world.leads).cases))
        found = survey(labelled, cache, not world.leads)
        found.require_whole(skip_missing)
        self.cases = assign_splits(found.cases, found.copies, plan)
        self.signatures = found.signatures
        self.counts = {split: len(self.of(split)) for split in (*SPLITS, "excluded")}
        self.fingerprint = digest([(case.grade, case.split) for case in self.cases], found.signatures.tobytes())[:16]
        if not self.counts["train"] or self.counts["validation"] < world.size:
            raise InputError(f"Too few patients to both train and validate; the eyes split as {self.counts}.")
        if world.leads:
            skipped = len(labelled.faults + found.missing + found.unreadable)
            logger.info("Eyes: %s; %d entries skipped, %d ungradable", self.counts, skipped, labelled.ungradable)

    def of(self, split: str) -> list[Case]:
        return [case for case in self.cases if case.split == split]


@dataclass(frozen=True, slots=True)
class Sample:
    """One pass of the network: a view, or for a multi-view network the view in each slot."""

    seats: tuple[View | None, ...]
    grade: int
    owner: int  # the eye's number within its split


class GradingData(SplitData):
    """`num_views` is None for a single-view network. `repeats` shows a source, by name, several times an epoch."""

    def __init__(
        self,
        dataset_dir: Sources | None,
        cache: Cache,
        plan: SplitPlan,
        world: World,
        skip_missing: bool = False,
        num_views: int | None = None,
        lesion_maps: LesionMaps | None = None,
        repeats: dict[str, int] | None = None,
    ) -> None:
        super().__init__(discover(dataset_dir), cache, plan, world, skip_missing)
        self.num_views, self.lesion_maps = num_views, lesion_maps
        repeats = repeats or {}
        for source in repeats:
            require_choice("A source in repeats", source, sorted({case.source for case in self.cases}))
        self.train = self.samples([case for case in self.of("train") for _ in range(repeats.get(case.source, 1))])
        self.validation = self.samples(self.of("validation"))
        self.grade_counts = np.bincount([sample.grade for sample in self.train], minlength=GRADES).tolist()
        if lesion_maps:
            self._make_lesion_maps()

    def samples(self, cases: Sequence[Case]) -> list[Sample]:
        return [
            Sample(tuple(None if seat is None else case.views[seat] for seat in seats), case.grade or 0, owner)
            for owner, case in enumerate(cases)
            for seats in arrange([view.field for view in case.views], self.num_views or 1)
        ]

    def view_pixels(self, path: Path) -> np.ndarray:
        prepared = self.cache.load(path)
        maps, side = self.lesion_maps, self.cache.settings.size
        if maps is None:
            return prepared.pixels
        channel = self.cache.remember(
            path,
            maps.version(path),
            side * side,
            lambda: maps.channel(path, prepared.box, prepared.size, side).tobytes(),
        )
        return np.dstack([prepared.pixels, np.frombuffer(channel, np.uint8).reshape(side, side)])

    def _make_lesion_maps(self) -> None:
        views = [view for case in self.of("train") + self.of("validation") for view in case.views]

        def make(view: View) -> str:
            try:
                self.view_pixels(view.path)
            except InputError as error:
                return f"{view.path}: {error}"
            return ""

        mine = self.world.share(views)
        outcomes = progress(in_threads(make, mine), "Lesion maps", len(mine), not self.world.leads)
        problems = list(filter(None, outcomes))
        if problems := [problem for part in self.world.gather(problems) for problem in part]:
            raise InputError("\n  ".join([f"{len(problems)} photographs have no usable lesion map:", *problems]))


class LoadViews(Transform):
    """A sample's pixels from the cache. They stay bytes until they reach the device."""

    def __init__(self, data: GradingData) -> None:
        self.data = data

    def __call__(self, sample: Sample) -> dict[str, Any]:
        pixels, present = seat_pixels([self.data.view_pixels(view.path) if view else None for view in sample.seats])
        return {"image": pixels, "present": present, "label": sample.grade}
