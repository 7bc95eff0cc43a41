"""The trees that the parser makes of single sentences."""

from __future__ import annotations

from fractions import Fraction

import pytest

from askfirst.readers.english.refusal import Refusal
from askfirst.readers.english.syntax.chunks import MAX_WORDS
from askfirst.readers.english.syntax.clauses import parse_sentence
from askfirst.readers.english.syntax.complements import MAX_DEPENDENTS
from askfirst.readers.english.syntax.numerals import read_numerals
from askfirst.readers.english.syntax.phrases import MAX_NESTING
from askfirst.readers.english.syntax.tokens import split_sentences
from askfirst.readers.english.syntax.tree import Clause, Phrase


def parse(sentence: str) -> list[Clause]:
    (tokens,) = split_sentences(sentence)
    return parse_sentence(read_numerals(tokens))


def said(phrase: Phrase | None) -> str:
    """A phrase as its count and words. One that is asked for opens with "?"."""
    if phrase is None:
        return ""
    counts = {"number": str(phrase.value), "asked": "?", None: None}
    parts = [
        counts.get(phrase.count, phrase.count),
        phrase.pronoun,
        *(token.text for token in phrase.words),
        " & ".join(map(said, phrase.members)),
        phrase.of and f"of {said(phrase.of)}",
    ]
    return " ".join(filter(None, parts))


def outline(clause: Clause) -> str:
    """A clause as "subject | verb | object | [adjunct]", without the parts that it lacks."""
    adjuncts = [f"{word} {said(phrase)}".strip() for word, phrase in clause.adjuncts]
    parts = [said(clause.subject), clause.verb, *map(said, clause.objects)]
    return " | ".join([*filter(None, parts), *(f"[{adjunct}]" for adjunct in adjuncts)])


def outlines(sentence: str) -> list[str]:
    return [outline(clause) for clause in parse(sentence)]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Nina has 7 green kites.", "nina | have | 7 green kites"),
        ("Nina gave Omar twenty-one stamps.", "nina | give | omar | 21 stamps"),
        ("Nina gave away 3 hats on Friday.", "nina | give_away | 3 hats | [on friday]"),
        ("Nina and Omar baked 12 rolls.", "nina & omar | bake | 12 rolls"),
        ("There are 8 ducks in the pond.", "be | 8 ducks | [in pond]"),
        ("Omar took 4 eggs out of the basket.", "omar | take_out | 4 eggs | [from basket]"),
        ("Omar plants 6 tomato plants.", "omar | plant | 6 tomato plants"),
        ("Omar bought 2 bags of rice.", "omar | buy | 2 bags of rice"),
        ("Omar started with 30 cards.", "omar | have | 30 cards"),
        ("How many pears did Nina sell?", "nina | sell | ? pears"),
        ("How many birds are on the roof?", "? birds | be | [on roof]"),
        ("What is the cost of a lamp?", "cost of lamp | be | ?"),
        ("There are 6 cars ahead of Nina.", "be | 6 cars | [ahead-of nina]"),
        ("There are 6 cars in front of Nina.", "be | 6 cars | [ahead-of nina]"),
        ("Nina swam a quarter mile.", "nina | swim | 1/4 mile"),
        ("A road climbs 40 feet every quarter mile.", "road | climb | 40 feet | [1/4 mile]"),
        ("Nina folds 9 towels every half hour.", "nina | fold | 9 towels | [1/2 hour]"),
        ("Nina has 3 quarters.", "nina | have | 3 quarters"),
    ],
)
def test_a_simple_clause_has_its_parts(sentence: str, expected: str) -> None:
    assert outlines(sentence) == [expected]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Nina had 9 figs and ate 2.", ["nina | have | 9 figs", "nina | eat | 2"]),
        (
            "Nina gave 3 figs to Omar and 4 to Sam.",
            ["nina | give | 3 figs | [to omar]", "nina | give | 4 | [to sam]"],
        ),
        (
            "Nina has 2 red and 5 blue cups.",
            ["nina | have | 2 red cups", "nina | have | 5 blue cups"],
        ),
        (
            "Nina sold 4, 8 and 15 melons.",
            ["nina | sell | 4 melons", "nina | sell | 8 melons", "nina | sell | 15 melons"],
        ),
        (
            "Nina sold 4 to Omar and 15 melons to Sam.",
            ["nina | sell | 4 | [to omar]", "nina | sell | 15 melons | [to sam]"],
        ),
        (
            "Nina has 5 red cups, 3 blue cups, and the rest are white cups.",
            ["nina | have | 5 red cups", "nina | have | 3 blue cups", "rest | be | white cups"],
        ),
        (
            "Nina has 3 dimes and a nickel, and Omar has 8 pennies.",
            ["nina | have | 3 dimes", "nina | have | nickel", "omar | have | 8 pennies"],
        ),
        (
            "Nina has 3 dimes and a nickel and Omar has 8 pennies.",
            ["nina | have | 3 dimes", "nina | have | nickel", "omar | have | 8 pennies"],
        ),
        (
            "Nina has 3 dimes, and Sam and Omar have 8 pennies.",
            ["nina | have | 3 dimes", "sam & omar | have | 8 pennies"],
        ),
        (
            "A hall holds 50 people, and 3 men and 4 women arrive.",
            ["hall | hold | 50 people", "3 men & 4 women | arrive"],
        ),
    ],
)
def test_a_list_is_divided_among_its_clauses(sentence: str, expected: list[str]) -> None:
    assert outlines(sentence) == expected


