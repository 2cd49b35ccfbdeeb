"""The Robot Framework library. Import it with `Library    ossicle.robot.Ossicle`."""

from ossicle.robot.library import Ossicle

__all__ = ["Ossicle"]
