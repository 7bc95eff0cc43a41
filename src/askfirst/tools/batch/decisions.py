"""A case for some rules, decided without a Turn. Its reason names rules and rows, not a proof."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from datetime import date
from typing import cast

from askfirst.asking.delivery import Terminal
from askfirst.investigation.case import Case as Rules
from askfirst.investigation.case import listed
from askfirst.investigation.explanation import outline
from askfirst.investigation.messages import settled_lines
from askfirst.problem import Bound, Ref, Undefined, Value
from askfirst.problem.expressions import names
from askfirst.problem.values import identity
from askfirst.readers.keys import check_key
from askfirst.reasoning import Proof, Step
from askfirst.reasoning.decide import Outcome
from askfirst.runtime.deciding import CaseDecider, Decision
from askfirst.tools.batch.cases import Case
from askfirst.tools.batch.results import Result, value_cell

MAX_REMEMBERED = 4096
"""How many distinct results are kept, so that rows which come out alike are worded once."""


class RowDecider:
    """Gives the Result of a case that is answered or lacks a fact; None if it takes a Turn."""

    def __init__(
        self,
        rules: Rules,
        today: date,
        *,
        asking: bool,
        tell_sinks: Callable[[Case], object] | None,
    ) -> None:
        """`tell_sinks` gets the first case that lacks each fact, to write its question down."""
        self._tell_sinks = tell_sinks
        self._rules = rules
        self._decide = CaseDecider(rules, today, asking=asking)
        self._tables = rules.decider.tables()
        definitions = rules.problem.definitions
        self._uses: dict[str, list[str]] = {}
        """For each goal that is no table, the names that its rule mentions."""
        for name, goal in rules.goals.items():
            named = isinstance(goal.expr, Ref) and goal.expr.name == name and name in definitions
            if name not in self._tables:
                self._uses[name] = names(definitions[name].expr if named else goal.expr)
        self._mentioned = {*self._tables, *(n for uses in self._uses.values() for n in uses)}
        says = (text for goal in rules.goals.values() for _, text in goal.say)
        self._by_rows = not any("{" in text for text in says) and all(
            self._tables.keys() >= set(uses) for uses in self._uses.values()
        )
        """Whether goals, tables' values and the rows that fired are all that a reason rests on."""
        self._inner = [name for name in self._tables if name not in rules.goals]
        self._remembered: dict[Hashable, Result] = {}
        self._unasked: set[tuple[str, ...]] = {(name,) for name in rules.problem.variables}

    def __call__(self, case: Case) -> Result | None:
        known = self._decide.read({} if case.facts is None else case.facts)
        if Bound in map(type, known.values()):
            return None  # A Turn says which bounds an answer rests on.
        facts = cast("Mapping[str, Value]", known)
        outcome = self._rules.decider.decide(facts)
        if (memo := outcome.memo) is not None and self._by_rows and not case.keyed:
            key = (*map(identity, outcome.settled.values()), *map(memo.get, self._tables.values()))
            if self._inner:  # A row's result may be a formula.
                key += (*map(identity, self._rules.decider.recall(memo, self._inner).values()),)
            if (result := self._remembered.get(key)) is None:
                if len(self._remembered) >= MAX_REMEMBERED:
                    self._remembered.clear()
                result = self._remembered[key] = self._answered(facts, outcome, "answered")
            return result
        decision = self._decide.decision(facts, outcome)
        if decision.needs:
            result = self._lacking(facts, outcome, decision)
            if result and self._tell_sinks and decision.needs in self._unasked:
                self._unasked.remove(decision.needs)
                self._tell_sinks(case)
            return result
        # A Turn says which requirements an answer rests on.
        if decision.family or (memo is None and self._rules.problem.constraints):
            return None
        if case.key is None:
            return self._answered(facts, outcome, "not checked" if case.keyed else "answered")
        units = [goal.unit for goal in self._rules.problem.goals]
        right = check_key(case.key, list(outcome.settled.values()), units) == "right"
        return self._answered(facts, outcome, "key right") if right else None

    def decision(self, case: Case) -> Decision:
        """The case as `Engine.decide` gives it."""
        return self._decide(case.facts or {})

    def _answered(self, facts: Mapping[str, Value], outcome: Outcome, verdict: str) -> Result:
        rules, settled, memo = self._rules, outcome.settled, outcome.memo
        steps = []
        if memo is not None:
            value = rules.decider.recall(memo, self._mentioned)
            for name, table in self._tables.items():
                if name in value:
                    steps.append(Step(name, value[name], rows=memo.get(table)))
            for name, uses in self._uses.items():
                used = rules.decider.used(name, facts, memo)
                steps.append(Step(name, settled[name], tuple(n for n in uses if n in used)))
            facts = {**facts, **value}
        proof = Proof(tuple(steps), (), ())
        lines = settled_lines(rules, settled, facts, proof)
        how = outline(rules, steps, facts) if steps else ["The empty cells make no difference."]
        # A step that begins with a goal's own statement takes its place.
        said = [line for line in lines if not any(step.startswith(line[:-1]) for step in how)]
        cells = (*map(value_cell, settled.values()), " ".join([*said, *how]), verdict)
        return Result(verdict, "\n".join(lines), cells, None, True)

    def _lacking(
        self, facts: Mapping[str, Value], outcome: Outcome, decision: Decision
    ) -> Result | None:
        rules, settled = self._rules, outcome.settled
        if decision.terminal is Terminal.QUESTION_NEEDED:
            return None
        if any(isinstance(value, Undefined) for value in settled.values()):
            return None
        needs = listed([f"“{rules.label(name, facts)}”" for name in decision.needs], most=6)
        lines = settled_lines(rules, settled, facts, Proof((), (), ()))
        lines.append(f"{'The rest' if settled else 'The answer'} depends on {needs}.")
        answers = (value_cell(settled[name]) if name in settled else None for name in rules.goals)
        verdict = "fact missing"
        return Result(verdict, "\n".join(lines), (*answers, " ".join(lines), verdict), None)
