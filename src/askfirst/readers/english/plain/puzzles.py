"""Puzzles about numbers alone: sentences of `puzzles.grammar` to equations."""

from __future__ import annotations

import re
from fractions import Fraction

from askfirst.problem import Const, Expr, Goal, Number, Problem, op
from askfirst.problem.expressions import names
from askfirst.problem.values import exact
from askfirst.readers.english.plain.grammar import Node
from askfirst.readers.english.plain.refusal import Refusal, Span, unplaced
from askfirst.readers.english.plain.setting import Setting
from askfirst.readers.english.plain.sheet import Sheet, total

MAX_UNKNOWNS = 6
_OPERATORS = ("add", "sub", "mul", "div", "pow", "mod")
_TWO_WAYS = re.compile(r"[/^÷]\s*\d+/\d|\d-\d+/\d|\d/\d+(?:[a-z(]|\s*[/^])|\.\d*(?:\d33|[136]67)\b")
"""Fractions that may be divisions, and decimals that may be rounded thirds."""
_LETTER_LAST = re.compile(r"\d ?[a-z]{1,2}$")


def read_puzzle(sentences: list[Node], setting: Setting) -> Problem:
    """The Problem that these sentences pose."""
    if doubt := _TWO_WAYS.search(setting.text):
        reason = "{} could be read in two ways. Use brackets, and write thirds as fractions."
        raise Refusal(reason, Span(*doubt.span()))
    for token in (token for sentence in sentences for token in sentence.tokens):
        if token.value is not None and _LETTER_LAST.search(token.text):
            reason = 'The letter in {} could be a scale. Write the number out, or use "x".'
            raise Refusal(reason, Node([token]).span)
    puzzle = _Puzzle(setting)
    for sentence in sentences:
        puzzle.tell(sentence)
    goals = [goal for sentence in sentences for goal in puzzle.goals(sentence)]
    if not goals:
        reason = 'I found no question such as "What is the number?" after {}.'
        raise Refusal(reason, sentences[-1].span, family="not_a_problem")
    if puzzle.pending and not any(goal.expr is puzzle.result for goal in goals):
        raise unplaced(puzzle.pending)
    return puzzle.sheet.problem(goals)


def _value(node: Node) -> Number:
    value = node.tokens[0].value
    assert value is not None
    return value


