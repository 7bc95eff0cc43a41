"""Configuration, storage and the gate around a turn: all that the surfaces may call.

A turn is committed before it is returned, and every read of one passes through `serving.serve`.
With no `data_dir` and no `database_url`, nothing is written.
"""
