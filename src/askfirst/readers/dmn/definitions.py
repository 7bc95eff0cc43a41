"""DMN documents as one DecisionModel: their inputs, decisions, knowledge models and services."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from askfirst.readers.dmn.boxes import Boxes, boxes_in, is_camundas, result_type, unsupported
from askfirst.readers.dmn.document import Element
from askfirst.readers.dmn.imports import Document
from askfirst.readers.dmn.item_types import ItemTypes
from askfirst.readers.feel.decisions import (
    Decision,
    DecisionModel,
    InputData,
    Module,
    Outlet,
    Service,
)
from askfirst.readers.feel.syntax import Node, Unsupported, name
from askfirst.readers.feel.types import Type

_SAYS_NOTHING = re.compile(
    r"((new )?(drd|dmn|definitions?|diagram|drawing|model|untitled|decisions?)[ _-]?)*"
    r"(\d*|_[0-9a-z]{7}|_?[0-9a-f-]{36})",
    re.IGNORECASE,
)
"""The names that modelling tools give to a new model."""
_NAMED = (
    *("import", "businessKnowledgeModel", "decisionService", "itemDefinition", "itemComponent"),
    *("variable", "formalParameter", "parameter", "column"),
)


def read_definitions(documents: Sequence[Document]) -> DecisionModel:
    """Everything that bears on the decisions of the first document."""
    reader, root = _Reader(documents), documents[0].root
    if not (own := root.all("decision")):
        raise root.error("the model has no decision")
    modules = [reader.module(at) for at in range(len(documents))]
    decisions = [reader.decision(element) for element in reader.titles]
    required = {outlet.decision for each in decisions for outlet in each.requires.values()}
    titles = [reader.titles[element] for element in own]
    goals = [title for title in titles if title not in required] or titles[:1]
    title = root.get("name")
    if _SAYS_NOTHING.fullmatch(title):
        title = ", ".join(goals) if len(goals) <= 3 else Path(root.file).stem
    everything = (*reader.services, *reader.titles.values())
    declared = (_names(document.root) for document in documents)
    return DecisionModel(
        origin="dmn",
        title=title,
        file=root.file,
        inputs=reader.inputs,
        decisions=decisions,
        outlets={**modules[0].outlets, **{each: Outlet(each) for each in everything}},
        goals=goals,
        modules=modules,
        services=reader.services,
        names=frozenset().union(*declared, *(module.outlets for module in modules[1:])),
    )


class _Reader:
    """Reads the parts of a model's documents, which refer to each other by namespace and id."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self._documents = documents
        self._types = ItemTypes(documents)
        self._boxes = [Boxes(each.root, self._types) for each in documents]
        self._home = {e: at for at, each in enumerate(documents) for e in each.root.children}
        self._by_id = {(at, element.get("id")): element for element, at in self._home.items()}
        self.inputs: dict[str, InputData] = {}
        self.services: dict[str, Service] = {}
        self._taken: set[str] = set()
        self.titles = {each: self._title(each) for each in self._home if each.tag == "decision"}
        """What each decision is called: its name, with its line if another has that name too."""

    def _title(self, element: Element) -> str:
        title = self._prefix(element) + (element.get("name") or element.get("id") or "decision")
        while title in self._taken:
            title += f" (line {element.line})"
        self._taken.add(title)
        return title

    def _prefix(self, element: Element) -> str:
        return self._documents[self._home[element]].prefix

    def _type(self, element: Element) -> Type:
        return self._types.of(element.first("variable"))

    def _referred(self, owner: Element, reference: Element, *tags: str) -> Element:
        """The element that an `href` points to."""
        href, at = reference.get("href"), self._home[owner]
        namespace, _, identifier = href.rpartition("#")
        document = self._documents[at]
        if namespace not in ("", document.root.get("namespace")):
            targets = (each.target for each in document.imports if namespace in each.places)
            target = next(targets, f"it requires {href}, which is in no model that this imports")
            if isinstance(target, str):
                raise Unsupported(target)
            at = target
        found = self._by_id.get((at, identifier))
        if found is None or found.tag not in tags:
            raise Unsupported(f"it requires {href}, which is not a decision or an input there")
        return found

    def decision(self, element: Element) -> Decision:
        at, declared = self._home[element], self._type(element)
        logic, needed = self._boxes[at].inside(element, declared), []
        for requirement in element.all("informationRequirement"):
            for reference in requirement.all("requiredDecision"):
                try:
                    needed.append(self._referred(element, reference, "decision"))
                except Unsupported as fault:
                    logic = unsupported(str(fault))
        near = [each for each in needed if self._prefix(each) == self._prefix(element)]
        requires = {self.titles[e]: Outlet(self.titles[e]) for e in needed if e not in near}
        requires |= _outlets(near, self.titles, self._prefix(element), taken=self.inputs)
        is_fact = not boxes_in(element)
        return Decision(
            self.titles[element], logic, element.source(), declared, requires, at, is_fact
        )

    def module(self, at: int) -> Module:
        root, prefix, imports = self._documents[at]
        inputs = []
        for element in root.all("inputData"):
            if element.first("variable"):  # Camunda draws others, which its engine pays no heed.
                inputs.append(_variable_name(element))
                label = element.get("label") or element.get("name") or inputs[-1]
                help_text = " ".join(element.text("description").split()) or None
                data = InputData(label, self._type(element), element.source(), help=help_text)
                self.inputs.setdefault(prefix + inputs[-1], data)
        functions = {}
        for element in (*root.all("decisionService"), *root.all("businessKnowledgeModel")):
            if element.tag == "decisionService":
                function = self._service(element)
            else:
                logic = element.first("encapsulatedLogic")
                function = self._boxes[at].function(logic, self._type(element))
            functions[element.get("name")] = functions[_variable_name(element)] = function
        return Module(
            prefix,
            functions,
            inputs,
            _outlets(root.all("decision"), self.titles, prefix, taken=()),
            [(each.name, each.target) for each in imports],
            partial(self._types.named, root.file),
            standard=not is_camundas(root),
        )

    def _service(self, element: Element) -> Node:
        """A service as a function of its input data and then its input decisions."""

        def listed(tag: str, kind: str) -> list[Element]:
            return [self._referred(element, each, kind) for each in element.all(tag)]

        def local(each: Element) -> str:
            return self._prefix(each).removeprefix(self._prefix(element)) + _variable_name(each)

        try:
            given = listed("inputData", "inputData") + listed("inputDecision", "decision")
            outputs = {local(e): self.titles[e] for e in listed("outputDecision", "decision")}
            if not outputs:
                raise Unsupported(f"the decision service `{element.get('name')}` has no output")
        except Unsupported as fault:
            return Node("function", [unsupported(str(fault))])
        parameters = {
            local(each): self.titles.get(each) or self._prefix(each) + _variable_name(each)
            for each in given
        }
        declared = result_type(self._type(element))
        service = Service(self._title(element), parameters, outputs, element.source(), declared)
        self.services[service.name] = service
        formal = [Node("parameter", [name(local(each))], self._type(each)) for each in given]
        return Node("function", [*formal, Node("service", value=service)])


