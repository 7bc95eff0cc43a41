"""Facts from free text: `python -m benchmarks.messages FOLDER --model NAME --model-url URL`.

A folder has rulebooks and `messages.jsonl`. Each line of that gives the `rules`, a `message` sent
on 2027-01-15, the facts that it `stated`, and those that it only `implied`. A stated limit, such as
"under 5000", has the value "bound". A recorded fact is wrong unless it is among these, with that
value. Each message is told to a fresh investigation.
"""

import argparse
import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from askfirst import Engine, Rulebook, RuntimeConfig
from benchmarks.replies import TODAY, agree


def caseless(value):
    return value.casefold() if isinstance(value, str) else value


def judge(row, answers, *, show):
    counts = Counter(stated=len(row["stated"]), messages=1)
    labels, lines = row["implied"] | row["stated"], []
    for answer in answers:
        slot, value = answer["slot"], "bound" if answer["bound"] else answer["value"]
        is_right = slot in labels and agree(caseless(value), caseless(labels[slot]))
        counts.update(recorded=1, wrong=not is_right, found=is_right and slot in row["stated"])
        lines += [f"  WRONG {slot} = {value!r} from {answer['quote']!r}"] * (not is_right)
    missed = row["stated"].keys() - {answer["slot"] for answer in answers}
    lines += [f"  missed {slot}" for slot in sorted(missed)]
    if show and lines:
        print(row["message"], *lines, sep="\n", flush=True)
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", required=True)
    parser.add_argument("--model-url")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--show", action="store_true", help="list what is wrong or missed")
    given = parser.parse_args()
    engine = Engine(RuntimeConfig(model=given.model, model_url=given.model_url, today=TODAY))
    rules = cache(lambda name: Rulebook.load(given.folder / name))

    def score(line):
        row = json.loads(line)
        investigation = engine.start(rules(row["rules"]))
        investigation.tell(row["message"])
        return judge(row, investigation.answers, show=given.show)

    started = time.perf_counter()
    lines = (given.folder / "messages.jsonl").read_text(encoding="utf-8").splitlines()
    with ThreadPoolExecutor(given.jobs) as pool:
        total = sum(pool.map(score, lines), Counter())
    print(
        f"{total['messages']} messages: {total['wrong']} of {total['recorded']} facts recorded are "
        f"wrong; {total['found']} of {total['stated']} stated are recorded "
        f"({total['found'] / total['stated']:.0%}); "
        f"{(time.perf_counter() - started) / total['messages']:.1f} s each"
    )


if __name__ == "__main__":
    main()
