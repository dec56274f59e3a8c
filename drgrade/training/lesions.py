"""What lesion segmentation puts into the common workflow: its data, batches and score."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from ignite.metrics import Metric
from monai.engines import PrepareBatch
from monai.transforms import Transform

from ..datasets.lesions import discover_lesions
from ..datasets.splits import SplitPlan
from ..errors import InputError, listing
from ..imaging.cache import Cache
from ..imaging.prepare import cut_mask
from ..intake.files import Sources
from ..models.processes import TorchProcessGroup
from ..models.tensors import normalise
from ..scoring.lesions import BINS, best_thresholds, histogram, lesion_scores
from ..storage import digest, stamp
from .augment import Augmentation
from .batches import background, on_device
from .data import SplitData


class LesionData(SplitData):
    """An epoch takes `patches` patches from each training photograph."""

    def __init__(
        self,
        dataset_dir: Sources | None,
        cache: Cache,
        plan: SplitPlan,
        processes: TorchProcessGroup,
        skip_missing: bool = False,
        merge_classes: bool = False,
        patches: int = 8,
    ) -> None:
        self.lesions = discover_lesions(dataset_dir, merge_classes)
        super().__init__(self.lesions.labelled, cache, plan, processes, skip_missing)
        self.classes = self.lesions.classes
        train, self.validation = ([eye.views[0].path for eye in self.of(split)] for split in ("train", "validation"))
        self.train = train * patches
        problems = []
        for path in train + self.validation:
            try:
                self.fingerprint = digest(self.fingerprint, self.mask(path).sum())[:16]
            except InputError as error:
                problems.append(f"{path}: {error}")
        if problems:
            raise InputError(listing(f"{len(problems)} masks cannot be used:", problems))

    def mask(self, path: Path) -> np.ndarray:
        """Over the crop, with a bit for each class."""
        side = self.cache.settings.size

        def make() -> bytes:
            prepared = self.cache.load(path)
            return cut_mask(self.lesions.read(path, prepared.size), prepared.box, side).tobytes()

        version = self.classes, [stamp(mask) for mask in self.lesions.masks[path].values()]
        return np.frombuffer(self.cache.remember(path, version, side * side, make), np.uint8).reshape(side, side)


class LoadLesions(Transform):
    """A whole crop, or a random patch of `patch_size`. Lesions are rare, so half of the patches are placed on one.

    `image` is bytes `(3, H, W)`, and `label` is 0 or 1 `(classes, H, W)`.
    """

    def __init__(self, data: LesionData, patch_size: int | None = None) -> None:
        if patch_size and (patch_size % 16 or patch_size > data.cache.settings.size):
            raise InputError(f"patch_size is {patch_size}; it must be a multiple of 16, and at most image_size.")
        self.data, self.patch = data, patch_size

    def __call__(self, path: Path) -> dict[str, Any]:
        pixels, mask = self.data.cache.load(path).pixels, self.data.mask(path)
        if self.patch:
            room, lesions = len(mask) - self.patch, np.argwhere(mask)
            corner = torch.randint(room + 1, (2,)).numpy()
            if len(lesions) and torch.rand(()) < 0.5:
                corner = lesions[int(torch.randint(len(lesions), ()))] - torch.randint(self.patch, (2,)).numpy()
            window = tuple(slice(start, start + self.patch) for start in corner.clip(0, room))
            pixels, mask = pixels[window], mask[window]
        planes = np.unpackbits(mask[..., None], 2, len(self.data.classes), "little")
        return {key: torch.tensor(it).permute(2, 0, 1) for key, it in (("image", pixels), ("label", planes))}


class LesionBatch(PrepareBatch):
    def __init__(self, data: LesionData, augmentation: Augmentation | None = None) -> None:
        self.data, self.augmentation = data, augmentation

    def __call__(self, batchdata: Any, device: Any = None, non_blocking: bool = False, **kwargs: Any) -> tuple:
        images = torch.cat(
            [on_device(batchdata, "image", device).float(), 255.0 * on_device(batchdata, "label", device)], 1
        )
        if self.augmentation:
            outside = background(self.data, images)
            images = (self.augmentation(images - outside)[0] + outside).clamp(0, 255)
        return normalise(images[:, :3]).contiguous(memory_format=torch.channels_last), images[:, 3:] / 255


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
        self._counts += histogram(*(part.transpose(0, 1).cpu().numpy() for part in output))

    def compute(self) -> float:
        counts = np.sum(self.data.processes.gather(self._counts), axis=0)
        self.thresholds = best_thresholds(counts, self.data.classes)
        self.scores = lesion_scores(counts, self.thresholds)
        self.curves = {name: self.scores[name] for name in ("dice", "aupr") if self.scores[name] is not None}
        return self.curves.get("dice", float("nan"))
