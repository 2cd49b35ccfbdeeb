"""Training and fine-tuning. Nothing else in Ossicle imports PyTorch."""

import importlib.util

from ossicle.errors import DeviceError


def require_torch() -> None:
    if importlib.util.find_spec("torch") is None:
        raise DeviceError(
            "this needs PyTorch: install Ossicle with its train extra, or pip install torch"
        )
