"""A whole text to a Story, with its mentions in the order in which things happen."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from askfirst.readers.english.meaning.asides import (
    clause_could_matter,
    clause_lists_kinds,
    drop_scenery,
    only_lists_kinds,
    sentence_could_matter,
    speaks_of_quantity,
)
from askfirst.readers.english.meaning.cast import plain
from askfirst.readers.english.meaning.clause_reader import read_clause
from askfirst.readers.english.meaning.entities import Entity, covers
from askfirst.readers.english.meaning.mentions import Mention, Story, Tag
from askfirst.readers.english.meaning.scope import Scope
from askfirst.readers.english.meaning.timeline import put_in_order
from askfirst.readers.english.refusal import Refusal, Span, unplaced
from askfirst.readers.english.setting import Setting
from askfirst.readers.english.syntax.clauses import parse_sentence
from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.syntax.tree import Clause
from askfirst.readers.english.words.verbs import includes

MAX_QUANTITIES = 200
"""How many quantities one story may mention."""

_TIME_LINKS = ("before", "after", "while", "when", "until")


def read_story(sentences: list[list[Token]], setting: Setting) -> Story:
    """Read every sentence. One that cannot be parsed is passed over only if it cannot matter."""
    story = Story()
    scope = Scope(setting, story)
    passed: list[tuple[list[Token], Refusal]] = []
    idle: list[Clause] = []
    for tokens in sentences:
        scope.cast.in_sentence.clear()
        try:
            clauses = parse_sentence(tokens)
        except Refusal as refusal:
            if speaks_of_quantity(tokens):
                raise
            if not only_lists_kinds(tokens):
                passed.append((tokens, refusal))
            _meet_names(tokens, scope)
            clauses = []
        idle += _read_sentence(clauses, scope)
        _note_words(tokens, clauses, story)
        if len(story.mentions) + len(story.questions) > MAX_QUANTITIES:
            raise Refusal(f"I can follow at most {MAX_QUANTITIES} quantities in one problem.")
    for tokens, reason in passed:
        if sentence_could_matter(tokens, story):
            raise reason
    for clause in idle:
        if not clause_lists_kinds(clause) and clause_could_matter(clause, story):
            raise unplaced(clause.span)
    drop_scenery(story)
    _spread_scene(story)
    _split_vague(story)
    _keep_apart(story)
    put_in_order(story)
    return story


def _note_words(tokens: list[Token], clauses: list[Clause], story: Story) -> None:
    told = [token for token in tokens if token.word.closed is None]
    for clause in clauses:
        if clause.asks:
            told = [token for token in told if not clause.start <= token.start < clause.end]
    for token in told:
        story.words.update((plain(token), token.word.verb or token.text))


def _meet_names(tokens: list[Token], scope: Scope) -> None:
    if tokens[0].name:
        text = scope.setting.quote(tokens[0].span)
        entity = Entity(tokens[0].text, text=text, named=True)
        if entity not in scope.cast.subjects:
            scope.cast.subjects.append(entity)


def _read_sentence(clauses: list[Clause], scope: Scope) -> list[Clause]:
    """Add the sentence's mentions to the story, and return the clauses that gave no firm one."""
    story = scope.story
    made: dict[Clause, list[Mention]] = {}
    base = len(story.mentions) + len(story.questions)
    waiting = [
        c
        for c in clauses
        if "participle" in c.marks
        and c.parent is not None
        and c.parent.start > c.start
        and c.subject is not None
    ]
    for clause in waiting:
        if clause.subject is not None and clause.subject.pronoun is None:
            scope.cast.subject(clause.subject)
    for clause in clauses:
        made[clause] = [] if _recalls(clause, story) else read_clause(scope, clause)
        for phrase in clause.phrases():
            for listed in (phrase, phrase.of):
                if (
                    listed is not None
                    and listed.members
                    and not clause.asks
                    and all(m.words for m in listed.members)
                ):
                    story.lists.append(scope.cast.kind(listed))
    sequence = _in_time_order(clauses)
    for place, mention in enumerate(m for clause in sequence for m in made[clause]):
        mention.order = base + place
    for at, clause in enumerate(clauses):
        if clause.link in _TIME_LINKS and not any("soft" not in m.marks for m in made[clause]):
            main = _main_clause(clauses, at)
            words = scope.setting.quote(Span(clause.start, clause.end))
            anchor = Tag(
                "anchor",
                Entity(clause.verb, frozenset({clause.link})),
                words[:1].lower() + words[1:],
            )
            for mention in made.get(main, ()) if main else ():
                mention.tags += (anchor,)
        elif clause.link == "until" or (
            clause.link in ("because", "since")
            and at
            and any(m.effect != "neither" and "soft" not in m.marks for m in made[clause])
        ):
            raise unplaced(clause.span)
    return [clause for clause in clauses if all("soft" in m.marks for m in made[clause])]


