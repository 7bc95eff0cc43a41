"""Small rulebooks and tables with a twin in plain Python, which imports nothing from askfirst.

A rulebook's expressions are valid Python, so the twin of a rulebook is `eval`. The twin of a table
is a loop over its rows. Whether facts settle a goal is found by trying every case.
"""

import math
from fractions import Fraction
from itertools import product
from random import Random

COLOURS = ("red", "green", "blue")


def round_half_away(number):
    size = math.floor(abs(number) + Fraction(1, 2))
    return size if number >= 0 else -size


FUNCTIONS = {"round": round_half_away, "floor": math.floor, "min": min, "max": max, "abs": abs}


class Twin:
    """`cases` pairs every consistent combination of facts with the goals' values."""

    def __init__(self, domains):
        self.domains = domains
        every = (dict(zip(domains, values, strict=True)) for values in product(*domains.values()))
        self.cases = [(case, goals) for case in every if (goals := self.decide(case)) is not None]

    def given(self, facts):
        return [(case, goals) for case, goals in self.cases if facts.items() <= case.items()]

    def values(self, facts):
        """For each goal, the values that it can still take."""
        results = [goals for _, goals in self.given(facts)]
        return {name: {each[name] for each in results} for name in results[0]}

    def settled(self, facts):
        return {name: each.pop() for name, each in self.values(facts).items() if len(each) == 1}

    def matters(self, slot, facts):
        """Whether two cases that differ only in this fact differ in a goal."""
        seen = {}
        for case, goals in self.given(facts):
            others = tuple(value for name, value in case.items() if name != slot)
            if seen.setdefault(others, goals) != goals:
                return True
        return False


class RulebookTwin(Twin):
    def __init__(self, seed, *, require=False):
        self.random = random = Random(seed)
        self.tests, self.numbers = ["a", "b"], ["m", "n"]
        self.rules = {}
        for name, make, names in [
            ("r0", self.number, self.numbers),
            ("r1", self.test, self.tests),
            ("passes", self.test, self.tests),
            ("amount", self.number, self.numbers),
        ]:
            self.rules[name] = make(3)
            names.append(name)
        self.requirement = f"m <= n + {random.randint(0, 3)} or a" if require else "True"
        self.code = {name: compile(text, name, "eval") for name, text in self.rules.items()}
        truths = (True, False)
        super().__init__(
            {"a": truths, "b": truths, "m": range(6), "n": range(-2, 3), "colour": COLOURS}
        )

    def decide(self, case):
        known = {name: Fraction(v) if type(v) is int else v for name, v in case.items()}
        for name, code in self.code.items():
            value = eval(code, dict(FUNCTIONS), known)
            known[name] = value if type(value) is bool else Fraction(value)
        if not eval(self.requirement, {}, known):
            return None
        return {"passes": known["passes"], "amount": known["amount"]}

    def text(self):
        lines = [
            "facts:",
            "  a: boolean",
            "  b: boolean",
            "  m: {type: integer, min: 0, max: 5}",
            "  n: {type: integer, min: -2, max: 2}",
            f"  colour: {{type: choice, choices: [{', '.join(COLOURS)}]}}",
            "rules:",
            *(f"  {name}: '{text}'" for name, text in self.rules.items()),
            "goal: [passes, amount]",
        ]
        required = [] if self.requirement == "True" else [f"require: ['{self.requirement}']"]
        return "\n".join(lines + required)

    def test(self, depth):
        random = self.random
        match random.choice("aaccn-" if depth else "-"):
            case "a":
                word = random.choice(("and", "or"))
                return f"({self.test(depth - 1)} {word} {self.test(depth - 1)})"
            case "c":
                sign = random.choice(("<", "<=", ">", ">=", "==", "!="))
                return f"({self.number(depth - 1)} {sign} {random.randint(-1, 5)})"
            case "n":
                return f"(not {self.test(depth - 1)})"
        return random.choice([*self.tests, f'(colour == "{random.choice(COLOURS)}")'])

    def number(self, depth):
        random = self.random
        if not depth:
            return random.choice(self.numbers)
        one, other = self.number(depth - 1), self.number(random.randrange(depth))
        small = random.randint(2, 4)
        return random.choice(
            [
                f"({one} {random.choice('+-*')} {other})",
                f"({one} {random.choice('+-*%')} {small})",
                f"{random.choice(('min', 'max'))}({one}, {random.choice((other, small))})",
                # Dividing a name, which is a Fraction, keeps Python's division exact.
                f"{random.choice(('round', 'floor'))}({one} + {self.number(0)} / {small})",
                f"({one} if {self.test(depth - 1)} else {other})",
            ]
        )


class TableTwin(Twin):
    """A first-hit table that is long enough to be indexed."""

    def __init__(self, seed, length=70):
        random = Random(seed)

        def band():
            low = random.randint(0, 9)
            return range(low, low + random.randint(1, 2))

        # Two rows with the same tests would be a fault in the table.
        rows = [(band(), band(), random.choice(COLOURS)) for _ in range(length)]
        self.rows = [*dict.fromkeys(rows)]
        super().__init__({"age": range(11), "size": range(11), "colour": COLOURS})

    def decide(self, case):
        for number, (ages, sizes, colour) in enumerate(self.rows):
            if case["age"] in ages and case["size"] in sizes and case["colour"] == colour:
                return {"price": number + 1}
        return {"price": 0}

    def text(self):
        rows = (
            f"[{ages[0]}..{ages[-1]}],[{sizes[0]}..{sizes[-1]}],{colour},{number + 1}"
            for number, (ages, sizes, colour) in enumerate(self.rows)
        )
        return "\n".join(["age,size,colour,price", *rows, "-,-,-,0"])
