"""What is known and what is open, read from the graph alone."""

from __future__ import annotations

from typing import Any

from askfirst.investigation.case import listed

_RECALLED = 8


def narrate(known: list[str], unknown: list[str], concluded: list[str]) -> dict[str, Any]:
    """A snapshot's narrative, from the labels of its observations, unknowns and conclusions."""
    earlier = f", after {len(known) - _RECALLED} earlier" if len(known) > _RECALLED else ""
    recalled = "; ".join([label.rstrip(".") for label in known[-_RECALLED:]])
    sentences = [f"Known so far{earlier}: {recalled}." if known else "Nothing is known yet."]
    if concluded:
        sentences.append(f"Settled: {'; '.join(concluded[:_RECALLED])}.")
    if unknown:
        sentences.append(f"Still open: {listed(list(dict.fromkeys(unknown)), most=_RECALLED)}.")
    return {"known": known, "open": unknown, "concluded": concluded, "summary": " ".join(sentences)}
