"""What a question comes to."""

from __future__ import annotations

from dataclasses import replace

from askfirst.problem import Expr, op
from askfirst.problem.expressions import names
from askfirst.readers.english.meaning.entities import covers, group, overlap, same_party
from askfirst.readers.english.meaning.mentions import Comparison, Mention, Tag
from askfirst.readers.english.meaning.timeline import END, START
from askfirst.readers.english.refusal import unplaced, unsupported
from askfirst.readers.english.words.kinds import complementary
from askfirst.readers.english.words.lexicon import look_up
from askfirst.readers.english.words.verbs import POSTURE, includes
from askfirst.readers.english.world.amounts import absent, amount_of, matches, separate
from askfirst.readers.english.world.holdings import holding, is_stock
from askfirst.readers.english.world.matching import GAINS, LOSSES, has_tag, is_anyone, split
from askfirst.readers.english.world.sheet import Sheet, number, total


def reword(sheet: Sheet) -> None:
    """Put a question into the story's terms: "what does it all cost" is what is paid."""
    question = sheet.question
    if question.marks & {"difference"} and question.comparison is None:
        parts = split(question)
        if len(parts) != 2:
            raise unsupported(question.span)
        question.thing, question.who, question.tags = parts[0].thing, parts[0].who, parts[0].tags
        question.comparison = Comparison(absent(parts[1]))
    if question.marks & {"more", "fewer"} and question.comparison is None and question.mood == "fact":
        _supply_standard(sheet, question)
    _name_holders(sheet, question)
    prices = [m for m in sheet.story.mentions if "soft" not in m.marks]
    if question.relation == "cost" and "total" in question.marks and is_anyone(question.who) and not question.partners:
        if len(prices) > 1 and all(m.relation == "cost" and m.per and m.who and not m.who.plural and not m.partners for m in prices):
            question.who = group(tuple(m.per[0] for m in prices))
    if question.relation == "cost" and [m.value for m in question.partners] == [1]:
        question.per = (question.partners[0].thing,)
        sheet.absorbed.update(question.partners)
        sheet.spent.update(question.partners)
        question.partners = []
    if question.relation == "cost" and question.per and question.partners:
        question.per = ()
    if question.relation == "cost" and not question.per and question.comparison is None:
        if question.who is not None and question.who.members and not any(m.relation in ("buy", "purchase") for m in sheet.mentions):
            question.per, question.marks = (), question.marks | {"listed"}
        elif not any(m.relation == "cost" and not m.per and m.who is not None and not m.partners for m in sheet.story.mentions):
            question.role, question.relation, question.effect = "event", "pay", "give"
            if question.who is not None and not question.partners and question.who.noun not in ("they", "it"):
                question.tags += (Tag("for", question.who, ""),)
            question.who = None
    if "change" in question.marks or question.relation == "change":
        _read_change(sheet, question)
    if question.relation == "take" and "total" in question.marks and question.partners:
        raise unsupported(question.span)
    if question.marks & {"of each", "verbless"}:
        raise unsupported(question.span)
    alike = [m for m in sheet.story.mentions if overlap(m.thing, question.thing) and "soft" not in m.marks]
    visits = question.effect == "arrive" or question.relation in ("visit", "attend")
    for mention in alike if visits and all(m.tagged("time") for m in alike) else ():
        if mention.role == "state" and not mention.marks & {"left", "now"} and not mention.tagged("doing"):
            mention.role, mention.relation, mention.effect, mention.who = "event", "come", "arrive", None
    if question.relation == "weight" and question.partners and question.comparison is None:
        question.role, question.relation, question.who, question.per = "state", "have", None, ()
    opens = len(alike) > 1 and alike[0].effect in ("neither", "arrive") and alike[0].role == "event" and alike[0].mood == "fact"
    if opens and question.role == "state" and question.marks & {"left", "still", "now"} and alike[1].effect == "depart":
        alike[0].effect = "arrive"
        alike[0].marks |= {"opens"}
    if question.relation == "keep" and all(m.relation != "keep" for m in alike):
        question.role, question.relation, question.effect, question.order = "state", "have", "neither", END
    if question.predicate and question.relation in POSTURE and all(m.role == "state" for m in alike):
        question.role, question.relation, question.effect = "state", "have", "neither"
        question.order = END


