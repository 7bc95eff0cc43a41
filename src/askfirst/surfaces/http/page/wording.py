"""The page's own words, and the choice of language."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress

from babel import Locale, UnknownLocaleError

from askfirst.errors import InputError
from askfirst.language import ENGLISH, catalog, current, fallbacks, language_tag

DOMAIN = "page"

_WISH = re.compile(r"([\w-]+)\s*(?:;\s*q=([01](?:\.\d*)?))?", re.ASCII)


def gettext(message: str, /, **values: object) -> str:
    """The message in the current language, with each `{placeholder}` filled. It is not markup."""
    return catalog(current(), DOMAIN).messages.get(message, (message,))[0].format_map(values)


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    """As `gettext`, in the form that goes with the count, which fills `{n}`."""
    found = catalog(current(), DOMAIN)
    forms = found.messages.get(one)
    return (forms[found.plural(n)] if forms else one if n == 1 else many).format(n=n, **values)


def choose_language(offered: Sequence[str], accepted: str, chosen: str | None = None) -> str:
    """The language that was chosen, or else the browser's first that is offered, or else the first.

    The browser's region is kept, since Mexico and Spain write numbers differently.
    """
    wishes = sorted(_WISH.findall(accepted[:500]), key=lambda wish: -float(wish[1] or 1))
    tags = []
    for written, weight in wishes:
        with suppress(InputError):
            tags += [language_tag(written)] if float(weight or 1) else []
    if chosen in offered:
        return next((tag for tag in tags if chosen in fallbacks(tag)), str(chosen))
    stems = {fallbacks(tag)[-1]: tag for tag in reversed(offered)}
    for tag in tags:
        if any(each in offered for each in fallbacks(tag)):
            return tag
        if fallbacks(tag)[-1] in stems:
            return stems[fallbacks(tag)[-1]]
    return offered[0]


def locale(language: str | None = None) -> Locale:
    """Babel's nearest locale to this language, or else to the current one."""
    for tag in fallbacks(language or current()):
        with suppress(UnknownLocaleError, ValueError):
            return Locale.parse(tag, sep="-")
    return Locale(ENGLISH)
