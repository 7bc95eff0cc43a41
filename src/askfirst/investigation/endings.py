"""The ways in which a turn ends without a question: answered, in conflict, or stopped."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import field, replace
from typing import Any

from askfirst.asking.band_forms import band_texts, set_aside_lines
from askfirst.asking.limitation import MissingSlot
from askfirst.behaviour import Outcome
from askfirst.investigation import messages
from askfirst.investigation.case import Case, listed
from askfirst.investigation.explanation import assumptions, explain, quoted
from askfirst.investigation.narrowing import banded
from askfirst.investigation.state import State
from askfirst.investigation.turn import Answer, GoalState, Mark, SetAside, Statement, Turn
from askfirst.language import tr, tr_n
from askfirst.problem import CLOCK, Constraint, Lesson, Source, Undefined, Unreadable, Value
from askfirst.readers.keys import KeyVerdict, check_key
from askfirst.readonly import readonly
from askfirst.reasoning import Conflict, GaveUp, Proof
from askfirst.reasoning.requirements import undefined_requirement

_NO_PROOF = Proof((), (), ())


@readonly
class Ending:
    """All that a finished turn says. `family` is None when it is an answer."""

    outcome: Outcome
    family: str | None
    message: str
    goals: tuple[GoalState, ...] = ()
    settled: Mapping[str, Value] = field(default_factory=dict)
    proof: Proof | None = None
    answers: tuple[Answer, ...] = ()
    conflict: tuple[Statement, ...] = ()
    explanation: tuple[str, ...] = ()
    assumptions: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()
    key: KeyVerdict | None = None
    lacking: bool = False
    lessons: tuple[Lesson, ...] = ()
    set_aside: tuple[SetAside, ...] = ()
    reasons: tuple[str, ...] = ()
    next_steps: tuple[str, ...] = ()

    def details(self) -> dict[str, Any]:
        """Those of its fields that a Turn has too, but for the message."""
        return {name: getattr(self, name) for name in _DETAILS}


_DETAILS = Ending.__annotations__.keys() & Turn.__annotations__.keys() - {"message"}


def unreadable(text: Unreadable) -> Ending:
    """The text gave no Problem."""
    marks = (Mark(start, end, "unread") for start, end in _spans(text.sources))
    return Ending("exhausted", text.family, text.reason, marks=tuple(marks), lessons=text.lessons)


def gave_up(case: Case, stop: GaveUp) -> Ending:
    """The reasoner claimed nothing."""
    message = {
        "effort": tr("This takes more work to prove than the limit allows, so I give no answer."),
        "unverified": tr("I could not confirm a result by a second method, so I give none."),
    }[stop.cause]
    return Ending("exhausted", "limit_reached", message, messages.goal_states(case, {}, {}))


def in_conflict(case: Case, state: State, conflict: Conflict) -> Ending:
    """Statements clash, unless it is only that a requirement has no value."""
    if undefined := undefined_requirement(case.problem, state.known):
        goals = messages.goal_states(case, {}, {})
        return Ending("exhausted", "undefined_result", messages.undefined(*undefined), goals)
    said = [c for c in conflict.constraints if c.kind in ("stated", "requirement")]
    implicit = [c for c in conflict.constraints if c not in said]
    assumed = assumptions(case, Proof((), (), tuple(implicit), conflict.bounds), state.facts)
    statements = _statements(case, state, (*conflict.facts, *conflict.given_bounds), said)
    statements = statements or _statements(case, state, (), implicit)
    lines = [
        tr_n("This cannot be true:", "These cannot all be true:", len(statements) or 1),
        *(f"- {statement.text}" for statement in statements),
        *assumed,
    ]
    if any(statement.slot for statement in statements):
        lines.append(tr("Change one of your answers to go on."))
    return Ending(
        "conflict",
        "contradiction",
        "\n".join(lines),
        messages.goal_states(case, {}, {}),
        conflict=statements,
        assumptions=assumed,
        marks=tuple(Mark(*span, "conflict") for span in _spans(c.source for c in said)),
    )


def concluded(case: Case, state: State, settled: Mapping[str, Value], key: object) -> Ending:
    """Nothing more will be asked: an answer if every goal has a value, else what is known."""
    facts, variables = state.facts, case.problem.variables
    proof = case.reasoner.proof(state.known, list(settled)) if settled else _NO_PROOF
    unsettled = len(settled) < len(case.goals)
    prospects = case.reasoner.prospects(state.known) if unsettled else {}
    lines = messages.settled_lines(case, settled, facts, proof)
    lines += messages.open_lines(case, prospects, facts)
    rejected = (variables[name] for name, value in facts.items() if value is False)
    if case.problem.model and any(each.family == "unconfirmed_reading" for each in rejected):
        lines = ["The model misread the problem, so there is no answer. Try other words."]
    needs = {slot for prospect in prospects.values() for slot in prospect.needs} & state.skipped
    slots = (MissingSlot(variables[slot], "") for slot in state.dealt_with if slot in needs)
    wanted = [(case.label(s.variable.name, facts), banded(case, state, s, settled)) for s in slots]
    lines += set_aside_lines(wanted)
    set_aside = tuple(SetAside(s.variable.name, label, band_texts(s)) for label, s in wanted)
    family = "underdetermined" if unsettled else None
    if any(isinstance(value, Undefined) for value in settled.values()):
        family = "undefined_result"
    steps, reasons = explain(case, proof, state.known, settled) if settled else ((), ())
    ending = Ending(
        "exhausted" if family else "answered",
        family,
        "\n".join(lines) or tr("The facts given do not settle the answer."),
        messages.goal_states(case, settled, prospects),
        settled,
        proof,
        ()
        if family
        else tuple(messages.answer(case, g, settled[n]) for n, g in case.goals.items()),
        explanation=steps,
        reasons=reasons,
        next_steps=() if family else messages.next_steps(case, settled, facts, proof),
        assumptions=assumptions(case, proof, facts),
        marks=story_marks(case, proof),
        set_aside=set_aside,
        lacking=family == "underdetermined",
    )
    return ending if family or key is None else _against_key(case, state, ending, proof, key)


def story_marks(case: Case, proof: Proof = _NO_PROOF) -> tuple[Mark, ...]:
    """Where a word problem asks its question, and the words that the proof used."""
    if not case.is_story:
        return ()
    used = _spans(c.source for c in proof.constraints if c.kind == "stated")
    asked = _spans(goal.source for goal in case.problem.goals)
    return (*(Mark(*span, "used") for span in used), *(Mark(*span, "goal") for span in asked))


def _against_key(case: Case, state: State, ending: Ending, proof: Proof, key: object) -> Ending:
    values = [ending.settled[name] for name in case.goals]
    units = [goal.unit for goal in case.problem.goals]
    verdict = check_key(key, values, units, text=case.problem.title if case.is_story else "")
    written = ", ".join(map(str, key)) if isinstance(key, list) else key
    if verdict != "wrong":
        remark = {
            "right": tr("The key, {key}, agrees.", key=written),
            "rounded": tr("The key, {key}, agrees, once rounded.", key=written),
            "unclear": tr("The key, {key}, was not checked.", key=written),
        }
        message = f"{ending.message}\n{remark[verdict]}"
        return replace(ending, key=verdict, message=message)
    stated = [c for c in proof.constraints if c.kind == "stated"]
    proven = listed([answer.shown for answer in ending.answers])
    return replace(
        ending,
        outcome="conflict",
        family="wrong_key",
        message=tr("The key says {key}, but the facts give {answer}.", key=written, answer=proven),
        answers=(),
        conflict=(
            *_statements(case, state, (*proof.facts, *proof.given_bounds), stated),
            Statement(None, tr("The key says {key}.", key=written)),
        ),
        key=verdict,
    )


def _statements(
    case: Case, state: State, slots: Iterable[str], constraints: Iterable[Constraint]
) -> tuple[Statement, ...]:
    facts, known = state.facts, state.known
    said = (Statement(None, c.text if case.is_story else quoted(case, c)) for c in constraints)
    given = (
        Statement(None if s in CLOCK else s, case.statement(s, known[s], facts)) for s in slots
    )
    return tuple(dict.fromkeys([*said, *given]))


def _spans(sources: Iterable[Source | None]) -> list[tuple[int, int]]:
    return sorted({(s.start, s.end) for s in sources if s and s.start is not None and s.end})
