"""The list of answers: those that no longer count, and removing an item."""

from itertools import product

import pytest

from askfirst import InputError, Rulebook

FAMILY = Rulebook.parse("""
facts:
  people:
    type: list
    min: 1
    max: 5
    item: person
    of:
      age: {type: integer, min: 0, max: 120}
      pay: {type: number, min: 0, when: age >= 16, otherwise: 0}
rules:
  total: sum(p.pay for p in people)
goal: total
""")
PEOPLE = [{"age": 40, "pay": 100}, {"age": 5}, {"age": "over 20", "pay": 7}, {"age": 18, "pay": 20}]


def void(investigation):
    return [each["slot"] for each in investigation.answers if not each["counts"]]


@pytest.mark.parametrize(
    ("guard", "rule"),
    [
        (", when: partner, otherwise: 0", "pay + their_pay > 100"),
        ("", "pay + (their_pay if partner else 0) > 100"),
        ("", "pay > 100 or (partner and their_pay > 100)"),
    ],
)
def test_a_partners_pay_stops_counting_after_no_partner(asking, guard, rule):
    book = Rulebook.parse(f"""
facts:
  pay: {{type: number}}
  partner: {{type: boolean}}
  their_pay: {{type: number{guard}}}
rules: {{enough: {rule}}}
goal: enough
""")
    investigation = asking.start(book, {"pay": 500, "partner": True, "their_pay": 50})
    assert void(investigation) == []
    investigation.revise("partner", False)
    assert void(investigation) == ["their_pay"]
    investigation.revise("partner", True)
    assert void(investigation) == []


def test_answers_stop_counting_past_a_lists_end_and_under_a_bound(asking):
    investigation = asking.start(FAMILY, {"people": PEOPLE})
    investigation.revise("people", 3)
    investigation.revise("people[0].age", "under 10")
    assert void(investigation) == ["people[0].pay", "people[3].age", "people[3].pay"]


@pytest.mark.parametrize(("first", "second"), [*product(range(4), range(3))])
def test_removing_items_is_as_if_they_had_never_been_given(asking, first, second):
    investigation, left = asking.start(FAMILY, {"people": PEOPLE}), list(PEOPLE)
    for place in (first, second):
        turn = investigation.remove(f"people[{place}]")
        del left[place]
        fresh = asking.start(FAMILY, {"people": left})
        assert turn.answers == fresh.turn.answers != ()
        assert {a["slot"]: a for a in investigation.answers} == {
            a["slot"]: a for a in fresh.answers
        }


def test_a_skip_moves_up_with_its_item(asking):
    investigation = asking.start(FAMILY, {"people": [PEOPLE[0], {"age": 30}]})
    investigation.skip()
    turn = investigation.revise("people[0]", None)
    assert [each.slot for each in turn.set_aside] == ["people[0].pay"]


@pytest.mark.parametrize(
    ("people", "item", "cause"),
    [
        (PEOPLE[:1], "people[0]", "at least 1"),
        (PEOPLE[:2], "people[2]", "There is no people"),
        ("over 2", "people[0]", "exactly how many"),
        (PEOPLE, "people", "must name an item"),
        (PEOPLE, "people[0].age", "must name an item"),
    ],
)
def test_what_cannot_be_removed_is_an_error_and_changes_nothing(asking, people, item, cause):
    investigation = asking.start(FAMILY, {"people": people})
    with pytest.raises(InputError, match=cause):
        investigation.remove(item)
    assert investigation.turn_number == 1
