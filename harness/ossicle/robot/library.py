"""The keywords. Their docstrings are the Libdoc page."""

from collections.abc import Mapping
from datetime import timedelta
from importlib import metadata
from pathlib import Path
from typing import Any

from robot.api import logger
from robot.api.deco import library
from robot.libraries.BuiltIn import BuiltIn

from ossicle.corpus import read_keyword_list
from ossicle.device import Detection, DeviceInfo, LinkLosses, Settings
from ossicle.errors import InputError
from ossicle.evaluation import Conditions
from ossicle.report import terminal_summary
from ossicle.results import Results
from ossicle.robot.scopes import Scopes
from ossicle.robot.units import CONVERTERS, Count, Decibels, Share, Size
from ossicle.testing.network import NetworkTrace

_FROM_VARIABLES = ("target", "port", "elf", "platform", "model")


@library(
    scope="GLOBAL",
    version=metadata.version("ossicle"),
    converters=CONVERTERS,
    auto_keywords=True,
    doc_format="MARKDOWN",
)
class Ossicle:
    """Play speech to keyword-recognition firmware, and check what it hears and what that costs.

    ```robotframework
    *** Settings ***
    Library        ossicle.robot.Ossicle
    Suite Setup    Start Board

    *** Test Cases ***
    Hears The Wake Phrase
        Set Keywords    lights out
        Play File       ${CURDIR}/lights_out.wav
        Should Hear     lights out    within=500 ms
        Should Hear Nothing
    ```

    One emulator serves the whole run. Each test starts from a reset recogniser, with the keywords
    and the evaluation that its suite's setup left. Within a test, sounds follow each other with no
    gap. Waits are in the audio's time, so the host's load changes no result.

    A failed check puts the audio, its spectrogram and the network's phonemes into the log.
    """

    def __init__(self) -> None:
        self.ROBOT_LIBRARY_LISTENER = self._scopes = Scopes()

    def start_board(
        self,
        target: str | None = None,
        *,
        model: str | None = None,
        port: str | None = None,
        baud: int | None = None,
        elf: Path | None = None,
        platform: Path | None = None,
        uart: str | None = None,
        board: str | None = None,
        toolchain: str | None = None,
        decoder: str | None = None,
        pool_bytes: int | None = None,
        timeout: timedelta | None = None,
    ) -> DeviceInfo:
        """Boots the firmware with the ten default keywords, and returns its identity.

        `target` is `renode` (the default), `qemu` or `native`, and `port` names a real
        board. The arguments are the options of `ossicle run`. `pool_bytes` is the RAM that the
        build keeps for keywords and a speaker profile.

        The variables `OSSICLE_TARGET`, `OSSICLE_PORT`, `OSSICLE_ELF`, `OSSICLE_PLATFORM`
        and `OSSICLE_MODEL` stand in for arguments that are not given, so
        `robot --variable OSSICLE_TARGET:native` moves a suite to another target.
        """
        given = {name: value for name, value in locals().items() if value and name != "self"}
        if given.pop("timeout", None) and timeout:
            given["timeout_s"] = timeout.total_seconds()
        for name in _FROM_VARIABLES:
            if value := BuiltIn().get_variable_value(f"${{OSSICLE_{name.upper()}}}"):
                given.setdefault(name, value)
        return self._scopes.start(Settings(**given)).device.info

    def stop_board(self) -> None:
        """Stops the emulator, or lets go of the port. The end of the run does so too."""
        self._scopes.close()

    def reset_board(self) -> None:
        """Forgets what was played and heard. The keywords stay."""
        self._scopes.board.reset()

    def set_keywords(self, *keywords: str, file: Path | None = None) -> None:
        """Replaces the keywords with these, and with those of a `file` that has one to a line.

        ```robotframework
        Set Keywords    lights out    open the window @0.7    ossicle [AA S IH K AH L]
        ```
        """
        if not keywords and not file:
            raise InputError("name at least one keyword, or a file of them")
        self._scopes.board.set_keywords(*keywords, *(read_keyword_list(file) if file else ()))

    def set_sensitivity(self, sensitivity: float) -> None:
        """From 0 to 1. A higher one misses less and accepts more that is false."""
        self._scopes.board.set_keywords(sensitivity=sensitivity)

    def set_speaker(self, profile: Path | None) -> None:
        """Loads a profile from `ossicle adapt`. `None` clears it."""
        self._scopes.board.set_speaker(profile)

    def play_file(
        self,
        file: Path,
        *,
        noise: Path | None = None,
        snr: Decibels | None = None,
        gain: Decibels | None = None,
        channel: int | None = None,
        seed: int = 0,
    ) -> None:
        """Plays a recording of any common format and rate.

        `noise` is a recording or a folder of them, mixed in at the ratio `snr`. `seed` picks
        the stretch of it. `gain` applies to the mix.

        ```robotframework
        Play File    stop.wav    noise=kitchen.wav    snr=10 dB    gain=-20 dB
        ```
        """
        self._scopes.board.play(
            file, noise=noise, snr_db=snr, gain_db=gain or 0, channel=channel, seed=seed
        )

    def play_silence(
        self,
        duration: timedelta,
        *,
        noise: Path | None = None,
        gain: Decibels | None = None,
        seed: int = 0,
    ) -> None:
        """Plays digital silence, or `noise` on a loop at its own level with the `gain`.

        ```robotframework
        Play Silence    1 min    noise=kitchen.wav    gain=6 dB
        ```
        """
        seconds = duration.total_seconds()
        self._scopes.board.play_silence(seconds, noise=noise, gain_db=gain or 0, seed=seed)

    def should_hear(self, keyword: str, within: timedelta | None = None) -> Detection:
        """Fails unless the next detection is `keyword`, and returns that detection.

        If there is none yet, silence is played until one comes, for up to a second. `within`
        limits the time from the word's end to its detection, with the link and the computing on
        targets that count cycles.

        ```robotframework
        ${heard} =    Should Hear    stop    within=400 ms
        Should Be True    ${heard.score} > 0.6
        ```
        """
        within_ms = None if within is None else 1000 * within.total_seconds()
        return self._scopes.board.should_hear(keyword, within_ms=within_ms)

    def should_hear_nothing(self) -> None:
        """Fails on any detection that [Should Hear] has not taken, after a second of silence."""
        self._scopes.board.should_hear_nothing()

    def output_should_match_native(self) -> None:
        """Fails unless the host build gives the same bits and detections for this test's audio."""
        self._scopes.board.should_match_native()

    def trace_network(self, file: Path, *, gain: Decibels | None = None) -> NetworkTrace:
        """Plays a recording from a reset, and returns what the network made of it on the chip.

        | Attribute | Meaning |
        |---|---|
        | `phonemes` | The likeliest at each step, such as `Y EH S` |
        | `probability_error` | The furthest that a step's probabilities are from a sum of 1 |
        | `float_difference` | The mean share of probability that the float model puts elsewhere |
        | `layer_q` | For each layer, its number of fractional bits at each step |
        """
        return self._scopes.board.trace_network(file, gain_db=gain or 0)

    def evaluate_corpus(
        self,
        *corpora: Path,
        out: Path | None = None,
        noise: Path | None = None,
        snr: Decibels | None = None,
        gain: Decibels | None = None,
        seed: int = 0,
        channel: int | None = None,
        baseline: Path | None = None,
        jobs: int = 1,
    ) -> Results:
        """Scores corpora as `ossicle eval` does, and returns the results.

        The budget keywords then judge these results, until something else is played. With `out`
        the reports are written to that folder. `snr` and `gain` each add a pass, whose figures
        have names such as `conditions.snr_10.accuracy.clip_accuracy`.
        """
        snr_db, gain_db = ([] if level is None else [level] for level in (snr, gain))
        conditions = Conditions(noise=noise or (), snr_db=snr_db, gain_db=gain_db, seed=seed)
        results = self._scopes.board.evaluate(
            corpora, out=out, conditions=conditions, channel=channel, baseline=baseline, jobs=jobs
        )
        logger.info(terminal_summary(results))
        return results

    def results_should_be_within_budget(self, budget: Path) -> None:
        """Fails if a limit of the TOML file `budget` is broken, or its figure was not measured.

        Like the other budget keywords, it judges [Evaluate Corpus] if that came last, and otherwise
        all that this test has played.
        """
        self._scopes.board.should_be_within(budget)

    def accuracy_should_be_within_budget(
        self,
        *,
        clips_right: Share | None = None,
        misses: Share | None = None,
        false_accepts_per_hour: float | None = None,
    ) -> None:
        """Needs [Evaluate Corpus]. `clips_right` is a lower limit, and the others are upper.

        ```robotframework
        Accuracy Should Be Within Budget    clips_right=90%    false_accepts_per_hour=2
        ```
        """
        most = {"miss_rate": misses, "false_accepts_per_hour": false_accepts_per_hour}
        self._hold("accuracy", most, {"clip_accuracy": clips_right})

    def cycles_should_be_within_budget(
        self,
        *,
        per_second: Count | None = None,
        worst_step: Count | None = None,
        instructions_per_second: Count | None = None,
        missed_deadlines: int | None = None,
    ) -> None:
        """`per_second` is at zero wait states. The worst step and deadlines are with them.

        ```robotframework
        Cycles Should Be Within Budget    per_second=10 M    missed_deadlines=0
        ```
        """
        most = {
            "cycles_per_second": per_second,
            "worst_step_cycles": worst_step,
            "instructions_per_second": instructions_per_second,
            "missed_deadlines": missed_deadlines,
        }
        self._hold("cost", most, {})

    def memory_should_be_within_budget(
        self, *, flash: Size | None = None, ram: Size | None = None, stack: Size | None = None
    ) -> None:
        """`flash` has the model and `ram` the stack. `stack` is its measured depth.

        ```robotframework
        Memory Should Be Within Budget    flash=128 KiB    ram=16 KiB
        ```
        """
        self._hold("memory", {"flash_bytes": flash, "ram_bytes": ram, "stack_bytes": stack}, {})

    def figure_should_be_at_most(self, name: str, limit: float) -> None:
        """Limits any figure of the results by its name in a budget file.

        ```robotframework
        Figure Should Be At Most    latency.total.p95_ms    400
        ```
        """
        self._scopes.board.should_be_within(max={name: limit})

    def figure_should_be_at_least(self, name: str, limit: float) -> None:
        """The counterpart of [Figure Should Be At Most]."""
        self._scopes.board.should_be_within(min={name: limit})

    def get_results(self) -> Results:
        """Returns what the budget keywords judge, with the fields of `results.json`."""
        return self._scopes.board.results()

    def damage_link(self, fault: str, *, times: int = 1, seed: int = 0) -> None:
        """Spoils the next audio, or the replies to it, that many `times`.

        | fault | What happens |
        |---|---|
        | `flip`, `drop`, `repeat` | Bytes are changed, lost or sent twice |
        | `noise` | Random bytes come before a frame |
        | `flood` | More comes at once than the firmware has room for |
        | `reset` | The chip restarts in mid-stream, as in a brown-out |

        What is heard must stay the same, or else the test fails with the device's error.
        """
        self._scopes.board.damage_link(fault, times=times, seed=seed)

    def get_link_losses(self) -> LinkLosses:
        """Returns this test's `bad_frames`, `lost_bytes` and `retries`."""
        return self._scopes.board.link_losses()

    def _hold(self, group: str, most: Mapping[str, Any], least: Mapping[str, Any]) -> None:
        upper, lower = (
            {f"{group}.{name}": float(limit) for name, limit in side.items() if limit is not None}
            for side in (most, least)
        )
        if not upper and not lower:
            raise InputError("give at least one limit")
        self._scopes.board.should_be_within(max=upper, min=lower)
