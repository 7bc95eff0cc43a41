"""The fewest facts that settle goals with no help from constraints."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, cast

from askfirst.problem import Goal, Ref, Table, Value
from askfirst.problem.domains import is_bounded
from askfirst.problem.expressions import names
from askfirst.problem.shapes import BOOLEAN
from askfirst.reasoning.circuit.compiled import Circuit
from askfirst.reasoning.circuit.terms import Term, nodes, subject
from askfirst.reasoning.counterexamples import Counterexamples
from askfirst.reasoning.explanation import deciding_facts, explain, fired
from askfirst.reasoning.inquiry import Inquiry
from askfirst.reasoning.minimal import minimal
from askfirst.reasoning.outcomes import Proof
from askfirst.reasoning.planning.grid import Grid
from askfirst.reasoning.planning.prior import Prior
from askfirst.reasoning.premises import Facts, Statement
from askfirst.reasoning.prepared import Prepared
from askfirst.reasoning.replay import Open, Replay, Result

MAX_UNSIFTED = 2
"""So few doubtful facts are tried one at a time, which is quicker than folding."""
MAX_REPLAYS = 64
"""How many facts are tried one at a time, where folding cannot say which to leave out."""


def grounded(
    inquiry: Inquiry, prepare: Callable[[], Prepared], values: Mapping[Goal, Value]
) -> Proof | None:
    """A proof from facts alone or, failing that, with ranges; None if it takes more."""
    goals = list(values)
    if _replays(inquiry.replay, goals):
        return _by_replay(inquiry, prepare, values)
    prepared = prepare()
    known = inquiry.facts.keys() & inquiry.problem.variables.keys()
    needed = Counterexamples(prepared, inquiry.facts, goals).needed_facts(known)
    for circuit in dict.fromkeys((prepared.loose, prepared.circuit)):
        facts = _Sifter(circuit, prepared, goals, inquiry.facts).fewest(needed, by_cases=True)
        if facts is not None:
            break
    else:
        return None
    kept: list[Statement] = list(facts)
    if circuit is not prepared.loose:
        kept += _fewest_ranges(inquiry, prepared, facts, values)
    told = circuit.given(facts)

    varies = Counterexamples(prepared, facts, ()).varies

    def derived(name: str) -> Result:
        if varies(name):
            return Open.DEFINED
        return _only_value(told(circuit.definitions[name]), prepared.prior)

    return explain(inquiry.replay, kept, values, derived)


def _by_replay(
    inquiry: Inquiry, prepare: Callable[[], Prepared], values: Mapping[Goal, Value]
) -> Proof:
    """A fact is left out only if every rule on the way to the goals still has its value."""
    goals, definitions = list(values), inquiry.problem.definitions

    def told(names: Collection[str]) -> dict[str, Value]:
        return {name: inquiry.facts[name] for name in inquiry.problem.variables if name in names}

    @lru_cache(maxsize=2)
    def replay(names: frozenset[str]) -> Replay:
        return Replay(told(names), definitions)

    def replays(names: Collection[str]) -> bool:
        return _replays(replay(frozenset(names)), goals)

    def sifted(names: Collection[str], *, by_cases: bool) -> Facts:
        sifter = _Sifter(prepare().loose, prepare(), goals, told(names))
        fewest = sifter.fewest(needed, by_cases=by_cases)
        return told(names) if fewest is None else fewest

    needed = set(_tested_by_rows(inquiry, goals))
    used = deciding_facts(inquiry.replay, [goal.expr for goal in goals])
    guards = [name for name in told(inquiry.facts) if name not in used]
    used.update(minimal(guards, used, lambda held, more: held.union(more), replays))
    # Replay passes over most of a long table, where folding would go through it all.
    long = any(type(expr) is Table and inquiry.replay.index(expr) for expr in inquiry.replay.known)
    if not long and not needed >= used:
        needed |= Counterexamples(prepare(), told(used), goals).needed_facts(used - needed)
    unsure = list(told(used - needed))
    if not long and len(unsure) > MAX_UNSIFTED:
        fewer = sifted(used, by_cases=False)
        if len(fewer) == len(used) or replays(fewer):
            used, unsure = set(fewer), []
    for name in unsure[::-1][:MAX_REPLAYS]:
        if replays(used - {name}):
            used.remove(name)
    facts = told(used)
    proof = explain(inquiry.replay, list(facts), values, sparing=replay(frozenset(used)))
    if long or len(proof.steps) > len(goals) or needed >= used:
        return proof
    fewest = sifted(facts, by_cases=True)
    return proof if len(fewest) == len(facts) else explain(inquiry.replay, list(fewest), values)


def _replays(replay: Replay, goals: Sequence[Goal]) -> bool:
    return not any(isinstance(replay(goal.expr), Open) for goal in goals)


class _Sifter(NamedTuple):
    """Finds which of some facts the goals cannot do without."""

    circuit: Circuit
    prepared: Prepared
    goals: Sequence[Goal]
    facts: Facts

    def fewest(self, keep: Collection[str] = (), *, by_cases: bool) -> Facts | None:
        """Facts under which the goals fold to constants or, `by_cases`, have one value in all."""

        def enough(terms: list[Term]) -> bool:
            return all(map(self._is_fixed, terms)) if by_cases else not terms

        keep = [name for name in keep if name in self.facts]
        terms = self._told([self.circuit.goals[goal] for goal in self.goals], keep)
        others = [
            name for name in self.circuit.variables if name in self.facts and name not in keep
        ]
        if not enough(self._told(terms, others)):
            return None
        kept = {*keep, *minimal(others, terms, self._told, enough)}
        return {name: self.facts[name] for name in self.circuit.variables if name in kept}

    def _told(self, terms: list[Term], names: Sequence[str]) -> list[Term]:
        restriction = self.circuit.given({name: self.facts[name] for name in names})
        return [term for term in map(restriction, terms) if term.support]

    def _is_fixed(self, term: Term) -> bool:
        return not isinstance(_only_value(term, self.prepared.prior), Open)


def _only_value(term: Term, prior: Prior) -> Result:
    """A term's value, if it has the same in every case."""
    if not term.support:
        return cast(Value, term.value)
    grid = None if all(map(_surely_varies, nodes([term]))) else Grid.of([term], prior)
    values = [value for value, cases in grid.column(term).items() if cases] if grid else []
    return cast(Value, values[0].value) if len(values) == 1 else Open.DEFINED


