"""The one place where a user's own words become an open case's notes."""

from __future__ import annotations

import logging

from askfirst.errors import InputError
from askfirst.investigation.open_cases.moves import Said, quoting, verbatim
from askfirst.investigation.open_cases.notes import Notes, read_notes
from askfirst.language import is_english
from askfirst.runtime.reading import TextReader

_SUPPOSED = {"status": "provisional", "confidence": "medium"}

_log = logging.getLogger("askfirst")


def take_notes(reader: TextReader, language: str, said: Said) -> Notes:
    """The notes that the words give. Without a model that can read them, they are kept whole."""
    if reader.config.model is None or not is_english(language):
        return verbatim(said)
    from askfirst.readers.messages import MAX_CHARACTERS, notes_in

    if len(said.text) > MAX_CHARACTERS:
        return verbatim(said)
    nodes = said.nodes.values()
    unknowns = [n["label"] for n in nodes if n["kind"] == "unknown" and not n.get("opening")]
    asked = said.nodes[said.asked]["label"] if said.asked else ""
    try:
        noted = notes_in(said.text, said.topic, asked, unknowns, reader.complete)
    except InputError as error:
        _log.warning("Notes were taken without the model: %s", error)
        return verbatim(said)
    observations = [
        quoting(sentence, said.source) | (_SUPPOSED if is_a_guess else {})
        for sentence, is_a_guess in noted.sentences.items()
    ]
    is_answered = noted.answers or asked not in unknowns  # Anything answers the opening question.
    resolved = {said.asked: observations.pop(0)} if said.asked and is_answered else {}
    return read_notes(observations, noted.unknowns, resolved)
