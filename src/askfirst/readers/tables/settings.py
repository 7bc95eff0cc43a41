"""What is set in the rows around a table: its hit policy, and allowed values and the like."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from askfirst.readers.feel.decisions import Policy
from askfirst.readers.sheets import Row
from askfirst.readers.sheets.headings import split_heading
from askfirst.readers.tables.grid import Grid, Place, filled, key, texts_of, tidy
from askfirst.readers.tables.remarks import Remarks, comments_on, said_in

_POLICIES: dict[str, Policy] = {
    **dict.fromkeys(("first", "f", "first match", "first hit", "first match wins"), "first"),
    **dict.fromkeys(("unique", "u"), "unique"),
    **dict.fromkeys(("any", "a"), "any"),
    **dict.fromkeys(("priority", "p"), "priority"),
    **dict.fromkeys(("collect", "c"), "collect"),
    **dict.fromkeys(("rule order", "r"), "rule order"),
    **dict.fromkeys(("output order", "o"), "output order"),
    **dict.fromkeys(("sum", "collect sum", "c+", "collect +"), "sum"),
    **dict.fromkeys(("min", "collect min", "c<", "collect <"), "min"),
    **dict.fromkeys(("max", "collect max", "c>", "collect >"), "max"),
    **dict.fromkeys(("count", "collect count", "c#", "collect #"), "count"),
}
_POLICY = re.compile(r"#? ?(hit[ _-]?)?policy(?: ?[:=] ?| [-–] | |$)(.*)", re.IGNORECASE)
_PLAINLY_POLICY = re.compile(r"#? ?(?:hit[ _-]?policy|policy ?[:=])", re.IGNORECASE)
_INSIDE_TITLE = re.compile(r".*\b(hit[ _-]?policy\b.*?)[).]?", re.IGNORECASE)
_AGGREGATION = re.compile(r"aggregat(?:ion|or) ?:? ?(.+)", re.IGNORECASE)
_SETTING = re.compile(
    r"(allowed|default|ask|help|unit)(?: values?)?(?: for| of)?( [^:]+|(?<=default)(?= ?:)"
    r"|(?<=default)$):? ?(.*)",
    re.IGNORECASE,
)


def is_setting(row: Row) -> bool:
    """Whether a row sets something, and so is not the header."""
    texts = texts_of(row)
    if _policy_in(" ".join(texts)) is not None or (len(texts) < 3 and _AGGREGATION.match(texts[0])):
        return True
    setting = _SETTING.fullmatch(texts[0])
    return bool(setting and ":" in texts[0])


def states_policy(text: str) -> bool:
    """Whether a text sets the policy even where "Policy" alone may be a fact or a value."""
    return bool(_PLAINLY_POLICY.match(text)) and _policy_in(text) is not None


def _policy_in(text: str) -> str | None:
    """The policy that a text such as `Hit policy: collect` names, known or not."""
    found = _POLICY.fullmatch(text)
    if found and (policy_named(found[2]) or (found[1] and found[2])):
        return found[2]
    return None


def policy_named(text: str) -> Policy | None:
    """The policy with this name or letter."""
    name = key(re.sub(r"[():_,-]", " ", text))
    letter, _, spelt = name.partition(" ")
    if letter in _POLICIES and _POLICIES[letter] == _POLICIES.get(spelt):  # Such as "U (Unique)".
        name = letter
    return _POLICIES.get(name)


def set_policy(grid: Grid, place: Place, text: str) -> None:
    """Give the grid the policy that a text names or states."""
    name = _policy_in(text) or text
    policy = policy_named(name)
    if policy is None:
        known = ", ".join(dict.fromkeys(_POLICIES.values()))
        raise place.error(f'"{name}" is not a hit policy: they are {known}')
    if states_policy(text):
        _set(grid, ("hit policy", ""), replace(place, cell=policy))
    grid.policy, grid.policy_stated = policy, True


def _set(grid: Grid, setting: tuple[str, str], place: Place) -> None:
    earlier = grid.settings.setdefault(setting, place)
    if key(tidy(earlier.cell)) != key(tidy(place.cell)):
        raise place.error(f"{earlier.name} sets this differently: delete one of them")


def read_settings(grid: Grid, rows: Sequence[Row]) -> None:
    """Take what the rows around a table set. Any other row there is a title or a remark."""
    if corner := grid.settings.pop(("policy", ""), None):
        set_policy(grid, corner, tidy(corner.cell))
    rows = [row for row in rows if not any(row.look(at).struck for at in filled(row))]
    titles = [row for row in rows if not _read_policy(grid, row) and not _read_setting(grid, row)]
    said = [said_in(grid, row) for row in titles]
    comments = [each for row in (*titles, grid.header) for each in comments_on(grid, row)]
    Remarks(grid).refuse_titles([*said, *comments])


def _read_policy(grid: Grid, row: Row) -> bool:
    cells = filled(row)
    texts = list(cells.values())
    for at, (index, text) in enumerate(cells.items()):
        for said in (text, " ".join(texts[at : at + 2])):
            found = len(said) < 200 and (
                _INSIDE_TITLE.fullmatch(said) or _AGGREGATION.fullmatch(said)
            )
            if found:
                said = found[1]
            alone = len(texts) == 1 and policy_named(said) and not _is_the_name(grid, said)
            if _policy_in(said) is not None or alone or (found and found.re is _AGGREGATION):
                set_policy(grid, grid.place(row, index), said)
                return True
    return False


def _is_the_name(grid: Grid, text: str) -> bool:
    """Whether a title such as Priority is what the table decides, and so not its policy."""
    return key(text) in map(key, grid.outputs.values())


def _read_setting(grid: Grid, row: Row) -> bool:
    places = [grid.place(row, at) for at in filled(row)]
    texts = texts_of(row)
    setting = _SETTING.fullmatch(texts[0])
    if not setting:
        return False
    columns = {key(split_heading(t)[0]): key(t) for t in grid.columns.values()}
    columns |= {title: title for title in columns.values()}
    if len(grid.outputs) == 1:
        columns[""] = key(*grid.outputs.values())
    column = columns.get(key(setting[2]))
    if column is None:
        if ":" in texts[0]:
            raise places[0].error(f'there is no column "{setting[2].strip()}"')
        return False
    values = [setting[3], *texts[1:]] if setting[3] else texts[1:]
    alone = len(values) == 1 and not setting[3]
    place = places[1] if alone else replace(places[0], cell=", ".join(values))
    _set(grid, (setting[1].lower(), column), place)
    return True
