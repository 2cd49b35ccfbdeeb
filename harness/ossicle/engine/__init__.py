"""The C engine on the host."""

from ossicle.engine.native import Recogniser, features, library, log_probs, memory_bytes, sources

__all__ = ["Recogniser", "features", "library", "log_probs", "memory_bytes", "sources"]
