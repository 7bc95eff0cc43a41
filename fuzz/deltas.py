"""Fuzz the format in which turns are stored: `python -m fuzz.deltas -max_total_time=60`."""

import json
import sys
import zlib
from base64 import b64encode
from contextlib import suppress

import atheris

from fuzz.inputs import json_value, several

with atheris.instrument_imports(include=["askfirst.storage.deltas"]):
    from askfirst.errors import InputError
    from askfirst.storage.deltas import FORMAT, Link, pack, unpack

SCALARS = [0, 1, 1.0, -0.0, 0.0, True, False, None, "a", "b", "", "é\ud800"]


def value(data):
    return json_value(data, SCALARS, ["id", "a", "b", ""], 3)


def one_input(raw):
    """Each document of a chain reads back exactly, and damage raises nothing but InputError."""
    data = atheris.FuzzedDataProvider(raw)
    written = read = Link()
    for each in several(data, value, 5):
        document = {"format": 1, "value": each}
        stored, written = pack(written, document)
        read = unpack(read, json.loads(json.dumps(stored)))
        assert json.dumps(read.document) == json.dumps(document)
    for damage in zlib.compress(json.dumps(value(data)).encode()), data.ConsumeBytes(40):
        with suppress(InputError):
            unpack(read, {"format": FORMAT, "change": b64encode(damage).decode()})


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
