"""Changes to a problem must change its answer only as their meaning says."""

import re
from fractions import Fraction
from random import Random

import pytest

from askfirst import Engine, RuntimeConfig

ENGINE = Engine(RuntimeConfig(ask_serving_enabled=True))
PEOPLE = {
    "she": ["Maya", "Olivia", "Grace", "Sofia", "Hannah", "Priya"],
    "he": ["Omar", "Felix", "Henry", "Marcus", "Daniel", "Victor"],
}
THINGS = ["stamps", "buttons", "plums", "candles", "shells", "crayons", "peaches", "magnets"]
UNRELATED = [
    "A teacher owns 14 ladders.",
    "A neighbour has 23 goats.",
]
SEEDS = range(6)

# a > b + c, and b > c. The last item is the answer, as arithmetic gives it.
STORIES = [
    ("{A} had {a} {T}. {He} found {b} more {T}. How many {T} does {he} have now?", "a + b"),
    ("{A} had {a} {T}. {He} lost {b} {T}. How many {T} does {he} have left?", "a - b"),
    (
        "{A} had {a} {T}. {He} bought {b} {T} and sold {c} {T}. How many {T} does {he} have?",
        "a+b-c",
    ),
    (
        "{A} had {a} {T}. {B} had {b} {T}. {A} gave {c} {T} to {B}. How many {T} does {B} have?",
        "b+c",
    ),
    (
        "{A} had some {T}. {He} sold {b} {T}. Now {he} has {c} {T}. "
        "How many {T} did {he} have at first?",
        "b + c",
    ),
    (
        "{A} had {a} {T}. {He} lost some {T}. Now {he} has {b} {T}. How many {T} did {he} lose?",
        "a - b",
    ),
    ("{A} has {a} {T}. {B} has {b} {T}. How many {T} do they have in all?", "a + b"),
    ("{A} has {a} {T}. {B} has {b} {T}. How many more {T} does {A} have than {B}?", "a - b"),
    ("{A} has {b} more {T} than {B}. {A} has {a} {T}. How many {T} does {B} have?", "a - b"),
    ("{A} has {b} fewer {T} than {B}. {A} has {a} {T}. How many {T} does {B} have?", "a + b"),
    ("{A} has {a} {T}. {B} has {c} times as many {T} as {A}. How many {T} does {B} have?", "a * c"),
    ("{A} has {b} boxes. Each box holds {c} {T}. How many {T} does {he} have?", "b * c"),
    ("{A} has {bc} {T}. {He} puts {c} {T} in each bag. How many bags does {he} need?", "b"),
    ("{A} buys {b} {T}. The {T} cost ${c} each. How much does {he} spend?", "b * c"),
    (
        "There are {a} {T}. {b} of the {T} are red and the rest are green. How many {T} are green?",
        "a - b",
    ),
]
each_story = pytest.mark.parametrize(("story", "formula"), STORIES, ids=range(len(STORIES)))


def tellings(story, formula):
    """The story with seeded names and numbers, and its answer each time."""
    for seed in SEEDS:
        random = Random(f"{story} {seed}")
        he, other = random.sample(list(PEOPLE), 2)
        c = random.randint(2, 9)
        b = random.randint(11, 40)
        numbers = {"a": random.randint(60, 900), "b": b, "c": c}
        names = {"A": random.choice(PEOPLE[he]), "B": random.choice(PEOPLE[other])}
        words = {"he": he, "He": he.title(), "T": random.choice(THINGS), "bc": b * c}
        yield story.format(**numbers, **names, **words), eval(formula, numbers)


def answer(text):
    turn = ENGINE.start(text).turn
    return Fraction(turn.answers[0].exact) if turn.answers else None


@each_story
def test_new_names_and_numbers_change_the_answer_only_as_arithmetic_says(story, formula):
    for text, expected in tellings(story, formula):
        assert answer(text) == expected, text


@each_story
def test_careless_typing_changes_nothing(story, formula):
    for text, expected in tellings(story, formula):
        spaced = re.sub(r"([.?])", r" \1", text)
        for careless in (text.lower(), text.upper(), spaced, text.rstrip("?")):
            assert answer(careless) == expected, careless


@each_story
def test_an_unrelated_sentence_never_changes_the_answer(story, formula):
    for text, expected in tellings(story, formula):
        assert answer(f"The sky was clear. {text}") == expected, text
        assert answer(text.replace(" How ", " The sky was clear. How ")) is None, text
        for aside in UNRELATED:
            for longer in (f"{aside} {text}", text.replace(" How ", f" {aside} How ")):
                assert answer(longer) in (expected, None), longer


@each_story
def test_removing_a_needed_number_never_leaves_an_answer(story, formula):
    needed = {*re.findall("[abc]", formula), *(("bc", "c") if "{bc}" in story else ())}
    for name in needed & set(re.findall(r"\{(\w+)\}", story)):
        for vague in ("some", "a few", ""):
            for text, _ in tellings(re.sub(rf"\$?\{{{name}\}}", vague, story), formula):
                assert answer(text) is None, text


MEANINGFUL = {
    "never": (r"\b(found|lost|bought|sold|gave|had) (?=\{(?P<number>[abc])\})", r"never \1 "),
    "not": (r"\bhas (?=\{(?P<number>[abc])\})", "does not have "),
    "half": (r"(\{(?P<number>[abc])\} \{T\})", r"half of \1"),
    "each": (
        r"\b((found|lost|bought|sold|buys) \{(?P<number>[abc])\}( more)? \{T\})",
        r"\1 each day",
    ),
}


@pytest.mark.parametrize("word", MEANINGFUL)
def test_a_word_that_changes_the_meaning_never_leaves_the_old_answer(word):
    pattern, replacement = MEANINGFUL[word]
    changed = [
        (story[: found.start()] + found.expand(replacement) + story[found.end() :], formula)
        for story, formula in STORIES
        for found in re.finditer(pattern, story)
        if found["number"] in formula
    ]
    assert len(changed) >= 5
    for story, formula in changed:
        for text, old in tellings(story, formula):
            assert answer(text) != old, text
