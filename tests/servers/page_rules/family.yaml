title: Family pay
facts:
  people:
    type: list
    min: 1
    max: 4
    item: person
    ask: How many people are there?
    of:
      age: {type: integer, min: 0, max: 120, unit: years}
      pay: {type: number, min: 0, unit: GBP/week}
require:
  - {value: "all(p.age >= 13 or p.pay == 0 for p in people)", label: Nobody under 13 is paid}
rules:
  total: {value: sum(p.pay for p in people if p.age >= 10), unit: GBP/week}
goal: total
