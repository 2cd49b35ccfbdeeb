"""The expected figures here were worked out on paper, or by a search that shares no code."""

import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ossicle.corpus import Clip, Span
from ossicle.evaluation.playing.take import Candidate, Take
from ossicle.evaluation.scoring import rates
from ossicle.evaluation.scoring.det import det_curve, recommend
from ossicle.evaluation.scoring.intervals import rate_interval, share_interval
from ossicle.evaluation.scoring.latency import latency
from ossicle.evaluation.scoring.truth import Labeller
from ossicle.evaluation.scoring.verdict import judge
from ossicle.results import Confusion, DetPoint

KEYWORDS = ("yes", "no", "go", "right", "turn on", "Turn on the light!", "channel 4")


def heard(keyword, at_s=0.5, score=0.9, accepted=True):
    return Candidate(keyword, at_s - 0.5, at_s - 0.2, at_s, score, accepted)


def truth(labels):
    if isinstance(labels, str):
        return Labeller(KEYWORDS).truth(Clip("a", labels))
    return Labeller(KEYWORDS).truth(Clip("a", spans=tuple(Span(*each) for each in sorted(labels))))


def counts(labels, detections):
    return tuple(map(len, judge(truth(labels), detections)))


@pytest.mark.parametrize(
    ("text", "detections", "hits_misses_false_accepts"),
    [
        ("yes", ["yes"], (1, 0, 0)),
        (" YES. ", ["yes"], (1, 0, 0)),
        ("channel four", ["channel 4"], (1, 0, 0)),
        ("TurnOn", ["turn on"], (1, 0, 0)),
        ("yes", [], (0, 1, 0)),
        ("yes", ["no"], (0, 1, 1)),
        ("yes", ["yes", "yes"], (1, 0, 1)),
        ("yes no yes", ["yes", "no"], (2, 1, 0)),
        ("", [], (0, 0, 0)),
        ("bed", ["yes"], (0, 0, 1)),
        ("going", ["go"], (0, 0, 1)),
        ("we must go home", [], (0, 0, 0)),
        ("we must go home", ["go"], (0, 0, 0)),
        ("we must go home", ["go", "no"], (0, 0, 1)),
        ("write", [], (0, 0, 0)),
        ("write", ["right"], (0, 0, 0)),
        ("I know him", ["no"], (0, 0, 0)),
        ("turn on the light", ["Turn on the light!"], (1, 0, 0)),
        ("turn on the light", ["turn on"], (0, 1, 1)),
    ],
)
def test_a_clip(text, detections, hits_misses_false_accepts):
    assert counts(text, map(heard, detections)) == hits_misses_false_accepts


@pytest.mark.parametrize(
    ("at_s", "hit"), [(9.96, False), (10, True), (11.52, True), (11.56, False)]
)
def test_a_hit_falls_between_the_start_and_a_second_after_the_end(at_s, hit):
    assert counts([(10, 10.52, "go")], [heard("go", at_s)]) == ((1, 0, 0) if hit else (0, 1, 1))


def test_a_sentence_in_a_recording_excuses_only_its_own_keyword_in_its_own_time():
    detections = [heard("go", 3), heard("yes", 3.5), heard("go", 5.9), heard("go", 6.1)]
    verdict = judge(truth([(2, 5, "let it go now"), (2.2, 2.4, "cough")]), detections)
    assert verdict.false_accepts == [detections[1], detections[3]]


tenths = st.integers(0, 60).map(lambda n: n / 10)
words = st.sampled_from(["yes", "no"])
labels = st.lists(st.tuples(tenths, st.sampled_from([0, 0.5, 3]), words), max_size=4).map(
    lambda each: [(start, start + length, word) for start, length, word in each]
)
candidates = st.lists(st.tuples(tenths, words, st.integers(0, 512)), max_size=5).map(
    lambda each: [
        Candidate(word, at, at, at + 0.05, n / 512, n >= 256) for at, word, n in sorted(each)
    ]
)


@given(labels, candidates)
def test_hits_are_the_most_that_any_pairing_gives(labels, detections):
    def fits(label, found):
        return (
            bool(found)
            and found.keyword == label[2]
            and 0 <= found.emitted_s - label[0] <= (label[1] - label[0] + 1)
        )

    pairings = itertools.permutations([*detections, *[None] * len(labels)], len(labels))
    most = max(sum(map(fits, labels, pairing)) for pairing in pairings)
    assert counts(labels, detections) == (most, len(labels) - most, len(detections) - most)


