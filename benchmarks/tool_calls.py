"""Random schemas with arguments removed: is exactly what is needed asked, and is the result valid?

python benchmarks/tool_calls.py [SCHEMAS] [FIRST_SEED]

The judge is the `jsonschema` package, and shares no code with askfirst. A question is needless if
its answer, alone or with others, can be struck from the result and leave it valid.
"""

import copy
import random
import re
import sys
import time
from collections import Counter
from itertools import combinations

from jsonschema import Draft202012Validator

from askfirst import Engine, Rulebook, RuntimeConfig

NAMES = ["from", "user-id", "city", "class", "startDate", "count", "kind_of", "to", "2fa", "größe"]
LEAVES = [
    ({"type": "boolean"}, [True, False]),
    ({"type": "integer", "minimum": 1, "maximum": 9}, [1, 4, 9]),
    ({"type": "integer", "exclusiveMinimum": 0, "multipleOf": 5}, [5, 100]),
    ({"type": "number", "exclusiveMaximum": 2.5}, [-3, 0.1, 2.25]),
    ({"type": "string", "minLength": 2, "maxLength": 8}, ["Oslo", "Lima", "x y z"]),
    ({"type": "string", "pattern": "^[A-Z]{2}-[0-9]+$"}, ["AB-1", "ZZ-007"]),
    ({"type": "string", "format": "date"}, ["2026-03-01", "1999-12-31"]),
    ({"type": "string", "format": "email"}, ["a@example.com", "b.c@example.org"]),
    ({"type": "string", "format": "ipv4"}, ["192.0.2.1"]),
    ({"enum": ["red", "green", "blue"]}, ["red", "green", "blue"]),
    ({"type": "integer", "enum": [10, 20]}, [10, 20]),
    ({"type": ["string", "null"]}, ["Rome", None]),
    ({"anyOf": [{"type": "integer"}, {"type": "null"}]}, [7, None]),
    ({"type": "array", "items": {"enum": ["a", "b", "c"]}, "uniqueItems": True}, [["a", "c"], []]),
    ({"const": "v1"}, ["v1"]),
]
ENGINE = Engine(RuntimeConfig(ask_serving_enabled=True))


class Maker:
    """Makes a schema, and with it a function that draws a value with every property there."""

    def __init__(self, rng):
        self.rng, self.definitions = rng, {}

    def value(self, depth):
        rng, roll = self.rng, self.rng.random()
        if depth and roll < 0.15:
            schema, draw = self.object(depth - 1)
        elif depth and roll < 0.27:
            item, one = self.value(depth - 1)
            least = rng.choice([0, 1, 2])
            schema = {"type": "array", "items": item, "minItems": least, "maxItems": 2}
            draw = lambda: [one() for _ in range(rng.randint(least, 2))]  # noqa: E731
        elif depth and roll < 0.33:
            schema, draw = self.tagged(depth - 1)
        else:
            leaf, values = rng.choice(LEAVES)
            schema, draw = dict(leaf), lambda: copy.deepcopy(rng.choice(values))
            if rng.random() < 0.15:
                schema["default"] = values[0]
        if rng.random() < 0.2:
            self.definitions[name := f"D{len(self.definitions)}"] = schema
            schema = {"$ref": f"#/$defs/{name}"}
        return schema, draw

    def tagged(self, depth):
        branches = [self.object(depth, names) for names in (NAMES[:5], NAMES[5:])]
        for tag, (schema, _) in zip("AB", branches, strict=True):
            schema["properties"]["type"] = {"const": tag}
            schema["required"].append("type")

        def draw():
            both = {**branches[0][1](), **branches[1][1]()}
            tag = self.rng.choice("AB")
            return {n: both[n] for n in branches[tag == "B"][0]["properties"] if n in both} | {
                "type": tag
            }

        return {self.rng.choice(["oneOf", "anyOf"]): [schema for schema, _ in branches]}, draw

    def object(self, depth, names=NAMES):
        rng = self.rng
        parts = {name: self.value(depth) for name in rng.sample(names, rng.randint(2, 5))}
        keys = list(parts)
        schema = {
            "type": "object",
            "properties": {name: part for name, (part, _) in parts.items()},
            "required": [name for name in keys if rng.random() < 0.5],
        }
        if rng.random() < 0.3:
            schema["additionalProperties"] = False
        rules = []
        for _ in range(rng.choice([0, 1, 1, 2])):
            one, other, *rest = rng.sample(keys, len(keys))
            roll, sample = rng.random(), parts[one][1]()
            if roll < 0.55 and not isinstance(sample, dict | list):
                test = {"properties": {one: {"const": sample}}}
                test |= {"required": [one]} if rng.random() < 0.7 else {}
                rules.append({"if": test, "then": {"required": [other]}})
                rules[-1] |= {"else": {"required": rest[:1]}} if rng.random() < 0.4 else {}
            elif roll < 0.85:
                rules.append({"dependentRequired": {one: [other, *rest[: rng.randint(0, 1)]]}})
            else:
                rules.append({"anyOf": [{"required": [one]}, {"required": [other, *rest[:1]]}]})
        schema |= rules[0] if len(rules) == 1 else {"allOf": rules} if rules else {}
        return schema, lambda: {name: draw() for name, (_, draw) in parts.items()}


