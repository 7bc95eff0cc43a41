"""A DMN document as a DecisionModel: its inputs, decisions and knowledge models."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence

from askfirst.readers.dmn.boxes import Boxes, unsupported
from askfirst.readers.dmn.document import Element
from askfirst.readers.dmn.item_types import ItemTypes
from askfirst.readers.feel.decisions import Decision, DecisionModel, InputData, Outlet
from askfirst.readers.feel.syntax import Node

_NAMED = ("variable", "itemComponent", "formalParameter", "parameter", "column")

_UNNAMED = re.compile(
    r"(drd|dmn|definitions?|drawing|diagram|(new.)?model|untitled)?[\W_\d]*|(\w*_)?[\da-f-]{32,}",
    re.IGNORECASE,
)
"""The names that modelling tools give to a new model."""


def read_definitions(root: Element) -> DecisionModel:
    """Everything in a model that bears on its decisions."""
    types = ItemTypes(root)
    boxes = Boxes(root, types)
    elements = root.all("decision")
    if not elements:
        raise root.error("the model has no decision")
    titles = _titles(elements)
    by_id = {element.get("id"): element for element in elements}
    inputs = _inputs(root, types)
    functions = _functions(root, boxes, types)
    decisions: list[Decision] = []
    required: set[str] = set()
    for element, title in titles.items():
        declared = types.of(element.first("variable"))
        logic = boxes.inside(element, declared)
        needed = []
        for href in _requirements(element):
            namespace, _, identifier = href.rpartition("#")
            if identifier not in by_id or namespace not in ("", root.get("namespace")):
                logic = unsupported(f"it requires {href}, which is not a decision in this file")
            else:
                needed.append(by_id[identifier])
        required.update(titles[each] for each in needed)
        requires = _outlets(needed, titles, taken=inputs)
        decisions.append(Decision(title, logic, element.source(), declared, requires))
    outlets = _outlets(elements, titles, taken={})
    goals = [title for title in titles.values() if title not in required] or [decisions[0].name]
    name = root.get("name") or ""
    return DecisionModel(
        origin="dmn",
        title=", ".join(goals[:3]) if _UNNAMED.fullmatch(name) else name,
        file=root.file,
        inputs=inputs,
        decisions=decisions,
        outlets=outlets | {title: Outlet(title) for title in titles.values()},
        goals=goals,
        functions=functions,
        names=frozenset({*inputs, *functions, *_names(root)}),
    )


def _titles(decisions: list[Element]) -> dict[Element, str]:
    """What each decision is called: its name, with its line if another has that name too."""
    titles: dict[str, Element] = {}
    for element in decisions:
        title = element.get("name") or element.get("id") or "decision"
        while title in titles:
            title += f" (line {element.line})"
        titles[title] = element
    return {element: title for title, element in titles.items()}


def _variable_name(element: Element) -> str:
    variable = element.first("variable")
    return (variable.get("name") if variable else "") or element.get("name")


def _inputs(root: Element, types: ItemTypes) -> dict[str, InputData]:
    """The inputs that have a variable. Camunda draws others, which its engine pays no heed."""
    inputs = {}
    for element in root.all("inputData"):
        if variable := element.first("variable"):
            name = _variable_name(element)
            label = element.get("label") or element.get("name") or name
            help_text = " ".join(element.text("description").split()) or None
            inputs[name] = InputData(label, types.of(variable), element.source(), help=help_text)
    return inputs


def _requirements(decision: Element) -> list[str]:
    requirements = decision.all("informationRequirement")
    return [each.get("href") for need in requirements for each in need.all("requiredDecision")]


def _outlets(
    decisions: Sequence[Element], titles: Mapping[Element, str], taken: Container[str]
) -> dict[str, Outlet]:
    """The names of these decisions' results, the standard's and Camunda's, where they are clear."""
    standard: dict[str, set[Outlet]] = defaultdict(set)
    camunda: dict[str, set[Outlet]] = defaultdict(set)
    for decision in decisions:
        whole = Outlet(titles[decision])
        table = decision.first("decisionTable")
        outputs = [output.get("name") for output in table.all("output")] if table else []
        parts = {name: Outlet(whole.decision, name) for name in outputs if len(outputs) > 1}
        for name in (decision.get("id"), whole.decision, *outputs):
            if name and name not in taken:
                camunda[name].add(parts.get(name, whole))
        if decision.first("variable"):
            standard[_variable_name(decision)].add(whole)
    return {name: found.pop() for name, found in (camunda | standard).items() if len(found) == 1}


def _functions(root: Element, boxes: Boxes, types: ItemTypes) -> dict[str, Node]:
    functions = {}
    for tag, what in (
        ("import", "the import"),
        ("decisionService", "calling the decision service"),
    ):
        for element in root.all(tag):
            name = element.get("name")
            functions[name] = Node("function", [unsupported(f"{what} `{name}` is not supported")])
    for element in root.all("businessKnowledgeModel"):
        declared = types.of(element.first("variable"))
        function = boxes.function(element.first("encapsulatedLogic"), declared)
        functions[element.get("name")] = functions[_variable_name(element)] = function
    return functions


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
