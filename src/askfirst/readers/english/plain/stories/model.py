"""A parsed story to a Problem: the steps in order."""

from __future__ import annotations

from contextlib import suppress

from askfirst.problem import Const, Expr, Goal, Problem, op
from askfirst.readers.english.plain.grammar import Node
from askfirst.readers.english.plain.refusal import Refusal, not_placed_if
from askfirst.readers.english.plain.setting import Setting
from askfirst.readers.english.plain.sheet import scaled
from askfirst.readers.english.plain.stories import audit, rates, wording
from askfirst.readers.english.plain.stories.books import Books, in_units
from askfirst.readers.english.plain.stories.clauses import ClauseReader
from askfirst.readers.english.plain.stories.facts import CHANGES, Fact, Party
from askfirst.readers.english.plain.stories.goals import Resolver
from askfirst.readers.english.plain.stories.matching import covers, means
from askfirst.readers.english.plain.stories.wholes import link_wholes


def read_story(opening: Node | None, sentences: list[Node], setting: Setting) -> Problem:
    """The Problem that these sentences pose. The opening, if any, only sets the scene."""
    reader = ClauseReader(setting)
    for person in opening.all("who") if opening else ():
        reader.cast.subject(person)
    for sentence in sentences:
        reader.sentence(sentence)
    story = reader.story
    if opening:
        audit.check_opening(opening, story)
    rates.find_rates(story)
    books = Books(story)
    _declare(books)
    for question in story.questions:
        rates.add_unspoken(books, question.wanted)
    story.facts += rates.multiply_out(books, books.amounts)
    if money := next((each.wanted.thing for each in story.questions if each.wanted.is_money), None):
        rates.add_unknown_prices(books, money)
    link_wholes(books)
    resolver = Resolver(books)
    _relate(resolver)
    answers = [resolver.answer(question) for question in story.questions]
    _follow_stocks(resolver)
    audit.check_answers(books, answers)
    goals = []
    for number, (question, expr) in enumerate(zip(story.questions, answers, strict=True), 1):
        name = "answer" if len(answers) == 1 else f"answer_{number}"
        label, unit = wording.goal_label(question)
        goals.append(Goal(name, expr, label, unit, source=setting.source(question.wanted.span)))
    return books.sheet.problem(goals)


def _declare(books: Books) -> None:
    """Give every fact its variable, and add those that only a comparison speaks of."""
    story = books.story
    for fact in story.facts:
        stuck = fact.has("share", "rest", "all") if fact.per else fact.does("hold")
        not_placed_if(stuck or (fact.is_state and fact.has("more")), fact.span)
        opens = not any(one.at < fact.at and one.thing == fact.thing for one in story.facts)
        changed = any(one.does(*CHANGES) and one.at > fact.at for one in story.facts)
        fact.marks |= (
            {"first"} if fact.is_state and fact.has("vague") and opens and changed else set()
        )
        books.declare(fact)
    for fact in story.facts[:]:
        if fact.has("nominal") and fact.over:
            rates.add_steady_rate(books, fact, fact.over)
    lefts = [comparison.left for comparison in story.comparisons]
    sides = lefts + [comparison.right for comparison in story.comparisons]
    # If one comparison is all that is said of whoever is asked about, the other side is lacking.
    if len(lefts) == 1 and lefts[0].who != sides[1].who == story.questions[0].wanted.who:
        lefts = sides[1:]
    things = {fact.thing for fact in (*sides, *story.facts)}
    for side in sides:
        sorts = [one.traits for one in things if one.head == side.thing.head]
        if any(traits < side.thing.traits or traits > side.thing.traits for traits in sorts):
            raise Refusal("Call the things in {} by the same name throughout.", side.span)
        if not any(_tells(books, fact, side) for fact in story.facts):
            implied = side.without("compared", "total").but(
                "compared" if side in lefts else "implied"
            )
            books.declare(implied)


