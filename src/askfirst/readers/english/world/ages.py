"""Ages: everybody has one now, and is as much older or younger at any other time."""

from __future__ import annotations

from askfirst.problem import Expr, op
from askfirst.readers.english.meaning.entities import Entity, is_anyone, same_party
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import unplaced, unsupported
from askfirst.readers.english.world.comparisons import compared_with
from askfirst.readers.english.world.sheet import Sheet, total

_YEARS = Entity("year", text="years", plural=True)


def link_ages(sheet: Sheet) -> None:
    """Model a story that is only about ages."""
    question = sheet.question
    if question.relation != "age":
        return
    ages = _Ages(sheet)
    told = [m for m in sheet.mentions if m.relation == "age"]
    for mention in (*told, question):
        sides = (mention, mention.comparison.standard) if mention.comparison else (mention,)
        for side in sides:
            if not _is_plain_age(side):
                raise unplaced(mention.span)
            ages.meet(side)
    for mention in told:
        ages.link(mention)
    sheet.posed = ages.asked(question)
    sheet.passed_over.update(m for m in told if _tells_age_now(m) and question.who != m.who)
    sheet.mentions = []


def _is_plain_age(side: Mention) -> bool:
    """Whether it is the age of particular people, and not at a time like "when Tom was born"."""
    if side.relation != "age" or side.tagged("anchor") or side.per:
        return False
    who = side.who
    return who is None or not who.plural or bool(who.members) or who.noun in ("they", "i", "you")


def _tells_age_now(mention: Mention) -> bool:
    """Whether it is like "Ann is 9", with no other time."""
    now = mention.tense == "present" and not mention.partners and not mention.tags
    return now and mention.given in ("stated", "vague")


def _is_now(time: Entity) -> bool:
    """Whether it is "today" or "this year"."""
    return time.noun in ("today", "year") and time.traits <= {"this"}


class _Ages:
    """Each person's age now."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.now: list[Mention] = []

    def meet(self, mention: Mention) -> None:
        """Give each person whom the mention names an age, which is the mention if it tells that."""
        if mention.who is None or is_anyone(mention.who):
            return
        for who in mention.who.each:
            if self._find(who) is not None:
                continue
            if mention.who is who and _tells_age_now(mention):
                age = mention
            else:
                age = mention.variant(
                    who=who, thing=_YEARS, tense="present", marks=frozenset(), tags=()
                )
            self.now.append(age)

    def link(self, mention: Mention) -> None:
        """Add the equation for what one mention says."""
        sheet, comparison = self.sheet, mention.comparison
        if mention in self.now:
            return
        own = self._at(mention, mention)
        if comparison is None:
            sheet.define(mention, own, "follows from the age now")
            return
        standard = self._at(comparison.standard, mention)
        equation = op("eq", own, compared_with(sheet, comparison, standard, mention))
        sheet.absorbed.add(mention)
        if mention.marked("times more"):
            sheet.assume("times_more", equation, mention)
        else:
            sheet.state(equation, mention.span)

    def asked(self, question: Mention) -> Expr:
        """The age, or the difference of ages, that the question asks for."""
        own, comparison = self._at(question, question), question.comparison
        if comparison is None:
            return own
        difference = op("sub", own, self._at(comparison.standard, question))
        if comparison.direction > 0:
            return difference
        return op("neg" if comparison.direction else "abs", difference)

    def _find(self, who: Entity) -> Mention | None:
        """The person's age now, if they have been met."""
        return next((age for age in self.now if age.who and same_party(age.who, who)), None)

    def _at(self, side: Mention, mention: Mention) -> Expr:
        """The age of the side's people together, at the time that the mention is about."""
        who = side.who
        people = (
            self.now if who is None or is_anyone(who) else [self._find(one) for one in who.each]
        )
        summed = side.marked("total") or mention.marked("total")
        if (len(people) > 1 and not summed) or side.marked("average"):
            raise unsupported(mention.span)
        same_time = side is mention or (side.tense == mention.tense and not side.marked("now"))
        shift = self._shift(mention) if same_time else None
        ages = [self.sheet.amount(age, side.thing) for age in people if age is not None]
        if shift is None:
            return total(ages)
        operator, years = shift
        return total([op(operator, age, years) for age in ages])

    def _shift(self, mention: Mention) -> tuple[str, Expr] | None:
        """How to get from now to the mention's time: "in 3 years" adds, "3 years ago" subtracts."""
        spans = mention.partners
        unclear = len(spans) > 1 or any(span.thing.measure != "time" for span in spans)
        if unclear or not all(map(_is_now, mention.tagged("time"))):
            raise unplaced(mention.span)
        if not spans:
            if self._is_undated(mention):
                raise unplaced(mention.span)
            return None
        past = mention.marked("ago", "earlier")
        if not past and mention.tense != "future":
            raise unplaced(mention.span)
        return "sub" if past else "add", self.sheet.amount(spans[0], mention.thing)

    def _is_undated(self, mention: Mention) -> bool:
        """Whether its tense may point to another time. A story can be told wholly in the past."""
        if mention.tense == "past":
            return any(m.partners for m in self.sheet.story.mentions)
        return mention.tense == "future"
