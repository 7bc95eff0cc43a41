"""Storage: investigations in a database; the sinks and the lexicon in files, or shared in it.

In and out: JSON documents, whose insides it does not know. A write that has returned survives
the process, a write that is cut short leaves nothing behind, and what it creates is private to
its owner. Every format has a version, and one from a newer release is never changed.

`places` is the way in. It imports SQLAlchemy only when a database is first used.
"""
