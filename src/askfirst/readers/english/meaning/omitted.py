"""What a number with no noun counts, going by the story so far: "he ate 3", "how much is left"."""

from __future__ import annotations

from collections.abc import Callable

from askfirst.readers.english.meaning.entities import Entity, akin, covers, group
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.meaning.scope import Scope
from askfirst.readers.english.refusal import Refusal
from askfirst.readers.english.syntax.tree import Clause, Phrase
from askfirst.readers.english.words.measures import ATTRIBUTES, COINS, DEGREES
from askfirst.readers.english.words.verbs import BUYING, EFFECTS, MONEY_VERBS, includes

UNCOUNTED = "I could not tell what {} counts."


def omitted_thing(scope: Scope, phrase: Phrase, clause: Clause) -> Entity:
    """The thing that the story is counting at this point."""
    if (measure := _measure_meant(scope.story.mentions, phrase, clause)) is not None:
        return Entity(measure, text=measure)
    if "listed" in clause.marks and clause.parent in scope.primary and phrase.of is None:
        model = scope.primary[clause.parent]
        if "renamed" not in model.marks:
            return model.thing
    pool = _antecedents(scope, phrase, clause)
    if not pool:
        return _only_plural(scope, phrase)
    latest = pool[-1]
    if _may_be_goods(latest, phrase, clause):
        raise Refusal(UNCOUNTED, phrase.span)
    if (contents := _contents_of_each(latest.thing, clause)) is not None:
        return contents
    if phrase.count == "rest":
        return next(m.thing for m in pool if covers(m.thing, latest.thing))
    if (goods := _goods_asked_for(scope, phrase, clause)) is not None:
        return goods
    if any(not akin(m.thing, latest.thing) for m in pool):
        if clause.asks and not _has_focus(pool):
            raise Refusal(UNCOUNTED, phrase.span, family="unsupported_goal")
        scope.story.leaps["omitted noun"] = phrase.span
    recapped = latest.sentence < 0 and latest.marked("now", "left") and not latest.marked("listed")
    return latest.thing if clause.asks and recapped else _jointly(pool, asked=clause.asks)


def _only_plural(scope: Scope, phrase: Phrase) -> Entity:
    """The one kind of thing that the story has named in the plural, before it counts any."""
    things = scope.story.things
    plurals = [one for one in things if one.plural and not one.members and not one.is_person]
    if len({one.noun for one in plurals}) != 1:
        raise Refusal(UNCOUNTED, phrase.span)
    return plurals[-1].but(owner=None, text=plurals[-1].text.split()[-1])


def _may_be_goods(latest: Mention, phrase: Phrase, clause: Clause) -> bool:
    """Whether a number after a price could as well count the things priced as the money."""
    if latest.thing.measure != "money" or not latest.per or "much" in phrase.marks:
        return False
    if clause.verb in MONEY_VERBS or clause.verb in ("be", "need", latest.relation):
        return False
    return EFFECTS.get(clause.verb) in (None, "neither", "put")


def _contents_of_each(container: Entity, clause: Clause) -> Entity | None:
    """The pens of "boxes of pens", if the clause goes on with "each box has 6"."""
    stuff = container.stuff
    if stuff is None or stuff == "piece" or container.measure:
        return None
    if not any(p.determiner == "each" and p.head == container.noun for p in clause.phrases()):
        return None
    text = container.text.partition(" of ")[2]
    return Entity(stuff, container.traits - {stuff}, text=text, plural=True)


def _goods_asked_for(scope: Scope, phrase: Phrase, clause: Clause) -> Entity | None:
    """The only thing with a price, if the question is like "how many can he buy"."""
    if not clause.asks or "much" in phrase.marks or clause.verb not in BUYING:
        return None
    priced = [m.per[0] for m in scope.story.mentions if m.relation == "cost" and m.per]
    return priced[0] if len(priced) == 1 else None


def _has_focus(pool: list[Mention]) -> bool:
    """Whether unlike things are one list, or the last of them is being added to or spent."""
    latest = pool[-1]
    if latest.marked("part", "more") or latest.effect in ("loss", "give", "depart"):
        return True
    return all(m.marked("listed") for m in pool[1:])


