"""How well the 8-bit engine hears labelled recordings, with a profile or without."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch

from ossicle.corpus import Clip
from ossicle.engine import Recogniser
from ossicle.keywords import compile_keywords, same_sound, spoken_words
from ossicle.keywords.lexicon import WORD_END, pronunciations
from ossicle.keywords.replay import Replay
from ossicle.model import Model
from ossicle.training.prepare import read_clip

_KEYWORD_WORDS = 4  # a longer text is a sentence
_MOST_KEYWORDS = 100


@dataclass(frozen=True)
class Hearing:
    cost: float  # of the transcripts, in nats for each phoneme: CTC's loss
    errors: int | None  # clips not heard as exactly their text; None unless the texts are keywords

    def is_better_than(self, other: "Hearing") -> bool:
        return self.cost < other.cost and (self.errors or 0) <= (other.errors or 0)


def keywords_of(clips: Sequence[Clip]) -> list[str]:
    """The clips' texts if they are short, with no two that sound the same. Otherwise none."""
    texts = list(dict.fromkeys(" ".join(spoken_words(clip.text)) for clip in clips))
    if len(texts) > _MOST_KEYWORDS or any(len(text.split()) > _KEYWORD_WORDS for text in texts):
        return []
    return [t for n, t in enumerate(texts) if not any(same_sound(t, seen) for seen in texts[:n])]


class Examiner:
    def __init__(self, clips: Sequence[Clip], keywords: Sequence[str]) -> None:
        self._clips = [(clip.text, read_clip(clip)) for clip in clips]
        self._keywords = keywords

    def hear(self, model: Model, speaker: bytes | None = None) -> Hearing:
        recogniser = Recogniser(model, speaker)
        keywords = compile_keywords(self._keywords, model) if self._keywords else None
        decode = keywords and Replay(keywords, model.outputs)
        cost, phonemes, errors = 0.0, 0, 0
        for text, pcm in self._clips:
            rows = recogniser.log_probs(pcm)
            said = [s for word in spoken_words(text) for s in (*pronunciations(word)[0], WORD_END)]
            cost += torch.nn.functional.ctc_loss(
                torch.from_numpy(rows[:, : len(model.symbols)]) / 256,
                torch.tensor([model.symbols.index(symbol) for symbol in said]),
                *(torch.tensor(len(rows)), torch.tensor(len(said))),
                reduction="sum",
                zero_infinity=True,
            ).item()
            phonemes += len(said)
            if decode:
                heard = decode(rows)[0]["keyword"]
                errors += len(heard) != 1 or not same_sound(self._keywords[heard[0]], text)
        return Hearing(cost / phonemes, errors if decode else None)
