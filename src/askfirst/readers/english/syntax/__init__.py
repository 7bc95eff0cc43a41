"""Text to tokens, phrases and clauses. It knows grammar, and nothing of what a story means.

A sentence is parsed whole or not at all: every token ends up in some part of some clause.
"""
