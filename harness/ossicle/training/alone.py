"""Makes phonemes out of other speech sound like a word that was said alone."""

from random import Random
from typing import NamedTuple

from ossicle.training.speech import ROOM_TONE_FRAMES, Utterance, Word
from ossicle.training.takes import PAUSE_FRAMES, VOWEL_SYMBOLS, Piece, Sounds, Take


class Run(NamedTuple):
    """Some phonemes of a word."""

    utterance: Utterance
    place: int  # of the word
    first: int
    last: int

    @property
    def word(self) -> Word:
        return self.utterance.words[self.place]

    @property
    def sounds(self) -> Sounds:
        return self.word.symbols[self.first : self.last]

    @property
    def frames(self) -> int:
        return self.word.edges[self.last] - self.word.edges[self.first]


def said_alone(
    words: list[list[Run]], stretch: float, rng: Random, room: int, gap: int = 0
) -> Take | None:
    """Slow speech draws out vowels and the last sound most, and dies away into the room's tone.

    With hard edges, a network tells made words from recorded ones, and expects only the recorded
    vocabulary from a real speaker. `gap` is the frames of quiet between words.
    """
    opening, closing = words[0][0], words[-1][-1]
    lead, starts_well = _before(opening, rng.randint(2, ROOM_TONE_FRAMES))
    trail, ends_well = _after(closing, rng.randint(6, ROOM_TONE_FRAMES))
    spoken, placed, at = list[Piece](), list[tuple[int, int, Sounds]](), lead.frames
    blend = 0 if starts_well else rng.uniform(0, 3)
    for runs in words:
        if gap and placed:
            spoken.append(_room_tone(opening.utterance, gap)._replace(blend=rng.uniform(1, 4)))
            at += gap
        start = at
        for run in runs:
            for index in range(run.first, run.last):
                begin, end = run.word.edges[index : index + 2]
                final = run is closing and index == run.last - 1
                drawn_out = final or run.word.symbols[index] in VOWEL_SYMBOLS
                frames = round((end - begin) * (stretch if drawn_out else stretch**0.5))
                spoken.append(Piece(begin, end, frames, run.utterance.level, 0, blend))
                at, blend = at + frames, 0
            blend = rng.uniform(1, 4) if run is not runs[-1] else 0
        placed.append((start, at, tuple(sound for run in runs for sound in run.sounds)))
    if not ends_well:
        spoken[-1] = spoken[-1]._replace(fall=rng.uniform(0, 3.5))
        trail = trail._replace(blend=rng.uniform(2, 8))
    at += trail.frames
    return Take([lead, *spoken, trail], placed, at) if at <= room else None


def _before(run: Run, frames: int) -> tuple[Piece, bool]:
    """The quiet before a run, and whether it really came before it."""
    utterance, start = run.utterance, run.word.edges[0]
    pause = start - (utterance.words[run.place - 1].edges[-1] if run.place else utterance.start)
    if run.first or pause < PAUSE_FRAMES:
        return _room_tone(utterance, frames), False
    frames = min(frames, pause - 2)
    return Piece(start - frames, start, frames, utterance.level), True


def _after(run: Run, frames: int) -> tuple[Piece, bool]:
    utterance, end, later = run.utterance, run.word.edges[-1], run.place + 1
    pause = (
        utterance.words[later].edges[0] if later < len(utterance.words) else utterance.end
    ) - end
    if run.last < len(run.word.symbols) or pause < PAUSE_FRAMES + 2:
        return _room_tone(utterance, frames), False
    frames = min(frames, pause - 1)
    return Piece(end, end + frames, frames, utterance.level), True


def _room_tone(utterance: Utterance, frames: int) -> Piece:
    end = min(utterance.room_tone + frames, utterance.end)
    return Piece(utterance.room_tone, end, frames, utterance.level)
