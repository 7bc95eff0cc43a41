"""The renderer: a limitation in, one grounded question out, or the cause of there being none."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Literal

from askfirst.asking.band_forms import band_texts, offer, why_narrower
from askfirst.asking.fact_forms import fact_question, hint, reason, with_unit
from askfirst.asking.limitation import LimitationAssessment, MissingSlot, Style
from askfirst.asking.open_forms import open_hint, open_question, open_reason
from askfirst.asking.story_forms import STORY_FORMS
from askfirst.language import tr, with_name

_SNAKE_CASE = re.compile(r"[^\W_]_[^\W_]")
_NUMBER = re.compile(r"\d+")


@dataclass(frozen=True, slots=True)
class EpistemicQuestion:
    """A question, finished: nothing rewords it after this."""

    slot: MissingSlot
    text: str
    why: str
    preface: str | None
    """What its style puts before it."""
    bare: str
    """Its wording without style, and without anything that the user replied."""


@dataclass(frozen=True, slots=True)
class Unrenderable:
    """No safe question can be made."""

    cause: Literal["multi_slot", "unmapped", "ungrounded", "unsafe"]
    code: Literal["question_unrenderable"] = "question_unrenderable"


def render_question(assessment: LimitationAssessment) -> EpistemicQuestion | Unrenderable:
    """Word the one missing slot, in the attempt's style."""
    attempt = assessment.attempt
    if len(attempt.missing) != 1 or not attempt.one_reply_will_do:
        return Unrenderable("multi_slot")
    (slot,) = attempt.missing
    if attempt.family == "open_unknown":
        return _open(slot, attempt.style)
    bare = _story_question(slot, attempt.text) if attempt.from_story else _fact_question(slot)
    if isinstance(bare, Unrenderable):
        return bare
    bare = with_unit(bare, slot.variable)
    text = with_name(bare, slot.name or tr("this one")) if slot.variable.named_by else bare
    ranges = offer(slot.variable, slot.proposed, band_texts(slot)) if slot.known else ""
    if attempt.style == "with_examples" and not ranges:
        text = f"{text} {hint(slot.variable, figures=not attempt.from_story)}"
    if slot.known:
        why = why_narrower(slot, slot.known, from_story=attempt.from_story)
        return EpistemicQuestion(slot, text + ranges, why, why, bare)
    why = reason(slot, from_story=attempt.from_story)
    return EpistemicQuestion(slot, text, why, why if attempt.style == "with_reason" else None, bare)


def _open(slot: MissingSlot, style: Style) -> EpistemicQuestion:
    bare, why = open_question(slot), open_reason(slot)
    text = f"{bare} {open_hint()}" if style == "with_examples" else bare
    return EpistemicQuestion(slot, text, why, why if style == "with_reason" else None, bare)


def _fact_question(slot: MissingSlot) -> str | Unrenderable:
    variable = slot.variable
    if variable.ask and variable.ask.strip():
        return variable.ask.strip()
    if not any(character.isalnum() for character in variable.label):
        return Unrenderable("unmapped")
    return fact_question(variable)


def _story_question(slot: MissingSlot, story: str) -> str | Unrenderable:
    wording = slot.variable.wording
    if wording is None:
        return Unrenderable("unmapped")
    try:
        text = " ".join(STORY_FORMS[wording.form].format_map(wording.terms).split())
    except KeyError:
        return Unrenderable("unmapped")
    said = _folded(story)
    terms = [_folded(term) for term in wording.grounded_terms]
    if not terms or not all(term and term in said for term in terms):
        return Unrenderable("ungrounded")
    stated = {*_NUMBER.findall(story), *_NUMBER.findall(story.replace(",", ""))}
    if wording.form == "reading":  # It restates the story, with 2 for "twice" and 60 for an hour.
        stated.update(_NUMBER.findall(text))
    if not text or _SNAKE_CASE.search(text) or not stated.issuperset(_NUMBER.findall(text)):
        return Unrenderable("unsafe")
    return re.sub(r" (?=[?,])", "", text[0].upper() + text[1:])


def _folded(text: str) -> str:
    return "".join(text.casefold().replace("’", "'").split())
