"""How a phrase gives its size: as a number, vaguely, by comparison, as a share, or by asking."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from askfirst.readers.english.meaning.copulas import names_quantity
from askfirst.readers.english.meaning.counted import counted_thing
from askfirst.readers.english.meaning.entities import akin
from askfirst.readers.english.meaning.increments import gap_of, read_increment
from askfirst.readers.english.meaning.mentions import Comparison, Mention
from askfirst.readers.english.meaning.scope import Scope
from askfirst.readers.english.meaning.standards import previous, read_standard
from askfirst.readers.english.refusal import unplaced, unread
from askfirst.readers.english.syntax.tree import Clause, Phrase

_REMAINING = frozenset({"remaining", "other", "left-over"})


def give_size(scope: Scope, mention: Mention, phrase: Phrase, clause: Clause) -> None:
    """Set how the mention is given."""
    _refuse_unreadable(phrase)
    if phrase.count == "asked":
        _asked(scope, mention, phrase, clause)
    elif phrase.count == "same":
        _same(scope, mention, clause)
    elif clause.standard is not None or "as" in phrase.marks:
        _compared(scope, mention, phrase, clause)
    elif phrase.factor is not None or (phrase.count is None and "all" in phrase.marks):
        _share(scope, mention, phrase, clause)
    elif phrase.count == "rest" or (phrase.count is None and not phrase.direction):
        _rest(scope, mention)
    else:
        _stated(scope, mention, phrase)
    if mention.thing.traits & _REMAINING:
        _read_remaining(mention)


def _refuse_unreadable(phrase: Phrase) -> None:
    """Stop at a ratio, "every 3", or a bound on no number."""
    numbered = phrase.count == "number"
    if "ratio" in phrase.marks or (numbered and phrase.determiner == "each"):
        raise unplaced(phrase.span)
    if phrase.bound and not numbered:
        raise unplaced(phrase.span)


def _read_remaining(mention: Mention) -> None:
    """Turn the modifier of "the remaining pens" into a mark. "How many other pens" keeps it."""
    thing, asked = mention.thing, mention.given == "asked"
    if asked and "other" in thing.traits:
        return
    text = thing.text.removeprefix("remaining ").removeprefix("other ")
    mention.thing = thing.but(traits=thing.traits - _REMAINING, text=text)
    mention.marks |= {"left" if asked else "of rest"}


def _stated(scope: Scope, mention: Mention, phrase: Phrase) -> None:
    """Read "3", "some" and "3 more"."""
    mention.given = "stated" if phrase.count == "number" else "vague"
    mention.value, mention.bound = phrase.value, phrase.bound
    if phrase.of is not None and phrase.of.count == "rest":
        mention.marks |= {"from rest"}
    if phrase.direction:
        read_increment(scope, mention, phrase)


def _rest(scope: Scope, mention: Mention) -> None:
    """Read "the rest". In "the rest are boys" it needs both a whole and a part before it."""
    if mention.marked("renamed") and sum(m.firm for m in scope.story.mentions) == 1:
        mention.given, mention.base = "absent", None
        mention.marks -= {"part", "renamed"}
    else:
        mention.given = "rest"


def _asked(scope: Scope, mention: Mention, phrase: Phrase, clause: Clause) -> None:
    """Read "how many", "how many more" and "how many more than Ann"."""
    mention.given = "asked"
    if phrase.degree == "fast":
        mention.marks |= {"fast"}
    if clause.standard is not None:
        if not phrase.direction and "difference" not in clause.marks:
            raise unread(clause.span)
        mention.comparison = read_standard(scope, clause.standard, mention, clause)
        mention.comparison.direction = phrase.direction
    elif phrase.direction:
        mention.marks |= {"more" if phrase.direction > 0 else "fewer"}


def _same(scope: Scope, mention: Mention, clause: Clause) -> None:
    """Read "the same number in each", "the same number as Ann" and "both have the same number"."""
    who = mention.who
    if clause.standard is not None:
        mention.comparison = read_standard(scope, clause.standard, mention, clause)
        mention.given = "compared"
    elif mention.per or "each" in clause.marks:
        mention.marks |= {"equally", "soft"}
    elif who is not None and len(who.members) == 2:
        mention.who, mention.given = who.members[0], "compared"
        mention.comparison = Comparison(mention.variant(who=who.members[1]))
    else:
        raise unplaced(clause.span)


def _compared(scope: Scope, mention: Mention, phrase: Phrase, clause: Clause) -> None:
    """Read "twice as many as Ann" and "3 more than Ann"."""
    if phrase.factor is None:
        comparison = _by_gap(scope, mention, phrase, clause)
    else:
        factor = _full_factor(mention, phrase, phrase.factor)
        comparison = _comparison(scope, clause.standard, mention, clause)
        comparison.factor = factor
    mention.given, mention.comparison = "compared", comparison
    mention.marks -= {"part"}


def _by_gap(scope: Scope, mention: Mention, phrase: Phrase, clause: Clause) -> Comparison:
    """The comparison of "3 more than Ann" or "3 more than twice as many as Ann"."""
    standard = clause.standard
    if not phrase.direction or standard is None:
        raise unread(clause.span)
    gap, factor, inner = gap_of(mention, phrase), Fraction(1), standard.subject
    if inner is not None and inner.factor is not None and not inner.direction:
        factor = inner.factor
        if (named := _noun_in_multiple(inner, phrase)) is not None:
            mention.thing = gap.thing = counted_thing(scope, named, clause)
        if "as" in inner.marks:
            standard = standard.standard
        else:
            standard = _as_standard(inner.of, standard) if inner.of else None
    comparison = _comparison(scope, standard, mention, clause)
    comparison.factor, comparison.gap, comparison.direction = factor, gap, phrase.direction
    return comparison


def _noun_in_multiple(multiple: Phrase, gap: Phrase) -> Phrase | None:
    """What names the pens in "3 more than twice as many pens" or "twice the number of pens"."""
    if multiple.words:
        return multiple
    of = multiple.of
    return of.of if of and of.head in ("number", "amount") and not gap.words else None


def _full_factor(mention: Mention, phrase: Phrase, factor: Fraction) -> Fraction:
    """The factor with any "more" or "less" counted in. "20% more" is 1.2 times as much."""
    if not phrase.direction:
        return factor
    if "percent" in phrase.marks or factor < 1:
        return 1 + phrase.direction * factor
    if phrase.direction < 0:
        raise unread(phrase.span)
    mention.marks |= {"times more"}
    return factor


def _comparison(
    scope: Scope, standard: Clause | None, mention: Mention, clause: Clause
) -> Comparison:
    """A comparison with the standard or, if none is named, with the quantity told before."""
    if standard is not None:
        return read_standard(scope, standard, mention, clause)
    other = previous(scope, mention, only=True)
    if not akin(other.thing, mention.thing):
        scope.story.leaps["unnamed standard"] = mention.span
    return Comparison(other)


def _as_standard(phrase: Phrase, frame: Clause) -> Clause:
    """The standard that "twice what Ann has" or "half the pens that Ann sold" names."""
    relative = phrase.relative
    if relative is None or names_quantity(phrase):
        return replace(frame, subject=phrase)
    named = [replace(phrase, relative=None)] if phrase.words else []
    return replace(relative, objects=named, adjuncts=relative.adjuncts + frame.adjuncts)


def _share(scope: Scope, mention: Mention, phrase: Phrase, clause: Clause) -> None:
    """Read "half of them", and "3 times the number of pens", which is a comparison."""
    factor, of = phrase.factor or Fraction(1), phrase.of
    if phrase.direction:
        _compared(scope, mention, phrase, clause)
    elif of is not None and _is_unclear_whole(of):
        raise unplaced(phrase.span)
    elif of is not None and _is_another_quantity(of):
        standard = _as_standard(of, Clause(of.start, of.end))
        mention.comparison = read_standard(scope, standard, mention, clause)
        mention.given, mention.comparison.factor = "compared", factor
        mention.marks -= {"part"}
    elif factor > 1 or mention.role == "attribute" or (of is not None and of.relative is not None):
        raise unplaced(phrase.span)
    else:
        mention.given, mention.value = "share", factor
        mention.marks |= {"part"}
        if of is not None and of.count == "rest":
            mention.marks |= {"of rest"}
        if of is not None and of.pronoun is not None:
            mention.marks |= {"of them"}


def _is_unclear_whole(of: Phrase) -> bool:
    """Whether a share is of "each box", "the ones", "what is left" or another share."""
    bare_ones = "ones" in of.marks and not of.words
    return of.determiner == "each" or bare_ones or "what" in of.marks or of.factor is not None


def _is_another_quantity(of: Phrase) -> bool:
    """Whether it is a standard and no whole: "Ann's age", "that", "the pens that Ann sold"."""
    if of.count is not None:
        return False
    if names_quantity(of) or of.named or of.pronoun == "that":
        return True
    return of.relative is not None and of.relative.subject is not None and of.relative.subject.named
