"""The calls that both servers make. Each blocks, and says first if it needs a lane of its own."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, cast

from askfirst import Engine, InputError, Investigation, Rulebook, Turn, ask_serving_enabled, assess
from askfirst.errors import locate
from askfirst.language import language_tag
from askfirst.runtime.advice import advise
from askfirst.runtime.lanes import Lane, NeedsLane, require
from askfirst.runtime.shapes import TurnDict, VerdictDict
from askfirst.surfaces.service.bodies import (
    AdviseBody,
    AssessBody,
    CaseBody,
    CheckBody,
    DiffBody,
    NoteBody,
    OpenBody,
    ReplyBody,
    RulesBody,
    VerifyBody,
)
from askfirst.surfaces.service.catalog import RulebookCatalog
from askfirst.surfaces.service.replies import (
    Advice,
    Alternative,
    Alternatives,
    Assessment,
    CheckFinding,
    CheckReport,
    DiffReport,
    Exchange,
    GivenFact,
    InvestigationRecord,
    Latest,
    PastTurn,
    Progress,
    RulebookDescription,
    RulebookEntry,
    RulebookList,
)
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

    def solve(self, body: CaseBody) -> TurnDict:
        """One shot; no investigation is stored."""
        require(Lane.CASE)
        turn = self.engine.solve(
            self._source(body), body.facts, key=body.key, today=body.today, language=body.language
        )
        return _data(turn)

    def verify(self, body: VerifyBody) -> VerdictDict:
        """Check a claim; no investigation is stored."""
        require(Lane.ANALYSIS)
        rules = self._rules(body, None)
        verdict = self.engine.verify(
            rules, body.claim, body.facts, today=body.today, language=body.language
        )
        return cast(VerdictDict, verdict.to_dict())

    def start(self, body: CaseBody) -> Progress:
        """Open an investigation."""
        started = self.engine.start(
            self._source(body), body.facts, body.today, key=body.key, language=body.language
        )
        return Progress(id=started.id, turn_number=1, turn=_data(started.turn))

    def reply(self, id: str, body: ReplyBody) -> Progress:
        """Take the turn after `body.turn_number`, or repeat it if this is a retry."""
        number = body.turn_number
        investigation = self.engine.resume(id, turn_number=number)
        if body.skip:
            turn = investigation.skip(turn_number=number)
        elif body.back:
            turn = investigation.back(turn_number=number)
        elif body.language is not None:
            turn = investigation.set_language(body.language, turn_number=number)
        elif body.facts is not None:
            turn = investigation.tell(body.facts, turn_number=number)
        elif body.text is not None:
            is_a_reply = investigation.at(number)["turn"]["question"] is not None
            say = investigation.reply if is_a_reply else investigation.tell
            turn = say(body.text, turn_number=number)
        elif body.slot is not None:
            turn = investigation.revise(body.slot, body.value, turn_number=number)
        else:
            turn = investigation.reply(body.value, turn_number=number)
        return Progress(id=id, turn_number=number + 1, turn=_data(turn))

    def open(self, body: OpenBody) -> Progress:
        """Begin an open case. If its first notes cannot be taken, nothing is kept."""
        case = self.engine.open(body.topic, language=body.language)
        try:
            turn = case.note(**notes) if (notes := body.notes()) else case.turn
        except (InputError, NeedsLane):
            self.engine.delete(case.id)
            raise
        return Progress(id=case.id, turn_number=case.turn_number, turn=_data(turn))

    def note(self, id: str, body: NoteBody) -> Progress:
        """Add notes to an open case."""
        case = self.engine.resume(id, turn_number=body.turn_number)
        number = body.turn_number or case.turn_number
        turn = case.note(**body.notes(), aside=bool(body.aside), turn_number=number)
        return Progress(id=id, turn_number=number + 1, turn=_data(turn))

    def progress(self, id: str) -> Progress:
        """An investigation's latest turn."""
        found = self.engine.resume(id)
        return Progress(id=id, turn_number=found.turn_number, turn=_data(found.turn))

    def latest(self, id: str) -> Latest:
        """An investigation's latest turn and answers, without the earlier turns."""
        return _latest(self.engine.resume(id))

    def past_turn(self, id: str, number: int) -> PastTurn:
        """One turn of an investigation, with its snapshot."""
        found = self.engine.resume(id)
        return cast(PastTurn, found.at(number))

    def record(self, id: str) -> InvestigationRecord:
        """An investigation, whole."""
        found = self.engine.resume(id)
        transcript = cast(list[Exchange], found.transcript)
        return {**_latest(found), "transcript": transcript, "snapshots": found.snapshots}

    def delete(self, id: str) -> None:
        """Remove an investigation."""
        self.engine.delete(id)

    def alternatives(self, id: str) -> Alternatives:
        """What would change an investigation's outcome."""
        require(Lane.ANALYSIS)
        found = self.engine.resume(id)
        listed = [cast(Alternative, each.to_dict()) for each in found.alternatives()]
        return Alternatives(id=id, turn_number=found.turn_number, alternatives=listed)

    def assess(self, body: AssessBody) -> Assessment:
        """Assess a client's own snapshots."""
        version = body.version or "v0.1"
        return cast(Assessment, assess(body.snapshot, body.history or (), version=version))

    def advise(self, body: AdviseBody) -> Advice:
        """Assess a client's own snapshots, and choose a behaviour."""
        return cast(Advice, advise(body.snapshot, body.history or (), body.outcome))

    def list_rulebooks(self, language: str | None = None) -> RulebookList:
        """Every served rulebook. One that is broken does not hide the rest."""
        language = None if language is None else language_tag(language)
        return RulebookList(
            rulebooks=[self._entry(name, language) for name in self.catalog.names()]
        )

    def describe_rulebook(self, name: str, language: str | None = None) -> RulebookDescription:
        """A served rulebook's facts and goals."""
        description = self.catalog.rulebook(name).describe(self.engine.config, language=language)
        return cast(RulebookDescription, {"name": name, **description})

    def check(self, body: CheckBody) -> CheckReport:
        """Lint a rulebook and run its examples."""
        require(Lane.ANALYSIS)
        if body.rulebook is None:
            report = inspect_text(body.rules or "")
        else:
            with self.catalog.confined():
                report = inspect_file(self.catalog.path(body.rulebook))
        found = report.findings + (report.uncovered if body.coverage else [])
        reply = CheckReport(ok=report.ok, findings=[self._finding(f.to_dict()) for f in found])
        if body.coverage:
            reply["new_examples"] = report.new_examples()
        return reply

    def diff(self, body: DiffBody) -> DiffReport:
        """Prove that two versions of some rules decide alike, or find cases that differ."""
        require(Lane.ANALYSIS)
        old, new = (self._rules(each, body.goal) for each in (body.old, body.new))
        today = body.today or self.engine.config.today
        found = diff(old, new, common=body.common, cases=body.cases, costs=body.costs, today=today)
        data = found.to_dict()
        for rule in (r for each in data["differences"] + data["undecided"] for r in each["rules"]):
            for place in filter(None, (rule["old"], rule["new"])):
                place["file"] = self.catalog.relative(place["file"])
        return cast(DiffReport, data)

    def explain(self, error: InputError) -> str:
        """An error as a client may see it."""
        excerpt = self._excerpt(error.excerpt)
        return locate(error.message, error.file, error.line, error.column, excerpt)

    def _finding(self, data: dict[str, Any]) -> CheckFinding:
        file = self.catalog.relative(data["file"])
        return cast(CheckFinding, {**data, "file": file, "excerpt": self._excerpt(data["excerpt"])})

    def _excerpt(self, line: str | None) -> str | None:
        """The line at fault may word a question, so it is shown only with asking on."""
        return line if self.asking else None

    def _source(self, body: CaseBody) -> str | Rulebook:
        return self._rules(body, body.goal) if body.text is None else body.text

    def _rules(self, body: CaseBody | RulesBody, goals: str | list[str] | None) -> Rulebook:
        goal = tuple(goals) if isinstance(goals, list) else goals
        if body.rulebook is None or goal is not None:
            require(Lane.CASE)
        if isinstance(body, CaseBody) and body.tool_schema is not None:
            from askfirst.readers.json_schema.reading import schema_text

            return self._from_schema(schema_text(body.tool_schema), body.rules, goal=goal)
        if body.rulebook is not None:
            return self.catalog.rulebook(body.rulebook, goal)
        return self._parse(body.rules or "", goal=goal)

    def _entry(self, name: str, language: str | None) -> RulebookEntry:
        try:
            title = self.catalog.rulebook(name)._case.in_language(language).problem.title
            return RulebookEntry(name=name, title=title, error=None)
        except InputError as error:
            return RulebookEntry(name=name, title=name, error=self.explain(error))


def _latest(found: Investigation) -> Latest:
    return Latest(
        id=found.id,
        turn_number=found.turn_number,
        turn=_data(found.turn),
        title=found.title,
        origin=found.origin,
        answers=cast(list[GivenFact], found.answers),
    )


def _data(turn: Turn) -> TurnDict:
    return cast(TurnDict, turn.to_dict())
