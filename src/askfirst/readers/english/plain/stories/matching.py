"""Whether a description means a Fact. Each test gives True, False, or None for unsure."""

from __future__ import annotations

from askfirst.problem import Lesson
from askfirst.readers.english.plain import lexicon
from askfirst.readers.english.plain.lexicon import CONTRASTS, KINDS, TIMES, Verb
from askfirst.readers.english.plain.refusal import Refusal, unplaced
from askfirst.readers.english.plain.stories.facts import (
    GAINS,
    LOSSES,
    THEY,
    Fact,
    Party,
    Story,
    Tag,
    Thing,
)

_BROAD = ("person", "animal")


def all_of(*verdicts: bool | None) -> bool | None:
    """False if any is, and otherwise unsure if any is."""
    return False if False in verdicts else None if None in verdicts else True


def kinds_of(story: Story, noun: str) -> set[str]:
    """The noun, and every kind that the table, the story or a lesson puts it under."""
    found, waiting = set(), [noun]
    while waiting:
        if (member := waiting.pop()) not in found:
            found.add(member)
            waiting += [kind for kind, members in KINDS.items() if member in members]
            waiting += [kind for one, kind in story.kinds if one == member]
            waiting += filter(None, [story.setting.taught("noun", member)])
    return found


def covers(story: Story, wide: Thing, narrow: Thing) -> bool | None:
    """Whether all of `narrow` are `wide`. False means that none are."""
    beside = frozenset((wide, narrow)) in story.side_by_side
    if wide.head == narrow.head:
        head: bool | None = True
    elif narrow.stuff and covers(story, wide, narrow.stuff) is not False and not wide.unit:
        return None if covers(story, wide, narrow.stuff) or not beside else False
    elif wide.unit or narrow.unit:
        unlike = wide.measure != narrow.measure and narrow.head not in lexicon.COINS
        return False if beside and unlike else None
    else:
        head = _is_a(story, narrow.head, wide.head, beside=beside)
    stuff: bool | None = True
    if wide.stuff:
        sides = beside or any(
            {one.stuff for one in pair} == {wide.stuff, narrow.stuff} for pair in story.side_by_side
        )
        stuff = covers(story, wide.stuff, narrow.stuff) if narrow.stuff else None
        if stuff is None and sides and narrow.stuff and wide.stuff.head not in KINDS:
            stuff = None if wide.stuff.traits > narrow.stuff.traits else False
    return all_of(head, stuff, _has_traits(wide, narrow, beside=beside))


def _is_a(story: Story, noun: str, kind: str, *, beside: bool) -> bool | None:
    ours, theirs = kinds_of(story, noun), kinds_of(story, kind)
    if frozenset((noun, kind)) in story.opposed:
        return False
    if kind in ours or kind in lexicon.UNIVERSAL:
        return None if beside else True
    if noun in theirs or noun in lexicon.UNIVERSAL:
        return None
    if frozenset((noun, kind)) in lexicon.COMPLEMENTS or story.setting.taught("noun", noun):
        return False
    listed = len(ours) > 1 or noun in KINDS
    if kind in KINDS:
        # A girl may be a customer and a duck a pet, but a car is no fruit.
        alike = any(broad in ours and broad in theirs for broad in _BROAD)
        return False if listed and not alike else None
    siblings = noun not in KINDS and (ours & theirs) - {"person"}
    return False if beside or siblings else None


def _has_traits(wide: Thing, narrow: Thing, *, beside: bool) -> bool | None:
    lacking, added = wide.traits - narrow.traits, narrow.traits - wide.traits
    if not lacking:
        return None if added & lexicon.IMITATIONS and wide.head != narrow.head else True
    if added and (beside or any(line & lacking and line & added for line in CONTRASTS)):
        return False
    return None


def same_deed(wanted: Verb, told: Verb) -> bool | None:
    """Whether doing `told` is doing `wanted`."""
    if wanted.deed == told.deed or told.deed in lexicon.INCLUDES.get(wanted.deed, ()):
        return True
    frames = {wanted.frame, told.frame}
    if frames & {"have", "cost", "attribute", "weigh"} or _way(wanted) * _way(told) < 0:
        return False
    if "buy" in (wanted.deed, told.deed) and frames == {"make", "gain"}:
        return False
    if frames == {"loss", "give"} and wanted.deed != "use":
        return False
    loose = wanted.deed in lexicon.LOOSE or (told.deed in lexicon.LOOSE and len(frames) == 1)
    unsure = frames & {"unknown", "share", "put", "takes", "tender"} or frames == {"make"}
    return None if loose or unsure or len(frames - {"loss", "give", "do"}) > 1 else False


def _way(verb: Verb) -> int:
    return (verb.frame in GAINS) - (verb.frame in LOSSES and verb.frame != "take")


def same_party(wanted: Party | None, told: Party | None) -> bool | None:
    """Whether `told` is, or is among, `wanted`. Nobody in particular is anybody."""
    if wanted is None or wanted == told:
        return True
    if wanted == THEY:
        return True if told is None or (told.plural and told.noun) else None
    if told is None or told == THEY:
        return None
    if set(told.everyone) <= set(wanted.everyone):
        return True
    pairs = [(ours, theirs) for ours in wanted.everyone for theirs in told.everyone]
    return False if all(_differ(*pair) for pair in pairs) else None


