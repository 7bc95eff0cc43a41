"""The reader's pipeline, and what it says when it stops."""

from __future__ import annotations

from functools import partial

from askfirst.errors import InputError
from askfirst.problem import Lesson, Problem, Unreadable
from askfirst.readers.english.plain.grammar import Attempt, Node, grammar
from askfirst.readers.english.plain.puzzles import read_puzzle
from askfirst.readers.english.plain.readings import every_reading
from askfirst.readers.english.plain.refusal import Refusal, Span
from askfirst.readers.english.plain.setting import Setting
from askfirst.readers.english.plain.stories.model import read_story
from askfirst.readers.english.plain.tokens import Token, sentences
from askfirst.readers.english.plain.two_kinds import TwoKinds

MAX_CHARACTERS = 20_000
MAX_QUESTIONS = 10
MAX_WORDS = 60
_LONGEST_QUOTE = 120
_ASKING = frozenset({"how", "what", "find", "calculate", "solve", "determine", "="})
_EXAMPLE = '"Max has 5 pens. He buys 3 more. How many pens does he have?"'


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
        return _read(sentences(text), setting)
    except Refusal as refusal:
        return _unreadable(refusal, setting)


def _read(told: list[list[Token]], setting: Setting) -> Problem:
    if not told:
        raise Refusal(
            f"There is no problem here. Write one like {_EXAMPLE}", family="not_a_problem"
        )
    for sentence in told:
        if len(sentence) > MAX_WORDS:
            raise Refusal(
                f"A sentence may have at most {MAX_WORDS} words. Split {{}}.", _extent(sentence)
            )
    if puzzle := _parse("puzzles", told):
        return read_puzzle(puzzle, setting)
    try:
        return _read_story(told, setting)
    except Refusal:
        parsed = _parse("two_kinds", told) or (_sets_scene(told) and _parse("two_kinds", told[1:]))
        if parsed and (problem := TwoKinds(parsed, setting).problem()):
            return problem
        raise


def _sets_scene(told: list[list[Token]]) -> bool:
    return len(told) > 1 and grammar("stories").parse(Attempt(told[0]), "scene") is not None


def _parse(name: str, told: list[list[Token]]) -> list[Node] | None:
    """The sentences as one grammar reads them, if it reads them all."""
    parsed = []
    for sentence in told:
        if (node := grammar(name).parse(Attempt(sentence))) is None:
            return None
        parsed.append(node)
    return parsed


def _read_story(told: list[list[Token]], setting: Setting) -> Problem:
    if not any(token.text in _ASKING for sentence in told for token in sentence):
        raise Refusal(
            f"I found no question in {{}}. Write in English, like {_EXAMPLE}",
            Span(told[0][0].start, told[-1][-1].end),
            family="not_a_problem",
        )
    opening, parsed = _parse_story(told, setting)
    return every_reading(partial(read_story, opening, parsed), setting)


def _parse_story(told: list[list[Token]], setting: Setting) -> tuple[list[Token], list[Node]]:
    """The opening, if it only sets the scene, and the other sentences."""
    stories = grammar("stories")
    scene = _sets_scene(told)
    parsed = []
    questions = 0
    for sentence in told[1:] if scene else told:
        attempt = Attempt(sentence)
        if (node := stories.parse(attempt)) is None:
            raise _not_plain(attempt, setting)
        asked = sum("asks" in part for part in node.all("part"))
        if questions and asked < len(node.all("part")):
            raise Refusal(
                "Put {} before the questions, or pose it as a problem of its own.", node.span
            )
        if "if" in node and any("if" in earlier for earlier in parsed):
            raise Refusal(
                'A second "if", as in {}, may be another case. Say "then" for a further step.',
                node.span,
            )
        questions += asked
        parsed.append(node)
    if questions > MAX_QUESTIONS:
        raise Refusal(f"I can answer at most {MAX_QUESTIONS} questions about one story.")
    if not questions:
        raise Refusal(
            'I found no question such as "how many" in {}.',
            _extent(told[-1]),
            family="not_a_problem",
        )
    return told[0] if scene else [], parsed


def _not_plain(attempt: Attempt, setting: Setting) -> Refusal:
    tokens = attempt.tokens
    asks = tokens[0].text in _ASKING
    stop = tokens[min(attempt.reached, len(tokens) - 1)]
    word = setting.quote(Span(stop.start, stop.end))[:40].replace("{}", "")
    advice = (
        'Ask it like "How many pens does Max have now?"'
        if asks
        else 'Say one fact in each sentence, like "Max buys 3 pens", and leave out the rest.'
    )
    where = f'at "{word}"' if attempt.reached < len(tokens) else "at its end"
    return Refusal(
        f"I could not read {{}} as plain English: I stopped {where}. {advice}",
        Span(tokens[0].start, tokens[-1].end),
        family="unsupported_goal" if asks else "unread_words",
    )


def _extent(sentence: list[Token]) -> Span:
    return Span(sentence[0].start, sentence[-1].end)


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
