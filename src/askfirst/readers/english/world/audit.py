"""Every number is used for the goal or shown not to bear on it. Otherwise there is no answer."""

from __future__ import annotations

from askfirst.problem import Expr, Op, Ref
from askfirst.readers.english.meaning.entities import related
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import unplaced, unsupported
from askfirst.readers.english.world.sheet import Sheet


def audit(sheet: Sheet, goal: Ref) -> set[Mention]:
    """The mentions that the goal hangs on. Refuse if any other might matter."""
    needed, derived = _dependencies(sheet, goal)
    used = {sheet.named[name] for name in needed if name in sheet.named}
    used |= {mention for mention, twin in sheet.twins.items() if twin in used}
    if not derived:
        _check_askable(sheet, used, sheet.named[goal.name])
    plain_lack = derived or any(m.given == "vague" or m.bound for m in used)
    _check_total(sheet, used)
    for mention in sheet.story.mentions:
        if mention not in used and not _is_beside_the_point(sheet, mention, used, lenient=plain_lack):
            raise unplaced(mention.span)
    return used


def _dependencies(sheet: Sheet, goal: Expr) -> tuple[set[str], bool]:
    """The variables that give the goal one at a time; failing that, all that are tied to it."""
    equations = [(set(_variables(c.expr)), isinstance(c.expr, Op) and c.expr.name in ("eq", "or")) for c in sheet.constraints]
    reasons: dict[str, set[str]] = {name: set() for name in sheet.switches}
    progress = True
    while progress:
        progress = False
        for variables, solves in equations:
            unknown = variables - reasons.keys()
            if solves and len(unknown) == 1:
                reasons[unknown.pop()] = variables
                progress = True
    wanted = set(_variables(goal))
    derived = wanted <= reasons.keys()
    pending, needed = list(wanted), set(wanted)
    while pending:
        name = pending.pop()
        groups = [reasons[name]] if name in reasons else [found for found, _ in equations if name in found]
        fresh = set().union(*groups) - needed
        needed |= fresh
        pending.extend(fresh)
    return needed, derived


def _variables(expr: Expr) -> list[str]:
    if isinstance(expr, Ref):
        return [expr.name]
    return [name for arg in expr.args for name in _variables(arg)] if isinstance(expr, Op) else []


def _check_askable(sheet: Sheet, used: set[Mention], answer: Mention) -> None:
    """An open goal must at least be tied to something that the story says."""
    if not any(m.given != "absent" and m.given != "derived" for m in used):
        raise unsupported(sheet.question.span)
    equations = [c for c in sheet.constraints if any(sheet.named.get(name) in used for name in _variables(c.expr))]
    lacking = [m for m in used if (m.given in ("vague", "absent") or m.bound) and m is not answer]
    if not lacking and len(equations) < sum(map(sheet.has_variable, used)):
        raise unsupported(sheet.question.span)


def _check_total(sheet: Sheet, used: set[Mention]) -> None:
    """A total that is just one of the story's numbers has probably left something out."""
    question = sheet.question
    given = [m for m in used if m.given not in ("derived", "asked")]
    if "total" in question.marks and len(given) == 1 and not question.per:
        for mention in sheet.story.mentions:
            if mention not in used and mention.sized and "soft" not in mention.marks:
                if mention.whole not in used and not (question.thing.traits and mention in sheet.set_aside and mention.thing.traits):
                    raise unplaced(mention.span)


def _is_beside_the_point(sheet: Sheet, mention: Mention, used: set[Mention], *, lenient: bool) -> bool:
    question = sheet.question
    if "size" in mention.marks and not related(mention.thing, question.thing) and not any(related(mention.thing, m.thing) or any(related(mention.thing, unit) for unit in m.per) for m in used):
        return mention.thing.measure != "time" and mention.thing.noun not in ("pack", "dozen")
    if "soft" in mention.marks or (mention.given == "vague" and mention.role == "count" and mention not in question.partners and not any(mention in m.partners for m in used)):
        return True
    owners = [m for m in (*used, question) if mention in m.partners]
    if owners:
        return _is_idle_partner(sheet, mention, owners, used)
    if mention.role == "count" and any(mention in m.partners for m in sheet.story.mentions):
        return True
    things = [thing for m in (*used, question) for thing in (m.thing, *m.per)]
    if mention.per:
        if sheet.has_variable(mention) and any(mention in rates and (m in sheet.set_aside or not any(related(m.thing, thing) for thing in things)) for m, rates in sheet.origins.items()):
            return True
        if mention in sheet.set_aside or (mention.relation == "cost" and any(m.relation == "cost" for m in used)):
            return True
        if "equally" in mention.marks and not mention.sized:
            return bool(question.per)
        return lenient and not any(related(mention.thing, thing) for thing in things) and not any(related(unit, question.thing) for unit in mention.per if not sheet.has_variable(mention) and len(used) == 1)
    if any(related(mention.thing, thing) for thing in things):
        if mention.comparison is not None and lenient and _is_other_side(sheet, mention):
            return True
        return mention in sheet.set_aside or (lenient and _is_another_matter(sheet, mention, used))
    if mention.relation == "take" and not any(m.per for m in sheet.story.mentions) and lenient:
        return True
    multiplies = mention.thing.measure == "time" or mention.thing.noun == "occasion"
    if multiplies and not question.per:
        return False
    subjects = [m.who for m in (*used, question) if m.who is not None and m.who.plural and m.who.noun not in ("i", "you")]
    if any(related(who, mention.thing) for who in subjects):
        return False
    return lenient or mention in sheet.set_aside


def _is_other_side(sheet: Sheet, mention: Mention) -> bool:
    return mention in sheet.set_aside or sheet.twins.get(mention) in sheet.set_aside


def _is_another_matter(sheet: Sheet, mention: Mention, used: set[Mention]) -> bool:
    """Whether a mention of the same things is about another side of them than is asked."""
    question = sheet.question
    if mention.whole in used and mention.role == "state" or mention.whole in used and mention.effect in ("neither", "unknown") and question.role == "event":
        return True
    if mention.role == "attribute" and question.role == "event":
        return sum(m.given == "stated" for m in used) > 1 and not any(m.per for m in used)
    if question.role == "attribute":
        return mention.role == "attribute" and (mention.who != question.who or mention.relation != question.relation) and len(used) > 1
    if question.role == "state" and "start" in question.marks:
        return mention.order > max(m.order for m in used)
    return False


def _is_idle_partner(sheet: Sheet, partner: Mention, owners: list[Mention], used: set[Mention]) -> bool:
    """Whether the 2 hours of "ran 9 miles in 2 hours" can be left out when the miles are used."""
    question = sheet.question
    if partner in sheet.spent:
        return True
    if question in owners:
        counted = [m for m in used if m.given in ("stated", "compared", "vague")]
        return "definite" in partner.marks and partner.value == len(counted) and len(counted) > 1
    if all(owner.per for owner in owners):
        return bool(question.per) or "for one" in question.marks or partner in sheet.set_aside
    if partner.thing.measure == "money" and question.thing.measure != "money":
        return True
    if partner.role == "event" and question.thing.measure == "money" and all("payment" in owner.marks for owner in owners):
        return True
    return "by in" in partner.marks and (partner.thing.measure == "time" or all("total" in owner.marks for owner in owners))
