"""Cold runs of the command, beside importing typer, rich, pydantic and z3, or another release.

python -m benchmarks.startup [--beside OTHER/.venv/bin/python]
"""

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


def timed(python, arguments, env):
    """The seconds of wall clock, and of CPU, that Python takes, and what it prints."""
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    command, folder = [python, *arguments], env["ASKFIRST_DATA_DIR"]
    # A release refuses a database that a later one has written.
    env = {**env, "ASKFIRST_DATA_DIR": f"{folder}/{abs(hash(python))}"}
    run = subprocess.run(command, env=env, cwd=folder, capture_output=True, input=b"")
    wall, after = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
    if run.returncode not in (0, 3):
        sys.exit(run.stderr.decode())
    return wall, sum(after[:2]) - sum(before[:2]), run.stdout


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=9)
    parser.add_argument("--beside", help="the Python that has the other release")
    parser.add_argument("--only", default="", help="run just the rows whose names hold this")
    options = parser.parse_args()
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
    pythons = [sys.executable, *filter(None, [options.beside])]
    print(
        f"{'median of ' + str(options.runs):38} wall ms  CPU ms | beside: wall  CPU  ratio  output"
    )
    with tempfile.TemporaryDirectory() as folder:
        env = {**os.environ, "ASKFIRST_DATA_DIR": folder, "PYTHONPYCACHEPREFIX": f"{folder}/pyc"}
        Path(folder, "r.yaml").write_text(RULES)
        # An installed package has its bytecode, so a first round that is not counted writes it.
        env.pop("PYTHONDONTWRITEBYTECODE", None)
        for name, command in (each for each in commands.items() if options.only in each[0]):
            # In turn, so that a busy moment slows both alike.
            rounds = [
                [timed(python, command, env) for python in pythons] for _ in range(options.runs + 1)
            ]
            sides = [list(zip(*side, strict=True)) for side in zip(*rounds[1:], strict=True)]
            ms = [1000 * statistics.median(times) for side in sides for times in side[:2]]
            line = f"{name:38} {ms[0]:7.0f} {ms[1]:7.0f}"
            if options.beside:
                same = "same" if sides[0][2] == sides[1][2] else "differs"
                line += f" | {ms[2]:12.0f} {ms[3]:4.0f} {ms[3] / ms[1]:5.1f}x  {same}"
            print(line, flush=True)


if __name__ == "__main__":
    main()
