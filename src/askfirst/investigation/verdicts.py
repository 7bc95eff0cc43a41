"""What the rules and the facts make of a claim."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, datetime, time
from fractions import Fraction
from typing import Any, Literal

from askfirst.investigation.case import Case
from askfirst.investigation.messages import open_lines
from askfirst.investigation.turn import Question, Statement, Turn, copied
from askfirst.language import tr, translatable
from askfirst.problem import CLOCK, Bound, Known, Value, op
from askfirst.problem.display import to_json
from askfirst.problem.domains import admits
from askfirst.problem.items import is_past_the_end
from askfirst.problem.patterns import misfit
from askfirst.readers.claims import CLAIM
from askfirst.reasoning import GaveUp
from askfirst.reasoning.plainness import plainer


@dataclass(frozen=True)
class Verdict:
    """Whether a claim is true in every case that the facts allow, false in all, or neither."""

    status: Literal["proven", "refuted", "open", "conflict"]
    claim: str
    message: str
    reasons: tuple[str, ...] = ()
    assumptions: tuple[str, ...] = ()
    explanation: tuple[str, ...] = ()
    true_if: dict[str, Any] | None = None
    """If it is open: facts, those given among them, that would make it true."""
    false_if: dict[str, Any] | None = None
    question: Question | None = None
    """If it is open, and asking is on: the best question towards deciding it."""
    needs: tuple[str, ...] = ()
    """If it is open: the facts that can bear on it."""
    conflict: tuple[Statement, ...] = ()

    def __str__(self) -> str:
        return self.message

    def to_dict(self) -> dict[str, Any]:
        """The verdict as JSON data."""
        lists = {
            name: list(getattr(self, name))
            for name in ("reasons", "assumptions", "explanation", "needs")
        }
        return copied(
            vars(self)
            | lists
            | {"question": self.question and self.question.to_dict()}
            | {"conflict": [vars(each) for each in self.conflict]}
        )


def verdict(case: Case, claim: str, known: Known, turn: Turn, today: date) -> Verdict:
    """The verdict that a served turn gives, where the case's one goal is the claim."""
    if turn.family == "contradiction":
        clash = tuple(each.text for each in turn.conflict)
        message = "\n".join([tr("These cannot all be true:"), *(f"- {each}" for each in clash)])
        return Verdict("conflict", claim, message, clash, turn.assumptions, conflict=turn.conflict)
    if turn.answers:
        working = turn.reasons, turn.assumptions, turn.explanation
        if turn.answers[0].value is True:
            return Verdict("proven", claim, tr("Proven."), *working)
        return Verdict("refuted", claim, tr("Refuted."), *working)
    if turn.family in ("limit_reached", "undefined_result"):
        return Verdict("open", claim, turn.message, (turn.message,))
    test, reasoner = case.problem.goals[0].expr, case.reasoner
    needs = reasoner.needs(known)
    true_if = reasoner.witness(test, known)
    false_if = reasoner.witness(op("not", test), known)
    if false_if is None and not isinstance(world := reasoner.other(known, test, [True]), GaveUp):
        false_if = world and {slot: world[slot] for slot in needs}  # It has no value there.
    cases, lines = [], []
    if true_if is None:
        lines.append(tr("In every case it is false, or rests on something that does not apply."))
    for way, truth, line in (
        (true_if, True, translatable("It is true with {facts}.")),
        (false_if, False, translatable("It is not true with {facts}.")),
    ):
        new = _plainest(case, known, way, truth, today) if isinstance(way, dict) else None
        facts = {**known, **(new or {})}
        facts = {slot: value for slot, value in facts.items() if not is_past_the_end(slot, facts)}
        given = {s: _given(case, s, v) for s, v in facts.items() if s not in CLOCK}
        cases.append(given if new else None)
        if new:
            said = (
                case.statement(slot, value, new) for slot, value in new.items() if slot in facts
            )
            lines.append(tr(line, facts=tr("; ").join(said)))
    lines = lines or open_lines(case, reasoner.prospects(known), {})
    message = "\n".join([tr("Open."), turn.question.text if turn.question else turn.message])
    return Verdict(
        "open", claim, message, tuple(lines), (), (), cases[0], cases[1], turn.question, needs
    )


def _plainest(
    case: Case, known: Known, way: dict[str, Value], truth: bool, today: date
) -> dict[str, Value] | None:
    """The solver's new facts in values that a person could give, if they are proven to do."""
    variables = case.problem.variables
    new = {s: v for s, v in way.items() if s not in known or isinstance(known[s], Bound)}

    def will_do(facts: dict[str, Value]) -> bool:
        bounds = ((known[s], v) for s, v in facts.items() if s in known)
        fits = all(admits(variables[s], v) for s, v in facts.items())
        fits = fits and all(value in bound for bound, value in bounds)  # type: ignore[operator]
        settled = case.reasoner.settled({**known, **facts}) if fits else None
        return isinstance(settled, dict) and CLAIM in settled and (settled[CLAIM] is True) == truth

    new = plainer(new, variables, today, will_do)
    # The solver knows nothing of patterns, so its text may be one that nobody could give.
    misfits = (misfit(variables[s], v) for s, v in new.items() if isinstance(v, str))
    clocks = (v for s, v in new.items() if variables[s].shape in ("time", "datetime"))
    can_be_given = not any(misfits) and all(isinstance(v, time | datetime) for v in clocks)
    return new if can_be_given and will_do(new) else None


def _given(case: Case, slot: str, value: Value | Bound) -> Any:
    """A value as `facts` takes it, with nothing rounded."""
    if isinstance(value, Bound):
        return case.shown(slot, value)
    is_rounded = isinstance(value, Fraction) and Fraction(repr(to_json(value))) != value
    return str(value) if is_rounded else to_json(value)
