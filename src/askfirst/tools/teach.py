"""Reviewing the teaching sinks, and turning what they propose into the user's own lessons."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial

from askfirst.asking.gate import ask_serving_enabled
from askfirst.errors import InputError
from askfirst.problem import Lesson
from askfirst.runtime.config import RuntimeConfig
from askfirst.storage.lexicon import VERB_MEANINGS
from askfirst.storage.places import Places
from askfirst.storage.records import Document

MAX_WORD_CHARACTERS = 60

_WORD = re.compile(r"[^\W\d_]+(?:[ '-][^\W\d_]+)*")
_Words = tuple[tuple[str, str], ...]
"""Each with its kind first."""


@dataclass(frozen=True, slots=True)
class Example:
    """One item of a sink. `question` is None unless the gate is open."""

    text: str
    reason: str
    question: str | None
    count: int


@dataclass(frozen=True, slots=True)
class Family:
    """A sink's items of one failure family, the most frequent first."""

    family: str
    count: int
    distinct: int
    examples: tuple[Example, ...]


@dataclass(frozen=True, slots=True)
class WantedWord:
    """A word that the reader lacks, how often that has stopped it, and one place where."""

    kind: str
    word: str
    count: int
    example: str


@dataclass(frozen=True, slots=True)
class Review:
    """What waits in the sinks, the most frequent first."""

    words: tuple[WantedWord, ...]
    proposals: tuple[Family, ...]
    questions: tuple[Family, ...]


@dataclass(frozen=True, slots=True)
class _Item:
    family: str
    example: Example
    words: _Words


class Teacher:
    """The sinks and the lexicon of an Engine's settings. Only `accept` makes the reader learn."""

    def __init__(self, config: RuntimeConfig) -> None:
        if config.data_dir is None and not config.database_url:
            raise InputError("Teaching needs a data directory or a database, to keep lessons in.")
        self._config = config
        self._places = Places(config.database_url, config.data_dir)
        self._sinks = self._places.teaching
        self._lexicon = self._sinks.lexicon

    def close(self) -> None:
        """Release the database's connections."""
        self._places.close()

    def review(self, *, examples: int = 3) -> Review:
        """Both sinks by family, without the items whose words have since been learnt."""
        lacking = cache(partial(_lacking, lessons=self.lessons()))
        proposals, questions = (
            [*self._waiting(sink.items(), lacking)]
            for sink in (self._sinks.proposals, self._sinks.questions)
        )
        return Review(
            _wanted(proposals, questions),
            _by_family(proposals, examples),
            _by_family(questions, examples),
        )

    def accept_verb(self, word: str, meaning: str) -> Lesson:
        """Learn that whoever does this has more afterwards, or fewer, or the same."""
        effect = meaning.strip().lower()
        if effect not in VERB_MEANINGS:
            raise InputError(f"A verb's meaning is gain, loss or neither, not {meaning[:80]!r}.")
        return self._accept(Lesson("verb", _word(word), effect))

    def accept_noun(self, word: str, kind: str) -> Lesson:
        """Learn that every `word` is a `kind`."""
        lesson = Lesson("noun", _word(word), _word(kind))
        if lesson.word == lesson.meaning:
            raise InputError(f"{lesson.word!r} cannot be a kind of itself.")
        return self._accept(lesson)

    def lessons(self) -> tuple[Lesson, ...]:
        """What has been taught, oldest first."""
        return self._lexicon.lessons()

    def forget(self, word: str) -> tuple[Lesson, ...]:
        """Drop a word's lessons, and return them."""
        if forgotten := self._lexicon.remove(_word(word)):
            return forgotten
        raise InputError(f"There is no lesson for {word!r}; `askfirst teach lessons` lists them.")

    def clear(self) -> int:
        """Empty both sinks, and count the items. The lessons stay."""
        return self._sinks.proposals.clear() + self._sinks.questions.clear()

    def _accept(self, lesson: Lesson) -> Lesson:
        self._lexicon.add(lesson)
        return lesson

    def _waiting(self, items: list[Document], lacking: Callable[[str], _Words]) -> Iterator[_Item]:
        """The items that have the expected shape and are not yet taught, through the gate."""
        served = ask_serving_enabled(self._config)
        for item in items:
            match item:
                case {"family": str(family), "text": str(text), "reason": str(reason)}:
                    question = item.get("question") if served else None
                    wanted = set(_words_in(item.get("lessons")))
                    words = lacking(text) if wanted else ()
                    if not wanted or wanted & set(words):
                        yield _Item(family, Example(text, reason, question, item["count"]), words)


def _words_in(lessons: object) -> Iterator[tuple[str, str]]:
    for lesson in lessons if isinstance(lessons, list) else ():
        match lesson:
            case {"kind": str(kind), "word": str(word)}:
                yield kind, word


def _word(typed: str) -> str:
    word = " ".join(typed.lower().split()).replace("’", "'")
    if len(word) > MAX_WORD_CHARACTERS:
        raise InputError(f"A word may have at most {MAX_WORD_CHARACTERS} letters.")
    if not _WORD.fullmatch(word):
        raise InputError(f"A lesson takes words made of letters, not {typed!r}.")
    return word


def _lacking(text: str, lessons: tuple[Lesson, ...]) -> _Words:
    """The words that the reader lacks for this text today."""
    from askfirst.readers.english import read_text

    wanted = read_text(text, lessons=lessons).lessons
    return tuple((lesson.kind, lesson.word) for lesson in wanted if lesson.meaning is None)


def _wanted(*sinks: list[_Item]) -> tuple[WantedWord, ...]:
    # One turn can write to both sinks, so a word counts as often as either has seen it.
    counts: Counter[tuple[str, str]] = Counter()
    places: dict[tuple[str, str], str] = {}
    for items in sinks:
        here: Counter[tuple[str, str]] = Counter()
        for item in items:
            for word in item.words:
                here[word] += item.example.count
                places.setdefault(word, item.example.text)
        counts |= here
    return tuple(WantedWord(*word, count, places[word]) for word, count in counts.most_common())


def _by_family(items: Iterable[_Item], shown: int) -> tuple[Family, ...]:
    groups: defaultdict[str, list[Example]] = defaultdict(list)
    for item in items:
        groups[item.family].append(item.example)
    families = [
        Family(name, sum(each.count for each in examples), len(examples), tuple(examples[:shown]))
        for name, examples in groups.items()
    ]
    return tuple(sorted(families, key=lambda family: (-family.count, family.family)))
