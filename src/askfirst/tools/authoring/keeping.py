"""Adding a case to a rulebook's `examples`, by inserting text: no byte of the author's changes."""

from __future__ import annotations

import math
import os
import re
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path
from textwrap import dedent, indent
from typing import Any

import yaml

from askfirst.errors import InputError
from askfirst.language import speaking
from askfirst.problem import CLOCK, Bound, Undefined
from askfirst.problem.bound_display import show_bound
from askfirst.readers.rulebook import review_rulebook
from askfirst.runtime.rulebook import EXAMPLES, YAML_SUFFIXES
from askfirst.tools.authoring.trial import Trial
from askfirst.tools.check.examples import run_examples
from askfirst.tools.check.probe import Probe
from askfirst.tools.examples import example_yaml

_LAYOUT = "write `examples:` as a list, with a `- ` before each, or paste this one in yourself"


def why_not(path: Path) -> str | None:
    """Why no example can ever be added to this file."""
    if path.suffix.lower() not in YAML_SUFFIXES:
        return (
            "A table or a DMN model has no place for examples. Write a rulebook beside it with "
            f"`include: {path.name}` and a `goal`, and open that in the studio."
        )
    if path.resolve().is_relative_to(EXAMPLES.resolve()):
        return f"This file is part of askfirst. Copy it: `askfirst examples {path.stem} --to DIR`."
    return None


def entry_for(trial: Trial, name: str = "") -> str | None:
    """The case as an example that expects each goal that it settles, if it settles any."""
    problem = trial.case.problem
    expect = {g: v for g, v in (trial.settled() or {}).items() if not isinstance(v, Undefined)}
    with speaking("en"):
        facts = {
            slot: show_bound(said, fact.unit) if isinstance(said, Bound) else said
            for slot, said in trial.counted().items()
            if not (fact := problem.variables[slot]).secret
        }
    return example_yaml(problem, facts, expect, trial.today, name) if expect else None


def keep(path: Path, trial: Trial, name: str = "") -> int:
    """Add the case to the file as it now stands, if it passes there, and give its first line."""
    entry = entry_for(trial, name)
    if (refusal := why_not(path)) or entry is None:
        raise InputError(refusal or "no goal is settled yet, so there is nothing to expect")
    try:
        old = path.read_bytes()
        text = old.decode()
        if review_rulebook(text, file=str(path)).faults:
            raise InputError("the rules do not load; mend them first")
        new = with_example(text, entry)
        line = _confirm(new, path, trial)
        replace_if_unchanged(path.resolve(), old, new.encode())
    except UnicodeDecodeError:
        raise InputError("the file is not UTF-8 text") from None
    except OSError as error:
        raise InputError(f"{path.name} cannot be written: {error.strerror}") from None
    return line


def with_example(text: str, entry: str) -> str:
    """A rulebook's text with one more entry of `examples`, in its own indentation and line ends."""
    body = text.removeprefix("\ufeff")
    root = _composed(body)
    key, listed = next((pair for pair in root.value if pair[0].value == "examples"), (None, None))
    margin, entry = " " * root.value[0][0].start_mark.column, dedent(entry)
    if key is None or listed is None:
        at = len(body[: root.end_mark.index].rstrip(" "))
        added = indent("examples:\n" + indent(entry, "  "), margin)
    elif isinstance(listed, yaml.SequenceNode) and listed.flow_style:
        at = listed.value[-1].end_mark.index if listed.value else listed.end_mark.index - 1
        (item,) = _composed(entry).value
        item.flow_style = True
        written = yaml.serialize(item, Dumper=yaml.BaseDumper, allow_unicode=True, width=math.inf)
        added = ", " * bool(listed.value) + written.strip()
    else:
        # It goes before the comments that head whatever comes next.
        after = [
            each.start_mark for each, _ in root.value if each.start_mark.index > key.end_mark.index
        ]
        lines = body[: (after[0] if after else root.end_mark).index].splitlines(keepends=True)
        while re.fullmatch(rf"\s*|{margin}#.*\s*", lines[-1]):
            lines.pop()
        at = len("".join(lines))
        dash = re.search(r"^ *(?=-\s)", body[key.end_mark.index : at], re.MULTILINE)
        added = indent(entry, dash[0] if dash else f"{margin}  ")
    if added.endswith("\n") and body[at - 1] not in "\r\n":
        added = f"\n{added}"
    added = added.replace("\n", "\r\n") if "\r\n" in body else added
    new = body[:at] + added + body[at:]
    before = _data(body)
    try:
        is_right = _data(new) == before | {"examples": [*before.get("examples", ()), *_data(entry)]}
    except yaml.YAMLError:
        is_right = False
    if not is_right:
        raise InputError(f"it cannot be added to a file with this layout: {_LAYOUT}")
    return text.removesuffix(body) + new


def _composed(text: str) -> Any:
    return yaml.compose(text, yaml.BaseLoader)


def _data(text: str) -> Any:
    return yaml.load(text, yaml.BaseLoader)  # It makes only text, lists and dicts.


def _confirm(text: str, path: Path, trial: Trial) -> int:
    """Run the last example as `check` will, and give its line."""
    review = review_rulebook(text, file=str(path))
    if review.book is None or review.faults:
        raise InputError(f"it would not load: {review.faults[0].message}")
    *earlier, added = review.book.examples
    for each in earlier:
        if (each.facts, each.expect, each.today) == (added.facts, added.expect, added.today):
            raise InputError("there is already an example of this very case")
    book = replace(review.book, examples=(added,))
    (run,) = run_examples(book, review.expected, Probe(book.problem, trial.today))
    if run.failures:
        raise InputError(f"it would not pass: {run.failures[0]}")
    for slot, value in run.facts.items():
        if slot not in CLOCK and trial.state.known.get(slot) != value:
            raise InputError(f"the answer to `{slot}` would be read back as something else")
    return (added.source and added.source.line) or 0


def replace_if_unchanged(path: Path, old: bytes, new: bytes) -> None:
    """Put new contents in place, unless somebody has saved the file since `old` was read.

    To compare and then rename would lose a save between the two. So the file is moved aside before
    it is compared, and what takes its place is linked, which fails if a save has got there first.
    """
    path.open("ab").close()  # A read-only file stays as it is.
    folder = Path(tempfile.mkdtemp(prefix=".askfirst-", dir=path.parent))
    ours, theirs = folder / "new", folder / path.name
    try:
        with ours.open("wb") as stream:
            stream.write(new)
            stream.flush()
            os.fsync(stream.fileno())
        shutil.copymode(path, ours)
        path.rename(theirs)
        is_kept = theirs.read_bytes() == old and _put(ours, path)
    finally:
        if theirs.exists():
            _put(theirs, path)
        shutil.rmtree(folder)
    if not is_kept:
        raise InputError("the file was saved again at that moment; try once more")


def _put(file: Path, at: Path) -> bool:
    """Give a file this name, unless another has it."""
    try:
        at.hardlink_to(file)
    except OSError:
        if at.exists():
            return False
        file.rename(at)  # This file system has no hard links.
    return True
