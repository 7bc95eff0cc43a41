"""Sentences and clauses with no number: which can be passed over, and which might matter."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import overlap, same_party
from askfirst.readers.english.meaning.mentions import Mention, Story
from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.syntax.tree import Clause, Phrase
from askfirst.readers.english.words.lexicon import SEQUENCE
from askfirst.readers.english.words.verbs import EFFECTS, SHARING, includes

_QUANTIFYING = frozenset(
    [
        "twice",
        "times",
        "half",
        "as-many",
        "all-but",
        "same",
        "rest",
        "than",
        "more",
        "fewer",
        "less",
        "each",
        "every",
        "per",
        "equal",
        "double",
        "doubled",
        "doubles",
        "triple",
        "tripled",
        "triples",
        "halves",
        "except",
        "discount",
        "free",
        "percent",
        "how-many",
        "how-much",
        "how",
        "what",
        "none",
        "apiece",
        "equally",
        "evenly",
        "different",
        "again",
        "twins",
    ]
)
_MONEY_WORDS = frozenset({"cost", "price", "bill", "money", "total"})
_PARTING_WORDS = frozenset({"remaining", "part", "portion", "different"})


def speaks_of_quantity(tokens: list[Token]) -> bool:
    """Whether a sentence has a number, or a word that does the work of one."""
    return any(
        token.value is not None or token.text in _QUANTIFYING or token.word.closed == "ratio"
        for token in tokens
    )


def only_lists_kinds(tokens: list[Token]) -> bool:
    """Whether a sentence is like "They are either hens or goats"."""
    opening = [token.text for token in tokens[:3]]
    plain = all(token.word.closed is None or token.text == "or" for token in tokens[3:])
    return opening in (["they", "are", "either"], ["they", "were", "either"]) and plain


def clause_lists_kinds(clause: Clause) -> bool:
    """Whether a clause is like "they are all hens and goats" or "it consists of short ones"."""
    if "not" in clause.marks:
        return False
    listed = len(clause.objects) == 1 and all(
        m.plural for m in clause.objects[0].members or [clause.objects[0]]
    )
    everything = listed and "all" in clause.objects[0].marks and bool(clause.objects[0].members)
    return clause.verb == "consist" or (
        everything and (clause.verb == "be" or "gapped" in clause.marks)
    )


def _counted_nouns(story: Story) -> set[str | None]:
    firm = [m for m in (*story.mentions, *story.questions) if "soft" not in m.marks]
    return {word for m in firm for one in m.thing.each for word in (one.noun, one.stuff)} - {None}


def opening_ends(story: Story) -> int:
    """Where the first quantity stands. What comes before only sets the scene."""
    return min((m.span.start for m in story.mentions if "soft" not in m.marks), default=0)


def sentence_could_matter(tokens: list[Token], story: Story) -> bool:
    """Whether a sentence that could not be parsed might add to or take from what is counted."""
    counted = _counted_nouns(story)
    about = any(token.word.noun in counted for token in tokens)
    if tokens[0].start < opening_ends(story):
        return about and any(token.text == "some" for token in tokens)
    changes = any(EFFECTS.get(token.word.verb or "", "neither") != "neither" for token in tokens)
    refers = any(token.text in _REFERRING or token.word.closed == "unsupported" for token in tokens)
    return about or changes or refers


_REFERRING = frozenset({"them", "some", "all", "not", "it", "that", "this", "so", "too", "also"})


def clause_could_matter(clause: Clause, story: Story) -> bool:
    """Whether a clause with no number still says something about what is counted."""
    gave_mention = any(m.span == clause.span for m in story.mentions)
    if clause.start < opening_ends(story) or clause.link in ("that", "doing", "to"):
        return "not" in clause.marks and clause.link == "that"
    phrases = [one for phrase in clause.phrases() for one in (phrase, phrase.of) if one is not None]
    if "not" in clause.marks and clause.link != "so-that":
        return True
    if any(
        phrase.head in _counted_nouns(story)
        and len(phrase.words) > 1
        and (phrase.words[-2].text in SEQUENCE or phrase.words[-2].text[0].isdigit())
        for phrase in phrases
    ):
        return True
    if any(_sets_apart(phrase) for phrase in phrases) and "equally" not in clause.marks:
        return True
    if clause.link in ("when", "while", "before", "after", "so-that"):
        return clause.mood != "fact" and clause.link == "before"
    subject = clause.subject
    if clause.verb == "be" and subject is not None and not subject.named:
        return subject.pronoun in ("it", "they") or not (subject.words or subject.pronoun)
    if clause.verb == "do" and all(phrase.named or phrase.pronoun for phrase in clause.objects):
        return True
    if any(phrase.head in _MONEY_WORDS for phrase in phrases) and clause.verb in SHARING:
        return not any(question.per for question in story.questions)
    if "equally" in clause.marks or clause.verb in SHARING:
        return False
    if clause.mood != "fact":
        return clause.verb == "be" or clause.link == "if"
    counted = _counted_nouns(story) | _MONEY_WORDS
    others = [phrase for phrase in phrases if phrase is not subject]
    about = any(phrase.head in counted or phrase.pronoun in ("them", "it") for phrase in others)
    about |= any("all" in phrase.marks or "both" in phrase.marks for phrase in others)
    if clause.link == "if" and not _adjoins_question(clause, story):
        return True
    if subject is not None and subject.head in counted and clause.verb != "be":
        return True
    return (
        about
        and not gave_mention
        and (clause.link == "if" or EFFECTS.get(clause.verb) != "neither" or clause.verb == "go")
    )


def _adjoins_question(clause: Clause, story: Story) -> bool:
    gaps = (
        gap
        for q in story.questions
        for gap in (q.span.start - clause.end, clause.start - q.span.end)
    )
    return any(0 <= gap < 4 for gap in gaps)


def _sets_apart(phrase: Phrase) -> bool:
    return "same" in phrase.marks or any(token.text in _PARTING_WORDS for token in phrase.words)


def drop_scenery(story: Story) -> None:
    """Drop the unnumbered mentions that only announce, or go back over, a numbered one."""
    firm = story.firm()
    first = opening_ends(story)
    story.mentions = [
        m for m in story.mentions if "soft" not in m.marks or not _is_scenery(m, firm, first)
    ]
    if (
        len(firm) > 1
        and firm[0].given == "vague"
        and "ongoing" in firm[0].marks
        and firm[0].role == "event"
        and any(
            m.given == "stated"
            and m.relation == firm[0].relation
            and overlap(m.thing, firm[0].thing)
            and "more" not in m.marks
            for m in firm[1:]
        )
    ):
        story.mentions.remove(firm[0])


def _is_scenery(soft: Mention, firm: list[Mention], first: int) -> bool:
    if "purpose" in soft.marks or "described" in soft.marks:
        return True
    if soft.mood != "fact":
        return soft.given != "stated" or soft.relation not in ("buy", "purchase")
    if soft.given == "stated" or (soft.role == "state" and soft.marks & {"still", "left", "now"}):
        return False
    if (
        soft.given == "unstated"
        and soft.effect in ("give", "loss", "take")
        and soft.span.start > first
        and not any(m.per for m in firm)
        and soft.relation not in SHARING
    ):
        return any(_announces(soft, other) and other.span.start > soft.span.start for other in firm)
    if soft.span.start < first and ("ongoing" in soft.marks or soft.given == "unstated"):
        return True
    return any(_announces(soft, other) for other in firm)


def _announces(soft: Mention, other: Mention) -> bool:
    if (
        soft.who is not None
        and other.who is not None
        and "they" not in (soft.who.noun, other.who.noun)
        and not any(same_party(one, other.who) for one in soft.who.each)
    ):
        return False
    if any(overlap(soft.thing, unit) for unit in other.per) and other.relation == "cost":
        return soft.span.end < other.span.start - 1
    about = any(overlap(soft.thing, thing) for thing in (other.thing, *other.per))
    if not about and soft.thing.noun not in other.thing.traits:
        return False
    if other.per:
        if soft.effect == "loss" and soft.thing.traits - other.thing.traits:
            return False
        return (
            soft.effect not in ("loss", "give")
            or includes(other.relation, soft.relation)
            or soft.relation in SHARING
            or soft.span.start < other.span.start
        )
    alike = includes(soft.relation, other.relation) or includes(other.relation, soft.relation)
    return alike and (
        soft.span.start <= other.span.start or soft.given == "unstated" or soft.role == "state"
    )
