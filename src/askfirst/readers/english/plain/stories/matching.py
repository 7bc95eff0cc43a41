"""Whether a description means a Fact. Each test gives True, False, or None for unsure."""

from __future__ import annotations

from askfirst.problem import Lesson
from askfirst.readers.english.plain import lexicon
from askfirst.readers.english.plain.lexicon import CONTRASTS, KINDS, TIMES, UNIVERSAL, Verb
from askfirst.readers.english.plain.refusal import Refusal, unplaced
from askfirst.readers.english.plain.stories import facts
from askfirst.readers.english.plain.stories.facts import THEY, Fact, Party, Story, Tag, Thing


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
    head: bool | None = True
    stuff: bool | None = True
    if wide.head != narrow.head:
        inside = covers(story, wide, narrow.stuff) if narrow.stuff and not wide.unit else False
        if inside is not False:
            return None if inside or not beside else False
        if wide.unit or narrow.unit:
            unlike = wide.measure != narrow.measure and narrow.head not in lexicon.COINS
            return False if beside and unlike else None
        head = _is_a(story, narrow.head, wide.head, beside=beside)
    if wide.stuff:
        stuff = covers(story, wide.stuff, narrow.stuff) if narrow.stuff else None
        listed = {wide.stuff, narrow.stuff} in [
            {t.stuff for t in two} for two in story.side_by_side
        ]
        if stuff is None and listed and narrow.stuff and wide.stuff.head not in KINDS:
            stuff = None if wide.stuff.traits > narrow.stuff.traits else False
    lacking, added = wide.traits - narrow.traits, narrow.traits - wide.traits
    if not lacking:
        imitation = added & lexicon.IMITATIONS and wide.head != narrow.head
        return all_of(head, stuff, None if imitation else True)
    unlike = bool(added) and (beside or any(line & lacking and line & added for line in CONTRASTS))
    return all_of(head, stuff, False if unlike else None)


def _is_a(story: Story, noun: str, kind: str, *, beside: bool) -> bool | None:
    ours, theirs, pair = kinds_of(story, noun), kinds_of(story, kind), frozenset((noun, kind))
    if pair in story.opposed or pair in lexicon.COMPLEMENTS:
        return False
    if kind in ours or kind in UNIVERSAL:
        return None if beside else True
    if noun in theirs or noun in UNIVERSAL:
        return None
    if kind in KINDS:
        # A girl may be a customer and a duck a pet, but a car is no fruit.
        listed = len(ours) > 1 or noun in KINDS
        return False if listed and not ours & theirs & {"person", "animal"} else None
    siblings = noun not in KINDS and (ours & theirs) - {"person"}
    return False if beside or siblings or story.setting.taught("noun", noun) else None


def same_deed(wanted: Verb, told: Verb) -> bool | None:
    """Whether doing `told` is doing `wanted`."""
    if wanted.deed == told.deed or told.deed in lexicon.INCLUDES.get(wanted.deed, ()):
        return True
    frames = {wanted.frame, told.frame}
    plainly_not = (
        frames & {"have", "cost", "attribute", "weigh"},
        frames & set(facts.GAINS) and frames & {"loss", "give", "depart"},
        frames == {"make", "gain"} and "buy" in (wanted.deed, told.deed),
        frames == {"loss", "give"} and wanted.deed != "use",
    )
    loose = wanted.deed in lexicon.LOOSE or (told.deed in lexicon.LOOSE and len(frames) == 1)
    unsure = frames & {"unknown", "share", "put", "takes", "tender"} or frames == {"make"}
    unsure = loose or unsure or len(frames - {"loss", "give", "do"}) > 1
    return None if unsure and not any(plainly_not) else False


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
    return False if all(_differ(a, b) for a in wanted.everyone for b in told.everyone) else None


def _differ(one: Party, other: Party) -> bool:
    """Ann may be "the teacher" or among "the girls", but "her friends" are others."""
    if one == other or not (one.noun and other.noun):
        return one != other and all(party.owner or not party.noun for party in (one, other))
    if one.noun.head != other.noun.head:
        return one.plural == other.plural
    ours, theirs = one.noun.traits, other.noun.traits
    return bool((ours - theirs and theirs - ours) or (one.owner and other.owner))


