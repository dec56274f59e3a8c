"""Lesion masks as extra supervision: real lesions are laid onto healthy eyes, which then count as referable.

In a dataset where the camera gives the grade away, this shows the network sick eyes from every camera.
"""

import numpy as np
import torch
from torch import Tensor

from drgrade.datasets.cases import REFERABLE
from drgrade.datasets.discover import Sources
from drgrade.datasets.duplicates import connected, find_copies
from drgrade.datasets.lesions import discover_lesions
from drgrade.errors import InputError
from drgrade.imaging.prepare import cut_mask
from drgrade.training.augment import chance, smoothed, uniform
from drgrade.training.data import GradingData

PLAIN_CONTRAST = 30  # grey levels from which a pasted pixel is plain to see
PLAIN_SHARE = 2e-4  # of the picture: more than microaneurysms alone would cover


class LesionPasting:
    """Donors are the photographs of `dataset_dir` that are held out neither there nor, as copies, in `data`."""

    def __init__(self, dataset_dir: Sources, data: GradingData, share: float = 0.15) -> None:
        if not data.cache.settings.lighting or data.num_views:
            raise InputError("lesion_donors needs lighting_correction and a single-view network.")
        self.share = share
        lesions = discover_lesions(dataset_dir, merge=True)
        paths = [case.views[0].path for case in lesions.labelled.cases if case.split in ("", "train")]
        prepared = [data.cache.load(path) for path in paths]
        held_out = data.signatures[[case.split != "train" for case in data.cases for _ in case.views]]
        signatures = np.vstack([*(donor.signature for donor in prepared), held_out])
        groups = connected(len(signatures), find_copies(signatures))
        layers = []
        for path, donor, group in zip(paths, prepared, groups, strict=False):
            mask = cut_mask(lesions.read(path, donor.size), donor.box, data.cache.settings.size)
            if mask.any() and group not in groups[len(paths) :]:
                soft = (2 * smoothed(torch.tensor(mask)[None, None].float())).clamp(max=1)[0]
                layers.append((torch.tensor(donor.pixels).permute(2, 0, 1) - 128.0) * soft)
        if not layers:
            raise InputError("lesion_donors has no training photograph with a lesion.")
        self.layers = torch.stack(layers).to(data.world.device)

    def __call__(self, images: Tensor, grades: Tensor) -> tuple[Tensor, Tensor]:
        """`images` are corrected for lighting and zero outside the field, so lesions simply add."""
        side = images.shape[-1]
        layers = self.layers[torch.randint(len(self.layers), (len(images),), device=images.device)]
        layers = torch.where(chance(images, 0.5, 1, 1, 1), layers.flip(3), layers)
        layers = torch.where(chance(images, 0.5, 1, 1, 1), layers.flip(2), layers)
        # Keep those near one lesion, so that early disease is shown as well as late.
        centre = torch.multinomial(layers[:, 1].abs().flatten(1) + 1e-9, 1)[:, :, None, None]
        steps = torch.arange(side, device=images.device)
        distance = torch.hypot((steps[:, None] - centre // side).float(), (steps - centre % side).float())
        near = (side * uniform(images, -2.8, -0.5, 1, 1, 1).exp() - distance).div(3).clamp(0, 1)
        layers = layers * near * uniform(images, 0.6, 1.1, 1, 1, 1) * images.ne(0).any(1, keepdim=True)
        plain = (layers[:, 1].abs() > PLAIN_CONTRAST).float().mean((1, 2)) > PLAIN_SHARE
        chosen = plain & (grades == 0) & chance(images, self.share)
        pasted = (images + layers * chosen[:, None, None, None]).clamp(-127, 127)
        return pasted, torch.where(chosen, REFERABLE, grades)
