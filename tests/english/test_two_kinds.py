"""Two kinds of item: each answer belongs to its own name, and either total can be asked for."""

from random import Random

import pytest

from askfirst.readers.english import read_text

TELLINGS = [
    (
        "Small {item} cost ${p} and large {item} cost ${q}. ",
        "A shop sold {n} {item}. ",
        "It took in ${total}. ",
        "How many {kind} {item} were sold?",
        ("small", "large"),
    ),
    (
        "A pool charges ${p} for children and ${q} for adults. ",
        "{n} people came. ",
        "The receipts were ${total}. ",
        "How many {kind} came?",
        ("children", "adults"),
    ),
    (
        "Short questions are worth {p} points each and long questions are worth {q} points each. ",
        "A quiz has {n} questions. ",
        "It has {total} points in all. ",
        "How many {kind} questions are there?",
        ("short", "long"),
    ),
]


def tell(telling, seed):
    random = Random(seed)
    counts, prices = random.sample(range(3, 60), 2), random.sample(range(2, 20), 2)
    numbers = {"n": sum(counts), "total": counts[0] * prices[0] + counts[1] * prices[1]}
    words = {"item": random.choice(["pies", "mugs"]), "p": prices[0], "q": prices[1], **numbers}
    *parts, question, kinds = telling
    questions = [question.format(kind=kind, **words) for kind in kinds]
    return (
        [part.format(**words) for part in parts],
        questions,
        dict(zip(kinds, counts, strict=True)),
        numbers,
    )


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("telling", TELLINGS)
def test_each_count_goes_with_its_own_kind(asking, telling, seed):
    parts, questions, counts, _ = tell(telling, seed)
    for question, count in zip(questions, counts.values(), strict=True):
        turn = asking.solve("".join(parts) + question)
        assert [answer.value for answer in turn.answers] == [count], turn.message
    both = asking.solve("".join(parts) + " ".join(reversed(questions)))
    named = {kind: a.value for kind in counts for a in both.answers if kind in a.name}
    assert named == counts


@pytest.mark.parametrize(
    ("dropped", "withheld", "family"),
    [(1, "n", "missing_total_count"), (2, "total", "missing_weighted_total")],
)
@pytest.mark.parametrize("telling", TELLINGS)
def test_the_total_that_is_left_out_is_asked_for(asking, telling, dropped, withheld, family):
    parts, questions, counts, numbers = tell(telling, seed=3)
    investigation = asking.start("".join(parts[:dropped] + parts[dropped + 1 :]) + questions[0])
    assert investigation.turn.family == family, investigation.turn.message
    turn = investigation.reply(numbers[withheld])
    assert [answer.value for answer in turn.answers] == [next(iter(counts.values()))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Ida has 20 coins in nickels and dimes. She has $1.60. How many of each does she have?",
            {"nickels": 8, "dimes": 12},
        ),
        (
            "A barn has hens and goats. There are 12 heads and 34 legs. "
            "How many hens and how many goats are there?",
            {"hens": 7, "goats": 5},
        ),
    ],
)
def test_coins_and_animals_have_their_usual_worth(asking, text, expected):
    assert {answer.name: answer.value for answer in asking.solve(text).answers} == expected


WORDINGS = [
    "{A} {item} sell for ${p} each and {b} {item} sell for ${q} each. "
    "A stall sold {n} {item} and made ${total}. How many {x} {item} and {y} {item} did it sell?",
    "a shop sold {n} {item} for ${total}, {a} {item} are ${p}, {b} {item} are ${q}. "
    "how many of each were sold",
    "Uma spent ${total} on {n} {item}. The price is ${p} for {a} {item} and ${q} for {b} {item}. "
    "Find the number of {x} {item} and the number of {y} {item}.",
    "{A} {item} and {b} {item} cost ${p} and ${q} respectively. Uma bought {n} {item} for "
    "${total}. How many {x} {item} did she buy? How many {y} {item} did she buy?",
    "A van carries {n} {item} with a total weight of {total} pounds. Each {a} one weighs {p} "
    "pounds and each {b} one weighs {q} pounds. How many {x} {item} and how many {y} {item}?",
]
NAMES = [("small", "large"), ("plain", "fancy"), ("red", "green"), ("wooden", "steel")]


def by_name(turn, names):
    return {name: a.value for name in names for a in turn.answers if name in a.name.split("_")}


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("wording", WORDINGS)
def test_answers_keep_their_names_in_any_order(asking, wording, seed):
    random = Random(seed)
    a, b = random.sample(random.choice(NAMES), 2)
    x, y = random.sample((a, b), 2)
    (first, second), (p, q) = random.sample(range(3, 60), 2), random.sample(range(2, 20), 2)
    numbers = {"p": p, "q": q, "n": first + second, "total": first * p + second * q}
    item = random.choice(["bowls", "lamps"])
    turn = asking.solve(wording.format(A=a.title(), a=a, b=b, x=x, y=y, item=item, **numbers))
    assert by_name(turn, (a, b)) == {a: first, b: second}, turn.message


@pytest.mark.parametrize(
    "comparison",
    [
        "She has 6 more dimes than nickels.",
        "She has 6 fewer nickels than dimes.",
        "There are 3 times as many dimes as nickels.",
        "The number of dimes is 3 more than twice the number of nickels.",
    ],
)
def test_a_comparison_stands_in_for_the_count(asking, comparison):
    turn = asking.solve(f"Ida has $1.05 in nickels and dimes. {comparison} How many of each?")
    assert by_name(turn, ("nickels", "dimes")) == {"nickels": 3, "dimes": 9}, turn.message


def test_usual_legs_are_assumed_or_with_strict_asked():
    text = "A barn has hens and goats. There are 12 heads and 34 legs. How many goats are there?"
    assert [c.kind for c in read_text(text).constraints].count("convention") == 2
    switches = [v for v in read_text(text, strict=True).variables.values() if v.askable]
    assert [switch.wording.form for switch in switches] == ["usual_parts"] * 2


PRICES = "Pens cost $3 and books cost $5. "


@pytest.mark.parametrize(
    "text",
    [
        PRICES + "Tom has $15. How many pens can he buy?",
        PRICES + "Tom spent $15 on pens. How many pens did he buy?",
        PRICES + "Tom bought 4 pens and spent $27. How many books did he buy?",
        PRICES + "Tom bought 7 items for $27. How many books did Ann buy?",
        PRICES + "Tom bought 7 items for $27. How much did the books cost?",
        PRICES + "Tom bought 7 items for $27. How many pens did he lose?",
        PRICES + "Tom bought 7 items for about $27. How many pens did he buy?",
        PRICES + "Tom bought 7 items and a ruler for $27. How many pens did he buy?",
        PRICES + "Tom bought 7 items. He spent $27 on lunch. How many pens did he buy?",
        PRICES + "Tom buys 7 items for $27 each week. How many pens does he buy?",
        "A pizza costs $8 and each topping costs $2. Ann paid $14. How many toppings did she get?",
        "Ida has a quarter and some dimes. She has 75 cents. How many dimes does she have?",
        "A barn has hens, goats and llamas. There are 12 heads and 34 legs. How many hens?",
    ],
)
def test_a_story_that_only_looks_like_one_is_not_read_as_one(text):
    variables = getattr(read_text(text), "variables", {})
    assert not any("for each of the" in variable.label for variable in variables.values())
