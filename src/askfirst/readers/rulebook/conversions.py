"""`conversions`: how a scheme turns one period into another, such as `month: 4.3 weeks`."""

from __future__ import annotations

from askfirst.problem.model import Conversion
from askfirst.readers.literals import NoFit, read_number, units_named
from askfirst.readers.literals.periods import PERIODS, are_alike, periods_per
from askfirst.readers.rulebook import fields
from askfirst.readers.rulebook.document import Node, Scalar
from askfirst.readers.rulebook.faults import Fault, Report, quoted, suggestion

_FORM = "write a conversion as `month: 4.3 weeks` or `month: 52/12 weeks`"


def read_conversions(node: Node | None, report: Report) -> tuple[Conversion, ...]:
    """Each period, as so many of another."""
    conversions: list[Conversion] = []
    for key, value in fields.pairs(node, "`conversions`"):
        with report.part():
            conversions.append(_conversion(key, fields.scalar(value, "a conversion")))
    return tuple(conversions)


def _conversion(key: Scalar, value: Scalar) -> Conversion:
    figure, _, name = value.text.strip().rpartition(" ")
    try:
        count = read_number(figure, decimal=".")
    except NoFit:
        count = None
    if count is None or count <= 0:
        raise Fault("value", _FORM, value.source)
    whole, part = _period(key.text, key), _period(name, value)
    if are_alike(whole, part):
        fixed = periods_per(whole, part, ())
        raise Fault("value", f"a {whole} is always {fixed} {part}s; remove this", key.source)
    if (count > 1) != (PERIODS.index(whole) > PERIODS.index(part)):
        raise Fault("value", f"this is the wrong way round; {_FORM}", key.source)
    return whole, count, part


def _period(word: str, node: Scalar) -> str:
    for unit in units_named(word):
        if unit.name in PERIODS:
            return unit.name
    raise Fault("value", f"{quoted(word)} is not a period{suggestion(word, PERIODS)}", node.source)
