"""Random tables against plain row-by-row evaluation over every case."""

import csv
import io
import random
import re
from fractions import Fraction
from itertools import combinations, product

import pytest

from askfirst import check
from tests.tables.models import ASKING, decision, fact, load_csv, load_dmn, table

CLASH = "clash"
DOMAINS = {
    "number": [0, 1, Fraction(3, 2), 2, Fraction(5, 2), 3, 4],
    "string": ["red", "blue", "something else"],
    "boolean": [True, False],
}
CELLS = {
    "number": {
        "< 2": lambda x: x < 2,
        "<= 1": lambda x: x <= 1,
        ">= 2": lambda x: x >= 2,
        "> 3": lambda x: x > 3,
        "[1..3)": lambda x: 1 <= x < 3,
        "(1..3]": lambda x: 1 < x <= 3,
        "1, 3": lambda x: x in (1, 3),
        "not(2)": lambda x: x != 2,
    },
    "string": {
        '"red"': lambda x: x == "red",
        '"blue"': lambda x: x == "blue",
        '"red", "blue"': lambda x: x in ("red", "blue"),
        'not("red")': lambda x: x != "red",
    },
    "boolean": {"true": lambda x: x, "false": lambda x: not x},
}
NO_HIT = {"collect": (), "count": 0}
POLICIES = {
    "first": ("FIRST", lambda hits: hits[0]),
    "unique": ("UNIQUE", lambda hits: hits[0] if len(hits) == 1 else CLASH),
    "any": ("ANY", lambda hits: hits[0] if len(set(hits)) == 1 else CLASH),
    "collect": ("COLLECT", tuple),
    "sum": ("COLLECT/SUM", sum),
    "min": ("COLLECT/MIN", min),
    "max": ("COLLECT/MAX", max),
    "count": ("COLLECT/COUNT", len),
}


class RandomTable:
    def __init__(self, seed, policies=tuple(POLICIES)):
        self.rng = rng = random.Random(seed)
        self.policy = policies[seed // 2 % len(policies)]
        self.as_csv = seed % 2
        self.kinds = {name: rng.choice(list(DOMAINS)) for name in "abc"}
        self.rows = [
            ([rng.choice(["-", rng.choice(list(CELLS[k]))]) for k in self.kinds.values()], out)
            for out in rng.choices([1, 2, 3], k=rng.randint(2, 5))
        ]
        domains = (DOMAINS[kind] for kind in self.kinds.values())
        self.cases = [dict(zip("abc", values, strict=True)) for values in product(*domains)]

    def load(self, folder):
        if self.as_csv:
            content = io.StringIO()
            rules = [[*cells, out] for cells, out in self.rows]
            csv.writer(content).writerows([[f"Hit policy: {self.policy}"], [*"abc", "D"], *rules])
            return load_csv(folder, content.getvalue())
        rules = ["|".join([*cells, str(out)]) for cells, out in self.rows]
        logic = table("abc", rules, policy=POLICIES[self.policy][0])
        return load_dmn(folder, *map(fact, "abc", self.kinds.values()), decision("D", logic))

    def matching(self, case):
        return [
            at
            for at, (cells, _) in enumerate(self.rows)
            if all(
                cell == "-" or CELLS[self.kinds[name]][cell](case[name])
                for name, cell in zip("abc", cells, strict=True)
            )
        ]

    def result(self, case):
        hits = [self.rows[at][1] for at in self.matching(case)]
        return POLICIES[self.policy][1](hits) if hits else NO_HIT.get(self.policy)

    def matters(self, name, known):
        """Whether two cases that agree with what is known, and on all else, differ in result."""
        open_cases = (case for case in self.cases if known.items() <= case.items())
        return any(
            self.result(case) != self.result({**case, name: value})
            for case in open_cases
            for value in DOMAINS[self.kinds[name]]
        )


@pytest.mark.parametrize("seed", range(64))
def test_an_interview_gives_the_row_by_row_result_and_asks_nothing_needless(tmp_path, seed):
    model = RandomTable(seed)
    rules = model.load(tmp_path)
    for case in model.rng.sample(model.cases, 4):
        investigation, known = ASKING.start(rules), {}
        while not investigation.turn.finished:
            question = investigation.turn.question
            assert question.slot not in known
            assert model.matters(question.slot, known)
            known[question.slot] = value = case[question.slot]
            listed = not question.choices or value in question.choices
            investigation.reply(value if listed else "something else")
        turn, expected = investigation.turn.to_dict(), model.result(case)
        if expected == CLASH:
            assert turn["terminal"] == "REFUSED"
        else:
            plain = list(expected) if isinstance(expected, tuple) else expected
            assert [each["value"] for each in turn["answers"]] == [plain]


def example_in(finding, model):
    """The cases that agree with a finding's example."""
    shown = dict(re.findall(r"\b([abc]) = (something else|[-\w.]+)", finding.message))
    words = {"yes": True, "no": False, **{word: word for word in DOMAINS["string"]}}
    facts = {name: words[text] if text in words else Fraction(text) for name, text in shown.items()}
    return [case | facts for case in model.cases]


@pytest.mark.parametrize("seed", range(150))
def test_check_finds_exactly_the_gaps_overlaps_and_dead_rows(tmp_path, seed):
    model = RandomTable(seed, ("first", "unique", "any"))
    model.load(tmp_path)
    found = {"gap": [], "overlap": [], "never_fires": []}
    for finding in check(next(tmp_path.iterdir())).findings:
        rows = [
            int(n) - (3 if model.as_csv else 1) for n in re.findall(r"row (\d)", finding.message)
        ]
        found[finding.code].append(tuple(rows[:1] if finding.code == "never_fires" else rows))
        for hits in map(model.matching, example_in(finding, model)):
            assert not hits if finding.code == "gap" else set(found[finding.code][-1]) <= set(hits)
    matches = [model.matching(case) for case in model.cases]
    first = model.policy == "first"
    firing = {at for hits in matches for at in (hits[:1] if first else hits)}
    clashes = {
        (one, other)
        for hits in matches
        for one, other in combinations(hits, 2)
        if model.policy == "unique" or (not first and model.rows[one][1] != model.rows[other][1])
    }
    assert bool(found["gap"]) == ([] in matches)
    assert sorted(found["overlap"]) == sorted(clashes)
    assert found["never_fires"] == [(at,) for at in range(len(model.rows)) if at not in firing]
