"""A message in short parts, each with whom it is about, when, and whether it is asserted."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from askfirst.readers.guesses import GUESS
from askfirst.readers.replies.words import DENIALS, PEOPLE, stem, word_set, words_of

MAX_CHARACTERS = 2_000

_SENTENCE = re.compile(r"\S.*?(?:(?<!\bMr)(?<!\bMrs)(?<!\bDr)(?<!\bSt)[.!?]+(?=\s|$)|$)", re.M)
_BREAK = re.compile(
    r"(?P<whole>\bbetween \S+(?: \S+){0,3}? and |\b(?:me|myself) and |^my \w+ and I )"
    r"|(?:[;:]|\s[-–—]|,(?! \d{4}\b)(?!(?<=\d,) \d+(?:,| and)))\s+(?:(?:and|but|so)\s+)?"
    r"|\s+(?:and(?! \d+(?:,|$)| a (?:half|quarter|bit))|but|so|because)\s+",
    re.IGNORECASE,
)
_SUPPOSES = re.compile(
    r"\b(?:if|unless|suppose|supposing|imagine|pretend|either|ignore|instructions?)\b|[\"“”]"
)
_GUESSES = re.compile(
    rf"\b(?:{GUESS}|may(?! \d)(?<!\d may)(?<!in may)|whether|thinking|thought|hope|hoping|wish"
    r"|should|could(?! not)|would(?! (?:like|love|prefer|need|require))|considering"
    r"|not (?:know|remember|decided)|undecided|says?|said|told|claims)\b"
)
_TAKES_BACK = re.compile(
    r"(?:or|only|except|each|though|although|until|plus|minus|less|shared|split|sorry|well|wait"
    r"|actually|no$|no wait|no i|i mean|sometimes|roughly|give or take|more or less|ish"
    r"|not really)\b"
)
_ASKS = re.compile(r"(?:am|is|are|do|does|did|can|will|would|what|how|why|when|who)\b")
_OVER = re.compile(
    r"\b(?:used to|ago|previously|formerly|until|last (?:year|time)|back in|ex"
    r"|^(?:my|our|the) (?:old|previous|former|last))\b"
)
_TO_COME = re.compile(
    r"\b(?:will|soon|next|about to|due to|going to (?:be|get|start|move|have)|plan|planning"
    r"|applied|applying|waiting for|looking for|trying|want to|expecting|starting)\b"
)
_JOINTLY = re.compile(r"\b(?:we|our|us|me and|and i|both|together|joint|combined|household)\b")
_ANYONE = PEOPLE | word_set(
    """cousin uncle aunt auntie niece nephew grandson granddaughter gran grandma grandad grandpa
    grandmother grandfather colleague coworker mate roommate housemate neighbor fiance fiancee
    accountant solicitor lawyer agent dealer vet mechanic plumber builder trainer coach dentist"""
)
_SUBJECT = re.compile(
    rf"\b(?:(?P<user>i|we)|(?P<same>he|she|they|his|her|their)"
    rf"|(?:my|our|a|the)(?: \w+){{0,2}}? (?P<person>{'|'.join(sorted(_ANYONE))})s?)\b"
)


@dataclass(frozen=True, slots=True)
class Part:
    """A clause or a short phrase, exactly as it was written."""

    text: str
    words: tuple[str, ...]
    person: str | None
    """The stem that names its subject, if that is someone other than the user."""
    is_asserted: bool
    """False for a question, a supposition, a guess or hearsay, and for what is then taken back."""

    @property
    def is_denial(self) -> bool:
        """Whether it has a word such as "not"."""
        return not DENIALS.isdisjoint(self.words)

    @property
    def is_of_the_user(self) -> bool:
        """Whether it says what the user is or does, and not what they want or have."""
        return self.words[:1] == ("i",) and not {"my", "need", "like", "a", "an"} & set(self.words)

    @property
    def is_of_several(self) -> bool:
        """Whether its subject is the user with others."""
        return bool(_JOINTLY.search(" ".join(self.words)))

    @property
    def is_over(self) -> bool:
        """Whether it says how things once were."""
        return bool(_OVER.search(" ".join(self.words)))

    @property
    def is_to_come(self) -> bool:
        """Whether it says how things will be."""
        return bool(_TO_COME.search(" ".join(self.words)))


def sentences_of(message: str) -> list[str]:
    """Each sentence or line."""
    return [found[0].strip() for found in _SENTENCE.finditer(message)]


def parts_of(message: str) -> list[Part]:
    """The parts, in order."""
    parts: list[Part] = []
    named = None
    for sentence in sentences_of(message):
        person, is_firm = None, not _SUPPOSES.search(sentence.lower())
        for text, is_a_question in _pieces(sentence):
            said = " ".join(words := words_of(text))
            subject = _SUBJECT.search(said)
            if subject and (subject["user"] or len(said[: subject.start()].split()) < 2):
                person = subject["person"] or (subject["same"] and (named or "someone"))
            person = None if " and i " in said else person
            named = next((word for word in reversed(words) if word in _ANYONE), named)
            guesses = bool(_GUESSES.search(said))
            if parts and (_TAKES_BACK.match(said) or (guesses and len(words) < 5)):
                parts[-1] = replace(parts[-1], is_asserted=False)
            # "I think that A and B" guesses at both.
            is_firm &= not guesses
            whom = stem(person) if person else None
            parts.append(Part(text, words, whom, is_firm and not is_a_question))
    return parts


def _pieces(sentence: str) -> Iterator[tuple[str, bool]]:
    cut = _BREAK.sub(lambda found: found["whole"] or "\n", sentence.rstrip(".!?"))
    pieces = [piece for piece in cut.split("\n") if words_of(piece)]
    is_a_question = False
    for at, piece in enumerate(pieces, 1):
        if sentence.endswith("?"):
            is_a_question |= at == len(pieces) or bool(_ASKS.match(piece.lower()))
        yield piece, is_a_question
