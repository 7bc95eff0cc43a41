"""A tool's JSON Schema as a rulebook, judged by the `jsonschema` package."""

import json
import pickle
import random
from collections import namedtuple
from datetime import date
from decimal import Decimal
from typing import Annotated, Literal

import pytest
from jsonschema import Draft202012Validator
from pydantic import BaseModel, Field, SecretStr

from askfirst import Engine, InputError, Rulebook, RuntimeConfig
from askfirst.investigation.secrets import without_secrets
from askfirst.readers.json_schema import nodes, patterns
from askfirst.readers.json_schema.checking import Checker
from benchmarks.tool_calls import LEAVES, at, case, leaves, thinned, trial

ASKING = Engine(RuntimeConfig(ask_serving_enabled=True))
TEXT, WHOLE = {"type": "string"}, {"type": "integer"}


def thing(required="", **properties):
    return {"type": "object", "properties": properties, "required": required.split()}


def led(schema, given=None, *replies, rules=None):
    """The slots that are asked for, and the arguments or else the last turn."""
    call, asked = ASKING.start(Rulebook.from_schema(schema, rules), given), []
    for reply in replies:
        asked.append(call.turn.question.slot)
        call.reply(reply)
    assert call.turn.finished, call.turn.message
    return asked, call.turn.answers[0].value if call.turn.answers else call.turn


def test_300_random_schemas_ask_exactly_what_is_needed_and_end_valid():
    results = [trial(seed) for seed in range(300)]
    assert [(seed, fault) for seed, (fault, _) in enumerate(results) if fault] == []
    assert sum(questions for _, questions in results) > 500


def test_spoilt_arguments_are_valid_exactly_when_the_validator_says_so():
    rng, verdicts = random.Random(1), []
    for seed in range(300):
        schema, value, _ = case(seed)
        value = thinned(rng, value) if seed % 2 else value
        if paths := [path for path, _ in leaves(value)]:
            *holder, last = rng.choice(paths)
            at(value, holder)[last] = rng.choice(rng.choice(LEAVES)[1])
        judge = Draft202012Validator(schema, format_checker=Draft202012Validator.FORMAT_CHECKER)
        verdicts.append(judge.is_valid(value))
        assert Checker().check(nodes.read_nodes(json.dumps(schema)), value).holds == verdicts[-1]
    assert 20 < sum(verdicts) < 280


class Person(BaseModel):
    name: str
    friends: list["Person"] = []


class Card(BaseModel):
    kind: Literal["card"] = "card"
    number: SecretStr


class Bank(BaseModel):
    kind: Literal["bank"] = "bank"
    iban: str = Field(pattern="^[A-Z]{2}[0-9]+$")


class Booking(BaseModel):
    origin: str = Field(alias="from")
    user: int = Field(alias="user-id", gt=0)
    day: date
    people: list[Person] = Field(min_length=1)
    pay: Annotated[Card | Bank, Field(discriminator="kind")]
    price: Decimal
    seat: tuple[int, str]
    guest: Person | None
    note: str | None = None
    cabin: Literal["economy", "business"] = "economy"


def test_a_pydantic_model_is_filled_in_across_processes(tmp_path):
    config = RuntimeConfig(ask_serving_enabled=True, data_dir=tmp_path, today="2026-03-01")
    book = pickle.loads(pickle.dumps(Rulebook.from_schema(Booking.model_json_schema())))
    with Engine(config) as engine:
        id = engine.start(book, {"user-id": "7", "people": [{"friends": [{"name": "Bo"}]}]}).id
    replies = {
        "from": "Bath",
        "day": "tomorrow",
        "people[0].name": "my name is Ann",
        "pay.kind": "card",
        "pay.number": "4111",
        "price": "12.50",
        "seat[0]": "twelve",
        "seat[1]": "C",
        "guest": "no",
    }
    for slot, reply in replies.items():
        with Engine(config) as engine:
            call = engine.resume(id)
            assert call.turn.question.slot == slot
            assert call.turn.question.secret == (slot == "pay.number")
            turn = call.reply(reply)
    booking = Booking.model_validate(turn.answers[0].value)
    assert (booking.user, booking.day, booking.seat) == (7, date(2026, 3, 2), (12, "C"))
    assert (booking.people[0].name, booking.people[0].friends[0].name) == ("Ann", "Bo")
    assert booking.pay.number.get_secret_value() == "4111"
    assert "4111" not in str((turn.message, turn.explanation, turn.answers[0].shown))
    assert 'Cabin is "economy", the default.' in turn.assumptions


