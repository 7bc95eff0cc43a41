"""A parsed story to a Problem: the steps in order, and the audit that ends them."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from askfirst.problem import Const, Expr, Goal, Problem, Ref, op
from askfirst.problem.expressions import names
from askfirst.readers.english.plain import lexicon
from askfirst.readers.english.plain.grammar import Node
from askfirst.readers.english.plain.refusal import Refusal, Span, unplaced, unsupported
from askfirst.readers.english.plain.setting import Setting
from askfirst.readers.english.plain.sheet import scaled
from askfirst.readers.english.plain.stories import rates
from askfirst.readers.english.plain.stories.books import Books, converted
from askfirst.readers.english.plain.stories.clauses import ClauseReader
from askfirst.readers.english.plain.stories.facts import CHANGES, COST, HAVE, Fact, Question
from askfirst.readers.english.plain.stories.goals import Resolver, goal_label
from askfirst.readers.english.plain.stories.matching import covers, means
from askfirst.readers.english.plain.stories.wholes import link_wholes
from askfirst.readers.english.plain.tokens import Token


def read_story(opening: list[Token], sentences: list[Node], setting: Setting) -> Problem:
    """The Problem that these sentences pose. The opening, if any, only sets the scene."""
    reader = ClauseReader(setting)
    for index, token in enumerate(opening):
        titled = index and "TITLE" in opening[index - 1].classes
        if titled:
            name = Span(opening[index - 1].start, token.end)
            reader.cast.meet(f"{opening[index - 1].text} {token.text}", setting.quote(name))
        elif token.text in lexicon.NAMES:
            reader.cast.meet(token.text, token.text.title())
    for sentence in sentences:
        reader.sentence(sentence)
    books = Books(reader.story)
    _check_opening(opening, books)
    _declare(books)
    rates.add_usual_rates(books)
    rates.multiply_out(books)
    link_wholes(books)
    resolver = Resolver(books)
    _relate(resolver)
    questions = books.story.questions
    answers = [resolver.answer(question) for question in questions]
    _follow_stocks(resolver)
    _audit(books, answers)
    return books.sheet.problem(
        [
            Goal(
                "answer" if len(questions) == 1 else f"answer_{number}",
                expr,
                goal_label(question),
                _unit(question),
                source=setting.source(question.wanted.span),
            )
            for number, (question, expr) in enumerate(zip(questions, answers, strict=True), 1)
        ]
    )


def _unit(question: Question) -> str:
    wanted = question.wanted
    if wanted.has("fast") and wanted.per:
        return f"{wanted.thing.said} per {lexicon.singular(wanted.per.said)}"
    return " and ".join(fact.thing.said for fact in (wanted, question.also) if fact)


def _check_opening(opening: list[Token], books: Books) -> None:
    """An opening may not hand over what is counted, or list something that is then left out."""
    if not opening:
        return
    span = Span(opening[0].start, opening[-1].end)
    facts = books.story.facts
    things = {one.head for fact in facts for one in (fact.thing, fact.thing.stuff) if one}
    money = any(fact.thing.measure == "money" for fact in facts)
    for at, token in enumerate(opening):
        plain, forms = lexicon.verb_form(token.text)
        verb = lexicon.TRANSITIVE.get(plain) if forms - {"ing"} else None
        changes = verb and (verb.frame in CHANGES or verb.frame == "have")
        nouns = {lexicon.noun_key(one.text) for one in opening[at + 1 :]}
        dealing = verb and money and verb.deed in ("buy", "sell", "spend", "pay", "earn", "save")
        if changes and forms != {"plain"} and (nouns & things or dealing):
            raise Refusal('Say how many in {}, or say "some", or leave it out.', span)
    told = books.story.setting.text[span.end :].lower()
    items: list[list[str]] = [[]]
    for token in opening:
        if token.text in ("and", ","):
            items.append([])
        elif "WORD" in token.classes:
            items[-1].append(lexicon.singular(token.text))
    if len(items) > 1 and not all(item[-1] in told or item[0] in told for item in items if item):
        raise unplaced(span)


def _declare(books: Books) -> None:
    """Give every fact its variable, and add those that only a comparison speaks of."""
    story = books.story
    rates.find_rates(books)
    for fact in story.facts:
        stuck = (fact.is_state and fact.has("more")) or (fact.verb.frame == "hold" and not fact.per)
        if stuck or (fact.per and fact.has("share", "rest", "all")):
            raise unplaced(fact.span)
        following = any(f.verb.frame in CHANGES and f.at > fact.at for f in story.facts)
        earlier = any(f.at < fact.at and f.thing == fact.thing for f in story.facts)
        if fact.is_state and fact.has("vague") and following and not earlier:
            fact.marks |= {"first"}
        books.declare(fact)
    sides = [c.left for c in story.comparisons] + [c.right for c in story.comparisons]
    things = {fact.thing for fact in (*sides, *story.facts)}
    for side in sides:
        if any(
            one.head == side.thing.head
            and (one.traits < side.thing.traits or one.traits > side.thing.traits)
            for one in things
        ):
            raise Refusal("Call the things in {} by the same name throughout.", side.span)
        if not any(_is_told(books, side, fact) for fact in story.facts):
            marks = (
                side.marks - {"compared", "total"} | {"compared"}
                if any(side is c.left for c in story.comparisons)
                else side.marks - {"compared", "total"}
            )
            books.declare(replace(side, marks=marks - {"times_more", "fewer"} | {"implied"}))


def _is_told(books: Books, side: Fact, fact: Fact) -> bool:
    if side.per or fact.per:
        counted = fact.per and not side.per and covers(books.story, side.thing, fact.thing)
        return bool(counted and any(f.who == side.who for f in books.amounts)) or (
            side.per == fact.per and side.thing == fact.thing
        )
    if side.verb.frame == "attribute":
        return (side.who, side.verb) == (fact.who, fact.verb)
    dealt = fact.at < side.at and side.who in (fact.who, *fact.tagged("to", "from"))
    if side.is_state and dealt and fact.verb.frame in CHANGES and fact.thing == side.thing:
        return True
    return means(books.story, side, fact) is True


def _relate(resolver: Resolver) -> None:
    """Write down the comparisons, and the amounts that are given as shares of others."""
    books, sheet = resolver.books, resolver.sheet
    for comparison in books.story.comparisons:
        left, right = comparison.left, comparison.right
        ours, theirs = resolver.amount(left), resolver.amount(right)
        if ours is theirs:
            raise unplaced(left.span)
        expr = scaled(converted(theirs, right.thing, left.thing), comparison.factor)
        if offset := comparison.offset:
            expr = op("add" if offset > 0 else "sub", expr, Const(abs(offset)))
        if left.has("times_more"):
            sheet.assume("times_more", ours, expr, left.span)
        else:
            sheet.state(ours, expr, left.span)
    for fact in books.amounts:
        if fact.has("share", "rest", "all") and not fact.whole and not fact.sources:
            base = _base(resolver, fact)
            sheet.state(
                fact.expr,
                base if fact.size is None else op("mul", Const(fact.size), base),
                fact.span,
            )


def _base(resolver: Resolver, fact: Fact) -> Expr:
    """What "half of them" or "the rest" is taken from."""
    books = resolver.books
    earlier = [
        f for f in books.amounts if f.at < fact.at and covers(books.story, fact.thing, f.thing)
    ]
    owners = fact.tagged("from") or [fact.who]
    if not fact.tagged("from") and all(one.who != fact.who for one in earlier):
        owners = list({one.who for one in earlier})
    earlier = [
        one for one in earlier if one.who in owners or set(one.tagged("to", "from")) & set(owners)
    ]
    stock = (
        earlier
        and earlier[0].verb.frame in ("have", "make", "gain")
        and not earlier[0].has("need", "more")
    )
    if not stock or len(owners) != 1 or fact.is_state or (fact.has("rest") and len(earlier) < 2):
        raise Refusal("I could not tell what {} is taken from. State that amount first.", fact.span)
    if len({one.verb.deed for one in earlier}) == 1:
        return books.added(replace(earlier[0], thing=fact.thing), earlier)
    if (fact.has("share") and not fact.has("remaining")) or fact.has("definite"):
        raise Refusal(
            '{} could be of the first amount or of what is left. Say "of the rest".', fact.span
        )
    held = Fact(fact.span, fact.at, HAVE, fact.thing, owners[0], marks=frozenset({"then", "left"}))
    return resolver.ledgers.before(held)


def _follow_stocks(resolver: Resolver) -> None:
    """Follow each stock, asked about or not: it may settle an amount, or show a contradiction."""
    books = resolver.books
    changes = [
        f
        for f in books.amounts
        if f.verb.frame in CHANGES
        and not f.has("need")
        and not f.has("equally")
        and f.verb.frame != "share"
    ]
    ruled_out = set(books.ruled_out)
    for fact in books.amounts:
        own = [change for change in changes if covers(books.story, fact.thing, change.thing)]
        if (
            not fact.is_state
            or fact.whole
            or fact.sources
            or not own
            or resolver.ledgers.follows(fact)
        ):
            continue
        held = replace(
            fact, at=1e9, tags=(), over=None, marks=fact.marks & {"there"} | {"now", "left"}
        )
        states = [
            f
            for f in books.amounts
            if f.is_state and f.thing.head == fact.thing.head and f.who == fact.who
        ]
        if any(f.is_open for f in (*own, *states)) or (
            len(states) > 1 and any(f.at > own[0].at for f in states)
        ):
            resolver.ledgers.holding(held)
        elif all(change.who == fact.who and change.verb.frame != "unknown" for change in own):
            with suppress(Refusal):
                resolver.ledgers.holding(held)
    books.ruled_out = ruled_out


def _audit(books: Books, answers: list[Expr]) -> None:
    """Every fact is used or ruled out, and no answer merely repeats one."""
    story = books.story
    tied = books.sheet.tied_to(answers)
    ruled_out = {source for fact in books.ruled_out for source in (fact, *fact.sources)}
    money = any(question.wanted.thing.measure == "money" for question in story.questions)
    for fact in story.facts:
        priced = fact.verb is COST and not money and fact.has("attached")
        if tied.isdisjoint(names(fact.expr)) and fact not in ruled_out and not priced:
            raise unplaced(fact.span)
    lacking = [
        fact
        for fact in story.facts
        if fact.has("implied")
        and not fact.has("compared")
        and not tied.isdisjoint(names(fact.expr))
    ]
    for fact in story.facts if lacking else ():
        if tied.isdisjoint(names(fact.expr)):
            raise unplaced(fact.span)
    summed = any(
        q.wanted.thing.measure == "money" and not (q.wanted.per or q.wanted.over)
        for q in story.questions
    )
    for fact in story.facts if summed else ():
        if fact.has("each_or_all"):
            raise Refusal('Say whether the price in {} is for "each" or "in all".', fact.span)
    taught = story.setting.chosen or any(
        fact.verb.frame == "unknown" and story.setting.taught("verb", fact.verb.name)
        for fact in story.facts
    )
    for question, answer in zip(story.questions, answers, strict=True):
        wanted = question.wanted
        for fact in story.facts:
            if not isinstance(answer, Ref) or fact.sources or names(fact.expr) != [answer.name]:
                continue
            stated = fact.size is not None and not fact.has("share", "disputed")
            picked = wanted.tags and not wanted.has("total") and not wanted.has("there")
            alone = fact.size is None and len(tied) == 1
            if (stated and not taught and not picked) or alone:
                raise Refusal(
                    "The answer to {} would only repeat what the story says, so a fact may be "
                    "missing or misread. Check the names, nouns and verbs.",
                    wanted.span,
                    family="unsupported_goal",
                )
        if wanted.verb.frame == "unknown" and not story.facts:
            raise unsupported(wanted.span)
