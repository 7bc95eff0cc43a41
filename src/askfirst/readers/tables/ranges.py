"""Ranges in everyday words: `18-64`, `under 18`, `65 and over`.

Such ranges are loose about their ends. Where two of them share an end, or leave a sliver between
them, a value there has no one meaning, and it gets a refusal rather than a row.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from calendar import monthrange
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from askfirst.problem.display import show
from askfirst.problem.values import is_number
from askfirst.readers.feel.syntax import Node, literal, name
from askfirst.readers.literals import NoFit, read_date
from askfirst.readers.sheets import Cell
from askfirst.readers.tables.grid import Grid, key

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_WORD_NUMBER = r"(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|twelve|eighteen|twenty)\b"
_VALUE = rf"(?:[-+−]?[$€£¥₹]? ?-?\.?\d|{_MONTH} \d|{_WORD_NUMBER})[^<>=]*?"
_MORE = r"more|over|above|greater|higher|older|later|longer|larger|bigger|heavier|after"
_MORE += r"|taller|wider|deeper|further|warmer|hotter|beyond"
_LESS = r"less|fewer|under|below|lower|younger|earlier|shorter|smaller|lighter|before"
_LESS += r"|narrower|shallower|nearer|closer|colder|cooler|newer"
_EQUAL = r"(?: than)? or equal(?: to)?"
_PHRASES = [
    (sign, re.compile(rf"(?:is |aged? )?(?:{phrase})".replace("@", f"({_VALUE})"), re.IGNORECASE))
    for sign, phrase in [
        (
            ">=",
            r"(?:at least|min(?:imum)?\.?(?: of)?|from|since|on or after"
            rf"|not? (?:{_LESS})(?: than)?) @",
        ),
        (
            ">=",
            rf"(?:{_MORE}){_EQUAL} @|(?:from )?@,? (?:(?:or|and|&) (?:{_MORE}|up|upwards?)"
            r"|onwards?|plus|minimum)",
        ),
        (
            "<=",
            r"(?:at most|within|by|max(?:imum)?\.?(?: of)?|up ?to(?: and including)?|on or before"
            rf"|not? (?:{_MORE})(?: than)?) @",
        ),
        (
            "<=",
            rf"(?:{_LESS}){_EQUAL} @|@,? (?:or|and|&) (?:{_LESS})|not exceeding @|@ max(?:imum)?",
        ),
        (">", rf"(?:{_MORE}|exceeding|exceeds|in excess of)(?: than)? @"),
        ("<", rf"(?:{_LESS}|prior to)(?: than)? @|pre[- ]@"),
    ]
]
_COUNTED_AFTER = re.compile(r"^(\S+) (or (?:more|fewer|less)) ([a-z]+)$", re.IGNORECASE)
_PLUS = re.compile(rf"(?:aged? |ages )?({_VALUE}) ?\+( ?[a-z]+)?", re.IGNORECASE)
_SPAN = re.compile(
    rf"(?:aged? |ages )?(?:between ({_VALUE}) (?:and|&|-) "
    rf"|(?:from )?({_VALUE})(?: (?:to|through|thru|[-–—]) |[–—])"
    rf"|([$€£¥₹]?\d[\d.,:]* ?[a-z%]{{0,6}}) ?- ?(?=[^-]*$))({_VALUE})(?: \(?incl\w*\.?\)?)?",
    re.IGNORECASE,
)
_JOINED = re.compile(
    r"(.*?\d\S*?(?: (?!or )[a-z]+)??(?: (?:or|and) (?:more|over|above|older))?)"
    r"(?:,? (?:and|but|&&?|to)|,)? (?!or )((?:[<>≤≥]|[a-z]+ ).*\d.*)",
    re.I,
)
_HALVES = re.compile(r"([^-–/]*?\d[^-–/<≤]*?)(?: to | ?[-–] ?|(?=[<≤]))([^-–/]+)", re.IGNORECASE)
_SIGNED = re.compile(r"([<>]=?|[≤≥]) ?([^<>≤≥]+)")
_CHAIN = re.compile(r"([^<>≤≥]+?) ?(<=?|≤) ?(?:\?|\$|x) ?(<=?|≤) ?([^<>≤≥]+)", re.IGNORECASE)
_WHOLE_MONTH = re.compile(rf"{_MONTH}[ -]\d{{4}}|(?:19|20)\d\d-(?:0[1-9]|1[0-2])", re.IGNORECASE)
_OF_AGE = re.compile("older|younger|newer", re.IGNORECASE)
_A_YEAR = re.compile(r"\b(?:1[89]|20)\d\d\b(?! ?[a-z])")
_LONGEST = 80
_MOST_BANDS = 40
_RANGES = ("unary", "from", "after")
_OF_LIMITS = re.compile(
    r"\b(?:thresholds?|limits?|ceiling|floor of|cut[ -]?off|break(?:point)?s?|brackets?|within"
    r"|effective|since|until|before|after|ab|bis|jusqu|partir|desde|hasta|fino|vanaf|tot)\b|[<>≤≥+]"
)
_OF_CODES = re.compile(r"\b(?:code|id|no|number|ref|status|port|zip|sku)\b")


class Comparison(NamedTuple):
    """One end of a range, as it is written."""

    sign: str
    value: str


def as_comparison(text: str) -> list[Comparison] | None:
    """The one or two comparisons that a phrase means, or None. NoFit if it is in doubt."""
    if len(text) > _LONGEST:
        return None
    if chain := _CHAIN.fullmatch(text):
        low, high = (sign.replace("≤", "<=") for sign in (chain[2], chain[3]))
        return [Comparison(low.replace("<", ">"), chain[1]), Comparison(high, chain[4])]
    if both := _JOINED.fullmatch(text):
        plain = re.fullmatch(_VALUE, both[1]) and " to " in text
        first = _one_end(both[1]) or (Comparison(">=", both[1]) if plain else None)
        second = _one_end(both[2])
        if first and second and first.sign[0] != second.sign[0]:
            return [first, second]
    if (halves := _HALVES.fullmatch(text)) and not key(halves[1]).endswith(" or"):
        low, high = halves.groups()
        start = _one_end(low) or (re.fullmatch(_VALUE, low) and Comparison(">=", low))
        end = _one_end(high) or (re.fullmatch(_VALUE, high) and Comparison("<=", high))
        worded = (_one_end(low) and not key(low).startswith("from")) or _one_end(high)
        if worded and start and end and (start.sign[0], end.sign[0]) == (">", "<"):
            return [start, end]
    if span := _SPAN.fullmatch(text):
        low, high = (span[1] or span[2] or span[3]).strip(), span[4]
        if high.endswith("%") and low[-1].isdigit():
            low += "%"
        return [Comparison(">=", low), Comparison("<=", high)]
    end = None if text[:1] in "<>≤≥" else _one_end(text)
    return [end] if end else None


def as_month(text: str) -> str | None:
    """`March 2030` or `2030-03` as the range of its days."""
    if not _WHOLE_MONTH.fullmatch(text) or (
        re.fullmatch(r"20(\d\d)-(\d\d)", text) and int(text[5:]) == int(text[2:4]) + 1
    ):
        return None  # 2010-11 may be a season.
    try:
        first = read_date(f"{text}-01" if text[0].isdigit() else f"1 {text}")
    except NoFit:
        return None
    return f"[{first}..{first.replace(day=monthrange(first.year, first.month)[1])}]"


def _one_end(text: str) -> Comparison | None:
    if found := _SIGNED.fullmatch(text):
        return Comparison(found[1].replace("≤", "<=").replace("≥", ">="), found[2])
    if found := _PLUS.fullmatch(text):
        return Comparison(">=", found[1] + (found[2] or ""))
    text = _COUNTED_AFTER.sub(r"\1 \3 \2", text)
    for sign, phrase in _PHRASES:
        if found := phrase.fullmatch(text):
            value = found[found.lastindex or 0]
            if _OF_AGE.search(text) and _A_YEAR.search(value):  # Older than 2010 is before it.
                sign = sign.translate(str.maketrans("<>", "><"))
            return Comparison(sign, re.sub(r"(?<=^\d\d)'?s$", "", value))  # The under 18s.
    return None


def refuse_doubtful_span(text: str, low: str, high: str) -> None:
    """NoFit if two numbers with a dash between them may be something other than a range."""
    if re.fullmatch(r"0\d+", low) or re.fullmatch(r"0\d+", high):
        raise NoFit(f'"{text}" could be a range or a code: write [1..5], or put it in "quotes"')
    scaled = [
        bool(re.search(r"\d ?(?:k|thousand|million)$|[$€£]\S+m$", end, re.I)) for end in (low, high)
    ]
    if scaled == [False, True] and re.search("[1-9]", low) and not re.search(r"\d[,.]?\d{3}", low):
        raise NoFit(f'"{text}" could start at {low} or far above it: write both ends in full')


class _End(NamedTuple):
    value: Any
    included: bool
    loose: bool
    test: Node


def guard_loose_ends(cells: Sequence[Node], loose: set[Node], title: str) -> None:
    """Make a column's tests refuse the values that its `loose` ends leave in doubt."""
    lows, highs = _ends(cells, loose)
    starts = sorted(lows, key=lambda end: (end.value, not end.included))
    for high in highs:
        at = bisect_left(starts, high.value, key=lambda end: end.value)
        low = next((end for end in starts[at : at + 2] if end.test is not high.test), None)
        if low is None or not (low.loose or high.loose):
            continue
        if low.value == high.value:
            if low.included != high.included:
                continue
            doubt = Node("compare", [name("?"), Node("sign", value="="), literal(low.value)])
            where = f"{show(low.value)} is in {'two' if low.included else 'neither'} of the ranges"
        elif is_number(low.value) and low.value - high.value <= 1:
            ends = [
                literal(high.value),
                literal(low.value),
                Node("open" if low.included else "closed"),
            ]
            doubt = Node("in", [name("?"), Node("after" if high.included else "from", ends)])
            where = f"the ranges leave a gap between {show(high.value)} and {show(low.value)}"
        else:
            continue
        test = high.test
        passes = Node("in", [name("?"), Node(test.kind, test.children, test.value)])
        refusal = Node("refusal", value=f"in the column “{title}”, {where}")
        test.kind, test.children, test.value = "if", [doubt, refusal, passes], None


