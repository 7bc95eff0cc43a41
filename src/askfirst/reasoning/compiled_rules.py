"""What is worked out once for a Problem of rules, and shared by every call and thread."""

from __future__ import annotations

from functools import cached_property

from askfirst.problem import Problem
from askfirst.problem.domains import is_bounded
from askfirst.reasoning.circuit.build import Circuit
from askfirst.reasoning.circuit.terms import nodes
from askfirst.reasoning.planning.agenda import Agenda
from askfirst.reasoning.planning.ceiling import Ceiling
from askfirst.reasoning.planning.prior import Prior


class CompiledRules:
    """It holds no fact, unless the Problem was narrowed to some bounds."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.circuit = circuit = Circuit(problem)
        self.prior = Prior([*circuit.goals.values(), *circuit.constraints])
        self.size = len(nodes([*circuit.goals.values(), *circuit.constraints]))
        self.agenda = Agenda(circuit, self.prior)
        self.ceiling = Ceiling(circuit)

    @cached_property
    def loose(self) -> Circuit:
        """The circuit without ranges, for proofs that need none."""
        bounded = any(map(is_bounded, self.problem.variables.values()))
        return Circuit(self.problem, loose=True) if bounded else self.circuit
