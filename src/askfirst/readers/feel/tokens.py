"""FEEL text to tokens. A name may hold spaces, keywords and signs: the longest known one wins."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from fractions import Fraction
from typing import NamedTuple

from askfirst.problem import Value
from askfirst.problem.operators.feel import BUILTINS, temporal
from askfirst.problem.values import MAX_DIGITS, exact
from askfirst.readers.feel.syntax import Node, Unsupported, literal, name


class Token(NamedTuple):
    """A terminal of the grammar, where it is in the text, and the leaf that it makes."""

    terminal: str
    start: int
    end: int
    leaf: Node | None = None


_SYMBOLS = r"\u2070-\u218f\u2c00-\u2fef\u3001-\ud7ff\U00010000-\U000effff"
_WORD = rf"(?:[^\W\d]|[{_SYMBOLS}])[\w'’·\u0300-\u036f\u0900-\u0dff\u200c\u200d{_SYMBOLS}]*"
_SPACE = re.compile(r"(?:\s|\u200b|//[^\n]*|/\*.*?\*/)*+", re.DOTALL)
_FIRST_WORD = re.compile(rf"{_WORD}|\w+")
_NEXT_WORD = re.compile(rf"\s+({_WORD}|\d\w*)")
_PLAIN_NAME = re.compile(rf"{_WORD}(?: \w+)*")
_NUMBER = re.compile(r"([0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE]([+-]?[0-9]+))?")
_STRING = re.compile(r'@?"((?:[^"\\]|\\.)*+)"', re.DOTALL)
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|U[0-9a-fA-F]{6}|[nrt\"'\\])")
_SIGN = re.compile(r"\*\*|\.\.|[<>!]=|=(?!=)|[-+*/<>,:.()[\]{}]")
_EXTERNAL = re.compile(r"\s*external\s*\{")
_INSTANCE_OF = re.compile(r"instance\s+of\b")
_RANGE_ENDS_HERE = re.compile(
    r"\s*(?:$|[,)\]}=]|!=|\.\D|(?:and|or|in|instance|then|else|return|satisfies)\b)"
)
_KEY = re.compile(rf'"(?:[^"\\]|\\.)*+"?|[{{,]\s*+({_WORD}[\w ./’+*-]{{0,200}}+)\s*:', re.DOTALL)
_TYPE_MARK = re.compile(r"(list|range|context|function)\s*<|-?>")
_DOT_BEFORE_MORE = re.compile(r"\s*\.\s*(?=\S)")
_LONG_TYPES = ("date and time", "days and time duration", "years and months duration")

_CONSTANTS: dict[str, Value] = {"true": True, "false": False, "null": None}
_JOINERS = frozenset({"and", "or", "in", "between", "then", "else", "return", "satisfies"})
_OPENERS = frozenset({"if", "for", "some", "every", "function"})
_TERMINALS = {
    **dict.fromkeys(("<", "<=", ">", ">=", "=", "!="), "COMPARE"),
    "+": "PLUS", "-": "MINUS", "*": "TIMES", "/": "TIMES", "**": "POWER",
    ",": "_COMMA", ":": "_COLON", ".": "_DOT", "..": "_DOTS",
    "(": "_LPAR", ")": "_RPAR", "[": "_LSQB", "]": "_RSQB", "{": "_LBRACE", "}": "_RBRACE",
}  # fmt: skip
_TYPE_SIGNS = {">": "_CLOSE", "->": "_ARROW"}
_OPERAND_ENDS = ("NAME", "LITERAL", "TYPE", "_CLOSE", "_RPAR", "_RSQB", "_RBRACE", "_OPEN_END")
_HINTS = {
    "'": "strings go in double quotes",
    "“": "strings go in straight double quotes",
    '"': "the string is never closed",
    "=": "equality is a single =",
    "&": "write `and`",
    "|": "write `or`",
    "!": "write not(...)",
    "%": "write modulo(a, b), or a percentage as a decimal",
    "$": "only FEEL is read, not JUEL",
    "#": "only FEEL is read, not JUEL",
}


def needs_declaring(text: str) -> bool:
    """Whether a name would be read as something else if it were not known."""
    words = text.split()
    keywords = _JOINERS | _OPENERS | {*_CONSTANTS, "not", "instance", "AND", "OR"}
    plain = words and _PLAIN_NAME.fullmatch(text) and keywords.isdisjoint(words)
    return not plain or text.lower() in _CONSTANTS


def keys_in(text: str) -> list[str]:
    """The keys of the contexts in some text. Like any name, one may hold signs and keywords."""
    keys = _KEY.findall(text) if "{" in text else ()
    return [" ".join(key.split()) for key in keys if key and not key.strip().isalpha()]


class Tokenizer:
    """Splits text into tokens, given the names that a model declares."""

    def __init__(self, names: Collection[str]) -> None:
        self._names = names
        self._known: dict[str, list[re.Pattern[str]]] = {}
        functions = [(each, r"(?=\s*\()") for each in BUILTINS if " " in each]
        others = [(each, r"(?!\w)") for each in (*names, *_LONG_TYPES)]
        for text, after in sorted(functions + others, key=lambda pair: -len(pair[0])):
            first = _FIRST_WORD.match(text)
            if first and first[0] != text and not _NUMBER.fullmatch(text):
                pattern = r"\s+".join(map(re.escape, text.split())) + after
                self._known.setdefault(first[0], []).append(re.compile(pattern))

    def __call__(self, text: str) -> Iterator[Token]:
        previous, at, in_parameters, open_types = "", 0, False, 0
        while (at := _skip_space(text, at)) < len(text):
            starts_type = previous in ("_INSTANCE_OF", "_ARROW") or (
                in_parameters and previous == "_COLON"
            )
            if starts_type or open_types or (previous == "_CLOSE" and text.startswith("->", at)):
                token = self._in_type(text, at)
                open_types += token.terminal.endswith("_OF") - (token.terminal == "_CLOSE")
            else:
                token = self._token(text, at, previous)
            if in_parameters and token.terminal == "_RPAR" and _EXTERNAL.match(text, token.end):
                raise Unsupported("external functions, in Java or PMML, are not supported", at)
            in_parameters = token.terminal == "_FUNCTION" or (
                in_parameters and token.terminal != "_RPAR"
            )
            yield token
            previous, at = token.terminal, token.end
        if open_types:
            raise Unsupported("'>' is expected here", at)

    def _in_type(self, text: str, at: int) -> Token:
        """Here `<` and `>` are brackets, no word is a keyword, and a dot is part of a name."""
        if mark := _TYPE_MARK.match(text, at):
            terminal = f"{mark[1].upper()}_OF" if mark[1] else _TYPE_SIGNS[mark[0]]
            return Token(terminal, at, mark.end(), Node("word", value=mark[1]))
        words, token = [], self._token(text, at, "_DOT")
        while token.terminal == "NAME" and token.leaf:
            words.append(token.leaf.value)
            if not (dot := _DOT_BEFORE_MORE.match(text, token.end)):
                return Token("TYPE", at, token.end, Node("word", value=".".join(words)))
            token = self._token(text, dot.end(), "_DOT")
        if words:
            raise Unsupported("the name of a type is expected here", token.start)
        return token

    def _token(self, text: str, at: int, previous: str) -> Token:
        after_operand = previous in _OPERAND_ENDS
        if word := _FIRST_WORD.match(text, at):
            known = (pattern.match(text, at) for pattern in self._known.get(word[0], ()))
            end = next((found.end() for found in known if found), None)
            if end and not (after_operand and word[0] in _JOINERS):
                return _name(text, at, end)
            if not word[0][0].isdigit():
                return self._word(text, word, previous)
        if (number := _NUMBER.match(text, at)) and not (after_operand and text[at] == "."):
            return Token("LITERAL", at, number.end(), literal(_number(number)))
        if string := _STRING.match(text, at):
            return Token("LITERAL", at, string.end(), literal(_string(string)))
        if text[at] == "?":
            return Token("NAME", at, at + 1, name("?"))
        if text[at] == "`" and (close := text.find("`", at + 1)) > 0:
            return Token("NAME", at, close + 1, name(text[at + 1 : close]))
        sign = _SIGN.match(text, at)
        if not sign:
            hint = f": {_HINTS[text[at]]}" if text[at] in _HINTS else ""
            raise Unsupported(f"{text[at]!r} cannot be used here{hint}", at)
        terminal = _TERMINALS[sign[0]]
        if terminal == "_RSQB" and not after_operand and previous != "_LSQB":
            terminal = "_OPEN_START"
        elif terminal == "_LSQB" and after_operand and _RANGE_ENDS_HERE.match(text, at + 1):
            terminal = "_OPEN_END"
        return Token(terminal, at, sign.end(), Node("sign", value=sign[0]))

    def _word(self, text: str, word: re.Match[str], previous: str) -> Token:
        at, end = word.span()
        if previous != "_DOT" and not text.startswith(":", end):
            # `True` and `NULL` are the constants too, unless they are a name or the start of one.
            is_constant = word[0].lower() in _CONSTANTS and word[0] not in self._names
            if word[0] in _CONSTANTS or (is_constant and _name(text, at, end).end == end):
                return Token("LITERAL", at, end, literal(_CONSTANTS[word[0].lower()]))
            if word[0] in _JOINERS or word[0] in _OPENERS:
                return Token(f"_{word[0].upper()}", at, end)
            if found := _INSTANCE_OF.match(text, at):
                return Token("_INSTANCE_OF", at, found.end())
        if word[0] == "not" and _NEXT_WORD.match(text, end):
            raise Unsupported("`not` is a function: write not(...)", at)
        return _name(text, at, end)


def _skip_space(text: str, at: int) -> int:
    end = found.end() if (found := _SPACE.match(text, at)) else at
    if text.startswith("/*", end):
        raise Unsupported("the comment is never closed", end)
    return end


def _name(text: str, at: int, end: int) -> Token:
    """The name that starts here, with any further words up to a keyword or a sign."""
    while more := _NEXT_WORD.match(text, end):
        if more[1] in _JOINERS or _INSTANCE_OF.match(text, more.start(1)):
            break
        if more[1] in ("AND", "OR"):
            raise Unsupported(f"write `{more[1].lower()}` in lower case", more.start(1))
        end = more.end()
    return Token("NAME", at, end, name(" ".join(text[at:end].split())))


def _number(found: re.Match[str]) -> Value:
    if len(found[0]) > MAX_DIGITS or abs(int(found[2] or 0)) > MAX_DIGITS:
        raise Unsupported(f"a number may have at most {MAX_DIGITS} digits", found.start())
    return int(found[0]) if found[0].isdigit() else exact(Fraction(found[0]))


def _string(found: re.Match[str]) -> Value:
    try:
        text = _ESCAPE.sub(_unescape, found[1])
        text = text.encode("utf-16", "surrogatepass").decode("utf-16")
        value = temporal.from_text(text) if found[0].startswith("@") else text
    except ValueError:
        value = None
    if value is None:
        raise Unsupported(f"{found[0]} is not a valid literal", found.start())
    return value


def _unescape(found: re.Match[str]) -> str:
    code = found[1]
    if len(code) > 1:
        return chr(int(code[1:], 16))
    return {"n": "\n", "r": "\r", "t": "\t"}.get(code, code)
