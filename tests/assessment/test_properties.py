"""What holds of every assessment, on random conversations."""

import copy
import json
import subprocess
import sys
from datetime import UTC, datetime
from functools import cache
from importlib.resources import files

import pytest
from jsonschema import Draft202012Validator

from askfirst.assessment import BEHAVIOURS, Trail, assess, assess_trail, digest
from tests.assessment import twin
from tests.assessment.graphs import conversations, snapshot

NOW = datetime(2030, 1, 2, 3, 4, 5, tzinfo=UTC)
ORDER = ["low", "medium", "high"]


def assessed(turns, version="v0.2"):
    return assess(turns[-1], turns[:-1], version=version, now=NOW)


@cache
def assessments():
    return [assessed(turns) for turns in conversations()]


def dimensions(assessment):
    return {key: part for key, part in assessment.items() if isinstance(part, dict)}


def schema(version):
    return json.loads((files("askfirst") / f"schemas/assessment-{version}.schema.json").read_text())


@pytest.mark.parametrize("version", ["v0.1", "v0.2"])
def test_values_and_evidence_agree_with_the_naive_twin(version):
    for turns in conversations():
        found = assessed(turns, version)
        got = {key: (part["value"], part["evidence"]) for key, part in dimensions(found).items()}
        assert got == twin.expected(turns, version), turns


def test_the_conversations_reach_every_value_in_the_schema():
    for key, part in schema("v0.2")["properties"].items():
        if "properties" in part:
            reached = {found[key]["value"] for found in assessments()}
            assert reached == set(part["properties"]["value"]["enum"])


@pytest.mark.parametrize("version", ["v0.1", "v0.2"])
def test_output_has_exactly_the_shape_of_its_schema(version):
    Draft202012Validator.check_schema(schema(version))
    validator = Draft202012Validator(schema(version))
    for turns in conversations()[:200]:
        found = assessed(turns, version)
        assert found == json.loads(json.dumps(found))
        validator.validate(found)
    assert not validator.is_valid(found | {"advice": "ask"})


def test_v0_1_is_the_default_and_v0_2_keeps_its_three_dimensions():
    for turns, later in zip(conversations()[:300], assessments(), strict=False):
        first = assess(turns[-1], turns[:-1])
        assert (first["version"], later["version"]) == ("v0.1", "v0.2")
        assert first["phase"] == later["phase"]
        for key in ("progress", "conversationHealth"):
            assert first[key]["evidence"] == later[key]["evidence"]
        confidences = [part["confidence"] for part in dimensions(first).values()]
        assert first["confidence"] == min(confidences, key=ORDER.index)


def test_confidence_follows_from_signals_and_null_evidence():
    for found in assessments():
        parts = dimensions(found).values()
        for part in parts:
            signals, nulls = len(set(part["signals"])), [*part["evidence"].values()].count(None)
            assert signals == len(part["signals"]) >= 1
            level = 0 if part["value"] == "cannot_determine" else (nulls <= 1)
            level += level and signals >= 2 and nulls == 0
            assert part["confidence"] == ORDER[level]
        assert found["confidence"] == min((part["confidence"] for part in parts), key=ORDER.index)


def test_no_words_of_the_snapshot_are_quoted_or_matter():
    for turns, found in zip(conversations()[:300], assessments(), strict=False):
        assert "SECRET" not in json.dumps(found)
        assert assessed(json.loads(json.dumps(turns).replace("SECRET", "solved"))) == found


def test_signals_prescribe_no_behaviour():
    signals = {text for a in assessments() for p in dimensions(a).values() for text in p["signals"]}
    assert {word.strip(".,") for text in signals for word in text.split()}.isdisjoint(BEHAVIOURS)


def test_input_is_not_changed_and_output_shares_nothing():
    for turns in conversations()[:200]:
        before, trail = copy.deepcopy(turns), Trail()
        for turn in turns[:-1]:
            trail = trail.after(digest(turn, trusted=True))
        present = digest(turns[-1], trusted=True)
        for part in dimensions(assess_trail(trail.after(present), version="v0.2")).values():
            for value in part["evidence"].values():
                if isinstance(value, list | dict):
                    value.clear()
        assert assess_trail(trail.after(present), version="v0.2", now=NOW) == assessed(turns)
        assert turns == before


def test_a_digest_and_a_trail_cannot_be_changed():
    for shared, field in ((digest(snapshot("o")), "known"), (Trail(), "turns")):
        with pytest.raises(AttributeError):
            setattr(shared, field, 9)


def test_now_fixes_the_time_and_otherwise_the_clock_is_read_in_utc():
    assert assess(snapshot("o"), now=NOW)["assessedAt"] == "2030-01-02T03:04:05+00:00"
    before = datetime.now(UTC)
    assert (
        before <= datetime.fromisoformat(assess(snapshot("o"))["assessedAt"]) <= datetime.now(UTC)
    )


def test_importing_it_loads_no_other_layer_and_no_library():
    script = (
        "import sys; before = set(sys.modules); from askfirst import assess;"
        "print(*(m for m in set(sys.modules) - before"
        " if m.split('.')[0] not in sys.stdlib_module_names))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    outside = {name for name in loaded if not name.startswith("askfirst.assessment")}
    assert outside == {"askfirst", "askfirst.errors"}
