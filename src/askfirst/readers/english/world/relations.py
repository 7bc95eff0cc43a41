"""Comparisons and shares: quantities that the text gives by way of others."""

from __future__ import annotations

from askfirst.problem import Expr, op
from askfirst.problem.expressions import names
from askfirst.readers.english.meaning.entities import overlap
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.world.amounts import absent, amount_of, matches
from askfirst.readers.english.world.holdings import holding
from askfirst.readers.english.world.matching import split
from askfirst.readers.english.world.sheet import Sheet, number, total


def place_comparisons(sheet: Sheet) -> None:
    """Give each side of each comparison one mention, though the story may speak of it twice."""
    for mention in list(sheet.mentions):
        if mention.comparison is None:
            continue
        standard = mention.comparison.standard
        _adopt_verb(sheet, mention, standard)
        twins = [
            m for m in matches(sheet, mention) if m is not standard and _is_twin(sheet, m, mention)
        ]
        if (
            twins and standard.given == "absent" and twins[0] in matches(sheet, standard, mention)
        ) or standard in twins:
            continue
        if len(twins) == 1 and not (mention.role == "event" and mention.marks & {"later"}):
            sheet.spent.add(mention)
            sheet.twins[mention] = twins[0]
            if "soft" in twins[0].marks or twins[0].given == "vague":
                twins[0].given = "absent"
    for mention in list(sheet.mentions):
        if mention.comparison is not None and mention.comparison.standard.given == "absent":
            for part in split(mention.comparison.standard):
                others = [
                    m
                    for m in matches(sheet, part)
                    if m is not mention and m is not sheet.twins.get(mention)
                ]
                changing = part.role == "state" and _changes(sheet, part)
                if not others and not (changing and _has_earlier_event(sheet, part)):
                    sheet.add(absent(part))


def _adopt_verb(sheet: Sheet, mention: Mention, standard: Mention) -> None:
    """ "The number of pens" is of pens sold, if that is all that the story does with pens."""
    if "nominal" not in mention.marks or mention.role != "state":
        return
    others = [
        m
        for m in (*sheet.story.mentions, sheet.question)
        if "nominal" not in m.marks and "soft" not in m.marks
    ]
    about = [
        m for m in others if overlap(m.thing, mention.thing) or overlap(m.thing, standard.thing)
    ]
    if about and all(m.role == "event" and m.relation == about[0].relation for m in about):
        for side in (mention, standard):
            side.role, side.relation, side.effect, side.who = (
                "event",
                about[0].relation,
                about[0].effect,
                about[0].who,
            )


def _changes(sheet: Sheet, state: Mention) -> bool:
    return any(
        m.role == "event" and m.effect != "neither" and overlap(m.thing, state.thing)
        for m in (*sheet.mentions, sheet.question)
    )


def _has_earlier_event(sheet: Sheet, state: Mention) -> bool:
    return any(
        m.role == "event"
        and m.order < state.order
        and m.who == state.who
        and m.effect != "neither"
        and overlap(m.thing, state.thing)
        for m in sheet.mentions
    )


def _is_twin(sheet: Sheet, other: Mention, mention: Mention) -> bool:
    if other.thing.traits != mention.thing.traits or (
        other.whole is not None and mention.role == "event"
    ):
        return False
    if mention.thing.noun != other.thing.noun and not mention.thing.measure:
        return False
    if (other.who is None) != (mention.who is None) and "total" in other.marks:
        return False
    if other.who is not None and other.who.noun == "they" and mention.who != other.who:
        return False
    if mention.role == "state" and _changes(sheet, mention):
        return False
    return (
        bool(other.tagged("time")) == bool(mention.tagged("time"))
        or mention.role != "event"
        or (len(matches(sheet, mention)) == 1 and not mention.tagged("time"))
    )


def link_comparisons(sheet: Sheet) -> None:
    """One equation for each comparison."""
    for mention in list(sheet.mentions):
        comparison = mention.comparison
        if comparison is None or mention.given == "asked":
            continue
        subject = sheet.twins.get(mention, mention)
        gap = comparison.gap
        unit = gap.thing if gap is not None and gap.thing.measure else subject.thing
        standard = comparison.standard
        if standard.given == "absent":
            hidden = (
                {subject} - sheet.spent
                if subject.role != "state"
                or (subject.order >= standard.order and not _changes(sheet, subject))
                else set()
            )
            sheet.spent |= hidden
            other = amount_of(sheet, standard)
            sheet.spent -= hidden
        else:
            other = sheet.ref(sheet.twins.get(standard, standard))
        if other is None:
            raise unplaced(mention.span)
        if standard.thing.measure or unit.measure:
            other = sheet.converted(other, standard.thing, subject.thing, mention.span)
        own: Expr = sheet.ref(subject)
        if sheet.ref(subject).name in names(other):
            raise unplaced(mention.span)
        if mention in sheet.shifts:
            own, other = (
                op("add", own, sheet.shifts[mention]),
                op("add", other, sheet.shifts[mention]),
            )
        if comparison.factor != 1:
            other = op("mul", number(comparison.factor), other)
        if gap is not None:
            other = op(
                "add" if comparison.direction > 0 else "sub", other, _gap(sheet, gap, subject)
            )
        equation = op("eq", own, other)
        sheet.compared[mention] = set(names(equation))
        if comparison.loose:
            sheet.assume("times_more", equation, mention)
        else:
            sheet.state(equation, mention.span)