@pytest.mark.parametrize("word", ["none", "in Bath", "is it?", "my name is x"])
def test_a_secret_is_taken_as_typed_and_is_only_in_the_arguments(word):
    key = TEXT | {"format": "password"}
    schema = thing("name", name=key, logins={"items": thing(**{"a.b": key})})
    call = ASKING.start(book := Rulebook.from_schema(schema), {"logins": [{"a.b": "hunter2"}]})
    assert call.reply(word).answers[0].value["name"] == word
    actions = [without_secrets(book._case, each["action"]) for each in call.transcript]
    shown = json.dumps([call.answers, call.snapshots, actions])
    assert "hunter2" not in shown and f'"{word}"' not in shown


def test_patterns_that_look_ahead_and_formats_of_zods_own_are_honoured():
    code = TEXT | {"format": "starts_with", "allOf": [{"pattern": r"^(?!.*\.\.)a/"}]}
    schema = thing("code", code=code) | {"$schema": "http://json-schema.org/draft-07/schema#"}
    assert led(schema, {}, "a/..", "a/b") == (["code", "code"], {"code": "a/b"})


@pytest.mark.parametrize("text", ["", "n/a", "I don't know", "why?", " 12 ", "[1]", "x" * 50_000])
def test_a_valid_argument_is_taken_to_the_letter(text):
    given = {"a.b": text, "arguments": {"": [text, None]}, "extra": 0.1}
    assert led(thing("a.b", **{"a.b": TEXT, "arguments": {}}), given) == ([], given)


def test_an_invalid_argument_is_read_as_words_or_is_an_error():
    schema = thing("n", n=WHOLE | {"multipleOf": 2}, unit={"enum": ["kg", "lb"]}, s=TEXT)
    assert led(schema, {"n": "four", "unit": "KG", "s": None})[1] == {"n": 4, "unit": "kg"}
    for facts, fault in [
        ({"n": 3}, "n: it is not a multiple of 2"),
        ({"n": "under 4"}, "exact value"),
        ({"n": True}, "not of type"),
        ({"s": 5}, "s: it is not of type"),
        ({"s": float("nan")}, "not JSON"),
        ({"s": "\0"}, "not text"),
    ]:
        with pytest.raises(InputError, match=fault):
            led(schema, facts)
    with pytest.raises(InputError, match=r'\["m"\]: it is not allowed'):
        led(schema | {"additionalProperties": False}, {"m": 1})


def test_a_list_is_asked_for_by_its_length_or_given_whole():
    schema = thing("to", to={"type": "array", "items": TEXT, "uniqueItems": True})
    assert led(schema, {}, ["a", "b"])[1] == led(schema, {}, '["a", "b"]')[1] == {"to": ["a", "b"]}
    asked, call = led(schema, {}, "three", "x", "x", "y", "z")
    assert (asked, call) == (["to", "to[0]", "to[1]", "to[1]", "to[2]"], {"to": ["x", "y", "z"]})


def test_a_text_that_is_a_question_is_taken_once_it_is_confirmed():
    schema = thing("body", body=TEXT)
    assert led(schema, {}, "why?", "Can you come?", "yes")[1] == {"body": "Can you come?"}


