"""A whole text to a Story, with its mentions in the order in which things happen."""

from __future__ import annotations

from askfirst.readers.english.meaning.asides import (
    clause_could_matter,
    narrows_question,
    sentence_could_matter,
    speaks_of_quantity,
)
from askfirst.readers.english.meaning.audit import check_nothing_lost
from askfirst.readers.english.meaning.clause_reader import read_clause
from askfirst.readers.english.meaning.entities import Entity
from askfirst.readers.english.meaning.mentions import Mention, Story, Tag
from askfirst.readers.english.meaning.naming import plain
from askfirst.readers.english.meaning.scenery import drop_scenery
from askfirst.readers.english.meaning.scope import Scope
from askfirst.readers.english.meaning.standards import settle_rivals
from askfirst.readers.english.meaning.timeline import put_in_order
from askfirst.readers.english.meaning.varieties import unify_things
from askfirst.readers.english.refusal import Refusal, unplaced
from askfirst.readers.english.setting import Setting
from askfirst.readers.english.syntax.clauses import parse_sentence
from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.syntax.tree import Clause
from askfirst.readers.english.words.verbs import includes

MAX_QUANTITIES = 200
"""How many quantities one story may mention."""

_TIME_LINKS = ("before", "after", "while", "when", "until")
_HANGING = (*_TIME_LINKS, "that", "with", "to", "doing")


def read_story(sentences: list[list[Token]], setting: Setting) -> Story:
    """The story that the sentences tell, or a refusal if any of it might be lost."""
    story = _read_sentences(sentences, Scope(setting))
    check_nothing_lost(story, sentences, setting.text)
    settle_rivals(story)
    unify_things(story)
    drop_scenery(story)
    put_in_order(story)
    return story


def _read_sentences(sentences: list[list[Token]], scope: Scope) -> Story:
    """Read every sentence. One that cannot be parsed is passed over only if it cannot matter."""
    story = scope.story
    passed: list[tuple[list[Token], Refusal]] = []
    idle: list[Clause] = []
    for tokens in sentences:
        scope.cast.in_sentence.clear()
        told = len(story.mentions)
        clauses: list[Clause] = []
        try:
            clauses = parse_sentence(tokens)
            idle += _read_sentence(clauses, scope)
        except Refusal as refusal:
            del story.mentions[told:]
            begun = any(m.firm for m in story.mentions)
            if speaks_of_quantity(tokens) or (clauses and (begun or clauses[-1].asks)):
                raise
            passed.append((tokens, refusal))
            _meet_name(tokens[0], scope)
            clauses = []
        if clauses and "mended" in clauses[0].marks and speaks_of_quantity(tokens):
            story.leaps["mended"] = clauses[0].span
        _note_words(tokens, clauses, story)
        if len(story.mentions) + len(story.questions) > MAX_QUANTITIES:
            raise Refusal(f"I can follow at most {MAX_QUANTITIES} quantities in one problem.")
    _check_asides(passed, idle, story)
    return story


def _check_asides(
    passed: list[tuple[list[Token], Refusal]], idle: list[Clause], story: Story
) -> None:
    """Refuse if an unparsed sentence, or a clause that gave no number, could matter after all."""
    for tokens, reason in passed:
        if sentence_could_matter(tokens, story):
            raise reason
    for clause in idle:
        if clause_could_matter(clause, story) or narrows_question(clause, story):
            raise unplaced(clause.span)


def _note_words(tokens: list[Token], clauses: list[Clause], story: Story) -> None:
    """Add the sentence's words to the story's, but for those of a question."""
    told = [token for token in tokens if token.word.closed is None]
    for clause in clauses:
        if clause.asks:
            told = [token for token in told if not clause.start <= token.start < clause.end]
    for token in told:
        story.words.update((plain(token), token.word.verb or token.text))


def _meet_name(token: Token, scope: Scope) -> None:
    """Remember a name that opens an unparsed sentence, for later pronouns."""
    if token.name:
        entity = Entity(token.text, text=scope.setting.quote(token.span), named=True)
        if entity not in scope.cast.subjects:
            scope.cast.subjects.append(entity)


