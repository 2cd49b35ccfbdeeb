"""What a keyword may cost and still fire. It follows from the phrase and from the model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

from ossicle.keywords.spelling import Spelling, spell

# Word outputs that stand for any lone word that has no output of its own.
SHORT_WORD, LONG_WORD = "<short>", "<long>"
NO_CAP = 255 / 8


@dataclass(frozen=True)
class Rule:
    """cost = path + min(word_weight * word cost, word_cap) + up to talk_cost, in nats."""

    allowance: float
    word: int = 0  # 0 is "none"
    other_word: int = 0
    other_cost: float = 0.0
    word_weight: float = 0.0
    word_cap: float = 0.0
    talk_cost: float = 0.0


@dataclass(frozen=True)
class Calibration:
    """Training fits these on its tuning speakers, and stores them in the model's notes."""

    symbol_cap: float = 10.0
    entry_cap: float = 10.0
    word_end_cost: float = 1.0
    phoneme_bonus: float = 1.0
    curved: bool = False  # Viterbi search charges less for small doubts, and more for large
    talk_cost: float = 0.0  # of following other speech, for keywords that need a pause
    # Keywords with a word output of their own.
    command_allowance: float = 9.0
    command_weight: float = 2.0
    command_other_cost: float = 6.0
    commands: Mapping[str, float] = field(default_factory=dict)  # added to the allowance
    # Any other keyword.
    bases: Sequence[float] = (3.0, 4.0, 5.0)  # by length class
    per_sound: float = 1.0
    sounds: Mapping[str, float] = field(default_factory=dict)  # added to per_sound
    # A base and a slope, by sounds. The least lets a phrase be heard even if it has close
    # neighbours in everyday speech; the most keeps a long one from firing on its look-alikes.
    least: Sequence[float] = (4.0, 1.1)
    most: Sequence[float] = (11.0, 0.7)
    most_if_short: Sequence[float] = (64.0, 0.0)  # which keeps it off other lone words
    lone_weight: float = 3.0
    lone_other_cost: float = 2.0
    lone_bonus: float = 5.0  # what a phrase of three syllables loses without pauses around it
    two_word_share: float = 0.65  # of its allowance, that one of two short words loses at most

    @classmethod
    def of(cls, notes: Mapping[str, Any]) -> "Calibration":
        stored = notes.get("calibration", {})
        return cls(**{f.name: stored[f.name] for f in fields(cls) if f.name in stored})

    @property
    def was_fitted(self) -> bool:
        return bool(self.sounds)

    def rule(self, spelling: Spelling, words: Sequence[str]) -> Rule:
        """`words` are the model's word outputs, which count from 1."""
        earned = sum(self.per_sound + self.sounds.get(sound, 0.0) for sound in spelling.shortest)
        bounds = (self.least, self.most, self.most_if_short)
        least, *most = (base + slope * len(spelling.shortest) for base, slope in bounds)
        allowance = min(max(self.bases[length_class(spelling)] + earned, least), *most)
        outputs = {word: index for index, word in enumerate(words, 1)}
        if SHORT_WORD not in outputs:
            return Rule(allowance)
        like, unlike = outputs[SHORT_WORD], outputs[LONG_WORD]
        if spelling.syllables > 1:
            like, unlike = unlike, like
        if own := own_output(spelling, words):
            allowance = self.command_allowance + self.commands.get(own, 0.0)
            costs = (self.command_other_cost, self.command_weight, NO_CAP, self.talk_cost)
            return Rule(allowance, outputs[own], like, *costs)
        cap = self.lone_bonus if spelling.syllables > 2 else NO_CAP
        if len(spelling.words) > 1:
            # With a pause between its words, the last one is lone by itself, or none is.
            cap = min(cap, self.two_word_share * allowance)
            if last := own_output(replace(spelling, words=spelling.words[-1:]), words):
                unlike = outputs[last]
            return Rule(allowance, like, unlike, 0.0, self.lone_weight, cap)
        talk_cost = self.talk_cost if cap == NO_CAP else 0.0
        return Rule(allowance, like, unlike, self.lone_other_cost, self.lone_weight, cap, talk_cost)


def length_class(spelling: Spelling) -> int:
    """0 for one syllable, 1 for two, and 2 for more."""
    return min(max(spelling.syllables, 1), 3) - 1


def own_output(spelling: Spelling, words: Sequence[str]) -> str | None:
    """The word output that sounds like the keyword, if there is one."""
    named = (word for word in words if word not in (SHORT_WORD, LONG_WORD))
    return next((word for word in named if spell(word).readings & spelling.readings), None)
