"""What each behaviour does to the question that is about to be asked."""

from __future__ import annotations

from dataclasses import field, replace

from askfirst.asking.limitation import Style
from askfirst.behaviour import BehaviourName
from askfirst.investigation import notices
from askfirst.investigation.case import Case
from askfirst.investigation.history import History
from askfirst.investigation.state import State
from askfirst.language import tr
from askfirst.problem.phrases import unasked
from askfirst.readonly import readonly
from askfirst.reasoning import Findings, Place

MANY_AHEAD = 5
"""With fewer questions to come, the ending soon says what a skipped fact was needed for."""
MANY_GOALS = 4
"""With this many goals, the user is told as each is settled."""
PLAIN = ("ask", "give_context")
"""The behaviours that change nothing about an interview's course."""


@readonly
class Course:
    """The question to ask, and how."""

    behaviour: BehaviourName
    found: Findings
    style: Style = "plain"
    notice: str | None = None
    set_aside: tuple[str, ...] = ()
    focus: str | None = None
    place: Place = field(default_factory=Place)


def begins_broadly(case: Case, state: State, found: Findings) -> bool:
    """Whether this is one of the first two questions, with three or more goals and none settled."""
    return len(case.goals) > 2 and len(state.opened) < 2 and not found.settled


def steer(case: Case, state: State, course: Course, past: History, *, rejected: bool) -> Course:
    """Carry the course's behaviour out. `rejected` says that its question just got a bad reply."""
    if rejected and state.tries < 2:
        # A loop on another fact, or the narrowing of this one, does not count against a first miss.
        return replace(course, behaviour="rephrase", style="with_examples")
    if course.found.next_slot in state.bounds and course.behaviour != "move_on":
        return replace(course, behaviour="give_context")
    has_news = len(case.goals) >= MANY_GOALS and past.records and course.behaviour in PLAIN
    if has_news and (news := notices.news(case, course.found.settled, past)):
        return replace(course, behaviour="summarise", notice=news)
    match course.behaviour:
        case "give_context":
            return replace(course, style="with_reason")
        case "rephrase":
            return replace(course, style="with_examples")
        case "summarise":
            return replace(course, notice=notices.news(case, course.found.settled, past))
        case "narrow":
            return _narrowed(case, state, course, past)
        case "move_on" if rejected:
            return _round_a_loop(case, state, course)
        case "move_on" if not state.dealt_with or state.dealt_with[-1] not in state.skipped:
            # The question stood while other facts were given, so the user has not tried it yet.
            return replace(course, behaviour="give_context", style="with_reason")
        case "move_on":
            slot = state.dealt_with[-1]
            lines = (_leaving(case, state, slot), _without_it(case, state, course.found, slot))
            return replace(course, notice="\n".join(filter(None, lines)))
    return course


def _round_a_loop(case: Case, state: State, course: Course) -> Course:
    """Leave the question for another; if there is no other, give it one last try."""
    stuck = course.found.next_slot
    assert stuck is not None
    other = case.reasoner.examine(state.known, state.skipped | {stuck}, place=Place(stuck))
    if isinstance(other, Findings) and other.next_slot is not None:
        return Course("move_on", other, notice=_leaving(case, state, stuck), set_aside=(stuck,))
    notice = notices.last_try(case, state, course.found)
    return replace(course, behaviour="summarise", style="with_examples", notice=notice)


def _leaving(case: Case, state: State, slot: str) -> str:
    label = case.label(slot, state.facts)
    if slot in state.bounds:
        return tr(
            "We will go on with “{range}” for “{label}”.",
            range=case.shown(slot, state.bounds[slot]),
            label=label,
        )
    return tr("We will leave “{label}” aside and try another way.", label=label)


def _without_it(case: Case, state: State, found: Findings, slot: str) -> str | None:
    """A warning before many more questions, if a skipped number leaves them only one outcome."""
    is_a_number = case.problem.variables[slot].type in ("number", "integer")
    if case.is_story or not is_a_number or state.skipped != {slot} or found.ahead < MANY_AHEAD:
        return None
    reasoner = case.reasoner
    unsettled = (goal for name, goal in case.goals.items() if name not in found.settled)
    goals = [*filter(reasoner.is_yes_or_no, unsettled)]
    if len(goals) != 1:
        return None
    outcome = reasoner.out_of_reach(state.known, state.skipped, goals[0], slot)
    if outcome is None:
        return None
    return tr(
        "Without it, the other questions cannot lead to a {outcome} for “{goal}”. "
        "You can still give it, and a range may be enough.",
        outcome=tr("yes") if outcome else tr("no"),
        goal=unasked(goals[0].label),
    )


def _narrowed(case: Case, state: State, course: Course, past: History) -> Course:
    """Work on the first open goal alone, if there are several."""
    open_goals = [name for name in case.goals if name not in course.found.settled]
    for goal in open_goals if len(open_goals) > 1 else ():
        found = case.reasoner.examine(state.known, state.skipped, goal=goal, place=course.place)
        if isinstance(found, Findings) and found.next_slot is not None:
            notice = notices.one_goal(case, goal, len(open_goals), past)
            return replace(course, found=found, notice=notice, focus=goal)
    return course
