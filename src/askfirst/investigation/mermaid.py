"""A snapshot's graph as a Mermaid flowchart."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

_SHAPES = {
    "observation": '["{}"]',
    "unknown": '{{{{"{}"}}}}',
    "relationship": '("{}")',
    "assumption": '[/"{}"/]',
    "conclusion": '[["{}"]]',
}
_NOT_PLAIN = re.compile(r"[^\w ,.'?/+-]|_")


def to_mermaid(snapshot: Mapping[str, Any]) -> str:
    """Shapes show each node's kind, and what is open or provisional is dashed. Labels stay text."""
    nodes = snapshot["situationGraph"]["nodes"]
    ids = {node["id"]: f"n{index}" for index, node in enumerate(nodes)}
    lines = []
    for node in nodes:
        label = _NOT_PLAIN.sub(lambda found: f"#{ord(found[0])};", " ".join(node["label"].split()))
        style = ":::open" if node["status"] in ("unknown", "provisional") else ""
        lines.append(ids[node["id"]] + _SHAPES[node["kind"]].format(label) + style)
    for node in nodes:
        here = ids[node["id"]]
        lines += [f"{ids[source]} --> {here}" for source in node["dependsOn"]]
        lines += [f"{here} --> {ids[target]}" for target in node["affects"]]
    return "\n    ".join(["flowchart LR", *lines, "classDef open stroke-dasharray: 4 3"]) + "\n"
