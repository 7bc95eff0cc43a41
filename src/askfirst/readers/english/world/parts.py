"""The parts of a whole, and whether they add up to it."""

from __future__ import annotations

from itertools import permutations, product

from askfirst.problem import op
from askfirst.readers.english.meaning.entities import akin
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.words.kinds import complementary
from askfirst.readers.english.world.nesting import CHANGING, is_inside, may_be_inside
from askfirst.readers.english.world.sheet import Sheet, total
from askfirst.readers.english.world.wording import label

_EMPTY_WORDS = frozenset({"have", "this", "that", "he", "she"})


def link_parts(sheet: Sheet, whole: Mention) -> None:
    """Say that the whole is the sum of its parts, if they leave nothing out."""
    parts = _parts_of(sheet, whole)
    if not parts or any(m.given == "rest" for m in parts):
        return
    if all(m.given == "stated" and not m.bound for m in (whole, *parts)):
        _forbid_oversized(sheet, whole, parts)
        return
    if len(parts) < 2 or not _are_apart(parts):
        return
    equation = op("eq", sheet.ref(whole), total([sheet.amount(m, whole.thing) for m in parts]))
    if len(parts) == 2 and _are_complements(*parts):
        sheet.imply(equation, f"the {label(whole)} are the sum of their parts")
    elif _all_told(sheet, whole, parts):
        named = " and ".join(f"the {label(m)}" for m in parts)
        sheet.assume("no_others", equation, whole, things=label(whole), parts=named)


def _parts_of(sheet: Sheet, whole: Mention) -> list[Mention]:
    """The largest quantities within the whole, or none if the stock changes among them."""
    alike = [m for m in sheet.mentions if m is not whole and akin(m.thing, whole.thing)]
    steady = (m for m in alike if m.effect not in CHANGING or m.effect == whole.effect)
    parts = [m for m in steady if is_inside(m, whole)]
    if not parts:
        return []
    if any(m.given == "absent" for m in parts):
        parts += [m for m in alike if m not in parts and may_be_inside(m, whole)]
        listed = [m for m in alike if m not in parts and m.marked("listed")]
        parts += [m for m in listed if may_be_inside(m.but(marks=frozenset()), whole)]
    if whole.role == "state" and _changes_meanwhile(whole, parts, alike):
        return []
    return [m for m in parts if not any(is_inside(m, other) for other in parts)]


def _changes_meanwhile(whole: Mention, parts: list[Mention], alike: list[Mention]) -> bool:
    """Whether an event could come between the moments that the whole and its parts are of."""
    events = [m for m in alike if m.effect in CHANGING]
    told = [m for m in parts if m.given != "absent"]
    if len(told) < len(parts) and any(m not in parts for m in events):
        return True
    first = min(m.order for m in (whole, *parts))
    last = max(m.order for m in (whole, *told))
    return any(first < m.order < last for m in events)


def _forbid_oversized(sheet: Sheet, whole: Mention, parts: list[Mention]) -> None:
    """A part cannot be larger than the only whole that it can be of: "9 of the 5 pens"."""
    if sum(not m.marked("part") and akin(m.thing, whole.thing) for m in sheet.mentions) != 1:
        return
    for part in parts:
        larger = (part.value or 0) > (whole.value or 0)
        if larger and part.marked("part") and part.thing.noun == whole.thing.noun:
            fits = op("le", sheet.ref(part), sheet.ref(whole))
            sheet.imply(fits, f"the {label(part)} are among the {label(whole)}")


def _words(mention: Mention) -> set[str]:
    """Every word that describes it."""
    subject = [mention.who] if mention.who else []
    entities = [mention.thing, *subject, *(tag.entity for tag in mention.tags)]
    return {mention.relation, *(word for entity in entities for word in entity.words)}


def _are_complements(one: Mention, other: Mention) -> bool:
    """Whether two parts leave no room for a third, as boys and girls do."""
    return any(complementary(a, b) for a, b in product(_words(one), _words(other)))


def _are_apart(parts: list[Mention]) -> bool:
    """Whether each has a word that each other lacks, so that none could be within another."""
    if any(part.marked("not") for part in parts):
        return False
    described = [(part, _words(part)) for part in parts]
    return all(
        ours - theirs or part.marked("loose", "more", "later")
        for (part, ours), (_, theirs) in permutations(described, 2)
    )


def _all_told(sheet: Sheet, whole: Mention, parts: list[Mention]) -> bool:
    """Whether the story itself, and not just the question, names every part."""
    asked = [m for m in parts if m.given == "absent" and m.span == sheet.question.span]
    if len(asked) > 1:
        return False
    if _are_counted(sheet, parts):
        return True
    if asked:
        return _is_last_part(sheet, asked[0], whole, parts)
    if whole.marked("total") or whole.given == "vague" or (whole.who and whole.who.noun == "they"):
        return True
    return any(m.given in ("compared", "vague") or m.marked("twin") for m in parts)


def _are_counted(sheet: Sheet, parts: list[Mention]) -> bool:
    """Whether the story says how many parts there are: "two boxes", then each box."""
    counts = (m for m in sheet.mentions if m.value == len(parts))
    return any(all(m.thing.noun in _words(part) for part in parts) for m in counts)


def _is_last_part(sheet: Sheet, asked: Mention, whole: Mention, parts: list[Mention]) -> bool:
    """Whether the part that is asked about is all that the others leave."""
    named = {word for m in (whole, *parts) if m is not asked for word in _words(m)}
    new = _words(asked) - named - _EMPTY_WORDS
    if not new <= sheet.story.words and "other" not in new:
        if whole.marked("total"):
            sheet.leap("unnamed part", asked)
        return whole.marked("total")
    unowned = whole.who is None or whole.who.noun == "we"
    listed = any(one.members and new <= one.words for one in sheet.story.things)
    if unowned and not listed and not whole.marked("total"):
        sheet.leap("last part", asked)
    return True
