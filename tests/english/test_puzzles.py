"""Puzzles about numbers alone, and bare arithmetic."""

from fractions import Fraction
from random import Random

import pytest


def exact(turn):
    return [Fraction(answer.exact) for answer in turn.answers]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("What is 0.1 plus 0.2?", ["3/10"]),
        ("What is 2 + 3 × 4?", [14]),
        ("what's (2 + 3) * 4", [20]),
        ("What is 20 - 6 - 4?", [10]),
        ("14 + 7 = ?", [21]),
        ("What is the remainder when 23 is divided by 5?", [3]),
        ("The product of 5 and a number, increased by 2, is 37. Find the number.", [7]),
        ("Thrice a number is 21. Find the number.", [7]),
        ("What is 15% of 80?", [12]),
        ("What is two thirds of 27?", [18]),
        ("What is the average of 4, 9 and 14?", [9]),
        ("What is the difference between 3 and 10?", [7]),
        ("What is 3 less than 10?", [7]),
        ("What is 3 less 10?", [-7]),
        ("What is 3 subtracted from 10?", [7]),
        ("What percent of 40 is 10?", [25]),
        ("Nine less than twice a number is 31. Find the number.", [20]),
        ("Three times the sum of a number and 4 is 27. What is the number?", [5]),
        ("The sum of 6 and 4 times a number is 50. What is the number?", [11]),
        ("Half of a number exceeds 9 by 2. What is twice the number?", [44]),
        ("When 8 is added to a number and this sum is tripled, I get 60. Find the number.", [12]),
        ("I think of a number, double it and add 7. The result is 25. What is my number?", [9]),
        ("The sum of three consecutive integers is 48. Find the numbers.", [15, 16, 17]),
        ("The sum of four consecutive odd numbers is 64. What is the largest?", [19]),
        ("The sum of two numbers is 30 and their difference is 8. What are the numbers?", [11, 19]),
        ("One number is 3 times another. Their sum is 28. Find the smaller number.", [7]),
        ("A number increased by 20% is 12. Find the number.", [10]),
        ("What is 50% more than 18?", [27]),
        ("What is 3^4 - 1?", [80]),
        ("By how much does 41 exceed 17?", [24]),
        ("Solve for w: 5(w - 1) = 2w + 13", [6]),
        ("solve 4x+3=31", [7]),
        ("If a = 5 and b = 2, what is 3a - b?", [13]),
        ("The mean of 2, 11 and k is 8. Find k.", [11]),
        ("Start with 7. Add 5. Halve it. What do you get?", [6]),
        ("Two numbers add up to 35. One is 6 times the other. Find the smaller.", [5]),
        ("Two numbers are in the ratio 4:7. Their sum is 33. What are they?", [12, 21]),
        ("The product of two numbers is 42. One of them is 6. What is the other?", [7]),
    ],
)
def test_puzzles(asking, text, expected):
    assert exact(asking.solve(text)) == list(map(Fraction, expected))


@pytest.mark.parametrize(
    "text",
    [
        "What is 7 divided by 0?",
        "Twice a number increased by 4 is 30. Find the number.",
        "What is the quotient of 17 and 5?",
        "What is 10-1/2?",
        "What is the remainder when -7 is divided by 2?",
        "What is -3 squared?",
        "A number increased by a third is 12. Find the number.",
        "What is 8 ÷ 2(1 + 3)?",
        "Solve for x: 1/4x = 2",
        "Solve for x: x/2/5 = 3",
        "Solve for y: 2x = 8",
        "What is 4!",
        "What is 30 plus 10%?",
        "What is the mean of 110,120 and 130?",
        "I think of a number, add 4, add half of it and get 16. What is my number?",
        "The sum of two numbers is 9. If the larger is increased by 3, the sum is 12. Find them.",
        "The sum of three numbers is 20. Two of them are 3 and 8. What is the first number?",
        "The sum of two positive numbers is 3 and their difference is 9. Find the numbers.",
        "The first number is 2 and the last number is 9. What is their sum?",
        "Ida thinks of a number. Max doubles it and gets 8. What is Max's number?",
        "0.667 of a number is 10. Find the number.",
        "The sum of a number and some number is 10. Find the number.",
        "The square of a number is 49. Find the number.",
        "A number is less than 9. Find the number.",
        "Twice a number is not 8. Find the number.",
        "The sum of two numbers is 30. What is the larger?",
        "The sum of three consecutive even numbers is 9. What is the smallest?",
        "The sum of two numbers is 30 and their difference is 8. What is the first number?",
    ],
)
def test_what_is_not_settled_is_not_answered(asking, text):
    assert asking.start(text).turn.answers == ()


@pytest.mark.parametrize("seed", range(40))
def test_a_chain_of_steps_is_undone(asking, seed):
    random = Random(seed)
    number = value = Fraction(random.randint(1, 60))
    steps = []
    for _ in range(random.randint(1, 4)):
        k = random.choice([2, 4, 5, 8])
        step, value = random.choice(
            [
                (f"add {k}", value + k),
                (f"subtract {k}", value - k),
                (f"take away {k}", value - k),
                (f"multiply it by {k}", value * k),
                (f"divide by {k}", value / k),
            ]
        )
        steps.append(step)
    text = f"I think of a number, {', then '.join(steps)}. The result is {value}. Find the number."
    assert exact(asking.solve(text)) == [number], text
