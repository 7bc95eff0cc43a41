"""A tool's JSON Schema in; a Book out whose goal is the tool's arguments.

The schema becomes a graph of `nodes`. `checking` judges arguments of which some are still to come,
and `completion` works out from that what must be asked. `slots` names each argument as a fact.
A schema is untrusted: nothing is fetched, and its size and the time spent on it have limits.
"""
