"""Numbers, dates and units as people write them, read once for every reader.

In: text. Out: exact values. Text that is no such literal gives None; text that could be either of
two raises NoFit, which names both. Nothing here knows about facts, cells or stories.
"""

from askfirst.readers.literals.dates import day_first, is_date, read_date
from askfirst.readers.literals.finder import FoundNumber, find_numbers
from askfirst.readers.literals.numbers import (
    EITHER_MARK,
    DecimalMark,
    decimal_marks,
    exactly,
    read_number,
)
from askfirst.readers.literals.text import NoFit, quoted, singular, tidy
from askfirst.readers.literals.unit_table import NamedUnit, units_named
from askfirst.readers.literals.units import (
    Unit,
    conversion,
    factor,
    in_declared_unit,
    is_known_unit,
    parse_unit,
)

__all__ = [
    "EITHER_MARK",
    "DecimalMark",
    "FoundNumber",
    "NamedUnit",
    "NoFit",
    "Unit",
    "conversion",
    "day_first",
    "decimal_marks",
    "exactly",
    "factor",
    "find_numbers",
    "in_declared_unit",
    "is_date",
    "is_known_unit",
    "parse_unit",
    "quoted",
    "read_date",
    "read_number",
    "singular",
    "tidy",
    "units_named",
]
