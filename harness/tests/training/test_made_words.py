"""Cuts and splices, from utterances whose phonemes all last six frames."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest
import torch

from ossicle.engine.settings import emphasis_gains
from ossicle.keywords.lexicon import SYMBOLS, pronunciations
from ossicle.training.augment import Augmenter
from ossicle.training.made_words import cuts, splices
from ossicle.training.recipe import Recipe
from ossicle.training.speech import Utterance, Word
from ossicle.training.takes import pauses, wholes
from ossicle.training.targets import command_sounds

COMMANDS = command_sounds(["stop", "off"])
UNRECORDED = {sound: output for sound, output in COMMANDS.items() if output == 2}
ROOM_FRAMES = 80


def utterance(text, start):
    words, at = [], start + 20
    for word in text.split():
        symbols = tuple(map(SYMBOLS.index, pronunciations(word)[0]))
        words.append(Word(symbols, tuple(range(at, at + 6 * len(symbols) + 1, 6))))
        at = words[-1].edges[-1]
    return Utterance(start, at + 20, 0, "one speaker", tuple(words), start)


def takes(maker, *texts):
    make = maker([utterance(t, 1000 * n) for n, t in enumerate(texts, 1)], COMMANDS, UNRECORDED)
    rng = Random(0)
    return [take for _ in range(500) if (take := make(rng, ROOM_FRAMES))]


def spelt(found):
    return {" ".join(SYMBOLS[s] for s in sounds) for take in found for *_, sounds in take.words}


def test_an_unrecorded_command_is_cut_out_of_a_longer_word():
    assert "AA F" in spelt(takes(cuts, *["black coffee now"] * 5))


def test_commands_are_drawn_equally_and_more_than_other_words():
    drawn = Counter(
        take.words[0][2] for take in takes(wholes, *["stop"] * 4, *["off"] * 2, *["cat"] * 4)
    )
    stop, off, cat = (drawn[utterance(word, 0).words[0].symbols] for word in ("stop", "off", "cat"))
    assert [stop, off] == pytest.approx([2 * cat] * 2, rel=0.3)


def test_splices_join_on_both_sides_of_the_vowel_and_leave_recorded_commands_alone():
    made = spelt(takes(splices, "stop", "left", "five"))
    assert {"AA F", "L EH P", "S T AY V"} <= made
    assert not {"S T AA P", "S T AA"} & made


@pytest.mark.parametrize("maker", [cuts, splices])
def test_a_made_word_lies_in_room_tone_and_has_no_hard_end(maker):
    found = takes(maker, "stop left five", "five stop left")
    assert len(found) > 200
    for take in found:
        lead, *spoken, trail = take.pieces
        assert take.frames == sum(piece.frames for piece in take.pieces) <= ROOM_FRAMES
        assert take.words[0][0] == lead.frames > 0
        assert take.words[-1][1] == take.frames - trail.frames < take.frames
        assert trail.start == spoken[-1].end or (trail.blend >= 2 and trail.start % 1000 == 0)


def test_two_cut_words_may_have_a_short_quiet_between_them():
    pairs = [take.words for take in takes(cuts, "stop left five") if len(take.words) == 2]
    gaps = {second[0] - first[1] for first, second in pairs}
    assert (min(gaps), max(gaps)) == (0, 13)


def test_the_snr_is_that_of_the_samples():
    gains = torch.from_numpy(emphasis_gains()).float()
    vowel = (gains * torch.exp(-torch.arange(40) / 3)).expand(400, 64, 40)
    speech = vowel / vowel[0, 0].sum()
    augment = Augmenter([], Recipe(noisy=1))
    augment(speech.log(), torch.ones(400, 64), seed=1)
    noise, factor = augment._noise_beside(speech)
    snr_db = 10 * torch.log10((speech / gains).sum((1, 2)) / (noise * factor / gains).sum((1, 2)))
    assert 4.9 < snr_db.min() < 6
    assert 26 < snr_db.max() < 27.1


def test_pauses_hold_no_part_of_a_word():
    sentence = utterance("turn the light off", 1000)
    sentence = replace(sentence, start=900, end=sentence.end + 60)
    make, rng = pauses([sentence], COMMANDS, UNRECORDED), Random(0)
    found = [make(rng, ROOM_FRAMES) for _ in range(100)]
    before = [take.pieces[0].end < sentence.words[0].edges[0] for take in found]
    after = [take.pieces[0].start > sentence.words[-1].edges[-1] for take in found]
    assert any(before) and any(after) and sum(before) + sum(after) == len(found)
    assert not any(take.words for take in found)
    assert pauses([utterance("stop", 1000)], COMMANDS, UNRECORDED) is None
