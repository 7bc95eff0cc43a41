"""A Story to constraints: holdings over time, wholes and parts, rates, comparisons and formulas.

A question is a mention like any other, so the unknown can stand anywhere. Whenever it is unclear
whether one mention bears on another, or a number is left unaccounted for, the reader refuses.
"""
