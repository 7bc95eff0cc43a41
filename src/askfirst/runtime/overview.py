"""What a page shows around the questions: the rules, the answers so far, and the result."""

from __future__ import annotations

import hashlib
import json
import random
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from fractions import Fraction
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from askfirst.investigation import messages
from askfirst.investigation.case import Case
from askfirst.investigation.undoing import is_a_removal
from askfirst.language import with_name
from askfirst.problem import Goal, Problem, Record, Value, Variable
from askfirst.problem.codec import dump_problem
from askfirst.problem.display import show_rounded
from askfirst.problem.domains import any_value, domain, listed, on_a_line, span
from askfirst.problem.model import clock_facts
from askfirst.problem.phrases import capitalised, unasked
from askfirst.reasoning import Findings, Place
from askfirst.runtime.investigation import Investigation
from askfirst.runtime.rulebook import Rulebook

FEW_GOALS = 3
"""Among no more than these, the first is the decision."""
TRIALS = 15
"""How many made-up interviews the number of questions is estimated from."""
TRIAL_QUESTIONS = 200
"""No further one is begun once they have asked this many between them."""

_LENGTHS: WeakKeyDictionary[Case, tuple[int, int]] = WeakKeyDictionary()
_FINGERPRINTS: WeakKeyDictionary[Case, str] = WeakKeyDictionary()


def rules_of(source: Rulebook | Investigation, language: str | None = None) -> Problem:
    """The rules, worded in this language, or else in the source's own."""
    case = _case(source).in_language(language)
    title = case.problem.title if case.is_story else capitalised(case.problem.title)
    return replace(case.problem, title=title, languages=case.source.languages)


def fingerprint(source: Rulebook | Investigation) -> str:
    """Ten characters that change with the rules or their wording, but not with a file's layout."""
    case = _case(source).original
    if case not in _FINGERPRINTS:
        text = json.dumps(dump_problem(case.source))
        placeless = json.loads(text, object_hook=lambda part: None if "Source" in part else part)
        _FINGERPRINTS[case] = hashlib.sha256(json.dumps(placeless).encode()).hexdigest()[:10]
    return _FINGERPRINTS[case]


def length(rulebook: Rulebook) -> tuple[int, int]:
    """The fewest and the most questions that made-up interviews took, the most rounded up."""
    case = rulebook._case
    if case not in _LENGTHS:
        chance, counts = random.Random(0), list[int]()
        while len(counts) < TRIALS and sum(counts) < TRIAL_QUESTIONS:
            counts.append(_trial(case, chance))
        most = max(counts)
        _LENGTHS[case] = min(counts), most + -most % 5 if most > max(10, min(counts)) else most
    return _LENGTHS[case]


def _trial(case: Case, chance: random.Random) -> int:
    facts = clock_facts(case.problem, date.today())
    asked, skipped = list[str](), set[str]()
    while True:
        place = Place(asked[-1] if asked else None)
        found = case.reasoner.examine(facts, frozenset(skipped), place=place)
        if not isinstance(found, Findings) and asked and asked[-1] in facts:
            del facts[asked[-1]]  # The made-up value cannot be true.
            skipped.add(asked[-1])
        elif not isinstance(found, Findings) or found.next_slot is None:
            return len(asked)
        elif len(asked) >= TRIAL_QUESTIONS:
            return len(asked) + found.ahead
        else:
            asked.append(found.next_slot)
            facts[found.next_slot] = _made_up(case.problem.variables[found.next_slot], chance)


def _made_up(variable: Variable, chance: random.Random) -> Value:
    if variable.type == "boolean":
        return chance.random() < variable.likelihood
    if not on_a_line(variable):
        options = () if variable.many else listed(variable)
        return chance.choice(options) if options else any_value(variable)
    kind, (low, high) = domain(variable), span(variable)
    reach = {"list": 3, "date": 7_000}.get(variable.type, 10 ** chance.randint(1, 4))
    start = kind.origin - reach * (variable.type == "date")
    start = start if low is None else max(low, start)
    stop = start + reach if high is None else min(high, start + reach)
    start = min(start, stop)
    return kind.at(start + int((stop - start) * Fraction(chance.randint(0, 100), 100)))


def has_just_removed(investigation: Investigation) -> bool:
    """Whether the latest move, but for a change of language, took an item out of a list."""
    actions = (record.action for record in reversed(investigation._checkpoint.history.records))
    action = next(each for each in actions if each["kind"] != "language")
    return is_a_removal(_case(investigation), action)


