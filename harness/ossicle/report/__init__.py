"""The reports of a run. They read only the results value, and need no emulator."""

from ossicle.report.folder import prepare, write_reports
from ossicle.report.terminal import terminal_summary

__all__ = ["prepare", "terminal_summary", "write_reports"]
