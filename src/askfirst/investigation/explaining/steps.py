"""Each step of a proof about rules, as a line with its sum or its comparison.

A proof keeps the fewest facts, and may so leave a limit or a sum with no value. The facts beneath
such a gap are then put back, and a rule that is still not known is given with its range.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from askfirst.investigation.case import Case, listed
from askfirst.investigation.explaining.clauses import Clause, Clauses, joined, merged
from askfirst.investigation.explaining.values import ProvenValues
from askfirst.investigation.explaining.working import Unwritable, Working
from askfirst.language import tr
from askfirst.problem import Const, Expr, Op, Ref, Row
from askfirst.problem.bounds import Known, split_known
from askfirst.problem.expressions import names, outermost_table
from askfirst.problem.phrases import (
    as_subject,
    capitalised,
    definite,
    is_statement,
    labelled,
)
from askfirst.problem.values import is_number
from askfirst.reasoning import Proof, Step
from askfirst.reasoning.replay import Open

MAX_BESIDE = 60
"""How many rules get a step though the proof did without them."""
MAX_UNKNOWN = 4
MAX_SPARED = 2
"""More limits than this that made no difference go unmentioned."""


@dataclass(slots=True, eq=False)
class WorkedStep:
    """The parts of one step's line."""

    label: str
    shown: str
    """Its value, or its range."""
    sum: str = ""
    """The arithmetic or the source of the value, with what joins it to `shown`."""
    rows: tuple[Row, ...] | None = None
    """The rows that fired, if it is a table."""
    deciding: list[Clause] = field(default_factory=list)
    """For a yes or a no, the clauses that gave it."""
    beside: list[Clause] = field(default_factory=list)
    """The clauses that chose its branches."""
    bites: bool = False
    """A cap or a floor bit at the top of its arithmetic."""
    spared: list[str] = field(default_factory=list)
    terms: list[str] = field(default_factory=list)
    """The names in its arithmetic."""

    def line(self, *, brief: bool = False) -> str:
        """The step as a sentence, less its full stop; if `brief`, with its arithmetic alone."""
        text = labelled(self.label, self.shown) + self.sum
        if self.rows:
            text += ", " + tr("by {rows}", rows=listed([*map(_row_label, self.rows)]))
        elif self.rows is not None:
            text += ", " + tr("as no row matches")
        clauses = [] if brief else merged([*self.deciding, *self.beside])
        if clauses and not (self.sum and clauses[0].minor):
            if self.rows == ():
                form = tr("{result}: {grounds}")
            elif self.sum.startswith(" ="):
                form = tr("{result}, given that {grounds}")
            else:
                form = (
                    tr("{result}, where {grounds}") if self.rows else tr("{result}, as {grounds}")
                )
            text = form.format(result=text, grounds=joined([c.text for c in clauses], most=40))
        if not brief and 0 < len(self.spared) <= MAX_SPARED:
            text += tr("; ") + listed(self.spared)
        return text


def worked_steps(
    case: Case, proof: Proof, known: Known, goals: Sequence[str]
) -> tuple[dict[str, WorkedStep], Known]:
    """The steps by name, each after those it uses, and the facts they name beyond the proof's."""
    facts = split_known(known)[0]
    values = ProvenValues(case, proof, facts)
    steps = _in_order(values, list(values.steps))
    beneath = {name for gap in set(values.gaps) for name in values.replay.unknowns(gap)}
    more = {n: each for n, each in known.items() if n in beneath and n not in proof.given_bounds}
    if not more:
        return steps, {}
    values = ProvenValues(case, proof, facts, more)
    steps = _in_order(values, [name for name in goals if name in values.steps])
    named = set(values.mentioned)
    return steps, {name: each for name, each in more.items() if name in named}


