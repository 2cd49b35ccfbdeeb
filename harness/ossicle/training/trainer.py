"""The training loop: seeded, resumable, and on a GPU if there is one."""

import contextlib
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import safetensors.torch
import torch
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from torch import Tensor

from ossicle.errors import InputError
from ossicle.training.batches import Batch, Batches
from ossicle.training.loss import phoneme_loss, word_loss
from ossicle.training.network import Network
from ossicle.training.recipe import Recipe, changed

Objective = Callable[[Batch], Tensor]

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")

_WARM_UP_UPDATES = 100
_FLAT_SHARE = 0.3
_MOST_OVER_RMS = 4.5
SAVE_EVERY_S = 30
_LOG_LINES = 40


def task_loss(logits: Tensor, batch: Batch, recipe: Recipe) -> Tensor:
    words = word_loss(logits, batch.targets, recipe.mislabelled)
    return phoneme_loss(logits, batch.targets) + recipe.word_loss * words


def fast_precision() -> torch.autocast:
    """bfloat16, where the hardware has it."""
    on_gpu = DEVICE.type == "cuda"
    fast = torch.cuda.is_bf16_supported() if on_gpu else torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled=fast)


def optimise(
    network: Network,
    batches: Batches,
    recipe: Recipe,
    objective: Objective | None = None,
    checkpoint: Path | None = None,
) -> None:
    """Trains `network` in place, on the task unless there is another objective.

    If `checkpoint` exists, the run goes on from it.
    """
    network.to(DEVICE)

    trusting = changed(recipe, mislabelled=0)

    def task(batch: Batch, update: int) -> Tensor:
        with fast_precision():
            logits = network(batch.inputs.to(DEVICE))
        # A new network finds every word unbelievable, and would never learn one.
        learnt = recipe.start or update > recipe.updates / 2
        return task_loss(logits, batch, recipe if learnt else trusting)

    optimisers = _optimisers(network, recipe)
    done = _restore(checkpoint, network, optimisers) if checkpoint and checkpoint.exists() else 0
    console, losses, saved_at = Console(stderr=True), [], time.monotonic()
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with _fast_products(), Progress(*columns, console=console, transient=True) as progress:
        bar = progress.add_task("Training", total=recipe.updates, completed=done)
        for update in range(done + 1, recipe.updates + 1):
            loss = objective(batches[update]) if objective else task(batches[update], update)
            network.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
            for optimiser in optimisers:
                optimiser.param_groups[0]["lr"] = _learning_rate(update, recipe)
                optimiser.step()
            if not objective:
                _pull_in(network.inner_matrices(), _learning_rate(update, recipe))
            losses.append(loss.item())
            progress.advance(bar)
            if update % max(50, recipe.updates // _LOG_LINES) == 0:
                console.print(f"update {update}: loss {sum(losses) / len(losses):.4f}")
                losses.clear()
            due = time.monotonic() - saved_at > SAVE_EVERY_S or update == recipe.updates
            if checkpoint and due:
                _save(checkpoint, network, optimisers, update)
                saved_at = time.monotonic()


@torch.no_grad()
def _pull_in(matrices: Iterable[Tensor], by: float) -> None:
    """A matrix's largest weight sets its step in 8 bits, so outliers are drawn back."""
    for matrix in matrices:
        usual = matrix.square().mean().sqrt()
        limit = torch.maximum(_MOST_OVER_RMS * usual, matrix.abs().max() - 2 * by)
        matrix.clamp_(-limit, limit)


@contextlib.contextmanager
def _fast_products() -> Iterator[None]:
    before = torch.get_float32_matmul_precision()
    torch.set_float32_matmul_precision("medium")
    try:
        yield
    finally:
        torch.set_float32_matmul_precision(before)


def _learning_rate(update: int, recipe: Recipe) -> float:
    rising = update / min(_WARM_UP_UPDATES, recipe.updates / 10)
    falling = (1 - (update - 1) / recipe.updates) / (1 - _FLAT_SHARE)
    return recipe.learning_rate * min(1.0, rising, falling)


def _optimisers(network: Network, recipe: Recipe) -> list[torch.optim.Optimizer]:
    matrices = network.inner_matrices()
    rest = [value for value in network.parameters() if all(value is not m for m in matrices)]
    return [
        torch.optim.Muon(
            matrices, weight_decay=recipe.weight_decay, adjust_lr_fn="match_rms_adamw"
        ),
        torch.optim.AdamW(
            rest, betas=(0.9, 0.98), weight_decay=recipe.weight_decay / 4, fused=True
        ),
    ]


def _save(
    path: Path, network: Network, optimisers: list[torch.optim.Optimizer], update: int
) -> None:
    tensors = {f"network/{name}": value for name, value in network.state_dict().items()}
    for number, optimiser in enumerate(optimisers):
        for index, state in optimiser.state_dict()["state"].items():
            tensors |= {f"{number}/{index}/{name}": value for name, value in state.items()}
    partial = path.with_suffix(".partial")
    partial.write_bytes(safetensors.torch.save(tensors | {"update": torch.tensor(update)}))
    partial.replace(path)


def _restore(path: Path, network: Network, optimisers: list[torch.optim.Optimizer]) -> int:
    try:
        tensors = safetensors.torch.load(path.read_bytes())
        network.load_state_dict({key: tensors[f"network/{key}"] for key in network.state_dict()})
        for number, optimiser in enumerate(optimisers):
            state: dict[int, dict[str, Tensor]] = {}
            for key, value in tensors.items():
                if key.startswith(f"{number}/"):
                    _, index, name = key.split("/")
                    state.setdefault(int(index), {})[name] = value
            optimiser.load_state_dict(optimiser.state_dict() | {"state": state})
        return int(tensors["update"])
    except (safetensors.SafetensorError, KeyError, RuntimeError, ValueError) as error:
        raise InputError(
            f"{path}: not a checkpoint of this run; delete it to start again"
        ) from error
