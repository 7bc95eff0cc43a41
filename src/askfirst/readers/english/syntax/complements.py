"""What follows a verb: objects, adjuncts, a standard of comparison, and clauses that hang on."""

from __future__ import annotations

from askfirst.readers.english.syntax.cursor import Cursor
from askfirst.readers.english.syntax.nouns import acts_as_verb, is_finite_verb, starts_time
from askfirst.readers.english.syntax.objects import read_object, read_trailing_adjunct
from askfirst.readers.english.syntax.particles import read_mark, read_particle
from askfirst.readers.english.syntax.subjects import (
    read_offset,
    read_standard_phrase,
    read_subject,
    starts_clause,
)
from askfirst.readers.english.syntax.tokens import word_token
from askfirst.readers.english.syntax.tree import Adjunct, Clause, Phrase
from askfirst.readers.english.syntax.verb_groups import (
    read_verb,
    starts_infinitive,
    starts_verb,
)
from askfirst.readers.english.words.measures import ATTRIBUTE_NOUNS
from askfirst.readers.english.words.verbs import EFFECTS

MAX_DEPENDENTS = 6
"""How many clauses may hang one from another."""

_NEVER_OPENING = frozenset({"number", "pronoun", "possessive", "quantifier", "mark", "conjunction"})
_LINKS = frozenset({"to", "with", "each", "worth", "that", "which", "who"})
_DESCRIBING = frozenset({"contain", "hold", "cost", "weigh", "measure", "total"})
"""Their participles are about the noun before them, and not about the subject."""


def read_complements(cursor: Cursor, clause: Clause, found: list[Clause], depth: int = 0) -> None:
    """Read all that belongs to the verb. Clauses that hang from this one are added to `found`."""
    if depth > MAX_DEPENDENTS:
        raise cursor.stuck()
    clause.end = cursor.end
    while not cursor.done and cursor.text != ",":
        if (
            read_mark(cursor, clause)
            or read_particle(cursor, clause)
            or _read_standard(cursor, clause, depth)
        ):
            clause.end = cursor.end
        elif _read_dependent(cursor, clause, found, depth):
            continue
        elif (
            read_offset(cursor, clause)
            or read_trailing_adjunct(cursor, clause)
            or read_object(cursor, clause)
        ):
            clause.end = cursor.end
        else:
            return


def _read_standard(cursor: Cursor, clause: Clause, depth: int) -> bool:
    """Read "than Tom", "than on Monday", "than he sold", "as Ann does"."""
    if cursor.text not in ("than", "as") or clause.standard is not None:
        return False
    if cursor.text == "as" and not any("as" in phrase.marks for phrase in clause.phrases()):
        return False
    cursor.take()
    standard = clause.standard = Clause(cursor.token.start)
    if cursor.text in ("those", "what") and cursor.following.word.closed != "preposition":
        cursor.take()
        cursor.accept("that", "who")
    if cursor.text in ("do", "does", "did") and cursor.following.word.closed != "end":
        cursor.take()
    if starts_clause(cursor, comparing=True) and cursor.peek(2).text != "who":
        read_subject(cursor, standard, "subject", comparing=True)
        read_verb(cursor, standard)
    elif (
        cursor.token.word.closed == "auxiliary"
        or (acts_as_verb(cursor) and "ing" not in cursor.token.word.forms)
        or (
            cursor.text in EFFECTS
            and clause.verb in EFFECTS
            and cursor.following.text == ""
            and not any(p.words for p in clause.objects)
        )
    ):
        read_verb(cursor, standard)
    elif cursor.accept("there"):
        standard.marks.add("there")
        read_verb(cursor, standard)
    elif not read_standard_phrase(cursor, standard):
        raise cursor.stuck()
    if cursor.token.word.closed == "relative":
        return True
    hanging: list[Clause] = []
    read_complements(cursor, standard, hanging, depth + 1)
    if hanging:
        raise cursor.stuck()
    return True


def _read_dependent(cursor: Cursor, clause: Clause, found: list[Clause], depth: int) -> bool:
    """Read an infinitive, a participle, a relative clause, or "with 4 in each"."""
    if not _may_open_dependent(cursor):
        return False
    began = cursor.at
    dependent = _open_dependent(cursor, clause)
    if dependent is None:
        cursor.move_to(began)
        return False
    inner: list[Clause] = []
    read_complements(cursor, dependent, inner, depth + 1)
    own = [phrase for phrase in dependent.phrases() if phrase is not dependent.subject]
    folds = dependent.link in ("to", "doing") and "not" not in dependent.marks
    if folds and dependent.standard is not None:
        folds = True
    elif any(map(_has_number, own)) or inner:
        folds = False
    if folds:
        _fold(dependent, clause)
    else:
        found.extend([dependent, *inner])
    return True


def _has_number(phrase: Phrase) -> bool:
    return phrase.quantified or (phrase.of is not None and _has_number(phrase.of))


def _may_open_dependent(cursor: Cursor) -> bool:
    """Whether the next word is one that links a clause, a participle, or comes before one."""
    word = cursor.token.word
    if word.closed in _NEVER_OPENING:
        return False
    if cursor.text in _LINKS:
        return True
    if word.closed == "preposition":
        return "ing" in cursor.following.word.forms
    return "ing" in word.forms or "past" in word.forms


