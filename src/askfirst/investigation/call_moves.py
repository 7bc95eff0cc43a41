"""What given arguments, and replies, do to the state of a tool call.

A valid argument is taken to the letter. Only one that is not is read as a person's words.
"""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from datetime import date
from itertools import islice
from typing import Any

from askfirst.errors import InputError
from askfirst.investigation.calls import CallReasoner
from askfirst.investigation.case import Case
from askfirst.investigation.replying import Effect, Exchange
from askfirst.investigation.state import Change, State
from askfirst.language import tr
from askfirst.problem import TODAY, Bound, Value, Variable
from askfirst.problem.display import to_json
from askfirst.readers.facts import UNKNOWN, fact_named, fact_reader, read_facts
from askfirst.readers.json_schema.checking import Checker, Fault, Path
from askfirst.readers.json_schema.completion import ABSENT, MAX_DEPTH, MAX_VALUES, overlap, value_at
from askfirst.readers.json_schema.nodes import Node, as_json, limited
from askfirst.readers.json_schema.reading import PRESENCE
from askfirst.readers.json_schema.slots import Slots
from askfirst.readers.lengths import check_lengths
from askfirst.readers.literals import tidy
from askfirst.readers.replies import Offer, Reply, WantsHelp
from askfirst.readers.replies.remarks import asks_why
from askfirst.readers.replies.spellings import comparisons

MAX_TELLABLE = 200
"""How many arguments are looked for in free text."""


