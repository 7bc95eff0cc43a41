"""The fewest facts that settle goals with no help from constraints."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, cast

from askfirst.problem import Goal, Ref, Table, Value
from askfirst.problem.domains import is_bounded
from askfirst.problem.expressions import names
from askfirst.reasoning.analysis import Analysis
from askfirst.reasoning.circuit.build import Circuit
from askfirst.reasoning.circuit.terms import Term
from askfirst.reasoning.compiled_rules import CompiledRules
from askfirst.reasoning.outcomes import Proof
from askfirst.reasoning.planning.grid import Grid
from askfirst.reasoning.planning.prior import Prior
from askfirst.reasoning.premises import Facts, Premises, Statement
from askfirst.reasoning.proofs.counterexamples import Counterexamples
from askfirst.reasoning.proofs.minimal import minimal
from askfirst.reasoning.proofs.steps import deciding_facts, explain, fired, firm_facts
from askfirst.reasoning.replay import Open, Replay, Result
from askfirst.reasoning.smt.prover import Prover

RANGE_EFFORT = 100_000
"""What Z3 may spend to show that a proof can do without some ranges. If it cannot, they stay."""
FEW_DOUBTFUL = 2
"""So few doubtful facts are tried one at a time, which is quicker than folding."""
MAX_REPLAYS = 64
"""How many facts are tried one at a time, where folding cannot say which to leave out."""


def proof_from_facts(
    analysis: Analysis, prepare: Callable[[], CompiledRules], values: Mapping[Goal, Value]
) -> Proof | None:
    """A proof from facts alone or, failing that, with ranges; None if it takes more."""
    goals = list(values)
    if _replays(analysis.replay, goals):
        return _by_replay(analysis, prepare, values)
    rules = prepare()
    known = analysis.facts.keys() & analysis.problem.variables.keys()
    needed = Counterexamples(rules, analysis.facts, goals).needed_facts(known)
    for circuit in dict.fromkeys((rules.loose, rules.circuit)):
        facts = _FactMinimiser(circuit, rules, goals, analysis.facts).fewest(needed, by_cases=True)
        if facts is not None:
            break
    else:
        return None
    kept: list[Statement] = list(facts)
    if circuit is not rules.loose:
        kept += _fewest_ranges(analysis, rules, facts, values)
    told = circuit.given(facts)

    varies = Counterexamples(rules, facts, ()).varies

    def derived(name: str) -> Result:
        if varies(name):
            return Open.DEFINED
        return _only_value(told(circuit.definitions[name]), rules.prior)

    return explain(analysis.replay, kept, values, derived)


def _by_replay(
    analysis: Analysis, prepare: Callable[[], CompiledRules], values: Mapping[Goal, Value]
) -> Proof:
    """A fact is left out only if every rule on the way to the goals still has its value."""
    goals, definitions = list(values), analysis.problem.definitions

    def told(names: Collection[str]) -> dict[str, Value]:
        return {name: analysis.facts[name] for name in analysis.problem.variables if name in names}

    @lru_cache(maxsize=2)
    def replay(names: frozenset[str]) -> Replay:
        is_all = len(names) == len(analysis.facts)
        return analysis.replay if is_all else Replay(told(names), definitions)

    def replays(names: Collection[str]) -> bool:
        return _replays(replay(frozenset(names)), goals)

    def minimised(names: Collection[str], keep: Collection[str], *, by_cases: bool) -> Facts:
        minimiser = _FactMinimiser(prepare().loose, prepare(), goals, told(names))
        fewest = minimiser.fewest(keep, by_cases=by_cases)
        return told(names) if fewest is None else fewest

    needed = set(_tested_by_rows(analysis, goals))
    used = deciding_facts(analysis.replay, [goal.expr for goal in goals])
    guards = [name for name in told(analysis.facts) if name not in used]
    used.update(minimal(guards, used, lambda held, more: held.union(more), replays))
    # Replay passes over most of a long table, where folding would go through it all.
    long = any(
        type(expr) is Table and analysis.replay.index(expr) for expr in analysis.replay.known
    )
    # Replay cannot do without these, though reasoning by cases might.
    firm = firm_facts(analysis.replay, [goal.expr for goal in goals]) - needed
    if not long and (doubtful := used - needed - firm):
        needed |= Counterexamples(prepare(), told(used), goals).needed_facts(doubtful)
    unsure = list(told(used - needed - firm))
    if not long and len(unsure) > FEW_DOUBTFUL:
        fewer = minimised(used, needed | firm, by_cases=False)
        if len(fewer) == len(used) or replays(fewer):
            used, unsure = set(fewer), []
    for name in unsure[::-1][:MAX_REPLAYS]:
        if replays(used - {name}):
            used.remove(name)
    facts = told(used)
    proof = explain(analysis.replay, list(facts), values, kept_replay=replay(frozenset(used)))
    if long or len(proof.steps) > len(goals) or needed >= used:
        return proof
    needed |= Counterexamples(prepare(), facts, goals).needed_facts(firm)
    if needed >= used:
        return proof
    fewest = minimised(facts, needed, by_cases=True)
    return proof if len(fewest) == len(facts) else explain(analysis.replay, list(fewest), values)


def _replays(replay: Replay, goals: Sequence[Goal]) -> bool:
    return not any(isinstance(replay(goal.expr), Open) for goal in goals)


class _FactMinimiser(NamedTuple):
    """Finds which of some facts the goals cannot do without."""

    circuit: Circuit
    rules: CompiledRules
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
        return not isinstance(_only_value(term, self.rules.prior), Open)


def _only_value(term: Term, prior: Prior) -> Result:
    """A term's value, if it has the same in every case."""
    if not term.support:
        return cast(Value, term.value)
    grid = Grid.of([term], prior)
    values = [value for value, cases in grid.column(term).items() if cases] if grid else []
    return cast(Value, values[0].value) if len(values) == 1 else Open.DEFINED


def _tested_by_rows(analysis: Analysis, goals: Sequence[Goal]) -> list[str]:
    """The facts that the goals' own tables tested in the rows that fired, which are named."""
    definitions = analysis.problem.definitions
    exprs = (goal.expr for goal in goals)
    bodies = [
        definitions[e.name].expr if isinstance(e, Ref) and e.name in definitions else e
        for e in exprs
    ]
    rows = [row for body in bodies for row in fired(analysis.replay, body) or ()]
    return [name for name in names(*(row.when for row in rows)) if name in analysis.facts]


def _fewest_ranges(
    analysis: Analysis, rules: CompiledRules, facts: Facts, values: Mapping[Goal, Value]
) -> list[Statement]:
    replay = Replay(facts, analysis.problem.definitions)
    unknowns = dict.fromkeys(name for goal in values for name in replay.unknowns(goal.expr))
    variables = [each for name in unknowns if is_bounded(each := analysis.problem.variables[name])]
    needed = Counterexamples(rules, facts, values).needed_ranges(v.name for v in variables)
    prover = Prover(each=RANGE_EFFORT)

    def enough(premises: Premises) -> bool:
        told = premises.given(facts)
        return all(prover.other(told, goal.expr, [value]) is None for goal, value in values.items())

    return analysis.fewest(variables, enough, {each for each in variables if each.name in needed})
