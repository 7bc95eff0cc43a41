"""Two kinds of item, each worth so much, with a count of them all and a total of their worth.

Such stories name the same two totals in many ways (tickets sold, people who came, receipts, sales),
so here a mention's place follows from its unit alone. It applies only if every number finds one.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from askfirst.problem import Expr, Goal, Problem, Wording, op
from askfirst.problem.display import show
from askfirst.readers.english.meaning.entities import Entity, group, overlap
from askfirst.readers.english.meaning.mentions import Mention, Story
from askfirst.readers.english.setting import Setting
from askfirst.readers.english.words.kinds import PARTS, SORTS, is_a
from askfirst.readers.english.words.lexicon import look_up
from askfirst.readers.english.words.measures import COINS
from askfirst.readers.english.world.sheet import Sheet, number
from askfirst.readers.english.world.wording import grounded, things

_DOLLARS = Entity("dollar", text="dollars", plural=True)
_CENTS = Entity("cent", text="cents", plural=True)
_DISQUALIFYING = frozenset(
    {"not", "left", "more", "start", "later", "all-but", "average", "ago", "still"}
)


@dataclass(frozen=True, slots=True, eq=False)
class Kind:
    """One of the two kinds."""

    item: Entity
    words: frozenset[str]
    """Those that tell it from the other."""
    rate: Mention


def model_two_kinds(story: Story, setting: Setting) -> Problem | None:
    """The Problem, if the story is of this sort and of no other."""
    mentions = story.firm()
    priced = {(m.value, m.thing.noun) for m in mentions if m.per and "size" not in m.marks}
    mentions = [
        m for m in mentions if "size" not in m.marks or (m.value, m.thing.noun) not in priced
    ]
    if any(
        m.marks & _DISQUALIFYING or m.bound or m.comparison for m in (*mentions, *story.questions)
    ):
        return None
    kinds = _priced(mentions) or _by_nature(story, mentions)
    if kinds is None:
        return None
    asked = _asked(story, kinds)
    totals = _totals(
        [m for m in mentions if not any(_restates(m, kind.rate) for kind in kinds)], kinds
    )
    if not asked or totals is None:
        return None
    return _problem(Sheet(story, setting, story.questions[0]), kinds, totals, asked)


def _restates(mention: Mention, rate: Mention) -> bool:
    return (
        mention.value == rate.value
        and overlap(mention.thing, rate.thing)
        and "total" not in mention.marks
    )


def _description(mention: Mention) -> list[Entity]:
    """Whatever a rate could be for."""
    who = [mention.who] if mention.who is not None and not mention.who.named else []
    entities = [*mention.per, *mention.typical, *(tag.entity for tag in mention.tags), *who]
    return [replace(one, traits=one.traits | {one.owner}) if one.owner else one for one in entities]


def _priced(mentions: list[Mention]) -> tuple[Kind, Kind] | None:
    """The two kinds, from two amounts of one unit that are each for a different sort of item."""
    rates = _unit_worths(mentions)
    if (
        len(rates) != 2
        or not overlap(rates[0].thing, rates[1].thing)
        or rates[0].value == rates[1].value
    ):
        return None
    described = [frozenset().union(*(one.words for one in _description(m))) for m in rates]
    kinds = []
    for rate, own, other in zip(rates, described, described[::-1], strict=True):
        words = frozenset(
            word
            for word in own - other
            if not any(is_a(theirs, word) for theirs in other - own if not is_a(word, "person"))
        )
        if rate.per and words & rate.per[0].words:
            words &= rate.per[0].words
        elif people := {word for word in words if is_a(word, "person")}:
            words = frozenset(people)
        item = next((one for one in _description(rate) if one.words & words), None)
        if (
            item is not None
            and rate.per
            and item is not rate.per[0]
            and not rate.per[0].measure
            and not item.words & rate.per[0].words
        ):
            item = replace(
                rate.per[0], text=f"{things(rate.per[0])} for {things(item)}", traits=item.words
            )
        size = f"{rate.value}-{rate.thing.noun}"
        if item is None:
            noun = next(iter(rate.per), Entity("one", text="ones"))
            item = replace(noun, text=f"{show(rate.value)}-{rate.thing.noun} {noun.text}")
        kinds.append(Kind(item, words | {size}, rate))
    return kinds[0], kinds[1]


def _unit_worths(mentions: list[Mention]) -> list[Mention]:
    """The amounts that are each for one item: those marked so, and those listed beside them."""
    stated = [
        m
        for m in mentions
        if m.given == "stated" and "total" not in m.marks and m.thing.noun not in COINS
    ]
    found = [m for m in stated if _is_unit_worth(m)]
    for first, second in pairwise(m for m in stated if m.thing.measure == "money"):
        uncounted = not any(p.given == "stated" for m in (first, second) for p in m.partners)
        if "gapped" in second.marks and uncounted and first.relation in ("cost", "sell", "earn"):
            found += [first, second]
    return list({m.value: m for m in reversed(found)}.values())[::-1]


def _is_unit_worth(mention: Mention) -> bool:
    """Whether it is a rate, or is said of a sort of item: "adults paid $7", "$3 for children"."""
    if mention.per:
        return len(mention.per) == 1
    if any(m.given == "stated" and m.value != 1 for m in mention.partners):
        return False
    who = mention.who
    if who is not None and who.plural and who.noun not in ("they", "we", "you", "i"):
        unnumbered = any(m.given in ("vague", "rest") for m in mention.partners)
        holds = mention.role == "state" and bool(mention.typical or unnumbered)
        if holds or mention.relation == "pay" or (mention.relation == "cost" and who.traits):
            return True
    priced = mention.relation in ("cost", "sell", "earn") and "payment" not in mention.marks
    buyers = [aim for aim in mention.tagged("for") if aim.is_person or aim.plural]
    return mention.thing.measure == "money" and priced and bool(buyers)


def _by_nature(story: Story, mentions: list[Mention]) -> tuple[Kind, Kind] | None:
    """The two kinds, if they are coins, or animals or vehicles whose legs or wheels are counted."""
    if any(m.per for m in mentions):
        return None
    tables = [(_CENTS, COINS)]
    tables += [(m.thing, PARTS[m.thing.noun]) for m in mentions if m.thing.noun in PARTS]
    asked = {one.noun for question in story.questions for one in question.thing.each}
    for unit, worth in tables:
        nouns = sorted((story.words | asked) & worth.keys() - {"person", "child", "man", "woman"})
        if len(nouns) == 2 and worth[nouns[0]] != worth[nouns[1]]:
            span = story.questions[0].span
            items = [Entity(noun, text=noun) for noun in nouns]
            first, second = (
                Kind(
                    item,
                    item.words,
                    Mention(
                        unit,
                        "state",
                        "have",
                        "derived",
                        span,
                        per=(item,),
                        value=Fraction(worth[item.noun]),
                    ),
                )
                for item in items
            )
            return first, second
    return None


def _named(words: frozenset[str], kinds: tuple[Kind, Kind]) -> list[Kind]:
    def names(kind: Kind) -> bool:
        return any(
            word == own or (is_a(word, own) and is_a(own, word))
            for word in words
            for own in kind.words
        )

    words = frozenset(look_up(word).noun or word for word in words)
    return [kind for kind in kinds if names(kind)]


def _asked(story: Story, kinds: tuple[Kind, Kind]) -> list[Kind]:
    """The kinds whose counts the questions ask for; none if they ask for anything else."""
    asked = [_asked_by(story, question, kinds) for question in story.questions]
    return list(dict.fromkeys(kind for some in asked for kind in some)) if all(asked) else []


def _asked_by(story: Story, question: Mention, kinds: tuple[Kind, Kind]) -> list[Kind]:
    following = [m for m in story.mentions if 0 <= m.span.start - question.span.end < 2]
    prices = [*question.partners, *following]
    by_price = [kind for kind in kinds if any(_restates(m, kind.rate) for m in prices)]
    if len(by_price) == 1:
        return by_price
    if question.partners or "total" in question.marks:
        return []
    if "of each" in question.marks:
        return list(kinds)
    of_worth = overlap(question.thing, kinds[0].rate.thing)
    if question.per or (of_worth and question.thing.each[0].noun not in COINS):
        return []
    around = frozenset(word for tag in question.tags for word in tag.entity.words)
    named = [_named(one.words, kinds) or _named(around, kinds) for one in question.thing.each]
    return [found[0] for found in named] if all(len(found) == 1 for found in named) else []


def _totals(
    others: list[Mention], kinds: tuple[Kind, Kind]
) -> tuple[Mention | None, Mention | None] | None:
    """The count of both kinds and their total worth, of which one may be lacking."""
    counts: list[Mention] = []
    worths: list[Mention] = []
    for mention in others:
        if mention.given == "vague" or mention.given == "rest":
            continue
        if (mention.thing.noun in SORTS and mention.value == 2) or (
            mention.role == "count" and mention.value == 1
        ):
            continue
        aims = [word for tag in mention.tags if tag.slot != "place" for word in tag.entity.words]
        named = _named(mention.thing.words.union(aims), kinds)
        if (
            mention.role == "count"
            and mention.thing.measure == "time"
            and "by in" in mention.marks
            and not any(kind.rate.per and kind.rate.per[0].measure == "time" for kind in kinds)
        ):
            continue
        if mention.given != "stated" or mention.per or len(named) == 1:
            return None
        is_coin = mention.thing.each[0].noun in COINS
        is_worth = overlap(mention.thing, kinds[0].rate.thing) and not is_coin
        traded = (
            mention.relation in ("sell", "serve", "buy", "order", "make")
            and not mention.thing.measure
        )
        if not (is_worth or traded or _counts_items(mention.thing, kinds)):
            return None
        (worths if is_worth else counts).append(mention)
    if len(counts) > 1 or len(worths) > 1 or not (counts or worths):
        return None
    if any(
        m.thing.noun == kind.rate.thing.noun and (m.value or 0) < (kind.rate.value or 0)
        for m in worths
        for kind in kinds
    ):
        return None
    return next(iter(counts), None), next(iter(worths), None)


def _counts_items(thing: Entity, kinds: tuple[Kind, Kind]) -> bool:
    """Whether counting this counts the items, as tickets, seats and people all do at a show."""
    described = [one for kind in kinds for one in (kind.item, *_description(kind.rate))]
    if any(
        one.noun == other.noun or is_a(other.noun, one.noun)
        for one in thing.each
        for other in described
    ):
        return True
    if thing.noun == "head":
        return all(is_a(kind.item.noun, "animal") for kind in kinds)
    admission = {"ticket", "seat", "admission", "person"}
    for_people = all(
        any(is_a(word, "person") or word in admission for word in kind.words | kind.item.words)
        for kind in kinds
    )
    return thing.noun in admission and for_people


def _missing_count(sheet: Sheet, kinds: tuple[Kind, Kind]) -> Mention:
    """The count of both kinds, under the story's own word for them if it has one."""
    names = [m.thing for m in sheet.story.mentions if m.given == "vague"]
    names = [name for name in names if not _named(name.words, kinds) and _counts_items(name, kinds)]
    nouns = tuple(dict.fromkeys(Entity(kind.item.noun, text=kind.item.noun) for kind in kinds))
    items = (
        names[0] if names else nouns[0] if len(nouns) == 1 else group(tuple(k.item for k in kinds))
    )
    count = Mention(items, "count", "with", "absent", sheet.question.span)
    wording = Wording("in_all", {"things": things(items)}, _terms(sheet, kinds))
    auxiliary, *verb = sheet.question.predicate.split() or [""]
    if auxiliary == "were" and len(verb) == 1 and sheet.question.thing.noun == items.noun:
        predicate = f"{sheet.question.predicate} in all"
        terms = {"how": "many", "things": things(items), "predicate": predicate}
        wording = replace(wording, form="subject", terms=terms)
    sheet.families[count] = ("missing_total_count", wording)
    return count