def _name_holders(sheet: Sheet, question: Mention) -> None:
    """When "they" earn what the story does not tell, each of those with a stock earns some."""
    alike = [m for m in sheet.story.mentions if overlap(m.thing, question.thing) and "soft" not in m.marks]
    if question.role == "event" and question.who is not None and question.who.noun == "they":
        holders = tuple(dict.fromkeys(m.who for m in alike if m.who is not None and m.who.named))
        if len(holders) > 1 and all(m.role == "state" and m.who in holders for m in alike):
            question.who = group(holders)


def _supply_standard(sheet: Sheet, question: Mention) -> None:
    """ "How many more does Ben have?" compares him with the story's one other holder."""
    told = [m for m in sheet.story.mentions if "soft" not in m.marks]
    if len(told) != 2 or any(m.relation != question.relation or m.per for m in told):
        return
    others = [m for m in told if m.who and question.who and not is_anyone(question.who) and not same_party(m.who, question.who)]
    others = others or [m for m in told if question.tags and not all(has_tag(m, tag) for tag in question.tags)]
    if len(others) == 1:
        direction = 1 if "more" in question.marks else -1
        question.marks -= {"more", "fewer"}
        question.comparison = Comparison(absent(replace(question, who=others[0].who, tags=others[0].tags)), direction=direction)


def _read_change(sheet: Sheet, question: Mention) -> None:
    """Change is what is left of the money that somebody has, or hands over, to pay with."""
    money = [m for m in sheet.story.mentions if m.thing.measure == "money" and not m.per]
    tendered = [m for m in money if m.role == "state" or (m.relation in ("give", "hand", "pay") and not m.tagged("for") and "payment" not in m.marks)]
    bought = any(m.relation in ("buy", "spend") or m.tagged("for") for m in sheet.story.mentions if m not in tendered)
    if len(tendered) != 1 or not bought or question.comparison is not None or (tendered[0].relation == "pay" and len(sheet.story.mentions) < 3):
        raise unsupported(question.span)
    purse = tendered[0]
    purse.role, purse.relation, purse.effect, purse.order, purse.tags = "state", "have", "neither", START, ()
    question.role, question.relation, question.effect, question.order, question.tags = "state", "have", "neither", END, ()
    question.who, question.mood, question.marks = purse.who, "fact", question.marks | {"left"}


def place_question(sheet: Sheet) -> None:
    """Give the question a mention among the story's, if it is about none of them."""
    question = sheet.question
    if "listed" in question.marks or sheet.posed is not None or (question.comparison is None and _is_gap(sheet, question)):
        return
    if question.role == "event" and not question.per and any("purpose" in m.marks and is_stock(m) for m in sheet.story.mentions):
        sheet.posed = sheet.add(absent(question))
        sheet.posed.order, sheet.posed.mood = END, "fact"
        return
    sides = [question, *([question.comparison.standard] if question.comparison else [])]
    for side in sides:
        for part in split(side) if side.given in ("asked", "absent") else ():
            if not matches(sheet, part, side) or (part.role == "state" and not part.per and part.order < 0 and not any(m.order < 0 or not _follows_change(sheet, m) for m in matches(sheet, part, side))):
                _insert(sheet, part)


def _follows_change(sheet: Sheet, state: Mention) -> bool:
    return any(m.role == "event" and m.effect != "neither" and m.order < state.order and overlap(m.thing, state.thing) for m in sheet.current())


