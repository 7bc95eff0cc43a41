"""The English of arithmetic.

A meaning is a Term. "Times" binds tighter than "plus", as in written arithmetic. Where English has
no such rule ("the sum of a number and 5 divided by 2") the grammar gives every reading.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeAlias

from askfirst.readers.english.puzzles.chart import Grammar, Rules, Word

Term: TypeAlias = tuple[Any, ...]
"""An operator and its operands; ("number", value); ("the", which unknown); or ("all", group)."""

RESULT: Term = ("result",)
"""What the steps before this one have made."""

_NOUN = "number|integer"
_NOUNS = "numbers|integers"
_OUTCOME = "result|answer|sum|difference|product|quotient|total"
_IS = "is|was|equals|gives|yields|makes|="
_WHO = "i|you|we"


def _number(word: Word) -> Term:
    worded = "/" in word.text or not word.text[-1].isdigit()
    part = word.value is not None and word.value.denominator > 1
    return ("fraction" if worded and part else "number", word.value)


def _the(which: str) -> Callable[[], Term]:
    return lambda: ("the", which)


def _op(name: str) -> Callable[..., Term]:
    return lambda *operands: (name, *operands)


def _reversed(name: str) -> Callable[[Term, Term], Term]:
    return lambda right, left: (name, left, right)


def _change(name: str) -> Callable[[Term, Term], Term | None]:
    """Not with a bare fraction: "increased by a third" may mean by a third of itself."""
    return lambda whole, change: None if change[0] == "fraction" else (name, whole, change)


def _than(name: str) -> Callable[[Term, Term], Term | None]:
    return lambda change, whole: _change(name)(whole, change)


def _same(meaning: Any) -> Any:
    return meaning


def _part_of(word: Word, whole: Term) -> Term | None:
    """Not with a whole number: "3 of a number" is no multiple."""
    return ("mul", _number(word), whole) if Fraction(word.value or 0).denominator > 1 else None


def _times(factor: int) -> Callable[[Term], Term]:
    return lambda term: ("mul", ("number", factor), term)


def _product(left: Term, right: Term) -> Term | None:
    """In "the sum of 4 and 3 times a number", nobody means 7 times it."""
    listed = left[0] in ("add", "difference") and all(part[0] == "number" for part in left[1:])
    return None if listed and right[0] == "the" else ("mul", left, right)


def _multiple_of_change(name: str) -> Callable[[Term, Term], Term | None]:
    """The reading of "3 times a number increased by 2" in which the increase comes first."""

    def read(multiple: Term, change: Term) -> Term | None:
        if multiple[0] != "mul" or len(multiple) != 3 or multiple[2][0] != "the":
            return None
        changed = _change(name)(multiple[2], change)
        return changed and ("mul", multiple[1], changed)

    return read


def _percent(share: Term, whole: Term) -> Term:
    return ("mul", ("div", share, ("number", 100)), whole)


def _square(term: Term) -> Term | None:
    """Not of a negative or a fraction as written, whose sign or top alone may be meant."""
    doubtful = term[0] == "fraction" or (term[0] == "number" and term[1] < 0)
    return None if doubtful else ("mul", term, term)


def _group(kind: str) -> Callable[[Word], Term]:
    return lambda count: (("all", count.value, kind),)


def _then(so_far: Term, step: Term) -> Term:
    """The step, applied to what came before it."""
    if step == RESULT:
        return so_far
    return tuple(_then(so_far, part) if isinstance(part, tuple) else part for part in step)


def _fact(left: Term, right: Term) -> Term:
    return (("eq", left, right),)


def _ask(*terms: Term) -> Term:
    return (("ask", *terms),)


_TERMS: Rules = {
    "Unknown": {
        f"a|an|some certain|unknown? {_NOUN}": _the("a"),
        f"the|that|this|my same|original? {_NOUN}": _the("it"),
        "itself": _the("it"),
        f"what|which {_NOUN}": _the("what"),
        f"the value of the|this|that {_NOUN}": _the("it"),
        f"one {_NOUN}": _the("one"),
        f"one of them|the|these {_NOUNS}?": _the("one"),
        f"another {_NOUN}?": _the("other"),
        f"the other {_NOUN}?": _the("other"),
        f"the Rank one|{_NOUN}?": _same,
        f"the Rank {_NOUN}? of Numbers": lambda rank, group: (*rank, *group),
    },
    "Asked": {f"what {_NOUN}?": _the("what")},
    "Rank": {
        "larger|largest|greater|greatest|bigger|biggest": _the("largest"),
        "smaller|smallest|lesser|least": _the("smallest"),
        **{word: _the(word) for word in ("first", "second", "third", "middle")},
    },
    "Numbers": {
        f"the|these? # {_NOUNS}": _group("any"),
        f"the|these? # consecutive {_NOUNS}": _group("consecutive"),
        f"the|these? # consecutive even {_NOUNS}": _group("even"),
        f"the|these? # consecutive odd {_NOUNS}": _group("odd"),
        f"the|these|both {_NOUNS}": lambda: (("all", None, "any"),),
        "them": lambda: (("all", None, "any"),),
    },
    "List": {
        "Numbers": _same,
        "Sum ,? and Sum": lambda first, second: (first, second),
        "Atom , List": lambda first, rest: (first, *rest),
    },
    "Atom": {
        "#": _number,
        "negative #": lambda word: ("neg", _number(word)),
        "Unknown": _same,
        "( Sum )": lambda term: ("bracket", term),
        "Atom squared": _square,
        "the square of Atom": lambda term: ("mul", term, term),
        "the? sum|total of List": lambda terms: ("add", *terms),
        "the? product of List": lambda terms: ("mul", *terms),
        "the? average|mean of List": lambda terms: ("mean", *terms),
        "the? difference of|between List": lambda terms: ("difference", *terms),
        "the? quotient of Sum and Sum": _op("quotient"),
        "their sum|total": lambda: ("add", ("all", None, "any")),
        "their product": lambda: ("mul", ("all", None, "any")),
        "their average|mean": lambda: ("mean", ("all", None, "any")),
        "their difference": lambda: ("difference", ("all", None, "any")),
    },
    "Multiple": {
        "Atom": _same,
        "its double": lambda: _times(2)(("the", "it")),
        "its #": lambda word: _part_of(word, ("the", "it")),
        "twice|double Multiple": _times(2),
        "thrice|triple Multiple": _times(3),
        "# of Multiple": _part_of,
        "# Definite": _part_of,
        "# %|percent of Multiple": lambda word, whole: _percent(_number(word), whole),
        "what percent|percentage of Multiple": lambda whole: _percent(("the", "percent"), whole),
        "# times as large|big|much|great as Multiple": lambda n, term: ("mul", _number(n), term),
        "twice as large|big|much|great as Multiple": _times(2),
    },
    "Definite": {
        f"the same|original? {_NOUN}": _the("it"),
        f"a certain? {_NOUN}": _the("a"),
        "the sum of List": lambda terms: ("add", *terms),
        "the product of List": lambda terms: ("mul", *terms),
    },
    "Product": {
        "Multiple": _same,
        "Product times|×|*|x Multiple": _product,
        "Product multiplied by Multiple": _op("mul"),
        "Product ÷|/ Multiple": _op("div"),
        "Product divided by Multiple": _op("div"),
    },
    "Sum": {
        "Product": _same,
        "Sum plus|+ Product": _op("add"),
        "Sum minus|less|-|− Product": _op("sub"),
        "Sum added to|with Product": _op("add"),
        "Sum increased by Product": _change("add"),
        "Sum decreased|diminished|reduced by Product": _change("sub"),
        "Product increased by Multiple": _multiple_of_change("add"),
        "Product decreased|diminished|reduced by Multiple": _multiple_of_change("sub"),
        "Product subtracted from Sum": _reversed("sub"),
        "Product more|greater|larger|bigger than Sum": _than("add"),
        "Product less|fewer|smaller than Sum": _than("sub"),
        "Sum multiplied by Multiple": _op("mul"),
        "Sum divided by Multiple": _op("div"),
    },
    # A comma closes all that stands before it.
    "Amount": {"Sum": _same, "Amount , Continuation": _then},
    "Continuation": {
        "Passive": _same,
        "plus Product": lambda term: ("add", RESULT, term),
        "minus|less Product": lambda term: ("sub", RESULT, term),
    },
}

_PROCESSES: Rules = {
    "Passive": {
        "increased by Sum": lambda term: _change("add")(RESULT, term),
        "decreased|diminished|reduced by Sum": lambda term: _change("sub")(RESULT, term),
        "added to Sum": lambda term: ("add", RESULT, term),
        "subtracted|taken away? from Sum": lambda term: ("sub", term, RESULT),
        "multiplied by Sum": lambda term: ("mul", RESULT, term),
        "divided by Sum": lambda term: ("div", RESULT, term),
        "doubled": lambda: _times(2)(RESULT),
        "tripled": lambda: _times(3)(RESULT),
        "halved": lambda: ("div", RESULT, ("number", 2)),
    },
    "Doing": {
        "adding Sum to Sum": _op("add"),
        "subtracting Sum from Sum": _reversed("sub"),
        "multiplying Sum by Multiple": _op("mul"),
        "dividing Sum by Multiple": _op("div"),
    },
    "Result": {f"the|this|that {_OUTCOME}": lambda: RESULT, "it|that|this": lambda: RESULT},
    "Active": {
        "add Multiple": lambda term: ("add", RESULT, term),
        "add Sum to Result": _reversed("add"),
        "subtract|take away? Multiple": lambda term: ("sub", RESULT, term),
        "subtract|take away? Sum from Result": _reversed("sub"),
        "multiply by Multiple": lambda term: ("mul", RESULT, term),
        "multiply Result by Multiple": _op("mul"),
        "divide by Multiple": lambda term: ("div", RESULT, term),
        "divide Result by Multiple": _op("div"),
        "double Result": _times(2),
        "triple Result": _times(3),
        "halve Result": lambda term: ("div", term, ("number", 2)),
    },
    "Step": {
        "Passive": _same,
        f"the|this|that {_OUTCOME} is then? Passive": _same,
        "Sum is then? added to Result": _reversed("add"),
        "Sum is then? subtracted from Result": _reversed("sub"),
        f"{_WHO}? then? Active": _same,
    },
    "Process": {
        "Sum is Passive": _then,
        f"{_WHO}? think of Unknown": _same,
        "i am thinking of Unknown": _same,
        f"{_WHO}? add Sum to Sum": _op("add"),
        f"{_WHO}? subtract Sum from Sum": _reversed("sub"),
        f"{_WHO}? multiply Sum by Multiple": _op("mul"),
        f"{_WHO}? divide Sum by Multiple": _op("div"),
        f"{_WHO}? double Unknown": _times(2),
        "Process , if|when? Step": _then,
        "Process ,? and|then then? Step": _then,
    },
}

_SENTENCES: Rules = {
    "Value": {
        "Amount": _same,
        "equal to Amount": _same,
        "the same result? as Amount": _same,
        "the same result? as if|when Process": _same,
    },
    "Fact": {
        f"Amount ,? {_IS} Value": _fact,
        "Amount ,? results in Amount": _fact,
        f"Doing {_IS} Value": _fact,
        "Doing results in Amount": _fact,
        "the result of Doing is Value": _fact,
        "if|when Process ,? it becomes Amount": _fact,
        "Asked must|should be added to Sum to get|make Sum": lambda n, to, get: _fact(
            ("add", to, n), get
        ),
        "Asked must|should be subtracted from Sum to get Sum": lambda n, of, get: _fact(
            ("sub", of, n), get
        ),
        "Sum exceeds Sum by Sum": lambda left, right, by: _fact(left, ("add", right, by)),
        f"if|when? Process ,? and|then? the|my {_OUTCOME} {_IS} Value": _fact,
        f"if|when? Process ,? and|then? {_WHO} get Value": _fact,
        "Numbers add|sum up? to Sum": lambda group, total: _fact(("add", *group), total),
        "Numbers differ by Sum": lambda group, gap: _fact(("difference", *group), gap),
        "Numbers have a sum of Sum": lambda group, total: _fact(("add", *group), total),
    },
    "Facts": {
        "Fact": _same,
        "Fact ,? and Facts": lambda fact, rest: fact + rest,
    },
    "Question": {
        "what|how much? is|was Sum": _ask,
        "find|calculate|compute|evaluate|determine Sum": _ask,
        "what is the remainder when Atom is divided by Atom": lambda a, b: _ask(("mod", a, b)),
        "add List": lambda terms: _ask(("add", *terms)),
        "subtract Atom from Atom": lambda part, whole: _ask(("sub", whole, part)),
        "multiply Atom by Atom": lambda left, right: _ask(("mul", left, right)),
        "Sum =": _ask,
        "what are Numbers": lambda group: _ask(*group),
        "find|determine Numbers": lambda group: _ask(*group),
        f"what {_NOUN} am|was i thinking of": lambda: _ask(("the", "it")),
        f"what {_NOUN} did i think of": lambda: _ask(("the", "it")),
    },
    "Sentence": {
        "if? Facts": _same,
        "Question": _same,
        "if? Facts , then? Question": lambda facts, question: facts + question,
        "Question ,? if Facts": lambda question, facts: facts + question,
        "find Unknown so|such that Facts": lambda n, facts: facts + _ask(n),
        f"find Unknown that|which {_IS} Value": lambda n, value: _fact(n, value) + _ask(n),
        "find Numbers whose sum is Sum": lambda ns, total: _fact(("add", *ns), total) + _ask(*ns),
    },
}

GRAMMAR = Grammar({**_TERMS, **_PROCESSES, **_SENTENCES})
