"""What each verb frame does to a stock: 1 for more, -1 for fewer, 0, or None for unsure."""

from __future__ import annotations

from askfirst.problem import Lesson
from askfirst.readers.english.plain.stories.books import Books
from askfirst.readers.english.plain.stories.facts import CHANGES, Fact, Party
from askfirst.readers.english.plain.stories.matching import covers, same_party

_OCCASIONS = ("birthday", "allowance")
_MEANINGS = {"gain": "more", "loss": "fewer", "neither": "the same"}


def effect(books: Books, held: Fact, fact: Fact) -> int | None:
    """The effect of a fact on the stock that is described."""
    holder, story = held.who, books.story
    named = [tag for tag in fact.tags if holder in tag.party.everyone]
    aside = any(tag.party != holder or tag.role in ("for", "during") for tag in named)
    if aside or fact.has("need", "can") or not fact.does(*CHANGES):
        return None
    states = [one for one in books.amounts if one.is_state]
    stocks = {one.who for one in states if covers(story, one.thing, fact.thing) is not False}
    stocks = stocks or {one.who for one in books.amounts if one.does("make", "gain")}
    places = {place for one in states if one.who == holder for place in one.tagged("place")}
    if fact.does("arrive", "depart"):
        sign, toward = (1, "to") if fact.does("arrive") else (-1, "from")
        where = fact.tagged(toward, "place")
        if holder in where or (stocks == {holder} and where <= places and not named):
            return sign
        return 0 if where and where <= stocks and not named else None
    if fact.has("attached", "bought") and fact.verb.deed in ("spend", "earn"):
        # The money of a deal goes the other way from its goods.
        sign, other = (1, "to") if fact.verb.deed == "earn" else (-1, "from")
        if holder and holder in (fact.who, *fact.tagged(other)):
            return sign if holder == fact.who else -sign
    if holder and fact.who == holder:
        return _own(books, held, fact, places)
    if fact.does("unknown"):
        return None
    if holder in fact.tagged("from") or (fact.does("take") and fact.tagged("from") & places):
        return None if fact.does("put") else -1
    if named:
        return (
            1 if fact.does("put") or (fact.does("give") and holder in fact.tagged("to")) else None
        )
    if same_party(holder, fact.who) is False and stocks & {
        fact.who,
        *fact.tagged("to", "from", "place"),
    }:
        return 0
    if stocks != {holder} or fact.tagged("from") or (fact.who and holder in fact.who.everyone):
        return None
    return _of_a_stranger(books, held, fact, place=any(one.has("there") for one in states))


def _own(books: Books, held: Fact, fact: Fact, places: set[Party]) -> int | None:
    deed, sources, to = fact.verb.deed, fact.tagged("from"), fact.tagged("to")
    if fact.does("unknown"):
        return None if sources or to else _taught(books, held, fact)
    if fact.does("make", "gain"):
        # Eggs that are cooked, and money that is saved, may be those that were had.
        had = any(one.at < fact.at and one.verb != fact.verb for one in books.about(fact.thing))
        changed = deed in ("cook", "bake", "save") or (fact.does("make") and fact.tagged("place"))
        reused = changed and had and not fact.has("more")
        gift = any(
            not one.noun or (one.owner and one.noun.head not in _OCCASIONS)
            for one in fact.tagged("for")
        )
        return None if reused or gift or to or (deed == "save" and fact.tagged("place")) else 1
    if fact.does("loss", "give"):
        return None if sources - places or (deed in ("feed", "serve") and not to) else -1
    if fact.does("put"):
        into = to | fact.tagged("place")
        if into <= places and (into or deed == "add" or fact.has("more")):
            return 1
        return -1 if into and held.has("left") else None
    if fact.does("take") and sources - places:
        return None if any(source.owner for source in sources) else 1
    return -1 if (sources or fact.verb.name == "remove" if fact.does("take") else to) else None


def _of_a_stranger(books: Books, held: Fact, fact: Fact, *, place: bool) -> int | None:
    """Somebody with no stock of their own is taken to act on the only one that there is."""
    if fact.has("passive") and not fact.who and fact.does("loss", "give", "take"):
        return None if fact.tagged("to") and fact.verb.deed != "sell" else -1
    has_own = fact.who and any(
        fact.who in one.tagged("to") or (one.who == fact.who and one.does("make", "gain"))
        for one in books.about(fact.thing)
        if one is not fact
    )
    if has_own or (fact.is_money and fact.does("loss") and not fact.has("it")):
        return None
    if fact.does("put") and place and not fact.tagged("place", "to"):
        sign = 1
    elif fact.does("take") or (
        fact.does("loss") and (place or held.has("left", "still") or fact.has("of_them"))
    ):
        sign = -1
    else:
        return None
    if not fact.has("of_them", "more"):
        stated, fact.expr = fact.expr, books.variable(fact)
        books.sheet.assume("one_stock", fact.expr, stated, fact.span, things=fact.thing.said)
    return sign


def _taught(books: Books, held: Fact, fact: Fact) -> int:
    setting, lesson = books.story.setting, Lesson("verb", fact.verb.name)
    who = held.who.said if held.who else ""
    meaning = setting.taught("verb", lesson.word) or setting.choose(
        "verb", fact.span, _MEANINGS, lesson=lesson, who=who, things=fact.thing.said
    )
    return {"gain": 1, "loss": -1}.get(meaning, 0)
