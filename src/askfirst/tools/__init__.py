"""Work on many cases or a whole rulebook: `batch`, `check`, `diff` and `teach`.

Each takes files or a data directory and returns plain data for a surface to show. None prints,
and none shows a question that the gate would withhold.
"""
