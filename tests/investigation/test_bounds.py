"""Bounds, bands and estimates in an interview."""

import json
import sqlite3
from fractions import Fraction

import pytest

from askfirst import Engine, InputError, Rulebook, RuntimeConfig

GRANT = Rulebook.parse("""
facts:
  pay: {type: number, min: 0, unit: GBP/month, label: Pay, ask: "What do you earn, in £ a month?"}
  adult: {type: boolean, cost: 9}
rules:
  grant: {value: pay < 1000 and adult, label: Grant}
goal: grant
""")
TIERS = Rulebook.parse("""
facts: {pay: {type: number, min: 0, unit: GBP, label: Pay, ask: "What do you earn, in £?"}}
rules: {help: 300 if pay < 1000 else 150 if pay <= 1500 else 0}
goal: help
""")
TOTAL = Rulebook.parse("""
facts:
  pay: {type: number, min: 0, label: Pay}
  other: {type: number, min: 0, label: Other income}
rules: {low: pay + other < 2000}
goal: low
""")
TAX = Rulebook.parse("facts: {pay: {type: number, min: 0}}\nrules: {tax: pay / 5}\ngoal: tax")


def said(investigation):
    return {each["slot"]: (each["value"], each["shown"]) for each in investigation.answers}


def test_a_bound_that_settles_the_goal_ends_the_interview_and_is_in_the_proof(asking):
    investigation = asking.start(GRANT, {"adult": True})
    turn = investigation.reply("under 900")
    assert turn.answers[0].value is True
    assert "Pay: under £900/month (given)." in turn.explanation
    assert said(investigation)["pay"] == (None, "under £900/month")
    assert investigation.answers[-1]["bound"] == {
        "min": None,
        "max": 900,
        "min_included": False,
        "max_included": False,
    }


def test_a_bound_that_is_not_needed_is_not_in_the_proof(asking):
    turn = asking.solve(GRANT, {"pay": "under 5000", "adult": False})
    assert not any("Pay" in line for line in turn.explanation)


@pytest.mark.parametrize(("reply", "granted"), [("yes", True), ("no", False), ("950", True)])
def test_a_bound_across_a_limit_is_narrowed_at_once_with_the_reason(asking, reply, granted):
    investigation = asking.start(GRANT, {"adult": True})
    turn = investigation.reply("under 1500")
    assert turn.question.text == "What do you earn, in £ a month? Is it under £1,000/month?"
    assert "“Under £1,500/month” does not settle “Grant”" in turn.notice
    assert "£1,000" in turn.question.why and turn.question.confirms
    assert investigation.reply(reply).answers[0].value is granted


def test_narrowing_keeps_what_was_said_before_and_revising_does_not(asking):
    investigation = asking.start(TIERS)
    investigation.reply("over 500")
    assert investigation.reply("under 1200").question.slot == "pay"
    assert said(investigation)["pay"][1] == "over £500 and under £1,200"
    assert investigation.revise("pay", "over 2000").answers[0].value == 0
    assert investigation.revise("pay", 1500).answers[0].value == 150
    assert investigation.revise("pay", "under 10").answers[0].value == 300
    assert investigation.revise("pay", None).question.bands[0] == "under £1,000"
    assert investigation.answers == []


@pytest.mark.parametrize("later", ["2000", "over 2000"])
def test_a_reply_at_odds_with_the_bound_is_used_only_after_a_yes(asking, later):
    investigation = asking.start(TIERS)
    investigation.reply("under 1200")
    assert "Earlier you said “under £1,200”" in investigation.reply(later).notice
    assert investigation.reply("no").question.slot == "pay"
    assert said(investigation)["pay"][1] == "under £1,200"
    investigation.reply(later)
    assert investigation.reply("yes").answers[0].value == 0


def test_repeating_a_bound_is_a_miss_so_the_interview_ends(asking):
    investigation = asking.start(TIERS)
    turns = [investigation.reply("under 1200") for _ in range(4)]
    assert "does not narrow it" in turns[1].notice
    assert turns[-1].finished and turns[-1].goals[0].possible == (150, 300)


def test_a_bound_on_part_of_a_sum_waits_until_the_rest_is_known(asking):
    investigation = asking.start(TOTAL)
    assert investigation.turn.question.bands == ()
    assert investigation.reply("under 1500").question.slot == "other"
    assert investigation.reply(400).answers[0].value is True
    assert investigation.revise("other", 800).question.bands == ("under 1200", "1200 or more")


