import re

import pytest
from fastapi.testclient import TestClient

from askfirst import InputError
from askfirst.surfaces.http.settings import ServerSettings

TOKEN = "correct-horse-battery"
CASE = {"rulebook": "trip", "facts": {"member": False}}


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "box.example"])
def test_beyond_loopback_needs_a_token_or_to_be_public(host):
    with pytest.raises(InputError, match=r"ASKFIRST_TOKEN.*--public"):
        ServerSettings(host=host)
    assert ServerSettings(host=host, token=TOKEN).host_names == ["*"]
    assert (
        "*" not in ServerSettings(host=host, public=True, allowed_hosts=("a.example",)).host_names
    )


@pytest.mark.parametrize(
    "settings",
    [
        {"token": ""},
        {"token": "short"},
        {"token": "has some spaces"},
        {"allowed_hosts": ("https://a.example",)},
        {"allowed_hosts": ("a.example:8000",)},
        {"allowed_hosts": ("a.*.example",)},
        {"keep_days": 0},
        {"keep_days": float("nan")},
    ],
    ids=str,
)
def test_unusable_settings_are_refused(settings):
    with pytest.raises(InputError):
        ServerSettings(**settings)


def test_the_host_header_is_checked(connect):
    client = connect(allowed_hosts=("ask.example",))
    expected = {
        "localhost:8000": 200,
        "127.0.0.1": 200,
        "[::1]:8000": 200,
        "ask.example": 200,
        "other.example": 400,
        "localhost.other.example": 400,
    }
    found = {
        host: client.get("/v1/server", headers={"Host": host}).status_code for host in expected
    }
    assert found == expected


def test_a_probe_may_name_the_machine_by_its_address(connect):
    client = connect(allowed_hosts=("ask.example",))
    for host in ("192.0.2.7:8000", "[2001:db8::7]:8000"):
        paths = ("/healthz", "/", "/metrics", "/healthz/more")
        found = [client.get(path, headers={"Host": host}).status_code for path in paths]
        assert found == [200, 400, 400, 400]


def test_every_route_but_the_health_check_needs_the_token(connect):
    client = connect(token=TOKEN)
    for path, operations in client.get("/openapi.json").json()["paths"].items():
        for method, operation in operations.items():
            status = client.request(method, path).status_code
            assert (status == 401) == ("security" in operation) == (path != "/healthz"), path
    assert [client.get(path).status_code for path in ("/", "/static/page.js", "/docs")] == [200] * 3


def test_only_the_right_token_will_do(connect):
    client = connect(token=TOKEN)

    def status(header):
        return client.post("/v1/solve", json=CASE, headers={b"Authorization": header}).status_code

    right = TOKEN.encode()
    assert [status(b"Bearer " + right), status(b"bearer " + right)] == [200, 200]
    wrong = [right, b"Basic " + right, b"Bearer " + right[:-1], b"Bearer", "Bearer é".encode()]
    assert {status(header) for header in wrong} == {401}


def test_a_large_body_gets_413_whether_or_not_its_length_is_declared(connect):
    client = connect(max_body_bytes=200)
    assert client.post("/v1/solve", json=CASE).status_code == 200
    for content in (b" " * 201, iter([b" " * 150, b" " * 150])):
        response = client.post(
            "/v1/solve", content=content, headers={"Content-Type": "application/json"}
        )
        assert response.status_code == 413
        assert "200 bytes" in response.json()["detail"]


def test_a_client_past_the_rate_gets_429_and_others_do_not(connect):
    client = connect(requests_per_minute=3)
    responses = [client.get("/v1/server") for _ in range(4)]
    assert [response.status_code for response in responses] == [200, 200, 200, 429]
    assert 1 <= int(responses[-1].headers["Retry-After"]) <= 60
    assert client.get("/healthz").status_code == 200
    other = TestClient(client.app, base_url="http://localhost", client=("another", 1))
    assert other.get("/v1/server").status_code == 200


def test_the_rate_is_counted_afresh_each_minute(connect, monkeypatch):
    client = connect(requests_per_minute=1)
    waits = []
    for second in (100, 130.5, 159.9, 160, 161):
        monkeypatch.setattr("askfirst.surfaces.http.guards.monotonic", lambda now=second: now)
        waits.append(client.get("/v1/server").headers.get("Retry-After"))
    assert waits == [None, "30", "1", None, "59"]


def test_a_form_on_another_site_cannot_post(client):
    for kind in ("text/plain", "application/x-www-form-urlencoded"):
        body = '{"rulebook": "trip"}'
        response = client.post("/v1/investigations", content=body, headers={"Content-Type": kind})
        assert response.status_code == 415
    asked = {"Origin": "https://other.example", "Access-Control-Request-Method": "POST"}
    assert "Access-Control-Allow-Origin" not in client.options("/v1/solve", headers=asked).headers


def test_the_page_may_run_only_its_own_files_and_answers_are_not_cached(client):
    policy = client.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert not re.search(r"unsafe|\*|https?:", policy)
    assert client.post("/v1/solve", json=CASE).headers["Cache-Control"] == "no-store"
