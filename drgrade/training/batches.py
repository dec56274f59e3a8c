"""From a loader's batch of bytes to the network's logits."""

from collections.abc import Callable
from typing import Any

import torch
from monai.engines import PrepareBatch
from monai.inferers import Inferer
from torch import Tensor

from drgrade.training.augment import Augmentation, chance, uniform
from drgrade.training.data import GradingData, SplitData
from drgrade.training.pasting import LesionPasting
from drgrade.training.settings import require_number
from drgrade.training.tensors import has_fast_bfloat16, normalise


def background(data: SplitData, pixels: Tensor) -> Tensor:
    """What lies outside the field in each channel of `(batch, channels, H, W)`."""
    values = [128.0 * data.cache.settings.lighting] * 3 + [0.0] * (pixels.shape[1] - 3)
    return torch.tensor(values, device=pixels.device)[:, None, None]


class GradingBatch(PrepareBatch):
    """`view_dropout` is the chance that a view is hidden. One view of an eye always stays."""

    def __init__(
        self,
        data: GradingData,
        augmentation: Augmentation | None = None,
        pasting: LesionPasting | None = None,
        view_dropout: float = 0.0,
    ) -> None:
        require_number("view_dropout", view_dropout, 0, 1)
        self.data, self.augmentation, self.pasting, self.view_dropout = data, augmentation, pasting, view_dropout

    def __call__(self, batchdata: Any, device: Any = None, non_blocking: bool = False, **kwargs: Any) -> tuple:
        pixels, present, grades = (
            batchdata[key].to(device, non_blocking=True) for key in ("image", "present", "label")
        )
        images = pixels.flatten(0, 1).permute(0, 3, 1, 2).float()
        if self.augmentation or self.pasting:
            outside = background(self.data, images)
            images = images - outside
            if self.pasting:
                images, grades = self.pasting(images, grades)
            if self.augmentation:
                images = self.augmentation(images)
            images = (images + outside).clamp(0, 255)
        images = normalise(images).contiguous(memory_format=torch.channels_last)
        if self.data.num_views is None:
            return images, grades
        shape = present.shape
        if not self.view_dropout and batchdata["present"].all():
            return images.unflatten(0, shape), grades  # With no mask, batch norm takes its faster kernel.
        if self.view_dropout:
            draw = uniform(present, 1, 2, shape[1]) * present
            present = present & (~chance(present, self.view_dropout, shape[1]) | (draw == draw.amax(1, True)))
        return images.unflatten(0, shape), grades, (present,), {}


class MixedPrecision(Inferer):
    """Runs the network in bfloat16 where the device has it. Unlike float16 that needs no loss scaling."""

    def __init__(self, enabled: bool = True) -> None:
        self.enabled = enabled

    def __call__(self, inputs: Tensor, network: Callable[..., Tensor], *args: Any, **kwargs: Any) -> Tensor:
        with torch.autocast(inputs.device.type, torch.bfloat16, self.enabled and has_fast_bfloat16(inputs.device)):
            return network(inputs, *args, **kwargs).float()
