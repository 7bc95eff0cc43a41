"""Whether a reply is the question turned into a statement, or has another of its frames.

The reply must divide into a subject, a verb and phrases, and each must match the part of the frame
that has the same role. Parts may be left out, but no word may be left over. So "I earn 20000"
answers "How much do you earn?", while "I earned", "my wife earns" and "I earn over" do not.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from askfirst.readers.literals import quoted
from askfirst.readers.literals.periods import PERIODS
from askfirst.readers.replies.clauses import ADVERBS, HELPERS, PREPOSITIONS, Phrase
from askfirst.readers.replies.frames import USER, Frame, frames_of
from askfirst.readers.replies.mentions import TURNING, is_mention
from askfirst.readers.replies.rewordings import is_the_value_alone, plainer_forms
from askfirst.readers.replies.topic import Topic
from askfirst.readers.replies.words import (
    FUTURE,
    PAST,
    VALUE,
    Words,
    content_of,
    is_past,
    stem,
    stems,
    word_set,
)

_IDLE = word_set(", just only exactly precisely really actually unfortunately sadly thankfully")
_EDGES = {
    "from": ("start", "begin", "from", "since"),
    "since": ("start", "begin", "since", "move"),
    "until": ("end", "finish", "expire", "until"),
}
"""Words before a date, and those of a question about that very end of a span."""
_OPTIONAL = ("without", "with", "at", "on")
_HELPING = stems(HELPERS)
_LONGEST_PHRASE = 7


def unaccounted(topic: Topic, said: Sequence[str], idle: frozenset[str] = frozenset()) -> list[str]:
    """The words that keep a reply from answering the question. Stems in `idle` add nothing."""
    words = tuple(word for word in said if not _is_idle(topic, word))
    bare = tuple(word for word in words if stem(word) not in idle)
    if any(_is_a_statement(topic, each) for each in {words, bare}):
        return []
    foreign = [word for word in bare if content_of([word]) and stem(word) not in topic.allowed]
    return foreign or [word for word in words if word != VALUE]


def could_change(said: str, words: Sequence[str]) -> str:
    """Why a reply with these words in it is not taken as it stands."""
    shown = quoted(" ".join(word for word in words if word != ","))
    return f"{quoted(said)} may be about something else: {shown} could change its meaning."


def _is_idle(topic: Topic, word: str) -> bool:
    if word == "today":  # One day says nothing of a habit or a rate.
        is_a_state = "is" in topic.words and not topic.has(*PERIODS)
        return topic.variable.type != "date" and (is_a_state or topic.has("old", "now", "weigh"))
    if word in ("now", "still"):
        is_another_time = topic.tense == "past" or (topic.has("will") and _is_a_sum(topic))
        return not is_another_time and (word != "still" or topic.tense != "perfect")
    if word in ("yet", "already", "ever") and topic.tense == "perfect":
        return True
    if word in ("first", "last"):
        return f"did you {word} " in topic.text and topic.variable.type == "date"
    if word in ("total", "altogether"):
        return word in topic.words or not topic.has("each", "per") or topic.has(*PERIODS)
    return word in _IDLE or (word in ADVERBS and stem(word) in topic.allowed)


def _is_a_sum(topic: Topic) -> bool:
    return topic.variable.type == "number" and not topic.has("many", "long")


def _is_a_statement(topic: Topic, words: Words) -> bool:
    if words in ((), (VALUE,)) or is_the_value_alone(topic, words):
        return True
    frames = frames_of(topic)
    named = [each for each in content_of(words) if each not in topic.person]
    turning = _turning(topic, words)
    if set(named) - stems(topic.label) - _asked(topic) and not topic.covers(words, turning):
        return False
    if words[0] == "my" and len(words) == 2 and topic.asks("are you a "):
        return False  # "My carer" is someone else.
    if _is_the_verb_alone(topic, words) or _are_phrases(topic, words, frames[0].phrases):
        return True
    return any(_has_frame(topic, order, f) for order in _orders(topic, words) for f in frames)


def _turning(topic: Topic, said: Words) -> list[str]:
    """The stems on which the question turns. "The skip" and "the bus stop" are only things."""
    words = [
        word
        for before, word in pairwise(("", *topic.clause))
        if word != "extras"
        and not (word in ("skip", "stop") and before in ("the", "a", "your", "bus"))
        and not (word == "other" and before == "the" and said[-1] in ("him", "her", "them"))
    ]
    return [*TURNING & stems(words), *(["leav"] if "left" in words else [])]


def _is_the_verb_alone(topic: Topic, words: Words) -> bool:
    """As in "never smoked", "no allergies" and "there are 60 coming"."""
    if topic.subject == "user" and words in (("me",), ("that", "is", "me")):
        return True
    return len(words) == 1 and stem(words[0]) in frames_of(topic)[0].verbs - _HELPING


def _asked(topic: Topic) -> frozenset[str]:
    """The stems of what is asked for: "days" in "How many days did you miss work?"."""
    end = next((at for at, word in enumerate(topic.words) if word in HELPERS), 0)
    return stems(topic.words[:end])


def _orders(topic: Topic, words: Words) -> Iterator[Words]:
    """The words, their plainer forms, and with a leading value moved back: "3 are coming"."""
    yield words
    yield from plainer_forms(topic, words)
    if words[0] == VALUE and words[2:] and stem(words[1]) in _asked(topic):
        words = (VALUE, *words[2:])
    if words[0] == VALUE and words[1:2] in (("is",), ("was",)):
        yield (*words[2:], words[1], VALUE)
    if words[0] == VALUE:
        yield (*words[1:], VALUE)
        yield (*words[1:3], VALUE, *words[3:])


def _has_frame(topic: Topic, words: Words, frame: Frame) -> bool:
    for start in range(len(words)):
        subject = words[:start]
        if start and not _is_the_subject(topic, subject, frame):
            continue
        end = next((at for at in range(start, len(words)) if words[at] not in HELPERS), len(words))
        for size in {end, min(end + 1, len(words))}:
            verbs, rest = words[start:size], words[size:]
            if _is_verb(topic, frame, subject, verbs, rest) and _are_phrases(
                topic, rest, frame.phrases, after=stem(verbs[-1]) if verbs else ""
            ):
                return True
    return False


def _is_the_subject(topic: Topic, words: Words, frame: Frame) -> bool:
    """A subject may bring its phrases along: "the deposit on the flat"."""
    end = next((at for at, word in enumerate(words) if at and word in PREPOSITIONS), len(words))
    if VALUE in words or (end < len(words) and not content_of(words[:end])):
        return False
    named = any(is_mention(topic, words[:end], each) for each in frame.subjects)
    return named and _are_phrases(topic, words[end:], frame.phrases)


def _is_verb(topic: Topic, frame: Frame, subject: Words, verbs: Words, rest: Words) -> bool:
    """Whether these are the frame's verb and its helpers, in the same voice and tense."""
    if not verbs:
        # "Age: 30", or a choice that is itself the verb: "I rent".
        is_label = "be" in frame.verbs and bool(content_of(subject)) and rest[:1] == (VALUE,)
        return is_label or (VALUE in rest[:1] and bool(topic.variable.choices)) or not rest
    main = "have" if verbs == ("got",) and "have" in frame.verbs else verbs[-1]
    helpers = verbs[:-1]
    if (stem(main) not in frame.verbs) or (main == "on" and not helpers):
        return False
    if main in HELPERS and rest and not _may_follow_a_helper(topic, frame, main):
        return False
    after_be = bool(helpers) and stem(helpers[-1]) == "be"
    is_passive = after_be and not main.endswith("ing") and main not in HELPERS | {"on"}
    is_bare = not subject and not helpers and (is_past(main) or main in topic.words)
    if is_passive != frame.is_passive and not (is_bare and frame.is_passive):
        return False
    if is_bare and main in topic.words:
        return True
    return _is_same_time(topic, (*helpers, main), is_it=subject in (("it",), ("that",)))


