"""The byte stream to a device's UART, whatever is behind it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from ossicle.errors import DeviceError, InputError

# Requests at a time on a link that can neither lose nor hurry bytes.
LOCKSTEP_WINDOW = 256


class Link(ABC):
    window: int  # requests that may be sent before their replies are read
    timeout_s: float | None = None  # for which the device may stay silent; None is for ever
    is_lockstep = False  # silence is certain at once, and needs no waiting

    @abstractmethod
    def send(self, bursts: Sequence[bytes]) -> None:
        """A lockstep link lets the device finish with each burst before it gets the next."""

    @abstractmethod
    def receive(self) -> bytes:
        """The next bytes from the device, or none if it has gone quiet."""

    def failure(self, message: str) -> DeviceError:
        """An error with whatever the link knows of the cause."""
        return DeviceError(message)

    def restart(self) -> None:
        """Reset the chip."""
        raise InputError("only the renode and native targets can restart the chip")

    def monitor(self, command: str) -> str:
        raise InputError("only the renode target has a monitor")
