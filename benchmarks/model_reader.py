"""Score the checked model reader on seeded samples of public word problems.

python -m benchmarks.model_reader DATA/word-problems --model smollm3 --model-url URL

Readings are kept under --data-dir, so a run can be stopped and taken up again.
"""

from __future__ import annotations

import argparse
import json
import random
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from askfirst import Engine, RuntimeConfig
from askfirst.readers.english.model.opinions import opinion
from askfirst.readers.models import prompt
from askfirst.readers.models.server import ServerModel
from benchmarks.word_problems import FAULTS, OUTCOMES, rows, score

SAMPLES = {
    "short": (300, ("svamp", "asdiv", "mawps")),
    "gsm8k": (100, ("gsm8k",)),
    "two-category": (100, ("two-category",)),
    "two-category-missing": (100, ("two-category-missing",)),
    "umwp-missing": (100, ("umwp-missing",)),
}
SEED = 13
Row = dict[str, Any]


def sample(folder: Path, share: float) -> list[tuple[str, Row]]:
    """The samples, mixed so that a smaller share is the start of a larger one."""
    placed = []
    for name, (size, files) in SAMPLES.items():
        pool = [row for file in files for row in rows(folder / f"{file}.jsonl")]
        random.Random(SEED).shuffle(pool)
        placed += [(at / len(pool[:size]), name, row) for at, row in enumerate(pool[:size])]
    return [(name, row) for at, name, row in sorted(placed, key=lambda p: p[0]) if at < share]


class CountingModel(ServerModel):
    """Adds up the tokens that the server reports."""

    tokens: Counter[str] = Counter()  # noqa: RUF012

    def _content(self, body: bytes) -> str:
        usage = json.loads(body).get("usage", {})
        cached = (usage.get("prompt_tokens_details") or {}).get("cached_tokens", 0)
        read, written = usage.get("prompt_tokens", 0), usage.get("completion_tokens", 0)
        self.tokens.update(requests=1, read=read - cached, reused=cached, written=written)
        return super()._content(body)


def unchecked(model: ServerModel, row: Row) -> str:
    """The outcome of taking the model's short working at its word."""
    said = opinion(model.complete(prompt("steps", row["text"])))
    if not (given := said.numbers()):
        return "none"
    right = all(any(abs(n - label) <= 0.01 for label in row["answers"]) for n in given)
    return "right" if right and "withheld" not in row else "wrong"


def main() -> None:
    """Print a row of outcomes for each sample, then what a problem costs."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds tune/ and check/")
    parser.add_argument("--part", choices=("tune", "check"), default="check")
    parser.add_argument("--model", required=True)
    parser.add_argument("--model-url", required=True)
    parser.add_argument("--data-dir", type=Path)
    parser.add_argument("--share", type=float, default=1, help="of each sample; by default, all")
    parser.add_argument("--requests", type=int, default=8, help="how many to make at once")
    parser.add_argument("--unchecked", action="store_true", help="score the model alone")
    parser.add_argument("--faults", action="store_true", help="list their ids")
    options = parser.parse_args()

    model = CountingModel(options.model, options.model_url, None)
    engine = Engine(
        RuntimeConfig(
            ask_serving_enabled=True,
            data_dir=options.data_dir,
            model=options.model,
            model_url=options.model_url,
        )
    )
    engine._runner.reader._model = model

    def outcome(job: tuple[str, Row]) -> str:
        name, row = job
        if options.unchecked:
            return unchecked(model, row)
        return score(engine, name, row)[0]

    jobs, began = sample(options.data / options.part, options.share), time.monotonic()
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    with ThreadPoolExecutor(options.requests) as pool:
        for (name, row), result in zip(jobs, pool.map(outcome, jobs), strict=True):
            tallies[name][result] += 1
            if options.faults and result in FAULTS:
                print(f"  {result}: {row['id']}", flush=True)
    seconds = time.monotonic() - began

    print(f"{'set':<21}{'rows':>5}", *(f"{name:>13}" for name in OUTCOMES))
    for name, tally in tallies.items():
        cells = (f"{tally[kind]:>5} ({tally[kind] / tally.total():5.1%})" for kind in OUTCOMES)
        print(f"{name:<21}{tally.total():>5}", *cells)
    overall = sum(tallies.values(), Counter())
    bad = overall["wrong"] + overall["misfinished"]
    given = bad + overall["right"] + overall["completed"]
    print(f"wrong or misfinished: {bad} of {given} answers ({bad / max(given, 1):.2%})")
    costs = ", ".join(f"{count / len(jobs):.1f} {kind}" for kind, count in model.tokens.items())
    print(f"a problem: {seconds / len(jobs):.1f} s; requests and tokens: {costs}")


if __name__ == "__main__":
    main()