def _variable_name(element: Element) -> str:
    variable = element.first("variable")
    return (variable.get("name") if variable else "") or element.get("name")


def _outlets(
    decisions: Sequence[Element], titles: Mapping[Element, str], prefix: str, taken: Container[str]
) -> dict[str, Outlet]:
    """The names of these decisions' results, the standard's and Camunda's, where they are clear."""
    standard: dict[str, set[Outlet]] = defaultdict(set)
    camunda: dict[str, set[Outlet]] = defaultdict(set)
    for decision in decisions:
        whole = Outlet(titles[decision])
        table = decision.first("decisionTable")
        outputs = [output.get("name") for output in table.all("output")] if table else []
        parts = {name: Outlet(whole.decision, name) for name in outputs if len(outputs) > 1}
        for key in (decision.get("id"), whole.decision.removeprefix(prefix), *outputs):
            if key and prefix + key not in taken:
                camunda[key].add(parts.get(key, whole))
        if decision.first("variable"):
            standard[_variable_name(decision)].add(whole)
    return {name: found.pop() for name, found in (camunda | standard).items() if len(found) == 1}


def _names(root: Element) -> Iterator[str]:
    """Every name but a decision's, which is in sight only of those that require it."""
    pending = [root]
    while pending:
        element = pending.pop()
        hidden = ("rule", "variable") if element.tag == "decision" else ("rule",)
        pending.extend(child for child in element.children if child.tag not in hidden)
        if element.tag in _NAMED:
            yield element.get("name")
        elif len(outputs := element.all("output")) > 1:
            yield from (output.get("name") for output in outputs)
