"""What each column of a table is: a fact, a result, a remark, or the margin of rule numbers."""

from __future__ import annotations

import re
import unicodedata

from askfirst.readers.sheets.headings import scale_in
from askfirst.readers.tables.grid import ANYTHING, Grid, filled, is_name, key, said, tidy
from askfirst.readers.tables.headers import fact_name, marked_results
from askfirst.readers.tables.settings import policy_named, set_policy, states_policy

NO_TABLE = "it needs a header row, with the facts and then `Result: name`, and a rule under it"

_NOTE = re.compile(r"(?:note|comment|annotation)s? ?:.*|# ?(?:note|comment)s?", re.IGNORECASE)
_REMARK = re.compile(
    r"_?(?:(?:rule|internal|my|our|other|additional|staff) )?"
    r"(?:note|comment|annotation|remark|description|desc|rationale)(?:s|\(s\))?(?: ?\d| ?[(/&].*)?"
    r"|rule id|_id|n\.?b\.?|fyi"
    r"|notas?|observa(?:ciones|ções)|hinweise?|anmerkung(?:en)?|uwagi|toelichting"
    r"|bemerkung(?:en)?|kommentar|commentaires?|remarques?|opmerking(?:en)?",
    re.IGNORECASE,
)
_AFTER_RESULTS = re.compile(
    r"reason|why|explanation|justification|details?|info|examples?|source|ref(?:erence)?|owner"
    r"|author|(?:policy|legal) (?:ref(?:erence)?|basis)|(?:last|date) \w+ed"
    r"|(?:last )?\w+ed (?:by|on)",
    re.IGNORECASE,
)
_UPKEEP = re.compile(
    r"last (?:reviewed|checked)(?: by| on)?|(?:last |date )?(?:updated|modified|edited)(?: by| on)?"
)
"""Who looked after a rule, or when. "Reviewed by" alone may be what a table decides."""
_ENDS_IN_NOTES = re.compile(r"\b(?:note|comment|remark|tip|hint|reminder|memo|aside)s?$")
_RULE_LABEL = re.compile(r"#|rule ?(?:s|no|nr|num|number|#|id|name|ref|label)?\.?|ruletable")
_MAY_NUMBER = ("", "no", "no.", "nr", "nr.", "id", "ref", "row", "line", "seq", "order", "s/n")
_POLICY_WORDS = ("unique", "first", "collect", "rule order", "output order")
_TEST = re.compile(r"[<>≤≥≠]|[\[(\]].*\.\.|not ?\(")
_GORULES_OUTPUT = "63546c"
"""The colour of an output's header in the workbooks that the GoRules editor saves."""


def find_columns(grid: Grid) -> None:
    """Fill in the grid's inputs, outputs and margin, and any policy that its header states."""
    titles = {
        at: unicodedata.normalize("NFC", tidy(grid.header.at(at)))
        for at in range(max(len(row.cells) for row in (grid.header, *grid.rules)))
    }
    remarks = {at for at, role in grid.roles.items() if role == "remark"}
    grid.outputs = marked_results(grid.header) or _drawn_results(grid, titles, remarks)
    grid.marked = bool(grid.outputs)
    empty = [at for at, title in titles.items() if not title and not any(grid.texts(at).values())]
    for at, title in titles.items():
        if at in grid.outputs or at in remarks or at in empty or _NOTE.fullmatch(title):
            continue
        if not (_is_margin(grid, at, title) or _is_jotted(grid, at)):
            grid.inputs[at] = fact_name(title) if grid.marked else title
    _drop_remarks(grid)
    for at, title in grid.inputs.items():
        if not title.strip("#"):
            row = next(row for row in (*grid.rules, grid.header) if row.at(at) is not None)
            raise grid.place(row, at).error(
                "its column has no header; head it `Note:` if it is a remark"
            )
    if not grid.marked and grid.inputs:
        grid.outputs = dict([grid.inputs.popitem()])
    _check_columns(grid, empty)


def _is_jotted(grid: Grid, index: int) -> bool:
    """Whether a column past the header's last has only a remark here and there."""
    header, texts = grid.header, grid.texts(index).values()
    # In CSV, a cell past the header's own commas is likelier a part of the one before it.
    shifted = grid.sheet.separator and index >= header.written
    prose = all(is_name(text) for text in texts if text) and "" in texts
    return index >= len(header.cells) and prose and not shifted


