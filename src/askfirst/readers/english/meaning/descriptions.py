"""What a clause says of a counted phrase: which thing, whose, where, when, and for each what."""

from __future__ import annotations

from dataclasses import replace

from askfirst.readers.english.meaning.circumstances import is_each, read_circumstances
from askfirst.readers.english.meaning.counted import completed, counted_thing, is_partitive
from askfirst.readers.english.meaning.entities import Entity, covers, overlap, same_party
from askfirst.readers.english.meaning.mentions import Mention, Tag
from askfirst.readers.english.meaning.predicates import read_predicate
from askfirst.readers.english.meaning.scope import Scope
from askfirst.readers.english.refusal import Span, unplaced, unread
from askfirst.readers.english.syntax.tree import Clause, Phrase
from askfirst.readers.english.words.kinds import CONTAINERS, is_a

_KEPT_MARKS = frozenset(
    [
        "total",
        "start",
        "now",
        "still",
        "already",
        "later",
        "earlier",
        "also",
        "equally",
        "ago",
        "average",
        "steady",
        "left",
        "not",
        "passive",
        "ongoing",
        "perfect",
        "gapped",
        "nominal",
        "difference",
        "fraction",
        "percent",
        "change",
        "verbless",
        "both",
        "there",
        "over",
    ]
) | {"of each"}
_CROWDS = frozenset({"person", "friend", "player", "customer", "guest", "passenger", "visitor"})


def describe(scope: Scope, clause: Clause, counted: Phrase) -> Mention:
    """What the clause says of the phrase, apart from its size."""
    cast, subject = scope.cast, clause.subject
    who = None
    if subject is not None and subject is not counted and not is_each(subject):
        who = scope.counted[subject].thing if subject in scope.counted else cast.subject(subject)
        if who.noun == "it" or (subject.pronoun == "it" and clause.verb in ("take", "cost")):
            who = None
    predicate = read_predicate(clause, counted, scope.setting)
    thing = counted_thing(counted, clause, cast, scope.story)
    around = read_circumstances(clause, who, cast, scope.story)
    if around.unit is not None:
        if not covers(thing, around.unit):
            raise unplaced(clause.span)
        thing = replace(around.unit, traits=thing.traits)
    mention = Mention(
        thing=scope.aliases.get(thing.noun, thing),
        role=predicate.role,
        relation=predicate.relation,
        effect=predicate.effect,
        given="vague",
        span=clause.span,
        who=who,
        tags=tuple(around.tags),
        per=tuple(scope.aliases.get(unit.noun, unit) for unit in around.per),
        typical=tuple(around.typical),
        marks=frozenset(clause.marks & _KEPT_MARKS | counted.marks & {"total", "more", "much"}),
        mood=clause.mood,
        tense=clause.tense,
    )
    kin = mention.role == "state" and thing.noun in (
        "brother",
        "sister",
        "sibling",
        "mother",
        "father",
        "parent",
        "cousin",
    )
    if kin and mention.per:
        raise unplaced(clause.span)
    if (
        counted not in clause.objects
        and thing.measure == "money"
        and clause.objects
        and clause.verb in ("buy", "sell", "purchase")
    ):
        mention.relation, mention.effect = (
            ("earn", "gain") if clause.verb == "sell" else ("pay", "give")
        )
        mention.marks |= {"payment"}
    if predicate.activity is not None:
        mention.tags += (Tag("doing", Entity(predicate.activity), ""),)
    if clause.verb == "remain" or (clause.verb == "leave" and mention.role == "state"):
        mention.marks = mention.marks - {"passive"} | {"left"}
    mention.marks |= {f"by {a.preposition}" for a in clause.adjuncts if a.phrase is counted}
    if clause.link == "if":
        mention.marks |= {"supposed"}
    if clause.link in ("to", "so-that"):
        mention.marks |= {"purpose"}
    if counted is subject:
        mention.predicate = scope.setting.quote(Span(counted.end, max(clause.end, counted.end)))
    _settle_parties(scope, clause, counted, mention)
    if clause.verb == "be" and counted is subject:
        _read_description(scope, clause, counted, mention)
    _complete(scope, counted, mention)
    return mention