def _contrast(one: Tag, other: Tag) -> bool:
    """Whether two tags plainly name different times, places or parties."""
    ours, theirs = one.party, other.party
    if one.role != other.role or ours == theirs:
        return False
    if one.role != "time":
        unlike = ours.noun and theirs.noun and ours.noun.head != theirs.noun.head
        return bool(unlike) or _differ(ours, theirs)
    first, second = ours.key.split(), theirs.key.split()
    scales = [[TIMES[word] for word in words if word in TIMES] for words in (first, second)]
    dated = scales[0] and scales[0] == scales[1] and set(first) ^ set(second) <= TIMES.keys()
    return bool(dated) or (len(first) == len(second) and first[-1] == second[-1])


def _has_tag(story: Story, wanted: Tag, fact: Fact) -> bool | None:
    if (wanted.role, wanted.party) in fact.circumstances:
        return True
    if fact.is_money and fact.has("attached", "bought") and wanted.party.noun:
        return covers(story, wanted.party.noun, (fact.over or fact.sources[0]).thing)
    if any(_contrast(wanted, tag) for tag in fact.tags):
        return False
    # The only place that a story names is where all of it happens.
    told = {party for one in story.facts for party in one.tagged(wanted.role)}
    scene = wanted.role in ("place", "from", "during") and not fact.is_money
    return True if scene and told == {wanted.party} and not fact.has("then") else None


def means(story: Story, wanted: Fact, fact: Fact) -> bool | None:
    """Whether the fact is part of what is described."""
    thing = covers(story, wanted.thing, fact.thing)
    act = all_of(same_deed(wanted.verb, fact.verb), same_party(wanted.who, fact.who))
    if wanted.who != fact.who and wanted.who in fact.tagged("to", "from"):
        given = fact.does("give") and wanted.who in fact.tagged("to")
        act = True if given and wanted.verb.deed == "get" else None
        if wanted.is_state or (given and wanted.does("loss", "give")):
            return False
        if act and (givers := wanted.tagged("from")):
            return all_of(same_party(givers.pop(), fact.who), thing)
    own = [tag for tag in wanted.tags if not (wanted.has("there") and tag.party == fact.who)]
    done = any(not one.has("will") for one in story.facts if one.verb == fact.verb)
    unreal = wanted.has("need") != fact.has("need") or fact.has("can")
    unreal = unreal or (done and fact.has("will") and not wanted.has("will"))
    return all_of(act, thing, None if unreal else True, *(_has_tag(story, t, fact) for t in own))


def apart(story: Story, one: Fact, other: Fact) -> bool:
    """Whether two facts count different things, so that they can be added."""
    if bool(one.sources) != bool(other.sources) and one.thing == other.thing and one.is_state:
        return (one.sources or other.sources)[-1].has("attached") and int(one.at) == int(other.at)
    if one.has("total") != other.has("total") and same_party(one.who, other.who) is not False:
        return False
    heads = {one.thing.head, other.thing.head}
    return (
        int(one.at) == int(other.at)
        or (one.who is not None and same_party(one.who, other.who) is False)
        or False in (covers(story, one.thing, other.thing), covers(story, other.thing, one.thing))
        or any(_contrast(ours, theirs) for ours in one.tags for theirs in other.tags)
        or (not other.is_state and (other.has("more", "then") or one.verb.deed != other.verb.deed))
        or (
            len(heads) == 2 and not heads & {*KINDS, *UNIVERSAL, *(kind for _, kind in story.kinds)}
        )
    )


def in_turn(one: Fact, other: Fact) -> bool:
    """Whether the later of two is told with "then", as an event of its own."""
    first, last = sorted((one, other), key=lambda fact: fact.at)
    return int(first.at) != int(last.at) and last.has("then") and not last.has("attached")


def unsure(story: Story, wanted: Fact, fact: Fact) -> Refusal:
    """The refusal for a fact that may or may not be meant; a lesson, if one would settle it."""
    kind, noun = wanted.thing, fact.thing
    unlisted = kinds_of(story, noun.head) == {noun.head} - KINDS.keys()
    if kind.head in KINDS and unlisted and not (noun.unit or noun.stuff):
        reason = f'I do not know whether "{noun.said}" counts among "{kind.said}", in {{}}.'
        return Refusal(reason, fact.span, family="unknown_word", lesson=Lesson("noun", noun.head))
    return unplaced(fact.span)
