"""How true the assessment is: false alarms in good conversations, and misses in bad ones.

    python -m benchmarks.assessed_conversations [--seed 0] [--count 300] [RULES...]

Conversations are askfirst's own interviews, open cases, and the graphs of a simulated assistant
that calls `advise`. RULES are further rulebooks, tables or models to interview with.
"""

from __future__ import annotations

import argparse
import copy
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from askfirst import Investigation, Rulebook
from askfirst.runtime.advice import advise
from askfirst.runtime.rulebook import EXAMPLES
from benchmarks.random_rulebooks import random_rulebook
from benchmarks.simulated_users import ENGINE, draw

FAULTS = ("looping", "spiralling", "stalled")
STUCK = {*FAULTS, "repetitive"}
TROUBLED = STUCK | {"too_broad", "too_narrow", "user_overloaded"}
SLIPS = 0.05
"""How often a good user's reply misses, so that the question is put once more."""


def verdicts(assessment: dict) -> set[str]:
    """A turn's progress and conversation health."""
    return {assessment[name]["value"] for name in ("progress", "conversationHealth")}


class Assistant:
    """A program that keeps its own graph, with habits drawn at random."""

    def __init__(self, random: Random, unknowns: int) -> None:
        self.random = random
        self.resolves_by = random.choice(["status", "status", "list", "dropping"])
        self.settles_observations = random.random() < 0.3
        self.patterns = random.choice([["probe"], ["why", "when", "who"], [None]])
        self.reports = random.choice([None, "fact_given", "answered"])
        self.nodes: list[dict] = []
        self.listed: list[str] = []
        self.open: list[str] = []
        self.history: list[dict] = []
        self.made = 0
        self.wonder(unknowns)
        for _ in range(random.randint(0, 3)):
            self.observe(self.open[0])

    def add(self, kind: str, **fields: object) -> str:
        """A new node's id."""
        self.made += 1
        self.nodes.append({"id": f"n{self.made}", "kind": kind, **fields})
        return f"n{self.made}"

    def wonder(self, count: int) -> None:
        """Open some unknowns."""
        self.open += [self.add("unknown") for _ in range(count)]

    def observe(self, *about: str, status: str = "known") -> None:
        """Record something that the user said."""
        self.add("observation", status=status, affects=[*about, *self.open[:1]])

    def resolve(self) -> None:
        """Take the user's answer to the first open unknown."""
        id = self.open.pop(0)
        if self.resolves_by == "dropping":
            self.nodes = [node for node in self.nodes if node["id"] != id]
        elif self.resolves_by == "list":
            self.listed.append(id)
        else:
            next(node for node in self.nodes if node["id"] == id)["status"] = "resolved"
        self.observe(id, status="resolved" if self.settles_observations else "known")

    def turn(self, *, replied: bool = False) -> dict:
        """Ask about the first open unknown, and get advice."""
        snapshot = {
            "situationGraph": copy.deepcopy({"nodes": self.nodes, "resolvedNodeIds": self.listed}),
            "selectedQuestion": {"nodeId": self.open[0]} if self.open else None,
            "diagnostics": {"reasoningPattern": self.random.choice(self.patterns)},
        }
        advice = advise(snapshot, self.history, self.reports if replied else None)
        self.history.append(snapshot)
        return advice

    def good(self, questions: int) -> list[dict]:
        """Turns in which each answer leaves at most three unknowns open, and leads to another."""
        turns, random = [self.turn()], self.random
        for left in reversed(range(questions)):
            if random.random() < SLIPS:
                turns.append(self.turn())
            self.resolve()
            follow_ups = random.choices([0, 1, 2], [3, 6, 1])[0] or not self.open
            self.wonder(max(0, min(follow_ups, left - len(self.open), 3 - len(self.open))))
            turns.append(self.turn(replied=True))
        return turns

    def bad(self, fault: str) -> list[dict]:
        """The first three turns that show the fault."""
        random, turns = self.random, []
        chats, answers = random.random() < 0.5, random.random() < 0.5
        for _ in range(3):
            if chats:
                self.observe()
            if fault == "spiralling":
                if answers:
                    self.resolve()
                self.wonder(random.randint(1, 2) + answers)
            if fault == "stalled" or (fault == "spiralling" and not answers):
                self.open.append(self.open.pop(0))
            turns.append(self.turn(replied=True))
        return turns


def bad_conversation(random: Random, fault: str) -> list[dict]:
    """The advice in the three turns after a conversation, good until then, goes wrong."""
    assistant = Assistant(random, random.randint(2, 3))
    assistant.turn()
    for _ in range(random.randint(0, 8)):
        assistant.resolve()
        assistant.wonder(1)
        assistant.turn(replied=True)
    return assistant.bad(fault)


