import json
import random

import pytest

from askfirst import Engine, InputError, Rulebook, RuntimeConfig, assess

TOPIC = "Why are complaints up?"
ASKING = RuntimeConfig(ask_serving_enabled=True)
FIRST = {
    "observations": [
        {"id": "rise", "label": "Complaints doubled in March", "quote": "they doubled in March"},
        {"id": "hunch", "label": "The new courier is slow", "status": "provisional"},
    ],
    "unknowns": [
        {"id": "cause", "label": "the main cause", "dependsOn": ["kind"]},
        {"id": "kind", "label": "What are the complaints about?", "affects": ["hunch"]},
        {"id": "where", "label": "the regions affected"},
    ],
}


@pytest.fixture
def case():
    case = Engine(ASKING).open(TOPIC)
    case.note(**FIRST)
    return case


def nodes(case):
    return {node["id"]: node for node in case.snapshots[-1]["situationGraph"]["nodes"]}


def test_it_opens_by_asking_what_is_known_and_the_first_notes_take_over():
    case = Engine(ASKING).open(TOPIC)
    assert case.turn.question.text == "What do you know so far about “Why are complaints up”?"
    assert (case.title, case.origin, [*nodes(case)]) == (TOPIC, "open", ["topic"])
    turn = case.note(**FIRST)
    assert [*nodes(case)] == ["rise", "hunch", "cause", "kind", "where"]
    assert (turn.question.slot, turn.question.text) == ("kind", "What are the complaints about?")
    assert turn.question.why == "“The new courier is slow” and 1 other thing depend on this."


def test_it_ends_with_a_summary_that_keeps_stated_from_supposed_and_proves_nothing(case):
    assert (
        case.reply("Late parcels").question.text == "What can you tell me about “the main cause”?"
    )
    turn = case.note(resolved={"cause": {"label": "the courier", "confidence": 0.3}, "where": 3})
    assert (turn.terminal, turn.family, turn.behaviour) == ("REFUSED", "unproven", "conclude")
    assert (turn.answers, turn.reasons, turn.explanation) == ((), (), ())
    assert turn.message.splitlines() == [
        "Summary: Why are complaints up?",
        "Stated:",
        "  - Complaints doubled in March (“they doubled in March”)",
        "  - What are the complaints about: Late parcels",
        "  - the regions affected: 3",
        "Only supposed:",
        "  - The new courier is slow",
        "  - the main cause: the courier",
        "This is a record of what was said. Nothing was checked.",
    ]
    assert case.note(unknowns=["Since when?"]).question.slot == "u1"


def test_a_case_resumes_whole_in_another_engine(tmp_path):
    config = RuntimeConfig(ask_serving_enabled=True, data_dir=tmp_path)
    with Engine(config) as first, Engine(config) as second:
        case, twin = first.open(TOPIC), Engine(ASKING).open(TOPIC)
        for each in (case, twin):
            each.note(**FIRST)
            each.reply("why?")
            each.reply("Late parcels")
            each.note(["It rained"])
        resumed = second.resume(case.id)
        assert resumed.export() == case.export()
        turn, expected = resumed.note(["It snowed"]), twin.note(["It snowed"])
        assert turn.question.slot == "where"
        assert turn.message == expected.message
        assert turn.assessment["progress"] == expected.assessment["progress"]
        assert first.resume(case.id).turn == turn


def test_a_note_is_safe_to_retry(case):
    turn = case.note(["It rained"], turn_number=2)
    assert case.note(["It rained"], turn_number=2) == turn
    with pytest.raises(InputError, match="Another reply took turn 2"):
        case.note(["It snowed"], turn_number=2)


def test_an_unknown_is_asked_twice_at_most_and_stays_open(case):
    turns = [case.turn, *(case.note([f"Remark {n}"]) for n in range(6))]
    slots = [turn.question and turn.question.slot for turn in turns]
    assert slots == ["kind", "kind", "cause", "cause", "where", "where", None]
    assert not any(turn.assessment["progress"]["evidence"]["repeatedNodeIds"] for turn in turns)
    assert (turns[2].behaviour, turns[-1].behaviour) == ("move_on", "conclude_partly")
    assert turns[3].assessment["progress"]["value"] == "stalled"
    assert len(turns[-1].narrative["open"]) == 3
    assert len(case.note(resolved={"kind": "Late parcels"}).narrative["open"]) == 2


