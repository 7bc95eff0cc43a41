import json
import re

import pytest
from pydantic import TypeAdapter

from askfirst import Engine, Rulebook, RuntimeConfig, assess
from askfirst.runtime.shapes import TurnDict
from askfirst.surfaces.service.replies import InvestigationRecord
from tests.investigation.test_going_back import KIDS
from tests.servers.running import RULEBOOKS

APPLES = "Tom has 5 apples. He buys 3 more. How many apples does he have?"
TRIPLE = "facts: {x: {type: number}}\nrules: {y: x * 3}\ngoal: y"
JSON = {"Content-Type": "application/json"}


def solve(client, **body):
    return client.post("/v1/solve", json=body)


def start(client, **body):
    response = client.post("/v1/investigations", json=body or {"rulebook": "trip"})
    assert response.status_code == 201, response.text
    return f"/v1/investigations/{response.json()['id']}"


def reply(client, path, turn_number, **body):
    return client.post(f"{path}/replies", json={"turn_number": turn_number, **body})


def answer(response):
    return response.json()["turn"]["answers"][0]["value"]


def test_a_word_problem_is_solved_and_its_key_checked(client):
    assert solve(client, text=APPLES).json()["answers"][0]["value"] == 8
    assert solve(client, text=APPLES, key=9).json()["terminal"] == "CONTRADICTION_DETECTED"


def test_the_reply_is_the_librarys_turn_in_its_declared_shape(client):
    served = solve(client, rulebook="trip", facts={"member": True}).json()
    engine = Engine(RuntimeConfig(ask_serving_enabled=True))
    expected = engine.solve(Rulebook.load(RULEBOOKS / "trip.yaml"), {"member": True}).to_dict()
    assert TypeAdapter(TurnDict).validate_python(served) == served
    for turn in (served, expected):
        del turn["assessment"]["assessedAt"]
    assert served == expected


def test_goal_and_today_are_honoured(client):
    rules = "facts: {born: {type: date}}\nrules:\n  age: years_between(born, today())\n"
    rules += "  adult: age >= 18\ngoal: adult"
    turn = solve(client, rules=rules, facts={"born": "2008-03-01"}, goal="age", today="2026-02-27")
    assert [(each["name"], each["value"]) for each in turn.json()["answers"]] == [("age", 17)]


@pytest.mark.parametrize(
    ("written", "exact"),
    [
        ("0.1", "3/10"),
        ("1e-2", "3/100"),
        ("1.00000000000000000001", "300000000000000000003/100000000000000000000"),
        ("9007199254740993", "27021597764222979"),
    ],
)
def test_numbers_in_a_body_stay_exact(stored, written, exact):
    body = f'{{"rules": {json.dumps(TRIPLE)}, "facts": {{"x": {written}}}}}'
    assert (
        stored.post("/v1/solve", content=body, headers=JSON).json()["answers"][0]["exact"] == exact
    )
    path = start(stored, rules=TRIPLE)
    for _try_and_retry in range(2):
        body = f'{{"turn_number": 1, "value": {written}}}'
        replied = stored.post(f"{path}/replies", content=body, headers=JSON)
        assert replied.json()["turn"]["answers"][0]["exact"] == exact


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("{}", "exactly one of text, rulebook or rules"),
        ('{"text": "a", "rulebook": "trip"}', "exactly one of"),
        ('{"text": "a", "goal": "b"}', "goal applies to a rulebook"),
        ('{"rulebook": "trip", "fact": {}}', "fact: there is no such field"),
        ('{"rulebook": "trip", "facts": {"agee": 3}}', "agee"),
        ('{"rulebook": "trip", "facts": {"age": 500}}', "120"),
        ('{"rulebook": "trip", "facts": {"age": 3, "age": 30}}', "duplicate key"),
        ('{"rulebook": "trip", "facts": {"age": 1e999999999}}', "digits"),
        ('{"rulebook": "trip", "facts": {"age": NaN}}', "not usable JSON"),
        ('{"rulebook": "trip", "today": 20260101}', "today"),
        ('{"rules": "facts: {a: {type: number}}\\nrules: {b: c}\\ngoal: b"}', "line 2"),
        ('{"text": "\\ud800"}', "not usable JSON"),
        ('{"text": ', "not usable JSON"),
        pytest.param("[" * 5000, "not usable JSON", id="deep"),
        pytest.param(json.dumps({"text": "a" * 20_001}), "20,000", id="long"),
    ],
)
def test_bad_input_is_422_and_names_its_cause(client, body, cause):
    response = client.post("/v1/solve", content=body, headers=JSON)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