def _gap(sheet: Sheet, gap: Mention, subject: Mention) -> Expr:
    if gap.value is not None and gap.bound is None:
        return sheet.converted(number(gap.value), gap.thing, subject.thing, gap.span)
    return sheet.amount(gap, subject.thing)


def link_shares(sheet: Sheet) -> None:
    """Say what each "half of them", "the rest" that is spent, and "all but 3" is a share of."""
    for mention in list(sheet.mentions):
        if mention.given == "rest" and "purpose" in mention.marks:
            _link_undone(sheet, mention)
            continue
        spent_rest = (
            mention.given == "rest"
            and mention.role == "event"
            and (
                mention.effect in ("loss", "give", "depart")
                or (mention.effect == "put" and _follows_losses(sheet, mention))
            )
        )
        if mention.given != "share" and "all-but" not in mention.marks and not spent_rest:
            continue
        whole = _whole(sheet, mention)
        if "all-but" in mention.marks and mention.value is not None:
            whole = op("sub", whole, number(mention.value))
        elif mention.value not in (None, 1):
            assert mention.value is not None
            whole = op("mul", number(mention.value), whole)
        sheet.state(op("eq", sheet.ref(mention), whole), mention.span)
        sheet.settled.add(mention)


def _link_undone(sheet: Sheet, rest: Mention) -> None:
    """In "how long to paint the rest", the rest is what is to be done and has not been."""
    told = [m for m in sheet.story.firm(rest.thing) if m is not rest and not m.per]
    if (
        len(told) != 2
        or any(m.relation != rest.relation for m in told)
        or [m.mood for m in told] != ["need", "fact"]
    ):
        raise unplaced(rest.span)
    task, done = (sheet.amount(m, rest.thing) for m in told)
    sheet.state(op("eq", sheet.ref(rest), op("sub", task, done)), rest.span)
    sheet.settled.add(rest)
    rest.whole = None


def _follows_losses(sheet: Sheet, rest: Mention) -> bool:
    """Whether "the rest" is what losses have left, and not the last of several like parts."""
    events = [
        m
        for m in sheet.story.mentions
        if m.role == "event" and m.order < rest.order and overlap(m.thing, rest.thing)
    ]
    return any(m.effect in ("loss", "give") for m in events) and all(
        m.effect != "put" for m in events
    )


def _whole(sheet: Sheet, share: Mention) -> Expr:
    if share.per:
        raise unplaced(share.span)
    whole = share.whole
    earlier = [
        m
        for m in sheet.story.mentions
        if m.order < share.order
        and m is not whole
        and overlap(m.thing, share.thing)
        and not m.per
        and "soft" not in m.marks
    ]
    siblings = [m for m in earlier if m.whole is whole and whole is not None]
    depletes = share.role == "event" and share.effect in ("loss", "give", "depart", "take", "put")
    remains = "of rest" in share.marks or share.given == "rest"
    if depletes:
        if (
            any(
                m.role == "event" and m.effect in ("neither", "unknown")
                for m in (*earlier, whole or share)
            )
            and remains
        ):
            raise unplaced(share.span)
        if (
            any(m.given == "share" or m.span.end == share.span.start for m in earlier)
            and not remains
            and not share.marks & {"later"}
            and share.value != 1
        ):
            if "gapped" not in share.marks or whole is None or earlier != siblings:
                raise unplaced(share.span)
            return sheet.amount(whole, share.thing)
        owner = (
            share.who
            if share.who is not None
            and (
                whole is None
                or any(
                    (m.who == share.who and m.role == "state")
                    or (m.who == share.who and m.effect in ("make", "gain"))
                    for m in (*earlier, whole)
                )
            )
            else whole.who
            if whole
            else None
        )
        stock = share.variant(
            role="state",
            relation="have",
            given="absent",
            who=owner,
            tags=(),
            marks=frozenset(),
            whole=None,
            predicate="",
            mood="fact",
        )
        if whole is not None and whole.span == share.span:
            return sheet.amount(whole, share.thing)
        if whole is not None and owner != whole.who and "of them" in share.marks:
            raise unplaced(share.span)
        level = holding(sheet, stock, share)
        if level is not None:
            return level
    if whole is None:
        raise unplaced(share.span)
    if any(
        m not in siblings and m is not whole and (m.order > whole.order or "gapped" in whole.marks)
        for m in earlier
    ):
        raise unplaced(share.span)
    if remains and siblings:
        return op(
            "sub",
            sheet.amount(whole, share.thing),
            total([sheet.amount(m, share.thing) for m in siblings]),
        )
    if remains or (
        siblings
        and "of them" in share.marks
        and "gapped" not in share.marks
        and share.span.start - siblings[-1].span.end < 0
    ):
        raise unplaced(share.span)
    return sheet.amount(whole, share.thing)
