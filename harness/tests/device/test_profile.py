import json

import pytest

from ossicle.cli.main import main
from ossicle.errors import InputError
from ossicle.profiling import record_profile, stage_costs


def test_a_profile_adds_up_to_what_the_firmware_reports(boot, word):
    device = boot()
    profile = record_profile(device, word)
    device.feed(word)
    decode = device.result()
    for count in "instructions", "cycles", "cycles_with_waits":
        total = getattr(profile.total, count)
        assert total == pytest.approx(getattr(decode, count).sum() / profile.seconds, rel=0.001)
        for table in profile.stages, profile.functions:
            assert sum(getattr(cost, count) for cost in table.values()) == pytest.approx(total)
    assert list(profile.stages) == [
        "framing",
        "fft",
        "filter_bank",
        "network",
        "softmax",
        "decoder",
        "protocol",
    ]
    layers = [f"layer {index}: {layer}" for index, layer in enumerate(device.model.layers)]
    assert list(profile.layers) == layers
    in_layers = sum(cost.cycles for cost in profile.layers.values())
    assert 0.97 < in_layers / profile.stages["network"].cycles < 1
    assert any(stack[-2:] == ("[interrupt]", "on_usart") for stack in profile.stacks)
    assert max(map(len, profile.stacks)) < 12


def test_other_targets_have_no_stages(native, word):
    assert stage_costs(native, word) == {}
    with pytest.raises(InputError, match="renode"):
        record_profile(native, word)


def test_the_command_prints_tables_and_writes_for_speedscope(tmp_path, capsys):
    assert main(["profile", "--seconds", "0,2", "--speedscope", f"{tmp_path}/p.json"]) == 0
    table = capsys.readouterr().out
    assert all(word in table for word in ("Stage", "layer 0: dense", "oss_log_mel", "modelled"))
    file = json.loads((tmp_path / "p.json").read_text())
    assert len(file["profiles"]) == 3
    for view in file["profiles"]:
        assert len(view["samples"]) == len(view["weights"])
        assert sum(view["weights"]) == view["endValue"] > 0
        assert max(map(max, view["samples"])) == len(file["shared"]["frames"]) - 1
