"""A condition as the clauses that decided it, such as "your age (70) is at least 66"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple, cast

from askfirst.investigation.case import listed
from askfirst.investigation.explaining.working import Unwritable, Working
from askfirst.language import agreeing, is_english, tr, tr_n
from askfirst.problem import Const, Expr, Number, Op, Ref, Undefined, intervals
from askfirst.problem.display import money, show
from askfirst.problem.expressions import children
from askfirst.problem.operators import COMPARISONS, MIRRORED
from askfirst.problem.phrases import (
    as_subject,
    asserted,
    contracted,
    definite,
    in_a_sentence,
    in_brackets,
    in_quotes,
    is_limit,
    number_of,
    with_figure,
)
from askfirst.problem.shapes import position
from askfirst.problem.values import is_number
from askfirst.reasoning.replay import Open

_DENIED = {"eq": "ne", "ne": "eq", "lt": "ge", "le": "gt", "gt": "le", "ge": "lt"}
_STRICT = {"le": "lt", "ge": "gt"}
_ORDERINGS = ("lt", "le", "gt", "ge")
_RELATIONS = {
    "eq": (agreeing("{limit}"),),
    "ne": (agreeing("not {limit}"),),
    "lt": (agreeing("under {limit}"), agreeing("before {limit}")),
    "le": (agreeing("not over {limit}"), agreeing("on or before {limit}")),
    "gt": (agreeing("over {limit}"), agreeing("after {limit}")),
    "ge": (agreeing("at least {limit}"), agreeing("on or after {limit}")),
}
"""How each comparison is said of numbers, and of dates."""
_DAYS = {
    "weekday": (agreeing("on a weekend"), agreeing("on a weekday")),
    "holiday": (agreeing("not a holiday"), agreeing("a holiday")),
}
"""How each test of a business day is said when it fails, and when it holds."""
MAX_GROUNDS = 6
FEW_GROUNDS = 2
"""A rule that is shown with its range is said to rest on some facts only if they are this few."""


class Clause(NamedTuple):
    """One thing that is so: its subject and verb, and the rest."""

    subject: str
    rest: str = ""
    limit: tuple[bool, Number, bool] | None = None
    """For a comparison with a constant: whether that is a lower limit, where, and if strictly."""
    compares: bool = False
    rule: str | None = None
    """The rule whose value it gives, if that rule's own clauses could stand in its place."""
    of_money: bool = False
    name: str | None = None
    """The fact or rule that is its subject."""
    minor: bool = False
    """It goes without saying, if anything else is said."""
    contrasts: bool = False
    """It also says which value was wanted."""
    truth: tuple[str, bool] | None = None
    """A yes/no label that is no sentence, and its value."""

    @property
    def text(self) -> str:
        """The clause, for the middle of a sentence."""
        if self.truth:
            label, held = self.truth
            return (
                tr("“{label}” is yes", label=label) if held else tr("“{label}” is no", label=label)
            )
        return f"{self.subject} {self.rest}" if self.rest else self.subject


