"""Simulated users over random and example rulebooks, with behaviour selection and without.

    python -m benchmarks.simulated_users

The baseline has the same planner, but only ever asks: it repeats a question until it gets a fact,
and has nothing to say about a conflict. A user who has had PATIENCE turns in a row that lead
nowhere walks away, and that interview is not finished.
"""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from random import Random
from statistics import mean

from askfirst import Engine, Investigation, Rulebook, RuntimeConfig, Turn
from askfirst.problem.items import is_past_the_end
from askfirst.runtime.rulebook import EXAMPLES
from benchmarks.random_rulebooks import random_rulebook

PATIENCE = 8
TODAY = date(2026, 6, 1)
ENGINE = Engine(RuntimeConfig(ask_serving_enabled=True, today=TODAY))


@dataclass
class User:
    """The true facts of one case, and how its owner departs from simply giving them."""

    truth: dict[str, object]
    unknown: set[str] = field(default_factory=set)
    mistaken: dict[str, object] = field(default_factory=dict)
    """Wrong values that the user brings along."""
    revises: bool = False
    """Whether the user corrects them unprompted, after the second reply."""


def value_for(fact: dict, random: Random) -> object:
    """A value that fits a fact as `Rulebook.describe` gives it."""
    if fact["choices"]:
        choice = random.choice(fact["choices"])
        return [choice] if fact["many"] else choice
    if fact["type"] == "date":
        low = date.fromisoformat(fact["min"]) + timedelta(15_000) if fact["min"] else TODAY
        return low + timedelta(random.randrange(25_000 if fact["min"] else 40))
    if fact["type"] in ("boolean", "text"):
        return random.random() < 0.5 if fact["type"] == "boolean" else "Sam"
    low = int(fact["min"] or 0)
    return random.randint(
        low, min(int(fact["max"] or 10**6), low + (3 if fact["type"] == "list" else 900))
    )


def solved(book: Rulebook, case: dict[str, object]) -> Turn:
    """The turn for a value of every fact, less those of items that a list does not have."""
    return ENGINE.solve(book, {n: v for n, v in case.items() if not is_past_the_end(n, case)})


def draw(book: Rulebook, random: Random, terminal: str) -> dict[str, object] | None:
    """A value for every fact, such that giving them all ends in this terminal."""
    facts = [fact for fact in book.describe()["facts"] if fact["askable"]]
    for _ in range(40):
        case = {fact["name"]: value_for(fact, random) for fact in facts}
        if solved(book, case).terminal == terminal:
            return case
    return None


def users(book: Rulebook, random: Random) -> Iterator[tuple[str, User]]:
    """One user of each kind, with the same true facts."""
    truth = draw(book, random, "ANSWERED")
    assert truth is not None
    yield "answers", User(truth)
    yield "skips a fifth", User(truth, unknown={slot for slot in truth if random.random() < 0.2})
    first = ENGINE.start(book).turn.question
    other = draw(book, random, "ANSWERED")
    if first and other and other[first.slot] != truth[first.slot]:
        yield "revises", User(truth, mistaken={first.slot: other[first.slot]}, revises=True)
    if impossible := draw(book, random, "CONTRADICTION_DETECTED"):
        slots = [statement.slot for statement in solved(book, impossible).conflict]
        yield "contradicts", User(truth, mistaken={s: impossible[s] for s in slots if s})


def steered(book: Rulebook, user: User) -> Investigation:
    """The interview as askfirst conducts it."""
    investigation, wrong = ENGINE.start(book, user.mistaken), set(user.mistaken)
    while True:
        turn = investigation.turn
        noticed = user.revises and (turn.finished or investigation.turn_number > 2)
        to_mend = wrong if noticed else wrong & {statement.slot for statement in turn.conflict}
        if to_mend:
            slot = min(to_mend)
            wrong.remove(slot)
            investigation.revise(slot, user.truth[slot])
        elif turn.question is None:
            return investigation
        elif turn.question.slot in user.unknown:
            investigation.reply("I don't know")
        else:
            investigation.reply(user.truth[turn.question.slot])


