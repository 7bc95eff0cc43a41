"""The decision procedure: questions about a Problem, put to Z3.

In come premises and a question about them; out come worlds, a proof that there are none (None),
or GaveUp. The encoding allows every real world and perhaps more, so "none" is always true; each
world that Z3 offers is confirmed by evaluation before it is believed. Z3 is imported on first use.
"""
