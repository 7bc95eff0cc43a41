"""A mention in the user's words: as a label, and as the terms of a question."""

from __future__ import annotations

import re

from askfirst.problem import Wording
from askfirst.readers.english.meaning.entities import Entity
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.setting import Setting
from askfirst.readers.english.words.inflection import past, plural, third_person
from askfirst.readers.english.words.lexicon import MASS, look_up
from askfirst.readers.english.words.measures import MEASURES

_PREPOSITIONS = {
    f"by {word}": word for word in ("into", "among", "between", "with", "to", "at", "on", "from")
}
_INDEFINITE = re.compile(r"^(\w+) an? ")
"""What the story brought in as "a jar" is "the jar" by the time of the question."""
_MOODS = {"need": "need to", "want": "want to"}


def things(thing: Entity) -> str:
    """What is counted, in the plural: "red pens", "cups of flour"."""
    if thing.members:
        return " and ".join(map(things, thing.members))
    head, of, stuff = thing.text.partition(" of " if " of " in thing.text else " for ")
    if thing.noun in MEASURES or look_up(head.rpartition(" ")[2].lower()).plural or not head:
        return thing.text
    return plural(head) + of + stuff


def one(thing: Entity) -> str:
    """One of what is counted: "red pen", "cup of flour"."""
    if thing.members:
        return "one"
    head, of, stuff = thing.text.partition(" of ")
    before, space, last = head.rpartition(" ")
    word = look_up(last.lower())
    return before + space + (word.noun if word.plural and word.noun else last) + of + stuff


def _rest(mention: Mention) -> str:
    """Where, when and for each what."""
    who = _subject(mention)
    parts = [
        _INDEFINITE.sub(r"\1 the ", tag.text) if tag.slot == "place" else tag.text
        for tag in mention.tags
        if tag.entity not in mention.per and not any(map(str.isdigit, tag.text))
    ]
    for unit in mention.per:
        if unit.measure:
            parts.append(f"per {one(unit)}")
        elif who is None or who.noun != "each":
            contained = mention.role == "state" or mention.effect == "put"
            parts.append(f"{'in' if contained and not unit.is_person else 'for'} each {one(unit)}")
    if mention.role == "state" and not mention.per and not mention.tagged("anchor"):
        if "start" in mention.marks:
            parts.append("at first")
        elif mention.marks & {"left", "still"}:
            parts.insert(0, "left")
        elif "now" in mention.marks:
            parts.append("in the end" if mention.tense == "past" else "now")
    if "total" in mention.marks and not mention.per:
        parts.append("in all")
    return " ".join(filter(None, parts))


def _subject(mention: Mention) -> Entity | None:
    if mention.who is not None and mention.per and mention.who.noun == mention.per[0].noun:
        return None
    if mention.who is None and mention.per and not mention.per[0].measure:
        acts = mention.role == "event" or mention.per[0].is_person
        if acts and "passive" not in mention.marks:
            return Entity("each", text=f"each {one(mention.per[0])}")
    return mention.who


def _verb(mention: Mention) -> str:
    verb = mention.relation.replace("_", " ")
    if not mention.marks.isdisjoint(_PREPOSITIONS):
        verb += next(f" {word}" for mark, word in _PREPOSITIONS.items() if mark in mention.marks)
    return f"{_MOODS[mention.mood]} {verb}" if mention.mood in _MOODS and verb != "need" else verb


def _inflected(mention: Mention, who: Entity) -> str:
    verb, _, particle = _verb(mention).partition(" ")
    if "not" in mention.marks:
        verb = f"{_do(mention, who)} not {verb}"
    elif mention.mood == "can" or mention.tense == "future":
        verb = f"{_do(mention, who)} {verb}"
    elif mention.tense == "past":
        verb = past(verb)
    elif not who.plural:
        verb = third_person(verb)
    return f"{verb} {particle}"


def _do(mention: Mention, who: Entity) -> str:
    if mention.mood == "can":
        return "can"
    return {"past": "did", "future": "will"}.get(mention.tense, "do" if who.plural else "does")


