"""Imported only by the process that heavy work is forked from, so that the work starts warm."""

import gc

from askfirst import Engine

Engine().solve("Ann has some pens. She buys 3 more. How many pens does she have?")
gc.freeze()
