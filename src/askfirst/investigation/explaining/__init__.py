"""A proof about rules in; its steps and its reasons out, in the author's labels and the figures.

Every figure is one that the proof's own premises give, and every comparison is worded from its
outcome. What cannot be put as a sum or a comparison is put as the values that it came from.
"""
