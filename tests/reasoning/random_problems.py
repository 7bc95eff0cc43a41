"""Small random Problems, whose variables have few enough values to try them all."""

from dataclasses import replace
from fractions import Fraction
from random import Random

from askfirst.problem import Const, Op, Record, Ref, Row, Table, Undefined, op
from tests.reasoning.notation import fact, rulebook

POLICIES = ("first", "unique", "any", "collect", "sum", "min", "max", "count")
COLOURS = ("red", "green", "blue")


class Maker:
    """`wild` adds null, undefined, tables and uses of the wrong sort."""

    def __init__(self, seed, *, wild=False, gates=False, hidden=False, require=False):
        self.random = Random(seed)
        self.wild, self.require = wild, require
        self.variables, self.uses, self.rules = [], [], {}
        for index in range(self.random.randint(3, 4)):
            variable = self._variable(f"v{index}")
            use = Ref(variable.name)
            if gates and index and self.random.random() < 0.4:
                variable = replace(variable, when=self.test(0))
                use = op("if", variable.when, use, Const(self._otherwise(variable)))
            if hidden and self.random.random() < 0.25:
                variable = replace(variable, askable=False)
            self.variables.append(variable)
            self.uses.append((self._sort(variable), use))

    def problem(self):
        random = self.random
        for name in ("r0", "r1")[: random.randint(0, 2)]:
            sort = random.choice(("boolean", "number"))
            self.rules[name] = self.test(2) if sort == "boolean" else self.number(2)
            self.uses.append((sort, Ref(name)))
        makers = [self.test, self.test, self.number, *[self.anything] * self.wild]
        goals = [random.choice(makers)(3) for _ in range(random.choice((1, 1, 2)))]
        require = [
            op("or", self.test(1), self.test(1)) for _ in range(self.require * random.randint(1, 2))
        ]
        return rulebook(self.variables, *goals, rules=self.rules, require=require)

    def _variable(self, name):
        random = self.random
        details = {"cost": random.randint(1, 4), "nullable": self.wild and random.random() < 0.2}
        match random.choice("bbbiiicm"):
            case "b":
                return fact(name, likelihood=Fraction(random.randint(1, 9), 10), **details)
            case "i":
                low = random.randint(-2, 1)
                return fact(name, "integer", min=low, max=low + random.randint(1, 3), **details)
            case "c":
                return fact(name, "choice", choices=COLOURS, **details)
        return fact(name, "choice", choices=COLOURS[:2], many=True, **details)

    @staticmethod
    def _sort(variable):
        return "many" if variable.many else {"integer": "number"}.get(variable.type, variable.type)

    def _otherwise(self, variable):
        return {"many": (), "number": 0, "boolean": False, "choice": "red"}[self._sort(variable)]

    def _odd(self, depth):
        return self.wild and depth and self.random.random() < 0.12

    def test(self, depth):
        random = self.random
        if self._odd(depth):
            return random.choice(
                (self.anything(depth - 1), op("eq", self.anything(depth - 1), self.anything(0)))
            )
        relation = random.choice(("lt", "le", "gt", "ge", "eq"))
        match random.choice("aaoonic-" if depth else "-"):
            case "a" | "o" as kind:
                operands = tuple(self.test(depth - 1) for _ in range(random.randint(2, 3)))
                return Op("and" if kind == "a" else "or", operands)
            case "n":
                return op("not", self.test(depth - 1))
            case "i":
                return op("if", *(self.test(depth - 1) for _ in range(3)))
            case "c":
                return op(relation, self.number(depth - 1), self.number(random.randrange(depth)))
        sort, use = random.choice(self.uses)
        colour = Const(random.choice(COLOURS))
        return {
            "boolean": use,
            "number": op(relation, use, self._constant()),
            "choice": random.choice((op("eq", use, colour), op("in", use, Const(COLOURS[1:])))),
            "many": random.choice(
                (op("in", colour, use), op("in", colour, use), op("eq", use, Const(COLOURS[:1])))
            ),
        }[sort]

    def _constant(self):
        return Const(self.random.choice((-1, 0, 1, 1, 2, 3, Fraction(1, 2))))

    def number(self, depth):
        random = self.random
        if self._odd(depth):
            return self.anything(depth - 1)
        match random.choice("bbbui-" if depth else "-"):
            case "b":
                names = [
                    "add",
                    "add",
                    "sub",
                    "mul",
                    "min",
                    "max",
                    *["div", "mod", "pow", "gcd"] * self.wild,
                ]
                return op(
                    random.choice(names),
                    self.number(depth - 1),
                    self.number(random.randrange(depth)),
                )
            case "u":
                name = random.choice(("neg", "abs", "floor", "ceil", "round"))
                return op(name, op("div", self.number(depth - 1), Const(random.choice((1, 2, -3)))))
            case "i":
                return op(
                    "if", self.test(depth - 1), self.number(depth - 1), self.number(depth - 1)
                )
        uses = [
            op("len", use) if sort == "many" else use
            for sort, use in self.uses
            if sort in ("number", "many")
        ]
        return random.choice(uses) if uses and random.random() < 0.6 else self._constant()

    def anything(self, depth):
        random = self.random
        match random.choice("tttlf-" if depth else "-"):
            case "t":
                output = random.choice((self.number, self.anything))
                rows = (
                    Row(self.test(depth - 1), output(0), f"row {n}")
                    for n in range(random.randint(1, 4))
                )
                return Table(tuple(rows), random.choice(POLICIES), self.anything(0))
            case "l":
                return op("list", self.anything(depth - 1), self.number(0))
            case "f":
                record = op("record", Const(("x", "y")), self.anything(depth - 1), self.number(0))
                either = op("if", self.test(0), record, Const(Record((("x", 1),))))
                return random.choice((either, op("field", either, Const(random.choice("xyz")))))
        constant = Const(random.choice((None, None, Undefined("no value"), "red", 1, True)))
        return random.choice((constant, random.choice(self.uses)[1]))
