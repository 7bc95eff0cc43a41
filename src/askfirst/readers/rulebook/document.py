"""YAML text to a tree of nodes that know where they stand.

Only the parser's events are used, so nothing is constructed, and a scalar stays as it was written
until its place in the rulebook says what it is: `no` may be a choice, and 0.1 is never a float.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, TypeAlias

import yaml

from askfirst.problem import Source
from askfirst.readers.rulebook.faults import Fault, PastLimit, Report, quoted

MAX_CHARACTERS = 2_000_000
"""The size of a rulebook, both as written and with each alias written out."""
MAX_NODES = 200_000
"""Keys and values, with each alias written out."""
MAX_YAML_DEPTH = 30
_TOO_DEEP = f"YAML can be nested at most {MAX_YAML_DEPTH} deep"
_LONGEST_EXCERPT = 240

_BREAK = re.compile("[\n\x85\u2028\u2029]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_ODD_SPACE = re.compile("(?:^ *|:)\xa0", re.MULTILINE)
_ENTRY = re.compile(r"\s*(?:- +|(?:- +)?[\w\"']+: +)(?P<value>\S.*)")
_THOUSANDS = re.compile(r"(?:[^,\d]*|.* )\d{1,3},\d{3}(?!\d)[^,]*")
QUOTING = "put the whole value in single quotes, as in key: '\"a\" if x else min(y, z)'"


class Text:
    """A rulebook's text, which turns offsets into places."""

    def __init__(self, content: str, file: str | None) -> None:
        self.content = content.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        self.file = file
        self._starts = [0, *(found.end() for found in _BREAK.finditer(self.content))]

    def offset(self, mark: Any) -> int:
        """The offset of one of the parser's marks."""
        line: int = min(mark.line, len(self._starts) - 1)
        return min(self._starts[line] + int(mark.column), len(self.content))

    def source(self, offset: int) -> Source:
        """The place of an offset, with its line unless that is too long to show."""
        line = bisect_right(self._starts, offset)
        start = self._starts[line - 1]
        end = self._starts[line] - 1 if line < len(self._starts) else len(self.content)
        shown = self.content[start:end] if end - start <= _LONGEST_EXCERPT else ""
        shown = _UNPRINTABLE.sub("\ufffd", shown.replace("\t", " ").rstrip())
        return Source(shown, file=self.file, line=line, column=offset - start + 1)


@dataclass(frozen=True, slots=True, eq=False)
class _Placed:
    document: Text
    start: int

    @property
    def source(self) -> Source:
        return self.document.source(self.start)


@dataclass(frozen=True, slots=True, eq=False)
class Scalar(_Placed):
    """A value as written. `style` is empty unless it is in quotes or a block."""

    text: str
    style: str
    in_braces: bool

    @property
    def is_empty(self) -> bool:
        """Whether nothing at all was written."""
        return not self.text and not self.style


