"""Gaps, overlaps and rows that can never fire in decision tables, each with example inputs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import islice
from typing import TypeAlias

from askfirst.problem import Const, Definition, Expr, Row, Source, Table, Undefined, Value, op
from askfirst.problem.values import identity
from askfirst.readers.book import Finding
from askfirst.reasoning import GaveUp
from askfirst.reasoning.circuit.terms import bits
from askfirst.reasoning.finding import Question
from askfirst.reasoning.world import World
from askfirst.tools.check.paths import ALWAYS, is_not
from askfirst.tools.check.probe import Probe, case
from askfirst.tools.check.regions import Regions, TooHard

MOST_SHOWN = 20
"""The overlaps reported for one table."""
MOST_GAPS = 5
MAX_PROOFS = 300
"""The questions put to the search about one table whose columns are not plain facts."""
_COST_OF_GIVING_UP = 30

Case: TypeAlias = dict[str, Value]


def table_findings(probe: Probe) -> list[Finding]:
    """The findings in each table, in the order of the file."""
    tables: dict[tuple[Expr, ...], tuple[Definition, Table]] = {}
    for definition in probe.problem.definitions.values():
        # One output of a table is a table too, with the same tests.
        if isinstance(table := definition.expr, Table):
            tables.setdefault(tuple(row.when for row in table.rows), (definition, table))
    findings: dict[Hashable, Finding] = {}
    copies = Counter(id(row.source) for _, table in tables.values() for row in table.rows)
    for definition, table in tables.values():
        # A table has a copy for each call or item. What one copy shows, the rest need not repeat.
        counts: Counter[Hashable] = Counter()
        for finding in _Review(table, definition.source, probe).findings():
            counts[place := (finding.code, table.label, finding.source)] += 1
            # A row is dead only if it is so in every copy.
            copies[id(finding.source)] -= finding.code == "never_fires"
            if finding.code != "never_fires" or not copies[id(finding.source)]:
                findings.setdefault((place, counts[place]), finding)
    return sorted(findings.values(), key=lambda each: (each.source or Source("")).line or 0)


class _Review:
    def __init__(self, table: Table, source: Source | None, probe: Probe) -> None:
        self._table = table
        self._rows = table.rows
        self._source = source
        self._regions = Regions(table, probe.problem)
        self._probe = probe
        self._proofs = 0
        self._cut_short = False

    def findings(self) -> Iterator[Finding]:
        for search in (self._gaps, self._overlaps, self._dead_rows):
            try:
                yield from search()
            except TooHard:
                self._cut_short = True
        if self._cut_short:
            message = f'"{self._table.label}" is too large or too hard to check in full'
            yield Finding("unchecked", f"{message}; some findings may be missed", self._source)

    def _find(self, condition: Expr, *, likely: bool = False) -> World | GaveUp | None:
        self._proofs += 1
        if self._proofs > MAX_PROOFS:
            raise TooHard
        guess = likely and self._probe.finder.fixing(Question(self._probe.node(condition)), {})
        if isinstance(found := guess or self._probe.find(condition), GaveUp):
            self._cut_short = True
            self._proofs += _COST_OF_GIVING_UP
        return found

    def _example(self, box: Sequence[int] | None, *conditions: Expr) -> Case | GaveUp | None:
        """Facts that meet some conditions: a point of their box, if that can be trusted."""
        if box is not None and self._regions.exact:
            return self._regions.example(box)
        found = self._find(condition := op("and", *conditions))
        return self._probe.facts(condition, found) if isinstance(found, World) else found

    def _gaps(self) -> Iterator[Finding]:
        """Inputs that no row matches, where one result is expected and there is no default."""
        table, regions, default = self._table, self._regions, self._table.default
        if table.policy not in ("first", "unique", "any") or not isinstance(default, Const):
            return
        if default.value is not None and not isinstance(default.value, Undefined):
            return
        # A rulebook may keep away from the gaps of a table that it includes.
        reached = ALWAYS if default.value is None else self._probe.paths.get(table, ALWAYS)
        is_exact = regions.exact and reached is ALWAYS
        boxes = regions.uncovered(regions.everywhere, regions.all_rows)
        for box in islice(boxes, MOST_GAPS if is_exact else 1):
            facts = self._example(box if is_exact else None, reached, *_missed(self._rows))
            if isinstance(facts, dict):
                message = f'no row of "{table.label}" matches{case(facts)}'
                yield Finding("gap", message, self._source)

    def _overlaps(self) -> Iterator[Finding]:
        if self._table.policy in ("unique", "any"):
            clashes = self._clashes()
            yield from islice(clashes, MOST_SHOWN)
            if next(clashes, None):
                message = f'"{self._table.label}" has more overlaps than the {MOST_SHOWN} shown'
                yield Finding("overlap", message, self._source)

    def _clashes(self) -> Iterator[Finding]:
        unique, boxes = self._table.policy == "unique", self._regions.boxes
        fault = "only one row may" if unique else "their results differ"
        for at, row in enumerate(self._rows):
            for before in bits(self._regions.rivals(at)):
                other = self._rows[before]
                differ = True if unique else _differ(row.then, other.then)
                if differ is True:
                    both = [a & b for a, b in zip(boxes[at], boxes[before], strict=True)]
                    facts = self._example(both, row.when, other.when)
                else:
                    facts = self._example(None, row.when, other.when, differ) if differ else None
                if isinstance(facts, dict):
                    pair = f'{other.label} and {row.label} of "{self._table.label}"'
                    yield Finding(
                        "overlap", f"{pair} both match{case(facts)}, but {fault}", row.source
                    )

    def _dead_rows(self) -> Iterator[Finding]:
        regions = self._regions
        for at, (row, box) in enumerate(zip(self._rows, regions.boxes, strict=True)):
            rivals = regions.rivals(at) if self._table.policy == "first" else 0
            ahead = [self._rows[each] for each in bits(rivals)]
            is_free = next(regions.uncovered(box, rivals), None) is not None
            if is_free and not regions.exact:
                is_free = self._find(op("and", row.when, *_missed(ahead)), likely=True) is not None
            if is_free:
                continue
            facts = self._example(box, row.when) if ahead else None
            if facts is None:
                reason = "no allowed input passes all of its tests"
            else:
                labels = ", ".join(each.label for each in ahead[:5]) + ", …" * (len(ahead) > 5)
                takes = "takes" if len(ahead) == 1 else "between them take"
                reason = f"{labels} {takes} every case that it matches"
                reason += f", as{case(facts)}" if facts and isinstance(facts, dict) else ""
            message = f'{row.label} of "{self._table.label}" can never fire: {reason}'
            yield Finding("never_fires", message, row.source)


def _missed(rows: Sequence[Row]) -> list[Expr]:
    return [is_not(row.when) for row in rows]


def _differ(one: Expr, other: Expr) -> Expr | bool:
    """Whether two results differ or, if that depends on the facts, the condition that they do."""
    if isinstance(one, Const) and isinstance(other, Const):
        return identity(one.value) != identity(other.value)
    return one is not other and is_not(op("eq", one, other))