class Telling:
    """Some facts as they are added to a state."""

    def __init__(self, case: Case, state: State, today: date | None) -> None:
        assert isinstance(case.reasoner, CallReasoner)
        self._problem, self._reasoner, self._slots = (
            case.problem,
            case.reasoner,
            case.reasoner.slots,
        )
        self._state, self._today = state, today
        self._given: dict[str, Value | Bound] = {}
        self._replaced: list[Path] = []
        self._unknown: list[str] = []

    @limited()
    def of(
        self, facts: Mapping[str, object], *, whole: bool = False, asked: bool = False
    ) -> Change:
        """The change that facts make. An object is merged with what is there, unless `whole`."""
        if not isinstance(facts, Mapping):
            raise InputError(f"facts must map names to values, not be a {type(facts).__name__}")
        for written, raw in facts.items():
            if path := self._path(str(written)):
                self._take(path, _data(raw, str(written)[:80], len(path)))
                self._replaced += [path] * whole
            else:
                read = read_facts(self._problem, {written: raw}, today=self._today)
                self._given |= read
                self._unknown += [] if read else [fact_named(self._problem, written) or ""]
        if TODAY in self._given:
            raise InputError("Today's date is fixed at the start, with `today`.")
        if len({*self._given, *self._state.facts}) > MAX_VALUES:
            raise InputError(f"The arguments may have at most {MAX_VALUES:,} values.")
        self._given = self._fixed_lengths() | self._given
        faults = self._faults()
        for slot, path in self._arguments().items():
            if any(overlap(path, fault.at) for fault in faults):
                self._reread(slot, path)
        check_lengths(self._slots, self._given)
        for fault in [*(self._misfits() if asked else ()), *self._faults()]:
            paths = self._arguments().values()
            own = asked and any(fault.at[: len(path)] == path for path in paths)
            if own or (not fault.grounds and any(overlap(fault.at, path) for path in paths)):
                raise InputError(f"{self._slots.name(fault.at) or 'arguments'}: {fault.message}")
        self._check_against_policy()
        return self._change()

    def _path(self, written: str) -> Path | None:
        """The argument that a name is for; None if it is one of the policy's own facts."""
        if written in self._slots.outline(()).names:
            return (written,)
        name = fact_named(self._problem, written) or ""
        is_policys = name in self._slots and not (self._slots.path(name) or name.endswith(PRESENCE))
        if is_policys or written in self._problem.definitions:
            return None
        return self._slots.path(written) or (written,)

    def _take(self, path: Path, data: Any) -> None:
        for slot, value in self._slots.facts(path, data, self._replaced):
            is_length = self._slots[slot].type == "list" and type(value) is int
            if is_length and value not in range(MAX_VALUES + 1):
                raise InputError(f"{slot}: a list may have 0 to {MAX_VALUES:,} items.")
            self._given[slot] = value

    def _fixed_lengths(self) -> dict[str, Value | Bound]:
        """The lengths, which the schema filled in, of lists whose items are now given."""
        known, paths = self._state.known, self._arguments().values()
        lists = {p[:n] for p in paths for n, step in enumerate(p) if isinstance(step, int)}
        lists -= set(paths)
        told = self._slots.data(self._state.facts) if lists else {}
        filled = self._reasoner.completion(known).arguments if lists else {}
        return {
            self._slots.name(path): len(items)
            for path in sorted(lists, key=len)
            if isinstance(items := value_at(filled, path), list)
            and not isinstance(value_at(told, path), list)
        }

    def _reread(self, slot: str, path: Path) -> None:
        """Read as a person's words, or as not known, a value that the schema will not take."""
        variable, value = self._slots[slot], self._given[slot]
        if isinstance(value, str) and variable.type != "text" and value.lstrip()[:1] in ("[", "{"):
            with suppress(ValueError, RecursionError):
                data = _data(json.loads(value), slot, len(path))
                del self._given[slot]
                return self._take(path, data)
        is_words = isinstance(value, str) and variable.type not in ("text", "any")
        if is_words or (variable.many and value is not None):
            try:
                read = fact_reader(self._problem, slot, today=self._today)(value)
            except InputError:
                if variable.secret:
                    return None
                raise
            if isinstance(read, Bound):
                raise InputError(f"{slot}: {_exact_is_needed()}")
            if read is UNKNOWN:
                del self._given[slot]
            else:
                self._given[slot] = read
        elif value is None and not variable.nullable:
            del self._given[slot]
        return None

    def _check_against_policy(self) -> None:
        """Refuse what the policy and the tool might read differently."""
        policy = self._reasoner.problem
        for slot, path in self._arguments().items() if policy.goals else ():
            value = self._given[slot]
            for place, step in enumerate(path):
                _check_spelling(slot, step, self._slots.outline(path[:place]).names)
            if slot in policy.variables and self._slots[slot].type == "text":
                _check_spelling(slot, value, comparisons(policy, slot).words)
            elif (
                slot in policy.variables and isinstance(value, tuple) and len({*value}) < len(value)
            ):
                raise InputError(f"{slot}: the policy would count a repeated choice only once.")

    def _arguments(self) -> dict[str, Path]:
        return {slot: path for slot in self._given if (path := self._slots.path(slot))}

    def _faults(self) -> list[Fault]:
        return self._reasoner.completion(self._state.after(self._change()).known).faults

    def _misfits(self) -> Iterator[Fault]:
        """A bad reply may only rule out the branch that asked for it, and so be no fault."""
        data = self._slots.data(self._state.after(self._change()).facts)
        for path in self._arguments().values():
            wanted, value = Node(all_of=self._slots.outline(path).parts), value_at(data, path)
            yield from Checker().check(wanted, value, path).faults if value is not ABSENT else ()

    def _change(self) -> Change:
        """What is replaced goes, with all that was in it and any null that stood for its holder."""
        withdrawn, replaced, facts = [*self._unknown], set(self._replaced), self._state.facts
        arguments = self._arguments()
        holders = {path[:n] for path in arguments.values() for n in range(len(path))}
        for slot in self._state.dealt_with:
            if slot not in self._given and (path := self._slots.path(slot)):
                is_empty = facts.get(slot) is None or facts[slot] is False
                inside = any(path[: n + 1] in replaced for n in range(len(path)))
                withdrawn += [slot] * (inside or (is_empty and path in holders))
        return Change(dict(self._given), withdrawn=tuple(filter(None, withdrawn)))


