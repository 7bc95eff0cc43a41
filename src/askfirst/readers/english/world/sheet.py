"""The variables and constraints that a story has come to so far."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from askfirst.problem import Const, Constraint, Expr, Op, Ref, Variable, Wording, op
from askfirst.problem.values import exact
from askfirst.readers.english.meaning.entities import Entity, akin
from askfirst.readers.english.meaning.mentions import Mention, Story
from askfirst.readers.english.refusal import Refusal, Span
from askfirst.readers.english.setting import Setting
from askfirst.readers.english.words.inflection import plural
from askfirst.readers.english.words.lexicon import MASS
from askfirst.readers.english.words.measures import COINS, MEASURES, UNITS, conversion
from askfirst.readers.english.world.conventions import assumed, put_to_user
from askfirst.readers.english.world.wording import grounded, label, wording

_NOT_A_NAME = re.compile(r"\W+")


def name_for(text: str) -> str:
    """A label as the name of a variable."""
    return _NOT_A_NAME.sub("_", text.lower()).strip("_")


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
        """Those that can be matched: the story's, and those that it implies."""
        self.named: dict[str, Mention] = {}
        self.constraints: list[Constraint] = []
        self.switches: dict[str, Variable] = {}
        """With `strict`, a yes or no for each convention."""
        self.passed_over: set[Mention] = set()
        """Those that a description has told apart from the ones that it is about."""
        self.absorbed: set[Mention] = set()
        """Those that are accounted for, though no variable stands for them."""
        self.denied: set[Mention] = set()
        """Those whose "not" has been accounted for."""
        self.pending: list[tuple[Mention, Mention]] = []
        """Comparisons that wait for the rates, each with the mention that is its subject."""
        self.compared: dict[Mention, set[str]] = {}
        """The variables in each comparison."""
        self.sums: list[list[Mention]] = []
        """Each group that has been added up."""
        self.leaps = dict(story.leaps)
        self.posed: Expr | None = None
        """The goal, if a step has settled it."""
        self._names: dict[Mention, str] = {}
        self._labels: dict[str, str] = {}

    def add(self, mention: Mention) -> Mention:
        """Bring in a mention that the story implies."""
        self.mentions.append(mention)
        return mention

    def retire(self, mention: Mention) -> None:
        """Stop matching a mention that another now stands for."""
        self.mentions = [m for m in self.mentions if m is not mention]

    def leap(self, name: str, mention: Mention) -> None:
        """Note that the mention was read in the likely way, though the words allow another."""
        self.leaps.setdefault(name, mention.span)

    def ref(self, mention: Mention, called: str | None = None) -> Ref:
        """The mention's variable. A stated number becomes a constraint when it is first used."""
        if mention not in self._names:
            text = called or label(mention)
            name = self._fresh_name(text)
            self._names[mention], self.named[name], self._labels[name] = name, mention, text
            value = mention.value
            if mention.given == "stated" and value is not None and not mention.marked("all-but"):
                self.state(op(mention.bound or "eq", Ref(name), number(value)), mention.span)
        return Ref(self._names[mention])

    def _fresh_name(self, text: str) -> str:
        """A name made from a label, which no variable has yet."""
        name = stem = name_for(text)[:60] or "amount"
        copies = 1
        while name in self.named:
            copies += 1
            name = f"{stem}_{copies}"
        return name

    def amount(self, mention: Mention, unit: Entity) -> Expr:
        """The mention's size, in the given unit."""
        return self.converted(self.ref(mention), mention.thing, unit, mention.span)

    def sum(self, mentions: list[Mention], unit: Entity) -> Expr:
        """The sizes of one or more mentions together."""
        self.sums.append(mentions)
        return total([self.amount(mention, unit) for mention in mentions])

    def converted(self, expr: Expr, source: Entity, target: Entity, span: Span) -> Expr:
        """An amount of `source` as an amount of `target`."""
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
        named = (one for m in self.story.everything() for one in (m.thing, *m.per))
        used = [one.noun for one in named if one.measure == noun and one.noun in UNITS]
        if noun == "money":
            return "dollar" if "dollar" in used or not used else used[0]
        return min(used, key=lambda unit: UNITS[unit].size) if used else noun

    def unit_text(self, thing: Entity) -> str:
        """The plural of the unit that a measure is counted in."""
        return plural(self.unit(thing))

    def state(self, expr: Expr, span: Span) -> None:
        """Add something that the user said."""
        text = self.setting.quote(span)
        self.constraints.append(Constraint(expr, "stated", text, self.setting.source(span)))

    def imply(self, expr: Expr, text: str) -> None:
        """Add something that follows from what the words mean."""
        self.constraints.append(Constraint(expr, "implied", text))

    def define(self, mention: Mention, expr: Expr, why: str) -> Ref:
        """Say what a mention comes to. `why` finishes a sentence that opens with its label."""
        ref = self.ref(mention)
        self.imply(op("eq", ref, expr), f"the {self._labels[ref.name]} {why}")
        return ref

    def assume(self, convention: str, expr: Expr, about: Mention, **terms: str) -> None:
        """Add something that holds by convention or, with `strict`, only if the user says so."""
        terms["words"] = self.setting.quote(about.span)
        if not self.setting.strict:
            self.constraints.append(assumed(convention, terms, expr))
            return
        asked = Wording(convention, terms, grounded(self.setting, about))
        switch, guarded = put_to_user(asked, expr, about.span.start)
        self.switches[switch.name] = switch
        self.constraints.append(guarded)

    def variables(self, unaskable: Iterable[str]) -> dict[str, Variable]:
        """Every variable, with the facts that the story most plainly lacks first."""
        barred = set(unaskable)
        ranked = sorted(self.named.items(), key=lambda item: _plainness(item[1]))
        made = {name: self._variable(name, m, askable=name not in barred) for name, m in ranked}
        return made | self.switches

    def _variable(self, name: str, mention: Mention, *, askable: bool) -> Variable:
        """The mention's variable, with its range and the words in which to ask for it."""
        askable &= is_lacking(mention)
        asked = self._as_asked(mention) if askable else mention
        whole = self.is_whole(mention)
        unit = self.unit(mention.thing) if mention.thing.measure else ""
        return Variable(
            name,
            "integer" if whole else "number",
            self._labels[name],
            min=_least(mention, whole=whole),
            unit=plural(unit) if unit in UNITS else None,
            askable=askable,
            family=_family(asked),
            wording=wording(asked, self.setting) if askable else None,
            source=self.setting.source(mention.span),
        )

    def _as_asked(self, mention: Mention) -> Mention:
        """The mention with "at first", and "dollars" for "money", so that no reply is in doubt."""
        if mention.role != "event" and self._opens_changes(mention):
            mention = mention.but(marks=mention.marks | {"start"}, tense="past")
        if mention.thing.noun not in MEASURES:
            return mention
        unit = Entity(self.unit(mention.thing), text=self.unit_text(mention.thing), plural=True)
        return mention.but(thing=unit)

    def _opens_changes(self, state: Mention) -> bool:
        """Whether it was so before things came or went, and nothing else says when."""
        if state.tense != "past" or state.role == "count" or state.tagged("time", "anchor"):
            return False
        moves = [m for m in self.mentions if m.effect != "neither" and akin(m.thing, state.thing)]
        return bool(moves) and all(m.order > state.order for m in moves)

    def is_whole(self, mention: Mention) -> bool:
        """Counts are whole unless the text divides the thing. Measures and means are not."""
        thing = mention.thing
        mass = thing.noun in MASS and not thing.plural
        if thing.measure or mass or mention.marked("average", "signed"):
            return False
        if mention.lot is None and any(unit.measure for unit in mention.per):
            return False
        divided = [m for m in self.story.everything() if _is_divided(m)]
        if not divided or thing.noun in COINS:
            return True
        rated = any(m.per for m in self.story.mentions)
        return not rated and not any(akin(m.thing, thing) for m in divided)


