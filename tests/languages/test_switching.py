"""Choosing an interview's language, and changing it."""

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
