"""A database is migrated once, by whoever comes first, and never by an older release."""

import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import NullPool, create_engine, inspect

from askfirst.errors import StoreUnavailable
from askfirst.storage import migrations, tables
from askfirst.storage.database import Store

REPLICA = """
import sys
from askfirst.storage.database import Store
store = Store(sys.argv[1])
print("ready", flush=True)
input()
store.summaries()
print("alembic" in sys.modules)
"""


@contextmanager
def connected(url):
    engine = create_engine(url.replace("postgresql:", "postgresql+psycopg:"), poolclass=NullPool)
    with engine.begin() as connection:
        yield connection


def use(url):
    with closing(Store(url)) as store:
        return store.summaries()


def test_the_listed_revisions_are_those_of_the_scripts():
    scripts = ScriptDirectory(str(Path(migrations.__file__).parent)).walk_revisions()
    assert tuple(script.revision for script in scripts)[::-1] == migrations.REVISIONS


def test_the_migrations_build_the_tables_that_the_code_expects(database_url):
    use(database_url)
    with connected(database_url) as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []


def test_of_processes_that_start_together_one_migrates_and_no_other_loads_alembic(database_url):
    command = [sys.executable, "-c", REPLICA, database_url]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    replicas = [subprocess.Popen(command, **pipes) for _ in range(3)]
    assert [replica.stdout.readline() for replica in replicas] == ["ready\n"] * 3
    for replica in replicas:
        print(file=replica.stdin, flush=True)
    said = sorted(replica.communicate()[0] for replica in replicas)
    assert said == ["False\n", "False\n", "True\n"]


def test_threads_that_start_together_all_succeed(database_url, tmp_path):
    urls = [database_url, *(f"sqlite:///{tmp_path}/{n}.db" for n in range(2))] * 5
    with ThreadPoolExecutor(len(urls)) as pool:
        assert list(pool.map(use, urls)) == [[]] * len(urls)


def test_a_migration_that_fails_leaves_no_part_behind(database_url):
    with connected(database_url) as connection:
        connection.exec_driver_sql("CREATE TABLE turns (of_another_program INTEGER)")
    with pytest.raises(StoreUnavailable, match="already exists"):
        use(database_url)
    with connected(database_url) as connection:
        assert inspect(connection).get_table_names() == ["turns"]


def test_a_newer_database_is_refused_every_time(database_url):
    use(database_url)
    with connected(database_url) as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with closing(Store(database_url)) as store:
        for call in (store.ping, store.summaries, lambda: store.delete("any")):
            with pytest.raises(StoreUnavailable, match=r"newer release.*9999"):
                call()
    with connected(database_url) as connection:
        assert migrations.revisions_of(connection) == ("9999",)


@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
def test_a_newer_file_is_untouched_to_the_byte(tmp_path, journal):
    file = tmp_path / "newer.db"
    use(f"sqlite:///{file}")
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute(f"PRAGMA journal_mode = {journal}")
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = file.read_bytes()
    with pytest.raises(StoreUnavailable):
        use(f"sqlite:///{file}")
    assert list(tmp_path.iterdir()) == [file]
    assert file.read_bytes() == before
