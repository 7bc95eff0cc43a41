"""The reader's pipeline, and what it says when it stops."""

from __future__ import annotations

from functools import partial

from askfirst.errors import InputError
from askfirst.problem import Lesson, Problem, Unreadable
from askfirst.readers.english.meaning.narrative import read_story
from askfirst.readers.english.puzzles import read_puzzle
from askfirst.readers.english.readings import every_reading, side_by_side
from askfirst.readers.english.refusal import Refusal, Span
from askfirst.readers.english.setting import Setting
from askfirst.readers.english.syntax.numerals import read_numerals
from askfirst.readers.english.syntax.tokens import Token, split_sentences
from askfirst.readers.english.two_kinds import read_two_kinds
from askfirst.readers.english.words.verbs import ASKING
from askfirst.readers.english.world.model import model

MAX_CHARACTERS = 20_000
MAX_QUESTIONS = 10
_LONGEST_QUOTE = 120
_VAGUE = frozenset({"some", "twice", "more", "fewer", "less", "no"})


def read_text(
    text: str, *, strict: bool = False, lessons: tuple[Lesson, ...] = ()
) -> Problem | Unreadable:
    """Read a word problem. With `strict`, whatever a convention would settle is asked instead."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"a problem may have at most {MAX_CHARACTERS:,} characters; this has {len(text):,}"
        )
    setting = Setting(text, strict, lessons)
    try:
        sentences = [read_numerals(tokens) for tokens in split_sentences(text)]
        if puzzle := read_puzzle(text, sentences, strict=strict):
            return puzzle
        if two_kinds := read_two_kinds(sentences, setting):
            return two_kinds
        _check_is_problem(sentences)
        return every_reading(partial(_read, sentences), setting)
    except Refusal as refusal:
        return _unreadable(refusal, setting)


def _read(sentences: list[list[Token]], setting: Setting) -> Problem:
    """The problem under one reading, with a goal for each question."""
    story = read_story(sentences, setting)
    if not story.questions:
        raise Refusal("I found no question in {}.", _extent(sentences[-1:]), family="not_a_problem")
    if len(story.questions) > MAX_QUESTIONS:
        raise Refusal(f"I can answer at most {MAX_QUESTIONS} questions about one story.")
    problems = [model(story, story.questions[0], setting)]
    for at in range(1, len(story.questions)):
        # Modelling a question adds to the story's mentions, so each starts from a fresh reading.
        story = read_story(sentences, setting)
        problems.append(model(story, story.questions[at], setting))
    return side_by_side(problems)


def _extent(sentences: list[list[Token]]) -> Span:
    """Where the sentences stand."""
    return Span(sentences[0][0].start, sentences[-1][-1].end)


def _check_is_problem(sentences: list[list[Token]]) -> None:
    """Refuse a text that is not English, asks nothing or has no quantity."""
    tokens = [token for sentence in sentences for token in sentence]
    if not tokens:
        raise Refusal("There is no problem here to read.", family="not_a_problem")
    words = [token for token in tokens if token.text[0].isalpha()]
    if 2 * sum(not token.word.known and not token.name for token in words) > len(words):
        reason = "I can read only English, and do not know the words in {}."
    elif not any(token.text.startswith(("how", "what")) or token.text in ASKING for token in words):
        reason = 'I found no question such as "how many" in {}.'
    elif not any(token.value is not None or token.text in _VAGUE for token in tokens):
        reason = "I found no quantities to work with in {}."
    else:
        return
    raise Refusal(reason, _extent(sentences), family="not_a_problem")


def _unreadable(refusal: Refusal, setting: Setting) -> Unreadable:
    """The refusal as an outcome, quoting the user's words."""
    lessons = (refusal.lesson,) if refusal.lesson else ()
    if refusal.span is None:
        return Unreadable(setting.text, refusal.family, refusal.reason, lessons=lessons)
    words = setting.quote(refusal.span)
    if len(words) > _LONGEST_QUOTE:
        words = words[: _LONGEST_QUOTE - 1] + "…"
    before, _, after = refusal.reason.rpartition("{}")
    reason = f'{before}"{words}"{after}'
    return Unreadable(
        setting.text, refusal.family, reason, (setting.source(refusal.span),), lessons
    )