def test_tell_merges_an_object_and_revise_replaces_it():
    schema = thing("p", p=thing("a", a=WHOLE, b=WHOLE), xs={"type": "array", "items": WHOLE})
    call = ASKING.start(Rulebook.from_schema(schema), {"p": {"b": 2}, "xs": [1, 2, 3]})
    told = call.tell({"p": {"a": 1}, "xs": [4, 5]})
    assert told.answers[0].value == {"p": {"a": 1, "b": 2}, "xs": [4, 5]}
    call.remove("xs[0]")
    assert call.revise("p", {"a": 3}).answers[0].value == {"p": {"a": 3}, "xs": [5]}
    assert call.revise("xs", None).answers[0].value == {"p": {"a": 3}}
    assert call.back().question.slot == "p.a"


def test_a_skipped_argument_ends_the_call_unless_another_will_do():
    _, turn = led(thing("a b", a=WHOLE, b=WHOLE), {}, "skip")
    assert (turn.terminal, turn.goals[0].needs, turn.answers) == ("REFUSED", ("a", "b"), ())
    either = thing(a=WHOLE, b=WHOLE) | {"anyOf": [{"required": ["a"]}, {"required": ["b"]}]}
    assert led(either, {}, "I don't know", 2) == (["a", "b"], {"b": 2})


def test_no_branch_is_picked_without_asking():
    page = thing("page", page=TEXT | {"format": "uuid"})
    schema = {"oneOf": [page, thing("type", type={"const": "workspace"})]}
    asked, turn = led(schema, {}, "not a uuid", "skip", "skip")
    assert (asked, turn.answers) == (["page", "page", "type"], ())


def test_a_default_is_used_unless_it_is_invalid_or_only_calls_for_more():
    schema = thing("a", a=WHOLE | {"default": 1}, b=WHOLE | {"default": 2}, c=WHOLE)
    assert led(schema) == ([], {"a": 1, "b": 2})
    assert led(schema | {"dependentRequired": {"b": ["c"]}}) == ([], {"a": 1})
    assert led(thing("a", a=WHOLE | {"default": "x"}), {}, 5) == (["a"], {"a": 5})


def test_arguments_that_clash_are_a_contradiction_that_can_be_mended():
    test = {"properties": {"country": {"const": "US"}}}
    schema = thing("zip", zip=TEXT, country=TEXT) | {
        "if": test,
        "then": {"properties": {"zip": {"pattern": "^[0-9]{5}$"}}},
    }
    call = ASKING.start(Rulebook.from_schema(schema), {"zip": "BA1"})
    assert {each.slot for each in call.reply("US").conflict} == {None, "zip", "country"}
    assert call.revise("country", "UK").answers[0].value == {"zip": "BA1", "country": "UK"}


def test_solve_asks_only_for_the_last_argument_and_the_gate_binds_it():
    book = Rulebook.from_schema(thing("a b", a=WHOLE, b=WHOLE | {"description": "Prithee"}))
    assert ASKING.solve(book).goals[0].needs == ("a", "b")
    assert ASKING.solve(book, {"a": 1}).question.help == "Prithee"
    withheld = Engine().solve(book, {"a": 1})
    assert (withheld.question, withheld.goals[0].needs) == (None, ("b",))
    assert "Prithee" not in str((withheld.to_dict(), book.describe()))


REFUND = thing(
    "amount from",
    amount={"type": "number"},
    currency={"enum": ["EUR", "USD"], "default": "EUR"},
    coupon=WHOLE,
    lines={"type": "array", "items": thing("qty", qty=WHOLE), "default": []},
    **{"from": TEXT},
)
POLICY = """\
facts: {approved: boolean}
require:
  - {value: amount <= 500 or approved, label: Over 500 needs a manager}
  - from_ != "Atlantis" and currency == "EUR"
  - not has_coupon or coupon < 20
  - sum(line.qty for line in lines) < 10
"""


@pytest.mark.parametrize(
    ("given", "replies", "allowed"),
    [
        ({}, [], True),
        ({"amount": 600}, ["yes"], True),
        ({"amount": 600}, ["no"], False),
        ({"amount": 600}, ["skip"], False),
        ({"from": "Atlantis"}, [], False),
        ({"currency": "USD"}, [], False),
        ({"coupon": 19}, [], True),
        ({"coupon": 20}, [], False),
        ({"lines": [{"qty": 5}, {}]}, [4], True),
        ({"lines": [{"qty": 5}, {}]}, [5], False),
        ({"lines": [{"qty": 0}] * 100 + [{"qty": 99}]}, [], False),
    ],
)
def test_a_policy_is_proven_before_the_arguments_are_given(given, replies, allowed):
    _, result = led(REFUND, {"amount": 5, "from": "Bath"} | given, *replies, rules=POLICY)
    assert isinstance(result, dict) == allowed
    if allowed:
        assert "approved" not in result
    else:
        assert "value" not in result.goals[0].to_dict()


