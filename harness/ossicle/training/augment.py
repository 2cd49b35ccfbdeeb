"""Other voices, rooms, microphones, levels and noise, all applied to log mel features."""

import math
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from ossicle.engine import features
from ossicle.engine.settings import BANDS, HOP_SAMPLES, SAMPLE_RATE_HZ, emphasis_gains
from ossicle.training import made_noise
from ossicle.training.recipe import Recipe
from ossicle.training.speech import Features

_NATS_PER_DB = math.log(10) / 10
_FRAME_S = HOP_SAMPLES / SAMPLE_RATE_HZ
_ECHO_FRAMES = 28
_BANDS = torch.arange(BANDS, dtype=torch.float32)
_RIPPLES = torch.cos(torch.arange(1, 9)[:, None] * math.pi * (_BANDS + 0.5) / BANDS)
_RIPPLE_NATS = torch.tensor([0.9, 0.6, 0.4, 0.3, 0.25, 0.2, 0.15, 0.15])
_UNDO_EMPHASIS = torch.from_numpy(1 / emphasis_gains()).float()


class Augmenter:
    """Takes rows whose speech has a level of 0, and gives features as the engine would."""

    def __init__(self, noises: Sequence[Features], recipe: Recipe) -> None:
        seconds = max(20, int(sum(map(len, noises)) * _FRAME_S) // 6)
        white, events = features(made_noise.hiss(seconds)), features(made_noise.events(seconds))
        pink = white - np.linspace(0, 5 * 256, BANDS).astype(np.int16)
        every_noise = np.concatenate([*noises, white, pink, events])
        self._noise = torch.from_numpy(every_noise / 256).float().exp()
        unit_power = np.exp(white / 256).mean(0) / made_noise.HISS_RMS**2
        self._rounding = torch.from_numpy(unit_power / 12).float()
        self._masking, self._noisy = recipe.masking, recipe.noisy

    def __call__(self, speech: Tensor, sounding: Tensor, seed: int) -> Tensor:
        """`speech` is [rows, frames, bands] in nats; `sounding` is 0 between the takes."""
        self._rng = torch.Generator().manual_seed(seed)
        self._rows = len(speech)
        # The factor squeezes or widens the range of levels, as gain control and codecs do.
        power = (
            (speech @ (self._warp() * self._uniform(0.88, 1.1))).exp_().mul_(sounding[..., None])
        )
        self._reverberate(power[: self._rows // 5])
        # In some rows the sound stops dead between takes, as it does when a clip is flushed.
        live = torch.maximum(sounding, self._chance(0.7)[:, 0])[..., None]
        power = power.addcmul_(*self._noise_beside(power)).mul_(live)
        gain = (self._level() + self._equaliser() + self._band_limits()).exp()
        heard = torch.addcmul(self._rounding * live, power, gain).clamp_(min=1).log_()
        return self._mask(heard)

    def _uniform(self, low: float, high: float) -> Tensor:
        return low + (high - low) * torch.rand(self._rows, 1, 1, generator=self._rng)

    def _chance(self, share: float) -> Tensor:
        return (self._uniform(0, 1) < share).float()

    def _warp(self) -> Tensor:
        """A longer or shorter vocal tract moves each band by up to about two."""
        shift = (self._uniform(-1.3, 1.3) + self._uniform(-0.9, 0.9)) * -torch.expm1(-_BANDS / 9)
        bend = self._uniform(-0.5, 0.5) * torch.sin(2 * math.pi * _BANDS / BANDS)
        source = (_BANDS + shift + bend).clamp(0, BANDS - 1)
        return (1 - (_BANDS[:, None] - source).abs()).clamp(min=0)

    def _reverberate(self, power: Tensor) -> None:
        rows, frames = power.shape[:2]
        decay = 60 * _NATS_PER_DB * _FRAME_S / self._uniform(0.15, 0.8)[:rows]
        wet = (self._uniform(-18, 2)[:rows] * _NATS_PER_DB).exp()
        lag = torch.arange(frames)[:, None] - torch.arange(frames) - 1.0
        echoes = (
            (-decay * lag.clamp(0, _ECHO_FRAMES)).exp_().mul_((lag >= 0) & (lag < _ECHO_FRAMES))
        )
        flutter = torch.empty_like(power).uniform_(0.3, 1.7, generator=self._rng)
        power.addcmul_(echoes @ power, flutter * wet * -torch.expm1(-decay)).div_(1 + wet)

    def _noise_beside(self, speech: Tensor) -> tuple[Tensor, Tensor]:
        """Noise, and the factor on it. It is loud in a row with no speech.

        An SNR is of the samples. After pre-emphasis, hiss stands some 12 dB higher against speech.
        """
        frames = speech.shape[1]
        starts = torch.randint(len(self._noise) - frames, (self._rows, 1), generator=self._rng)
        index = (starts + torch.arange(frames)).flatten()
        noise = self._noise.index_select(0, index).view(self._rows, frames, BANDS)
        noise *= self._equaliser().exp()
        spectrum, noise_spectrum = speech.sum(1, keepdim=True), noise.mean(1, keepdim=True)
        even = spectrum @ _UNDO_EMPHASIS / spectrum.sum(2) / (noise_spectrum @ _UNDO_EMPHASIS)
        loud = self._chance(self._noisy) > 0
        snr_db = torch.where(loud, self._uniform(5, 27), self._uniform(27, 65))
        beside = even[..., None] * (-snr_db * _NATS_PER_DB).exp()
        alone = (self._uniform(-10, 4) * _NATS_PER_DB).exp() / noise_spectrum.sum(2, keepdim=True)
        return noise, torch.where(beside.isfinite(), beside, alone)

    def _level(self) -> Tensor:
        usual = self._uniform(21.5, 25.5) + self._uniform(-1.5, 1.5)
        return torch.where(self._chance(0.8) > 0, usual, self._uniform(14, 22))

    def _equaliser(self) -> Tensor:
        weights = torch.randn(self._rows, 1, len(_RIPPLES), generator=self._rng) * _RIPPLE_NATS
        return weights @ _RIPPLES * self._uniform(0.2, 1.3)

    def _band_limits(self) -> Tensor:
        """Telephone audio, and microphones with no bass. A steep filter leaves a level floor."""
        kind = self._uniform(0, 1)
        telephone, dull, thin = kind < 0.12, kind > 0.94, (kind > 0.84) & (kind < 0.94)
        top = torch.where(telephone, self._uniform(26.8, 29.8), self._uniform(28, 39))
        bottom = torch.where(telephone, self._uniform(2.5, 5), self._uniform(0, 5))
        high = (_BANDS - top).clamp(min=0) * self._uniform(2, 14) * (telephone | dull)
        low = (bottom - _BANDS).clamp(min=0) * self._uniform(1, 8) * (telephone | thin)
        return -high.minimum(self._uniform(7, 20)) - low.minimum(self._uniform(6, 13))

    def _mask(self, heard: Tensor) -> Tensor:
        mean = heard.mean(2, keepdim=True)
        for _ in range(2):
            near = (_BANDS - self._uniform(0, BANDS)).abs() < self._uniform(-2, 2.5 * self._masking)
            heard = torch.where(near, mean, heard)
        lost = torch.rand(*heard.shape[:2], 1, generator=self._rng) < 0.015 * self._masking
        return torch.where(lost | lost.roll(1, 1), heard.roll(2, 1), heard)
