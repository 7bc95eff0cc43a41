"""What a person typed is nowhere in the process once their investigation is deleted."""

import gc
import secrets
import string
from datetime import UTC, datetime

import pytest

from askfirst import Engine, InputError, Rulebook, RuntimeConfig

RULES = Rulebook.parse("""
facts:
  people:
    type: list
    min: 1
    max: 2
    name_by: name
    of:
      name: {type: text}
      pay: {type: number, min: 0, label: "{name}'s pay", ask: "What is {name}'s pay?"}
  town: {type: text}
  colour: {type: choice, choices: [red, green]}
rules:
  low: sum(p.pay for p in people) < 900 and town != "Leeds" and colour == "red"
goal: low
""")
SCHEMA = Rulebook.from_schema(
    {"properties": {"note": {"type": "string"}, "to": {"type": "string"}}, "required": ["to"]}
)


def interview(engine, word):
    investigation = engine.start(RULES)
    replies = {"people": 1, "people[0].name": word.title(), "town": word, "colour": "red"}
    while question := investigation.turn.question:
        if question.type != "text":
            investigation.reply(f"well {word} I suppose")
        investigation.reply(replies.get(question.slot, 40))
    assert investigation.turn.answers
    return investigation


def tool_call(engine, word):
    investigation = engine.start(SCHEMA, {"note": word, word: 1})
    assert investigation.reply(word).answers
    return investigation


def story(engine, word):
    name = word.title()
    investigation = engine.start(
        f"{name} had some stamps. {name} lost 4 stamps. How many stamps does {name} have now?"
    )
    assert investigation.reply(9).answers
    return investigation


def open_case(engine, word):
    investigation = engine.open(f"Why is {word} late?")
    investigation.note([word], [f"Where is {word}?"])
    investigation.reply(f"With {word}")
    return investigation


def holders(letters):
    """The kinds of the objects that hold a text with these letters in it."""
    gc.collect()
    word, seen, found = "".join(letters), set(), set()
    waiting = gc.get_objects()
    for holder in waiting:
        for each in gc.get_referents(holder):
            if type(each) is str and each is not word and word in each.lower():
                found.add(f"{type(holder).__name__}: {each[:60]}")
            elif type(each) in (tuple, dict) and not gc.is_tracked(each) and id(each) not in seen:
                seen.add(id(each))
                waiting.append(each)
    return found


@pytest.mark.parametrize("how", ["delete", "purge", "unstored"])
def test_no_word_stays_in_memory(tmp_path, how):
    letters = [secrets.choice(string.ascii_lowercase[:18]) for _ in range(12)]
    config = RuntimeConfig(
        ask_serving_enabled=True, data_dir=None if how == "unstored" else tmp_path
    )
    with Engine(config) as engine:
        held = [kind(engine, "".join(letters)) for kind in (interview, tool_call, story, open_case)]
        assert holders(letters)
        while held:
            if how == "purge":
                held.clear()
                assert engine.purge(datetime.now(UTC)) == 4
            else:
                engine.delete(held[-1].id)
                held.pop()
        assert not holders(letters)


def test_a_purged_investigation_is_not_served_from_memory(tmp_path):
    with Engine(RuntimeConfig(data_dir=tmp_path)) as engine:
        id = engine.open("Why?").id
        engine.purge(datetime.now(UTC))
        with pytest.raises(InputError, match="No investigation"):
            engine.resume(id, turn_number=1)
