"""A document stored as a change reads back to the letter, and the change is small."""

import json
import random

import pytest

from askfirst.errors import InputError
from askfirst.storage.deltas import Link, diff, pack, unpack

SCALARS = [None, True, False, 0, 1, 1.0, 0.0, -0.0, 10**30, "", "a", "b", "c", "\0\ud800🍎"]


class Text(str):
    pass


def anything(rng, depth=3):
    kind = rng.random() if depth else 0
    if kind < 0.4:
        return rng.choice([*SCALARS, Text("a")])
    if kind < 0.7:
        items = [anything(rng, depth - 1) for _ in range(rng.randrange(7))]
        return tuple(items) if kind < 0.43 else items
    return {rng.choice("abcde"): anything(rng, depth - 1) for _ in range(rng.randrange(5))}


def edited(rng, value):
    """Much the same value, with parts added, dropped, moved, repeated and changed."""
    if rng.random() < 0.1:
        return anything(rng)
    if not isinstance(value, dict | list) or rng.random() < 0.2:
        return value
    pairs = list(value.items() if isinstance(value, dict) else (("", item) for item in value))
    pairs = [(key, edited(rng, item)) for key, item in pairs if rng.random() > 0.05]
    for _ in range(rng.randrange(2)):
        more = rng.choice([*pairs, (rng.choice("abcdef"), anything(rng, 2))])
        pairs.insert(rng.randint(0, len(pairs)), more)
    if rng.random() < 0.1:
        rng.shuffle(pairs)
    return dict(pairs) if isinstance(value, dict) else [item for _, item in pairs]


@pytest.mark.parametrize("seed", range(4))
def test_every_document_of_a_chain_reads_back_as_the_same_text(seed):
    rng = random.Random(seed)
    for _ in range(100):
        written, read = [Link()], [Link()]
        document = {"one": anything(rng), "many": [anything(rng) for _ in range(8)]}
        for _ in range(8):
            stored, link = pack(rng.choice([written, read])[-1], document)
            read.append(unpack(read[-1], json.loads(json.dumps(stored))))
            written.append(link)
            assert json.dumps(read[-1].document) == json.dumps(document)
            document = {key: edited(rng, value) for key, value in document.items()}
        assert json.dumps([a.document for a in read]) == json.dumps([a.document for a in written])


def test_a_change_to_a_long_list_or_object_does_not_grow_with_it():
    nodes = [{"id": f"node {number}", "status": "unknown"} for number in range(5000)]
    later = json.loads(json.dumps(nodes))
    later[1000]["status"] = "resolved"
    later.insert(2000, {"id": "new"})
    later.append(later.pop(10))
    del later[3000]
    assert len(json.dumps(diff(nodes, later))) < 200
    before, after = ({node["id"]: 1 for node in nodes[at:][:900]} for at in (0, 1))
    assert diff(before, after) == {"node 0": [], "node 900": [1]}


def test_a_newer_or_damaged_turn_is_an_error():
    with pytest.raises(InputError, match="newer askfirst"):
        unpack(Link(), {"format": 3})
    _, first = pack(Link(), {"a": 1})
    _, other = pack(Link(), {"a": 3})
    change = pack(first, {"a": 2})[0]["change"]
    for before, damaged in [(first, change[:-4]), (first, "?"), (Link(), change), (other, change)]:
        with pytest.raises(InputError, match="damaged"):
            unpack(before, {"format": 2, "change": damaged})