def _in_order(values: ProvenValues, roots: Sequence[str]) -> dict[str, WorkedStep]:
    steps: dict[str, WorkedStep] = {}
    seen, beside = set(), 0
    waiting: list[tuple[str, WorkedStep | None]] = [(name, None) for name in reversed(roots)]
    while waiting:
        name, step = waiting.pop()
        if step is not None:
            steps[name] = step
        elif name not in seen:
            seen.add(name)
            before = len(values.mentioned)
            if name in values.steps:
                step = _worked(values, values.steps[name])
            elif name in values.case.problem.definitions and beside < MAX_BESIDE:
                step, beside = _worked_beside(values, name), beside + 1
            if step is not None:
                waiting.append((name, step))
                waiting += ((used, None) for used in reversed(values.mentioned[before:]))
    return steps


def _worked(values: ProvenValues, step: Step) -> WorkedStep:
    """A step with its working or, if that cannot be written, with the values that it came from."""
    case, body = values.case, values.body(step)
    shown = case.shown(step.name, step.value)
    label = capitalised(values.label(step.name, as_written=True))
    rows = values.fired(body) if step.rows is None and body is not None else step.rows
    if (table := body and outermost_table(body)) and table.rows and not table.rows[0].label:
        rows = None  # It is a rulebook's list, whose rows the author never wrote.
    step = replace(step, rows=rows)
    if step.name in case.resting_on_secrets:
        rows = None  # A row, a sum or a comparison would give the secret away.
    elif body is not None:
        try:
            return _with_working(values, step, body, WorkedStep(label, shown, rows=rows))
        except (Unwritable, RecursionError):
            pass
    found: list[Clause] = []
    for name in step.uses:
        try:
            found += Clauses(Working(values)).value(Ref(name))
        except (Unwritable, RecursionError):
            continue
    return WorkedStep(label, shown, rows=rows, beside=found)


def _worked_beside(values: ProvenValues, name: str) -> WorkedStep | None:
    """A rule that a step names and the proof did without: its value or else its range, if any."""
    body, value = values.case.problem.definitions[name].expr, values(Ref(name))
    uses = tuple(ref.name for ref in values.sources(body))
    if not isinstance(value, Open):
        return _worked(values, Step(name, value, uses))
    reach = Working(values).reach(Ref(name))
    if reach is None or name in values.case.resting_on_secrets:
        return None
    label = capitalised(values.label(name, as_written=True))
    try:
        return _with_working(values, Step(name, 0), body, WorkedStep(label, reach))
    except (Unwritable, RecursionError):
        labels = map(values.label, values.replay.unknowns(body))
        unknown = [f"whether {each}" if is_statement(each) else as_subject(each) for each in labels]
        facts = listed(unknown, most=MAX_UNKNOWN)
        return WorkedStep(label, reach, ", " + tr("depending on {facts}", facts=facts))


def _with_working(values: ProvenValues, step: Step, body: Expr, into: WorkedStep) -> WorkedStep:
    unit = values.case.unit(step.name)
    working = Working(values, unit)
    clauses = Clauses(working)
    if isinstance(step.value, bool):
        into.deciding = clauses.of(body, step.value)
    else:
        reduced = working.reduced(body, unit if is_number(step.value) else None)
        if isinstance(reduced, Ref) and reduced in values.same:
            raise Unwritable
        into.terms = names(reduced)
        if isinstance(reduced, Op):
            into.sum, into.bites = f" = {working.text(reduced)}", reduced in working.bitten
        elif isinstance(reduced, Ref) and isinstance(step.value, str):
            into.deciding = clauses.value(reduced)
        elif label := working.named(reduced)[0]:
            label = as_subject(definite(label) if isinstance(reduced, Const) else label)
            into.sum = ", " + tr("from {label}", label=label)
    into.spared = list(dict.fromkeys(working.spared))
    into.beside = clauses.beside()
    if step.rows is not None and not into.beside:
        into.beside = [each for name in step.uses for each in clauses.value(Ref(name))]
    return into


def _row_label(row: Row) -> str:
    """The readers of tables call a row "row 3" or "rule 3", unless its author has named it."""
    kind, _, place = row.label.partition(" ")
    form = {"row": tr("row {place}"), "rule": tr("rule {place}")}.get(kind)
    return form.format(place=place) if form and place else row.label
