"""One `ossicle session` in a real terminal, with Renode, GDB and a client on its pty."""

import re
import shlex
import shutil
import sys

import pexpect
import psutil
import pytest

from ossicle.audio import read_audio
from ossicle.demo import CORPUS
from ossicle.device import Settings, open_device

YES = CORPUS / "yes/john.flac"


def spawn(command, **options):
    return pexpect.spawn(
        command[0], command[1:], encoding="utf-8", timeout=120, dimensions=(40, 400), **options
    )


def ask(terminal, line, answer):
    terminal.sendline(line)
    terminal.expect(answer)
    return terminal.match


def listening(terminal):
    parent = psutil.Process(terminal.pid)
    return {
        tuple(socket.laddr)
        for process in (parent, *parent.children(recursive=True))
        for socket in process.net_connections("inet")
        if not socket.raddr
    }


@pytest.mark.skipif(not shutil.which("gdb-multiarch"), reason="install gdb-multiarch")
def test_a_session_by_hand(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("PROMPT_TOOLKIT_NO_CPR", "1")
    with spawn([sys.executable, "-m", "ossicle", "session"], cwd=YES.parent) as session:
        session.expect("ossicle>", timeout=300)
        session.send("play jo\t")
        session.expect("hn.flac")
        checksum = int(ask(session, "", r"(?s)heard “yes”.*checksum (\d+)\s")[1])
        ask(session, "\x1b[A", f"checksum {checksum}")  # the up arrow
        ask(session, "monitor sysbus ReadDoubleWord 0x400000", "0x2000")  # the top of the stack
        assert listening(session) == set()

        port = ask(session, "pty", r"at (/dev/\S+)\s")[1]
        ask(session, "step", "is lent to")
        with open_device(Settings(port=port)) as client:
            assert client.decode([read_audio(YES)]).checksum == checksum
        session.sendline("pty off")

        attach = ask(session, "gdb 0", r"(gdb-multiarch .*127\.0\.0\.1:(\d+)')")
        assert listening(session) == {("127.0.0.1", int(attach[2]))}
        with spawn([*shlex.split(attach[1]), "-nx", "-ex", "set style enabled off"]) as gdb:
            ask(gdb, "break oss_decoder_step", "Breakpoint 1 at")
            ask(gdb, "continue", "Continuing")
            session.sendline("play")
            gdb.expect("Breakpoint 1, oss_decoder_step")
            ask(gdb, "print *(int *)0", re.escape("$1 = 0"))  # a debugger may look anywhere
            ask(session, "reset", "stopped in GDB")
            gdb.sendline("delete 1")
            ask(gdb, "detach", "detached")
        session.expect("ossicle>")
        ask(session, f"play {YES}", f"checksum {checksum}")

        emulators = psutil.Process(session.pid).children(recursive=True)
        session.sendline("quit")
        session.expect(pexpect.EOF)
        assert session.wait() == 0
    assert emulators and not any(process.is_running() for process in emulators)
    assert "+gdb 0" in (tmp_path / "ossicle/session-history").read_text()
