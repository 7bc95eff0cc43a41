"""DMN's boxed expressions as the syntax trees of the FEEL that they stand for."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import cast, get_args

from askfirst.readers.dmn.document import Element
from askfirst.readers.dmn.item_types import ItemTypes, allowed_values
from askfirst.readers.feel.decisions import BLANK, Column, DecisionTable, Policy, Rule
from askfirst.readers.feel.syntax import Node, literal, name
from askfirst.readers.feel.types import ANY, Type

_BOXES = (
    *("literalExpression", "decisionTable", "context", "invocation", "list", "relation"),
    *("functionDefinition", "conditional", "filter", "for", "some", "every"),
)
_AGGREGATIONS = ("sum", "min", "max", "count")
_LISTING = ("collect", "rule order", "output order")
_FEEL = re.compile(r"(?<!b-)feel", re.IGNORECASE)
_SAME_IN_ANY_LANGUAGE = re.compile(r'[A-Za-z_]\w*|-?(0|[1-9]\d*)(\.\d+)?|"[^"\\$#]*"')
_PLAIN_WORDS = re.compile(r"[^\W\d]\w*( \w+)+")


def unsupported(message: str) -> Node:
    """Logic that is an error only if it is needed."""
    return Node("unsupported", value=message)


def is_camundas(root: Element) -> bool:
    """Whether Camunda saved a model."""
    marks = (root.get(mark) for mark in ("exporter", "executionPlatform"))
    return "camunda.org" in root.get("namespace") or any("Camunda" in mark for mark in marks)


def boxes_in(owner: Element | None) -> list[Element]:
    """The boxed expressions directly inside an element."""
    return [each for each in owner.children if each.tag in _BOXES] if owner else []


def result_type(declared: Type) -> Type:
    """What a function is declared to give. Before DMN 1.3 its own type stood for that."""
    return (declared.item or ANY) if declared.kind == "function" else declared


class Boxes:
    """Reads the logic inside decisions and knowledge models."""

    def __init__(self, root: Element, types: ItemTypes) -> None:
        self._language = root.get("expressionLanguage")
        self._camunda = is_camundas(root)
        self._camunda_7 = self._camunda and root.get("executionPlatform") != "Camunda Cloud"
        self._types = types
        self._functions = {each.get("name") for each in root.all("businessKnowledgeModel")}

    def inside(self, owner: Element | None, declared: Type = ANY) -> Node:
        """The boxed expression in an element, whose value is declared to have this type."""
        if boxes := boxes_in(owner):
            return self._box(boxes[0], declared)
        return unsupported("there is no decision table or expression where one is needed")

    def _box(self, box: Element, declared: Type = ANY) -> Node:
        match box.tag:
            case "functionDefinition":
                return self.function(box, declared if declared.kind == "function" else ANY)
            case "literalExpression":
                node = self._literal(box)
            case "decisionTable":
                node = self._table(box, declared)
            case "context":
                node = Node(
                    "context", [self._entry(e, "variable") for e in box.all("contextEntry")]
                )
            case "invocation":
                node = self._invocation(box)
            case "list":
                node = Node("list", [*map(self._box, boxes_in(box))])
            case "relation":
                node = self._relation(box)
            case "conditional":
                node = Node("if", self._clauses(box, "if", "then", "else"), True)
            case "filter":
                node = Node("filter", self._clauses(box, "in", "match"), True)
            case _:
                binding = [name(box.get("iteratorVariable")), self.inside(box.first("in"))]
                body = self.inside(box.first("return") or box.first("satisfies"))
                node = Node(box.tag, [Node("binding", binding), body], True)
        own = self._types.of(box)
        for wanted in (own, declared) if own is not declared else (own,):
            node = self._typed(node, wanted, box)
        return node

    def _typed(self, node: Node, wanted: Type, box: Element) -> Node:
        policy = box.tag == "decisionTable" and _hit_policy(box)
        if (
            (wanted == ANY and not wanted.allowed)
            or (policy and self._camunda)
            or policy == "count"
        ):
            return node
        if policy in _LISTING and wanted.kind != "list":
            wanted = Type("list", wanted)  # Tools give a table the type of one row's result.
        return Node("cast" if self._camunda_7 else "typed", [node], wanted)

    def _literal(self, box: Element) -> Node:
        text, language = box.text(), box.get("expressionLanguage") or self._language or "feel"
        if box.first("importedValues"):
            return unsupported("imported values are not supported")
        if not text:
            return literal(None)
        portable = box.tag != "inputEntry" and _SAME_IN_ANY_LANGUAGE.fullmatch(text)
        if not (portable or _FEEL.search(language)):
            return unsupported(f"line {box.line} is in the language {language}; only FEEL is read")
        return Node("text", value=box.source(text))

    def _entry(self, owner: Element, tag: str) -> Node:
        variable = owner.first(tag)
        if variable is None:
            return self.inside(owner)
        written = any(child is not variable for child in owner.children)
        value = self.inside(owner, self._types.of(variable)) if written else literal(None)
        return Node("entry", [name(variable.get("name")), value])

    def _invocation(self, box: Element) -> Node:
        callee = box.first("literalExpression")
        bindings = [self._entry(each, "parameter") for each in box.all("binding")]
        if callee is None or any(binding.kind != "entry" for binding in bindings):
            return unsupported("an invocation must name its function and each parameter")
        called = " ".join(callee.text().split())
        function = name(called) if called in self._functions else self._literal(callee)
        return Node("call", [function, *bindings])

    def _relation(self, box: Element) -> Node:
        keys = [name(column.get("name")) for column in box.all("column")]
        rows = [[*map(self._box, boxes_in(row))] for row in box.all("row")]
        if any(len(row) != len(keys) for row in rows):
            return unsupported("each row of a relation must have a cell for each column")
        entries = ([Node("entry", list(pair)) for pair in zip(keys, r, strict=True)] for r in rows)
        return Node("list", [Node("record", each) for each in entries])

    def function(self, box: Element | None, declared: Type = ANY) -> Node:
        """A function definition, or a knowledge model's logic."""
        if box and box.get("kind").upper() not in ("", "FEEL", "F"):
            return Node("function", [unsupported(f"{box.get('kind')} functions are not supported")])
        parameters = [
            Node("parameter", [name(each.get("name"))], self._types.of(each))
            for each in (box.all("formalParameter") if box else ())
        ]
        return Node("function", [*parameters, self.inside(box, result_type(declared))])

    def _clauses(self, box: Element, *tags: str) -> list[Node]:
        return [self.inside(box.first(tag)) for tag in tags]

    def _table(self, box: Element, declared: Type) -> Node:
        if (policy := _hit_policy(box)) is None:
            written = f"{box.get('hitPolicy')} {box.get('aggregation')}"
            return unsupported(f"there is no hit policy {written.strip().upper()}")
        inputs = [self._input(box, at, each) for at, each in enumerate(box.all("input"))]
        outputs = self._outputs(box, declared)
        if not outputs or len({output.name for output in outputs}) < len(outputs):
            return unsupported("a table needs an output, and several need a name each")
        shared: dict[tuple[str, str, str], Node] = {}

        def cell(entry: Element) -> Node | None:
            if (text := entry.text()) in ("", "-"):
                return None
            key = (entry.tag, text, entry.get("expressionLanguage"))
            return shared.get(key) or shared.setdefault(key, self._literal(entry))

        rules = []
        for number, rule in enumerate(box.all("rule"), 1):
            tests, results = rule.all("inputEntry"), rule.all("outputEntry")
            if (len(tests), len(results)) != (len(inputs), len(outputs)):
                return unsupported(f"row {number} does not have one cell for each column")
            texts = [" ".join(each.text().split()) or "-" for each in tests + results]
            outcomes = [cell(each) or BLANK for each in results]
            source = rule.source(" | ".join(texts))
            rules.append(Rule([*map(cell, tests)], outcomes, f"row {number}", source))
        table = DecisionTable(
            policy, inputs, outputs, rules, skips_blanks=self._camunda, converts=self._camunda_7
        )
        return Node("table", value=table)

    def _input(self, table: Element, at: int, clause: Element) -> Column:
        box, alias = clause.first("inputExpression"), clause.get("inputVariable")
        declared = self._types.of(box)
        declared = replace(declared, allowed=allowed_values(clause, "inputValues"))
        label = clause.get("label")
        if box is None or not box.text():  # Camunda then tests the variable that the clause names.
            expression = name(alias or label or f"input {at + 1}")
            declared = ANY if declared.kind == "boolean" and not alias else declared
        elif declared.kind != "boolean" and _is_one_name(box.text(), table, at):
            expression = name(box.text())
        else:
            expression = self._literal(box)
        return Column(label, declared, expression, alias or "cellInput")

    def _outputs(self, box: Element, declared: Type) -> list[Column]:
        clauses = box.all("output")
        whole = declared if declared.kind != "any" else self._types.of(box)
        whole = whole.item or whole
        columns = []
        for clause in clauses:
            title = clause.get("name") or clause.get("label")
            inherited = whole.fields.get(title, ANY) if len(clauses) > 1 else whole
            own = self._types.of(clause)
            allowed = allowed_values(clause, "outputValues") or own.allowed or inherited.allowed
            default = clause.first("defaultOutputEntry")
            fallback = self._literal(default) if default and default.text() else None
            typed = replace(inherited if own.kind == "any" else own, allowed=allowed)
            columns.append(Column(title, typed, fallback))
        return columns


def _hit_policy(table: Element) -> Policy | None:
    hit = (table.get("hitPolicy") or "unique").lower().replace("_", " ")
    aggregation = table.get("aggregation").lower() if hit == "collect" else ""
    policy = aggregation or hit
    is_known = policy in get_args(Policy) and (policy in _AGGREGATIONS) == bool(aggregation)
    return cast(Policy, policy) if is_known else None


def _is_one_name(words: str, table: Element, at: int) -> bool:
    """Whether words such as `Years in post` are a name: a test has true or false under it."""
    if not _PLAIN_WORDS.fullmatch(words) or words.startswith(("if ", "for ")):
        return False
    cells = (cell for rule in table.all("rule") for cell in rule.all("inputEntry")[at : at + 1])
    return not any(re.search(r"\b(true|false)\b", cell.text()) for cell in cells)
