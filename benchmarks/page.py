"""The time of a household interview through the page's forms, beside the same one through the API.

python -m benchmarks.page
"""

import re
import statistics
import tempfile
import time

import httpx

from tests.servers.running import serve

RULEBOOK = "household-support"
ROUNDS = 5
REPLIES = {"born": "1990-03-14", "lives_here": True, "children": 2, "works": True, "pay": 1300}


def timed(times, call, *args, **options):
    started = time.perf_counter()
    response = call(*args, **options)
    times.append(time.perf_counter() - started)
    assert response.status_code < 400, response.text
    return response


def reply_to(question):
    usual = {"boolean": False, "text": "Ana", "choice": (question["choices"] or [None])[0]}
    return REPLIES.get(question["slot"], usual.get(question["type"], 4))


def form_for(question):
    value = reply_to(question)
    if question["type"] == "date":
        return {
            "how": "exact",
            **dict(zip(("year", "month", "day"), value.split("-"), strict=True)),
        }
    if question["type"] in ("boolean", "choice"):
        return {"pick": (question["choices"] or [True, False]).index(value)}
    return {"how": "exact", "value": value}


def main():
    api, questions, results = [], [], []
    with (
        tempfile.TemporaryDirectory() as folder,
        serve(folder, "--ask", rules=None) as server,
        httpx.Client(base_url=server.url, follow_redirects=True, timeout=60) as client,
    ):
        for _ in range(ROUNDS):
            case = client.post("/v1/investigations", json={"rulebook": RULEBOOK}).json()
            page = client.post(f"/start/{RULEBOOK}")
            while question := case["turn"]["question"]:
                assert page.url.params["fact"] == question["slot"]
                body = {"turn_number": case["turn_number"], "value": reply_to(question)}
                replies = f"/v1/investigations/{case['id']}/replies"
                case = timed(api, client.post, replies, json=body).json()
                form = {"turn": re.search(r'name="turn" value="(\d+)', page.text)[1]}
                times = questions if case["turn"]["question"] else results
                page = timed(times, client.post, page.url, data=form | form_for(question))
    for name, times in (("API reply", api), ("next question", questions), ("result", results)):
        print(f"{name}: median {statistics.median(times) * 1000:.1f} ms of {len(times)}")


if __name__ == "__main__":
    main()