def test_a_file_saved_with_a_byte_order_mark_is_a_good_body(client):
    body = '{"rulebook": "trip", "facts": {"member": false}}\r\n'.encode("utf-8-sig")
    assert client.post("/v1/solve", content=body, headers=JSON).json()["terminal"] == "ANSWERED"


def test_an_interview_runs_to_its_answer_and_can_be_read_back(stored):
    path = start(stored)
    second = reply(stored, path, 1, value="Yes.").json()
    assert (second["turn_number"], second["turn"]["question"]["slot"]) == (2, "age")
    assert answer(reply(stored, path, 2, value="eleven")) == 5

    record = stored.get(path).json()
    assert TypeAdapter(InvestigationRecord).validate_python(record) == record
    assert [entry["action"]["kind"] for entry in record["transcript"]] == [
        "start",
        "reply",
        "reply",
    ]
    assert [(each["slot"], each["value"]) for each in record["answers"]] == [
        ("member", True),
        ("age", 11),
    ]
    assert record["turn_number"] == len(record["snapshots"]) == 3


def test_each_form_of_reply(stored):
    path = start(stored)
    assert answer(reply(stored, path, 1, facts={"member": True, "age": 30})) == 8
    assert answer(reply(stored, path, 2, slot="age", value=3)) == 5
    assert reply(stored, path, 3, back=True).json()["turn"]["question"]["slot"] == "age"
    assert reply(stored, path, 4, skip=True).json()["turn"]["behaviour"] == "conclude_partly"


@pytest.mark.parametrize(
    "body", [{}, {"skip": False}, {"slot": "age"}, {"value": 1, "skip": True}, {"skip": "true"}]
)
def test_a_reply_must_do_exactly_one_thing(client, body):
    path = start(client)
    assert reply(client, path, 1, **body).status_code == 422
    assert client.get(path).json()["turn_number"] == 1


def test_null_in_the_unused_fields_of_a_reply_is_ignored(client):
    unused = dict.fromkeys(["value", "slot", "facts", "back"])
    path = start(client)
    reply(client, path, 1, skip=True, **unused)
    assert client.get(path).json()["transcript"][1]["action"]["kind"] == "skip"


def test_a_retry_repeats_its_result_and_a_rival_gets_409(stored):
    path = start(stored)
    first = reply(stored, path, 1, value=True)
    reply(stored, path, 2, value=40)
    assert reply(stored, path, 1, value=True).json() == first.json()
    assert reply(stored, path, 1, value=False).status_code == 409
    assert reply(stored, path, 9, value=True).status_code == 409
    assert stored.get(path).json()["turn_number"] == 3


def test_a_deleted_investigation_is_gone(stored):
    path = start(stored)
    assert stored.delete(path).status_code == 204
    after = [stored.get(path), stored.delete(path), reply(stored, path, 1, value=True)]
    assert [response.status_code for response in after] == [404, 404, 404]


@pytest.mark.parametrize("id", ["0" * 32, "%00", "%F0%9F%8D%8E", "a" * 5000], ids=len)
def test_an_unknown_id_is_404(stored, id):
    path = f"/v1/investigations/{id}"
    assert (stored.get(path).status_code, stored.delete(path).status_code) == (404, 404)


def test_ids_are_long_and_random_and_nothing_lists_them(client):
    first, second = (start(client).rpartition("/")[2] for _ in range(2))
    assert re.fullmatch("[0-9a-f]{32}", first)
    assert first[:8] != second[:8]
    assert client.get("/v1/investigations").status_code == 405


def test_assess_and_advise_see_a_loop(client):
    snapshot = {
        "situationGraph": {
            "nodes": [
                {"id": "said", "kind": "observation", "status": "resolved", "weight": 0.5},
                {"id": "cause", "kind": "unknown"},
            ]
        },
        "selectedQuestion": {"nodeId": "cause"},
    }
    body = {"snapshot": snapshot, "history": [snapshot] * 2}
    assessment = client.post("/v1/assess", json=body).json()
    assert (assessment["version"], assessment["progress"]["value"]) == ("v0.1", "looping")
    wider = client.post("/v1/assess", json=body | {"version": "v0.2"}).json()
    assert wider == assess(**body, version="v0.2") | {"assessedAt": wider["assessedAt"]}
    assert client.post("/v1/advise", json=body).json()["behaviour"] == "move_on"
    advice = client.post("/v1/advise", json=body | {"outcome": "conflict"}).json()
    assert advice["behaviour"] == "resolve_conflict"
    assert "situationGraph" in client.post("/v1/assess", json={"snapshot": {}}).json()["detail"]