def guard_overlaps(grid: Grid, index: int, tests: Sequence[Node | None], loose: set[Node]) -> None:
    """With no hit policy stated, make ranges in words refuse the values that are in two of them.

    A range may come before a wider one that holds it, as an exception or as the next band.
    """
    groups: dict[tuple[str, ...], dict[Node, tuple[Cell, ...]]] = defaultdict(dict)
    for row, cell in zip(grid.rules, tests, strict=True):
        if cell and len(cell.children) == 1 and cell.children[0].kind in _RANGES:
            groups[grid.context(row, index)].setdefault(cell, tuple(map(row.at, grid.outputs)))
    doubts: dict[Node, dict[Node, None]] = defaultdict(dict)
    for group in groups.values():
        ends = {cell: _ends([cell], loose) for cell in group} if len(group) <= _MOST_BANDS else {}
        for first, second in combinations(ends, 2):
            if group[first] != group[second] and _crosses(ends[first], ends[second]):
                doubts[first][second] = None
    written = {cell: cell.children[0] for group in groups.values() for cell in group}
    for cell, others in doubts.items():
        own = Node("in", [name("?"), _copy(written[cell])])
        shared = Node("in", [name("?"), Node("tests", [_copy(written[each]) for each in others])])
        reason = (
            f"in the column “{grid.inputs[index]}”, the value is in two of the ranges: "
            "part them, or add a row such as `Hit policy: first`"
        )
        refusal = Node(
            "if", [Node("and", [own, shared]), Node("refusal", value=reason), literal(False)]
        )
        cell.children = [refusal, *cell.children]


