"""An investigation, as a program holds it."""

from __future__ import annotations

import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from askfirst.errors import InputError, StoreUnavailable, TurnTaken
from askfirst.investigation.actions import action_of
from askfirst.investigation.answers import answers, names_an_item
from askfirst.investigation.mermaid import to_mermaid
from askfirst.investigation.moves import Request, understand
from askfirst.investigation.open_cases import moves as open_cases
from askfirst.investigation.open_cases.notes import read_notes
from askfirst.investigation.turn import Turn, copied
from askfirst.language import language_tag, speaking
from askfirst.runtime.archive import Checkpoint
from askfirst.runtime.note_taking import take_notes
from askfirst.runtime.runner import TurnRunner
from askfirst.runtime.serving import HOW_TO_ASK, Served, withholds
from askfirst.runtime.telling import second_try, told

if TYPE_CHECKING:
    from askfirst.investigation.alternatives import Alternative

MAX_TURNS = 5_000
EXPORT_FORMAT = 1


class Investigation:
    """A conversation towards an answer. Get one from `Engine.start` or `Engine.resume`.

    Each move returns the next Turn, which is already committed. Given `turn_number`, the turn
    that it responds to, a move is safe to retry: if that same move has taken the turn it returns
    what it gave then, and if another has it raises InputError.
    """

    def __init__(self, runner: TurnRunner, checkpoint: Checkpoint) -> None:
        self._runner = runner
        self._checkpoint = checkpoint
        self._lock = threading.Lock()
        self._in_doubt: int | None = None
        """The turn whose move the store failed to acknowledge, and so may have committed."""

    def __repr__(self) -> str:
        return f"<Investigation {self.id} at turn {self.turn_number}>"

    @property
    def id(self) -> str:
        """What `Engine.resume` takes. It cannot be guessed."""
        return self._checkpoint.id

    @property
    def title(self) -> str:
        """The word problem, or the rulebook's title."""
        return self._checkpoint.setting.case.problem.title

    @property
    def origin(self) -> str:
        """What was read: "text", "rulebook", "table" or "dmn"; "open" for an open case."""
        return self._checkpoint.setting.case.problem.origin

    @property
    def language(self) -> str:
        """The language of the latest turn, in which a reply is read."""
        return self._checkpoint.setting.case.language

    @property
    def turn_number(self) -> int:
        """The number of the latest turn, counting from 1."""
        return len(self._checkpoint.history.records)

    @property
    def turn(self) -> Turn:
        """The latest turn."""
        return self._runner.serve(self._checkpoint, self.turn_number).turn

    @property
    def snapshots(self) -> list[dict[str, Any]]:
        """One snapshot for each turn, oldest first, as `assess` takes them."""
        return [copied(served.snapshot) for served in self._served()]

    @property
    def transcript(self) -> list[dict[str, Any]]:
        """Each turn, with what the user did before it."""
        return [served.entry() for served in self._served()]

    @property
    def answers(self) -> list[dict[str, Any]]:
        """The facts that the user has given or skipped, oldest first: what `revise` can change."""
        with speaking(self.language):
            if self.origin == "open":
                return open_cases.answers(open_cases.nodes_of(self._checkpoint.history.records[-1]))
            return answers(self._checkpoint.setting.case, self._checkpoint.history.state)

    def at(self, turn_number: int) -> dict[str, Any]:
        """One entry of the transcript, with its `snapshot`. No other turn is copied."""
        checkpoint = self._checkpoint
        records = checkpoint.history.records
        if type(turn_number) is not int or not 1 <= turn_number <= len(records):
            raise InputError(f"turn_number={turn_number!r} must be from 1 to {len(records)}.")
        served = self._runner.serve(checkpoint, turn_number)
        return {**served.entry(), "snapshot": copied(served.snapshot)}

    def reply(self, value: object, *, turn_number: int | None = None) -> Turn:
        """Answer the waiting question: text as typed, or a bool, number or date."""
        return self._move(Request("reply", value=value), turn_number)

    def skip(self, *, turn_number: int | None = None) -> Turn:
        """Say "I don't know" to the waiting question."""
        return self._move(Request("skip"), turn_number)

    def revise(self, slot: str, value: object, *, turn_number: int | None = None) -> Turn:
        """Change an earlier fact. Every other answer is kept."""
        return self._move(Request("revise", slot, value), turn_number)

    def remove(self, item: str, *, turn_number: int | None = None) -> Turn:
        """Take an item, such as "people[1]", out of its list. Those after it move up."""
        is_item = isinstance(item, str) and names_an_item(self._checkpoint.setting.case, item)
        if not is_item and self.origin != "open":
            raise InputError(f'item={item!r} must name an item of a list, as "people[0]" does.')
        return self.revise(item, None, turn_number=turn_number)

    def tell(self, facts: Mapping[str, object] | str, *, turn_number: int | None = None) -> Turn:
        """Give several facts at once, asked for or not: by name or, with a model, as free text."""
        if isinstance(facts, str):
            return self._move(Request("tell", value=facts), turn_number)
        return self._move(Request("tell", facts=facts), turn_number)

    def note(
        self,
        observations: Sequence[Mapping[str, Any] | str] = (),
        unknowns: Sequence[Mapping[str, Any] | str] = (),
        resolved: Mapping[str, Any] | None = None,
        contradicted: Sequence[str] = (),
        *,
        withdrawn: Sequence[str] = (),
        aside: bool = False,
        turn_number: int | None = None,
    ) -> Turn:
        """Add to an open case. `resolved` maps an unknown's id to what was found.

        Observations and unknowns are nodes without a `kind`, or just their labels. An observation
        may have a `quote`, and is only supposed if its `status` is "provisional". Notes that are
        `aside` are no response to the waiting question, so they do not use up one of its two tries.
        """
        if self.origin != "open":
            raise InputError("Only an open case takes notes. Use `reply` or `tell` to give facts.")
        notes = read_notes(observations, unknowns, resolved, contradicted, withdrawn)
        if aside:
            notes["aside"] = True
        return self._move(Request("note", value=notes), turn_number)

    def back(self, *, turn_number: int | None = None) -> Turn:
        """Withdraw the latest answer or skip, or undo a removal that came after it."""
        return self._move(Request("back"), turn_number)

    def set_language(self, language: str, *, turn_number: int | None = None) -> Turn:
        """Go on in another language: the same question, or result, with every answer kept."""
        return self._move(Request("language", value=language_tag(language)), turn_number)

    def alternatives(self) -> list[Alternative]:
        """The nearest changes to the facts that would alter a settled goal, nearest first.

        Each is proven by solving it. The investigation is left as it is.
        """
        from askfirst.investigation.alternatives import alternatives

        checkpoint = self._checkpoint
        with speaking(checkpoint.setting.case.language):
            return alternatives(checkpoint.setting.case, checkpoint.history.state.known)

    def mermaid(self) -> str:
        """The latest situation graph as a Mermaid flowchart."""
        return to_mermaid(self._runner.serve(self._checkpoint, self.turn_number).snapshot)

    def export(self) -> dict[str, Any]:
        """The whole conversation and its graphs, as JSON data."""
        turns = self._served()
        return {
            "format": EXPORT_FORMAT,
            "id": self.id,
            "title": self.title,
            "origin": self.origin,
            "today": self._checkpoint.today.isoformat(),
            "transcript": [served.entry() for served in turns],
            "snapshots": [copied(served.snapshot) for served in turns],
        }

    def _served(self) -> list[Served]:
        checkpoint = self._checkpoint
        return [
            self._runner.serve(checkpoint, n + 1) for n in range(len(checkpoint.history.records))
        ]

    def _move(self, request: Request, responds_to: int | None) -> Turn:
        with self._lock:
            if responds_to is not None and responds_to != self.turn_number:
                self._catch_up()
                if responds_to != self.turn_number:
                    return self._retried(request, responds_to)
            number = self.turn_number
            try:
                return self._take(request)
            except StoreUnavailable:
                self._in_doubt = number
                raise
            except TurnTaken:
                self._catch_up()
                if responds_to is None and self._in_doubt != number:
                    raise
                return self._retried(request, number)

    def _take(self, request: Request) -> Turn:
        checkpoint, runner = self._checkpoint, self._runner
        latest = checkpoint.history.records[-1]
        if self.turn_number >= MAX_TURNS:
            raise InputError(f"An investigation may have {MAX_TURNS:,} turns, and this one has.")
        if not checkpoint.setting.case.goals and self.origin != "open":
            raise InputError("The text could not be read, so there is nothing to go on with.")
        if request.kind in ("reply", "skip") and withholds(latest, runner.config, runner.registry):
            raise InputError(f"No question was asked. {HOW_TO_ASK}")
        if request.kind == "language":
            checkpoint = replace(checkpoint, setting=checkpoint.setting.in_language(request.value))
        case = checkpoint.setting.case
        with speaking(case.language):
            if self.origin == "open":
                taker = partial(take_notes, self._runner.reader, case.language)
                move = open_cases.understand(self.title, checkpoint.history, request, taker)
            elif request.kind == "tell" and request.value is not None:
                move = told(self._runner.reader, checkpoint, request)
            else:
                move = understand(case, checkpoint.history, request, checkpoint.today)
                if move.change.misfit:
                    move = second_try(self._runner.reader, checkpoint, move)
        self._checkpoint, turn = self._runner.advance(checkpoint, move)
        return turn

    def _catch_up(self) -> None:
        if archive := self._runner.archive():
            self._checkpoint = archive.open(self.id)

    def _retried(self, request: Request, number: int) -> Turn:
        records = self._checkpoint.history.records
        if not 1 <= number < len(records):
            raise TurnTaken(f"turn_number={number}, but the latest turn is {len(records)}.")
        # repr, because True == 1 and they are different replies.
        if repr(action_of(request, records[number - 1].asked)) != repr(records[number].action):
            raise TurnTaken(f"Another reply took turn {number}; the latest is {len(records)}.")
        return self._runner.serve(self._checkpoint, number + 1).turn
