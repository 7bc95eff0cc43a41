"""Which checks a file gets."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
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
from askfirst.tools.check.coverage import Coverage
from askfirst.tools.check.examples import Run, run_examples
from askfirst.tools.check.probe import Probe
from askfirst.tools.check.relevance import idle_findings
from askfirst.tools.check.requirements import impossible_findings, settled_findings
from askfirst.tools.check.tables import table_findings

ADVICE = frozenset({"unchecked", "uncovered"})
"""The codes of findings that show no fault."""


def fails(finding: Finding) -> bool:
    """Whether a finding is a fault, rather than advice."""
    return finding.code not in ADVICE


@dataclass
class Report:
    """What `check` found in one file and those that it includes."""

    findings: list[Finding]
    examples: Sequence[Run] = ()
    _probe: Probe | None = None

    @property
    def ok(self) -> bool:
        """Whether no finding is a fault."""
        return not any(map(fails, self.findings))

    @cached_property
    def coverage(self) -> Coverage | None:
        """What the examples reach; None unless this is a YAML rulebook that loads."""
        return Coverage(self._probe, self.examples) if self._probe else None

    @property
    def uncovered(self) -> list[Finding]:
        """The branches that some case takes and no example does."""
        return _in_order(self.coverage.findings()) if self.coverage else []

    def new_examples(self) -> str:
        """Entries for `examples:` that reach those. They expect what the rules now give."""
        return "".join(self.coverage.new_examples) if self.coverage else ""


def check(path: str | PathLike[str]) -> Report:
    """Find the faults in a rulebook, a decision table or a DMN model, and run its examples."""
    return inspect_file(path)


def inspect_file(path: str | PathLike[str], *, today: date | None = None) -> Report:
    """Check a rulebook, a decision table or a DMN model, and run its examples."""
    path = Path(path)
    try:
        if path.suffix.lower() in YAML_SUFFIXES:
            from askfirst.readers.rulebook import rulebook_text

            return inspect_text(rulebook_text(path), file=str(path), today=today)
        rules = Rulebook.load(path)
    except InputError as error:
        at = Source(error.excerpt or "", file=error.file, line=error.line, column=error.column)
        return Report([Finding("unreadable", error.message, at)])
    probe = Probe(rules._book.problem, today or date.today())
    return Report([*rules._book.notes, *table_findings(probe)])


def inspect_text(text: str, *, file: str | None = None, today: date | None = None) -> Report:
    """Check a YAML rulebook."""
    from askfirst.readers.rulebook import review_rulebook

    review = review_rulebook(text, file=file)
    if review.book is None:
        return Report(list(review.faults))
    runs: list[Run] = []
    probe = Probe(review.book.problem, today or date.today())
    findings = [*review.faults, *review.book.notes]
    # If no case is possible, every other check would only repeat that.
    findings += (impossible := impossible_findings(probe))
    # Most need the whole rulebook: a part that was not read could be what guards a division.
    if is_whole := not impossible and not review.faults:
        runs = list(run_examples(review.book, review.expected, probe))
        findings += (
            Finding("example", f"this example fails: {failure}", run.example.source)
            for run in runs
            for failure in run.failures
        )
        findings += undefined_findings(probe)
        findings += required_divisor_findings(probe)
        findings += settled_findings(probe)
        findings += table_findings(probe)
    findings += () if impossible else unreachable_findings(probe)
    findings += idle_findings(probe, file) if is_whole else ()
    findings += probe.undecided_findings()
    return Report(_in_order(findings, file), runs, probe if is_whole else None)


def _in_order(findings: Iterable[Finding], first: str | None = None) -> list[Finding]:
    def place(finding: Finding) -> tuple[bool, bool, str, int, int]:
        at = finding.source or Source("")
        return at.line is None, at.file != first, at.file or "", at.line or 0, at.column or 0

    return sorted(findings, key=place)
