"""Find the user's Renode, or put conda-forge's into the cache on first use."""

import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from ossicle.errors import DeviceError
from ossicle.toolchain.cache import cached_folder, is_cached

VERSION = "1.16.1"
_FOLDER = f"renode-{VERSION}"


@dataclass(frozen=True)
class Renode:
    command: tuple[str, ...]
    environment: dict[str, str]


def _install(prefix: Path) -> None:
    import asyncio  # these are slow to import, and needed once

    import rattler

    async def fetch() -> None:
        downloads = prefix / "downloads"
        records = await rattler.solve(
            [os.environ.get("OSSICLE_CONDA_CHANNEL", "conda-forge")],
            [f"renode-cli =={VERSION}"],
            gateway=rattler.Gateway(cache_dir=downloads),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=downloads, show_progress=False)
        shutil.rmtree(downloads)

    print(f"ossicle: setting up Renode {VERSION} in {prefix} (once)", file=sys.stderr)
    try:
        if asyncio._get_running_loop() is None:
            asyncio.run(fetch())
        else:  # as in a notebook
            with ThreadPoolExecutor(1) as pool:
                pool.submit(asyncio.run, fetch()).result()
    except Exception as error:  # rattler's errors share no base
        raise DeviceError(
            f"cannot set up Renode ({' '.join(str(error).split())}): check the network, "
            "or name your own in OSSICLE_RENODE"
        ) from None
    for unused in "etc/conda/test-files", "lib/dotnet/sdk", "lib/dotnet/packs":  # 630 MB
        shutil.rmtree(prefix / unused, ignore_errors=True)


def is_installed() -> bool:
    return bool(os.environ.get("OSSICLE_RENODE")) or is_cached(_FOLDER)


def find_renode() -> Renode:
    if named := os.environ.get("OSSICLE_RENODE"):
        if not (path := shutil.which(named)):
            raise DeviceError(f"OSSICLE_RENODE names {named}, which is not a program")
        return Renode((str(Path(path).absolute()),), {})
    prefix = cached_folder(_FOLDER, _install)
    dotnet = prefix / "lib/dotnet"
    return Renode(
        (str(dotnet / "dotnet"), "exec", str(prefix / "libexec/renode-cli/Renode.dll")),
        {"DOTNET_ROOT": str(dotnet), "CONDA_PREFIX": str(prefix)},
    )
