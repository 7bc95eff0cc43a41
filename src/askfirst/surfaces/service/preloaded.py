"""Imported only by the process that heavy work is forked from, so that the work starts warm."""

import gc
import sys

from askfirst import Engine, Rulebook, RuntimeConfig

_RULES = """
facts: {age: {type: integer}, fare: {type: number, unit: $}}
rules: {free: age < 16 or fare * 2 < 5}
goal: free
"""

with Engine(RuntimeConfig(ask_serving_enabled=True)) as _engine:
    _engine.solve("Ann has some pens. She buys 3 more. How many pens does she have?")
    _interview = _engine.start(Rulebook.parse(_RULES), {"fare": 3})
    _interview.reply("twelve")
    _interview.alternatives()
if _visit := sys.modules.get("askfirst.surfaces.http.page.visit"):
    for _name in _visit.TEMPLATES.list_templates():
        _visit.TEMPLATES.get_template(_name)
gc.freeze()