def test_what_is_no_response_uses_up_no_try(case):
    moves = [lambda: case.note(["More"], aside=True), lambda: case.tell("And more")]
    moves += [lambda: case.reply("why?"), lambda: case.set_language("en-GB"), case.back]
    assert {move().question.slot for move in moves * 3} == {"kind"}
    assert len(case.turn.narrative["stated"]) == 4


@pytest.mark.parametrize("reply", ["I don't know", "no idea, sorry", "skip", None])
def test_not_knowing_resolves_nothing(case, reply):
    turn = case.reply(reply)
    assert (turn.behaviour, turn.question.slot) == ("move_on", "cause")
    assert nodes(case)["kind"]["status"] == "unknown"


@pytest.mark.parametrize(
    ("reply", "where"),
    [
        ("Late parcels, since May", "stated"),
        ("no", "stated"),
        (False, "stated"),
        ("Maybe late parcels", "supposed"),
        ("I don't know, but it could be the packing", "supposed"),
        ("Late parcels?", "supposed"),
        ("Peut-être les colis", "supposed"),
    ],
)
def test_a_hedged_reply_is_only_supposed(case, reply, where):
    assert case.reply(reply).narrative[where][-1].startswith("What are the complaints about: ")


def test_a_case_in_another_language():
    case = Engine(ASKING).open("Las quejas", language="es")
    case.note(unknowns=["la causa", "la fecha"])
    assert case.reply("no sé").question.slot == "u2"
    assert "Solo supuesto:\n  - la fecha: quizás en marzo" in case.reply("quizás en marzo").message
    assert case.set_language("en").message.startswith("Summary: Las quejas")


@pytest.mark.parametrize(
    "mend",
    [
        lambda case: case.note([{"id": "found:kind", "label": "Broken parcels"}]),
        lambda case: case.note(resolved={"kind": "Broken parcels"}),
        lambda case: case.revise("found:kind", "Broken parcels"),
        lambda case: case.remove("found:kind"),
        lambda case: case.back(),
    ],
)
def test_nothing_is_concluded_over_a_contradiction(case, mend):
    case.note(resolved={"kind": "Late parcels", "cause": "Rain", "where": "North"})
    case.note(contradicted=["kind"])
    turn = case.turn
    assert (turn.terminal, turn.behaviour) == ("CONTRADICTION_DETECTED", "resolve_conflict")
    assert [each.slot for each in turn.conflict] == ["found:kind"]
    assert "Late parcels" not in " ".join(turn.narrative["stated"])
    assert not mend(case).conflict


def test_new_words_for_an_observation_do_not_keep_its_quotation(case):
    case.note(
        [{"id": "rise", "label": "Complaints tripled"}, {"id": "hunch", "affects": ["cause"]}]
    )
    assert case.turn.narrative["stated"] == ["Complaints tripled"]
    assert case.turn.narrative["supposed"] == ["The new courier is slow"]


@pytest.mark.parametrize(
    ("notes", "said"),
    [
        ({"observations": "text"}, "observations must be a list"),
        ({"observations": [{"label": "x", "depends_on": []}]}, r"observations\[0\] cannot have"),
        ({"observations": [{"label": "x", "status": "hunch"}]}, "status must be"),
        ({"observations": [{"label": "x", "confidence": 80}]}, "from 0 to 1"),
        ({"observations": [{"label": "x", "affects": ["typo"]}]}, "'typo'"),
        ({"observations": [{"id": "kind", "label": "x"}]}, "already the id of an unknown"),
        ({"observations": ["\ud800"]}, "surrogate"),
        ({"unknowns": [{"id": "gap"}]}, "needs a label"),
        ({"unknowns": [" "]}, "is empty"),
        ({"unknowns": [{"id": "a", "label": "x"}] * 2}, "twice"),
        ({"unknowns": ["x" * 10_001]}, "limit is 10,000"),
        ({"unknowns": ["x"] * 999}, "may have 1,000"),
        ({"unknowns": ["x" * 9_000] * 30}, "250,000 characters"),
        ({"observations": ["fine"], "resolved": {"typo": "x"}}, "resolved names 'typo'"),
        ({"resolved": {"rise": "x"}}, "not an unknown"),
        ({"resolved": {"kind": None}}, r"resolved\['kind'\]"),
        ({"resolved": ["kind"]}, "resolved must be an object"),
        ({"contradicted": "rise"}, "must be a list"),
        ({"contradicted": ["kind"]}, "Nothing was found"),
        ({"withdrawn": ["typo"]}, "withdrawn names"),
    ],
)
def test_bad_notes_are_an_error_and_no_turn(case, notes, said):
    before = case.export()
    with pytest.raises(InputError, match=said):
        case.note(**notes)
    assert case.export() == before