def _surely_varies(term: Term) -> bool:
    """Whether a term has more than one value, given that its args do."""
    if term.op in ("and", "or", "not"):
        return term.shape is BOOLEAN and sum(arg.support for arg in term.args) == term.support
    tested = subject(term)
    return term.op == "var" or (
        tested is not None and term.op != "in" and tested.value.type == "number"
    )


def _tested_by_rows(inquiry: Inquiry, goals: Sequence[Goal]) -> list[str]:
    """The facts that the goals' own tables tested in the rows that fired, which are named."""
    definitions = inquiry.problem.definitions
    exprs = (goal.expr for goal in goals)
    bodies = [
        definitions[e.name].expr if isinstance(e, Ref) and e.name in definitions else e
        for e in exprs
    ]
    rows = [row for body in bodies for row in fired(inquiry.replay, body) or ()]
    return [name for name in names(*(row.when for row in rows)) if name in inquiry.facts]


def _fewest_ranges(
    inquiry: Inquiry, prepared: Prepared, facts: Facts, values: Mapping[Goal, Value]
) -> list[Statement]:
    replay = Replay(facts, inquiry.problem.definitions)
    unknowns = dict.fromkeys(name for goal in values for name in replay.unknowns(goal.expr))
    variables = [each for name in unknowns if is_bounded(each := inquiry.problem.variables[name])]
    needed = Counterexamples(prepared, facts, values).needed_ranges(v.name for v in variables)
    return inquiry.fewest(
        variables,
        lambda premises: inquiry.entail(premises.given(facts), values),
        {each for each in variables if each.name in needed},
    )
