"""`askfirst assess`: assess any program's snapshots."""

from __future__ import annotations

import json
import re
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

from askfirst.errors import InputError
from askfirst.surfaces.cli import options
from askfirst.surfaces.cli.console import columns, say, say_json
from askfirst.surfaces.flags import argument, flag

MAX_SNAPSHOT_BYTES = 100_000_000


def assess(
    file: Annotated[
        Path,
        argument(
            "FILE",
            "A snapshot, an array of them (oldest first) or an export; - for standard input.",
            allow_dash=True,
        ),
    ],
    version: Annotated[
        str, flag("version", "v0.1|v0.2", "v0.2 has four more dimensions.")
    ] = "v0.1",
    as_json: options.Json = False,
) -> None:
    """Say how an investigation is going, from its snapshots."""
    import askfirst

    name = "standard input" if str(file) == "-" else str(file)
    *history, latest = _snapshots(file, name)
    try:
        assessment = askfirst.assess(latest, history, version=version)
    except InputError as error:
        raise InputError(error.message, name) from None
    if as_json:
        say_json(assessment)
        return
    dimensions = {key: part for key, part in assessment.items() if _is_dimension(part)}
    headings = columns(
        [
            (_spaced(key), part["value"].replace("_", " "), f"({part['confidence']} confidence)")
            for key, part in dimensions.items()
        ]
    )
    for heading, part in zip(headings, dimensions.values(), strict=True):
        say(heading, "strong")
        for signal in part.get("signals", ()):
            say(f"  - {signal}")


def _snapshots(file: Path, name: str) -> list[Any]:
    with nullcontext(sys.stdin.buffer) if str(file) == "-" else file.open("rb") as stream:
        content = stream.read(MAX_SNAPSHOT_BYTES + 1)
    if len(content) > MAX_SNAPSHOT_BYTES:
        raise InputError(f"snapshots may take at most {MAX_SNAPSHOT_BYTES // 10**6} MB", name)
    try:
        data = json.loads(content)
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg}", name, error.lineno, error.colno) from None
    except (ValueError, RecursionError):
        raise InputError("not UTF-8 JSON, or nested too deeply to read", name) from None
    if isinstance(data, dict) and "situationGraph" not in data:
        data = data.get("snapshots", data)
    if data == []:
        raise InputError("the array holds no snapshot", name)
    return data if isinstance(data, list) else [data]


def _is_dimension(part: object) -> bool:
    return isinstance(part, dict) and isinstance(part.get("value"), str)


def _spaced(camel_case: str) -> str:
    return re.sub("(?=[A-Z])", " ", camel_case).capitalize()