def test_a_policy_has_goals_of_its_own_and_is_stored(tmp_path):
    config = RuntimeConfig(ask_serving_enabled=True, data_dir=tmp_path)
    book = Rulebook.from_schema(REFUND, POLICY + "rules: {fee: amount / 100}\ngoal: fee")
    with Engine(config) as engine:
        id = engine.start(book, {"amount": 600, "from": "Bath"}).id
    with Engine(config) as engine:
        assert "Over 500 needs a manager" in engine.resume(id).reply("no").message
        answers = engine.resume(id).revise("approved", True).answers
    assert [(each.name, each.exact) for each in answers] == [("arguments", None), ("fee", "6")]


def test_what_a_policy_implies_is_assumed_and_only_its_requirements_are_proven():
    rules = """
    facts:
      any_minor: boolean
      party: {type: list, max: 3, of: {minor: {type: boolean, anyone: any_minor}}}
    require: ['not any(each.minor for each in party)']
    """
    assert led(thing(), {}, "no", rules=rules) == (["any_minor"], {})


def test_what_a_tool_might_read_otherwise_never_slips_past_a_policy():
    for given in [{"from": "ATLANTIS "}, {"amount": 5, "Amount": 900}, {"lines": [{"QTY": 99}]}]:
        with pytest.raises(InputError, match="letter case"):
            led(REFUND, given, rules=POLICY)
    schema, rules = thing(xs={"items": {"enum": ["a", "b"]}}), "require: ['len(xs) < 3']"
    assert led(schema, {"xs": ["b", "a"]}, rules=rules)[1] == {"xs": ["b", "a"]}
    with pytest.raises(InputError, match="repeated choice"):
        led(schema, {"xs": ["a"] * 3}, rules=rules)


def test_a_model_is_shown_nested_arguments_and_what_it_finds_is_validated(monkeypatch):
    found, shown = namedtuple("Found", "name value quote"), []

    def facts_in(text, prompts, *_):
        shown.extend(prompt.variable.name for prompt in prompts)
        return [found("to.city", "Bath", "Bath"), found("n", 3, "three")]

    monkeypatch.setattr("askfirst.readers.messages.facts_in", facts_in)
    pin, even = TEXT | {"writeOnly": True}, WHOLE | {"multipleOf": 2}
    book = Rulebook.from_schema(thing("to n", to=thing("city", city=TEXT), n=even, pin=pin))
    call = Engine(RuntimeConfig(ask_serving_enabled=True, model="unused")).start(book)
    assert call.tell("three to Bath").question.slot == "n"
    assert (shown, [each["slot"] for each in call.answers]) == (["n", "to.city"], ["to.city"])


@pytest.mark.parametrize(
    ("schema", "fault"),
    [
        ({"unevaluatedProperties": False}, "`unevaluatedProperties` is not supported"),
        (thing(a={"minimun": 1}), "#/properties/a.*`minimun`.*did you mean `minimum`"),
        (thing(a={"$dynamicRef": "#x"}), r"`\$dynamicRef`"),
        (thing(a={"format": "isbn"}), "`format` `isbn`"),
        (thing(a={"type": "String"}), "the types are string, "),
        (thing(a={"pattern": "("}), "`pattern`"),
        (thing(a={"minimum": "1"}), "`minimum`"),
        (thing(a={"required": True}), "`required` must be a list"),
        ({"$ref": "other.json#/a"}, "only a pointer"),
        ({"$ref": "#/$defs/a"}, "leads to nothing"),
        ({"allOf": [{"$ref": "#"}]}, "leads back to itself"),
        (thing("a", a={"$ref": "#"}), "nested over 20 deep"),
        ({"type": "string"}, "are an object"),
        ({"description": "x" * 1_000_000}, "at most 1,000,000"),
        ({"name": "x", "inputSchema": {}}, "give only the schema in its `inputSchema`"),
        ("{", "not JSON"),
        ([], "must be a dict"),
    ],
)
def test_what_cannot_be_honoured_is_an_error_that_names_it(schema, fault):
    with pytest.raises(InputError, match=fault):
        Rulebook.from_schema(schema)


