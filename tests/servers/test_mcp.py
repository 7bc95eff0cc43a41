"""The SDK's own client, talking to `askfirst mcp` in a child process."""

import re
import sys
from contextlib import asynccontextmanager

import pytest
from mcp import Client, MCPError, StdioServerParameters, types

from askfirst.surfaces.mcp.interview import MAX_ROUNDS
from tests.investigation.test_going_back import KIDS
from tests.servers.running import RULEBOOKS, environment

pytestmark = pytest.mark.anyio
TRIP = {"rulebook": "trip"}


@pytest.fixture(scope="module")
def anyio_backend():
    return "asyncio"


@asynccontextmanager
async def connected(data_dir, *flags, **options):
    server = StdioServerParameters(
        command=sys.executable,
        args=["-m", "askfirst", "mcp", "--rules", str(RULEBOOKS), *flags],
        env=environment(data_dir=data_dir),
    )
    async with Client(server, **options) as client:
        yield client


class User:
    """Fills in each form with the next of its answers, and keeps the forms."""

    def will(self, *answers):
        self.answers, self.forms = list(answers), []

    async def __call__(self, context, form):
        self.forms.append(form)
        answer = self.answers.pop(0)
        if isinstance(answer, types.ElicitResult):
            return answer
        return types.ElicitResult(action="accept", content={"answer": answer})


user = User()


@pytest.fixture(scope="module", params=["2026-07-28", "legacy"])
async def assistant(request, tmp_path_factory):
    """A client with forms, on each generation of the protocol."""
    mode = "legacy" if request.param == "legacy" else "auto"
    folder = tmp_path_factory.mktemp("mcp")
    async with connected(folder, "--ask", mode=mode, elicitation_callback=user) as client:
        assert (client.protocol_version == "2026-07-28") == (mode == "auto")
        yield client