class _Puzzle:
    def __init__(self, setting: Setting) -> None:
        self.sheet = Sheet(setting)
        self.result: Expr | None = None
        """What the steps so far have come to."""
        self.pending: Span | None = None
        """A step whose result has not been used."""
        self._unknowns: dict[str, Expr] = {}
        self._group: list[Expr] = []
        self._ordered = self._one_named = False
        self._span = Span(0, 0)

    def tell(self, sentence: Node) -> None:
        """Write down a sentence's statements."""
        for kind, node in sentence.parts:
            self._span = node.span if node.tokens else sentence.span
            uses = (
                kind != "step" and any("result" in part for _, part in node.parts)
            ) or "result" in (node.get("of") or node)
            if kind in ("step", "equation") and (
                (self.pending and not uses) or (kind == "step" and self._group)
            ):
                raise unplaced(self.pending or node.span)
            if kind == "step":
                self.result = (
                    self._expression(node) if "by" in node else self._expression(node["of"])
                )
                self.pending = node.span if "by" in node else None
            elif kind == "ratio":
                terms = [Const(_value(term)) for term in node.all("term")]
                if len(group := self._numbers(node)) != 2 or self._one_named or self._ordered:
                    raise unplaced(node.span)
                self._one_named = True
                self.sheet.state(
                    op("mul", group[0], terms[1]), op("mul", group[1], terms[0]), node.span
                )
            elif kind == "equation":
                left, right = self._expression(node["left"]), self._expression(node["right"])
                if "by" in node:
                    right = self._applied("sub" if "less" in node else "add", right, node["by"])
                if not names(left, right):
                    raise unplaced(node.span)
                self.sheet.state(left, right, node.span)

    def goals(self, sentence: Node) -> list[Goal]:
        """What a sentence asks for."""
        self._span = sentence.span
        wanted: dict[str, Expr] = {}
        if node := sentence.get("goal"):
            label = self.sheet.setting.quote(node.span) if node.tokens else "the result"
            wanted[label] = self._expression(node, asked=True)
        elif "every" in sentence and (self._ordered or len(self._group) == 2):
            ends: dict[str, Expr] = {
                "the smaller number": op("min", *self._group),
                "the larger number": op("max", *self._group),
            }
            wanted = (
                {f"number {at}": one for at, one in enumerate(self._group, 1)}
                if self._ordered
                else ends
            )
        elif "solve" in sentence:
            wanted = dict(self._unknowns)
        elif "every" in sentence:
            raise unplaced(sentence.span)
        source = self.sheet.setting.source(sentence.span)
        return [
            Goal(
                "_".join(re.findall(r"[a-z]+|(?<=number )\d", label.lower().removeprefix("the ")))
                if names(expr)
                else f"answer_{source.start}"
                if source.start
                else "answer",
                expr,
                label,
                "%" if node and "percent" in node and "div" in node else None,
                source=source,
            )
            for label, expr in wanted.items()
        ]

    def _expression(self, node: Node, *, asked: bool = False) -> Expr:
        if "first" in node:
            expr = self._expression(node["first"], asked=asked)
            for step in node.all("then"):
                expr = self._applied(
                    next(name for name in _OPERATORS if name in step), expr, step["by"]
                )
            return expr
        if "item" in node:
            if any("," in item.words for item in node.all("item")):
                raise Refusal("Put a space after each comma of the list in {}.", node.span)
            items = [self._expression(item) for item in node.all("item")]
            return op("div", total(items), Const(len(items)))
        if "of" not in node:
            return self._simple(node, asked=asked)
        by_first = node["by"].tokens and node["of"].tokens and node["by"].span < node["of"].span
        by = self._expression(node["by"]) if by_first and "rise" not in node["by"] else None
        first = self._expression(node["of"], asked=asked)
        if name := next((name for name in _OPERATORS if name in node), None):
            expr = (
                op(name, first, by)
                if by
                else self._applied(
                    name, first, node["by"], worded="than" in node.words or " by " in node.words
                )
            )
            if name == "mod" and (self.sheet.value(first) or 0) < 0:
                raise unplaced(node.span)
            return op("mul", expr, Const(100)) if "percent" in node else expr
        second = self._expression(node["by"])
        if "quotient" in node:
            if Fraction(self.sheet.value(op("div", first, second)) or 0).denominator > 1:
                raise Refusal('{} may or may not drop the remainder. Say "divided by".', node.span)
            return op("div", first, second)
        if not names(first, second):
            return op("abs", op("sub", first, second))
        gap = self.sheet.variable(self.sheet.setting.quote(node.span), whole=False, min=None)
        self.sheet.assume("first_less_second", gap, op("sub", first, second), node.span)
        return gap

    def _applied(self, name: str, first: Expr, by: Node, *, worded: bool = False) -> Expr:
        """ "Increased by 20%" is by 20% of itself."""
        if "rise" in by and worded and name in ("add", "sub"):
            return op(name, first, op("mul", Const(exact(Fraction(_value(by), 100))), first))
        if (
            name in ("add", "sub")
            and "FRACTION" in (by.tokens[0].classes if len(by.tokens) == 1 else ())
            and worded
        ):
            raise Refusal("Say what {} is a fraction of, or write it as a decimal.", by.span)
        return op(name, first, self._expression(by))

    def _simple(self, node: Node, *, asked: bool) -> Expr:
        if "rise" in node:
            raise Refusal("Say what {} is a percentage of.", node.span)
        if "two" in node or "three" in node:
            return Const(2 if "two" in node else 3)
        if number := node.get("number"):
            value = Fraction(_value(number), 100 if "percent" in node else 1)
            return Const(exact(-value if "negative" in node else value))
        if "result" in node:
            if self.result is None:
                raise unplaced(self._span)
            self.pending = None
            return self.result
        if "new" in node or "unknown" in node or "letter" in node:
            name = node["letter"].words if "letter" in node else "the number"
            if (name in self._unknowns and "new" in node) or self._group:
                raise Refusal(
                    'I could not tell which number {} is. Say "the number" for the same one.',
                    node.span,
                )
            if name not in self._unknowns:
                if asked or len(self._unknowns) == MAX_UNKNOWNS:
                    raise unplaced(node.span)
                self._unknowns[name] = self.sheet.variable(name, whole=False, min=None)
            return self._unknowns[name]
        return self._of_group(node, self._numbers(node))

    def _of_group(self, node: Node, group: list[Expr]) -> Expr:
        if "least" in node or "greatest" in node:
            if self._ordered:
                return group[0 if "least" in node else -1]
            return op("min" if "least" in node else "max", *group)
        if "middle" in node and self._ordered and len(group) % 2:
            return group[len(group) // 2]
        if "sum" in node or "average" in node:
            return total(group) if "sum" in node else op("div", total(group), Const(len(group)))
        if "product" in node:
            return op("mul", *group)
        if len(group) == 2 and "gap" in node:
            return op("abs", op("sub", *group))
        if (
            len(group) == 2
            and not self._ordered
            and ("other" if self._one_named else "one") in node
        ):
            self._one_named = True
            return group["other" in node]
        raise unplaced(node.span)

    def _numbers(self, node: Node) -> list[Expr]:
        """The unknown numbers that the puzzle is about."""
        count = (
            _value(node["count"]) if "count" in node else 2 if "one" in node else len(self._group)
        )
        if self._group and count == len(self._group) and "consecutive" not in node:
            return self._group
        if self._group or self._unknowns or count not in range(2, MAX_UNKNOWNS + 1):
            raise unplaced(self._span)
        self._ordered = "consecutive" in node
        whole = self._ordered or "whole" in node
        self._group = [
            self.sheet.variable(f"number {at + 1}", whole=whole, min=None)
            for at in range(int(count))
        ]
        step = 2 if "odd" in node or "even" in node else 1
        if self._ordered:
            for before, after in zip(self._group, self._group[1:], strict=False):
                self.sheet.imply(
                    after, op("add", before, Const(step)), "the numbers are consecutive"
                )
        if step == 2:
            half = self.sheet.variable("the pairs in number 1", whole=True, min=None)
            first = op("add", op("mul", Const(2), half), Const(int("odd" in node)))
            self.sheet.imply(
                self._group[0], first, f"the numbers are {'odd' if 'odd' in node else 'even'}"
            )
        return self._group
