"""Every figure, sum and comparison in an explanation is true, in every world that the facts allow.

The lines are read back by a parser that shares nothing with what wrote them, and the rules are
worked out by Python's own `eval`.
"""

import math
import re
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from tests.investigation.books import book

NUMBERS = ("pay", "rent", "hours")
FLAGS = ("owner", "student")
CONSTANTS = {"top_cap": Fraction(40), "base": Fraction("12.5")}
SAMPLES = [Fraction(n) for n in ("0", "7", "12.5", "33.33", "39.999", "40", "100")]
FIGURE = r"(?:about )?-?£?[\d,]*\d(?:\.\d+)?"
RELATIONS = {
    "under": lambda a, b: a < b,
    "over": lambda a, b: a > b,
    "not over": lambda a, b: a <= b,
    "at least": lambda a, b: a >= b,
}


def nearest(number, places=0):
    scale = 10 ** int(places)
    return Fraction(math.floor(abs(number) * scale + Fraction(1, 2)), scale) * (
        1 - 2 * (number < 0)
    )


class Rules:
    def __init__(self, seed):
        self.random = Random(seed)
        self.numbers, self.flags, self.rules = list(NUMBERS), list(FLAGS), {}
        for name in ("alpha", "beta", "gamma", "delta", "omega"):
            is_test = self.random.random() < 0.4
            self.rules[name] = self.test(2) if is_test else self.number(3)
            (self.flags if is_test else self.numbers).append(name)
        self.money = seed % 2

    def number(self, depth):
        pick = self.random.choice
        if not depth or self.random.random() < 0.15:
            return pick([*self.numbers, *self.numbers[-2:], *CONSTANTS, "0", "40"])
        a, b = self.number(depth - 1), self.number(self.random.randrange(depth))
        limit, test = pick(["0", "20", "top_cap"]), self.test(depth - 1)
        return pick(
            [
                *(f"({a} + {b})", f"({a} - {b})", f"({a} * 0.3)", f"({a} / 3)", f"({a} / 7)"),
                *(f"min({a}, {limit})", f"max({limit}, {a})", f"min({a}, {b})", f"(-{a})"),
                *(f"round({a})", f"round({a}, 2)", f"floor({a})", f"({a} if {test} else {b})"),
            ]
        )

    def test(self, depth):
        pick = self.random.choice
        if depth and self.random.random() < 0.5:
            a, b = self.test(depth - 1), self.test(depth - 1)
            return pick([f"({a} and {b})", f"({a} or {b})", f"(not {a})"])
        if self.random.random() < 0.25:
            return pick(self.flags)
        sign = pick(["<", "<=", ">", ">=", "=="])
        return (
            f"({self.number(min(depth, 1))} {sign} {pick([*self.numbers, 'top_cap', '7', '40'])})"
        )

    def yaml(self):
        unit = ", unit: GBP" * self.money
        lines = ["facts:", *(f"  {n}: {{type: number, min: 0, max: 100{unit}}}" for n in NUMBERS)]
        lines += [f"  {name}: boolean" for name in FLAGS]
        lines += ["constants:", "  top_cap: 40", "  base: 12.5", "rules:"]
        for name, text in self.rules.items():
            lines.append(f"  {name}: {{value: '{text}'{unit * (name in self.numbers)}}}")
        return "\n".join([*lines, "goal: [delta, omega]"])

    def values(self, facts):
        names = {**CONSTANTS, **facts, "F": Fraction, "round": nearest, "floor": math.floor}
        for name, text in self.rules.items():
            names[name] = eval(re.sub(r"\b(\d[\d.]*)", r'F("\1")', text), names)
        return names


def span_of(figure):
    """The least and the most that a figure can stand for."""
    digits = figure.removeprefix("about ").replace("£", "").replace(",", "")
    places = max(2, len(digits.partition(".")[2]))
    slack = Fraction(1, 2 * 10**places) if figure.startswith("about") else 0
    return Fraction(digits) - slack, Fraction(digits) + slack


def worked_out(text, world):
    """The value of a written sum. A labelled figure is checked, then taken at its true value."""
    text = re.sub(r"\[([^\[\]]*)\]", lambda m: f"<{worked_out(m[1], world)}>", text, count=1)
    if "[" in text:
        return worked_out(text, world)

    def labelled(found):
        low, high = span_of(found[1])
        value = world[found[2].replace(" ", "_")]
        assert low <= value <= high, found[0]
        return f"<{value}>"

    text = re.sub(rf"({FIGURE}) \(([a-z ]+)\)", labelled, text)
    text = re.sub(
        rf"(?:the )?\b({NAME})\b(?: \([^()]*\))?",
        lambda m: f"<{world[m[1].replace(' ', '_')]}>",
        text,
    )
    if found := re.fullmatch(
        r"(.*), (capped at|raised to the floor of) ([^,]*(?:,\d{3}[^,]*)*)", text
    ):
        amount, limit = worked_out(found[1], world), worked_out(found[3], world)
        assert amount > limit if found[2] == "capped at" else amount < limit, text
        return limit
    if found := re.fullmatch(r"(.*), rounded( down| to 2 places)?", text):
        amount = worked_out(found[1], world)
        return math.floor(amount) if found[2] == " down" else nearest(amount, 2 * bool(found[2]))
    if found := re.fullmatch(r"the (lowest|highest) of (.*) and (.*)", text):
        return (min if found[1] == "lowest" else max)(
            worked_out(each, world) for each in found.groups()[1:]
        )
    python = re.sub(
        r"<([^>]*)>|£?(\d[\d,]*(?:\.\d+)?)",
        lambda m: f'F("{(m[1] or m[2]).replace(",", "")}")',
        text,
    )
    return eval(python.translate(str.maketrans("−×÷", "-*/")), {"F": Fraction})


