"""What any replica deletes leaves every other's memory."""

import gc
import secrets

import psutil
import pytest

from askfirst.runtime import archive
from askfirst.runtime.lanes import Lane
from askfirst.surfaces.service import workers
from tests.servers.test_heavy_work import OWN, TRIP
from tests.servers.test_operation import eventually, is_alive, reply

RULES = """
facts: {name: {type: text}, pay: {type: number, unit: USD}, kind: {type: choice, choices: [a, b]}}
rules: {fits: name != "x" and pay > 5 and kind == "a"}
goal: fits
"""


@pytest.fixture(autouse=True)
def _sweep_often(monkeypatch):
    monkeypatch.setattr(workers, "SWEEP_SECONDS", 0.05)


def holders(marker):
    """The objects in this process that hold a text with the marker, which is given as bytes."""
    gc.collect()
    word, found, seen = marker.decode(), [], set()
    queue = gc.get_objects()
    while queue:
        holder = queue.pop()
        for part in gc.get_referents(holder):
            if isinstance(part, str) and part is not word and word in part:
                found.append(holder)
            elif type(part) in (tuple, dict) and not gc.is_tracked(part) and id(part) not in seen:
                seen.add(id(part))
                queue.append(part)
    return found


@pytest.mark.parametrize("kind", ["interview", "open case", "crowded out"])
def test_a_replica_keeps_no_word_of_what_another_deletes(connect, tmp_path, kind, monkeypatch):
    if kind == "crowded out":
        monkeypatch.setattr(archive, "CACHED_INVESTIGATIONS", 1)
        monkeypatch.setattr(workers, "SWEEPS_TO_FORGET", 100)
    else:
        monkeypatch.setattr(workers, "SWEEPS_TO_FORGET", 10**6)
    (tmp_path / "named.yaml").write_text(RULES)
    holder, other = connect(rules=tmp_path / "named.yaml"), connect()
    marker = bytes(secrets.choice(b"bcdfghjklm") for _ in range(12))

    def talk():
        said = f"Ann {marker.decode()}"
        if kind == "open case":
            case = {"topic": said, "unknowns": [f"Where is {said}?"]}
            id = holder.post("/v1/cases", json=case).json()["id"]
        else:
            id = holder.post("/v1/investigations", json={"rulebook": "named"}).json()["id"]
        for number in (1, 2, 3):
            reply(holder, f"/v1/investigations/{id}", number, said)
        holder.get(f"/interviews/{id}/answers")
        return f"/v1/investigations/{id}"

    path = talk()
    assert holders(marker)
    holder.post("/v1/cases", json={"topic": "Another"})
    assert other.delete(path).status_code == 204
    eventually(lambda: not holders(marker))


def test_a_process_that_had_it_is_ended_and_one_that_did_not_is_kept(connect):
    holder, other = connect(), connect()
    holder.post("/v1/check", json=TRIP)
    before = set(psutil.Process().children(recursive=True))
    id = holder.post("/v1/investigations", json=OWN).json()["id"]
    (process,) = set(psutil.Process().children(recursive=True)) - before
    other.delete(f"/v1/investigations/{id}")
    eventually(lambda: not is_alive(process))
    assert holder.app.state.workers._pools[Lane.ANALYSIS].all()


def test_a_bad_move_tells_nothing_of_what_is_deleted_even_before_a_sweep(connect, monkeypatch):
    monkeypatch.setattr(workers, "SWEEP_SECONDS", 600)
    holder, other = connect(), connect()
    path = "/v1/investigations/" + holder.post("/v1/investigations", json=TRIP).json()["id"]
    other.delete(path)
    for move in ({"back": True}, {"facts": {"colour": 1}}, {"text": "no"}):
        assert holder.post(f"{path}/replies", json={"turn_number": 1, **move}).status_code == 404
