"""WGLIN, the Wavelet-based Global-Local Interaction Network, which grades an eye from several views.

Equation numbers are the paper's. docs/papers.md lists where this file departs from it.
"""

import torch
import torch.nn.functional as F
from torch import Tensor, nn
from torch.utils.checkpoint import checkpoint

from .attention import attend
from .backbones import ArgumentError, check_choice
from .convolutions import Bottleneck, ConvNorm
from .dropout import Residual
from .fusion import CrossViewAttention, LearnedQuery, NonLocal, by_set, over_present
from .wavelets import BANDS, create_wavelet

BRANCHES = ("both", "local", "global")
INTERACTIONS = ("convolve", "add", "concatenate", None)
FUSIONS = ("both", "stage1", "stage2", None)
# A lesion map is nearly all zeros. With weights like the colours', the stem would be slow to notice it.
LESION_MAP_GAIN = 20


class TransformerBlock(nn.Module):
    def __init__(self, width: int, heads: int, dropout: float, drop_path: float) -> None:
        super().__init__()
        self.heads = heads
        self.attention_norm, self.mlp_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.qkv = nn.Linear(width, 3 * width, bias=False)
        self.output = nn.Linear(width, width)
        self.mlp = nn.Sequential(nn.Linear(width, 4 * width), nn.GELU(), nn.Linear(4 * width, width))
        self.residual = Residual(dropout, drop_path)

    def forward(self, tokens: Tensor) -> Tensor:
        chosen, rows = self.residual.choose(tokens)
        query, key, value = self.qkv(self.attention_norm(chosen)).chunk(3, 2)
        tokens = self.residual(tokens, self.output(attend(query, key, value, self.heads)), rows)
        chosen, rows = self.residual.choose(tokens)
        return self.residual(tokens, self.mlp(self.mlp_norm(chosen)), rows)


class RecomputedBlock(TransformerBlock):
    """Keeps only its input for the backward pass."""

    def forward(self, tokens: Tensor) -> Tensor:
        return checkpoint(super().forward, tokens, use_reentrant=False)