def test_the_widest_bound_is_narrowed_first_and_each_says_why(asking):
    investigation = asking.start(TOTAL, {"pay": "900 to 1100", "other": "under 1500"})
    assert investigation.turn.question.slot == "other"
    assert "narrow your earlier “under 1500”" in investigation.turn.notice
    assert investigation.reply("950 to 1000").question.slot == "pay"
    assert "narrow your earlier “900 to 1100”" in investigation.turn.notice


def test_strict_ends_add_up(asking):
    def low(pay, other):
        return [a.value for a in asking.solve(TOTAL, {"pay": pay, "other": other}).answers]

    assert low("under 1500", "500 or less") == [True]
    assert low("1500 or less", "500 or less") == []
    assert low("1500+", "500+") == [False]


def test_an_amount_is_never_worked_out_from_a_bound(asking):
    investigation = asking.start(TAX)
    turn = investigation.reply("1000 to 1500")
    assert (turn.question.slot, turn.question.bands) == ("pay", ())
    assert "exact figure" in turn.notice
    goal = investigation.skip().goals[0]
    assert (goal.status, goal.min, goal.max) == ("open", 200, 300)
    (decision,) = asking.decide(TAX, [{"pay": "1000 to 1500"}])
    assert (decision.values, decision.needs) == ({}, ("pay",))


@pytest.mark.parametrize(("land", "asked_again"), [(0, False), (1000, False), (2000, True)])
def test_a_bound_under_where_an_amount_starts_waits_for_the_rest_of_the_sum(
    asking, land, asked_again
):
    book = Rulebook.parse("""
facts: {savings: {type: number, min: 0}, land: {type: number, min: 0, cost: 9}}
rules: {cut: 'ceil(max(0, savings + land - 6000) / 250)'}
goal: cut
""")
    assert asking.start(book).reply("under 7000").question.slot == "savings"
    investigation = asking.start(book)
    assert investigation.reply("under 5000").question.slot == "land"
    turn = investigation.reply(land)
    assert [answer.value for answer in turn.answers] == ([] if asked_again else [0])
    assert not asked_again or turn.question.slot == "savings"


def test_a_bound_is_kept_when_no_more_is_known(asking):
    investigation = asking.start(GRANT)
    investigation.reply("under 1500")
    assert investigation.skip().notice == "We will go on with “under £1,500/month” for “Pay”."
    investigation = asking.start(TAX)
    investigation.reply("under 1500")
    assert investigation.skip().message.endswith("- Pay (so far “under 1500”)")
    assert asking.start(TOTAL, {"other": "under 9"}).skip().set_aside[0].slot == "pay"


def test_narrowing_one_fact_does_not_cost_the_next_its_second_try(asking):
    book = Rulebook.parse("""
facts: {pay: {type: number, min: 0}, a: {type: boolean, cost: 9}, b: {type: boolean, cost: 9}}
rules: {g: pay < 1000 or a or b}
goal: g
""")
    investigation = asking.start(book)
    investigation.reply("under 3000")
    investigation.reply("under 2000")
    slot = investigation.skip().question.slot
    turn = investigation.reply("purple")
    assert (turn.behaviour, turn.question.slot) == ("rephrase", slot)


def test_a_question_that_puts_up_a_range_does_not_also_ask_for_a_number(asking):
    investigation = asking.start(GRANT, {"adult": True})
    assert "Please give a number" in investigation.reply("purple").question.text
    wanted = "What do you earn, in £ a month? Is it under £1,000/month?"
    assert investigation.reply("I don't know").question.text == wanted
    investigation = asking.start(GRANT, {"adult": True, "pay": "under 1500"})
    assert investigation.reply("purple").question.text == wanted
    assert investigation.reply("yes").answers[0].value is True


def test_the_bands_are_the_rules_own_limits(asking):
    bands = asking.start(TIERS).turn.question.bands
    assert bands == ("under £1,000", "£1,000 to £1,500", "over £1,500")
    assert [asking.solve(TIERS, {"pay": band}).answers[0].value for band in bands] == [300, 150, 0]


