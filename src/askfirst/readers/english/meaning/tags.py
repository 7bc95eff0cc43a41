"""The tag that one adjunct gives: when, where, to whom, what for."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import Entity
from askfirst.readers.english.meaning.mentions import Slot, Tag
from askfirst.readers.english.meaning.naming import plain
from askfirst.readers.english.meaning.scope import Scope
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.syntax.tree import Adjunct, Clause, Phrase
from askfirst.readers.english.words.lexicon import DATES, PERIODS, SCHEDULES
from askfirst.readers.english.words.measures import UNITS
from askfirst.readers.english.words.verbs import BUYING

SLOTS: dict[str, Slot] = {
    **dict.fromkeys(("in", "on", "at", "into", "onto", "inside", "within", "upon"), "place"),
    **dict.fromkeys(("around", "across", "along", "under", "outside", "object"), "place"),
    **dict.fromkeys(("during", "after", "before", "since", "until"), "time"),
    **dict.fromkeys(("from", "off", "out"), "from"),
    **dict.fromkeys(("to", "among", "amongst", "between"), "to"),
    "for": "for",
    "doing": "doing",
    "aim": "aim",
    "how": "how",
}
"""What each preposition usually says."""

_VERB_SLOTS: dict[tuple[str, str], Slot] = {
    **{(verb, "with"): "to" for verb in ("share", "split")},
    **{(verb, "on"): "for" for verb in ("spend", "use")},
    **{(verb, "object"): "for" for verb in (*BUYING, "sell")},
}
"""What a preposition says instead after certain verbs."""

_RELATIVE_TO = frozenset(
    {"after", "before", "since", "until", "outside", "ahead-of", "behind", "above", "below"}
)


def thing_named(phrase: Phrase) -> Phrase | None:
    """The phrase itself or, of an activity such as "buying pens", its object."""
    return phrase.of if "verb" in phrase.marks else phrase


def read_tag(scope: Scope, clause: Clause, adjunct: Adjunct, who: Entity | None) -> Tag | None:
    """The adjunct's tag, unless it says no more than "in it" does."""
    preposition, phrase = adjunct
    if "verb" not in phrase.marks:
        tag = _noun_tag(scope, clause, adjunct, who)
        idle = phrase.pronoun in ("it", "them") and tag.slot not in ("to", "from")
        return None if idle else tag
    goods = phrase.of
    if (
        goods is not None
        and phrase.words[0].word.verb in BUYING
        and clause.verb in ("spend", "pay")
    ):
        return _noun_tag(scope, clause, Adjunct("for", goods), who)
    return Tag(SLOTS[preposition], _activity(phrase), scope.setting.quote(phrase.span))


def _activity(phrase: Phrase) -> Entity:
    """The verb of "picking apples and pears", once with each of its objects."""
    verb = phrase.words[0].word.verb or phrase.words[0].text
    if phrase.of is None:
        return Entity(verb)
    objects = phrase.of.members or [phrase.of]
    acts = tuple(Entity(verb, frozenset(map(plain, one.words))) for one in objects)
    return acts[0] if len(acts) == 1 else Entity("", members=acts)


def _noun_tag(scope: Scope, clause: Clause, adjunct: Adjunct, who: Entity | None) -> Tag:
    """The tag of an adjunct such as "on Monday" or "to her brother"."""
    preposition, phrase = adjunct
    entity = scope.cast.party(phrase, who)
    if _is_stray(adjunct, entity):
        scope.story.leaps["stray noun"] = phrase.span
    if _hides_quantity(adjunct, entity) or any(map(_recurs, entity.each)):
        raise unplaced(phrase.span)
    slot = _slot(clause.verb, preposition, entity)
    if not entity.members and (marker := _marker(adjunct, slot)):
        entity = entity.but(traits=entity.traits | {marker})
    spoken = "" if preposition in ("object", "how") else preposition.replace("-", " ")
    text = entity.text if phrase.pronoun or phrase.possessor else scope.setting.quote(phrase.span)
    return Tag(slot, entity, f"{spoken} {text}".strip())


def _is_stray(adjunct: Adjunct, entity: Entity) -> bool:
    """Whether it is a bare "one", or a noun where an adverb belongs."""
    if entity.noun == "one" and not entity.traits:
        return True
    words = (token.word for token in adjunct.phrase.words)
    return adjunct.preposition == "how" and any(word.noun and not word.adjective for word in words)


def _hides_quantity(adjunct: Adjunct, entity: Entity) -> bool:
    """Whether it bears on the amount: "in change", "on top of that", "on an average day"."""
    preposition, phrase = adjunct
    in_change = (preposition, phrase.determiner, entity.noun) == ("in", None, "change")
    of_that = phrase.of is not None and phrase.of.pronoun == "that"
    return in_change or of_that or "average" in phrase.marks


def _recurs(time: Entity) -> bool:
    """Whether it is a time that comes round again, like "Mondays"."""
    return time.noun in SCHEDULES or (time.plural and time.noun in DATES) or time.noun[:-1] in DATES


def _slot(verb: str, preposition: str, entity: Entity) -> Slot:
    """What sort of circumstance the entity is, after this verb and preposition."""
    usual = SLOTS.get(preposition, "other")
    duration = usual == "for" and entity.noun in UNITS
    if not duration and all(one.noun in DATES or one.noun in PERIODS for one in entity.each):
        return "time"
    return _VERB_SLOTS.get((verb, preposition), usual)


def _marker(adjunct: Adjunct, slot: Slot) -> str | None:
    """The word that tells "before lunch" from "after lunch", or "this week" from "that week"."""
    preposition, phrase = adjunct
    if preposition in _RELATIVE_TO:
        return preposition
    if phrase.value == 1:
        return "one"
    if slot == "time" and phrase.determiner in ("this", "that", "a"):
        return phrase.determiner
    return None