def _open_dependent(cursor: Cursor, clause: Clause) -> Clause | None:
    """Read a dependent clause up to its verb, if one starts here."""
    phrases = [phrase for phrase in clause.phrases() if phrase.count != "asked"]
    noun = next((phrase for phrase in phrases if phrase.end == cursor.end), None)
    dependent = Clause(
        cursor.token.start, parent=clause, subject=clause.subject, tense=clause.tense
    )
    if noun is not None and _read_verbless(cursor, clause, dependent, noun):
        return dependent
    if _read_relative_opening(cursor, dependent, noun):
        read_verb(cursor, dependent)
        return dependent
    if not _read_nonfinite_opening(cursor, clause, dependent, noun):
        return None
    participle = dependent.link == "doing" and "ing" not in cursor.token.word.forms
    read_verb(cursor, dependent)
    dependent.tense = clause.tense
    dependent.marks.discard("ongoing")
    if dependent.verb == "total":
        dependent.marks.add("total")
    if participle and dependent.verb != "cost":
        dependent.marks.add("passive")
    return dependent


def _read_verbless(cursor: Cursor, clause: Clause, dependent: Clause, noun: Phrase) -> bool:
    """Read the "worth", "with" or "each with" that says what a noun is worth or holds."""
    text, following = cursor.text, cursor.following.text
    if text == "worth" and following in ("#", "total-of"):
        dependent.link, dependent.verb = "that", "be"
        dependent.marks |= {"worth", "total"} if noun.plural or noun.members else {"worth"}
    elif (text, following) == ("each", "with"):
        cursor.take()
        dependent.link, dependent.verb, dependent.marks = "with", "have", {"each"}
    elif text == "with" and _holds(cursor, clause):
        dependent.link, dependent.verb = "with", "have"
    else:
        return False
    cursor.take()
    dependent.subject = noun
    return True


def _read_relative_opening(cursor: Cursor, dependent: Clause, noun: Phrase | None) -> bool:
    """Read "that", "with each" or "with each box", before the verb of "that cost" or "holding"."""
    with_each = (cursor.text, cursor.following.text) == ("with", "each")
    if (
        with_each
        and noun is not None
        and cursor.peek(2).text in ("having", "containing", "holding")
    ):
        cursor.skip(2)
        dependent.subject, dependent.marks = noun, {"each"}
    elif with_each and "ing" in cursor.peek(3).word.forms:
        cursor.take()
        each = cursor.take()
        dependent.subject = Phrase(each.start, cursor.token.end, "each", words=[cursor.take()])
    elif cursor.text in ("that", "which", "who") and noun is not None and _opens_relative(cursor):
        cursor.take()
        dependent.subject, dependent.tense = noun, "present"
    else:
        return False
    dependent.link = "that"
    return True


def _read_nonfinite_opening(
    cursor: Cursor, clause: Clause, dependent: Clause, noun: Phrase | None
) -> bool:
    """Read up to the verb of "to buy", "by selling", "mowing lawns" or "packed in boxes"."""
    token, word = cursor.token, cursor.token.word
    if starts_infinitive(cursor) or (word.closed == "preposition" and _is_gerund(cursor, 1)):
        dependent.link = "to" if starts_infinitive(cursor) else "doing"
        cursor.take()
        return True
    ongoing = "ing" in word.forms
    if word.closed is not None or token.name or not (ongoing or ("past" in word.forms and noun)):
        return False
    if noun is None and not clause.objects and cursor.following.word.noun and not word.mostly_verb:
        return False
    dependent.link = "doing"
    if noun is not None and (not ongoing or "there" in clause.marks or word.verb in _DESCRIBING):
        dependent.subject = noun
    return True


def _is_gerund(cursor: Cursor, ahead: int) -> bool:
    token, following = cursor.peek(ahead), cursor.peek(ahead + 1)
    if "ing" not in token.word.forms or token.name:
        return False
    return (
        token.word.noun is None
        or following.word.closed in ("determiner", "number", "possessive", "pronoun")
        or (token.word.mostly_verb and following.word.closed is None)
    )


def _holds(cursor: Cursor, clause: Clause) -> bool:
    """Whether "with" says what the noun before it holds, as in "boxes with 4 pens"."""
    counted = cursor.following.text in ("#", "total-of", "some", "same")
    counted |= cursor.peek(2).text in ATTRIBUTE_NOUNS and cursor.peek(3).text == "of"
    return counted and clause.verb not in ("share", "play", "pay", "fill", "make", "split")


def _opens_relative(cursor: Cursor) -> bool:
    cursor.skip(1)
    opens = starts_verb(cursor) and not (
        cursor.token.word.noun and not is_finite_verb(cursor.token)
    )
    cursor.skip(-1)
    return opens and not starts_time(cursor)


def _fold(dependent: Clause, clause: Clause) -> None:
    """A dependent clause with no number only says more of the occasion: "to buy a hat"."""
    assert dependent.verb_token is not None
    verb = word_token(dependent.verb.partition("_")[0], dependent.start, dependent.verb_token.end)
    activity = Phrase(dependent.start, dependent.verb_token.end, words=[verb])
    activity.marks.add("verb")
    for phrase in dependent.objects:
        if phrase.determiner == "each" or activity.of is not None:
            clause.adjuncts.append(Adjunct("", phrase))
        else:
            activity.of, activity.end = phrase, phrase.end
    clause.adjuncts.append(Adjunct("aim" if dependent.link == "to" else "doing", activity))
    clause.adjuncts.extend(dependent.adjuncts)
    clause.marks |= dependent.marks - {"passive"}
    clause.standard = clause.standard or dependent.standard
    clause.end = dependent.end
