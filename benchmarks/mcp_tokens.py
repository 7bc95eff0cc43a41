"""Tokens in an MCP result: its text, its structured part, and that part with `brief`.

python benchmarks/mcp_tokens.py TOKENIZER_JSON [ANOTHER_ASKFIRST]

It needs the package `tokenizers<1`. The results are every turn of ten seeded interviews on each
shipped rulebook. Another release's `askfirst` command is measured on that release's own examples.
"""

import asyncio
import json
import random
import sys
import tempfile
from datetime import date, timedelta
from statistics import mean

from mcp import Client, StdioServerParameters
from tokenizers import Tokenizer

TOKENIZER = Tokenizer.from_file(sys.argv[1])


def answer(rng, question):
    if question["choices"]:
        choice = rng.choice(question["choices"])
        return [choice] if question["many"] else choice
    if question["type"] == "date":
        return str(date(2026, 6, 1) - timedelta(rng.randrange(20_000)))
    low = question["min"] or 0
    high = min(question["max"] or 2000, low + (2 if question["type"] == "list" else 2000))
    typed = {"boolean": rng.random() < 0.5, "text": "Sam"}
    return typed.get(question["type"], rng.randint(int(low), int(high)))


async def results(command, options):
    with tempfile.TemporaryDirectory() as folder:
        flags = ["mcp", "--ask", "--today", "2026-06-01", "--data-dir", folder]
        server = StdioServerParameters(command=command[0], args=[*command[1:], *flags])
        async with Client(server) as client:
            found = []
            for name in ["household-support", "support-triage", "travel-insurance"]:
                for seed in range(10):
                    rng, tool, given = (
                        random.Random(seed),
                        "start_investigation",
                        {"rulebook": name},
                    )
                    while True:
                        found.append(result := await client.call_tool(tool, given | options))
                        progress = result.structured_content
                        if not (question := progress["turn"]["question"]):
                            break
                        empty = dict.fromkeys(["choices", "many", "min", "max"])
                        tool, given = "reply", {key: progress[key] for key in ("id", "turn_number")}
                        given["value"] = answer(rng, empty | question)
            return found


def report(name, command, **options):
    found = asyncio.run(results(command, options))
    text = mean(len(TOKENIZER.encode("\n".join(b.text for b in r.content))) for r in found)
    compact = (
        json.dumps(r.structured_content, separators=(",", ":"), ensure_ascii=False) for r in found
    )
    data = mean(len(TOKENIZER.encode(each)) for each in compact)
    print(f"{name}: {len(found)} results; text {text:.0f}, structured {data:.0f} tokens")


if __name__ == "__main__":
    for other in sys.argv[2:]:
        report("other", [other])
    report("whole", [sys.executable, "-m", "askfirst"])
    report("brief", [sys.executable, "-m", "askfirst"], brief=True)