def _missing_worth(sheet: Sheet, kinds: tuple[Kind, Kind], items: Entity) -> Mention:
    """Their total price, points, legs or wheels."""
    unit = kinds[0].rate.thing
    unit = _DOLLARS if unit is _CENTS else replace(unit, traits=frozenset())
    form = "worth" if unit.measure == "money" or unit.noun == "point" else "in_all"
    if unit.measure == "money" and (items.is_person or items.measure):
        form = "paid"
    terms = {"things": things(unit), "be": "are", "items": things(items)}
    worth = Mention(unit, "count", "with", "absent", sheet.question.span)
    sheet.families[worth] = ("missing_weighted_total", Wording(form, terms, _terms(sheet, kinds)))
    return worth


def _terms(sheet: Sheet, kinds: tuple[Kind, Kind]) -> tuple[str, ...]:
    return tuple(term for kind in kinds for term in grounded(sheet.setting, kind.rate))


def _worth_of_one(sheet: Sheet, kind: Kind, unit: Entity) -> Expr:
    rate = kind.rate
    assert rate.value is not None
    each: Expr = number(rate.value)
    if rate.thing is not _CENTS:
        each = sheet.ref(rate, f"{things(rate.thing)} for each of the {things(kind.item)}")
        if rate.given == "derived":
            usual = op("eq", each, number(rate.value))
            sheet.assume(
                "usual_parts", usual, rate, things=things(kind.item), parts=things(rate.thing)
            )
    return sheet.converted(each, rate.thing, unit, rate.span)


