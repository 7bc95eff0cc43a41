"""A cold `askfirst solve`, beside importing typer, rich, pydantic and z3."""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

WHOLE = "Tom has 5 apples. He buys 3 more. How many apples does he have?"
LACKING = "Tom had some apples. He ate 3 apples. How many apples does he have now?"
RULES = "facts: {age: {type: integer}}\nrules: {old: age >= 66}\ngoal: old\n"
EXAMPLE = "household-support"
IMPORTS = "import typer, rich, pydantic, z3"


def timed(arguments, env):
    """The seconds of wall clock, and of CPU, that Python takes with these arguments."""
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    command, folder = [sys.executable, *arguments], env["ASKFIRST_DATA_DIR"]
    run = subprocess.run(command, env=env, cwd=folder, capture_output=True, input=b"")
    wall, after = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
    if run.returncode not in (0, 3):
        sys.exit(run.stderr.decode())
    return wall, sum(after[:2]) - sum(before[:2])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=9)
    runs = parser.parse_args().runs
    commands = {
        IMPORTS: ["-c", IMPORTS],
        "askfirst --help": ["-m", "askfirst", "--help"],
        "solve, answered": ["-m", "askfirst", "solve", WHOLE],
        "solve, a question": ["-m", "askfirst", "solve", "--ask", LACKING],
        "solve --rules, answered": [
            "-m",
            "askfirst",
            "solve",
            "--rules",
            "r.yaml",
            "--fact",
            "age=70",
        ],
        "solve --rules, 30 or more facts open": ["-m", "askfirst", "solve", "--rules", EXAMPLE],
        "chat, first question": ["-m", "askfirst", "chat", "--ask", LACKING],
    }
    with tempfile.TemporaryDirectory() as folder:
        env = {**os.environ, "ASKFIRST_DATA_DIR": folder}
        Path(folder, "r.yaml").write_text(RULES)
        # An installed package has its bytecode, so a first round that is not counted writes it.
        env.pop("PYTHONDONTWRITEBYTECODE", None)
        for command in commands.values():
            timed(command, env)
        # In turn, so that a busy moment slows them all alike.
        rounds = [[timed(command, env) for command in commands.values()] for _ in range(runs)]
    medians = [
        [statistics.median(times) for times in zip(*samples, strict=True)]
        for samples in zip(*rounds, strict=True)
    ]
    print(f"{'median of ' + str(runs):40} {'wall ms':>8} {'ratio':>6} {'CPU ms':>8} {'ratio':>6}")
    for name, (wall, cpu) in zip(commands, medians, strict=True):
        ratios = wall / medians[0][0], cpu / medians[0][1]
        print(f"{name:40} {wall * 1e3:8.0f} {ratios[0]:6.2f} {cpu * 1e3:8.0f} {ratios[1]:6.2f}")


if __name__ == "__main__":
    main()
