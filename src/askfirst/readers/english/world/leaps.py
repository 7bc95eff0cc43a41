"""How much a reading may take on trust.

A leap is a step that is likely right, though the words allow another. One leap in a plain story
is safe. Several, or one in a story with words to spare, are where wrong answers come from. So each
leap and each sign of a tangle has a cost, and a reading that costs too much is refused.
"""

from __future__ import annotations

from askfirst.readers.english.meaning.asides import opening_ends
from askfirst.readers.english.meaning.entities import akin
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import Refusal
from askfirst.readers.english.words.lexicon import DATES
from askfirst.readers.english.world.sheet import Sheet

MAX_COST = 2
"""The most that a reading may cost and still be answered."""
MAX_COST_IF_PLAIN = 6
"""The same for a plain problem, which has few words to hide a second meaning in."""
SHORT = 20
"""A problem of at most this many words is plain, whatever they are."""

LEAPS = {
    # A number is left out of the answer.
    "parallel": 1,  # "She has 5 figs and 2 plums", and figs are asked about
    "unrelated": 0,  # it counts something else altogether
    "idle rate": 3,  # "each costs $2", and no money is asked about
    "outside the kind": 3,  # vases are not flowers
    "idle stock": 2,  # "she had $9", and what she earned is asked about
    "other way": 2,  # "she sold 2", and what she bought is asked about
    "other deed": 4,  # "she washed 2", and what she bought is asked about
    "parallel beside rates": 5,
    "unrelated beside rates": 5,
    "left out beside rates": 5,
    # Words are taken in the likelier of their senses.
    "any verb": 1,  # what a rate gave is asked about with a verb of its own
    "one of each": 1,  # "a hat costs $4", and one is bought
    "change": 0,  # the money handed over is all that there is to pay with
    "new setting": 3,  # the question names a place or an aim that the story does not
    "unnamed standard": 3,  # "twice as many", with no "as"
    "after which event": 7,  # "after buying it" names none of the story's events
    "superseded": 5,  # a later amount makes earlier ones idle
    "balance of counts": 5,  # a rate holds of what is left of its things
    "mended": 5,  # a sentence parsed only at the second try
}
"""Costs, by the names that `Sheet.leap` and `Story.leaps` are given."""
USUAL_LEAP = 2
"""The cost of any other."""

_UNSURE = "I am not sure enough of how {} fits with the rest. Fewer, plainer words may help."
_PLAIN_NUMBERS = 3
_WORDS_FOR_A_NUMBER = 11
_WORDS_IN_AN_ASIDE = 4


def weigh(sheet: Sheet, used: set[Mention]) -> None:
    """Refuse a reading that costs too much, and point to its boldest leap."""
    limit = MAX_COST_IF_PLAIN if _is_plain(sheet) else MAX_COST
    if cost_of(sheet, used) <= limit:
        return
    boldest = max(sheet.leaps, key=_leap_cost, default=None)
    span = sheet.question.span if boldest is None else sheet.leaps[boldest]
    raise Refusal(_UNSURE, span)


def cost_of(sheet: Sheet, used: set[Mention]) -> int:
    """What a reading's leaps and tangles come to."""
    told = [m for m in sheet.story.mentions if m.firm and m in used]
    tangles = _arithmetic(sheet, told, used) + _loose_ends(sheet, told, used) + _wordiness(sheet)
    return tangles + sum(map(_leap_cost, sheet.leaps))


def _leap_cost(name: str) -> int:
    return LEAPS.get(name, USUAL_LEAP)


def _is_plain(sheet: Sheet) -> bool:
    """Whether the problem is short, or has nothing in it but quantities with familiar verbs."""
    words = len(sheet.setting.text.split())
    if words <= SHORT:
        return True
    told = [*sheet.story.mentions, *sheet.story.questions]
    if not all(map(_is_bare, told)):
        return False
    spoken = sum(len(sheet.setting.quote(span).split()) for span in {m.span for m in told})
    return words - spoken < _WORDS_IN_AN_ASIDE


def _is_bare(mention: Mention) -> bool:
    """Whether it has a number and a known verb, and no circumstance but a receiver or a date."""
    spoken = (tag for tag in mention.tags if tag.text)
    simple = all(tag.slot == "to" or tag.entity.noun in DATES for tag in spoken)
    return simple and mention.firm and mention.effect != "unknown"


def _total(*signs: tuple[int, int]) -> int:
    """Each sign is its cost, and whether or how often it shows."""
    return sum(cost * shown for cost, shown in signs)


def _arithmetic(sheet: Sheet, told: list[Mention], used: set[Mention]) -> int:
    """The cost of how much there is to reckon."""
    firm = [m for m in sheet.story.mentions if m.firm]
    compared = [(m, m.comparison.standard) for m in firm if m.comparison is not None]
    relative = any(m.per or m.given == "share" or _is_multiple(m) for m in told)
    money = sheet.question.thing.measure == "money"
    alike = len({(m.relation, m.given, m.per) for m in told}) == 1
    sizes = {bool(m.per) for m in firm if m.marked("size") and m.thing.measure != "money"}
    return _total(
        (3, relative and len(told) >= _PLAIN_NUMBERS),
        (1, 0 if alike else min(max(len(firm) - _PLAIN_NUMBERS, 0), 3)),
        (1, sum(bool(m.sources) for m in used) > 2),
        (1, any(_is_fraction(m) for m in firm)),
        (2, bool(compared)),
        (1, any(not akin(m.thing, standard.thing) for m, standard in compared)),
        (1, not compared and len({m.who for m in told if m.who is not None}) > 1),
        (1, money),
        (2, money and relative and len(firm) > _PLAIN_NUMBERS),
        (4, len(sizes) > 1),
    )


def _is_multiple(mention: Mention) -> bool:
    return mention.comparison is not None and mention.comparison.factor != 1


def _is_fraction(mention: Mention) -> bool:
    divided = mention.value is not None and mention.value.denominator > 1
    return divided and mention.thing.measure != "money"


def _loose_ends(sheet: Sheet, told: list[Mention], used: set[Mention]) -> int:
    """The cost of what was parsed but tied to nothing, and of what was assumed."""
    story, question = sheet.story, sheet.question
    opening = opening_ends(story)
    unnumbered = [m for m in story.mentions if not m.firm and m.span.start > opening]
    places = [tag.entity.noun for tag in question.tags if tag.entity.noun]
    assumed = any(constraint.kind == "convention" for constraint in sheet.constraints)
    return _total(
        (3, any(m.tagged("how", "other") for m in (*told, question))),
        (3, any(m not in used for m in unnumbered)),
        (3, "omitted noun" in sheet.leaps and bool(question.thing.members)),
        (2, not story.words.issuperset(places)),
        (1, assumed or bool(sheet.switches)),
    )


def _wordiness(sheet: Sheet) -> int:
    """The cost of words after the first quantity, which may say more than was taken in."""
    text, story = sheet.setting.text, sheet.story
    named = set(sheet.named.values())
    quantities = [m for m in story.mentions if m.firm or (m.given == "vague" and m in named)]
    spans = sorted({m.span for m in (*quantities, *story.questions)})
    words = len(text[spans[0].start : sheet.question.span.end].split())
    between, reached = 0, spans[0].start
    for span in spans:
        between += sum(word.isalpha() for word in text[reached : span.start].split())
        reached = max(reached, span.end)
    return _total(
        (2, words > _WORDS_FOR_A_NUMBER * len(quantities)),
        (1, min(between // _WORDS_IN_AN_ASIDE, 3)),
    )