async def call(client, tool, /, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return result.structured_content


async def complaint(client, tool, /, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error
    return result.content[0].text


def values(turn):
    return [answer.get("exact", answer["value"]) for answer in turn["answers"]]


async def test_every_tool_is_listed_with_its_types(assistant):
    tools = (await assistant.list_tools()).tools
    assert {tool.name for tool in tools} == {
        *("solve", "start_investigation", "reply", "get_investigation", "interview"),
        *("alternatives", "complete_call", "verify", "open_case", "note"),
        *("assess", "advise", "list_rulebooks", "describe_rulebook", "check_rulebook"),
        "diff_rulebooks",
    }
    for tool in tools:
        assert tool.input_schema["type"] == tool.output_schema["type"] == "object"
        assert len(tool.description) <= 2048, "some clients cut a description off there"


async def test_the_rulebooks_that_solve_teaches_are_sound_and_work(assistant):
    (solve,) = [tool for tool in (await assistant.list_tools()).tools if tool.name == "solve"]
    bill, farm = re.findall("```yaml\n(.*?)```", solve.description, re.DOTALL)
    facts = {"bill": 100.1, "diners": 3, "member": True}
    asked = await call(assistant, "solve", rules=bill, facts=facts)
    assert asked["question"]["slot"] == "day"
    settled = await call(assistant, "solve", rules=bill, facts=facts | {"day": "weekday"})
    assert values(settled) == ["3003/100"]
    assert values(await call(assistant, "solve", rules=farm, facts={"heads": 9, "legs": 26})) == [
        "4"
    ]
    for rules in (bill, farm):
        assert (await call(assistant, "check_rulebook", rules=rules))["findings"] == []


async def test_errors_say_how_to_mend_the_call(assistant):
    misspelt = "facts: {price: {type: number}}\nrules: {total: prise * 2}\ngoal: total"
    assert re.search("line 2.*prise.*price", await complaint(assistant, "solve", rules=misspelt))
    assert "fact: there is no such field" in await complaint(assistant, "solve", **TRIP, fact={})
    assert "trip" in await complaint(assistant, "describe_rulebook", name="../trip")
    assert "id goes alone" in await complaint(assistant, "interview", id="a", facts={})
    with pytest.raises(MCPError, match="no such tool"):
        await assistant.call_tool("guess", {})


async def test_an_assistant_relays_an_interview(assistant):
    assert "trip" in str(await call(assistant, "list_rulebooks"))
    assert len((await call(assistant, "describe_rulebook", name="trip"))["facts"]) == 2
    id = (await call(assistant, "start_investigation", **TRIP))["id"]
    await call(assistant, "reply", id=id, turn_number=1, value="yes")
    assert "took turn 1" in await complaint(assistant, "reply", id=id, turn_number=1, value="no")
    assert values((await call(assistant, "reply", id=id, turn_number=2, value=9))["turn"]) == ["5"]
    *history, snapshot = (await call(assistant, "get_investigation", id=id))["snapshots"]
    assessment = await call(assistant, "assess", snapshot=snapshot, history=history)
    assert assessment["phase"]["value"] == "concluding"


async def test_an_assistant_learns_that_it_is_going_in_circles(assistant):
    nodes = [
        {"id": "a", "kind": "observation", "status": "resolved"},
        {"id": "b", "kind": "unknown"},
    ]
    notes = {"situationGraph": {"nodes": nodes}, "selectedQuestion": {"nodeId": "b"}}
    advice = await call(assistant, "advise", snapshot=notes, history=[notes, notes])
    assert (advice["assessment"]["progress"]["value"], advice["behaviour"]) == (
        "looping",
        "move_on",
    )


async def test_an_interview_by_forms_asks_again_when_a_reply_does_not_fit(assistant):
    user.will("Yes", "400", "eleven")
    assert values((await call(assistant, "interview", **TRIP))["turn"]) == ["5"]
    assert user.forms[0].requested_schema["properties"]["answer"]["enum"] == ["Yes", "No"]
    assert "120" in user.forms[2].message


@pytest.mark.parametrize(
    ("goal", "answer", "expected"),
    [
        ("weight_too", "0.1000000000000000001", "3000000000000000003/10000000000000000000"),
        ("year_born", "1999-12-31", "1999"),
        ("large", "Large", True),
        ("floor_too", "2", "2"),
        ("packed", ["map", "rope"], "2"),
        ("packed", ["None of these"], "0"),
    ],
)
async def test_each_type_has_a_form(assistant, goal, answer, expected):
    user.will(answer)
    progress = await call(assistant, "interview", rulebook="every-type", goal=goal)
    assert values(progress["turn"]) == [expected]


@pytest.mark.parametrize("unsure", ["", types.ElicitResult(action="decline")], ids=str)
async def test_an_empty_or_declined_form_is_i_dont_know(assistant, unsure):
    user.will("Yes", unsure)
    turn = (await call(assistant, "interview", **TRIP))["turn"]
    assert (turn["behaviour"], turn["goals"][0]["possible"]) == ("conclude_partly", [5, 8])


async def test_a_cancelled_interview_can_be_carried_on(assistant):
    user.will("Yes", types.ElicitResult(action="cancel"), "30")
    paused = await call(assistant, "interview", **TRIP)
    assert paused["turn"]["question"]["slot"] == "age"
    assert values((await call(assistant, "interview", id=paused["id"]))["turn"]) == ["8"]


async def test_an_interview_longer_than_a_client_allows_one_call_still_ends(assistant):
    names = [f"n{number}" for number in range(MAX_ROUNDS + 2)]
    facts = ", ".join(f"{name}: {{type: integer}}" for name in names)
    user.will(*["2"] * len(names))
    rules = f"facts: {{{facts}}}\nrules: {{total: {' + '.join(names)}}}\ngoal: total"
    progress = await call(assistant, "interview", rules=rules)
    if assistant.protocol_version == "2026-07-28":
        assert len(user.forms) == MAX_ROUNDS
        progress = await call(assistant, "interview", id=progress["id"])
    assert values(progress["turn"]) == [str(2 * len(names))]


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_a_client_without_forms_gets_the_question_as_text(tmp_path, mode):
    async with connected(tmp_path, "--ask", mode=mode) as client:
        result = await client.call_tool("interview", TRIP)
    assert "Prithee, are you in the club?" in result.content[1].text
    assert result.structured_content["id"] in result.content[1].text


async def test_with_the_gate_off_no_tool_words_a_question(tmp_path):
    faulty = (RULEBOOKS / "trip.yaml").read_text().replace("integer", "integre")
    user.will()
    async with connected(tmp_path, elicitation_callback=user) as client:
        assert "without --ask" in client.instructions
        id = (await call(client, "interview", **TRIP))["id"]
        served = [
            await call(client, "solve", **TRIP, facts={"member": True}),
            await call(client, "get_investigation", id=id),
            await call(client, "describe_rulebook", name="trip"),
            await call(client, "check_rulebook", rules=faulty),
            await complaint(client, "solve", rules=faulty),
            await complaint(client, "solve", **TRIP, ask=True),
            await complaint(client, "reply", id=id, turn_number=1, value=True),
        ]
    assert not re.search("Prithee|Forsooth", str(served))
    assert user.forms == []


async def test_a_form_offers_the_bands_and_takes_a_bound(assistant):
    user.will("Yes", "under 15", "no")
    result = await call(assistant, "interview", **TRIP)
    assert values(result["turn"]) == ["8"]
    hint = user.forms[1].requested_schema["properties"]["answer"]["description"]
    assert "under 12 years; 12 years or more" in hint
    assert "Is it under 12 years?" in user.forms[2].message


async def test_alternatives_come_nearest_first(assistant):
    facts = {"member": True, "age": 14}
    started = await call(assistant, "start_investigation", rulebook="trip", facts=facts)
    found = (await call(assistant, "alternatives", id=started["id"]))["alternatives"]
    assert [(each["facts"], values(each)) for each in found] == [
        ({"age": 11}, ["5"]),
        ({"member": False}, ["20"]),
    ]


async def test_only_the_tools_that_write_nothing_say_that_they_are_read_only(tmp_path):
    def stored():
        files = (file for file in tmp_path.rglob("*") if file.is_file())
        return {file: file.read_bytes() for file in files if not file.name.endswith("-shm")}

    notes = {"snapshot": {"situationGraph": {"nodes": []}}}
    async with connected(tmp_path, "--ask") as client:
        known = {"id": (await call(client, "start_investigation", **TRIP))["id"]}
        case = {"id": (await call(client, "open_case", topic="Why?"))["id"]}
        calls = {
            "complete_call": {"schema": {"required": ["to"]}},
            "verify": TRIP | {"claim": "member"},
            "open_case": {"topic": "Why not?"},
            "note": case | {"observations": ["It rained"]},
            "solve": TRIP | {"facts": {"member": True}},
            "start_investigation": TRIP,
            "reply": known | {"turn_number": 1, "value": True},
            "get_investigation": known,
            "alternatives": known,
            "interview": TRIP,
            "assess": notes,
            "advise": notes | {"outcome": "fact_given"},
            "list_rulebooks": {},
            "describe_rulebook": {"name": "trip"},
            "check_rulebook": TRIP,
            "diff_rulebooks": {"old": TRIP, "new": {"rules": "facts: {x: integer}\ngoal: x"}},
        }
        for tool in (await client.list_tools()).tools:
            hints, states = tool.annotations, [stored()]
            for _ in range(2):
                await call(client, tool.name, **calls[tool.name])
                states.append(stored())
            assert hints.read_only_hint == (states[0] == states[1]), tool.name
            assert hints.idempotent_hint == (states[1] == states[2]), tool.name
            assert not hints.open_world_hint


async def test_the_text_alone_is_enough_to_lead_an_interview(assistant):
    async def text(tool, **arguments):
        (block,) = (await assistant.call_tool(tool, arguments)).content
        assert len(block.text.splitlines()) <= 6
        return block.text

    said = await text("start_investigation", **TRIP)
    for slot, value in [("member", "yes"), ("age", "9")]:
        assert said.startswith("QUESTION_NEEDED: ")
        assert f"Slot: {slot} " in said
        id, number = re.search(r'id "(\w+)", turn_number (\d+)', said).groups()
        said = await text("reply", id=id, turn_number=int(number), value=value)
    assert re.match(r"ANSWERED: .*\nAnswers: .*: 5}\nReasons: ", said)


async def test_a_brief_result_is_part_of_the_whole_and_fits_the_schema(assistant):
    def within(part, whole):
        if isinstance(part, dict):
            return all(within(value, whole[key]) for key, value in part.items())
        return part == whole

    for facts in [{}, {"member": True}, {"member": True, "age": 3}]:
        whole = await call(assistant, "solve", **TRIP, facts=facts)
        part = await call(assistant, "solve", **TRIP, facts=facts, brief=True)
        assert within(part, whole)
        assert part["answers"] == whole["answers"]
        assert len(str(part)) < len(str(whole)) / 3
    id = (await call(assistant, "start_investigation", **TRIP, brief=True))["id"]
    again = await call(assistant, "get_investigation", id=id, brief=True)
    assert not again.keys() & {"transcript", "snapshots"}


async def test_no_form_asks_for_a_secret(assistant):
    facts = "{owner: boolean, pin: {type: integer, max: 9999, secret: true, when: owner}}"
    rules = f"facts: {facts}\nrules: {{opens: owner and pin % 7 == 1}}\ngoal: opens"
    user.will("Yes")
    result = await assistant.call_tool("interview", {"rules": rules})
    assert len(user.forms) == 1
    assert result.structured_content["turn"]["question"]["secret"]
    assert "--resume" in result.content[1].text
    id = result.structured_content["id"]
    for number, pin in enumerate([87654, 4321], 2):
        progress = await call(assistant, "reply", id=id, turn_number=number, value=str(pin))
        assert not re.search("87,?654|4,?321", str(progress["turn"]))
    assert values(progress["turn"]) == [False]
    await call(assistant, "reply", id=id, turn_number=4, facts={"PIN": 8765})
    record = await call(assistant, "get_investigation", id=id)
    assert not re.search(r"\b(87,?654?|8,?765|4,?321)\b", str(record))


async def test_a_call_is_completed_in_the_users_language(assistant):
    schema = {"properties": {"urgente": {"type": "boolean"}}, "required": ["urgente"]}
    turn = (await call(assistant, "complete_call", schema=schema, language="es"))["turn"]
    assert "sí o no" in turn["question"]["text"]


async def test_back_undoes_a_removal(assistant):
    facts = {"kids": [{"age": 1}, {"age": 10}, {"age": 100}]}
    id = (await call(assistant, "start_investigation", rules=KIDS, facts=facts))["id"]
    removed = await call(assistant, "reply", id=id, turn_number=1, slot="kids[1]", value=None)
    undone = await call(assistant, "reply", id=id, turn_number=2, back=True)
    assert values(removed["turn"]) + values(undone["turn"]) == ["101", "111"]