def _differ(one: Party, other: Party) -> bool:
    """ "The girls" may take in Ann, and "the teacher" may be her; "her friends" are others."""
    if one == other:
        return False
    if one.noun and other.noun:
        if one.noun.head == other.noun.head:
            ours, theirs = one.noun.traits, other.noun.traits
            return bool(ours - theirs and theirs - ours) or bool(one.owner and other.owner)
        return one.plural == other.plural
    return all(party.owner or not party.noun for party in (one, other))


def _contrast(one: Tag, other: Tag) -> bool:
    """Whether two tags plainly name different times, places or parties."""
    if one.role != other.role or one.party == other.party:
        return False
    if one.role != "time":
        return _differ(one.party, other.party) or bool(
            one.party.noun and other.party.noun and one.party.noun.head != other.party.noun.head
        )
    ours, theirs = one.party.key.split(), other.party.key.split()
    if len(ours) == len(theirs) and ours[-1] == theirs[-1]:
        return True
    scales = [[TIMES.get(word) for word in words if word in TIMES] for words in (ours, theirs)]
    return (
        bool(scales[0])
        and scales[0] == scales[1]
        and set(ours) & set(TIMES) != set(theirs) & set(TIMES)
    )


def _has_tag(story: Story, wanted: Tag, fact: Fact) -> bool | None:
    for tag in fact.tags:
        if tag.party == wanted.party and tag.role == wanted.role:
            return True
        if (
            tag.said.startswith("on the")
            and tag.party.noun
            and wanted.party.noun
            and fact.thing.measure == "money"
        ):
            return covers(story, wanted.party.noun, tag.party.noun)
    if any(_contrast(wanted, tag) for tag in fact.tags):
        return False
    # The only place that a story names is where all of it happens.
    told = {tag.party for one in story.facts for tag in one.tags if tag.role == wanted.role}
    scene = wanted.role in ("place", "from", "during") and fact.thing.measure != "money"
    return True if scene and told == {wanted.party} and not fact.has("then") else None


def means(story: Story, wanted: Fact, fact: Fact) -> bool | None:
    """Whether the fact is part of what is described."""
    if wanted.who and wanted.who in fact.tagged("to", "from") and wanted.who != fact.who:
        given = fact.verb.frame == "give" and wanted.who in fact.tagged("to")
        act = True if given and wanted.verb.deed == "get" else None
        if wanted.is_state or (given and _way(wanted.verb) < 0):
            act = False
        if act and (source := wanted.tagged("from")):
            return all_of(same_party(source[0], fact.who), covers(story, wanted.thing, fact.thing))
    else:
        act = all_of(same_deed(wanted.verb, fact.verb), same_party(wanted.who, fact.who))
    located = wanted.has("there") and wanted.who == fact.who
    tags = [
        _has_tag(story, tag, fact) for tag in wanted.tags if not (located and tag.party == fact.who)
    ]
    real = None if wanted.has("need") != fact.has("need") or fact.has("can") else True
    if (
        fact.has("will")
        and not wanted.has("will")
        and any(not f.has("will") for f in story.facts if f.verb == fact.verb)
    ):
        real = None
    return all_of(act, covers(story, wanted.thing, fact.thing), real, *tags)


def apart(story: Story, one: Fact, other: Fact) -> bool:
    """Whether two facts count different things, so that they can be added."""
    if bool(one.sources) != bool(other.sources) and one.thing == other.thing:
        product = one if one.sources else other
        if not product.sources[-1].has("attached") and one.is_state and not one.has("more"):
            return False
    if one.has("total") != other.has("total") and same_party(one.who, other.who) is not False:
        return False
    return (
        int(one.at) == int(other.at)
        or (one.who is not None and same_party(one.who, other.who) is False)
        or False in (covers(story, one.thing, other.thing), covers(story, other.thing, one.thing))
        or any(_contrast(ours, theirs) for ours in one.tags for theirs in other.tags)
        or (not other.is_state and (other.has("more", "then") or one.verb.deed != other.verb.deed))
        or (
            one.thing != other.thing
            and one.thing.head != other.thing.head
            and _unrelated(story, one.thing, other.thing)
        )
    )


def _unrelated(story: Story, one: Thing, other: Thing) -> bool:
    return (
        one.head not in kinds_of(story, other.head)
        and other.head not in kinds_of(story, one.head)
        and not ({one.head, other.head} & KINDS.keys() - {"child", "adult"})
    )


def unsure(story: Story, wanted: Fact, fact: Fact) -> Refusal:
    """The refusal for a fact that may or may not be meant; a lesson, if one would settle it."""
    kind, noun = wanted.thing, fact.thing
    plain = not (kind.unit or noun.unit or noun.stuff)
    if plain and kind.head in KINDS and kinds_of(story, noun.head) == {noun.head} - KINDS.keys():
        return Refusal(
            f'I do not know whether "{noun.said}" counts among "{kind.said}", in {{}}.',
            fact.span,
            family="unknown_word",
            lesson=Lesson("noun", noun.head),
        )
    return unplaced(fact.span)
