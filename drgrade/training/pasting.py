"""Lesion masks as extra supervision: real lesions are laid onto healthy eyes, which take the grade that they earn.

Where the camera gives the grade away, this shows the network sick eyes from every camera. It also tells a `lesions`
head which cells hold what, and so teaches far more for each picture than a grade does.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from ..core.heads import ABSENT, LESION_KINDS, REFERABLE, Head
from ..datasets.duplicates import connected, find_copies
from ..datasets.lesions import ANY_LESION, discover_lesions
from ..errors import InputError
from ..imaging.prepare import cut_mask
from ..intake.files import Sources, as_paths
from ..parallel import in_threads
from .augment import flipped, smoothed
from .data import GradingData

MASK_STRIDE = 8  # pixels to a cell of the masks that go with a batch
PLAIN_CONTRAST = 30  # grey levels from which a pasted pixel is plain to see
PLAIN_SHARE = 1.5e-4  # of the picture: what plain lesions other than microaneurysms cover in a referable eye
SPECK_SHARE = 1.5e-5  # likewise, for the microaneurysms of a mild one


@dataclass(frozen=True)
class Donor:
    pixels: np.ndarray  # corrected for lighting
    mask: np.ndarray  # bit `n` is set on LESION_KINDS[n]
    marked: int  # the bits of the kinds that were looked for


def read_donors(source: Path, data: GradingData) -> list[Donor]:
    """The photographs of `source` that are held out neither there nor, as copies, in `data`."""
    lesions, side = discover_lesions(source), data.cache.settings.size
    paths = [eye.views[0].path for eye in lesions.labelled.eyes if eye.split in ("", "train")]
    prepared = list(in_threads(data.cache.load, paths))
    held_out = data.signatures[[eye.split != "train" for eye in data.eyes for _ in eye.views]]
    signatures = np.vstack([*(donor.signature for donor in prepared), held_out])
    groups = connected(len(signatures), find_copies(signatures))
    # One mask for all lesions cannot teach their kinds. They are pasted as the haemorrhages that most of them are.
    bits = [1 << (1 if kind == ANY_LESION else LESION_KINDS.index(kind)) for kind in lesions.classes]
    codes = np.array([sum(bit for at, bit in enumerate(bits) if code >> at & 1) for code in range(16)], np.uint8)

    def donor(at: int) -> Donor:
        mask = cut_mask(lesions.read(paths[at], prepared[at].size), prepared[at].box, side)
        marked = sum(bit for bit, it in zip(bits, lesions.marked[paths[at]], strict=True) if it)
        marked *= ANY_LESION not in lesions.classes
        return Donor(prepared[at].pixels, codes[mask], marked)

    return list(in_threads(donor, (at for at in range(len(paths)) if groups[at] not in groups[len(paths) :])))


class LesionPasting:
    """`share` of the healthy eyes get lesions. With a `lesions` head, `shown` of them give way to a donor itself."""

    def __init__(self, dataset_dir: Sources, data: GradingData, share: float = 0.2, shown: float = 0.07) -> None:
        if not data.cache.settings.lighting or data.num_views or data.lesion_maps:
            raise InputError("lesion_donors needs lighting_correction and a single-view network with no lesion maps.")
        self.share, self.shown = share, shown * (Head.LESIONS in data.heads)
        sources = as_paths(dataset_dir, "lesion_donors")
        self.donors = [donor for source in sources for donor in read_donors(source, data) if donor.mask.any()]
        if not self.donors:
            raise InputError("lesion_donors has no training photograph with a lesion.")
        # A donor that marks every kind counts for several that mark one.
        self.weights = torch.tensor([(donor.marked.bit_count() or 4) ** 1.5 for donor in self.donors])

    def __call__(self, images: Tensor, labels: dict[str, Tensor]) -> tuple[Tensor, Tensor]:
        """Changes `images`, which are zero outside the field so that lesions simply add, and their `labels`.

        Returns lesion masks `(batch, kinds, h, w)`, and which of those kinds are known `(batch, kinds, 1, 1)`.
        """
        cells = images.shape[-1] // MASK_STRIDE
        masks = images.new_zeros(len(images), len(LESION_KINDS), cells, cells)
        healthy = labels[Head.GRADE] == 0
        if Head.UNGRADABLE in labels:
            healthy &= labels[Head.UNGRADABLE] != 1
        known = healthy[:, None, None, None].repeat(1, len(LESION_KINDS), 1, 1)
        bits = 1 << torch.arange(len(LESION_KINDS), dtype=torch.uint8, device=images.device)[:, None, None]
        for row in healthy.nonzero()[:, 0].tolist():
            if (draw := float(torch.rand(()))) >= self.share + self.shown:
                continue
            donor = self.donors[int(torch.multinomial(self.weights, 1))]
            pixels = torch.tensor(donor.pixels, device=images.device).permute(2, 0, 1) - 128.0
            kinds = (torch.tensor(donor.mask, device=images.device) & bits) > 0
            if draw < self.shown:
                images[row], known[row] = pixels, (donor.marked & bits) > 0
                for values in labels.values():
                    values[row] = ABSENT
            else:
                kinds, labels[Head.GRADE][row] = _paste(images[row], pixels, kinds)
                known[row] = bool(donor.marked)
                if Head.OEDEMA in labels and (kinds[LESION_KINDS.index("hard_exudate")].any() or not donor.marked):
                    labels[Head.OEDEMA][row] = ABSENT
            masks[row] = F.max_pool2d(kinds.float(), MASK_STRIDE)
        return masks, known


def _paste(image: Tensor, pixels: Tensor, kinds: Tensor) -> tuple[Tensor, int]:
    """Add the lesions near one of them, so that early disease is shown as well as late. Gives those, and the grade."""
    side, way = image.shape[-1], int(torch.randint(8, ()))
    pixels, kinds = flipped(pixels, way), flipped(kinds, way)
    kinds = kinds & (torch.rand(len(kinds), 1, 1, device=image.device) < 0.75) & (image != 0).any(0)
    present = kinds.flatten(1).any(1).nonzero()[:, 0]
    if not len(present):
        return kinds, 0
    places = kinds[present[torch.randint(len(present), ())]].nonzero()
    y, x = places[torch.randint(len(places), ())]
    steps = torch.arange(side, device=image.device)
    radius = side * float(torch.empty(()).uniform_(-2.8, -0.7).exp())
    kinds &= (steps[:, None] - y) ** 2 + (steps - x) ** 2 < radius**2
    soft = (2 * smoothed(kinds.any(0)[None, None].float())).clamp(max=1)[0]
    layer = pixels * soft * float(torch.empty(()).uniform_(0.6, 1.15))
    image.add_(layer).clamp_(-127, 127)
    plain = kinds & (layer[1].abs() > PLAIN_CONTRAST)
    if plain[1:].any(0).float().mean() > PLAIN_SHARE:
        return kinds, REFERABLE
    return kinds, 1 if not kinds[1:].any() and plain[0].float().mean() > SPECK_SHARE else ABSENT
