"""Whatever is done to the words of a problem, reading it gives a Problem or a reason."""

from pathlib import Path
from random import Random

import pytest

from askfirst.problem import Problem
from askfirst.problem.expressions import names
from askfirst.readers.english import read_text

FILES = [Path(__file__).with_name(name) for name in ("documented.txt", "misread.txt")]
LINES = [line for file in FILES for line in file.read_text(encoding="utf-8").splitlines()]
TEXTS = [
    *(line.split(" | ")[0] for line in LINES if not line.startswith("#")),
    "Pens cost $3 and hats cost $5. 16 items were sold for $60 in all. How many of each were sold?",
    "Ida has 20 coins in nickels and dimes. She has $1.60. How many dimes does she have?",
    "The sum of two numbers is 30. One is twice the other. What is the smaller?",
    "I think of a number, double it and add 7. The result is 25. What is 3 times the number?",
]
SENTENCES = [f"{sentence}." for text in TEXTS for sentence in text.split(". ")[:-1]]
WORDS = [*" ".join(TEXTS).split(), "0", "1/2", "-3", "20%", "'s", "{}", "!", "\u200b"]


def mutated(random):
    words = random.choice([random.choice(TEXTS), random.choice(TEXTS[-4:])]).split()
    for _ in range(random.randint(1, 2)):
        at = random.randrange(len(words))
        stop = next((i + 1 for i, word in enumerate(words) if word.endswith(".")), 0)
        if random.random() < 0.3:
            words[stop:stop] = random.choice(SENTENCES).split()
        else:
            words[at : at + random.randint(0, 1)] = random.sample(WORDS, random.randint(0, 1))
    return " ".join(words)


@pytest.mark.parametrize("seed", range(4))
def test_a_mutated_problem_is_read_or_refused(seed):
    random = Random(seed)
    for text in (mutated(random) for _ in range(150)):
        read = read_text(text, strict=seed % 2 == 1)
        if isinstance(read, Problem):
            exprs = [one.expr for one in (*read.goals, *read.constraints)]
            assert read.goals and set(names(*exprs)) <= read.variables.keys(), text
        else:
            assert all(text[s.start : s.end] == s.text for s in read.sources), text
