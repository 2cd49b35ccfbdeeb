"""The rows of speaker adaptation, on spoken digits and on non-native sentences."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from ossicle.corpus import Clip, read_corpus
from ossicle.engine import Recogniser
from ossicle.keywords import contains_sound
from ossicle.model import Model, load_float_model, pack_speaker, quantise
from ossicle.training.adapt.check import Examiner, keywords_of
from ossicle.training.adapt.fitting import fit_every_weight, fit_patches
from ossicle.training.adapt.sites import choose_sites
from ossicle.training.methods.gauges import Words, network_instructions
from ossicle.training.methods.table import Row

_TAKES = 5
_OTHER_SENTENCES = 150
_SENTENCE_SPEAKERS = 8


def _by_speaker(corpus: Path) -> dict[str, list[Clip]]:
    found = defaultdict(list)
    for clip in read_corpus(corpus):
        found[clip.speaker or ""].append(clip)
    return found


class Speakers:
    def __init__(self, name: str, root: Path) -> None:
        self._weights, self._root = load_float_model(name), root
        self._model = quantise(self._weights, name)
        self._label = f"`{Path(name).stem}` {self._model.id:08x}"

    def digits(self) -> list[Row]:
        """Adapts on the first takes of each word, and counts errors on the speaker's others."""
        speakers = _by_speaker(self._root / "digits/all.csv")
        keywords = keywords_of(next(iter(speakers.values())))
        sentences = read_corpus(self._root / "librispeech/test-clean")[::3]
        free = (c for c in sentences if not any(contains_sound(c.text, k) for k in keywords))
        other_speech = Words(list(free)[:_OTHER_SENTENCES], keywords)
        errors, false_accepts = defaultdict(list), defaultdict(list)
        last: dict[str, tuple[Model, bytes | None]] = {}
        tested = 0
        for clips in speakers.values():
            taught = [clip for clip in clips if int(clip.path.stem.rpartition("_")[2]) < _TAKES]
            rest = Words([clip for clip in clips if clip not in taught], keywords)
            tested += len(rest)
            for variant, model, profile in self._variants(taught):
                listen, last[variant] = Recogniser(model, profile).log_probs, (model, profile)
                errors[variant].append(rest.errors(model, listen))
                false_accepts[variant].append(other_speech.false_accepts(model, listen))
        return [
            Row(
                variant,
                f"{sum(errors[variant])} errors in {tested:,}"
                f" ({', '.join(map(str, errors[variant]))});"
                f" {np.mean(false_accepts[variant]):.1f} false accepts",
                len(profile or model.blob) if profile or model is not self._model else 0,
                Recogniser(model).memory_bytes + len(profile or b""),
                network_instructions(model, profile),
            )
            for variant, (model, profile) in last.items()
        ]

    def sentences(self) -> list[Row]:
        """Adapts on half of each speaker's sentences, and gives the CTC loss on the other half."""
        speakers = list(_by_speaker(self._root / "speechocean762/test.csv").values())
        costs = defaultdict(list)
        for clips in speakers[:: max(1, len(speakers) // _SENTENCE_SPEAKERS)][:_SENTENCE_SPEAKERS]:
            examiner = Examiner(clips[1::2], [])
            for variant, model, profile in self._variants(clips[::2]):
                costs[variant].append(examiner.hear(model, profile).cost)
        unadapted = np.array(next(iter(costs.values())))
        return [
            Row(
                variant,
                f"{np.mean(each):.3f} nats a phoneme"
                + f"; lower for {(each < unadapted).sum()} of {len(each)}" * bool(number),
            )
            for number, (variant, each) in enumerate(costs.items())
        ]

    def _variants(self, clips: Sequence[Clip]) -> Iterator[tuple[str, Model, bytes | None]]:
        model, weights = self._model, self._weights
        yield f"none, {self._label}", model, None
        for form in "bottleneck", "difference":
            patches = fit_patches(weights, clips, choose_sites(weights, form))
            yield f"{form} profile", model, pack_speaker(model, patches)
        yield "every weight fine-tuned", quantise(fit_every_weight(weights, clips)), None
