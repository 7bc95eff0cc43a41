"""One number, in the locale's figures or in the language's words."""

from __future__ import annotations

import re
from fractions import Fraction

from askfirst.language import tr
from askfirst.problem import Number
from askfirst.readers.literals import DecimalMark, NoFit, exactly, quoted, read_number
from askfirst.readers.replies.languages.vocabulary import GROUP_SPACE, after, around, vocabulary

SCALES = {"million": 10**6, "thousand": 1000}

_FIGURE = re.compile(r"[.,]?[0-9][0-9.,'_]*")
_ONE_MARK = re.compile(r"[1-9]\d*([.,])(\d{3,})")


def read_signed(said: str, mark: DecimalMark | None, *, coarse: bool) -> Number | None:
    """The number that plain text spells, or None; NoFit if it could be either of two.

    `mark` is the decimal mark of the file that it is from. A `coarse` number, such as money, does
    not have three decimal places.
    """
    rest = next(after(("-", *vocabulary().phrases("words", "minus")), said), None)
    size = _scaled(rest or said, [*SCALES], mark, coarse=coarse)
    return None if size is None else exactly(-size if rest else size)


def _scaled(
    said: str, scales: list[str], mark: DecimalMark | None, *, coarse: bool
) -> Number | None:
    if not scales:
        return _figure(said, mark, coarse=coarse) if _FIGURE.fullmatch(said) else in_words(said)
    scale, *smaller = scales
    for many, rest in around(vocabulary().phrases("numbers", scale), f" {said} "):
        many, rest = many.strip(), rest.strip()
        count = _scaled(many, smaller, mark, coarse=True) if many else 1
        more = _scaled(rest, smaller, mark, coarse=True) if rest else 0
        is_short = rest and more is not None and (rest[0].isdigit() or SCALES[scale] > 1000 > more)
        if count is None or more is None or more >= SCALES[scale] or is_short:
            return None  # "2 mil 5" and "un million deux" may stand for 2,500 and 1,200,000.
        return count * SCALES[scale] + more
    return _scaled(said, smaller, mark, coarse=coarse)


def in_words(said: str) -> int | None:
    """A whole number below a thousand."""
    words = vocabulary()
    small, tens = words.counting("small", 1), words.counting("tens", 10)
    hundreds = words.counting("hundreds", 100)

    def below_100(said: str) -> int | None:
        for ten, value in tens.items():
            for rest in after([ten], said):
                rest = next(after(words.phrases("words", "and"), rest), rest)
                most = 19 if ten in words.phrases("numbers", "before_teens") else 9
                if 0 < small.get(rest, 0) <= most:
                    return value + small[rest]
        return small.get(said, tens.get(said))

    for hundred, value in hundreds.items():
        for rest in after([hundred], said):
            return value + more if (more := below_100(rest)) else None
    return hundreds.get(said) or below_100(said)


def _figure(said: str, mark: DecimalMark | None, *, coarse: bool) -> Number | None:
    formats = vocabulary().formats
    if "'" in said and formats.group not in "'’":
        return None  # In Spain it is a decimal mark.
    text = said.replace(GROUP_SPACE, " ")
    if mark:
        return read_number(text, decimal=mark)
    if found := _ONE_MARK.fullmatch(text):
        written, places = found.groups()
        as_thousands = len(places) == 3 and found.start(1) <= 3
        if as_thousands and written == formats.group:
            return int(text.replace(written, ""))
        is_decimal = written == formats.decimal
        doubtful = as_thousands and (coarse or places.endswith("0"))
        if doubtful if is_decimal else (coarse or len(places) == 3 or places.endswith("0")):
            whole, decimal = text.replace(written, ""), text.replace(written, formats.decimal)
            decimal = decimal.rstrip("0").rstrip(formats.decimal)
            raise NoFit(
                tr(
                    "{said} could have thousands or decimals. Write {whole} or {decimal}.",
                    said=quoted(text),
                    whole=whole,
                    decimal=decimal + "0" * (decimal[-4:-3] == formats.decimal),
                )
            )
        return Fraction(text.replace(written, "."))
    readings = {read_number(text, decimal="."), read_number(text, decimal=",")} - {None}
    return readings.pop() if len(readings) == 1 else None
