"""What follows a verb: objects, adjuncts, a standard of comparison, and clauses that hang on."""

from __future__ import annotations

from askfirst.readers.english.syntax.cursor import Cursor
from askfirst.readers.english.syntax.nouns import acts_as_verb, is_finite_verb, starts_time
from askfirst.readers.english.syntax.phrases import read_group
from askfirst.readers.english.syntax.subjects import (
    read_adjunct,
    read_modifiers,
    read_offset,
    read_standard_phrase,
    read_subject,
    starts_clause,
)
from askfirst.readers.english.syntax.tokens import Token, word_token
from askfirst.readers.english.syntax.tree import Adjunct, Clause, Phrase
from askfirst.readers.english.syntax.verb_groups import (
    read_verb,
    starts_infinitive,
    starts_verb,
)
from askfirst.readers.english.words.lexicon import ADVERBS, PERIODS, Word
from askfirst.readers.english.words.measures import ATTRIBUTE_NOUNS, DEGREES, measure_of
from askfirst.readers.english.words.verbs import EFFECTS, REPORTING

MAX_DEPENDENTS = 6
"""How many clauses may hang one from another."""

_PARTICLES = frozenset({"up", "down", "out", "off", "away", "back", "home", "aside", "over", "behind"})
_TIME_LINKS = frozenset({"after", "before", "until", "since"})
_MARKS = {"left": "left", "remaining": "left", "total": "total", "each": "each", "not": "not"}
_FILLERS = frozenset({"there", "first", "next", "both", "all"})


def read_complements(cursor: Cursor, clause: Clause, found: list[Clause], depth: int = 0) -> None:
    """Read all that belongs to the verb. Clauses that hang from this one are added to `found`."""
    if depth > MAX_DEPENDENTS:
        raise cursor.stuck()
    clause.end = cursor.end
    while not cursor.done:
        if _read_mark(cursor, clause) or _read_particle(cursor, clause):
            clause.end = cursor.end
        elif _read_standard(cursor, clause, depth):
            clause.end = cursor.end
        elif _read_dependent(cursor, clause, found, depth):
            continue
        elif read_offset(cursor, clause) or _read_adjunct(cursor, clause) or _read_object(cursor, clause):
            clause.end = cursor.end
        else:
            return


def _read_mark(cursor: Cursor, clause: Clause) -> bool:
    token, following = cursor.token, cursor.peek()
    text = token.text
    before_noun = following.word.closed is None or following.text in ("of", "#")
    if text in ADVERBS:
        if text == "then" and following.word.closed != "end" and clause.objects:
            return not _opens_clause_at(cursor, 1) and _mark(cursor, clause, "later")
        if text == "left-over":
            clause.marks.add("left")
        return _mark(cursor, clause, ADVERBS[text])
    if text == "each" and following.text == "with":
        return False
    if text in _MARKS and (text in ("left", "not") or not before_noun or _ends_each(cursor)):
        return _mark(cursor, clause, _MARKS[text])
    if text in _FILLERS and not before_noun and following.word.closed in ("end", "mark", "preposition", "conjunction", "adverb", "subordinator"):
        return _mark(cursor, clause, "start" if text == "first" else "filler")
    if text in ("before", "after") and following.text in ("", ",", "and"):
        return _mark(cursor, clause, "earlier" if text == "before" else "later")
    word = token.word
    if word.adverb and word.noun is None and text not in DEGREES and not token.name:
        if not (word.adjective and before_noun):
            clause.adjuncts.append(Adjunct("how", _phrase_of([cursor.take()])))
            return True
    return False


def _ends_each(cursor: Cursor) -> bool:
    """Whether "each" closes what came before, as in "$2 each yesterday"."""
    following = cursor.peek()
    return cursor.text == "each" and following.word.noun is None and following.text != "of" and not following.word.adjective and following.text != "#"


def _mark(cursor: Cursor, clause: Clause, mark: str) -> bool:
    cursor.take()
    clause.marks.add(mark)
    return True


def _opens_clause_at(cursor: Cursor, ahead: int) -> bool:
    cursor.at += ahead
    opens = acts_as_verb(cursor) or starts_clause(cursor)
    cursor.at -= ahead
    return opens


