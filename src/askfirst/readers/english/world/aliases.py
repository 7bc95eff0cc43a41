"""Whether the party that a question names is the story's own parties under another name."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import Entity, akin, same_party
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.words.lexicon import SEQUENCE
from askfirst.readers.english.world.sheet import Sheet

_COLLECTIVES = frozenset({"family", "group", "team", "couple", "class", "school"})
_CHILDREN = frozenset({"child", "boy", "girl", "student"})
_PEERS = frozenset({"brother", "sister", "friend"})


def stands_for(sheet: Sheet, query: Mention, wanted: Entity, rivals: list[Mention]) -> bool:
    """Whether a party that has no quantity is the others under another name: "the two girls"."""
    if query.given != "asked" or query.comparison is not None or _takes_part(sheet, wanted):
        return False
    holders = {m.who for m in rivals if m.who is not None}
    if wanted.named or wanted.noun in ("i", "you"):
        found = _owns(sheet, wanted, holders)
    elif wanted.plural or wanted.noun in _COLLECTIVES:
        found = _gathers(wanted, holders)
    else:
        found = _renames(sheet, wanted, holders)
    if found:
        sheet.leap("other name", query)
    return found


def _takes_part(sheet: Sheet, wanted: Entity) -> bool:
    """Whether the party has, gives or is given any of the story's quantities."""
    firm = (m for m in sheet.story.mentions if m.firm)
    parties = (party for m in firm for party in (m.who, *m.tagged("to", "from")) if party)
    return any(same_party(one, wanted) for party in parties for one in party.each)


def _owns(sheet: Sheet, person: Entity, holders: set[Entity]) -> bool:
    """Whether the holders can all be the person's things: "Ann" for "the shelf" and "her box"."""
    if person.named and person.noun not in sheet.story.words:
        return False
    return all(not who.is_person and who.owner in (None, person.noun) for who in holders)


def _gathers(group: Entity, holders: set[Entity]) -> bool:
    """Whether the holders can make up the group: "the girls" for Ann and Sue."""
    if group.members or group.traits & SEQUENCE:
        return False
    bare = group.but(traits=frozenset())
    if any(same_party(bare, who) for who in holders):
        return False
    if group.noun in _CHILDREN and not all(_may_be_child(who, group) for who in holders):
        return False
    return not (group.plural and group.owner and any(who.noun == group.owner for who in holders))


def _may_be_child(who: Entity, children: Entity) -> bool:
    """Whether somebody could be one of the children, as a sister could and a mother could not."""
    return who.named or who.noun in _PEERS or akin(children, who)


def _renames(sheet: Sheet, wanted: Entity, holders: set[Entity]) -> bool:
    """Whether a bare noun can be the only holder: "the baker" for "the bakery"."""
    if len(holders) != 1 or wanted.traits or wanted.owner:
        return False
    (who,) = holders
    if akin(wanted, who):
        return True
    return wanted.is_person != who.is_person and wanted.noun in sheet.story.words
