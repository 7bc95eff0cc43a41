"""What a clause's verb says of the thing that it counts."""

from __future__ import annotations

from typing import NamedTuple

from askfirst.readers.english.meaning.entities import Entity
from askfirst.readers.english.meaning.mentions import Role
from askfirst.readers.english.setting import Setting
from askfirst.readers.english.syntax.tree import Clause, Phrase
from askfirst.readers.english.words.tables import word_set
from askfirst.readers.english.words.verbs import EFFECTS, NEEDING, POSTURE

_OF_SUBJECT = {"gain": "arrive", "loss": "depart"}
_LEAVING = ("_away", "_off", "_out", "_home")
_PERISHING = frozenset({"break", "pop", "burn", "leak", "spill", "crack", "spoil", "sell", "drain"})
_CONTESTS = word_set("game match race debate round contest fight competition")
_MOVING = frozenset({"go", "fly", "move", "run", "walk", "swim", "hop", "jump", "stay"})
_PURCHASING = ("buy", "purchase", "order")
_RESTING = ("live", "sit", "fit")
_DEPTHS = ("inch", "centimeter", "foot", "millimeter")
"""So many of these fall as rain or snow."""
_CHANGES_BY = {
    **dict.fromkeys(("increase", "rise", "grow"), "gain"),
    **dict.fromkeys(("decrease", "fall", "drop"), "loss"),
}
_MOTION_WITH_OBJECT = {"get_in": "gain", "fall": "loss"}


class Predicate(NamedTuple):
    """A mention's role, relation and effect."""

    role: Role
    relation: str
    effect: str = "neither"
    activity: str | None = None
    """What those that are counted are doing: "5 frogs were hiding"."""


HAVING = Predicate("state", "have")


def read_predicate(clause: Clause, counted: Phrase, thing: Entity, setting: Setting) -> Predicate:
    """What the clause says of `counted`, which is its subject, its object or an adjunct."""
    verb, passive = clause.verb, "passive" in clause.marks
    if "attribute" in clause.marks:
        return Predicate("attribute", verb)
    if _is_being(clause, counted):
        return HAVING
    taught = setting.taught("verb", verb) if setting.lessons else []
    effect = taught[0] if taught else EFFECTS.get(verb, "unknown")
    if counted is clause.subject and not passive:
        return _of_subject(clause, counted, _OF_SUBJECT.get(effect, effect) if taught else effect)
    if verb in NEEDING:
        return Predicate("event", "need")
    if effect == "have":
        if verb not in ("fit", "seat") or clause.tense != "past":
            return HAVING
        effect = "unknown"
    if thing.measure == "time" and (effect not in ("gain", "loss") or verb in ("spend", "use")):
        return Predicate("event", verb)
    if counted in clause.objects:
        if thing.measure == "money" and verb in _PURCHASING:
            return Predicate("event", "spend", "loss")
        if effect == "give" and passive:
            return Predicate("event", "earn" if verb == "pay" else "receive", "gain")
    elif counted is not clause.subject:
        return _of_adjunct(clause, counted)
    return Predicate("event", verb, effect if taught else _of_object(clause, thing, effect))


def _is_being(clause: Clause, counted: Phrase) -> bool:
    """Whether the verb only says that they are there: "3 remain", "3 stayed", "3 are left"."""
    if clause.verb == "stay":
        return counted is clause.subject and not (clause.asks or clause.adjuncts)
    if clause.verb == "leave":
        has_left = "perfect" in clause.marks and counted is not clause.subject
        return "passive" in clause.marks or (has_left and clause.asks and not clause.adjuncts)
    return clause.verb in ("be", "remain")


def _of_adjunct(clause: Clause, counted: Phrase) -> Predicate:
    """Read "filled the jug with 2 liters" and "fell by 3 degrees"."""
    verb = clause.verb
    preposition = next((a.preposition for a in clause.adjuncts if a.phrase is counted), "")
    if preposition == "with" and verb == "come":
        return HAVING
    if preposition == "with" and verb in ("fill", "load"):
        return HAVING if "passive" in clause.marks else Predicate("event", "put", "put")
    if preposition == "by" and verb in _CHANGES_BY:
        return Predicate("event", verb, _CHANGES_BY[verb])
    return Predicate("event", verb)


def _of_object(clause: Clause, thing: Entity, effect: str) -> str:
    """The verb's effect on this object, where `effect` is its usual one."""
    verb = clause.verb
    if verb == "take" and thing.noun == "picture" and not _has_preposition(clause, "from"):
        return "make"
    if _moves_nothing(clause, thing):
        return "neither"
    if verb in ("rent_out", "lend_out") or (verb == "rent" and _has_preposition(clause, "to")):
        return "give"
    if verb == "make" and thing.measure == "money":
        return "gain"
    if verb in ("save", "charge") and clause.adjuncts and thing.measure != "money":
        return "unknown"
    if effect in ("arrive", "depart"):
        return _MOTION_WITH_OBJECT.get(verb, "unknown")
    if effect == "unknown" and verb.endswith(("_away", "_off")):
        return "loss"
    return effect


def _moves_nothing(clause: Clause, thing: Entity) -> bool:
    """Whether nothing changes hands, as in "took 9 steps", "fed 3 cats" and "lost 2 races"."""
    if clause.verb == "take":
        return thing.noun in ("picture", "step", "trip", "shot")
    if clause.verb == "feed":
        has_eater = len(clause.objects) != 1 or _has_preposition(clause, "to")
        return not (has_eater or "passive" in clause.marks or thing.measure)
    if clause.verb in ("win", "lose"):
        return thing.noun in _CONTESTS and not (thing.traits and thing.noun == "game")
    return False


def _has_preposition(clause: Clause, preposition: str) -> bool:
    """Whether one of the clause's adjuncts begins with it."""
    return any(adjunct.preposition == preposition for adjunct in clause.adjuncts)


def _of_subject(clause: Clause, counted: Phrase, effect: str) -> Predicate:
    """What the verb says of those that do it: "3 birds flew away", "3 birds were singing"."""
    verb = clause.verb
    if (change := _change_in_subject(clause, counted, effect)) is not None:
        return Predicate("event", verb, change)
    if "ongoing" in clause.marks or (verb in (*_RESTING, "stand") and not clause.objects):
        return HAVING if verb in _RESTING else HAVING._replace(activity=verb)
    moves = verb in _MOVING or (effect == "unknown" and verb not in POSTURE)
    return Predicate("event", verb, "unknown" if moves else "neither")


def _change_in_subject(clause: Clause, counted: Phrase, effect: str) -> str | None:
    """The effect on the subject's numbers, if the words show that it comes, goes or changes."""
    verb, ongoing = clause.verb, "ongoing" in clause.marks
    if verb == "fall" and counted.head in _DEPTHS:
        return "unknown"
    if verb == "return" and not clause.objects and not clause.adjuncts:
        return "arrive"
    if verb == "hatch" and (counted.head == "egg" or not (counted.head or counted.direction)):
        return "unknown"
    if effect in ("arrive", "depart"):
        return effect
    if (verb.endswith(_LEAVING) and not ongoing) or (verb in _PERISHING and not clause.objects):
        return "depart"
    more = counted.direction > 0 or "more" in counted.marks
    if more and counted.count != "asked" and clause.standard is None and not ongoing:
        return "arrive"
    return None
