"""The sums in a model's working, done again exactly, so that a slip in one is not a dissent."""

from __future__ import annotations

import re
from fractions import Fraction

from askfirst.problem.display import show
from askfirst.problem.evaluate import Evaluation
from askfirst.problem.values import is_number
from askfirst.readers.english.model.equations import Unusable, parse

_NUMBER = r"(?<![\d.])\d+(?:\.\d+)?"
_TERM = rf"\(*{_NUMBER}\)*"
_SUM = re.compile(
    rf"(?:(?<=[:=.,])|(?<=[a-z]{{2}})(?<! of)|^) ?({_TERM}(?: [-+*/×÷] {_TERM}){{1,20}})"
    rf" = ({_NUMBER})(?! ?[-+*/×÷%(]|\.?\d|[a-z]\b)",
    re.MULTILINE,
)


def corrected(working: str, answer: str) -> str:
    """The answer, as it would be had each sum of the working been done rightly."""
    slips: dict[Fraction, str] = {}

    def mended(words: str) -> str:
        return re.sub(_NUMBER, lambda number: slips.get(Fraction(number[0]), number[0]), words)

    for written, said in _SUM.findall(_bare(working)):
        try:
            equations, _ = parse(f"answer = {mended(written)}", ())
        except Unusable:
            continue
        value = Evaluation({}, {})(equations.lines[0].args[1])
        if is_number(value) and value >= 0 and 10**6 % value.denominator == 0:
            last_place = Fraction(1, 10 ** len(said.partition(".")[2]))
            rounded = value % last_place and abs(value - Fraction(said)) < last_place
            if value != Fraction(said) and not rounded:
                slips[Fraction(said)] = _bare(show(value))
    return mended(_bare(answer)) if slips else answer


def _bare(words: str) -> str:
    return re.sub(r"(?<=\d),(?=\d{3})|[$£€](?=\d[^\n]*=)|(?<== )[$£€]", "", words)
