"""The pages that lead to an interview."""

from __future__ import annotations

from contextlib import suppress

from starlette.responses import Response

from askfirst import InputError
from askfirst.language import speaking
from askfirst.runtime import overview
from askfirst.surfaces.http.page.visit import Visit, languages
from askfirst.surfaces.http.page.wording import gettext as _
from askfirst.surfaces.service.bodies import CaseBody

SAMPLES = {
    "All the facts": "Nadia has 4 boxes. Each box holds 12 pencils. She gives 9 pencils to Omar. "
    "How many pencils does Nadia have left?",
    "A fact missing": "Priya had some stickers. She gave 8 stickers to Leo. Then she bought 15 "
    "more stickers. How many stickers does Priya have now?",
    "Impossible": "Sam had 5 marbles. He lost 9 marbles. How many marbles does Sam have now?",
}


def home(visit: Visit) -> Response:
    """The served rulebooks. One that is broken is left out; the server's log says why."""
    catalog, served = visit.service.catalog, {}
    for name in catalog.names():
        with suppress(InputError):
            rulebook = catalog.rulebook(name)
            served[name] = overview.rules_of(rulebook, visit.language(rulebook.languages))
    return visit.render("home", served=served)


def start(visit: Visit) -> Response:
    """What a rulebook is for and what is kept, before anything is asked."""
    name = visit.request.path_params["name"]
    rulebook = visit.service.catalog.rulebook(name)
    language = visit.language(rulebook.languages)
    if visit.posted:
        return _begin(visit, {"rulebook": name, "language": language})
    with speaking(language):
        return visit.render(
            "start",
            rules=overview.rules_of(rulebook, language),
            languages=languages(rulebook.languages),
            length=overview.length(rulebook) if visit.service.asking else None,
            fingerprint=overview.fingerprint(rulebook),
        )


def own(visit: Visit) -> Response:
    """A word problem, or rules that are pasted in."""
    kind = "rules" if "rules" in visit.form else "text"
    fault = None
    if visit.posted and "edit" not in visit.form:
        text = SAMPLES.get(visit.sent("sample")) or visit.sent(kind).replace("\r\n", "\n")
        try:
            return _begin(visit, {kind: text, "language": visit.language()})
        except InputError as error:
            if type(error) is not InputError:
                raise
            fault = kind, visit.service.explain(error)
    return visit.render("try", 422 if fault else 200, samples=SAMPLES, fault=fault)


def think(visit: Visit) -> Response:
    """The topic of an open case."""
    fault = None
    if visit.posted:
        try:
            if not (topic := visit.sent("topic").strip()):
                raise InputError(_("Enter an answer"))
            case = visit.service.engine.open(topic, language=visit.language())
            return visit.go(f"interviews/{case.id}")
        except InputError as error:
            if type(error) is not InputError:
                raise
            fault = error.message
    return visit.render("think", 422 if fault else 200, fault=fault)


def deleted(visit: Visit) -> Response:
    """Where an interview ends once it has been deleted."""
    return visit.render("trouble", trouble="deleted")


def _begin(visit: Visit, body: dict[str, str]) -> Response:
    started = visit.service.start_investigation(CaseBody.model_validate(body))
    visit.turns.append(started["turn"])
    return visit.go(f"interviews/{started['id']}")
