"""A board under test. The Robot Framework library and the pytest plugin are thin over it."""

from ossicle.testing.board import Board
from ossicle.testing.rack import Rack

__all__ = ["Board", "Rack"]
