"""What lesion segmentation puts into the common workflow: its data, batches and score."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from ignite.metrics import Metric
from monai.engines import PrepareBatch
from monai.transforms import Transform
from PIL import Image

from ..core.heads import ABSENT
from ..datasets.lesions import discover_lesions, with_healthy
from ..datasets.splits import SplitPlan
from ..errors import InputError, listing, require_number
from ..imaging.cache import Cache
from ..imaging.prepare import cut_mask, in_pixels
from ..intake.files import Sources
from ..models.processes import TorchProcessGroup
from ..models.tensors import normalise
from ..parallel import in_threads
from ..scoring.lesions import BINS, best_thresholds, histogram, lesion_scores
from ..storage import digest, stamp
from .augment import Augmentation
from .batches import background, on_device
from .data import SplitData

COVERED = 0.4  # the share of a pixel from which it counts as a lesion's in validation
HEALTHY_SHARE = 0.6  # patches of healthy eyes in an epoch, for each one of a photograph with masks


class LesionData(SplitData):
    """An epoch takes `patches` patches from a training photograph that marks every class, and fewer from the rest."""

    def __init__(
        self,
        dataset_dir: Sources | None,
        cache: Cache,
        plan: SplitPlan,
        processes: TorchProcessGroup,
        skip_missing: bool = False,
        merge_classes: bool = False,
        patches: int = 8,
        healthy_dir: Sources | None = None,
        healthy_eyes: int = 150,
    ) -> None:
        require_number("patches", patches, 1, whole=True)
        require_number("healthy_eyes", healthy_eyes, 1, whole=True)
        if cache.settings.size % 16:
            raise InputError(f"image_size is {cache.settings.size}; it must be a multiple of 16.")
        self.lesions = discover_lesions(dataset_dir, merge_classes)
        if healthy_dir:
            self.lesions = with_healthy(self.lesions, healthy_dir, healthy_eyes)
        super().__init__(self.lesions.labelled, cache, plan, processes, skip_missing)
        self.classes = self.lesions.classes
        train, self.validation = ([eye.views[0].path for eye in self.of(split)] for split in ("train", "validation"))
        self.masked = [path for path in train if self.lesions.masks[path]]
        self.healthy = [path for path in train if not self.lesions.masks[path]]
        shares = {path: float(np.mean(self.lesions.marked[path])) ** 2 for path in self.masked}
        self.train: list[Path | None] = [
            it for it, share in shares.items() for _ in range(max(1, round(patches * share)))
        ]
        self.train += [None] * round(
            HEALTHY_SHARE * len(self.train) * bool(self.healthy)
        )  # each stands for any of them
        outcomes = list(in_threads(self._checked, train + self.validation))
        if problems := [it for it in outcomes if isinstance(it, str)]:
            raise InputError(listing(f"{len(problems)} masks cannot be used:", problems))
        for total in outcomes:
            self.fingerprint = digest(self.fingerprint, total)[:16]

    def _checked(self, path: Path) -> np.uint64 | str:
        try:
            return np.frombuffer(self._stored(path), np.uint64, 1)[0] if self.lesions.masks[path] else np.uint64(0)
        except InputError as error:
            return f"{path}: {error}"

    def _stored(self, path: Path) -> bytes:
        """A sum that tells this mask from others, then its `coverage`."""
        side = self.cache.settings.size

        def make() -> bytes:
            prepared = self.cache.load(path)
            mask = self.lesions.read(path, prepared.size)
            box = in_pixels(prepared.box, mask.shape[::-1])
            planes = (Image.fromarray((mask >> bit & 1) * 255) for bit in range(len(self.classes)))
            shrunk = np.dstack([np.asarray(it.resize((side, side), Image.Resampling.BOX, box)) for it in planes])
            return cut_mask(mask, prepared.box, side).sum(dtype=np.uint64).tobytes() + shrunk.tobytes()

        version = self.classes, [stamp(mask) for mask in self.lesions.masks[path].values()]
        return self.cache.remember(path, version, 8 + side * side * len(self.classes), make)

    def coverage(self, path: Path) -> np.ndarray:
        """`(size, size, classes)` over the crop: how much of each pixel a class covers, from 0 to 255."""
        shape = self.cache.settings.size, self.cache.settings.size, len(self.classes)
        if not self.lesions.masks[path]:
            return np.zeros(shape, np.uint8)
        return np.frombuffer(self._stored(path), np.uint8, offset=8).reshape(shape)


def lesion_sample(pixels: np.ndarray, coverage: np.ndarray, marked: tuple[bool, ...]) -> dict[str, Any]:
    """`image` is bytes `(3, H, W)`, `label` is from 0 to 1 `(classes, H, W)`, and `marked` says which classes count."""
    image, label = (torch.tensor(it).permute(2, 0, 1) for it in (pixels, coverage))
    return {"image": image, "label": label / 255, "marked": np.array(marked)}


class LoadLesions(Transform):
    """A whole crop."""

    def __init__(self, data: LesionData) -> None:
        self.data = data

    def __call__(self, path: Path) -> dict[str, Any]:
        return lesion_sample(
            self.data.cache.load(path).pixels, self.data.coverage(path), self.data.lesions.marked[path]
        )


class LesionBatch(PrepareBatch):
    """The labels of a class that a photograph does not mark are ABSENT."""

    def __init__(self, data: LesionData, augmentation: Augmentation | None = None) -> None:
        self.data, self.augmentation = data, augmentation

    def __call__(self, batchdata: Any, device: Any = None, non_blocking: bool = False, **kwargs: Any) -> tuple:
        images, labels, marked = (on_device(batchdata, key, device) for key in ("image", "label", "marked"))
        if self.augmentation:
            outside = background(self.data, images)
            images, moved = self.augmentation(images - outside, labels)
            images, labels = images.add_(outside).clamp_(0, 255), labels if moved is None else moved
        labels = torch.where(marked[:, :, None, None], labels, ABSENT)
        return normalise(images).contiguous(memory_format=torch.channels_last), labels


class Dice(Metric):
    """The mean over classes, each at its best threshold, over the validation pixels of all processes."""

    required_output_keys = None

    def __init__(self, data: LesionData) -> None:
        self.data = data
        self.curves: dict[str, float] = {}
        super().__init__(output_transform=lambda output: (output["pred"], output["label"]))

    def reset(self) -> None:
        self._counts = np.zeros((len(self.data.classes), 2, BINS), np.int64)

    def update(self, output: Any) -> None:
        for logits, labels in zip(*(part.cpu().numpy() for part in output), strict=True):
            self._counts += histogram(logits, labels > COVERED) * (labels[:, :1, :1] >= 0)

    def compute(self) -> float:
        counts = np.sum(self.data.processes.gather(self._counts), axis=0)
        self.thresholds = best_thresholds(counts, self.data.classes)
        self.scores = lesion_scores(counts, self.thresholds)
        self.curves = {name: self.scores[name] for name in ("dice", "aupr") if self.scores[name] is not None}
        return self.curves.get("dice", float("nan"))
