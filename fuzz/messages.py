"""Fuzz the reader of free text, with a scripted model that may claim anything.

python -m fuzz.messages -max_total_time=60
"""

import json
import re
import sys
from datetime import date

import atheris

from fuzz.inputs import json_value, several

with atheris.instrument_imports(include=["askfirst.readers.messages"]):
    from askfirst.problem import Bound
    from askfirst.readers.messages import facts_in, notes_in
    from askfirst.readers.replies import Given, Prompt, read_reply
    from askfirst.readers.rulebook import read_rulebook

PROBLEM = read_rulebook("""
facts:
  works: {type: boolean, ask: "Do you do any paid work?"}
  pay: {type: number, unit: GBP/month, min: 0, ask: "What is your pay?"}
  delay: {type: number, unit: hours, ask: "How long was your partner's delay?"}
  infants: {type: integer, min: 0, max: 9, ask: "How many of your children are under 5?"}
  booked: {type: date, ask: "When did you book?"}
  cabin: {type: choice, choices: [economy, business], ask: "Which cabin did you book?"}
  meals: {type: choice, many: true, choices: [lunch, dinner], ask: "Which meals did you eat?"}
  name: {type: text, ask: "What is your name?"}
  pets: {type: list, max: 2, ask: "How many pets?", of: {age: {type: integer, unit: years}}}
goal: [works, pay, delay, infants, booked, cabin, meals, name, pets]
""").problem
TODAY = date(2027, 1, 15)
FACTS = {name: Prompt(v, v.ask or v.label, TODAY, PROBLEM) for name, v in PROBLEM.variables.items()}
CLAIMED = "yes|no|0|2|4|£900|90|1/0|two|half|economy|lunch|yesterday|3 March|Ana|unknown|"
PHRASES = (
    "I earn|my wife|I have|I don't work|my pay is|was delayed|I booked|children|my pet is|I ate|"
    'my name is|a year|a month|minutes|under|about|between|and|but|or|not|if|maybe|.|,|?|"|İ|\n'
)
ANSWERS, WORDS = CLAIMED.split("|"), PHRASES.split("|")


def one_input(raw):
    """Nothing escapes, each quotation is the user's, and each value fits its fact."""
    data = atheris.FuzzedDataProvider(raw)
    answer = data.PickValueInList(ANSWERS)
    names = {data.PickValueInList([*FACTS]) for _ in range(2)}
    facts = [fact for name, fact in FACTS.items() if name in names]
    waiting = facts[0].variable.name if data.ConsumeBool() else None
    words = several(data, lambda data: data.PickValueInList([*WORDS, *ANSWERS, *[answer] * 12]), 7)
    message = " ".join([*words, data.ConsumeUnicodeNoSurrogates(data.ConsumeIntInRange(0, 8))])

    def claim(prompt):
        text = prompt.messages[-1]["content"]
        keys = [key for key in re.findall(r"^(\w+): ", text, re.M) if not data.ConsumeBool()]
        return answer if text.startswith("Message") else json.dumps(dict.fromkeys(keys, answer))

    def sort(prompt):
        scalars = [None, False, 1, 2, *WORDS]
        return json.dumps(json_value(data, scalars, ["guesses", "answered", "unknowns"], 2))

    for name, value, quote in facts_in(message, facts, waiting, claim):
        assert "".join(quote.split()) in "".join(message.split()), (quote, message)
        assert isinstance(value, Bound) or read_reply(FACTS[name], value) == Given(value), message
    for sentence in notes_in(message, "Why is my pay late?", answer, [], sort).sentences:
        assert "".join(sentence.split()) in "".join(message.split()), (sentence, message)


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
