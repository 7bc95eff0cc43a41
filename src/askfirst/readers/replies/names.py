"""A name, a place or a code that a person typed, without the sentence around it."""

from __future__ import annotations

import re

from askfirst.readers.replies.clauses import PREPOSITIONS, PRONOUNS
from askfirst.readers.replies.echo import unaccounted
from askfirst.readers.replies.remarks import PICTURES
from askfirst.readers.replies.topic import Topic
from askfirst.readers.replies.words import (
    NEGATIONS,
    PAST,
    PRESENT,
    VALUE,
    is_plural,
    stem_set,
    stems,
    word_set,
    words_of,
)

_NUMBERED = word_set("number postcode zip zipcode plate")
_CODES = _NUMBERED | word_set("code reference id registration")
_PLACES = word_set("town city country county village")
_ONE_ITEM = _CODES | _PLACES | word_set("name email mail username surname called")
_NAMED = stem_set(
    """make model brand breed species colour color employer company title occupation job profession
    school college university surgery hospital pharmacy bank branch airline airport station street
    state region language nationality provider supplier network subject"""
)
"""Things with a short name. They count only as the very thing that is asked for."""
_LONGEST_LEAD_IN = 8
_LONGEST_NAME = 6
_ENDS_A_LEAD_IN = word_set("is am are was in at for with from on as called named me 's speak")
_SHORT_FOR = {
    "no": "number",
    "num": "number",
    "nr": "number",
    "ref": "reference",
    "reg": "registration",
}
_DESCRIBES = re.compile(r"\d+$|(?:an?|some|two|three|small|little|tiny) |.* (?:village|place)\b")
_SENDING = re.compile(r"(?:please )?(?:send (?:it |them )?to|use)")
_CALLING = re.compile(r"call me|(?:i|we) call (?:him|her)")
_CLOSING = re.compile(
    rf"(?:,? (?:(?i:thanks|thank you|please)(?: x+)?|pls|cheers|lol)| ?{PICTURES})+[.!]*$"
)
_INSIDE_A_NAME = word_set("of on in at by under over for")
"""As in "Stoke on Trent" and "Ashton under Lyne"."""
_CORRECTS = re.compile(
    r"\*|\S\s+(?i:sorry|sry|w?h?oops|actually|rather|wait|typo|correction|n[eé]e)\b"
)
"""As in "Jon oops John", and the "*John" of a message that mends the one before."""
_BETWEEN_NAMES = _INSIDE_A_NAME | word_set(
    """upon the and en le la les de del della der den di da do dos du van von y e al el bin ibn ap
    sur am"""
)
_OF_A_SENTENCE = (NEGATIONS | PRESENT | PAST | PRONOUNS | PREPOSITIONS).union(
    word_set(
        """my our your his her their him them me but or same think guess believe maybe perhaps
        probably possibly something somewhere like just only now still yet originally mostly called
        named got used starts begins ends starting beginning ending either one other another ish
        area around
        because since though although then sort kind close next nearby what why how"""
    )
)
_NO_NAME = word_set(
    """yes yeah yep nope nah ok okay same here there abroad overseas somewhere nowhere anywhere
    whatever anything any nobody someone me myself mine lost forgotten private secret confidential
    unnamed later various several both maybe sorry hello thanks fine good retired unemployed"""
)
_NO_EMPLOYER = re.compile(
    r"\b(?:self\b|selfemploy|freelanc|(?:un)?employed|retired|redundant|student|jobless|jobseek"
    r"|sole trader|own (?:boss|business|company)|homemaker|house(?:wife|husband)|contractor)",
    re.IGNORECASE,
)
"""How someone stands to work, which names no employer."""


def asks_for_a_name(topic: Topic) -> bool:
    """Whether the question wants one name, place or code, and not a description."""
    if topic.has("describe", "explain", "why", "wrong", "problem", "happen"):
        return False
    clause = topic.roles
    wanted = clause.asked[1:] or (clause.subject[-1:] if clause.verb in ("is", "was") else ())
    is_bare = bool(clause.asked[1:]) or all(each.preposition for each in clause.phrases)
    return (
        topic.has(*_ONE_ITEM)
        or clause.asked == ("who",)
        or (len(clause.asked) == 2 and clause.asked[0] == "which" and not is_plural(wanted[0]))
        or (clause.asked == ("where",) and topic.has("born", "live", "from"))
        or (
            clause.asked[:1] in (("what",), ("which",)) and is_bare and bool(_NAMED & stems(wanted))
        )
    )


