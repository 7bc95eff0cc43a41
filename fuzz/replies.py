"""Fuzz the readers of replies, facts and keys: `python -m fuzz.replies -max_total_time=60`."""

import sys
from contextlib import suppress
from datetime import date
from fractions import Fraction

import atheris

with atheris.instrument_imports(include=["askfirst"]):
    from askfirst.errors import InputError
    from askfirst.problem import Choice, Problem, Variable
    from askfirst.problem.values import is_number
    from askfirst.readers.facts import read_facts
    from askfirst.readers.keys import check_key
    from askfirst.readers.replies import Given, Prompt, read_reply

WORDS = (Choice("a", "red and blue"), Choice("b", "2 beds"), Choice("c", "none"))
VARIABLES = [
    Variable("count", "integer", "apples", min=0, max=500, unit="apples"),
    Variable("pay", "number", "yearly pay", unit="GBP/year"),
    Variable("time", "number", "time", unit="minutes", nullable=True),
    Variable("plain", "number", "monthly rent"),
    Variable("day", "date", "day", min=date(1900, 1, 1)),
    Variable("yes", "boolean", "yes"),
    Variable("one", "choice", "one", choices=WORDS, open=True),
    Variable("several", "choice", "several", choices=WORDS, many=True),
    Variable("size", "choice", "size", choices=(Choice(2, "2"), Choice(4, "4"))),
    Variable("items", "list", "items", max=3),
    Variable("anything", "any", "anything"),
]
PROBLEM = Problem("rulebook", "", {variable.name: variable for variable in VARIABLES}, ())
QUESTIONS = ["", "How many more apples did Tom give to Sara at first?", "How much is each pen?"]
ANSWERS = [
    ([7], ["apples"]),
    ([Fraction(5, 6)], [None]),
    ([7, 2], ["$", "minutes"]),
    ([True], [None]),
]
VOCABULARY = """
    0 1 7 12 250 000 2020 . , / - % $ £ ½ ² e k r and a half dozen million point one twenty thirds
    hours minutes month per each she he they Tom gave had more than at first to apples march none
    # ? [ ] { } " : ; ' no not
"""
PIECES = [piece + space for piece in VOCABULARY.split() for space in ("", " ")]


def one_input(data):
    """Nothing but InputError escapes, and whatever is accepted is a value of its variable."""
    source = atheris.FuzzedDataProvider(data)
    variable, question, answers = map(source.PickValueInList, (VARIABLES, QUESTIONS, ANSWERS))
    if source.ConsumeBool():
        text = source.ConsumeUnicode(200)
    else:
        text = "".join(PIECES[byte % len(PIECES)] for byte in source.ConsumeBytes(20))
    prompt = Prompt(variable, question, date(2027, 1, 15), PROBLEM)
    reply = read_reply(prompt, text)
    if isinstance(reply, Given):
        if variable.type != "any" and not variable.open:
            assert read_reply(prompt, reply.value) == reply
        if variable.name == "count":
            assert is_number(reply.value) and reply.value in range(501)
    with suppress(InputError):
        read_facts(PROBLEM, {variable.name: text, text: None})
    with suppress(InputError):
        check_key(text, *answers, text=question)


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
