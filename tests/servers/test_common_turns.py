"""A turn that interviews share is the turn that each would have had alone."""

import json
import random
import re

import pytest

from askfirst import Engine, Rulebook, RuntimeConfig
from askfirst.runtime import runner
from askfirst.runtime.rulebook import EXAMPLES
from benchmarks.http_load import some_reply

DAYS = ("2030-01-31", "2031-06-01")


def timeless(data):
    return re.sub(r'"assessedAt": "[^"]*"', "", json.dumps(data))


@pytest.mark.parametrize("name", ["support-triage", "travel-insurance"])
def test_what_is_served_and_stored_is_what_an_engine_alone_gives(connect, tmp_path, name):
    client, rules = connect(rules=None), Rulebook.load(EXAMPLES / f"{name}.yaml")
    stamps = []
    alone = Engine(RuntimeConfig(ask_serving_enabled=True))
    with Engine(RuntimeConfig(ask_serving_enabled=True, data_dir=tmp_path / "data")) as reader:
        for seed in range(40):
            rng, odd = random.Random(seed % 8), random.Random(seed)
            opening = {"today": odd.choice(DAYS), "language": odd.choice(["en", "en", "fr"])}
            twin = alone.start(rules, **opening)
            latest = client.post("/v1/investigations", json={"rulebook": name, **opening}).json()
            while (question := latest["turn"]["question"]) and twin.turn_number < 6:
                body = {"turn_number": twin.turn_number}
                if odd.random() < 0.1:
                    body["skip"], _ = True, twin.skip()
                else:
                    body["value"] = some_reply(question, rng) if odd.random() < 0.9 else True
                    twin.reply(body["value"])
                latest = client.post(f"/v1/investigations/{latest['id']}/replies", json=body).json()
                assert timeless(latest["turn"]) == timeless(twin.turn.to_dict())
                stamps.append(latest["turn"]["assessment"]["assessedAt"])
            stored = reader.resume(latest["id"]).export()
            assert timeless(stored) == timeless(twin.export() | {"id": latest["id"]})
            assert [each["turn"] for each in stored["transcript"]] == [
                each["turn"]
                for each in client.get(f"/v1/investigations/{latest['id']}").json()["transcript"]
            ]
    assert stamps == sorted(set(stamps))


def test_only_picked_answers_are_shared(connect, monkeypatch):
    client, worked, take_turn = connect(), [], runner.take_turn

    def noting(setting, history, move):
        worked.append(move.request.value)
        return take_turn(setting, history, move)

    monkeypatch.setattr(runner, "take_turn", noting)
    for _ in range(2):
        id = client.post("/v1/investigations", json={"rulebook": "trip"}).json()["id"]
        for number, value in enumerate([True, 30], 1):
            body = {"turn_number": number, "value": value}
            assert client.post(f"/v1/investigations/{id}/replies", json=body).status_code == 200
    assert worked == [None, True, 30, 30]
