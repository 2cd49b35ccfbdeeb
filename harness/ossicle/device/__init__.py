"""A recogniser behind the UART protocol, whichever target runs it."""

from ossicle.device.client import Device
from ossicle.device.faults import LINK_FAULTS
from ossicle.device.firmware import build_firmware
from ossicle.device.settings import TARGETS, Settings
from ossicle.device.targets import open_device
from ossicle.device.values import STEP_S, Decode, Detection, DeviceInfo, LinkLosses, Trace
from ossicle.toolchain.boards import BOARDS
from ossicle.toolchain.cross import TOOLCHAINS

__all__ = [
    "BOARDS",
    "LINK_FAULTS",
    "STEP_S",
    "TARGETS",
    "TOOLCHAINS",
    "Decode",
    "Detection",
    "Device",
    "DeviceInfo",
    "LinkLosses",
    "Settings",
    "Trace",
    "build_firmware",
    "open_device",
]
