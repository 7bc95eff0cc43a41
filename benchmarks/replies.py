"""How typed replies are read: `python benchmarks/replies.py FOLDER... [--show]`.

A folder has `facts.yaml`, a rulebook, and `replies.jsonl`. Each line of that gives a `reply` to the
question for a `fact`, on 2027-01-15; `means`, the only value that may be recorded, or null if none
may; and `must_read`, which marks an ordinary reply. Each reply goes to a fresh investigation. The
exit status is 1 if any is misread.

A bound, as recorded for "under 1500", is misread if it leaves out what the reply means. Where that
is null the labels cannot judge it, so such bounds are counted apart, and `--show` lists them.
"""

import argparse
import json
import sys
from collections import Counter
from functools import cache
from pathlib import Path

from askfirst import Engine, Rulebook, RuntimeConfig

TODAY = "2027-01-15"
ROUNDING = 0.006
"""A label may be rounded to two places."""


def agree(value, means):
    if isinstance(value, list) and isinstance(means, list):
        return sorted(map(str, value)) == sorted(map(str, means))
    if isinstance(value, bool) or isinstance(means, bool):
        return value is means
    if isinstance(value, int | float) and isinstance(means, int | float):
        return abs(value - means) <= ROUNDING
    return value == means


def holds(bound, means):
    low, high = bound["min"], bound["max"]
    above = low is None or low < means or (low == means and bound["min_included"])
    return above and (high is None or means < high or (high == means and bound["max_included"]))


def judge(answer, means):
    if answer is None:
        return "nothing"
    if answer["bound"]:
        return "bound" if means is None or holds(answer["bound"], means) else "MISREAD"
    return "right" if means is not None and agree(answer["value"], means) else "MISREAD"


def score(folder, *, show=False):
    """Count the replies by outcome, and print the misread and unread ones if asked to."""
    engine = Engine(RuntimeConfig(ask_serving_enabled=True, today=TODAY))
    rules = cache(lambda fact: Rulebook.load(folder / "facts.yaml", goal=fact))
    counts = Counter()
    for line in (folder / "replies.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        investigation = engine.start(rules(row["fact"]))
        question = investigation.turn.question.text
        turn = investigation.reply(row["reply"])
        answer = next((each for each in investigation.answers if not each["skipped"]), None)
        verdict = judge(answer, row["means"])
        unread = row["must_read"] and verdict != "right"
        counts.update([verdict], all=1, ordinary=row["must_read"], unread=unread)
        if show and (unread or verdict in ("MISREAD", "bound")):
            got = answer["shown" if answer["bound"] else "value"] if answer else turn.notice
            kind = verdict if answer else "unread"
            print(f"{kind}: {question} {row['reply']!r} means {row['means']!r}; got {got!r}")
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--show", action="store_true", help="list misread, unread and bounds")
    options = parser.parse_args()
    misread = 0
    for folder in options.folders:
        counts = score(folder, show=options.show)
        read = counts["ordinary"] - counts["unread"]
        print(
            f"{folder.name}: {counts['MISREAD']} of {counts['all']} misread; {read} of "
            f"{counts['ordinary']} ordinary ones read ({read / max(counts['ordinary'], 1):.1%}); "
            f"{counts['bound']} taken as bounds"
        )
        misread += counts["MISREAD"]
    return int(misread > 0)


if __name__ == "__main__":
    sys.exit(main())
