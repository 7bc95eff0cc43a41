"""Attributes, and the area and perimeter of a rectangle."""

from __future__ import annotations

from dataclasses import replace

from askfirst.problem import Const, Expr, op
from askfirst.readers.english.plain.lexicon import OTHER_SHAPES
from askfirst.readers.english.plain.refusal import unsupported
from askfirst.readers.english.plain.stories.books import Books, in_units
from askfirst.readers.english.plain.stories.clauses import attribute
from askfirst.readers.english.plain.stories.facts import Fact
from askfirst.readers.english.plain.stories.things import squared

_PLANE = ("length", "width", "area", "perimeter", "side")


def measurement(books: Books, wanted: Fact) -> Expr:
    """An attribute as the story gives it or, of a rectangle, as it follows from the others."""
    own = [fact for fact in books.amounts if fact.who == wanted.who]
    told = [fact for fact in own if fact.verb == wanted.verb]
    if told:
        if not wanted.thing.unit:
            wanted.thing = told[0].thing
        if not wanted.thing.unit:
            wanted.thing = next((f.thing for f in books.amounts if f.thing.unit), wanted.thing)

        def test(f):
            return f in told or (None if f.verb.frame not in ("attribute", "weigh") else False)

        if any(fact.thing.head not in ("", wanted.thing.head) for fact in told):
            raise unsupported(wanted.span)
        return books.added(wanted, books.meant(wanted, books.amounts, test))
    return _of_rectangle(books, wanted, own)


def _of_rectangle(books: Books, wanted: Fact, own: list[Fact]) -> Expr:
    given = {fact.verb.deed: fact for fact in own}
    if "height" in given and len(given.keys() & {"length", "width"}) == 1 and len(given) == 2:
        given["width" if "length" in given else "length"] = given.pop("height")
    who, name = wanted.who, wanted.verb.deed
    words = {who.noun.head, *who.noun.traits} if who and who.noun else set()
    edges = [fact for fact in own if fact.thing.measure == "length"]
    square = "square" in words
    if not who or not edges or words & OTHER_SHAPES or not {name, *given} <= set(_PLANE):
        raise unsupported(wanted.span)
    edge = edges[0].thing
    units = {side: squared(edge) if side == "area" else edge for side in _PLANE}
    mixed = len({fact.thing.unit for fact in edges}) > 1 and not wanted.thing.unit
    if (
        mixed
        or len(given) != len(own)
        or len(given) != 2 - square
        or ("side" in {name, *given} and not square)
    ):
        raise unsupported(wanted.span)
    if any(
        fact.thing.head != units[side].head for side, fact in given.items()
    ) or wanted.thing.head not in ("", units[name].head):
        raise unsupported(wanted.span)
    if not square and not given.keys() & {"length", "width"}:
        raise unsupported(wanted.span)
    sizes = {side: in_units(fact, units[side]) for side, fact in given.items()}

    def size(side: str) -> Expr:
        if side not in sizes:
            sizes[side] = books.variable(replace(wanted, verb=attribute(side), thing=units[side]))
        return sizes[side]

    one = next((side for side in ("side", "length", "width") if side in {*given, name}), "side")
    length, width = (size(one), size(one)) if square else (size("length"), size("width"))
    formulas = {
        "area": op("mul", length, width),
        "perimeter": op("mul", Const(2), op("add", length, width)),
    }
    for side, formula in formulas.items():
        if side != name and side not in given:
            continue
        if square or words & {"rectangle", "rectangular"}:
            books.sheet.imply(size(side), formula, f"the {side} follows from the sides")
        else:
            books.sheet.assume("rectangle", size(side), formula, own[0].span, who=who.said)
    if not wanted.thing.unit:
        wanted.thing = units[name]
    return in_units(replace(wanted, thing=units[name], expr=size(name)), wanted.thing)
