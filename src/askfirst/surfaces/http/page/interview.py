"""The pages of one interview: its questions, its answers and its result."""

from __future__ import annotations

import base64
from contextlib import suppress
from datetime import date
from itertools import groupby
from typing import Any

from starlette.responses import Response

from askfirst import InputError, Investigation, Turn
from askfirst.errors import TurnTaken
from askfirst.language import speaking
from askfirst.problem import Bound, Value
from askfirst.readers.replies import Bounded, Given, Misfit, Offer, Unsure
from askfirst.runtime import overview
from askfirst.runtime.fields import Field
from askfirst.runtime.lanes import is_from_a_client
from askfirst.surfaces.http.organisation import LOGO_TYPES
from askfirst.surfaces.http.page.controls import Control, Slip
from askfirst.surfaces.http.page.outline import outline
from askfirst.surfaces.http.page.visit import STATIC, Visit, languages
from askfirst.surfaces.http.page.wording import gettext as _
from askfirst.surfaces.service.calls import Service
from askfirst.surfaces.service.replies import Alternatives

RESULTS = ("result", "saved")
PAGES = ("question", "answers", *RESULTS, "language", "restore", "delete")
_MARKS = ("used", "goal", "conflict", "unread")
"""Where the marks on a word problem overlap, the later one shows."""


class Doubt(Exception):
    """An entry has a likely value, which is recorded only once the person has seen it."""

    def __init__(self, shown: str, reason: str) -> None:
        super().__init__(reason)
        self.shown, self.reason = shown, reason


