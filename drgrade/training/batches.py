"""From a loader's batch of bytes to the network's logits."""

from collections.abc import Callable
from typing import Any

import torch
from monai.engines import PrepareBatch
from monai.inferers import Inferer
from monai.utils import convert_to_tensor
from torch import Tensor

from ..core.heads import ABSENT, Head
from ..errors import InputError, require_number
from ..models.tensors import has_fast_bfloat16, normalise
from .augment import Augmentation, chance, looking_aside, uniform
from .data import GradingData, SplitData
from .pasting import LesionPasting


def on_device(batch: dict[str, Any], key: str, device: Any) -> Tensor:
    """As a plain tensor, since MONAI's transforms leave one that tracks every operation."""
    return convert_to_tensor(batch[key], track_meta=False).to(device, non_blocking=True)


def background(data: SplitData, pixels: Tensor) -> Tensor:
    """What lies outside the field in each channel of `(batch, channels, H, W)`."""
    values = [128.0 * data.cache.settings.lighting] * 3 + [0.0] * (pixels.shape[1] - 3)
    return torch.tensor(values, device=pixels.device)[:, None, None]


def borrow(views: Tensor, present: Tensor, labels: Tensor, share: float) -> Tensor:
    """Fills some empty slots of `views`, and returns which are present then. No eye's labels become untrue.

    WGLIN averages over views, so without this it lets healthy ones outvote the one that shows the disease.
    """
    mine, theirs = labels[:, None], labels[None]
    may_lend = ((mine == ABSENT) | ((theirs != ABSENT) & (theirs <= mine))).all(2).fill_diagonal_(False)
    filled = ~present & chance(present, share, present.shape[1]) & may_lend.any(1, keepdim=True)
    eyes, slots = filled.nonzero().T
    lenders = (uniform(eyes, 1, 2, len(labels)) * may_lend[eyes]).argmax(1)
    views[eyes, slots] = views[lenders, present[lenders].int().argmax(1)]
    return present | filled


class GradingBatch(PrepareBatch):
    """`view_dropout` is the chance that a view is hidden. One view of an eye always stays.

    `borrowed_views` is the chance that an empty slot gets a view of another eye that is no sicker, and
    `derived_views` that one still empty gets a view made from one of the eye's own.
    """

    def __init__(
        self,
        data: GradingData,
        augmentation: Augmentation | None = None,
        pasting: LesionPasting | None = None,
        view_dropout: float = 0.0,
        derived_views: float = 0.0,
        borrowed_views: float = 0.0,
    ) -> None:
        require_number("view_dropout", view_dropout, 0, 1)
        require_number("derived_views", derived_views, 0, 1)
        require_number("borrowed_views", borrowed_views, 0, 1)
        self.derived_views, self.borrowed_views = derived_views, borrowed_views
        if Head.LESIONS in data.heads and data.num_views:
            raise InputError("The head 'lesions' needs a single-view network.")
        self.data, self.augmentation, self.pasting, self.view_dropout = data, augmentation, pasting, view_dropout

    def __call__(self, batchdata: Any, device: Any = None, non_blocking: bool = False, **kwargs: Any) -> tuple:
        pixels, present, table = (on_device(batchdata, key, device) for key in ("image", "present", "label"))
        labels: dict[str, Tensor] = dict(zip(self.data.heads, table.T.clone(), strict=True))
        labels.pop(Head.LESIONS, None)
        shape = present.shape
        images = pixels.unflatten(1, (shape[1], -1)).flatten(0, 1).float()
        if self.borrowed_views:
            present = borrow(images.unflatten(0, shape), present, table, self.borrowed_views)
        if self.augmentation or self.pasting or self.derived_views:
            outside = background(self.data, images)
            images = images - outside
            if self.derived_views and (filled := ~present & chance(present, self.derived_views, shape[1])).any():
                views, (eyes, slots) = images.unflatten(0, shape), filled.nonzero().T
                views[eyes, slots] = looking_aside(views[eyes, present[eyes].int().argmax(1)])
                present = present | filled
            masks, known = self.pasting(images, labels) if self.pasting else (None, None)
            if self.augmentation:
                images, masks = self.augmentation(images, masks)
            if masks is not None and known is not None:
                labels[Head.LESIONS] = torch.where(known, masks, ABSENT)
            images = images.add_(outside).clamp_(0, 255)
        images = normalise(images).contiguous(memory_format=torch.channels_last)
        if self.data.num_views is None:
            return images, labels
        if not self.view_dropout and batchdata["present"].all():
            return images.unflatten(0, shape), labels  # With no mask, batch norm takes its faster kernel.
        if self.view_dropout:
            draw = uniform(present, 1, 2, shape[1]) * present
            present = present & (~chance(present, self.view_dropout, shape[1]) | (draw == draw.amax(1, True)))
        return images.unflatten(0, shape), labels, (present,), {}


class MixedPrecision(Inferer):
    """Runs the network in bfloat16 where the device has it. Unlike float16 that needs no loss scaling."""

    def __init__(self, enabled: bool = True) -> None:
        self.enabled = enabled

    def __call__(self, inputs: Tensor, network: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        with torch.autocast(inputs.device.type, torch.bfloat16, self.enabled and has_fast_bfloat16(inputs.device)):
            outputs = network(inputs, *args, **kwargs)
        return tuple(it.float() for it in outputs) if isinstance(outputs, tuple) else outputs.float()
