"""What "3 more" means with no "than": that many besides, or that many more than the last."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import akin, is_anyone, same_party
from askfirst.readers.english.meaning.mentions import Comparison, Mention
from askfirst.readers.english.meaning.scope import Scope
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.syntax.tree import Phrase


def gap_of(mention: Mention, phrase: Phrase) -> Mention:
    """The "3" of "3 more"."""
    marks = frozenset({"gap", "fewer" if phrase.direction < 0 else "more"})
    given = "stated" if phrase.count == "number" else "vague"
    return mention.variant(
        given=given, value=phrase.value, bound=phrase.bound, role="count", marks=marks
    )


def read_increment(scope: Scope, mention: Mention, phrase: Phrase) -> None:
    """Add to the same count, or compare with the last one told."""
    earlier = (m for m in reversed(scope.story.mentions) if m.role != "count" and m.firm)
    last = next(earlier, None)
    fewer = phrase.direction < 0
    must_compare = fewer or phrase.degree is not None or mention.role == "attribute"
    if last is None or not _could_compare(mention, last, fewer=fewer):
        if must_compare or (mention.per and mention.given == "stated"):
            raise unplaced(phrase.span)
        mention.marks |= {"more"}
    elif must_compare or (phrase.count == "number" and _means_than(scope, phrase, last)):
        gap = gap_of(mention, phrase)
        mention.comparison = Comparison(last, direction=phrase.direction, gap=gap)
        mention.given, mention.value, mention.bound = "compared", None, None
    else:
        mention.marks |= {"more"}


def _means_than(scope: Scope, phrase: Phrase, last: Mention) -> bool:
    """Whether the user, given both readings, means a comparison."""
    options = {
        "further": "that many besides",
        "than": f'that many more than in "{scope.setting.quote(last.span)}"',
    }
    return scope.setting.choose("more_than_what", phrase.span, options) == "than"


def _could_compare(mention: Mention, last: Mention, *, fewer: bool) -> bool:
    """Whether the two are said alike, but of different people, things or attributes."""
    if "more" in last.marks:
        return False
    if fewer and mention.marked("there") and last.marked("subject"):
        return akin(mention.thing, last.thing) and all(m.tagged("time") for m in (mention, last))
    if last.relation != mention.relation or mention.effect in ("arrive", "put"):
        return False
    same_subject, listed = mention.who == last.who, "listed" in mention.marks
    if mention.role == "event" and fewer:
        return _is_repeat(mention, last) if same_subject else not listed
    if listed or (same_subject and mention.relation == "need"):
        return False
    if mention.role == "event":
        return _by_different_people(mention, last) or not akin(mention.thing, last.thing)
    return not (same_subject and mention.role == "state")


def _is_repeat(mention: Mention, last: Mention) -> bool:
    """Whether it is the same thing at another time or place: "5 on Monday, 2 fewer on Friday"."""
    slots = [tag.slot for tag in mention.tags]
    parallel = bool(slots) and slots == [tag.slot for tag in last.tags]
    return parallel and akin(mention.thing, last.thing)


def _by_different_people(mention: Mention, last: Mention) -> bool:
    """Whether both name their subjects, and those differ."""
    if last.who is None or mention.who is None or is_anyone(mention.who):
        return False
    return not same_party(last.who, mention.who)
