"""A statement is read only if each of its words has the role that it has in the question.

Questions and statements are made from the same parts. The statement with the question's own parts
must be read. With any one of them changed or two exchanged, it must be neither read nor offered.
"""

import random
from dataclasses import dataclass, replace
from datetime import date

import pytest

from askfirst.problem import Variable
from askfirst.readers.replies import Given, Misfit, Prompt, read_reply

USER = "you"
OTHERS = ["partner", "landlord", "insurer", "employer", "mother", "lodger", "council", "agency"]
VERBS = {"pay": "paid", "owe": "owed", "send": "sent", "lend": "lent", "charge": "charged"}
THINGS = ["car", "boat", "garage", "shop", "van"]
AMOUNTS = ["rent", "income", "deposit", "pension", "debt", "bonus"]
TIMES = ["present", "past", "future"]
VALUES = {
    "number": ("How much", "40", 40),
    "date": ("When", "on 2027-01-15", date(2027, 1, 15)),
    "boolean": ("", "", True),
}


def named(who, *, asking, user):
    return user if who == USER else f"{'your' if asking else 'my'} {who}"


def owned(who, thing, *, asking):
    mine = "your" if asking else "my"
    return f"{mine} {thing}" if who == USER else f"{mine} {who}'s {thing}"


@dataclass(frozen=True)
class Act:
    """Someone does something to someone, for a thing that someone owns."""

    subject: str
    verb: str
    target: str
    owner: str
    thing: str
    time: str
    denied: bool = False

    def question(self, kind):
        do = "do" if self.subject == USER else "does"
        helper = {"present": do, "past": "did", "future": "will"}[self.time]
        subject, target = (named(w, asking=True, user="you") for w in (self.subject, self.target))
        thing = owned(self.owner, self.thing, asking=True)
        return f"{VALUES[kind][0]} {helper} {subject} {self.verb} {target} for {thing}?".strip()

    def statement(self, kind):
        s = "" if self.subject == USER else "s"
        forms = [self.verb + s, VERBS[self.verb], f"will {self.verb}"]
        if self.denied:
            forms = [f"{h} not {self.verb}" for h in ("does" if s else "do", "did", "will")]
        subject = named(self.subject, asking=False, user="I")
        target = named(self.target, asking=False, user="me")
        thing = owned(self.owner, self.thing, asking=False)
        return f"{subject} {forms[TIMES.index(self.time)]} {target} {VALUES[kind][1]} for {thing}"

    def changes(self, kind):
        for who in [USER, *OTHERS]:
            yield from (replace(self, **{role: who}) for role in ("subject", "target", "owner"))
        yield replace(self, subject=self.target, target=self.subject)
        yield replace(self, subject=self.owner, owner=self.subject)
        yield replace(self, target=self.owner, owner=self.target)
        yield from (replace(self, verb=verb) for verb in VERBS)
        yield from (replace(self, thing=thing) for thing in THINGS)
        for time in TIMES:
            # A plan is told in either tense: "When do you leave?", "I will leave on Monday".
            if {time, self.time} != {"present", "future"} or kind != "date":
                yield replace(self, time=time)
        if kind != "boolean":
            yield replace(self, denied=True)


def read(question, kind, text):
    unit = "GBP" if kind == "number" else None
    variable = Variable("x", label="x", type=kind, unit=unit, ask=question)
    return read_reply(Prompt(variable, question, date(2027, 1, 15)), text)


@pytest.mark.parametrize("kind", VALUES)
def test_only_the_questions_own_statement_is_read(kind):
    rng = random.Random(kind)
    for _ in range(25):
        people = [USER, *rng.sample(OTHERS, 2)]
        subject, target = rng.sample(people, 2)
        verb, owner = rng.choice([*VERBS]), rng.choice(people)
        act = Act(subject, verb, target, owner, rng.choice(THINGS), rng.choice(TIMES))
        question = act.question(kind)
        said = act.statement(kind)
        assert read(question, kind, said) == Given(VALUES[kind][2]), (question, said)
        if kind == "boolean":
            denial = replace(act, denied=True).statement(kind)
            assert read(question, kind, denial) == Given(False), (question, denial)
        for other in sorted(set(act.changes(kind)) - {act}, key=repr):
            said = other.statement(kind)
            assert isinstance(read(question, kind, said), Misfit), (question, said)


def test_an_amount_is_read_only_with_its_own_owner_name_and_time():
    rng = random.Random(0)
    for _ in range(30):
        people = [USER, *rng.sample(OTHERS, 2)]
        amounts = rng.sample(AMOUNTS, 2)
        asked = rng.choice(people), amounts[0], rng.choice(["is", "was"])
        question = f"What {asked[2]} {owned(*asked[:2], asking=True)}?"
        for told in [(p, a, be) for p in people for a in amounts for be in ("is", "was", "is not")]:
            said = f"{owned(*told[:2], asking=False)} {told[2]} 40"
            reply = read(question, "number", said)
            right = reply == Given(40) if told == asked else isinstance(reply, Misfit)
            assert right, (question, said)
        for who in set(people) - {USER}:
            assert isinstance(read(question, "number", f"my {who} is 40"), Misfit), question
