"""One request for a page, and the ways of answering it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse

from askfirst.language import current, fallbacks, shipped
from askfirst.problem.display import show_quantity
from askfirst.problem.phrases import capitalised
from askfirst.runtime.shapes import TurnDict
from askfirst.surfaces.http.guards import path_of
from askfirst.surfaces.http.page.wording import DOMAIN, choose_language, gettext, locale, ngettext
from askfirst.surfaces.http.settings import ServerSettings
from askfirst.surfaces.service.calls import Service
from askfirst.surfaces.service.replies import Alternatives

_ADDRESS = re.compile(r"(https://[^\s<>\"']*[\w/])")


def _linked(text: str) -> Markup:
    """The text, in which each https address is a link."""
    link, parts = Markup('<a href="{0}" target="_top">{0}</a>'), _ADDRESS.split(text)
    return Markup().join(link.format(part) if at % 2 else part for at, part in enumerate(parts))


STATIC = Path(__file__).with_name("static")
TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals.update(_=gettext, ngettext=ngettext, locale=locale, stems=fallbacks)
TEMPLATES.filters.update(
    sentence=capitalised, dated=lambda day: show_quantity(day, None), linked=_linked
)

_CARRIED = ("lang", "inside")
"""The visitor's choices, which every link carries on, so that no cookie is needed."""


@dataclass(frozen=True)
class Visit:
    """A request, with the form that it posted and the server that it came to."""

    request: Request
    form: FormData
    service: Service
    settings: ServerSettings
    alternatives: Alternatives | None = None
    """What would change the result, for the pages that show one."""
    turns: list[TurnDict] = field(default_factory=list)
    """Those that it has taken, for the metrics."""

    def sent(self, name: str) -> str:
        """A field of the form or, failing that, of the query; empty if there is none."""
        return str(self.form.get(name, self.request.query_params.get(name, "")))

    @property
    def posted(self) -> bool:
        """Whether it submits a form."""
        return self.request.method == "POST"

    @property
    def path(self) -> str:
        """Where it is, from the page's root."""
        return path_of(self.request.scope).removeprefix("/")

    @property
    def root(self) -> str:
        """The way from here to the page's root."""
        return "../" * self.path.count("/") or "./"

    def url(self, path: str = "", **query: object) -> str:
        """A relative link to a path from the page's root. None drops a part of the query."""
        carried = {name: self.request.query_params.get(name) for name in _CARRIED}
        text = urlencode({name: value for name, value in (carried | query).items() if value})
        return f"{self.root}{quote(path)}{'?' * bool(text)}{text}"

    def here(self, **query: object) -> str:
        """A link to this same page."""
        return self.url(self.path, **{**self.request.query_params, **query})

    def language(self, offered: Sequence[str] = ()) -> str:
        """The language for this visitor, among the page's and those that are also offered."""
        accepted = self.request.headers.get("accept-language", "")
        return choose_language(languages(offered), accepted, self.sent("lang") or None)

    def render(self, template: str, status: int = 200, **context: Any) -> HTMLResponse:
        """A page, in the current language."""
        usual = {"languages": languages(), "interview": None, "rules": None, "saved": None}
        html = TEMPLATES.get_template(f"{template}.html").render(
            usual | context,
            visit=self,
            url=self.url,
            organisation=self.settings.organisation,
            language=current(),
        )
        return HTMLResponse(html, status, {"Vary": "Accept-Language"})

    def go(self, path: str = "", **query: object) -> RedirectResponse:
        """Send the browser on."""
        return RedirectResponse(self.url(path, **query), 303)


def languages(authors: Sequence[str] = ()) -> list[str]:
    """The author's languages, then the rest of the page's."""
    stems = {fallbacks(tag)[-1] for tag in authors}
    return [*authors, *(tag for tag in shipped(DOMAIN) if tag not in stems)]
