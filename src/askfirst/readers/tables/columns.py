"""A column's type, settled by all its cells together, in every sheet that has it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from askfirst.problem import OTHER
from askfirst.problem.operators.feel import Kind, temporal
from askfirst.readers.feel.types import ANY, Type
from askfirst.readers.tables.atoms import Atom
from askfirst.readers.tables.grid import key

_CALLED: dict[Kind, str] = {
    "boolean": "yes or no",
    "number": "a number",
    "string": "a word",
    "date": "a date",
    "time": "a time",
    "datetime": "a date and time",
    "days": "a duration",
}


def settle_fact(title: str, atoms: Sequence[Atom]) -> tuple[Type, str | None]:
    """The type and unit of a column that is tested. Its atoms are made to agree with them."""
    atoms = [atom for atom in atoms if atom.kind != "null"]
    for atom in atoms:
        if atom.ordered and atom.kind in ("string", "boolean"):
            raise atom.place.error(
                f'"{atom.text}" is not a number, a date or a column to compare with'
            )
    kinds = Counter(atom.kind for atom in atoms)
    if kinds.keys() == {"boolean", "number"} and all(a.node.value in (0, 1) for a in atoms):
        return _convert(atoms, "boolean"), None
    if kinds.keys() == {"date", "datetime"}:
        return _convert(atoms, "datetime"), None
    if ("string" in kinds or _are_codes(atoms)) and all(map(_can_be_a_word, atoms)):
        return _convert(atoms, "string"), None
    if len(kinds) > 1:
        usual = next((atom.kind for atom in atoms if atom.ordered), kinds.most_common(1)[0][0])
        odd = next(atom for atom in atoms if atom.kind != usual)
        other = next(atom for atom in atoms if atom.kind == usual)
        raise odd.place.error(
            f'"{odd.text}" is {_CALLED[odd.kind]}, but in the same column "{title}", '
            f'"{other.text}" in {other.place.address} is {_CALLED[usual]}'
        )
    return (Type(atoms[0].kind), _unit(atoms)) if kinds else (ANY, None)


def settle_result(atoms: Sequence[Atom]) -> None:
    """Make the atoms of a result that nothing tests agree. Its kinds may differ from row to row."""
    atoms = [atom for atom in atoms if atom.kind != "null"]
    if any(atom.kind == "number" and re.match(r"0\d", atom.text) for atom in atoms):
        _convert([atom for atom in atoms if atom.kind == "number"], "string")
    if any(atom.kind == "string" for atom in atoms):
        _convert([atom for atom in atoms if atom.kind in ("string", "boolean")], "string")


def _are_codes(atoms: Sequence[Atom]) -> bool:
    """Whether figures such as 01 and 1 would run together if they were numbers."""
    codes = {atom.text: atom.node.value for atom in atoms if atom.text.isdecimal()}
    return len(set(codes.values())) < len(codes)


def _can_be_a_word(atom: Atom) -> bool:
    plain = atom.kind in ("string", "boolean") or (atom.kind == "number" and atom.text.isdecimal())
    return plain and not atom.ordered


def _convert(atoms: Sequence[Atom], kind: Kind) -> Type:
    spellings = {key(OTHER): OTHER}
    for atom in atoms:
        value = atom.node.value
        if kind == "string":
            atom.node.value = spellings.setdefault(key(atom.text), atom.text)
        else:
            atom.node.value = bool(value) if kind == "boolean" else temporal.to_datetime(value)
    return Type(kind)


def _unit(atoms: Sequence[Atom]) -> str | None:
    signed = [atom for atom in atoms if atom.sign]
    if not signed:
        return None
    first = signed[0]
    for atom in atoms:
        percent_or_not = first.sign == "%" and not atom.sign and abs(atom.node.value) > 1
        if atom.sign not in ("", first.sign) or percent_or_not:
            raise atom.place.error(
                f'"{atom.text}" and "{first.text}" in {first.place.address} are in different units'
            )
    return "fraction" if first.sign == "%" else first.sign
