import pytest

from askfirst import InputError
from askfirst.surfaces.service.catalog import RulebookCatalog

RULES = "title: {0}\nfacts: {{x: {{type: integer}}}}\nrules: {{y: x * {0}}}\ngoal: y"


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "rules"
    folder.mkdir()
    (folder / "times.yaml").write_text(RULES.format(2))
    return folder


def listed(client):
    return {entry["name"]: entry for entry in client.get("/v1/rulebooks").json()["rulebooks"]}


def times(client, name="times"):
    return client.post("/v1/solve", json={"rulebook": name, "facts": {"x": 5}})


def test_the_shipped_examples_are_served_by_default(connect):
    entries = listed(connect(rules=None)).values()
    assert len(entries) >= 3
    assert not any(entry["error"] for entry in entries)


def test_a_description_has_the_facts_and_goals(client):
    described = client.get("/v1/rulebooks/trip").json()
    assert (described["name"], described["title"]) == ("trip", "School trip fee")
    assert [fact["name"] for fact in described["facts"]] == ["member", "age"]
    assert [goal["name"] for goal in described["goals"]] == ["fee"]


def test_a_name_is_never_a_path(connect, folder):
    (folder.parent / "private.yaml").write_text(RULES.format(7))
    (folder / "inner").mkdir()
    (folder / "inner" / "deep.yaml").write_text(RULES.format(7))
    client = connect(rules=folder)
    for name in ["../private", str(folder.parent / "private"), "inner/deep", "times.yaml", "*", ""]:
        response = times(client, name)
        assert response.status_code == 404
        assert "those served are: times" in response.json()["detail"]


def test_edits_and_new_files_are_seen_without_a_restart(connect, folder):
    client = connect(rules=folder)
    assert times(client).json()["answers"][0]["value"] == 10
    (folder / "times.yaml").write_text(RULES.format(30))
    (folder / "Grade bands.CSV").write_text("x,Result: Grade\n< 10,low\n-,high\n")
    assert times(client).json()["answers"][0]["value"] == 150
    assert times(client, "Grade bands").json()["answers"][0]["value"] == "low"


def test_a_broken_file_is_reported_and_the_rest_are_served(connect, folder):
    for name in ["broken.yaml", "twin.yaml", "twin.csv", ".hidden.yaml", "~$open.xlsx", "a.txt"]:
        (folder / name).write_text("facts: [")
    entries = listed(connect(rules=folder))
    assert list(entries) == ["broken", "times", "twin"]
    assert entries["times"]["error"] is None
    assert entries["broken"]["error"].startswith("broken.yaml:")
    assert "twin.csv and twin.yaml" in entries["twin"]["error"]


def test_one_file_can_be_served_alone(folder):
    (folder / "other.yaml").write_text(RULES.format(3))
    assert RulebookCatalog(folder / "times.yaml").names() == ["times"]


def test_a_missing_folder_is_an_error(tmp_path):
    with pytest.raises(InputError, match="no such folder"):
        RulebookCatalog(tmp_path / "absent")


def test_a_fault_in_an_included_file_is_named_without_the_servers_path(connect, tmp_path):
    (parts := tmp_path / "served" / "parts").mkdir(parents=True)
    (parts.parent / "main.yaml").write_text("include: parts/a.yaml\ngoal: x")
    (parts / "a.yaml").write_text("rules: {x: y}")
    client = connect(rules=parts.parent)
    (finding,) = client.post("/v1/check", json={"rulebook": "main"}).json()["findings"]
    assert (finding["file"], finding["line"]) == ("parts/a.yaml", 1)
    assert client.get("/v1/rulebooks").json()["rulebooks"][0]["error"].startswith("parts/a.yaml:1")
    (parts / "a.yaml").write_text("rules: {x: 7}")
    assert client.post("/v1/solve", json={"rulebook": "main"}).json()["message"] == "X: 7."