def rows(investigation: Investigation) -> list[dict[str, Any]]:
    """`answers`, each with its `section`, in the order first asked: a change moves none."""
    case, state = _case(investigation), investigation._checkpoint.history.state
    given = {answer["slot"]: answer for answer in investigation.answers}
    unasked = given.keys() - state.opened
    order = [*(s for s in case.problem.variables if s in unasked), *state.opened]
    found = [given[slot] for slot in order if slot in given]
    for row in found:
        section = case.problem.variables[row["slot"]].section or ""
        name = case.called(row["slot"], state.facts)
        row.update(section=with_name(section, name), label=capitalised(row["label"]))
    return found


def begun_on(investigation: Investigation) -> date:
    """The date that the rules take for today."""
    return investigation._checkpoint.today


class Output(NamedTuple):
    """A goal, or one part of a goal that is a record."""

    label: str
    shown: str
    is_nothing: bool = False
    """It is no, zero, nobody or not applicable."""
    note: str = ""


@dataclass(frozen=True)
class Result:
    """A finished turn, in parts."""

    decided: bool
    """Whether every goal has a result. "Not applicable" is one; "no row matches" is not."""
    lines: list[str]
    """What leads the result. Among many goals, none does."""
    outputs: list[Output] = field(default_factory=list)
    tables: list[tuple[str, list[str], list[list[str]]]] = field(default_factory=list)
    """The title, headings and rows of each goal that is a list of records."""
    negative: bool = False
    """The goal that leads is a no, or else they all come to nothing."""


def result(investigation: Investigation) -> Result:
    """The latest turn, which has no question. Call it while `speaking` its language."""
    case, turn = _case(investigation), investigation.turn
    state = investigation._checkpoint.history.state
    settled = case.reasoner.settled(state.known) if turn.answers else None
    if not isinstance(settled, dict) or len(settled) < len(case.goals) or turn.key:
        lines = [line for line in turn.message.split("\n") if "RuntimeConfig(" not in line]
        kept = len(lines) - len(turn.set_aside) - bool(turn.set_aside)
        return Result(bool(turn.answers), lines[:kept])
    proof = case.reasoner.proof(state.known, list(settled))
    sentences = messages.settled_lines(case, settled, state.facts, proof)
    many, found, unmatched = len(case.goals) > FEW_GOALS, Result(True, []), False
    for at, (goal, sentence) in enumerate(zip(case.goals.values(), sentences, strict=True)):
        value = settled[goal.name]
        is_table = value in (None, ()) and messages._no_row_matches(case, goal, proof)
        if case.problem.origin == "rulebook":
            unmatched |= is_table and value is None
        else:
            unmatched |= is_table or value is None
        plain = sentence.rstrip(".") == messages.goal_statement(case, goal, value).rstrip(".")
        tabled = _tabulate(case, goal, value, found, sentence * (many and not plain))
        if not many and (not plain or not (at or tabled)):
            found.lines.append(sentence)
    if many:
        found.outputs.sort(key=lambda output: output.is_nothing)
    elif len(found.outputs) == 1 and found.lines and not found.tables:
        found.outputs.clear()
    first = settled[next(iter(case.goals))]
    nothing = not found.tables and all(output.is_nothing for output in found.outputs)
    negative = nothing if many else first is False or first in (None, ())
    return replace(found, decided=not unmatched, negative=negative)


def _tabulate(case: Case, goal: Goal, value: Value, into: Result, note: str) -> bool:
    """Add a goal's value to the tables, and say whether it has several parts."""
    label, units = capitalised(unasked(goal.label)), dict(goal.field_units)

    def cells(record: Record) -> Mapping[str, str]:
        return {capitalised(n): show_rounded(v, units.get(n)) for n, v in record.items}

    if isinstance(value, Record) and not (case.problem.schema and case.may_have_secrets):
        lead = f"{label}: " if len(case.goals) > 1 else ""
        into.outputs.extend(Output(lead + name, shown) for name, shown in cells(value).items())
        return True
    items = value if isinstance(value, tuple) else ()
    if items and len(records := [cells(i) for i in items if isinstance(i, Record)]) == len(items):
        headings = list(dict.fromkeys(name for record in records for name in record))
        into.tables.append((label, headings, [[r.get(h, "") for h in headings] for r in records]))
        return True
    shown = case.result(goal, value)
    is_a_code = isinstance(value, str) and case.problem.origin != "rulebook"
    is_nothing = not value or value == "none"
    into.outputs.append(Output(label, shown if is_a_code else capitalised(shown), is_nothing, note))
    return False


def snapshot(investigation: Investigation) -> dict[str, Any]:
    """The latest situation graph alone, through the gate."""
    runner, checkpoint = investigation._runner, investigation._checkpoint
    return runner.serve(checkpoint, investigation.turn_number).snapshot


def _case(source: Rulebook | Investigation) -> Case:
    return source._case if isinstance(source, Rulebook) else source._checkpoint.setting.case
