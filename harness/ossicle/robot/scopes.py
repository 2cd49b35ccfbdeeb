"""What a suite's setup leaves holds for its tests. What a test changes ends with it."""

from dataclasses import dataclass
from typing import ClassVar

from robot.api import logger

from ossicle.device import Settings
from ossicle.errors import InputError
from ossicle.results import Results
from ossicle.testing import Board, Rack


@dataclass(frozen=True)
class _State:
    settings: Settings | None = None
    evaluation: Results | None = None


class Scopes:
    """A listener that resets the board as each test and suite begins and ends."""

    ROBOT_LISTENER_API_VERSION: ClassVar = 3

    def __init__(self) -> None:
        self._rack = Rack()
        self._outer: list[_State] = []
        self._state = _State()
        self._board: Board | None = None  # None until this scope first uses it

    def start(self, settings: Settings) -> Board:
        self._state, self._board = _State(settings), None
        return self.board

    @property
    def board(self) -> Board:
        if self._board is None:
            if self._state.settings is None:
                raise InputError("no board is running: use Start Board first")
            self._board = self._rack.board(self._state.settings)
            self._board.evaluation = self._state.evaluation
            self._board.attach = lambda html: logger.info(html, html=True)
        return self._board

    def _enter(self, *_: object) -> None:
        if self._board:
            self._state = _State(self._board.device.settings, self._board.evaluation)
        self._outer.append(self._state)
        self._board = None

    def _leave(self, *_: object) -> None:
        self._state, self._board = self._outer.pop() if self._outer else _State(), None

    start_suite = start_test = _enter
    end_suite = end_test = _leave

    def close(self) -> None:
        self._rack.close()
        self._state, self._board = _State(), None
