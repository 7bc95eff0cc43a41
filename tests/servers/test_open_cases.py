from pydantic import TypeAdapter

from askfirst.surfaces.service.replies import InvestigationRecord

CASE = {"topic": "Why?", "observations": ["They doubled"], "unknowns": ["When?", "Where?"]}


def test_an_assistant_takes_a_case_to_its_summary(stored):
    opened = stored.post("/v1/cases", json=CASE)
    assert (opened.status_code, opened.json()["turn"]["question"]["slot"]) == (201, "u1")
    path = f"/v1/investigations/{opened.json()['id']}"
    body = {"turn_number": 2, "resolved": {"u1": {"label": "March", "confidence": 0.25}}}
    noted = stored.post(f"{path}/notes", json=body)
    assert noted.json()["turn"]["narrative"]["supposed"] == ["When: March"]
    assert stored.post(f"{path}/notes", json=body).json() == noted.json()
    assert stored.post(f"{path}/notes", json=body | {"unknowns": ["Who?"]}).status_code == 409
    assert (
        stored.post(f"{path}/notes", json={"observations": ["It rained"]}).json()["turn_number"]
        == 4
    )
    last = stored.post(f"{path}/replies", json={"turn_number": 4, "value": 2.5}).json()["turn"]
    assert (last["behaviour"], last["narrative"]["stated"][-1]) == ("conclude", "Where: 2.5")
    TypeAdapter(InvestigationRecord).validate_python(stored.get(path).json())


def test_bad_first_notes_leave_no_case(connect, tmp_path):
    response = connect().post("/v1/cases", json=CASE | {"resolved": {"typo": "x"}})
    assert (response.status_code, "typo" in response.json()["detail"]) == (422, True)
    assert not list(tmp_path.glob("data/teaching/questions/*.json"))
