"""Clauses to a Story: a list of mentions, each a quantity that the text states or asks for.

A mention says what is counted, whose it is, what happens to it, where and when, and how the text
gives its size. Pronouns and omitted nouns are resolved here. No arithmetic is chosen here.
"""