@pytest.mark.parametrize(
    ("sentence", "links"),
    [
        ("If Nina buys 4 pens, how many pens will she have?", ["if", "and"]),
        ("After eating 3 plums, Nina had 5 plums.", ["after", "and"]),
        ("Nina has 4 boxes with 6 pens in each box.", [None, "with"]),
        ("Nina bought a lamp that cost $9.", [None, "that"]),
        ("Nina used 3 eggs to bake 2 cakes.", [None, "to"]),
    ],
)
def test_clauses_are_linked(sentence: str, links: list[str | None]) -> None:
    assert [clause.link for clause in parse(sentence)] == links


@pytest.mark.parametrize(
    ("sentence", "standard"),
    [
        ("Nina has 3 more pens than Omar.", "omar"),
        ("Nina has twice as many pens as Omar does.", "omar | do"),
        ("Nina ran 2 more miles on Friday than on Monday.", "[on monday]"),
        ("How many more cars are ahead of her than behind her?", "[behind her]"),
        ("How many more plain eggs are there than painted eggs?", "painted eggs"),
        ("How many more plain eggs did Nina sell than painted eggs?", "painted eggs"),
        ("How many more girls played chess than played golf?", "play | golf"),
    ],
)
def test_a_comparison_has_its_standard(sentence: str, standard: str) -> None:
    (clause,) = parse(sentence)
    assert clause.standard is not None
    assert outline(clause.standard) == standard


@pytest.mark.parametrize(
    ("words", "field", "value"),
    [
        ("at least 5 pens", "bound", "ge"),
        ("3 fewer pens", "direction", -1),
        ("three times as many pens", "factor", 3),
        ("25% of the pens", "factor", Fraction(1, 4)),
        ("two and a half dozen pens", "value", 30),
    ],
)
def test_a_phrase_says_how_many(words: str, field: str, value: object) -> None:
    (clause,) = parse(f"Nina has {words}.")
    assert getattr(clause.objects[0], field) == value


@pytest.mark.parametrize(
    ("verbs", "tense", "mood", "marks"),
    [
        ("will buy", "future", "fact", set()),
        ("did not buy", "past", "fact", {"not"}),
        ("wants to buy", "present", "want", set()),
        ("has already bought", "past", "fact", {"perfect", "already"}),
    ],
)
def test_a_verb_group_is_read_whole(verbs: str, tense: str, mood: str, marks: set[str]) -> None:
    (clause,) = parse(f"Nina {verbs} 4 pens.")
    assert (clause.verb, clause.tense, clause.mood, clause.marks) == ("buy", tense, mood, marks)


@pytest.mark.parametrize("opening", ["On Thursday", "In March", "On Friday morning"])
def test_a_name_after_a_date_is_the_subject_at_the_first_try(opening: str) -> None:
    (clause,) = parse(f"{opening} Andrew plants 4 trees.")
    assert outline(clause) == f"andrew | plant | 4 trees | [{opening.lower()}]"
    assert "mended" not in clause.marks


@pytest.mark.parametrize(
    "sentence",
    [
        "Seven red apples.",
        "Nina will.",
        "About how many pens are there?",
        "Nina flew 2, 500 miles.",
    ],
)
def test_what_does_not_parse_whole_is_refused(sentence: str) -> None:
    with pytest.raises(Refusal):
        parse(sentence)


@pytest.mark.parametrize(
    ("template", "repeated", "limit"),
    [
        ("Nina has 3{} pens.", " big", MAX_WORDS - 4),
        ("Nina has 3 boxes{}.", " of boxes", MAX_NESTING),
        ("Nina has 3 boxes{}.", " that hold 2 boxes", MAX_DEPENDENTS),
    ],
)
def test_one_past_a_limit_is_refused(template: str, repeated: str, limit: int) -> None:
    assert parse(template.format(repeated * limit))
    with pytest.raises(Refusal):
        parse(template.format(repeated * (limit + 1)))