class Clauses:
    """Words the conditions of one step."""

    def __init__(self, working: Working) -> None:
        self._working = working
        self._values = working.values
        self._done = 0

    def beside(self) -> list[Clause]:
        """The conditions that chose the working's branches, and what its unknowns rest on."""
        working, found = self._working, []
        in_sum, working.unknown = working.unknown, []
        while self._done < len(working.tests):
            self._done += 1
            found += self.of(*working.tests[self._done - 1], contrast=False)
        for each in (*in_sum, *working.unknown):
            found += self.sources(each)
        return found

    def of(self, expr: Expr, held: bool, *, contrast: bool = True) -> list[Clause]:
        """Why a condition held or failed. With `contrast`, a failed match says what was wanted."""
        working = self._working
        while type(expr) is Op and expr.name == "not":
            expr, held = expr.args[0], not held
        if expr in self._values.case.presence:
            assert isinstance(expr, Op)
            return [each._replace(minor=True) for each in self.sources(expr.args[0])]
        working.spend()
        try:
            expr = working.taken(expr)
            if isinstance(expr, Const):
                return []
            if isinstance(expr, Ref):
                return self._named(expr, held)
            assert isinstance(expr, Op)
            if expr.name == "not":
                return self.of(expr, held, contrast=contrast)
            if expr.name in ("and", "or"):
                parts = self._deciding(expr, held)
                return [each for part in parts for each in self.of(part, held, contrast=contrast)]
            if expr.role in _DAYS:
                return self._day(expr, _DAYS[expr.role][held])
            if expr.name in ("eq", "in"):
                return self._match(expr, held, contrast=contrast)
            if expr.name in _DENIED:
                return self._comparison(expr.name if held else _DENIED[expr.name], *expr.args)
        except Unwritable:
            working.spend()
            self._values.gaps += filter(self._compares, self._values.replay.parts(expr))
        return self.sources(expr)

    def _compares(self, expr: Expr) -> bool:
        """Whether a comparison that is still open lies within."""
        opened = self._values.replay.open_nodes(expr)
        return any(type(node) is Op and node.name in _ORDERINGS for node, _ in opened)

    def _deciding(self, expr: Op, held: bool) -> Sequence[Expr]:
        """All the operands if it took them all, and otherwise one that was enough."""
        if held is (expr.name == "and"):
            return expr.args
        values = self._values
        enough = [arg for arg in expr.args if values.replay(arg) is held]
        enough = enough or [arg for arg in expr.args if values(arg) is held]
        if enough:
            return [next((arg for arg in enough if _is_match(arg) and not held), enough[0])]
        doubtful = [arg for arg in expr.args if isinstance(values(arg), Open)]
        if len(doubtful) != 1:
            raise Unwritable
        return doubtful

    def _named(self, ref: Ref, held: bool) -> list[Clause]:
        values = self._values
        definition = values.case.problem.definitions.get(ref.name)
        if definition and ref.name not in values.steps:
            return self.of(definition.expr, held)
        label = values.label(ref.name)
        values.mentioned.append(ref.name)
        rule = ref.name if definition else None
        if statement := asserted(label, held):
            return [Clause(statement, rule=rule)]
        if definition and is_english() and label.endswith(" test"):
            return [Clause(f"{definite(label)} is", "met" if held else "not met", rule=rule)]
        written = values.label(ref.name, as_written=True)
        return [Clause(in_quotes(written), show(held), rule=rule, truth=(written, held))]

    def sources(self, expr: Expr) -> list[Clause]:
        """The values that an expression came from, a clause each."""
        return [clause for ref in self._values.sources(expr) for clause in self.value(ref)]

    def value(self, ref: Ref) -> list[Clause]:
        """That a name has its value."""
        value = self._values(ref)
        if isinstance(value, bool) and not self._values.case.is_hidden(ref.name):
            return self._named(ref, value)
        label, figure = self._working.named(ref)
        label = in_quotes(label or "") if type(value) is bool else as_subject(label or "", value)
        if isinstance(value, str | tuple) and figure and figure[:1].isalpha():
            figure = in_quotes(figure) if " " in figure else figure
        figure = figure and in_a_sentence(figure, value)
        rule = ref.name if isinstance(value, str) and ref.name in self._values.steps else None
        return (
            [Clause(_is(label, number_of(label)), figure, rule=rule, name=ref.name)]
            if figure
            else []
        )

    def _day(self, test: Op, kind: str) -> list[Clause]:
        """What kind of day a date is."""
        day = children(test.args[0])[0] if test.role == "weekday" else test.args[0]
        subject, n = self._side(self._working.reduced(day, None), None)
        rest = tr_n(kind, kind, n) + self._grounds()
        return [Clause(_compared(subject, n), rest, compares=True)]

    def _match(self, expr: Op, held: bool, *, contrast: bool) -> list[Clause]:
        working, values = self._working, self._values
        unit = values.unit(expr.args[0]) or values.unit(expr.args[1])
        subject, wanted = (working.reduced(arg, unit) for arg in expr.args)
        if type(subject) is Const:
            subject, wanted = wanted, subject
        if type(subject) is Const:
            return []
        if type(subject) is Ref and type(wanted) is Const and not isinstance(values(subject), Open):
            if not values.label(subject.name):
                return self.sources(expr)
            found = self.value(subject)
            sought = wanted.value if expr.name == "eq" and subject not in values.same else None
            if held or not contrast or sought is None or isinstance(sought, bool | Undefined):
                return found
            other = values.case.shown(subject.name, sought)
            other = in_quotes(other) if isinstance(sought, str | tuple) and " " in other else other
            return [
                found[0]._replace(
                    rest=tr("{value}, not {other}", value=found[0].rest, other=other),
                    contrasts=True,
                )
            ]
        results = [values(subject), values(wanted)]
        if (
            expr.name == "in"
            or not contrast
            or any(not (is_number(r) or isinstance(r, Open | date)) for r in results)
        ):
            return self.sources(expr)
        with working.telling_apart(results[0], results[1], unit):
            (one, n), (other, _) = self._side(subject, unit), self._side(wanted, unit, last=True)
        rest = _related("eq" if held else "ne", n, other, dated=False) + self._grounds()
        return [Clause(_compared(one, n), rest, compares=True)]

    def _comparison(self, relation: str, left: Expr, right: Expr) -> list[Clause]:
        working, values = self._working, self._values
        unit = values.unit(left) or values.unit(right)
        left, right = working.reduced(left, unit), working.reduced(right, unit)
        if type(left) is Const and not (type(right) is Const and right.label):
            left, right, relation = right, left, MIRRORED[relation]
        one, other = values(left), values(right)
        if type(left) is type(right) is Const and not (left.label or right.label):
            return []
        if not all(is_number(each) or isinstance(each, Open | date) for each in (one, other)):
            raise Unwritable
        at, signs = None, COMPARISONS[relation]
        if type(right) is Const and (is_number(other) or type(other) is date):
            at = (1 in signs, position(other), 0 not in signs)
        if end := self._telling_end(signs, left, right):
            one, other = values.span(left)[end > 0], values.span(right)[end < 0]
        if type(right) is not Const or right.label:
            known = not isinstance(one, Open) and not isinstance(other, Open)
            relation = _STRICT.get(relation, relation) if known and one != other else relation
        elif type(left) is Ref and values(left) == other == 0 and values.label(left.name):
            return self.value(left)
        facts = (values.case.problem.variables.get(s.name) for s in (left, right) if type(s) is Ref)
        dated = any(each and each.type == "date" for each in facts)
        dated = dated or isinstance(one, date) or isinstance(other, date)
        with working.telling_apart(one, other, unit):
            subject, n = self._side(left, unit, end=end)
            limit, _ = self._side(right, unit, end=-end, last=True)
        bound = values.bounds.get(left.name) if type(left) is Ref else None
        if bound and type(left) is Ref and values(right) in (bound.low, bound.high):
            subject = as_subject(values.label(left.name))  # The user said only the limit.
        grounds = self._grounds([left] if end else [])
        return [
            Clause(
                _compared(subject, n),
                _related(relation, n, limit, dated=dated) + grounds,
                at,
                compares=True,
                of_money=money(unit) is not None,
                name=left.name if type(left) is Ref else None,
            )
        ]

    def _telling_end(self, signs: frozenset[int], left: Expr, right: Expr) -> int:
        """The end of the left side's range that shows a comparison to hold; 0 if none does."""
        values = self._values
        unknown = [each for each in (left, right) if isinstance(values(each), Open)]
        if not unknown:
            return 0
        shown = intervals.orders(values.span(left), values.span(right)) <= signs
        if right in unknown or not shown:
            values.gaps += (values.same.get(each, each) for each in unknown)
        return (-1 if 1 in signs else 1) if shown else 0

    def _side(
        self, expr: Expr, unit: str | None, *, end: int = 0, last: bool = False
    ) -> tuple[str, int]:
        """One side of a comparison, and its `number_of`. If it is not known, `end` of its range."""
        working = self._working
        if isinstance(expr, Op):
            return working.total(expr, unit), 1
        label, figure = working.named(expr)
        if label is None:
            return in_a_sentence(figure or "", self._values(expr)), 1
        if figure is None and end:
            figure = working.reach(expr, end=end)
        elif figure is None and expr not in working.unknown:
            working.unknown.append(cast(Ref, expr))
        if not label:
            if figure is None:
                raise Unwritable
            form = tr("a limit of {figure}") if last else tr("a figure of {figure}")
            return form.format(figure=figure), 1
        if last and figure and not figure[0].isalpha() and not is_english():
            return f"{in_a_sentence(figure, self._values(expr))} {in_brackets(label)}", 1
        label = as_subject(label, self._values(expr))
        label = definite(label) if last or is_limit(label) else label
        if figure is None:
            return label, number_of(label)
        is_money = (
            not isinstance(self._values(expr), Open) and money(self._values.unit(expr)) is not None
        )
        return with_figure(label, figure, money=is_money), number_of(label)

    def _grounds(self, ranged: Sequence[Expr] = ()) -> str:
        """What the rules rest on that have just been named without a value, or with a range."""
        unknown, values = self._working.unknown, self._values
        for each in ranged:
            is_rule = type(each) is Ref and each.name in values.case.problem.definitions
            if is_rule and isinstance(values(each), Open):
                unknown += [cast(Ref, each)] * (len(values.sources(each)) <= FEW_GROUNDS)
        sources = {each.name: each for ref in unknown for each in values.sources(ref)}
        unknown.clear()
        figures = [ref for ref in sources.values() if not isinstance(values(ref), bool | str)]
        texts = [self._side(ref, None)[0] for ref in figures or sources.values()]
        return ", " + tr("given {facts}", facts=listed(texts, most=MAX_GROUNDS)) if texts else ""


