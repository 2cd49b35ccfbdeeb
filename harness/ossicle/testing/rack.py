"""One board for many tests, as starting an emulator takes seconds."""

from dataclasses import replace

from ossicle.device import Settings
from ossicle.errors import OssicleError
from ossicle.testing.board import Board

_SENT_OVER_THE_UART = ("keywords", "sensitivity", "decoder", "speaker", "near_misses")


class Rack:
    def __init__(self) -> None:
        self._board: Board | None = None

    def board(self, settings: Settings) -> Board:
        """A reset board with these settings. It is started anew only if it has to be."""
        settings = replace(settings, near_misses=True)
        if self._board is None or not _reuse(self._board, settings):
            self.close()
            self._board = Board(settings)
        return self._board

    def close(self) -> None:
        board, self._board = self._board, None
        if board:
            board.close()


def _reuse(board: Board, wanted: Settings) -> bool:
    device = board.device
    sent = {name: getattr(device.settings, name) for name in _SENT_OVER_THE_UART}
    if replace(wanted, **sent) != device.settings or device.pending_faults:
        return False
    try:
        board.reset()
        device.change(**{name: getattr(wanted, name) for name in _SENT_OVER_THE_UART})
    except OssicleError:  # the last test left it dead, or these keywords need a larger build
        return False
    return True
