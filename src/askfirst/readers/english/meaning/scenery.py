"""Mentions with no number that only set the scene: "Ann was baking pies. She baked 4"."""

from __future__ import annotations

from askfirst.readers.english.meaning.asides import opening_ends
from askfirst.readers.english.meaning.entities import akin, is_anyone, related, same_party
from askfirst.readers.english.meaning.mentions import Mention, Story
from askfirst.readers.english.words.verbs import BUYING, SHARING, includes

_REMOVING = ("give", "loss", "take", "depart")


def drop_scenery(story: Story) -> None:
    """Drop the unnumbered mentions that only announce, or go back over, a numbered one."""
    firm, first = [m for m in story.mentions if m.firm], opening_ends(story)
    story.mentions = [m for m in story.mentions if m.firm or not _is_scenery(m, firm, first)]
    for mention in story.mentions:
        mention.partners = tuple(m for m in mention.partners if m in story.mentions)
    if firm and _is_preamble(firm[0], firm[1:]):
        story.mentions.remove(firm[0])


def _is_preamble(opening: Mention, later: list[Mention]) -> bool:
    """Whether the first quantity is like "was picking some apples", and the number comes later."""
    if opening.given != "vague" or opening.role != "event":
        return False
    if opening.mood == "fact" and not opening.marked("ongoing"):
        return False
    return any(m.sized and _announces(opening, m) and not m.marked("more") for m in later)


def _is_scenery(soft: Mention, firm: list[Mention], first: int) -> bool:
    """Whether a soft mention adds nothing to the firm ones, which begin at `first`."""
    if any(soft in m.partners for m in firm):
        return soft.given == "vague" and any(_gives_size(m, soft) for m in firm)
    opens, single = soft.span.start < first, soft.given == "stated"
    if soft.marked("purpose", "equally") or (opens and soft.per and not single):
        return True
    if soft.mood != "fact":
        return not single or soft.relation not in BUYING
    if single:
        return opens and soft.marked("ongoing") and bool(_namesakes(soft, firm))
    if soft.role == "state" and soft.marked("still", "left", "now"):
        return False
    if soft.given == "unstated":
        return opens or _is_accounted_for(soft, firm)
    return (opens and _is_habitual(soft)) or any(_announces(soft, other) for other in firm)


def _gives_size(other: Mention, soft: Mention) -> bool:
    """Whether `other` says how many, of the same things and with the same verb."""
    return other.sized and other.relation == soft.relation and akin(other.thing, soft.thing)


def _namesakes(soft: Mention, firm: list[Mention]) -> list[Mention]:
    """The firm mentions that count things with the same noun."""
    return [m for m in firm if m.thing.noun == soft.thing.noun]


def _is_habitual(soft: Mention) -> bool:
    """Whether it tells what is going on, or what is usual: "Ann collects stamps"."""
    if soft.marked("ongoing", "participle"):
        return True
    return soft.effect in ("neither", "unknown") and soft.tense != "past"


def _is_accounted_for(soft: Mention, firm: list[Mention]) -> bool:
    """Whether an event like "he sold them" takes nothing away that the numbers do not tell of."""
    if soft.effect not in _REMOVING or soft.relation in SHARING:
        return True
    namesakes = _namesakes(soft, firm)
    if namesakes and not any(soft.thing.traits <= m.thing.traits for m in namesakes):
        return False
    return any(_is_rate_about(m, soft) or _announces(soft, m) for m in firm)


def _is_rate_about(other: Mention, soft: Mention) -> bool:
    """Whether `other` is a rate of the same things, or for each of them."""
    return bool(other.per) and any(related(soft.thing, one) for one in (other.thing, *other.per))


def _announces(soft: Mention, other: Mention) -> bool:
    """Whether a numbered mention tells the same thing as one with no number."""
    if not other.per and _parties_differ(soft, other):
        return False
    earlier = soft.span.start < other.span.start
    if any(akin(soft.thing, unit) for unit in other.per):
        bought_at_price = other.relation == "cost" and soft.relation in BUYING
        return not bought_at_price or (earlier and not other.marked("lump"))
    if not related(soft.thing, other.thing):
        return False
    if other.per:
        return soft.effect != "loss" or includes(other.relation, soft.relation) or earlier
    if not (includes(soft.relation, other.relation) or includes(other.relation, soft.relation)):
        return False
    return soft.span.start <= other.span.start or soft.given == "unstated" or soft.role == "state"


def _parties_differ(soft: Mention, other: Mention) -> bool:
    """Whether the two are plainly about different people."""
    if soft.who is None or other.who is None or is_anyone(soft.who) or is_anyone(other.who):
        return False
    return not any(same_party(one, other.who) for one in soft.who.each)
