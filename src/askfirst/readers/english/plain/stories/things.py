"""What is counted: nouns, units, and the nouns that a story leaves out."""

from __future__ import annotations

import re
from dataclasses import replace

from askfirst.readers.english.plain.grammar import Node
from askfirst.readers.english.plain.lexicon import COINS, noun_key, plural
from askfirst.readers.english.plain.refusal import Refusal, Span
from askfirst.readers.english.plain.setting import Setting
from askfirst.readers.english.plain.stories.facts import Thing
from askfirst.readers.literals import NamedUnit, units_named

_STERLING = re.compile(r"£|\b(pence|\d+p|money|costs?|spen[dt]s?|pa(ys?|id)|earn(s|ed)?)\b", re.I)
_OTHER_MONEY = re.compile(r"[$€¢]|\b(dollar|cent|euro)s?\b", re.I)
_MONEY = {"GBP": "pounds", "EUR": "euros", "euro cent": "cents", "pence": "pence", "JPY": "yen"}
_MEASURES = {"money": "money", "cash": "money", "time": "time", "distance": "length"}


def measured(word: str, text: str = "", *, weighed: bool = False) -> Thing:
    """An amount in the unit that a word names. The text says which "pounds" and "cents" are."""
    unit, *others = units_named(word)
    if others and (weighed or _OTHER_MONEY.search(text) or not _STERLING.search(text)):
        unit = others[0]
    elif unit.name == "cent" and re.search(r"€|\beuro", text, re.I) and "$" not in text:
        (unit,) = units_named("euro cent")
    said = word if len(word) < 3 else plural(word)
    return Thing(unit.system, unit=unit, said=_MONEY.get(unit.name, said))


def squared(side: Thing) -> Thing:
    """An area, in squares of this unit."""
    unit = side.unit and NamedUnit(f"square {side.unit.name}", "area", "square", side.unit.size**2)
    return Thing("square", unit=unit, said=f"square {side.said}")


def _of(thing: Thing, stuff: Thing | None) -> Thing:
    said = thing.said.partition(" of ")[0] + (f" of {stuff.said}" if stuff else "")
    return replace(thing, stuff=stuff, said=said)


def noun(node: Node, setting: Setting) -> Thing:
    """The thing that a phrase names, with nothing filled in."""
    of = node.get("stuff")
    stuff = replace(noun(of, setting), said=setting.quote(of.span)) if of else None
    traits = frozenset(trait.words for trait in node.all("trait"))
    word = node.get("unit") or node.get("head")
    if word is None:
        return Thing("", traits, said=" ".join(trait.words for trait in node.all("trait")))
    classes = word.tokens[0].classes
    # Cups are a measure only in a story that has cups of something.
    cups = noun_key(word.words) == "cup" and not re.search(r"cups? of", setting.text, re.I)
    if "UNIT" in classes and not traits and not cups:
        weighed = "SIGN" not in classes and bool(stuff or "head" in node or "weigh" in setting.text)
        thing = measured(word.words, setting.text, weighed=weighed)
        return squared(thing) if "square" in node else _of(thing, stuff)
    said = setting.quote(Span((node.get("trait") or word).span.start, word.span.end))
    said = said if said[1:] != said[1:].lower() and not said.isupper() else said.lower()
    return _of(Thing(noun_key(word.words), traits, said=plural(said)), stuff)


class Things:
    """The things counted so far, from which a later clause borrows what it leaves out."""

    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self.counted: list[Thing] = []

    def named(self, node: Node, *, narrow: bool = False) -> Thing:
        """A phrase's thing. With `narrow`, "2 pins" are red if only red ones were counted."""
        thing = noun(node, self._setting)
        if not thing.head:
            kin = self.unnamed(node.span)
            said = f"{thing.said} {kin.said if kin.stuff else kin.said.split()[-1]}"
            return replace(kin, traits=thing.traits, said=said)
        earlier = {one for one in self.counted if one.head == thing.head}
        if len(earlier) == 1 and not thing.stuff and thing.measure not in ("money", "time"):
            (only,) = earlier
            if thing.unit:
                return _of(thing, only.stuff)
            if thing.traits == only.traits or (narrow and not thing.traits):
                return only
        return thing

    def unnamed(self, span: Span) -> Thing:
        """What a bare number counts: the one sort of thing that the story has counted."""
        things = [one for one in self.counted if not one.measure] or self.counted
        if len({(one.head, one.unit) for one in things}) != 1:
            raise Refusal("I could not tell what {} counts. Put a noun after the number.", span)
        first = things[0]
        traits = first.traits.intersection(*(thing.traits for thing in things))
        words = (word for word in first.said.split() if word.lower() not in first.traits - traits)
        stuff = first.stuff if len({thing.stuff for thing in things}) == 1 else None
        return _of(replace(first, traits=traits, said=" ".join(words)), stuff)

    def much(self, node: Node | None, span: Span, measure: str = "") -> Thing:
        """What "how much flour", "how much" or "how far" asks for, in the story's own unit."""
        stuff = noun(node, self._setting) if node else None
        if stuff and (stuff.unit or stuff.head in {one.head for one in self.counted}):
            return stuff
        if node and stuff:
            stuff = replace(stuff, said=self._setting.quote(node.span))
        if stuff and stuff.head in _MEASURES:
            measure, stuff = _MEASURES[stuff.head], None
        found = [one for one in self.counted if measure in ("", one.measure)]
        if stuff:
            found = [one for one in found if one.stuff and one.stuff.head == stuff.head]
        else:
            found = [one for one in found if one.unit]
            money = [one for one in found if one.measure == "money"]
            if measure in ("", "money") and (money or not found):
                coins = not money or any(one.head in COINS for one in self.counted)
                found = money + [measured("dollar")] * coins
                if len({one.head for one in found}) == 1:
                    found = [max(found, key=lambda one: one.unit.size if one.unit else 0)]
        if len({(one.head, one.unit) for one in found}) == 1:
            return _of(found[0], stuff)
        reason = 'I could not tell which unit {} asks for. Name it, as in "how many minutes".'
        raise Refusal(reason, span, family="unsupported_goal")