@pytest.mark.parametrize("rules", ["facts: {amount: number}", "rules: {arguments: 1}"])
def test_a_policy_cannot_shadow_an_argument(rules):
    with pytest.raises(InputError, match=r"argument|taken"):
        Rulebook.from_schema(REFUND, rules)


@pytest.mark.parametrize("text", ["12\n", "١٢", "1", "é2"])
@pytest.mark.parametrize("pattern", [r"^\d\w$", r"^(?!x)\d[\w]$"])
def test_a_pattern_means_what_it_does_in_javascript(pattern, text):
    assert led(thing(a={"pattern": pattern}), {"a": "12"})[1] == {"a": "12"}
    with pytest.raises(InputError, match="does not match"):
        led(thing(a={"pattern": pattern}), {"a": text})


def test_no_pattern_or_ref_makes_it_hang(monkeypatch):
    with pytest.raises(InputError, match="does not match"):
        led(thing(a={"pattern": "^(a+)+$"}), {"a": "a" * 5000 + "!"})
    monkeypatch.setattr(patterns, "MAX_SECONDS", 0.05)
    with pytest.raises(InputError, match="too much work"):
        led(thing(a={"not": {"pattern": "^((?=.*b)a|a)*$"}}), {"a": "a" * 9000 + "b"})
    with pytest.raises(InputError, match="`pattern` cannot be used"):
        Rulebook.from_schema(thing(a={"pattern": "(((?=){1000}){1000}){1000}"}))
    monkeypatch.setattr(nodes, "MAX_SECONDS", 0.2)
    levels = {str(n): {"anyOf": [{"$ref": f"#/$defs/{n + 1}"}] * 30} for n in range(9)}
    with pytest.raises(InputError, match="seconds"):
        Rulebook.from_schema({"$ref": "#/$defs/0", "$defs": levels | {"9": {}}})


def test_random_policies_allow_a_call_exactly_when_python_says_that_they_hold():
    rng, outcomes = random.Random(3), []
    atoms = [
        "n > 2",
        "ok",
        "boss",
        'k == "x"',
        "len(xs) > 1",
        "sum(x for x in xs) < 4",
        "n % 2 == 0",
    ]
    items = {"type": "array", "items": WHOLE, "maxItems": 3}
    schema = thing("n xs", n=WHOLE, ok={"type": "boolean"}, k={"enum": ["x", "y"]}, xs=items)
    for _ in range(80):
        test = rng.choice(["{} or {} and not {}", "({}) == ({}) or {}"]).format(
            *rng.sample(atoms, 3)
        )
        truth = {"n": rng.randrange(5), "k": rng.choice("xy"), "xs": [2] * rng.randrange(4)}
        truth |= {"ok": rng.random() < 0.5, "boss": rng.random() < 0.5}
        book = Rulebook.from_schema(schema, f"facts: {{boss: boolean}}\nrequire: ['{test}']")
        call = ASKING.start(book, thinned(rng, truth))
        while question := call.turn.question:
            call.reply(truth[question.slot])
        outcomes.append(eval(test, dict(truth)))
        assert call.turn.terminal == ("ANSWERED" if outcomes[-1] else "CONTRADICTION_DETECTED"), (
            test
        )
    assert 15 < sum(outcomes) < 70


def test_a_large_float_is_the_number_that_it_is_written_as():
    call = ASKING.start(Rulebook.from_schema(thing("b", b={})))
    assert call.reply([1e23]).answers[0].value == {"b": [10**23]}
