"""The other numbers of a clause: a price, a duration, what a box holds, a size."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from askfirst.readers.english.meaning.circumstances import is_each
from askfirst.readers.english.meaning.counted import counted_thing, is_partitive
from askfirst.readers.english.meaning.entities import OCCASION, Entity, akin
from askfirst.readers.english.meaning.mentions import Given, Mention
from askfirst.readers.english.meaning.omitted import UNCOUNTED
from askfirst.readers.english.meaning.scope import Scope
from askfirst.readers.english.refusal import Refusal, Span, unplaced
from askfirst.readers.english.syntax.tokens import Token, word_token
from askfirst.readers.english.syntax.tree import Clause, Phrase
from askfirst.readers.english.words.kinds import holds_things

_TENDER = frozenset({"bill", "note", "coin", "card", "certificate", "check", "voucher"})
"""A 5-dollar one of these holds that much. Anything else costs that much."""

_COUNTS = ("number", "some")


def find_restated(scope: Scope, phrase: Phrase, thing: Entity) -> Mention | None:
    """The earlier mention that "the 8 books" repeats."""
    told = (m for m in reversed(scope.story.mentions) if m.given == "stated" and not m.per)
    return next((m for m in told if m.value == phrase.value and akin(m.thing, thing)), None)


def read_partner(scope: Scope, phrase: Phrase, clause: Clause) -> Mention:
    """The mention of a quantity that goes with the clause's main one."""
    if phrase in scope.counted:
        return scope.counted[phrase]
    twice = phrase.factor == 2 and phrase.of is None and not phrase.marks
    if not twice and (not _is_plain_count(phrase) or phrase.marks & {"all-but", "more"}):
        raise unplaced(phrase.span)
    preposition = _preposition(phrase, clause)
    if preposition == "with" and clause.verb in ("share", "split"):
        raise Refusal(
            "I cannot tell whether the one who shares with {} gets a share too.", phrase.span
        )
    thing = (
        OCCASION if twice else counted_thing(scope, phrase, replace(clause, marks=set(), verb=""))
    )
    found = find_restated(scope, phrase, thing) if phrase.determiner == "the" else None
    if found is None:
        found = Mention(thing, "count", "with", _given(phrase), clause.span, bound=phrase.bound)
        found.value = Fraction(2) if twice else phrase.value
        found.tense, found.mood = clause.tense, clause.mood
        found.marks = _partner_marks(phrase, preposition)
        scope.add(found)
        read_contents(scope, phrase, found)
    scope.counted[phrase] = found
    return found


def _is_plain_count(phrase: Phrase) -> bool:
    """Whether it is like "3" or "some", and not like "3 more" or "the rest"."""
    return phrase.count in _COUNTS and not phrase.direction


def _given(phrase: Phrase) -> Given:
    """How a plain count gives its size."""
    return "vague" if phrase.count == "some" else "stated"


def _preposition(phrase: Phrase, clause: Clause) -> str:
    """The preposition before the phrase, or else "subject" or "object"."""
    for adjunct in clause.adjuncts:
        if adjunct.phrase is phrase:
            return adjunct.preposition
    return "subject" if phrase is clause.subject else "object"


def _partner_marks(phrase: Phrase, preposition: str) -> frozenset[str]:
    """What the wording of a partner says of it."""
    holds = {
        f"by {preposition}": True,
        "total": "total" in phrase.marks,
        "definite": phrase.determiner == "the",
        "part": is_partitive(phrase),
        "every": phrase.determiner == "each" or preposition == "per",
    }
    return frozenset(mark for mark, held in holds.items() if held)


def read_inner_counts(scope: Scope, clause: Clause, counted: Phrase) -> list[Mention]:
    """Read the 9 of "in each of his 9 boxes", of "3 of the 9 pens" and of "in boxes of 9"."""
    partners = []
    for phrase in clause.phrases():
        inner = phrase.of
        while inner is not None and not inner.quantified:
            inner = inner.of
        if inner is None or inner in scope.counted or inner.count not in _COUNTS:
            continue
        if inner is phrase.of and _holds(phrase, inner) and "verb" not in phrase.marks:
            if not phrase.quantified and phrase is not counted:
                packed = _packed(scope, counted)
                add_contents(scope, scope.cast.kind(phrase), inner, clause.span, packed)
        elif phrase.quantified and inner is phrase.of and phrase is counted:
            _read_whole(scope, inner, clause)
        elif is_each(phrase) or not phrase.quantified:
            partners.append(read_partner(scope, inner, clause))
        else:
            raise unplaced(phrase.span)
    return partners


def _holds(phrase: Phrase, inner: Phrase) -> bool:
    """Whether the two are like "boxes of 9", and not like "3 of the 9"."""
    return bool(phrase.words) and inner.determiner is None


