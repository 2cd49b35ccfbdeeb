from contextlib import closing

import pytest

from ossicle.audio import read_audio
from ossicle.demo import CORPUS
from ossicle.device import Device, Settings, open_device
from ossicle.device.configuration import Configuration
from ossicle.device.emulator import Emulator
from ossicle.device.firmware import build_image
from ossicle.device.renode.link import RenodeLink
from ossicle.model import load_model


@pytest.fixture(scope="session")
def word():
    """Not a whole number of steps."""
    pcm = read_audio(CORPUS / "yes/john.flac")
    return pcm[: len(pcm) // 640 * 640 - 123]


@pytest.fixture
def native():
    with open_device(Settings(target="native")) as device:
        yield device


@pytest.fixture(scope="package")
def renode():
    """One Renode for all these tests. Each loads a new board into it."""
    with closing(Emulator("Renode")) as emulator:
        yield RenodeLink(emulator, timeout_s=60)


@pytest.fixture
def boot(renode):
    def boot(elf=None, **changes):
        settings = Settings(**changes)
        configuration = Configuration.of(settings, load_model(settings.model))
        elf = elf or build_image(configuration)
        renode.load(elf, settings.platform, settings.uart)
        return Device(renode, configuration, elf)

    return boot