def name_in(topic: Topic, text: str) -> str:
    """The text, less a lead-in such as "my name is" and a closing "thanks"."""
    pieces = text.split()
    for size in range(min(_LONGEST_LEAD_IN, len(pieces) - 1), 0, -1):
        if _is_a_lead_in(topic, pieces[:size]):
            pieces = pieces[size:]
            break
    if pieces[1:] and pieces[0] in ("a", "an") and not topic.has(*_ONE_ITEM):
        del pieces[0]
    answer = _CLOSING.sub("", " ".join(pieces))
    return re.sub(r"(?<=\w\w\w)[.!]$", "", answer)


def _is_a_lead_in(topic: Topic, pieces: list[str]) -> bool:
    typed = words_of(re.sub(r"(?i)^(?:hi|hello),? ", "", " ".join(pieces).rstrip(":#")))
    if not typed:
        return False
    is_short = topic.has(*_CODES) and typed[1:2] != (",",)
    words = tuple(_SHORT_FOR.get(word, word) if is_short else word for word in typed)
    is_marked = pieces[-1].endswith((":", "."))
    if words[-1] in _CODES | {"name", "email"} and (is_marked or typed != ("no",)):
        # "Order no: 12" and "postcode LS1 4AB".
        return stems(words) - {"my", "the"} <= topic.allowed | stem_set("number reference")
    if topic.has("name", "call") and _CALLING.fullmatch(" ".join(pieces).lower()):
        return (words[-1] == "me") == (topic.subject == "user")
    if words in (("i", "am"), ("i", "work", "as")) and topic.has("job", "occupation", "profession"):
        return topic.subject == "user" and topic.tense == "present"
    if words in (("i", "work", "for"), ("i", "work", "at")) and topic.words[-1] == "employer":
        return topic.words[-3:-1] == ("is", "your")
    if words in (("in",), ("on",), ("at",)) and pieces[0].islower() and words == topic.words[-1:]:
        return True
    if words == ("in",):
        return topic.has(*_PLACES, "where")
    if topic.has("email") and topic.has("send") and _SENDING.fullmatch(" ".join(words)):
        return True
    ends = words[-1] in _ENDS_A_LEAD_IN or pieces[-1].endswith(":")
    is_whole = len(words) > 1 or words == ("called",) or pieces[-1].endswith(":")
    return ends and is_whole and not unaccounted(topic, [*words, VALUE])


def may_be_a_remark(topic: Topic, answer: str) -> bool:
    """Whether the text says something about the name or code, as "starts with JD" does."""
    pieces = answer.split()
    if answer.endswith("?") or answer.lower() in _NO_NAME or len(pieces) > _LONGEST_NAME:
        return True
    if topic.has("employer", "company", "work") and _NO_EMPLOYER.search(answer):
        return not topic.has("job", "occupation", "title", "profession")
    if _CORRECTS.search(answer) or _has_a_word_between_names(pieces):
        return True
    if (
        topic.has("name", "called", *_PLACES)
        and not topic.has(*_CODES)
        and _DESCRIBES.match(answer)
    ):
        return True
    if topic.has("email") and topic.has("what"):
        return not re.fullmatch(r"\S+@\S+\.\S+", answer)
    if topic.has(*_CODES) and not topic.has("name", "address", *_PLACES):
        is_worded = pieces[1:] and re.search(r"(?<!\S)[A-Za-z][a-z]{3,}(?![\w-])", answer)
        if is_worded or "..." in answer or (topic.has(*_NUMBERED) and not re.search(r"\d", answer)):
            return True
    words = words_of(answer) if pieces[1:] else ()
    is_titled = all(piece[0].isupper() and piece[1:2].islower() for piece in pieces)
    if is_titled and words and words[0] not in _OF_A_SENTENCE:
        return not NEGATIONS.isdisjoint(words)  # "Anh Do" and "Elm Close" are names.
    inner = [word for word in words[1:-1] if word not in _INSIDE_A_NAME]
    told = {*words[:1], *inner, *words[-1:]}
    return bool(told & _OF_A_SENTENCE)


def _has_a_word_between_names(pieces: list[str]) -> bool:
    """Someone who capitalises both ends would have capitalised the middle, were it a name."""
    is_capitalised = pieces[2:] and pieces[0].istitle() and pieces[-1].istitle()
    return bool(is_capitalised) and any(
        piece.isalpha() and piece.islower() and piece not in _BETWEEN_NAMES for piece in pieces
    )
