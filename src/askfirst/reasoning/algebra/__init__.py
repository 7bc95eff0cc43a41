"""The fast path for word problems: substitution, elimination and a short search for examples.

In come premises that are mostly equations; out come the values that they force, each with how it
was found, and worlds that show the rest to be free. Where it finds neither, Z3 is asked.
"""
