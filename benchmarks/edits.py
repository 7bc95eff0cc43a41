"""`diff` on random one-token edits of a rulebook, with each verdict checked by other means.

    python -m benchmarks.edits [--edits 200] [--cases 1500] [--seed 0] RULES...

An edit changes one number, date, sign, word or name in any YAML file that the rulebook reads, but
not in wording, examples or an included file's unused `goal`. One that does not load is drawn again.
Each case that `diff` gives is put to `Engine.decide`. So are random cases, at and beside every
number and date in the files, wherever `diff` says "the same". `--power` puts those to the other
edits too, to show how many real changes they would have caught.
"""

from __future__ import annotations

import argparse
import re
import shutil
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from fractions import Fraction
from pathlib import Path
from random import Random
from typing import Any

import yaml

import askfirst
from askfirst import Engine, InputError, Rulebook
from askfirst.problem import TODAY, Variable

TOKEN = re.compile(r"\d{4}-\d\d-\d\d|\d+(?:\.\d+)?|[<>=!]=|[-+*/<>]|[A-Za-z_]\w*")
DATE, NUMBER = re.compile(r"\d{4}-\d\d-\d\d"), re.compile(r"\d+(?:\.\d+)?")
KINDS = [
    each.split()
    for each in (
        *("< <= > >= == !=", "+ - * /", "and or", "min max", "any all", "true false"),
        *("round floor ceil", "integer number", "marginal band", "month week year"),
    )
]
WORDING = {
    *("title", "description", "disclaimer", "version", "ask", "help", "label", "say", "source"),
    *("section", "item", "next_steps", "examples", "cost", "likelihood", "include", "language"),
}
ENGINE = Engine()


def tokens(text: str, *, is_included: bool) -> Iterator[re.Match[str]]:
    """The tokens of the values that are not wording, and of keys that are numbers or dates."""
    waiting = [yaml.compose(text)]
    for node in waiting:
        if isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                if key.value not in WORDING and not (is_included and key.value == "goal"):
                    is_labelled = key.value == "choices" and isinstance(value, yaml.MappingNode)
                    waiting += [each for each, _ in value.value] if is_labelled else [value]
                    waiting += [key] if key.value[0].isdigit() else []
        elif isinstance(node, yaml.SequenceNode):
            waiting += node.value
        elif node is not None:
            start = node.start_mark.index + (node.style in (">", "|"))
            yield from TOKEN.finditer(text, start, node.end_mark.index)


def replacement(token: str, words: list[str], random: Random) -> str:
    """Another token of the same kind."""
    if DATE.fullmatch(token):
        return str(date.fromisoformat(token) + timedelta(random.choice((-365, -1, 1, 30))))
    if NUMBER.fullmatch(token):
        places = len(token.partition(".")[2])
        number, step = float(token), 10**-places
        return f"{abs(random.choice((number + step, number - step, number * 2, 0))):.{places}f}"
    if token == "not":
        return ""
    return random.choice(next((kind for kind in KINDS if token in kind), words))


class Cases:
    """Complete random cases, made from the declarations and the figures in the text alone."""

    def __init__(self, text: str, near: str, random: Random) -> None:
        """Figures in `near`, the edited line, are drawn more often."""
        self.random = random
        self.days = [[date.fromisoformat(day) for day in DATE.findall(t)] for t in (text, near)]
        self.numbers = [[*map(Fraction, NUMBER.findall(DATE.sub("", t)))] for t in (text, near)]

    def pick(self, pools: list[list[Any]], otherwise: Any) -> Any:
        return self.random.choice(self.random.choice(pools) or pools[0] or [otherwise])

    def day(self) -> date:
        step = self.random.choice((-1, 0, 0, 1, self.random.randint(-400, 900)))
        return self.pick(self.days, date.today()) + timedelta(step)

    def case(self, variables: Mapping[str, Variable], today: date) -> dict[str, Any]:
        plain, facts = self.random.choice((0.2, 0.6, 0.85)), dict[str, Any]()
        for name, fact in variables.items():
            items = re.finditer(r"\[(\d+)\]", name)
            if name != TODAY and all(int(i[1]) < facts.get(name[: i.start()], 0) for i in items):
                facts[name] = self.value(fact, today, plain)
        return facts

    def value(self, fact: Variable, today: date, plain: float) -> Any:
        random, options = self.random, [choice.value for choice in fact.choices]
        if fact.many:
            return [each for each in options if random.random() < 0.5]
        if options or fact.type in ("boolean", "text"):
            return random.choice(options) if options else random.random() > plain
        value: Any
        if fact.type == "date":
            years = min(int(self.pick(self.numbers, 30)), random.choice((20, 100)))
            born = date(today.year - years, today.month, min(today.day, 28))
            value = random.choice((self.day(), born, born + timedelta(random.randint(-1, 300))))
        elif fact.type == "list":
            value = random.choice((0, 1, 1, 2, 2, 3, 4, random.randint(0, 12)))
        elif random.random() < plain and fact.max is None:
            value = 0
        else:
            step = random.choice((-1, 0, 0, 1, *[Fraction(1, 100)] * (fact.type == "number")))
            anywhere = random.randint(0, int(fact.max or random.choice((1000, 4000, 60000))))  # type: ignore[arg-type]
            value = random.choice((self.pick(self.numbers, 1) + step, anywhere))
            value = value if fact.type == "number" else int(value)
        # Now and then a value just out of range is kept, which both must then refuse.
        if random.random() > 0.002:
            value = value if fact.min is None else max(value, fact.min)
            value = value if fact.max is None else min(value, fact.max)
        return value


