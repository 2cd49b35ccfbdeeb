from contextlib import closing

from ossicle import Settings, demo
from ossicle.testing import Rack


def test_one_board_serves_until_a_test_needs_another_or_spoils_it():
    with closing(Rack()) as rack:
        first = rack.board(Settings(target="native"))
        assert rack.board(Settings(target="native", keywords=["stop"], sensitivity=0.6)) is first
        first.damage_link("reset", times=99)
        second = rack.board(Settings(target="native"))
        assert second is not first
        many = [f"room {number} lights" for number in range(300)]
        third = rack.board(Settings(target="native", keywords=["stop", *many]))
        assert third is not second
        third.play(demo.CORPUS / "stop/john.flac")
        assert third.should_hear("stop").score >= 0.5