def test_notes_and_facts_are_not_mixed_up(case):
    with pytest.raises(InputError, match="Only an open case"):
        Engine().start(Rulebook.example("support-triage")).note(["x"])
    with pytest.raises(InputError, match="no facts"):
        case.tell({"kind": "x"})
    assert case.alternatives() == []
    assert case.mermaid().count("-->") == 2


def test_with_the_gate_off_no_question_is_worded_anywhere(tmp_path):
    with Engine(RuntimeConfig(ask_serving_enabled=True, data_dir=tmp_path)) as engine:
        case = engine.open(TOPIC)
        turns = [case.turn, case.note(**FIRST), case.skip(), case.skip(), case.skip()]
        case.note(unknowns=["Since when?"])
    with Engine(RuntimeConfig(data_dir=tmp_path)) as engine:
        case = engine.resume(case.id)
        seen = [case.export(), case.answers, case.mermaid(), case.at(2)]
        assert (case.turn.terminal, case.turn.question) == ("REFUSED", None)
        assert "Asking is off" in case.turn.message
        with pytest.raises(InputError, match="Asking is off"):
            case.reply("March")
        assert case.note(resolved={"u1": "March"}).narrative["stated"][-1] == "Since when: March"
    for text in ("Since when?", *(turn.question.text for turn in turns[:-1])):
        assert text not in json.dumps(seen, ensure_ascii=False)
    assert "Since when?" in "".join(
        f.read_text() for f in tmp_path.glob("teaching/questions/*.json")
    )


def test_a_spanish_question_loses_both_of_its_marks():
    case = Engine().open("Quejas", language="es")
    case.note(unknowns=["¿Desde cuándo?", "¿Dónde?"])
    assert case.note(resolved={"u1": "Marzo"}).narrative["stated"] == ["Desde cuándo: Marzo"]
    assert "¿" not in str([case.export(), case.answers])


def hanging_on(graph, id):
    """Every unresolved node that depends on this one, by brute force."""
    found = {id}
    for _ in graph:
        for key, node in graph.items():
            linked = found & {*node["dependsOn"]} or any(key in graph[f]["affects"] for f in found)
            if linked and node["status"] != "resolved":
                found.add(key)
    return len(found)


@pytest.mark.parametrize("seed", range(40))
def test_it_asks_about_the_unknown_that_most_else_hangs_on(seed):
    rng = random.Random(seed)
    ids = [f"n{n}" for n in range(rng.randint(2, 9))]
    drawn = [
        {"id": id, "label": "x"}
        | {link: rng.sample(ids, rng.choice([0, 0, 1, 2])) for link in ("dependsOn", "affects")}
        for id in ids
    ]
    case = Engine(ASKING).open(TOPIC)
    turn = case.note(drawn[: len(ids) // 3], drawn[len(ids) // 3 :])
    while turn.question:
        graph = nodes(case)
        askable = [
            id for id, n in graph.items() if n["status"] == "unknown" and "setAside" not in n
        ]
        assert hanging_on(graph, turn.question.slot) == max(hanging_on(graph, id) for id in askable)
        assert turn.question.slot not in turn.assessment["progress"]["evidence"]["repeatedNodeIds"]
        turn = rng.choice([case.skip, case.note, lambda: case.reply("Found it")])()
        *history, snapshot = case.snapshots
        assert assess(snapshot, history, version="v0.2")["progress"] == turn.assessment["progress"]
        assert (
            turn.behaviour in turn.assessment["behaviourReadiness"]["evidence"]["preconditionsMet"]
        )
