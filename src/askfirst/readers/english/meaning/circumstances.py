"""What a clause's adjuncts say: its tags, and what it is a rate for."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from askfirst.readers.english.meaning.cast import Cast, plain
from askfirst.readers.english.meaning.entities import Entity
from askfirst.readers.english.meaning.mentions import Story, Tag
from askfirst.readers.english.refusal import Refusal, unplaced, unread
from askfirst.readers.english.syntax.tree import Adjunct, Clause, Phrase
from askfirst.readers.english.words.lexicon import DATES, PERIODS
from askfirst.readers.english.words.measures import UNITS
from askfirst.readers.english.words.verbs import SHARING

_SLOTS = {
    **dict.fromkeys(
        [
            "in",
            "on",
            "at",
            "into",
            "onto",
            "inside",
            "within",
            "upon",
            "around",
            "across",
            "along",
            "under",
        ],
        "place",
    ),
    **dict.fromkeys(("during", "after", "before", "since", "until"), "time"),
    **dict.fromkeys(("from", "off", "out"), "from"),
    **dict.fromkeys(("to", "among", "amongst", "between"), "to"),
    **{slot: slot for slot in ("for", "doing", "aim", "how")},
}
_HEDGES = frozenset({"about", "around", "over", "under", "above", "below", "near", "within"})


@dataclass(slots=True)
class Circumstances:
    """Everything in a clause but its subject, verb and quantities."""

    tags: list[Tag] = field(default_factory=list)
    per: list[Entity] = field(default_factory=list)
    typical: list[Entity] = field(default_factory=list)
    unit: Entity | None = None
    """Of a question: "in minutes"."""


def read_circumstances(
    clause: Clause, who: Entity | None, cast: Cast, story: Story
) -> Circumstances:
    """Sort the adjuncts, and the receiver if there is one, by what they say."""
    found = Circumstances()
    adjuncts = list(clause.adjuncts)
    relative = clause.subject.relative if clause.subject is not None else None
    if relative is not None:
        adjuncts += [a for a in relative.adjuncts if a not in adjuncts]
        if "not" in relative.marks or any(a.phrase.quantified for a in relative.adjuncts):
            raise unplaced(relative.span)
    if len(clause.objects) == 2:
        first, second = clause.objects
        receiver = first if second.quantified or not first.quantified else second
        slot = (
            "to"
            if receiver is first or receiver.pronoun or receiver.named or receiver.determiner
            else "how"
        )
        adjuncts.insert(0, Adjunct(slot, receiver))
    elif (
        clause.objects
        and not clause.objects[0].quantified
        and any(p.quantified for p in clause.phrases())
    ):
        adjuncts.insert(0, Adjunct("object", clause.objects[0]))
    if clause.subject is not None and is_each(clause.subject):
        found.per.append(each_of(clause.subject, cast, story))
    for preposition, phrase in adjuncts:
        if phrase.quantified and preposition == "with" and clause.verb in ("share", "split"):
            raise Refusal(
                "I cannot tell whether the one who shares with {} gets a share too.", phrase.span
            )
        if (
            phrase.quantified
            and preposition in _HEDGES
            and not (preposition == "over" and clause.verb in SHARING)
            and phrase.determiner is None
        ):
            raise Refusal("I cannot take {} as an exact number.", phrase.span)
        if preposition == "of" and (phrase.determiner or phrase.quantified):
            raise unplaced(phrase.span)
        if preposition == "per" or is_each(phrase):
            bare = not (phrase.words or phrase.of) and clause.link == "with" and clause.subject
            unit = each_of(bare or phrase, cast, story)
            nested = (
                preposition in ("in", "on")
                and found.per
                and not (unit.measure or found.per[0].measure)
            )
            if unit not in found.per and not nested:
                found.per.append(unit)
        elif phrase.quantified:
            continue
        elif (
            preposition == "in"
            and phrase.head in UNITS
            and phrase.determiner is None
            and phrase.plural
        ):
            found.unit = cast.kind(phrase)
        else:
            if phrase.determiner == "a" and preposition != "object":
                found.typical.append(cast.kind(phrase))
            elif phrase.of is not None and phrase.of.determiner == "a" and "verb" in phrase.marks:
                found.typical.append(cast.kind(phrase.of))
            if phrase.of is not None and is_each(phrase.of) and not found.per:
                found.per.append(each_of(phrase.of, cast, story))
            found.tags.append(_tag(preposition, phrase, clause, who, cast))
    return found


def is_each(phrase: Phrase) -> bool:
    """Whether the phrase is like "each box". "Every 3 days" is not."""
    if phrase.pronoun in ("everyone", "everybody"):
        return True
    return phrase.determiner == "each" and phrase.count is None


def each_of(phrase: Phrase, cast: Cast, story: Story) -> Entity:
    """What "each box", "each of them" or a bare "each" is one of."""
    if phrase.pronoun is not None:
        return Entity("person", text="person")
    inner = phrase.of if not phrase.words and phrase.of is not None else phrase
    if inner.head == "time":
        return Entity("occasion", text="time")
    if inner.words or inner.members:
        return cast.kind(inner)
    counted = [
        m.thing
        for m in story.mentions
        if not m.per and not m.thing.measure and "soft" not in m.marks
    ]
    people = [thing for thing in counted if thing.is_person]
    if len(set(people)) == 1 and len(set(counted)) == 2:
        return people[0]
    if not counted:
        raise unread(phrase.span)
    if len({thing.noun for thing in counted}) > 1:
        return counted[-1]
    return replace(counted[-1], traits=frozenset.intersection(*(thing.traits for thing in counted)))


def _tag(preposition: str, phrase: Phrase, clause: Clause, who: Entity | None, cast: Cast) -> Tag:
    if (
        "verb" in phrase.marks
        and phrase.words[0].text == "buy"
        and phrase.of is not None
        and (phrase.of.words or phrase.of.members)
        and clause.verb in ("spend", "pay")
    ):
        return _tag("for", phrase.of, clause, who, cast)
    if "verb" in phrase.marks:
        words = {plain(token) for token in (phrase.of.words if phrase.of else ())}
        verb = phrase.words[0].text
        members = phrase.of.members if phrase.of else []
        text = cast.setting.quote(phrase.span)
        if members:
            parts = tuple(Entity(verb, cast.kind(member).words) for member in members)
            return Tag(preposition, Entity("", members=parts), text)
        return Tag(preposition, Entity(verb, frozenset(words)), text)
    entity = cast.party(phrase, who)
    slot = _SLOTS.get(preposition, "other")
    if any(
        (one.noun[:-1] in DATES)
        or (one.plural and (one.noun in DATES or one.noun in ("weekend", "weekday")))
        for one in entity.each
    ):
        raise unplaced(phrase.span)
    if all(one.noun in DATES or one.noun in PERIODS for one in entity.each) and slot != "for":
        slot = "time"
    elif preposition == "with" and clause.verb == "share":
        slot = "to"
    elif preposition == "on" and clause.verb in ("spend", "use"):
        slot = "for"
    elif preposition == "object":
        slot = "for" if clause.verb in ("buy", "sell", "purchase") else "place"
    if preposition in ("after", "before", "since", "until") or phrase.determiner in (
        "this",
        "that",
        "a",
    ):
        marker = (
            preposition
            if slot == "time" and preposition in ("after", "before", "since", "until")
            else phrase.determiner
        )
        if slot == "time" and marker and not entity.members:
            entity = replace(entity, traits=entity.traits | {marker})
    spoken = "" if preposition in ("object", "how") else preposition
    text = entity.text if phrase.pronoun or phrase.possessor else cast.setting.quote(phrase.span)
    return Tag(slot, entity, f"{spoken} {text}".strip())
