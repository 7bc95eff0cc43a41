"""Signals state the true numbers, and only the facts that support the value."""

import pytest

from askfirst.assessment import assess
from tests.assessment.graphs import snapshot as s

HIGH, LINK = {"confidence": "high"}, {"affects": ["n1"]}
CASES = {
    "phase": [
        (
            [s("OOoo")],
            "The graph has 4 known nodes. The graph has 0 active unknowns. "
            "The investigation has resolved 2 of 4 nodes. 0 questions are waiting.",
        ),
        ([s("o")], "The graph has 1 observation. The graph has 1 node."),
        ([s("ouu")], "The graph has 1 observation."),
        ([s("OO")], "The graph has 2 nodes."),
        ([s("OOUUuuu")], "No phase fits 7 nodes with 2 known, 4 resolved and 3 open."),
    ],
    "progress": [
        ([s("o")], "The investigation has resolved 0 of 1 node."),
        (
            [s("Ou", 1)] * 3,
            "Asking in 3 or more turns has not resolved 1 node. The last turn resolved 0 nodes.",
        ),
        ([s("ou", 1)] * 2 + [s("Ou", 1)], "Asking in 3 or more turns has not resolved 1 node."),
        ([s("o"), s("Ouu"), s("Ouuu")], "The last 2 steps opened 3 unknowns and resolved 1."),
        (
            [s("oo"), s("Oo")],
            "The investigation has resolved 1 of 2 nodes. The last turn resolved 1 node.",
        ),
        ([s("Oo")] * 2, "The investigation has resolved 1 of 2 nodes."),
        ([s("Ooooo")], "The investigation has resolved 1 of 5 nodes."),
        ([s("Ou")] * 5, "The last 4 steps resolved 0 nodes. The graph has 1 active unknown."),
    ],
    "conversationHealth": [
        (
            [s("u", 0, name) for name in "aba"],
            "2 of 3 questions share one reasoning pattern. The last 2 steps resolved 0 nodes.",
        ),
        (
            [s("ou")],
            "The graph has 1 observation. The graph has 1 active unknown. "
            "0 links join the observation and the unknown.",
        ),
        ([s("u", 0)], "The graph has 0 observations. 1 question is waiting."),
        ([s("oo")], "There is no question to judge the conversation by."),
        (
            [s("oou", 2)],
            "With 0 of 3 nodes resolved and 1 active unknown, there is too little to judge.",
        ),
    ],
    "evidenceQuality": [
        (
            [s("rrrp", n0=HIGH, n1=HIGH)],
            "Good evidence backs 2 of 3 known nodes. Doubt hangs over 1 of 4 nodes.",
        ),
        ([s("oo")], "A confidence or a second source is given for only 0 of 2 known nodes."),
        ([s("o")], "It takes 2 known nodes to judge, and the graph has 1."),
    ],
    "understandingTrajectory": [
        ([s("o")], "A trend needs 2 turns, and there is only 1."),
        (
            [s("o", summary="a"), s("ooo", summary="ab", n0=LINK)],
            "Known nodes rose by 2 over 1 step. Links rose by 1 over 1 step. "
            "The summary's length rose by 1 over 1 step.",
        ),
        ([s("o"), s("oo")], "Known nodes rose by 1 over 1 step."),
        ([s("o", summary="ab"), s("oo", summary="a")], "Known nodes rose by 1 over 1 step."),
        ([s("oo"), s("oo"), s("o")], "Known nodes fell by 1 over 2 steps."),
        ([s("O"), s("o")], "Resolved nodes fell by 1 over 1 step."),
        (
            [s("o"), s("O")],
            "Known nodes did not change over 1 step. Resolved nodes rose by 1 over 1 step.",
        ),
        (
            [s("oo"), s("oo", n0=LINK)],
            "Known nodes did not change over 1 step. Links rose by 1 over 1 step.",
        ),
        ([s("oo", n0=LINK), s("oo")], "Links fell by 1, but no node was lost or gained."),
    ],
    "uncertaintyTrend": [
        (
            [s("uuu"), s("UUu")],
            "Active unknowns fell by 2 over 1 step. 2 nodes resolved over 1 step.",
        ),
        ([s("uu"), s("u")], "Active unknowns fell by 1 over 1 step."),
        (
            [s("u"), s("uu"), s("uuuu")],
            "Active unknowns rose by 3 over 2 steps. 3 unknowns opened over 2 steps.",
        ),
        ([s("U"), s("u")], "Active unknowns rose by 1 over 1 step."),
        ([s("u"), s("uu"), s("u")], "Active unknowns went both ways: 1, 2, 1."),
    ],
    "behaviourReadiness": [
        (
            [s("xx")],
            "The graph has 0 active unknowns. 0 questions are waiting. "
            "The graph has 2 contradicted nodes.",
        ),
        ([s("u", 0)], "The graph has 1 active unknown. 1 question is waiting."),
        (
            [{"situationGraph": s("u")["situationGraph"]}],
            "The snapshot does not say whether a question is waiting.",
        ),
    ],
}


@pytest.mark.parametrize(
    ("key", "turns", "said"), [(key, *case) for key, cases in CASES.items() for case in cases]
)
def test_signals(key, turns, said):
    assert " ".join(assess(turns[-1], turns[:-1], version="v0.2")[key]["signals"]) == said