def test_check_places_each_finding(client):
    assert client.post("/v1/check", json={"rulebook": "trip"}).json() == {
        "ok": True,
        "findings": [],
    }
    report = client.post("/v1/check", json={"rules": TRIPLE.replace("x * 3", "3 / x")}).json()
    (finding,) = report["findings"]
    assert (report["ok"], finding["line"], finding["excerpt"]) == (False, 2, "rules: {y: 3 / x}")


def test_a_bound_is_a_fact_and_a_band_is_a_reply(client):
    turn = solve(client, rulebook="trip", facts={"member": True, "age": "5 to 9"}).json()
    assert turn["answers"][0]["value"] == 5
    path = start(client)
    bands = reply(client, path, 1, value=True).json()["turn"]["question"]["bands"]
    assert reply(client, path, 2, value=bands[1]).json()["turn"]["answers"][0]["value"] == 8
    age = client.get(path).json()["answers"][1]
    assert (age["value"], age["bound"]["min"], age["counts"]) == (None, 12, True)


def test_one_turn_is_read_without_the_others(client):
    path = start(client)
    reply(client, path, 1, value=True)
    whole = client.get(path).json()
    pairs = zip(whole.pop("transcript"), whole.pop("snapshots"), strict=True)
    assert client.get(f"{path}/latest").json() == whole
    for number, (entry, snapshot) in enumerate(pairs, 1):
        assert client.get(f"{path}/turns/{number}").json() == entry | {"snapshot": snapshot}
    assert [client.get(f"{path}/turns/{n}").status_code for n in (0, 3, -1)] == [422] * 3


def test_alternatives_are_served_and_change_nothing(client):
    path = start(client, rulebook="trip", facts={"member": True, "age": 14})
    before = client.get(path).json()
    nearest, other = client.get(f"{path}/alternatives").json()["alternatives"]
    assert nearest["text"] == "If age were 11 years instead of 14 years: Fee: 5."
    assert (other["facts"], other["answers"][0]["value"]) == ({"member": False}, 20)
    assert client.get(path).json() == before
    assert answer(reply(client, path, before["turn_number"], facts=nearest["facts"])) == 5
    assert client.get("/v1/investigations/none/alternatives").status_code == 404


def test_diff_gives_a_case_and_check_writes_examples(client):
    versions = {"old": {"rules": TRIPLE}, "new": {"rules": TRIPLE.replace("x * 3", "3 * x")}}
    assert client.post("/v1/diff", json=versions).json()["same"] is True
    report = client.post("/v1/diff", json=versions | {"new": {"rulebook": "trip"}}).json()
    files = {
        rule["new"]["file"] for d in report["differences"] for rule in d["rules"] if rule["new"]
    }
    assert report["same"] is False and files == {"trip.yaml"}
    rules = TRIPLE.replace("x * 3", "x > 3")
    report = client.post("/v1/check", json={"rules": rules, "coverage": True}).json()
    assert report["ok"] and [each["code"] for each in report["findings"]] == ["uncovered"] * 2
    assert "expect: {y: true}".replace("y:", '"y":') in report["new_examples"]


def test_a_claim_is_verified(client):
    body = {"rules": TRIPLE, "claim": "y == 0.3"}
    assert client.post("/v1/verify", json=body | {"facts": {"x": 0.1}}).json()["status"] == "proven"
    verdict = client.post("/v1/verify", json=body).json()
    assert (verdict["true_if"], verdict["question"]["slot"]) == ({"x": 0.1}, "x")
    assert client.post("/v1/verify", json=body | {"claim": "z"}).is_client_error


def test_a_tools_arguments_are_completed(client):
    price = {"type": "number", "multipleOf": 0.01, "maximum": 99.99}
    schema = {"properties": {"price": price, "tip": price}, "required": ["price", "tip"]}
    path = start(client, schema=schema, facts={"price": 19.99}, rules="require: [tip < price]")
    assert "99.99" in reply(client, path, 1, value=100).json()["turn"]["message"]
    assert answer(reply(client, path, 2, value="2.50")) == {"price": 19.99, "tip": 2.5}
    assert client.get(f"{path}/alternatives").json()["alternatives"] == []
    page = client.get(path.replace("/v1/investigations", "/interviews") + "/result")
    assert (page.status_code, "19.99" in page.text) == (200, True)
    assert solve(client, schema=schema, rulebook="trip").is_client_error


def test_back_undoes_a_removal(client):
    facts = {"kids": [{"age": 1}, {"age": 10}, {"age": 100}]}
    started = client.post("/v1/investigations", json={"rules": KIDS, "facts": facts})
    path = f"/v1/investigations/{started.json()['id']}"
    turns = reply(client, path, 1, slot="kids[1]", value=None), reply(client, path, 2, back=True)
    assert [each.json()["turn"]["answers"][0]["value"] for each in turns] == [101, 111]
