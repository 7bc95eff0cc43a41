"""The failure families: why an input was not answered, and what is done about it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Literal, NoReturn, TypeAlias

ResolutionAction: TypeAlias = Literal["ask_question", "emit_proposal", "refuse", "report_conflict"]

Q1B_ASK_CARVE_OUT = frozenset({"missing_total_count", "missing_weighted_total"})
"""Families that ask, yet keep leaving proposals until it is proven that no signal would be lost."""


class RetirementError(RuntimeError):
    """The carve-out may not be retired."""


@dataclass(frozen=True, slots=True)
class FailureFamily:
    """A kind of failure. `lacking` names what kind of thing is wanting, and is no question."""

    name: str
    resolution_action: ResolutionAction
    proposal_allowed: bool
    lacking: str

    @property
    def falls_back_on_proposal(self) -> bool:
        """Whether it leaves a proposal when no question is served.

        A carve-out family does even once flipped: a bare refusal would be a dead zone.
        """
        return self.proposal_allowed or self.name in Q1B_ASK_CARVE_OUT


FAMILIES = (
    FailureFamily("missing_total_count", "ask_question", True, "the total count of the two kinds"),
    FailureFamily("missing_weighted_total", "ask_question", True, "a total over the two kinds"),
    FailureFamily("missing_start", "ask_question", False, "a starting amount"),
    FailureFamily("missing_rate", "ask_question", False, "a rate or a price"),
    FailureFamily("missing_quantity", "ask_question", False, "a quantity"),
    FailureFamily("missing_fact", "ask_question", False, "a fact"),
    FailureFamily("open_unknown", "ask_question", False, "an unknown of an open case"),
    FailureFamily("ambiguous_reading", "ask_question", False, "a choice between readings"),
    FailureFamily("unconfirmed_reading", "ask_question", False, "a check of a reading"),
    FailureFamily("unknown_verb", "ask_question", True, "the meaning of a verb"),
    FailureFamily("unknown_word", "emit_proposal", True, "the meaning of a word"),
    FailureFamily("unread_words", "refuse", False, "a reading of some words"),
    FailureFamily("unsupported_goal", "refuse", False, "a reading of the question"),
    FailureFamily("not_a_problem", "refuse", False, "a problem to solve"),
    FailureFamily("underdetermined", "refuse", False, "facts that cannot be asked for"),
    FailureFamily("unproven", "refuse", False, "rules from which to prove anything"),
    FailureFamily("undefined_result", "refuse", False, "a defined result"),
    FailureFamily("limit_reached", "refuse", False, "a proof within the limits of effort"),
    FailureFamily("contradiction", "report_conflict", False, "statements that agree"),
    FailureFamily("wrong_key", "report_conflict", False, "a key that agrees with the proof"),
)


class Registry(Mapping[str, FailureFamily]):
    """An immutable set of families. Only `retirement` can make one with the carve-out flipped."""

    __slots__ = ("_families",)
    _families: Mapping[str, FailureFamily]

    def __init__(self, families: Iterable[FailureFamily] = FAMILIES) -> None:
        self._hold(families)
        for name in sorted(Q1B_ASK_CARVE_OUT):
            if name not in self or not self[name].proposal_allowed:
                raise RetirementError(f"{name} must allow proposals until the carve-out is retired")

    def _hold(self, families: Iterable[FailureFamily]) -> None:
        by_name = MappingProxyType({family.name: family for family in families})
        object.__setattr__(self, "_families", by_name)

    def _flipped(self) -> Registry:
        flipped = object.__new__(Registry)
        flipped._hold(
            replace(family, proposal_allowed=False) if name in Q1B_ASK_CARVE_OUT else family
            for name, family in self.items()
        )
        return flipped

    def carves_out(self, name: str | None) -> bool:
        """Whether this family's questions are still held back in favour of its proposals."""
        return name is not None and name in Q1B_ASK_CARVE_OUT and self[name].proposal_allowed

    def __getitem__(self, name: str) -> FailureFamily:
        return self._families[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._families)

    def __len__(self) -> int:
        return len(self._families)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Registry is immutable")
