title: School trip fee
facts:
  member: {type: boolean, label: Club member, ask: "Prithee, are you in the club?", help: "Forsooth, the card is blue."}
  age: {type: integer, min: 0, max: 120, unit: years, label: Age, cost: 2, ask: "Prithee, how old are you?"}
rules:
  fee: {value: (5 if age < 12 else 8) if member else 20, label: Fee}
goal: fee
