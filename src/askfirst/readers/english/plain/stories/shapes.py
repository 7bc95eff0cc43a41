"""Attributes, and the area and perimeter of a rectangle."""

from __future__ import annotations

from askfirst.problem import Const, Expr, op
from askfirst.readers.english.plain.lexicon import OTHER_SHAPES, attribute
from askfirst.readers.english.plain.refusal import not_tied_if
from askfirst.readers.english.plain.stories.books import Books, in_units
from askfirst.readers.english.plain.stories.facts import Fact
from askfirst.readers.english.plain.stories.things import squared


def measurement(books: Books, wanted: Fact) -> Expr:
    """An attribute as the story gives it or, of a rectangle, as it follows from the others."""
    own = [fact for fact in books.amounts if fact.who == wanted.who]
    told = [fact for fact in own if fact.verb == wanted.verb]
    if not told:
        return _of_rectangle(books, wanted, own)
    if not wanted.thing.unit:
        wanted.thing = next((f.thing for f in told + books.amounts if f.thing.unit), wanted.thing)
    not_tied_if(any(fact.thing.head != wanted.thing.head for fact in told), wanted.span)
    hits = books.meant(
        wanted, lambda fact: fact in told if fact.does("attribute", "weigh") else None
    )
    return books.added(wanted, hits)


def _of_rectangle(books: Books, wanted: Fact, own: list[Fact]) -> Expr:
    who, name, given = wanted.who, wanted.verb.deed, {fact.verb.deed: fact for fact in own}
    if "height" in given and len(given.keys() & {"length", "width"}) == 1:
        given["width" if "length" in given else "length"] = given.pop("height")
    words = {who.noun.head, *who.noun.traits} if who and who.noun else set()
    edges = [fact.thing for fact in own if fact.thing.measure == "length"]
    square = "square" in words
    sides = {"length", "width", "area", "perimeter", *["side"] * square}
    enough = len(own) == len(given) == 2 - square and (square or given.keys() & {"length", "width"})
    not_tied_if(
        not (edges and enough) or words & OTHER_SHAPES or {name, *given} - sides, wanted.span
    )
    units = {side: squared(edges[0]) if side == "area" else edges[0] for side in sides}
    not_tied_if(len({edge.unit for edge in edges}) > 1 and not wanted.thing.unit, wanted.span)
    wanted.thing = wanted.thing if wanted.thing.unit else units[name]
    for side, fact in (*given.items(), (name, wanted)):
        not_tied_if(fact.thing.head != units[side].head, wanted.span)
    sizes = {side: in_units(fact, units[side]) for side, fact in given.items()}
    one = next((side for side in ("side", "length", "width") if side in {*given, name}), "side")
    for side in sorted({name, *([one] if square else ["length", "width"])} - sizes.keys()):
        sizes[side] = books.variable(wanted.but(verb=attribute(side)[0], thing=units[side]))
    length, width = (sizes[one], sizes[one]) if square else (sizes["length"], sizes["width"])
    around = op("mul", Const(2), op("add", length, width))
    for side, formula in (("area", op("mul", length, width)), ("perimeter", around)):
        if side in sizes and (square or words & {"rectangle", "rectangular"}):
            books.sheet.imply(sizes[side], formula, f"the {side} follows from the sides")
        elif side in sizes and who:
            books.sheet.assume("rectangle", sizes[side], formula, own[0].span, who=who.said)
    return in_units(wanted.but(thing=units[name]), wanted.thing, sizes[name])
