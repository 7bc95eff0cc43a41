"""A column's type, settled by all its cells together, in every sheet that has it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import datetime
from itertools import pairwise
from typing import Any

from askfirst.errors import InputError
from askfirst.problem import OTHER, Value
from askfirst.problem.operators.feel import Kind, temporal
from askfirst.problem.values import exact
from askfirst.readers.literals import factor, in_declared_unit, singular, units_named
from askfirst.readers.sheets import Formatted
from askfirst.readers.sheets.cells import since_midnight
from askfirst.readers.sheets.headings import split_heading
from askfirst.readers.tables.atoms import Atom, is_money
from askfirst.readers.tables.grid import key, tidy
from askfirst.readers.tables.texts import guard_texts

_CALLED: dict[Kind, str] = {
    "boolean": "yes or no",
    "number": "a number",
    "string": "a word",
    "date": "a date",
    "time": "a time",
    "datetime": "a date and time",
    "days": "a duration",
}
_WIDENED: dict[frozenset[Kind], tuple[Kind, Callable[[Any], Value]]] = {
    frozenset(("boolean", "number")): ("boolean", bool),
    frozenset(("date", "datetime")): ("datetime", temporal.to_datetime),
    frozenset(("time", "days")): ("days", since_midnight),
}
"""Two kinds that may share a column, the kind of that column, and how a value becomes it."""
_HOW_MANY = re.compile(r"many|more|several|lots|(?:a )?few|zero|one|two|three|four|five|odd|even")
"""Words that, among numbers, stand for some of them."""
_DECADE = re.compile(r"(?:19|20)\d0s")
_LENGTHS = re.compile(r"length|height|width|depth|distance|altitude|elevation|span|radius|diameter")
_OF_DATES = re.compile(r"\b(?:(?<!\bto[ -])date|dob|born|joined|deadline|expiry)\b")
_GIVES_DATES = re.compile(r"(?<!\bto[ -])\b(?:date|deadline)$")
"""A result is more often an amount, as an "Expiry bonus" is."""
_SUMS = re.compile(
    r"turnover|revenue|income|sales|value|amount|budget|price|cost|assets|population"
)


def settle_fact(title: str, atoms: Sequence[Atom], unit: str | None) -> tuple[Kind, str | None]:
    """The kind and unit of a column that is tested. Its atoms are made to agree with them.

    `unit` is what its header, or a row of units, states.
    """
    atoms = [atom for atom in atoms if atom.kind != "null"]
    _read_serials(atoms, headed=bool(_OF_DATES.search(key(title))))
    _read_millions(title, atoms, unit)
    numbers = [atom for atom in atoms if atom.kind == "number"]
    _share_units(numbers)
    counted = any(atom.ordered for atom in numbers) and min(a.node.value for a in numbers) == 1
    for atom in atoms:
        if counted and key(atom.text) in ("zero", "nil", "none"):
            atom.node.value = 0
        if atom.ordered and atom.kind in ("string", "boolean"):
            raise atom.place.error(
                f'"{atom.text}" is not a number, a date or a column to compare with'
            )
    kinds = Counter(atom.kind for atom in atoms)
    widened = _WIDENED.get(frozenset(kinds))
    if widened and ("number" not in kinds or all(atom.node.value in (0, 1) for atom in atoms)):
        for atom in atoms:
            if atom.kind == "date" and atom.relation not in ("<", ">=") and not _shows_time(atom):
                raise atom.place.error(
                    f'among dates with times, "{atom.text}" could be the whole day or its start: '
                    "give it a time"
                )
            atom.node.value = widened[1](atom.node.value)
        return widened[0], None
    counts = "number" in kinds and any(_HOW_MANY.fullmatch(key(atom.text)) for atom in atoms)
    words = "string" in kinds or _are_codes(atoms, unit)
    if words and all(map(_can_be_a_word, atoms)) and not counts:
        _make_words(atoms)
        return "string", None
    if len(kinds) > 1:
        usual = next((atom.kind for atom in atoms if atom.ordered), kinds.most_common(1)[0][0])
        odd = next(atom for atom in atoms if atom.kind != usual)
        other = next(atom for atom in atoms if atom.kind == usual)
        raise odd.place.error(
            f'"{odd.text}" is {_CALLED[odd.kind]}, but in the same column "{title}", '
            f'"{other.text}" in {other.place.address} is {_CALLED[usual]}'
        )
    if kinds.keys() == {"number"}:
        return "number", _in_one_unit(title, atoms, unit)
    return (atoms[0].kind, None) if kinds else ("any", unit)


def settle_result(title: str, atoms: Sequence[Atom]) -> str | None:
    """Make the atoms of a result that nothing tests agree, and give its unit if it has one.

    Its kinds may differ from row to row.
    """
    atoms = [atom for atom in atoms if atom.node.kind == "literal" and atom.kind != "null"]
    _read_serials(atoms, headed=bool(_GIVES_DATES.search(key(title))))
    currency = next((atom.sign for atom in atoms if is_money(atom.sign)), "")
    for atom in atoms:  # "5 days" says more than 5 would, but £10k and 12 EUR are amounts.
        if atom.worded and atom.sign and not _has_a_unit(atom):
            coins = currency and factor("cent" if atom.sign == "c" else atom.sign, currency)
            atom.node.value = exact(atom.node.value * coins) if coins else atom.text
    times = [atom for atom in atoms if atom.kind == "time" and not atom.ordered]
    if any(atom.text[-1] in "mM." for atom in times):  # 4pm is given as it is written.
        for atom in times:
            atom.node.value, atom.quoted = atom.text, True
    if any(atom.kind == "number" and re.match(r"0\d", atom.text) for atom in atoms):
        _make_words([atom for atom in atoms if atom.kind == "number"])
    if any(atom.kind == "string" for atom in atoms):
        _make_words([atom for atom in atoms if atom.kind in ("string", "boolean")])
    numbers = [atom for atom in atoms if atom.kind == "number"]
    guard_texts(title, atoms)
    signed = [atom for atom in numbers if _has_a_unit(atom)]
    stated = split_heading(title)[1] if len(signed) < len(numbers) else None
    if shares := [atom for atom in numbers if atom.sign == "%"]:
        most = 0 if stated == "%" else 1
        for atom in (each for each in numbers if not each.sign and abs(each.node.value) > most):
            atom.refuse(f"is not a percentage, as “{shares[0].text}” is")
    for atom in signed:
        if factor(atom.sign, signed[0].sign) != 1:
            raise _different_units(atom, signed[0])
        if stated and factor(atom.sign, stated) not in (1, None):
            raise atom.place.error(f'"{atom.text}" is not in {stated}, the unit of its column')
    if shares:
        plain = [atom for atom in numbers if atom.sign != "%"]
        return None if any(atom.sign or atom.node.value != 0 for atom in plain) else "fraction"
    return signed[0].sign if signed else None


def settle_aggregated(policy: str, atoms: Sequence[Atom]) -> None:
    """Make results fit to be added or compared: "5 days" is 5, and a word is a refusal."""
    counted = [atom for atom in atoms if atom.worded and atom.sign and not _has_a_unit(atom)]
    for atom in counted:
        if singular(key(atom.sign)) != singular(key(counted[0].sign)):
            raise _different_units(atom, counted[0])
        atom.worded = any(map(_has_a_unit, atoms))
    for atom in atoms:
        atom.ordered = atom.ordered or atom.kind == "time"
        if atom.kind == "string" and (policy == "sum" or not atom.quoted):
            atom.refuse(f"is not a number to take the {policy} of")


def refuse_backwards(atoms: Sequence[Atom]) -> None:
    """InputError for a range that holds no value, now that its ends are in one unit."""
    for high in atoms:
        low = high.lower
        alike = low and low.kind == high.kind not in ("null", "datetime")
        if low and alike and low.node.value > high.node.value:
            if high.kind == "time":
                mend = f"write >= {low.node.value}, < {high.node.value}"
                raise high.place.error(f"a range cannot run past midnight: {mend}")
            mend = 'put its lower end first, or a name in "quotes"'
            raise high.place.error(f'"{tidy(high.place.cell)}" runs backwards: {mend}')


def _has_a_unit(atom: Atom) -> bool:
    """Whether a result is an amount of money, or a number whose format gives it a unit."""
    if isinstance(atom.place.cell, Formatted):
        return atom.sign not in ("", "%")
    return is_money(atom.sign)


def _read_serials(atoms: Sequence[Atom], *, headed: bool) -> None:
    """In a column of dates, a number such as 45000 is a date that has lost its format."""
    if not headed and not any(atom.kind == "date" for atom in atoms):
        return
    days = {atom: atom.place.sheet.day(atom.text) for atom in atoms if atom.kind == "number"}
    if all(days.values()):
        for atom, day in days.items():
            atom.node.value = day


def _read_millions(title: str, atoms: Sequence[Atom], unit: str | None) -> None:
    """2m is two million beside 250k or money, and two metres in a column of lengths."""
    doubtful = [atom for atom in atoms if atom.sign in ("m", "M") and atom.ordered]
    if not doubtful:
        return
    units = {unit or "", *(atom.sign for atom in set(atoms).difference(doubtful))}
    measures = {named.measure for each in units for named in units_named(each)}
    thousands = any(re.search(r"\d(?:k|bn)$", key(atom.text)) for atom in atoms)
    length = "length" in measures or _LENGTHS.search(key(title))
    money = "money" in measures or _SUMS.search(key(title))
    for atom in doubtful:
        if not length and (money or thousands):
            atom.sign, atom.scale, atom.node.value = "", 10**6, exact(atom.node.value * 10**6)
        elif thousands or not (length or atom.text.endswith(" m")):
            raise atom.place.error(f'"{atom.text}" could be millions or metres: spell it out')


def _share_units(numbers: Sequence[Atom]) -> None:
    """A unit at the end of a cell is also that of the numbers before it: 6-18 months."""
    for last, atom in pairwise(reversed(numbers)):
        if atom.place is not last.place or not atom.node.value or atom.scale > 1:
            continue
        lower = atom.node.value * last.scale <= last.node.value
        if (last.scale > 1 and lower) or (last.sign == "%" and not atom.sign):
            raise atom.place.error(
                f'"{atom.text}" may be on the same scale as "{last.text}": write both in full'
            )
        if not atom.sign and (lower or atom.ordered):
            atom.sign = last.sign


def _shows_time(atom: Atom) -> bool:
    return ":" in atom.text or isinstance(atom.place.cell, datetime)


def _are_codes(atoms: Sequence[Atom], unit: str | None) -> bool:
    """Whether what could be numbers are names: 01 beside 1, 4G, or 6 months beside 1 year."""
    codes = {atom.text: atom.node.value for atom in atoms if atom.text.isdecimal()}
    worded = [atom for atom in atoms if atom.worded and not unit]
    return (
        len(set(codes.values())) < len(codes)
        or any(re.fullmatch(r"\d+[A-Za-z]", atom.text) for atom in worded)
        or any(factor(atom.sign, worded[0].sign) != 1 for atom in worded)
    )


def _can_be_a_word(atom: Atom) -> bool:
    plain = atom.kind in ("string", "boolean") or atom.worded or atom.text.isdecimal()
    return plain and not atom.ordered


def _make_words(atoms: Sequence[Atom]) -> None:
    """Make each its text, in the first spelling that the column has of it."""
    spellings = {key(OTHER): OTHER}
    truths = [atom for atom in atoms if atom.kind == "boolean"]
    if len({atom.node.value for atom in truths}) == 2:  # Y and yes are one word; N alone is not.
        longest = {atom.node.value: atom.text for atom in sorted(truths, key=lambda a: len(a.text))}
        spellings |= {key(atom.text): longest[atom.node.value] for atom in truths}
    for atom in atoms:
        atom.node.value = spellings.setdefault(key(atom.text), atom.text)


def _in_one_unit(title: str, atoms: Sequence[Atom], stated: str | None) -> str | None:
    signed = [atom for atom in atoms if atom.sign]
    if not signed:
        return stated
    bare = not stated and any(atom.node.value and not atom.sign for atom in atoms)
    for atom in signed:
        alone = bare and not atom.ordered
        if _DECADE.fullmatch(atom.text) or (alone and re.fullmatch(r"\d+ min|\d0s", atom.text)):
            raise atom.place.error(
                f'"{atom.text}" could be a length of time or a range: spell it out'
            )
    first = next((atom for atom in signed if atom.sign == "%"), signed[0])
    if first.sign == "%":
        for atom in atoms:
            if atom.sign != "%" and (atom.sign or abs(atom.node.value) > 1):
                raise _different_units(atom, first)
        if stated and factor(stated, "%") == 1:  # Under "Rate (%)", 20 is given for 20%.
            for atom in signed:
                atom.node.value = exact(atom.node.value * 100)
            return stated
        return "fraction"
    for atom in signed:
        value = in_declared_unit(atom.node.value, atom.sign, stated or first.sign)
        if stated and value is None:
            raise atom.place.error(f'"{atom.text}" is not in {stated}, the unit of its column')
        if not stated and value != atom.node.value:
            advice = f': head the column "{title} ({first.sign})"' if value is not None else ""
            raise _different_units(atom, first, advice)
        atom.node.value = value
    return stated or first.sign


def _different_units(atom: Atom, other: Atom, advice: str = "") -> InputError:
    return atom.place.error(
        f'"{atom.text}" and "{other.text}" in {other.place.address} are in different units{advice}'
    )
