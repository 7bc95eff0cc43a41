"""Why settled goals have their values.

In come facts and goals that they settle; out comes a Proof: as few premises as will do, and the
steps from them to the goals. A proof is built only when it is asked for. If effort runs out it may
name more than it needs, and is still true.
"""
