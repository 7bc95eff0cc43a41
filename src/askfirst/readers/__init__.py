"""Text, rulebooks and tables in; a Problem out. Replies, facts and keys in; exact values out.

A reader never guesses and never solves. What it cannot account for is an `Unreadable` (text), a
`Misfit` (a reply) or an `InputError` (a file), which points at the user's own words.
"""
