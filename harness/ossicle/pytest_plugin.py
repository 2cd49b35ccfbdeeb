"""Fixtures that give a test a board. pytest loads this for every run, so it imports little."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from ossicle import Board, Settings
    from ossicle.testing import Rack

_OPTIONS = {
    "target": "renode (the default), qemu or native",
    "port": "a real board's serial device or pyserial URL",
    "elf": "your own firmware",
    "platform": "a Renode platform file for it",
    "model": "a model's name or file",
}


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("ossicle", "keyword recognition firmware")
    for name, text in _OPTIONS.items():
        group.addoption(f"--ossicle-{name}", metavar=name.upper(), help=text)


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "ossicle(**settings): fields of ossicle.Settings to change")


@pytest.fixture(scope="session")
def ossicle_settings(pytestconfig: pytest.Config) -> Settings:
    """The settings from the --ossicle-* options. Override it to change them for every test."""
    from ossicle import Settings

    given = {name: pytestconfig.getoption(f"ossicle_{name}") for name in _OPTIONS}
    return Settings(**{name: value for name, value in given.items() if value})


@pytest.fixture(scope="session")
def _ossicle_rack() -> Iterator[Rack]:
    from ossicle.testing import Rack

    rack = Rack()
    yield rack
    rack.close()


@pytest.fixture
def ossicle_board(
    request: pytest.FixtureRequest,
    ossicle_settings: Settings,
    _ossicle_rack: Rack,
    tmp_path_factory: pytest.TempPathFactory,
) -> Board:
    """A reset ossicle.Board. One emulator serves the session."""

    def attach(html: str) -> None:
        page = tmp_path_factory.mktemp("ossicle") / "failure.html"
        page.write_text(f'<!doctype html><meta charset="utf-8">{html}', encoding="utf-8")
        request.node.add_report_section("call", "audio and plot", page.as_uri())

    for marker in reversed(list(request.node.iter_markers("ossicle"))):
        ossicle_settings = replace(ossicle_settings, **marker.kwargs)
    board = _ossicle_rack.board(ossicle_settings)
    board.attach = attach
    return board
