"""Each row of each table, on both sides of its thresholds."""

import pytest

from askfirst.assessment import assess
from tests.assessment.graphs import snapshot as s

UNSURE = "cannot_determine"
HIGH, LOW = {"confidence": "high"}, {"confidence": "low"}


def part(key, *turns, version="v0.2"):
    return assess(turns[-1], turns[:-1], version=version)[key]


def unsaid(snapshot):
    return {key: value for key, value in snapshot.items() if key != "selectedQuestion"}


@pytest.mark.parametrize(
    ("turn", "value"),
    [
        (s("OOo"), "concluding"),
        (s("OOo", ask=0), "synthesising"),
        (unsaid(s("OOo")), "synthesising"),
        (s("Ooo"), "exploring"),
        (s("OOOuo"), "synthesising"),
        (s("OOou"), "focusing"),
        (s("oou"), "exploring"),
        (s("OOuuuu"), "exploring"),
        (s("OOuuu"), UNSURE),
        (s("OO"), "orienting"),
        (s("OOU"), UNSURE),
        (s("ORRuu"), "orienting"),
        (s("OOOuu"), "deepening"),
        (s("OOUuu"), UNSURE),
        (s("OOouu"), UNSURE),
    ],
)
def test_phase(turn, value):
    assert part("phase", turn)["value"] == value


@pytest.mark.parametrize(
    ("turns", "value"),
    [
        ([s("ou", 1)] * 3, UNSURE),
        ([s("Ou", 1)] * 3, "looping"),
        ([s("Ou", 1), s("Ou"), s("Ou", 1)], "steady"),
        ([s("Ou", 1)] * 3 + [s("OU")], "accelerating"),
        ([s("Ou", 1)] * 3 + [s("O")], "accelerating"),
        ([s("O"), s("Ou"), s("Ouu")], "spiralling"),
        ([s("O"), s("Ouu")], "steady"),
        ([s("o"), s("Ou"), s("OUu")], "accelerating"),
        ([s("O"), *[s("Ou")] * 3], "spiralling"),
        ([s("O"), *[s("Ou")] * 4], "steady"),
        ([s("O" * 61 + "o" * 39)], "accelerating"),
        ([s("O" * 60 + "o" * 40)], "steady"),
        ([s("O" * 21 + "o" * 79)], "steady"),
        ([s("O" * 20 + "o" * 80)], UNSURE),
        ([s("O" * 19 + "o" * 81)], "stalled"),
    ],
)
def test_progress(turns, value):
    assert part("progress", *turns, version="v0.1")["value"] == value


@pytest.mark.parametrize(
    ("turns", "value"),
    [
        ([s("u", 0)] * 3, "looping"),
        ([s("uuu", 0)] * 3 + [s("uuu", 1)], "looping"),
        ([s("uuu", 0)] * 3 + [s("uuu", 1), s("uUu", 2)], "steady"),
        ([s("uuu", 0)] * 3 + [s("uuu", 1), s("uUu", 0)], "looping"),
        ([s("Ou", 1), s("OU"), s("Ou", 1), s("OU"), s("Ou", 1)], "steady"),
        ([s("u"), s("uu"), s("uuu")], "spiralling"),
        ([s("u"), s("uo"), s("uouuu")], UNSURE),
        ([s("O"), s("O"), s("Ouu")], "spiralling"),
        ([s("u"), s("uuuu"), s("Uuuu")], "steady"),
        ([s("u"), s("UOuu"), s("UOUuOuu"), s("UOUUOuuOuu")], "spiralling"),
        ([s("OOOuuu", n) for n in (3, 4)], "steady"),
        ([s("OOOuuu", n) for n in (3, 4, 5)], "stalled"),
        ([s("uuu", n) for n in (0, 1, 2)], "stalled"),
        ([s("Ou" + "o" * n) for n in range(3)], "steady"),
        ([s("Ou" + "o" * n) for n in range(4)], "stalled"),
        ([s("OOO")] * 4, "accelerating"),
        ([s("u" * 9), s("U" + "u" * 8)], "steady"),
        ([s("U" + "u" * 8)], UNSURE),
        ([s("o" * n + "u", n, **{f"n{n}": {"id": f"gap{n}"}}) for n in range(5)], UNSURE),
    ],
)
def test_progress_in_v0_2(turns, value):
    assert part("progress", *turns)["value"] == value


@pytest.mark.parametrize(
    ("turns", "value"),
    [
        ([s("Oou", 2, pattern) for pattern in "aab"], "repetitive"),
        ([s("Oou", 2, pattern) for pattern in "aa"], "healthy"),
        ([s("Oou", 2, pattern) for pattern in "aabb"], "healthy"),
        ([s("Oou", None, "a"), s("Oou", 2, "a"), s("Oou", 2, "a")], "healthy"),
        ([s("Oouuuu", 2)], "too_broad"),
        ([s("Oouuu", 2)], "healthy"),
        ([s("OOuuuu", 2)], "healthy"),
        ([s("OOuuuuu", 2)], "user_overloaded"),
        ([s("ou", 1)], "too_narrow"),
        ([s("ou", 1, n0={"affects": ["n1"]})], "user_under_informed"),
        ([s("ou", 1, n1={"dependsOn": ["n0"]})], "user_under_informed"),
        ([s("ou", n1={"evidenceIds": ["n0"]})], UNSURE),
        ([s("oou", 2)], UNSURE),
        ([s("O" * 8 + "u", 8)], "healthy"),
        ([s("O" * 9 + "u", 9)], UNSURE),
    ],
)
def test_conversation_health(turns, value):
    assert part("conversationHealth", *turns, version="v0.1")["value"] == value