def interview(book: Rulebook, random: Random) -> Investigation | None:
    """A user who answers, now and then after a slip, and half the time in ranges if any will do."""
    if (truth := draw(book, random, "ANSWERED")) is None:
        return None
    investigation, in_ranges = ENGINE.start(book), random.random() < 0.5
    slipped = False
    while question := investigation.turn.question:
        if slipped := not slipped and question.type != "text" and random.random() < SLIPS:
            investigation.reply("blue dishwasher")
        elif in_ranges and question.bands:
            investigation.reply(random.choice(question.bands))
        else:
            investigation.reply(truth[question.slot])
    return investigation


def open_case(random: Random) -> Investigation:
    """An assistant's case, in which each answer may bring up one more unknown."""
    case = ENGINE.open("Why are complaints up?")
    turn = case.note(["a fact"] * random.randint(0, 3), ["a gap"] * random.randint(2, 3))
    while turn.question:
        more = ["a gap"] * (case.turn_number < 9 and random.random() < 0.6)
        turn = case.note(unknowns=more, resolved={turn.question.slot: "what was found"})
    return case


def gone_wrong(book: Rulebook, random: Random, fault: str) -> list[dict] | None:
    """Three turns of an interview whose user stops making sense, or stops knowing anything."""
    truth, investigation = draw(book, random, "ANSWERED"), ENGINE.start(book)
    for _ in range(random.randint(0, 3)):
        if truth and (question := investigation.turn.question):
            investigation.reply(truth[question.slot])
    turns = []
    while len(turns) < 3 and (question := investigation.turn.question) and question.type != "text":
        turns.append(investigation.reply("blue dishwasher" if fault == "looping" else "skip"))
    return [turn.to_dict() for turn in turns] if len(turns) == 3 else None


def conversations(
    random: Random, count: int, files: list[Path]
) -> Iterator[tuple[str, str, list[dict] | None]]:
    """Each conversation's group, its fault or else "good", and its turns."""
    many_goals = Path(__file__).with_name("programmes.yaml")
    groups = {
        "random rulebooks": [
            Rulebook.parse(random_rulebook(random.randint(5, 40), random.getrandbits(32)).yaml())
            for _ in range(max(1, count // 5))
        ],
        "example rulebooks": [*map(Rulebook.load, sorted(EXAMPLES.glob("*.yaml")))],
        "a rulebook with 12 goals": [Rulebook.load(many_goals)],
        "other rulebooks": [*map(Rulebook.load, files)],
    }
    for group, books in groups.items():
        for n in range(min(count, 30 * len(books))):
            book = books[n % len(books)]
            found = interview(book, random)
            yield group, "good", found and [entry["turn"] for entry in found.transcript]
            for fault in ("looping", "stalled"):
                yield "rulebooks", fault, gone_wrong(book, random, fault)
    for _ in range(count):
        yield "open cases", "good", [entry["turn"] for entry in open_case(random).transcript]
        yield "advise", "good", Assistant(random, random.randint(1, 3)).good(random.randint(3, 12))
        for fault in FAULTS:
            yield "advise", fault, bad_conversation(random, fault)


def measure(seed: int, count: int, files: list[Path]) -> dict[tuple[str, str], Counter[str]]:
    """The counts for each group and fault."""
    counts: dict[tuple[str, str], Counter[str]] = {}
    for group, fault, turns in conversations(Random(seed), count, files):
        if not turns:
            continue
        said = [verdicts(turn["assessment"]) for turn in turns]
        acted = [turn["behaviour"] != "ask" for turn in turns]
        tally = counts.setdefault((fault, group), Counter())
        tally.update(value for each in said for value in each & TROUBLED)
        tally.update({turn["assessment"]["phase"]["value"] for turn in turns})
        tally.update(
            conversations=1,
            turns=len(turns),
            troubled=sum(bool(each & TROUBLED) for each in said),
            flagged=any(each & STUCK and act for each, act in zip(said, acted, strict=True)),
            named=any(fault in each for each in said),
        )
    return counts


def main() -> None:
    """Print the two tables."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=300)
    options = parser.parse_args()
    counts = measure(options.seed, options.count, options.rules)
    good = {group: tally for (fault, group), tally in counts.items() if fault == "good"}
    print(f"{'Good':26}{'turns':>6}{'troubled':>10}{'focusing':>10}{'synthesising':>14}")
    for group, n in (*good.items(), ("all", sum(good.values(), Counter()))):
        print(
            f"{group:26}{n['turns']:6}{n['troubled'] / n['turns']:10.1%}"
            f"{n['focusing'] / n['conversations']:10.0%}"
            f"{n['synthesising'] / n['conversations']:14.0%}  ",
            *(f"{value} {n[value]}" for value in sorted(TROUBLED) if n[value]),
        )
    print(f"\n{'Gone wrong':26}{'cases':>6}{'flagged':>10}{'by name':>10}")
    for (fault, group), n in sorted(counts.items()):
        if fault != "good":
            cases = n["conversations"]
            name = f"{fault}, {group}"
            print(f"{name:26}{cases:6}{n['flagged'] / cases:10.1%}{n['named'] / cases:10.1%}")


if __name__ == "__main__":
    main()
