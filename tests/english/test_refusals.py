"""Text that gives no Problem says why, and points at the words."""

import pytest

from askfirst import InputError
from askfirst.problem import Unreadable
from askfirst.readers.english import MAX_CHARACTERS, read_text


@pytest.mark.parametrize(
    ("text", "family", "words"),
    [
        ("Wir haben drei Äpfel und essen zwei. Wie viele bleiben?", "not_a_problem", "Äpfel"),
        ("The harbour was calm.", "not_a_problem", "harbour"),
        ("Max has 5 pins and 3 cups.", "not_a_problem", "5 pins"),
        ("Max has 5 or 6 pins. How many pins does he have?", "unread_words", "or"),
        ("Max has about 50 pins. He loses 2. How many does he have?", "unread_words", "50 pins"),
        (
            "Max ran 3 miles. He did this for 5 days. How many miles did he run?",
            "unread_words",
            "5 days",
        ),
        ("Max has 5 pins. What colour are they?", "unsupported_goal", "What colour"),
    ],
)
def test_a_refusal_quotes_the_words_at_fault(text, family, words):
    unread = read_text(text)
    assert isinstance(unread, Unreadable)
    assert unread.family == family
    (source,) = unread.sources
    assert words in source.text == text[source.start : source.end]
    assert words in unread.reason


@pytest.mark.parametrize("text", ["", " \n", "?!."])
def test_empty_text_is_not_a_problem(text):
    assert read_text(text).family == "not_a_problem"


@pytest.mark.parametrize(
    "text", ["x" * (MAX_CHARACTERS + 1), f"Max has {'9' * 101} pins. How many?"]
)
def test_text_past_a_limit_is_an_error(text):
    with pytest.raises(InputError, match="at most"):
        read_text(text)


@pytest.mark.parametrize(
    "filler",
    ["of the box ", "and 3 pins ", "to buy ", "that has 2 pins ", "in a box ", "Max and ", "than "],
)
def test_a_sentence_that_never_ends_is_refused(filler):
    text = f"Max has 2 pins {filler * (19_000 // len(filler))}. How many pins does he have?"
    assert isinstance(read_text(text), Unreadable)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Max has 5 pins that shine. How many pins does he have?", "one fact in each sentence"),
        ("Max has 5 pins. He is happy. He buys 2 more. How many does he have?", "leave out"),
        ("Max does n't have 5 pins. How many pins does he have?", 'stopped at "n\'t"'),
        ("Max bought 3 pens for $6. How much did he spend?", '"each" or "in all"'),
        ("Max ate 5 figs. He ate 2 figs. How many figs did he eat?", '"another"'),
    ],
)
def test_a_refusal_says_how_to_reword(text, advice):
    assert advice in read_text(text).reason
