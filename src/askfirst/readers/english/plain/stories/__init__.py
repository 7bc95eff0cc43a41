"""Stories: sentences of `stories.grammar` to facts, and facts to equations.

`clauses` turns each clause into Facts, with `cast` and `things` to say who and what they are about.
`model` ties the Facts to the questions. Whether a Fact is one that a question means is yes, no or
unsure (`matching`), and unsure is a refusal. So is a Fact that was neither used nor ruled out.
"""
