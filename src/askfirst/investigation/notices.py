"""What is said before a question. Each is None when it would tell the person nothing new."""

from __future__ import annotations

from collections.abc import Mapping

from askfirst.investigation.case import Case, listed
from askfirst.investigation.history import History
from askfirst.investigation.messages import goal_statement
from askfirst.investigation.state import State
from askfirst.language import tr, tr_n
from askfirst.problem import Undefined, Value
from askfirst.problem.phrases import as_topic, unasked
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
    about = tr("This question is about {goal}.", goal=as_topic(unasked(case.goals[goal].label)))
    return (
        about if earlier else tr("There are {count} things to work out.", count=left) + f" {about}"
    )


def news(case: Case, settled: Mapping[str, Value], past: History) -> str | None:
    """The goals that the last reply settled, and those that are left."""
    before = past.records[-1].turn.goals if past.records else ()
    known = {goal.name for goal in before if goal.status == "determined"}
    new = [n for n, value in settled.items() if n not in known and not isinstance(value, Undefined)]
    if not new:
        return None
    results = [f"{goal_statement(case, case.goals[n], settled[n]).rstrip('.')}." for n in new[:FEW]]
    count = tr_n("That settles one thing.", "That settles {n} things.", len(new))
    if len(new) > FEW:
        count = tr("That settles {count} things, among them these.", count=len(new))
    left = tr("We still have to work out {goals}.", goals=_open(case, settled))
    return " ".join([count, *results, left])


def last_try(case: Case, state: State, found: Findings) -> str:
    """The latest answers, and what hangs on the one question that is left."""
    given = [slot for slot in state.dealt_with if slot in state.facts][-FEW:]
    answers = [f"{case.statement(s, state.facts[s], state.facts).rstrip('.')}." for s in given]
    recap = [tr("So far we have this."), *answers] if answers else []
    goal = "the problem" if case.is_story else _open(case, found.settled)
    return " ".join([*recap, tr("Without this answer we cannot settle {goal}.", goal=goal)])


def _open(case: Case, settled: Mapping[str, Value]) -> str:
    labels = [unasked(goal.label) for name, goal in case.goals.items() if name not in settled]
    return listed([*map(as_topic, labels[: FEW + 1]), *labels[FEW + 1 :]], most=FEW + 1)
