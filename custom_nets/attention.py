"""Attention pieces that both papers use."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn


def attend(query: Tensor, key: Tensor, value: Tensor, heads: int, bias: Tensor | None = None) -> Tensor:
    """softmax(Q K^T / sqrt(d_k) + bias) V for each head. Tensors are (batch, tokens, width)."""
    q = query.reshape(-1, query.shape[1], heads, query.shape[2] // heads).transpose(1, 2)
    k = key.reshape(-1, key.shape[1], heads, key.shape[2] // heads).transpose(1, 2)
    v = value.reshape(-1, value.shape[1], heads, value.shape[2] // heads).transpose(1, 2)
    if bias is not None:
        bias = bias.to(q.dtype)
    elif q.requires_grad and q.is_cpu and q.dtype == torch.bfloat16 and q[..., 0].numel() * k.shape[2] < 2**23:
        # A CPU's fused kernel takes twice as long in bfloat16, and is worth it only where the weights fill memory.
        return (((q * q.shape[3] ** -0.5) @ k.transpose(2, 3)).softmax(3) @ v).transpose(1, 2).flatten(2)
    return F.scaled_dot_product_attention(q, k, v, attn_mask=bias).transpose(1, 2).flatten(2)


def normalise_heads(tokens: Tensor, heads: int) -> Tensor:
    """Give each head's part of `(batch, tokens, width)` unit variance, which bounds the attention's logits."""
    size = tokens.shape[2] // heads
    return F.layer_norm(tokens.reshape(-1, tokens.shape[1], heads, size), [size]).flatten(2).to(tokens.dtype)


class PositionBias(nn.Module):
    """`E_pos`: a learned bias for each head and offset between two cells, so it fits a grid of any size.

    It starts out favouring a cell's own place. The attention that it serves has no shortcut, so a flat
    start would average away both the pretrained features and where they were seen.
    """

    def __init__(self, heads: int, reach: int = 11) -> None:
        super().__init__()
        self.reach = reach
        offsets = torch.arange(-reach, reach + 1.0)
        distance = torch.hypot(offsets[:, None], offsets[None, :])
        self.table = nn.Parameter((-3 * distance).clamp(min=-6).flatten().repeat(heads, 1))

    def forward(self, height: int, width: int) -> Tensor:
        rows = torch.arange(height, device=self.table.device)[:, None].expand(height, width).flatten()
        columns = torch.arange(width, device=self.table.device)[None, :].expand(height, width).flatten()
        down = (rows[:, None] - rows[None, :]).clamp(-self.reach, self.reach) + self.reach
        across = (columns[:, None] - columns[None, :]).clamp(-self.reach, self.reach) + self.reach
        return self.table[:, down * (2 * self.reach + 1) + across][None]  # (1, heads, cells, cells)
