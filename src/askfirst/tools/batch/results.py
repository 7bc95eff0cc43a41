"""One case solved, and its Turn boiled down to what a sheet shows."""

from __future__ import annotations

import json
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction
from pathlib import Path

from askfirst.errors import InputError, ModelUnavailable
from askfirst.investigation.turn import GoalState, Turn
from askfirst.problem.display import show_quantity
from askfirst.problem.values import exact
from askfirst.readers.keys import has_remainder
from askfirst.readers.sheets import Cell
from askfirst.runtime.config import RuntimeConfig
from askfirst.runtime.engine import Engine
from askfirst.runtime.rulebook import Rulebook
from askfirst.runtime.serving import HOW_TO_ASK
from askfirst.tools.batch.cases import Case

SHEET_DIGITS = 15
"""A spreadsheet rounds a number with more digits than this, so such an answer is kept as text."""

_KEY_VERDICTS = {"right": "key right", "rounded": "key right (rounded)", "wrong": "key wrong"}


@dataclass(frozen=True, slots=True)
class Job:
    """All that a process needs to solve cases."""

    config: RuntimeConfig
    rules: Path | None = None
    goals: tuple[str, ...] = ()
    turns: bool = False
    """Whether each Result needs its whole Turn."""


@dataclass(frozen=True, slots=True)
class Result:
    """How a case came out. `cells` go under the Solver's headings."""

    verdict: str
    message: str
    cells: tuple[Cell, ...]
    json: str | None
    answered: bool = False
    fault: str | None = None


class Solver:
    """Solves cases with one Engine and one reading of the rules."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._rulebook = job.rules and Rulebook.load(job.rules, goal=job.goals or None)
        self._engine = Engine(job.config)
        self.problem = self._rulebook._book.problem if self._rulebook else None
        answers = [goal.name for goal in self.problem.goals] if self.problem else ["answer"]
        self.headings = (*answers, "reason", "verdict")

    def close(self) -> None:
        """Release the Engine."""
        self._engine.close()

    def solve(self, case: Case) -> Result:
        """The case's result, whatever is wrong with it."""
        if case.fault:
            return self._bad(case, case.fault)
        try:
            turn = self._engine.solve(self._rulebook or case.text or "", case.facts, key=case.key)
        except ModelUnavailable:
            raise
        except InputError as error:
            return self._bad(case, str(error))
        except Exception as error:  # One row's trouble must not cost the rest of the file.
            return self._bad(case, f"a fault in askfirst ({type(error).__name__}: {error})")
        verdict = _verdict(turn, case)
        answers = [_answer(goal) for goal in turn.goals] if self.problem else [_story_answer(turn)]
        assumed = (f"Assuming: {line}" for line in turn.assumptions if turn.answers)
        # How to turn asking on is advice for the whole run, and no row's reason.
        message = turn.message.replace(HOW_TO_ASK, "").strip()
        reason = " ".join([*map(_sentence, message.splitlines()), *turn.explanation, *assumed])
        line = _json_line(case, turn.to_dict()) if self.job.turns else None
        return Result(verdict, message, (*answers, reason, verdict), line, bool(turn.answers))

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
    if goal.exact is not None:
        number = exact(Fraction(goal.exact))
        in_sheet = Context(SHEET_DIGITS).divide(number.numerator, number.denominator)
        fits = Fraction(in_sheet) == number and abs(in_sheet.adjusted()) < SHEET_DIGITS
        return number if fits else show_quantity(number, None)
    if isinstance(goal.value, bool):
        return "yes" if goal.value else "no"
    return goal.value if isinstance(goal.value, str) else json.dumps(goal.value, ensure_ascii=False)


def _text(answer: Cell) -> str:
    return show_quantity(answer, None) if isinstance(answer, int | Fraction) else str(answer)
