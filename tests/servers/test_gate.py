"""The trip rulebook's questions all begin "Prithee" and its help "Forsooth", to be easy to find."""

import re

import pytest

from tests.servers.running import RULEBOOKS

WORDING = re.compile("Prithee|Forsooth|how old are you|in the club")
TRIP = (RULEBOOKS / "trip.yaml").read_text()
FAULTS_BESIDE_A_QUESTION = [
    TRIP.replace("type: integer", "type: integre"),
    TRIP.replace('old are you?"', "old are you?"),
    TRIP.replace("cost: 2", 'ask: "Prithee, twice?"'),
    TRIP.replace("old are you?", "old are you, {nobody}?"),
    TRIP.replace('ask: "Prithee, how old are you?"', 'ask: ["Prithee, how old are you?"]'),
    TRIP.replace("(5 if age < 12 else 8)", "5"),
]


def everything_served(client, path):
    yield client.get("/v1/rulebooks/trip")
    yield client.get(path)
    yield client.post("/v1/solve", json={"rulebook": "trip", "facts": {"member": True}})
    yield client.post("/v1/investigations", json={"rules": TRIP})
    yield client.post(f"{path}/replies", json={"turn_number": 1, "value": "perhaps"})
    yield client.post("/v1/check", json={"rules": FAULTS_BESIDE_A_QUESTION[-1]})
    yield client.post("/v1/solve", json={"rules": FAULTS_BESIDE_A_QUESTION[0]})


def test_wording_served_with_the_gate_on_is_withheld_with_it_off(connect, database_url):
    on, off = (connect(ask=ask, database_url=database_url) for ask in (True, False))
    path = "/v1/investigations/" + on.post("/v1/investigations", json={"rules": TRIP}).json()["id"]
    for response in everything_served(on, path):
        assert WORDING.search(response.text), response.url
    for response in everything_served(off, path):
        assert not WORDING.search(response.text), response.url


@pytest.mark.parametrize("rules", FAULTS_BESIDE_A_QUESTION, ids=range(6))
def test_no_error_quotes_a_question(connect, tmp_path, rules):
    (tmp_path / "faulty.yaml").write_text(rules)
    client = connect(ask=False, rules=tmp_path)
    checked = client.post("/v1/check", json={"rules": rules})
    assert checked.json()["findings"]
    for response in [
        checked,
        client.post("/v1/check", json={"rulebook": "faulty"}),
        client.post("/v1/solve", json={"rules": rules}),
        client.post("/v1/solve", json={"rules": rules, "text": "both"}),
        client.get("/v1/rulebooks"),
        client.get("/v1/rulebooks/faulty"),
    ]:
        assert not WORDING.search(response.text), response.text


def test_no_request_can_open_the_gate(connect):
    client = connect(ask=False)
    assert client.get("/v1/server").json()["asking"] is False
    for name in ("ask", "ask_serving_enabled"):
        body = {"rulebook": "trip"}
        assert client.post("/v1/investigations", json=body | {name: True}).status_code == 422
        started = client.post(
            "/v1/investigations", json=body, params={name: "true"}, headers={name: "true"}
        ).json()
        assert started["turn"]["question"] is None
        assert "--ask" in started["turn"]["message"]
    refused = client.post(
        f"/v1/investigations/{started['id']}/replies", json={"turn_number": 1, "value": True}
    )
    assert refused.status_code == 422
    assert "Asking is off" in refused.json()["detail"]
