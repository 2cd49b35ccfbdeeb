"""Start whatever is behind a device. Each target's module is imported only when it is used."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path

from ossicle.device.client import Device
from ossicle.device.configuration import Configuration
from ossicle.device.emulator import Emulator
from ossicle.device.firmware import build_image
from ossicle.device.link import Link
from ossicle.device.settings import Settings
from ossicle.model import load_model
from ossicle.toolchain.compiler import compiler_version
from ossicle.toolchain.cross import build_id


def start_emulator(
    settings: Settings, stack: ExitStack, image: Callable[[], Path]
) -> tuple[Link, Path, dict[str, str]]:
    """The link, the ELF and the emulator's version. `image` is called while Renode starts."""
    from ossicle.toolchain.elf import flash_contents

    if settings.elf:
        flash_contents(settings.elf)  # refuses what is no image, before any long work
    if settings.target == "qemu":
        from ossicle.device.qemu import QemuLink, qemu_version

        tools, elf = {"qemu": qemu_version()}, image()
        link = QemuLink(stack.enter_context(closing(Emulator("QEMU"))), settings.built_for, elf)
        link.timeout_s = settings.timeout_s
        return link, elf, tools
    from ossicle.device.renode.link import RenodeLink

    emulator = stack.enter_context(closing(Emulator("Renode")))
    renode = RenodeLink(emulator, settings.timeout_s, tuned=not settings.platform)
    elf = image()
    renode.load(elf, settings.platform, settings.uart)
    return renode, elf, {"renode": renode.version}


def _open_port(configuration: Configuration, url: str, stack: ExitStack) -> Device:
    from ossicle.device.port import PortLink

    settings = configuration.settings
    link = stack.enter_context(closing(PortLink(url, settings.baud, settings.timeout_s)))
    device = Device(link, configuration, settings.elf)
    if not settings.elf:  # the board may hold just what these settings build
        elf = build_image(configuration)
        if build_id(elf) == int(device.info.build_id, 16):
            device.info = replace(device.info, elf=elf)
    return device


@contextmanager
def open_device(settings: Settings | None = None) -> Iterator[Device]:
    """A running recogniser. Tools are set up and the firmware is built on first use."""
    settings = settings or Settings()
    configuration = Configuration.of(settings, load_model(settings.model))
    with ExitStack() as stack:
        if settings.port:
            yield _open_port(configuration, settings.port, stack)
        elif settings.target == "native":
            from ossicle.device.native import NativeLink

            link = NativeLink(configuration.model, configuration.pool_bytes)
            yield Device(link, configuration, tools={"zig": compiler_version("zig")})
        else:
            emulated, elf, tools = start_emulator(
                settings, stack, lambda: settings.elf or build_image(configuration)
            )
            if not settings.elf:
                tools[settings.toolchain] = compiler_version(settings.toolchain)
            yield Device(emulated, configuration, elf, tools)
