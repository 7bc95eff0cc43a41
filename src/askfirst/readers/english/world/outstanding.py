"""Questions about what is still needed or still to do: a target, less the progress."""

from __future__ import annotations

from askfirst.problem import Expr, op
from askfirst.readers.english.meaning.entities import Entity, is_anyone
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import unsupported
from askfirst.readers.english.words.verbs import includes
from askfirst.readers.english.world.matching import LOSSES, of_party, of_thing
from askfirst.readers.english.world.nesting import CHANGING
from askfirst.readers.english.world.opposites import are_one_deed, less, mixes_holders
from askfirst.readers.english.world.sheet import Sheet
from askfirst.readers.english.world.tallies import is_target, shortfall


def outstanding(sheet: Sheet, question: Mention) -> Expr | None:
    """What is still needed or still to do, if that is what the question is about."""
    if question.per or question.role == "attribute":
        return None
    amount = _from_shortfall(sheet, question)
    if amount is None and (_asks_need(question) or _asks_more(question)):
        amount = _still_lacking(sheet, question)
    if amount is None:
        return None
    return sheet.define(question.variant(given="derived"), amount, "are what is still lacking")


def _asks_need(question: Mention) -> bool:
    """Whether it is like "how many does he need" or "how many must he read"."""
    return question.relation == "need" or question.mood == "need"


def _asks_more(question: Mention) -> bool:
    """Whether it asks for what is beyond some amount so far."""
    return question.marked("more", "left", "still") or "extra" in question.thing.traits


def _aims(question: Mention) -> list[str]:
    """The verbs for what is to be done."""
    aims = [aim.noun for aim in question.tagged("aim")]
    return [*aims, question.relation] if question.role == "event" else aims


def _from_shortfall(sheet: Sheet, question: Mention) -> Expr | None:
    """What is had, or what is needed in all, when the story tells how much more is needed."""
    plain = [m for m in sheet.mentions if m.firm and not m.per]
    if not any(m.relation == "need" for m in plain):
        return None
    pool = of_thing(sheet, question.thing, plain)
    lacking = [m for m in pool if m.relation == "need" and m.marked("more", "still", "now")]
    if len(pool) != 2 or len(lacking) != 1 or question.marked("more", "left", "still"):
        return None
    other = pool[1] if pool[0] is lacking[0] else pool[0]
    amounts = sheet.amount(other, question.thing), sheet.amount(lacking[0], question.thing)
    if question.role == "state" and is_target(other) and question.mood == "fact":
        return op("sub", *amounts)
    if question.relation == "need" and other.role == "state" and not is_target(other):
        return op("add", *amounts)
    return None


def _still_lacking(sheet: Sheet, question: Mention) -> Expr | None:
    """What is lacking from a stated target or, failing that, from the whole of a task."""
    thing = question.thing.but(traits=question.thing.traits - {"extra"})
    amounts = [m for m in sheet.mentions if not m.per and (m.firm or m.effect in CHANGING)]
    pool = of_thing(sheet, thing, amounts)
    if question.role == "event" and any(m.marked("purpose") and m.role == "state" for m in pool):
        return None
    targets = [m for m in pool if _is_aimed_at(question, m)]
    if any(m.marked("more") and not m.marked("listed") for m in targets):
        raise unsupported(question.span)
    if any(m.given == "absent" for m in targets):
        return None
    progress = [m for m in pool if m not in targets]
    if targets and progress:
        return _short_of_target(sheet, question, targets, progress, thing)
    return _left_to_do(sheet, question, pool, thing)


def _is_aimed_at(question: Mention, mention: Mention) -> bool:
    """Whether it is an amount to reach: a target, a price to meet or all that can be done."""
    if is_target(mention) or mention.mood == question.mood == "can":
        return True
    return mention.relation == "pay" and mention.effect == "neither" and _asks_need(question)


def _short_of_target(
    sheet: Sheet, question: Mention, targets: list[Mention], progress: list[Mention], thing: Entity
) -> Expr | None:
    """The targets less the progress, as in "needs 9 and has 4"."""
    needs = _asks_need(question)
    if any(m.role == "state" for m in progress):
        if not needs and question.mood != "can":
            return None
    elif not _asks_more(question):
        same_deed = all(includes(m.relation, aim.relation) for m in progress for aim in targets)
        if not (needs and same_deed):
            raise unsupported(question.span)
    aim = (_aims(question) or [targets[0].relation])[-1]
    all_lost = all(m.effect in LOSSES for m in progress)
    if all_lost and not all(are_one_deed(m.relation, aim) for m in progress):
        raise unsupported(question.span)
    if mixes_holders(question, progress):
        gifts = [m for m in progress if m.tagged("to", "from")]
        own = of_party(sheet, question, [m for m in progress if m not in gifts])
        progress = [m for m in progress if m in own or m in gifts] if own else progress
    return shortfall(sheet, targets, progress, thing)


def _left_to_do(sheet: Sheet, question: Mention, pool: list[Mention], thing: Entity) -> Expr | None:
    """The whole less what is done, as in "has 9 pages and has read 4"."""
    if question.mood == "fact" and question.role == "event":
        return None
    aims = _aims(question)
    deeds = [m for m in pool if m.role == "event" and m.mood == "fact"]
    done = [m for m in deeds if any(are_one_deed(aim, m.relation) for aim in aims)]
    wholes = [m for m in pool if m not in done]
    if not done or not wholes or any(m.marked("left", "now") for m in wholes):
        return None
    owners = {m.who.owner for m in wholes if m.who is not None and m.role == "state"}
    if not is_anyone(question.who) and (len(owners) > 1 or mixes_holders(question, wholes)):
        raise unsupported(question.span)
    if _asks_more(question) or (_asks_need(question) and _is_task(wholes, done, aims)):
        return less(sheet, wholes, done, thing)
    return None


def _is_task(wholes: list[Mention], done: list[Mention], aims: list[str]) -> bool:
    """Whether all of the wholes are to be done, as in "has 9 shirts to wash"."""
    if not all(m.role == "state" or m.marked("more") for m in wholes):
        return False
    begun = any(m.marked("part") for m in done)
    return begun or any(aim.noun in aims for m in wholes for aim in m.tagged("aim"))
