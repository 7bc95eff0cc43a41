"""FEEL text to syntax trees."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, cached_property
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from askfirst.readers.feel.syntax import Node, Unsupported
from askfirst.readers.feel.tokens import Tokenizer, keys_in, needs_declaring

if TYPE_CHECKING:
    from lark import Lark

MAX_EXPRESSION_CHARACTERS = 100_000


@cache
def _grammar() -> Lark:
    from lark import Lark, Token

    def node(kind: str, children: list[Any]) -> Node:
        return Node(str(kind), [c.value if isinstance(c, Token) else c for c in children])

    text = files(__package__).joinpath("grammar.lark").read_text(encoding="utf-8")
    return Lark(text, parser="lalr", lexer="basic", start="tests", tree_class=node)


class Parser:
    """Parses the expressions of one model, each distinct text once."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._names = frozenset(filter(needs_declaring, names))
        self._parsed: dict[str, Node] = {}
        self._wider = {self._names: self}

    def knowing(self, names: Iterable[str]) -> Parser:
        """A parser for where these names are in sight as well."""
        if not (more := [*filter(needs_declaring, names)]):
            return self
        known = self._names.union(more)
        if known not in self._wider:
            self._wider[known] = Parser(known)
        return self._wider[known]

    @cached_property
    def _tokens(self) -> Tokenizer:
        return Tokenizer(self._names)

    def __call__(self, text: str) -> Node:
        """A `tests` node. An expression is the only child of one."""
        if text not in self._parsed:
            self._parsed[text] = self._parse(text)
        return self._parsed[text]

    def _parse(self, text: str) -> Node:
        from lark import Token, UnexpectedToken

        if len(text) > MAX_EXPRESSION_CHARACTERS:
            raise Unsupported(f"an expression may have {MAX_EXPRESSION_CHARACTERS:,} characters")
        parser = _grammar().parse_interactive()
        for terminal, start, end, leaf in self.knowing(keys_in(text))._tokens(text):
            token = Token(terminal, "")
            token.value = leaf
            try:
                parser.feed_token(token)
            except UnexpectedToken:
                raise Unsupported(f"{text[start:end]!r} is not expected here", start) from None
        try:
            tree: Node = parser.feed_token(Token("$END", ""))
        except UnexpectedToken:
            raise Unsupported("the expression ends too soon", len(text)) from None
        return tree
