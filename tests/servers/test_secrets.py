"""A secret fact's value reaches no client and no page, and goes when its investigation does."""

import json
import re

import pytest

from askfirst import Engine, InputError, Rulebook, RuntimeConfig
from tests.servers.test_page_forms import Visitor

RULES = """
facts:
  pin: {type: integer, min: 0, max: 99999, secret: true}
  pay: {type: number, min: 0, unit: GBP, secret: true}
  born: {type: date, secret: true}
  ill: {type: boolean, secret: true, label: You are ill}
  kids:
    type: list
    max: 1
    name_by: name
    of: {name: {type: text, secret: true}, age: {type: integer, ask: "How old is {name}?"}}
  age: {type: integer, min: 0}
rules:
  copy: pin
  twice: pay * 2
  well: not ill
  ok:
    value: >
      copy == 73914 and twice + 1 > 1000 and years_between(born, today()) > 17
      and not well and ill and age > 17 and all(k.age < 9 for k in kids)
    say: {true: "Accepted with {copy} and {twice}."}
goal: ok
"""
FACTS = {"pin": 73914, "pay": 61728, "born": "1951-03-04", "ill": True, "age": 40}
FACTS["kids"] = [{"name": "Rumpel", "age": 3}]
TRACES = re.compile(r"\b(73[,.]?91\d|61[,.]?728|123[,.]?45\d|1951|Rumpel|hunter\w*)\b")


def traces(*things):
    return [found[0] for found in TRACES.finditer(json.dumps(things, ensure_ascii=False))]


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("pin", [73914, 73915])
def test_no_route_or_page_shows_a_secret_or_what_is_worked_out_from_it(connect, language, pin):
    client = connect()
    visitor = Visitor(client, language).open(RULES, **FACTS | {"pin": pin})
    assert visitor.latest["turn"]["answers"][0]["value"] is (pin == 73914)
    api, page = f"/v1/investigations/{visitor.id}", f"/interviews/{visitor.id}"
    paths = [api, f"{api}/turns/1", f"{api}/alternatives", f"{page}/result?inside=1"]
    paths += [f"{page}/saved", f"{page}/answers", *(f"{page}/question?fact={f}" for f in FACTS)]
    replies = [client.get(path) for path in paths]
    assert {reply.status_code for reply in replies} == {200}
    assert traces([reply.text for reply in replies]) == []


def test_a_secret_is_exact_and_is_never_quoted_back(tmp_path):
    engine = Engine(RuntimeConfig(ask_serving_enabled=True, data_dir=tmp_path))
    interview = engine.start(Rulebook.parse(RULES), FACTS | {"pin": None})
    assert not interview.turn.question.bands
    unaged = engine.solve(Rulebook.parse(RULES), FACTS | {"kids": [{"name": "Rumpel"}]})
    assert unaged.question.text == "How old is kid 1?"
    assert interview.reply("under 73915").notice == "That does not fit."
    with pytest.raises(InputError, match=r"^pin: That does not fit\.$"):
        interview.revise("pin", "about 73914")
    assert "“you are ill” is ••••" in " ".join(interview.revise("pin", 73914).explanation)
    assert [each.facts.keys() for each in interview.alternatives()] == [{"age"}, {"kids[0].age"}]
    assert traces(interview.export(), interview.answers, interview.mermaid()) == []
    assert traces([file.read_text() for file in tmp_path.glob("teaching/*/*.json")]) == []

    def copies():
        files = (file for file in tmp_path.rglob("*") if file.is_file())
        return [file for file in files if b"Rumpel" in file.read_bytes()]

    engine.delete(interview.id)
    assert copies() == []


def test_the_transcript_hides_a_secret_however_it_was_given():
    facts = "{cards: {type: list, max: 2, of: {code: {type: text, secret: true}}}}"
    test = """'all(c.code != "x" for c in cards)'"""
    rules = Rulebook.parse(f"facts: {facts}\nrules: {{ok: {test}}}\ngoal: ok")
    interview = Engine().start(rules, {"cards": ["hunter1"]})
    interview.tell({"Cards": [{"CODE": "hunter2"}, "hunter3"]})
    interview.revise("cards[0]", "hunter4")
    interview.revise("cards", '["hunter5"]')
    assert traces(interview.export()) == []


@pytest.mark.parametrize(("language", "why"), [("en", "why?"), ("es", "¿por qué?")])
def test_a_secret_text_is_read_alike_in_every_language(language, why):
    rules = Rulebook.parse("""
facts: {word: {type: text, secret: true}}
rules: {ok: word == "Sesame"}
goal: ok
""")
    interview = Engine(RuntimeConfig(ask_serving_enabled=True)).start(rules, language=language)
    assert interview.reply(why).question.slot == "word"
    assert interview.reply("sesame").answers[0].value is True


def test_a_key_that_the_caller_wrote_goes_with_its_investigation(tmp_path):
    rules = Rulebook.from_schema({"type": "object", "additionalProperties": {"required": ["age"]}})
    with Engine(RuntimeConfig(ask_serving_enabled=True, data_dir=tmp_path)) as engine:
        engine.start(rules)
        call = engine.start(rules, {"Rumpel": {}})
        assert "Rumpel" in call.turn.question.slot
        engine.delete(call.id)
    assert traces([file.read_text() for file in tmp_path.glob("teaching/*/*.json")]) == []


def test_only_the_finished_call_has_a_secret_argument(connect):
    password = {"type": "string", "format": "password", "pattern": "[0-9]"}
    schema = {"type": "object", "properties": {"word": password}, "required": ["word"]}
    client = connect()
    id = client.post("/v1/investigations", json={"schema": schema}).json()["id"]
    visitor = Visitor(client).get(f"/interviews/{id}")
    assert traces(visitor.post(value="hunter").page.text) == []
    assert traces(visitor.post(value="hunter2").page.text) == []
    assert visitor.latest["turn"]["answers"][0]["value"] == {"word": "hunter2"}
