"""Grammar files, and the matching of a sentence against one.

A file is a list of rules, `name = pattern`, where indented lines carry a rule on. In a pattern:

    word  ","       that word or mark           CLASS      a token of that class (`tokens.py`)
    <rule>          that rule                   key:item   the item, kept as a Node under the key
    a | b           either, `a` by preference   @mark      no words; it sets the mark
    [a]  a*  a+     at most once, any number    !item      no words, and the item does not follow

A token may be of several classes, which general parsers' lexers do not allow. Of the ways in which
a rule can match the same words only the preferred one is kept, so a sentence has one parse, found
in polynomial time.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

from askfirst.problem import Number
from askfirst.readers.english.plain.lexicon import DATA
from askfirst.readers.english.plain.refusal import Span
from askfirst.readers.english.plain.tokens import Token

_SYMBOL = re.compile(r'"[^"]+"|<\w+>|@\w+|\w+:|\w+|\S')


@dataclass(frozen=True, slots=True, eq=False)
class Node:
    """Some tokens of a sentence, and the parts and marks that the grammar found in them."""

    tokens: Sequence[Token]
    parts: tuple[tuple[str, Node], ...] = ()

    def get(self, key: str) -> Node | None:
        """The first part under this key."""
        return next((node for name, node in self.parts if name == key), None)

    def all(self, key: str) -> list[Node]:
        """Every part under this key."""
        return [node for name, node in self.parts if name == key]

    def __getitem__(self, key: str) -> Node:
        return self.all(key)[0]

    def __contains__(self, key: str) -> bool:
        return self.has(key)

    def has(self, *keys: str) -> bool:
        """Whether it has any of these parts or marks."""
        return any(name in keys for name, _ in self.parts)

    def before(self, part: Node) -> str:
        """The word that comes just before a part of it; empty if none does."""
        earlier = [token.text for token in self.tokens if token.start < part.span.start]
        return earlier[-1] if earlier else ""

    @property
    def words(self) -> str:
        """The tokens in lower case, with spaces between."""
        return " ".join(token.text for token in self.tokens)

    @property
    def number(self) -> Number:
        """The number that it starts with, where "twice" is 2."""
        value = self.tokens[0].value
        return 2 if value is None else value

    @property
    def span(self) -> Span:
        """Where it stands in the text."""
        return Span(self.tokens[0].start, self.tokens[-1].end)


_MARK = Node(())
_Ends: TypeAlias = dict[int, tuple[tuple[str, Node], ...]]
"""For each place where a match can end, the parts found on the way; the preferred first."""
_Matcher: TypeAlias = Callable[["Attempt", int], _Ends]


class Attempt:
    """The matching of one sentence. `reached` is the most tokens that any rule got through."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.reached = 0
        self.matched: dict[tuple[str, int], _Ends] = {}


class Grammar:
    """The rules of some files."""

    def __init__(self, text: str) -> None:
        self._rules: dict[str, _Matcher] = {}
        for rule in re.split(r"\n(?=\w)", re.sub(r"(?m)^\s*#.*", "", text).strip()):
            name, _, pattern = rule.partition("=")
            self._rules[name.strip()] = self._choice([*reversed(_SYMBOL.findall(pattern))])

    def parse(self, attempt: Attempt, rule: str = "sentence") -> Node | None:
        """The whole sentence as that rule reads it, if it does."""
        try:
            parts = self._rules[rule](attempt, 0).get(len(attempt.tokens))
        except RecursionError:
            return None
        return None if parts is None else Node(attempt.tokens, parts)

    def _choice(self, symbols: list[str]) -> _Matcher:
        options: list[list[_Matcher]] = [[]]
        while symbols and (symbol := symbols.pop()) not in (")", "]"):
            if symbol == "|":
                options.append([])
            elif symbol in ("*", "+"):
                item = options[-1].pop()
                options[-1] += [_repeated(item)] if symbol == "*" else [item, _repeated(item)]
            else:
                options[-1].append(self._item(symbol, symbols))
        return _either([_series(option) for option in options])

    def _item(self, symbol: str, symbols: list[str]) -> _Matcher:
        if symbol == "(":
            return self._choice(symbols)
        if symbol == "[":
            return _either([self._choice(symbols), _series([])])
        if symbol == "!":
            return _absent(self._item(symbols.pop(), symbols))
        if symbol[0] == "@":
            return lambda _, at: {at: ((symbol[1:], _MARK),)}
        if symbol[0] == "<":
            return self._rule(symbol[1:-1])
        if symbol[-1] == ":":
            return _kept(symbol[:-1], self._item(symbols.pop(), symbols))
        return _terminal(symbol.strip('"'))

    def _rule(self, name: str) -> _Matcher:
        def match(attempt: Attempt, at: int) -> _Ends:
            ends = attempt.matched.get((name, at))
            if ends is None:
                ends = attempt.matched[name, at] = self._rules[name](attempt, at)
            return ends

        return match


@cache
def grammar(*names: str) -> Grammar:
    """The rules of these files in `data/`, together."""
    return Grammar("\n".join((DATA / f"{name}.grammar").read_text("utf-8") for name in names))


def _terminal(symbol: str) -> _Matcher:
    def match(attempt: Attempt, at: int) -> _Ends:
        if at < len(attempt.tokens):
            token = attempt.tokens[at]
            if symbol == token.text or symbol in token.classes:
                attempt.reached = max(attempt.reached, at + 1)
                return {at + 1: ()}
        return {}

    return match


def _kept(key: str, item: _Matcher) -> _Matcher:
    return lambda attempt, at: {
        end: ((key, Node(attempt.tokens[at:end], parts)),)
        for end, parts in item(attempt, at).items()
    }


def _absent(item: _Matcher) -> _Matcher:
    return lambda attempt, at: {} if item(attempt, at) else {at: ()}


def _either(options: list[_Matcher]) -> _Matcher:
    def match(attempt: Attempt, at: int) -> _Ends:
        ends: _Ends = {}
        for option in options:
            for end, parts in option(attempt, at).items():
                ends.setdefault(end, parts)
        return ends

    return options[0] if len(options) == 1 else match


def _series(items: list[_Matcher]) -> _Matcher:
    def match(attempt: Attempt, at: int) -> _Ends:
        ends: _Ends = {at: ()}
        for item in items:
            starts, ends = ends, {}
            for start, before in starts.items():
                for end, parts in item(attempt, start).items():
                    ends.setdefault(end, before + parts)
            if not ends:
                break
        return ends

    return items[0] if len(items) == 1 else match


def _repeated(item: _Matcher) -> _Matcher:
    """Any number of the item, and the most by preference."""

    def match(attempt: Attempt, at: int) -> _Ends:
        ends: _Ends = {}

        def extend(start: int, before: tuple[tuple[str, Node], ...]) -> None:
            for end, parts in item(attempt, start).items():
                if end > start and end not in ends:
                    extend(end, before + parts)
            ends.setdefault(start, before)

        extend(at, ())
        return ends

    return match
