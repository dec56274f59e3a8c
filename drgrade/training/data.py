"""Labelled eyes, checked, split and ready for MONAI's datasets."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from monai.transforms import Transform

from ..core.eyes import OUT_OF_FOLD, SPLITS, Eye, View, assign_slots, labels_of, network_input
from ..core.heads import ABSENT, BINARY_HEADS, GRADES, Head, parse_heads
from ..datasets.discover import discover
from ..datasets.labels import Labelled
from ..datasets.splits import SplitPlan, assign_splits
from ..datasets.survey import survey
from ..errors import InputError, listing, require_number
from ..grading.held_out import require_referable
from ..imaging.cache import Cache
from ..imaging.prepare import Crop, read_crop
from ..intake.files import Sources
from ..models.lesion_maps import FolderMaps, ModelMaps
from ..models.processes import TorchProcessGroup
from ..parallel import in_threads, one_blas_thread, progress
from ..storage import digest
from .spoiling import spoil

SPOILT_HEADS = (Head.UNGRADABLE, Head.NO_MACULA)  # which spoilt copies can teach by themselves
logger = logging.getLogger(__name__)


class SplitData:
    """Eyes whose images have all been opened once, so that no bad file turns up hours into a run."""

    def __init__(
        self, labelled: Labelled, cache: Cache, plan: SplitPlan, processes: TorchProcessGroup, skip_missing: bool
    ) -> None:
        self.cache, self.processes = cache, processes
        quiet = not processes.is_rank_zero
        if processes.size > 1:  # Each process fills its part of the cache.
            processes.gather(len(survey(Labelled(list(processes.shard(labelled.eyes))), cache, quiet).eyes))
        found = survey(labelled, cache, quiet)
        found.require_whole(skip_missing)
        self.eyes = assign_splits(found.eyes, found.copies, plan)
        self.signatures = found.signatures
        self.counts = {split: len(self.of(split)) for split in (*SPLITS, *[OUT_OF_FOLD] * plan.out_of_fold, "excluded")}
        labels = [view.labels for eye in self.eyes for view in eye.views if view.labels]
        grades = [(eye.grade, eye.split) for eye in self.eyes]
        self.fingerprint = digest(grades + labels, found.signatures.tobytes())[:16]
        if not self.counts["train"] or self.counts["validation"] < processes.size:
            raise InputError(f"Too few patients to both train and validate; the eyes split as {self.counts}.")
        if not quiet:
            skipped = len(labelled.faults + found.missing + found.unreadable)
            logger.info("Eyes: %s; %d entries skipped, %d ungradable", self.counts, skipped, labelled.ungradable)

    def of(self, split: str) -> list[Eye]:
        return [eye for eye in self.eyes if eye.split == split]


@dataclass(frozen=True, slots=True)
class Sample:
    """One input of the network: a view, or for a multi-view network the view in each slot."""

    slots: tuple[View | None, ...]
    labels: dict[Head, int]
    eye: Eye
    owner: int  # the eye's number within its split


class GradingData(SplitData):
    """`num_views` is None for a single-view network. `spoilt` is the share of training photographs that get spoilt."""

    def __init__(
        self,
        dataset_dir: Sources | None,
        cache: Cache,
        plan: SplitPlan,
        processes: TorchProcessGroup,
        skip_missing: bool = False,
        num_views: int | None = None,
        lesion_maps: FolderMaps | ModelMaps | None = None,
        heads: Sequence[str] = (Head.GRADE,),
        spoilt: float = 0.0,
    ) -> None:
        self.heads, self.spoilt = parse_heads(heads), spoilt
        require_number("spoilt", spoilt, 0, 1)
        if spoilt and (num_views or lesion_maps or Head.UNGRADABLE not in self.heads):
            raise InputError("spoilt needs a single-view network with no lesion maps, and the head 'ungradable'.")
        super().__init__(discover(dataset_dir, self.heads), cache, plan, processes, skip_missing)
        require_referable(self.of("train"), "the training split")
        require_referable(self.of("validation"), "the validation split")
        self.num_views, self.lesion_maps = num_views, lesion_maps
        self._stated = {(eye.source, head) for eye in self.eyes for view in eye.views for head, _ in view.labels}
        self.train, self.validation = self.samples(self.of("train")), self.samples(self.of("validation"))
        grades = [sample.eye.grade for sample in self.train if sample.eye.grade is not None]
        self.grade_counts = np.bincount(grades, minlength=GRADES).tolist()
        self.taught = [head for head in BINARY_HEADS if head in self.heads and self._can_teach(head)]
        if untaught := [head for head in BINARY_HEADS if head in self.heads and head not in self.taught]:
            logger.warning("The data has no labels of both kinds for %s: not reported by this run", ", ".join(untaught))
        if lesion_maps:
            self._make_lesion_maps()

    def samples(self, eyes: Sequence[Eye]) -> list[Sample]:
        samples = []
        for owner, eye in enumerate(eyes):
            # Photographs of a source that says nothing of their quality were good enough to be graded.
            usual = {head: 0 for head in SPOILT_HEADS if self.spoilt and (eye.source, head) not in self._stated}
            for taken in assign_slots([view.field for view in eye.views], self.num_views or 1):
                slots = tuple(None if at is None else eye.views[at] for at in taken)
                samples.append(Sample(slots, usual | labels_of(eye, list(filter(None, slots))), eye, owner))
        return samples

    def _can_teach(self, head: Head) -> bool:
        seen = {sample.labels.get(head) for sample in self.train}
        return 0 in seen and (1 in seen or (bool(self.spoilt) and head in SPOILT_HEADS))

    def input_of(self, sample: Sample) -> tuple[np.ndarray, np.ndarray]:
        return network_input([self._view_pixels(view.path) if view else None for view in sample.slots])

    def _view_pixels(self, path: Path) -> np.ndarray:
        pixels, maps, settings = self.cache.load(path).pixels, self.lesion_maps, self.cache.settings
        if maps is None:
            return pixels
        channel = self.cache.remember(
            path,
            maps.version(path),
            settings.size**2,
            lambda: maps.channel(path, read_crop(path, settings), settings).tobytes(),
        )
        return np.dstack([pixels, np.frombuffer(channel, np.uint8).reshape(pixels.shape[:2])])

    def _make_lesion_maps(self) -> None:
        views = [view for eye in self.of("train") + self.of("validation") for view in eye.views]

        def make(view: View) -> str:
            try:
                self._view_pixels(view.path)
            except InputError as error:
                return f"{view.path}: {error}"
            return ""

        mine = self.processes.shard(views)
        made = list(filter(None, progress(in_threads(make, mine), "Lesion maps", len(mine), self.processes.rank > 0)))
        if problems := [problem for part in self.processes.gather(made) for problem in part]:
            raise InputError(listing(f"{len(problems)} photographs have no usable lesion map:", problems))


class LoadViews(Transform):
    """A sample as MONAI's dictionary transforms take it: `image` is bytes `(views * channels, H, W)`.

    With `training`, some photographs come spoilt.
    """

    def __init__(self, data: GradingData, training: bool = False) -> None:
        self.data, self.spoilt = data, data.spoilt * training

    def __call__(self, sample: Sample) -> dict[str, Any]:
        if self.spoilt and sample.labels.get(Head.UNGRADABLE) == 0 and torch.rand(()) < self.spoilt:
            (pixels, present), labels = self._spoilt(sample)
        else:
            (pixels, present), labels = self.data.input_of(sample), sample.labels
        return {
            "image": torch.from_numpy(pixels).permute(0, 3, 1, 2).flatten(0, 1),
            "present": present,
            "label": np.array([labels.get(head, ABSENT) for head in self.data.heads]),
        }

    def _spoilt(self, sample: Sample) -> tuple[tuple[np.ndarray, np.ndarray], dict[Head, int]]:
        (view,), settings = filter(None, sample.slots), self.data.cache.settings
        random = np.random.default_rng(int(torch.randint(2**62, ())))
        # An eye's only photograph is centred on its macula; of several, any may not be.
        centred = view.field == 0 or (view.field is None and len(sample.eye.views) == 1)
        with one_blas_thread():
            crop = read_crop(view.path, settings)
            field = crop.field.mask(settings.size, 0)
            picture, labels = spoil(crop.resized(settings.size), field, sample.labels, centred, random)
            return network_input([Crop(picture).pixels(settings)]), labels
