"""The C engine on the host."""

from ossicle.engine.native import features, library

__all__ = ["features", "library"]
