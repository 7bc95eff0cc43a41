"""Totals and their parts."""

from __future__ import annotations

from dataclasses import replace

from askfirst.problem import Const, op
from askfirst.readers.english.plain.lexicon import COMPLEMENTS, plural
from askfirst.readers.english.plain.refusal import unplaced
from askfirst.readers.english.plain.sheet import total
from askfirst.readers.english.plain.stories.books import Books, in_units
from askfirst.readers.english.plain.stories.facts import CHANGES, Fact, Thing
from askfirst.readers.english.plain.stories.matching import apart, covers, means
from askfirst.readers.english.plain.stories.wording import label


def link_wholes(books: Books) -> None:
    """Find the facts that are totals of others, and write down that they are."""
    for whole in books.amounts:
        parts = [fact for fact in books.amounts if fact.whole is whole] or _parts(books, whole)
        if parts:
            _write(books, whole, parts + _implied(books, whole, parts))


def _parts(books: Books, whole: Fact) -> list[Fact]:
    """A total is known by "in all", or by a wider noun or subject where some part is not given."""
    story, amounts = books.story, books.amounts
    if whole.whole or whole.sources or whole.has("more", "bound", "share", "rest", "all"):
        return []
    parts = [
        f
        for f in amounts
        if f is not whole
        and not f.whole
        and means(story, whole, f)
        and whole.verb.frame == f.verb.frame
    ]
    parts = [fact for fact in parts if not fact.has("total") or _is_wider(whole, fact)]
    if whole.is_state:
        changes = [
            f.at
            for f in amounts
            if f.verb.frame in CHANGES and covers(story, whole.thing, f.thing) is not False
        ]
        parts = [
            fact
            for fact in parts
            if not any(min(fact.at, whole.at) < at < max(fact.at, whole.at) for at in changes)
            and (
                _is_wider(whole, fact)
                or fact.sources
                or len(fact.tags) > len(whole.tags)
                or (whole.has("total") and len(parts) > 1)
            )
            and fact.has("first") == whole.has("first")
            and not whole.has("left")
        ]
    if not whole.has("total"):
        parts = [
            f for f in parts if _is_wider(whole, f) or (f.sources and not apart(story, f, whole))
        ]
        if whole.who and whole.who.members and not whole.is_state:
            return []
    if any(fact.is_open for fact in parts) or (parts and _implied(books, whole, parts, look=True)):
        return parts
    return []


def _is_wider(whole: Fact, part: Fact) -> bool:
    return whole.thing != part.thing or (whole.who is not None and whole.who != part.who)


def _implied(books: Books, whole: Fact, parts: list[Fact], *, look: bool = False) -> list[Fact]:
    """The parts that go without saying: the other member of a group, or the boys beside girls."""
    missing = []
    marks = whole.marks & {"past", "there", "first"}
    blank = replace(whole, size=None, marks=marks, over=None)
    if whole.who and whole.who.members and all(part.who != whole.who for part in parts):
        told = {part.who for part in parts}
        missing = [replace(blank, who=who) for who in whole.who.members if who not in told]
    elif len(parts) == 1 and (other := _complement(whole.thing, parts[0].thing)):
        missing = [replace(blank, thing=other, marks=marks | {"rest"})]
    return missing if look else [books.declare(fact) for fact in missing]


def _complement(whole: Thing, part: Thing) -> Thing | None:
    added = part.traits - whole.traits
    for pair in COMPLEMENTS:
        if part.head in pair and part.head != whole.head and not added:
            (head,) = pair - {part.head}
            fits = whole.head in ("child", "student") or part.head not in ("boy", "girl")
            return (
                replace(part, head=head, said=plural(head))
                if (fits and whole.head != "person") or "adult" in pair
                else None
            )
        if len(added) == 1 and added <= pair and part.head == whole.head:
            (trait,) = pair - added
            return replace(whole, traits=whole.traits | {trait}, said=f"{trait} {whole.said}")
    return None


def _write(books: Books, whole: Fact, parts: list[Fact]) -> None:
    sheet = books.sheet
    for index, part in enumerate(parts):
        part.whole = whole
        twin = next(
            (
                one
                for one in parts[:index]
                if (one.thing, one.who, one.tags) == (part.thing, part.who, part.tags)
                and (part.has("portion") or part.is_state)
                and int(one.at) != int(part.at)
            ),
            None,
        )
        if twin:
            sheet.imply(part.expr, twin.expr, f"both give the {label(part)}")
            part.marks |= {"nominal"}
        if part.has("share"):
            if part.has("remaining") or part.size is None:
                raise unplaced(part.span)
            sheet.state(part.expr, op("mul", Const(part.size), whole.expr), part.span)
    parts = [part for part in parts if not part.has("nominal")]
    added = total([in_units(part, whole.thing) for part in parts])
    names = " and ".join(dict.fromkeys(part.thing.said for part in parts))
    complete = any(part.has("rest") for part in parts) or all(p.thing == whole.thing for p in parts)
    if complete:
        sheet.imply(whole.expr, added, f"the parts make up the {label(whole)}")
    elif any(part.is_open for part in parts) and (len(parts) > 1 or parts[0].sources):
        sheet.assume(
            "no_others", whole.expr, added, whole.span, things=whole.thing.said, parts=names
        )
    else:
        for part in parts:
            sheet.imply(part.expr, whole.expr, f"the {label(part)} are among the rest", "le")