def thinned(rng, value):
    """The value with some of its properties removed, at any depth."""
    if isinstance(value, dict):
        return {name: thinned(rng, item) for name, item in value.items() if rng.random() < 0.5}
    return [thinned(rng, item) for item in value] if isinstance(value, list) else value


def steps(slot):
    return [int(place) if place else name for name, place in re.findall(r"([^.[]+)|\[(\d+)]", slot)]


def at(value, path):
    for step in path:
        value = value[step]
    return value


def without(value, paths):
    value = copy.deepcopy(value)
    for path in sorted(paths, key=len, reverse=True):
        at(value, path[:-1]).pop(path[-1])
    return value


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*path, step))
    else:
        yield path, value


def case(seed):
    """A schema, a whole valid set of arguments, and the part of it that is given."""
    rng = random.Random(seed)
    maker = Maker(rng)
    schema, draw = maker.object(2)
    truth = draw()
    return schema | {"$defs": maker.definitions}, truth, thinned(rng, truth)


def trial(seed):
    """What went wrong with one schema, if anything did, and the number of questions."""
    schema, truth, given = case(seed)
    judge = Draft202012Validator(schema, format_checker=Draft202012Validator.FORMAT_CHECKER)
    assert judge.is_valid(truth)
    investigation, asked = ENGINE.start(Rulebook.from_schema(schema), given), []
    while question := investigation.turn.question:
        asked.append(path := tuple(steps(question.slot)))
        if asked.count(path) > 1:
            return "asked twice", len(asked)
        value = at(truth, path)
        investigation.reply(len(value) if question.type == "list" else value)
    if not investigation.turn.answers:
        return "not answered", len(asked)
    result = investigation.turn.answers[0].value
    if not judge.is_valid(result):
        return "invalid", len(asked)
    said = [e for e in leaves(truth) if e in leaves(given) or e[0] in asked]
    if any(at(result, path) != value for path, value in said):
        return "changed", len(asked)
    named = [path for path in asked if isinstance(path[-1], str)]
    sizes = range(1, len(named) + 1 if len(named) <= 8 else 3)
    struck = (paths for size in sizes for paths in combinations(named, size))
    if any(judge.is_valid(without(result, paths)) for paths in struck):
        return "needless", len(asked)
    if asked and judge.is_valid(given):
        return "asked though valid", len(asked)
    return None, len(asked)


if __name__ == "__main__":
    count, first = (int(each) for each in [*sys.argv[1:], *["300", "0"][len(sys.argv) - 1 :]])
    started, results = time.process_time(), {s: trial(s) for s in range(first, first + count)}
    print(Counter(fault or "exact and valid" for fault, _ in results.values()))
    print(sum(questions for _, questions in results.values()), "questions")
    print({seed: fault for seed, (fault, _) in results.items() if fault})
    print(f"{time.process_time() - started:.1f} s, with the judge")