class Interview:
    """Each public method is a page. Use it while `speaking` the investigation's language."""

    def __init__(self, visit: Visit, investigation: Investigation) -> None:
        self._visit, self._investigation = visit, investigation
        self._rules = overview.rules_of(investigation)
        self._path = f"interviews/{investigation.id}"

    def onward(self) -> Response:
        """Go to wherever the interview has got to."""
        turn = self._investigation.turn
        if slot := turn.question.slot if turn.question else _sole_culprit(turn):
            return self._visit.go(f"{self._path}/question", fact=slot)
        return self._visit.go(f"{self._path}/result")

    def question(self) -> Response:
        """One fact: the one that is waiting, or an earlier one with its answer filled in."""
        visit = self._visit
        try:
            control = Control(Field(self._investigation, visit.request.query_params["fact"]))
        except KeyError:
            return self.onward()
        if not visit.posted:
            return self._ask(control, self._clash(control))
        try:
            if turn := self._answer(control):
                visit.turns.append(turn.to_dict())  # type: ignore[arg-type]
        except TurnTaken:
            return self._ask_afresh(control.field.slot)
        except Slip as slip:
            return self._ask(control, slip, 422)
        except Doubt as doubt:
            return self._ask(control, None, doubt=doubt)
        return self.onward()

    def answers(self) -> Response:
        """All that has been said, to check or change."""
        return self._render("answers", rows=overview.rows(self._investigation))

    def result(self, saved: dict[str, str] | None = None) -> Response:
        """How it ended."""
        investigation = self._investigation
        turn = investigation.turn
        if turn.question:
            return self.onward()
        return self._render(
            "result",
            result=overview.result(investigation),
            alternatives=self._alternatives() if turn.answers else [],
            rows=overview.rows(investigation),
            fingerprint=overview.fingerprint(investigation),
            begun=overview.begun_on(investigation),
            today=date.today(),
            again=None if saved else self._start_page(),
            saved=saved,
        )

    def saved(self) -> Response:
        """The result as one file, which needs no other and holds no link to the interview."""
        organisation = self._visit.settings.organisation
        parts = {"style": (STATIC / "page.css").read_text("utf-8") + organisation.theme, "logo": ""}
        if logo := organisation.logo:
            data = base64.b64encode(logo.read_bytes()).decode()
            parts["logo"] = f"data:{LOGO_TYPES[logo.suffix.lower()]};base64,{data}"
        response = self.result(parts)
        if response.status_code == 200:
            name = f"result-{date.today()}.html"
            response.headers["Content-Disposition"] = f'attachment; filename="{name}"'
        return response

    def language(self) -> Response:
        """Go on in another language, on the same page."""
        visit, investigation = self._visit, self._investigation
        wanted = visit.language(self._rules.languages)
        if visit.posted and wanted != investigation.language:
            investigation.set_language(wanted)
        page = visit.sent("page") if visit.sent("page") in PAGES else "result"
        kept = {name: visit.sent(name) for name in ("fact", "change", "lang")}
        return visit.go(f"{self._path}/{page}", **kept)

    def restore(self) -> Response:
        """Put back the item that was just removed, unless the interview has since gone on."""
        visit, investigation = self._visit, self._investigation
        is_current = visit.posted and visit.sent("turn") == str(investigation.turn_number)
        if is_current and overview.has_just_removed(investigation):
            with suppress(TurnTaken):
                investigation.back(turn_number=investigation.turn_number)
        return self.onward()

    def delete(self) -> Response:
        """Ask first, then delete."""
        visit, id = self._visit, self._investigation.id
        if not visit.posted:
            return self._render("delete")
        visit.service.engine.delete(id)
        return visit.go("deleted", lang=self._investigation.language.partition("-")[0])

    def _answer(self, control: Control) -> Turn | None:
        """Take the turn that the form asks for, unless it changes nothing."""
        visit, field = self._visit, control.field
        skips, removes = "skip" in visit.form, visit.sent("remove")
        if not removes and (field.skipped if skips else control.is_unchanged(visit.form)):
            return None
        # The form was worded for one turn. By another, its language or its person may differ.
        if visit.sent("turn") != str(number := self._investigation.turn_number):
            raise TurnTaken("")
        if removes and removes == self._row(field.slot).get("item"):
            return self._investigation.remove(removes, turn_number=number)
        if skips:
            return field.skip()
        entry = control.entry(visit.form)
        read = field.read(entry.value, entry.period)
        if entry.at == "other" and isinstance(read, Given) and read.value != entry.value:
            read = Offer(read.value, "")  # "Something else" was read as one of the choices.
        converted = entry.period not in (None, field.period)
        match read:
            case Unsure():
                return field.skip()
            case Misfit(reason):
                raise Slip(reason, entry.at)
            case Offer(rough=True):
                raise Slip(_("Enter the exact answer, or a range that it is surely in"), entry.at)
            case Given(value) | Bounded(value, None):
                given = value if converted else entry.value
            case Offer(value, str(reason)) | Bounded(value, str(reason)):
                given = self._confirmed(field, value, reason, entry.period)
            case _:
                raise Slip(_("Enter an answer"), entry.at)
        if field.narrowing and isinstance(read, Bounded) and read.bound == field.known:
            raise Slip(_("Enter a narrower range, or the exact answer"), entry.at)
        try:
            return field.give(given)
        except InputError as error:
            if type(error) is not InputError:
                raise
            raise Slip(error.message, entry.at) from None

    def _confirmed(self, field: Field, value: Value | Bound, why: str, per: str | None) -> object:
        if (shown := field.shown(value)) != self._visit.sent("accept"):
            if field.assumes_a_year(per):
                why = " ".join((why, _("This is what it comes to, with 52 weeks in a year.")))
            raise Doubt(shown, why)
        is_text = isinstance(value, str) and field.variable.type == "text"
        if is_text and not isinstance(field.read(value), Given):
            return f'"{value}"'  # Quotes mean a text as it is written.
        return value

    def _ask_afresh(self, slot: str) -> Response:
        """The question as it stands now, with what was typed; or onward, if it is gone."""
        latest = Interview(self._visit, self._visit.service.engine.resume(self._investigation.id))
        try:
            control = Control(Field(latest._investigation, slot))
        except KeyError:
            return latest.onward()
        return latest._ask(control, Slip(_changed_elsewhere(), "continue"), 409)

    def _clash(self, control: Control) -> Slip | None:
        turn = self._investigation.turn
        if _sole_culprit(turn) != control.field.slot:
            return None
        rule = next(each.text.rstrip(".") for each in turn.conflict if not each.slot)
        at = {"date": "year", "number": "value", "text": "value"}.get(control.kind, "first")
        at = "continue" if isinstance(control.field.known, Bound) else at
        return Slip(_("Check your answer, because this must be true: “{rule}”", rule=rule), at)

    def _ask(
        self, control: Control, slip: Slip | None, status: int = 200, doubt: Doubt | None = None
    ) -> Response:
        visit, field, turn = self._visit, control.field, self._investigation.turn
        rows = overview.rows(self._investigation)
        slots = [row["slot"] for row in rows if row["counts"] or row["slot"] == field.slot]
        before = slots[: slots.index(field.slot)] if field.slot in slots else slots
        if visit.sent("change"):
            back = visit.url(f"{self._path}/{'answers' if turn.question else 'result'}")
        elif before:
            back = visit.url(f"{self._path}/question", fact=before[-1])
        else:
            back = self._start_page()
        most = sum(not turn.question or slot != turn.question.slot for slot in slots)
        most += turn.progress.at_most - turn.progress.asked if turn.progress else 0
        return self._render(
            "question",
            status,
            control=control,
            field=field,
            values=visit.form if visit.posted else control.opening(),
            slip=slip,
            doubt=doubt,
            notice=turn.notice if field.waiting and self._is_news(turn, field) else None,
            back=back,
            place=len(before) + 1,
            most=max(most, len(before) + 1),
            has_answers=bool(rows),
            item=next((row["item"] for row in rows if row["slot"] == field.slot), None),
        )

    def _is_news(self, turn: Turn, field: Field) -> bool:
        """Whether a notice is about what was just entered, and not only about the way ahead."""
        return field.narrowing or turn.behaviour in ("rephrase", "move_on")

    def _row(self, slot: str) -> dict[str, Any]:
        return next((row for row in self._investigation.answers if row["slot"] == slot), {})

    def _alternatives(self) -> list[str]:
        """They are sought apart from the page, and are left out if that could not be done."""
        found = self._visit.alternatives
        if found is None or found["turn_number"] != self._investigation.turn_number:
            return []
        return [each["text"] for each in found["alternatives"]]

    def _start_page(self) -> str:
        """That of the served rulebook with the same title, or else the page that it began on."""
        service, investigation = self._visit.service, self._investigation
        if investigation.origin == "text":
            return self._visit.url("try")
        if is_from_a_client(self._rules):
            return self._visit.url()
        served = service.list_rulebooks(investigation.language)["rulebooks"]
        names = [entry["name"] for entry in served if entry["title"] == investigation.title]
        return self._visit.url(f"start/{names[0]}" if len(names) == 1 else "")

    def _render(self, template: str, status: int = 200, **context: Any) -> Response:
        investigation, rules = self._investigation, self._rules
        turn, is_story = investigation.turn, investigation.origin == "text"
        inside = self._visit.sent("inside") and not context.get("saved")
        return self._visit.render(
            template,
            status,
            interview=investigation,
            path=self._path,
            rules=rules,
            from_a_file=any(goal.source and goal.source.file for goal in rules.goals),
            turn=turn,
            removed=template != "delete" and overview.has_just_removed(investigation),
            languages=[] if is_story else languages(rules.languages),
            story=_marked(rules.title, turn) if is_story else None,
            graph=outline(overview.snapshot(investigation)) if inside else None,
            **context,
        )


