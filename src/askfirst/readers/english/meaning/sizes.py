"""How a phrase gives its size: as a number, vaguely, by comparison, as a share, or by asking."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from askfirst.readers.english.meaning.copulas import names_quantity
from askfirst.readers.english.meaning.counted import counted_thing, is_partitive
from askfirst.readers.english.meaning.entities import covers, overlap, same_party
from askfirst.readers.english.meaning.mentions import Comparison, Mention
from askfirst.readers.english.meaning.scope import Scope
from askfirst.readers.english.meaning.standards import read_standard
from askfirst.readers.english.refusal import unplaced, unread
from askfirst.readers.english.syntax.tree import Clause, Phrase
from askfirst.readers.english.words.kinds import complementary


def give_size(mention: Mention, phrase: Phrase, clause: Clause, scope: Scope) -> None:
    """Set how the mention is given."""
    if phrase.determiner == "each" and phrase.count == "number":
        raise unplaced(phrase.span)
    if "ratio" in phrase.marks:
        raise unread(phrase.span)
    if phrase.bound and phrase.count != "number":
        raise unplaced(phrase.span)
    if "all-but" in phrase.marks:
        mention.marks |= {"all-but"}
    if phrase.count == "same":
        _same(mention, clause, scope)
    elif phrase.count == "asked":
        _asked(mention, phrase, clause, scope)
    elif clause.standard is not None or "as" in phrase.marks:
        _compared(mention, phrase, clause, scope)
    elif phrase.factor is not None or (phrase.count is None and "all" in phrase.marks):
        _share(mention, phrase, clause, scope)
    elif phrase.count == "rest":
        mention.given, mention.whole = "rest", _whole(mention, phrase, clause, scope)
        if mention.whole is None and "renamed" in mention.marks:
            mention.given = "absent"
    else:
        mention.given = "stated" if phrase.count == "number" else "vague"
        mention.value, mention.bound = phrase.value, phrase.bound
        if phrase.direction:
            _more_than_what(mention, phrase, clause, scope)
        elif _is_part(mention, phrase, clause):
            mention.whole = mention.whole or _whole(mention, phrase, clause, scope, needed=False)
    if phrase.determiner == "the" and phrase.count == "number":
        mention.marks |= {"definite"}
    if any(token.text in ("remaining", "other") for token in phrase.words):
        raise unplaced(phrase.span)


def _is_part(mention: Mention, phrase: Phrase, clause: Clause) -> bool:
    """Whether it is among things already counted: "3 of them", "3 are red", "3 flew away"."""
    if "part" in mention.marks:
        return True
    if mention.role == "state" and mention.marks & {"left", "now"}:
        return False
    bare = phrase is clause.subject and not (phrase.words or phrase.members)
    return is_partitive(phrase) or (
        bare and "more" not in mention.marks and mention.effect != "arrive"
    )


def _asked(mention: Mention, phrase: Phrase, clause: Clause, scope: Scope) -> None:
    mention.given = "asked"
    mention.marks |= phrase.marks & {"dozens"} | ({"fast"} if phrase.degree == "fast" else set())
    if clause.standard is not None:
        if not phrase.direction and "difference" not in clause.marks:
            raise unread(clause.span)
        standard = read_standard(clause.standard, mention, clause, scope)
        mention.comparison = Comparison(standard, direction=phrase.direction)
    elif phrase.direction or "more" in phrase.marks:
        mention.marks |= {"more" if phrase.direction >= 0 else "fewer"}
        if phrase.degree:
            mention.marks |= {"degree"}
    if is_partitive(phrase) or ("part" in mention.marks and not phrase.words):
        mention.whole = _whole(mention, phrase, clause, scope, needed=False)


def _same(mention: Mention, clause: Clause, scope: Scope) -> None:
    """Read "the same number in each" and "Tom and Ann have the same number"."""
    who = mention.who
    if mention.per or "each" in clause.marks:
        mention.marks |= {"equally"}
    elif who is not None and len(who.members) == 2:
        mention.who, mention.given = who.members[0], "compared"
        mention.comparison = Comparison(mention.variant(who=who.members[1], given="absent"))
    else:
        raise unplaced(clause.span)


def _gap(mention: Mention, phrase: Phrase) -> Mention:
    """The "3" of "3 more"."""
    if phrase.count == "number":
        return mention.variant(
            given="stated",
            value=phrase.value,
            bound=phrase.bound,
            role="count",
            marks=frozenset({"gap"}),
        )
    return mention.variant(
        given="vague",
        role="count",
        marks=frozenset({"gap", "fewer" if phrase.direction < 0 else "more"}),
    )


def _compared(mention: Mention, phrase: Phrase, clause: Clause, scope: Scope) -> None:
    standard, factor = clause.standard, phrase.factor
    gap, loose = None, False
    if factor is None:
        if not phrase.direction or (
            phrase.count is None
            and not mention.thing.plural
            and mention.role != "attribute"
            and phrase.words
        ):
            raise unread(clause.span)
        gap, factor = _gap(mention, phrase), Fraction(1)
        inner = standard.subject if standard is not None else None
        if (
            standard is not None
            and inner is not None
            and inner.factor is not None
            and not inner.direction
        ):
            factor = inner.factor
            if inner.words:
                mention.thing = gap.thing = counted_thing(inner, clause, scope.cast, scope.story)
            standard = (
                standard.standard if "as" in inner.marks else replace(standard, subject=inner.of)
            )
    elif phrase.direction and ("percent" in phrase.marks or factor < 1):
        factor = 1 + phrase.direction * factor
    elif phrase.direction < 0:
        raise unread(phrase.span)
    else:
        loose = phrase.direction > 0
    other = (
        _previous(mention, scope)
        if standard is None
        else read_standard(standard, mention, clause, scope)
    )
    mention.given = "compared"
    mention.comparison = Comparison(other, factor, phrase.direction if gap else 0, gap, loose)


def _previous(mention: Mention, scope: Scope) -> Mention:
    """What "twice as many" is twice of, when the text does not say."""
    earlier = [m for m in scope.story.mentions if m.role != "count" and "soft" not in m.marks]
    alike = [m for m in earlier if m.relation == mention.relation and m.per == mention.per]
    same = [m for m in alike if overlap(m.thing, mention.thing)]
    if len(same or alike) != 1 or any(m.per for m in earlier) != bool(mention.per):
        raise unplaced(mention.span)
    return (same or alike)[0]


def _share(mention: Mention, phrase: Phrase, clause: Clause, scope: Scope) -> None:
    """Read "half of them", and "3 times the number of pens", which is a comparison."""
    factor = Fraction(1) if phrase.factor is None else phrase.factor
    of = phrase.of
    if phrase.direction or (of is not None and of.determiner == "each"):
        raise unplaced(phrase.span)
    if of is not None and (
        names_quantity(of) or (of.determiner == "that" and of.head in (None, "amount", "number"))
    ):
        standard = Clause(of.start, of.end, subject=of)
        mention.given = "compared"
        mention.comparison = Comparison(read_standard(standard, mention, clause, scope), factor)
    elif (
        factor > 1
        or (of is not None and of.relative is not None)
        or (of is not None and of.factor is not None)
        or mention.role == "attribute"
    ):
        raise unplaced(phrase.span)
    else:
        mention.given, mention.value = "share", factor
        if of is not None and (of.count == "rest" or any(t.text == "remaining" for t in of.words)):
            mention.marks |= {"of rest"}
            mention.thing = replace(
                mention.thing,
                traits=mention.thing.traits - {"remaining"},
                text=mention.thing.text.removeprefix("remaining "),
            )
        mention.whole = mention.whole or _whole(mention, phrase, clause, scope, needed=False)
        if of is not None and of.pronoun is not None:
            mention.marks |= {"of them"}


def _whole(
    mention: Mention, phrase: Phrase, clause: Clause, scope: Scope, *, needed: bool = True
) -> Mention | None:
    """The latest mention that this one is a part of."""
    thing = counted_thing(phrase, clause, scope.cast, scope.story)
    earlier = [
        m
        for m in reversed(scope.story.mentions)
        if m.role != "count" and not m.per and "soft" not in m.marks
    ]
    earlier.sort(key=lambda m: "size" in m.marks)
    wholes = [m for m in earlier if covers(m.thing, thing) or covers(thing, m.thing)]
    if not wholes and not needed:
        return None
    if not wholes:
        raise unplaced(phrase.span)
    owner = phrase.of.possessor if phrase.of is not None else None
    if owner is not None:
        who = scope.cast.owner(owner, mention.who)
        wholes = [m for m in wholes if m.who is None or same_party(m.who, who)]
        if not wholes:
            return None
    latest = wholes[0]
    if phrase.count == "rest" and latest.whole is None:
        wider = [
            m
            for m in earlier
            if m is not latest and m.role == latest.role and covers(m.thing, latest.thing)
        ]
        if wider and (
            wider[0].thing != latest.thing
            or "total" in wider[0].marks
            or (latest.effect == wider[0].effect and len(latest.tags) > len(wider[0].tags))
        ):
            latest.whole = wider[0]
        elif "renamed" in mention.marks and complementary(latest.thing.noun, mention.thing.noun):
            return None
    sibling = (
        "gapped" in clause.marks
        or phrase.of is None
        or phrase.of.pronoun is not None
        or phrase.of.words == []
    )
    if latest.whole is not None and (
        sibling
        or not covers(latest.thing, thing)
        or latest.role == "event"
        or latest.thing == thing
    ):
        latest = latest.whole
    if mention.role == "state" and mention.who is None and latest.role == "state":
        mention.who = latest.who
    if "renamed" in mention.marks:
        mention.thing = replace(mention.thing, taught=(*mention.thing.taught, latest.thing.noun))
    return latest


def _more_than_what(mention: Mention, phrase: Phrase, clause: Clause, scope: Scope) -> None:
    """With no "than", "3 more" adds to the same person's count, or compares with another's."""
    earlier = [m for m in scope.story.mentions if m.role != "count" and "soft" not in m.marks]
    last = earlier[-1] if earlier else None
    if (
        mention.per
        and phrase.count == "number"
        and mention.effect not in ("arrive", "gain", "make")
    ):
        raise unplaced(phrase.span)
    restocks = mention.effect in ("arrive", "put") or (last is not None and "more" in last.marks)
    restocks |= last is not None and "gapped" in mention.marks and last.thing == mention.thing
    if mention.role == "state" and (last is None or last.relation != "have"):
        raise unplaced(phrase.span)
    rival = (
        last is not None
        and not (restocks and phrase.direction > 0)
        and last.relation == mention.relation
        and (mention.relation != "need" or mention.who != last.who)
        and (
            mention.role != "event"
            or (not covers(mention.thing, last.thing) and not covers(last.thing, mention.thing))
            or (
                last.who is not None
                and mention.who is not None
                and not same_party(last.who, mention.who)
                and mention.who.noun not in ("we", "they")
            )
            or bool(phrase.direction < 0 or phrase.degree)
        )
    )
    if last is None or not rival:
        if phrase.direction < 0 or phrase.degree:
            raise unplaced(phrase.span)
        mention.marks |= {"more"}
        return
    if phrase.direction > 0 and not phrase.degree:
        words = scope.cast.setting.quote(last.span)
        options = {"further": "that many besides", "than": f'that many more than in "{words}"'}
        if (
            phrase.count != "number"
            or scope.cast.setting.choose("more_than_what", phrase.span, options) == "further"
        ):
            mention.marks |= {"more"}
            return
    mention.comparison = Comparison(last, direction=phrase.direction, gap=_gap(mention, phrase))
    mention.given, mention.value, mention.bound = "compared", None, None
