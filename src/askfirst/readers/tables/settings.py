"""What is set in the rows around a table: its hit policy, and allowed values and the like."""

from __future__ import annotations

import re
from dataclasses import replace

from askfirst.readers.feel.decisions import Policy
from askfirst.readers.sheets import Row
from askfirst.readers.tables.grid import Grid, Place, filled, key

_POLICIES: dict[str, Policy] = {
    **dict.fromkeys(("first", "f", "first match", "first hit"), "first"),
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
_POLICY = re.compile(r"#? ?(hit[ _-]?)?policy(?: ?[:=] ?| |$)(.*)", re.IGNORECASE)
_PLAINLY_POLICY = re.compile(r"#? ?(?:hit[ _-]?policy|policy ?[:=])", re.IGNORECASE)
_SETTING = re.compile(r"(allowed|default|ask|help)(?: values?)?(?: for| of)? ([^:]+):? ?(.*)", re.I)


def is_setting(row: Row) -> bool:
    """Whether a row sets something, and so is not the header."""
    texts = list(filled(row).values())
    if _policy_in(" ".join(texts)) is not None:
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
    return _POLICIES.get(key(re.sub(r"[():_,-]", " ", text)))


def set_policy(grid: Grid, place: Place, text: str) -> None:
    """Give the grid the policy that a text names or states."""
    name = _policy_in(text) or text
    policy = policy_named(name)
    if policy is None:
        known = ", ".join(dict.fromkeys(_POLICIES.values()))
        raise place.error(f'"{name}" is not a hit policy: they are {known}')
    grid.policy = policy


def read_setting(grid: Grid, row: Row) -> None:
    """Take what a row above the header sets. Any other row there is a title."""
    places = [grid.place(row, at) for at in filled(row)]
    texts = list(filled(row).values())
    for at, text in enumerate(texts):
        for said in (text, " ".join(texts[at : at + 2])):
            if _policy_in(said) is not None or (len(texts) == 1 and policy_named(said)):
                set_policy(grid, places[at], said)
                return
    setting = _SETTING.fullmatch(texts[0])
    if not setting:
        return
    what, column = setting[1].lower(), key(setting[2])
    if column not in map(key, (grid.inputs | grid.outputs).values()):
        if ":" in texts[0]:
            raise places[0].error(f'there is no column "{setting[2].strip()}"')
        return
    values = [setting[3], *texts[1:]] if setting[3] else texts[1:]
    alone = len(values) == 1 and not setting[3]
    grid.settings[what, column] = places[1] if alone else replace(places[0], cell=", ".join(values))
