"""`diff` beside trying every case, on random edits of small rulebooks and tables."""

import re
from datetime import date
from itertools import product
from random import Random

import pytest

from askfirst import Engine, InputError, Rulebook, diff
from askfirst.reasoning.finding import Finder
from tests.reasoning.twin import RulebookTwin, TableTwin

ENGINE = Engine()
SWAPS = [
    *(["<", "<=", ">", ">=", "==", "!="], ["+", "-", "*"], ["and", "or"], ["min", "max"]),
    *(["a", "b"], ["m", "n"], ["round", "floor"], ["any", "all"], ["true", "false"]),
]


@pytest.fixture(params=["kept cases", "Z3 alone"], autouse=True)
def means(request, monkeypatch):
    if request.param == "Z3 alone":
        monkeypatch.setattr(Finder, "kept", lambda self, question: None)


def edited(text, random):
    tokens = re.finditer(r"(?<![\w\"-])(?:\d+|[<>=!]=|[-+*<>]|[a-z]+)(?![\w:\"])(?!-\d)", text)
    options = [
        (token, other)
        for token in tokens
        for other in (
            [str(abs(int(token[0]) + step)) for step in (-1, 1)]
            if token[0].isdigit()
            else next((kind for kind in SWAPS if token[0] in kind), ())
        )
        if other != token[0]
    ]
    token, other = random.choice(options)
    return text[: token.start()] + other + text[token.end() :]


def test_random_rules_beside_python():
    verdicts = set()
    for seed in range(60):
        old, new = (RulebookTwin(seed, require=seed % 3 == 0) for _ in range(2))
        random = Random(seed)
        name = random.choice(
            [n for n, text in new.rules.items() if "(" in text and '"' not in text] or [None]
        )
        if name is None:
            continue
        new.rules[name] = re.sub("% 0", "% 1", edited(new.rules[name], random))
        new.code[name] = compile(new.rules[name], name, "eval")
        differing = {
            goal
            for case, goals in old.cases
            for goal in goals
            if new.decide(case)[goal] != goals[goal]
        }
        result = diff(Rulebook.parse(old.text()), Rulebook.parse(new.text()))
        verdicts.add(result.same)
        assert result.same == (not differing), seed
        assert {each.goal for each in result.differences} == differing, seed
        for each in result.differences:
            assert [rule.name for rule in each.rules] == [name], seed
            results = {
                (goals[each.goal], new.decide(c)[each.goal]) for c, goals in old.given(each.facts)
            }
            assert results == {(each.old.value, each.new.value)}, seed
    assert verdicts == {True, False}


HOUSEHOLD = """\
facts:
  a: boolean
  m: {type: integer, min: 0, max: 2}
  n: {type: integer, min: 1, max: 2, when: a or m > 1}
  kids: {type: list, max: 2, of: {age: {type: integer, min: 0, max: 2}}}
constants:
  rate: {from: {2024-01-01: 2, 2025-01-01: 3}}
  steps: {0: 1, 1: 2, 2: 2}
rules:
  share: m / n if a else max(m, 1)
  young: any(k.age < 1 for k in kids) or len(kids) > 1 and false
  amount: rate * share + steps[min(len(kids), 2)] if young and m >= 0 else 6 / (m + 1)
require: [m + len(kids) <= 3]
goal: [amount, young]
"""
LISTS = [[{"age": age} for age in ages] for n in range(4) for ages in product(range(4), repeat=n)]
CASES = [
    {"a": a, "m": m, "n": n, "kids": kids}
    for a, m, n, kids in product((True, False), range(4), range(4), LISTS[:23])
]
DAYS = [date(2023, 12, 31), date(2024, 1, 1), date(2025, 1, 1)]


def decided(rules, cases, day):
    decisions = ENGINE.decide(rules, cases, today=day)
    return [None if d.error or d.family == "contradiction" else d.exact for d in decisions]


def test_ranges_lists_dates_requirements_and_undefined_results_beside_every_case():
    old, random, verdicts = Rulebook.parse(HOUSEHOLD), Random(0), []
    before = {day: decided(old, CASES, day) for day in DAYS}
    while len(verdicts) < 50:
        try:
            new = Rulebook.parse(text := edited(HOUSEHOLD, random))
        except InputError:
            continue
        result = diff(old, new)
        verdicts.append(result.same)
        assert not result.undecided, text
        if result.same:
            assert all(decided(new, CASES, day) == before[day] for day in DAYS), text
        for each in result.differences:
            (one,), (other,) = (decided(book, [each.facts], each.today) for book in (old, new))
            values = [None if side is None else [side.get(each.goal)] for side in (one, other)]
            assert values[0] != values[1], text
    assert set(verdicts) == {True, False}


