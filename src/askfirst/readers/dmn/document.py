"""A DMN file's XML, as elements that know their line. Other namespaces' elements are dropped."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count
from pathlib import Path
from xml.parsers import expat

from askfirst.errors import InputError
from askfirst.problem import Source

MAX_DMN_BYTES = 32 * 2**20
MAX_ELEMENTS = 600_000
MAX_XML_DEPTH = 100
_REMEMBERED_BYTES = 2**20


@dataclass(slots=True, eq=False)
class Element:
    """An element. Its tag and attributes go by their local names."""

    tag: str
    attributes: dict[str, str]
    file: str
    line: int
    children: list[Element] = field(default_factory=list)
    content: list[str] = field(default_factory=list)

    def get(self, attribute: str) -> str:
        """An attribute with its spaces tidied, or the empty string."""
        return " ".join(self.attributes.get(attribute, "").split())

    def all(self, tag: str) -> list[Element]:
        """The children with this tag."""
        return [child for child in self.children if child.tag == tag]

    def first(self, tag: str) -> Element | None:
        """The first child with this tag."""
        return next((child for child in self.children if child.tag == tag), None)

    def text(self, tag: str = "text") -> str:
        """The content of the first child with this tag, or the empty string."""
        child = self.first(tag)
        return "".join(child.content).strip() if child else ""

    def source(self, text: str = "") -> Source:
        """Its place in the file."""
        return Source(text, file=self.file, line=self.line)

    def error(self, message: str) -> InputError:
        """An error at its place in the file."""
        return InputError(message, self.file, self.line)


def read_document(path: Path) -> Element:
    """The `definitions` element of a DMN file."""
    file = str(path)
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_DMN_BYTES + 1)
    except OSError as error:
        raise InputError(f"the file cannot be read: {error.strerror}", file) from None
    if len(data) > MAX_DMN_BYTES:
        raise InputError(f"a DMN file may be at most {MAX_DMN_BYTES // 2**20} MB", file)
    return (_remembered if len(data) <= _REMEMBERED_BYTES else _parse)(data, file)


def _parse(data: bytes, file: str) -> Element:
    parser, counter = expat.ParserCreate(namespace_separator=" "), count(1)
    unclosed = [Element("", {}, file, 0)]
    own_namespace = None

    def start(name: str, written: dict[str, str]) -> None:
        nonlocal own_namespace
        namespace, _, tag = name.rpartition(" ")
        attributes = written and {k.rpartition(" ")[2]: v for k, v in written.items()} | written
        element = Element(tag, attributes, file, parser.CurrentLineNumber)
        if next(counter) > MAX_ELEMENTS:
            raise element.error(f"a DMN file may have at most {MAX_ELEMENTS:,} elements")
        if len(unclosed) > MAX_XML_DEPTH:
            raise element.error(f"elements may nest at most {MAX_XML_DEPTH} deep")
        if len(unclosed) == 1:
            own_namespace = namespace
        if namespace == own_namespace:
            unclosed[-1].children.append(element)
        unclosed.append(element)

    def refuse_doctype(*_: object) -> None:
        message = "DMN has no use for a DOCTYPE or entities, and none is read: remove the DOCTYPE"
        raise InputError(message, file)

    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = refuse_doctype
    parser.StartElementHandler = start
    parser.CharacterDataHandler = lambda text: unclosed[-1].content.append(text)
    parser.EndElementHandler = lambda _: unclosed.pop()
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        message = f"this is not well-formed XML: {expat.ErrorString(error.code)}"
        raise InputError(message, file, error.lineno) from None
    except InputError:
        raise
    except (LookupError, ValueError) as error:
        raise InputError(f"the file's encoding cannot be read: {error}", file) from None
    (root,) = unclosed[0].children
    if root.tag != "definitions":
        raise root.error(f"this is not a DMN model: it starts with <{root.tag}>, not <definitions>")
    return root


_remembered = lru_cache(maxsize=8)(_parse)
"""A model is read again for each goal, and its imports for each model that has them."""
