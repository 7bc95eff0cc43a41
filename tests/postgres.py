"""A real, private PostgreSQL for tests and benchmarks, and the fixtures that use it."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest


def find_binaries():
    """The folder that holds `pg_ctl`: the one on PATH, or else Debian's newest."""
    if on_path := shutil.which("pg_ctl"):
        return Path(on_path).parent
    installed = Path("/usr/lib/postgresql").glob("*/bin/pg_ctl")
    return max(
        (path.parent for path in installed), key=lambda p: float(p.parent.name), default=None
    )


class Postgres:
    """A server on loopback with its data in a temporary folder, for the length of a `with`."""

    PASSWORD = "only-for-tests"

    def __init__(self, *, fsync=True):
        self._binaries = find_binaries()
        if self._binaries is None:
            raise FileNotFoundError("PostgreSQL is not installed: pg_ctl was not found")
        self._fsync = "on" if fsync else "off"
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        self._names = (f"askfirst_{number}" for number in itertools.count(1))

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="askfirst-postgres-"))
        (self._folder / "password").write_text(self.PASSWORD)
        if self._user:
            for path in (self._folder, self._folder / "password"):
                shutil.chown(path, self._user)
        try:
            access = ["--username=askfirst", "--pwfile=password", "--auth=scram-sha-256"]
            self._run("initdb", *access, "--encoding=UTF8", "--no-locale", "--no-sync")
            with socket.create_server(("127.0.0.1", 0)) as free:
                self.port = free.getsockname()[1]
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop(crash=True)
        shutil.rmtree(self._folder)

    @property
    def running(self):
        return (self._folder / "data" / "postmaster.pid").exists()

    def start(self):
        """Start on the same port as before, and wait until it takes connections."""
        if not self.running:
            options = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync={self._fsync}"
            self._run("pg_ctl", "start", "--wait", "--log=log", f"--options={options}")

    def stop(self, *, crash=False):
        """Drop every connection and stop; with `crash`, without saving anything first."""
        if self.running:
            self._run("pg_ctl", "stop", "--wait", f"--mode={'immediate' if crash else 'fast'}")

    def restart(self, *, crash=False):
        self.stop(crash=crash)
        self.start()

    def new_database(self):
        """The URL of a new, empty database."""
        return self._url(self._create("DATABASE"))

    def new_schema(self):
        """The URL of a new, empty schema: as good as a database, and far quicker to make."""
        return f"{self._url('postgres')}?options=-csearch_path%3D{self._create('SCHEMA')}"

    def _url(self, database):
        return f"postgresql://askfirst:{self.PASSWORD}@127.0.0.1:{self.port}/{database}"

    def _create(self, kind):
        import psycopg

        name = next(self._names)
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE {kind} {name}")
        return name

    def _run(self, program, *arguments):
        done = subprocess.run(
            [self._binaries / program, *arguments, "--pgdata=data"],
            cwd=self._folder,
            user=self._user,
            capture_output=True,
            text=True,
        )
        if done.returncode:
            log = self._folder / "log"
            raise RuntimeError(f"{program} failed: {done.stderr}{log.exists() and log.read_text()}")


@pytest.fixture(scope="session")
def _postgres_server():
    if find_binaries() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL is not installed")
    with Postgres(fsync=False) as server:
        yield server


@pytest.fixture
def postgres(_postgres_server):
    """This test process's own server, running. A test may stop and start it."""
    _postgres_server.start()
    return _postgres_server


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'investigations.db'}"
    return request.getfixturevalue("postgres").new_schema()
