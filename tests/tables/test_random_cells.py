"""Cells that are built from a known meaning are read for that meaning, or are an error."""

import csv
import io
import random

import pytest

from askfirst import InputError
from tests.tables.models import ASKING, load_csv

FORMS = {
    "{a}": lambda x, a, b: x == a,
    "exactly {a}": lambda x, a, b: x == a,
    "{a} only": lambda x, a, b: x == a,
    "not {a}": lambda x, a, b: x != a,
    "<> {a}": lambda x, a, b: x != a,
    "under {b}": lambda x, a, b: x < b,
    "{a}+": lambda x, a, b: x >= a,
    "{a} upwards": lambda x, a, b: x >= a,
    "no more than {b}": lambda x, a, b: x <= b,
    "{a}, {b}": lambda x, a, b: x in (a, b),
    "{a}; {b}": lambda x, a, b: x in (a, b),
    "{a} or {b}": lambda x, a, b: x in (a, b),
    "not({a}, {b})": lambda x, a, b: x not in (a, b),
    "neither {a} nor {b}": lambda x, a, b: x not in (a, b),
    "{a}-{b}": lambda x, a, b: a <= x <= b,
    "{a} to {b}": lambda x, a, b: a <= x <= b,
    "{a}..{b}": lambda x, a, b: a <= x <= b,
    "between {a} and {b}": lambda x, a, b: a <= x <= b,
    "not {a} to {b}": lambda x, a, b: not a <= x <= b,
    "[{a}..{b})": lambda x, a, b: a <= x < b,
    "[{a}, {b})": lambda x, a, b: a <= x < b,
    "{a}-<{b}": lambda x, a, b: a <= x < b,
    "{a} < ? <= {b}": lambda x, a, b: a < x <= b,
    "over {a}, up to {b}": lambda x, a, b: a < x <= b,
    "> {a} and < {b}": lambda x, a, b: a < x < b,
    "? > {a} and ? < {b}": lambda x, a, b: a < x < b,
    "< {a}, > {b}": lambda x, a, b: not a <= x <= b,
    "under {a} or over {b}": lambda x, a, b: not a <= x <= b,
}
SPELLINGS = {
    "Amount": ["{n}", "{n:,}", "{k:g}k", "{k:g} thousand"],
    "Pay": ["£{n}", "£{n:,}", "£{k:g}k", "{n:,} GBP", "GBP {n:,}"],
    "Weight (g)": ["{n} g", "{n:,}g", "{k:g} kg", "{k:g}kg"],
}


@pytest.mark.parametrize("seed", range(4))
def test_a_cell_is_never_read_for_another_meaning(tmp_path, seed):
    rng, read = random.Random(seed), 0
    for form, meaning in FORMS.items():
        heading = rng.choice(list(SPELLINGS))
        a, b = sorted(rng.sample([500, 1000, 1500, 2500, 12000], 2))
        low, high = (rng.choice(SPELLINGS[heading]).format(n=n, k=n / 1000) for n in (a, b))
        cell, content = form.format(a=low, b=high), io.StringIO()
        csv.writer(content).writerows([[heading, "Y"], [cell, "yes"], ["-", "no"]])
        for x in (1, 2, a - 100, a, a + 100, b, b + 100):
            try:
                turn = ASKING.solve(load_csv(tmp_path, content.getvalue()), {heading: x})
            except InputError:
                break
            assert [each.value for each in turn.answers] in ([], [meaning(x, a, b)]), (cell, x)
        else:
            read += 1
    assert read > len(FORMS) // 2
