"""Clauses to a Story: one Mention for each quantity, saying what it counts, whose, where and when.

It does no arithmetic. A clause that says something which no Mention can hold is refused.
"""
