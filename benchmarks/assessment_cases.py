"""Check the assessment against a file of worked cases, and time it.

    python -m benchmarks.assessment_cases CASES.json

Each case has a `name`, a `snapshot`, a `history`, and the `expected` value and evidence of each
dimension. The exit code is 1 if any differs.
"""

import argparse
import json
import time
import timeit
from pathlib import Path

from askfirst.assessment import Trail, assess, assess_trail, digest


def differences(case):
    """The cases are those of v0.1. v0.2 shares their phase and all their evidence."""
    for version in ("v0.1", "v0.2"):
        found = assess(case["snapshot"], case.get("history", ()), version=version)
        for dimension, fields in case["expected"].items():
            for field, expected in fields.items():
                if version == "v0.2" and field == "value" and dimension != "phase":
                    continue
                if (got := found[dimension][field]) != expected:
                    yield f"{case['name']}: {version} {dimension}.{field} is {got}, not {expected}"


def interview(size):
    """The snapshot of an interview in which all but two of `size` nodes are settled."""
    settled = [
        {"id": f"{kind}{n}", "kind": kind, "label": "fact", "status": "resolved"}
        | ({"confidence": "high", "evidenceIds": [f"reply{n}"]} if kind == "observation" else {})
        for n in range(size // 2 - 1)
        for kind in ("unknown", "observation")
    ]
    still_open = [{"id": name, "kind": "unknown", "label": name} for name in ("goal", "next")]
    return {
        "situationGraph": {"nodes": settled + still_open},
        "selectedQuestion": {"nodeId": "next"},
        "diagnostics": {"reasoningPattern": "picks_branch"},
        "narrative": {"summary": "Nearly there."},
    }


def microseconds(work, size):
    runs = max(1, 4000 // size)
    return min(timeit.repeat(work, timer=time.process_time, number=runs, repeat=9)) / runs * 1e6


def timings(size):
    snapshot, trail = interview(size), Trail()
    for earlier in range(size - 6, size, 2):
        trail = trail.after(digest(interview(earlier)))

    def turn():
        assess_trail(trail.after(digest(snapshot, trusted=True)), version="v0.2")

    return microseconds(turn, size), microseconds(lambda: assess(snapshot, version="v0.2"), size)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("cases", type=Path)
    cases = json.loads(parser.parse_args().cases.read_bytes())
    faults = [list(differences(case)) for case in cases]
    for lines in filter(None, faults):
        print(*lines, sep="\n")
    print(f"{faults.count([])} of {len(cases)} cases match\n")
    print(f"{'nodes':>7} {'µs in a turn':>14} {'µs validated':>14}")
    for size in (20, 200, 2_000, 20_000):
        print("{:>7,} {:>14,.0f} {:>14,.0f}".format(size, *timings(size)))
    return int(any(faults))


if __name__ == "__main__":
    raise SystemExit(main())
