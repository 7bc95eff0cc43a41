"""One story for each construction that the reader knows, with the answer that arithmetic gives."""

from fractions import Fraction
from pathlib import Path

import pytest

STORIES = {
    "gain": ("Ida has 5 figs. She buys 3 more. How many figs does she have?", 8),
    "unknown start": (
        "Ida had some figs. She ate 4 and has 9 left. How many did she have at first?",
        13,
    ),
    "unknown change": ("Ida had 12 figs. She ate some. Now she has 5. How many did she eat?", 7),
    "transfer": (
        "Ida has 9 figs. Max has 2 figs. Ida gives Max 4 figs. How many figs does Max have?",
        6,
    ),
    "being given": ("Ida has 9 figs. She is given 3 figs. How many figs does she have?", 12),
    "at home": (
        "Max has 10 pens at home and 4 pens at work. How many pens does he have at home?",
        10,
    ),
    "place": (
        "There are 6 jars on a shelf. Max puts 5 more jars on the shelf. "
        "How many jars are on the shelf?",
        11,
    ),
    "coming and going": (
        "A tram had 30 riders. 6 riders got off and 4 got on. How many riders are on the tram now?",
        28,
    ),
    "told out of order": (
        "Max lost 4 pins. He had 12 pins at first. How many pins does he have now?",
        8,
    ),
    "after": ("After Max gave 4 pins to Ida he had 9 pins. How many pins did he have before?", 13),
    "distractor": (
        "Max has 8 red pins and 5 blue pins. He loses 2 red pins. How many red pins does he have?",
        6,
    ),
    "kinds": ("Ida counted 14 cars and 6 trucks. How many vehicles did she count?", 20),
    "the rest": (
        "A choir has 30 pupils. There are 12 girls and the rest are boys. How many boys are there?",
        18,
    ),
    "negation": ("A box has 40 bulbs. 6 are faulty. How many are not faulty?", 34),
    "joint total": (
        "Max and Ida have 20 pins altogether. Max has 12 pins. How many pins does Ida have?",
        8,
    ),
    "more than": (
        "Ida has 7 fewer figs than Max. Max has 15 figs. How many figs does Ida have?",
        8,
    ),
    "times as many": (
        "Max has 3 times as many pins as Ida. Together they have 24 pins. "
        "How many pins does Ida have?",
        6,
    ),
    "difference": (
        "Max found 9 pins and lost 4 pins. How many more pins did he find than he lost?",
        5,
    ),
    "ratio": ("The ratio of hens to ducks is 2:3. There are 12 ducks. How many hens are there?", 8),
    "each": ("Each of 7 children has 3 kites. How many kites do they have in all?", 21),
    "nested rates": (
        "Max has 2 crates. Each crate holds 3 boxes. Each box holds 4 cups. "
        "How many cups does he have?",
        24,
    ),
    "sharing": ("Six friends share 42 nuts equally. How many nuts does each friend get?", 7),
    "rounding up": (
        "There are 30 campers. Each tent holds 4 campers. How many tents are needed?",
        8,
    ),
    "rounding down": ("Ida has 50 cents. A pin costs 8 cents. How many pins can she buy?", 6),
    "remainder": ("Max packs 50 figs into boxes of 8. How many figs are left over?", 2),
    "proportion": ("3 pens cost $6. How much do 5 pens cost?", 10),
    "shopping": (
        "Max had $20. He bought 3 pens for $2 each. How much money does he have left?",
        14,
    ),
    "exact money": ("Max spent $0.10 on gum and $0.20 on tape. How much did he spend?", "3/10"),
    "coins": ("Ida has 3 dimes and 4 nickels. How many cents does she have?", 50),
    "units": (
        "A jug had 2 liters of milk. Max drank 300 ml of milk. "
        "How many milliliters of milk are left?",
        1700,
    ),
    "fraction": ("Max had $40. He spent half of his money. How much money does he have left?", 20),
    "percentage": ("There are 40 pupils. 25% of them wear boots. How many pupils wear boots?", 10),
    "shortfall": ("Ida needs 20 points. She has 14 points. How many more points does she need?", 6),
    "speed": ("Ida drove 120 miles at 40 miles per hour. How many hours did she drive?", 3),
    "age": ("Max is 9 years old. How old will he be in 5 years?", 14),
    "area": ("A rectangle is 8 meters long and 5 meters wide. What is its area?", 40),
    "perimeter": ("A square has a side of 6 cm. What is its perimeter?", 24),
    "average": (
        "Max scored 12 points in the first game and 8 points in the second game. "
        "What is the average number of points he scored?",
        10,
    ),
    "number words": (
        "Ida has two dozen eggs. She buys one hundred and five more. How many eggs does she have?",
        129,
    ),
    "careless": ("ida has 5 figs she buys 3 more . how many figs does she have ?", 8),
    "the last box": ("Ida packs 50 figs in boxes of 12. How many figs are in the last box?", 2),
    "short of an even share": (
        "Ida wants to share 22 figs equally among 5 friends. How many more figs does she need?",
        3,
    ),
    "a bare conversion": ("How many days are in 6 weeks?", 42),
    "another deed": (
        "Ida painted 5 fences on Monday and 3 fences on Friday. She mended 2 fences. "
        "How many fences did she paint?",
        8,
    ),
    "a size": (
        "Ida is reading a 200-page book. She reads 25 pages a day. How many days will it take her?",
        8,
    ),
    "change": (
        "Max bought 3 pens for $2 each. He paid with a $10 bill. How much change did he get?",
        4,
    ),
    "those that are not doing it": (
        "A pond has 30 frogs and 12 newts. If 18 frogs are hiding, how many frogs are not hiding?",
        12,
    ),
    "a particle before the question": (
        "A tram had 20 riders. If 5 got off and 8 got on how many riders are on the tram now?",
        23,
    ),
    "last week": (
        "Max picked 9 figs and 4 plums last week. This week he picked 5 figs. "
        "How many figs did he pick in all?",
        14,
    ),
    "each second": (
        "A toy car rolls 60 inches in 5 seconds. How many inches does it roll each second?",
        12,
    ),
    "a speed in other units": (
        "Max bikes 18 miles at 12 mph. How many minutes does it take him?",
        90,
    ),
    "the rest after a list": (
        "Ida has 20 beads. She has 12 white beads, 6 blue beads, and the rest are green beads. "
        "How many green beads does Ida have?",
        2,
    ),
    "those that stayed": (
        "There were 30 hikers at a hut. Some left. 12 hikers stayed. How many hikers left?",
        18,
    ),
    "combining marks": ("Zoe\u0308 has 5 figs. She eats 2. How many figs does Zoe\u0308 have?", 3),
}


