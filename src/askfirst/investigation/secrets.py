"""What the user did, as others may read it: without the values of secret facts."""

from __future__ import annotations

import json
from typing import Any

from askfirst.investigation.case import HIDDEN, Case
from askfirst.readers.facts import fact_named


def without_secrets(case: Case, action: dict[str, Any]) -> dict[str, Any]:
    """An action with each secret hidden, however deep it lies."""
    if not case.may_have_secrets:
        return action
    slot = action["slot"]
    value = _hidden(case, slot, action["value"]) if isinstance(slot, str) else action["value"]
    return {**action, "value": value, "facts": _hidden(case, "", action["facts"])}


def _hidden(case: Case, written: str, data: Any) -> Any:
    variables = case.problem.variables
    slot = fact_named(case.problem, written) or written
    is_json = isinstance(data, str) and data.lstrip()[:1] in ("[", "{")
    if data is not None and (is_json or (slot in variables and variables[slot].secret)):
        return HIDDEN
    if isinstance(data, list):
        return [_hidden(case, f"{slot}[{place}]", item) for place, item in enumerate(data)]
    if not isinstance(data, dict):  # An item with one fact may be given as that fact's value.
        inside = (each for name, each in variables.items() if name.startswith(f"{slot}."))
        return HIDDEN if data is not None and any(each.secret for each in inside) else data
    found = {}
    for name, item in data.items():
        plain, odd = f"{slot}.{name}".lstrip("."), f"{slot}[{json.dumps(name, ensure_ascii=False)}]"
        found[name] = _hidden(
            case, plain if plain in variables or odd not in variables else odd, item
        )
    return found
