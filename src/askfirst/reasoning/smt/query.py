"""Ask Z3 for a model of the premises, then confirm it by evaluating."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from askfirst.problem.evaluate import Evaluation
from askfirst.reasoning.outcomes import GaveUp
from askfirst.reasoning.premises import Premises
from askfirst.reasoning.replay import Replay
from askfirst.reasoning.smt.encoding import Encoding
from askfirst.reasoning.smt.script import FALSE, TRUE, Script
from askfirst.reasoning.smt.solver import TOO_HARD, Solver
from askfirst.reasoning.smt.symbols import Kind, Model, Symbol, Symbols
from askfirst.reasoning.world import World

NAME_EFFORT = 25
"""About what each name in a script is charged, so that one too dear to check is not finished."""
MAX_REFINEMENTS = 24
"""How often one search may learn about operators that have no encoding."""


class Query:
    """One formula over one or more copies of the unknown variables."""

    def __init__(self, premises: Premises, solver: Solver) -> None:
        self.premises = premises
        self.script = Script(solver.effort // NAME_EFFORT)
        self.symbols = Symbols(self.script)
        self.replay = Replay(premises.facts, premises.problem.definitions)
        self._solver = solver
        self._copies: list[Encoding] = []
        self._results: dict[object, Symbol] = {}
        self._lessons: set[str] = set()

    def fresh(self, name: str) -> Symbol:
        """A new copy of one variable."""
        return self.symbols.variable(self.premises.variable(name))

    def encoding(self, unknown: Callable[[str], Symbol]) -> tuple[Encoding, str]:
        """A copy of the variables, and the formula that the constraints hold of it."""
        encoding = Encoding(self.symbols, self.replay, unknown, self._results)
        constraints = (encoding(each.expr)[Kind.TRUE] for each in self.premises.constraints)
        return encoding, self.script.all(constraints)

    def world(self, unknown: Callable[[str], Symbol] | None = None) -> Encoding:
        """A copy of the variables that satisfies the constraints, and that `find` will return."""
        encoding, consistent = self.encoding(unknown or self.fresh)
        self.script.given(consistent)
        self._copies.append(encoding)
        return encoding

    def find(
        self, claim: str, confirm: Callable[..., bool], *, quantified: bool = False
    ) -> list[World] | GaveUp | None:
        """Worlds of which the claim holds, and whose evaluations `confirm` accepts."""
        for _ in range(MAX_REFINEMENTS):
            formula = self.script.with_givens(claim)
            self._solver.effort -= self.script.size
            if formula == FALSE:
                return None
            model: Model | GaveUp | None = dict.fromkeys(dict(self.script.unknowns), 0)
            if formula != TRUE:
                text = self.script.text(formula)
                model = self._solver.model(text, self.script.unknowns, quantified=quantified)
            if model is None or isinstance(model, GaveUp):
                return model
            worlds = [self._read(copy, model) for copy in self._copies]
            evaluations = [self.premises.hold_in(world) for world in worlds]
            if all(evaluations) and confirm(*evaluations):
                return worlds
            if not self._learn(worlds):
                break
        return TOO_HARD

    def _read(self, copy: Encoding, model: Model) -> World:
        values = {name: symbol.read(model) for name, symbol in copy.variables.items()}
        return World({**self.premises.facts, **values}, self.premises.problem.variables)

    def _learn(self, worlds: Sequence[World]) -> bool:
        """Tell Z3 what the unencoded operators really give in these worlds; False if it knew."""
        script, symbols = self.script, self.symbols
        before = len(self._lessons)
        for copy, world in zip(self._copies, worlds, strict=True):
            evaluation = Evaluation(world, self.premises.problem.definitions)
            for application in copy.applications:
                values = map(evaluation, application.parts)
                here = map(symbols.same, application.args, map(symbols.constant, values))
                result = symbols.constant(evaluation(application.expr))
                if Kind.UNDEFINED in result.guards.keys() - application.result.guards.keys():
                    continue
                lesson = script.implies(script.all(here), symbols.same(application.result, result))
                if lesson not in self._lessons:
                    self._lessons.add(lesson)
                    script.given(lesson)
        return len(self._lessons) > before
