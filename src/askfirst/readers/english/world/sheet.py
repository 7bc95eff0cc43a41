"""The variables and constraints that a story has come to so far."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction

from askfirst.problem import Const, Constraint, Expr, Op, Ref, Variable, Wording, op
from askfirst.problem.expressions import children
from askfirst.problem.operators import CORE
from askfirst.problem.values import exact, is_number
from askfirst.readers.english.meaning.entities import Entity, overlap
from askfirst.readers.english.meaning.mentions import Mention, Story
from askfirst.readers.english.refusal import Refusal, Span
from askfirst.readers.english.setting import Setting
from askfirst.readers.english.words.inflection import plural
from askfirst.readers.english.words.lexicon import MASS
from askfirst.readers.english.words.measures import COINS, MEASURES, UNITS, conversion
from askfirst.readers.english.world.conventions import CONVENTIONS
from askfirst.readers.english.world.wording import grounded, label, wording

_NOT_A_NAME = re.compile(r"\W+")


def number(value: Fraction | int) -> Const:
    """A constant."""
    return Const(exact(value))


def total(terms: Sequence[Expr]) -> Expr:
    """The sum of one or more terms."""
    return terms[0] if len(terms) == 1 else Op("add", tuple(terms))


class Sheet:
    """A story's mentions, a variable for each one in use, and what ties them together."""

    def __init__(self, story: Story, setting: Setting, question: Mention) -> None:
        self.story = story
        self.setting = setting
        self.question = question
        self.mentions = list(story.mentions)
        """Those of the story, and those that it implies."""
        self.named: dict[str, Mention] = {}
        self.constraints: list[Constraint] = []
        self.switches: dict[str, Variable] = {}
        """With `strict`, a yes or no for each convention."""
        self.set_aside: set[Mention] = set()
        """Those that have been shown to be about something else."""
        self.spent: set[Mention] = set()
        """Those that another mention now stands for."""
        self.drawn: set[Mention] = set()
        """Events that take from another's stock only by convention."""
        self.starts: dict[Hashable, Mention] = {}
        self.twins: dict[Mention, Mention] = {}
        """For a comparison's subject, the other mention of the same quantity."""
        self.settled: set[Mention] = set()
        """Those whose size needs no more equations."""
        self.origins: dict[Mention, tuple[Mention, ...]] = {}
        """The rates that a derived mention came from."""
        self.absorbed: set[Mention] = set()
        """Numbers that are only wording, like the 1 of "1 box holds 6"."""
        self.shifts: dict[Mention, Expr] = {}
        """How many years from now an age is."""
        self.applied: dict[Mention, list[Mention]] = {}
        """The rates that each count has been multiplied by."""
        self.compared: dict[Mention, set[str]] = {}
        """The variables in each comparison."""
        self.used: set[Mention] = set()
        """Those that the goal hangs on, once the audit has found them."""
        self.determined = False
        """Whether the goal follows from them one at a time."""
        self.posed: Mention | None = None
        """The mention whose size is the answer, if a step has settled that."""
        self.question_rate: Mention | None = None
        """The mention that stands for a rate that is asked for."""
        self.families: dict[Mention, tuple[str, Wording]] = {}
        self._names: dict[Mention, str] = {}
        self._labels: dict[str, str] = {}
        self._known: dict[str, Expr] = {}

    def add(self, mention: Mention) -> Mention:
        """Bring in a mention that the story implies."""
        self.mentions.append(mention)
        return mention

    def current(self) -> list[Mention]:
        """The mentions that can still be matched."""
        return [m for m in self.mentions if m not in self.spent] if self.spent else self.mentions

    def ref(self, mention: Mention, called: str | None = None) -> Ref:
        """The mention's variable. A stated number becomes a constraint when it is first used."""
        if mention not in self._names:
            text = called or label(mention)
            name = stem = _NOT_A_NAME.sub("_", text.lower()).strip("_")[:60] or "amount"
            copies = 1
            while name in self.named:
                copies += 1
                name = f"{stem}_{copies}"
            self._names[mention], self.named[name], self._labels[name] = name, mention, text
            if (
                mention.given == "stated"
                and mention.value is not None
                and "all-but" not in mention.marks
            ):
                self.state(
                    op(mention.bound or "eq", Ref(name), number(mention.value)), mention.span
                )
        return Ref(self._names[mention])

    def has_variable(self, mention: Mention) -> bool:
        """Whether anything has been said of the mention yet."""
        return mention in self._names

    def amount(self, mention: Mention, unit: Entity) -> Expr:
        """The mention's size, in the given unit."""
        return self.converted(self.ref(mention), mention.thing, unit, mention.span)

    def converted(self, expr: Expr, source: Entity, target: Entity, span: Span) -> Expr:
        """An amount of `source` as an amount of `target`."""
        if source.noun == target.noun and not (source.members or target.members):
            return expr
        have, want = self.unit(source), self.unit(target)
        if have == want or not (want in UNITS or have in UNITS):
            return expr
        ratio = conversion(have, want)
        if ratio is None:
            raise Refusal("I cannot put {} into the same units as the rest.", span)
        return op("mul", expr, number(ratio)) if ratio >= 1 else op("div", expr, number(1 / ratio))

    def unit(self, thing: Entity) -> str:
        """The noun that a thing is counted in. For "money" or "time" it is the story's unit."""
        noun = thing.each[0].noun
        if noun not in MEASURES:
            return noun
        gaps = [m.comparison.gap for m in self.story.mentions if m.comparison and m.comparison.gap]
        used = [
            unit.noun
            for m in (*self.story.mentions, *gaps)
            for unit in (m.thing, *m.per)
            if unit.measure == noun and unit.noun in UNITS
        ]
        if noun == "money":
            return "dollar" if "dollar" in used or not used else used[0]
        return min(used, key=lambda unit: UNITS[unit].size) if used else noun

    def state(self, expr: Expr, span: Span) -> None:
        """Add something that the user said."""
        text = self.setting.quote(span)
        self.constraints.append(Constraint(expr, "stated", text, self.setting.source(span)))

    def imply(self, expr: Expr, text: str) -> None:
        """Add something that follows from what the words mean."""
        self.constraints.append(Constraint(expr, "implied", text))

    def define(self, mention: Mention, expr: Expr, why: str) -> None:
        """Say what a mention comes to. `why` finishes a sentence that opens with its label."""
        ref = self.ref(mention)
        self.imply(op("eq", ref, expr), f"the {self._labels[ref.name]} {why}")
        self._known[ref.name] = expr

    def value(self, expr: Expr) -> Fraction | None:
        """What a sum or a product of stated numbers comes to. It is used only to raise doubts."""
        if isinstance(expr, Ref):
            mention = self.named[expr.name]
            if mention.given == "stated":
                return mention.value
            known = self._known.pop(expr.name, None)
            if known is None:
                return None
            value = self.value(known)
            self._known[expr.name] = known
            return value
        if isinstance(expr, Const):
            return Fraction(expr.value) if is_number(expr.value) else None
        values = [self.value(arg) for arg in children(expr)]
        result = CORE[expr.name].apply(*values) if isinstance(expr, Op) else None
        return Fraction(result) if is_number(result) else None

    def assume(self, convention: str, expr: Expr, about: Mention, **terms: str) -> None:
        """Add something that holds by convention or, with `strict`, only if the user says so."""
        terms["words"] = self.setting.quote(about.span)
        text = CONVENTIONS[convention].format_map(terms)
        if self.setting.strict:
            name = f"{convention}_{about.span.start}"
            self.switches[name] = Variable(
                name,
                "boolean",
                f"whether {text[0].lower()}{text[1:]}",
                askable=True,
                family="ambiguous_reading",
                wording=Wording(convention, terms, grounded(self.setting, about)),
            )
            self.imply(op("or", op("not", Ref(name)), expr), text)
        else:
            self.constraints.append(Constraint(expr, "convention", text))

    def variables(self, unaskable: Iterable[str]) -> dict[str, Variable]:
        """Every variable, with the facts that the story most plainly lacks first."""
        barred = set(unaskable)
        ranked = sorted(self.named.items(), key=lambda item: self._plainness(item[1]))
        made = {
            name: self._variable(name, mention, askable=name not in barred)
            for name, mention in ranked
        }
        return made | self.switches

    def _plainness(self, mention: Mention) -> int:
        if mention in self.families:
            return 0
        if mention.given == "vague" or mention.bound is not None:
            return 2 if "soft" in mention.marks else 1
        return 3

    def _variable(self, name: str, mention: Mention, *, askable: bool) -> Variable:
        askable &= mention.given in ("vague", "absent") or mention.bound is not None
        whole = self.is_whole(mention)
        signed = mention.thing.measure == "temperature" or "signed" in mention.marks
        family, words = self.families.get(mention, (_family(mention), None))
        unit = self.unit(mention.thing)
        return Variable(
            name,
            "integer" if whole else "number",
            self._labels[name],
            min=None if signed else 1 if whole and mention.given == "vague" else 0,
            unit=self.unit_text(mention.thing) if unit in UNITS else None,
            askable=askable,
            family=family,
            wording=words or (wording(self._in_units(mention), self.setting) if askable else None),
            source=self.setting.source(mention.span),
        )

    def unit_text(self, thing: Entity) -> str:
        """The plural of the unit that a measure is counted in."""
        return plural(self.unit(thing))

    def _in_units(self, mention: Mention) -> Mention:
        """The mention with "dollars" for "money", so that a reply's unit is not in doubt."""
        if mention.thing.noun not in MEASURES:
            return mention
        unit = Entity(self.unit(mention.thing), text=self.unit_text(mention.thing), plural=True)
        return mention.variant(thing=unit)

    def is_whole(self, mention: Mention) -> bool:
        """Counts are whole unless the text divides the thing. Measures and means are not."""
        thing = mention.thing
        if thing.measure or "mean" in mention.marks or (thing.noun in MASS and not thing.plural):
            return False
        if any(unit.measure for unit in mention.per):
            return False
        return thing.noun in COINS or not any(
            other.given == "stated"
            and other.value is not None
            and other.value.denominator > 1
            and (
                overlap(other.thing, thing)
                or any(overlap(unit, thing) for unit in other.per)
                or any(
                    overlap(unit, other.thing) for rate in self.story.mentions for unit in rate.per
                )
            )
            and other.thing.measure != "money"
            for other in self.story.mentions
        )


def _family(mention: Mention) -> str:
    if mention.per:
        return "missing_rate"
    return "missing_start" if "start" in mention.marks else "missing_quantity"
