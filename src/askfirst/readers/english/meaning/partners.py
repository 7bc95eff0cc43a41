"""The other numbers of a clause: a price, a duration, what a box holds, a size."""

from __future__ import annotations

from dataclasses import replace

from askfirst.readers.english.meaning.circumstances import is_each
from askfirst.readers.english.meaning.counted import counted_thing, is_partitive
from askfirst.readers.english.meaning.entities import Entity, overlap
from askfirst.readers.english.meaning.mentions import Mention, Story, Tag
from askfirst.readers.english.meaning.scope import Scope
from askfirst.readers.english.refusal import Span, unplaced
from askfirst.readers.english.syntax.tree import Clause, Phrase
from askfirst.readers.english.words.verbs import BUYING


def read_sizes(scope: Scope, clause: Clause) -> None:
    """Read the number in "a 300-page book" or "four 5-dollar bills"."""
    for outer in clause.phrases():
        for phrase in (outer, *outer.members, *([outer.of] if outer.of else [])):
            for token in phrase.words:
                if token.value is None or token.text in scope.sizes:
                    continue
                scope.sizes.add(token.text)
                noun = token.text.partition("-")[2]
                kind, count = scope.cast.kind(phrase).each[0], scope.counted.get(phrase)
                size = Mention(
                    Entity(noun, text=noun),
                    "state",
                    "have",
                    "stated",
                    phrase.span,
                    value=token.value,
                    marks=frozenset({"size"}),
                )
                if count is None and not phrase.plural and not outer.members:
                    size.who = replace(kind, text=f"the {phrase.head}")
                else:
                    size.per, size.partners = (
                        (kind,),
                        [count] if count and count.given != "asked" else [],
                    )
                scope.story.mentions.append(size)


def find_restated(scope: Scope, phrase: Phrase, thing: Entity) -> Mention | None:
    """The earlier mention that "the 8 books" repeats."""
    for earlier in reversed(scope.story.mentions):
        if (
            earlier.given == "stated"
            and earlier.value == phrase.value
            and not earlier.per
            and overlap(earlier.thing, thing)
        ):
            return earlier
    return None


def read_partner(scope: Scope, phrase: Phrase, clause: Clause, main: Mention | None) -> Mention:
    """The mention of a quantity that goes with the clause's main one."""
    if phrase in scope.counted:
        return scope.counted[phrase]
    if (
        phrase.count not in ("number", "some", "rest")
        or (phrase.count == "rest" and phrase is not clause.subject)
        or phrase.factor is not None
        or (phrase.direction and main is not None and main.given != "asked")
    ):
        raise unplaced(phrase.span)
    thing = counted_thing(phrase, replace(clause, marks=set(), verb=""), scope.cast, scope.story)
    definite = phrase.determiner in ("the", "all", "these", "those")
    found = (
        find_restated(scope, phrase, thing)
        if definite or (main is not None and main.given == "asked" and is_partitive(phrase))
        else None
    )
    if found is None:
        found = Mention(
            thing,
            "count",
            "with",
            "stated" if phrase.count == "number" else "vague",
            clause.span,
            value=phrase.value,
            bound=phrase.bound,
            tense=clause.tense,
        )
        if phrase.count == "rest":
            found.given = "rest"
        preposition = next(
            (a.preposition for a in clause.adjuncts if a.phrase is phrase),
            "subject" if phrase is clause.subject else "object",
        )
        found.marks = frozenset(
            {
                f"by {preposition}",
                *(["definite"] if definite else []),
                *(["generic"] if phrase.determiner == "each" else []),
                *(phrase.marks & {"total"}),
                *(["partitive"] if is_partitive(phrase) else []),
                *(["more"] if phrase.direction else []),
            }
        )
        if main is not None:
            found.who, found.mood = main.who, main.mood
            if (
                thing.measure == "money"
                and main.thing.measure != "money"
                and preposition in ("for", "at", "with")
                and main.given != "asked"
            ):
                _make_payment(found, main)
        scope.story.mentions.append(found)
        read_contents(scope, phrase, found)
    scope.counted[phrase] = found
    return found