def _drawn_results(grid: Grid, titles: dict[int, str], remarks: set[int]) -> dict[int, str]:
    """The results that a banner, double lines or a tool's colours show. Adds to `remarks`."""
    header = grid.header
    named = [at for at, title in titles.items() if title]
    lines = [
        at for at in named[1:] if header.look(at).double_left or header.look(at - 1).double_right
    ]
    if grid.roles:
        results = [at for at in named if grid.roles.get(at) == "result"]
    elif 0 < len(lines) <= 2 and (
        len(named) > 3 or len(lines) == 1 or policy_named(titles[named[0]])
    ):
        grid.bordered = True
        end = lines[1] if len(lines) > 1 else len(titles)
        results = [at for at in named if lines[0] <= at < end]
        remarks.update(at for at in named if at >= end)
    else:
        results = [at for at in named if header.look(at).fill == _GORULES_OUTPUT]
    while len(results) > 1 and _REMARK.fullmatch(titles[results[-1]]):
        remarks.add(results.pop())
    return {at: titles[at] for at in results}


def _is_margin(grid: Grid, index: int, title: str) -> bool:
    """Whether a column only numbers or names the rules, or states their hit policy."""
    word, unbannered = key(title), grid.roles.get(index) == ""
    known = word in (*_MAY_NUMBER, "hit policy", "unnamed: 0") or _RULE_LABEL.fullmatch(word)
    if not (known or unbannered or policy_named(title) or states_policy(title)):
        return False
    top = grid.place(grid.header, index)
    labels = [tidy(row.at(index)).rstrip(".") for row in grid.rules]
    first = not grid.inputs and grid.margin is None
    if first and (not labels[0] or labels[0] == title or "allowed" in key(labels[0])):
        del labels[0]  # It may be beside a row of allowed values.
    given = [label for label in labels if label]
    if word == "hit policy" and given:
        set_policy(grid, top, given[0])
        return True
    # Beside real names, `U` or `Rule` over 1, 2, 3 is a margin; beside `B`, it is a fact.
    named = _has_named_facts(grid, beside=index) or grid.bordered or bool(grid.roles)
    counts = named and _count_up(given)
    distinct = len(set(given)) == len(given) and all(said(t) and not _TEST.match(t) for t in given)
    spelt = word.startswith(_POLICY_WORDS) or (title.isupper() and counts and grid.marked)
    corner = first and policy_named(title) and (len(title) <= 2 or spelt)
    over_labels = counts or (named and distinct and _are_labels(given))
    names_rules = _RULE_LABEL.fullmatch(word) and distinct and (named or title == "#")
    numbers_rules = counts and word in _MAY_NUMBER and (first if title else given[:1] != ["10"])
    if states_policy(title) or (corner and (over_labels or title[1:] in ("+", "<", ">", "#"))):
        set_policy(grid, top, title)
    elif first and not title and grid.bordered:
        set_policy(grid, top, "unique")
    elif not (unbannered or names_rules or numbers_rules or title == "Unnamed: 0"):
        return False
    grid.margin = index if first else grid.margin
    return True


def _count_up(labels: list[str]) -> bool:
    """Whether labels are 1, 2, 3 or 10, 20, 30 or R1, R2, R3."""
    numbers = [
        re.fullmatch(r"(?:r|rule ?|#)?-?(\d{1,6})", label, re.IGNORECASE) for label in labels
    ]
    counted = [int(found[1]) if found else None for found in numbers]
    steps = ((0, 1), (1, 1), (10, 10))
    return any(counted == [first + step * n for n in range(len(labels))] for first, step in steps)


def _are_labels(labels: list[str]) -> bool:
    if all(label.isdecimal() and len(label) < 6 for label in labels):
        return labels == sorted(labels, key=int) and labels[0] in ("1", "10")
    return len(labels) > 1 and not any(key(label) in ("yes", "no", "y", "n") for label in labels)


def _has_named_facts(grid: Grid, *, beside: int) -> bool:
    results = grid.outputs or [len(grid.header.cells) - 1]
    names = [text for at, text in filled(grid.header).items() if at not in (beside, *results)]
    return any(len(name) > 1 for name in names)


