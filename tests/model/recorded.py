"""Problems written for these tests, and a real model's replies to them, in `recorded.json`.

To record them again: python -m tests.model.recorded MODEL URL
"""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from askfirst import Engine, RuntimeConfig
from askfirst.readers.models import prompt
from askfirst.readers.models.server import ServerModel
from tests.model.servers import ScriptedServer

FILE = Path(__file__).with_name("recorded.json")
PROBLEMS = [
    # The text, the reply if a fact is lacking, and the right values.
    ("After giving away a third of her 42 shells, how many has Ines kept?", None, [28]),
    ("A coat marked $80 is offered at 15% off. What would a shopper hand over?", None, [68]),
    ("Were a tap to drip 3 litres an hour, how much would be lost over 2 days?", None, [144]),
    ("Doubling my savings and adding £6 would make £50. What have I saved?", None, [22]),
    (
        "Takings at the gate came to $410 from 50 people, walkers paying $5 and cyclists $13. "
        "How many walkers and how many cyclists came through?",
        None,
        [30, 20],
    ),
    ("Quite a few geese were on the pond until 9 took off. How many stayed behind?", "20", [11]),
    ("Having set out with 30 jars, Ola came home with 12. How much money did he make?", "2", [36]),
]


def outcome(engine, text, reply):
    interview = engine.start(text)
    if reply:
        assert not interview.turn.answers
    turn = interview.reply(reply) if reply and interview.turn.question else interview.turn
    return [answer.value for answer in turn.answers]


def record(name, url):
    model, replies = ServerModel(name, url, None), {}

    def relay(request):
        reply = model.complete(prompt(request.style, request.text))
        replies[f"{request.style}: {request.text}"] = reply
        return reply

    with ScriptedServer() as server, ThreadPoolExecutor(len(PROBLEMS)) as pool:
        server.script = relay
        engine = Engine(RuntimeConfig(ask_serving_enabled=True, model=name, model_url=server.url))
        print(*pool.map(lambda problem: outcome(engine, *problem[:2]), PROBLEMS))
    recording = {"recorded from": name, "replies": dict(sorted(replies.items()))}
    FILE.write_text(json.dumps(recording, indent=1, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    record(*sys.argv[1:])
