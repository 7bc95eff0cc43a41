"""`askfirst serve` in a child process, for tests and benchmarks."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

RULEBOOKS = Path(__file__).with_name("rulebooks")


def environment(**settings):
    """Ours, with only these askfirst settings."""
    unset = ("ASKFIRST_", "PYTHONDONTWRITEBYTECODE")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(unset)}
    return kept | {f"ASKFIRST_{name.upper()}": str(value) for name, value in settings.items()}


class Served:
    """A server on a free loopback port, which it names in the first line that it prints."""

    def __init__(self, command, **settings):
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115
        self.process = subprocess.Popen(
            [sys.executable, "-m", *map(str, command)],
            env=environment(**settings),
            stdout=subprocess.PIPE,
            stderr=self._log,
            text=True,
        )

    def __enter__(self):
        self.greeting = self.process.stdout.readline()
        found = re.search(r"http://127\.0\.0\.1:(\d+)", self.greeting)
        if not found:
            self.process.kill()
            raise RuntimeError(f"the server did not start:\n{self.log}")
        self.url, self.port = found[0], int(found[1])
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()
        self._log.close()

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read()


def serve(data_dir, *flags, rules=RULEBOOKS, workers=1, **settings):
    """Start it; `with` waits until it listens, and kills it afterwards."""
    command = ["askfirst", "serve", "--port", 0, *(["--rules", rules] if rules else []), *flags]
    return Served(command, data_dir=data_dir, workers=workers, **settings)
