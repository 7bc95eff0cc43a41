"""Storage: investigations in a database, and the teaching sinks and the lexicon in files.

In and out: JSON documents, whose insides it does not know. A write that has returned survives
the process, a write that is cut short leaves nothing behind, and what it creates is private to
its owner. Every format has a version, and one from a newer release is never changed.

Only `database` and the modules that it uses import SQLAlchemy.
"""
