"""From per-step cycle counts to finish times, missed deadlines, load and the lowest clock."""

from ossicle.timing.schedule import Schedule, lowest_clock_hz, schedule

__all__ = ["Schedule", "lowest_clock_hz", "schedule"]
