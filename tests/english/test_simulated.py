"""Random dealings are acted out and then told. An answer must be what happened."""

import random
import re
from collections import Counter
from math import nan

import pytest

OTHER = {"Ida": "Max", "Max": "Ida"}
GOODS = ("pens", "books")


class Story:
    """What is not told is NaN, which equals no answer."""

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.told, self.done, self.listed = [], Counter(), {}
        self.held = {(who, what): nan for who in OTHER for what in (*GOODS, "money")}
        self.people, self.goods = [*OTHER][: rng.randint(1, 2)], GOODS[: rng.randint(1, 2)]
        for who, what in self.held:
            if who in self.people and what in (*self.goods, "money") and rng.random() < 0.6:
                size = self.held[who, what] = rng.randint(200, 300)
                self.told.append(f"{who} has {amount(size, what)}.")
        for what in self.goods:
            if rng.random() < 0.25:
                price = self.listed[what] = rng.randint(2, 9)
                forms = (f"A {what[:-1]} costs ${price}.", f"{what.title()} cost ${price} each.")
                self.told.append(rng.choice(forms))
        for at in range(rng.randint(1, 3)):
            who, act = rng.choice(self.people), rng.choice([self.trade, self.trade, self.move])
            said = f"{who} {act(who)}."
            # With no "then", "buys 2 pens" and "spends $6" are one event.
            then = at and (rng.random() < 0.5 or re.search("earn|spend", self.told[-1] + said))
            self.told.append(f"Then {said}" if then else said)

    def change(self, who, what, deed, by):
        self.held[who, what] += by
        self.done[who, what, deed] += abs(by)

    def trade(self, who):
        rng = self.rng
        what, count, price = rng.choice(self.goods), rng.randint(1, 6), rng.randint(2, 9)
        forms = ["", f" for ${price} each", f" for ${price * count}" + " in all" * (count > 1)]
        priced, buys, named = rng.choice(forms), rng.random() < 0.5, rng.random() < 0.3
        cost = count * (price if priced else self.listed.get(what, nan))
        buyer, seller = (who, OTHER[who]) if buys else (OTHER[who], who)
        if buys or named:
            self.change(buyer, what, "buy", count)
            self.change(buyer, "money", "spend", -cost)
        if named or not buys:
            self.change(seller, what, "sell", -count)
            self.change(seller, "money", "earn", cost)
        verb, link = ("buys", "from") if buys else ("sells", "to")
        return f"{verb} {amount(count, what)}{f' {link} {OTHER[who]}' * named}{priced}"

    def move(self, who):
        what, size = self.rng.choice([*self.goods, "money"]), self.rng.randint(2, 9)
        deeds = ["find", "lose", "give", *(["earn", "spend"] if what == "money" else [])]
        deed = self.rng.choice(deeds)
        self.change(who, what, deed, size if deed in ("find", "earn") else -size)
        if deed == "give":
            self.change(OTHER[who], what, "get", size)
        return f"{deed}s {amount(size, what)}" + f" to {OTHER[who]}" * (deed == "give")

    def questions(self):
        for (who, what), size in self.held.items():
            if who in self.people and what in (*self.goods, "money"):
                yield f"{how(what)} does {who} have now?", size
        for (who, what, deed), size in self.done.items():
            if deed != "get":
                yield f"{how(what)} does {who} {deed} in all?", size


def amount(size, what):
    return f"${size}" if what == "money" else f"{size} {what if size > 1 else what[:-1]}"


def how(what):
    return f"How {'much' if what == 'money' else 'many'} {what}"


def misread(engine, seeds):
    answered, wrong = 0, []
    for story in map(Story, seeds):
        for question, truth in story.questions():
            turn = engine.solve(text := " ".join([*story.told, question]))
            answered += bool(turn.answers)
            if turn.answers and not turn.assumptions and turn.answers[0].value != truth:
                wrong.append(f"{text} {turn.answers[0].value}, not {truth}")
    return answered, wrong


@pytest.mark.parametrize("first", range(0, 300, 100))
def test_an_answer_is_what_happened(asking, first):
    answered, wrong = misread(asking, range(first, first + 100))
    assert not wrong
    assert answered > 30
