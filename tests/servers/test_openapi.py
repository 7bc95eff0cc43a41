"""Requests made from the OpenAPI document never get a 5xx, and replies match the document."""

import os

import hypothesis
import schemathesis
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from tests.servers.running import serve

CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]
GOALS = ["keen_too", "weight_too", "year_born", "packed", "brave", "legs"]
QUICK = hypothesis.settings(
    max_examples=int(os.environ.get("SCHEMATHESIS_EXAMPLES", 10)),
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(hypothesis.HealthCheck),
)
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


def test_schemathesis_finds_no_server_error(tmp_path, database_url):
    with serve(tmp_path, "--ask", database_url=database_url) as server:
        schema = schemathesis.openapi.from_url(f"{server.url}/openapi.json")
        operations = [result.ok() for result in schema.get_all_operations()]
        assert len(operations) >= 12
        for operation in operations:

            @QUICK
            @hypothesis.given(
                st.one_of([operation.as_strategy(mode) for mode in schemathesis.GenerationMode])
            )
            def check(case):
                case.call_and_validate(checks=CHECKS)

            check()


def test_any_json_as_a_reply_to_any_type_is_a_turn_or_a_422(stored):
    """Made-up ids never reach an investigation, so this does."""

    @hypothesis.settings(QUICK, max_examples=40)
    @hypothesis.given(st.sampled_from(GOALS), JSON)
    def check(goal, value):
        case = {"rulebook": "every-type", "goal": goal}
        started = stored.post("/v1/investigations", json=case).json()
        path, slot = f"/v1/investigations/{started['id']}", started["turn"]["question"]["slot"]
        for response in [
            stored.post(f"{path}/replies", json={"turn_number": 1, "value": value}),
            stored.post("/v1/solve", json=case | {"facts": {slot: value}}),
            stored.post("/v1/investigations", json=case | {"key": value}),
            stored.get(path),
        ]:
            assert response.status_code in (200, 201, 422)

    check()
