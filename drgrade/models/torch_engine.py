"""Run a bundle on PyTorch: on a GPU, or where the bundle has no graph for the CPU engine."""

import threading

import numpy as np
import torch

from .bundle import Bundle
from .network import FromPixels
from .processes import choose_device
from .tensors import channels_last

GPU_BATCH = 16  # views


class TorchEngine:
    """Always in float32, and always on batches of one size, since the size picks the kernels and so the rounding."""

    def __init__(self, bundle: Bundle, device: str, batch: int | None = None) -> None:
        self.device = choose_device(device)
        on_gpu = self.device.type == "cuda"
        inputs = max(1, GPU_BATCH // (bundle.manifest.inputs.views or 1))
        self.batch = batch or (inputs if on_gpu and bundle.manifest.task == "grading" else 1)
        self.name = f"torch-{self.device.type}-fp32"
        self.network = channels_last(FromPixels(bundle), self.device)
        self._lock = threading.Lock()

    def __call__(self, pixels: np.ndarray, present: np.ndarray) -> list[np.ndarray]:
        rows = np.minimum(np.arange(len(pixels) + -len(pixels) % self.batch), len(pixels) - 1)
        outputs = []
        with self._lock, torch.inference_mode():
            for batch in rows.reshape(-1, self.batch):
                inputs = (torch.from_numpy(array[batch]).to(self.device) for array in (pixels, present))
                outputs.append(self.network(*inputs))
            return [torch.cat(parts)[: len(pixels)].cpu().numpy() for parts in zip(*outputs, strict=True)]
