"""Typed keyword recognition for a small Cortex-M, and the harness that proves what it does.

docs/python-api.md describes these names. Each is imported on first use, to keep start-up quick.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ossicle.api import evaluate as evaluate
    from ossicle.audio import read_audio as read_audio
    from ossicle.budget import Budget as Budget
    from ossicle.budget import read_budget as read_budget
    from ossicle.device import Detection as Detection
    from ossicle.device import Device as Device
    from ossicle.device import Settings as Settings
    from ossicle.device import open_device as open_device
    from ossicle.errors import DeviceError as DeviceError
    from ossicle.errors import InputError as InputError
    from ossicle.errors import OssicleError as OssicleError
    from ossicle.evaluation import Conditions as Conditions
    from ossicle.evaluation import listen as listen
    from ossicle.evaluation import recognise as recognise
    from ossicle.report import write_reports as write_reports
    from ossicle.results import Results as Results
    from ossicle.results import read_results as read_results
    from ossicle.testing import Board as Board

_MODULES = {
    "api": ("evaluate",),
    "audio": ("read_audio",),
    "budget": ("Budget", "read_budget"),
    "device": ("Detection", "Device", "Settings", "open_device"),
    "errors": ("DeviceError", "InputError", "OssicleError"),
    "evaluation": ("Conditions", "listen", "recognise"),
    "report": ("write_reports",),
    "results": ("Results", "read_results"),
    "testing": ("Board",),
}
_MODULE_OF = {name: module for module, names in _MODULES.items() for name in names}

if not TYPE_CHECKING:
    __all__ = sorted(_MODULE_OF)

    def __getattr__(name):
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_MODULE_OF[name]}"), name)

    def __dir__():
        return sorted([*globals(), *_MODULE_OF])
