"""Losses that hold one network near another."""

from typing import Literal

import torch
from torch import Tensor


def divergence(logits: Tensor, wanted: Tensor, symbols: int) -> Tensor:
    """The KL divergence of both softmax groups, in nats for each step."""
    groups = zip(*(x.tensor_split([symbols], -1) for x in (logits, wanted)), strict=True)
    total = sum(
        torch.nn.functional.kl_div(
            mine.log_softmax(-1), theirs.log_softmax(-1), reduction="sum", log_target=True
        )
        for mine, theirs in groups
    )
    return torch.as_tensor(total) / logits.shape[:-1].numel()


def distance(output: Tensor, wanted: Tensor, kind: Literal["l1", "l2", "cosine"]) -> Tensor:
    """Relative to the size of `wanted`, so that one weight means the same in every layer."""
    output, wanted = output.float(), wanted.float()
    if kind == "cosine":
        return 1 - torch.cosine_similarity(output, wanted, -1).mean()
    size = torch.abs if kind == "l1" else torch.square
    return size(output - wanted).mean() / size(wanted).mean().clamp(min=1e-12)
