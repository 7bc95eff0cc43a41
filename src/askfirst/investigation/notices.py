"""What is said before a question. Each is None when it would tell the person nothing new."""

from __future__ import annotations

from collections.abc import Mapping

from askfirst.investigation.case import Case, listed
from askfirst.investigation.history import History
from askfirst.investigation.messages import goal_statement
from askfirst.investigation.state import State
from askfirst.problem import Undefined, Value
from askfirst.problem.phrases import as_topic
from askfirst.reasoning import Findings

FEW = 3
"""How many answers or goals one notice names."""
RECENT = 12
"""For how many turns a notice is not said again."""


def once(notice: str | None, past: History) -> str | None:
    """The notice, unless it was said lately."""
    said = (record.turn.notice or "" for record in past.records[-RECENT:])
    return None if not notice or any(notice in each for each in said) else notice


def one_goal(case: Case, goal: str, left: int, past: History) -> str | None:
    """Which of the `left` goals this question is about, unless that was said lately."""
    earlier = [record.focus for record in past.records[-RECENT:] if record.focus]
    if goal in earlier:
        return None
    about = f"This question is about {as_topic(case.goals[goal].label.rstrip('?'))}."
    return about if earlier else f"There are {left} things to work out. {about}"


def news(case: Case, settled: Mapping[str, Value], past: History) -> str | None:
    """The goals that the last reply settled, and those that are left."""
    before = past.records[-1].turn.goals if past.records else ()
    known = {goal.name for goal in before if goal.status == "determined"}
    new = [n for n, value in settled.items() if n not in known and not isinstance(value, Undefined)]
    if not new:
        return None
    results = [f"{goal_statement(case, case.goals[n], settled[n]).rstrip('.')}." for n in new[:FEW]]
    count = (
        "one thing"
        if len(new) == 1
        else f"{len(new)} things" + ", among them these" * (len(new) > FEW)
    )
    left = _open(case, settled)
    return f"That settles {count}. {' '.join(results)} We still have to work out {left}."


def last_try(case: Case, state: State, found: Findings) -> str:
    """The latest answers, and what hangs on the one question that is left."""
    given = [slot for slot in state.dealt_with if slot in state.facts][-FEW:]
    answers = [f"{case.statement(s, state.facts[s], state.facts).rstrip('.')}." for s in given]
    recap = f"So far we have this. {' '.join(answers)} " if answers else ""
    goal = "the problem" if case.is_story else _open(case, found.settled)
    return f"{recap}Without this answer we cannot settle {goal}."


def _open(case: Case, settled: Mapping[str, Value]) -> str:
    labels = [goal.label.rstrip("?") for name, goal in case.goals.items() if name not in settled]
    return listed([*map(as_topic, labels[: FEW + 1]), *labels[FEW + 1 :]], most=FEW + 1)
