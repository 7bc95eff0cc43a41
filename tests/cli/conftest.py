import io
import json
import os
import subprocess
import sys
from contextlib import chdir
from unittest.mock import patch

import pytest

from askfirst.surfaces.cli import main

UNSET = ("ASKFIRST_", "NO_COLOR", "PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE")
RULES = """\
title: Bus pass
facts:
  age: {type: integer, min: 0, max: 120, unit: years, ask: "How old are you?"}
  trouble: {type: choice, choices: [none, back, sight], ask: "What makes travel hard?", cost: 5}
  income: {type: number, min: 0, unit: GBP/year, ask: "What is your income?", cost: 30}
rules:
  eligible: age >= 66 or (trouble != "none" and income < 20000)
goal: eligible
"""


class Askfirst:
    """The command, with a folder and a data directory of its own."""

    def __init__(self, folder):
        self.folder = folder
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(UNSET)}
        self.env.update(ASKFIRST_DATA_DIR=str(folder / "data"), TERM="xterm", PYTHONUTF8="1")
        (folder / "pass.yaml").write_text(RULES)

    def __call__(self, *arguments, stdin="", **env):
        """Run it in this process, which is many times quicker than in a child."""
        piped, out, err = (
            io.TextIOWrapper(io.BytesIO(content), "utf-8", write_through=True)
            for content in (stdin.encode(), b"", b"")
        )
        with (
            chdir(self.folder),
            patch.dict(os.environ, self.env | env, clear=True),
            patch.multiple(sys, argv=["askfirst", *arguments], stdin=piped, stdout=out, stderr=err),
            patch("logging.lastResort"),
            patch("gc.freeze"),
            pytest.raises(SystemExit) as ended,
        ):
            main()
        printed = (stream.buffer.getvalue().decode() for stream in (out, err))
        run = subprocess.CompletedProcess(arguments, ended.value.code, *printed)
        assert "Traceback" not in run.stderr
        assert "a fault in askfirst" not in run.stderr
        return run

    def json(self, *arguments, **more):
        return [json.loads(line) for line in self(*arguments, **more).stdout.splitlines()]

    def start(self, *arguments, env=(), **streams):
        """Start it in a child process."""
        command = [sys.executable, "-m", "askfirst", *arguments]
        return subprocess.Popen(command, cwd=self.folder, env={**self.env, **dict(env)}, **streams)


@pytest.fixture
def askfirst(tmp_path):
    return Askfirst(tmp_path)