NAME = "pay|rent|hours|alpha|beta|gamma|delta|omega|top cap|base"
SIDE = rf"(?:the )?(?:{NAME})(?: of {FIGURE}| \([^()]*\))?|{FIGURE}"


def side(text, world):
    """One side of a comparison: its true value, and the figure that is shown for it."""
    found = re.fullmatch(rf"(?:the )?({NAME})(?: of ({FIGURE})| \(({FIGURE})\)| \(.*\))?", text)
    value = world[found[1].replace(" ", "_")] if found else span_of(text)[0]
    figure = (found[2] or found[3]) if found else text
    if figure:
        low, high = span_of(figure)
        assert low <= value <= high, text
    return value, sum(span_of(figure)) / 2 if figure else None


REACH = rf"between ({FIGURE}) and ({FIGURE})|at least ({FIGURE})|at most ({FIGURE})"


def check_ranges(line, world, counts):
    """Each range holds its value, and is far enough from a limit to show the comparison."""
    for found in re.finditer(rf"\b({NAME})(?:: | \()(?:{REACH})", line):
        low, high = found[2] or found[4], found[3] or found[5]
        value = world[found[1].replace(" ", "_")]
        assert not low or span_of(low)[0] <= value
        assert not high or value <= span_of(high)[1]
        counts["ranges"] += 1
    found = re.match(rf"({NAME}): (?:{REACH}) = (.*?)(?:, given that |; the |$)", line)
    if found and "an amount" not in line:
        assert worked_out(found[6], world) == world[found[1]]
    end = rf"at (?:least|most) ({FIGURE})"
    relation = "|".join(RELATIONS)
    other = rf"(?:a limit of |(?:the )?(?:{NAME}) \(){end}"
    for found in re.finditer(rf"\({end}\) (?:is|are) ({relation}) {other}", line):
        assert RELATIONS[found[2]](*(sum(span_of(found[n])) for n in (1, 3)))


def check_line(line, world, counts):
    line = line.rstrip(".")
    line = line[0].lower() + line[1:]
    check_ranges(line, world, counts)
    if found := re.match(rf"({NAME}): ({FIGURE})(?: = (.*?)(?:, given that |; the |$))?", line):
        low, high = span_of(found[2])
        assert low <= world[found[1]] <= high
        if found[3] and "an amount" not in found[3]:
            assert worked_out(found[3], world) == world[found[1]]
            counts["sums"] += 1
    if found := re.match(r"(\w+): (yes|no)\b", line):
        assert world[found[1]] is (found[2] == "yes")
    for name, said in re.findall(r"“(\w+)” is (yes|no)", line):
        assert world[name] is (said == "yes")
    relation = "|".join(RELATIONS)
    start = r"(?:^|, as |, given that |; |, (?!given)| and )"
    ends = r"(?=$|;|, | and )"
    for found in re.finditer(rf"{start}({SIDE}) (?:is|are) ({relation}) ({SIDE}){ends}", line):
        if re.search(r"(?:lowest|highest) of [^;]*$", line[: found.start() + 1]):
            continue
        (a, shown_a), (b, shown_b) = side(found[1], world), side(found[3], world)
        assert RELATIONS[found[2]](a, b)
        assert shown_a is None or shown_b is None or RELATIONS[found[2]](shown_a, shown_b)
        counts["comparisons"] += 1
    for found in re.finditer(rf" = ({FIGURE}) is ({relation}) ({SIDE}){ends}", line):
        if (shown := side(found[3], world)[1]) is not None:
            assert RELATIONS[found[2]](sum(span_of(found[1])) / 2, shown)
    for found in re.finditer(
        rf"{start}({NAME}) (?:is|are) ({FIGURE})(?:, not ({FIGURE}))?{ends}", line
    ):
        low, high = span_of(found[2])
        assert low <= world[found[1]] <= high
        assert not found[3] or (
            found[3] != found[2].removeprefix("about ") and span_of(found[3])[0] != world[found[1]]
        )


@pytest.mark.parametrize("block", range(5))
def test_what_an_explanation_says_is_true(asking, block):
    counts = {"sums": 0, "comparisons": 0, "ranges": 0}
    for seed in range(30 * block, 30 * (block + 1)):
        rules = Rules(seed)
        random, rulebook = rules.random, book(rules.yaml())
        for attempt in range(4):
            told, allowed = {}, {}
            for name in (*NUMBERS, *FLAGS):
                every = SAMPLES if name in NUMBERS else [True, False]
                value, chance = random.choice(every), random.random() if attempt >= 2 else 1
                allowed[name] = every if chance < 0.2 else [value]
                if name in NUMBERS and 0.2 <= chance < 0.5:
                    told[name], allowed[name] = "under 40", [n for n in SAMPLES if n < 40]
                elif chance >= 0.2:
                    told[name] = value
            turn = asking.solve(rulebook, told)
            assert len(turn.reasons) <= 5 and bool(turn.reasons) == bool(turn.explanation)
            for values in product(*allowed.values()) if turn.explanation else ():
                world = rules.values(dict(zip(allowed, values, strict=True)))
                for line in (*turn.reasons, *turn.explanation):
                    if not line.endswith("(given)."):
                        try:
                            check_line(line, world, counts)
                        except Exception as error:
                            raise AssertionError(f"seed {seed}: {line}") from error
    assert min(counts["sums"], counts["comparisons"]) > 30 and counts["ranges"] > 3