def test_limits_that_other_facts_choose_all_make_bands(asking):
    book = Rulebook.parse("""
facts:
  savings: {type: number, min: 0}
  old: {type: boolean, cost: 9}
  pet: {type: boolean, cost: 9}
rules: {ok: savings - (100 if pet else 0) <= (3500 if old else 2250)}
goal: ok
""")
    assert asking.start(book).turn.question.bands == (
        *("2250 or less", "over 2250 and up to 2350", "over 2350 and up to 3500"),
        *("over 3500 and up to 3600", "over 3600"),
    )


def test_about_an_amount_far_from_where_it_counts_puts_up_a_range(asking):
    book = (
        "facts: {savings: {type: number}}\nrules: {cut: 'max(0, savings - 6000) / 250'}\ngoal: cut"
    )
    investigation = asking.start(Rulebook.parse(book))
    assert not investigation.reply("about 6000").question.confirms
    assert investigation.reply("about 3000").question.confirms
    assert investigation.reply("yes").answers[0].value == 0


def test_more_than_six_bands_are_not_offered(asking):
    def bands(count):
        steps = " + ".join(f"(1 if x >= {10 * n} else 0)" for n in range(1, count))
        book = Rulebook.parse(f"facts: {{x: {{type: number}}}}\nrules: {{y: {steps}}}\ngoal: y")
        return asking.start(book).turn.question.bands

    assert (len(bands(6)), bands(7)) == (6, ())


def test_a_limit_with_no_decimal_is_offered_to_the_penny(asking):
    book = "facts: {x: {type: number, unit: GBP}}\nrules: {y: x * 52 / 12 <= 1500}\ngoal: y"
    investigation = asking.start(Rulebook.parse(book))
    assert investigation.turn.question.bands == ("£346.15 or less", "£346.16 or more")
    assert investigation.reply("over 346.15").question.slot == "x"
    assert investigation.reply(Fraction(4500, 13)).answers[0].value is True


def test_about_leads_to_a_question_on_the_limits_near_it(asking):
    investigation = asking.start(TIERS)
    turn = investigation.reply("about 1200")
    assert turn.question.text.endswith("Is it from £1,000 to £1,500?")
    assert investigation.answers == []
    assert investigation.reply("why?").question == turn.question
    assert investigation.reply("yes").answers[0].value == 150
    assert said(investigation)["pay"] == (None, "£1,000 to £1,500")


def test_no_to_the_nearest_band_offers_them_all(asking):
    investigation = asking.start(TIERS)
    investigation.reply("about 1200")
    assert "under £1,000; £1,000 to £1,500; or over £1,500" in investigation.reply("no").message
    assert investigation.answers == []


def test_about_part_of_a_sum_puts_up_a_range(asking):
    investigation = asking.start(TOTAL)
    assert investigation.reply("about 1200").question.text.endswith("Is it from 1000 to 1400?")
    investigation.reply("yes")
    assert investigation.reply(0).answers[0].value is True


def test_about_is_never_recorded_as_the_figure(asking):
    investigation = asking.start(TAX)
    assert "exact figure" in investigation.reply("about 1200").notice
    assert not investigation.reply("yes").answers and investigation.answers == []
    with pytest.raises(InputError, match="range"):
        asking.solve(TIERS, {"pay": "about 1200"})


def test_not_knowing_is_met_with_the_bands_once(asking):
    investigation = asking.start(TIERS)
    turn = investigation.reply("I don't know")
    assert "A range will do: under £1,000;" in turn.question.text
    turn = investigation.reply("no idea")
    assert turn.finished
    assert turn.to_dict()["set_aside"] == [
        {
            "slot": "pay",
            "label": "Pay",
            "bands": list(investigation.transcript[0]["turn"]["question"]["bands"]),
        }
    ]
    assert "You set aside this, and can give it now or later:\n- Pay (a range" in turn.message
    assert investigation.revise("pay", turn.set_aside[0].bands[0]).answers[0].value == 300


def test_only_what_is_still_needed_is_listed_as_set_aside(asking):
    investigation = asking.start(GRANT)
    investigation.skip()
    assert investigation.reply(False).set_aside == ()


def test_a_bound_is_named_in_a_conflict(asking):
    book = Rulebook.parse("""
facts: {age: {type: integer, label: Age}, stay: {type: integer, label: Years here}}
require: [stay <= age]
rules: {old: age >= 66}
goal: old
""")
    investigation = asking.start(book, {"age": "under 30", "stay": "30 or more"})
    clash = {each.slot: each.text for each in investigation.turn.conflict if each.slot}
    assert clash == {"age": "Age: under 30", "stay": "Years here: 30 or more"}
    assert investigation.revise("stay", "20+").answers[0].value is False


