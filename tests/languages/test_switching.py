"""Choosing an interview's language, and changing it."""

import json
import random
import subprocess
import sys
from itertools import cycle

import pytest

from askfirst import Engine, InputError, Rulebook, RuntimeConfig

ASKING = RuntimeConfig(ask_serving_enabled=True)


def test_a_switch_keeps_the_answers_and_the_question_and_is_stored(tmp_path):
    config = RuntimeConfig(ask_serving_enabled=True, data_dir=tmp_path)
    interview = Engine(config).start(Rulebook.example("household-support"), language="es")
    before = interview.skip()
    turn = interview.set_language("FR_ca")
    assert (before.language, turn.language) == ("es", "fr-CA")
    assert (turn.question.slot, turn.progress) == (before.question.slot, before.progress)
    resumed = Engine(config).resume(interview.id)
    assert (resumed.language, resumed.turn, len(resumed.answers)) == ("fr-CA", turn, 1)
    assert resumed.back().language == "fr-CA"


def test_a_word_problem_stays_english():
    text = "Tom has 2 apples. He buys 3 more. How many apples does he have?"
    assert Engine().solve(text, language="es").to_dict()["language"] == "en"


@pytest.mark.parametrize("language", ["", "Spanish", "zz", "../es", 3])
def test_what_is_no_language_is_refused(language):
    with pytest.raises(InputError, match="language code"):
        Engine(ASKING).start(Rulebook.example("household-support"), language=language)


def any_reply(question, rng):
    if rng.random() < 0.1:
        return None
    if question.bands and rng.random() < 0.5:
        return question.bands[rng.randrange(len(question.bands))]
    if question.labels:
        return question.labels[rng.randrange(len(question.labels))]
    plain = {"boolean": rng.random() < 0.6, "text": "Ana", "date": "1990-03-14", "list": 1}
    return plain.get(question.type, rng.randrange(19))


@pytest.mark.parametrize("name", ["household-support", "travel-insurance", "support-triage"])
def test_switching_at_every_turn_changes_no_question_and_no_result(name):
    engine, rules = Engine(ASKING), Rulebook.example(name)

    def course(seed, languages):
        rng, interview = random.Random(seed), engine.start(rules, today="2026-06-01")
        slots = []
        while question := interview.turn.question:
            if languages:
                question = interview.set_language(next(languages)).question
            slots.append(question.slot)
            reply = any_reply(question, rng)
            interview.skip() if reply is None else interview.reply(reply)
        if languages:
            assert interview.set_language("es").finished
            json.dumps(interview.export())
            interview.set_language("en")
        turn = interview.turn
        return slots, interview.answers, turn.terminal, turn.goals, turn.explanation

    for seed in range(4):
        assert course(seed, cycle(["es", "fr", "en", "es-MX"])) == course(seed, None)


@pytest.mark.parametrize("language", ["es", "fr"])
def test_the_gate_binds_every_language(language, tmp_path):
    rules = Rulebook.example("household-support")
    begun = Engine(RuntimeConfig(ask_serving_enabled=True, data_dir=tmp_path)).start(
        rules, language=language
    )
    assert "?" in begun.turn.message
    shut = Engine(RuntimeConfig(data_dir=tmp_path))
    interview = shut.resume(begun.id)
    interview.set_language("es" if language == "fr" else "fr")
    shown = [
        interview.export(),
        shut.solve(rules, language=language).to_dict(),
        rules.describe(language=language),
    ]
    assert "?" not in json.dumps(shown)
    with pytest.raises(InputError, match="No question was asked"):
        interview.reply("2000-01-01")


def askfirst(*args, typed=""):
    code = "import sys, askfirst.surfaces.cli as cli\n"
    code += "try: cli.main()\nfinally: print('babel' in sys.modules)"
    command = [sys.executable, "-c", code, *args]
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8").stdout


def test_a_chat_takes_commands_in_its_language_and_english_loads_no_babel(tmp_path):
    chat = ["chat", "--ask", "--rules", "travel-insurance", "--data-dir", str(tmp_path)]
    said = askfirst(*chat, "--language", "es", typed="Europa\natrás\nidioma fr\nquitter\n")
    assert (said.count("¿Adónde viaja?"), said.count("Où allez-vous")) == (2, 1)
    assert askfirst(*chat, typed="Europe\nno\n1 March 2027\n").endswith("False\n")
