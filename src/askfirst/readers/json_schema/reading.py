"""A schema, and perhaps a policy, as a Book."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from dataclasses import replace

from askfirst.errors import InputError
from askfirst.problem import Definition, Goal, Problem, Undefined, Variable
from askfirst.problem.expressions import Const, Expr, Ref, names, op
from askfirst.readers.book import Book
from askfirst.readers.json_schema.checking import Path
from askfirst.readers.json_schema.completion import MAX_VALUES, complete
from askfirst.readers.json_schema.nodes import as_json, limited, read_nodes
from askfirst.readers.json_schema.slots import Slots
from askfirst.readers.rulebook import read_rulebook
from askfirst.readers.rulebook.meanings import FALSE, TRUE, Meaning, Member, Series, Term
from askfirst.readers.rulebook.outside import identifier, meaning_of, structure

POLICY_ITEMS = 100
"""How many items of a list a policy can go through; a tenth of that, of a list in a list."""
ARGUMENTS = "arguments"
"""The name of the goal."""
PRESENCE = "?"
"""Ends the name of the yes or no that says whether an argument is given."""


def schema_text(schema: object) -> str:
    """A schema, given as data or as JSON text, as the text that is kept."""
    if isinstance(schema, str):
        as_json(schema, "The schema")
        try:
            schema = json.loads(schema)
        except (ValueError, RecursionError) as error:
            raise InputError(f"The schema is not JSON: {error}") from None
    if not isinstance(schema, dict):
        raise InputError(f"A schema must be a dict or JSON text, not {type(schema).__name__}.")
    for key in schema.keys() & {"inputSchema", "input_schema", "parameters", "function"}:
        raise InputError(f"This is a whole tool; give only the schema in its `{key}`.")
    return as_json(schema, "The schema")


@limited()
def read_schema(schema: str, policy: str | None, goal: str | Sequence[str] | None) -> Book:
    """The Book of a schema's text. `goal` overrides the policy's goals."""
    root = read_nodes(schema)
    slots = Slots(root, {})
    top = slots.outline(())
    if "object" not in top.types:
        raise InputError(
            "A tool's arguments are an object: the schema's `type` must be \"object\"."
        )
    complete(root, {})  # A schema that requires endless nesting fails here.
    variables = {name: slots[name] for key in top.names if (name := slots.name((key,)))}
    title = " ".join((top.said("title") or "").replace("\0", "").split())[:200] or "Tool call"
    own = Problem("schema", title, {}, ())
    if policy is not None:
        own, used = _read_policy(slots, policy, goal)
        variables |= used
    elif goal is not None:
        raise InputError("A schema's one goal is its arguments; `goal` goes with a policy.")
    required = [each for each in own.constraints if each.kind == "requirement"]
    tests = {f"require {n}": each for n, each in enumerate(required, 1)}
    proven = {
        n: Definition(n, each.expr, each.text, source=each.source) for n, each in tests.items()
    }
    wanted = Goal(ARGUMENTS, op("list", *map(Ref, (*variables, *tests))), "the tool call")
    problem = replace(
        own,
        origin="schema",
        title=title if own.title == "Rulebook" else own.title,
        variables={**variables, **own.variables},
        goals=(wanted, *own.goals),
        definitions={**own.definitions, **proven},
        constraints=(
            *(replace(each, expr=Ref(name)) for name, each in tests.items()),
            *(each for each in own.constraints if each not in required),
        ),
        schema=schema,
    )
    return Book(problem)


def _read_policy(
    slots: Slots, policy: str, goal: str | Sequence[str] | None
) -> tuple[Problem, dict[str, Variable]]:
    """A policy, and the arguments that it uses."""
    named = _Named(slots, policy)
    own = read_rulebook(policy, goal=goal, given=named.within((), TRUE)).problem
    for name in (*own.variables, *own.definitions):
        if name in slots or name == ARGUMENTS:
            raise InputError(f"`{name}` is taken by the schema; rename it in the policy.")
    parts = [each.expr for each in own.definitions.values()]
    parts += [*(each.expr for each in own.goals), *(each.expr for each in own.constraints)]
    used = set(names(*parts, *(each.when for each in own.variables.values() if each.when)))
    for variable in reversed(named.variables.values()):
        used.update(names(variable.when) if variable.when and variable.name in used else ())
    return own, {name: each for name, each in named.variables.items() if name in used}


class _Named:
    """The arguments whose names a policy's text has, as its expressions see them."""

    def __init__(self, slots: Slots, policy: str) -> None:
        self._slots = slots
        self._words = set(re.findall(r"\w+", policy))
        self.variables: dict[str, Variable] = {}

    def within(self, path: Path, exists: Expr) -> dict[str, Meaning]:
        found: dict[str, Meaning] = {}
        keys = self._slots.outline(path).names
        for key in keys:
            name, inner = identifier(key), (*path, key)
            if name != key and name in keys:
                continue
            if f"has_{name}" in self._words and f"has_{name}" not in keys:
                argument = self._slots[self._slots.name(inner)]
                label = f"{argument.label} is given"
                flag = Variable(argument.name + PRESENCE, "boolean", label)
                found[f"has_{name}"] = meaning_of(self._added(flag))
            if name in self._words and name in found:
                raise InputError(f"Two arguments would both be `{name}` in the policy.")
            if name in self._words and (meaning := self._meaning(inner, exists)):
                found[name] = meaning
        return found

    def _meaning(self, path: Path, exists: Expr) -> Meaning | None:
        variable = self._slots[self._slots.name(path)]
        if variable.type == "any" or (isinstance(path[-1], str) and path[:-1].count(path[-1]) > 1):
            return None  # It has no one type, or the schema is recursive.
        if self._slots.is_object(path):
            return structure(variable.name, self.within(path, exists))
        term = meaning_of(self._added(replace(variable, when=None if exists is TRUE else exists)))
        if variable.type != "list":
            return term
        assert isinstance(term, Term) and isinstance(variable.max, int)
        room = min(variable.max, POLICY_ITEMS if exists is TRUE else POLICY_ITEMS // 10)
        too_many = Const(Undefined(f"the policy allows for {room} items in `{variable.name}`"))
        overflow = op("if", op("gt", term.expr, Const(room)), too_many, FALSE)
        members = []
        for place in range(room):
            present = op("gt", term.expr, Const(place))
            there = present if exists is TRUE else op("and", exists, present)
            item = self._meaning((*path, place), there) or structure(variable.name, {})
            members.append(Member(present, item))
        return Series.of(members, overflow, term.expr)

    def _added(self, variable: Variable) -> Variable:
        if len(self.variables) >= MAX_VALUES:
            raise InputError(
                f"The policy reaches over {MAX_VALUES:,} arguments; give its lists a `maxItems`."
            )
        return self.variables.setdefault(variable.name, variable)
