"""The failures that Ossicle reports to its users, each with its exit status."""


class OssicleError(Exception):
    """A failure whose message is meant for the user."""

    exit_status = 3


class InputError(OssicleError):
    """Bad input or usage. The message is one line that names the cause."""

    exit_status = 2


class DeviceError(OssicleError):
    """The device or a tool failed."""
