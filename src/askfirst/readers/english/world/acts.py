"""What making, getting, taking or losing does to a stock that is not named as source or goal."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import akin, same_party
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.words.kinds import is_a
from askfirst.readers.english.words.verbs import GATHERING
from askfirst.readers.english.world.matching import GAINS, LOSSES
from askfirst.readers.english.world.sheet import Sheet
from askfirst.readers.english.world.stocks import Stock, among, before, must_deplete, only_way_down

_GIVING_OUT = frozenset(
    {"sell", "give_away", "give_out", "hand_out", "lend", "loan", "serve", "pay"}
)
"""With no giver named these take from the stock, whereas "5 were given" may add to it."""
_PROCESSING = frozenset(
    {"cook", "fry", "grill", "carve", "prepare", "lay", "bring", "sew", "blow_up"}
)
"""These may be done to some of what one has, and not only to make or get more."""
_RAW_FOODS = ("vegetable", "fruit", "egg", "fish")
_GROWING_PLACES = frozenset({"garden", "tree", "field", "orchard", "pond", "farm", "bush", "lake"})
_CREATING = frozenset({"make", "bake", "grow", "build"})
_SUPPLYING = _CREATING | {"bring", "lay"}
_BUYING = ("buy", "purchase")
_TAKING_EFFECTS = ("loss", "give", "take")


def own_act(sheet: Sheet, event: Mention, stock: Stock) -> int:
    """The event is the holder's own."""
    if event.effect == "loss":
        if event.relation == "spend" and stock.places and _follows_withdrawal(sheet, event):
            raise unplaced(event.span)
        return -1
    if event.effect == "take":
        return _own_taking(sheet, event, stock)
    if event.relation == "bring" and event is sheet.mentions[0]:
        return 1
    if event.tagged("to"):
        raise unplaced(event.span)
    return _own_getting(sheet, event, stock)


def _follows_withdrawal(sheet: Sheet, event: Mention) -> bool:
    """Whether some was taken out earlier, which may be what is now spent."""
    return any(m.effect == "take" and akin(m.thing, event.thing) for m in before(sheet, event))


def _own_taking(sheet: Sheet, event: Mention, stock: Stock) -> int:
    """The holder takes some from somebody, or out of the stock."""
    if any(source.is_person for source in event.tagged("from")):
        return 1
    if event.relation != "take" or must_deplete(sheet, event, stock):
        return -1
    if event.marked("more") and not stock.dwindles:
        return 1
    raise unplaced(event.span)


def _own_getting(sheet: Sheet, event: Mention, stock: Stock) -> int:
    """The holder makes or gets some, unless that draws on the stock, as picking does on a tree."""
    earlier = [m for m in before(sheet, event) if m.firm and akin(m.thing, event.thing)]
    if not any(m.role == "state" for m in earlier):
        if _is_processing(event) and any(m.relation != event.relation for m in earlier):
            raise unplaced(event.span)
        return 1
    gathers = event.relation in GATHERING
    if event.marked("more") and not (gathers and must_deplete(sheet, event, stock)):
        return 1
    if _is_processing(event):
        raise unplaced(event.span)
    harvests = gathers and any(place.noun in _GROWING_PLACES for place in stock.places)
    if harvests and stock.dwindles:
        return -1
    if harvests or event.marked("part") or must_deplete(sheet, event, stock):
        raise unplaced(event.span)
    return 1


def _is_processing(event: Mention) -> bool:
    """Whether it may be done to things that one has already: "she baked 3 potatoes"."""
    if event.relation in _PROCESSING:
        return True
    return event.relation == "bake" and any(is_a(event.thing.noun, kind) for kind in _RAW_FOODS)


def another_act(sheet: Sheet, event: Mention, stock: Stock) -> int:
    """The event is somebody else's, or nobody's in particular."""
    takes = event.effect in _TAKING_EFFECTS
    if not (stock.people or stock.places or _has_state(sheet, event)):
        return -1 if takes else 1
    if stock.people and _may_be_either_stock(sheet, event, stock):
        raise unplaced(event.span)
    if stock.people and _has_own_stock(sheet, event):
        return 0
    if among(event.tagged("from", "place"), stock.others):
        return 0
    if (
        _may_go_either_way(sheet, event, stock)
        or _is_unclear_gift(sheet, event, stock)
        or _is_of_what_was_taken(sheet, event, stock)
    ):
        raise unplaced(event.span)
    if event.marked("part") or (event.who is None and takes):
        return -1
    if stock.people:
        return _act_on_person(sheet, event, stock)
    return _act_on_place(sheet, event, stock)


