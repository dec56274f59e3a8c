"""A compact U-Net for lesions, standing in for HACDR-Net, which has no public weights."""

from collections.abc import Sequence

import torch.nn.functional as F
from torch import Tensor, nn

from .backbones import ArgumentError, create_backbone


class Step(nn.Module):
    """Up one scale, joined by the encoder's features there."""

    def __init__(self, coarse: int, skip: int, outputs: int) -> None:
        from monai.networks.blocks import Convolution  # MONAI takes seconds to import, and only this needs it.

        super().__init__()
        self.coarse = nn.Conv2d(coarse, outputs, 1, bias=False)
        self.skip = Convolution(2, skip, outputs, kernel_size=1, act=None, norm="batch", bias=False)
        self.blend = Convolution(2, outputs, outputs, act="relu", norm="batch", bias=False)

    def forward(self, coarse: Tensor, skip: Tensor) -> Tensor:
        return self.blend((F.interpolate(self.coarse(coarse), skip.shape[2:]) + self.skip(skip)).relu())


class LesionNet(nn.Module):
    """Photographs `(batch, 3, H, W)`, with H and W multiples of 16, to logits `(batch, num_classes, H, W)`.

    `backbone` is a timm model with features at a half, a quarter, an eighth and a sixteenth of the input. With a
    fourth of the decoder's `widths`, which go from coarse to fine, it has a thirty-second too.
    """

    def __init__(
        self,
        backbone: str = "resnet18.a1_in1k",
        num_classes: int = 1,
        pretrained: bool | str = False,
        widths: Sequence[int] = (64, 32, 24),
    ) -> None:
        super().__init__()
        scales = tuple(range(len(widths) + 1))
        self.backbone = create_backbone(backbone, pretrained, features_only=True, out_indices=scales)
        if (found := self.backbone.feature_info.reduction()) != (wanted := [2 << scale for scale in scales]):
            raise ArgumentError(f"{backbone} has features at 1/{found}, not 1/{wanted}")
        channels = self.backbone.feature_info.channels()[::-1]
        self.steps = nn.ModuleList(map(Step, (channels[0], *widths), channels[1:], widths, strict=False))
        # Four logits a cell, one for each of its pixels, keep microaneurysms sharp with no work at full scale.
        self.classifier = nn.Conv2d(widths[-1], 4 * num_classes, 3, padding=1)
        nn.init.constant_(self.classifier.bias, -4.0)  # type: ignore[arg-type]

    def forward(self, photographs: Tensor) -> Tensor:
        scales = self.backbone(photographs)
        x = scales[-1]
        for index, step in enumerate(self.steps):
            x = step(x, scales[-2 - index])
        return F.pixel_shuffle(self.classifier(x), 2)
