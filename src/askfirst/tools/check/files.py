"""Which checks a file gets."""

from __future__ import annotations

from os import PathLike
from pathlib import Path

from askfirst.errors import InputError
from askfirst.problem import Source
from askfirst.readers.book import Finding
from askfirst.runtime.rulebook import YAML_SUFFIXES, Rulebook
from askfirst.tools.check.branches import (
    required_divisor_findings,
    undefined_findings,
    unreachable_findings,
)
from askfirst.tools.check.examples import example_findings
from askfirst.tools.check.probe import Probe
from askfirst.tools.check.relevance import idle_findings
from askfirst.tools.check.requirements import impossible_findings, settled_findings


def check_file(path: str | PathLike[str]) -> list[Finding]:
    """The findings in a rulebook, a decision table or a DMN model. Failing to load is one."""
    path = Path(path)
    try:
        if path.suffix.lower() in YAML_SUFFIXES:
            from askfirst.readers.rulebook import rulebook_text

            return check_text(rulebook_text(path), file=str(path))
        rules = Rulebook.load(path)
    except InputError as error:
        at = Source(error.excerpt or "", file=error.file, line=error.line, column=error.column)
        return [Finding("unreadable", error.message, at)]
    from askfirst.tools.check.tables import table_findings

    return [*rules._book.notes, *table_findings(rules._book.problem, rules._reasoner)]


def check_text(text: str, *, file: str | None = None) -> list[Finding]:
    """The findings in a YAML rulebook, in the order of its lines."""
    from askfirst.readers.rulebook import review_rulebook

    review = review_rulebook(text, file=file)
    if review.book is None:
        return list(review.faults)
    probe = Probe(review.book.problem)
    findings = [*review.faults, *review.book.notes]
    if impossible := impossible_findings(probe):
        # Nothing else can happen either, so every other check would only repeat this.
        findings += impossible
    else:
        findings += unreachable_findings(probe)
        # These need the whole rulebook: a part that was not read could be what guards a division.
        if not review.faults:
            findings += example_findings(review.book, review.expected, probe)
            findings += undefined_findings(probe)
            findings += required_divisor_findings(probe)
            findings += settled_findings(probe)
            findings += idle_findings(probe)
    if probe.cut_short:
        message = (
            "the rules are too large or too hard to check in full; some findings may be missed"
        )
        findings.append(Finding("unchecked", message, Source("", file=file)))
    return sorted(findings, key=_place)


def _place(finding: Finding) -> tuple[bool, int, int]:
    at = finding.source or Source("")
    return at.line is None, at.line or 0, at.column or 0