def _insert(sheet: Sheet, part: Mention) -> None:
    if part.role == "state" and not part.per and part.order >= 0 and "part" not in part.marks:
        if _follows_change(sheet, part) or any("loose" in m.marks and covers(part.thing, m.thing) for m in sheet.current()):
            return
    mention = absent(part)
    if part.role == "state" and part.order < 0 and not any(is_stock(m) and overlap(m.thing, part.thing) for m in sheet.current()):
        sheet.add(absent(replace(part, order=END, marks=frozenset({"now"}), tags=())))
    if part.role == "state" and part.order < 0:
        events = sorted((m for m in sheet.current() if m.role == "event" and m.effect != "neither" and overlap(m.thing, part.thing)), key=lambda m: m.order)
        if events and events[0].effect in ("make", "gain") and events[0].given == "vague" and "more" not in events[0].marks and len(events) > 1:
            raise unsupported(part.span)
    if part.role == "event" and not part.per:
        states = [m for m in sheet.current() if is_stock(m) and overlap(m.thing, part.thing)]
        if states and not any(m.role == "event" and m.order > max(s.order for s in states) for m in sheet.current()) or len(states) > 1:
            mention.order = max(m.order for m in states) - 0.1
        mention.marks |= part.marks & {"more", "not"}
    sheet.add(mention)


def _is_gap(sheet: Sheet, question: Mention) -> bool:
    """Whether the question is about what remains of a whole once a part is taken out."""
    return _opposites(sheet, question) is not None or _is_shortfall(sheet, question) or "average" in question.marks


def goal(sheet: Sheet) -> Expr:
    """The question, in terms of the story's variables."""
    question = sheet.question
    if question.marks & {"fraction", "percent", "fewer"} and question.comparison is None:
        raise unsupported(question.span)
    if question.comparison is not None:
        return _difference(sheet, question, question.comparison)
    if sheet.posed is not None:
        return sheet.ref(sheet.posed)
    if "listed" in question.marks:
        return total([_required(sheet, replace(part, per=(part.who,))) for part in split(question) if part.who])
    if "average" in question.marks and not question.per:
        return _average(sheet, question)
    if (opposites := _opposites(sheet, question)) is not None:
        return _remainder(sheet, question, opposites)
    if _is_shortfall(sheet, question):
        return _shortfall(sheet, question)
    if "more" in question.marks and not _is_only_change(sheet, question) and (question.role != "event" or "degree" in question.marks or not all("more" in m.marks or m.given in ("absent", "vague") for m in matches(sheet, question))):
        raise unsupported(question.span)
    if question.role == "state" and "left" in question.marks and not _has_dwindled(sheet, question):
        raise unsupported(question.span)
    if question in sheet.shifts:
        return op("add", _required(sheet, question), sheet.shifts[question])
    return _required(sheet, question)


def _is_only_change(sheet: Sheet, question: Mention) -> bool:
    """Whether "how many more came" is about an event that the story leaves out."""
    return question.role == "event" and all(m.span == question.span for m in matches(sheet, question))


def _has_dwindled(sheet: Sheet, question: Mention) -> bool:
    return any(overlap(m.thing, question.thing) and (m.effect != "neither" and m.role == "event" or "left" in m.marks) for m in sheet.current())


def _required(sheet: Sheet, description: Mention) -> Expr:
    amount = amount_of(sheet, description)
    if amount is None:
        raise unsupported(sheet.question.span)
    return amount


def _difference(sheet: Sheet, question: Mention, comparison: Comparison) -> Expr:
    standard = comparison.standard
    first = _required(sheet, question)
    second = sheet.ref(standard) if standard.given != "absent" else _required(sheet, standard)
    if question.thing.measure:
        second = sheet.converted(second, standard.thing, question.thing, question.span)
    if set(names(first)) == set(names(second)):
        raise unsupported(question.span)
    if comparison.direction == 0:
        return op("abs", op("sub", first, second))
    return op("sub", first, second) if comparison.direction > 0 else op("sub", second, first)


def _average(sheet: Sheet, question: Mention) -> Expr:
    found = [m for part in split(question) for m in matches(sheet, part, question)]
    if len(found) < 2 or len(found) < len(split(question)) or any(m.partners or "lot" in m.marks or "total" in m.marks or (m.who and m.who.plural) for m in found):
        raise unsupported(question.span)
    return op("div", total([sheet.amount(m, question.thing) for m in found]), number(len(found)))


def _activity(mention: Mention) -> frozenset[str]:
    return frozenset({mention.relation} - {"have"}) | {doing.noun for doing in mention.tagged("doing")} | mention.thing.traits