def in_text_order(mentions: Iterable[Mention]) -> list[Mention]:
    """Sort a set, so that a refusal always quotes the same words."""
    return sorted(mentions, key=lambda m: m.span)


def is_lacking(mention: Mention) -> bool:
    """Whether the user could be asked for it."""
    return mention.given in ("vague", "absent") or mention.bound is not None


def _is_divided(mention: Mention) -> bool:
    """Whether it is stated as a fraction of something other than money."""
    if mention.given != "stated" or mention.value is None:
        return False
    return mention.value.denominator > 1 and mention.thing.measure != "money"


def _least(mention: Mention, *, whole: bool) -> int | None:
    """The least that it can be, if there is a least. To have "some" is to have at least one."""
    if mention.thing.measure == "temperature" or mention.marked("signed"):
        return None
    return 1 if whole and mention.given == "vague" else 0


def _plainness(mention: Mention) -> int:
    """Its rank among the things to ask for: the more plainly lacking, the lower."""
    if mention.given == "vague" or mention.bound is not None:
        return 1 if mention.firm else 2
    return 3


def _family(mention: Mention) -> str:
    """The sort of gap that it leaves if it is not known."""
    if mention.per:
        return "missing_rate"
    return "missing_start" if mention.marked("start") else "missing_quantity"