def _drop_remarks(grid: Grid) -> None:
    """Leave out columns headed Notes, Description and the like, unless the table needs them."""
    needed = 1 if grid.marked else 2
    for at, title in reversed(list(grid.inputs.items())):
        others = [index for index in grid.inputs if index != at]
        if len(others) < needed:
            return
        last = at > max(grid.outputs or others)
        if _REMARK.fullmatch(title) and not last:
            remark = _is_prose(grid, at)
        elif _REMARK.fullmatch(title):
            # With no mark, the column before it has to be the result, and so cannot hold tests.
            remark = grid.marked or not _holds_tests(grid, others[-1])
        elif not grid.marked:
            remark = last and _follows_the_result(grid, at, others[-1])
        else:
            sandwiched = last and others[0] < min(grid.outputs)
            remark = sandwiched and _may_head_remarks(title) and not _holds_tests(grid, at)
        if remark:
            del grid.inputs[at]


def _may_head_remarks(title: str) -> bool:
    return bool(_AFTER_RESULTS.fullmatch(title) or _ENDS_IN_NOTES.search(key(title)))


def _follows_the_result(grid: Grid, index: int, before: int) -> bool:
    """Whether an unmarked last column is remarks: upkeep, or what only some rules have."""
    title, texts = key(grid.inputs[index]), grid.texts(index).values()
    results = grid.texts(before).values()
    if _holds_tests(grid, before) or "" in results:
        return False
    if _UPKEEP.fullmatch(title):
        return True
    remarks = "" in texts and all(is_name(text) and len(text) > 2 for text in texts if text)
    amounts = all(re.fullmatch(r"[$€£]\d[\d.,]*|\d+\.\d+%?|\d+%", text) for text in results)
    return title == "why" or (remarks and amounts) or (_may_head_remarks(title) and "" in texts)


def _holds_tests(grid: Grid, index: int) -> bool:
    texts = grid.texts(index).values()
    open_ended = not said(grid.rules[-1].at(index)) and len(grid.rules) > 1
    catch_all = open_ended and not any(
        tidy(grid.rules[-1].at(at)).strip("-–—*") for at in grid.inputs if at < index
    )
    return any(_TEST.match(text) for text in texts) or (catch_all and not grid.marked)


def _is_prose(grid: Grid, index: int) -> bool:
    """Whether a column among the facts is remarks. One headed Description may be a fact."""
    texts = [text for row in grid.rules if (text := tidy(row.at(index)))]
    if "desc" not in key(grid.inputs[index]):
        return all(map(is_name, texts)) or any(len(text.split()) > 2 for text in texts)
    wordy = 2 * sum(len(text.split()) > 1 for text in texts) >= len(texts)
    return wordy and len(set(texts)) == len(texts) and not any(text in ANYTHING for text in texts)


def _check_columns(grid: Grid, empty: list[int]) -> None:
    if not grid.inputs and not grid.bordered:
        raise grid.error(0, f"the table has no column of facts: {NO_TABLE}")
    columns, seen = grid.columns, set()
    for gap in empty:
        sides = [[at for at in columns if (at < gap) is left] for left in (True, False)]
        if all(len(side) > 1 and (not grid.marked or side[-1] in grid.outputs) for side in sides):
            second = "a second table starts here: put it under the first, or on a sheet of its own"
            raise grid.error(min(sides[1]), second)
    for index, title in columns.items():
        place = grid.place(grid.header, index)
        if title == "-" or title[0] in "<>≤≥" or not (grid.marked or re.search(r"[^\W\d]", title)):
            raise place.error(f'"{title}" is not the name of a column: {NO_TABLE}')
        if scale := scale_in(title):
            raise place.error(f'the numbers are in "{scale}": write them out in full')
        if grid.header.look(index).struck:
            raise place.error(f'"{title}" is struck out: delete the column, or clear the line')
        if index in grid.outputs:
            if key(title) in seen:
                raise place.error(f'two results are called "{title}"')
            if title == "Execute" and grid.bordered:
                raise place.error("a table cannot Execute another: use its result as a column")
            seen.add(key(title))