def test_the_totals_of_a_small_corpus():
    clips = [
        ("yes", ["yes"]),
        ("yes", ["no"]),
        ("yes", []),
        ("no", ["no", "no"]),
        ("bed", []),
        ("bed", ["yes"]),
        ("say no more", ["no"]),
        ("no", ["no"]),
    ]
    verdicts = [judge(truth(text), map(heard, found)) for text, found in clips]
    overall = rates.accuracy(verdicts, hours=0.5)
    assert (overall.clip_accuracy, overall.miss_rate) == (4 / 8, 2 / 5)
    assert overall.false_accepts_per_hour == 6
    each = rates.keyword_rates(verdicts, 0.5, ["yes", "no", "go"])
    assert [(r.miss_rate, r.false_accepts_per_hour) for r in each.values()] == [
        (2 / 3, 2),
        (0, 4),
        (None, 0),
    ]
    cells = [("yes", "yes", 1), ("yes", "no", 1), ("yes", "", 1), ("no", "no", 2)]
    cells += [("", "yes", 1), ("", "no", 1), ("", "", 2)]
    assert rates.confusion(verdicts, KEYWORDS) == tuple(Confusion(*cell) for cell in cells)


def test_no_audio_gives_no_rate():
    overall = rates.accuracy([judge(truth(""), [])], hours=0)
    assert (overall.miss_rate, overall.false_accepts_per_hour) == (None, None)


@pytest.mark.parametrize(
    ("count", "total", "ends"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (29, 29, (0.8830, 1))],
)
def test_wilsons_interval(count, total, ends):
    assert share_interval(count, total) == pytest.approx(ends, abs=1e-4)


@pytest.mark.parametrize(
    ("count", "ends"),  # half the chi-squared quantiles, with 2n and 2n + 2 degrees of freedom
    [
        (0, (0, 3.6889)),
        (1, (0.025318, 5.5716)),
        (10, (4.7954, 18.390)),
        (10**4, (9804.95, 10197.95)),
    ],
)
def test_the_poisson_interval(count, ends):
    assert rate_interval(count, hours=2) == pytest.approx([end / 2 for end in ends], rel=1e-4)


@given(st.lists(st.tuples(labels | words, candidates), min_size=1, max_size=3), st.integers(0, 100))
def test_a_point_of_the_curve_is_what_that_threshold_scores(clips, step):
    clips = [(truth(said), found) for said, found in clips]
    again = [judge(said, [c for c in found if c.score >= 1 - step / 100]) for said, found in clips]
    overall = rates.accuracy(again, 2)
    assert det_curve(clips, 2, 0.5)[step] == DetPoint(
        step / 100, overall.miss_rate, overall.false_accepts_per_hour, overall.clip_accuracy
    )


def test_a_near_miss_that_is_accepted_hides_a_later_reading_of_the_same_speech():
    curve = det_curve([(truth("no"), [heard("go", 1, 0.3, False), heard("no", 1.2)])], 1, 0.5)
    assert curve[69:71] == (DetPoint(0.69, 0, 0, 1), DetPoint(0.7, 1, 1, 0))


def test_a_keyword_with_its_own_sensitivity_stays_put():
    clips = [(truth("yes"), [heard("yes", score=0.3)]), (truth("no"), [heard("no", 1, 0.4, False)])]
    assert {point.miss_rate for point in det_curve(clips, 1, 0.5, {"yes": 0.7, "no": 0.1})} == {0.5}


def test_the_recommendation_misses_least_within_the_rate():
    scores = [("yes", 0.9), ("yes", 0.45), ("yes", 0.2), ("bed", 0.48), ("bed", 0.3)]
    clips = [(truth(text), [heard("yes", 1, score, score >= 0.5)]) for text, score in scores]
    curve = det_curve(clips, 1, 0.5)
    assert recommend(curve, 1, 0, 0.5).point == DetPoint(0.5, 2 / 3, 0, 3 / 5)
    assert recommend(curve, 1, 1, 0.5).point == DetPoint(0.55, 1 / 3, 1, 3 / 5)
    assert recommend(curve, 1, 2, 0.5).point == DetPoint(0.8, 0, 2, 3 / 5)
    # Two events allow a rate of up to 7.22.
    assert [recommend(curve, 1, rate, 0.5).proven for rate in (7.2, 7.3)] == [False, True]
    always = det_curve([(truth("bed"), [heard("yes", score=1.0)])], 1, 0.5)
    assert recommend(always, 1, 0.5, 0.5).point is None


@pytest.mark.parametrize(
    ("labels", "energy_s", "source", "look_ahead_ms"),
    [
        ([(1.4, 1.9, "go")], 1.85, "label", 100),
        ([(1.4, 1.4, "go")], None, "decoder", 200),
        ("go", 1.85, "energy", 150),
        ("go", 0.3, "decoder", 200),
    ],
)
def test_latency_counts_from_the_best_known_end(labels, energy_s, source, look_ahead_ms):
    found = Candidate("go", 1.5, 1.8, 2.0, 0.9, link_s=0.026, compute_s=0.003)
    take = Take(3, 0, b"", (found,), energy_s, None, None, 0, 0)
    figures = latency([(take, judge(truth(labels), [found]))])
    assert figures.word_ends == {source: 1}
    parts = (figures.look_ahead, figures.link, figures.compute, figures.total)
    assert [part.p95_ms for part in parts] == [look_ahead_ms, 26, 3, look_ahead_ms + 29]
