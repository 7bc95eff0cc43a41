"""Two kinds of item: each answer belongs to its own name, and either total can be asked for."""

from random import Random

import pytest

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
