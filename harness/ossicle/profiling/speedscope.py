"""A profile in the file format of the speedscope viewer."""

from typing import Any

from ossicle.profiling.value import Cost, Profile


def speedscope(profile: Profile, name: str) -> dict[str, Any]:
    """One view for each of the three counts, per second of audio."""
    names = dict.fromkeys(function for stack in profile.stacks for function in stack)
    numbers = {function: number for number, function in enumerate(names)}
    views = []
    for count in Cost._fields:
        weights = [round(getattr(cost, count)) for cost in profile.stacks.values()]
        views.append(
            {
                "type": "sampled",
                "name": f"{count.replace('_', ' ')} per second of audio",
                "unit": "none",
                "startValue": 0,
                "endValue": sum(weights),
                "samples": [[numbers[function] for function in stack] for stack in profile.stacks],
                "weights": weights,
            }
        )
    return {
        "$schema": "https://www.speedscope.app/file-format-schema.json",
        "name": name,
        "exporter": "ossicle",
        "shared": {"frames": [{"name": function} for function in names]},
        "profiles": views,
    }
