"""Puzzles about numbers alone, and bare arithmetic."""

from fractions import Fraction
from random import Random

import pytest

from askfirst import Engine, RuntimeConfig
from askfirst.readers.english.puzzles import read_puzzle
from askfirst.readers.english.syntax.numerals import read_numerals
from askfirst.readers.english.syntax.tokens import split_sentences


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
        ("What must be added to 9 to get 20?", [11]),
        ("Subtracting 4 from twice a number gives 12. What is the number?", [8]),
        ("The product of 5 and a number, increased by 2, is 37. Find the number.", [7]),
        ("A number is 6 more than its half. What is the value of the number?", [12]),
        ("Thrice a number is 21. Find the number.", [7]),
        ("What is 15% of 80?", [12]),
        ("What is two thirds of 27?", [18]),
        ("What is the average of 4, 9 and 14?", [9]),
        ("What is the difference between 3 and 10?", [7]),
        ("What is 3 less than 10?", [7]),
        ("What is 3 less 10?", [-7]),
        ("What is 3 subtracted from 10?", [7]),
        ("What percent of 40 is 10?", [25]),
        ("18 is 30% of what number?", [60]),
        ("Nine less than twice a number is 31. Find the number.", [20]),
        ("Three times the sum of a number and 4 is 27. What is the number?", [5]),
        ("The sum of 6 and 4 times a number is 50. What is the number?", [11]),
        ("Half of a number exceeds 9 by 2. What is twice the number?", [44]),
        ("If a number is taken from 50 and halved, the answer is 9. Find the number.", [32]),
        ("When 8 is added to a number and this sum is tripled, I get 60. Find the number.", [12]),
        ("I think of a number, double it and add 7. The result is 25. What is my number?", [9]),
        ("The sum of three consecutive integers is 48. Find the numbers.", [15, 16, 17]),
        ("The sum of four consecutive odd numbers is 64. What is the largest?", [19]),
        ("The sum of two numbers is 30 and their difference is 8. What are the numbers?", [11, 19]),
        ("One number is 3 times another. Their sum is 28. Find the smaller number.", [7]),
        ("A number increased by 20% is 12. Find the number.", [10]),
        ("Reduce 70 by 10 percent.", [63]),
        ("What is 50% more than 18?", [27]),
        ("What is the percent decrease from 50 to 45?", [10]),
        ("Express 9 as a percentage of 45.", [20]),
        ("0.4 of a number is 6. What is 20% of it?", [3]),
        ("What fraction of 30 is 12?", ["2/5"]),
        ("13 plus what makes 31?", [18]),
        ("What is 3^4 - 1?", [80]),
        ("By how much does 41 exceed 17?", [24]),
        ("Solve for w: 5(w - 1) = 2w + 13", [6]),
        ("solve 4x+3=31", [7]),
        ("If a = 5 and b = 2, what is 3a - b?", [13]),
        ("The mean of 2, 11 and k is 8. Find k.", [11]),
        ("Find a number that is 8 less than its triple.", [4]),
        ("pls help, 2 more then 3 times a number is 35 whats the number", [11]),
        ("Halving a number gives the same result as taking 7 from it. Find the number.", [14]),
        ("Ida thinks of a number. She triples it. She adds 2 and gets 29. What is it?", [9]),
        ("I have a number. When I subtract it from 31 I get 9. What is my number?", [22]),
        ("Start with 7. Add 5. Halve it. What do you get?", [6]),
        ("A number divided by 6 gives 4 with a remainder of 5. Find the number.", [29]),
        ("Two numbers add up to 35. One is 6 times the other. Find the smaller.", [5]),
        ("Find two numbers whose sum is 19 and whose difference is 5.", [7, 12]),
        ("Two numbers are in the ratio 4:7 and differ by 9. What are they?", [12, 21]),
        ("Split 66 in the ratio 1:2:3.", [11, 22, 33]),
        ("The mean of three numbers is 7. Two of them are 2 and 9. Find the third.", [10]),
        ("Find three consecutive multiples of 4 with a sum of 60.", [16, 20, 24]),
        ("Three consecutive integers total 18. Find the difference of the first and last.", [2]),
        ("The product of two numbers is 42. One of them is 6. What is the other?", [7]),
    ],
)
def test_puzzles(asking, text, expected):
    assert exact(asking.solve(text)) == list(map(Fraction, expected))


@pytest.mark.parametrize(
    "text",
    [
        "What is 7 divided by 0?",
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
        "Solve for x: 7 x - x = 12",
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


def test_readings_that_differ_are_put_to_the_user(asking):
    investigation = asking.start("Twice a number increased by 4 is 30. Find the number.")
    choices = investigation.turn.question.choices
    assert choices == ("2 × number + 4 = 30", "2 × (number + 4) = 30")
    assert exact(investigation.reply(choices[1])) == [11]


def test_the_sign_of_a_difference_is_a_convention(asking):
    text = "The difference between 20 and a number is 6. Find the number."
    turn = asking.solve(text)
    assert exact(turn) == [14]
    assert "first less the second" in turn.assumptions[0]
    assert Engine(RuntimeConfig(strict=True)).solve(text).answers == ()


def test_a_story_is_not_a_puzzle():
    text = "Ida has a number of figs. She adds 3 and has 8. How many did she have?"
    tokens = [read_numerals(sentence) for sentence in split_sentences(text)]
    assert read_puzzle(text, tokens, strict=False) is None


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