@pytest.mark.parametrize(
    ("turns", "value"),
    [
        ([s("Oouu", 2, "a")] * 3, "repetitive"),
        ([s("Oouu", 2, "a")] * 3 + [s("OoUu", 3, "a")] * 2, "healthy"),
    ],
)
def test_conversation_health_in_v0_2(turns, value):
    assert part("conversationHealth", *turns)["value"] == value


def test_empty_nodes_are_dropped_and_nodes_with_no_words_are_kept():
    words = {
        "n0": {"label": " \n"},
        "n1": {"label": "", "description": "\t"},
        "n2": {"label": "", "description": "kept"},
        "n3": {"label": None},
    }
    assert part("phase", s("ooooo", **words))["evidence"]["observationDensity"] == 3


def test_with_no_nodes_nothing_is_determined():
    found = assess(s("o", n0={"label": ""}), [s("ou", 1, "a")] * 3, version="v0.2")
    parts = [each for each in found.values() if isinstance(each, dict)]
    assert [(each["value"], each["confidence"]) for each in parts] == [(UNSURE, "low")] * 7
    assert found["phase"]["signals"] == ["The graph has 0 nodes with any content."]
    assert [*found["phase"]["evidence"].values()] == [0, 0, None, None, None]


@pytest.mark.parametrize(
    ("turn", "value"),
    [
        (s("rr", n0=HIGH, n1={"confidence": 0.8}), "strong"),
        (s("rr", n0=HIGH, n1={"confidence": 0.79}), "mixed"),
        (s("oo", n0=HIGH, n1=HIGH), "mixed"),
        (s("oo", n0=HIGH | {"evidenceIds": ["a"]}, n1={"evidenceIds": ["a", "b"]}), "strong"),
        (s("oo", n0={"evidenceIds": ["a", "a"]}), UNSURE),
        (s("rrrr", n0=HIGH, n1=HIGH, n2=HIGH), "strong"),
        (s("rrrr", n0=HIGH, n1=HIGH, n2=HIGH, n3={"confidence": "medium"}), "mixed"),
        (s("rrp", n0=HIGH, n1=HIGH, n2={"kind": "conclusion"}), "strong"),
        (s("rrr", n0=HIGH, n1=HIGH), "mixed"),
        (s("rrr", n0=HIGH), UNSURE),
        (s("rrp", n0=HIGH, n1=HIGH), "mixed"),
        (s("rr", n0=LOW, n1={"confidence": 0.5}), "mixed"),
        (s("rr", n0=LOW, n1={"confidence": 0.49}), "weak"),
        (s("rr", n0={"confidence": 90}, n1={"confidence": float("nan")}), UNSURE),
        (s("rpp"), "weak"),
        (s("r", n0=HIGH), UNSURE),
    ],
)
def test_evidence_quality(turn, value):
    assert part("evidenceQuality", turn)["value"] == value


@pytest.mark.parametrize(
    ("turns", "value"),
    [
        ([s("oo")], UNSURE),
        ([s("o"), s("oo"), s("oo"), s("oo")], "growing"),
        ([s("o"), s("oo"), s("oo"), s("oo"), s("oo")], "flat"),
        ([s("oo"), s("oO")], "consolidating"),
        ([s("oo"), s("oo", n0={"affects": ["n1"]})], "consolidating"),
        ([s("oo", n0={"affects": ["n1"]}), s("oo")], UNSURE),
        ([s("oo"), s("o")], "regressing"),
        ([s("oU"), s("ou")], "regressing"),
    ],
)
def test_understanding_trajectory(turns, value):
    assert part("understandingTrajectory", *turns)["value"] == value


@pytest.mark.parametrize(
    ("counts", "value"),
    [
        ([2], UNSURE),
        ([9, 2, 2, 2, 2], "steady"),
        ([3, 2, 2], "falling"),
        ([1, 2, 2], "rising"),
        ([2, 3, 2], UNSURE),
        ([4, 1, 2], UNSURE),
        ([1, 4, 3], UNSURE),
    ],
)
def test_uncertainty_trend(counts, value):
    assert part("uncertaintyTrend", *(s("u" * count) for count in counts))["value"] == value


def test_a_resolution_is_credited_to_the_pattern_of_the_question_before_it():
    turns = s("uuuu", 0, "total"), s("UUuu", 2, "branch"), s("UUUu", 3, "rate")
    credited = part("uncertaintyTrend", *turns)["evidence"]["resolvedByPattern"]
    assert credited == {"total": 2, "branch": 1}


@pytest.mark.parametrize(
    ("turns", "value", "met"),
    [
        ([s("u", 0)], "ready", "ask give_context rephrase move_on conclude_partly"),
        ([s("xU")], "ready", "summarise resolve_conflict"),
        ([s("oU")], "ready", "summarise conclude conclude_partly"),
        ([s("oo", 0)], "partly_ready", "summarise conclude_partly"),
        ([s("ou")], "partly_ready", "ask give_context summarise conclude_partly"),
        ([s("uu")], "not_ready", "ask give_context move_on narrow conclude_partly"),
        ([unsaid(s("p"))], UNSURE, "give_context conclude_partly"),
    ],
)
def test_behaviour_readiness(turns, value, met):
    found = part("behaviourReadiness", *turns)
    assert (found["value"], found["evidence"]["preconditionsMet"]) == (value, met.split())