def _read_sentence(clauses: list[Clause], scope: Scope) -> list[Clause]:
    """Add the sentence's mentions to the story, and return the clauses that gave no firm one."""
    story = scope.story
    made: dict[Clause, list[Mention]] = {}
    base = len(story.mentions) + len(story.questions)
    _meet_fronted_subjects(clauses, scope)
    for clause in clauses:
        told, asked = len(story.mentions), len(story.questions)
        if not _recalls(clause, story):
            read_clause(scope, clause)
        made[clause] = story.mentions[told:] + story.questions[asked:]
        if not clause.asks:
            _note_things(clause, scope)
    for place, mention in enumerate(m for clause in _in_time_order(clauses) for m in made[clause]):
        mention.order, mention.sentence = base + place, clauses[0].start
    idle = [c for c in clauses if not any(m.firm or m.marked("equally") for m in made[c])]
    for at, clause in enumerate(clauses):
        if clause not in idle:
            if clause.link == "until":
                raise unplaced(clause.span)
        elif clause.link in _TIME_LINKS and (main := _main_clause(clauses, at)) is not None:
            _anchor(made[main], clause, scope.setting)
    return idle


def _meet_fronted_subjects(clauses: list[Clause], scope: Scope) -> None:
    """Meet the subject of each clause that stands before the one that it hangs from."""
    for clause in clauses:
        fronted = clause.parent is not None and clause.parent.start > clause.start
        if fronted and clause.subject is not None and clause.subject.pronoun is None:
            scope.cast.subject(clause.subject)


def _note_things(clause: Clause, scope: Scope) -> None:
    """Add whatever the clause names to the story's things."""
    for phrase in clause.phrases():
        for one in (phrase, phrase.of):
            if one is not None and (one.words or one.members) and "verb" not in one.marks:
                scope.story.things.append(scope.cast.kind(one))


def _anchor(mentions: list[Mention], clause: Clause, setting: Setting) -> None:
    """Tag the mentions with a clause like "after he ate", which says when they hold."""
    words = setting.quote(clause.span)
    event = Entity(clause.verb, frozenset({clause.link or ""}))
    anchor = Tag("anchor", event, words[:1].lower() + words[1:])
    for mention in mentions:
        mention.tags += (anchor,)


def _recalls(clause: Clause, story: Story) -> bool:
    """Whether "after he ate them" or "before she lost some" points to an event already told."""
    if clause.link not in ("before", "after", "when"):
        return False
    numbers = [p for p in clause.phrases() if p.count == "number" or p.factor is not None]
    told = [m for m in story.mentions if m.role == "event" and includes(clause.verb, m.relation)]
    if not numbers:
        return bool(told)
    if clause.link != "before" or len(numbers) > 1:
        return False
    return any(m.value == numbers[0].value for m in told)


def _main_clause(clauses: list[Clause], at: int) -> Clause | None:
    """The clause that a subordinate one belongs to: the one before it, unless it opens."""
    before = [clause for clause in clauses[:at] if clause.link not in _HANGING]
    after = [clause for clause in clauses[at + 1 :] if clause.link not in _HANGING]
    return next(iter(before[-1:] or after), None)


def _in_time_order(clauses: list[Clause]) -> list[Clause]:
    """The clauses as they happen: "A after B" puts B first, and "before A, B" puts A last."""
    sequence = list(clauses)
    for at, clause in enumerate(clauses):
        main = _main_clause(clauses, at) if clause.link in ("after", "before") else None
        if main is None or (clause.link == "after") != (main.start < clause.start):
            continue
        moved = [c for c in sequence if c is clause or _trails(c, clause)]
        sequence = [c for c in sequence if c not in moved]
        place = sequence.index(main) if clause.link == "after" else len(sequence)
        sequence[place:place] = moved
    return sequence


def _trails(clause: Clause, parent: Clause) -> bool:
    """Whether the clause hangs from `parent` and comes after it."""
    return clause.parent is parent and clause.start > parent.start
