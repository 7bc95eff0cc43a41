"""Every message is translated, with its own placeholders. `catalogs.py` adds new ones."""

from string import Formatter

import pytest

from askfirst.language import LOCALES, catalog, shipped, words
from tests.languages import catalogs

MESSAGES = catalogs.messages()


def placeholders(text):
    return sorted(name for _, name, _, _ in Formatter().parse(text) if name is not None)


@pytest.mark.parametrize("language", shipped()[1:])
def test_each_message_has_a_translation_with_the_same_placeholders(language):
    translated = catalog(language).messages
    english = {id if isinstance(id, str) else id[0]: id for id in MESSAGES}
    assert len(english) == len(MESSAGES), "a message is used both with and without a plural"
    assert sorted(english.keys() - translated.keys()) == []
    assert sorted(translated.keys() - english.keys()) == []
    for key, id in english.items():
        forms = [id] if isinstance(id, str) else id
        assert [*map(placeholders, translated[key])] == [*map(placeholders, forms)], key


def test_spanish_and_french_are_shipped_uncompiled_and_say_who_translated_them():
    assert shipped() == ("en", "es", "fr")
    assert not list(LOCALES.rglob("*.mo"))
    for file in LOCALES.glob("*/*.po"):
        assert "model-translated" in file.read_text("utf-8").partition("msgid")[0].lower()


def test_both_have_words_for_every_meaning():
    spanish, french = words("es"), words("fr")
    for table in ("labels", "says", "words", "bounds"):
        assert spanish[table].keys() == french[table].keys()
