"""What the bare "Tom" or "pears" after "than" takes the place of: the subject, thing or a tag."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import Entity, akin, group, overlap, same_party
from askfirst.readers.english.meaning.mentions import Mention, Tag
from askfirst.readers.english.meaning.scope import Scope
from askfirst.readers.english.refusal import unread
from askfirst.readers.english.syntax.tree import Clause, Phrase

_DEFINITE = ("the ", "his ", "her ", "their ", "your ")


def read_rival(scope: Scope, phrase: Phrase, standard: Clause, other: Mention) -> Entity | None:
    """Put the standard's subject in its place, or return it if only the whole story shows that."""
    cast, possessor = scope.cast, phrase.possessor
    entity = cast.party(phrase, other.who if phrase.pronoun is None or not standard.verb else None)
    if other.role == "attribute" and other.per:
        _replace_unit(scope, phrase, other)
    elif possessor is not None and not phrase.words:
        other.who = _with_owner(other.who, cast.owner(possessor, None))
    elif possessor is not None and akin(cast.kind(phrase), other.thing) and not entity.is_person:
        other.who, other.thing = cast.owner(possessor, None), cast.kind(phrase)
    elif other.role == "attribute" or (standard.verb and not other.marked("subject", "there")):
        if entity.noun != "it":
            other.who = entity
    else:
        return entity
    return None


def _replace_unit(scope: Scope, phrase: Phrase, other: Mention) -> None:
    """Read the pencil of "a pen costs $2 more than a pencil"."""
    lot = "all" in phrase.marks or (phrase.plural and phrase.determiner is not None)
    if lot and not other.per[0].plural:
        raise unread(phrase.span)
    if phrase.pronoun is None:
        other.per = (scope.cast.kind(phrase),)
        other.who = scope.cast.owner(phrase.possessor, None) if phrase.possessor else None


def _with_owner(who: Entity | None, owner: Entity) -> Entity:
    """After "Ann's dog", "than Tom's" is Tom's dog. After anything else it is Tom."""
    if who is None or not who.owner:
        return owner
    return who.but(owner=owner.noun, text=f"{owner.text}'s {who.noun}")


def settle_rival(other: Mention, rival: Entity, told: list[Mention]) -> None:
    """Give the rival the part in the standard that it has in the rest of the story."""
    acts = any(_names(rival, m.who) for m in told)
    slots = {tag.slot for m in told for tag in m.tags if _names(rival, tag.entity)}
    tag = next((t for t in other.tags if t.slot in slots or t.entity.noun == rival.noun), None)
    is_circumstance = tag is not None and tag.slot in slots
    if other.who is not None and (acts or (not is_circumstance and _is_peer(rival, other.who))):
        other.who = rival
    elif not rival.named and any(_counts(m, rival) for m in told):
        other.thing = replace_thing(other.thing, rival.but(owner=None))
    elif tag is not None:
        other.tags = tuple(_retagged(one, rival) if one is tag else one for one in other.tags)
    else:
        _settle_by_wording(other, rival)
    if other.who is rival:
        other.tags = tuple(one for one in other.tags if one.entity.owner is None)


def _settle_by_wording(other: Mention, rival: Entity) -> None:
    """Place a rival that the story says nothing else of. "Pears" is a thing; "his aunt" is not."""
    particular = rival.named or rival.text.startswith(_DEFINITE) or rival.noun in ("i", "you")
    if not particular:
        other.thing = replace_thing(other.thing, rival)
    elif other.who is not None and not other.tagged("to"):
        other.who = rival
    elif other.who is None and len(other.tags) == 1:
        other.tags = (_retagged(other.tags[0], rival),)
    else:
        raise unread(other.span)


def _names(rival: Entity, entity: Entity | None) -> bool:
    """Whether the entity is the rival, or one of its members."""
    return entity is not None and any(same_party(one, entity) for one in rival.each)


def _is_peer(rival: Entity, who: Entity) -> bool:
    """Whether the rival is a name, or another of the subject's kind."""
    return all(one.named or one.noun == who.noun for one in rival.each)


def _counts(mention: Mention, rival: Entity) -> bool:
    """Whether the rival is what the mention counts, or describes it."""
    return overlap(mention.thing, rival) or rival.words <= mention.thing.traits


def _retagged(tag: Tag, rival: Entity) -> Tag:
    """The tag with the rival after its preposition."""
    return Tag(tag.slot, rival, f"{tag.text.partition(' ')[0]} {rival.text}")


def replace_thing(first: Entity, second: Entity) -> Entity:
    """After "cups of flour", "than sugar" is cups of sugar; after "red pens", "blue" is pens."""
    if second.members:
        return group(tuple(replace_thing(first, member) for member in second.members))
    if second.noun == first.noun:
        return second
    if first.stuff not in (None, "piece") and second.stuff is None and not second.measure:
        text = f"{first.text.partition(' of ')[0]} of {second.text}"
        return first.but(traits=second.words, stuff=second.noun, text=text)
    stands_alone = second.plural or second.stuff or (second.traits and second.noun in first.words)
    if first.traits and first.plural and not stands_alone:
        return first.but(traits=second.words, text=f"{second.text} {first.text.split()[-1]}")
    return second