def _antecedents(scope: Scope, phrase: Phrase, clause: Clause) -> list[Mention]:
    """The mentions whose thing a bare number could count, narrowed by whatever fits."""
    others = _other_nouns(scope, phrase, clause)
    money = "much" in phrase.marks or clause.verb in MONEY_VERBS
    by_verb = phrase.of is None and _echoes_verb(clause)
    preferences: tuple[Callable[[Mention], bool], ...] = (
        lambda m: m.thing.noun not in others,
        lambda m: m.firm,
        lambda m: m.given != "vague" or m.effect != "make",
        lambda m: "renamed" not in m.marks,
        lambda m: (m.role == "attribute") == ("attribute" in clause.marks),
        lambda m: money or m.thing.measure != "money",
        lambda m: m.role != "count",
        lambda m: m.thing.measure != "time" or clause.verb in ("spend", "take", m.relation),
        lambda m: by_verb and includes(clause.verb, m.relation),
    )
    pool = [m for m in scope.story.mentions if "size" not in m.marks]
    for fits in preferences:
        if len(pool) < 2:
            break
        pool = list(filter(fits, pool)) or pool
    return pool


def _other_nouns(scope: Scope, phrase: Phrase, clause: Clause) -> set[str]:
    """The nouns of the clause's other phrases, as written and as understood."""
    nouns = set()
    for other in clause.phrases():
        if other is not phrase:
            nouns |= {other.head, scope.cast.kind(other).noun if other.words else ""}
    return nouns


def _echoes_verb(clause: Clause) -> bool:
    """Whether its verb points back, as in a comparison or any question but of what is left."""
    if clause.asks:
        return clause.marks.isdisjoint(("left", "still"))
    return clause.standard is not None


def _jointly(pool: list[Mention], *, asked: bool) -> Entity:
    """After "5 red and 3 blue pens", "2 of them" are pens of either colour."""
    latest = pool[-1]
    if latest.base is not None and latest.marked("subject"):
        return latest.base
    listed = [latest]
    for mention in reversed(pool[:-1]):
        in_reach = asked or mention.sentence == latest.sentence >= 0
        if "listed" in listed[-1].marks or (in_reach and mention.thing.noun == latest.thing.noun):
            listed.append(mention)
        elif not asked:
            break
    things = tuple(dict.fromkeys(mention.thing for mention in reversed(listed)))
    if any(thing.noun != latest.thing.noun for thing in things):
        return group(things)
    return _in_common(latest.thing, things)


def _in_common(thing: Entity, varieties: tuple[Entity, ...]) -> Entity:
    """The thing with only the modifiers that all the varieties share."""
    traits = thing.traits.intersection(*(variety.traits for variety in varieties))
    dropped = thing.traits - traits
    if not dropped:
        return thing
    words = thing.text.partition(" of ")[0].split()
    text = " ".join([word for word in words[:-1] if word not in dropped] + words[-1:])
    return thing.but(
        traits=traits, stuff=None if thing.stuff in dropped else thing.stuff, text=text
    )


def _measure_meant(told: list[Mention], phrase: Phrase, clause: Clause) -> str | None:
    """What "how much", "how far" or a bare number measures, if the words settle that."""
    attribute = DEGREES[phrase.degree].attribute if phrase.degree else None
    if "attribute" in clause.marks:
        attribute = clause.verb
    if attribute in ("length", "size"):
        return "time" if told and _is_duration(told, clause) else "length"
    if attribute == "cost" and any(m.relation == "cost" and not m.thing.measure for m in told):
        return None
    if attribute in ATTRIBUTES:
        return ATTRIBUTES[attribute]
    if "much" in phrase.marks and not phrase.words and _is_money(told, clause.verb):
        return "money"
    return None


def _is_duration(told: list[Mention], clause: Clause) -> bool:
    """Whether "how long" is about time."""
    if clause.verb in ("take", "last") or all(m.thing.measure != "length" for m in told):
        return True
    named = (one for m in told for one in (m.thing, *m.per))
    return "attribute" not in clause.marks and any(one.measure == "time" for one in named)


def _is_money(told: list[Mention], verb: str) -> bool:
    """Whether "how much" is about money."""
    alike = [m.thing for m in told if m.relation == verb and m.firm]
    if alike and alike[-1].measure not in (None, "money"):
        return False
    if verb in MONEY_VERBS and not alike:
        return True
    return any(m.thing.measure == "money" or m.thing.noun in COINS for m in told)
