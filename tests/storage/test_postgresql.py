"""PostgreSQL as it is run: behind a pooler, over a link that breaks, locked, and on many hosts."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import UTC, datetime

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict

from askfirst import Engine, InputError, RuntimeConfig
from askfirst.errors import StoreUnavailable, TurnTaken
from askfirst.storage import backends, libpq
from askfirst.tools.teach import Teacher
from benchmarks.kills import rulebook
from tests.postgres import Postgres
from tests.storage.relay import Relay

SUM = rulebook("Sum")


def connect(url):
    return Engine(RuntimeConfig(ask_serving_enabled=True, database_url=url))


def interview(engine, value=1):
    id = engine.start(SUM).id
    while not (turn := engine.resume(id).reply(value)).finished:
        pass
    return turn.answers[0].value


def given(engine, id):
    with Engine(engine.config) as other:
        return [entry["action"]["value"] for entry in other.resume(id).transcript[1:]]


@pytest.fixture
def relayed(postgres):
    """An Engine whose connections pass through a relay, and the relay."""
    with closing(Relay(postgres.port)) as relay:
        url = postgres.new_schema().replace(f":{postgres.port}/", f":{relay.port}/")
        with connect(url) as engine:
            engine.ping()
            yield engine, relay


@contextmanager
def locked(url, table="turns"):
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as holder:
            holder.execute("BEGIN IMMEDIATE")
            yield
    else:
        with psycopg.connect(url) as holder:
            holder.execute(f"LOCK TABLE {table}")
            yield


def test_forty_interviews_at_once_behind_pgbouncer(pgbouncer):
    url = pgbouncer.new_database()
    with connect(url) as one, connect(url) as other, ThreadPoolExecutor(10) as pool:
        totals = pool.map(interview, [one, other] * 20, range(40))
        assert list(totals) == [6 * value for value in range(40)]
        assert one.purge(datetime.now(UTC)) == 40
    with psycopg.connect(url, autocommit=True) as next_client:
        left = "SELECT current_setting('lock_timeout'), count(*) FROM pg_prepared_statements"
        assert {next_client.execute(left).fetchone() for _ in range(4)} == {("0", 0)}


def test_a_turn_is_one_round_trip_on_a_busy_server(relayed, monkeypatch):
    engine, relay = relayed
    monkeypatch.setattr("askfirst.storage.shared_sinks.WRITES_A_SECOND", 0)
    interview(engine)
    before = relay.requests
    id = engine.start(SUM).id
    for number in range(1, 7):
        engine.resume(id, turn_number=number).reply(1, turn_number=number)
    assert relay.requests - before == 7


@pytest.mark.parametrize("problem_is_stored", [False, True])
def test_a_start_whose_acknowledgement_is_lost_is_stored_once(relayed, problem_is_stored):
    engine, relay = relayed
    earlier = [engine.start(SUM).id] if problem_is_stored else []
    relay.cut_after("INSERT INTO investigations" if problem_is_stored else "COMMIT\0")
    started = engine.start(SUM)
    assert relay.cuts == 1
    assert [summary.id for summary in engine.investigations()] == [started.id, *earlier]


@pytest.mark.parametrize("turn_number", [None, 1])
def test_a_reply_whose_acknowledgement_is_lost_is_applied_once(relayed, turn_number):
    engine, relay = relayed
    investigation = engine.start(SUM)
    relay.cut_after("INSERT INTO turns")
    assert investigation.reply(7, turn_number=turn_number).question.slot == "part_b"
    investigation.reply(8)
    assert (relay.cuts, given(engine, investigation.id)) == (1, [7, 8])


@pytest.mark.parametrize("again", [7, 9])
def test_a_reply_that_failed_but_was_committed_may_be_sent_again(relayed, again):
    engine, relay = relayed
    investigation = engine.start(SUM)
    relay.cut_after("INSERT INTO turns", then_refuse=True)
    with pytest.raises(StoreUnavailable):
        investigation.reply(7)
    relay.refusing = False
    if again == 7:
        assert investigation.reply(again).question.slot == "part_b"
    else:
        with pytest.raises(TurnTaken):
            investigation.reply(again)
    assert given(engine, investigation.id) == [7]


def test_a_delete_a_sighting_and_a_lesson_survive_a_lost_acknowledgement(relayed):
    engine, relay = relayed
    relay.cut_after("INSERT INTO teaching_questions")
    id = engine.start(SUM).id
    with closing(Teacher(engine.config)) as teacher:
        assert teacher.review().questions[0].count == 1
        relay.cut_after("INSERT INTO lessons")
        lesson = teacher.accept_verb("blorp", "loss")
        relay.cut_after("DELETE FROM lessons")
        assert teacher.forget("blorp") == (lesson,)
    relay.cut_after("COMMIT\0")
    engine.delete(id)
    assert (relay.cuts, engine.investigations()) == (4, [])


def replies_fail_at_the_limit_while_locked(url, monkeypatch):
    with connect(url) as engine:
        waiting = [engine.start(SUM) for _ in range(4)]
        monkeypatch.setattr(backends, "WAIT_SECONDS", 1)

        def reply(investigation):
            with pytest.raises(StoreUnavailable, match="lock"):
                investigation.reply(7)

        # The lock is held until every reply has given up, so one that waited it out would hang.
        with ThreadPoolExecutor(len(waiting)) as pool, locked(url):
            list(pool.map(reply, waiting, timeout=8))
        assert [given(engine, each.id) for each in waiting] == [[]] * len(waiting)
        assert waiting[0].reply(7).question.slot == "part_b"


def test_replies_do_not_wait_out_a_lock(database_url, monkeypatch):
    replies_fail_at_the_limit_while_locked(database_url, monkeypatch)


def test_nor_do_they_behind_pgbouncer(pgbouncer, monkeypatch):
    replies_fail_at_the_limit_while_locked(pgbouncer.new_database(), monkeypatch)


def test_a_locked_sink_does_not_cost_the_turn(postgres, monkeypatch, caplog):
    monkeypatch.setattr("askfirst.storage.shared_sinks.PATIENCE_SECONDS", 1)
    with connect(url := postgres.new_schema()) as engine:
        engine.ping()
        with locked(url, "teaching_questions"):
            assert interview(engine) == 6
    assert caplog.text.count("lock timeout") == 1


def test_a_server_that_says_nothing_is_given_up_on(relayed, monkeypatch):
    engine, relay = relayed
    investigation = engine.start(SUM)
    monkeypatch.setattr(backends, "WAIT_SECONDS", 1)
    monkeypatch.setattr(libpq, "GRACE_SECONDS", 0.2)
    relay.silent = True
    with pytest.raises(StoreUnavailable, match="did not answer"):
        investigation.reply(7)
    relay.silent = False
    assert investigation.reply(7).question.slot == "part_b"


def test_of_several_hosts_the_one_that_takes_writes_is_used(postgres):
    with Postgres(fsync=False) as other:
        users = f"askfirst:{Postgres.PASSWORD}"
        first = f"postgresql://{users}@127.0.0.1:{other.port}/postgres"
        name = postgres.new_database().rpartition("/")[2]
        both = f"postgresql://{users}@127.0.0.1:{other.port},127.0.0.1:{postgres.port}/{name}"
        with psycopg.connect(first, autocommit=True) as admin, connect(both) as engine:
            admin.execute(f"CREATE DATABASE {name}")
            assert interview(engine) == 6
            admin.execute("ALTER SYSTEM SET default_transaction_read_only = on")
            admin.execute("SELECT pg_reload_conf()")
            while admin.execute("SHOW transaction_read_only").fetchone() != ("on",):
                time.sleep(0.01)
            with connect(both) as fresh:
                assert fresh.investigations() == []
            assert interview(engine, 2) == 12
    with connect(both) as engine:
        assert len(engine.investigations()) == 1


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("postgresql://u:p@a:1,b:2/d", {"host": "a,b", "port": "1,2", "dbname": "d"}),
        ("postgres://a,b:2,[::1]:3", {"host": "a,b,::1", "port": ",2,3"}),
        ("postgresql://u:p,q/r%40@a,b/d?port=7", {"password": "p,q/r@", "port": "7"}),
        ("postgresql://u:p,q@a/d", {"password": "p,q", "host": "a"}),
        ("postgresql://u@/d?host=a:1&host=b:2", {"host": "a,b", "port": "1,2"}),
        ("postgresql:///d?host=a,b&port=1,2", {"target_session_attrs": "read-write"}),
        ("postgresql://a,b/d?target_session_attrs=any", {"target_session_attrs": "any"}),
        ("postgresql://[::1]:5/d?options=-cx%3D1,2", {"host": "::1", "options": "-cx=1,2"}),
        ("postgresql://%2Frun%2Fpostgresql/d", {"host": "/run/postgresql"}),
    ],
)
def test_a_url_is_read_as_libpq_reads_it(url, expected):
    _, connector = libpq.connector(backends._parse(url), {})
    assert expected.items() <= conninfo_to_dict(connector.args[0]).items()


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_of_any_encoding_holds_any_text(postgres, encoding):
    with connect(postgres.new_database(f"ENCODING {encoding} TEMPLATE template0")) as engine:
        id = engine.start(rulebook("Açaí 果")).id
        engine.resume(id).reply("七 🍎")
        assert given(engine, id) == ["七 🍎"]
        assert engine.investigations()[0].title == "Açaí 果"


@pytest.mark.parametrize("value", ["None", "0", ""])
def test_prepare_threshold_is_accepted_and_has_nothing_to_do(postgres, value):
    with connect(f"{postgres.new_schema()}&prepare_threshold={value}") as engine:
        assert interview(engine) == 6


@pytest.mark.parametrize(
    "query", ["pgbouncer=true", "autocommit=no", "conninfo=x", "connect_timeout=soon", "port=x"]
)
def test_a_parameter_that_cannot_be_used_is_named(postgres, query):
    with (
        connect(f"{postgres.new_schema()}&{query}") as engine,
        pytest.raises(InputError, match=query.partition("=")[0]) as caught,
    ):
        engine.ping()
    assert postgres.PASSWORD not in str(caught.value)