def _copy(test: Node) -> Node:
    return Node(test.kind, test.children, test.value)


def _crosses(first: tuple[list[_End], list[_End]], second: tuple[list[_End], list[_End]]) -> bool:
    """Whether two ranges share more than an end, and the first reaches outside the second."""
    lows, highs = first[0] + second[0], first[1] + second[1]
    if not (any(first) and any(second) and any(end.loose for end in lows + highs)):
        return False
    if any(low.value >= high.value for low in lows for high in highs):
        return False
    below = any(
        not first[0] or first[0][0].value < low.value for low in second[0] if low.value != 0
    )
    return below or any(not first[1] or first[1][0].value > high.value for high in second[1])


def guard_thresholds(grid: Grid, index: int, tests: Sequence[Node | None]) -> str | None:
    """Make a column such as 0, 100, 500 refuse any other value, since each may start a band.

    A rule for anything else, or a default, shows that the numbers stand only for themselves.
    Returns the reason for refusing, if there is one.
    """
    cells = list(dict.fromkeys(tests))
    leaves = [cell.children[0] for cell in cells if cell and len(cell.children) == 1]
    title = grid.inputs[index]
    if len(cells) > _MOST_BANDS or any(each.kind != "literal" for each in leaves):
        return None
    values = [leaf.value for leaf in leaves]
    if None in values or len(values) < len(cells) - (None in cells) or len(values) < 2:
        return None
    if not _OF_LIMITS.search(key(title)):
        stepped = not is_number(values[0]) or max(values) - min(values) >= len(values)
        in_order = len(values) > 2 and values in (sorted(values), sorted(values, reverse=True))
        has_default = any(what == "default" for what, _ in grid.settings)
        if (
            None in cells
            or has_default
            or not (stepped and in_order)
            or _OF_CODES.search(key(title))
        ):
            return None
    listed = Node("in", [name("?"), Node("tests", list(map(literal, values)))])
    reason = (
        f"the values of “{title}” could be exact, or the ends of bands: write = or >= before each"
    )
    for leaf in leaves:
        equal = Node("compare", [name("?"), Node("sign", value="="), literal(leaf.value)])
        leaf.kind, leaf.children, leaf.value = (
            "if",
            [listed, equal, Node("refusal", value=reason)],
            None,
        )
    return reason


def _ends(cells: Iterable[Node], loose: set[Node]) -> tuple[list[_End], list[_End]]:
    """The lower and the upper ends of the ranges, comparisons and values in some cells."""
    lows: list[_End] = []
    highs: list[_End] = []
    for test in (test for cell in cells if cell.kind == "tests" for test in cell.children):
        parts = test.children
        if test.kind in ("from", "after"):
            ends = [
                (">", parts[0], test.kind == "from"),
                ("<", parts[1], parts[2].kind == "closed"),
            ]
        elif test.kind == "unary":
            ends = [(parts[0].value[0], parts[1], "=" in parts[0].value)]
        else:
            ends = [(">", test, True)]
        for side, end, included in ends:
            if end.kind == "literal" and end.value is not None and side in "<>":
                found = _End(end.value, included, end in loose, test)
                (lows if side == ">" else highs).append(found)
    return lows, highs
