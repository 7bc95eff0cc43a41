"""The operations of both servers. Each blocks, and says first if it needs a lane of its own.

A method's name, signature and docstring are also those of its route in the OpenAPI document.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, cast

from askfirst import Engine, InputError, Investigation, Rulebook, Turn, ask_serving_enabled, assess
from askfirst.errors import locate
from askfirst.language import language_tag
from askfirst.runtime.advice import advise
from askfirst.runtime.lanes import Lane, NeedsLane, require
from askfirst.runtime.shapes import TurnDict, VerdictDict
from askfirst.surfaces.service import bodies, replies
from askfirst.surfaces.service.catalog import RulebookCatalog
from askfirst.tools.check import inspect_file, inspect_text
from askfirst.tools.diff import diff

MAX_PARSED = 16
"""How many clients' own rulebooks are kept ready: a client sends one again with each new case."""


class Service:
    """An engine and the rulebooks that it serves."""

    def __init__(self, engine: Engine, catalog: RulebookCatalog) -> None:
        self.engine = engine
        self.asking = ask_serving_enabled(engine.config)
        self.catalog = catalog
        self._parse = lru_cache(MAX_PARSED)(Rulebook.parse)
        self._from_schema = lru_cache(MAX_PARSED)(Rulebook.from_schema)

    def solve(self, body: bodies.CaseBody) -> TurnDict:
        """Answer in one shot if the facts settle the goal, or say what is lacking."""
        require(Lane.CASE)
        turn = self.engine.solve(
            self._source(body), body.facts, key=body.key, today=body.today, language=body.language
        )
        return cast(TurnDict, turn.to_dict())

    def verify(self, body: bodies.VerifyBody) -> VerdictDict:
        """Whether rules and facts prove or refute a claim, or leave it open."""
        require(Lane.ANALYSIS)
        rules = self._rules(body, None)
        verdict = self.engine.verify(
            rules, body.claim, body.facts, today=body.today, language=body.language
        )
        return cast(VerdictDict, verdict.to_dict())

    def start_investigation(self, body: bodies.CaseBody) -> replies.Progress:
        """Begin an interview that asks one question a turn."""
        started = self.engine.start(
            self._source(body), body.facts, body.today, key=body.key, language=body.language
        )
        return _progress(started.id, 1, started.turn)

    def reply(self, id: str, body: bodies.ReplyBody) -> replies.Progress:
        """Take the next turn. A retry gets the same result; a different reply to it gets 409."""
        # Words may go to a model before anything is written, so the store is read for them.
        with self._resumed(id, body.turn_number if body.text is None else None) as investigation:
            return _progress(id, body.turn_number + 1, _move(investigation, body))

    def open_case(self, body: bodies.OpenBody) -> replies.Progress:
        """Begin an open case: an investigation with no rules, whose graph is built from notes."""
        case = self.engine.open(body.topic, language=body.language)
        try:
            turn = case.note(**notes) if (notes := body.notes()) else case.turn
        except (InputError, NeedsLane):
            self.engine.delete(case.id)  # Its first notes cannot be taken, so nothing is kept.
            raise
        return _progress(case.id, case.turn_number, turn)

    def note(self, id: str, body: bodies.NoteBody) -> replies.Progress:
        """Add notes to an open case, and get the unknown to ask about next."""
        with self._resumed(id, body.turn_number) as case:
            number = body.turn_number or case.turn_number
            turn = case.note(**body.notes(), aside=bool(body.aside), turn_number=number)
        return _progress(id, number + 1, turn)

    def progress(self, id: str) -> replies.Progress:
        """An investigation's latest turn."""
        found = self.engine.resume(id)
        return _progress(id, found.turn_number, found.turn)

    def get_latest(self, id: str) -> replies.Latest:
        """The latest turn and the answers given, without the earlier turns."""
        return _latest(self.engine.resume(id))

    def get_turn(self, id: str, number: int) -> replies.PastTurn:
        """One turn, counting from 1, with its snapshot."""
        return cast(replies.PastTurn, self.engine.resume(id).at(number))

    def get_investigation(self, id: str) -> replies.InvestigationRecord:
        """The latest turn, with the answers given, the transcript and the snapshots."""
        found = self.engine.resume(id)
        transcript = cast(list[replies.Exchange], found.transcript)
        return {**_latest(found), "transcript": transcript, "snapshots": found.snapshots}

    def delete_investigation(self, id: str) -> None:
        """Delete it, with every answer in it and the copies of its text."""
        self.engine.delete(id)

    def get_alternatives(self, id: str) -> replies.Alternatives:
        """The nearest changes to the facts that would alter the outcome, each proven."""
        require(Lane.ANALYSIS)
        found = self.engine.resume(id)
        listed = [cast(replies.Alternative, each.to_dict()) for each in found.alternatives()]
        return replies.Alternatives(id=id, turn_number=found.turn_number, alternatives=listed)

    def assess(self, body: bodies.AssessBody) -> replies.Assessment:
        """The phase, progress and health of a conversation."""
        version = body.version or "v0.1"
        return cast(replies.Assessment, assess(body.snapshot, body.history or (), version=version))

    def advise(self, body: bodies.AdviseBody) -> replies.Advice:
        """The assessment, and the behaviour to take next."""
        return cast(replies.Advice, advise(body.snapshot, body.history or (), body.outcome))

    def list_rulebooks(self, language: str | None = None) -> replies.RulebookList:
        """The names that `rulebook` can take."""
        language = None if language is None else language_tag(language)
        return replies.RulebookList(
            rulebooks=[self._entry(name, language) for name in self.catalog.names()]
        )

    def describe_rulebook(
        self, name: str, language: str | None = None
    ) -> replies.RulebookDescription:
        """Its facts and goals."""
        description = self.catalog.rulebook(name).describe(self.engine.config, language=language)
        return cast(replies.RulebookDescription, {"name": name, **description})

    def check_rulebook(self, body: bodies.CheckBody) -> replies.CheckReport:
        """Lint a rulebook and run its examples."""
        require(Lane.ANALYSIS)
        if body.rulebook is None:
            report = inspect_text(body.rules or "")
        else:
            with self.catalog.confined():
                report = inspect_file(self.catalog.path(body.rulebook))
        found = report.findings + (report.uncovered if body.coverage else [])
        reply = replies.CheckReport(
            ok=report.ok, findings=[self._finding(f.to_dict()) for f in found]
        )
        if body.coverage:
            reply["new_examples"] = report.new_examples()
        return reply

    def diff_rulebooks(self, body: bodies.DiffBody) -> replies.DiffReport:
        """Prove that two versions decide every case alike, or give cases on which they differ."""
        require(Lane.ANALYSIS)
        old, new = (self._rules(each, body.goal) for each in (body.old, body.new))
        today = body.today or self.engine.config.today
        found = diff(old, new, common=body.common, cases=body.cases, costs=body.costs, today=today)
        data = found.to_dict()
        for rule in (r for each in data["differences"] + data["undecided"] for r in each["rules"]):
            for place in filter(None, (rule["old"], rule["new"])):
                place["file"] = self.catalog.relative(place["file"])
        return cast(replies.DiffReport, data)

    def explain(self, error: InputError) -> str:
        """An error as a client may see it."""
        excerpt = self._excerpt(error.excerpt)
        return locate(error.message, error.file, error.line, error.column, excerpt)

    @contextmanager
    def _resumed(self, id: str, turn_number: int | None) -> Iterator[Investigation]:
        """A move may be refused from memory, which must tell nothing of what has been deleted."""
        try:
            yield self.engine.resume(id, turn_number=turn_number)
        except InputError as error:
            if type(error) is InputError:
                self.engine.resume(id)
            raise

    def _finding(self, data: dict[str, Any]) -> replies.CheckFinding:
        file = self.catalog.relative(data["file"])
        return cast(
            replies.CheckFinding, {**data, "file": file, "excerpt": self._excerpt(data["excerpt"])}
        )

    def _excerpt(self, line: str | None) -> str | None:
        """The line at fault may word a question, so it is shown only with asking on."""
        return line if self.asking else None

    def _source(self, body: bodies.CaseBody) -> str | Rulebook:
        return self._rules(body, body.goal) if body.text is None else body.text

    def _rules(
        self, body: bodies.CaseBody | bodies.RulesBody, goals: str | list[str] | None
    ) -> Rulebook:
        goal = tuple(goals) if isinstance(goals, list) else goals
        if body.rulebook is None or goal is not None:
            require(Lane.CASE)
        if isinstance(body, bodies.CaseBody) and body.tool_schema is not None:
            from askfirst.readers.json_schema.reading import schema_text

            return self._from_schema(schema_text(body.tool_schema), body.rules, goal=goal)
        if body.rulebook is not None:
            return self.catalog.rulebook(body.rulebook, goal)
        return self._parse(body.rules or "", goal=goal)

    def _entry(self, name: str, language: str | None) -> replies.RulebookEntry:
        try:
            title = self.catalog.rulebook(name)._case.in_language(language).problem.title
            return replies.RulebookEntry(name=name, title=title, error=None)
        except InputError as error:
            return replies.RulebookEntry(name=name, title=name, error=self.explain(error))


def _move(investigation: Investigation, body: bodies.ReplyBody) -> Turn:
    number = body.turn_number
    if body.skip:
        return investigation.skip(turn_number=number)
    if body.back:
        return investigation.back(turn_number=number)
    if body.language is not None:
        return investigation.set_language(body.language, turn_number=number)
    if body.facts is not None:
        return investigation.tell(body.facts, turn_number=number)
    if body.text is not None:
        is_a_reply = investigation.at(number)["turn"]["question"] is not None
        say = investigation.reply if is_a_reply else investigation.tell
        return say(body.text, turn_number=number)
    if body.slot is not None:
        return investigation.revise(body.slot, body.value, turn_number=number)
    return investigation.reply(body.value, turn_number=number)


def _progress(id: str, number: int, turn: Turn) -> replies.Progress:
    return {"id": id, "turn_number": number, "turn": cast(TurnDict, turn.to_dict())}


def _latest(found: Investigation) -> replies.Latest:
    progress = _progress(found.id, found.turn_number, found.turn)
    answers = cast(list[replies.GivenFact], found.answers)
    return {**progress, "title": found.title, "origin": found.origin, "answers": answers}
