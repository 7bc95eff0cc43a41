"""Every doubt, with what the user is told when it holds."""

from __future__ import annotations

from collections.abc import Callable

from askfirst.problem import Ref
from askfirst.readers.english.doubts import (
    answers,
    changes,
    fit,
    leftovers,
    rates,
    strains,
    ties,
    words,
)
from askfirst.readers.english.doubts.reading import Reading
from askfirst.readers.english.refusal import Refusal, Span
from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.world.sheet import Sheet

_UNPLACED = "I could not tell how {} bears on the question."
_WHICH_WAY = "I could not tell whether {} adds or takes away."
_HOW_MUCH = "I could not tell how much is added or taken away by {}."
_EACH_OR_ALL = "I could not tell whether {} is for each or for all together."
_COUNTED = "I could not tell whether {} has been counted already."
_WHICH_PLACE = "I could not tell which place's things are meant in {}."
_COMPARED = "I could not tell what is compared with what in {}."

DOUBTS: dict[Callable[[Reading], Span | None], str] = {
    words.number_without_trace: "I could not tell what {} counts.",
    words.word_without_trace: "I could not tell what {} applies to.",
    words.rank_without_trace: _UNPLACED,
    words.change_without_trace: _HOW_MUCH,
    words.particle_without_trace: _WHICH_WAY,
    words.estimate_asked: "I give exact answers only, and {} asks for an estimate.",
    words.sentence_without_trace: _UNPLACED,
    leftovers.number_left_out: _UNPLACED,
    leftovers.left_out_while_asking: _UNPLACED,
    leftovers.left_out_beside_ratio: _UNPLACED,
    leftovers.one_of_them_left_out: _UNPLACED,
    leftovers.change_left_out: _UNPLACED,
    leftovers.change_passed_over: _HOW_MUCH,
    fit.new_circumstance: "The story does not seem to speak of all that {} asks about.",
    fit.word_not_asked: _UNPLACED,
    fit.moment_unclear: "I could not tell where {} falls among the story's events.",
    fit.one_for_all: "The story tells what they did together, and {} is about only some of them.",
    fit.some_for_all: "I could not tell which of the things {} takes in.",
    fit.group_unknown: "I could not tell whom {} takes in.",
    fit.duty_added_to_deed: "I could not tell whether {} asks for all of it or for what is left.",
    fit.stretch_as_moment: "I could not tell which times {} takes in.",
    fit.all_for_one: _UNPLACED,
    fit.mere_echo: "I could only repeat the story's one number, so I may have misread {}.",
    fit.total_of_one: "Only one number seems to bear on {}, so I may have misread it.",
    fit.ages_at_other_times: "I could not tell which ages hold at the time of {}.",
    changes.giver_unknown: _WHICH_WAY,
    changes.lost_twice: _COUNTED,
    changes.paid_by_another: "I could not tell whose money is meant in {}.",
    changes.which_place: _WHICH_PLACE,
    changes.at_another_place: _WHICH_PLACE,
    changes.one_place_for_all: _WHICH_PLACE,
    changes.sense_unclear: _WHICH_WAY,
    changes.receiver_as_giver: _WHICH_WAY,
    changes.left_after_gains: _WHICH_WAY,
    changes.worked_on_as_made: _WHICH_WAY,
    changes.price_as_money: _WHICH_WAY,
    ties.each_or_together: _EACH_OR_ALL,
    ties.period_within_period: _COUNTED,
    ties.share_of_anothers: "I could not tell what {} is a share of.",
    ties.compared_with_itself: _COMPARED,
    ties.compared_crosswise: _COMPARED,
    ties.compared_beside_rate: _COMPARED,
    rates.rate_with_exceptions: "I could not tell when {} holds.",
    rates.ratio_as_rate: "I could not tell how {} divides the whole.",
    rates.rate_per_itself: "I could not tell what is counted in {}.",
    rates.total_as_rate: _EACH_OR_ALL,
    rates.size_within_size: _COUNTED,
    rates.cuts_as_pieces: "I could not tell how many cuts {} takes.",
    rates.after_the_period: _UNPLACED,
    rates.rate_unsaid: _EACH_OR_ALL,
    rates.rate_half_shared: "I could not tell whether {} is a rate, like the amount before it.",
    rates.time_shared: "I could not tell whether {} changes how long it takes.",
    rates.more_hands: "I could not tell how {} changes how long it takes.",
    rates.holders_uncounted: "I could not tell whether to count both kinds in {}.",
    rates.used_or_left: _UNPLACED,
    rates.price_of_a_list: "I could not tell which things the price in {} is for.",
    rates.count_without_rate: _UNPLACED,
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
