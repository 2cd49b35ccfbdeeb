"""Where the firmware's instructions and cycles go: by stage, layer, function and call stack."""

from ossicle.profiling.recorder import record_profile, stage_costs
from ossicle.profiling.speedscope import speedscope
from ossicle.profiling.value import STAGES, Cost, Profile

__all__ = ["STAGES", "Cost", "Profile", "record_profile", "speedscope", "stage_costs"]
