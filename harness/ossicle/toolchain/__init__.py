"""Turn the C sources into host libraries and firmware images, cached by content."""

from ossicle.toolchain.host import host_library

__all__ = ["host_library"]
