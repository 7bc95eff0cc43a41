"""A DMN document as a DecisionModel: its inputs, decisions and knowledge models."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path

from askfirst.readers.dmn.boxes import Boxes, unsupported
from askfirst.readers.dmn.document import Element
from askfirst.readers.dmn.item_types import ItemTypes
from askfirst.readers.feel.syntax import Decision, DecisionModel, InputData, Node, Outlet

_NAMED = ("variable", "itemComponent", "formalParameter", "parameter", "column")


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
    decisions = []
    for element, title in titles.items():
        declared = types.of(element.first("variable"))
        logic = boxes.inside(element, declared)
        requires: dict[str, Outlet] = {}
        for href in _requirements(element):
            namespace, _, identifier = href.rpartition("#")
            if identifier not in by_id or namespace not in ("", root.get("namespace")):
                logic = unsupported(f"it requires {href}, which is not a decision in this file")
            else:
                requires = _outlets(by_id[identifier], titles, taken=inputs) | requires
        decisions.append(Decision(title, logic, element.source(), declared, requires))
    required = {outlet.decision for each in decisions for outlet in each.requires.values()}
    outlets: dict[str, Outlet] = {}
    for element in elements:
        outlets = _outlets(element, titles, taken={}) | outlets
    return DecisionModel(
        origin="dmn",
        title=root.get("name") or Path(root.file).stem,
        file=root.file,
        inputs=inputs,
        decisions=decisions,
        outlets=outlets | {title: Outlet(title) for title in titles.values()},
        goals=[title for title in titles.values() if title not in required] or [decisions[0].name],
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
    decision: Element, titles: Mapping[Element, str], taken: Mapping[str, InputData]
) -> dict[str, Outlet]:
    """The names of a decision's result: the standard's, and Camunda's id and output names."""
    whole = Outlet(titles[decision])
    table = decision.first("decisionTable")
    outputs = [output.get("name") for output in table.all("output")] if table else []
    camunda = {
        name: Outlet(whole.decision, name) if len(outputs) > 1 else whole for name in outputs
    }
    camunda = {decision.get("id"): whole, decision.get("name"): whole} | camunda
    outlets = {name: outlet for name, outlet in camunda.items() if name and name not in taken}
    if decision.first("variable"):
        outlets[_variable_name(decision)] = whole
    return outlets or {titles[decision]: whole}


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
