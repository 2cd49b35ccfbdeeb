"""Where a session's commands come from: a person at a terminal, or a script."""

from collections.abc import Iterable

import platformdirs
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import NestedCompleter, PathCompleter, WordCompleter
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.patch_stdout import patch_stdout

from ossicle.device import STEP_S
from ossicle.errors import InputError
from ossicle.report.words import printable
from ossicle.session.commands import COMMANDS, Session
from ossicle.session.view import WATCHES


def run_script(session: Session, lines: Iterable[str]) -> None:
    """Each command finishes before the next. The first that fails ends the session."""
    for line in lines:
        session.execute(line)
        session.player.wait()
        if session.is_over:
            return


def run_prompt(session: Session) -> None:
    files = PathCompleter(expanduser=True)
    arguments = {
        **dict.fromkeys(COMMANDS),
        **dict.fromkeys(("play", "load", "speaker"), files),
        "watch": WordCompleter([*WATCHES, "all", "off"]),
        "pty": WordCompleter(["off"]),
    }

    def toolbar() -> str:
        if session.player.has_failed and not prompt.app.is_done:
            prompt.app.exit(result="")  # so that the loop below reports it at once
        return _status(session)

    prompt: PromptSession[str] = PromptSession(
        "ossicle> ",
        history=_history(),
        completer=NestedCompleter(arguments),
        complete_while_typing=False,
        bottom_toolbar=toolbar,
        refresh_interval=0.2,
        reserve_space_for_menu=3,
    )
    session.show("Type 'help' for the commands. Tab completes, and Ctrl-D leaves.")
    with patch_stdout():
        while not session.is_over:
            try:
                session.player.wait(0)
                session.execute(_read(prompt))
            except InputError as error:
                session.show(printable(str(error)))
            except KeyboardInterrupt:  # in a command that waits for a core that GDB holds
                session.show("interrupted")


def _read(prompt: PromptSession[str]) -> str:
    try:
        return prompt.prompt()
    except KeyboardInterrupt:
        return "pause"
    except EOFError:
        return "quit"


def _history() -> History:
    try:
        path = platformdirs.user_state_path("ossicle", ensure_exists=True) / "session-history"
        path.touch(0o600)
    except OSError:  # a read-only home
        return InMemoryHistory()
    return FileHistory(path)


def _status(session: Session) -> str:
    player, settings = session.player, session.device.settings
    parts = [session.device.info.target, f"sensitivity {settings.sensitivity:g}"]
    if player.path:
        state = "playing" if player.playing else "stopped"
        parts.append(f"{state} at {player.steps_played * STEP_S:.2f} s of {printable(player.path)}")
    return " | ".join(parts)