@pytest.mark.parametrize("name", STORIES)
def test_a_story_is_answered(asking, name):
    text, expected = STORIES[name]
    turn = asking.solve(text)
    assert [Fraction(answer.exact) for answer in turn.answers] == [Fraction(expected)], turn.message


DOCUMENTED = Path(__file__).with_name("documented.txt").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("line", DOCUMENTED[1:])
def test_a_documented_form_is_answered(asking, line):
    text, expected = line.split(" | ")
    turn = asking.solve(text)
    assert [answer.exact for answer in turn.answers] == [expected], turn.message


def test_each_of_several_questions_is_answered(asking):
    turn = asking.solve(
        "Max has 9 pins. Ida has 4 more pins than Max. "
        "How many pins does Ida have? How many pins do they have in all?"
    )
    assert [answer.value for answer in turn.answers] == [13, 22]


@pytest.mark.parametrize(
    "text",
    [
        "Max had 3 pins. He lost 5 pins. He found 9 pins. How many pins does he have?",
        "Max had 3 pins. He lost 5 pins and found 9 pins. How many more did he find than he lost?",
        "Max has 5 pins. Max has 6 pins. How many pins does he have?",
        "Four friends share 10 kittens equally. How many kittens does each friend get?",
    ],
)
def test_an_impossible_story_is_a_contradiction(asking, text):
    assert asking.solve(text).terminal == "CONTRADICTION_DETECTED"