class CallExchange(Exchange):
    """An exchange whose reply must also satisfy the schema."""

    def effect(self, value: object) -> Effect:
        self._said = value
        is_json = isinstance(value, str) and value.lstrip()[:1] in ("[", "{")
        is_data = isinstance(value, Mapping | list | tuple)
        if self._is_argument and (
            is_data or (is_json and self._variable.type in ("list", "boolean"))
        ):
            return self._told(value)
        return super().effect(value)

    @property
    def _is_argument(self) -> bool:
        assert isinstance(self._case.reasoner, CallReasoner)
        return self._case.reasoner.slots.path(self._slot) is not None

    def _read(self, value: object) -> Reply:
        """A tool's text is often itself a question, so one is offered and not passed over."""
        read = super()._read(value)
        is_text = self._is_argument and self._variable.type == "text" and isinstance(value, str)
        if (
            is_text
            and not self._variable.secret
            and isinstance(read, WantsHelp)
            and not asks_why(tidy(str(value)))
        ):
            return Offer(str(value).strip(), tr("That may be a question for me."))
        return read

    def _recorded(self, said: Value | Bound) -> Effect:
        if not self._is_argument:
            return super()._recorded(said)
        if isinstance(said, Bound):
            return self._misfit(_exact_is_needed())
        effect = self._told(to_json(said))
        if effect.complaint and self._variable.type == "any" and isinstance(self._said, str):
            return as_text if not (as_text := self._told(self._said)).complaint else effect
        return effect

    def _told(self, value: object) -> Effect:
        telling = Telling(self._case, self._history.state, self._prompt.today)
        try:
            change = telling.of({self._slot: value}, whole=True, asked=True)
        except InputError as error:
            reason = error.message.removeprefix(f"{self._slot}: ").rstrip(".")
            return self._misfit(tr("That does not fit: {reason}.", reason=reason))
        return Effect(change, "fact_given")


def tellable(case: Case, state: State) -> dict[str, Variable]:
    """The facts to look for in free text: the policy's, and arguments that are single values."""
    slots = case.problem.variables
    assert isinstance(slots, Slots)
    paths: list[Path] = [()]
    for path in islice(paths, MAX_TELLABLE):
        if not path or (slots.is_object(path) and len(path) < 3):
            paths += ((*path, name) for name in slots.outline(path).names)
    named = [*map(slots.name, paths[1:MAX_TELLABLE]), *filter(None, [state.waiting])]
    single = (name for name in named if not slots.is_object(slots.path(name) or ()))
    own = (name for name in slots if not slots.path(name))
    return {name: slots[name] for name in (*single, *own) if slots[name].type != "any"}


def is_taken(case: Case, state: State, slot: str, value: Value | Bound) -> bool:
    """Whether a value that a model found would do as a reply."""
    slots = case.problem.variables
    if isinstance(slots, Slots) and slots.path(slot):
        try:
            if isinstance(value, Bound):
                return False
            Telling(case, state, None).of({slot: to_json(value)}, asked=True)
        except InputError:
            return False
    return True


def _check_spelling(slot: str, said: object, known: Collection[str]) -> None:
    """The tool may or may not heed letter case, so neither reading of a near match is safe."""
    for word in known if isinstance(said, str) and said not in known else ():
        if word.strip().casefold() == str(said).strip().casefold():
            raise InputError(f"{slot}: only letter case or spaces tell it from “{word}”; use that.")


def _exact_is_needed() -> str:
    return tr("The tool needs the exact value.")


def _data(raw: object, name: str, depth: int) -> Any:
    """A caller's value as JSON data."""
    text = as_json(raw, name)
    data = json.loads(text)
    level = [data]
    for _ in range(MAX_DEPTH - depth + 1):
        if any(isinstance(each, str) and "\0" in each for each in level):
            raise InputError(f"{name} has bytes in it that are not text.")
        inner = (each.values() if isinstance(each, dict) else each for each in level)
        level = [item for each in inner if not isinstance(each, _SCALARS) for item in each]
    if level:
        raise InputError(f"{name} is nested over {MAX_DEPTH} deep.")
    return data


_SCALARS = (str, int, float, type(None))
