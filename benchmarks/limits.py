"""Input past each limit of size, and at ten times the usual size, under a 2 GiB cap.

    python -m benchmarks.limits [--only WORD]

Each case is `askfirst solve` or another command in a process of its own. Times are CPU seconds.
The first table fails a case that is not refused for the expected reason. The second gives time and
memory beyond those of the smallest such input, so that start-up does not hide the growth.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from benchmarks.limit_inputs import GROWING, PAST_LIMITS

ADDRESS_SPACE = 2 * 2**30
CPU_SECONDS = 60


@dataclass
class Run:
    status: int
    output: str
    seconds: float
    megabytes: float


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))


def run(make, *size):
    """Write an input and run its command. A child writes it, so that this process stays small."""
    with tempfile.TemporaryDirectory() as name, tempfile.TemporaryFile("w+") as output:
        folder = Path(name)
        if (writer := os.fork()) == 0:
            try:
                (folder / "arguments").write_text("\0".join(make(folder, *size)))
            finally:
                os._exit(0)
        os.waitpid(writer, 0)
        child = subprocess.Popen(
            [sys.executable, "-m", "askfirst", *(folder / "arguments").read_text().split("\0")],
            cwd=folder,
            env={**os.environ, "ASKFIRST_DATA_DIR": name},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            preexec_fn=cap,
        )
        _, status, used = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        said = " ".join(output.read().split())
    return Run(child.returncode, said, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)


def past_limits(cases):
    print(f"{'past the limit on':38} {'s':>5} {'MB':>5}  refused")
    for name, (make, reason) in cases.items():
        done = run(make)
        refused = done.status > 0 and reason in done.output and "Traceback" not in done.output
        verdict = "yes" if refused else f"NO: exit {done.status}, {done.output[-200:]}"
        print(f"{name:38} {done.seconds:5.1f} {done.megabytes:5.0f}  {verdict}", flush=True)
        yield refused


def growth(cases):
    print(f"\n{'usual size, and ten times':38} {'size':>7} {'s':>6} {'s':>6} {'MB':>5} {'MB':>5}")
    for name, (make, size) in cases.items():
        least, *runs = (run(make, each) for each in (2, size, 10 * size))
        seconds = " ".join(f"{max(each.seconds - least.seconds, 0):6.2f}" for each in runs)
        memory = " ".join(f"{max(each.megabytes - least.megabytes, 0):5.0f}" for each in runs)
        failed = [each for each in (least, *runs) if each.status not in (0, 3)]
        failed += [each for each in runs if each.status != least.status or "limit" in each.output]
        fault = f"  FAILED: {failed[0].output[-200:]}" if failed else ""
        print(f"{name:38} {size:7,} {seconds} {memory}{fault}", flush=True)
        yield not failed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="run the cases that have this in their name")
    word = parser.parse_args().only
    past, growing = ({k: v for k, v in c.items() if word in k} for c in (PAST_LIMITS, GROWING))
    sys.exit(not all([*past_limits(past), *growth(growing)]))


if __name__ == "__main__":
    main()
