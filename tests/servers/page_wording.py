"""Every message of the page, as Babel finds them in its code and templates."""

from pathlib import Path

from babel.messages.extract import extract_from_dir

from askfirst.surfaces.http import page


def messages():
    methods = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
    options = {"**.html": {"silent": "false", "newstyle_gettext": "true"}}
    keywords = {"_": None, "ngettext": (1, 2)}
    found = extract_from_dir(Path(page.__file__).parent, methods, options, keywords)
    return list(dict.fromkeys(message for _, _, message, _, _ in found))
