"""Small syntax trees about `?`, the value that a cell tests."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from askfirst.problem import Value
from askfirst.problem.operators.feel import kind_of
from askfirst.readers.feel.syntax import Node, literal, name


def passing(*tests: Node) -> Node:
    """Whether it passes any of these tests."""
    return Node("in", [name("?"), Node("tests", list(tests))])


def among(values: Iterable[Value]) -> Node:
    """Whether it is one of these values."""
    return passing(*map(literal, values))


def negation(*tests: Node) -> Node:
    """The call `not(...)`."""
    return Node("call", [name("not"), *tests])


def interval(low: Node, high: Node, *, with_low: bool = True, with_high: bool = True) -> Node:
    """The test that it lies between two ends."""
    return Node(
        "from" if with_low else "after", [low, high, Node("closed" if with_high else "open")]
    )


def overlap(tests: Sequence[Node]) -> bool:
    """Whether two alternatives are a range's ends, as in `> 1, < 5`, and so leave nothing out."""
    ends = {
        test.children[0].value[0]: test.children[1].value
        for test in tests
        if test.kind == "unary" and test.children[1].kind == "literal"
    }
    alike = (
        len(tests) == 2
        and ends.keys() == {">", "<"}
        and kind_of(ends[">"]) == kind_of(ends["<"]) != "null"
    )
    return alike and bool(ends[">"] < ends["<"])


def refusal(reason: str) -> Node:
    """What stops each case that reaches it."""
    return Node("refusal", value=reason)


def rewrite(node: Node, new: Node) -> None:
    """Change a node in place, and so in every rule that shares it."""
    node.kind, node.children, node.value = new.kind, new.children, new.value


def refuse_when(test: Node, doubt: Node, reason: str) -> None:
    """Make a test refuse the values for which `doubt` holds, and go on testing all others."""
    rewrite(test, Node("if", [doubt, refusal(reason), passing(replace(test))]))
