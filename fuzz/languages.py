"""Fuzz replies in Spanish and French: `python -m fuzz.languages -max_total_time=60`."""

import sys
import tomllib
from datetime import date
from importlib.resources import files

import atheris

with atheris.instrument_imports(include=["askfirst.readers"]):
    import askfirst.readers.replies.languages.reading  # noqa: F401
    from askfirst.language import speaking
    from askfirst.problem import Variable
    from askfirst.problem.bound_display import show_bound
    from askfirst.readers.replies import Bounded, Given, Prompt, read_reply
    from fuzz import replies

VARIABLES = [
    *replies.VARIABLES,
    *(Variable(shape, "any", shape, shape=shape) for shape in ("time", "datetime")),
    Variable("share", "number", "share", unit="%"),
    Variable("name", "text", "name"),
]
QUESTIONS = ["", "¿Cuántos años tiene?", "¿No trabaja?", "Combien d'enfants avez-vous ?"]
MARKS = "0 1 7 12 30 250 000 2020 9999 . , / - : % $ € £ ½ ² h k ' marzo mars lunes 1er º"


def pieces(language):
    """Every phrase that the language's reader knows, and figures and marks to put between them."""
    words = files("askfirst.language") / "locales" / language / "words.toml"
    tables = tomllib.loads(words.read_text("utf-8")).values()
    entries = [entry for table in tables for entry in table.values()]
    return [str(entry).split("|") for entry in entries] + [MARKS.split()] * len(entries)


PIECES = {language: pieces(language) for language in ("es", "fr")}


def one_input(raw):
    """Nothing escapes, and whatever is accepted is a value of its variable."""
    data = atheris.FuzzedDataProvider(raw)
    locale = data.PickValueInList(["es", "es-MX", "fr", "fr-CA", "fr-CH"])
    variable, question = data.PickValueInList(VARIABLES), data.PickValueInList(QUESTIONS)
    text = data.ConsumeUnicode(60) if data.ConsumeIntInRange(0, 3) == 3 else ""
    for _ in range(data.ConsumeIntInRange(0, 8)):
        text += data.PickValueInList(data.PickValueInList(PIECES[locale[:2]]))
        text += " " * data.ConsumeBool()
    prompt = Prompt(variable, question, date(2027, 1, 15), replies.PROBLEM)
    with speaking(locale):
        match read_reply(prompt, text):
            case Given(value) if variable.type != "any" and not variable.open:
                assert read_reply(prompt, value) == Given(value), text
                assert variable.name != "count" or value in range(501), text
            case Bounded(bound):
                show_bound(bound, variable.unit)


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
