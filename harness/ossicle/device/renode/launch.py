"""Start Renode with the extension, in a folder of its own and with no network port."""

import shutil
from pathlib import Path

from ossicle.device.emulator import Emulator
from ossicle.device.renode.install import VERSION, find_renode
from ossicle.paths import cache_dir
from ossicle.toolchain.cache import cached_folder, fingerprint, is_cached

_SOURCES = sorted(Path(__file__).parent.glob("*.cs"))
_CONFIG = "[general]\ncompiler-cache-enabled = True\n"
_COMPILED = "renode/compiler-cache"  # under Renode's settings folder
_ENVIRONMENT = {
    "DOTNET_EnableDiagnostics": "0",  # no debugger's socket
    "DOTNET_LTTNG": "0",
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
    "RENODE_CI_MODE": "NO",  # which would turn the compiler's cache off
}
# For a quick start and a hot path that is all native or ours.
_TUNING = {
    "DOTNET_EnableWriteXorExecute": "0",
    "DOTNET_TieredPGO": "0",
    "DOTNET_TC_CallCounting": "0",  # optimising Renode as it runs would cost more than it saves
    "DOTNET_gcConcurrent": "0",
    "DOTNET_GCgen0size": "400000",  # 4 MiB
}


def _compiled_name() -> str:
    return f"extension/{fingerprint([VERSION, *find_renode().command, *_SOURCES])}"


def launch(emulator: Emulator, tuned: bool) -> None:
    """Returns at once. The extension speaks first, when it is ready."""
    renode, folder = find_renode(), emulator.folder
    for source in _SOURCES:
        shutil.copyfile(source, folder / source.name)
    (folder / "config").write_text(_CONFIG)
    if is_cached(name := _compiled_name()):
        shutil.copytree(cache_dir() / name, folder / _COMPILED)
    include = " ".join(["include", *(f"@{source.name}" for source in _SOURCES)])
    connect = f"emulation ConnectHarness {emulator.input_fd} {emulator.output_fd}"
    # Without --console, the monitor would listen on every network interface.
    options = ["--console", "--disable-gui", "--plain", "--config", "config"]
    emulator.start(
        [*renode.command, *options, "-e", f"{include}; {connect}"],
        _ENVIRONMENT
        | (_TUNING if tuned else {})
        | renode.environment
        | {"TMPDIR": str(folder), "XDG_CONFIG_HOME": str(folder)},
        on_stdio=False,
    )


def keep_compiled_extension(emulator: Emulator) -> None:
    """Compiling it takes longer than the rest of Renode's start."""
    if (compiled := emulator.folder / _COMPILED).is_dir():

        def copy(folder: Path) -> None:
            shutil.copytree(compiled, folder, dirs_exist_ok=True)

        cached_folder(_compiled_name(), copy)
