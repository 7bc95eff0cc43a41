"""What the reader knows of words, apart from any grammar.

`data/` is TOML, to be edited; `wordnet/` is built by `scripts/build_lexicon.py`.
"""