def _opposites(sheet: Sheet, question: Mention) -> list[Mention] | None:
    """The mentions of those that did, when the question is about those that did not."""
    if question.per or question.role == "attribute":
        return None
    pool = [m for m in sheet.current() if not m.per and overlap(m.thing, question.thing) and m.role != "count" and "soft" not in m.marks]
    ours = _activity(question)
    denied = [m for m in pool if ("not" in m.marks) != ("not" in question.marks) and ours and (ours <= _activity(m) or includes(question.relation, m.relation) and m.role == "event") and m.mood == "fact"]
    opposed = [m for m in pool if complementary(m.relation, question.relation)]
    for trait in question.thing.traits:
        plain = {trait.removeprefix("un"), look_up(trait.removeprefix("un")).verb} - {trait}
        bare = replace(question.thing, traits=question.thing.traits - {trait})
        undone = [m for m in sheet.story.mentions if m.whole is not None and overlap(m.thing, bare) and any(word in plain if trait.startswith("un") else complementary(trait, word) for word in _activity(m))]
        if len(undone) != 1 or "not" in undone[0].marks or any(trait in m.thing.traits for m in sheet.story.mentions):
            continue
        if undone:
            question.thing, question.marks = bare, question.marks | {"not"}
            question.role, question.relation, question.tags = undone[0].role, undone[0].relation, undone[0].tags
            return undone
    if "not" in question.marks or ((denied or opposed) and not any(includes(question.relation, m.relation) and m not in denied and m.mood == "fact" and question.role == "event" for m in pool)):
        return denied or opposed
    aims = [aim.noun for aim in question.tagged("aim")] + ([question.relation] if question.mood == "need" else [])
    if question.marks & {"left", "still"} or (question.mood == "need" and "more" in question.marks):
        done = [m for m in pool if m.role == "event" and m.mood == "fact" and (any(includes(aim, m.relation) or includes(m.relation, aim) for aim in aims))]
        if done and all(m.effect not in GAINS | LOSSES for m in done):
            return done
        events = [m for m in pool if m.role == "event" and m.mood == "fact"]
        wholes = [m for m in pool if m not in events]
        if events and wholes and all(m.effect == "neither" for m in events) and all(m.mood != "fact" or not (m.who and m.who.is_person) for m in wholes):
            return events
    return None


def _remainder(sheet: Sheet, question: Mention, opposites: list[Mention]) -> Expr:
    """The whole, less those that are the opposite of what is asked."""
    if "part" in question.marks and opposites:
        said = {word for m in sheet.current() if m not in opposites for word in m.thing.traits}
        question.thing = replace(question.thing, traits=question.thing.traits & said)
    parts = [m for m in separate(opposites) if covers(question.thing, m.thing) or m.thing.noun == question.thing.noun]
    pool = [m for m in sheet.current() if m not in opposites and not m.per and covers(question.thing, m.thing) and "soft" not in m.marks]
    if not parts or not pool or len(parts) < len(opposites) or any(m.whole is not None for m in pool):
        raise unsupported(question.span)
    if len({m.who for m in parts}) > 1 and question.who is not None or (question.who and parts[0].who and question.who.named and parts[0].who.named and not same_party(question.who, parts[0].who)):
        raise unsupported(question.span)
    totals = [m for m in pool if "total" in m.marks or "summary" in m.marks]
    if len(totals) == 1:
        whole = sheet.amount(totals[0], question.thing)
    elif len({(m.role, m.relation, m.who) for m in pool}) == 1 and all(m.marks & {"gapped", "lot"} for m in pool[1:]):
        whole = total([sheet.amount(m, question.thing) for m in pool])
    elif is_anyone(question.who) and all(m.effect == "make" and m.relation == pool[0].relation for m in pool):
        whole = total([sheet.amount(m, question.thing) for m in pool])
    elif pool[0].role == "state" and all(m.effect in ("arrive", "put") or "more" in m.marks for m in pool[1:]):
        whole = total([sheet.amount(m, question.thing) for m in pool])
    else:
        raise unplaced(pool[-1].span)
    sheet.set_aside.update(m for m in sheet.current() if not overlap(m.thing, question.thing) and any(_activity(m) >= _activity(o) or m.span == o.span for o in (*opposites, *pool)))
    rest = question.variant(given="derived")
    sheet.settled.update((rest, *parts))
    sheet.define(rest, op("sub", whole, total([sheet.amount(m, question.thing) for m in parts])), "are the others")
    return sheet.ref(rest)


