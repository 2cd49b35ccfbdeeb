import pytest
from hypothesis import given
from hypothesis import strategies as st
from keywords.matrices import MODEL

from ossicle.cli.main import main
from ossicle.errors import InputError
from ossicle.keywords import compile_keywords, contains_sound, keyword_name, same_sound, spell


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("Smart Mirror!", "smart mirror"),
        ("  hey,\tcomputer ", "hey computer"),
        ("channel 21", "channel twenty one"),
        ("2nd floor", "second floor"),
        ("volume 50%", "volume fifty percent"),
        ("wake me at 7:05", "wake me at seven oh five"),
        ("1,000 steps", "one thousand steps"),
        ("set 2.5", "set two point five"),
        ("what\u2019s up", "what's up"),
        ("café", "cafe"),
        ("rock & roll", "rock and roll"),
        ("lights-out", "lights out"),
    ],
)
def test_text_is_read_as_people_say_it(typed, plain):
    assert compile_keywords([typed], MODEL).table == compile_keywords([plain], MODEL).table
    assert compile_keywords([typed], MODEL).names == (typed.strip(),)


def test_an_unknown_word_is_guessed_and_can_be_overridden():
    assert spell("zorblat").words[0].source == "guessed"
    assert spell("zorblat").shortest[0] == "Z"
    given = spell("hey zorblat [z ao1 r b / Z ER B] @0,7")
    assert given.readings == {("HH", "EY", "Z", "AO", "R", "B"), ("HH", "EY", "Z", "ER", "B")}
    assert (given.name, given.sensitivity) == ("hey zorblat", 0.7)
    assert keyword_name("hey zorblat [Z ER B] @0.7") == "hey zorblat"


def test_capitals_may_be_letters():
    assert {("L", "EH", "D"), ("EH", "L", "IY", "D", "IY")} <= {
        reading[:-2] for reading in spell("LED on").readings
    }


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        (["right", "Write"], "'right' and 'Write' sound the same"),
        (["ice cream", "icecream"], "'ice cream' and 'icecream' sound the same"),
        (["?!"], "no word"),
        (["你好"], "cannot spell '你好'"),
        (["go [G XX]"], "'XX' is not one of the phonemes"),
        (["go [G OW"], "bracket has no partner"),
        (["[G OW]"], "must follow their word"),
        (["go @1.5"], "from 0 to 1"),
        (["window " * 20], "more than 44 phonemes"),
        ([], "give 1 to 1000"),
        (["go"] * 1001, "give 1 to 1000"),
    ],
)
def test_a_bad_list_is_refused_by_name(keywords, cause):
    with pytest.raises(InputError, match=cause):
        compile_keywords(keywords, MODEL)


@given(st.text(max_size=20) | st.text("abc 019,.:-'[]@/%AOW", max_size=20))
def test_any_text_compiles_or_is_refused(text):
    try:
        assert compile_keywords([text], MODEL).names == (keyword_name(text),)
    except InputError as error:
        assert "\n" not in str(error)


def test_sentences_are_searched_by_sound():
    assert same_sound("know", "No!")
    assert contains_sound("i do not know", "no")
    assert not contains_sound("a long time ago", "go")
    assert contains_sound("the night rate is low", "nitrate")


def test_the_command_shows_sounds_and_their_source(capsys):
    assert main(["spell", "hey zorblat", "off"]) == 0
    printed = capsys.readouterr().out
    assert "hey [HH EY] (dictionary)" in printed
    assert "(guessed)" in printed
    assert "off [AO F / AA F]" in printed
