"""The session's commands. Each is a `do_` method, whose docstring is its line of help."""

import difflib
import os
import re
import shlex
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from ossicle.device import Device
from ossicle.device.pty import offer_pty
from ossicle.errors import InputError
from ossicle.report.words import printable
from ossicle.session import debugger
from ossicle.session.player import Player
from ossicle.session.view import WATCHES

_DEFAULT_GDB_PORT = 3333


class Session:
    def __init__(
        self, device: Device, show: Callable[[str], None], channel: int | None, paced: bool
    ) -> None:
        self.device, self.show = device, show
        self.player = Player(device, show, channel, paced)
        self.is_over = False
        self._gdb_port: int | None = None
        self._pty: Path | None = None
        self._offer = ExitStack()

    def execute(self, line: str) -> None:
        if line.strip() and not line.lstrip().startswith("#"):
            typed, *rest = line.strip().split(maxsplit=1)
            name = _ALIASES.get(typed.lower(), typed.lower())
            if name not in COMMANDS:
                nearest = difflib.get_close_matches(name, COMMANDS, 1)
                raise InputError(f"no command {typed!r}: try '{(nearest or ['help'])[0]}'")
            COMMANDS[name](self, "".join(rest))

    def close(self) -> None:
        with suppress(InputError):
            self.player.pause()
        self._offer.close()

    def _take_device(self) -> None:
        if self._pty:
            raise InputError(f"the UART is lent to {self._pty}: take it back with 'pty off'")
        self.player.pause()

    def do_play(self, file: str) -> None:
        """[FILE]: play a file from a reset; with none, go on from a pause or play it again"""
        if file:
            self.do_load(file)
        self._take_device()
        self.player.play()

    def do_load(self, file: str) -> None:
        """FILE: stop at the start of a file, ready to step"""
        self._take_device()
        self.player.load(_path(file))

    def do_pause(self, _: str) -> None:
        """: stop playing; Ctrl-C does so too"""
        self.player.pause()

    def do_step(self, steps: str) -> None:
        """[N]: play one 40 ms frame of audio, or N, and show each"""
        self._take_device()
        self.player.play(_whole_number(steps, 1))

    def do_watch(self, what: str) -> None:
        """[WHAT...] | off: show each step's phonemes, scores, q or load; default: all four"""
        names = set(what.lower().replace(",", " ").split()) or {"all"}
        if unknown := names - {*WATCHES, "all", "off"}:
            raise InputError(f"cannot watch {min(unknown)!r}: choose from {', '.join(WATCHES)}")
        self.player.watched = set(WATCHES) if "all" in names else names - {"off"}

    def do_keywords(self, texts: str) -> None:
        """[TEXT, TEXT...]: show the keywords, or replace them and reset"""
        if texts:
            parts = re.split(r"(?<!\d),|,(?!\d)", texts)  # not in 1,000 or @0,7
            self._change(keywords=[part.strip() for part in parts if part.strip()])
        self.show(printable(", ".join(self.device.settings.keywords)))

    def do_sensitivity(self, value: str) -> None:
        """[X]: show the sensitivity, or set it from 0 to 1 and reset"""
        if value:
            try:
                self._change(sensitivity=float(value.replace(",", ".")))
            except ValueError:
                raise InputError(f"{value!r} is not a number from 0 to 1") from None
        self.show(f"sensitivity {self.device.settings.sensitivity:g}")

    def do_speaker(self, file: str) -> None:
        """FILE | off: load a speaker profile or drop it, and reset"""
        self._change(speaker=None if file == "off" else _path(file))

    def do_reset(self, _: str) -> None:
        """: reset the recogniser, and go back to the start of the file"""
        self._change()

    def _change(self, **settings: object) -> None:
        self._take_device()
        self.player.rewind()
        self.device.change(**settings)

    def do_monitor(self, command: str) -> None:
        """COMMAND: pause, and pass a command to Renode's monitor"""
        debugger.check_monitor_command(command)
        self._take_device()
        if answer := self.device.monitor(command or "help"):
            self.show(answer)

    def do_gdb(self, port: str) -> None:
        """[PORT]: let GDB attach, on loopback only; default 3333, and 0 takes any free port"""
        if self._gdb_port is None:
            self._take_device()
            self._gdb_port = debugger.serve_gdb(self.device, _whole_number(port, _DEFAULT_GDB_PORT))
        elf, attach = str(self.device.info.elf), f"target remote 127.0.0.1:{self._gdb_port}"
        self.show(f"In another terminal: {shlex.join(['gdb-multiarch', elf, '-ex', attach])}")

    def do_pty(self, state: str) -> None:
        """[off]: lend the UART to a pseudo-terminal, or take it back"""
        if state not in ("", "on", "off"):
            raise InputError("use 'pty' or 'pty off'")
        if state == "off":
            self._pty = None
            self._offer.close()
            return
        if self._pty is None:
            self.player.rewind()
            self._pty = self._offer.enter_context(offer_pty(self.device))
        self.show(f"The UART is at {self._pty}")

    def do_help(self, _: str) -> None:
        """: list the commands"""
        for name in COMMANDS:
            arguments, text = help_of(name)
            self.show(f"  {name} {arguments}".ljust(28) + f" {text}")

    def do_quit(self, _: str) -> None:
        """: stop the emulator and leave; Ctrl-D does so too"""
        self.is_over = True


COMMANDS: dict[str, Callable[[Session, str], None]] = {
    name.removeprefix("do_"): method for name, method in vars(Session).items() if name[:3] == "do_"
}
_ALIASES = {
    "exit": "quit",
    "continue": "play",
    "resume": "play",
    "keyword": "keywords",
    "?": "help",
}


def help_of(name: str) -> tuple[str, str]:
    """A command's arguments, and what it does."""
    arguments, _, text = (COMMANDS[name].__doc__ or "").partition(": ")
    return arguments, text


def _path(typed: str) -> str:
    """The rest of the line, also as a terminal quotes a file that is dropped on it."""
    if not typed:
        raise InputError("name a file")
    if not os.path.exists(typed):  # noqa: PTH110 (a name may be too long for Path.exists)
        with suppress(ValueError):
            (typed,) = shlex.split(typed)
    return os.path.expanduser(typed)  # noqa: PTH111 (it leaves an unknown ~name as it is)


def _whole_number(typed: str, default: int) -> int:
    if not re.fullmatch("[0-9]{0,9}", typed):
        raise InputError(f"{typed!r} is not a whole number")
    return int(typed or default)
