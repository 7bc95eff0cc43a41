"""The JSON Schema and the reader agree on the shape of a rulebook."""

import copy
import json
import re

import pytest
import yaml
from jsonschema import Draft202012Validator

from askfirst.readers.rulebook import review_rulebook
from askfirst.readers.rulebook.declarations import FACT_KEYS, RULE_KEYS
from askfirst.readers.rulebook.goals import EXAMPLE_KEYS
from askfirst.readers.rulebook.reading import BOOK_KEYS
from askfirst.readers.rulebook.requirements import REQUIREMENT_KEYS
from askfirst.runtime.rulebook import EXAMPLES

SCHEMA = json.loads((EXAMPLES.parent / "schemas" / "rulebook.schema.json").read_text())
VALIDATOR = Draft202012Validator(SCHEMA)
SETTINGS = {
    "label": "A",
    "ask": False,
    "help": "A",
    "cost": 2,
    "when": True,
    "otherwise": 0,
    "likelihood": 0.5,
    "min": 1,
    "max": 1.5,
    "unit": "kg",
    "choices": ["a"],
    "many": True,
    "of": {"a": "text"},
    "rules": {"b": 1},
    "name_by": "a",
    "item": "A",
    "pattern": "^a$",
    "min_length": 1,
    "max_length": 1,
    "other": 1,
}


def verdicts(book):
    return VALIDATOR.is_valid(book), not review_rulebook(json.dumps(book)).faults


def test_the_schema_has_the_readers_keys():
    Draft202012Validator.check_schema(SCHEMA)
    parts = SCHEMA["$defs"]
    assert set(SCHEMA["properties"]) == set(BOOK_KEYS)
    assert set(parts["rule"]["properties"]) == set(RULE_KEYS)
    assert set(parts["example"]["properties"]) == set(EXAMPLE_KEYS)
    assert set(parts["requirement"]["anyOf"][1]["properties"]) == set(REQUIREMENT_KEYS)
    assert set(parts["fact"]["properties"]) == set().union(*FACT_KEYS.values())


@pytest.mark.parametrize("type_", FACT_KEYS)
def test_both_take_the_same_settings_for_each_type(type_):
    needed = {"choice": {"choices": ["a"]}, "list": {"of": {"a": "text"}}}.get(type_, {})
    facts = [type_, {"type": type_}]
    for key, value in SETTINGS.items():
        facts += ({"type": type_, **needed, key: each} for each in (value, [[]], ""))
    results = [verdicts({"facts": {"x": fact, "g": "text"}, "goal": "g"}) for fact in facts]
    assert [fact for fact, (one, other) in zip(facts, results, strict=True) if one != other] == []
    assert {(True, True), (False, False)} == set(results)


@pytest.mark.parametrize("file", sorted(EXAMPLES.rglob("*.yaml")), ids=lambda file: file.stem)
def test_both_take_a_shipped_rulebook_and_refuse_it_with_a_stray_key(file):
    text = re.sub(r"\d{4}-\d\d-\d\d(?=:)", r'"\g<0>"', file.read_text(encoding="utf-8"))
    book = json.loads(json.dumps(yaml.safe_load(text), default=str))
    if "include" in book or file.parent != EXAMPLES:
        assert VALIDATOR.is_valid(book)
        return
    assert verdicts(book) == (True, True)
    for section in ("facts", "rules"):
        spoilt = copy.deepcopy(book)
        next(iter(spoilt[section].values()))["stray"] = 1
        assert verdicts(spoilt) == (False, False)
