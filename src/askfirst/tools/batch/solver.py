"""One case solved: by the compiled rules where they will do, and otherwise by a whole Turn."""

from __future__ import annotations

import json
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

from askfirst.asking.gate import ask_serving_enabled
from askfirst.errors import InputError, ModelUnavailable
from askfirst.investigation.turn import GoalState, Turn
from askfirst.problem.display import show_quantity
from askfirst.problem.values import exact
from askfirst.readers.keys import has_remainder
from askfirst.readers.sheets import Cell
from askfirst.runtime.config import RuntimeConfig
from askfirst.runtime.engine import Engine, day_of
from askfirst.runtime.rulebook import load_for_deciding
from askfirst.runtime.serving import HOW_TO_ASK
from askfirst.tools.batch.cases import Case
from askfirst.tools.batch.decisions import RowDecider
from askfirst.tools.batch.results import Result, value_cell

_KEY_VERDICTS = {"right": "key right", "rounded": "key right (rounded)", "wrong": "key wrong"}


@dataclass(frozen=True, slots=True)
class Job:
    """All that a process needs to solve cases."""

    config: RuntimeConfig
    rules: Path | None = None
    goals: tuple[str, ...] = ()
    turns: bool = False
    """Whether each Result needs its whole Turn."""
    brief: bool = False
    """Whether a line of JSON holds a Decision instead of a Turn."""


class Solver:
    """Solves cases with one Engine and one reading of the rules."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._rulebook = rulebook = job.rules and load_for_deciding(job.rules, job.goals or None)
        self._engine = Engine(job.config)
        self.problem = rulebook._book.problem if rulebook else None
        answers = [goal.name for goal in self.problem.goals] if self.problem else ["answer"]
        self.headings = (*answers, "reason", "verdict")
        self._decide: RowDecider | None = None
        if rulebook and (job.brief or not job.turns):
            self._decide = RowDecider(
                rulebook._case,
                day_of(job.config.today),
                asking=ask_serving_enabled(job.config),
                tell_sinks=self._by_turn
                if job.config.data_dir or job.config.database_url
                else None,
            )

    def close(self) -> None:
        """Release the Engine."""
        self._engine.close()

    def solve(self, case: Case) -> Result:
        """The case's result, whatever is wrong with it."""
        if case.fault:
            return self._bad(case, case.fault)
        try:
            result = (self._decide and self._decide(case)) or self._by_turn(case)
            return (
                self._briefly(case, result, self._decide)
                if self._decide and self.job.turns
                else result
            )
        except ModelUnavailable:
            raise
        except InputError as error:
            return self._bad(case, str(error))
        except Exception as error:  # One row's trouble must not cost the rest of the file.
            return self._bad(case, f"a fault in askfirst ({type(error).__name__}: {error})")

    def _by_turn(self, case: Case) -> Result:
        """Every word problem is solved here, as is each case that needs a proof or a question."""
        turn = self._engine.solve(self._rulebook or case.text or "", case.facts, key=case.key)
        verdict = _verdict(turn, case)
        answers = [_answer(goal) for goal in turn.goals] if self.problem else [_story_answer(turn)]
        assumed = (f"Assuming: {line}" for line in turn.assumptions if turn.answers)
        # How to turn asking on is advice for the whole run, and no row's reason.
        message = turn.message.replace(HOW_TO_ASK, "").strip()
        reason = " ".join([*map(_sentence, message.splitlines()), *turn.explanation, *assumed])
        line = _json_line(case, turn.to_dict()) if self.job.turns and not self._decide else None
        return Result(verdict, message, (*answers, reason, verdict), line, bool(turn.answers))

    def _briefly(self, case: Case, result: Result, decide: RowDecider) -> Result:
        said = {"reason": result.cells[-2], "verdict": result.verdict}
        return replace(result, json=_json_line(case, decide.decision(case).to_dict() | said))

    def _bad(self, case: Case, fault: str) -> Result:
        cells = (*[None] * (len(self.headings) - 2), fault, "not checked")
        return Result("not checked", fault, cells, _json_line(case, {"error": fault}), fault=fault)


def _sentence(line: str) -> str:
    """A line of a message as it reads in one cell, where the items of a list run on."""
    return f"{line[2:].rstrip('.')}." if line.startswith("- ") else line


def _json_line(case: Case, outcome: dict[str, object]) -> str:
    return json.dumps({"id": case.id, "line": case.line, **outcome}, default=str)


def _verdict(turn: Turn, case: Case) -> str:
    if turn.key in _KEY_VERDICTS:
        return _KEY_VERDICTS[turn.key]
    if turn.terminal == "CONTRADICTION_DETECTED":
        # A share that is not whole is a contradiction, unless the teacher means some to be left.
        return "not checked" if has_remainder(case.key) else "impossible"
    if turn.lacking:
        return "fact missing"
    return "answered" if turn.answers and not case.keyed else "not checked"


def _story_answer(turn: Turn) -> Cell:
    if len(turn.goals) == 1:
        return _answer(turn.goals[0])
    settled = ((goal.label, _answer(goal)) for goal in turn.goals if goal.status == "determined")
    return "; ".join(f"{label}: {_text(answer)}" for label, answer in settled) or None


def _answer(goal: GoalState) -> Cell:
    if goal.status != "determined":
        return None
    return value_cell(goal.value if goal.exact is None else exact(Fraction(goal.exact)))


def _text(answer: Cell) -> str:
    return show_quantity(answer, None) if isinstance(answer, int | Fraction) else str(answer)
