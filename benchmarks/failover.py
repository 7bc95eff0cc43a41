"""Two replicas on one PostgreSQL: one is killed mid-run, then the database crashes and returns.

    python -m benchmarks.failover [--clients 50] [--seconds 4] [--pgbouncer]

Clients pick a replica at random for each request, and retry until it is acknowledged. Afterwards
a fresh server reads every transcript, which must hold exactly the replies acknowledged. The exit
status is 1 if it does not.
"""

import argparse
import itertools
import random
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import httpx

from tests.postgres import PgBouncer, Postgres
from tests.servers.running import serve

NAMES = [f"part{number}" for number in range(8)]
RULES = "\n".join(
    [
        "facts:",
        *(f"  {name}: {{type: integer}}" for name in NAMES),
        f"rules: {{total: {' + '.join(NAMES)}}}",
        "goal: total",
    ]
)
PATIENCE_SECONDS = 60


class Client:
    """Interviews until told to stop, and remembers each reply that was acknowledged."""

    def __init__(self, seed, urls):
        self._rng, self._urls = random.Random(seed), urls
        self._http = httpx.Client(timeout=PATIENCE_SECONDS)
        self.acknowledged = {}
        self.statuses = []

    def run(self, stop):
        with self._http:
            while not stop.is_set():
                progress = self._post("/v1/investigations", {"rulebook": "total"})
                values = self.acknowledged[progress["id"]] = []
                while progress["turn"]["question"] and not stop.is_set():
                    body = {"turn_number": progress["turn_number"], "value": self._value()}
                    progress = self._post(f"/v1/investigations/{progress['id']}/replies", body)
                    values.append(body["value"])

    def _value(self):
        return self._rng.randrange(10**9)

    def _post(self, path, body):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            try:
                response = self._http.post(self._rng.choice(self._urls) + path, json=body)
            except httpx.TransportError:
                self.statuses.append((time.monotonic(), "no response"))
            else:
                self.statuses.append((time.monotonic(), response.status_code))
                if response.status_code != 503:
                    return response.raise_for_status().json()
            time.sleep(0.05)
        raise TimeoutError(f"no replica answered for {PATIENCE_SECONDS} s")


def disturb(replicas, postgres, options):
    """Run the clients through each phase; give them, and when each phase began."""
    urls, stop = [replica.url for replica in replicas], threading.Event()
    clients = [Client(seed, urls) for seed in range(options.clients)]
    events = {
        "two replicas": lambda: None,
        "one killed": replicas[0].process.kill,
        "database down": lambda: postgres.stop(crash=True),
        "database back": postgres.start,
    }
    began = {}
    with ThreadPoolExecutor(len(clients)) as pool:
        running = [pool.submit(client.run, stop) for client in clients]
        try:
            for phase, event in events.items():
                began[phase] = time.monotonic()
                event()
                time.sleep(options.seconds)
        finally:
            stop.set()
    for each in running:
        each.result()
    return clients, began


def audit(url, acknowledged):
    """Count how the stored transcripts differ from what the clients were told."""
    faults = Counter({"lost": 0, "applied twice": 0, "wrong answers": 0})
    with httpx.Client(base_url=url, timeout=PATIENCE_SECONDS) as http:
        for id, values in acknowledged.items():
            record = http.get(f"/v1/investigations/{id}").raise_for_status().json()
            stored = Counter(entry["action"]["value"] for entry in record["transcript"][1:])
            faults["lost"] += (Counter(values) - stored).total()
            faults["applied twice"] += (stored - Counter(values)).total()
            answers = [answer["value"] for answer in record["turn"]["answers"]]
            faults["wrong answers"] += answers != [sum(values)] * (len(values) == len(NAMES))
    return faults


def report(clients, began):
    print(f"{'phase':16}{'served':>8}{'503':>8}{'no response':>13}")
    statuses = [entry for client in clients for entry in client.statuses]
    spans = itertools.pairwise([*began.values(), time.monotonic()])
    for phase, (start, end) in zip(began, spans, strict=True):
        counts = Counter(status for moment, status in statuses if start <= moment < end)
        print(f"{phase:16}{counts[200] + counts[201]:8}{counts[503]:8}{counts['no response']:13}")
    back = began["database back"]
    first = min(moment for moment, status in statuses if moment > back and status in (200, 201))
    print(f"served again {first - back:.1f} s after the database was told to start")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--clients", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=4, help="for each phase")
    parser.add_argument("--pgbouncer", action="store_true", help="with one in transaction mode")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres, ExitStack() as stack:
        Path(folder, "total.yaml").write_text(RULES)
        pooler = options.pgbouncer and stack.enter_context(PgBouncer(postgres))
        url = (pooler or postgres).new_database()

        def replica():
            return serve(Path(folder, "data"), "--ask", rules=folder, database_url=url)

        first, second = replica(), replica()
        with first, second:
            clients, began = disturb([first, second], postgres, options)
        acknowledged = {id: sent for client in clients for id, sent in client.acknowledged.items()}
        with replica() as fresh:
            faults = audit(fresh.url, acknowledged)
    report(clients, began)
    replies = sum(map(len, acknowledged.values()))
    found = ", ".join(f"{count} {fault}" for fault, count in faults.items())
    print(f"{replies} replies acknowledged in {len(acknowledged)} interviews: {found}")
    sys.exit(1 if faults.total() else 0)


if __name__ == "__main__":
    main()
