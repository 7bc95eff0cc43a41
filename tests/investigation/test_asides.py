"""Replies that are neither an answer nor a miss: "why?", and a value that needs confirming."""

import pytest

from askfirst import Engine, InputError, Rulebook, RuntimeConfig

BOOK = """
facts:
  pay: {type: number, min: 0, unit: USD/month, ask: "How much do you earn?", help: Before tax.}
goal: pay
"""
ASKING = RuntimeConfig(ask_serving_enabled=True)


def start(book=BOOK):
    return Engine(ASKING).start(Rulebook.parse(book))


@pytest.mark.parametrize(
    ("fact", "shown"),
    [
        ('unit: USD/month, ask: "What do you earn?"', "What do you earn? (in USD/month)"),
        ('unit: GBP/week, ask: "Rent each week?"', "Rent each week? (in GBP/week)"),
        ('unit: GBP/week, ask: "Rent, in £ a week?"', "Rent, in £ a week?"),
        ('unit: hours/week, ask: "How many hours?"', "How many hours? (in hours/week)"),
        ('unit: hours/week, ask: "How many hours a week?"', "How many hours a week?"),
        ('unit: months, ask: "How old is it?"', "How old is it? (in months)"),
    ],
)
def test_the_first_asking_shows_the_unit_and_period(fact, shown):
    assert start(f"facts: {{x: {{type: number, {fact}}}}}\ngoal: x").turn.question.text == shown


def test_why_gets_the_help_and_the_reason_and_is_no_miss():
    investigation, untroubled = start(), start()
    first = investigation.turn
    for _ in range(8):
        turn = investigation.reply("why?")
        assert turn.message == f"Before tax.\n{first.question.why}\n{first.question.text}"
        assert (turn.question, turn.assessment) == (first.question, first.assessment)
    assert investigation.answers == []
    missed, fresh = investigation.reply("lots"), untroubled.reply("lots")
    assert (missed.message, missed.behaviour) == (fresh.message, "rephrase")


def test_the_52_week_figure_is_recorded_only_on_a_yes(tmp_path):
    config = RuntimeConfig(ask_serving_enabled=True, data_dir=tmp_path)
    with Engine(config) as engine:
        investigation = engine.start(Rulebook.parse(BOOK))
        assert "$2,600/month" in investigation.reply("1200 every two weeks").notice
        assert investigation.answers == []
    with Engine(config) as engine:
        assert engine.resume(investigation.id).reply("yes").answers[0].value == 2600


def test_an_offer_lapses_once_it_is_declined_or_passed_over():
    investigation = start()
    for instead in ("no", "why?"):
        investigation.reply("400 a week")
        investigation.reply(instead)
        investigation.reply("yes")
        assert investigation.answers == []
        investigation = start()
    investigation.reply("400 a week")
    assert investigation.reply("1").answers[0].value == 1


def test_a_given_fact_cannot_be_confirmed_so_the_error_gives_the_figure():
    with pytest.raises(InputError, match=r"pay: .*52.*\$2,600/month"):
        Engine().solve(Rulebook.parse(BOOK), {"pay": "1200 every two weeks"})


def test_conversions_and_today_last_through_a_store(tmp_path):
    book = Rulebook.parse(
        "conversions: {month: 4.3 weeks}\n"
        "facts: {pay: {type: number, unit: USD/month}, start: date}\ngoal: [pay, start]"
    )
    config = RuntimeConfig(ask_serving_enabled=True, data_dir=tmp_path)
    with Engine(config) as engine:
        id = engine.start(book, today="2027-01-15").id
    with Engine(config) as engine:
        turn = engine.resume(id).tell({"pay": "100 pw", "start": "yesterday"})
    assert [answer.value for answer in turn.answers] == [430, "2027-01-14"]