def _predicate(mention: Mention) -> str:
    """What is said of a counted subject, or of a thing that something is done to."""
    if mention.predicate and not any(map(str.isdigit, mention.predicate)):
        return mention.predicate
    verb, _, particle = mention.relation.partition("_")
    acts = mention.predicate or mention.effect in ("arrive", "depart")
    passive = "passive" in mention.marks or not acts
    return f"{'were ' if passive else ''}{past(verb)} {particle} {_rest(mention)}"


def _counted(mention: Mention) -> str:
    direction = "more " if "more" in mention.marks else "fewer " if "fewer" in mention.marks else ""
    return direction + things(mention.thing) if "gap" in mention.marks else things(mention.thing)


def label(mention: Mention) -> str:
    """A noun phrase for the quantity: "apples Tom has now"."""
    who, counted = _subject(mention), _counted(mention)
    if "gap" in mention.marks:
        text = f"difference in {things(mention.thing)}"
    elif mention.role == "attribute":
        owner = _owner(mention)
        text = f"{mention.relation} of {owner}" if owner else f"total {mention.relation}"
    elif mention.role == "count":
        text = counted
    elif who is not None:
        text = f"{counted} {who.text} {_inflected(mention, who)} {_rest(mention)}"
    elif mention.role == "state":
        doing = mention.tagged("doing") and mention.predicate
        text = f"{counted} that {_predicate(mention)}" if doing else f"{counted} {_rest(mention)}"
    else:
        text = f"{counted} that {_predicate(mention)}"
    return " ".join(text.split())


def wording(mention: Mention, setting: Setting) -> Wording:
    """The form and terms of a question for the quantity."""
    thing, before = mention.thing, mention.tense == "past"
    uncounted = thing.noun in MASS or thing.noun in MEASURES
    mass = uncounted and not thing.plural and thing.stuff is None
    be = ("was" if mass else "were") if before else ("is" if mass else "are")
    terms = {"how": "much" if mass else "many", "things": _counted(mention), "be": be}
    form, own = _form(mention, setting)
    return Wording(form, terms | {"rest": _rest(mention)} | own, grounded(setting, mention))


def _form(mention: Mention, setting: Setting) -> tuple[str, dict[str, str]]:
    """Which of the renderer's forms fits, and the terms that only it needs."""
    who, thing = _subject(mention), mention.thing
    if mention.relation == "cost" and (mention.per or who):
        several = not mention.per and who is not None and who.plural
        terms = {"item": _owner(mention), "do": _do(mention, Entity("", plural=several))}
        return "price" if thing.measure == "money" else "price_in_kind", terms
    if mention.role == "attribute":
        return "attribute", {
            "attribute": mention.relation,
            "who": _owner(mention) or "it",
            "unit": (" at first" if mention.marked("start") else "")
            + ("" if thing.noun in MEASURES else f", in {things(thing)}"),
            "be": "was" if mention.tense == "past" else "is",
        }
    if mention.marked("gap") or (mention.role == "count" and thing.measure == "time"):
        form = "gap" if mention.marked("gap") else "duration"
        return form, {"words": setting.quote(mention.span)}
    if mention.role == "count" or (mention.marked("passive") and who is not None and who.plural):
        return "there", {"rest": ""}
    if who is not None:
        verb = ("not " if mention.marked("not") else "") + _verb(mention)
        return "object", {"who": who.text, "do": _do(mention, who), "verb": verb}
    if mention.relation == "have" and not (mention.predicate and mention.tagged("doing")):
        return "there", {}
    return "subject", {"predicate": _predicate(mention)}


def _owner(mention: Mention) -> str:
    """What a price or an attribute is of, if the story says."""
    if mention.per:
        return f"each {one(mention.per[0])}"
    return mention.who.text if mention.who is not None else ""


def grounded(setting: Setting, mention: Mention) -> tuple[str, ...]:
    """The words of the text that name the mention's thing and parties."""
    text = setting.text.lower()
    entities = [mention.thing, *mention.per, *([mention.who] if mention.who else [])]
    named = [word for entity in entities for word in re.findall(r"[\w-]+", entity.text)]
    found = tuple(dict.fromkeys(word for word in named if word.lower() in text))
    return found or (setting.source(mention.span).text,)
