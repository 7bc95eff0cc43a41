"""Checks that the words around the numbers change nothing."""

from __future__ import annotations

from itertools import pairwise

from askfirst.readers.english.two_kinds import vocabulary as words
from askfirst.readers.english.two_kinds.clauses import Clause
from askfirst.readers.english.two_kinds.dealings import check_one_dealing
from askfirst.readers.english.two_kinds.kinds import Pair
from askfirst.readers.english.two_kinds.phrases import Phrase, Single, require
from askfirst.readers.english.two_kinds.totals import Totals, counts_items, is_narrowed
from askfirst.readers.english.words.lexicon import DATES, NAMES, PERIODS, SEQUENCE

_HARMLESS_MARKS = frozenset({"'s", "-"})


def audit(pair: Pair, totals: Totals, clauses: list[Clause]) -> None:
    """Give the reading up if the story says anything that bears on the counts and is not in it."""
    rated = [rate.clause for rate in pair.rates if not rate.sized]
    questions = [clause for clause in clauses if clause.asks]
    comparing = [clause for clause in clauses if clause.compares]
    told = [clause for clause in clauses if clause not in (*rated, *questions, *comparing)]
    _check_no_change(clauses)
    _check_nothing_follows(pair, totals, told)
    _check_kinds_go_together(pair, told)
    _check_no_third_kind(pair, clauses)
    _check_nothing_else_counted(pair, totals, told)
    _check_one_occasion(pair, totals, [*told, *comparing, *questions])
    _check_questions_add_nothing(pair, questions, [*told, *comparing, *rated])
    check_one_dealing(pair, totals, questions)
    if comparing:
        require(pair.sure and totals.worth and not totals.count)
    elif totals.count and totals.worth:
        require((pair.sure and totals.sure) or _comes_out_whole(pair, totals))
    else:
        require(pair.sure and totals.sure)
        _check_worth_covers_both(pair, totals, questions)


def _check_worth_covers_both(pair: Pair, totals: Totals, questions: list[Clause]) -> None:
    """With no count, the story could be asking how many of one kind the worth would come to."""
    if totals.worth is None:
        return
    if not words.AIMING & totals.worth.clause.cues or "each" not in questions[0].cues:
        require(not any(words.MODALS & question.cues for question in questions))
    if pair.rates and pair.unit not in words.MONEY_UNITS and pair.unit != "point":
        clause = totals.worth.clause
        subject = [word for phrase in totals.worth.before for word in phrase.words]
        summed = clause.cues & (words.IN_ALL | {"capacity"})
        require(summed or any(counts_items(word, pair) for word in subject))


def _check_nothing_follows(pair: Pair, totals: Totals, told: list[Clause]) -> None:
    """Once a total is given, no later sentence without a number has anything happen."""
    numbered = {amount.clause.sentence for amount in (*totals.stated, *pair.rates)}
    numbered |= {c.sentence for c in told if any(p.head in words.SORTS for p in c.phrases)}
    first = min(amount.clause.sentence for amount in totals.stated)
    for clause in told:
        if clause.sentence > first and clause.sentence not in numbered:
            both = len(pair.named_in(clause.phrases)) == 2 and pair.rates
            require(both or words.METHOD & clause.cues or words.STATES.issuperset(clause.verbs))


def _check_nothing_else_counted(pair: Pair, totals: Totals, told: list[Clause]) -> None:
    """No other sort of the item is named, and no other thing is joined to their count."""
    sorts = {kind.name.phrase.head for kind in pair.kinds if kind.name.phrase} & pair.items
    for phrase in (phrase for clause in told for phrase in clause.phrases):
        require(
            phrase.head not in sorts or pair.named_in([phrase]) or not is_narrowed(phrase, pair)
        )
    for clause, following in pairwise(told):
        first = following.pieces[0]
        ends = totals.count is not None and clause.pieces[-1] is totals.count.phrase
        if ends and following.link == "and" and isinstance(first, Phrase) and not first.number:
            named = (words.FRAMES | words.TAKINGS) & set(first.words)
            require(named or (clause.verbs and following.verbs and first.determiner != "some"))


def _check_no_change(clauses: list[Clause]) -> None:
    for clause in clauses:
        changes = words.CHANGES.intersection(clause.verbs)
        require(not changes or (changes == {"give"} and clause.cues & {"test", "quiz", "exam"}))
        marks = [
            p for p in clause.pieces if isinstance(p, Single) and p.token.word.closed == "mark"
        ]
        require(all(mark.text in _HARMLESS_MARKS for mark in marks))


