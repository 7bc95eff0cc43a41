"""Facts about items past the length that is given with them."""

import re

import pytest

from askfirst import InputError, Rulebook, diff
from tests.investigation.test_going_back import KIDS, RULES

CLASH = {"kids": 1, "kids[0].age": 5, "kids[1].age": 9}
NAMES_BOTH = re.escape("kids[1].age is given, but kids is ")
NESTED = Rulebook.parse("""\
facts:
  kids: {type: list, max: 2, of: {pets: {type: list, max: 2, of: {legs: {type: integer}}}}}
rules:
  total: sum(sum(p.legs for p in k.pets) for k in kids)
goal: total
""")


@pytest.mark.parametrize(
    "facts",
    [
        CLASH,
        dict(reversed(CLASH.items())),
        {"kids": [{"age": 5}], "KIDS[1].age": "under 9"},
        {"kids": "under 2", "kids[1].age": 0},
        {"kids": 0, "kids[1]": {"age": 9}},
    ],
)
def test_every_way_in_refuses_them(asking, facts):
    investigation = asking.start(RULES)
    for call in (
        lambda: asking.solve(RULES, facts),
        lambda: asking.start(RULES, facts),
        lambda: asking.verify(RULES, "total > 1", facts),
        lambda: investigation.tell(facts),
    ):
        with pytest.raises(InputError, match=NAMES_BOTH):
            call()
    assert investigation.turn_number == 1
    fine = {**CLASH, "kids": 2}
    before, bad, after = asking.decide(RULES, [fine, facts, fine])
    assert re.match(NAMES_BOTH, bad.error)
    assert before.values == after.values == {"total": 14}
    (unread,) = diff(RULES, RULES, cases=[facts]).impact.unread
    assert re.match(NAMES_BOTH, unread[1])


@pytest.mark.parametrize(
    ("facts", "fault"),
    [
        ({"kids": [{"pets": 1, "pets[1].legs": 4}]}, "kids[0].pets is 1"),
        ({"kids": 1, "kids[1].pets[0].legs": 4}, "kids is 1"),
        ({"kids": 1, "kids[1].pets": [{"legs": 4}]}, "kids is 1"),
    ],
)
def test_nested_lists(asking, facts, fault):
    with pytest.raises(InputError, match=re.escape(f"is given, but {fault}")):
        asking.solve(NESTED, facts)


def test_a_tools_arguments(asking):
    listed = {"type": "array", "items": {"type": "integer"}}
    tool = Rulebook.from_schema({"type": "object", "properties": {"xs": listed}})
    with pytest.raises(InputError, match=re.escape("xs[1] is given, but xs is 1")):
        asking.solve(tool, {"xs": [1], "xs[1]": 2})


@pytest.mark.parametrize("blank", [None, "", "n/a"])
def test_a_blank_is_no_fact(asking, blank):
    assert asking.solve(RULES, {**CLASH, "kids[1].age": blank}).answers[0].value == 5


def test_a_list_can_be_shortened_in_an_interview(asking):
    investigation = asking.start(RULES, {**CLASH, "kids": 2})
    assert investigation.revise("kids", 1).answers[0].value == 5
    assert investigation.tell({"kids": [{"age": 6}]}).answers[0].value == 6
    assert investigation.revise("kids", 2).answers[0].value == 15


def test_the_cases_of_a_verdict_can_be_given_again(asking):
    rules = Rulebook.parse(KIDS)
    verdict = asking.verify(rules, "total > 8", {"kids[1].age": 9})
    assert asking.solve(rules, verdict.true_if).answers[0].value > 8
    assert asking.solve(rules, verdict.false_if).answers[0].value <= 8
