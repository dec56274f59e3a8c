"""Choose the engine for a bundle, and use int8 only where it gives float32's answer."""

import shutil
from importlib.util import find_spec
from typing import Protocol

import numpy as np

from ..errors import require_choice
from .bundle import Bundle

PRECISIONS = ("auto", "fp32")
MIRRORS = ((), (-1, -2), (-1,), (-2,))  # the axes of a map that each reverses; the second is a half turn
WORTH_A_GPU = 300  # images; fewer are graded on the CPU before torch would have started


class Engine(Protocol):
    """Takes bytes `(batch, views, H, W, channels)` and which views are present. Safe to call from many threads."""

    name: str
    batch: int

    def __call__(self, pixels: np.ndarray, present: np.ndarray) -> list[np.ndarray]: ...


def device_for(device: str, images: int) -> str:
    """Settle `auto` as the CPU, without importing torch, unless a GPU may be there and the job is large."""
    return "cpu" if device == "auto" and (images < WORTH_A_GPU or not shutil.which("nvidia-smi")) else device


def open_engine(bundle: Bundle, device: str = "cpu", precision: str = "fp32") -> Engine:
    if device != "cpu":
        from .processes import choose_device

        device = str(choose_device(device))
    if device == "cpu" and bundle.manifest.graph_sha256 and find_spec("openvino"):
        from .cpu_engine import CpuEngine

        return CpuEngine(bundle, precision)
    from .torch_engine import TorchEngine

    return TorchEngine(bundle, device)


class GradingEngine:
    """Logits and maps. Int8 runs first if it passed the bundle's trial; a close call is then run again in float32.

    With several `mirrors` they are the mean over that many of MIRRORS, which the trial did not cover.
    """

    def __init__(self, bundle: Bundle, device: str = "cpu", precision: str = "auto", mirrors: int = 1) -> None:
        require_choice("precision", precision, PRECISIONS)
        self.manifest, trial = bundle.manifest, bundle.manifest.int8
        self.exact = self.first = open_engine(bundle, device)
        self.margin, self.mirrors = 0.0, mirrors
        if precision == "auto" and mirrors == 1 and trial and trial.passed and self.exact.name.startswith("openvino"):
            from .quantise import int8_is_exact

            if int8_is_exact():
                self.first, self.margin = open_engine(bundle, device, "int8"), trial.margin
        self.batch = self.first.batch

    def __call__(self, pixels: np.ndarray, present: np.ndarray) -> tuple[np.ndarray, np.ndarray, list[str]]:
        """Also the name of the engine that gave each row."""
        logits, maps = self._mirrored(pixels, present) if self.mirrors > 1 else self.first(pixels, present)
        close = np.zeros(len(logits), bool)
        if self.first is not self.exact:
            close = self.manifest.calibration.is_close(logits, self.manifest.heads, self.margin)
        if close.any():
            logits[close], maps[close] = self.exact(pixels[close], present[close])
        return logits, maps, [(self.exact if again else self.first).name for again in close]

    def _mirrored(self, pixels: np.ndarray, present: np.ndarray) -> list[np.ndarray]:
        outputs = []
        for axes in MIRRORS[: self.mirrors]:
            logits, maps = self.first(np.flip(pixels, tuple(axis - 1 for axis in axes)).copy(), present)
            outputs.append((logits, np.flip(maps, axes)))
        return [np.mean(parts, 0) for parts in zip(*outputs, strict=True)]
