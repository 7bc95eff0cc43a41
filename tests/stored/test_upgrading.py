"""Each fixture is brought up to date on both databases, by a process that is killed on the way."""

import itertools
import json
import multiprocessing
import os
import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import Engine as Database
from sqlalchemy import event

from askfirst import Engine, RuntimeConfig
from askfirst.storage import migrations
from askfirst.storage.places import Places
from askfirst.storage.tables import metadata
from tests.storage.test_migrations import connected
from tests.stored.test_stored import VERSIONS, holds


@pytest.fixture(params=["sqlite", "postgresql"])
def restore(request, tmp_path):
    """Gives the settings of a new copy of a fixture, with its rows in that kind of database."""
    numbers = itertools.count()

    def copy(version):
        folder = shutil.copytree(version / "data", tmp_path / str(next(numbers)))
        file = folder / "investigations.db"
        url = f"sqlite:///{file}"
        if request.param == "postgresql":
            url = request.getfixturevalue("postgres").new_schema()
            copy_rows(file, url)
        return RuntimeConfig(ask_serving_enabled=True, data_dir=folder, database_url=url)

    return copy


def copy_rows(file, url):
    with closing(sqlite3.connect(file)) as source, connected(url) as target:
        config = Config(attributes={"connection": target})
        config.set_main_option("script_location", str(Path(migrations.__file__).parent))
        command.upgrade(config, source.execute("SELECT * FROM alembic_version").fetchone()[0])
        present = {name for (name,) in source.execute("SELECT name FROM sqlite_master")}
        for name in (table.name for table in metadata.sorted_tables if table.name in present):
            for row in source.execute(f"SELECT * FROM {name}"):
                marks = ", ".join(["%s"] * len(row))
                target.exec_driver_sql(f"INSERT INTO {name} VALUES ({marks})", row)


def everything(config):
    """Every investigation, sink item and lesson."""
    with Engine(config) as engine, closing(Places(config.database_url, config.data_dir)) as places:
        engine.ping()
        exports = {each.id: engine.resume(each.id).export() for each in engine.investigations()}
        kept = places.teaching
        items = [sorted(map(json.dumps, sink.items())) for sink in (kept.questions, kept.proposals)]
        return exports, items, kept.lexicon.lessons()


def formats(config):
    with connected(config.database_url) as connection:
        documents = connection.exec_driver_sql("SELECT document FROM turns").scalars()
        return {json.loads(document)["format"] for document in documents}


def is_killed_at(step, config):
    """Upgrade in a child that is killed after that many writes."""

    def victim():
        steps, unlink = itertools.count(1), Path.unlink

        def die(*_):
            if next(steps) == step:
                os.kill(os.getpid(), signal.SIGKILL)

        @event.listens_for(Database, "after_cursor_execute")
        def _(connection, cursor, statement, *_):
            if statement.split()[0] in ("CREATE", "INSERT", "UPDATE", "BEGIN"):
                die()

        event.listen(Database, "commit", die)
        Path.unlink = lambda path, **options: (die(), unlink(path, **options))
        everything(config)

    child = multiprocessing.get_context("fork").Process(target=victim)
    child.start()
    child.join()
    assert child.exitcode in (0, -signal.SIGKILL)
    return child.exitcode != 0


@pytest.mark.parametrize("version", VERSIONS, ids=lambda folder: folder.name)
def test_it_opens_whole_before_and_after_it_is_rewritten(restore, version):
    config = restore(version)
    first = everything(config)
    assert formats(config) == {2}
    assert json.dumps(everything(config)[:2]) == json.dumps(first[:2])
    expected = json.loads((version / "expected.json").read_text(encoding="utf-8"))
    assert holds(first[0], {case["export"]["id"]: case["export"] for case in expected})


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_kill_at_any_step_loses_nothing(restore):
    whole = everything(restore(VERSIONS[0]))
    assert all(whole) and all(whole[1])
    seen = []
    for step in itertools.count(1, 3):
        config = restore(VERSIONS[0])
        if not is_killed_at(step, config):
            break
        with connected(config.database_url) as connection:
            seen.append((migrations.revisions_of(connection), formats(config)))
        assert everything(config) == whole
        assert formats(config) == {2}
    assert (("0001",), {1}) in seen
    assert (migrations.REVISIONS[-1:], {1, 2}) in seen


def test_a_turn_that_an_older_replica_adds_meanwhile_is_read_and_followed(restore):
    config = restore(VERSIONS[0])
    case = json.loads((VERSIONS[0] / "expected.json").read_text(encoding="utf-8"))
    id = max(case, key=lambda each: len(each["export"]["transcript"]))["export"]["id"]
    latest = f"(SELECT max(number) FROM turns WHERE investigation_id = '{id}')"
    which = f"FROM turns WHERE investigation_id = '{id}' AND number = {latest}"
    with connected(config.database_url) as connection:
        connection.exec_driver_sql(f"CREATE TABLE later AS SELECT * {which}")
        connection.exec_driver_sql(f"DELETE {which}")
    with Engine(config) as engine, Engine(config) as other:
        engine.resume(id)
        with connected(config.database_url) as connection:
            connection.exec_driver_sql("INSERT INTO turns SELECT * FROM later")
        investigation = engine.resume(id)
        investigation.back()
        assert other.resume(id).export() == investigation.export()


@pytest.mark.parametrize("order", ["aba", "bab", "aab", "bba"])
def test_the_replica_that_rewrote_it_and_one_that_came_later_take_turns(restore, order):
    config = restore(VERSIONS[0])
    with Engine(config) as a, Engine(config) as b:
        id = max(a.investigations(), key=lambda each: each.turns).id
        first = a.resume(id).turn_number
        b.resume(id)
        for number, name in enumerate(order, first):
            engine = {"a": a, "b": b}[name]
            engine.resume(id, turn_number=number).tell({}, turn_number=number)
        assert a.resume(id).export() == b.resume(id).export() == everything(config)[0][id]
