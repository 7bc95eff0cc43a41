"""Which mentions are counted within others, and so must not be added to them."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import covers, includes_party, is_anyone, overlap
from askfirst.readers.english.meaning.mentions import Mention, Tag
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.words.verbs import includes
from askfirst.readers.english.world.matching import GAINS, LOSSES, same_per
from askfirst.readers.english.world.occasions import has_tag

CHANGING = GAINS | LOSSES | {"put", "take"}
_SEPARATE = ("more", "later", "also", "listed")


def _within(part: Mention, whole: Mention) -> bool:
    """Whether the description of `whole` takes in `part`."""
    if not covers(whole.thing, part.thing) or not same_per(whole, part):
        return False
    return _within_party(part, whole) and all(_within_tag(part, whole, tag) for tag in whole.tags)


def _within_party(part: Mention, whole: Mention) -> bool:
    """Whether the whole's subject takes in the part's, as a school's total does a class's."""
    outer, inner = whole.who, part.who
    if outer is None or inner is None or is_anyone(outer) or includes_party(outer, inner):
        return True
    if not whole.marked("total") or outer.noun == inner.noun:
        return False
    return outer.plural or not outer.is_person


def _within_tag(part: Mention, whole: Mention, tag: Tag) -> bool:
    """Whether one of the whole's circumstances takes in the part's."""
    own = part.tagged(tag.slot)
    if not own or has_tag(part, tag):
        return True
    wanted = tag.entity
    return whole.marked("total") and (wanted.plural or all(one.noun != wanted.noun for one in own))


def is_inside(part: Mention, whole: Mention) -> bool:
    """Whether the story makes it plain that one quantity is among the other."""
    if part is whole or (part.role == "attribute" and not whole.marked("total")):
        return False
    if not part.marked("part"):
        if whole.role == "count" or whole.marked("part"):
            return False
    elif not whole.marked("part"):
        drawn_from = part.base or part.thing
        return (
            whole.order < part.order and overlap(whole.thing, drawn_from) and same_per(whole, part)
        )
    elif not (part.base and part.base.traits and covers(part.base, whole.thing)):
        return False
    if not _are_told_alike(part, whole) or not _within(part, whole):
        return False
    if part.marked("total") and _within(whole, part):
        return False
    return _is_in_total(part, whole) if whole.marked("total") else _is_in_lot(part, whole)


def _are_told_alike(part: Mention, whole: Mention) -> bool:
    """Whether their verbs and moods agree. What a rate gave can go with any total."""
    loose = part.marked("loose")
    if part.marked("not") != whole.marked("not") or (whole.mood != part.mood and not loose):
        return False
    if loose and whole.marked("total"):
        return True
    if part.role != whole.role:
        return False
    return includes(whole.relation, part.relation) or includes(part.relation, whole.relation)


def _is_in_total(part: Mention, whole: Mention) -> bool:
    """Whether a total takes it in, as it does not a later lot with the same description."""
    later_lot = whole.order < part.order and part.sized and not part.marked("loose")
    if later_lot and _within(whole, part):
        return False
    return not part.marked("total") or _is_wider(whole, part)


def _is_in_lot(part: Mention, whole: Mention) -> bool:
    """Whether a quantity that is not called a total still takes it in: "9 pets, 4 dogs"."""
    besides = whole.marked("listed", "more") or part.marked("more")
    if not besides and _is_wider(whole, part):
        return True
    return part.given == "absent" and whole.sized and not _within(whole, part)


def _is_wider(whole: Mention, part: Mention) -> bool:
    """Whether the whole is of several people, or of a kind that the part is a member of."""
    outer, inner = whole.who, part.who
    several = outer is not None and (outer.members or outer.noun == "they")
    if several and inner is not None and inner != outer and not inner.plural:
        return True
    kind = whole.thing
    listed = kind.members or any(tag.entity.members for tag in whole.tags)
    if listed and not _within(whole, part):
        return True
    if kind.measure or kind.members:
        return False
    return kind.noun != part.thing.noun and not covers(part.thing, kind)


def may_be_inside(part: Mention, whole: Mention) -> bool:
    """Whether a later, narrower quantity could be among an earlier one: "9 pens, 4 red pens"."""
    if part.order <= whole.order or part.role != whole.role or part.span == whole.span:
        return False
    if _are_separate(part, whole) or not includes(whole.relation, part.relation):
        return False
    return _within(part, whole) and _is_narrower(part, whole)


def _are_separate(part: Mention, whole: Mention) -> bool:
    """Whether the story tells of them as two lots: "3 more", or somebody else's."""
    if part.marked(*_SEPARATE) or whole.marked("loose", "listed", "more"):
        return True
    if whole.marked("part") and part.marked("part") and whole.effect in ("arrive", "depart"):
        return True
    return part.who is not None and whole.who is not None and part.who != whole.who


def _is_narrower(part: Mention, whole: Mention) -> bool:
    """Whether the part has a modifier or a circumstance that the whole lacks."""
    if not covers(part.thing, whole.thing):
        return True
    return any(tag.text and not whole.tagged(tag.slot) for tag in part.tags if tag.slot != "anchor")


def outermost(found: list[Mention]) -> list[Mention]:
    """Drop each that is counted within another, so that the rest can be added."""
    if len(found) < 2:
        return found
    kept = [m for m in found if not any(is_inside(m, other) for other in found)]
    for part in kept:
        dated = part.role == "event" and part.tagged("time")
        if not dated and any(may_be_inside(part, whole) for whole in kept):
            raise unplaced(part.span)
    return kept
