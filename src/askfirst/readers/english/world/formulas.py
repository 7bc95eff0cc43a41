"""What one attribute of a thing says about another: areas, perimeters and speeds."""

from __future__ import annotations

from dataclasses import replace

from askfirst.problem import Expr, op
from askfirst.readers.english.meaning.entities import Entity
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.world.amounts import absent
from askfirst.readers.english.world.sheet import Sheet, number

_SIDES = ("length", "width", "height", "side")
_RESIZING = {
    "gain": "arrive",
    "grow": "arrive",
    "lose": "depart",
    "cut_off": "depart",
    "cut": "depart",
}
_OTHER_SHAPES = frozenset(
    [
        "triangle",
        "triangular",
        "circle",
        "circular",
        "round",
        "oval",
        "trapezoid",
        "parallelogram",
        "pentagon",
        "hexagon",
        "octagon",
        "rhombus",
        "cube",
        "cylinder",
        "sphere",
        "cone",
        "prism",
        "surface",
        "border",
        "path",
    ]
)


def read_speed(sheet: Sheet) -> None:
    """A speed that is asked for is a distance for each unit of the story's time."""
    question = sheet.question
    fast = question.relation == "speed" or "fast" in question.marks
    times = {m.thing.noun: m.thing for m in sheet.story.mentions if m.thing.measure == "time"}
    if fast and not question.per:
        if len(times) != 1 or question.comparison is not None:
            raise unplaced(question.span)
        question.per = tuple(times.values())
    if fast:
        question.role, question.relation, question.who = "event", "travel", None
        question.marks -= {"average"}


def weigh_changes(sheet: Sheet) -> None:
    """One thing's weight or length is a stock of units, if the story adds or removes some."""
    measured = [
        m
        for m in (*sheet.story.mentions, sheet.question)
        if m.relation in ("weight", "length", "height", "size") and not m.per
    ]
    if not measured or len({m.who for m in measured}) > 1 or any(m.comparison for m in measured):
        return
    for change in (*sheet.story.mentions, sheet.question):
        if (
            change.relation in _RESIZING
            and change.thing.measure == measured[0].thing.measure
            and not change.per
            and not change.thing.stuff
            and "by to" not in change.marks
        ):
            change.effect, change.who, change.tags = (
                _RESIZING[change.relation],
                None,
                tuple(tag for tag in change.tags if tag.slot == "time"),
            )
            for mention in measured:
                mention.role, mention.relation = "state", "have"


def link_shape(sheet: Sheet) -> None:
    """Tie an area or a perimeter to the sides of the story's one rectangle or square."""
    question = sheet.question
    attributes = [m for m in (*sheet.current(), question) if m.role == "attribute" and not m.per]
    outcomes = [m for m in attributes if m.relation in ("area", "perimeter")]
    if not outcomes or (
        len(outcomes) > 1 and all(m.relation == outcomes[0].relation for m in attributes)
    ):
        return
    words = sheet.story.words | {word for m in attributes if m.who for word in m.who.words}
    owners = {
        frozenset(m.who.traits - {"rectangular", "square"})
        for m in attributes
        if m.who and m.who.traits - {"rectangular", "square"}
    }
    if (
        words & _OTHER_SHAPES
        or len(owners) > 1
        or len({m.who.noun for m in attributes if m.who} - {"rectangle", "square"}) > 1
    ):
        raise unplaced(outcomes[0].span)
    who = next((m.who for m in attributes if m.who), None)
    for mention in attributes:
        mention.who = who
    if len({(m.relation) for m in attributes if m is not question}) < len(attributes) - 1:
        raise unplaced(outcomes[0].span)
    placed = {m.relation: m for m in attributes if m is not question}
    for outcome in outcomes:
        if outcome is question and outcome.relation not in placed:
            outcome = placed[question.relation] = sheet.add(absent(question))
            outcome.given = "derived"
    unit = _length_unit(sheet, attributes)
    square = "square" in words or "side" in placed
    names = [name for name in _SIDES if name in placed or name == question.relation]
    names += [name for name in (("side",) if square else ("length", "width")) if name not in names][
        : (1 if square else 2) - len(names)
    ]
    if len(names) != (1 if square else 2) or (square and "square" not in words):
        raise unplaced(outcomes[0].span)
    for name in names:
        if name not in placed:
            placed[name] = sheet.add(absent(outcomes[0].but(relation=name, thing=unit, who=who)))
    first, second = (sheet.amount(placed[name], unit) for name in (names[0], names[-1]))
    if "area" in placed:
        area = (
            sheet.amount(placed["area"], Entity(f"square {unit.noun}"))
            if placed["area"].thing.noun != "area"
            else None
        )
        if area is None:
            squared = Entity(
                f"square {unit.noun}", text=f"square {sheet.unit_text(unit)}", plural=True
            )
            placed["area"].thing = question.thing = squared
            area = sheet.ref(placed["area"])
        _link(sheet, op("eq", area, op("mul", first, second)), placed["area"], words)
    if "perimeter" in placed:
        around = (
            op("mul", number(4), first)
            if square
            else op("mul", number(2), op("add", first, second))
        )
        _link(
            sheet,
            op("eq", sheet.amount(placed["perimeter"], unit), around),
            placed["perimeter"],
            words,
        )


def _length_unit(sheet: Sheet, attributes: list[Mention]) -> Entity:
    nouns = [m.thing.noun.removeprefix("square ") for m in attributes if m.given != "asked"]
    if not nouns:
        raise unplaced(attributes[0].span)
    unit = Entity(nouns[0], plural=True)
    return replace(unit, text=sheet.unit_text(unit))


def _link(sheet: Sheet, equation: Expr, outcome: Mention, words: set[str]) -> None:
    if words & {"rectangle", "rectangular", "square"}:
        sheet.imply(equation, f"the {outcome.relation} follows from the sides")
    else:
        sheet.assume("rectangle", equation, outcome, who=outcome.who.text if outcome.who else "it")
