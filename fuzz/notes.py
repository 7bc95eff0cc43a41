"""Fuzz the notes of an open case: `python -m fuzz.notes -max_total_time=60`."""

import json
import sys

import atheris

from fuzz.inputs import json_value, several

with atheris.instrument_imports(include=["askfirst.investigation", "askfirst.assessment"]):
    import askfirst.investigation.open_cases.moves  # noqa: F401
    from askfirst import Engine, InputError, RuntimeConfig

ENGINES = [Engine(RuntimeConfig(ask_serving_enabled=each)) for each in (True, True, False)]
IDS = ["o1", "u1", "o2", "u2", "topic", "found:u1", "found:topic", "x"]
TEXTS = ["a", "Why?", "skip", "why?", "{b}", " ", '"]\n', "\ud800"]
FIELDS = {
    "id": IDS,
    **dict.fromkeys(["label", "description", "quote"], TEXTS),
    "status": ["known", "provisional", "resolved", "contradicted", "unknown"],
    "confidence": ["low", "high", 0.5, 1],
    **{key: [[each] for each in IDS] for key in ["evidenceIds", "dependsOn", "affects"]},
}
SCALARS = [None, True, 0, 10**400, float("nan"), *IDS, *TEXTS]


def pick(data, values):
    """Mostly one of the values; now and then anything."""
    if data.ConsumeIntInRange(0, 30) == 7:
        return json_value(data, SCALARS, [*FIELDS, "kind", 1], 2)
    return data.PickValueInList(values)


def node(data):
    keys = ["label", *several(data, lambda data: data.PickValueInList([*FIELDS]))]
    return pick(data, [{key: pick(data, FIELDS[key]) for key in keys}, "a"])


def note(data, case):
    found = {data.PickValueInList(IDS): each for each in several(data, node, 1)}
    contradicted, withdrawn = ([pick(data, IDS)] * (data.ConsumeInt(1) > 90) for _ in range(2))
    notes = several(data, node, 2), several(data, node, 2), found, contradicted
    case.note(*(pick(data, [each]) for each in notes), withdrawn=withdrawn)


MOVES = [
    *[note] * 4,
    lambda data, case: case.reply(pick(data, [*TEXTS, data.ConsumeUnicode(8)])),
    lambda data, case: case.tell(pick(data, TEXTS)),
    lambda data, case: case.revise(data.PickValueInList(IDS), pick(data, [None, *TEXTS])),
    lambda data, case: case.remove(data.PickValueInList(IDS)),
    lambda data, case: case.skip(),
    lambda data, case: case.back(),
    lambda data, case: case.set_language("fr"),
]


def one_input(raw):
    """Only InputError escapes, a move that raises it changes nothing, and no case is answered."""
    data = atheris.FuzzedDataProvider(raw)
    case = data.PickValueInList(ENGINES).open("Why are complaints up?")
    while data.remaining_bytes() and case.turn_number < 8:
        before = case.turn_number, case.answers
        try:
            data.PickValueInList(MOVES)(data, case)
        except InputError as error:
            str(error).encode()
            assert (case.turn_number, case.answers) == before
        assert not case.turn.answers
    json.dumps([case.export(), case.mermaid()], allow_nan=False, ensure_ascii=False).encode()


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