def _recalls(clause: Clause, story: Story) -> bool:
    """Whether "after he ate them" or "before she lost some" points to an event already told."""
    if clause.link not in ("before", "after", "when"):
        return False
    numbers = [p for p in clause.phrases() if p.count == "number" or p.factor is not None]
    told = [m for m in story.mentions if m.role == "event" and includes(clause.verb, m.relation)]
    if not numbers:
        return bool(told)
    return (
        clause.link == "before"
        and any(m.value == numbers[0].value for m in told)
        and len(numbers) == 1
    )


def _main_clause(clauses: list[Clause], at: int) -> Clause | None:
    """The clause that a subordinate one belongs to: the one before it, unless it opens."""
    before = [
        c for c in clauses[:at] if c.link not in (*_TIME_LINKS, "that", "with", "to", "doing")
    ]
    after = [
        c for c in clauses[at + 1 :] if c.link not in (*_TIME_LINKS, "that", "with", "to", "doing")
    ]
    return before[-1] if before else after[0] if after else None


def _in_time_order(clauses: list[Clause]) -> list[Clause]:
    """ "A after B" puts B first, and "before A, B" puts A last."""
    sequence = list(clauses)
    for at, clause in enumerate(clauses):
        main = _main_clause(clauses, at) if clause.link in ("after", "before") else None
        if main is None or (clause.link == "after") != (main.start < clause.start):
            continue
        moved = [
            c for c in sequence if c is clause or (c.parent is clause and c.start > clause.start)
        ]
        sequence = [c for c in sequence if c not in moved]
        place = sequence.index(main) if clause.link == "after" else len(sequence)
        sequence[place:place] = moved
    return sequence


def _spread_scene(story: Story) -> None:
    """The time and place of the first event hold for its like, if the story names no others."""
    firm = [m for m in story.mentions if "soft" not in m.marks and m.role == "event"]
    standards = [
        m.comparison.standard
        for m in firm
        if m.comparison and m.comparison.standard.given == "absent"
    ]
    for slot in ("time", "place") if firm and firm[0].tags else ():
        scene = tuple(tag._replace(text="") for tag in firm[0].tags if tag.slot == slot)
        everyone = (*story.mentions, *standards)
        if scene and all(m.tagged(slot) in ([], firm[0].tagged(slot)) for m in everyone):
            for mention in (*firm, *standards):
                if (
                    mention.relation == firm[0].relation
                    and not mention.tagged(slot)
                    and not mention.marks & {"later", "earlier", "total"}
                ):
                    mention.tags += scene


def _split_vague(story: Story) -> None:
    """To sell "some" of one's books and pens is to sell some of each."""
    story.mentions = [
        part
        for m in story.mentions
        for part in (
            [m.but(thing=one) for one in m.thing.members]
            if m.given == "vague" and m.role == "event" and m.thing.members
            else [m]
        )
    ]


def _keep_apart(story: Story) -> None:
    """A story with "4 birds and 2 storks" does not count the storks among the birds."""
    counted = [
        m
        for m in story.mentions
        if m.given == "stated" and m.whole is None and "total" not in m.marks
    ]
    pairs = [(a.thing, b.thing) for a, b in pairwise(counted) if "gapped" in b.marks]
    pairs += [(q.thing, q.comparison.standard.thing) for q in story.questions if q.comparison]
    for pair in pairs:
        for kind, member in (pair, pair[::-1]):
            if kind.noun != member.noun and not kind.measure and covers(kind, member):
                for mention in (*story.mentions, *story.questions):
                    for one in (
                        mention,
                        *([mention.comparison.standard] if mention.comparison else []),
                    ):
                        if one.thing.noun == member.noun:
                            one.thing = replace(one.thing, beside=one.thing.beside | {kind.noun})
