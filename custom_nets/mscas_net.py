"""MSCAS-Net, the Multi-Scale Cross and Self-Attention network, which grades one photograph.

Equation numbers are the paper's. docs/papers.md lists where this file departs from it.
"""

from typing import Any

import torch
import torch.nn.functional as F
from timm.layers import SqueezeExcite
from torch import Tensor, nn

from .attention import PositionBias, attend, normalise_heads
from .backbones import ArgumentError, check_choice, create_backbone, freeze_stages

# name: (backbone, fusion width, options for the backbone)
VARIANTS: dict[str, tuple[str, int, dict[str, Any]]] = {
    "base": ("swin_base_patch4_window12_384.ms_in22k_ft_in1k", 1024, {}),
    "tiny": ("swin_tiny_patch4_window7_224.ms_in22k_ft_in1k", 384, {}),
    "mobile": ("mobilenetv4_conv_small.e2400_r224_in1k", 128, {}),
    "nano": ("swin_tiny_patch4_window7_224", 64, {"embed_dim": 16, "depths": (1, 1, 1, 1), "num_heads": (1, 2, 4, 8)}),
}
POOLINGS = ("mean", "logsumexp")


class Alignment(nn.Module):
    """Eq. 4-9: bring one scale to the coarsest grid and the common width."""

    def __init__(self, channels: int, width: int, stride: int) -> None:
        super().__init__()
        self.stride = stride
        self.norm = nn.LayerNorm(channels)
        self.conv = nn.Conv2d(channels, width, stride, stride)

    def forward(self, scale: Tensor) -> Tensor:
        # `scale` is (batch, h, w, channels). Unflattened, OpenVINO would normalise it in a much slower layout.
        x = self.norm(scale.flatten(1, 2)).unflatten(1, (scale.shape[1], scale.shape[2])).permute(0, 3, 1, 2)
        below, beside = -x.shape[2] % self.stride, -x.shape[3] % self.stride
        if below > 0 or beside > 0:
            x = F.pad(x, [0, beside, 0, below])
        return self.conv(x).flatten(2).transpose(1, 2)  # (batch, cells, width)


class KeyValueAttention(nn.Module):
    """One scale's keys, values and position bias: eq. 11-14 for its own queries, eq. 16-19 for another's."""

    def __init__(self, width: int, heads: int, qk_norm: bool) -> None:
        super().__init__()
        self.heads, self.qk_norm = heads, qk_norm
        self.key = nn.Linear(width, width, bias=False)
        self.value = nn.Linear(width, width, bias=False)
        self.position = PositionBias(heads)

    def forward(self, query: Tensor, cells: Tensor, height: int, width: int) -> Tensor:
        key = self.key(cells)
        if self.qk_norm:
            query, key = normalise_heads(query, self.heads), normalise_heads(key, self.heads)
        return attend(query, key, self.value(cells), self.heads, self.position(height, width))


class SelfAttention(nn.Module):
    """Eq. 10-14."""

    def __init__(self, width: int, heads: int, qk_norm: bool) -> None:
        super().__init__()
        self.query = nn.Linear(width, width, bias=False)
        self.answer = KeyValueAttention(width, heads, qk_norm)

    def forward(self, cells: Tensor, height: int, width: int) -> Tensor:
        return self.answer(self.query(cells), cells, height, width)


class CrossAttention(nn.Module):
    """Eq. 15-20: the coarsest scale asks and the two finer ones answer."""

    def __init__(self, width: int, heads: int, qk_norm: bool) -> None:
        super().__init__()
        self.query = nn.Linear(width, width, bias=False)
        self.middle = KeyValueAttention(width, heads, qk_norm)
        self.fine = KeyValueAttention(width, heads, qk_norm)

    def forward(self, levels: list[Tensor], height: int, width: int) -> Tensor:
        query = self.query(levels[0])
        return levels[0] + self.middle(query, levels[1], height, width) + self.fine(query, levels[2], height, width)


