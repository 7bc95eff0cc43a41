"""zen-engine on a first-hit table, in a plain loop over a CSV file of cases.

python -m benchmarks.zen_peer TABLE.csv CASES.csv OUT.csv
"""

import csv
import json
import sys
from pathlib import Path

NUMBERS = {"price": float, "quantity": int}


def decision_of(rows):
    """Each row maps column names to unary tests, and `out`, which is last, to the result."""
    import zen

    fields = [{"id": name, "name": name, "field": name} for name in rows[0]]
    rules = [{"_id": str(at), **row} for at, row in enumerate(rows)]
    table = {"hitPolicy": "first", "inputs": fields[:-1], "outputs": fields[-1:], "rules": rules}
    nodes = [
        {"id": "in", "name": "in", "type": "inputNode"},
        {"id": "table", "name": "table", "type": "decisionTableNode", "content": table},
        {"id": "end", "name": "end", "type": "outputNode"},
    ]
    edges = [
        {"id": a, "sourceId": a, "targetId": b} for a, b in [("in", "table"), ("table", "end")]
    ]
    return zen.ZenEngine().create_decision(json.dumps({"nodes": nodes, "edges": edges}))


def main():
    table, cases, out = map(Path, sys.argv[1:])
    with table.open(newline="") as file:
        names = [name.removeprefix("Result: ") for name in next(csv.reader(file))]
        evaluate = decision_of([row for row in csv.DictReader(file, names) if row["out"]]).evaluate
    with cases.open(newline="") as source, out.open("w", newline="") as target:
        reader, writer = csv.DictReader(source), csv.writer(target)
        writer.writerow([*reader.fieldnames, "out"])
        for row in reader:
            case = row | {name: kind(row[name]) for name, kind in NUMBERS.items()}
            writer.writerow([*row.values(), evaluate(case)["result"]["out"]])


if __name__ == "__main__":
    main()
