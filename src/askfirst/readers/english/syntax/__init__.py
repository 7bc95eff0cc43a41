"""Text to tokens, phrases and clauses. It knows grammar, and nothing of what a story means.

A sentence is parsed whole or not at all: every token ends up in some part of some clause.

`tokens` and `numerals` make the tokens. `tagging` gives each a part of speech, `chunks` groups
them into noun phrases, and `clauses` builds the `tree` from the chunks.
"""
