"""Times of day and business days."""

from datetime import UTC, date, datetime, time, timedelta

import pytest

from askfirst import Engine, InputError, RuntimeConfig
from askfirst.tools.check import fails, inspect_text
from tests.rulebook.books import ENGINE, answer, interview, parse

HEAD = """
facts: {at: time, due: datetime, landed: datetime, day: date, n: integer}
constants: {holidays: [2026-12-25, 2026-12-26, 2026-12-28, 2027-01-01]}
"""
HOLIDAYS = {date(2026, 12, 25), date(2026, 12, 28), date(2027, 1, 1)}


def book(value):
    return parse(f"{HEAD}rules:\n  x: >\n    {value}\ngoal: x")


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ('time("09:00") <= at < time("17:30")', True),
        ('minutes_between(at, time("14:00"))', "-30"),
        ("hours_between(due, landed)", "2"),
        ("hours_between(landed, due)", "-2"),
        ("minutes_between(due, landed)", "179"),
        ("add_hours(due, 1.5)", "2027-01-01T00:00:00"),
        ("date(add_minutes(due, 89))", "2026-12-31"),
        ("time(max(due, landed))", "01:29:00"),
        ("hour(at) * 100 + minute(landed)", "1429"),
        ("datetime(date(due), at) < due", True),
        ('due == datetime("2026-12-31 22:30")', True),
    ],
)
def test_values(value, expected):
    told = {"at": "2.30pm", "due": "31 December 2026 at 22:30", "landed": "2027-01-01T01:29"}
    _, turn = interview(book(value), told)
    assert (turn.answers[0].exact or turn.answers[0].value) == expected


@pytest.mark.parametrize(
    ("fact", "given", "expected"),
    [
        ("at", "12am", "00:00:00"),
        ("at", "12:15 p.m.", "12:15:00"),
        ("at", "noon", "12:00:00"),
        ("at", "09:05", "09:05:00"),
        ("at", time(9), "09:00:00"),
        ("due", "3pm on 2 March 2026", "2026-03-02T15:00:00"),
        *(("at", bad, None) for bad in ("9", "9:30", "13pm", "24:00", "9am or 10am", 9, "14:30Z")),
        ("at", time(9, tzinfo=UTC), None),
        *(("due", bad, None) for bad in ("2026-03-02", date(2026, 3, 2), "2026-03-02T10:00+01:00")),
        ("due", datetime(2026, 3, 2, tzinfo=UTC), None),
    ],
)
def test_a_time_is_read_only_if_it_is_certain(fact, given, expected):
    if expected:
        assert answer(book(fact), **{fact: given}) == expected
    else:
        with pytest.raises(InputError):
            ENGINE.solve(book(fact), {fact: given})


def test_check_runs_examples_with_times():
    text = HEAD.replace(", due: datetime, landed: datetime, day: date, n: integer", "")
    text += 'rules: {x: at < time("12:00")}\ngoal: x\n'
    text += 'examples: {facts: {at: "09:00"}, expect: {x: true}}'
    assert not any(map(fails, inspect_text(text).findings))


def test_business_days_against_counting_day_by_day():
    def is_open(day):
        return day.weekday() < 5 and day not in HOLIDAYS

    def stepped(day, count):
        for _ in range(abs(count)):
            while not is_open(day := day + timedelta(1 if count > 0 else -1)):
                pass
        return day

    days = [date(2026, 12, 18) + timedelta(n) for n in range(20)]
    cases = [{"day": day, "n": n} for day in days for n in range(-7, 8)]
    for value, expected in {
        "add_business_days(day, n, holidays)": lambda day, n: stepped(day, n).isoformat(),
        "is_business_day(day, holidays)": lambda day, n: is_open(day),
        "business_days_between(day, add_days(day, n), holidays)": lambda day, n: (
            sum(is_open(day + timedelta(k)) for k in range(1, n + 1))
            - sum(is_open(day + timedelta(k)) for k in range(n + 1, 1))
        ),
    }.items():
        found = [str(each.values["x"]) for each in ENGINE.decide(book(value), cases)]
        assert found == [str(expected(**case)) for case in cases]


@pytest.mark.parametrize(
    ("bound", "expected"),
    [
        ("2026-12-24 to 2026-12-28", ["2026-12-29"]),
        ("2026-12-23 to 2026-12-28", []),
        ("2026-12-24 to 2026-12-29", []),
    ],
)
def test_business_days_are_reasoned_about(bound, expected):
    turn = ENGINE.solve(book("add_business_days(day, 1, holidays)"), {"day": bound})
    assert [each.value for each in turn.answers] == expected


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("at < due", "gives a date and time"),
        ("day < due", "gives a date and time"),
        ("hours_between(at, due)", "a time is needed"),
        ('time("25:00")', "hour must be"),
        ('time("9am")', "write a time"),
        ("is_business_day(day, [day])", "fixed list"),
    ],
)
def test_faults(value, words):
    with pytest.raises(InputError, match=words):
        book(value)