def read_inner_counts(scope: Scope, clause: Clause, counted: Phrase, mention: Mention) -> None:
    """Read the 9 of "in each of his 9 boxes" and of "3 of the 9 pens"."""
    for phrase in clause.phrases():
        inner = phrase.of
        while inner is not None and not inner.quantified:
            inner = inner.of
        if inner is None or (
            phrase is counted and phrase.factor is not None and inner.count is None
        ):
            continue
        if phrase.quantified and phrase.words and inner.determiner is None and inner is phrase.of:
            continue
        if phrase is counted and inner is phrase.of and inner.count == "number":
            whole = read_partner(scope, inner, clause, mention)
            if whole.role == "count" and (mention.role != "state" or mention.who is None):
                whole.role, whole.relation = "state", "have"
            mention.whole = whole
        elif is_each(phrase) or (
            inner.count == "number" and inner.determiner and not phrase.quantified
        ):
            mention.partners.append(read_partner(scope, inner, clause, mention))
        elif (
            not phrase.quantified
            and phrase.plural
            and inner.determiner is None
            and inner.count == "number"
        ):
            add_contents(scope, scope.cast.kind(phrase), inner, mention, clause.span)
        elif (
            not phrase.quantified
            and "total" in inner.marks | {"total"}
            and inner.count == "number"
            and phrase.determiner == "a"
        ):
            raise unplaced(phrase.span)
        else:
            raise unplaced(phrase.span)


def read_contents(scope: Scope, phrase: Phrase, mention: Mention) -> None:
    """Read "3 boxes of 12 pens" as 12 pens in each."""
    inner = phrase.of
    if inner is not None and inner.quantified and phrase.words and inner.determiner is None:
        add_contents(scope, mention.thing, inner, mention, mention.span).partners.append(mention)


def add_contents(
    scope: Scope, container: Entity, inner: Phrase, main: Mention, span: Span
) -> Mention:
    if inner.count not in ("number", "some") or inner.direction or container.measure:
        raise unplaced(inner.span)
    frame = Clause(span.start, span.end)
    earlier = Story([m for m in scope.story.mentions if m.thing.noun != container.noun])
    thing = (
        counted_thing(inner, frame, scope.cast, earlier)
        if inner.words or earlier.mentions
        else main.thing
    )
    rate = Mention(
        thing,
        "state",
        "have",
        "stated" if inner.count == "number" else "vague",
        span,
        per=(container,),
        value=inner.value,
        bound=inner.bound,
    )
    scope.story.mentions.append(rate)
    scope.counted[inner] = rate
    return rate


def join_parent(scope: Scope, clause: Clause, mention: Mention) -> None:
    """Pair the quantity of "to bake 3 pies" or "that cost $4" with the one that it hangs from."""
    subject = clause.subject
    if subject is not None and subject in scope.counted and scope.counted[subject] is not mention:
        if scope.counted[subject] not in mention.partners:
            mention.partners.append(scope.counted[subject])
    elif (
        clause.link in ("to", "doing")
        and clause.parent in scope.primary
        and clause.parent is not None
    ):
        main = scope.primary[clause.parent]
        if not overlap(main.thing, mention.thing) and "soft" not in main.marks:
            main.partners.append(mention)
            mention.marks |= {"by to"}
            if mention.value == 1:
                main.typical += (mention.thing,)


def _make_payment(payment: Mention, goods: Mention) -> None:
    """The "$4" of "bought 2 pens for $4" is paid, and that of "sold" is earned."""
    selling = goods.relation == "sell"
    payment.role, payment.relation = "event", "earn" if selling else "pay"
    payment.effect = "gain" if selling else "give" if goods.relation in BUYING else "neither"
    payment.tags = (
        Tag("for", goods.thing, f"for the {goods.thing.text}"),
        *(t for t in goods.tags if t.slot != "for"),
    )
    payment.marks |= {"payment"}
