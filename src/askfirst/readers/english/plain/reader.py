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
from askfirst.readers.english.plain.stories.clauses import MAX_QUANTITIES
from askfirst.readers.english.plain.stories.model import read_story
from askfirst.readers.english.plain.tokens import Token, sentences
from askfirst.readers.english.plain.two_kinds import TwoKinds

MAX_CHARACTERS = 20_000
MAX_QUESTIONS = 10
MAX_WORDS = 60
_LONGEST_QUOTE = 120
_ASKING = frozenset({"how", "what", "find", "calculate", "solve", "determine", "="})
_EXAMPLE = 'Write in English, like "Max has 5 pens. He buys 3 more. How many pens does he have?"'


def read_text(
    text: str, *, strict: bool = False, lessons: tuple[Lesson, ...] = ()
) -> Problem | Unreadable:
    """Read a word problem. With `strict`, whatever a convention would settle is asked instead."""
    if len(text) > MAX_CHARACTERS:
        limit = f"at most {MAX_CHARACTERS:,} characters"
        raise InputError(f"a problem may have {limit}; this has {len(text):,}")
    setting = Setting(text, strict, lessons)
    try:
        return _read(sentences(text), setting)
    except Refusal as refusal:
        return _unreadable(refusal, setting)


def _read(told: list[list[Token]], setting: Setting) -> Problem:
    """A puzzle if it is one, and otherwise a story or, failing that, two kinds of item."""
    if not told:
        raise Refusal(f"There is no problem here. {_EXAMPLE}", family="not_a_problem")
    if len(longest := max(told, key=len)) > MAX_WORDS:
        reason = f"A sentence may have at most {MAX_WORDS} words. Split {{}}."
        raise Refusal(reason, Node(longest).span)
    if sum(sum(t.value is not None for t in one) or 1 for one in told) > MAX_QUANTITIES:
        raise Refusal(f"A problem may have at most {MAX_QUANTITIES} quantities.")
    if puzzle := _parse("puzzles", told):
        return read_puzzle(puzzle, setting)
    if not any(token.text in _ASKING for sentence in told for token in sentence):
        whole = Span(told[0][0].start, told[-1][-1].end)
        raise Refusal(f"I found no question in {{}}. {_EXAMPLE}", whole, family="not_a_problem")
    opening = grammar("stories").parse(Attempt(told[0]), "scene") if told[1:] else None
    try:
        story = _parse_story(told[1:] if opening else told, setting)
        return every_reading(partial(read_story, opening, story), setting)
    except Refusal:
        parsed = _parse("two_kinds", told) or (opening and _parse("two_kinds", told[1:]))
        if parsed and (problem := TwoKinds(parsed, setting).problem()):
            return problem
        raise


def _parse(name: str, told: list[list[Token]]) -> list[Node] | None:
    """The sentences as one grammar reads them, if it reads them all."""
    parsed = []
    for sentence in told:
        if (node := grammar(name).parse(Attempt(sentence))) is None:
            return None
        parsed.append(node)
    return parsed


def _parse_story(told: list[list[Token]], setting: Setting) -> list[Node]:
    """Statements, with at most one "if" among them, and then questions."""
    parsed: list[Node] = []
    asked = 0
    for attempt in map(Attempt, told):
        if (node := grammar("stories").parse(attempt)) is None:
            raise _not_plain(attempt, setting)
        asks = ["asks" in part for part in node.all("part")]
        if asked and not all(asks):
            raise Refusal("Put {} before the questions, or pose it on its own.", node.span)
        if "if" in node and any("if" in earlier for earlier in parsed):
            reason = 'A second "if", as in {}, may be another case. Say "then" for a further step.'
            raise Refusal(reason, node.span)
        if (asked := asked + sum(asks)) > MAX_QUESTIONS:
            raise Refusal(f"I can answer at most {MAX_QUESTIONS} questions about one story.")
        parsed.append(node)
    if not asked:
        raise Refusal(
            f"I found no question in {{}}. {_EXAMPLE}", parsed[-1].span, family="not_a_problem"
        )
    return parsed


def _not_plain(attempt: Attempt, setting: Setting) -> Refusal:
    tokens, stop = attempt.tokens, attempt.tokens[attempt.reached :][:1]
    where = f'"{setting.quote(Node(stop).span)[:40]}"' if stop else "its end"
    reason = f"I could not read {{}} as plain English: I stopped at {where}."
    if tokens[0].text in _ASKING:
        reason += ' Ask it like "How many pens does Max have now?"'
        return Refusal(reason, Node(tokens).span, family="unsupported_goal")
    reason += ' Say one fact in each sentence, like "Max buys 3 pens", and leave out the rest.'
    return Refusal(reason, Node(tokens).span)


def _unreadable(refusal: Refusal, setting: Setting) -> Unreadable:
    """The refusal as an outcome, quoting the user's words."""
    lessons = (refusal.lesson,) if refusal.lesson else ()
    if refusal.span is None:
        return Unreadable(setting.text, refusal.family, refusal.reason, lessons=lessons)
    words = setting.quote(refusal.span)
    words = words if len(words) <= _LONGEST_QUOTE else words[: _LONGEST_QUOTE - 1] + "…"
    reason = refusal.reason.replace("{}", f'"{words}"', 1)
    return Unreadable(
        setting.text, refusal.family, reason, (setting.source(refusal.span),), lessons
    )
