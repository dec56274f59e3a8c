"""Lesion masks from a trained lesion bundle."""

import os
from pathlib import Path

import numpy as np
from PIL import Image

from ..core.eyes import Box
from ..core.results import Lesion
from ..imaging.prepare import Crop, in_pixels, read_crop
from .bundle import LESION_BUNDLE
from .engines import Engine, open_engine
from .ensemble import Names, open_bundles


class Segmenter:
    def __init__(self, bundle: Names = LESION_BUNDLE, device: str = "cpu", precision: str = "fp32") -> None:
        self.bundle = open_bundles(bundle, "lesions")
        self.settings = self.bundle.manifest.preprocessing
        self.classes = list(self.bundle.manifest.lesion_thresholds)
        self.cuts = _as_logits(self.bundle.manifest.lesion_thresholds)
        self.sure = _as_logits(self.bundle.manifest.sure_thresholds)
        self._engines = {os.getpid(): open_engine(self.bundle, device, precision)}

    @property
    def engine(self) -> Engine:
        """Neither OpenVINO nor CUDA works after a fork, so a forked worker of a data loader uses PyTorch on the CPU."""
        if (process := os.getpid()) not in self._engines:
            from .torch_engine import TorchEngine

            self._engines[process] = TorchEngine(self.bundle, "cpu")
        return self._engines[process]

    def __reduce__(self) -> tuple:
        """Spawned workers get an engine of their own, which stays unloaded while the cache has the maps."""
        return Segmenter, (self.bundle.folder,)

    def read(self, path: Path) -> Crop:
        return read_crop(path, self.settings)

    def raw_logits(self, crop: Crop) -> np.ndarray:
        """`(classes, size, size)` over the crop. WGLIN's map and the report's outlines share one pass."""
        if (key := (self.bundle.manifest.weights_sha256, self.settings)) not in crop.outputs:
            crop.outputs[key] = self.engine(crop.pixels(self.settings)[None, None], np.ones((1, 1), bool))[0][0]
        return crop.outputs[key]

    def logits(self, crop: Crop) -> np.ndarray:
        """A faint speck is likely a lesion beside a sure one, and else dust: then all stay below their cuts."""
        logits = self.raw_logits(crop)
        return np.minimum(logits, self.cuts - 0.1) if self.sure.size and not (logits > self.sure).any() else logits

    def found(self, crop: Crop) -> np.ndarray:
        return self.logits(crop) > self.cuts

    def outlines(self, crop: Crop, logits: np.ndarray | None = None) -> tuple[Lesion, ...]:
        from contourpy import contour_generator

        left, top, right, bottom = crop.field.box
        scale = np.array([right - left, bottom - top]) / self.settings.size
        lesions = []
        for kind, excess in zip(
            self.classes, (self.logits(crop) if logits is None else logits) - self.cuts, strict=True
        ):
            if excess.max() <= 0:
                continue
            # The padding closes outlines at the edge. Holes, which run the other way round, are left out.
            for line in contour_generator(z=np.pad(excess, 1, constant_values=-9)).lines(0):
                x, y = np.asarray(line).T
                if x[:-1] @ y[1:] > x[1:] @ y[:-1]:
                    points = (np.stack([x, y], 1)[: -1 : max(1, len(x) // 16)] - 0.5) * scale + (left, top)
                    lesions.append(Lesion(kind, tuple(map(tuple, points.round(4).tolist()))))
        return tuple(lesions)

    def labels(self, logits: np.ndarray, box: Box, size: tuple[int, int]) -> np.ndarray:
        """For a photograph of `size`: 0 where there is no lesion, else the class's number, counted from 1."""
        labels = np.zeros(size[::-1], np.uint8)
        best: np.ndarray | float = 0.0
        for number, excess in enumerate(logits - self.cuts, 1):
            if excess.max() > 0:
                scaled = on_photograph(excess, box, size)
                labels[scaled > best] = number
                best = np.maximum(best, scaled)
        return labels


def _as_logits(thresholds: dict[str, float]) -> np.ndarray:
    shares = np.array(list(thresholds.values()), np.float32)
    return np.log(shares / (1 - shares))[:, None, None]


def on_photograph(logits: np.ndarray, box: Box, size: tuple[int, int]) -> np.ndarray:
    """One class's, from the crop to the pixels of a photograph of `size`. Beyond `box` there is no lesion."""
    left, top, right, bottom = (round(edge) for edge in in_pixels(box, size))
    whole = np.full(size[::-1], -np.inf, np.float32)
    whole[top:bottom, left:right] = Image.fromarray(logits).resize(
        (right - left, bottom - top), Image.Resampling.BILINEAR
    )
    return whole