def _has_state(sheet: Sheet, event: Mention) -> bool:
    """Whether the story ever says that there is some of the event's thing."""
    states = (m for m in sheet.mentions if m.role == "state" and not m.per)
    return any(m.given != "absent" and akin(m.thing, event.thing) for m in states)


def _may_be_either_stock(sheet: Sheet, event: Mention, stock: Stock) -> bool:
    """Whether the subject is an unclear "they", or parts with what may have been a gift."""
    agent = event.who
    if agent is None:
        return False
    if agent.noun == "they" and stock.others:
        return True
    if event.effect not in _TAKING_EFFECTS:
        return False
    return any(m.effect == "give" and among([agent], m.tagged("to")) for m in before(sheet, event))


def _has_own_stock(sheet: Sheet, event: Mention) -> bool:
    """Whether the subject has some of their own for the event to change."""
    agent = event.who
    if agent is None:
        return False
    takes = event.effect in _TAKING_EFFECTS
    theirs = (m for m in sheet.mentions if m.who is not None and same_party(m.who, agent))
    alike = (m for m in theirs if m is not event and not m.per and akin(m.thing, event.thing))
    return any(
        m.role == "state" or (takes and m.effect in GAINS and m.order < event.order) for m in alike
    )


def _may_go_either_way(sheet: Sheet, event: Mention, stock: Stock) -> bool:
    """Whether it is done for the holder, drops things somewhere, or may be the holder's sale."""
    if event.effect not in _TAKING_EFFECTS and stock.holds(event.tagged("for")):
        return True
    if event.relation in ("drop", "toss"):
        return bool(event.tagged("place"))
    if event.relation not in _BUYING:
        return False
    for_sale = any(m.relation == "sell" or m.effect == "make" for m in sheet.mentions)
    return for_sale and not only_way_down(sheet, event)


def _is_unclear_gift(sheet: Sheet, event: Mention, stock: Stock) -> bool:
    """Whether a gift could as well be to the stock as from it: "5 were given"."""
    if event.effect != "give" or event.relation in _GIVING_OUT or event.marked("part"):
        return False
    if event.who is None:
        return True
    if event.tagged("to") or stock.people:
        return False
    losses = (m for m in sheet.mentions if m.effect in LOSSES)
    return not stock.dwindles or any(m.relation != event.relation for m in losses)


def _is_of_what_was_taken(sheet: Sheet, event: Mention, stock: Stock) -> bool:
    """Whether "3 of them" may be of those that the subject has already taken from the stock."""
    if not event.marked("part") or event.who is None:
        return False
    theirs = (m for m in before(sheet, event) if m.who == event.who)
    return any(
        m.effect == "take" or (m.relation in GATHERING and stock.holds(m.tagged("from")))
        for m in theirs
    )


def _act_on_place(sheet: Sheet, event: Mention, stock: Stock) -> int:
    """The stock is no person's, so what anybody does can change it."""
    more = event.marked("more")
    if any(place.owner == one.noun for place in stock.places for one in event.tagged("to")):
        raise unplaced(event.span)
    if event.effect == "make" and event.thing.measure and not more:
        raise unplaced(event.span)
    if event.effect in _TAKING_EFFECTS:
        return -1
    if stock.dwindles and not more and event.relation not in _CREATING:
        return -1
    if event.relation in _SUPPLYING:
        return 1
    if more and not (event.relation in GATHERING and only_way_down(sheet, event)):
        return 1
    raise unplaced(event.span)


def _act_on_person(sheet: Sheet, event: Mention, stock: Stock) -> int:
    """The stock is one person's and the event another's: "the dog ate 3"."""
    named = event.who is not None and event.who.named
    sold = stock.dwindles and event.relation in _BUYING and not named
    if sold or event.effect in ("loss", "take") or event.relation in ("steal", "borrow"):
        may_be_own = named and not stock.dwindles and event.relation != "steal"
        if may_be_own or _is_side_by_side(sheet, event, stock):
            raise unplaced(event.span)
        event.marks |= {"drawn"}
        return -1
    aimed = event.effect != "give" or event.tagged("to")
    if named and aimed and not must_deplete(sheet, event, stock):
        return 0
    raise unplaced(event.span)


def _is_side_by_side(sheet: Sheet, event: Mention, stock: Stock) -> bool:
    """Whether the holder does the same, with no stock told of first: "Ann ate 3. Tom ate 2"."""
    told = sheet.story.mentions
    earlier = (m for m in told if m.order < event.order and m.firm and akin(m.thing, event.thing))
    if any(m.role == "state" or m.effect not in LOSSES for m in earlier):
        return False
    alike = (m for m in told if m is not event and m.relation == event.relation)
    return any(m.who is not None and stock.holds([m.who]) for m in alike)
