"""Free text as a move: the facts that a model finds in it, and what the user is told of them."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterator
from datetime import date

from askfirst.errors import InputError, ModelUnavailable
from askfirst.investigation.case import Case
from askfirst.investigation.moves import Move, Request
from askfirst.investigation.open_cases.notes import text_of
from askfirst.investigation.replying import is_within
from askfirst.investigation.state import Change, State
from askfirst.language import is_english, with_name
from askfirst.problem import Bound, Value
from askfirst.problem.items import Item, owner
from askfirst.readers.lengths import check_lengths
from askfirst.readers.literals import singular
from askfirst.readers.replies import Prompt
from askfirst.runtime.archive import Checkpoint
from askfirst.runtime.reading import TextReader

_MOST_NEW_ITEMS = 4

_log = logging.getLogger("askfirst")


def told(reader: TextReader, checkpoint: Checkpoint, request: Request) -> Move:
    """`tell` with text. It is an error if no model may read it."""
    if reason := why_unread(reader, checkpoint.setting.case):
        raise InputError(f"{reason} Give the facts by name instead.")
    nothing = "I could take nothing from that for certain."
    return _read(reader, checkpoint, request, None) or Move(request, Change(), None, nothing)


def second_try(reader: TextReader, checkpoint: Checkpoint, plain: Move) -> Move:
    """A reply that the ordinary reader could not use. If a model cannot either, that stands."""
    case, waiting = checkpoint.setting.case, checkpoint.history.state.waiting
    text = plain.request.value
    if not isinstance(text, str) or len(text.split()) < 3 or why_unread(reader, case):
        return plain
    if waiting is None or case.problem.variables[waiting].secret:
        return plain
    try:
        return _read(reader, checkpoint, plain.request, waiting) or plain
    except ModelUnavailable as error:
        _log.warning("A reply was not read by the model: %s", error)
    except InputError:
        pass
    return plain


def why_unread(reader: TextReader, case: Case) -> str | None:
    """Why no model may read free text here, if none may."""
    if reader.config.model is None:
        return "Free text needs a language model: name one with --model or ASKFIRST_MODEL."
    if reader.config.strict:
        return "With `strict`, nothing rests on a model's reading of free text."
    if case.is_story or not is_english(case.language):
        return "Free text is read only for rules, and only in English."
    return None


def _read(
    reader: TextReader, checkpoint: Checkpoint, request: Request, waiting: str | None
) -> Move | None:
    from askfirst.readers.messages import MAX_CHARACTERS, facts_in

    case, state = checkpoint.setting.case, checkpoint.history.state
    text = text_of(request.value, "The text", MAX_CHARACTERS)
    facts = [*_prompts(case, state, text, checkpoint.today)]
    found = facts_in(text, facts, waiting, reader.complete)
    new = [each for each in found if each.name not in state.facts]
    new = [each for each in new if _fits(each.value, state.bounds.get(each.name))]
    if case.problem.schema is not None:
        from askfirst.investigation.call_moves import is_taken

        found = [each for each in found if is_taken(case, state, each.name, each.value)]
        new = [each for each in new if each in found]
    at_odds = [e.name for e in found if e not in new and not _repeats(e.value, state.known[e.name])]
    if not new and not at_odds:
        return None
    given = {each.name: each.value for each in new}
    check_lengths(case.problem.variables, given)
    names = {**state.facts, **{k: v for k, v in given.items() if isinstance(v, str)}}
    lines = ["From what you wrote, I took:"] * bool(new)
    lines += [f"- {case.statement(name, value, names)} (“{quote}”)" for name, value, quote in new]
    for name in at_odds:
        earlier = case.statement(name, state.known[name], names)
        lines.append(f"That seems to differ from “{earlier}”, so I will ask again if it matters.")
    change = Change(given, withdrawn=tuple(at_odds), quoted={e.name: e.quote for e in new})
    return Move(request, change, "fact_given", "\n".join(lines))


def _fits(value: Value | Bound, known: Bound | None) -> bool:
    return known is None or is_within(value, known)


def _repeats(value: Value | Bound, known: Value | Bound) -> bool:
    return value == known or (
        isinstance(value, Bound) and not isinstance(known, Bound) and _fits(known, value)
    )


def _prompts(case: Case, state: State, text: str, today: date) -> Iterator[Prompt]:
    begun = {item.list for slot in state.dealt_with if (item := owner(slot))}
    variables = case.problem.variables
    if case.problem.schema is not None:
        from askfirst.investigation.call_moves import tellable

        variables = tellable(case, state)
    for name, variable in variables.items():
        item = owner(name)
        if not variable.askable or variable.secret:
            continue
        if item is None or _may_be_meant(case, state, item, text, begun):
            numbered = item and f"{singular(item.list)} {item.place + 1}"
            called = case.item_name(name, state.facts) or numbered or ""
            question = with_name(variable.ask or variable.label, called)
            yield Prompt(variable, question, today, case.problem)


def _may_be_meant(case: Case, state: State, item: Item, text: str, begun: set[str]) -> bool:
    """Once a list has answers, "my son" could be any item: only the one asked about will do."""
    if item.list in begun:
        slot = item.name + item.rest
        called = case.item_name(slot, state.facts)
        is_called = called and re.search(rf"\b{re.escape(called)}\b", text)
        return bool(is_called) or slot == state.waiting
    length = state.facts.get(item.list)
    return item.place < (length if isinstance(length, int) else _MOST_NEW_ITEMS)
