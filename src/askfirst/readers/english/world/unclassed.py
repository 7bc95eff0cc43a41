"""What a verb does to a stock when it moves nothing, or when its effect is not known."""

from __future__ import annotations

from askfirst.problem import Lesson
from askfirst.readers.english.meaning.entities import akin
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.words.lexicon import look_up
from askfirst.readers.english.world.matching import LOSSES
from askfirst.readers.english.world.sheet import Sheet
from askfirst.readers.english.world.stocks import Stock, must_deplete, only_way_down
from askfirst.readers.english.world.wording import things

_SIGNS = {"more": 1, "fewer": -1, "the same": 0}
_REQUIRING = ("need", "take")
_REMOVING_EFFECTS = LOSSES | {"take"}


def unclassed_act(sheet: Sheet, event: Mention, stock: Stock, query: Mention) -> int:
    """The event's sign, from the rest of the story or else from the user."""
    taught = bool(sheet.setting.taught("verb", event.relation))
    familiar = not taught and look_up(event.relation.partition("_")[0]).known
    if familiar and (direction := _likely_sign(sheet, event, stock)):
        return direction
    if event.effect != "neither":
        return _ask(sheet, event, query) if event.firm else 0
    if taught:
        sheet.absorbed.add(event)
    elif event.relation == "need" and event.tagged("aim", "for") and not stock.dwindles:
        return 0
    elif (event.firm and not event.marked("part")) or must_deplete(sheet, event, stock):
        raise unplaced(event.span)
    return 0


def _likely_sign(sheet: Sheet, event: Mention, stock: Stock) -> int:
    """The sign that the rest of the story points to, or 0 if it points to none."""
    if stock.dwindles:
        if _opens(sheet, event):
            sheet.leap("opens the stock", event)
            event.marks |= {"opens"}
            return 1
        if _uses_up(sheet, event, stock):
            sheet.leap("uses up", event)
            return -1
    elif _adds_more(sheet, event, stock):
        sheet.leap("adds more", event)
        return 1
    return 0


def _opens(sheet: Sheet, event: Mention) -> bool:
    """Whether it brings in the things that later go: "she opened 4 tins of 15 and used 21"."""
    if event.marked("more", "part", "not") or event.mood != "fact":
        return False
    if event.thing.measure == "money" or event.relation in _REQUIRING:
        return False
    told = (m for m in sheet.mentions if not m.per and m.given != "absent")
    rest = [m for m in told if m.relation != event.relation and akin(m.thing, event.thing)]
    return bool(rest) and all(m.order > event.order and m.effect in _REMOVING_EFFECTS for m in rest)


def _uses_up(sheet: Sheet, event: Mention, stock: Stock) -> bool:
    """Whether it is why fewer are left: "he read 3 of the pages"."""
    if event.marked("more", "not") or event.relation == "have":
        return False
    if event.marked("loose"):
        return True
    if event.effect != "unknown" and event.relation not in _REQUIRING and stock.people:
        return False
    return (event.marked("part") and not event.marked("passive")) or only_way_down(sheet, event)


def _adds_more(sheet: Sheet, event: Mention, stock: Stock) -> bool:
    """Whether it is "3 more" in a story of one stock that nothing takes from."""
    if not event.marked("more") or event.marked("part") or stock.others:
        return False
    return only_way_down(sheet, event) and not any(m.effect == "take" for m in sheet.mentions)


def _ask(sheet: Sheet, event: Mention, query: Mention) -> int:
    """Ask what the verb does, and propose to learn it."""
    form, terms = "verb_there", {"things": things(event.thing)}
    if query.who is not None and not query.who.plural:
        form, terms["who"] = "verb", query.who.text
    lesson = Lesson("verb", event.relation.replace("_", " "))
    options = {meaning: meaning for meaning in _SIGNS}
    sheet.absorbed.add(event)
    return _SIGNS[sheet.setting.choose(form, event.span, options, lesson=lesson, **terms)]
