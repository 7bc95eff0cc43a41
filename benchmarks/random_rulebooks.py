"""Random and/or rulebooks over yes/no facts, for benchmarks and tests."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from random import Random
from typing import NamedTuple

GOAL = "decision"
LEAVES_IN_A_RULE = 12


class Gate(NamedTuple):
    """`and` or `or` over facts, by name, and other gates."""

    word: str
    parts: tuple[Gate | str, ...]


@dataclass(frozen=True)
class RandomRulebook:
    """One formula, and the cost and likelihood of each of its facts."""

    formula: Gate | str
    costs: Mapping[str, int]
    likelihoods: Mapping[str, Fraction]

    def yaml(self) -> str:
        """The rulebook as text. Its goal is `GOAL`, and a long part of it is a rule of its own."""
        lines = ["title: A random rulebook", "facts:"]
        for name, cost in self.costs.items():
            details = f"cost: {cost}, likelihood: {float(self.likelihoods[name])}"
            lines.append(f'  {name}: {{type: boolean, ask: "Is {name} so?", {details}}}')
        rules: list[str] = []

        def written(part: Gate | str) -> tuple[str, int]:
            if isinstance(part, str):
                return part, 1
            texts, sizes = zip(*map(written, part.parts), strict=True)
            text = f"({f' {part.word} '.join(texts)})"
            if sum(sizes) <= LEAVES_IN_A_RULE or part is self.formula:
                return text, sum(sizes)
            rules.append(f"  rule{len(rules)}: {text}")
            return f"rule{len(rules) - 1}", 1

        goal, _ = written(self.formula)
        return "\n".join([*lines, "rules:", *rules, f"  {GOAL}: {goal}", f"goal: {GOAL}", ""])

    def decide(self, facts: Mapping[str, bool], part: Gate | str | None = None) -> bool:
        """The formula's value when every fact is known."""
        part = part or self.formula
        if isinstance(part, str):
            return facts[part]
        return (all if part.word == "and" else any)(self.decide(facts, each) for each in part.parts)

    def case(self, random: Random) -> dict[str, bool]:
        """A reply to every fact, drawn by its likelihood."""
        return {name: random.random() < chance for name, chance in self.likelihoods.items()}


def random_rulebook(size: int, seed: int | str, *, weighted: bool = False) -> RandomRulebook:
    """A formula that uses each of `size` facts, and half as many again a second time."""
    random = Random(f"{size} {seed}")
    names = [f"fact{number}" for number in range(size)]
    leaves = names + random.sample(names, size // 2)
    random.shuffle(leaves)

    def tree(leaves: list[str], word: str) -> Gate | str:
        if len(leaves) == 1:
            return leaves[0]
        cuts = sorted(
            random.sample(range(1, len(leaves)), min(random.randint(1, 2), len(leaves) - 1))
        )
        spans = pairwise([0, *cuts, len(leaves)])
        other = "or" if word == "and" else "and"
        return Gate(word, tuple(tree(leaves[start:stop], other) for start, stop in spans))

    return RandomRulebook(
        tree(leaves, random.choice(("and", "or"))),
        {name: random.randint(1, 5) if weighted else 1 for name in names},
        {name: Fraction(random.randint(1, 9) if weighted else 5, 10) for name in names},
    )
