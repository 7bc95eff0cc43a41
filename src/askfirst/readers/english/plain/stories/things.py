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
_SPELLED = {"GBP": "pound", "EUR": "euro", "euro cent": "cent", "pence": "pence"}


def unit_of(word: str, text: str, *, weighed: bool = False) -> NamedUnit:
    """The unit that a word names in this text, where "pounds" and "cents" could be two."""
    units = units_named(word)
    if len(units) > 1 and units[0].name == "GBP":
        money = _STERLING.search(text) and not _OTHER_MONEY.search(text) and not weighed
        return units[0] if money else units[1]
    if units[0].name == "cent" and re.search(r"€|\beuro", text, re.I) and "$" not in text:
        return units_named("euro cent")[0]
    return units[0]


def measured(unit: NamedUnit, word: str = "", stuff: Thing | None = None) -> Thing:
    """An amount in this unit."""
    word = _SPELLED.get(unit.name) or (unit.name if unit.measure == "money" else word or unit.name)
    said = word if len(word) < 3 or word == "pence" else plural(word)
    return Thing(
        unit.system, stuff=stuff, unit=unit, said=said + (f" of {stuff.said}" if stuff else "")
    )


def squared(side: Thing) -> Thing:
    """An area, in squares of this unit."""
    assert side.unit
    unit = NamedUnit(f"square {side.unit.name}", "area", "square", side.unit.size**2)
    return Thing("square", unit=unit, said=f"square {side.said}")


def noun(node: Node, setting: Setting) -> Thing:
    """The thing that a phrase names, with nothing filled in."""
    stuff = noun(node["stuff"], setting) if "stuff" in node else None
    if stuff:
        stuff = replace(stuff, said=setting.quote(node["stuff"].span))
    traits = frozenset(trait.words for trait in node.all("trait"))
    word = node.get("unit") or node.get("head")
    if word is None:
        return Thing("", traits, said=" ".join(trait.words for trait in node.all("trait")))
    if "UNIT" in word.tokens[0].classes and not traits and not _are_cups(word, setting):
        sign = "SIGN" in word.tokens[0].classes
        weighed = not sign and bool(stuff or "head" in node or "weigh" in setting.text)
        thing = measured(unit_of(word.words, setting.text, weighed=weighed), word.words, stuff)
        return squared(thing) if "square" in node else thing
    first = node.get("trait") or word
    said = setting.quote(Span(first.span.start, word.span.end))
    said = plural(said if said[1:] != said[1:].lower() and not said.isupper() else said.lower())
    return Thing(
        noun_key(word.words), traits, stuff, said=said + (f" of {stuff.said}" if stuff else "")
    )


def _are_cups(word: Node, setting: Setting) -> bool:
    """Cups are a measure only in a story that has cups of something."""
    return noun_key(word.words) == "cup" and not re.search(r"cups? of", setting.text, re.I)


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
            noun_said = kin.said if kin.stuff else kin.said.split()[-1]
            return replace(kin, traits=thing.traits, said=f"{thing.said} {noun_said}")
        earlier = {one for one in self.counted if one.head == thing.head}
        if len(earlier) == 1 and not thing.stuff and thing.measure not in ("money", "time"):
            (only,) = earlier
            if thing.unit:
                return replace(thing, stuff=only.stuff)
            if thing.traits == only.traits or (narrow and not thing.traits):
                return only
        return thing

    def unnamed(self, span: Span, but: Thing | None = None) -> Thing:
        """What a bare number counts: the one sort of thing that the story has counted."""
        things = [one for one in self.counted if but is None or one.head != but.head]
        things = [one for one in things if not one.measure] or things
        if len({one.head for one in things}) != 1:
            raise Refusal("I could not tell what {} counts. Put a noun after the number.", span)
        return common(things)

    def much(self, node: Node | None, span: Span, measure: str = "") -> Thing:
        """What "how much flour", "how much" or "how far" asks for, in the story's own unit."""
        wanted = noun(node, self._setting) if node else None
        if wanted and wanted.unit:
            return wanted
        if wanted and wanted.head in ("money", "cash", "time", "weight", "distance"):
            measure = {"cash": "money", "distance": "length"}.get(wanted.head, wanted.head)
            wanted = None
        found = [
            one
            for one in self.counted
            if (one.stuff and one.stuff.head == wanted.head if wanted else one.measure)
            and measure in ("", one.measure)
        ]
        if wanted and not found and wanted.head in {one.head for one in self.counted}:
            return wanted
        money = [one for one in found if one.measure == "money"]
        if not wanted and measure in ("", "money") and (money or not found):
            units = [one.unit for one in money if one.unit]
            if any(one.head in COINS for one in self.counted) or not units:
                units += units_named("dollar")
            if len({unit.system for unit in units}) == 1:
                return measured(max(units, key=lambda unit: unit.size))
        elif len({(one.head, one.unit) for one in found}) == 1:
            stuff = wanted and replace(
                wanted, said=self._setting.quote(node.span if node else span)
            )
            said = found[0].said.partition(" of ")[0] + (f" of {stuff.said}" if stuff else "")
            return replace(found[0], stuff=stuff, said=said)
        raise Refusal(
            'I could not tell which unit {} asks for. Name it, as in "how many minutes".',
            span,
            family="unsupported_goal",
        )


def common(things: list[Thing]) -> Thing:
    """The narrowest thing that takes in all of these, which have one head."""
    if len(set(things)) == 1:
        return things[-1]
    traits = frozenset.intersection(*(thing.traits for thing in things))
    stuff = things[0].stuff if len({thing.stuff for thing in things}) == 1 else None
    words = (things[0].said if stuff else things[0].said.partition(" of ")[0]).split()
    said = " ".join(word for word in words if word.lower() not in things[0].traits - traits)
    return replace(things[0], traits=traits, stuff=stuff, said=said)