def _is(label: str, n: int) -> str:
    return tr_n("{label} is", "{label} are", n, label=label)


def _compared(subject: str, n: int) -> str:
    """A comparison's subject. A translation may leave the verb to `_related`."""
    return tr_n("{subject} is", "{subject} are", n, subject=subject)


def _related(relation: str, n: int, limit: str, *, dated: bool) -> str:
    """What follows `_compared`. The count is for languages in which it agrees with the subject."""
    message = _RELATIONS[relation][dated]
    return contracted(tr_n(message, message, n, limit=limit))


def _is_match(expr: Expr) -> bool:
    return isinstance(expr, Op) and expr.name in ("eq", "in")


def joined(clauses: list[str], *, most: int = 12) -> str:
    """Clauses as a list, with semicolons if any has a comma or an "and" of its own."""
    conjunction = listed(["", ""])
    if not any(", " in each or conjunction in each for each in clauses):
        return listed(clauses, most=most)
    more = [tr("and {count} more", count=len(clauses) - most + 1)] if len(clauses) > most else []
    return tr("; ").join([*clauses[: most - len(more)], *more])


def merged(clauses: Sequence[Clause]) -> list[Clause]:
    """The clauses, with those that compare one subject made one, of its tightest limits."""
    groups: dict[tuple[str, bool], list[Clause]] = {}
    clauses = [each for each in clauses if not each.minor] or clauses
    compared = {each.name for each in clauses if each.compares and each.name}
    for clause in clauses:
        if clause.name in compared and not clause.compares and not clause.contrasts:
            continue
        groups.setdefault((clause.subject, clause.compares), []).append(clause)
    return [each for group in groups.values() for each in _merged(list(dict.fromkeys(group)))]


def _merged(group: list[Clause]) -> Iterator[Clause]:
    if len(group) == 1:
        yield group[0]
        return
    if not group[0].compares:
        longest = max(group, key=lambda clause: len(clause.rest))
        yield longest
        yield from (each for each in group if not longest.rest.startswith(each.rest))
        return
    limits = [(each.limit, each.rest) for each in group if each.limit]
    lower = max(((at, strict, rest) for (low, at, strict), rest in limits if low), default=None)
    upper = max(
        ((-at, strict, rest) for (low, at, strict), rest in limits if not low), default=None
    )
    rests = [end[2] for end in (lower, upper) if end] + [
        each.rest for each in group if not each.limit
    ]
    yield group[0]._replace(rest=listed(rests), limit=None)