def only_asking(book: Rulebook, user: User) -> tuple[int, bool]:
    """The baseline's turns, and whether it finishes. To revise, its user has to start again."""
    turns = 0
    if user.revises:
        abandoned = ENGINE.start(book, user.mistaken)
        while abandoned.turn.question and abandoned.turn_number <= 2:
            abandoned.reply(user.truth[abandoned.turn.question.slot])
        turns = abandoned.turn_number
    investigation = ENGINE.start(book, {} if user.revises else user.mistaken)
    while (question := investigation.turn.question) and question.slot not in user.unknown:
        investigation.reply(user.truth[question.slot])
    finished = investigation.turn.terminal == "ANSWERED"
    return turns + investigation.turn_number + (PATIENCE - 1 if question else 0), finished


def values(turn: dict) -> tuple[str, str]:
    """A turn's progress and conversation health."""
    return turn["assessment"]["progress"]["value"], turn["assessment"]["conversationHealth"][
        "value"
    ]


def unusable(book: Rulebook) -> list[Turn]:
    """The turns after each reply of a user who never gives a usable one."""
    investigation, turns = ENGINE.start(book), []
    while not investigation.turn.finished:
        turns.append(investigation.reply("blue dishwasher"))
    return turns


def books(count: int) -> Iterator[tuple[Rulebook, int]]:
    """Each rulebook, and how many cases to draw for it."""
    for seed in range(count):
        text = random_rulebook(6 + seed % 25, seed, weighted=seed % 2 == 1).yaml()
        yield Rulebook.parse(text + "require:\n  - not (fact0 and fact1)\n"), 2
    for file in sorted(EXAMPLES.glob("*.yaml")):
        yield Rulebook.load(file), max(count // 5, 1)


def main() -> None:
    """Print the results."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rulebooks", type=int, default=75)
    hopeless: list[list[Turn]] = []
    rows: dict[str, list[tuple[int, bool, bool, int, bool]]] = {}
    random = Random(0)
    for book, cases in books(parser.parse_args().rulebooks):
        hopeless += filter(None, [unusable(book)])
        for kind, user in (each for _ in range(cases) for each in users(book, random)):
            investigation = steered(book, user)
            last = investigation.turn
            answered = last.terminal == "ANSWERED"
            right = last.answers == solved(book, user.truth).answers
            assert right or not answered or (user.mistaken and not user.revises)
            concluded = last.behaviour in ("conclude", "conclude_partly")
            row = (investigation.turn_number, concluded, answered, *only_asking(book, user))
            rows.setdefault(kind, []).append(row)

    flagged = (
        any({"looping", "repetitive"} & set(values(turn.to_dict())) for turn in turns[:3])
        for turns in hopeless
    )
    print(
        f"A user who never gives a usable reply, on {len(hopeless)} rulebooks\n"
        f"  rephrased at once {sum(turns[0].behaviour == 'rephrase' for turns in hopeless)}, "
        f"flagged by the third reply {sum(flagged)}, "
        f"let go {sum(turns[-1].behaviour == 'conclude_partly' for turns in hopeless)}, "
        f"after at most {max(map(len, hopeless))} replies"
    )
    print(
        f"{'User':14}{'cases':>6}{'turns':>7}{'finished':>10}{'answered':>10}"
        "  | baseline turns, finished"
    )
    for kind, results in rows.items():
        turns, finished, answered, base_turns, base_finished = map(mean, zip(*results, strict=True))
        print(
            f"{kind:14}{len(results):6}{turns:7.1f}{finished:10.0%}{answered:10.0%}"
            f"  | {base_turns:14.1f}{base_finished:10.0%}"
        )


if __name__ == "__main__":
    main()
