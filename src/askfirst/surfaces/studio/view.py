"""The studio's own page."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from jinja2 import FileSystemLoader
from markupsafe import Markup

from askfirst import ask_serving_enabled
from askfirst.problem import CLOCK, TODAY, Source
from askfirst.surfaces.http.page.visit import TEMPLATES
from askfirst.surfaces.studio.session import Session
from askfirst.tools.authoring.graph import Node, drawing, nodes_of
from askfirst.tools.authoring.keeping import entry_for, why_not
from askfirst.tools.authoring.trial import Trial
from askfirst.tools.check import fails

_TEMPLATES = TEMPLATES.overlay(loader=FileSystemLoader(Path(__file__).with_name("templates")))


def page(session: Session, rule: str) -> str:
    """The page, with this rule drawn, or else the first goal."""

    def file(at: Source | None) -> str:
        return os.path.relpath((at and at.file) or session.path, session.path.parent)

    def place(at: Source | None) -> str:
        return f"{file(at)}:{at.line}" if at and at.line else file(at)

    while True:
        edition = session.follow()
        report, uncovered = session.report()
        with session.lock:
            stamp, trial = session.stamp(), session.trial
            if stamp.startswith(edition.id):  # Otherwise it was saved during the check.
                case = _case(session, trial, rule) if trial else {}
                break
    files: dict[str, list[Node]] = {}
    for node in case.get("nodes", {}).values():
        if node.name not in CLOCK:
            files.setdefault(file(node.source), []).append(node)
    return _TEMPLATES.get_template("studio.html").render(
        case,
        session=session,
        edition=edition,
        stamp=stamp,
        trial=trial,
        asking=ask_serving_enabled(session.engine.config),
        report=report,
        faults=[each for each in report.findings if fails(each) and each.code != "example"],
        advice=[each for each in report.findings if not fails(each)],
        uncovered=uncovered,
        files=files,
        place=place,
        coded=_coded,
    )


def _case(session: Session, trial: Trial, rule: str) -> dict[str, Any]:
    problem = trial.rules._book.problem
    nodes, values = nodes_of(problem), trial.values()

    def value(node: Node) -> str:
        shown = [values[name] for name in node.copies if name in values]
        return "; ".join(each or "–" for each in shown) if any(shown) else ""

    return {
        "nodes": nodes,
        "root": drawing(nodes, rule if rule in nodes else next(iter(nodes))),
        "value": value,
        "uses_today": TODAY in problem.variables,
        "unfit": trial.unfit,
        "refusal": why_not(session.path),
        "entry": entry_for(trial) if problem.origin == "rulebook" else None,
    }


def _coded(message: str) -> Markup:
    """A message, in which what stands between backticks is code."""
    code, parts = Markup("<code>{}</code>"), message.split("`")
    if len(parts) % 2 == 0:
        return Markup.escape(message)
    return Markup().join(code.format(part) if at % 2 else part for at, part in enumerate(parts))
