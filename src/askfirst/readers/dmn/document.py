"""A DMN file's XML, as elements that know their line. Other namespaces' elements are dropped."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any
from xml.sax import ContentHandler, SAXParseException
from xml.sax.handler import feature_namespaces

from defusedxml import DefusedXmlException
from defusedxml.expatreader import DefusedExpatParser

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
    content: str = ""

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
        return child.content.strip() if child else ""

    def source(self, text: str = "") -> Source:
        """Its place in the file."""
        return Source(text, file=self.file, line=self.line)

    def error(self, message: str) -> InputError:
        """An error at its place in the file."""
        return InputError(message, self.file, self.line)


class _Builder(ContentHandler):
    def __init__(self, file: str, parser: DefusedExpatParser) -> None:
        self.open = [Element("", {}, file, 0)]
        self._pieces: list[list[str]] = [[]]
        self._parser = parser
        self._namespace: str | None = None
        self._count = 0

    def startElementNS(self, name: tuple[str | None, str], qname: str | None, attrs: Any) -> None:
        namespace, tag = name
        attributes = {key: value for (space, key), value in attrs.items() if space}
        attributes |= {key: value for (space, key), value in attrs.items() if not space}
        parent = self.open[-1]
        element = Element(tag, attributes, parent.file, self._parser.getLineNumber() or 1)
        self._count += 1
        if self._count > MAX_ELEMENTS:
            raise element.error(f"a DMN file may have at most {MAX_ELEMENTS:,} elements")
        if len(self.open) > MAX_XML_DEPTH:
            raise element.error(f"elements may nest at most {MAX_XML_DEPTH} deep")
        if self._count == 1:
            self._namespace = namespace
        if namespace == self._namespace:
            parent.children.append(element)
        self.open.append(element)
        self._pieces.append([])

    def characters(self, content: str) -> None:
        self._pieces[-1].append(content)

    def endElementNS(self, name: tuple[str | None, str], qname: str | None) -> None:
        self.open.pop().content = "".join(self._pieces.pop())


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
    parser = DefusedExpatParser(forbid_dtd=True)
    builder = _Builder(file, parser)
    parser.setFeature(feature_namespaces, True)
    parser.setContentHandler(builder)
    try:
        parser.parse(BytesIO(data))
    except DefusedXmlException:
        message = "DMN has no use for a DOCTYPE or entities, and none is read: remove the DOCTYPE"
        raise InputError(message, file) from None
    except SAXParseException as error:
        message = f"this is not well-formed XML: {error.getMessage()}"
        raise InputError(message, file, error.getLineNumber()) from None
    except InputError:
        raise
    except (LookupError, ValueError) as error:
        raise InputError(f"the file's encoding cannot be read: {error}", file) from None
    (root,) = builder.open[0].children
    if root.tag != "definitions":
        raise root.error(f"this is not a DMN model: it starts with <{root.tag}>, not <definitions>")
    return root


_remembered = lru_cache(maxsize=8)(_parse)
"""A model is read again for each goal, and its imports for each model that has them."""
