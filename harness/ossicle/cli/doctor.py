"""ossicle doctor: try each tool, and say how to get what is missing."""

import argparse
import platform
import shutil
import tempfile
from collections.abc import Callable

import numpy as np

from ossicle.device import Settings, open_device
from ossicle.device.qemu import qemu_version
from ossicle.device.renode.install import is_installed
from ossicle.errors import DeviceError, OssicleError
from ossicle.paths import cache_dir
from ossicle.toolchain.compiler import compiler_version

_NEEDED_GB = 2  # at the peak of Renode's set-up


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--set-up", action="store_true", help="fetch Renode now, if it is missing")


def _cache() -> str:
    folder = cache_dir()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise DeviceError(f"{folder}: {error.strerror}; name another in OSSICLE_CACHE") from None
    free_gb = shutil.disk_usage(folder).free / 1e9
    if free_gb < _NEEDED_GB and not is_installed():
        raise DeviceError(f"{folder} has {free_gb:.1f} GB free, and Renode needs {_NEEDED_GB}")
    return f"{folder}, {free_gb:.0f} GB free"


def _runs(target: str) -> str:
    with open_device(Settings(target=target)) as device:
        device.decode([np.zeros(1600, np.int16)])
        return ", ".join(f"{name} {version}" for name, version in device.info.tools.items())


def _renode(may_fetch: bool) -> str:
    if may_fetch or is_installed():
        return _runs("renode")
    return "not set up yet: the first run fetches it from conda-forge, and so does --set-up"


def _package(name: str, extra: str) -> str:
    from importlib.metadata import PackageNotFoundError, version

    try:
        return f"{name} {version(name)}"
    except PackageNotFoundError:
        raise DeviceError(f"pip install 'ossicle[{extra}]'") from None


def run(args: argparse.Namespace) -> int:
    required: dict[str, Callable[[], str]] = {
        "system": lambda: (
            f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"
        ),
        "cache": _cache,
        "--target native": lambda: _runs("native"),
        "--target renode": lambda: _renode(args.set_up),
    }
    optional: dict[str, Callable[[], str]] = {
        "--target qemu": lambda: f"qemu {qemu_version()}",
        "--toolchain gcc": lambda: f"gcc {compiler_version('gcc')}",
        "train, compress, adapt": lambda: _package("torch", "train"),
        "--scheduler": lambda: _package("distributed", "cluster"),
    }
    status = 0
    for name, check in (required | optional).items():
        try:
            verdict, text = "ok", check()
        except (OssicleError, OSError) as error:
            verdict, text = "FAILED" if name in required else "absent", str(error)
            status = DeviceError.exit_status if name in required else status
        print(f"{verdict:7}{name:24}{text}", flush=True)
    return status
