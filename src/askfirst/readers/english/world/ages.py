"""Ages at other times than now: "in 5 years", "3 years ago", "next year"."""

from __future__ import annotations

from askfirst.problem import Expr, op
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.world.sheet import Sheet, number

_YEARS = {frozenset({"next", "year"}): 1, frozenset({"last", "year"}): -1}


def date_ages(sheet: Sheet) -> None:
    """Note how far from now each age is, and give each stated one its present value."""
    for age in (*sheet.story.mentions, sheet.question):
        if age.relation != "age":
            continue
        tags, shift = age.tags, _shift(sheet, age)
        if shift is not None and (age.who is None or age.who.plural):
            raise unplaced(age.span)
        standard = age.comparison.standard if age.comparison else None
        if standard is not None and standard.given == "absent":
            if shift is not None and (standard.marks & {"now"} or set(standard.tags) - set(tags)):
                raise unplaced(age.span)
            standard.tags = ()
        if shift is None:
            continue
        if age.given == "stated":
            present = sheet.add(age.variant(given="derived", tense="present"))
            sheet.spent.add(age)
            sheet.define(
                present,
                op("sub", sheet.ref(age, f"age of {age.who and age.who.text} then"), shift),
                "follows",
            )
        elif age.given == "compared" or (
            age.given == "asked" and standard is None and age.who and not age.who.plural
        ):
            sheet.shifts[age] = shift
        else:
            raise unplaced(age.span)


def _shift(sheet: Sheet, age: Mention) -> Expr | None:
    """The years from now to the age's time."""
    times = [tag.entity for tag in age.tags]
    partners, age.partners, age.tags = age.partners, [], ()
    if len(partners) == 1 and not times and partners[0].thing.noun == "year":
        sheet.spent.add(partners[0])
        if "by ago" in partners[0].marks:
            return op("neg", sheet.ref(partners[0], "years ago"))
        if "by in" in partners[0].marks:
            return sheet.ref(partners[0], "years from now")
    elif len(times) == 1 and not partners and times[0].words in _YEARS:
        return number(_YEARS[times[0].words])
    elif not partners and all(time.words in ({"today"}, {"this", "year"}) for time in times):
        tenses = {m.tense for m in (*sheet.story.mentions, sheet.question) if m.relation == "age"}
        if age.tense == "present" or tenses == {"past"}:
            return None
    raise unplaced(age.span)
