"""Finds askfirst's messages. `python -m tests.languages.catalogs` updates each catalog."""

import ast
import re

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from askfirst.language import DOMAIN, LOCALES, shipped
from askfirst.problem import Undefined
from askfirst.problem.operators import CORE, calendar, core
from askfirst.problem.operators.record import Infix
from askfirst.problem.printing import COUNTING

SOURCE = LOCALES.parent.parent
FORMS = {"tr": (0,), "translatable": (0,), "tr_n": (0, 1), "agreeing": (0, 0)}
"""Which arguments of each call are the message and its plural."""


def messages():
    """Each message, or pair of singular and plural, with the files that use it."""
    found = {}
    for file in sorted(SOURCE.rglob("*.py")):
        text = file.read_text("utf-8")
        for call in ast.walk(ast.parse(text)) if "askfirst.language" in text else ():
            if isinstance(call, ast.Call) and (places := FORMS.get(getattr(call.func, "id", ""))):
                args = [call.args[place] for place in places]
                assert not any(isinstance(arg, ast.JoinedStr) for arg in args), (file, call.lineno)
                if all(isinstance(arg, ast.Constant) for arg in args):
                    id = args[0].value if len(args) == 1 else (args[0].value, args[1].value)
                    found.setdefault(id, set()).add(file.relative_to(SOURCE).as_posix())
    for phrase in _of_operators():
        found.setdefault(phrase, set()).add("problem/operators")
    return found


def _of_operators():
    for operator in (*CORE.values(), *calendar.OPERATORS.values()):
        written = () if isinstance(operator.written, Infix) else operator.written or ()
        phrases = (*([written] if isinstance(written, str) else written), *(operator.said or ()))
        yield from (phrase for phrase in phrases if re.search("[a-z]{2} |, ", phrase))
        yield from (phrase[:-1] for phrase in phrases if COUNTING.search(phrase))
    for module in (core, calendar):
        yield from (each.reason for each in vars(module).values() if isinstance(each, Undefined))


def path(language):
    return LOCALES / language / f"{DOMAIN}.po"


def read(language):
    with path(language).open("rb") as file:
        return read_po(file)


def write(language, catalog):
    """Write the entries under the file's own header, which has no date to go stale."""
    header = path(language).read_bytes().partition(b"\n\n")[0].rstrip()
    with path(language).open("wb") as file:
        file.write(header + b"\n\n")
        write_po(
            file, catalog, width=0, omit_header=True, ignore_obsolete=True, include_lineno=False
        )


def update(language):
    old, new = read(language), Catalog()
    for id, files in messages().items():
        known = old.get(id)
        string = known.string if known and known.id == id else None
        new.add(id, string, [(file, None) for file in sorted(files)]).flags.clear()
    write(language, new)


if __name__ == "__main__":
    for language in shipped()[1:]:
        update(language)