def _may_follow_a_helper(topic: Topic, frame: Frame, helper: str) -> bool:
    """ "I do" answers any question with "do", but "I have a car" only one about having."""
    if "will" not in frame.verbs:
        return True
    own = frames_of(topic)[0]
    return stem(helper) in own.verbs or (
        stem(helper) in ("have", "be") and (topic.has("without", "given") or own.is_passive)
    )


def _is_same_time(topic: Topic, verbs: Words, *, is_it: bool) -> bool:
    first, tense = verbs[0], topic.tense
    if {"can", "could", "should", "may"} & set(verbs):
        is_an_offer = verbs == ("could", "do") and topic.has("can")
        return is_an_offer or topic.has("able", *({"can", "could", "should", "may"} & set(verbs)))
    if tense == "any" or (first in topic.words and first in PAST | FUTURE):
        return True
    # What is under way is not yet done, and "I am having one" is not to have it.
    is_going_on = stem(first) == "be" and verbs[-1].endswith("ing") and verbs[-1] not in topic.words
    if is_going_on and (tense == "perfect" or (verbs[-1] == "having" and tense != "future")):
        return False
    if verbs[-1] == "have" and first not in FUTURE and topic.is_a_wish:
        return False
    if first in FUTURE:
        wished = (
            topic.is_a_wish or topic.has("expect", "plan", "intend") or verbs == ("would", "be")
        )
        return tense == "future" or wished or (tense == "present" and topic.variable.type == "date")
    if first in ("have", "has") and len(verbs) > 1:
        return tense in ("perfect", "past")
    if is_past(first) and first not in ("being", "aged", "got"):
        is_over = is_it and topic.variable.type == "date" and first not in PAST  # "It expired".
        return tense in ("past", "perfect") or (is_over and tense == "present")
    if tense in ("past", "perfect"):
        is_short = tense == "perfect" and (first in ("have", "has") or stem(first) == "be")
        is_short |= is_it and first == "is" and not topic.has("old")
        return is_short or first in ("cost", "put", "quit", "got")
    is_under_way = stem(first) in ("be", "cost") or first.endswith("ing")
    is_under_way &= is_it or stem(first) != "be" or not _is_a_sum(topic)
    if tense == "future" and topic.has("will", "going") and not is_under_way:
        # "I pay 800" is not what I will pay; but a plan is told so: "I leave on Monday".
        return topic.variable.type in ("date", "choice")
    return first != "got" or topic.has("have", "many", "hold", "own")


