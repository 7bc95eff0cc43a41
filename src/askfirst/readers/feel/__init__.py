"""Decision models, from a DMN file or a spreadsheet, compiled to a Problem.

A DecisionModel comes in, its logic as syntax trees or as FEEL text, and a Book goes out. What
FEEL shares with the core operators is compiled to them, so that the reasoner can see through it.
Whatever cannot be given its standard meaning is an InputError that names it and its decision.
"""
