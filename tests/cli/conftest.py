import json
import os
import subprocess
import sys

import pytest

UNSET = ("ASKFIRST_", "NO_COLOR", "PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE")
RULES = """\
title: Bus pass
facts:
  age: {type: integer, min: 0, max: 120, unit: years, ask: "How old are you?"}
  trouble: {type: choice, choices: [none, back, sight], ask: "What makes travel hard?", cost: 5}
  income: {type: number, min: 0, unit: GBP/year, ask: "What is your income?", cost: 30}
  years_here: {type: integer, min: 0, max: 120, label: Years lived here}
rules:
  eligible: age >= 66 or (trouble != "none" and income < 20000)
require:
  - years_here <= age
goal: eligible
"""


class Askfirst:
    """The real command, in a child process with a folder and a data directory of its own."""

    def __init__(self, folder):
        self.folder = folder
        self.command = [sys.executable, "-m", "askfirst"]
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(UNSET)}
        self.env.update(ASKFIRST_DATA_DIR=str(folder / "data"), TERM="xterm", PYTHONUTF8="1")
        (folder / "pass.yaml").write_text(RULES)

    def __call__(self, *arguments, stdin="", **env):
        run = subprocess.run(
            [*self.command, *arguments],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=self.folder,
            env={**self.env, **env},
            timeout=120,
        )
        assert "Traceback" not in run.stderr
        assert "a fault in askfirst" not in run.stderr
        return run

    def json(self, *arguments, **more):
        return [json.loads(line) for line in self(*arguments, **more).stdout.splitlines()]

    def start(self, *arguments, env=(), **streams):
        command = [*self.command, *arguments]
        return subprocess.Popen(command, cwd=self.folder, env={**self.env, **dict(env)}, **streams)


@pytest.fixture
def askfirst(tmp_path):
    return Askfirst(tmp_path)
