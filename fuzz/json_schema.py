"""Fuzz the reader of JSON Schemas: only InputError may escape, and an answer must be valid.

python -m fuzz.json_schema -max_total_time=60
"""

import json
import sys
from decimal import Decimal

import atheris
from jsonschema import Draft202012Validator

with atheris.instrument_imports(include=["askfirst.readers.json_schema"]):
    import askfirst.investigation.call_moves  # noqa: F401
    from askfirst import Engine, InputError, Rulebook, RuntimeConfig

ENGINE = Engine(RuntimeConfig(ask_serving_enabled=True))
NAMES = ["a", "b", "c", "from", "x.y", "", "arguments", "a[0]"]
TYPES = ["object", "array", "string", "integer", "number", "boolean", "null"]
SCALARS = [None, True, False, 0, 1, 2, -1, 0.5, 2.0, 1e300, "", "a", "b", "2026-01-01", "3", "skip"]
POLICIES = [
    *("require: [a > 0]", "require: [has_a or b]", 'require: [from_ != "a"]'),
    *(
        "require: ['all(x > 0 for x in a)']",
        "rules: {r: a.b + 1}\ngoal: r",
        "require: ['\"a\" in a']",
    ),
]


def several(data, make, depth):
    return [make(data, depth - 1) for _ in range(data.ConsumeIntInRange(0, 3))]


def name(data, depth=0):
    return data.PickValueInList(NAMES[: data.PickValueInList([3, 3, len(NAMES)])])


def by_name(make):
    return lambda data, depth: {name(data): each for each in several(data, make, depth)}


def list_of(make):
    return lambda data, depth: several(data, make, depth)


def one_of(*values):
    return lambda data, depth: data.PickValueInList(list(values))


def value(data, depth):
    kinds = [one_of(*SCALARS)] * 3 + [list_of(value), by_name(value)] * (depth > 0)
    return data.PickValueInList(kinds)(data, depth)


def schema(data, depth):
    """Mostly well formed; now and then a keyword has any value at all."""
    if depth < 0:
        return data.PickValueInList([True, False, {}, *({"type": each} for each in TYPES)])
    keys = [data.PickValueInList(WEIGHTED) for _ in range(data.ConsumeIntInRange(0, 4))]
    return {
        key: (KEYWORDS[key] if data.ConsumeIntInRange(0, 60) != 7 else value)(data, depth - 1)
        for key in keys
    }


KEYWORDS = {
    **dict.fromkeys(["not", "if", "then", "else", "items", "contains"], schema),
    **dict.fromkeys(["additionalProperties", "propertyNames"], schema),
    **dict.fromkeys(["allOf", "anyOf", "oneOf", "prefixItems"], list_of(schema)),
    **dict.fromkeys(["properties", "patternProperties", "dependentSchemas"], by_name(schema)),
    **dict.fromkeys(["minItems", "maxItems", "minProperties", "maxProperties"], one_of(0, 1, 2)),
    **dict.fromkeys(["minimum", "exclusiveMaximum", "minLength", "maxContains"], one_of(0, 1, 2)),
    **dict.fromkeys(["const", "default"], value),
    **dict.fromkeys(["uniqueItems", "writeOnly"], one_of(True, False)),
    "required": list_of(name),
    "dependentRequired": by_name(list_of(name)),
    "enum": list_of(value),
    "type": one_of(*TYPES, *([each, "null"] for each in TYPES[:-1]), ["string", "array"]),
    "format": one_of("date", "email", "password"),
    "pattern": one_of("^a", "^(?!b)", "(a*)*b"),
    "title": name,
    "discriminator": lambda data, depth: {"propertyName": name(data)},
    "$ref": one_of("#", "#/properties/a", "#/properties/b"),
}
WEIGHTED = [*KEYWORDS, *["properties", "required", "type"] * 6]


def as_text_says(data):
    """With 1e300 as the whole number that JSON means, and not as the float nearest to it."""
    return json.loads(
        json.dumps(data),
        parse_float=lambda text: int(Decimal(text)) if "e+" in text else float(text),
    )


def one_input(raw: bytes) -> None:
    """Load a schema, and make a few moves with it."""
    data = atheris.FuzzedDataProvider(raw)
    written = {"properties": by_name(schema)(data, 3), "required": several(data, name, 0)}
    written |= schema(data, 2)
    policy = data.PickValueInList([None] * 12 + POLICIES)
    try:
        call = ENGINE.start(Rulebook.from_schema(written, policy), by_name(value)(data, 2))
        for _ in range(8):
            if answers := call.turn.answers:
                assert Draft202012Validator(as_text_says(written)).is_valid(answers[0].value), (
                    written
                )
            assert call.answers is not None
            if call.turn.question:
                call.reply(value(data, 1))
            elif data.ConsumeBool():
                call.tell(by_name(value)(data, 2))
            else:
                call.back()
    except InputError as error:
        str(error).encode()


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
