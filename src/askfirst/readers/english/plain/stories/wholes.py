"""Totals and their parts."""

from __future__ import annotations

from dataclasses import replace

from askfirst.problem import Const, op
from askfirst.readers.english.plain.lexicon import COMPLEMENTS, plural
from askfirst.readers.english.plain.refusal import not_placed_if
from askfirst.readers.english.plain.sheet import total
from askfirst.readers.english.plain.stories.books import Books, in_units
from askfirst.readers.english.plain.stories.facts import CHANGES, Fact, Thing
from askfirst.readers.english.plain.stories.matching import apart, in_turn, means
from askfirst.readers.english.plain.stories.wording import label


def link_wholes(books: Books) -> None:
    """Find the facts that are totals of others, and write down that they are."""
    for whole in books.amounts:
        parts = [fact for fact in books.amounts if fact.whole is whole]
        if not (
            parts
            or whole.whole
            or whole.sources
            or whole.has("more", "bound", "share", "rest", "all")
        ):
            parts = [fact for fact in books.amounts if _is_part(books, whole, fact)]
            if not (any(fact.is_open for fact in parts) or _implied(whole, parts)):
                continue
            # In "6 pupils leave. 3 girls leave", the girls may be among the 6, or 3 more.
            is_loose = whole.does(*CHANGES) and not (whole.has("total") or parts[0].sources)
            asks_stock = any(each.wanted.is_state for each in books.story.questions)
            not_placed_if(is_loose and asks_stock, parts[0].span)
        if parts:
            _write(books, whole, parts + [books.declare(fact) for fact in _implied(whole, parts)])


def _is_part(books: Books, whole: Fact, fact: Fact) -> bool:
    """A total is known by "in all", by a wider noun or subject, or by being a product's size."""
    wider = whole.thing != fact.thing or whole.who != fact.who
    if (
        fact is whole
        or fact.whole
        or not fact.does(whole.verb.frame)
        or (fact.has("total") and not wider)
    ):
        return False
    if whole.has("attached"):
        return whole.over in fact.sources
    if not means(books.story, whole, fact):
        return False
    if whole.is_state:
        first, last = sorted((fact.at, whole.at))
        changed = any(one.does(*CHANGES) and first < one.at < last for one in books.amounts)
        if changed or whole.has("left") or fact.has("first") != whole.has("first"):
            return False
        if not (wider or fact.sources or len(fact.tags) > len(whole.tags)):
            return False
    elif whole.who and whole.who.members and not whole.has("total"):
        return False
    if whole.has("total"):
        return True
    if not whole.is_state and in_turn(fact, whole):
        return False
    if wider or not fact.sources:
        return wider
    first, last = sorted((int(fact.at), int(whole.at)))
    between = not whole.is_state and any(first < int(one.at) < last for one in books.amounts)
    return not between and not apart(books.story, fact, whole)


def _implied(whole: Fact, parts: list[Fact]) -> list[Fact]:
    """The parts that go without saying: the other member of a group, or the boys beside girls."""
    blank, told = whole.but(keep="past there first", size=None, over=None), {p.who for p in parts}
    if parts and whole.who and whole.who.members and whole.who not in told:
        return [blank.but(who=who) for who in whole.who.members if who not in told]
    other = _complement(whole.thing, parts[0].thing) if len(parts) == 1 else None
    return [blank.but("rest", thing=other)] if other else []


def _complement(whole: Thing, part: Thing) -> Thing | None:
    added = part.traits - whole.traits
    for pair in COMPLEMENTS:
        if part.head in pair and not added and whole.head in ("child", "student", "adult"):
            (head,) = pair - {part.head}
            return replace(part, head=head, said=plural(head)) if "child" not in pair else None
        if len(added) == 1 and added <= pair and part.head == whole.head:
            (trait,) = pair - added
            return replace(whole, traits=whole.traits | {trait}, said=f"{trait} {whole.said}")
    return None


def _write(books: Books, whole: Fact, told: list[Fact]) -> None:
    sheet, distinct = books.sheet, dict[object, Fact]()
    for part in told:
        part.whole = whole
        same = (part.thing, part.who, part.tags) if part.has("portion") or part.is_state else part
        if (twin := distinct.setdefault(same, part)) is not part:
            sheet.imply(part.expr, twin.expr, f"both give the {label(part)}")
            part.marks |= {"nominal"}
        if part.has("share"):
            not_placed_if(part.has("remaining"), part.span)
            sheet.state(part.expr, op("mul", Const(part.size), whole.expr), part.span)
    parts = list(distinct.values())
    added = total([in_units(part, whole.thing) for part in parts])
    if any(part.has("rest") for part in parts) or {part.thing for part in parts} == {whole.thing}:
        sheet.imply(whole.expr, added, f"the parts make up the {label(whole)}")
    elif any(part.is_open for part in parts) and (len(parts) > 1 or parts[0].sources):
        names = " and ".join(dict.fromkeys(part.thing.said for part in parts))
        sheet.assume(
            "no_others", whole.expr, added, whole.span, things=whole.thing.said, parts=names
        )
    else:
        for part in parts:
            sheet.imply(part.expr, whole.expr, f"the {label(part)} are among the rest", "le")
