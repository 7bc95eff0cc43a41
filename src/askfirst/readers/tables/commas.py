"""Which of a cell's commas stand between alternatives, and which inside a number or a date."""

from __future__ import annotations

import re
from collections.abc import Iterator

from askfirst.readers.literals import EITHER_MARK, DecimalMark, NoFit, is_date
from askfirst.readers.tables.ranges import as_comparison

_PIECE = re.compile(r'"(?:[^"\\]|\\.)*+"|“[^”]*+”|[,;()[\]]|[^"“,;()[\]]+|.')
_BRACKETED = re.compile(r"(?:in ?)?(?:\[([^][]*)\]|\(([^()]*)\)|\{([^{}]*)\})", re.IGNORECASE)
_INTERVAL = re.compile(r".*(?:\.\.|…).*|.[-\d. ]+[,;-][-\d. ]+.")
_LISTED = re.compile(r" (?:n?or|and|&) |/|,\D|\D,", re.IGNORECASE)
_AMOUNTS = re.compile(r",0\d\d\b|\.\.|[…±<>≤≥=]")
"""What shows that a list is one of amounts, whose commas are their own."""
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:,\d{3})+")


def alternatives(text: str, decimal: DecimalMark | None) -> list[str]:
    """The items of a list, with or without brackets around it. NoFit if a comma is in doubt."""
    found = _BRACKETED.fullmatch(text)
    if found and "," in text and not _INTERVAL.fullmatch(text):
        text = found[found.lastindex or 0]
    return list(_split(text, decimal))


def _split(text: str, decimal: DecimalMark | None) -> Iterator[str]:
    """The alternatives in a cell, at each comma or semicolon that is not inside one."""
    if not re.search("[,;]", text):
        yield text
        return
    marks_numbers = _commas_mark_numbers(text, decimal)
    start = depth = 0
    for piece in _PIECE.finditer(text):
        at, sign = piece.start(), piece[0]
        if sign == "(" and text[start:at].strip():
            depth += 1
        elif sign == ")":
            depth = max(depth - 1, 0)
        elif sign in ",;" and not depth and not _joins(text, start, at, marks_numbers):
            yield from filter(None, [text[start:at].strip()])
            start = at + 1
    yield from filter(None, [text[start:].strip()])


def _joins(text: str, start: int, at: int, marks_numbers: bool) -> bool:
    """Whether the comma at this place is inside a number, a date or a pair of brackets."""
    before, after = text[max(start, at - 60) : at].strip(), text[at + 1 : at + 7]
    if re.fullmatch(r"[\[(\]] ?-?[\d.]+", before):
        return True
    if text[at] == ";":
        return False
    if text[at - 1 : at].isdigit() and after[:1].isdigit():
        return marks_numbers or bool(re.search(r"^[<>≤≥=\[(\]]|\.\.", before))
    day = re.search(r"[a-z]+\.? \w+$", before, re.IGNORECASE)
    return bool(day and is_date(f"{day[0]},{after[:5]}"))


def _commas_mark_numbers(text: str, decimal: DecimalMark | None) -> bool:
    """Whether `1,5` or `1,250` in this cell is one number rather than two."""
    if not re.search(r"\d,\d", text) or re.search(r", |;|[$£¥₠-₿%]", text):
        return True
    if ".." in text or not re.fullmatch(r"-?[\d.]+(?:,[\d.]+)+", text):
        numbers = re.findall(r"\d[\d.]*(?:,\d[\d.]*)+", text.replace("..", " "))
        whole = (_THOUSANDS.fullmatch(each.partition(".")[0]) for each in numbers)
        marked = all(whole) or (decimal == "," and all(each.count(",") == 1 for each in numbers))
        if marked and _LISTED.search(text) and not (as_comparison(text) or _AMOUNTS.search(text)):
            mend = "leave out a comma inside a number, and put a space after any other"
            raise NoFit(f'"{text}" could have one number or several at a comma: {mend}')
        return marked
    single = text.count(",") == 1
    if decimal == "," and single:
        return True
    if _THOUSANDS.match(text) and re.search(r",0\d\d|^[^.]*,\d{3}\.\d+$", text):
        return True
    if _THOUSANDS.fullmatch(text) or (decimal is None and single):
        plain = text.replace(",", "" if EITHER_MARK.match(text) or not single else ".")
        spaced = text.replace(",", ", ")
        raise NoFit(f'"{text}" could be one number or several: write {plain} or {spaced}')
    return False
