"""Grounded equations as a Problem."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from askfirst.problem import (
    Choice,
    Const,
    Constraint,
    Expr,
    Goal,
    Op,
    Problem,
    Ref,
    Variable,
    Wording,
    op,
)
from askfirst.problem.printing import written
from askfirst.readers.english.model.equations import ANSWER, Equations, rewritten
from askfirst.readers.english.model.figures import currency, is_measure, unit_word
from askfirst.readers.english.model.grounding import Constant, Grounds, extent
from askfirst.readers.english.model.passage import Passage
from askfirst.readers.english.model.slots import Slot, label

_SIGNED = (
    r"degree|temperature|°|negative|below|debt|overdraw|profit|balance|net\b|change in"
    r"|(?:a|the|what|two) numbers?\b(?! of)|integer|minus|subtract|[-−] ?\d"
)
_DIVIDES = r"average|mean\b|times|percent|fraction|probabilit|ratio|rate\b"
_ROUNDINGS = (
    Choice("exact", "exactly"),
    Choice("up", "rounded up"),
    Choice("down", "rounded down"),
)
READING, ROUNDING = "the_reading", "the_rounding"


@dataclass(frozen=True, slots=True)
class Reading:
    """A text, a model's equations for it, and what their numbers rest on."""

    passage: Passage
    equations: Equations
    letters: Mapping[str, str]
    grounds: Grounds

    @property
    def unit(self) -> str | None:
        """The unit of the goals, if the text has the one that the model gave."""
        return unit_word(self.equations.unit, self.passage.text)

    @property
    def leaves_out_a_number(self) -> bool:
        """Whether the text gives a number, other than 1 or 2, that might fill a gap."""
        used = {each.value for each in self.grounds.values()}
        return any(each.value not in {*used, 1, 2} for each in self.passage.figures)

    @property
    def is_signed(self) -> bool:
        """Whether the text speaks of things that can be below zero."""
        return self.passage.has(_SIGNED)

    @property
    def counts(self) -> bool:
        """Whether the question is a count of something that the text never divides."""
        passage = self.passage
        asked = re.match(r"how many((?: \S+){1,3})", passage.question.text, re.IGNORECASE)
        if not asked or any(map(is_measure, asked[1].split())) or passage.has(_DIVIDES):
            return False
        return all(f.value.denominator == 1 or currency(f.unit) for f in passage.figures)

    def bare(self) -> Problem:
        """The equations alone, with no ranges and nothing to ask."""
        variables = {
            name: Variable(name, "number", self._label(name)) for name in self.equations.names
        }
        constraints: list[Constraint] = []

        def named(expr: Expr) -> Expr:
            constant = self.grounds.get(expr) if isinstance(expr, Const) else None
            if not isinstance(constant, Constant) or not constant.convention:
                return expr
            name = f"the_{constant.says}"
            if name not in variables:
                variables[name] = Variable(name, "number", "the usual figure")
                constraints.append(
                    Constraint(op("eq", Ref(name), expr), "convention", constant.says)
                )
            return Ref(name)

        for line in self.equations.lines:
            constraints.append(self._constraint(line, rewritten(line, named)))
        unit = currency(self.unit) or self.unit
        goals = tuple(
            Goal(name, Ref(name), self._label(name), unit, source=self.passage.question)
            for name in self.equations.goals
        )
        for goal in goals:
            variables[goal.name] = replace(variables[goal.name], unit=unit)
        text = self.passage.text
        return Problem("text", text, variables, goals, constraints=tuple(constraints))

    def problem(self, asked: Sequence[Slot] = (), *, whole: bool = False) -> Problem:
        """With no amount below zero, whole goals if they must be, and these facts to ask for."""
        bare = self.bare()
        least = None if self.is_signed else 0
        variables = {name: replace(each, min=least) for name, each in bare.variables.items()}
        for name in self.equations.goals if whole else ():
            variables[name] = replace(variables[name], type="integer")
        constraints = list(bare.constraints)
        for slot in asked:
            variables[slot.name] = replace(
                variables[slot.name],
                label=slot.label,
                unit=currency(slot.unit) or slot.unit,
                askable=True,
                family=slot.family,
                wording=slot.wording,
                source=slot.source,
            )
            vague = slot.vague
            for sign, limit in (("gt", vague.least), ("lt", vague.most)) if vague else ():
                if limit and slot.source:
                    within = op(sign, Ref(slot.name), Const(Fraction(limit.replace(",", ""))))
                    constraints.append(Constraint(within, "stated", slot.source.text, slot.source))
        return replace(bare, variables=variables, constraints=tuple(constraints))

    def with_rounding(self) -> Problem:
        """For a count that does not come out whole: the user chooses what is done with it."""
        problem = self.problem()
        (goal,) = problem.goals
        things = self.unit or "answer"
        wording = Wording("rounding", {"things": things}, (self.passage.question.text,))
        choice = Variable(
            ROUNDING,
            "choice",
            "how to round",
            choices=_ROUNDINGS,
            askable=True,
            family="ambiguous_reading",
            wording=wording,
        )
        value: Expr = goal.expr
        for way, rounded in (("up", "ceil"), ("down", "floor")):
            value = op("if", op("eq", Ref(ROUNDING), Const(way)), op(rounded, goal.expr), value)
        variables = {**problem.variables, ROUNDING: choice}
        return replace(problem, variables=variables, goals=(replace(goal, expr=value),))

    def to_confirm(self, problem: Problem) -> Problem:
        """The same, with no equation in force until the user has agreed to them."""

        def term(name: str) -> str:
            return problem.variables[name].label

        lines = [
            each.text if each.kind == "convention" else written(each.expr, term) or each.text
            for each in problem.constraints
        ]
        wanted = " and ".join(term(name) for name in self.equations.goals)
        terms = {"equations": "; ".join(lines), "wanted": wanted}
        wording = Wording("reading", terms, (self.passage.question.text,))
        agreed = Variable(
            READING,
            "boolean",
            "the model's reading is right",
            askable=True,
            family="unconfirmed_reading",
            wording=wording,
        )
        guarded = tuple(
            replace(each, expr=op("or", op("not", Ref(READING)), each.expr))
            for each in problem.constraints
        )
        return replace(
            problem, variables={READING: agreed, **problem.variables}, constraints=guarded
        )

    def _constraint(self, line: Op, expr: Expr) -> Constraint:
        if span := extent(line, self.grounds, self.passage):
            source = self.passage.span(*span)
            return Constraint(expr, "stated", source.text, source)
        return Constraint(expr, "implied", "by the sense of the story")

    def _label(self, name: str) -> str:
        if name == ANSWER:
            return "the answer"
        if name in self.equations.missing and name.startswith("MISSING"):
            return "the amount that is not given"
        vague = next((v for v in self.passage.vague if v.letter == name), None)
        if vague:
            return f"the number meant by “{self.passage.text[vague.start : vague.end]}”"
        return label(name)
