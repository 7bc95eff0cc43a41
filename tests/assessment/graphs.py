"""Snapshots for tests: written in shorthand, or drawn at random."""

import random
from functools import cache

_LETTERS = {
    "o": ("observation", "known"),
    "O": ("observation", "resolved"),
    "u": ("unknown", "unknown"),
    "U": ("unknown", "resolved"),
    "r": ("relationship", "known"),
    "R": ("relationship", "resolved"),
    "p": ("assumption", "provisional"),
    "x": ("observation", "contradicted"),
}


def snapshot(letters, ask=None, pattern=None, summary=None, **fields):
    """One node a letter, named n0, n1, ...; a capital is resolved. `n1={...}` adds to a node."""
    nodes = [
        {"id": f"n{n}", "kind": _LETTERS[letter][0], "status": _LETTERS[letter][1]}
        | fields.get(f"n{n}", {})
        for n, letter in enumerate(letters)
    ]
    return {
        "situationGraph": {"nodes": nodes},
        "selectedQuestion": None if ask is None else {"nodeId": f"n{ask}"},
        "diagnostics": {"reasoningPattern": pattern},
        "narrative": {"summary": summary},
    }


@cache
def conversations():
    """Seeded runs of snapshots in which nodes come, go and change. Their words say SECRET."""
    return [_conversation(random.Random(seed)) for seed in range(1500)]


def _conversation(rng):
    kinds = rng.choices(["observation", "unknown", "assumption", "conclusion"], k=5)
    statuses = rng.choices(["known", "resolved", "resolved", "provisional", "contradicted"], k=4)
    ratings = rng.choices(["high", "High", "medium", "low", "sure", 0, 0.5, 0.8, 1, 1.5, -1], k=3)
    ids = [f"n{n}" for n in range(rng.randint(1, 12))]

    def some(**options):
        return {key: rng.choice(values) for key, values in options.items() if rng.random() < 0.7}

    def node(id):
        links = [rng.choices([*ids, "elsewhere"], k=size) for size in (0, 0, 1, 2)]
        words = ["SECRET"] * 5 + ["", " \t"]
        return {"id": id, "kind": rng.choice(kinds)} | some(
            status=statuses,
            confidence=ratings,
            label=words,
            description=words,
            evidenceIds=links,
            dependsOn=links[:3],
            affects=links[:3],
        )

    nodes, turns = {}, []
    for turn in range(rng.randint(1, 6)):
        for id in rng.choices(ids, k=rng.randint(0, 2 if turn else 14)):
            nodes[id] = node(id)
        if rng.random() < 0.1:
            nodes.pop(rng.choice(ids), None)
        questions = [{"nodeId": id, "question": "SECRET?", "reason": "SECRET"} for id in ids[:2]]
        graph = {"nodes": list(nodes.values())} | some(resolvedNodeIds=[[], [], [ids[-1], "gone"]])
        turns.append(
            {"situationGraph": graph}
            | some(
                selectedQuestion=[None, None, {}, *questions * 3],
                diagnostics=[{"reasoningPattern": name} for name in ("a", "a", "b", "c")],
                narrative=[{"summary": "SECRET" * size} for size in range(3)],
            )
        )
    return turns