def test_a_word_problem_takes_a_bound(asking):
    story = "Tom has some apples. He eats 5 apples. How many apples does Tom have now?"
    assert asking.start(story).reply("fewer than 6").answers[0].value == 0
    assert asking.start(story).reply("under 4").terminal == "CONTRADICTION_DETECTED"
    assert asking.start(story).reply("under 10").question.bands == ()


def test_with_the_gate_shut_a_bound_settles_but_no_band_is_served():
    assert Engine().solve(TIERS, {"pay": "under 900"}).answers[0].value == 300
    turn = Engine().solve(TIERS, {"pay": "under 1200"})
    assert turn.goals[0].possible == (150, 300)
    assert "Pay, more exactly than the range given." in turn.message
    assert "What do you earn" not in (shown := json.dumps(turn.to_dict())) and "Is it" not in shown


def test_bounds_and_a_waiting_yes_survive_a_restart(tmp_path):
    config = RuntimeConfig(ask_serving_enabled=True, data_dir=tmp_path)
    with Engine(config) as engine:
        before = engine.start(TIERS, {"pay": "over 200.5"})
        before.reply("about 1200")
    with Engine(config) as engine:
        after = engine.resume(before.id)
        assert (after.export(), after.answers) == (before.export(), before.answers)
        assert after.reply("yes").answers[0].value == 150
    stored = sqlite3.connect(tmp_path / "investigations.db").execute("select document from turns")
    assert all(json.loads(document)["format"] > 1 for (document,) in stored)


BENEFIT = Rulebook.parse("""
facts:
  pay: {type: number, min: 0}
  pension: {type: number, min: 0, cost: 2}
  rent: {type: number, min: 0, cost: 3}
  care: {type: number, min: 0, cost: 3}
  heating: {type: number, min: 0, cost: 3}
rules:
  adjusted: pay - round(pay * 0.2) + pension - care
  excess: max(0, rent + heating - round(adjusted / 2))
  eligible: max(0, adjusted - min(excess, 569)) < 1041
goal: eligible
""")


def test_after_a_skip_nothing_is_asked_that_cannot_settle_a_goal(asking):
    investigation = asking.start(BENEFIT)
    assert investigation.skip().question.slot == "pension"
    turn = investigation.reply(900)
    assert turn.finished and [each.slot for each in turn.set_aside] == ["pay"]
    assert not investigation.revise("pension", 1500).finished


@pytest.mark.parametrize(
    ("pay", "test", "never"),
    [("min: 0", "<", "yes"), ("min: 0", ">", "no"), ("min: 0, max: 500", "<", None)],
)
def test_a_skip_says_which_outcome_the_other_questions_cannot_reach(asking, pay, test, never):
    others = "".join(f"  {name}: {{type: number, min: 0, cost: 9}}\n" for name in "abcde")
    book = Rulebook.parse(f"""
facts:
  pay: {{type: number, {pay}}}
{others}
rules: {{g: pay + a + b + c + d + e {test} 2000}}
goal: g
""")
    investigation = asking.start(book)
    assert investigation.turn.question.slot == "pay"
    notice = investigation.skip().notice
    assert f"cannot lead to a {never} for “g”" in notice if never else "cannot" not in notice


def test_a_tables_rows_give_bands_and_take_bounds(asking, tmp_path):
    rows = ["F,Age,Zone,Fare", "1,< 5,-,0", "2,[5..17],-,2", "3,[18..64],a,4", "4,-,-,3"]
    (tmp_path / "fares.csv").write_text("\n".join(rows))
    fares = Rulebook.load(tmp_path / "fares.csv")
    for zone, wanted in (("a", [0, 2, 3, 4, 3]), ("b", [0, 2, 3])):
        bands = asking.start(fares, {"Zone": zone}).turn.question.bands
        decided = asking.decide(fares, [{"Zone": zone, "Age": band} for band in bands])
        assert [each.values["Fare"] for each in decided] == wanted


def test_a_bound_that_every_allowed_value_meets_is_not_recorded(asking):
    book = Rulebook.parse("""
facts: {people: {type: integer, min: 1, max: 10}}
rules: {food: 40 * people}
goal: food
""")
    investigation = asking.start(book)
    assert "does not narrow it down" in investigation.reply("under 500").message
    assert not investigation.answers
