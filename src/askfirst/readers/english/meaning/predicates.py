"""What a clause's verb says of the thing that it counts."""

from __future__ import annotations

from typing import NamedTuple

from askfirst.readers.english.meaning.mentions import Role
from askfirst.readers.english.setting import Setting
from askfirst.readers.english.syntax.tree import Clause, Phrase
from askfirst.readers.english.words.measures import measure_of
from askfirst.readers.english.words.verbs import EFFECTS, NEEDING, POSTURE

_TAUGHT = {"gain": "gain", "loss": "loss", "neither": "neither"}
_TAUGHT_OF_SUBJECT = {"gain": "arrive", "loss": "depart", "neither": "neither"}


class Predicate(NamedTuple):
    """A mention's role, relation and effect."""

    role: Role
    relation: str
    effect: str = "neither"
    activity: str | None = None
    """What those that are counted are doing: "5 frogs were hiding"."""


def read_predicate(clause: Clause, counted: Phrase, setting: Setting) -> Predicate:
    """What the clause says of `counted`, which is its subject, its object or an adjunct."""
    verb = clause.verb
    if "attribute" in clause.marks:
        return Predicate("attribute", verb)
    is_subject = counted is clause.subject and "passive" not in clause.marks
    if verb in NEEDING and verb != "call" and not is_subject:
        return Predicate("event", "need")
    if verb in ("be", "remain") or (EFFECTS.get(verb) == "have" and not is_subject):
        return Predicate("state", "have")
    if verb == "leave" and "passive" in clause.marks:
        return Predicate("state", "have")
    if verb in ("take", "last", "spend") and _is_time(counted):
        return Predicate("event", "take" if verb != "spend" else verb)
    if EFFECTS.get(verb) == "give" and "passive" in clause.marks and counted in clause.objects:
        return Predicate("event", "earn" if verb == "pay" else "receive", "gain")
    taught = setting.taught("verb", verb) if setting.lessons else []
    effect = EFFECTS.get(verb, "unknown")
    if is_subject:
        return _of_subject(clause, counted, _TAUGHT_OF_SUBJECT[taught[0]] if taught else effect)
    if taught:
        return Predicate("event", verb, _TAUGHT[taught[0]])
    if (
        "passive" in clause.marks
        and verb in ("tear", "break", "crack")
        and clause.subject is counted
        and not clause.adjuncts
    ):
        return Predicate("event", verb, "unknown")
    if counted is not clause.subject and counted not in clause.objects:
        return Predicate("event", verb)
    if (
        verb == "take"
        and counted.head in ("photo", "picture", "photograph")
        and all(a.preposition != "from" for a in clause.adjuncts)
    ):
        effect = "make"
    elif effect in ("neither", "take") and any(token.text == "new" for token in counted.words):
        effect = "unknown"
    if effect in ("arrive", "depart"):
        return Predicate("event", verb, "gain" if verb == "get_in" else "unknown")
    if effect == "unknown" and verb.endswith(("_away", "_off")):
        effect = "loss"
    return Predicate("event", verb, effect)


def _is_time(phrase: Phrase) -> bool:
    return measure_of(phrase.head or "") == "time" or phrase.degree in ("long", "longer")


def _of_subject(clause: Clause, counted: Phrase, effect: str) -> Predicate:
    verb = clause.verb
    if effect in ("arrive", "depart"):
        return Predicate("event", verb, effect)
    if verb.endswith(("_away", "_off", "_out", "_home")) and "ongoing" not in clause.marks:
        return Predicate("event", verb, "depart")
    if not clause.objects and verb in ("break", "pop", "burn", "leak", "spill", "crack"):
        return Predicate("event", verb, "depart")
    more = counted.direction > 0 or "more" in counted.marks
    if (
        more
        and counted.count != "asked"
        and clause.standard is None
        and "ongoing" not in clause.marks
    ):
        return Predicate("event", verb, "arrive")
    if verb in POSTURE and ("ongoing" in clause.marks or verb in ("live", "stay", "sit", "stand")):
        return Predicate(
            "state",
            "have",
            activity=verb if verb in ("play", "swim", "sleep", "fly", "graze", "stand") else None,
        )
    if "ongoing" in clause.marks:
        return Predicate("state", "have", activity=verb)
    if EFFECTS.get(verb) == "have":
        return Predicate("state", "have")
    return Predicate(
        "event",
        verb,
        "unknown"
        if effect not in ("neither", "have")
        or verb in ("go", "fly", "move", "run", "walk", "swim", "hop", "jump")
        else "neither",
    )
