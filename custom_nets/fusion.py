"""How WGLIN's two branches bring an eye's views together. `present` is `(batch, views)`, 1 or 0.

There are `sets` of weights: one for each view, or one for all. Set `n` serves the views `n::sets`.
"""

from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from .attention import attend


def over_present(values: Tensor, present: Tensor) -> Tensor:
    """The mean of `(batch, views, width)` over the views that are there."""
    return (values * present[:, :, None]).sum(1) / present.sum(1, keepdim=True)


def by_set(values: Tensor, sets: int) -> list[Tensor]:
    """Each set's views of `(batch, views, ...)`. Sliced one by one, each would get a gradient the size of the whole."""
    return list(values.unflatten(1, (-1, sets)).unbind(2))


class ViewAttention(nn.Module):
    """One view's weights in the first stage."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.query = nn.Linear(width, width, bias=False)
        self.key = nn.Linear(width, width, bias=False)
        self.value = nn.Linear(width, width, bias=False)
        self.hidden = nn.Linear(width, width)
        self.output = nn.Linear(width, width)


class CrossViewAttention(nn.Module):
    """Stage 1, eq. 8-10: each view asks each view, with one softmax a pair, and sums the MLP of the answers."""

    def __init__(self, width: int, heads: int, sets: int, class_row_only: bool) -> None:
        super().__init__()
        self.heads, self.class_row_only = heads, class_row_only
        self.views: Any = nn.ModuleList(ViewAttention(width) for _ in range(sets))

    def forward(self, tokens: Tensor, present: Tensor) -> Tensor:
        """`(batch, views, tokens, width)`, and the same out."""
        count, sets, width = tokens.shape[1], len(self.views), tokens.shape[3]
        own = by_set(tokens, sets)
        keys: list[Tensor] = []
        values: list[Tensor] = []
        for index, view in enumerate(self.views):
            keys.append(view.key(own[index]))  # eq. 8
            values.append(view.value(own[index]))
        key, value = torch.cat(keys, 1).flatten(0, 1), torch.cat(values, 1).flatten(0, 1)
        share = (present / present.sum(1, keepdim=True))[:, :, None, None]
        fused: list[Tensor] = []
        for index, view in enumerate(self.views):
            asking = own[index][:, :, :1] if self.class_row_only else own[index]
            query = view.query(asking.flatten(1, 2))
            query = query[:, None].expand(-1, count, -1, -1).flatten(0, 1)
            hidden = view.hidden(attend(query, key, value, self.heads)).relu_()  # eq. 9, (batch * views, tokens, width)
            hidden = hidden.reshape(-1, count, hidden.shape[1], hidden.shape[2])
            # Eq. 10. The MLP's second layer is linear, so it can follow the sum, which keeps its size with fewer views.
            answer = sets * view.output((hidden * share.to(hidden.dtype)).sum(1))
            fused.append(answer.reshape(-1, asking.shape[1], asking.shape[2], width))
        return torch.cat(fused, 1)


class ViewSummary(nn.Module):
    """One view's weights in the second stage."""

    def __init__(self, width: int, projected: bool) -> None:
        super().__init__()
        self.key = nn.Linear(width, width, bias=False) if projected else None
        self.value = nn.Linear(width, width, bias=False) if projected else None
        self.mlp = nn.Sequential(nn.Linear(width, width), nn.ReLU(), nn.Linear(width, width))

    def forward(self, query: Tensor, tokens: Tensor) -> tuple[Tensor, Tensor]:
        """For `query` `(heads, 1, depth)` and `tokens` `(batch, tokens, width)`: the summary, and the attention.

        With a single query, any key weights can be applied to it, and any value weights after the average.
        """
        heads, depth = query.shape[0], query.shape[2]
        keys = values = torch.eye(heads * depth, dtype=query.dtype, device=query.device)
        if self.key is not None and self.value is not None:
            keys, values = self.key.weight, self.value.weight
        probes = (query @ keys.reshape(heads, depth, -1))[:, 0] * depth**-0.5  # (heads, width)
        attention = F.linear(tokens, probes).softmax(1)  # eq. 11, (batch, tokens, heads)
        pooled = attention.transpose(1, 2) @ tokens  # (batch, heads, width)
        answer = pooled.transpose(0, 1) @ values.reshape(heads, depth, -1).transpose(1, 2)
        return self.mlp(answer.transpose(0, 1).flatten(1)), attention


class LearnedQuery(nn.Module):
    """Stage 2, eq. 11-12, for the class row, which alone reaches the classifier."""

    def __init__(self, width: int, heads: int, sets: int, projected: bool) -> None:
        super().__init__()
        self.query = nn.Parameter(0.02 * torch.randn(heads, 1, width // heads))
        self.views: Any = nn.ModuleList(ViewSummary(width, projected) for _ in range(sets))

    def forward(self, tokens: Tensor) -> tuple[Tensor, Tensor]:
        """`(batch, views, tokens, width)` to `(batch, views, width)`, and the attention that each patch got."""
        summaries: list[Tensor] = []
        weights: list[Tensor] = []
        parts = by_set(tokens, len(self.views))
        for index, view in enumerate(self.views):
            own = parts[index]
            summary, attention = view(self.query, own.flatten(0, 1))
            summaries.append(summary.reshape(-1, own.shape[1], own.shape[3]))
            weights.append(attention[:, 1:].mean(2).reshape(-1, own.shape[1], own.shape[2] - 1) + 1e-9)
        return torch.cat(summaries, 1), torch.cat(weights, 1)


class NonLocal(nn.Module):
    """The local branch's block over all views' cells, with keys and values pooled by two."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.query = nn.Linear(channels, channels // 2)
        self.key = nn.Conv2d(channels, channels // 2, 1, bias=False)
        self.value = nn.Conv2d(channels, channels // 2, 1)
        self.output = nn.Linear(channels // 2, channels, bias=False)

    def forward(self, x: Tensor, present: Tensor) -> tuple[Tensor, Tensor]:
        """For `(batch * views, channels, h, w)`: its cells `(batch, views, h * w, channels)`, and each cell's answer.

        The block's result is `cells + output(answers)`, which the caller folds into its classifier.
        """
        views, channels = present.shape[1], x.shape[1]
        cells = x.flatten(2).transpose(1, 2).reshape(-1, views, x.shape[2] * x.shape[3], channels)
        key = F.max_pool2d(self.key(x), 2, ceil_mode=True).flatten(2).transpose(1, 2)
        value = F.max_pool2d(self.value(x), 2, ceil_mode=True).flatten(2).transpose(1, 2)
        pooled = key.shape[1]
        barred = ((present - 1) * 1e9)[:, :, None].expand(-1, -1, pooled).reshape(-1, 1, 1, views * pooled)
        key, value = key.reshape(-1, views * pooled, channels // 2), value.reshape(-1, views * pooled, channels // 2)
        answers = attend(self.query(cells.flatten(1, 2)), key, value, 1, barred)
        return cells, answers.reshape(-1, views, cells.shape[2], channels // 2)