class OpenCase(Interview):
    """A situation that is thought through: one page, with the question and the notes so far."""

    def onward(self) -> Response:
        """Go to that page."""
        return self._visit.go(f"{self._path}/result")

    question = answers = onward

    def result(self, saved: dict[str, str] | None = None) -> Response:
        """Take what was said, or show where things stand."""
        visit, case, slip = self._visit, self._investigation, None
        if visit.posted:
            text, number = visit.sent("text").strip().replace("\r\n", "\n"), case.turn_number
            try:
                if visit.sent("turn") != str(number):
                    raise InputError(_changed_elsewhere())
                if "skip" in visit.form:
                    case.skip(turn_number=number)
                elif visit.sent("remove"):
                    case.remove(visit.sent("remove"), turn_number=number)
                elif not text:
                    raise InputError(_("Enter an answer"))
                else:
                    (case.reply if case.turn.question else case.tell)(text, turn_number=number)
                return self.onward()
            except InputError as error:
                if type(error) not in (InputError, TurnTaken):
                    raise
                slip = Slip(error.message, "text")
        status, notes = 422 if slip else 200, case.answers
        return self._render("case", status, slip=slip, notes=notes, saved=saved, today=date.today())


def interview_page(name: str, visit: Visit, kind: type[Interview] = Interview) -> Response:
    """One of the pages of the investigation that the address names."""
    investigation = visit.service.engine.resume(visit.request.path_params["id"])
    with speaking(investigation.language):
        pages = (OpenCase if investigation.origin == "open" else kind)(visit, investigation)
        response: Response = getattr(pages, name)()
        return response


def alternatives_to(service: Service, id: str) -> Alternatives | None:
    """What would change an investigation's result, if it has one."""
    turn = service.engine.resume(id).turn
    return service.get_alternatives(id) if turn.answers and not turn.question else None


def _changed_elsewhere() -> str:
    return _("Your answers were changed in another window. Check this one, then continue")


def _sole_culprit(turn: Turn) -> str | None:
    """The one answer that a conflict can be mended by, as a date of birth in the future is."""
    slots = [statement.slot for statement in turn.conflict if statement.slot]
    return slots[0] if len(slots) == 1 and len(turn.conflict) > 1 and not turn.reading else None


def _marked(text: str, turn: Turn) -> list[tuple[str | None, str]]:
    """A word problem in runs, each with the part that it plays."""
    roles: list[str | None] = [None] * len(text)
    for mark in sorted(turn.marks, key=lambda mark: _MARKS.index(mark.role)):
        roles[mark.start : mark.end] = [mark.role] * len(roles[mark.start : mark.end])
    runs = groupby(zip(roles, text, strict=True), key=lambda pair: pair[0])
    return [(role, "".join(pair[1] for pair in run)) for role, run in runs]
