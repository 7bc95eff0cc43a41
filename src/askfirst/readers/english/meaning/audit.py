"""Checks that a story has lost nothing of its text."""

from __future__ import annotations

import re
from fractions import Fraction
from itertools import pairwise

from askfirst.readers.english.meaning.entities import Entity
from askfirst.readers.english.meaning.mentions import Mention, Story
from askfirst.readers.english.refusal import Refusal, Span, unplaced
from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.words.lexicon import ARITHMETIC

_HIDDEN_ARITHMETIC = re.compile(
    r"(?:\b|(?=%))"
    r"(?:round[- ]trip|and (?:come |then )?back|both (?:ways|sides)|each way|money back"
    r"|(?:among|between|friends and) (?:him|her|my)self|both of (?:his|her|their)"
    r"|of (?:his|her|their) own|(?:his|her|their) (?:share|average number)|% extra)\b",
    re.IGNORECASE,
)
"""These change an amount without a number, as "and back" doubles a distance."""
_DISTRIBUTING = ("each", "every", "per", "apiece")


def check_nothing_lost(story: Story, sentences: list[list[Token]], text: str) -> None:
    """Refuse a story that has dropped a number, or some words that do arithmetic."""
    everything = story.everything()
    _check_numbers(sentences, _numbers_used(everything))
    for tokens in sentences:
        _check_each(tokens, everything)
        _check_same(tokens, everything)
    _check_pairs(story)
    for mention in everything:
        if mention.firm and _is_misnamed(mention):
            raise unplaced(mention.span)
    if hidden := _HIDDEN_ARITHMETIC.search(text):
        raise unplaced(Span(*hidden.span()))


def _numbers_used(mentions: list[Mention]) -> set[Fraction]:
    """The values and factors of the mentions, in each form in which a text may give them."""
    factors = [m.comparison.factor for m in mentions if m.comparison is not None]
    shares = [m.value for m in mentions if m.given == "share" and m.value is not None]
    ratios = [*factors, *(abs(factor - 1) for factor in factors), *shares]
    values = {m.value for m in mentions if m.value is not None}
    return values.union(ratios, (100 * ratio for ratio in ratios))


def _check_numbers(sentences: list[list[Token]], used: set[Fraction]) -> None:
    """Every number but one must have given a mention, or a factor of a comparison."""
    for tokens in sentences:
        for token in tokens:
            value = token.value
            if value is None or value == 1 or value in used:
                continue
            if not _is_used_in_product(value, tokens, used):
                raise Refusal("I could not tell what {} counts.", token.span)


def _check_each(tokens: list[Token], mentions: list[Mention]) -> None:
    """In a sentence that tells an amount, "each" must have made a rate or several holders."""
    each = next((token for token in tokens if token.text in _DISTRIBUTING), None)
    if each is None:
        return
    own = [m for m in mentions if tokens[0].start <= m.span.start < tokens[-1].end]
    amounts = [m for m in own if m.sized]
    said_of_amount = any(m.span.start <= each.start < m.span.end for m in amounts)
    if not said_of_amount or any(m.per or m.marked("equally") or m.relation == "side" for m in own):
        return
    one_each = len({m.who for m in amounts}) > 1 and len({m.span for m in amounts}) == 1
    if not one_each and not any(m.marked("every") for m in own):
        raise unplaced(Span(tokens[0].start, tokens[-1].end))


def _check_same(tokens: list[Token], mentions: list[Mention]) -> None:
    """In "12 miles east and the same distance north", "same" must have made a comparison."""
    for before, same in pairwise(token for token in tokens if token.text != "the"):
        if (before.text, same.text) == ("and", "same"):
            own = (m for m in mentions if m.span.start <= same.start < m.span.end)
            if not any(m.comparison or m.per for m in own):
                raise unplaced(same.span)


def _check_pairs(story: Story) -> None:
    """Nothing turns pairs of shoes into shoes, or says whether "each" is of a pair or of one."""
    told = [m for m in story.mentions if m.thing.noun == "pair"]
    for pair in told:
        singly = any(question.thing.noun == pair.thing.stuff for question in story.questions)
        rated = any(m.per and m.thing.noun == pair.thing.stuff for m in story.mentions)
        each = any(m.marked("each") and pair in m.partners for m in story.mentions)
        if (singly and not rated) or (each and not pair.firm):
            raise unplaced(pair.span)


def _is_used_in_product(value: Fraction, tokens: list[Token], used: set[Fraction]) -> bool:
    """Whether it is one side of a product with a fraction, as in "half of 12"."""
    numbers = (token.value for token in tokens if token.value is not None)
    return any(value * other in used for other in numbers if other < 1 or value < 1)


def _is_misnamed(mention: Mention) -> bool:
    """Whether a word of arithmetic, or a bare "one", has ended up as the name of something."""
    around = [*mention.per, *(tag.entity for tag in mention.tags)]
    if mention.who is not None:
        around.append(mention.who)
    if any(not entity.traits.isdisjoint(ARITHMETIC) for entity in (mention.thing, *around)):
        return True
    return any(_names_nothing(entity, mention) for entity in around if entity is not mention.thing)


def _names_nothing(entity: Entity, mention: Mention) -> bool:
    """Whether a party or circumstance of the mention is only "one", or a word of arithmetic."""
    if entity.noun == "one" and not entity.traits and entity is not mention.who:
        return True
    return not (entity.named or entity.words.isdisjoint(ARITHMETIC))
