"""Questions to the reasoner, within one budget for the whole check."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace

from askfirst.problem import Constraint, Expr, Problem, Ref, Value
from askfirst.problem.display import show
from askfirst.problem.expressions import children
from askfirst.reasoning import GaveUp, Reasoner

MAX_WORK = 2_000_000
"""The parts of expressions that one check may put to the reasoner, summed over its questions."""
MAX_GIVE_UPS = 5
"""After this many questions that were too hard, no more are put."""
_WORK_PER_QUESTION = 200
_MOST_FACTS_SHOWN = 12


class Probe:
    """Asks whether conditions can hold, and remembers whether any question went unanswered."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.cut_short = False
        self._reasoner = Reasoner(problem)
        self._work = self._give_ups = 0
        self._background = self.size(*(constraint.expr for constraint in problem.constraints))

    def witness(
        self, condition: Expr, constraints: tuple[Constraint, ...] | None = None
    ) -> dict[str, Value] | GaveUp | None:
        """Facts that make a condition hold, or None; under these requirements, if any are given."""
        if not (self.afford(0) and self.afford(self.size(condition))):
            return GaveUp("effort")
        reasoner = self._reasoner
        if constraints is not None:
            reasoner = Reasoner(replace(self.problem, constraints=constraints))
        found = reasoner.witness(condition)
        if isinstance(found, GaveUp):
            self.gave_up()
        return found

    def afford(self, parts: int) -> bool:
        """Spend the work of a question about so many parts, if there is that much left."""
        work = parts and parts + self._background + _WORK_PER_QUESTION
        if self._work + work > MAX_WORK or self._give_ups >= MAX_GIVE_UPS:
            self.cut_short, self._work = True, MAX_WORK + 1
            return False
        self._work += work
        return True

    def gave_up(self) -> None:
        """Record a question that was too hard."""
        self.cut_short = True
        self._give_ups += 1

    def size(self, *roots: Expr) -> int:
        """How many parts these expressions rest on."""
        return sum(1 for _ in self.reachable(*roots))

    def reachable(self, *roots: Expr) -> Iterator[Expr]:
        """Every part that these expressions rest on, through the rules that they name."""
        waiting, seen = list(roots), set(roots)
        while waiting:
            yield (expr := waiting.pop())
            for part in self.parts(expr):
                if part not in seen:
                    seen.add(part)
                    waiting.append(part)

    def parts(self, expr: Expr) -> tuple[Expr, ...]:
        """What is directly inside an expression or, for the name of a rule, the rule."""
        if isinstance(expr, Ref) and expr.name in self.problem.definitions:
            return (self.problem.definitions[expr.name].expr,)
        return children(expr)

    def variables_in(self, *roots: Expr) -> set[str]:
        """The facts that these expressions rest on."""
        names = {expr.name for expr in self.reachable(*roots) if isinstance(expr, Ref)}
        return names & self.problem.variables.keys()


def case(facts: Mapping[str, Value]) -> str:
    """Facts as the end of a sentence: " when age = 17, rents = no"."""
    shown = [f"{name} = {show(value)}" for name, value in facts.items()]
    more = ", …" if len(shown) > _MOST_FACTS_SHOWN else ""
    return f" when {', '.join(shown[:_MOST_FACTS_SHOWN])}{more}" if shown else ""
