"""Ways to make inputs from a fuzzer's bytes."""


def several(data, make, most=3):
    """Up to `most` things, each from `make(data)`."""
    return [make(data) for _ in range(data.ConsumeIntInRange(0, most))]


def expression(data, atoms, forms, depth):
    """An expression that parses, whether or not it makes sense. A form has `#` for each part."""
    if depth == 0 or not data.ConsumeIntInRange(0, 2):
        return data.PickValueInList(atoms)
    first, *rest = data.PickValueInList(forms).split("#")
    return first + "".join(expression(data, atoms, forms, depth - 1) + part for part in rest)


def spoilt(data, text):
    """The text with a few stretches replaced: by its own words, by marks or by anything."""
    pieces = [*text.split(), *"{}[](),:#&*!|>'\"\n\t-", "\n  ", ""]
    for _ in range(data.ConsumeIntInRange(1, 3)):
        start = data.ConsumeIntInRange(0, len(text))
        piece = data.PickValueInList(pieces) if data.ConsumeBool() else data.ConsumeUnicode(3)
        text = text[:start] + piece + text[start + data.ConsumeIntInRange(0, 12) :]
    return text


def json_value(data, scalars, keys, depth):
    """JSON data, made of these scalars and keys."""
    kind = data.ConsumeIntInRange(0, 3) if depth else 0
    if kind < 2:
        return data.PickValueInList(scalars)
    items = several(data, lambda data: json_value(data, scalars, keys, depth - 1), 5)
    return items if kind == 2 else {data.PickValueInList(keys): item for item in items}