def _phrase_of(words: list[Token]) -> Phrase:
    return Phrase(words[0].start, words[-1].end, words=words)


def _read_particle(cursor: Cursor, clause: Clause) -> bool:
    text, following = cursor.text, cursor.peek()
    if "_" in clause.verb and text != "with":
        return False
    if text == "with" and clause.verb in ("start", "begin", "end", "end_up", "start_out"):
        cursor.take()
        clause.marks.add("now" if clause.verb.startswith("end") else "start")
        clause.verb = "have"
        return True
    if text == "with" and clause.verb == "leave":
        clause.marks.add("left")
        clause.verb = "have"
        if "passive" not in clause.marks:
            clause.subject, clause.objects = (clause.objects or [None])[0], []
        clause.marks.discard("passive")
        return cursor.accept("with")
    if (clause.verb, text) in (("call", "for"), ("fill", "with")) and not clause.objects:
        clause.verb = "need" if text == "for" else "have"
        clause.marks.discard("passive")
        return cursor.accept(text)
    bare = following.word.closed in ("end", "mark", "preposition", "conjunction", "subordinator", "adverb") or following.text == "than"
    phrasal = f"{clause.verb}_{text}" in EFFECTS
    moves = EFFECTS.get(f"{clause.verb}_{text.removesuffix('to')}") == "arrive"
    if moves and text in ("on", "in", "onto", "into") and not clause.objects and following.word.closed == "determiner":
        clause.verb += f"_{text.removesuffix('to')}"
        return False
    if text in _PARTICLES:
        if text in ("over", "behind") and not bare and following.text != "than":
            return False
    elif not (phrasal and (bare or (following.text == "#" and not clause.objects))):
        return False
    if clause.verb in ("be", "have"):
        return False
    if text == "home" and not phrasal:
        return _mark(cursor, clause, "filler")
    cursor.take()
    if phrasal or (text == "down" and clause.verb in ("come", "go", "fall", "blow")) or text not in ("up", "down", "over", "behind"):
        clause.verb += f"_{text}"
    if text == "out" and following.text == "of":
        cursor.tokens[cursor.at] = word_token("from", following.start, following.end)
    return True


def _read_standard(cursor: Cursor, clause: Clause, depth: int) -> bool:
    """Read "than Tom", "than on Monday", "than he sold", "as Ann does"."""
    comparing = any("as" in phrase.marks for phrase in clause.phrases())
    if clause.standard is not None or not (cursor.text == "than" or (cursor.text == "as" and comparing)):
        return False
    cursor.take()
    standard = clause.standard = Clause(cursor.token.start)
    if cursor.text in ("those", "what") and cursor.peek().word.closed != "preposition":
        cursor.take()
        cursor.accept("that", "who")
    if cursor.text in ("do", "does", "did") and cursor.peek().word.closed != "end":
        cursor.take()
    if starts_clause(cursor, comparing=True) and cursor.peek(2).text != "who":
        read_subject(cursor, standard, "subject", comparing=True)
        read_verb(cursor, standard)
    elif cursor.token.word.closed == "auxiliary" or (acts_as_verb(cursor) and "ing" not in cursor.token.word.forms):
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
    began = cursor.at
    dependent = _open_dependent(cursor, clause)
    if dependent is None:
        cursor.at = began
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