class MSCASNet(nn.Module):
    """Photographs `(batch, 3, H, W)` to logits `(batch, num_classes)`.

    Args:
        variant: `base` (Swin-B, the paper's feature shapes), `tiny` (Swin-T, its stated cost), `mobile`
            (MobileNetV4, light enough for large photographs) or `nano` (smoke runs).
        backbone: any timm model with three scales, in place of the variant's.
        width: the fusion width, in place of the variant's; a multiple of 32.
        pretrained: False, True (from the Hugging Face hub) or a folder that holds the backbone's weights.
        image_size: needed only by backbones that are built for one size.
        self_attention, cross_attention: the paper's ablations. With neither, the backbone alone classifies.
        channel_attention: squeeze-and-excitation on the fused map.
        pooling: `mean` (eq. 21), or `logsumexp`, a soft maximum in which one small lesion is not averaged away.
        qk_norm: normalise queries and keys. Without it, attention saturates at rates above about 1e-3.
        shortcuts: add each scale to its self-attention, so that a cell keeps what it saw.
        frozen_stages: how many of the backbone's first stages stay as loaded.
        checkpointing: recompute the backbone's activations in the backward pass, to save memory.
    """

    def __init__(
        self,
        variant: str = "base",
        backbone: str | None = None,
        width: int | None = None,
        num_classes: int = 5,
        pretrained: bool | str = False,
        image_size: int | None = None,
        self_attention: bool = True,
        cross_attention: bool = True,
        channel_attention: bool = False,
        drop_path: float = 0.0,
        frozen_stages: int = 0,
        checkpointing: bool = False,
        pooling: str = "mean",
        qk_norm: bool = False,
        shortcuts: bool = False,
    ) -> None:
        super().__init__()
        check_choice("pooling", pooling, POOLINGS)
        self.pooling, self.shortcuts = pooling, shortcuts
        check_choice("variant", variant, VARIANTS)
        name, default_width, options = VARIANTS[variant]
        width = width or default_width
        if width % 32:
            raise ArgumentError(f"width is {width}; it must be a multiple of 32")
        options = {**({} if backbone else options), "drop_path_rate": drop_path}
        self.backbone = create_backbone(
            backbone or name, pretrained, image_size, features_only=True, out_indices=(-3, -2, -1), **options
        )
        freeze_stages(self.backbone, frozen_stages)
        if checkpointing:
            self.backbone.set_grad_checkpointing()
        self.channels_first = getattr(self.backbone, "output_fmt", "NCHW") != "NHWC"

        channels, reductions = self.backbone.feature_info.channels(), self.backbone.feature_info.reduction()
        scales = (2, 1, 0) if self_attention or cross_attention else (2,)
        heads = width // 32
        self.align = nn.ModuleList(Alignment(channels[s], width, reductions[2] // reductions[s]) for s in scales)
        self.refine = nn.ModuleList(SelfAttention(width, heads, qk_norm) for _ in scales if self_attention)
        self.fuse = CrossAttention(width, heads, qk_norm) if cross_attention else None
        self.channel_attention = SqueezeExcite(width) if channel_attention else nn.Identity()
        self.classifier = nn.Linear(width, num_classes)

    def forward_features(self, photographs: Tensor) -> Tensor:
        scales = self.backbone(photographs)  # eq. 1-3, finest first
        if self.channels_first:
            scales = [scale.permute(0, 2, 3, 1) for scale in scales]
        height, width = scales[2].shape[1], scales[2].shape[2]
        levels: list[Tensor] = []  # each (batch, cells, width), coarsest first
        for level, align in enumerate(self.align):
            levels.append(align(scales[2 - level]))  # eq. 4-9
        for level, refine in enumerate(self.refine):
            refined = refine(levels[level], height, width)  # eq. 10-14
            levels[level] = levels[level] + refined if self.shortcuts else refined
        # Eq. 15-20. Without cross-attention the sum is of the levels themselves.
        fused = self.fuse(levels, height, width) if self.fuse is not None else torch.stack(levels).sum(0)
        return self.channel_attention(fused.transpose(1, 2).reshape(-1, fused.shape[2], height, width))

    def forward_head(self, fused: Tensor) -> Tensor:
        if self.pooling == "mean":
            return self.classifier(fused.mean((2, 3)))  # eq. 21-22, before the softmax
        cells = fused.float()
        peak = cells.amax((2, 3), keepdim=True)
        return self.classifier(((cells - peak).exp().mean((2, 3), keepdim=True).log() + peak).flatten(1))

    def forward(self, photographs: Tensor) -> Tensor:
        return self.forward_head(self.forward_features(photographs))

    def explain(self, photographs: Tensor) -> tuple[Tensor, Tensor]:
        """Logits, and class activation maps `(batch, classes, h, w)`: the logits of each cell by itself."""
        fused = self.forward_features(photographs)
        return self.forward_head(fused), self.classifier(fused.permute(0, 2, 3, 1)).permute(0, 3, 1, 2)