@pytest.mark.parametrize(
    "value",
    [
        'time("09:00") < at < time("09:01")',
        'at == time("09:00")',
        'not (at < time("09:00") or at > time("09:00"))',
        "minutes_between(due, landed) == 77",
        "due < landed and day == date(due)",
        "hour(at) == 3 and n > 2",
    ],
)
def test_a_time_that_is_not_known_is_asked_for_and_never_assumed(value):
    investigation = ENGINE.start(book(value), {"n": 3, "day": "2026-01-01"})
    assert investigation.turn.question.slot in ("at", "due", "landed")
    while investigation.turn.question:
        investigation.skip()
    assert not investigation.turn.answers


def test_times_and_new_outcomes_are_stored(tmp_path):
    rules = parse("""
        facts: {at: time, due: datetime, late: boolean}
        rules:
          fee: {when: late, value: 5, say: {not applicable: No fee.}}
          slots: '[t for t in [time("09:00"), time("15:00")] if t > at and hour(due) > 1]'
        goal: [fee, slots]
    """)
    config = RuntimeConfig(ask_serving_enabled=True, data_dir=tmp_path)
    started = Engine(config).start(rules, {"at": "10:00", "due": "2026-01-01 10:00"})
    assert Engine(config).resume(started.id).reply("no").message == "No fee.\nSlots: 15:00."


SHIFT = """
facts: {start: time, end: time, sent: datetime}
rules:
  long: minutes_between(start, end) > 300
  rate: 'band(start, {time("00:00"): 1, time("18:00"): 2})'
  late: hour(sent) >= 17
require: [start < end]
goal: %s
"""


def test_a_requirement_on_times_leaves_an_interview_open_and_settles_what_it_can():
    asked, turn = interview(parse(SHIFT % "long"), {"start": "9am", "end": "3pm"})
    assert (len(asked), turn.answers[0].value) == (2, True)
    assert answer(parse(SHIFT % "long"), start="19:00") is False
    assert answer(parse(SHIFT % "rate"), end="17:00") == "1"


def test_alternatives_and_the_cases_of_a_verdict_are_times():
    started = ENGINE.start(parse(SHIFT % "late"), {"sent": "2026-03-02 16:30"})
    assert started.alternatives()[0].facts == {"sent": "2026-03-02T17:00:00"}
    rules = parse(SHIFT % "long")
    verdict = ENGINE.verify(rules, "minutes_between(start, end) == 77", {"end": "14:00"})
    assert verdict.true_if["start"] == "12:43:00"


@pytest.mark.parametrize(
    ("language", "typed", "expected"),
    [
        *((tag, typed, None) for tag in ("en", "es") for typed in ("10:30", "12:15", "11.45")),
        ("en", "10:30 pm", "22:30:00"),
        ("en", "10:30 in the evening", "22:30:00"),
        ("en", "10:30:00", "10:30:00"),
        ("en", "00:30", "00:30:00"),
        ("en", "noon", "12:00:00"),
        ("es", "10:30 a. m.", "10:30:00"),
        ("es", "10 h 30", "10:30:00"),
        ("fr", "10:30", "10:30:00"),
    ],
)
def test_a_reply_that_may_be_either_half_of_the_day_is_asked_again(language, typed, expected):
    turn = ENGINE.start(book("at"), language=language).reply(typed)
    assert (turn.answers[0].value if turn.answers else None) == expected
    assert bool(turn.question) == (expected is None)


IS_OPEN = "is_business_day(day, holidays)"


@pytest.mark.parametrize(
    ("value", "day", "language", "said"),
    [
        ("is_business_day(day)", "2027-01-06", "en", "day (6 January 2027) is on a weekday."),
        (IS_OPEN, "2027-01-06", "en", "is on a weekday and not a holiday."),
        (IS_OPEN, "2027-01-02", "en", "day (2 January 2027) is on a weekend."),
        (IS_OPEN, "2027-01-01", "en", "day (1 January 2027) is a holiday."),
        (IS_OPEN, "2027-01-06", "es", "cae entre semana y no es un día festivo."),
        (IS_OPEN, "2027-01-02", "es", "cae en fin de semana."),
        (IS_OPEN, "2027-01-01", "es", "es un día festivo."),
        (IS_OPEN, "2027-01-06", "fr", "tombe en semaine et n’est pas un jour férié."),
        (IS_OPEN, "2027-01-02", "fr", "tombe un week-end."),
        (IS_OPEN, "2027-01-01", "fr", "est un jour férié."),
        (
            "add_business_days(day, 1, holidays)",
            "2026-12-31",
            "en",
            "plus 1 business day, given that 1 January 2027 is a holiday.",
        ),
        ("add_business_days(day, -2, holidays)", "2027-01-01", "en", "business days."),
        (
            'business_days_between(day, date("2026-12-27"), holidays)',
            "2026-12-24",
            "en",
            ", given that 25 December 2026 is a holiday.",
        ),
    ],
)
def test_a_reason_says_what_kind_of_day_it_is(value, day, language, said):
    turn = ENGINE.solve(book(value), {"day": day}, language=language)
    assert turn.explanation[-1].endswith(said)
