"""Kill a process in the middle of its interviews, again and again, and look for damage.

    python -m benchmarks.kills [--kills 200] [--postgresql | --database-url URL]

The victim reports each reply once the Engine has acknowledged it. After each kill, that reply must
be in the store, once and in its place, the interview must resume to the right total, and every
file in the sinks must be whole. The exit code is 1 if not.
"""

import argparse
import json
import multiprocessing
import random
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, suppress
from pathlib import Path

from askfirst import Engine, InputError, Rulebook, RuntimeConfig
from tests.postgres import Postgres

MOST_TURNS = 20
FAULTS = ("replies lost", "interviews that resume wrongly", "half-written sink files")


def rulebook(title):
    names = [f"part_{letter}" for letter in "abcdef"]
    facts = {name: {"type": "integer", "min": 0, "max": 999} for name in names}
    rules = {"total": " + ".join(names)}
    return Rulebook.parse(
        json.dumps({"title": title, "facts": facts, "rules": rules, "goal": "total"})
    )


def victim(config, seed, acknowledgements):
    rng, engine, book = random.Random(seed), Engine(config), rulebook(f"Sum {seed % 20}")
    while True:
        investigation = engine.start(book)
        acknowledgements.send((investigation.id, None))
        while not investigation.turn.finished:
            value = rng.randrange(1000)
            investigation.reply(value)
            acknowledgements.send((investigation.id, value))


def acknowledged_before_a_kill(config, rng):
    """The replies that one victim was told were safe, by investigation."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=victim, args=(config, rng.randrange(10**9), sender))
    child.start()
    sender.close()
    said = [receiver.recv()]
    began, turns = time.perf_counter(), rng.randint(1, MOST_TURNS)
    said += [receiver.recv() for _ in range(turns)]
    # Anywhere in the next two turns, however fast this machine is.
    time.sleep(rng.uniform(0, 2) * (time.perf_counter() - began) / turns)
    if not child.is_alive():
        raise RuntimeError("the victim stopped by itself")
    child.kill()
    child.join()
    with receiver, suppress(EOFError):
        while True:
            said.append(receiver.recv())
    replies = defaultdict(list)
    for id, value in said:
        replies[id] += [] if value is None else [value]
    return replies


def audit_interview(engine, id, replies):
    try:
        investigation = engine.resume(id)
    except InputError:
        return {"replies lost": len(replies), "interviews that resume wrongly": 1}
    stored = [entry["action"]["value"] for entry in investigation.transcript[1:]]
    kept = sum(one == other for one, other in zip(replies, stored, strict=False))
    while not investigation.turn.finished:
        investigation.reply(0)
    right = [answer.value for answer in investigation.turn.answers] == [sum(stored)]
    return {
        "replies acknowledged": len(replies),
        "replies committed as the kill came": len(stored[len(replies) :]),
        "replies lost": len(replies) - kept,
        "interviews that resume wrongly": int(not right or len(stored) > len(replies) + 1),
    }


def audit_sinks(data_dir):
    tally = Counter()
    for file in Path(data_dir).glob("teaching/*/*"):
        tally["sink files read"] += 1
        try:
            json.loads(file.read_bytes())
        except ValueError:
            tally["half-written sink files"] += 1
    return tally


def run(kills, data_dir, database_url):
    """What was counted over that many kills."""
    config = RuntimeConfig(ask_serving_enabled=True, data_dir=data_dir, database_url=database_url)
    # Load the code once, with no connection left open, for each victim to inherit.
    with Engine(config) as engine:
        audit_interview(engine, engine.start(rulebook("Warm-up")).id, [])
    rng, tally = random.Random(0), Counter(kills=kills)
    for _ in range(kills):
        acknowledged = acknowledged_before_a_kill(config, rng)
        tally.update(audit_sinks(data_dir))
        with Engine(config) as engine:
            for id, replies in acknowledged.items():
                tally.update(audit_interview(engine, id, replies))
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--postgresql", action="store_true", help="on a private PostgreSQL server")
    parser.add_argument("--database-url", help="on this scratch database")
    options = parser.parse_args()
    with ExitStack() as stack:
        url = options.database_url
        if options.postgresql:
            url = stack.enter_context(Postgres()).new_database()
        tally = run(options.kills, stack.enter_context(tempfile.TemporaryDirectory()), url)
    for name in [*(name for name in tally if name not in FAULTS), *FAULTS]:
        print(f"{name:<36}{tally[name]:>8,}")
    return int(any(tally[fault] for fault in FAULTS))


if __name__ == "__main__":
    raise SystemExit(main())
