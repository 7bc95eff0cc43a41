"""Who reads English: the grammar first, then the model, if the operator named one."""

from __future__ import annotations

import threading
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from askfirst.errors import InputError
from askfirst.problem import Goal, Number, Problem, Ref, Unreadable
from askfirst.problem.values import is_number
from askfirst.reasoning.outcomes import Conflict, Findings
from askfirst.reasoning.reasoner import Reasoner
from askfirst.runtime.config import RuntimeConfig
from askfirst.runtime.lanes import Lane, require
from askfirst.storage.places import Places

if TYPE_CHECKING:
    from askfirst.readers.models import Model, Prompt

HOW_TO_NAME_A_MODEL = (
    "A language model can read other wording: name one with --model, ASKFIRST_MODEL or "
    "RuntimeConfig(model=...)."
)


class TextReader:
    """Safe to share between threads. The model is loaded when a text first needs it."""

    def __init__(self, config: RuntimeConfig, places: Places | None) -> None:
        _check(config)
        self.config = config
        self.places = places
        self._model: Model | None = None
        self._lock = threading.Lock()

    def read(self, text: str) -> Problem | Unreadable:
        """The text as a Problem, or why there is none. Raises ModelUnavailable."""
        from askfirst.readers.english import read_text

        require(Lane.CASE)
        strict, name = self.config.strict, self.config.model
        lessons = self.places.teaching.lexicon.lessons() if self.places else ()
        plain = read_text(text, strict=strict, lessons=lessons)
        lacks_a_word = any(lesson.meaning is None for lesson in plain.lessons)
        if isinstance(plain, Problem) and not (name and lacks_a_word):
            return plain
        from askfirst.readers.english.model import is_for_a_model, read_with_model

        if not is_for_a_model(text):
            return plain
        if name is None:
            assert isinstance(plain, Unreadable)
            return replace(plain, reason=f"{plain.reason} {HOW_TO_NAME_A_MODEL}")
        read = read_with_model(text, partial(self._complete, name, text), _values, strict=strict)
        if isinstance(read, Unreadable):
            # What the grammar would ask about or propose to learn is still of use.
            if isinstance(plain, Problem):
                return plain
            if plain.lessons:
                read = replace(read, family=plain.family, lessons=plain.lessons)
        return replace(read, model=name)

    def complete(self, prompt: Prompt) -> str:
        """The model's reply about a person's own words, of which no copy is kept."""
        return self._loaded(str(self.config.model)).complete(prompt)

    def close(self) -> None:
        """Release the model."""
        with self._lock:
            if self._model:
                self._model.close()
            self._model = None

    def _complete(self, name: str, text: str, prompt: Prompt) -> str:
        request, cache = (name, prompt), self.places and self.places.teaching.readings
        reply = cache.get(text, request) if cache else None
        if reply is None:
            reply = self._loaded(name).complete(prompt)
            if cache:
                cache.put(text, request, reply)
        return reply

    def _loaded(self, name: str) -> Model:
        require(Lane.MODEL)
        with self._lock:
            if self._model is None and (url := self.config.model_url):
                from askfirst.readers.models.server import ServerModel

                self._model = ServerModel(name, url, self.config.model_key)
            elif self._model is None:
                from askfirst.readers.models.local import LocalModel

                self._model = LocalModel(name)
            return self._model


def _check(config: RuntimeConfig) -> None:
    """No message repeats a setting, as a URL may hold a password."""
    for field in ("model", "model_url", "model_key"):
        value = getattr(config, field)
        if value is not None and not (isinstance(value, str) and value and value.isprintable()):
            raise InputError(f"{field} must be one line of text, or None.")
    if config.model_key and not (config.model_key.isascii() and " " not in config.model_key):
        raise InputError("model_key must be ASCII, with no spaces.")
    if config.model_url is None:
        return
    if config.model is None:
        raise InputError("A model's URL needs its name too: give --model or ASKFIRST_MODEL.")
    try:
        url = urlsplit(config.model_url)
        sound = url.scheme in ("http", "https") and bool(url.hostname) and url.port != 0
    except ValueError:
        sound = False
    if not sound:
        raise InputError("The model's URL must be like http://127.0.0.1:8080/v1.")


def _values(problem: Problem, facts: Mapping[str, Number]) -> dict[str, Number] | None:
    """Each variable that the facts determine; None if they cannot hold."""
    goals = tuple(Goal(name, Ref(name), name) for name in problem.variables)
    found = Reasoner(replace(problem, goals=goals)).examine(facts)
    if isinstance(found, Conflict):
        return None
    settled = found.settled if isinstance(found, Findings) else {}
    return {name: value for name, value in settled.items() if is_number(value)}
