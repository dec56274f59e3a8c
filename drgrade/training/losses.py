"""Losses for the five grades."""

from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from drgrade.errors import require_choice

LOSSES = ("plain", "weighted", "focal", "ordinal")


class GradeLoss(nn.Module):
    """Cross-entropy and three variations on it.

    `weighted` weighs each grade by the inverse of its share of `grade_counts`. `focal` discounts easy eyes.
    `ordinal` adds the log loss of each question "grade k or worse?", so a far miss costs more than a near one.
    """

    def __init__(self, kind: str, grade_counts: Sequence[int], gamma: float = 2.0) -> None:
        super().__init__()
        require_choice("loss", kind, LOSSES)
        self.kind, self.gamma = kind, gamma
        counts = torch.tensor(grade_counts, dtype=torch.float32)
        self.weights = counts.sum() / (counts.count_nonzero() * counts.clamp(min=1))

    def forward(self, logits: Tensor, grades: Tensor) -> Tensor:
        losses = F.cross_entropy(logits, grades, reduction="none")
        if self.kind == "weighted":
            losses = losses * self.weights.to(logits.device)[grades]
        elif self.kind == "focal":
            losses = losses * (1 - torch.exp(-losses)) ** self.gamma
        elif self.kind == "ordinal":
            odds = logits.flip(1).logcumsumexp(1).flip(1)[:, 1:] - logits.logcumsumexp(1)[:, :-1]
            worse = grades[:, None] >= torch.arange(1, logits.shape[1], device=logits.device)
            losses = (losses + F.binary_cross_entropy_with_logits(odds, worse.float(), reduction="none").sum(1)) / 2
        return losses.mean()