class Interaction(nn.Module):
    """Eq. 5-7: each view's own class token rewrites one wavelet band of its local features."""

    def __init__(self, width: int, wavelet: str, band: str, kind: str) -> None:
        super().__init__()
        channels = width // 9
        self.wavelet, self.band = create_wavelet(wavelet), BANDS.index(band)
        self.project = None if kind == "convolve" else nn.Linear(width, channels)
        self.merge = nn.Conv2d(channels, channels, 1, bias=False) if kind == "concatenate" else None

    def forward(self, local: Tensor, token: Tensor) -> Tensor:
        band = self.wavelet.read(local, self.band)  # eq. 5, (views, channels, h, w)
        channels, height, width = band.shape[1], band.shape[2], band.shape[3]
        token = F.layer_norm(token, [token.shape[1]])
        if self.project is None:
            # Eq. 6. A kernel that is the same for every input channel sees only their sum.
            total = F.pad(band.sum(1), [1, 1, 1, 1])
            taps = [total[:, tap // 3 : tap // 3 + height, tap % 3 : tap % 3 + width] for tap in range(9)]
            kernels = token.reshape(-1, channels, 9).transpose(1, 2) * (9 * channels) ** -0.5
            new = torch.stack(taps, 3).flatten(1, 2) @ kernels  # (views, h * w, channels)
            new = new.reshape(-1, height, width, channels).permute(0, 3, 1, 2)
        else:
            # A 1x1 convolution of the two concatenated is the sum of one over each.
            new = self.project(token)[:, :, None, None] + (band if self.merge is None else self.merge(band))
        return self.wavelet.add(local, self.band, new - band)  # eq. 7


class WGLIM(nn.Module):
    """One block of each branch, and their interaction. An ablation leaves parts out."""

    def __init__(self, local: Bottleneck | None, attention: TransformerBlock | None, meet: Interaction | None) -> None:
        super().__init__()
        self.local, self.attention, self.meet = local, attention, meet

    def forward(self, local: Tensor, tokens: Tensor, present: Tensor | None) -> tuple[Tensor, Tensor]:
        if self.local is not None:
            local = self.local(local, present)  # eq. 4
        if self.attention is not None:
            tokens = self.attention(tokens)
        if self.meet is not None:
            local = self.meet(local, tokens[:, 0])
        return local, tokens


class Tokens(nn.Module):
    def __init__(self, channels: int, width: int) -> None:
        super().__init__()
        self.patches = nn.Conv2d(channels, width, 4, 4)
        self.class_token = nn.Parameter(0.02 * torch.randn(1, 1, width))

    def forward(self, local: Tensor) -> Tensor:
        if self.training:  # The same as a matrix product, whose gradients a CPU finds faster.
            pixels = local.permute(0, 2, 3, 1).unflatten(2, (-1, 4)).unflatten(1, (-1, 4)).transpose(2, 3)
            weight = self.patches.weight.permute(0, 2, 3, 1).flatten(1)
            patches = F.linear(pixels.flatten(3).flatten(1, 2), weight, self.patches.bias)
        else:
            patches = self.patches(local).flatten(2).transpose(1, 2)
        return torch.cat([self.class_token.expand(patches.shape[0], -1, -1).to(patches.dtype), patches], 1).float()


class LocalHead(nn.Module):
    """`P_c`: the four bands, a bottleneck for each view, a non-local block over all views, pooling, a linear layer."""

    def __init__(self, channels: int, wavelet: str, sets: int, classes: int) -> None:
        super().__init__()
        self.wavelet = create_wavelet(wavelet)
        self.views = nn.ModuleList(Bottleneck(4 * channels, 8 * channels, stride=2) for _ in range(sets))
        self.non_local = NonLocal(8 * channels)
        self.classifier = nn.Linear(8 * channels, classes)

    def forward(self, local: Tensor, present: Tensor, masked: bool) -> Tensor:
        """Each cell's logits `(batch, views, cells, classes)`, whose mean over present views is `P_c`."""
        # Split with the channels last, as they lie in memory, so that the gradient comes back in that layout too.
        pixels = by_set(local.permute(0, 2, 3, 1).unflatten(0, (-1, present.shape[1])), len(self.views))
        there = by_set(present, len(self.views))
        own: list[Tensor] = []
        for index, view in enumerate(self.views):
            bands = self.wavelet(pixels[index].flatten(0, 1).permute(0, 3, 1, 2))
            own.append(view(bands, there[index].flatten() if masked else None).permute(0, 2, 3, 1))
        cells, answers = self.non_local(torch.stack(own, 1).flatten(0, 1).permute(0, 3, 1, 2), present)
        # The block's last layer and the classifier are both linear, so their product does for the two.
        output = self.non_local.output
        return self.classifier(cells) + F.linear(answers, self.classifier.weight @ output.weight)


class GlobalHead(nn.Module):
    """`P_t`: cross-view fusion (eq. 8-12) and a linear layer."""

    def __init__(self, width: int, heads: int, sets: int, fusion: str | None, projected: bool, classes: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.stage1 = (
            CrossViewAttention(width, heads, sets, fusion == "stage1") if fusion in ("both", "stage1") else None
        )
        self.stage2 = LearnedQuery(width, heads, sets, projected) if fusion in ("both", "stage2") else None
        self.classifier = nn.Linear(sets * width, classes)

    def forward(self, tokens: Tensor, present: Tensor) -> tuple[Tensor, Tensor]:
        """Each view's logits `(batch, views, classes)`, whose mean is `P_t`, and the weight given to its patches."""
        views = present.shape[1]
        tokens = self.norm(tokens).reshape(-1, views, tokens.shape[1], tokens.shape[2])
        weights = torch.ones_like(tokens[:, :, 1:, 0])
        if self.stage1 is not None:
            tokens = self.stage1(tokens, present)
        summaries = tokens[:, :, 0]
        if self.stage2 is not None:
            summaries, weights = self.stage2(tokens)
        # Eq. 12: the classifier on the concatenated views is a sum over the views.
        parts = self.classifier.weight.unflatten(1, (-1, summaries.shape[2])).permute(1, 2, 0)
        return parts.shape[0] * (summaries.transpose(0, 1) @ parts).transpose(0, 1) + self.classifier.bias, weights


class WGLIN(nn.Module):
    """Views `(batch, views, channels, H, W)`, with H and W multiples of 16, to logits `(batch, num_classes)`.

    `present`, `(batch, views)` booleans, marks the views that exist. An absent view contributes nothing.

    Args:
        in_channels: 4 for RGB and a lesion map.
        width: of the tokens; a multiple of 9 and of `heads`. The local branch has a ninth as many channels.
        branches: `both`, `local` or `global` (table III).
        interaction: `convolve`, `add` or `concatenate` (figure 5b), or None (table III, without WGLIM).
        band: `ll`, `lh`, `hl` or `hh` (figure 5a).
        fusion: `both`, `stage1` or `stage2` (table IV), or None (table III, without CVAM).
        projected_query: give eq. 11 key and value weights, which the paper does not.
        shared_views: one set of weights for all views, so that neither their order nor `num_views` changes a result.
        wavelet: `haar`, or any other name that PyWavelets knows.
        checkpointing: recompute each block's attention and MLP in the backward pass, to save memory.
    """

    def __init__(
        self,
        num_views: int = 4,
        in_channels: int = 4,
        depth: int = 8,
        width: int = 576,
        heads: int = 9,
        num_classes: int = 5,
        branches: str = "both",
        interaction: str | None = "convolve",
        band: str = "hh",
        fusion: str | None = "both",
        wavelet: str = "haar",
        dropout: float = 0.1,
        drop_path: float = 0.1,
        checkpointing: bool = False,
        projected_query: bool = False,
        shared_views: bool = False,
    ) -> None:
        super().__init__()
        check_choice("branches", branches, BRANCHES)
        check_choice("interaction", interaction, INTERACTIONS)
        check_choice("band", band, BANDS)
        check_choice("fusion", fusion, FUSIONS)
        if width % 9 or width % heads or min(num_views, depth) < 1:
            raise ArgumentError(
                f"width ({width}) must be a multiple of 9 and of heads ({heads}); depth and views 1 or more"
            )
        self.num_views, channels = num_views, width // 9
        has_local, has_global = branches != "global", branches != "local"
        block = RecomputedBlock if checkpointing else TransformerBlock
        self.stem = ConvNorm(in_channels, channels, 7, stride=2)
        self.stem.conv.weight.data[:, 3:] *= LESION_MAP_GAIN
        self.tokens = Tokens(channels, width) if has_global else None
        self.blocks = nn.ModuleList(
            WGLIM(
                Bottleneck(channels, channels) if has_local else None,
                block(width, heads, dropout, drop_path * index / max(1, depth - 1)) if has_global else None,
                Interaction(width, wavelet, band, interaction) if interaction and branches == "both" else None,
            )
            for index in range(depth)
        )
        sets = 1 if shared_views else num_views
        self.local_head = LocalHead(channels, wavelet, sets, num_classes) if has_local else None
        self.global_head = GlobalHead(width, heads, sets, fusion, projected_query, num_classes) if has_global else None
        self.alpha = nn.Parameter(torch.ones(())) if branches == "both" else None

    def evidence(self, views: Tensor, present: Tensor | None) -> tuple[Tensor, Tensor]:
        """Logits, and each cell's share of them `(batch, views, cells, classes)`."""
        if not torch.jit.is_tracing() and (
            views.dim() != 5 or views.shape[1] != self.num_views or views.shape[3] % 16 + views.shape[4] % 16 > 0
        ):
            raise ValueError(f"Expected (batch, {self.num_views}, channels, 16n, 16m); found {views.shape}")
        mask: Tensor | None = None
        images = views.flatten(0, 1)
        there = torch.ones_like(views[:, :, 0, 0, 0], dtype=torch.float32)
        if present is not None:
            there = present.float()
            mask = there.flatten()
            images = torch.where(mask[:, None, None, None] > 0, images, torch.zeros_like(images))
        local = F.max_pool2d(self.stem(images, mask), 3, 2, 1).relu_()  # F_c; ReLU and the maximum commute
        tokens = local if self.tokens is None else self.tokens(local)  # F_t
        for block in self.blocks:
            local, tokens = block(local, tokens, mask)
        logits: list[Tensor] = []
        cells: list[Tensor] = []
        if self.local_head is not None:
            cells.append(self.local_head(local, there, present is not None).float())
            logits.append(cells[0].mean(2))
        if self.global_head is not None:
            by_view, weights = self.global_head(tokens, there)
            by_view = by_view.float() if self.alpha is None else self.alpha * by_view.float()  # eq. 13
            logits.append(by_view)
            cells.append(by_view[:, :, None] * (weights / weights.mean(2, keepdim=True))[:, :, :, None])
        return over_present(torch.stack(logits).sum(0), there), torch.stack(cells).sum(0)

    def forward(self, views: Tensor, present: Tensor | None = None) -> Tensor:
        return self.evidence(views, present)[0]

    def explain(self, views: Tensor, present: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """Logits, and maps `(batch, views, classes, H / 16, W / 16)` whose mean over present views they are."""
        logits, cells = self.evidence(views, present)
        return logits, cells.transpose(2, 3).unflatten(3, (views.shape[3] // 16, views.shape[4] // 16))
