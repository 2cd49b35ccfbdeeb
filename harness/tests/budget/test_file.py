import pytest

from ossicle.budget import read_budget
from ossicle.errors import InputError

CLEAN = """[max]
memory.ram_bytes = 65536
cost.cycles_per_second = 12000000
keywords."1,5 = x".miss_rate = 0.125
[min]
accuracy.clip_accuracy = 0.9
"""


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "budget.toml").write_bytes(text.encode(encoding))
    return {(r.bound, r.name): r.limit for r in read_budget(tmp_path / "budget.toml").rules}


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "Budget for board rev. B\n\n" + CLEAN.replace("\n", "\n\n  "),
        CLEAN.replace("\n", ";\n") + ";;\n; a remark",
        CLEAN.replace("[max]", "[MAX]").replace("[min]", "[Min]"),
        CLEAN.replace("0.9", "0,9  # share").replace("0.125", "0,125"),
        CLEAN.replace("0.9", ".9").replace("12000000", "12,000,000"),
        CLEAN.replace("12000000", "12e6").replace("65536", "0x10000"),
        CLEAN.replace("memory.ram_bytes ", '"memory.ram_bytes"\N{NO-BREAK SPACE}'),
        CLEAN.replace("65536", '"65536"'),
        CLEAN.replace("[min]\naccuracy.", "[min.accuracy]\n"),
    ],
)
def test_each_way_to_type_it_gives_the_same_limits(tmp_path, text):
    assert read(tmp_path, text) == {
        ("max", "memory.ram_bytes"): 65536,
        ("max", "cost.cycles_per_second"): 12_000_000,
        ("max", "keywords.1,5 = x.miss_rate"): 0.125,
        ("min", "accuracy.clip_accuracy"): 0.9,
    }


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("65536", "65,536", "line 2: 65,536 could be 65536 or 65.536"),
        ("65536", "65.536", "is a whole number"),
        ("65536", "64 KiB", "line 2: .* in 'memory.ram_bytes = 64 KiB'"),
        ("65536", '"64K"', "plain number"),
        ("65536", "true", "plain number"),
        ("65536", "nan", "finite"),
        ("0.125", "5", "share from 0 to 1"),
        ("[max]", "[maximum]", "'maximum' is neither"),
        ("[max]\n", "", "'memory' is neither"),
        ("[min]", "[MAX]", "two \\[max\\] tables"),
        ("[min]", "memory.ram_bytes = 1", "line 5"),
        ("[max]", "max.memory.stack_bytes 900\n[max]", "line 1"),
        (CLEAN, "# nothing\n[max]", "sets no limit"),
    ],
)
def test_what_is_unclear_is_refused_in_one_line(tmp_path, old, new, cause):
    with pytest.raises(InputError, match=f"budget.toml.*{cause}") as refusal:
        read(tmp_path, CLEAN.replace(old, new))
    assert "\n" not in str(refusal.value)


def test_utf_16_is_refused_with_the_cure(tmp_path):
    with pytest.raises(InputError, match="save it as UTF-8"):
        read(tmp_path, CLEAN, "utf-16")
