"""Each step of a compression, on seeded weights."""

import numpy as np
import pytest
import torch
from engine.made import babble, fsmn

from ossicle.engine import log_probs
from ossicle.errors import InputError
from ossicle.model import quantise
from ossicle.model.forward import float_log_probs, step_inputs
from ossicle.training.compress.pipeline import Compression
from ossicle.training.compress.plan import Plan
from ossicle.training.compress.pruning import Pruner
from ossicle.training.compress.rounding import Rounding
from ossicle.training.compress.sharing import neighbours
from ossicle.training.compress.svd import thin_factors
from ossicle.training.distil import distance, divergence
from ossicle.training.network import Network

MODEL, PCM = fsmn(blocks=4), babble(16000)
BYTES = len(quantise(MODEL).blob)
INPUTS = torch.tensor(step_inputs(MODEL, PCM))[None] + MODEL.feature_offset


def compressed(model=MODEL, **steps):
    return Compression(model, Plan(**steps)).result()


def size(model):
    return len(quantise(model).blob)


def symbol_log_probs(logits):
    return logits[0, :, :41].log_softmax(1).detach().numpy()


@pytest.mark.parametrize(("group", "copies"), [(2, 4), (3, 4), (4, 6)])
def test_sharing_stores_each_groups_matrix_once(group, copies):
    model, saved = fsmn(blocks=5), copies * 128 * 48
    assert 0 <= size(model) - size(compressed(model, share=neighbours(model, group))) - saved < 1000


def test_layers_far_apart_share_and_keep_their_biases():
    shared = compressed(share=[[12, 3]])
    assert shared.layers[3].weight is shared.layers[12].weight
    assert (shared.layers[3].weight == MODEL.layers[12].weight).all()
    assert shared.layers[3].bias is not shared.layers[12].bias


def test_svd_by_energy_finds_the_rank_and_changes_no_output():
    once = compressed(svd={0: 12})
    assert [layer.weight.shape for layer in once.layers[:2]] == [(12, 80), (128, 12)]
    matrix = once.layers[1].weight @ once.layers[0].weight
    down, up = thin_factors(matrix, 0.999)
    assert len(down) == 12
    assert np.abs(up @ down - matrix).max() < 1e-5


def test_svd_of_a_shared_matrix_stays_shared():
    model = compressed(share=[[1, 4]], svd={4: 16})
    assert len(model.layers) == len(MODEL.layers) + 2
    assert model.layers[1].weight is model.layers[5].weight
    assert model.layers[2].weight is model.layers[6].weight


@pytest.mark.parametrize("by", ["blocks", "units"])
@pytest.mark.parametrize("share", [0.9, 0.7, 0.4])
def test_pruning_reaches_the_size_wanted(by, share):
    pruned = compressed(prune_to_bytes=int(share * BYTES), prune_by=by)
    assert (share - 0.06) * BYTES < size(pruned) <= share * BYTES


@pytest.mark.parametrize("by", ["blocks", "units"])
def test_the_pruned_model_is_the_network_that_was_trained(by):
    pruner = Pruner(MODEL, Plan(prune_to_bytes=BYTES // 2, prune_by=by))
    pruner.close()
    masked = symbol_log_probs(Network(MODEL)(INPUTS, pruner.on_weight, pruner.on_output))
    assert np.abs(float_log_probs(pruner.apply(MODEL), PCM)[:, :41] - masked).max() < 1e-3


def test_a_threshold_removes_exactly_the_blocks_under_it():
    before, after = MODEL.layers[1].weight, compressed(prune_below=0.5).layers[1].weight
    peaks = np.abs(before).reshape(12, 4, 32, 4).max(axis=(1, 3))
    assert (after.reshape(12, 4, 32, 4).any(axis=(1, 3)) == (peaks >= 0.5 * peaks.max())).all()


def test_the_steps_combine_in_one_run_and_in_several():
    once = compressed(share=neighbours(MODEL, 2), svd={0: 32}, prune_to_bytes=BYTES // 2)
    again = compressed(once, prune_to_bytes=BYTES // 3)
    assert size(again) <= BYTES // 3 < size(once) <= BYTES // 2
    assert again.layers[4].weight is again.layers[7].weight
    assert not again.layers[2].weight[once.layers[2].weight == 0].any()


@pytest.mark.parametrize("weight_range", ["max", "power-of-two"])
def test_simulated_rounding_predicts_the_engine(weight_range):
    model = fsmn(blocks=1)
    rounding = Rounding(model, weight_range)
    simulated = symbol_log_probs(Network(model)(INPUTS, rounding.on_weight, rounding.on_output))
    real = log_probs(quantise(model, weight_range=weight_range), PCM)[:, :41] / 256
    unrounded = float_log_probs(model, PCM)[:, :41]
    assert np.abs(real - simulated).mean() < np.abs(real - unrounded).mean() / 3


@pytest.mark.parametrize(("kind", "doubled"), [("l1", 1), ("l2", 1), ("cosine", 0)])
def test_distances(kind, doubled):
    x = torch.arange(24.0).view(2, 3, 4) - 5
    assert distance(x, x, kind) == pytest.approx(0, abs=1e-6)
    assert distance(2 * x, x, kind) == pytest.approx(doubled, abs=1e-6)
    assert distance(-x, x, kind) == pytest.approx(4 if kind == "l2" else 2)


def test_divergence_treats_the_two_softmax_groups_apart():
    logits = torch.tensor([[0.0, 0, 0, 0]])
    assert divergence(logits + torch.tensor([1, 1, 5, 5]), logits, 2) == pytest.approx(0, abs=1e-6)
    assert divergence(logits + torch.tensor([0, 0, 0, 1]), logits, 2) > 0.1


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ({"share": [[1, 3]]}, "differ in shape"),
        ({"share": [[1, 2]]}, "memory layer"),
        ({"share": [[1, 4], [4, 7]]}, "twice"),
        ({"share": [[1]]}, "2 to 4"),
        ({"share": [[1, 99]]}, "no layer 99"),
        ({"share": [[1, 4]], "distance_weights": [1, 2]}, "2 distance weights"),
        ({"svd": {1: 40}}, "the most that does is 32"),
        ({"svd": {1: 1.5}}, "up to 100%"),
        ({"prune_to_bytes": 100}, "cannot go under"),
        ({"prune_below": 2.0}, "0 to 1"),
    ],
)
def test_a_plan_that_cannot_work_is_refused_at_once(steps, cause):
    with pytest.raises(InputError, match=cause):
        Compression(MODEL, Plan(**steps))
