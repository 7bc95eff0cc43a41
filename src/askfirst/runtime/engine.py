"""The Engine: where a word problem or a rulebook becomes a turn."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import date, datetime
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeVar, overload
from weakref import WeakValueDictionary

from askfirst.asking.gate import ask_serving_enabled
from askfirst.errors import InputError, UnknownInvestigation
from askfirst.forgetting import forget
from askfirst.investigation.actions import plain
from askfirst.investigation.case import Case
from askfirst.investigation.moves import opening
from askfirst.investigation.open_cases import moves as open_cases
from askfirst.investigation.open_cases.notes import text_of
from askfirst.investigation.pipeline import Setting
from askfirst.investigation.turn import Turn
from askfirst.language import in_english, speaking
from askfirst.problem import Problem, Unreadable
from askfirst.readers.keys import check_key
from askfirst.runtime.archive import Checkpoint
from askfirst.runtime.config import RuntimeConfig
from askfirst.runtime.investigation import Investigation
from askfirst.runtime.rulebook import Rulebook
from askfirst.runtime.runner import TurnRunner

if TYPE_CHECKING:
    from askfirst.investigation.verdicts import Verdict
    from askfirst.runtime.deciding import Decision
    from askfirst.storage.records import Summary


class _HasColumns(Protocol):
    @property
    def columns(self) -> Any: ...


Frame = TypeVar("Frame", bound=_HasColumns)


class Engine:
    """Answers, asks or refuses. Safe to share between threads; `Engine()` has the gate off."""

    def __init__(self, config: RuntimeConfig | None = None) -> None:
        self._runner = TurnRunner(RuntimeConfig() if config is None else config)
        self._unstored: WeakValueDictionary[str, Investigation] = WeakValueDictionary()

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process gets a new Engine with the same settings, less the model's key."""
        return type(self), (replace(self.config, model_key=None),)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def config(self) -> RuntimeConfig:
        """The settings that it was made with."""
        return self._runner.config

    def solve(
        self,
        source: str | Rulebook,
        facts: Mapping[str, object] | None = None,
        *,
        key: object = None,
        today: date | str | None = None,
        language: str | None = None,
    ) -> Turn:
        """One turn, which is not stored. It asks only if any reply would settle the goal.

        A `key` that differs from the proven answer is a contradiction; it never supplies a fact.
        """
        return self._open(source, facts, today, key, language, one_shot=True)[1]

    def start(
        self,
        source: str | Rulebook,
        facts: Mapping[str, object] | None = None,
        today: date | str | None = None,
        *,
        key: object = None,
        language: str | None = None,
    ) -> Investigation:
        """Begin an investigation, which asks one question a turn until it can conclude.

        `language`, such as "es", is by default the rulebook's own. A word problem stays English.
        """
        return self._held(self._open(source, facts, today, key, language)[0])

    def open(self, topic: str, *, language: str | None = None) -> Investigation:
        """Begin an open case: an investigation with no rules, whose graph is built from notes."""
        topic = text_of(topic, "topic")
        case = Case(Problem("open", topic, {}, ())).in_language(language)
        setting, move = Setting(case, self._runner.registry), open_cases.opening(topic)
        return self._held(self._runner.begin(setting, self._day(None), move)[0])

    def verify(
        self,
        rules: Rulebook,
        claim: str,
        facts: Mapping[str, object] | None = None,
        *,
        today: date | str | None = None,
        language: str | None = None,
    ) -> Verdict:
        """Whether the rules and the facts prove or refute an expression, or leave it open."""
        from askfirst.investigation.verdicts import verdict

        if not isinstance(rules, Rulebook) or not isinstance(claim, str):
            raise InputError("verify takes a Rulebook, and a claim as text.")
        day = self._day(today)
        case = rules._claimed(claim).in_language(language)
        setting = Setting(case, self._runner.registry)
        with speaking(case.language):
            checkpoint, turn = self._runner.begin(
                setting, day, opening(case, facts, day), kept=False
            )
            return verdict(case, claim, checkpoint.history.state.known, turn, day)

    @overload
    def decide(
        self, rules: Rulebook, cases: Frame, *, today: date | str | None = None
    ) -> Frame: ...

    @overload
    def decide(
        self,
        rules: Rulebook,
        cases: Iterable[Mapping[str, object]],
        *,
        today: date | str | None = None,
    ) -> Iterator[Decision]: ...

    def decide(self, rules: Rulebook, cases: Any, *, today: date | str | None = None) -> Any:
        """A Decision for each dict of facts, in order; for a DataFrame, one with more columns.

        The results are those of `solve`, but no proof, assessment or question is made, and nothing
        is written. A case that cannot be read has an `error`, and does not stop the others.
        """
        from askfirst.runtime.deciding import CaseDecider
        from askfirst.runtime.frames import frame_decider

        if not isinstance(rules, Rulebook):
            raise InputError(f"rules must be a Rulebook, not {type(rules).__name__}.")
        day = self._day(today)
        decide = CaseDecider(rules._case, day, asking=ask_serving_enabled(self.config))
        if decide_frame := frame_decider(cases):
            return decide_frame(cases, decide)
        if (
            hasattr(type(cases), "columns")
            or isinstance(cases, Mapping | str | bytes)
            or not isinstance(cases, Iterable)
        ):
            raise InputError(
                "cases must be dicts of facts, in a list or any iterable, or a pandas or Polars "
                f"DataFrame; not {type(cases)}."
            )
        return map(decide, cases)

    def resume(self, id: str, *, turn_number: int | None = None) -> Investigation:
        """Take an investigation up again, in any process with the same store.

        Before a move that passes `turn_number`, pass it here too: if this Engine made that turn,
        the store is not read, since the move itself finds out whether another has taken it.
        """
        if not isinstance(id, str):
            raise InputError(f"id={id!r} must be text.")
        if archive := self._runner.archive():
            return Investigation(self._runner, archive.open(id, turn_number))
        if investigation := self._unstored.get(id):
            return investigation
        raise UnknownInvestigation(
            f"No investigation has id={id[:80]!r}. Without data_dir or database_url none is stored."
        )

    def investigations(self) -> list[Summary]:
        """A summary of each stored investigation."""
        archive = self._runner.archive()
        return archive.store.summaries() if archive else []

    def delete(self, id: str) -> None:
        """Remove an investigation, with all that was said in it."""
        if (archive := self._runner.archive()) and (places := self._runner.places):
            archive.delete(id, places.forget)
        else:
            del self._unstored[self.resume(id).id]
        forget()

    def purge(self, before: datetime) -> int:
        """Delete the stored investigations with no turn since this moment, and count them.

        Readings that a model made before it go too, whether or not an investigation has them.
        """
        count = places.purge(before) if (places := self._runner.places) else 0
        if count:
            self._sweep()
            forget()
        return count

    def ping(self) -> None:
        """Raise InputError if the store cannot be used."""
        if places := self._runner.places:
            places.ping()

    def close(self) -> None:
        """Release the database's connections, and the model."""
        self._runner.close()

    def _sweep(self, ids: Iterable[str] = ()) -> set[str]:
        return archive.sweep(ids) if (archive := self._runner.archive()) else set()

    def _day(self, today: date | str | None) -> date:
        return day_of(self.config.today if today is None else today)

    def _held(self, checkpoint: Checkpoint) -> Investigation:
        investigation = Investigation(self._runner, checkpoint)
        if not self._runner.archive():
            self._unstored[investigation.id] = investigation
        return investigation

    def _open(
        self,
        source: str | Rulebook,
        facts: Mapping[str, object] | None,
        today: date | str | None,
        key: object,
        language: str | None,
        *,
        one_shot: bool = False,
    ) -> tuple[Checkpoint, Turn]:
        day = self._day(today)
        if key is not None:
            check_key(key, (), ())
        case, unreadable = self._read(source)
        case = case.in_language(language)
        setting = Setting(case, self._runner.registry, plain(key), one_shot, unreadable)
        with speaking(case.language):
            move = opening(case, None if unreadable else facts, day)
        return self._runner.begin(setting, day, move, kept=not one_shot)

    @in_english
    def _read(self, source: str | Rulebook) -> tuple[Case, Unreadable | None]:
        if isinstance(source, Rulebook):
            return source._case, None
        if not isinstance(source, str):
            raise InputError(f"source must be text or a Rulebook, not {type(source).__name__}.")
        read = self._runner.reader.read(source)
        if isinstance(read, Unreadable):
            return Case(Problem("text", source, {}, (), model=read.model)), read
        return Case(read), None


def day_of(today: date | str | None) -> date:
    """The date that a `today` setting stands for."""
    if today is None:
        return date.today()
    if isinstance(today, date):
        return today.date() if isinstance(today, datetime) else today
    try:
        return date.fromisoformat(today)
    except (TypeError, ValueError):
        raise InputError(f"today={today!r} must be a date, such as 2026-12-01.") from None
