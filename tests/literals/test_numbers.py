import random
from fractions import Fraction as F

import pytest

from askfirst.readers.literals import decimal_marks, find_numbers, read_number

ONES = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen""".split()  # noqa: SIM905
TENS = "- - twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905


def spell(number, joint):
    for size, name in [(10**6, "million"), (1000, "thousand"), (100, "hundred")]:
        if number >= size:
            count, rest = divmod(number, size)
            tail = f"{joint if rest < 100 else ' '}{spell(rest, joint)}" if rest else ""
            return f"{spell(count, joint)} {name}{tail}"
    if number < 20:
        return ONES[number]
    return TENS[number // 10] + (f"-{ONES[number % 10]}" if number % 10 else "")


def test_every_whole_number_reads_back_from_its_words():
    rng = random.Random(1)
    for _ in range(500):
        number = rng.randrange(10 ** rng.randint(1, 9))
        words = spell(number, rng.choice([" ", " and "]))
        assert read_number(words) == number
        assert [n.value for n in find_numbers(f"She has {words} hens.")] == [number]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("It costs $1,250.50, or 20% less.", [("$1,250.50", F(2501, 2)), ("20%", 20)]),
        ("2 1/2 cups and 3¾ more", [("2 1/2", F(5, 2)), ("3¾", F(15, 4))]),
        ("two and a half dozen eggs", [("two and a half dozen", 30)]),
        ("half a dozen, half an hour", [("half a dozen", 6), ("half", F(1, 2))]),
        ("one hundred and two hundred", [("one hundred", 100), ("two hundred", 200)]),
        ("a third of them", [("a third", F(1, 3))]),
        ("a third box on the 4th", [("third", 3), ("4th", 4)]),
        ("three quarters and a dime", [("three", 3)]),
        ("three quarters of it", [("three quarters", F(3, 4))]),
        ("two-thirds full", [("two-thirds", F(2, 3))]),
        ("from -5 to 10-3", [("-5", -5), ("10", 10), ("3", 3)]),
        ("3,4 and 5.", [("3", 3), ("4", 4), ("5", 5)]),
        ("$1.5 million at five percent", [("$1.5 million", 1_500_000), ("five percent", 5)]),
        ("a 5-mile run at 3 feet per second", [("5", 5), ("3", 3)]),
        ("5 4/3 and 1/0", [("5", 5), ("4/3", F(4, 3)), ("1", 1), ("0", 0)]),
        ("At first someone had a cat", []),
    ],
)
def test_numbers_are_found_with_their_spans(text, found):
    assert [(text[n.start : n.end], n.value) for n in find_numbers(text)] == found


def test_a_number_tells_its_form_and_sign():
    found = find_numbers("£4, ten per cent, 1/2, the second")
    assert [(n.form, n.sign) for n in found] == [
        ("digits", "£"),
        ("words", "%"),
        ("fraction", ""),
        ("ordinal", ""),
    ]


def test_only_an_undoubted_decimal_mark_counts():
    assert decimal_marks(["1.250", "1,250", "14.3.2020"]) == set()
    assert decimal_marks(["1.250", "1,5"]) == {","}
    assert decimal_marks(["0.125", "1.250,00"]) == {".", ","}
