"""The order in which a person is asked, and how far along they are told that they are."""

from itertools import groupby
from pathlib import Path
from random import Random

import pytest

from askfirst import Engine, Rulebook, RuntimeConfig
from benchmarks.households import returns
from benchmarks.interviewer import household_reply, reply_to
from tests.reasoning.twin import RulebookTwin

ENGINE = Engine(RuntimeConfig(ask_serving_enabled=True))
PROGRAMMES = Path(__file__).parents[2] / "benchmarks" / "programmes.yaml"
GRANT = """
facts:
  savings: {type: number, min: 0, max: 40000, section: Money}
  rent: {type: number, min: 0, section: Your home}
  people:
    type: list
    min: 1
    max: 4
    item: person
    of:
      pay: {type: number, min: 0}
      age: {type: integer, min: 0, max: 110}
  debts: {type: number, min: 0, section: Money}
  heating: {type: number, min: 0, section: your  HOME}
rules:
  needs: rent + heating + debts + sum(200 if p.age >= 66 else 100 for p in people)
  grant: 0 if savings > 16000 else needs - sum(p.pay for p in people)
goal: grant
"""
REPLIES = {"savings": 100, "people": 2}


def asked_in(investigation, replies):
    questions = []
    while question := investigation.turn.question:
        questions.append(question)
        investigation.reply(replies.get(question.slot, 30))
    return questions


def test_each_person_is_finished_in_turn_and_age_comes_first():
    questions = asked_in(ENGINE.start(Rulebook.parse(GRANT)), REPLIES)
    start = [each.slot for each in questions].index("people")
    assert [(each.slot, each.section) for each in questions[start + 1 : start + 5]] == [
        ("people[0].age", "Person 1"),
        ("people[0].pay", "Person 1"),
        ("people[1].age", "Person 2"),
        ("people[1].pay", "Person 2"),
    ]


def test_a_section_is_asked_together_however_its_title_is_spaced():
    questions = asked_in(ENGINE.start(Rulebook.parse(GRANT)), REPLIES)
    slots = [each.slot for each in questions]
    assert (slots[:2], questions[0].section) == (["savings", "debts"], "Money")
    assert abs(slots.index("rent") - slots.index("heating")) == 1


def test_sections_group_yes_no_facts_too():
    facts = "".join(f"  f{n}: {{type: boolean, section: Part {n % 3}}}\n" for n in range(6))
    total = ", ".join(f"f{n}" for n in range(6))
    book = Rulebook.parse(f"facts:\n{facts}rules:\n  total: 'sum([{total}])'\ngoal: total")
    questions = asked_in(ENGINE.start(book), {f"f{n}": True for n in range(6)})
    assert [len([*run]) for _, run in groupby(each.section for each in questions)] == [2, 2, 2]


def test_a_quick_exit_comes_first():
    questions = asked_in(ENGINE.start(Rulebook.parse(GRANT)), {"savings": 20000})
    assert [each.slot for each in questions] == ["savings"]


def test_a_revision_leaves_the_waiting_question_if_it_still_matters():
    investigation = ENGINE.start(Rulebook.parse(GRANT))
    while (slot := investigation.turn.question.slot) != "people[1].pay":
        investigation.reply(REPLIES.get(slot, 30))
    assert investigation.revise("people[0].age", 70).question.slot == slot
    assert investigation.revise("debts", None).question.slot == slot
    assert investigation.revise("people", 1).question.slot != slot


@pytest.mark.parametrize("size", [2, 4, 6])
def test_a_screener_never_goes_back_to_someone(size):
    investigation, slots = ENGINE.start(Rulebook.load(PROGRAMMES)), []
    while question := investigation.turn.to_dict()["question"]:
        slots.append(question["slot"])
        investigation.reply(household_reply(question, size, size))
    assert "people[1].age" in slots
    assert returns(slots) == 0


def check_progress(investigation, seed, skips):
    seen = []
    while question := (turn := investigation.turn.to_dict())["question"]:
        seen.append(turn["progress"])
        reply = reply_to(question, seed, skips)
        investigation.skip() if reply is None else investigation.reply(reply)
    assert [each["asked"] for each in seen] == [*range(len(seen))], seed
    assert turn["progress"] == {"asked": len(seen), "at_most": len(seen)}, seed
    ceilings = [each["at_most"] for each in (*seen, turn["progress"])]
    assert ceilings == sorted(ceilings, reverse=True), seed


def test_the_ceiling_is_never_passed_and_never_rises():
    for book in (Rulebook.load(PROGRAMMES), Rulebook.example("household-support")):
        for seed in range(6):
            check_progress(ENGINE.start(book), seed, 0)
    for seed in range(20):
        check_progress(ENGINE.start(Rulebook.parse(RulebookTwin(seed).text())), seed, 0.2)


def branching(random):
    """A sum of facts, most of which apply only for some replies to earlier ones."""
    lines, tests = [], []
    for n in range(9):
        when = random.sample(tests, min(len(tests), random.choice((0, 1, 1, 1, 2))))
        gate = f", when: '{random.choice((' and ', ' or ')).join(when)}', otherwise: 0" * bool(when)
        lines.append(f"  f{n}: {{type: choice, choices: [0, 1, 2]{gate}}}\n")
        tests += (f"f{n} == 0", f"f{n} == 1", f"f{n} > 0")
    total = " + ".join(f"f{n}" for n in range(9))
    return f"facts:\n{''.join(lines)}rules:\n  total: {total}\ngoal: total"


def test_the_ceiling_holds_where_replies_open_and_close_branches():
    for seed in range(15):
        book = Rulebook.parse(branching(Random(seed)))
        for person in range(4):
            check_progress(ENGINE.start(book), 4 * seed + person, 0.1 * (person % 2))


def test_the_ceiling_counts_only_the_longest_branch():
    book = Rulebook.parse("""
facts:
  owns: boolean
  mortgage: {type: number, when: owns, otherwise: 0}
  rates: {type: number, when: owns, otherwise: 0}
  rent: {type: number, when: not owns, otherwise: 0}
rules:
  cost: mortgage + rates + rent
goal: cost
""")
    investigation = ENGINE.start(book)
    assert investigation.turn.to_dict()["progress"] == {"asked": 0, "at_most": 3}
    assert investigation.reply(False).to_dict()["progress"] == {"asked": 1, "at_most": 2}
