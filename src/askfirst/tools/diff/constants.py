"""The edited constants behind an edited rule. A Problem has them written into its rules."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence

from askfirst.problem import Const, Expr, Op
from askfirst.problem.expressions import children, walk
from askfirst.problem.values import identity
from askfirst.readers.rulebook.context import Shared
from askfirst.readers.rulebook.declarations import Fact, Rule
from askfirst.readers.rulebook.document import Items, Node, Pairs
from askfirst.readers.rulebook.meanings import Conditional, Scope, Term
from askfirst.reasoning.replay import Replay
from askfirst.tools.diff.results import Cause
from askfirst.tools.examples import pattern_of

_NAME = re.compile(r"""(?:"[^"]*"|'[^']*'|\.\w+)|(\w+)""")


class Written:
    """A YAML rulebook's rules and constants as the author wrote them."""

    def __init__(self, shared: Shared, top: Scope) -> None:
        self._shared, self._top = shared, top
        self.constants = shared.written

    def rule(self, name: str) -> tuple[list[Hashable], list[str]]:
        """A rule's text, with that of the functions and lists written into it; and its names."""
        *lists, own = pattern_of(name).split(".")
        section = self._top.section
        for each in lists:
            fact = section.declared.get(each)
            if not isinstance(fact, Fact) or not fact.items:
                return [], []
            section = fact.items
        rule = section.declared.get(own)
        rules = [rule] if isinstance(rule, Rule) else []
        texts: list[Hashable] = []
        names: dict[str, None] = {}
        for rule in rules:
            nodes = (rule.settings.get(key) for key in ("value", "when", "otherwise"))
            texts.append(parts := tuple(node and _content(node) for node in nodes))
            for word in _NAME.findall(" ".join(p for p in parts if isinstance(p, str))):
                if word not in names:
                    names[word] = None
                    rules += self._written_in(word)
        return texts, list(names)

    def _written_in(self, name: str) -> list[Rule]:
        if macro := self._shared.macros.get(name):
            return [macro.rule]
        rule = self._top.section.declared.get(name)
        is_a_value = isinstance(self._top.meanings.get(name), Term | Conditional)
        return [rule] if isinstance(rule, Rule) and not is_a_value else []

    def values_read(self, name: str, replay: Replay) -> dict[str, set[Hashable]]:
        """For each constant whose values stand in a rule, those that one case comes to."""

        def taken(expr: Expr) -> Sequence[Expr]:
            is_a_choice = isinstance(expr, Op) and expr.name == "if"
            return (children(expr)[0], *replay.parts(expr)) if is_a_choice else children(expr)

        body, found = replay.definitions[name].expr, defaultdict[str, set[Hashable]](set)
        read = set(walk(body, parts=taken))
        for each in walk(body):
            if isinstance(each, Const) and (constant := self._shared.origins.get(each)):
                found[constant].update([identity(each.value)] * (each in read))
        return found


def edits_in(rule: Cause, name: str, old: Written, new: Written, *replays: Replay) -> list[Cause]:
    """The edited constants that a rule uses and, unless they are its only edit, the rule."""
    (old_text, old_names), (new_text, new_names) = old.rule(name), new.rule(name)
    edited = [
        each
        for each in new_names
        if each in old_names and each in old.constants and each in new.constants
        if _content(old.constants[each][1]) != _content(new.constants[each][1])
    ]
    is_reworded = old_text != new_text
    if replays:
        before, after = old.values_read(name, replays[0]), new.values_read(name, replays[1])
        telling = [each for each in edited if each not in before or before[each] != after[each]]
        # The starts of a scale are not among its values, so an edit to them is not seen here.
        edited = telling if telling or is_reworded else edited
    found = [Cause(n, old.constants[n][0].source, new.constants[n][0].source) for n in edited]
    return [*found, rule] if is_reworded or not found else found


def _content(node: Node) -> Hashable:
    if isinstance(node, Pairs):
        return tuple((key.text, _content(value)) for key, value in node.pairs)
    return tuple(map(_content, node.items)) if isinstance(node, Items) else node.text
