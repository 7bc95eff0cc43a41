"""Titles, notes and comments, which are passed over only if they cannot bear on a result.

Prose is never obeyed. So prose that gives an amount, makes an exception, or says how to read the
table stops an answer, until it is made a rule or is marked with `#` as only a remark.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from askfirst.readers.literals import singular
from askfirst.readers.sheets import Row
from askfirst.readers.sheets.headings import scale_in
from askfirst.readers.tables.grid import Grid, Place, filled, key, said, tidy
from askfirst.readers.tables.names import is_plain, words_of

_LONGEST = 2_000
_RULES_SAMPLED = 500

_RETIRED = re.compile(
    r"no longer|\bignore|\bdisregard|\bdo(?: not|n'?t) use|\bold (?:rule|rate|price)"
    r"|\bnot (?:yet )?(?:in use|in force|in effect|used|live|active|valid|approved|agreed)\b"
    r"|\b(?:obsolete|deprecated|superseded|discontinued|out of date|replaced by|typo)\b"
)
_RULE_IS_OFF = re.compile(
    r"^\W*(?:old|void|draft|off|inactive|disabled|retired rule|deleted?|cancell?ed"
    r"|(?:test|example)(?: row| only)?)\W*(?:\d|$)|\b(?:withdrawn|removed|expired|ended|suspended"
    r"|paused|on hold|scrapped|abolished|revoked|repealed|proposed|wrong|incorrect|tb[acd])\b"
)
_LIMIT = re.compile(
    r"\b(?:only (?:if|when|for|on|in|with|until|during|appl\w+)|provided|as long as)\b|\w only\W*$"
    r"|^\W*(?:if|when|not (?:for|on|if|when|in|during))\b"
    r"|\b(?:excl|excluding|excludes)\b(?!\W*vat)"
    r"|\b(?:until|till|from|starts?|ends?|expires?)\b.{0,20}\b20\d\d\b"
)
_ORDER = re.compile(
    r"\b(?:add(?:ed|s)? (?:up|together)|summed|cumulative|additive|stack(?:s|able|ed)?"
    r"|all that apply|(?:be|are) combined|(?<!top to )(?<!at the )bottom"
    r"|overrid\w+|precedence|most specific"
    r"|(?:all|every|each) (?:\w+ )?(?:matching|that (?:appl|match|fit)\w+)"
    r"|(?:last|later|lower) (?:match|row|rule|line|one)\w*|(?:sum|total) (?:of )?(?:all|the|every)"
    r"|(?:high|low|cheap|dear|larg|small|bigg|great|strict|b)e(?:st|r)(?: \w+){0,3} "
    r"(?:wins?|appl\w+|counts?)|(?:take|use|pick|whichever is) (?:the )?"
    r"(?:high|low|cheap|dear|larg|small|bigg|great|less|strict|b)e(?:st|r)\b)"
)
_EXCEPTION = re.compile(
    r"\b(?:except|unless|instead|apart from|otherwise|exempt|waived?|doubled?|halved?|tripled?"
    r"|twice|half[ -](?:price|rate)|(?:go|goes|are|is|travels?) free|(?:does|do|will) not apply"
    r"|should (?:be|read|say)|multipl(?:y|ied)|deduct|subtract|capped|round(?:ed)? (?:up|down))\b"
)
_LEGEND = re.compile(
    r"\b(?:blanks?|empty|dash(?:es)?|ticks?|cross(?:es)?|x)\b(?: cells?)?"
    r" ?(?:=|means?\b|is\b|are\b)"
    r"(?! ?[\"']?(?:any|all|no matter|does|don|either|not rel|yes|appl|req))"
    r"|[-–*] ?(?:=|means) ?(?![ \"']*(?:any|all|does|don|either))"
    r"|\b(?:red|grey|gray|yellow|amber|orange|green|blue|pink|bold|italics?|shaded|highlighted"
    r"|greyed|hidden)(?: out)? ?(?:=|means?\b|(?:rows?|cells?|lines?|text|figures?|entries)\b)"
    r"|\b(?:upper|lower|end|limit|bound|range|band)\w*\b.{0,30}\b(?:exclusive|exclude|not includ)"
)
_AMOUNT = re.compile(r"[$€£¥₹] ?\d[\d,.]*|\d[\d,.]* ?(?:%|[$€£]|per ?cent\b|p\b)")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_INCLUDED = re.compile(
    r"\binc(?:l|lud\w+|lusive)?\b\.?[^.;]{0,25}"
    r"|\b(?:was|previously|(?:up|down) from) \S+|\bvat\b[^.;]{0,12}%|\d+% vat"
)
_CITATION = re.compile(
    r"\b(?:19|20)\d\d(?:[-/]\d\d?){0,2}\b|\d\d?[/.-]\d\d?[/.-]\d+|\d[\d ]{6,}"
    r"|\d\d?(?:st|nd|rd|th)? (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"|(?:\b(?:v|version|rev|revision|issue|table|page|p|section|clause|rule|row|item|note|step"
    r"|part|form|ext|no|minute|schedule|appendix|of|year|tel|phone)\.?|[§#]):? ?\d[\d.]*"
    r"|[a-z]\d+|^\W*\d\W"
)
_CONDITION = re.compile(r"\b(?:if|else|others|any other)\b")
_THE_REST = re.compile(
    r"\b(?:any|every)(?:thing|one|where) (?:else|\w+er|above|below|not)\b|\ball other|\bnot listed"
)
_SETS = re.compile(r"[:=] ?[x×+-]?\d[\d.,]*$|[<>≤≥] ?=? ?\d")
_CHANGE = re.compile(
    r"\b(?:add|adds|plus|extra|more|less|off|now|gets?|pays?|raised|reduced|increased?|changed"
    r"|minimum|maximum|always|never|others?|any\w* else|every\w* else)\b"
)


class Remarks:
    """Judges the prose around one table."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid

    def refuse_titles(self, places: Iterable[Place], *, elsewhere: bool = False) -> None:
        """InputError for the first title or note that may bear on the table as a whole.

        A note on a sheet of its own is `elsewhere`, where it may well quote the rules' amounts.
        """
        for place in places:
            text = key(tidy(place.cell)[:_LONGEST])
            if scale := scale_in(text):
                raise place.error(f'the numbers are "{scale}": write them out in full')
            if not self._grid.policy_stated and (found := _ORDER.search(text)):
                raise place.error(
                    f'"{found[0]}" suggests that the first matching row is not the only one to '
                    "count: add a row such as `Hit policy: sum`, or `Hit policy: first`"
                )
            titled = elsewhere or (len(text.split()) < 3 and not re.search("[:=]", text))
            found = _LEGEND.search(text) or (None if elsewhere else _RETIRED.search(text))
            if not text.startswith("#") and (found or (not titled and self._changes(text, set()))):
                raise place.error(
                    f'"{tidy(place.cell)[:200]}" may change what the rules give, but only rules '
                    "count: put it in the rules, or start it with # if it is only a remark"
                )

    def doubt(self, row: Row) -> str | None:
        """Why a rule cannot be trusted, if a remark beside it or a comment on it bears on it."""
        grid = self._grid
        places = [grid.place(row, at) for at in self._aside if isinstance(row.at(at), str)]
        for place in (*places, *comments_on(grid, row)):
            text = key(tidy(place.cell)[:_LONGEST])
            if text.startswith("#"):
                continue
            own = self._said_by(row)
            found = _RETIRED.search(text) or _RULE_IS_OFF.search(text)
            off = found[0].strip() if found else scale_in(text)
            # "Members only" may just say again what the rule tests.
            limited = _LIMIT.search(text) and not _terms(text) & _terms(own)
            if (off and off not in own) or limited or self._changes(text, _numbers(own) | {""}):
                return (
                    f"“{tidy(place.cell)[:200]}” at {place.name} may change its rule: "
                    "put it in the rule, or start it with # if it is only a remark"
                )
        return None

    def _said_by(self, row: Row) -> str:
        """A rule's cells, with the names of the columns that it fills."""
        cells = ((title, said(row.at(at))) for at, title in self._grid.columns.items())
        return " ".join(f"{key(title)} {text}" for title, text in cells if text)

    def _changes(self, text: str, known: set[str]) -> bool:
        """Whether a text makes an exception, or gives an amount other than those `known`."""
        if _EXCEPTION.search(text):
            return True
        text = _INCLUDED.sub(" ", text)
        limits = set() if known else self._limits
        if _numbers(" ".join(_AMOUNT.findall(text))) - known - limits:
            return True
        words = set(map(singular, words_of(text)))
        tests, results = self._words
        if _numbers(_CITATION.sub(" ", text)) - known - limits:
            return bool(
                _CHANGE.search(text) or (not known and (words & tests or _SETS.search(text)))
            )
        ruling = _THE_REST.search(text) or (_CONDITION.search(text) and words & (tests | results))
        return not known and bool(ruling or (words & results and _CHANGE.search(text)))

    @cached_property
    def _limits(self) -> set[str]:
        """The numbers in the table's tests, which a title may well say again."""
        return _numbers(
            " ".join(text for text in self._texts(self._grid.inputs) if not text.isdecimal())
        )

    def _texts(self, columns: Iterable[int]) -> set[str]:
        return {tidy(row.at(at)) for at in columns for row in self._grid.rules[:_RULES_SAMPLED]}

    @cached_property
    def _aside(self) -> list[int]:
        width = max(len(row.cells) for row in self._grid.rules)
        return sorted(set(range(width)).difference(self._grid.columns))

    @cached_property
    def _words(self) -> tuple[set[str], set[str]]:
        """The plain words of the table's tests, and of its results."""
        sides = (self._texts(columns) for columns in (self._grid.inputs, self._grid.outputs))
        tests, results = (set(filter(str.isalpha, _terms(" ".join(texts)))) for texts in sides)
        return tests, results


def said_in(grid: Grid, row: Row) -> Place:
    """A row as one text, in the place of its first cell."""
    texts = filled(row)
    return replace(
        grid.place(row, min(texts)), cell=": ".join(t.rstrip(":") for t in texts.values())
    )


def comments_on(grid: Grid, row: Row) -> list[Place]:
    """The comments that a workbook has on the cells of a row, each in its cell's place."""
    comments = grid.sheet.comments()
    places = (grid.place(row, at) for at in range(len(row.cells) if comments else 0))
    return [
        replace(p, cell=comments[p.row, p.index]) for p in places if (p.row, p.index) in comments
    ]


def _terms(text: str) -> set[str]:
    """The numbers in a text, and the words that are not grammar."""
    words = (word for word in words_of(text) if len(word) > 2 and word not in ("the", "for", "and"))
    return {*map(singular, filter(is_plain, words)), *_NUMBER.findall(text)}


def _numbers(text: str) -> set[str]:
    return {re.sub(r"[.,]00?$|\D", "", number) for number in _NUMBER.findall(text)}
