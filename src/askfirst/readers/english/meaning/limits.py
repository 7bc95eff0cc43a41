"""Clauses with a quantity that say more than a Mention can hold, and so are refused."""

from __future__ import annotations

from askfirst.readers.english.meaning.mentions import Story
from askfirst.readers.english.refusal import Refusal, unplaced
from askfirst.readers.english.syntax.tree import Clause, Phrase

_CONDITIONS = ("ready", "done", "dirty", "wet", "clean")
_STRANDED_IN_QUESTIONS = ("in", "for", "on", "to", "at", "after", "into")
_STRANDED_IN_STATEMENTS = ("in", "on", "over")


def check_within_limits(clause: Clause, quantities: list[Phrase], story: Story) -> None:
    """Refuse the clause if its mentions would lose part of its meaning."""
    if clause.stop is not None:
        raise Refusal("I do not know what to make of {} here.", clause.stop.span)
    beyond = _asks_of_both(clause, quantities) if clause.asks else _tells_too_much(clause)
    if beyond or _explains_state(clause, story) or _strands_preposition(clause):
        raise unplaced(clause.span)


def _asks_of_both(clause: Clause, quantities: list[Phrase]) -> bool:
    """Whether a question is about an overlap: "how many play both chess and golf"."""
    if clause.subject not in quantities:
        return False
    return any("both" in phrase.marks and phrase.members for phrase in clause.phrases())


def _tells_too_much(clause: Clause) -> bool:
    """Whether a statement is like "that makes 9", "will have sold 9" or "they both ate 9"."""
    if clause.verb == "make" and clause.subject is not None and clause.subject.pronoun == "that":
        return True
    if "perfect" in clause.marks and clause.tense == "future":
        return True
    if clause.verb != "be" and clause.marks & {"both", "all"}:
        return True
    return _changes_condition(clause) or _leads_group(clause.subject)


def _leads_group(subject: Phrase | None) -> bool:
    """Whether it is like "a coach and her 11 players", who are twelve."""
    if subject is None or not subject.members:
        return False
    return not subject.members[0].quantified and any(one.numbered for one in subject.members[1:])


def _changes_condition(clause: Clause) -> bool:
    """Whether it is like "got 3 shirts dirty", in which nothing is got."""
    if clause.verb not in ("get", "make", "keep"):
        return False
    return any(
        preposition == "how" and phrase.words and phrase.words[-1].text in _CONDITIONS
        for preposition, phrase in clause.adjuncts
    )


def _explains_state(clause: Clause, story: Story) -> bool:
    """Whether it gives the cause of a state in its own sentence: "has 4 because he lost 2"."""
    if clause.link != "because" or not story.mentions:
        return False
    last = story.mentions[-1]
    # A mention has no sentence until the whole of that sentence has been read.
    return last.role == "state" and last.sentence < 0


def _strands_preposition(clause: Clause) -> bool:
    """Whether it has a preposition with no object, other than the harmless ones."""
    stranded = {m.removeprefix("stranded ") for m in clause.marks if m.startswith("stranded ")}
    if clause.standard is not None:
        stranded.discard("by")
    harmless = _STRANDED_IN_QUESTIONS if clause.asks else _STRANDED_IN_STATEMENTS
    return not stranded.issubset(harmless)