def _targets(sheet: Sheet, question: Mention) -> list[Mention]:
    """What is needed, wanted, priced or room for."""
    pool = [m for m in sheet.current() if not m.per and covers(question.thing, m.thing) and "soft" not in m.marks and "more" not in m.marks]
    targets = [m for m in pool if m.relation == "need" or (m.mood != "fact" and "purpose" not in m.marks)]
    prices = [m for m in sheet.current() if m.relation == "cost" and covers(question.thing, m.thing) and not sheet.has_variable(m) and m.who is not None and not m.who.plural]
    return targets + prices


def _is_shortfall(sheet: Sheet, question: Mention) -> bool:
    needs = question.relation == "need" or question.mood in ("need", "can")
    if question.per or any("purpose" in m.marks and m.role == "state" for m in sheet.story.mentions):
        return False
    if not needs and _still_needed(sheet, question) is not None:
        return True
    return needs and bool(question.marks & {"more", "still"}) and bool(_targets(sheet, question))


def _still_needed(sheet: Sheet, question: Mention) -> Mention | None:
    """The "3 more" of "she still needs 3 more", if the question is about what she has so far."""
    needs = [m for m in sheet.story.mentions if covers(question.thing, m.thing) and not m.per and (m.relation == "need" or m.mood == "need")]
    gaps = [m for m in needs if m.marks & {"more", "still"}]
    return gaps[0] if len(gaps) == 1 and len(needs) == 2 and "start" not in question.marks else None


def _had_so_far(sheet: Sheet, question: Mention, gap: Mention) -> Expr:
    target = next((m for m in _targets(sheet, question) if m is not gap), None)
    if target is None:
        raise unsupported(question.span)
    facts = [m for m in sheet.story.mentions if m not in (gap, target) and overlap(m.thing, question.thing)]
    if any(m.given != "vague" for m in facts) or question.effect in LOSSES:
        raise unsupported(question.span)
    sheet.absorbed.update(facts)
    had = question.variant(given="derived")
    sheet.define(had, op("sub", sheet.amount(target, question.thing), sheet.amount(gap, question.thing)), "are those needed in all but not still needed")
    return sheet.ref(had)


def _shortfall(sheet: Sheet, question: Mention) -> Expr:
    """What is needed in all is what there is and what is still needed."""
    gap = _still_needed(sheet, question)
    if gap is not None and question.mood == "fact" and question.relation != "need":
        return _had_so_far(sheet, question, gap)
    targets = _targets(sheet, question)
    if len({m.relation for m in targets}) != 1 or (question.mood == "can") != all(m.mood == "can" for m in targets):
        raise unsupported(question.span)
    needed = total([sheet.amount(m, question.thing) for m in separate(targets)])
    others = [m for m in sheet.current() if m not in targets and not m.per and covers(question.thing, m.thing) and "soft" not in m.marks]
    if not others:
        others = [sheet.add(absent(replace(question, role="state", relation="have", mood="fact", tags=(), marks=frozenset({"now"}))))]
    if len({m.who for m in others if m.role == "state"}) > 1 and question.who is not None and not question.who.plural:
        raise unsupported(question.span)
    have: Expr | None
    if len(others) == 1 and others[0].effect not in ("loss", "depart") and (others[0].effect != "give" or others[0].who != question.who or others[0].relation == question.relation):
        have = sheet.amount(others[0], question.thing)
    elif all(m.role == "event" for m in others) and all(includes(targets[0].relation, m.relation) or m.effect in GAINS for m in others):
        have = total([sheet.amount(m, question.thing) for m in separate(others)])
    else:
        stock = replace(question, role="state", relation="have", mood="fact", tags=(), order=END, marks=frozenset())
        sheet.spent.update(targets)
        have = holding(sheet, stock, question)
    if have is None:
        raise unsupported(question.span)
    rest = question.variant(given="derived")
    sheet.define(rest, op("sub", needed, have), "make up what is needed in all")
    return sheet.ref(rest)
