"""Text that looks like a test, a call or a formula, and so is never taken for a word.

As a word it would match nothing, and its cases would fall through to a later row.
"""

from __future__ import annotations

import re

from askfirst.readers.literals import NoFit
from askfirst.readers.tables.grid import Place

OR_BEYOND = re.compile(
    r" (?:or|and|&) (?:under|over|above|below|before|after|more|less|fewer|greater|up"
    r"|higher|lower|older|younger|later|earlier|better|worse)$",
    re.IGNORECASE,
)
_CALL = r"(?<![\w'])(?:[a-z]+[A-Z_.]\w+|[A-Z]{2,}|[a-z]+)\((?!e?s\))|\w\((?:\)|[^)]*[\d\"'$?,])"
_TESTS = [
    (meaning, re.compile(pattern))
    for meaning, pattern in [
        ("a call", rf"{_CALL}|(?i:^(?:contains|matches|between|in|is \w+|\w+ with) \()"),
        (
            "a comparison",
            r"[<>=±¬←-⋿⩽⩾|]|\+/-|^[!~]|(?i:^(?:gte?|lte?|eq|ne) \S|^(?:approx|about|around"
            r"|circa)\W* ?\d)",
        ),
        (
            "a formula",
            r"(?<!\w)\$(?!\d)|\$\{|&&|\?|[{}]| [*^] |\d\*\w|\w\*\d|\w [+/] \d|^\W*\d.* \+ ",
        ),
        ("a pattern", r"\w{2}[*%]|^[*%^]|\w\$$|\\|\.[*+]|\[.*\]|^/.*/$"),
        (
            "a range",
            r"\.\.|…|^[\[(\]].*\d|^[A-Za-z] ?(?:[-–]| to ) ?[A-Za-z]$"
            r"|^([A-Z]+) ?\d+ ?(?:[-–]|to) ?\1 ?\d+$",
        ),
        (
            "a range",
            rf"(?i)\d.*{OR_BEYOND.pattern}|^between .* and |^\d.*\d ?\+"
            r"|^(?:at least|at most|up to|(?:more|less|greater|fewer|better|worse|higher"
            r"|lower) than) "
            r"|^(?:until|till|by|within|from|over|under|above|below|before|after) \W?\d"
            r"|^\d[\d.,]*-$",
        ),
        ("several numbers", r"^[-$€£]?\d[\d.,%]*(?:(?: | ?[/&+] ?| and )[$€£]?\d[\d.,%]*)+$"),
        (
            "a condition",
            r"(?i)\w.*\b(?:except|excluding|excl|unless|if|other than|apart from|nor|etc|but not)\b"
            r"|(?:\(|and |, ?)not\b|^(?:if|when|must|does(?:n't| not) (?:contain|start|end"
            r"|equal))\b"
            r"|^(?:is )?(?:not )?(?:null|empty|blank)$(?<!^empty)(?<!^blank)|^(?:same as|see) ",
        ),
        ("a comparison", r"^[^\w\s#(].*\d$|^â.|Â[£±]"),
        ("a placeholder", r"^[._/+,:;-]+$|^-[^\W\d]"),
        ("a pattern", r"(?i)^(?:begins|starts|ends|matches) "),
        ("a control code", r"[\x00-\x1f\x7f]"),
        ("an unclosed quotation", r'^["“]|["”]$(?<!\d")'),
    ]
]
_FORMULA = re.compile(
    rf"{_CALL}|[\w)%] ?[*×÷^] ?[\w($€£]|^[\w ]+ [+/] [$€£]?[\d.]+%?$|\$\{{|^\$ |^[$€£]?[\d.]+%? \+ "
    r"|(?i:^if .* then )|.\? .* : "
)
_WITH_A_COLUMN = re.compile(
    r"\d ?%? ?(?:of|x|times|[-+/]) |(?: x| times| plus| minus| ?[+/]| -) ?[$€£]?\d"
)


def refuse_as_test(text: str) -> None:
    """NoFit if a word in a fact's column, which is not in quotes, looks like more than a word."""
    for meaning, pattern in _TESTS:
        if pattern.search(text[:300]):
            raise NoFit(
                f'"{text}" looks like {meaning}, and is not understood: write a test such '
                'as >= 18, [18..65), not(a, b) or contains(?, "a"), or put a name in "quotes"'
            )


def refuse_as_result(text: str, place: Place, *, names_a_column: bool) -> None:
    """InputError if a result that is not in quotes looks like a formula."""
    sentence = len(re.findall(r"[^\W\d]{2,}", text)) > 6
    if not sentence and (
        _FORMULA.search(text[:300]) or (names_a_column and _WITH_A_COLUMN.search(text))
    ):
        raise place.error(
            f'"{text}" looks like a formula, but is not one over the columns: '
            'write one such as = Income * 0.1, or put text in "quotes"'
        )
