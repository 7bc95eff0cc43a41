"""Fuzz the English reader and the turn after it: `python -m fuzz.english -max_total_time=60`."""

import json
import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["askfirst.readers"]):
    import askfirst.readers.english  # noqa: F401
    from askfirst import Engine, InputError, RuntimeConfig

ENGINES = [Engine(RuntimeConfig(ask_serving_enabled=True, strict=each)) for each in (False, True)]
CLAUSES = """
    Nia had 9 stamps. | She lost 4 of them. | Omar has 3 more stamps than Nia. | He bought pens.
    | Each box holds 6 pens. | Pens cost $2 each and stamps cost 50 cents. | There are 20 pupils.
    | Half of them are girls. | She gave 2 to Omar. | They share the rest equally among 3 friends.
    | A bus travels 40 miles per hour for 2 hours. | A mat is 3 feet long and 2 feet wide.
    | Twice a number is 8. | How many stamps does she have now? | How much did he spend?
    | How many more pens than stamps are there? | How many boxes are needed? | What is its area?
    | Find the number. | How many did Nia have at first? | How old will Omar be in 5 years?
"""
SENTENCES = [sentence.split() for sentence in CLAUSES.split("|")]
SMALL_WORDS = "0 1 1/2 0.5 -3 20% 2:3 not no if when , 's a the some times twice left least after"
WORDS = sorted({*SMALL_WORDS.split(), *(word for sentence in SENTENCES for word in sentence)})


def one_input(data):
    """Nothing but InputError escapes, and every turn is JSON."""
    source = atheris.FuzzedDataProvider(data)
    engine = source.PickValueInList(ENGINES)
    words = []
    while source.remaining_bytes() and len(words) < 80:
        move = source.ConsumeIntInRange(0, 9)
        place = source.ConsumeIntInRange(0, len(words))
        if move < 4:
            words += source.PickValueInList(SENTENCES)
        elif move < 7:
            words[place : place + move % 2] = [source.PickValueInList(WORDS)]
        elif move < 9:
            del words[place : place + 1]
        else:
            words.insert(place, source.ConsumeUnicode(4))
    with suppress(InputError):
        investigation = engine.start(" ".join(words))
        json.dumps(investigation.export())
        if question := investigation.turn.question:
            json.dumps(
                investigation.reply(question.choices[0] if question.choices else 12).to_dict()
            )


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
