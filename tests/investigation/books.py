"""Small rulebooks, each shaped to bring one behaviour about."""

from askfirst import Rulebook

PASS = """
title: Travel pass
facts:
  age: {type: integer, min: 0, max: 120, unit: years, ask: "How old are you?"}
  student: {type: boolean, ask: "Are you a student?", cost: 5}
rules:
  eligible:
    value: age >= 66 or student
    label: Travel pass
    source: Byelaw 4
    say: {true: "You can have a pass.", false: "You cannot have a pass."}
goal: eligible
"""
SUM = """
facts:
  x: {type: integer, min: 0, max: 1000}
  y: {type: integer, min: 0, max: 50}
rules:
  total: x + y
  large: x + y > 900
goal: [total, large]
"""
SERVICE = """
facts:
  age: {type: integer, min: 0, max: 120}
  years_worked: {type: integer, min: 0, max: 80}
  pets: {type: integer, min: 0, max: 9}
rules:
  points: age + years_worked + pets
require:
  - years_worked < age
goal: points
"""


def book(text, **options):
    return Rulebook.parse(text, **options)


def booleans(count, *, joined_by="and"):
    """One goal over this many yes/no facts or, with `joined_by=None`, one goal for each."""
    names = [f"f{n}" for n in range(count)]
    facts = "".join(f"  {name}: {{type: boolean}}\n" for name in names)
    if joined_by is None:
        rules = "".join(f"  not_{name}: not {name}\n" for name in names)
        goals = ", ".join(f"not_{name}" for name in names)
        return book(f"facts:\n{facts}rules:\n{rules}goal: [{goals}]")
    return book(f"facts:\n{facts}rules:\n  result: {f' {joined_by} '.join(names)}\ngoal: result")