def _are_phrases(topic: Topic, words: Words, phrases: Sequence[Phrase], after: str = "") -> bool:
    """Whether the words are the value and some of the phrases, each with its own preposition."""
    if not words:
        return True
    if VALUE in words[:3]:
        at = words.index(VALUE)
        rest = words[at + 1 :]
        if _may_lead(topic, words[:at], after) and (
            _is_the_verb_alone(topic, rest) or _are_phrases(topic, rest, phrases)
        ):
            return True
    is_billed = after == "cost" or (after == stem("charge") and not topic.has("charge"))
    if is_billed and words[0] in ("me", "us") and topic.subject != "other":
        return _are_phrases(topic, words[1:], phrases)
    for at, (preposition, asked) in enumerate(phrases):
        others = (*phrases[:at], *phrases[at + 1 :])
        is_an_object = not preposition and not _is_a_time(asked)
        if is_an_object and at and phrases[at - 1].preposition == "to" and VALUE not in words:
            continue  # In "to sell the house", the house goes with the selling.
        if preposition in ("in", "at", "to") and words[0] in ("here", "there"):
            return _are_phrases(topic, words[1:], others)
        is_optional = preposition in _OPTIONAL and topic.variable.type == "boolean"
        start = int(bool(preposition) and words[0] == preposition)
        if preposition and not start and not is_optional:
            continue
        for end in range(max(start, 1), min(len(words), _LONGEST_PHRASE) + 1):
            said = words[start:end]
            is_same = is_mention(topic, said, asked) or (asked == USER and said == ("us",))
            is_same |= not said and preposition in ("off", "inside", "outside", "away")
            is_same &= not (said[-1:] in (("this",), ("that",)) and content_of(words[end:][:1]))
            if is_same and _are_phrases(topic, words[end:], others, after):
                return True
    return False


def _is_a_time(words: Words) -> bool:
    return len(words) == 2 and words[1] in PERIODS


def _may_lead(topic: Topic, words: Words, verb: str) -> bool:
    """Whether these words may stand between the verb and the value."""
    kind = topic.variable.type
    if words[-1:] and words[-1] in ("a", "an", "the", "my", "our"):
        words = words[:-1]
    if len(words) != 1:
        return not words
    word = words[0]
    if word in PREPOSITIONS and word in (topic.words[0], topic.words[-1]):
        return word != "about"
    if word == "to":
        return verb == "come" or topic.has("where") or (kind == "choice" and topic.has("to"))
    if kind == "date":
        return word in ("on", "in") or topic.has(*_EDGES.get(word, ()))
    if topic.is_a_wish and verb == "be":
        return False  # "I am on the basic plan" is not what I want.
    if kind == "choice" or kind == "text":
        is_picked = word == "for" and (verb in ("go", "opt") or topic.has("for"))
        return is_picked or word in ("in", "on", "at", "with", "by", "as")
    if word == "of":
        return topic.has("household", "family")
    if word == "in":
        return verb in ("put", "pay")
    if word == "for":
        return topic.has("long", "for", "buy", "sell", "night", *PERIODS) and not topic.has(
            "old", "work"
        )
    return word == "at" and topic.has("when", "rate", "speed", "worth", "value", "set", "level")
