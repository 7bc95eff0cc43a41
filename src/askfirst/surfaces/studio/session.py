"""One file of rules as it now stands, and the case that its author is trying."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Mapping
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from askfirst import Engine, InputError, Rulebook, RuntimeConfig
from askfirst.readers.book import Finding
from askfirst.readers.files import FileCache
from askfirst.runtime.overview import fingerprint
from askfirst.tools.authoring.trial import Answer, Trial
from askfirst.tools.check import Report, inspect_file


class Edition(NamedTuple):
    """One reading of the files. It has no rules if they do not load."""

    id: str
    read_at: datetime
    rules: Rulebook | None


class Notice(NamedTuple):
    """What came of a button. It is shown for as long as the stamp stays as it was then."""

    text: str
    worked: bool
    stamp: str


class Session:
    """Hold `lock` from `follow` to the end of any change to the case."""

    def __init__(self, path: Path, config: RuntimeConfig) -> None:
        self.path, self.lock = path, threading.RLock()
        # Only these settings are taken, so that there is no store, no sink and no model.
        asking, self.today = config.ask_serving_enabled, config.today
        self.engine = Engine(RuntimeConfig(ask_serving_enabled=asking))
        self.trial: Trial | None = None
        """On the latest rules that loaded."""
        self.notice: Notice | None = None
        self._read = FileCache(_read, None, 1)
        self._check, self._checking = FileCache(self._checked, None, 1), threading.Lock()

    def follow(self) -> Edition:
        """Read the files again if any has changed, and move the case to the new rules."""
        with self.lock:
            edition, trial = self._read(self.path), self.trial
            if (rules := edition.rules) is None or (trial and trial.rules is rules):
                return edition
            if trial is None:
                self._begin(rules, {}, None)
            elif fingerprint(trial.rules) == fingerprint(rules):
                trial.rules = rules
            else:
                self._begin(rules, trial.answers(), trial.today)
            return edition

    def restart(self, answers: Mapping[str, Answer], today: date | None = None) -> None:
        """Try another case on the same rules."""
        assert self.trial is not None
        self._begin(self.trial.rules, answers, today)

    def stamp(self) -> str:
        """Text that changes with the files and with the case, and that no other site can guess."""
        with self.lock:
            edition, case = self.follow(), self.trial and self.trial.investigation
            return f"{edition.id}-{case.id}-{case.turn_number}" if case else edition.id

    def report(self) -> tuple[Report, list[Finding]]:
        """What `check` finds, and what no example reaches. The interview does not wait for it."""
        with self._checking:
            return self._check(self.path)

    def _checked(self, path: Path) -> tuple[Report, list[Finding]]:
        report = inspect_file(path, today=self.today)
        return report, report.uncovered

    def _begin(self, rules: Rulebook, answers: Mapping[str, Answer], today: date | None) -> None:
        earlier, language = self.trial, None
        if earlier and earlier.investigation.language != earlier.case.language:
            language = earlier.investigation.language
        day = today or self.today or date.today()
        self.trial = Trial(self.engine, rules, day, answers, language)


def _read(path: Path) -> Edition:
    try:
        rules = Rulebook.load(path)
    except InputError:
        rules = None
    return Edition(secrets.token_hex(8), datetime.now(), rules)
