"""Other programs' snapshots: what is accepted, and how the rest is refused."""

import copy
import json
from datetime import date
from importlib.resources import files
from types import MappingProxyType

import pytest
from jsonschema import Draft202012Validator

from askfirst.assessment import assess, digest
from askfirst.assessment.report import MAX_HISTORY
from askfirst.assessment.validation import MAX_NODES
from askfirst.errors import InputError
from tests.assessment.graphs import snapshot

SCHEMA = json.loads((files("askfirst") / "schemas/snapshot.schema.json").read_text())
NODE = {"id": "a", "kind": "observation", "label": "A", "description": "", "status": "known"}
LINKS = {"evidenceIds": ["x"], "dependsOn": ["y"], "affects": ["z"]}
META = {"isTerminal": True, "hasUnresolvedUnknowns": True}
FULL = {
    "situationGraph": {
        "nodes": [NODE | LINKS | {"confidence": "high"}],
        "resolvedNodeIds": ["b"],
        "activeUnknownNodeId": "b",
    },
    "selectedQuestion": {"nodeId": "a", "question": "Well?", "reason": "To know."},
    "diagnostics": {"reasoningPattern": "why", "nodeCount": 40, "edgeCount": 7},
    "facilitatorView": {"_meta": META | {"totalObservations": 9, "unresolvedUnknownsCount": 9}},
    "narrative": {"summary": "So far."},
}


def paths(value, above=()):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield (*above, key)
        yield from paths(value[key], (*above, key))


def with_value(path, value):
    changed = holder = copy.deepcopy(FULL)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return changed


def message(*arguments, **options):
    with pytest.raises(InputError) as caught:
        assess(*arguments, **options)
    return str(caught.value)


def test_a_wrong_type_is_refused_by_name_exactly_where_the_schema_refuses_it():
    Draft202012Validator.check_schema(SCHEMA)
    validator = Draft202012Validator(SCHEMA)
    for path in paths(FULL):
        name = "snapshot" + "".join(f"[{k}]" if isinstance(k, int) else f".{k}" for k in path)
        for value in ("text", "", 3, 0.5, True, False, None, [], [1], {}):
            changed = with_value(path, value)
            if validator.is_valid(changed):
                assert assess(changed, [changed], version="v0.2")["version"] == "v0.2"
            else:
                assert message(changed).startswith(name)


@pytest.mark.parametrize(
    ("bad", "said"),
    [
        ([], " must be an object, not a list."),
        (None, " must be an object, not null."),
        ({}, ".situationGraph is required."),
        ({"situationGraph": {}}, ".situationGraph.nodes is required."),
        (
            snapshot("o", n0={"id": 7}),
            ".situationGraph.nodes[0].id must be a string, not a number.",
        ),
        (snapshot("oo", n1={"kind": None}), ".situationGraph.nodes[1].kind is required."),
        (snapshot("o", summary=b""), ".narrative.summary must be a string, not bytes."),
    ],
)
def test_an_error_says_which_snapshot_and_field(bad, said):
    assert message(bad) == f"snapshot{said}"
    assert message(FULL, [FULL, bad]) == f"history[1]{said}"


def test_a_repeated_id_is_refused_even_on_an_empty_node():
    assert message(snapshot("ooo", n2={"id": "n1", "label": ""})) == (
        "snapshot.situationGraph.nodes[2].id repeats the id 'n1' of nodes[1]."
    )


def test_bad_arguments_are_named():
    assert message(FULL, FULL) == "history must be a list, not an object."
    assert message(FULL, version="0.2") == "version='0.2' is not one of v0.1, v0.2."
    assert message(FULL, version=[]).startswith("version=[]")
    assert message(FULL, now="noon") == "now='noon' is not a datetime."
    assert message(FULL, now=date(2030, 1, 1)).startswith("now=")


def test_only_ids_and_kinds_are_needed_and_anything_unknown_is_accepted():
    nodes = ({"id": "a", "kind": "hunch"}, {"id": "b", "kind": "hunch", "status": "odd", "x": 1})
    found = assess(MappingProxyType({"situationGraph": {"nodes": nodes}, "mine": object()}))
    assert found["phase"]["evidence"]["observationDensity"] == 2


def test_the_nodes_win_over_diagnostics_and_meta():
    bare = {key: FULL[key] for key in ("situationGraph", "selectedQuestion", "narrative")}
    assert digest(FULL) == digest(bare | {"diagnostics": {"reasoningPattern": "why"}})


def test_limits_are_inclusive_and_stated():
    ids = ("situationGraph", "resolvedNodeIds")
    assert digest(with_value(ids, ["a"] * MAX_NODES)).resolved == {"a"}
    assert SCHEMA["$defs"]["ids"]["maxItems"] == MAX_NODES
    assert message(with_value(("situationGraph", "nodes"), [NODE] * (MAX_NODES + 1))) == (
        "snapshot.situationGraph.nodes has 100,001 entries; the limit is 100,000."
    )
    history = [{"situationGraph": {"nodes": []}}] * MAX_HISTORY
    assert assess(FULL, history)["progress"]["evidence"]["turnCount"] == MAX_HISTORY + 1
    assert message(FULL, [*history, FULL]) == "history has 10,001 snapshots; the limit is 10,000."
