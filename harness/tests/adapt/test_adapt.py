import numpy as np
import pytest
import soundfile
import torch
from engine.made import babble, fsmn

from ossicle import demo
from ossicle.audio import read_audio
from ossicle.cli.main import main
from ossicle.corpus import read_corpus
from ossicle.device import Settings, open_device
from ossicle.engine import log_probs
from ossicle.errors import InputError
from ossicle.model import (
    MAX_PROFILE_BYTES,
    load_float_model,
    load_model,
    load_speaker,
    pack_speaker,
    quantise,
)
from ossicle.model.forward import float_log_probs, step_inputs
from ossicle.training.adapt.corrections import Adapted
from ossicle.training.adapt.pipeline import adapt
from ossicle.training.adapt.sites import choose_sites, profile_bytes

MODEL, PCM = fsmn(blocks=3), babble(8000)


@pytest.fixture(scope="module")
def odd_voice(tmp_path_factory):
    """Synthetic speech with a strong accent: each word is said as another that is near it."""
    folder = tmp_path_factory.mktemp("voice")
    for meant, said in {"lift": "left", "step": "stop", "new": "no", "dine": "down"}.items():
        (folder / meant).mkdir()
        for take in range(5):
            sound = read_audio(demo.CORPUS / said / "john.flac") * 0.7**take
            soundfile.write(folder / meant / f"{take}.wav", sound / 32768, 16000)
    return folder


@pytest.mark.parametrize(
    ("form", "layers", "rank"),
    [
        ("bottleneck", (), 4),
        ("bottleneck", [5], None),
        ("difference", (), 4),
        ("difference", [3], 7),
    ],
)
def test_the_profile_is_what_was_trained_and_its_size_is_known(form, layers, rank):
    sites = choose_sites(MODEL, form, layers, rank)
    adapted, generator = Adapted(MODEL, sites), torch.Generator().manual_seed(0)
    for value in adapted.parameters():
        if value.requires_grad:
            value.data.normal_(0, 0.05, generator=generator)
    adapted.truncate()
    logits = adapted(torch.tensor(step_inputs(MODEL, PCM))[None] + MODEL.feature_offset)
    trained = logits[0, :, :41].log_softmax(1).detach().numpy()
    assert np.abs(float_log_probs(MODEL, PCM, adapted.patches())[:, :41] - trained).max() < 1e-3
    assert np.abs(float_log_probs(MODEL, PCM)[:, :41] - trained).max() > 0.1
    profile = pack_speaker(quantise(MODEL), adapted.patches())
    assert len(profile) == profile_bytes(MODEL, sites) <= MAX_PROFILE_BYTES


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ({"layers": [3]}, "no bottleneck before layer 3"),
        ({"form": "difference", "layers": [2]}, "memory layer"),
        ({"layers": [2, 5], "rank": None}, "over the limit of 2560"),
        ({"rank": 0}, "1 or more"),
    ],
)
def test_impossible_sites(choice, cause):
    with pytest.raises(InputError, match=cause):
        choose_sites(MODEL, **choice)


def test_the_command_makes_a_profile_that_the_chip_runs_as_the_host_does(
    odd_voice, tmp_path, capsys
):
    out, model = tmp_path / "me.speaker", load_model("small")
    assert main(["adapt", str(odd_voice), "--out", str(out)]) == 0
    assert "Adapting helped" in capsys.readouterr().out
    pcm = read_audio(odd_voice / "lift/0.wav")
    with open_device(Settings(speaker=out)) as device:
        adapted = device.decode([pcm], trace=True)
        device.set_speaker(None)
        plain = device.decode([pcm], trace=True)
    assert (adapted.trace.log_probs_q8 == log_probs(model, pcm, load_speaker(out, model))).all()
    assert (plain.trace.log_probs_q8 == log_probs(model, pcm)).all()
    assert adapted.checksum != plain.checksum
    assert plain.instructions.sum() < adapted.instructions.sum() < 1.05 * plain.instructions.sum()


def test_a_profile_that_did_not_help_changes_nothing(odd_voice):
    model, weights = load_model("small"), load_float_model("small")
    result = adapt(model, weights, read_corpus(odd_voice), choose_sites(weights), updates=0)
    assert not result.helped
    assert result.profile == pack_speaker(model, [])


def test_too_few_recordings_and_another_kind_of_file_are_refused(odd_voice, tmp_path, capsys):
    (tmp_path / "one.csv").write_text(f"path,text\n{odd_voice / 'lift/0.wav'},yes\n")
    assert main(["adapt", str(tmp_path / "one.csv"), "--out", str(tmp_path / "me")]) == 2
    assert "needs 5 recordings" in capsys.readouterr().err
    assert main(["adapt", str(odd_voice), "--out", str(tmp_path / "one.csv")]) == 2
    assert "is no speaker profile" in capsys.readouterr().err