@dataclass(frozen=True, slots=True, eq=False)
class Items(_Placed):
    """A YAML sequence."""

    items: tuple[Node, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Pairs(_Placed):
    """A YAML mapping, whose keys are distinct."""

    pairs: tuple[tuple[Scalar, Node], ...]


Node: TypeAlias = Scalar | Items | Pairs


def read_document(content: str, file: str | None, report: Report) -> Node:
    """The one document in the text."""
    if len(content) > MAX_CHARACTERS:
        message = f"a rulebook can have at most {MAX_CHARACTERS:,} characters"
        raise PastLimit(message, Source("", file=file))
    text = Text(content, file)
    _refuse_unprintable(text.content, text, None)
    try:
        return _Builder(text, report).document()
    except yaml.MarkedYAMLError as error:
        raise _syntax_fault(error, text) from None


def _refuse_unprintable(content: str, text: Text, offset: int | None) -> None:
    if found := _UNPRINTABLE.search(content):
        message = f"the control character U+{ord(found[0]):04X} cannot be used in a rulebook"
        raise Fault("yaml", message, text.source(found.start() if offset is None else offset))


class _Builder:
    def __init__(self, text: Text, report: Report) -> None:
        self._text = text
        self._report = report
        self._events: Iterator[Any] = yaml.parse(text.content, yaml.CSafeLoader)
        self._anchors: dict[str, tuple[Node, int, int, int]] = {}
        self._nodes, self._characters = report.size
        self._deepest = 0

    def document(self) -> Node:
        next(self._events)
        if isinstance(next(self._events), yaml.StreamEndEvent):
            raise Fault("format", "the rulebook is empty", self._text.source(0))
        root = self._node(next(self._events), 0, in_braces=False)
        next(self._events)
        if not isinstance(after := next(self._events), yaml.StreamEndEvent):
            at = self._text.source(self._text.offset(after.start_mark))
            raise Fault("yaml", "a rulebook is one YAML document; remove this `---`", at)
        self._report.size = self._nodes, self._characters
        return root

    def _node(self, event: Any, depth: int, *, in_braces: bool) -> Node:
        start = self._text.offset(event.start_mark)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), start, depth)
        if event.tag is not None:
            message = f"YAML reads `!` as a tag, and rulebooks have none; write `not`, or {QUOTING}"
            raise Fault("yaml", message, self._text.source(start))
        nodes, characters, deepest = self._nodes, self._characters, self._deepest
        self._deepest = depth
        self._spend(1, len(getattr(event, "value", "")), depth, start)
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            _refuse_unprintable(event.value, self._text, start)
            node = Scalar(self._text, start, event.value, event.style or "", in_braces)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Items(self._text, start, self._inside(event, depth))
            self._refuse_split_numbers(node.items)
        else:
            node = Pairs(self._text, start, self._pairs(self._inside(event, depth)))
        if event.anchor is not None:
            size = (self._nodes - nodes, self._characters - characters, self._deepest - depth)
            self._anchors[event.anchor] = (node, *size)
        self._deepest = max(deepest, self._deepest)
        return node

    def _inside(self, opening: Any, depth: int) -> tuple[Node, ...]:
        nodes = []
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            nodes.append(self._node(event, depth + 1, in_braces=bool(opening.flow_style)))
        return tuple(nodes)

    def _refuse_split_numbers(self, items: tuple[Node, ...]) -> None:
        """In `[1,500, 2,250]` YAML sees four numbers, and the author most likely two."""
        figures = [n for n in items if isinstance(n, Scalar) and n.in_braces and not n.style]
        joints = [self._text.content[a.start : b.start + len(b.text)] for a, b in pairwise(figures)]
        numbers = [int(n.text) for n in figures if n.text.isdecimal() and len(n.text) < 10]
        rising = len(numbers) == len(figures) > 2 and numbers == sorted(numbers)
        if rising and not any(" " in joint for joint in joints):
            return  # As in [50,100,200].
        for node, joint in zip(figures, joints, strict=False):
            if _THOUSANDS.fullmatch(joint):
                message = (
                    f"inside [ ] a comma ends a value, so {quoted(joint)} is two; write "
                    f"{joint.replace(',', '')}, or put a space after the comma"
                )
                raise Fault("yaml", message, node.source)

    def _alias(self, name: str, start: int, depth: int) -> Node:
        if name not in self._anchors:
            message = f"YAML reads `*` as an alias, and no such anchor ends before it; {QUOTING}"
            raise Fault("yaml", message, self._text.source(start))
        node, nodes, characters, height = self._anchors[name]
        self._spend(nodes, characters, depth + height, start)
        return node

    def _spend(self, nodes: int, characters: int, depth: int, start: int) -> None:
        self._nodes += nodes
        self._characters += characters
        self._deepest = max(self._deepest, depth)
        if depth > MAX_YAML_DEPTH:
            raise PastLimit(_TOO_DEEP, self._text.source(start))
        if self._nodes > MAX_NODES or self._characters > MAX_CHARACTERS:
            message = (
                f"a rulebook can have at most {MAX_NODES:,} keys and values and "
                f"{MAX_CHARACTERS:,} characters, counting each alias in full"
            )
            raise PastLimit(message, self._text.source(start))

    def _pairs(self, nodes: tuple[Node, ...]) -> tuple[tuple[Scalar, Node], ...]:
        own: dict[str, tuple[Scalar, Node]] = {}
        for key, value in zip(nodes[::2], nodes[1::2], strict=True):
            if not isinstance(key, Scalar):
                raise Fault("yaml", f"a key must be a single word or value; {QUOTING}", key.source)
            if key.text in own:
                line = own[key.text][0].source.line
                name = quoted(key.text) if key.text.isidentifier() else "this key"
                message = f"{name} is given twice: here and on line {line}"
                self._report.add(Fault("duplicate", message, key.source))
            own.setdefault(key.text, (key, value))
        if "<<" in own:
            key, value = own.pop("<<")
            for merged in value.items if isinstance(value, Items) else (value,):
                if not isinstance(merged, Pairs):
                    raise Fault("yaml", "`<<` merges a mapping, as in `<<: *money`", key.source)
                for pair in merged.pairs:
                    own.setdefault(pair[0].text, pair)
        return tuple(own.values())


def _syntax_fault(error: yaml.MarkedYAMLError, text: Text) -> Fault:
    unclosed = "quoted scalar" in str(error.context) or "simple key" in str(error.context)
    offset = text.offset(error.context_mark if unclosed else error.problem_mark)
    at = text.source(offset)
    entry = _ENTRY.match(at.text)
    if "nesting depth" in str(error.problem):
        return PastLimit(_TOO_DEEP, at)
    if text.content[offset : offset + 1] == "\t":
        hint = "indent with spaces, not tabs"
    elif at.text.startswith("```"):
        hint = "remove the ``` lines around the rulebook"
    elif odd := _ODD_SPACE.search(text.content, 0, offset + 1):
        line = text.source(odd.start()).line
        hint = f"line {line} has a no-break space, which YAML takes for a letter; use a plain space"
    elif unclosed:
        hint = "look here for a quote that is not closed, or a key without `: ` after it"
    elif "flow" in str(error.context):
        opened = text.source(text.offset(error.context_mark)).line
        hint = (
            f"close the bracket opened on line {opened} or, if a value inside it has quotes, "
            f"commas or brackets of its own, {QUOTING}"
        )
    elif entry and (at.column or 0) > entry.start("value"):
        hint = f"if the value starts with a quote, bracket or sign, or has `: ` in it, {QUOTING}"
    else:
        hint = "check that this line is indented like its neighbours"
    return Fault("yaml", f"this is not valid YAML ({error.problem}): {hint}", at)