def _open_dependent(cursor: Cursor, clause: Clause) -> Clause | None:
    token, following = cursor.token, cursor.peek()
    if token.word.closed in ("number", "pronoun", "possessive", "quantifier", "mark", "conjunction"):
        return None
    phrases = [phrase for phrase in clause.phrases() if phrase.count != "asked"]
    last = max(phrases, key=lambda phrase: phrase.end, default=None)
    noun = last if last is not None and last.end == cursor.end else None
    dependent = Clause(token.start, parent=clause, subject=clause.subject, tense=clause.tense)
    if starts_infinitive(cursor):
        cursor.take()
        dependent.link = "to"
    elif token.word.closed == "preposition" and _is_gerund(cursor, 1):
        cursor.take()
        dependent.link = "doing"
    elif token.text == "worth" and noun is not None and following.text in ("#", "total-of"):
        dependent.link, dependent.subject, dependent.verb = "that", noun, "be"
        dependent.marks |= {"worth", "total"} if noun.plural or noun.members else {"worth"}
        cursor.take()
        return dependent
    elif token.text == "each" and following.text == "with" and noun is not None:
        dependent.link, dependent.subject, dependent.verb, dependent.marks = "with", noun, "have", {"each"}
        cursor.at += 2
        return dependent
    elif token.text == "with" and following.text == "each" and noun is not None and cursor.peek(2).text in ("having", "containing", "holding"):
        cursor.at += 2
        dependent.link, dependent.subject, dependent.marks = "that", noun, {"each"}
    elif token.text == "with" and noun is not None and _holds(cursor, clause):
        dependent.link, dependent.subject, dependent.verb = "with", noun, "have"
        cursor.take()
        return dependent
    elif token.text in ("that", "which", "who") and noun is not None and _opens_relative(cursor):
        cursor.take()
        dependent.link, dependent.subject, dependent.tense = "that", noun, "present"
    elif token.word.closed is None and not token.name and (noun or clause.objects or "ing" in token.word.forms):
        if "ing" not in token.word.forms and not ("past" in token.word.forms and noun is not None):
            return None
        if not clause.objects and noun is None and following.word.noun and not token.word.mostly_verb:
            return None
        dependent.link = "doing"
        describes = "there" in clause.marks or token.word.verb in ("contain", "hold", "cost", "weigh", "measure", "total")
        if noun is not None and (describes or "ing" not in token.word.forms):
            dependent.subject = noun
    else:
        return None
    tense = dependent.tense
    participle = dependent.link == "doing" and "ing" not in cursor.token.word.forms
    read_verb(cursor, dependent)
    if dependent.link != "that":
        dependent.tense = tense
        dependent.marks.discard("ongoing")
        if dependent.verb == "total":
            dependent.marks.add("total")
        if participle and dependent.verb != "cost":
            dependent.marks.add("passive")
    return dependent


def _is_gerund(cursor: Cursor, ahead: int) -> bool:
    token, following = cursor.peek(ahead), cursor.peek(ahead + 1)
    if "ing" not in token.word.forms or token.name:
        return False
    return token.word.noun is None or following.word.closed in ("determiner", "number", "possessive", "pronoun") or token.word.mostly_verb and following.word.closed is None


def _holds(cursor: Cursor, clause: Clause) -> bool:
    """Whether "with" says what the noun before it holds, as in "boxes with 4 pens"."""
    counted = cursor.peek().text in ("#", "total-of", "some", "same")
    counted |= cursor.peek(2).text in ATTRIBUTE_NOUNS and cursor.peek(3).text == "of"
    return counted and clause.verb not in ("share", "play", "pay", "fill", "make", "split")


def _opens_relative(cursor: Cursor) -> bool:
    cursor.at += 1
    opens = starts_verb(cursor) and not (cursor.token.word.noun and not is_finite_verb(cursor.token))
    cursor.at -= 1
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


def _read_adjunct(cursor: Cursor, clause: Clause) -> bool:
    text = cursor.text
    if text in _TIME_LINKS or text == "as":
        if _opens_clause_at(cursor, 1) or "ing" in cursor.peek().word.forms:
            return False
    elif cursor.token.word.closed != "preposition" and not starts_time(cursor):
        return False
    if read_adjunct(cursor, clause, "object"):
        preposition, phrase = clause.adjuncts[-1]
        if phrase.determiner == "a" and (preposition, phrase.head) == ("at", "time"):
            occasion = Token("time", phrase.end - 4, phrase.end, Word(noun="occasion"))
            clause.adjuncts[-1] = Adjunct("per", _phrase_of([occasion]))
        elif phrase.determiner == "a" and preposition == "to" and clause.verb in ("pack", "come", "put", "fit"):
            clause.adjuncts[-1] = Adjunct("per", phrase)
        return True
    stranded = cursor.peek().word.closed in ("end", "mark", "conjunction", "preposition", "subordinator", "adverb")
    if stranded and cursor.token.word.closed == "preposition":
        clause.marks.add(f"stranded {cursor.take().text}")
        return True
    return False


