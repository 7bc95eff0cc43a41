"""The store's promises, on SQLite and on a real PostgreSQL."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta, timezone
from threading import Barrier

import pytest

from askfirst.errors import InputError, StoreUnavailable, TurnTaken, UnknownInvestigation
from askfirst.storage import database
from askfirst.storage.database import Store
from askfirst.storage.records import StoredTurn


@pytest.fixture
def store(database_url):
    with closing(Store(database_url)) as store:
        yield store


def turn(number, terminal="QUESTION_NEEDED", **document):
    return StoredTurn(number, terminal, document)


def begin(store, id, *, key="fuel", title="Fuel help"):
    problem = {"rules": f"rules of {key}"}
    store.create(id, title=title, problem=problem, problem_key=key, opening={"a": 1}, turn=turn(1))


def together(*jobs):
    """Start the jobs at one moment, and return what each returned or raised."""
    barrier = Barrier(len(jobs))

    def run(job):
        barrier.wait()
        try:
            return job()
        except InputError as error:
            return error

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def test_another_connection_sees_each_write_as_soon_as_it_returns(store, database_url):
    started = datetime.now(UTC)
    begin(store, "one")
    added = [turn(number, reply=number) for number in range(2, 13)]
    for each in added:
        store.append("one", each)
    with closing(Store(database_url)) as other:
        found = other.load("one")
        assert (found.id, found.title, found.opening) == ("one", "Fuel help", {"a": 1})
        assert found.turns == (turn(1), *added)
        assert started <= found.created_at <= datetime.now(UTC)
        assert other.problem(found.problem_key) == {"rules": "rules of fuel"}
        assert other.load("one", after=10).turns == tuple(added[-2:])
        assert other.load("one", after=12).turns == ()


def test_any_string_and_number_comes_back_as_it_went_in(store):
    for text in ["nul\0", "lone \ud800", "é 🍎 \\u0041 \\", "'; DROP TABLE turns; -- %s :id", ""]:
        document = {"z": text, text: [10**200, 0.1, None], "a": True}
        first = StoredTurn(1, text, document)
        store.create(
            text, title=text, problem=document, problem_key=text, opening=document, turn=first
        )
        found = store.load(text)
        assert (found.title, found.problem_key, found.turns) == (text, text, (first,))
        assert list(found.opening.items()) == list(document.items())
        assert store.problem(text) == document


def test_of_many_writers_of_one_turn_exactly_one_wins(store, database_url):
    begin(store, "one")
    with closing(Store(database_url)) as other:
        writers = [store, other] * 4
        for number in range(2, 7):
            jobs = [
                lambda n=n, by=by, number=number: by.append("one", turn(number, by=n))
                for n, by in enumerate(writers)
            ]
            results = together(*jobs)
            assert sum(isinstance(result, TurnTaken) for result in results) == 7
            assert store.load("one").turns[-1] == turn(number, by=results.index(None))


def test_an_unknown_id_is_named(store):
    for id in ["nobody", "\0", "\ud800", "x" * 100_000]:
        for call in (store.load, store.delete, lambda id: store.append(id[:999], turn(2))):
            with pytest.raises(
                UnknownInvestigation, match=r"No investigation has the id '.{1,80}'"
            ):
                call(id)


def test_a_failed_create_leaves_nothing(store):
    begin(store, "one")
    with pytest.raises(InputError):
        begin(store, "one", key="other")
    with pytest.raises(UnknownInvestigation):
        store.problem("other")
    begin(store, "two")
    assert len(store.summaries()) == 2


def test_summaries_put_the_latest_activity_first(store):
    assert store.summaries() == []
    begin(store, "old", title="Old")
    begin(store, "new", title="New")
    store.append("old", turn(2, "ANSWERED"))
    old, new = store.summaries()
    assert (old.id, old.title, old.turns, old.terminal) == ("old", "Old", 2, "ANSWERED")
    assert (new.id, new.turns, new.terminal) == ("new", 1, "QUESTION_NEEDED")
    assert old.created_at < new.created_at == new.updated_at < old.updated_at


def test_a_problem_goes_with_its_last_investigation(store):
    begin(store, "one")
    begin(store, "two")
    store.append("one", turn(2))
    store.delete("one")
    assert store.problem("fuel")
    store.delete("two")
    with pytest.raises(UnknownInvestigation):
        store.problem("fuel")
    begin(store, "one")
    assert store.load("one").turns == (turn(1),)


def test_deletes_and_creates_that_race_neither_lose_nor_leave_a_problem(store):
    for _ in range(15):
        assert together(lambda: begin(store, "a"), lambda: begin(store, "b")) == [None] * 2
        racers = (lambda: store.delete("a"), lambda: store.delete("b"), lambda: begin(store, "c"))
        assert together(*racers) == [None] * 3
        assert store.problem("fuel")
        begin(store, "d")
        assert together(lambda: store.delete("c"), lambda: store.delete("d")) == [None] * 2
        with pytest.raises(UnknownInvestigation):
            store.problem("fuel")


def test_purge_goes_by_the_latest_turn_in_any_time_zone(store, monkeypatch):
    monkeypatch.setattr(database, "PURGE_BATCH", 2)
    for id in ("a", "b", "c", "d", "e", "still in use"):
        begin(store, id, key=id)
    time.sleep(0.002)
    cut = datetime.now(timezone(timedelta(hours=9)))
    store.append("still in use", turn(2))
    begin(store, "new")
    assert store.purge(cut - timedelta(minutes=1)) == 0
    assert store.purge(cut) == 5
    assert [summary.id for summary in store.summaries()] == ["new", "still in use"]
    with pytest.raises(UnknownInvestigation):
        store.problem("a")


def test_deleted_words_are_in_no_file_even_while_the_database_is_open(tmp_path):
    def on_disk():
        return b"".join(file.read_bytes() for file in tmp_path.iterdir())

    with closing(Store.in_directory(tmp_path)) as store:
        begin(store, "kept")
        begin(store, "gone", key="diagnosis", title="diagnosis")
        store.append("gone", turn(2, reply="diagnosis " * 2000))
        assert b"diagnosis" in on_disk()
        store.delete("gone")
        assert b"diagnosis" not in on_disk()
        assert b"rules of fuel" in on_disk()


def test_files_and_new_folders_are_private(tmp_path):
    with closing(Store.in_directory(tmp_path / "odd ?name#%41" / "data")) as store:
        assert not list(tmp_path.iterdir())
        begin(store, "one")
        modes = {path.name: path.stat().st_mode & 0o777 for path in tmp_path.rglob("*")}
    assert modes == {"odd ?name#%41": 0o700, "data": 0o700} | {
        f"investigations.db{suffix}": 0o600 for suffix in ("", "-wal", "-shm")
    }


def test_a_database_in_memory_is_shared_by_threads():
    with closing(Store("sqlite://")) as store:
        together(lambda: begin(store, "a"), lambda: begin(store, "b"))
        assert len(store.summaries()) == 2


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    file = tmp_path / "investigations.db"
    file.write_text("my shopping list " * 100)
    with pytest.raises(StoreUnavailable, match=r"investigations\.db.*not a database"):
        Store.in_directory(tmp_path).ping()
    assert file.read_text() == "my shopping list " * 100
    with pytest.raises(StoreUnavailable, match="exists"):
        Store.in_directory(file / "below").ping()


@pytest.mark.parametrize(
    "url",
    [
        "s3cret",
        "mysql://me:s3cret@127.0.0.1/db",
        "postgresql://me:s3cret/db",
        "postgresql://me:p@s3cret@127.0.0.1/db",
    ],
)
def test_a_bad_url_is_explained_without_its_password(url):
    with pytest.raises(InputError, match="database URL") as caught:
        Store(url)
    assert "s3cret" not in str(caught.value)


@pytest.mark.parametrize("scheme", ["postgres", "postgresql+psycopg", "postgresql+psycopg2"])
def test_each_spelling_of_a_postgresql_url_works(postgres, scheme):
    url = postgres.new_database().replace("postgresql", scheme) + "?connect_timeout=9"
    with closing(Store(url)) as store:
        assert store.summaries() == []


def test_a_wrong_password_is_not_echoed(postgres):
    url = postgres.new_database()
    in_query = url.replace(f":{postgres.PASSWORD}", "") + "?password=s3cret"
    for wrong in (url.replace(postgres.PASSWORD, "s3cret"), in_query):
        with pytest.raises(StoreUnavailable, match="authentication failed") as caught:
            Store(wrong).ping()
        assert "s3cret" not in str(caught.value)


def test_the_store_is_unavailable_while_postgresql_is_down_and_then_recovers(postgres):
    url = postgres.new_database()
    with closing(Store(url)) as store, closing(Store(url)) as idle, closing(Store(url)) as late:
        begin(store, "one")
        idle.ping()
        postgres.stop(crash=True)
        for call in (lambda: store.append("one", turn(2)), store.ping, late.ping):
            with pytest.raises(StoreUnavailable, match=rf"127\.0\.0\.1:{postgres.port}") as caught:
                call()
            assert postgres.PASSWORD not in str(caught.value)
        postgres.start()
        store.append("one", turn(2))
        idle.append("one", turn(3))
        assert late.load("one").turns == (turn(1), turn(2), turn(3))
