"""Which row of a table is its header, and what marks some of its columns as results."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from askfirst.readers.sheets import Row
from askfirst.readers.tables.grid import Grid, filled, is_name, key, texts_of, tidy
from askfirst.readers.tables.settings import is_setting, policy_named, states_policy

ROWS_SEARCHED = 60
"""For anything but a header with `Result:`, which may be any number of rows down."""

ABOUT_THE_SHEET = re.compile(
    r"(?:(?:last|date) )?(?:updated|reviewed|modified|revised|changed|edited|created)(?: by| on)?"
    r"|(?:approved|prepared|checked|written|maintained|signed off) (?:by|on)|owner|author|version"
    r"|(?:effective|valid)(?: from| date| until)?|title|source|contact",
    re.IGNORECASE,
)
_RESULT = re.compile(r"result ?[:：] ?(.*)", re.IGNORECASE)
_OTHER_RESULT = re.compile(
    r"(?:(?:results?|outputs?|out|outcome|then|action) ?(?::|- |– )|=>|->|→|(?-i:THEN) ) ?(.+)"
    r"|(.+?) ?[(\[](?:result|output|out)[)\]]|(?:result|output) ?[(\[]([^\W\d]{4}.*)[)\]]",
    re.IGNORECASE,
)
_FACT = re.compile(
    r"(?:(?:inputs?|in|if|when|condition|fact) ?(?::|- |– )|(?-i:IF|AND|WHEN) ) ?(.+)"
    r"|(.+?) ?[(\[]input[)\]]",
    re.IGNORECASE,
)
_ROLES = {
    "fact": re.compile(r"(?:conditions?|inputs?|facts?|criteria|criterion|if|when|in|and) ?\d*:?"),
    "result": re.compile(r"(?:actions?|outputs?|results?|outcomes?|conclusions?|then|out) ?\d*:?"),
    "remark": re.compile(r"(?:annotation|note|comment|remark|description)s? ?\d*:?"),
}


def marked_results(row: Row, *, loosely: bool = True) -> dict[int, str]:
    """The names in a row that are marked as results: by `Result:`, or else as `Output:` is."""
    texts = {at: cell for at, cell in enumerate(row.cells) if isinstance(cell, str)}
    if not loosely and not re.search("[:：]", "".join(texts.values())):
        return {}
    texts = {at: tidy(cell) for at, cell in texts.items()}
    marked = {at: found[1] or "Result" for at in texts if (found := _RESULT.match(texts[at]))}
    if marked or not loosely or not all(is_name(text.lstrip("=->→ ")) for text in texts.values()):
        return marked
    matches = {at: _OTHER_RESULT.fullmatch(text) for at, text in texts.items()}
    return {at: found[found.lastindex or 0] for at, found in matches.items() if found}


def fact_name(title: str) -> str:
    """A header without its `Input:`, if it has one."""
    found = _FACT.fullmatch(title)
    return found[found.lastindex or 0] if found else title


def role_of(text: str) -> str | None:
    """Whether a word such as Condition or Action stands for facts, results or remarks."""
    return next((role for role, words in _ROLES.items() if words.fullmatch(key(text))), None)


def banner(row: Row) -> dict[int, str]:
    """The role of each column that a row of Condition and Action cells names, if it is one."""
    texts = filled(row)
    roles = {at: role for at, text in texts.items() if (role := role_of(text))}
    unnamed = texts.keys() - roles.keys()
    complete = {"fact", "result"} <= set(roles.values()) and unnamed <= {min(texts)}
    return roles if complete else {}


def has_corner(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row starts with a hit policy's letter, and numbered rules follow it."""
    texts = filled(row)
    first = min(texts)
    numbered = any(tidy(each.at(first)) == "1" for each in below[:2])
    return numbered and len(texts[first]) <= 2 and bool(policy_named(texts[first]))


def find_header(grid: Grid, rows: Sequence[Row]) -> bool:
    """Divide the rows into those above the header, the header, and those under it."""
    at = _under_banner(grid, rows)
    at = _marked(rows) if at is None else at
    at = _first_names(rows) if at is None else at
    if at is None:
        return False
    grid.header = rows[at]
    grid.above = [row for row in rows[:at] if not (grid.roles and banner(row))]
    grid.rules = list(rows[at + 1 :])
    if grid.roles and grid.rules and banner(grid.rules[0]):
        del grid.rules[0]
    return True