def _tells(books: Books, fact: Fact, side: Fact) -> bool:
    """Whether one side of a comparison can be worked out from this fact."""
    if side.per or fact.per:
        counted = not side.per and any(one.who == side.who for one in books.amounts)
        return side.thing == fact.thing and (counted or side.per == fact.per)
    if side.does("attribute"):
        return (side.who, side.verb) == (fact.who, fact.verb)
    dealt = fact.at < side.at and side.who in (fact.who, *fact.tagged("to", "from"))
    changed = side.is_state and dealt and fact.does(*CHANGES) and fact.thing == side.thing
    return changed or means(books.story, side, fact) is True


def _relate(resolver: Resolver) -> None:
    """Write down the comparisons, and the amounts that are given as shares of others."""
    books, sheet = resolver.books, resolver.sheet
    for left, right, factor, offset in books.story.comparisons:
        ours, theirs = resolver.amount(left), resolver.amount(right)
        not_placed_if(ours is theirs, left.span)
        expr = scaled(in_units(right, left.thing, theirs), factor)
        expr = op("add" if offset > 0 else "sub", expr, Const(abs(offset))) if offset else expr
        if left.has("times_more"):
            sheet.assume("times_more", ours, expr, left.span)
        else:
            sheet.state(ours, expr, left.span)
    for fact in books.amounts:
        if fact.has("share", "rest", "all") and not fact.whole:
            base = _base(resolver, fact)
            sheet.state(
                fact.expr, op("mul", Const(fact.size), base) if fact.size else base, fact.span
            )


def _base(resolver: Resolver, fact: Fact) -> Expr:
    """What "half of them" or "the rest" is taken from."""
    books = resolver.books
    told = [f for f in books.amounts if f.at < fact.at and covers(books.story, fact.thing, f.thing)]
    holders = {one.who for one in told}
    owners = set[Party | None](fact.tagged("from")) or (
        {fact.who} if fact.who in holders or fact.has("own") else holders
    )
    told = [one for one in told if not {one.who, *one.tagged("to", "from")}.isdisjoint(owners)]
    stock = told and told[0].does("have", "make", "gain") and not told[0].has("need", "more")
    changed = len({one.verb.deed for one in told}) > 1
    if (
        not stock
        or len(owners) != 1
        or fact.is_state
        or (fact.has("rest", "remaining") and not changed)
    ):
        raise Refusal("I could not tell what {} is taken from. State that amount first.", fact.span)
    if not changed:
        return books.added(told[0].but(thing=fact.thing), told)
    if (fact.has("share") and not fact.has("remaining")) or fact.has("definite"):
        raise Refusal(
            '{} could be of the first amount or of what is left. Say "of the rest".', fact.span
        )
    return resolver.ledgers.at(fact.but("left", keep="", who=owners.pop(), tags=()))


def _follow_stocks(resolver: Resolver) -> None:
    """Follow each stock, asked about or not: it may settle an amount, or show a contradiction."""
    books, ledgers = resolver.books, resolver.ledgers
    ruled_out = set(books.ruled_out)
    for fact in books.amounts:
        about = (
            books.about(fact.thing) if fact.is_state and not (fact.whole or fact.sources) else []
        )
        changes = [
            f
            for f in about
            if f.does(*CHANGES) and not (f.has("need", "equally") or f.does("share"))
        ]
        if not changes or (fact.who, fact.thing, fact.thing.unit) in ledgers.kept:
            continue
        held = fact.but("now left", keep="there", at=1e9, tags=(), over=None)
        states = [one for one in about if one.is_state and one.who == fact.who]
        if any(one.is_open for one in changes + states) or (
            len(states) > 1 and states[-1].at > changes[0].at
        ):
            ledgers.holding(held)
        elif all(change.who == fact.who and not change.does("unknown") for change in changes):
            with suppress(Refusal):
                ledgers.holding(held)
    books.ruled_out = ruled_out