def _settle_parties(scope: Scope, clause: Clause, counted: Phrase, mention: Mention) -> None:
    """Find whose it is when the subject does not say, and what a price or a size is of."""
    subject = clause.subject
    for tag in mention.tags:
        by_agent = "passive" in clause.marks and tag.text.startswith("by ")
        if by_agent or (
            mention.relation == "take"
            and mention.who is None
            and tag.slot == "to"
            and tag.entity.is_person
        ):
            mention.who = tag.entity
            mention.tags = tuple(other for other in mention.tags if other is not tag)
    owned = counted.of.possessor if counted.of and not counted.words else counted.possessor
    if owned is not None:
        owner = scope.cast.owner(owned, mention.who)
        if mention.who is None and mention.role == "state":
            mention.who = owner
        elif owner != mention.who:
            mention.tags += (Tag("from", owner, ""),)
    if subject is None or subject is counted or mention.who is None or subject.pronoun:
        return
    kind = replace(scope.cast.kind(subject), owner=None)
    numbered = subject in scope.counted and "soft" not in scope.counted[subject].marks
    generic = subject.determiner is None and subject.plural and not subject.members
    if (
        mention.relation == "cost"
        and "total" in mention.marks
        and subject.plural
        and "each" not in clause.marks
    ):
        return
    if (
        mention.relation == "cost"
        and not mention.per
        and not (numbered and scope.counted[subject].value != 1)
    ):
        if (generic or not subject.plural) and not kind.members and not mention.who.is_person:
            mention.per = (kind,)
    elif generic and (
        (mention.role == "event" and mention.relation != "need") or "total" in mention.marks
    ):
        return
    elif (
        not subject.named
        and not numbered
        and (subject.determiner in ("a", None))
        and not subject.members
    ) or (numbered and scope.counted[subject].value == 1):
        mention.typical += (kind,)


def _read_description(scope: Scope, clause: Clause, counted: Phrase, mention: Mention) -> None:
    """Read "3 are red" and "the rest are boys" as counts of red things and of boys."""
    if not clause.objects:
        return
    described = clause.objects[0]
    if described.quantified and "worth" in clause.marks:
        return
    if (
        described.pronoun
        or described.quantified
        or described.determiner == "the"
        or not (described.words or described.members)
    ):
        raise unread(clause.span)
    kind = scope.cast.kind(described)
    mention.tags = tuple(tag for tag in mention.tags if tag.entity.words != kind.words)
    mention.marks |= {"part"}
    if described.plural or described.determiner == "a":
        mention.marks |= {"renamed"}
        mention.thing = kind
    elif kind.members:
        raise unread(clause.span)
    else:
        text = f"{kind.text} {mention.thing.text}"
        mention.thing = replace(mention.thing, traits=mention.thing.traits | kind.words, text=text)
    mention.predicate = ""


def _complete(scope: Scope, counted: Phrase, mention: Mention) -> None:
    """Fill in what a later mention of the same stock leaves out."""
    thing, story = mention.thing, scope.story
    later = (
        bool(mention.marks & {"left", "now", "still", "more", "start"}) or counted.direction != 0
    )
    portion = thing.measure is not None or thing.noun in CONTAINERS
    later |= (
        not thing.traits
        and thing.noun not in CONTAINERS
        and any(m.thing.noun == thing.noun and m.thing.stuff for m in story.mentions)
    )
    times = mention.tagged("time")
    later |= bool(times) and any(
        m.relation == mention.relation
        and m.who == mention.who
        and m.tagged("time") not in ([], times)
        for m in story.mentions
    )
    if (
        later
        or (portion and not thing.traits and len(story.mentions) == 1)
        or mention.effect in ("loss", "give", "take", "depart")
        or is_partitive(counted)
        or "much" in counted.marks
    ):
        mention.thing = completed(thing, story)
    crowds = {m.thing for m in story.mentions if is_a(m.thing.noun, "person")}
    if mention.effect in ("arrive", "depart") and len(crowds) == 1:
        crowd = crowds.pop()
        if {thing.noun, crowd.noun} <= _CROWDS and thing.noun != crowd.noun:
            mention.thing = scope.aliases[thing.noun] = crowd
    if mention.role != "state" or mention.who is not None or mention.per:
        return
    for place in mention.tagged("place"):
        holder = next(
            (
                m.who
                for m in story.mentions
                if m.role == "state" and m.who and same_party(m.who, place)
            ),
            None,
        )
        if holder is not None:
            mention.who = holder
            return
        owner = next((one for one in scope.cast.subjects if one.noun == place.owner), None)
        if owner is not None:
            mention.who = owner
            return
    stocks = [
        m for m in story.mentions if m.role == "state" and not m.per and overlap(m.thing, thing)
    ]
    holders = {(m.who, tuple(m.tagged("place"))) for m in stocks}
    if len(holders) == 1 and not mention.tagged("place"):
        mention.who = stocks[-1].who
        mention.tags += tuple(tag for tag in stocks[-1].tags if tag.slot == "place")
