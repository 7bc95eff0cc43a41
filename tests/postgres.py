"""A real, private PostgreSQL and PgBouncer for tests and benchmarks, and their fixtures."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import pytest

_USER = "nobody" if os.geteuid() == 0 else None
"""Neither program will run as root."""


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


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
        self._names = (f"askfirst_{number}" for number in itertools.count(1))

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="askfirst-postgres-"))
        (self._folder / "password").write_text(self.PASSWORD)
        if _USER:
            for path in (self._folder, self._folder / "password"):
                shutil.chown(path, _USER)
        try:
            access = ["--username=askfirst", "--pwfile=password", "--auth=scram-sha-256"]
            self._run("initdb", *access, "--encoding=UTF8", "--no-locale", "--no-sync")
            self.port = _free_port()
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

    def new_database(self, options=""):
        """The URL of a new, empty database."""
        return self._url(self._create("DATABASE", options))

    def new_schema(self):
        """The URL of a new, empty schema: as good as a database, and far quicker to make."""
        return f"{self._url('postgres')}?options=-csearch_path%3D{self._create('SCHEMA')}"

    def _url(self, database):
        return f"postgresql://askfirst:{self.PASSWORD}@127.0.0.1:{self.port}/{database}"

    def _create(self, kind, options=""):
        import psycopg

        name = next(self._names)
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE {kind} {name} {options}")
        return name

    def _run(self, program, *arguments):
        done = subprocess.run(
            [self._binaries / program, *arguments, "--pgdata=data"],
            cwd=self._folder,
            user=_USER,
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


class PgBouncer:
    """A real PgBouncer in transaction mode before a server, with fewer connections than clients."""

    PROGRAM = shutil.which("pgbouncer", path=f"{os.environ.get('PATH', '')}:/usr/sbin")

    def __init__(self, postgres):
        self._postgres = postgres

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="askfirst-pgbouncer-"))
        self._folder.chmod(0o755)
        self.port = _free_port()
        (self._folder / "users").write_text(f'"askfirst" "{Postgres.PASSWORD}"\n')
        (self._folder / "ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self._postgres.port}\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = scram-sha-256\nauth_file = users\npool_mode = transaction\n"
            "default_pool_size = 3\nserver_round_robin = 1\nserver_login_retry = 1\n"
            "max_client_conn = 200\n"
        )
        self._process = subprocess.Popen(
            [self.PROGRAM, "--quiet", "ini"], cwd=self._folder, user=_USER
        )
        while self._process.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return self
            time.sleep(0.01)
        raise RuntimeError("PgBouncer did not start")

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()
        shutil.rmtree(self._folder)

    def new_database(self):
        """The URL, through the pooler, of a new and empty database."""
        return self._postgres.new_database().replace(f":{self._postgres.port}/", f":{self.port}/")


@pytest.fixture
def pgbouncer(postgres):
    if PgBouncer.PROGRAM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PgBouncer is not installed")
    with PgBouncer(postgres) as pooler:
        yield pooler
