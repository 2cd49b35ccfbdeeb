"""The two training losses, each in nats for each step of the batch."""

import math

import torch
from torch import Tensor

from ossicle.keywords.lexicon import SYMBOLS
from ossicle.training.targets import Targets


def phoneme_loss(logits: Tensor, targets: Targets) -> Tensor:
    """CTC on each stretch of words, and blank everywhere else."""
    log_probs = logits.flatten(0, 1)[:, : len(SYMBOLS)].log_softmax(1)
    total = -(log_probs[:, 0] * targets.blank.to(logits.device)).sum()
    if len(targets.stretches):
        firsts, lengths = targets.stretches.T
        steps = (firsts + torch.arange(int(lengths.max()))[:, None]).clamp(max=len(log_probs) - 1)
        total = total + torch.nn.functional.ctc_loss(
            log_probs.index_select(0, steps.flatten().to(logits.device)).unflatten(0, steps.shape),
            *(targets.symbols.to(logits.device), lengths, targets.symbol_counts),
            reduction="sum",
            zero_infinity=True,
        )
    return total / len(log_probs)


def word_loss(logits: Tensor, targets: Targets, mislabelled: float) -> Tensor:
    """A lone word's output must peak just after it, and no other word's may rise at any step.

    A peak that the network finds far less likely than `mislabelled` is hardly asked for. Wrong
    outputs are always pushed down, or a noise that fired with confidence would go on firing.
    """
    discount = targets.discount.to(logits.device)
    log_probs = (logits.flatten(0, 1)[:, len(SYMBOLS) :] - discount).log_softmax(1)
    allowed = targets.allowed_word.to(logits.device)
    excused = log_probs.gather(1, allowed[:, None])[:, 0] - 1e4 * (allowed == 0)
    steps, outputs = targets.lone_words.to(logits.device).T[..., None]
    peaks = log_probs[steps + torch.arange(-1, 2, device=logits.device), outputs].amax(1)
    peaks = torch.logaddexp(peaks, peaks.new_tensor(mislabelled).log()) - math.log1p(mislabelled)
    return -(torch.logaddexp(log_probs[:, 0], excused).sum() + peaks.sum()) / len(log_probs)
