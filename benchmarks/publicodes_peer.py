"""Runs random rulebooks through Publicodes, from `npm install --prefix DIR publicodes`."""

from __future__ import annotations

import json
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from benchmarks.random_rulebooks import GOAL, Gate, RandomRulebook

_WORDS = {"and": "toutes ces conditions", "or": "une de ces conditions"}


def run_publicodes(
    folder: Path, jobs: Sequence[tuple[RandomRulebook, Sequence[Mapping[str, bool]] | None]]
) -> list[Any]:
    """For each rulebook, an interview for each case or, with no cases, its tree of questions."""
    script = Path(__file__).with_suffix(".mjs")
    request = json.dumps([{"rules": _rules(book), "cases": cases} for book, cases in jobs])
    command = ["node", str(script), str(folder)]
    done = subprocess.run(command, input=request, stdout=subprocess.PIPE, text=True, check=True)
    return json.loads(done.stdout)


def _rules(book: RandomRulebook) -> dict[str, object]:
    def written(part: Gate | str) -> object:
        return part if isinstance(part, str) else {_WORDS[part.word]: [*map(written, part.parts)]}

    return {**{name: {"question": name} for name in book.costs}, GOAL: written(book.formula)}
