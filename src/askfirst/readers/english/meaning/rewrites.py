"""Clauses that are put more plainly before they are read, and words that stop the reading."""

from __future__ import annotations

from dataclasses import replace

from askfirst.readers.english.meaning.circumstances import is_each
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.syntax.tokens import word_token
from askfirst.readers.english.syntax.tree import Adjunct, Clause
from askfirst.readers.english.words.kinds import SORTS
from askfirst.readers.english.words.measures import DEGREES, measure_of

_SCALING = frozenset({"dozen", "dozens", "hundreds", "thousands", "cubic", "couple", "spare"})


def read_need(clause: Clause) -> Clause:
    """In "how many eggs does he need to bake 3 pies", the eggs are needed and not baked."""
    if clause.mood != "need" or len(clause.objects) != 2 or not clause.objects[1].quantified:
        return clause
    asked, other = clause.objects
    return replace(
        clause,
        verb="need",
        mood="fact",
        objects=[asked],
        adjuncts=[*clause.adjuncts, Adjunct("for", other)],
    )


def check_words(clause: Clause) -> None:
    """Stop at a word that scales a quantity in a way that nothing here has read."""
    for phrase in clause.phrases():
        for token in (*phrase.words, *(phrase.of.words if phrase.of else ())):
            if token.text in _SCALING or (
                token.text.startswith("half-") and token.word.noun != "half"
            ):
                raise unplaced(token.span)
        degree = DEGREES.get(phrase.words[-1].text) if phrase.words else None
        if degree is not None and degree.comparative and not phrase.direction:
            raise unplaced(phrase.span)
    for phrase in clause.standard.phrases() if clause.standard else ():
        if any(token.value is not None for token in phrase.words):
            raise unplaced(phrase.span)
    unnamed = "both" in clause.marks and clause.subject is not None and not clause.subject.members
    if not clause.asks and (unnamed or any("both" in phrase.marks for phrase in clause.objects)):
        raise unplaced(clause.span)


def of_each_kind(clause: Clause) -> Clause:
    """Read "how many of each type" as a mark on the question."""
    for phrase in clause.phrases():
        of_each = phrase.of is not None and is_each(phrase.of)
        if phrase.count == "asked" and (of_each or (phrase.head in SORTS and not phrase.plural)):
            phrase.of, phrase.words = None, [word_token("items", phrase.start, phrase.end)]
            clause.marks.add("of each")
    others = [a for a in clause.adjuncts if not (is_each(a.phrase) and a.phrase.head in SORTS)]
    if len(others) < len(clause.adjuncts):
        return replace(clause, adjuncts=others, marks=clause.marks | {"of each"})
    return clause


def distribute_members(clause: Clause) -> list[Clause]:
    """One clause for each of "5 cats and 3 dogs", or of "Tom and Ann" if they "each" do it."""
    subject = clause.subject
    if subject is not None and subject.members:
        priced = any(measure_of(a.phrase.head or "") == "money" for a in clause.adjuncts)
        separately = (
            bool(clause.marks & {"each", "both"})
            and not priced
            and not clause.asks
            and all(m.named or not m.plural for m in subject.members)
        )
        if subject.members[0].quantified or separately:
            marks = clause.marks - {"each"} if separately else clause.marks
            return [
                replace(
                    clause,
                    subject=member,
                    marks=marks | ({"gapped"} if at else set()),
                    objects=[replace(p) for p in clause.objects] if at else clause.objects,
                )
                for at, member in enumerate(subject.members)
            ]
    if clause.objects and clause.objects[-1].members and clause.objects[-1].members[0].quantified:
        return [
            replace(clause, objects=[*clause.objects[:-1], member])
            for member in clause.objects[-1].members
        ]
    return [clause]
