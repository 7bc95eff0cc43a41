"""What the author's studio works with: a case that outlives edits, the graph of a file's rules,
and the writing of a case into that file. Only `keeping` writes anything.
"""
