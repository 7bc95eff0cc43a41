"""The pattern and the length of a text fact."""

import pytest

from askfirst import InputError
from tests.rulebook.books import ENGINE, answer, parse


def text_fact(settings, rules="goal: code"):
    return parse(f"facts: {{code: {{type: text, {settings}}}, other: text}}\n{rules}")


@pytest.mark.parametrize(
    ("settings", "good", "bad", "fault"),
    [
        ('pattern: "^[0-9]{5}$"', "01234", "1234", "not in the form"),
        ('pattern: "^[0-9]{5}$"', "01234", "01234\n5", "not in the form"),
        ('pattern: "^[A-Z]{2}$"', "NY", "ny", "not in the form"),
        ("pattern: '@'", "a@b", "ab", "not in the form"),
        ("pattern: '^(a+)+$'", "aaa", "a" * 5000 + "b", "not in the form"),
        ("min_length: 3", "abc", "ab", "at least 3 characters"),
        ("max_length: 3", "äöü", "abcd", "at most 3 characters"),
        ("min_length: 2, max_length: 2", "ab", "abc", "must have 2 characters"),
    ],
)
def test_text_that_does_not_fit_is_an_error_or_is_asked_for_again(settings, good, bad, fault):
    rules = text_fact(settings)
    assert answer(rules, code=good) == good
    with pytest.raises(InputError, match=fault):
        ENGINE.solve(rules, {"code": bad})
    investigation = ENGINE.start(rules)
    assert investigation.reply(bad).question.slot == "code"
    assert investigation.reply(good).answers[0].value == good


def test_text_that_is_kept_in_lower_case_still_fits():
    rules = text_fact('pattern: "^[A-Z]{2}$"', "rules: {same: code == other}\ngoal: same")
    assert answer(rules, code="NY", other="ny") is True


@pytest.mark.parametrize(
    ("settings", "fault"),
    [
        ("pattern: '(?=a)'", "cannot look ahead"),
        ("pattern: '[a'", "missing ]"),
        ("min_length: 3, max_length: 2", "no text fits"),
        ("max_length: -1", "whole number"),
    ],
)
def test_a_form_that_cannot_be_used_is_a_fault(settings, fault):
    with pytest.raises(InputError, match=fault):
        text_fact(settings)


def test_rules_can_test_the_length_and_the_form_of_text():
    rules = text_fact(
        "min_length: 1", "rules: {x: 'len(code) < 5 and matches(code, \"^SW\")'}\ngoal: x"
    )
    assert [answer(rules, code=code) for code in ("sw1", "N1", "SW1A 1")] == [True, False, False]
    assert ENGINE.start(rules).turn.question.slot == "code"
