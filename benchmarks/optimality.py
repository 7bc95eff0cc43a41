"""The expected cost of an interview, against the optimum, over every run of replies.

    python -m benchmarks.optimality [--publicodes DIR] [--books 80]

The optimum is by dynamic programming over every function that replies can leave, written
apart from the planner's.
"""

from __future__ import annotations

import argparse
import statistics
from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache, reduce
from operator import and_, or_
from pathlib import Path
from typing import Any

from askfirst.readers.rulebook import read_rulebook
from askfirst.reasoning import Findings, Reasoner
from benchmarks.publicodes_peer import run_publicodes
from benchmarks.random_rulebooks import GOAL, Gate, RandomRulebook, random_rulebook

MAX_FUNCTIONS = 400_000

Policy = Callable[[Mapping[str, bool]], "str | bool | None"]
"""Given the facts so far: the fact to ask for, or the answer (None if it is not reported)."""


class TruthTable:
    """A rulebook's formula as an integer with a bit for each case."""

    def __init__(self, book: RandomRulebook) -> None:
        self.book = book
        self.full = (1 << 2 ** len(book.costs)) - 1
        self.strides = {name: 2**index for index, name in enumerate(book.costs)}
        self.no = {name: self.full // (2**stride + 1) for name, stride in self.strides.items()}
        self.start = self._of(book.formula)

    def _of(self, part: Gate | str) -> int:
        if isinstance(part, str):
            return self.full ^ self.no[part]
        return reduce(and_ if part.word == "and" else or_, map(self._of, part.parts))

    def split(self, table: int, name: str) -> tuple[int, int]:
        """What is left after yes, and after no."""
        stride = self.strides[name]
        yes, no = table >> stride & self.no[name], table & self.no[name]
        return yes | yes << stride, no | no << stride

    def price(self, name: str, after_yes: float, after_no: float) -> float:
        """The expected cost of asking for a fact and going on."""
        chance = float(self.book.likelihoods[name])
        return self.book.costs[name] + chance * after_yes + (1 - chance) * after_no

    def optimum(self) -> float | None:
        """The least expected cost; None if more than MAX_FUNCTIONS can be left by some replies.

        Each function is a numbered node of a decision diagram, which takes far less room than its
        table. What a reply leaves of it is made from what that reply leaves of its two halves.
        """
        numbers: dict[tuple[str, int, int], int] = {}
        splits: list[dict[str, tuple[int, int]]] = [{}, {}]
        least = [0.0, 0.0]

        def node(name: str, yes: int, no: int) -> int:
            number = yes if yes == no else numbers.get((name, yes, no))
            if number is None:
                if len(least) > MAX_FUNCTIONS:
                    raise MemoryError
                own = {name: (yes, no)}
                for other in splits[yes] | splits[no]:
                    (a, b), (c, d) = (
                        splits[yes].get(other, (yes, yes)),
                        splits[no].get(other, (no, no)),
                    )
                    own[other] = node(name, a, c), node(name, b, d)
                number = numbers[name, yes, no] = len(least)
                splits.append(own)
                least.append(min(self.price(n, least[y], least[x]) for n, (y, x) in own.items()))
            return number

        @cache
        def diagram(table: int, names: tuple[str, ...]) -> int:
            if table in (0, self.full):
                return int(table != 0)
            return node(
                names[0], *(diagram(half, names[1:]) for half in self.split(table, names[0]))
            )

        try:
            return least[diagram(self.start, tuple(self.strides))]
        except MemoryError:
            return None

    def follow(self, policy: Policy, faults: Counter[str]) -> float:
        """A policy's expected cost. Its wrong, late and needless turns are added to `faults`."""

        def cost(table: int, facts: dict[str, bool]) -> float:
            move = policy(facts)
            if not isinstance(move, str):
                faults["wrong"] += move is not None and table != self.full * move
                return 0
            yes, no = self.split(table, move)
            faults["late" if table in (0, self.full) else "needless"] += yes == no
            return self.price(
                move, cost(yes, facts | {move: True}), cost(no, facts | {move: False})
            )

        return cost(self.start, {})


def ours(book: RandomRulebook) -> Policy:
    """The reasoner's choice at each turn."""
    reasoner = Reasoner(read_rulebook(book.yaml()).problem)

    def policy(facts: Mapping[str, bool]) -> str | bool:
        found = reasoner.examine(facts)
        if not isinstance(found, Findings):
            raise SystemExit(f"no findings: {found}")
        return found.next_slot or found.settled[GOAL] is True

    return policy


def from_tree(tree: Any) -> Policy:
    """The policy that a tree of questions sets out."""

    def policy(facts: Mapping[str, bool]) -> str | None:
        node = tree
        while node and node["ask"] in facts:
            node = node["yes" if facts[node["ask"]] else "no"]
        return node and node["ask"]

    return policy


def row(tables: list[TruthTable], optima: list[float], policies: list[Policy]) -> str:
    """Mean and worst cost over the optimum, how many are optimal, and the faulty turns."""
    faults: Counter[str] = Counter()
    ratios = [
        t.follow(p, faults) / best for t, best, p in zip(tables, optima, policies, strict=True)
    ]
    optimal = sum(ratio < 1 + 1e-6 for ratio in ratios)
    return (
        f"{statistics.mean(ratios):6.3f} {max(ratios):6.3f} {optimal:4}/{len(ratios):<3}"
        f" {faults['wrong']:5} {faults['late']:5} {faults['needless']:8}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--publicodes", type=Path, help="where npm installed the peer")
    parser.add_argument("--books", type=int, default=80, help="for each row of 6 to 10 facts")
    options = parser.parse_args()
    print("facts  weights  engine       mean  worst  optimal wrong  late needless")
    for sizes, count in ((range(6, 11), options.books), (range(12, 17), options.books // 8)):
        for weighted in (False, True):
            tables, optima, passed = [], [], 0
            while len(tables) < count:
                seed = len(tables) + 1000 * passed
                table = TruthTable(random_rulebook(sizes[len(tables) % 5], seed, weighted=weighted))
                if (optimum := table.optimum()) is None:
                    passed += 1
                else:
                    tables.append(table)
                    optima.append(optimum)
            books = [table.book for table in tables]
            engines = {"askfirst": list(map(ours, books))}
            if options.publicodes:
                trees = run_publicodes(options.publicodes, [(book, None) for book in books])
                engines["Publicodes"] = list(map(from_tree, trees))
            for name, policies in engines.items():
                label = f"{sizes[0]:2}-{sizes[-1]:<3} {'yes' if weighted else 'no':8} {name:10}"
                print(label, row(tables, optima, policies), flush=True)
            if passed:
                print(f"       ({passed} passed over, as too large to find the optimum)")


if __name__ == "__main__":
    main()