def _all_names(row: Row) -> bool:
    texts = texts_of(row)
    return len(texts) > 1 and all(map(is_name, texts[1:])) and not is_setting(row)


def _under_banner(grid: Grid, rows: Sequence[Row]) -> int | None:
    for at, row in enumerate(rows[:-1][:ROWS_SEARCHED]):
        roles = banner(row)
        if not roles:
            if marked_results(row, loosely=False):
                return None
            continue
        if at and _all_names(rows[at - 1]) and filled(rows[at - 1]).keys() >= roles.keys():
            header = at - 1
        elif len(rows) > at + 2 and _heads_a_header(row, roles, rows[at + 1 :]):
            header = at + 1
        else:
            return None
        role = ""
        for index in range(max(len(rows[header].cells), len(row.cells))):
            role = roles.get(index, role)
            grid.roles[index] = role
        corner = min(filled(row))
        text = tidy(row.at(corner))
        if corner not in roles and (policy_named(text) or states_policy(text)):
            grid.settings["policy", ""] = grid.place(row, corner)
        return header
    return None


def _heads_a_header(row: Row, roles: dict[int, str], below: Sequence[Row]) -> bool:
    """Whether Condition and Action are over the columns' names, and are not the names."""
    names, *rules = below
    if not all(is_name(text) or text[0] in "#C" for text in filled(names).values()):
        return False
    words = [key(tidy(row.at(at))) for at in roles]
    if len(set(words)) < len(words) or len(roles) < len(filled(names)):
        return True
    # A column of numbers, tests or yes and no does not start with a word.
    columns = ([tidy(rule.at(at)) for rule in rules[:ROWS_SEARCHED]] for at in roles)
    return words[0] in ("if", "when", "conditions", "inputs") or any(
        not any(map(is_name, cells)) for cells in columns
    )


def _marked(rows: Sequence[Row]) -> int | None:
    for at, row in enumerate(rows[:-1]):
        if marked_results(row, loosely=False) and len(filled(row)) > 1:
            return at
    return None


def _first_names(rows: Sequence[Row]) -> int | None:
    """The first row that is as wide as the rules, unless it only introduces the next."""
    sample = rows[: 10 * ROWS_SEARCHED]
    wide = [at for at, row in enumerate(sample) if len(filled(row)) > 1 and not is_setting(row)]
    widths = Counter(len(rows[at].cells) for at in wide if not _is_about_the_sheet(rows[at]))
    usual = max(widths, key=lambda width: (widths[width], width), default=0)
    tall = [at for at in wide if at < len(rows) - 1]
    for place, at in enumerate(tall):
        row = rows[at]
        after = [rows[each] for each in tall[place + 1 : place + 6]]
        if _is_about_the_sheet(row) and any(map(_all_names, after)) and not _heads(row, after):
            continue
        if after and _all_names(after[0]) and _groups(row, after[0]):
            continue
        if len(row.cells) >= usual or (_all_names(row) and len(filled(row)) > 2):
            return at
    return None


def _is_about_the_sheet(row: Row) -> bool:
    parts = ((text, *text.partition(": ")) for text in texts_of(row))
    texts = [
        text for text, name, colon, _ in parts if not (colon and ABOUT_THE_SHEET.fullmatch(name))
    ]
    is_all_labels = len(texts) > 1 and all(text.endswith(":") for text in texts)
    if (len(texts) > 2 and len(texts) % 2) or (
        is_all_labels and not ABOUT_THE_SHEET.match(texts[0])
    ):
        return False
    return all(text.endswith(":") or ABOUT_THE_SHEET.fullmatch(text) for text in texts[::2])


def _heads(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row such as "Source, Team" is the header of those under it, and not a credit."""
    first, *rest = below
    joined = first.number == row.number + 1 and filled(first).keys() == filled(row).keys()
    own_header = _all_names(first) and not all(map(_all_names, rest))
    credit = ":" in "".join(texts_of(row)) or _is_about_the_sheet(first)
    return joined and not own_header and not credit


def _groups(row: Row, names: Row) -> bool:
    """Whether a row has headings for groups of the columns that the next one names."""
    over, under = filled(row).keys(), filled(names).keys()
    return len(under) > len(over) and any(at not in over for at in under if at > min(over))
