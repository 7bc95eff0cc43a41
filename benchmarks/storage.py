"""What a stored interview costs: bytes, time to resume, and time to read with the gate off.

    python -m benchmarks.storage [--postgresql] [RULEBOOK ...]

The first table is a survey of 30 and of 300 questions. The second is an interview on each rulebook,
stopped before its last reply. Every read is by a new Engine that has already connected, and each
time is the least CPU of several that alternate with those it is compared to.
"""

import argparse
import itertools
import json
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from askfirst import Engine, Rulebook, RuntimeConfig
from benchmarks.interviewer import TODAY, household_reply, load
from tests.postgres import Postgres

ROUNDS = 7


def survey(questions):
    names = [f"q{number}" for number in range(questions)]
    facts = {name: {"type": "integer", "min": 0, "max": 4} for name in names}
    tens = [f"({' + '.join(names[at : at + 10])})" for at in range(0, questions, 10)]
    rules = {"score": " + ".join(tens), "high": f"score >= {2 * questions}"}
    return Rulebook.parse(json.dumps({"facts": facts, "rules": rules, "goal": ["score", "high"]}))


def engine(url, *, ask=True):
    return Engine(RuntimeConfig(ask_serving_enabled=ask, database_url=url))


def interviewed(url, rules, *, finish=True):
    """The id of a stored interview, and its turns."""
    with engine(url) as writer:
        investigation = writer.start(rules, today=TODAY)
        while question := investigation.turn.question:
            investigation.reply(household_reply(question.to_dict(), 1, 4))
        if not finish:
            investigation.back()
        return investigation.id, investigation.turn_number


def stored_bytes(url):
    """The whole file, or every table with its indexes."""
    if url.startswith("sqlite"):
        return Path(url.removeprefix("sqlite:///")).stat().st_size
    import psycopg

    with psycopg.connect(url) as connection:
        query = "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables"
        return int(connection.execute(query).fetchone()[0])


def least_ms(*reads):
    """For each (url, gate, read), the least CPU time that the read takes."""

    def once(url, ask, read):
        with engine(url, ask=ask) as reader:
            reader.ping()
            began = time.process_time()
            read(reader)
            return (time.process_time() - began) * 1000

    rounds = [[once(*read) for read in reads] for _ in range(ROUNDS)]
    return [min(times) for times in zip(*rounds, strict=True)]


def growth(new_database):
    *urls, unused = [new_database() for _ in range(3)]
    with engine(unused) as idle:
        idle.ping()
    empty = stored_bytes(unused)
    ids = [interviewed(url, survey(size))[0] for url, size in zip(urls, (30, 300), strict=True)]
    resumes = [
        (url, True, lambda e, id=id: e.resume(id).turn) for url, id in zip(urls, ids, strict=True)
    ]
    print(f"{'':16}{'30':>10}{'300':>10}{'ratio':>8}")
    for name, (few, many) in {
        "kB": [stored_bytes(url) / 1000 for url in urls],
        "kB past empty": [(stored_bytes(url) - empty) / 1000 for url in urls],
        "ms to resume": least_ms(*resumes),
    }.items():
        print(f"{name:16}{few:10.1f}{many:10.1f}{many / few:8.1f}")


def gates(url, sources):
    print(f"\n{'ms to export':24}{'turns':>6}{'gate on':>10}{'gate off':>10}{'ratio':>8}")
    for source in sources:
        id, turns = interviewed(url, load(source), finish=False)
        on, off = least_ms(
            *((url, ask, lambda e, id=id: e.resume(id).export()) for ask in (True, False))
        )
        print(f"{Path(source).stem:24}{turns:6}{on:10.1f}{off:10.1f}{off / on:8.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rulebooks", nargs="*", default=["household-support", "travel-insurance"])
    parser.add_argument("--postgresql", action="store_true", help="on a private PostgreSQL server")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder, numbers = stack.enter_context(tempfile.TemporaryDirectory()), itertools.count()

        def new_database():
            return f"sqlite:///{folder}/{next(numbers)}.db"

        if options.postgresql:
            new_database = stack.enter_context(Postgres()).new_database
        growth(new_database)
        gates(new_database(), options.rulebooks)


if __name__ == "__main__":
    main()