def _packed(scope: Scope, counted: Phrase) -> Entity | None:
    """The eggs of "packs 36 eggs in boxes of 9"."""
    told = counted.quantified and counted.count != "asked"
    return scope.cast.kind(counted) if told and counted.words and counted.plural else None


def _read_whole(scope: Scope, phrase: Phrase, clause: Clause) -> None:
    """Read the whole of "3 of his 9 pens" as what he has."""
    whole = read_partner(scope, phrase, clause)
    if whole.role != "count":
        return
    whole.recast("state", "have")
    whole.marks -= {"definite"}
    subject = scope.cast.subjects[-1] if scope.cast.subjects else None
    whole.who = scope.cast.owner(phrase.possessor, subject) if phrase.possessor else None


def read_contents(scope: Scope, phrase: Phrase, mention: Mention) -> None:
    """Read "3 boxes of 12 pens" as 12 pens in each."""
    inner = phrase.of
    if inner is not None and inner.quantified and _holds(phrase, inner):
        rate = add_contents(scope, mention.thing, inner, mention.span)
        rate.partners = _as_partners(mention)


def _as_partners(count: Mention | None) -> tuple[Mention, ...]:
    """The count that a rate goes with, unless there is none or it is asked for."""
    return (count,) if count is not None and count.given != "asked" else ()


def add_contents(
    scope: Scope, container: Entity, inner: Phrase, span: Span, packed: Entity | None = None
) -> Mention:
    """The rate that "boxes of 12" gives."""
    if not _is_plain_count(inner) or container.measure or not holds_things(container.noun):
        raise unplaced(inner.span)
    if inner.words:
        thing = scope.cast.kind(inner)
    elif packed is not None and not akin(packed, container):
        thing = packed
    else:
        thing = _unnamed_contents(scope, container, inner, span)
    rate = Mention(thing, "state", "have", _given(inner), span)
    rate.per, rate.value, rate.bound = (container,), inner.value, inner.bound
    scope.counted[inner] = rate
    return scope.add(rate)


def _unnamed_contents(scope: Scope, container: Entity, inner: Phrase, span: Span) -> Entity:
    """What "3 packs of 10" holds: what was last counted, or else the only other plural."""
    holder = Phrase(0, words=[word_token(container.noun, 0, 0)])
    thing = counted_thing(scope, inner, Clause(span.start, span.end, objects=[holder]))
    if not akin(thing, container):
        return thing
    if container.stuff is not None:
        return Entity(container.stuff, text=container.text.partition(" of ")[2], plural=True)
    plurals = (one for one in scope.story.things if one.plural and not one.members)
    named = {one.noun: one for one in plurals if not akin(one, container)}
    if len(named) != 1:
        raise Refusal(UNCOUNTED, inner.span)
    return named.popitem()[1].but(owner=None)


def read_sizes(scope: Scope, clause: Clause) -> None:
    """Read the number in "a 300-page book" or "four 5-dollar bills"."""
    for outer in clause.phrases():
        for phrase in (outer, *outer.members, *([outer.of] if outer.of else [])):
            for token in phrase.words:
                if token.value is not None:
                    _read_size(scope, phrase, token)


def _read_size(scope: Scope, phrase: Phrase, token: Token) -> None:
    """Add what a modifier such as "300-page" says, unless the story has said it already."""
    kind, count = scope.cast.kind(phrase).each[0], scope.counted.get(phrase)
    if any(_is_size_from(mention, token.text) for mention in scope.story.mentions):
        return
    noun = token.text.partition("-")[2]
    size = Mention(Entity(noun, text=noun), "state", "have", "stated", phrase.span)
    size.value, size.marks = token.value, frozenset({"size"})
    scope.story.leaps["size"] = phrase.span
    price = size.thing.measure == "money" and not _is_tender(phrase)
    if price:
        size.recast("attribute", "cost")
    if not price and _is_single(phrase, count):
        size.who = kind.but(text=f"the {phrase.head}")
        size.partners = (count,) if count else ()
    else:
        size.per, size.partners = (kind,), _as_partners(count)
    scope.add(size)


def _is_size_from(mention: Mention, modifier: str) -> bool:
    """Whether the mention is the size that this modifier gave."""
    if not mention.marked("size"):
        return False
    return any(
        one is not None and modifier in one.traits for one in (mention.who, *mention.per[:1])
    )


def _is_tender(phrase: Phrase) -> bool:
    """Whether it is money, as "a 5-dollar bill" is and "a 50-dollar phone bill" is not."""
    owed = phrase.head == "bill" and len(phrase.words) > 2
    return phrase.head in _TENDER and not owed


def _is_single(phrase: Phrase, count: Mention | None) -> bool:
    """Whether it names one thing without counting it: "a 300-page book"."""
    uncounted = count is None or (count.value == 1 and not count.firm)
    return uncounted and not phrase.plural and phrase.determiner != "each"
