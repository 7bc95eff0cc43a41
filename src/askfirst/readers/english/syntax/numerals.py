"""Numbers that are written in words."""

from __future__ import annotations

from fractions import Fraction

from askfirst.readers.english.syntax.tokens import Token, number_token, sized_token
from askfirst.readers.english.words.lexicon import ORDINALS

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_CARDINALS = {word: value for value, word in enumerate(_SMALL.split())} | {
    word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)
}
_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_MULTIPLES = _SCALES | {"dozen": 12, "dozens": 12}
_PARTS = {"half": 2, "quarter": 4} | {word: n for n, word in enumerate(ORDINALS, 1) if n > 2}
_DENOMINATORS = _PARTS | {f"{word}s": n for word, n in _PARTS.items()}
_SIZING = frozenset({"dollar", "cent", "point", "ton", "pound", "ounce"})
_NUMBER_WORDS = frozenset({*_CARDINALS, *_MULTIPLES, *_DENOMINATORS})


def read_numerals(tokens: list[Token]) -> list[Token]:
    """The sentence with each number, however many words it took, as one token."""
    for token in tokens:
        text = token.text
        if text in _NUMBER_WORDS or ("-" in text and text.partition("-")[0] in _NUMBER_WORDS):
            return _join_sizes(_join_number_words(tokens))
    return _join_sizes(tokens)


def _join_sizes(tokens: list[Token]) -> list[Token]:
    """Read "$5 bills" and "2 point questions" as if they had hyphens."""
    for at in range(len(tokens) - 3, -1, -1):
        if tokens[at].text != "#":
            continue
        number, unit = tokens[at : at + 2]
        if number.value is not None and _is_size(tokens, at):
            tokens[at : at + 2] = [sized_token(number.value, unit.text, number.start, unit.end)]
    return tokens


def _is_size(tokens: list[Token], at: int) -> bool:
    """Tell "$5 bills" and "$5 and $10 bills" from "$5 buys"."""
    number, unit, following = tokens[at : at + 3]
    written_before = unit.start < number.end
    if unit.word.noun not in _SIZING or (unit.word.plural and not written_before):
        return False
    if following.text == "and":
        return _text(tokens, at + 3).endswith(f"-{unit.word.noun}")
    word = following.word
    counted = word.plural and not following.name and word.noun != unit.word.noun
    return counted and (not word.mostly_verb or following.text == "stamps")


def _join_number_words(tokens: list[Token]) -> list[Token]:
    tokens = [part for token in tokens for part in _split_hyphens(token)]
    result: list[Token] = []
    at = 0
    while at < len(tokens):
        value, end, fraction = _number(tokens, at)
        if value is None or (end == at + 1 and tokens[at].value is not None):
            result.append(tokens[at])
            at += 1
        else:
            text = "#/" if fraction else "#"
            result.append(number_token(value, tokens[at].start, tokens[end - 1].end, text))
            at = end
    return result


def _split_hyphens(token: Token) -> list[Token]:
    """Open up "twenty-one" and "two-thirds", and give "two-point" its number."""
    if "-" not in token.text or token.value is not None:
        return [token]
    parts = token.text.split("-")
    if all(part in _NUMBER_WORDS or part in ("and", "a") for part in parts):
        return [Token(part, token.start, token.end, token.word, capital=True) for part in parts]
    if parts[0] in _CARDINALS:
        return [sized_token(Fraction(_CARDINALS[parts[0]]), parts[1], token.start, token.end)]
    return [token]


def _text(tokens: list[Token], at: int) -> str:
    return tokens[at].text if at < len(tokens) else ""


def _number(tokens: list[Token], at: int) -> tuple[Fraction | None, int, bool]:
    """The number that starts here, where it ends, and whether it is a fraction."""
    if _text(tokens, at) == "half":
        dozen = at + 1 + (_text(tokens, at + 1) == "a")
        if _text(tokens, dozen) == "dozen":
            return Fraction(6), dozen + 1, False
        return Fraction(1, 2), at + 1, True
    value, end = _whole(tokens, at)
    if value is None:
        return None, at, False
    if _is_denominator(tokens, at, end):
        return value / _DENOMINATORS[tokens[end].text], end + 1, True
    if _text(tokens, end) == "and":
        top, after = _whole(tokens, end + 1)
        if top is not None and _is_denominator(tokens, end + 1, after):
            value, end = value + top / _DENOMINATORS[tokens[after].text], after + 1
    if _text(tokens, end) in ("dozen", "dozens"):
        end += 1 + (_text(tokens, end + 1) == "of")
        return value * 12, end, False
    if end == at + 1 and tokens[at].text in ("a", "an"):
        return None, at, False
    return value, end, False


def _is_denominator(tokens: list[Token], start: int, at: int) -> bool:
    """Tell "a third of" from "a third box", and "three quarters of" from the coins."""
    word = _text(tokens, at)
    if word not in _DENOMINATORS:
        return False
    hyphenated = tokens[at].start == tokens[start].start
    if hyphenated or word == "half":
        return True
    if word.endswith("s") and word != "quarters":
        return True
    single = tokens[start].text in ("a", "one")
    if _text(tokens, at + 1) in ("of", "as", "as-many", "the"):
        return True
    if word == "quarter":
        return single and _text(tokens, at + 1) in ("are", "were")
    return single and _ends_phrase(tokens, at)


def _ends_phrase(tokens: list[Token], at: int) -> bool:
    """Whether no noun follows this word."""
    if at + 1 == len(tokens):
        return True
    following = tokens[at + 1].word
    return following.closed is not None or following.mostly_verb


def _whole(tokens: list[Token], at: int) -> tuple[Fraction | None, int]:
    """The whole number that starts here, as in "a hundred and two", and where it ends."""
    if at >= len(tokens):
        return None, at
    first = tokens[at]
    if first.text in ("a", "an") or first.word.closed == "number":
        value, end = first.value if first.value is not None else Fraction(1), at + 1
        while _text(tokens, end) in _SCALES:
            value, end = value * _SCALES[tokens[end].text], end + 1
        if first.value is None and end > at + 1:
            rest, after = _cardinal(tokens, end + (_text(tokens, end) == "and"))
            if rest is not None and rest < value:
                return value + rest, after
        return value, end
    return _cardinal(tokens, at)


def _cardinal(tokens: list[Token], at: int) -> tuple[Fraction | None, int]:
    """The number that is all in words here, as in "two hundred and six", and where it ends."""
    total, group, end = 0, 0, at
    room = 100  # The next word must be smaller than this to belong to the same number.
    while True:
        word = _text(tokens, end)
        scaled = group * _SCALES.get(word, 0)
        after_scale = room == 100 and end > at
        if word in _CARDINALS and _CARDINALS[word] < room:
            group += _CARDINALS[word]
            room = 10 if _CARDINALS[word] >= 20 else 0
        elif word == "hundred" and 0 < group < 100:
            group, room = scaled, 100
        elif scaled and (not total or scaled < total):
            total, group, room = total + scaled, 0, 100
        elif not (word == "and" and after_scale and _text(tokens, end + 1) in _CARDINALS):
            return (Fraction(total + group) if end > at else None), end
        end += 1
