"""The words that the user has taught the reader, in one JSON file."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path

from askfirst.errors import InputError
from askfirst.problem.model import Lesson
from askfirst.storage.files import companion, locked, write_private

VERSION = 1
MAX_LESSONS = 10_000
VERB_MEANINGS = ("gain", "loss", "neither")


class UserLexicon:
    """A word has at most one lesson as a verb, and one as a noun."""

    def __init__(self, data_dir: str | Path) -> None:
        self.path = Path(data_dir, "lexicon.json").absolute()
        self._parsed: tuple[bytes | None, tuple[Lesson, ...]] = (None, ())

    def lessons(self) -> tuple[Lesson, ...]:
        """The lessons as the file has them now. It is parsed again only when it has changed."""
        try:
            content = self.path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return ()
        except OSError as error:
            raise self._fault(f"cannot be read: {error.strerror}") from None
        parsed, lessons = self._parsed
        if content != parsed:
            lessons = self._parse(content)
            self._parsed = (content, lessons)
        return lessons

    def add(self, lesson: Lesson) -> None:
        """Keep a lesson, in place of any earlier one for that word and kind."""
        self._lesson(asdict(lesson), "cannot take this lesson")
        self._rewrite(lambda old: (old.kind, old.word) == (lesson.kind, lesson.word), [lesson])

    def remove(self, word: str) -> tuple[Lesson, ...]:
        """Forget a word, and return the lessons that it had."""
        if all(lesson.word != word for lesson in self.lessons()):
            return ()
        return self._rewrite(lambda old: old.word == word, [])

    def _rewrite(self, drop: Callable[[Lesson], bool], new: Sequence[Lesson]) -> tuple[Lesson, ...]:
        try:
            with locked(self.path):
                before = self.lessons()
                after = [*(lesson for lesson in before if not drop(lesson)), *new]
                if new and len(after) > MAX_LESSONS:
                    raise self._fault(f"is full: the limit is {MAX_LESSONS:,} lessons")
                document = {"version": VERSION, "lessons": [asdict(lesson) for lesson in after]}
                draft = companion(self.path, "draft")
                write_private(draft, json.dumps(document, indent=1).encode() + b"\n", flush=True)
                draft.replace(self.path)
        except OSError as error:
            raise self._fault(f"cannot be written: {error.strerror or error}") from None
        return tuple(filter(drop, before))

    def _parse(self, content: bytes) -> tuple[Lesson, ...]:
        try:
            document = json.loads(content)
        except (ValueError, RecursionError) as error:
            raise self._fault(f"is not JSON ({error}); mend or delete it") from None
        match document:
            case {"version": int(version)} if version > VERSION:
                raise self._fault("is from a newer release; upgrade askfirst")
            case {"version": int(), "lessons": list(entries)}:
                return tuple(
                    self._lesson(entry, f"has a fault in lesson {number}")
                    for number, entry in enumerate(entries, 1)
                )
        raise self._fault("needs a `version` and a list of `lessons`; mend or delete it")

    def _lesson(self, entry: object, complaint: str) -> Lesson:
        match entry:
            case {"kind": "verb", "word": str(word), "meaning": str(m)} if m in VERB_MEANINGS:
                return Lesson("verb", word, m)
            case {"kind": "noun", "word": str(word), "meaning": str(kind)}:
                return Lesson("noun", word, kind)
        raise self._fault(
            f"{complaint}: it needs a `word`, with the `kind` verb and the `meaning` gain, loss or "
            "neither, or with the `kind` noun and, as its `meaning`, what it is a kind of"
        )

    def _fault(self, complaint: str) -> InputError:
        return InputError(f"The lexicon {complaint}.", str(self.path))