def outcome(decision: askfirst.Decision, goal: str | None = None) -> object:
    """What a user would see of a decision, or of one goal in it."""
    if decision.error or decision.family == "contradiction":
        return "refused"
    return repr(decision.exact.get(goal, ...) if goal else decision.exact)


def sampling_differs(old: Rulebook, new: Rulebook, cases: Cases, count: int) -> bool:
    """Whether random cases tell two rulebooks apart."""
    for _ in range(count // 25):
        today = cases.day()
        variables = cases.random.choice((old, new))._book.problem.variables
        batch = [cases.case(variables, today) for _ in range(25)]
        one, other = ([*map(outcome, ENGINE.decide(b, batch, today=today))] for b in (old, new))
        if one != other:
            return True
    return False


def really_differs(old: Rulebook, new: Rulebook, found: dict[str, Any]) -> bool:
    """Whether the engine gives a difference's case two results, or reads it in two units."""
    goal, seen = found["goal"], []
    for book, side in ((old, "old"), (new, "new")):
        problem = book._book.problem
        decision = next(iter(ENGINE.decide(book, [found["facts"]], today=found["today"])))
        named = [each for each in problem.goals if each.name == goal]
        units = [each.unit for each in named or map(problem.variables.get, found["facts"]) if each]
        seen.append((outcome(decision, goal), units, problem.conversions))
        is_number = not isinstance(found[side], str)
        if goal and is_number and decision.values.get(goal) != found[side]:
            return False
    return seen[0] != seen[1]


def run(rules: Path, arguments: argparse.Namespace) -> None:
    """Edit one rulebook, and print the counts."""
    old, random = Rulebook.load(rules), Random(arguments.seed)
    problem = old._book.problem
    places = [each.source for each in (*problem.variables.values(), *problem.definitions.values())]
    files = {rules, *(Path(at.file) for at in places if at and at.file)}
    files |= {
        each
        for file in files - {rules}
        for each in file.parent.glob("*.*")
        if each.parent != rules.parent
    }
    texts = {file: file.read_text() for file in sorted(files) if file.suffix == ".yaml"}
    spots = [
        (file, token)
        for file, text in texts.items()
        for token in tokens(text, is_included=file != rules)
    ]
    counts, seconds = Counter[str](), list[float]()
    with tempfile.TemporaryDirectory() as folder:
        copies = {file: Path(folder) / file.relative_to(rules.parent) for file in files}
        while len(seconds) < arguments.edits:
            for file, copy in copies.items():
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)
            file, token = random.choice(spots)
            text = texts[file]
            words = [t[0] for f, t in spots if f == file and t[0][0].isalpha()]
            if (other := replacement(token[0], words, random)) == token[0]:
                continue
            copies[file].write_text(text[: token.start()] + other + text[token.end() :])
            try:
                new = Rulebook.load(copies[rules])
            except InputError:
                continue
            start = time.process_time()
            result = askfirst.diff(old, new).to_dict()
            seconds.append(time.process_time() - start)
            line = text[: token.start()].count("\n")
            near = f"{text.splitlines()[line]} {other}"
            cases = Cases(" ".join(texts.values()), near, Random(len(seconds)))
            verdicts = [{True: "same", False: "differ", None: "CANNOT TELL"}[result["same"]]]
            verdicts += ["differ, WITH A GOAL UNDECIDED"] * (
                result["same"] is False and bool(result["undecided"])
            )
            verdicts += (
                "case" if really_differs(old, new, each) else "FALSE CASE"
                for each in result["differences"]
            )
            if (result["same"] or arguments.power) and sampling_differs(
                old, new, cases, arguments.cases
            ):
                verdicts.append("FALSELY SAME" if result["same"] else "caught by sampling too")
            counts.update(verdicts)
            if arguments.show or any(each[-1].isupper() for each in verdicts) or seconds[-1] > 5:
                edit = f"{file.name}:{line + 1}: {token[0]} -> {other}"
                print(edit, sorted(set(verdicts)), f"{seconds[-1]:.1f} s", flush=True)
    times = f"median {statistics.median(seconds):.2f} s, worst {max(seconds):.1f} s"
    print(f"{rules.name}: {dict(counts)}; {times}")


def main() -> None:
    """Run the benchmark."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="+", type=Path)
    parser.add_argument("--edits", type=int, default=200)
    parser.add_argument("--cases", type=int, default=1500)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--power", action="store_true")
    parser.add_argument("--show", action="store_true", help="print every edit")
    arguments = parser.parse_args()
    for rules in arguments.rules:
        run(rules, arguments)


if __name__ == "__main__":
    main()
