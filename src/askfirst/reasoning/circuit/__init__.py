"""Rules and tables, simplified by what is known.

In come a Problem and facts; out come terms, in which definitions are inlined, equal parts are
shared, and all that the facts and the variables' ranges plainly decide is folded to a constant.
A term has the same value as its expression in every world. Terms never change, so the parts that
no fact touches are shared by every turn of every investigation.
"""