def _check_kinds_go_together(pair: Pair, told: list[Clause]) -> None:
    """Outside the rates, no sentence speaks of one kind alone, or of "each" or "the rest"."""
    for sentence in {clause.sentence for clause in told}:
        clauses = [clause for clause in told if clause.sentence == sentence]
        named = pair.named_in([phrase for clause in clauses for phrase in clause.phrases])
        require(len(named) != 1)
        for clause in clauses:
            sorts = bool(named) and "each" in clause.cues and clause.verbs == ["be"]
            require(sorts or not any(_is_single(phrase, pair) for phrase in clause.phrases))
            rates = any(rate.clause is clause for rate in pair.rates)
            require(sorts or rates or not words.EACH & clause.cues)
            require(named or not clause.cues & (words.PARTITIVES - {"one", "some"}))
            require(named or "also" not in clause.cues)
            require("average" not in clause.cues)


def _is_single(phrase: Phrase, pair: Pair) -> bool:
    """Whether it counts one of a kind, as "a bag" does."""
    nouns = pair.items.union(*(kind.name.words for kind in pair.kinds))
    named = phrase.head in nouns and pair.named_in([phrase])
    return bool(named) and not phrase.number and phrase.determiner in ("a", "an", "one")


def _check_no_third_kind(pair: Pair, clauses: list[Clause]) -> None:
    """Wherever a kind is listed, the list holds the two of them and no more."""
    for clause in clauses:
        for phrase in clause.phrases:
            partner = phrase.partner
            if partner and partner.head != "number" and (named := pair.named_in([phrase, partner])):
                require(len(named) == 2 and partner.partner is None)
    for clause, following in pairwise(clauses):
        last, first = clause.pieces[-1], following.pieces[0]
        if clause.sentence == following.sentence and isinstance(last, Phrase):
            listed = isinstance(first, Phrase) and not first.number and not first.preposition
            if listed and isinstance(first, Phrase) and (first.partner or not following.verbs):
                rated = any(rate.clause is following for rate in pair.rates)
                around = [last, first, first.partner or first]
                require(rated or last.number or not pair.named_in(around))


def _check_one_occasion(pair: Pair, totals: Totals, clauses: list[Clause]) -> None:
    """The totals and the questions are about the same people at the same time."""
    sentences = {amount.clause.sentence for amount in totals.stated}
    phrases = [
        phrase
        for clause in clauses
        if clause.asks or clause.compares or clause.sentence in sentences
        for phrase in clause.phrases
        if not pair.named_in([phrase]) and not phrase.number
    ]
    times = {tuple(phrase.words) for phrase in phrases if _is_time(phrase)}
    dated = {time for time in times if not DATES.isdisjoint(time) or SEQUENCE.intersection(time)}
    require(len(dated) <= 1 and len({time[-1] for time in times - dated}) <= 1)
    people = {
        phrase.tokens[0].text
        for phrase in phrases
        if phrase.tokens and phrase.tokens[0].name and not phrase.preposition
        if phrase.tokens[0].text in NAMES or len(phrase.tokens) == 1
        if not (phrase.determiner or _is_time(phrase))
    }
    require(len(people) <= 1)


def _is_time(phrase: Phrase) -> bool:
    return phrase.head in PERIODS or phrase.head in DATES


def _check_questions_add_nothing(pair: Pair, questions: list[Clause], story: list[Clause]) -> None:
    said = {cue for clause in story for cue in clause.cues}
    said |= {word for kind in pair.kinds for word in kind.name.words} | pair.items
    said |= {"long"} if pair.holder else set()
    known = said | words.PRESENCE | words.SORTS | words.PRICING | words.CORRECT | words.VENUES
    for question in questions:
        require(all(verb in known or _scores(verb, pair) for verb in question.verbs))
        for phrase in question.phrases:
            new = [w for w in phrase.words if w not in known and w[0] != "#"]
            require(phrase.number or all(counts_items(word, pair) for word in new))


def _scores(verb: str, pair: Pair) -> bool:
    return pair.unit == "point" and verb in words.ACHIEVING


def _comes_out_whole(pair: Pair, totals: Totals) -> bool:
    """Whether there is a whole number, above none, of each kind."""
    first, second = map(totals.each, pair.kinds)
    if totals.count is None or totals.worth is None or first == second:
        return False
    share = (totals.worth.value - second * totals.count.value) / (first - second)
    return share.denominator == 1 and 0 < share < totals.count.value