def _read_object(cursor: Cursor, clause: Clause) -> bool:
    token = cursor.token
    if token.text == "that" and clause.asks and clause.verb == "be" and cursor.peek().text in ("", "altogether"):
        return _mark(cursor, clause, "total")
    if token.text == "worth" and clause.verb == "be":
        return _mark(cursor, clause, "worth")
    if token.text in ("how-many", "how-much", "how", "he", "she", "they", "we", "i"):
        return False
    said = clause.verb in REPORTING and not clause.objects
    if token.text == "that" and (clause.objects or said) and _opens_clause_at(cursor, 1):
        return False
    if token.text in ("more", "fewer", "less") and cursor.peek().text == "than" and any(p.direction for p in clause.objects):
        return _mark(cursor, clause, "filler")
    may_end = bool(clause.objects or clause.adjuncts) or said or "participle" in clause.marks
    may_end |= clause.link in ("after", "before", "when", "while", "if") and clause.subject is not None and clause.subject.quantified
    if may_end and token.text != "each" and (token.word.closed or token.name) and starts_clause(cursor):
        if token.word.closed != "number" or said or not clause.adjuncts:
            return False
    if token.text == "#" and clause.link == "doing" and clause.objects and clause.objects[-1].words and clause.objects[-1].determiner is None:
        return False
    began = cursor.at
    phrase = read_group(cursor, "object")
    if phrase is None:
        return False
    periodic = phrase.determiner in ("a", "each") and measure_of(phrase.head or "") is not None
    if phrase.value == 1 and phrase.head in PERIODS and phrase.head not in ("hour", "minute", "time") and any(p.quantified for p in clause.objects):
        clause.adjuncts.append(Adjunct("", Phrase(phrase.start, phrase.end, "that", words=phrase.words)))
    elif phrase.determiner == "each" and (clause.objects or periodic or phrase.head == "night"):
        clause.adjuncts.append(Adjunct("", phrase))
    elif phrase.determiner == "a" and _follows_number(clause, phrase) and phrase.words:
        clause.adjuncts.append(Adjunct("per", phrase))
    elif _follows_number(clause, phrase) and phrase.quantified and phrase.head != "occasion":
        cursor.at = began
        return False
    elif len(clause.objects) == 2 or (clause.adjuncts and clause.adjuncts[-1].phrase.start > clause.start and clause.objects and clause.adjuncts[-1].phrase.start > clause.objects[-1].start):
        if phrase.quantified and phrase.head != "occasion":
            cursor.at = began
            return False
        clause.adjuncts.append(Adjunct("", phrase))
    elif clause.objects and (phrase.head == "occasion" or (clause.objects[0].quantified and not phrase.quantified and phrase.determiner is None)):
        clause.adjuncts.append(Adjunct("" if phrase.quantified else "how", phrase))
    else:
        clause.objects.append(phrase)
        if phrase.head in ("number", "amount") or (phrase.of and phrase.of.head in ("number", "amount")):
            read_modifiers(cursor, clause, phrase, "object")
    return True


def _follows_number(clause: Clause, phrase: Phrase) -> bool:
    """Whether the phrase comes straight after a quantity that cannot be its receiver."""
    if any(other.count == "asked" for other in clause.objects) and phrase.determiner == "a":
        return measure_of(phrase.head or "") is not None
    verb_end = clause.verb_token.end if clause.verb_token else clause.start
    before = [other for other in clause.phrases() if other.start >= verb_end or other.count == "asked"]
    last = max(before, key=lambda other: other.end, default=None)
    if last is None or not last.quantified or last.count == "asked":
        return phrase.determiner == "a" and any(p.quantified for p in clause.objects) and measure_of(phrase.head or "") == "time"
    if phrase.determiner == "a":
        return measure_of(phrase.head or "") is not None or measure_of(last.head or "") == "money"
    return EFFECTS.get(clause.verb) != "give" and clause.verb not in ("take", "buy", "make")
