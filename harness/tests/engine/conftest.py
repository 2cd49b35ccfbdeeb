import numpy as np
import pytest

from ossicle.audio import read_audio


@pytest.fixture(scope="session")
def speech(sample):
    files = sorted((sample / "sentences").rglob("*.flac"))[::8]
    return np.concatenate([read_audio(file) for file in files])