def test_random_tables_beside_a_loop_down_the_rows(tmp_path):
    verdicts = set()
    for seed in range(20):
        old, new, random = TableTwin(seed, 25), TableTwin(seed, 25), Random(seed)
        at = random.randrange(len(new.rows))
        ages, sizes, colour = new.rows[at]
        new.rows[at] = range(ages[0], ages[-1] + random.randint(1, 2)), sizes, colour
        if len(set(new.rows)) < len(new.rows):
            continue
        for name, twin in (("old", old), ("new", new)):
            (tmp_path / f"{name}.csv").write_text(twin.text())
        result = diff(tmp_path / "old.csv", tmp_path / "new.csv")
        verdicts.add(result.same)
        halves = [n / 2 for n in range(25)]

        def price(twin, case):
            for number, (ages, sizes, colour) in enumerate(twin.rows):
                within = (
                    ages[0] <= case["age"] <= ages[-1] and sizes[0] <= case["size"] <= sizes[-1]
                )
                if within and case["colour"] == colour:
                    return number + 1
            return 0

        cases = ({"age": a, "size": s, "colour": colour} for a in halves for s in halves)
        assert result.same == all(price(old, case) == price(new, case) for case in cases), seed
        for each in result.differences:
            assert (price(old, each.facts), price(new, each.facts)) == (
                each.old.value,
                each.new.value,
            )
            assert each.rules[0].new.line == at + 2
    assert verdicts == {True, False}


def test_moved_and_dropped_rows_of_a_long_table_beside_every_case(tmp_path):
    cases = [
        {"age": age / 2, "size": size / 2, "colour": colour}
        for age, size, colour in product(range(22), range(22), ("red", "green", "blue"))
    ]
    verdicts = set()
    for seed in range(12):
        random, (head, *rows, last) = Random(seed), TableTwin(seed, 40).text().split("\n")
        (tmp_path / "old.csv").write_text("\n".join([head, *rows, last]))
        row = rows.pop(random.randrange(len(rows)))
        rows[(at := random.randrange(len(rows))) : at] = [row] * bool(seed % 4)
        (tmp_path / "new.csv").write_text("\n".join([head, *rows, last]))
        old, new = (Rulebook.load(tmp_path / name) for name in ("old.csv", "new.csv"))
        verdicts.add(same := diff(old, new).same)
        assert same == (decided(old, cases, None) == decided(new, cases, None)), seed
    assert verdicts == {True, False}


def test_times_beside_every_quarter_of_an_hour():
    values = [
        'at < time("17:00")',
        'not at >= time("17:00")',
        "hour(at) < 17",
        "hour(at) < 17 or minute(at) < 0",
        'at <= time("17:00")',
        'minutes_between(at, time("17:00")) > 0 or hour(at) == 16',
        'hours_between(time("00:00"), at) <= 16',
        'hours_between(time("17:00"), at) < 0',
        'date(add_hours(datetime(date("2026-01-31"), at), 7)) < date("2026-02-01")',
        'time(add_minutes(datetime(date("2026-01-31"), at), 15)) < time("17:15")',
        'min(at, time("17:00")) != time("17:00")',
    ]
    books = [Rulebook.parse(f"facts: {{at: time}}\nrules:\n  r: {v}\ngoal: r") for v in values]
    cases = [{"at": f"{quarter // 4:02}:{quarter % 4 * 15:02}:00"} for quarter in range(96)]
    for value, book in zip(values, books, strict=True):
        alike = decided(books[0], cases, None) == decided(book, cases, None)
        assert diff(books[0], book).same == alike, value


@pytest.mark.parametrize("policy", ["first", "unique"])
def test_words_that_only_one_version_of_a_long_table_names(tmp_path, policy):
    cases = [{"word": f"w{n}", "size": size} for n in range(62) for size in (0, 1)]
    for seed in range(8):
        random = Random(seed)
        rows = [f"w{n},{random.choice(('-', '< 1', '>= 1'))},{n % 3}" for n in range(60)]
        other = rows.copy()
        at = random.randrange(len(rows))
        other[at : at + 1] = random.choice(([], ["w60,-,1"], [rows[at], "w61,< 1,0"]))
        for name, lines in (("old", rows), ("new", other)):
            head = [f"Hit policy: {policy}", "word,size,Result: price"]
            (tmp_path / f"{name}.csv").write_text("\n".join([*head, *lines]))
        old, new = (Rulebook.load(tmp_path / name) for name in ("old.csv", "new.csv"))
        assert decided(old, cases, None) != decided(new, cases, None)
        assert diff(old, new).same is False and diff(new, old).same is False, seed
