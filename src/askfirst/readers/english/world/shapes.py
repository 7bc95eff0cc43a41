"""The sides, area and perimeter of a rectangle or a square."""

from __future__ import annotations

from askfirst.problem import Expr, op
from askfirst.readers.english.meaning.entities import Entity
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import unplaced, unsupported
from askfirst.readers.english.words.kinds import OTHER_SHAPES
from askfirst.readers.english.words.measures import UNITS
from askfirst.readers.english.world.comparisons import compared_with
from askfirst.readers.english.world.sheet import Sheet, number

_WHOLES = ("area", "perimeter")
_SIDES = ("length", "width", "height", "side")
_MEASURES = (*_WHOLES, *_SIDES)


def link_shape(sheet: Sheet) -> None:
    """Model a story that is only about one shape's measures."""
    question = sheet.question
    if question.relation not in _MEASURES:
        return
    told = [m for m in sheet.mentions if m.firm]
    if not any(m.relation in _WHOLES for m in (*told, question)):
        return
    _require_one_rectangle(sheet, told)
    shape = _Shape(sheet, [*told, question], square=_is_square(sheet))
    answer, unit = shape.measure(question.relation), shape.unit(question.relation)
    if question.thing.noun in UNITS:
        sheet.posed = sheet.converted(answer, unit, question.thing, question.span)
    else:
        sheet.posed, question.thing = answer, unit
    for mention in told:
        shape.link(mention)
    sheet.mentions = []


def _require_one_rectangle(sheet: Sheet, told: list[Mention]) -> None:
    """Refuse a story with another shape, a second shape, or a number that measures neither."""
    question = sheet.question
    words = sheet.story.words | (question.who.words if question.who else set())
    asks_rate = question.per and question.relation != "side"
    if words & OTHER_SHAPES or question.comparison is not None or asks_rate:
        raise unsupported(question.span)
    stated = [m.relation for m in told if m.given == "stated"]
    for mention in told:
        repeated = stated.count(mention.relation) > 1
        if mention.relation not in _MEASURES or repeated or any(m.firm for m in mention.partners):
            raise unplaced(mention.span)


def _is_square(sheet: Sheet) -> bool:
    """Whether the story names a square. "Square feet" is not one."""
    things = (*sheet.story.things, sheet.question.who or sheet.question.thing)
    return any("square" in thing.words and not thing.measure for thing in things)


def _side_names(sheet: Sheet, mentions: list[Mention], *, square: bool) -> list[str]:
    """What the story calls a square's one side or a rectangle's two, or else the usual names."""
    usual = ["side"] if square else ["length", "width"]
    standards = [m.comparison.standard for m in mentions if m.comparison is not None]
    names = [m.relation for m in (*mentions, *standards) if m.relation in _SIDES]
    if len(set(names)) > len(usual) or ("side" in names and not square):
        raise unsupported(sheet.question.span)
    return list(dict.fromkeys(names + usual))[: len(usual)]


class _Shape:
    """Two sides, in the story's unit of length."""

    def __init__(self, sheet: Sheet, mentions: list[Mention], *, square: bool) -> None:
        self.sheet = sheet
        units = [m.thing.noun.removeprefix("square ") for m in mentions if m.thing.noun in UNITS]
        if not units:
            raise unsupported(sheet.question.span)
        names = _side_names(sheet, mentions, square=square)
        self.length = Entity(units[0], text=sheet.unit_text(Entity(units[0])), plural=True)
        model = mentions[0].variant(thing=self.length, marks=frozenset(), tags=(), per=())
        stated = {m.relation: m for m in mentions if m.given in ("stated", "vague")}
        self.sides = {name: stated.get(name) or model.but(relation=name) for name in names}
        self.assumed = not square and not any("rectang" in word for word in sheet.story.words)

    def unit(self, attribute: str) -> Entity:
        """What the attribute is measured in."""
        if attribute != "area":
            return self.length
        return Entity(f"square {self.length.noun}", text=f"square {self.length.text}", plural=True)

    def measure(self, attribute: str) -> Expr:
        """A side, or the area or the perimeter that the sides give."""
        sides = [self.sheet.amount(side, self.length) for side in self.sides.values()]
        if attribute in self.sides:
            return self.sheet.amount(self.sides[attribute], self.length)
        if attribute == "area":
            formula = op("mul", sides[0], sides[-1])
        else:
            formula = op("mul", number(2), op("add", sides[0], sides[-1]))
        return self._if_rectangle(attribute, formula) if self.assumed else formula

    def _if_rectangle(self, attribute: str, formula: Expr) -> Expr:
        """A variable that equals the formula on the assumption that the shape is a rectangle."""
        first = next(iter(self.sides.values()))
        whole = first.variant(given="derived", relation=attribute, thing=self.unit(attribute))
        variable = self.sheet.ref(whole)
        who = first.who.text if first.who else "it"
        self.sheet.assume("rectangle", op("eq", variable, formula), first, who=who)
        return variable

    def link(self, mention: Mention) -> None:
        """Add the equation for what one mention says."""
        sheet, comparison, attribute = self.sheet, mention.comparison, mention.relation
        if comparison is not None:
            if comparison.standard.relation not in self.sides or attribute not in self.sides:
                raise unplaced(mention.span)
            standard = self.measure(comparison.standard.relation)
            other = compared_with(sheet, comparison, standard, mention.but(thing=self.length))
            sheet.state(op("eq", self.measure(attribute), other), mention.span)
            sheet.absorbed.add(mention)
        elif attribute in _WHOLES:
            equation = op(
                "eq", sheet.amount(mention, self.unit(attribute)), self.measure(attribute)
            )
            sheet.imply(equation, f"the {attribute} follows from the sides")
