"""Each step of a proof about rules, as a line with its sum or its comparison."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from askfirst.investigation.case import listed
from askfirst.investigation.explaining.clauses import Clause, Clauses, joined, merged
from askfirst.investigation.explaining.values import ProvenValues
from askfirst.investigation.explaining.working import Unwritable, Working
from askfirst.problem import Const, Expr, Op, Ref
from askfirst.problem.phrases import capitalised, definite, is_statement
from askfirst.problem.values import is_number
from askfirst.reasoning import Step
from askfirst.reasoning.replay import Open

MAX_UNKNOWN = 4
MAX_SPARED = 2
"""More limits than this that made no difference go unmentioned."""


@dataclass(slots=True)
class WorkedStep:
    """The parts of one step's line."""

    label: str
    shown: str
    """Its value, or its range."""
    sum: str = ""
    """The arithmetic or the source of the value, with what joins it to `shown`."""
    rows: str = ""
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
        text = f"{self.label}: {self.shown}{self.sum}{self.rows}"
        clauses = [] if brief else merged([*self.deciding, *self.beside])
        if clauses and not (self.sum and clauses[0].minor):
            word = (
                "given that"
                if self.sum.startswith(" =")
                else "where"
                if self.rows.startswith(", by")
                else "as"
            )
            word = ":" if self.rows.startswith(", as") else f", {word}"
            text += f"{word} {joined([each.text for each in clauses], most=40)}"
        if not brief and 0 < len(self.spared) <= MAX_SPARED:
            text += f"; {listed(self.spared)}"
        return text


def worked(values: ProvenValues, step: Step) -> WorkedStep:
    """A step with its working or, if that cannot be written, with the values that it came from."""
    case, body = values.case, values.body(step)
    shown = case.shown(step.name, step.value)
    label = capitalised(values.label(step.name, as_written=True))
    rows = ""
    if step.rows is None and body is not None and (fired := values.fired(body)) is not None:
        step = replace(step, rows=fired)
    if step.rows is not None:
        rows = (
            f", by {listed([row.label for row in step.rows])}"
            if step.rows
            else ", as no row matches"
        )
    if body is not None:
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


def worked_beside(values: ProvenValues, name: str) -> WorkedStep | None:
    """A rule that a step names and the proof did without: its value or else its range, if any."""
    body, value = values.case.problem.definitions[name].expr, values(Ref(name))
    uses = tuple(ref.name for ref in values.sources(body))
    if not isinstance(value, Open):
        return worked(values, Step(name, value, uses))
    reach = Working(values).reach(Ref(name))
    if reach is None:
        return None
    label = capitalised(values.label(name, as_written=True))
    try:
        return _with_working(values, Step(name, 0), body, WorkedStep(label, reach))
    except (Unwritable, RecursionError):
        labels = map(values.label, values.replay.unknowns(body))
        unknown = [f"whether {each}" if is_statement(each) else each for each in labels]
        return WorkedStep(label, reach, f", depending on {listed(unknown, most=MAX_UNKNOWN)}")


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
        into.terms = _names(reduced)
        if isinstance(reduced, Op):
            into.sum, into.bites = f" = {working.text(reduced)}", reduced in working.bitten
        elif isinstance(reduced, Ref) and isinstance(step.value, str):
            into.deciding = clauses.value(reduced)
        elif label := working.named(reduced)[0]:
            into.sum = f", from {definite(label) if isinstance(reduced, Const) else label}"
    into.spared = list(dict.fromkeys(working.spared))
    into.beside = clauses.beside()
    if step.rows is not None and not into.beside:
        into.beside = [each for name in step.uses for each in clauses.value(Ref(name))]
    return into


def _names(expr: Expr) -> list[str]:
    if isinstance(expr, Op):
        return [name for arg in expr.args for name in _names(arg)]
    return [expr.name] if isinstance(expr, Ref) else []
