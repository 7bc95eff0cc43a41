"""Which fact to ask for next.

In come terms that the facts leave open; out comes the fact that makes the rest of the interview
cheapest: exactly, when few cases are left, and otherwise by how likely each is to decide a goal.
A fact is offered only with evidence that it is relevant. Chances are floats, since they only order
questions; nothing here gives an answer.
"""
