"""What is known and what is open, read from the graph alone."""

from __future__ import annotations

from typing import Any

from askfirst.investigation.case import listed
from askfirst.language import tr

_RECALLED = 8


def narrate(known: list[str], unknown: list[str], concluded: list[str]) -> dict[str, Any]:
    """A snapshot's narrative, from the labels of its observations, unknowns and conclusions."""
    recalled = "; ".join([label.rstrip(".") for label in known[-_RECALLED:]])
    if len(known) > _RECALLED:
        recalled = f"…; {recalled}"
    sentences = [
        tr("Known so far: {what}.", what=recalled) if known else tr("Nothing is known yet.")
    ]
    if concluded:
        sentences.append(tr("Settled: {what}.", what="; ".join(concluded[:_RECALLED])))
    if unknown:
        left = listed(list(dict.fromkeys(unknown)), most=_RECALLED)
        sentences.append(tr("Still open: {what}.", what=left))
    return {"known": known, "open": unknown, "concluded": concluded, "summary": " ".join(sentences)}