def _problem(
    sheet: Sheet,
    kinds: tuple[Kind, Kind],
    totals: tuple[Mention | None, Mention | None],
    asked: list[Kind],
) -> Problem:
    """The two counts add up to the one total, and their worths to the other."""
    count = totals[0] or _missing_count(sheet, kinds)
    worth = totals[1] or _missing_worth(sheet, kinds, count.thing)
    span, measured = sheet.question.span, count.thing.measure is not None
    goals = {}
    for kind in kinds:
        size = Mention(count.thing if measured else kind.item, "count", "with", "derived", span)
        label = f"{things(count.thing)} for {kind.item.text}" if measured else things(kind.item)
        ref = sheet.ref(size, label)
        goals[kind] = Goal(
            ref.name, ref, label, things(size.thing), source=sheet.setting.source(span)
        )
    sizes = [goals[kind].expr for kind in kinds]
    worths = [
        op("mul", _worth_of_one(sheet, kind, worth.thing), goals[kind].expr) for kind in kinds
    ]
    both = " and ".join(things(kind.item) for kind in kinds)
    for parts, whole, what in ((sizes, count, "count"), (worths, worth, "total")):
        in_all = sheet.ref(whole, f"{things(whole.thing)} in all")
        sheet.imply(op("eq", op("add", *parts), in_all), f"the {both} make up the whole {what}")
    wanted = tuple(goals[kind] for kind in asked)
    return Problem(
        "text",
        sheet.setting.text,
        sheet.variables(()),
        wanted,
        constraints=tuple(sheet.constraints),
    )
