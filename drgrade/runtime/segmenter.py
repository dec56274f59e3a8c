"""Lesion masks from a trained lesion bundle."""

from pathlib import Path

import numpy as np
from PIL import Image

from drgrade.imaging.field import Box
from drgrade.imaging.prepare import Crop, in_pixels, read_crop
from drgrade.runtime.bundle import load_bundle
from drgrade.runtime.engines import open_engine

LESION_BUNDLE = "lesion_segmentation"


class Segmenter:
    def __init__(self, bundle: str | Path = LESION_BUNDLE, device: str = "cpu", precision: str = "fp32") -> None:
        self.bundle = load_bundle(bundle, "lesions")
        self.settings = self.bundle.manifest.preprocessing
        self.classes = list(self.bundle.manifest.lesion_thresholds)
        thresholds = np.array(list(self.bundle.manifest.lesion_thresholds.values()), np.float32)
        self.cuts = np.log(thresholds / (1 - thresholds))[:, None, None]
        self.engine = open_engine(self.bundle, device, precision)

    def __reduce__(self) -> tuple:
        """A data loader's workers get an engine of their own, which stays unloaded while the cache has the maps."""
        return Segmenter, (self.bundle.folder,)

    def read(self, path: Path) -> Crop:
        return read_crop(path, self.settings.size)

    def logits(self, crop: Crop) -> np.ndarray:
        """`(classes, size, size)` over the crop."""
        return self.engine(crop.pixels(self.settings)[None, None], np.ones((1, 1), bool))[0][0]

    def found(self, crop: Crop) -> np.ndarray:
        return self.logits(crop) > self.cuts

    def labels(self, logits: np.ndarray, box: Box, size: tuple[int, int]) -> np.ndarray:
        """For a photograph of `size`: 0 where there is no lesion, else the class's number, counted from 1."""
        labels = np.zeros(size[::-1], np.uint8)
        left, top, right, bottom = (round(edge) for edge in in_pixels(box, size))
        best: np.ndarray | float = 0.0
        for number, excess in enumerate(logits - self.cuts, 1):
            scaled = np.asarray(Image.fromarray(excess).resize((right - left, bottom - top), Image.Resampling.BILINEAR))
            labels[top:bottom, left:right][scaled > best] = number
            best = np.maximum(best, scaled) if number < len(self.classes) else best
        return labels
