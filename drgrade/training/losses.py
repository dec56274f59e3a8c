"""One loss for each head. A head learns from the rows that have its label."""

from collections.abc import Sequence
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from ..core.heads import ABSENT, Head, columns, parse_heads
from ..errors import require_choice

LOSSES = ("plain", "weighted", "focal", "ordinal")
HEAD_WEIGHTS = {Head.DEFECT: 0.3, Head.NO_MACULA: 0.5, Head.LESIONS: 16.0}  # the rest weigh 1
LESION_CELL_WEIGHT = 2.0  # of a cell with a lesion, against one without


class GradeLoss(nn.Module):
    """Cross-entropy and three variations on it, for each row.

    `weighted` weighs each grade by the inverse of its share of `grade_counts`. `focal` discounts easy eyes.
    `ordinal` adds the log loss of each question "grade k or worse?", so a far miss costs more than a near one.
    """

    def __init__(self, kind: str, grade_counts: Sequence[int], gamma: float = 2.0) -> None:
        super().__init__()
        require_choice("loss", kind, LOSSES)
        self.kind, self.gamma = kind, gamma
        counts = torch.tensor(grade_counts, dtype=torch.float32)
        self.class_weights = counts.sum() / (counts.count_nonzero() * counts.clamp(min=1))

    def forward(self, logits: Tensor, grades: Tensor) -> Tensor:
        losses = F.cross_entropy(logits, grades, reduction="none")
        if self.kind == "weighted":
            losses = losses * self.class_weights.to(logits.device)[grades]
        elif self.kind == "focal":
            losses = losses * (1 - torch.exp(-losses)) ** self.gamma
        elif self.kind == "ordinal":
            odds = logits.flip(1).logcumsumexp(1).flip(1)[:, 1:] - logits.logcumsumexp(1)[:, :-1]
            worse = grades[:, None] >= torch.arange(1, logits.shape[1], device=logits.device)
            losses = (losses + F.binary_cross_entropy_with_logits(odds, worse.float(), reduction="none").sum(1)) / 2
        return losses


class HeadsLoss(nn.Module):
    """The sum over `heads`, averaged over the batch. With a `lesions` head, the network gives logits and maps."""

    def __init__(self, heads: Sequence[str], grade_loss: nn.Module) -> None:
        super().__init__()
        self.columns, self.grade_loss = columns(parse_heads(heads)), grade_loss

    def forward(self, outputs: Tensor | tuple[Tensor, Tensor], labels: dict[str, Tensor]) -> Tensor:
        logits, maps = outputs if isinstance(outputs, tuple) else (outputs, outputs)
        total = logits.new_zeros(())
        for head, where in self.columns.items():
            if head is Head.LESIONS:
                losses = _cell_losses(maps[:, where], labels[head]) if head in labels else total * 0
            else:
                losses = self._row_losses(head, logits[:, where], labels[head].clamp(min=0)) * (labels[head] != ABSENT)
            total = total + HEAD_WEIGHTS.get(head, 1.0) * losses.mean()
        return total

    def _row_losses(self, head: Head, logits: Tensor, labels: Tensor) -> Tensor:
        if head is Head.GRADE:
            return self.grade_loss(logits, labels)
        if head.outputs > 1:
            return F.cross_entropy(logits, labels, reduction="none")
        return F.binary_cross_entropy_with_logits(logits[:, 0], labels.float(), reduction="none")


class LesionLoss(nn.Module):
    """Dice over the batch for each class, and `cross_entropy` times the log loss. Negative labels teach nothing."""

    def __init__(self, cross_entropy: float = 2.0) -> None:
        super().__init__()
        self.cross_entropy = cross_entropy

    def forward(self, logits: Tensor, labels: Tensor) -> Tensor:
        known, wanted = labels[:, :, 0, 0] >= 0, labels.contiguous().flatten(2)
        sums = _PixelSums.apply(logits.contiguous().flatten(2), wanted)
        overlap, total, log_loss = ((part * known).sum(0) for part in sums)
        return 1 - ((2 * overlap + 1) / (total + 1)).mean() + self.cross_entropy * log_loss.sum() / logits.numel()


class _PixelSums(torch.autograd.Function):
    """Dice's two sums and the log loss, over the last axis. Left to autograd, they take a third of a CPU's step."""

    @staticmethod
    def forward(ctx: Any, logits: Tensor, wanted: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        found, dot = logits.sigmoid(), torch.linalg.vecdot
        ctx.save_for_backward(found, wanted)
        softplus = logits.relu().sub_(logits.abs().sigmoid_().log_())
        return dot(found, wanted), dot(found, found) + dot(wanted, wanted), softplus.sum(2) - dot(logits, wanted)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        (found, wanted), (overlap, total, log_loss) = ctx.saved_tensors, (it[:, :, None] for it in gradients)
        of_dice = (wanted * overlap).addcmul_(found, 2 * total).mul_(found)
        return of_dice.addcmul_(of_dice, found, value=-1).addcmul_(found, log_loss).addcmul_(wanted, -log_loss), None


def _cell_losses(maps: Tensor, masks: Tensor) -> Tensor:
    """`masks` are finer than `maps`. They are positive on lesions, and negative throughout for an unmarked kind."""
    known = masks.amin((2, 3), keepdim=True) >= 0
    wanted = (F.adaptive_max_pool2d(masks, maps.shape[2:]) > 0.3).float()
    weights = known * (1 + (LESION_CELL_WEIGHT - 1) * wanted)
    return F.binary_cross_entropy_with_logits(maps, wanted, weights, reduction="none")
