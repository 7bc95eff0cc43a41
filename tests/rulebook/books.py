"""Shorthand for tests that write a rulebook and use it."""

from textwrap import dedent

from askfirst import Engine, Rulebook, RuntimeConfig

ENGINE = Engine(RuntimeConfig(ask_serving_enabled=True))


def parse(text, **options):
    return Rulebook.parse(dedent(text), **options)


def answer(rules, today=None, **facts):
    """The first goal's value: exact text for a number, plain JSON data otherwise."""
    turn = ENGINE.solve(rules, facts, today=today).to_dict()
    assert turn["terminal"] == "ANSWERED", turn["message"]
    first = turn["answers"][0]
    return first.get("exact") or first["value"]


def interview(rules, replies, **facts):
    """The questions asked, by slot, and the last turn."""
    investigation = ENGINE.start(rules, facts)
    asked = {}
    while question := investigation.turn.question:
        assert question.slot not in asked, investigation.turn.message
        asked[question.slot] = question.text
        investigation.reply(replies[question.slot])
    return asked, investigation.turn
