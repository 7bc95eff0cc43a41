"""Every doubt, with what the user is told when it holds."""

from __future__ import annotations

from collections.abc import Callable

from askfirst.problem import Ref
from askfirst.readers.english.doubts import answers, fit, leftovers, strains, ties, words
from askfirst.readers.english.doubts.reading import Reading
from askfirst.readers.english.refusal import Refusal, Span
from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.world.sheet import Sheet

_UNPLACED = "I could not tell how {} bears on the question."

DOUBTS: dict[Callable[[Reading], Span | None], str] = {
    words.number_without_trace: "I could not tell what {} counts.",
    words.word_without_trace: "I could not tell what {} applies to.",
    words.rank_without_trace: _UNPLACED,
    words.change_without_trace: "I could not tell how much {} changes.",
    words.particle_without_trace: "I could not tell whether {} adds or takes away.",
    words.sentence_without_trace: _UNPLACED,
    leftovers.number_left_out: _UNPLACED,
    leftovers.left_out_while_asking: _UNPLACED,
    leftovers.change_left_out: _UNPLACED,
    leftovers.change_passed_over: "I could not tell how much {} changes.",
    fit.new_circumstance: "The story does not seem to speak of all that {} asks about.",
    fit.word_not_asked: _UNPLACED,
    fit.moment_unclear: "I could not tell where {} falls among the story's events.",
    fit.one_for_all: "The story tells what they did together, and {} is about only some of them.",
    fit.mere_echo: "I could only repeat the story's one number, so I may have misread {}.",
    fit.ages_at_other_times: "I could not tell which ages hold at the time of {}.",
    ties.each_or_together: "I could not tell whether {} is for each or for all together.",
    ties.rate_with_exceptions: "I could not tell when {} holds.",
    ties.rate_of_itself: "I could not tell how {} divides the whole.",
    ties.count_without_rate: _UNPLACED,
    ties.compared_with_itself: "I could not tell what is compared with what in {}.",
    ties.compared_beside_rate: "I could not tell which amount is compared in {}.",
    strains.overstrained: "This is too involved for me to be sure of {}. Try plainer sentences.",
    answers.odd_answer: "My reading gives an unlikely answer to {}, so I do not trust it.",
}
"""The most particular come first, since only the first that holds is reported."""


def raise_doubts(sheet: Sheet, goal: Ref, sentences: list[list[Token]]) -> None:
    """Refuse an audited reading if any doubt holds."""
    reading = Reading(sheet, goal, sentences)
    for doubt, reason in DOUBTS.items():
        if (span := doubt(reading)) is not None:
            raise Refusal(reason, span)
