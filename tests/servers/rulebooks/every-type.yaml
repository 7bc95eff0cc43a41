title: Every type of fact
facts:
  keen: {type: boolean, label: Keen, ask: "Are you keen?"}
  weight: {type: number, min: 0, unit: kg, label: Weight, ask: "What does it weigh?"}
  born: {type: date, label: Born, ask: "When were you born?"}
  size: {type: choice, choices: {s: Small, m: Medium, l: Large}, label: Size, ask: "Which size?"}
  extras: {type: choice, many: true, choices: [map, torch, rope], label: Extras, ask: "Which extras?"}
  floor_number: {type: choice, choices: [10, 9, 8, 7, 6, 5, 4, 3, 2], label: Floor, ask: "Which floor?"}
  motto: {type: text, label: Motto, ask: "What is your motto?"}
  pets:
    type: list
    max: 3
    label: Pets
    ask: "How many pets?"
    of:
      legs: {type: integer, min: 0, max: 8, ask: "How many legs has pet {n}?"}
rules:
  keen_too: keen
  weight_too: weight * 3
  year_born: year(born)
  large: size == "l"
  floor_too: floor_number + 0
  brave: motto == "<b>onward</b>"
  legs: sum(pet.legs for pet in pets)
  packed: len(extras)
goal: [keen_too, weight_too, year_born, large, packed, floor_too, brave, legs]
