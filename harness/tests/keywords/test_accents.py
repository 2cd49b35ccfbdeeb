import pytest

from ossicle.keywords import spell
from ossicle.keywords.accents import heard_as
from ossicle.keywords.text import combinations


def readings(*texts):
    heard = heard_as([spell(text) for text in texts])
    return [{" ".join(reading) for reading in combinations(choices)} for choices in heard]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("dawn", {"D AO N", "D AA N"}),
        ("door", {"D AO R"}),
        ("half way", {"HH AE F W EY", "HH AA F W EY"}),
        ("go dance", {"G OW D AE N S", "G OW D AA N S"}),
        ("glass", {"G L AE S"}),
        ("traffic", {"T R AE F IH K"}),
        ("go cash", {"G OW K AE SH"}),
        ("dawn [D AO N]", {"D AO N"}),
    ],
)
def test_accents_are_added_where_they_apply(text, expected):
    assert readings(text) == [expected]


@pytest.mark.parametrize("pair", [("dawn", "Don"), ("last one", "lost one")])
@pytest.mark.parametrize("order", [1, -1])
def test_no_accent_turns_one_keyword_into_another(pair, order):
    first, second = readings(*pair[::order])
    assert not first & second
    assert readings(pair[0])[0] & readings(pair[1])[0], "each alone covers the other"
