"""Sentences and clauses with no number: which can be passed over, and which might matter."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import covers
from askfirst.readers.english.meaning.mentions import Story
from askfirst.readers.english.meaning.naming import plain
from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.syntax.tree import Clause, Phrase
from askfirst.readers.english.words.kinds import SCALING
from askfirst.readers.english.words.lexicon import QUANTIFYING, SEQUENCE
from askfirst.readers.english.words.measures import COINS
from askfirst.readers.english.words.verbs import EFFECTS, REPORTING, SHARING

_MONEY_WORDS = frozenset({"cost", "price", "bill", "money", "total"})
_REFERRING = frozenset({"them", "some", "all", "not", "it", "that", "this", "so", "too", "also"})
_BACKGROUND = ("when", "while", "before", "after", "so-that", "to", "doing", "that", "where", "as")
_PERSONAL = ("he", "she", "i", "we", "you")
_REMOVING = ("steal", "lose", "sell", "destroy")
_NUMBER_NOUNS = frozenset({*COINS, *SCALING, "pair"})
"""With "a", each of these stands for a number: "a dime", "a pair"."""


def speaks_of_quantity(tokens: list[Token]) -> bool:
    """Whether a sentence has a number, or a word that does the work of one."""
    return any(
        token.value is not None or token.text in QUANTIFYING or token.word.closed == "ratio"
        for token in tokens
    )


def opening_ends(story: Story) -> int:
    """Where the first quantity stands. What comes before only sets the scene."""
    return min((m.span.start for m in story.mentions if m.firm), default=0)


def sentence_could_matter(tokens: list[Token], story: Story) -> bool:
    """Whether a sentence that could not be parsed might add to or take from what is counted."""
    counted = _counted_nouns(story)
    about = any(token.word.noun in counted for token in tokens)
    if tokens[0].start < opening_ends(story):
        return _has_some_of_what_is_asked(tokens, story)
    changes = any(EFFECTS.get(token.word.verb or "", "neither") != "neither" for token in tokens)
    refers = any(token.text in _REFERRING or token.word.closed == "unsupported" for token in tokens)
    return about or changes or refers


def _has_some_of_what_is_asked(tokens: list[Token], story: Story) -> bool:
    """Whether it has a phrase like "some birds", and birds are asked about."""
    asked = {word for question in story.questions for word in question.thing.words}
    vague = (at for at, token in enumerate(tokens) if token.text == "some")
    return any(token.word.noun in asked for at in vague for token in tokens[at : at + 4])


def narrows_question(clause: Clause, story: Story) -> bool:
    """Whether "if the pens are shared" picks one thing, where the question takes in several."""
    if clause.link != "if" or not story.questions:
        return False
    wanted = story.questions[-1].thing
    counted = {m.thing for m in story.mentions if m.firm and covers(wanted, m.thing)}
    phrases = [phrase for phrase in clause.phrases() if phrase.determiner == "the"]
    for named in ({plain(token) for token in phrase.words} for phrase in phrases):
        if named and 0 < sum(named <= thing.words for thing in counted) < len(counted):
            return True
    return False


def clause_could_matter(clause: Clause, story: Story) -> bool:
    """Whether a clause with no number still says something about what is counted."""
    nested = (one for phrase in clause.phrases() for one in (phrase, phrase.of, *phrase.members))
    phrases = [one for one in nested if one is not None]
    if clause.standard is not None or any("same" in phrase.marks for phrase in phrases):
        return clause.mood != "want" and "equally" not in clause.marks
    implies_number = any(p.determiner == "a" and p.head in _NUMBER_NOUNS for p in phrases)
    if implies_number and not _gave_mention(clause, story):
        return True
    if clause.start < opening_ends(story):
        return "not" in clause.marks and clause.link == "that"
    if clause.stop is not None or clause.link in ("until", "since"):
        return True
    if "not" in clause.marks:
        return clause.link != "so-that"
    if _removes_some(clause, story) or _runs_on(clause, phrases, story):
        return True
    return _shares_with(clause, story) or _concerns_counted(clause, phrases, story)


def _counted_nouns(story: Story) -> set[str]:
    """The nouns for whatever the story counts or asks for."""
    firm = [m for m in (*story.mentions, *story.questions) if m.firm]
    nouns = {word for m in firm for one in m.thing.each for word in (one.noun, one.stuff) if word}
    return nouns | (_MONEY_WORDS if any(m.thing.measure == "money" for m in firm) else set())


def _gave_mention(clause: Clause, story: Story) -> bool:
    """Whether any mention, even a soft one, came of the clause."""
    span = clause.span
    return any(m.span == span for m in story.mentions)


def _removes_some(clause: Clause, story: Story) -> bool:
    """Whether it is like "the bikes were stolen", with no count or rate to say how many."""
    if "passive" not in clause.marks or clause.verb not in _REMOVING:
        return False
    return not any(m.per or (m.firm and m.span == clause.span) for m in story.mentions)


def _runs_on(clause: Clause, phrases: list[Phrase], story: Story) -> bool:
    """Whether a bare coming or going follows a quantity with nothing to link the two."""
    if clause.link or len(phrases) > 1 or EFFECTS.get(clause.verb) not in ("arrive", "depart"):
        return False
    return any(m.firm and 0 <= clause.start - m.span.end <= 1 for m in story.mentions)


def _shares_with(clause: Clause, story: Story) -> bool:
    """Whether it is like "he shared them with Bo", and no question asks what each gets."""
    if clause.verb not in ("share", "split") or any(question.per for question in story.questions):
        return False
    return any(adjunct.preposition == "with" for adjunct in clause.adjuncts)


def _concerns_counted(clause: Clause, phrases: list[Phrase], story: Story) -> bool:
    """Whether the clause names what is counted, or points back to it, other than in passing."""
    counted = _counted_nouns(story)
    if any(p.head in counted and any(t.text in SEQUENCE for t in p.words) for p in phrases):
        return True
    if _is_background(clause):
        return False
    if clause.verb == "do" and all(phrase.named or phrase.pronoun for phrase in clause.objects):
        return True
    if clause.verb in REPORTING and not clause.objects:
        return False
    subject = clause.subject
    if subject is not None and _may_be_counted(subject, counted):
        bare = not (clause.objects or clause.adjuncts)
        return subject.pronoun != "they" or clause.verb == "be" or bare
    if clause.mood != "fact" or _gave_mention(clause, story):
        return False
    return any(
        p.head in counted or p.pronoun in ("them", "it") for p in phrases if p is not subject
    )


def _is_background(clause: Clause) -> bool:
    """Whether the clause only says when, why or how the rest happens."""
    if clause.link in _BACKGROUND or clause.verb in SHARING:
        return True
    return "participle" in clause.marks or "equally" in clause.marks


def _may_be_counted(subject: Phrase, counted: set[str]) -> bool:
    """Whether a subject is one of the counted nouns, or a word like "they" that can be."""
    if subject.named or subject.pronoun in _PERSONAL:
        return False
    return subject.head in counted or not subject.words
