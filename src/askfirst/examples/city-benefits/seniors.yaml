title: Seniors
include: household.yaml
facts:
  property_tax: {type: number, min: 0, unit: USD/year, ask: "How much property tax do you pay?", section: Your home, when: home == "owned"}
  housebound:
    type: boolean
    label: a senior finds it hard to leave home
    ask: Does anyone aged {senior_age} or over find it hard to leave home?
    section: Health
    when: has_senior
    otherwise: false
    likelihood: 0.2
constants:
  relief_rates:
    unit: "%"
    source: Seniors Ordinance, schedule 1
    from:
      2025-01-01: {0: 50, 1000: 25, 3000: 0}
      2026-07-01: {0: 60, 1000: 30, 3000: 0}
  guaranteed_income:
    unit: USD/month
    source: Seniors Ordinance, schedule 2
    from: {2025-01-01: 1100, 2026-01-01: 1150}
rules:
  senior_passes:
    value: '[p for p in people if resident and p.age >= senior_age]'
    label: who has a senior's travel pass
    source: Seniors Ordinance, section 2
    say: {none: Nobody has a senior's travel pass., otherwise: "A senior's travel pass: {senior_passes}."}
  property_tax_relief:
    when: resident and home == "owned"
    value: marginal(property_tax, relief_rates) if has_senior and within(400) else 0
    unit: USD/year
    source: Seniors Ordinance, section 4
  meals_at_home:
    value: resident and housebound
    source: Seniors Ordinance, section 6
  pension_top_up:
    value: >
      excess(guaranteed_income + (500 if len(people) > 1 else 0), income)
      if resident and people[0].age >= senior_age and modest_savings else 0
    unit: USD/month
    label: pension top-up
    source: Seniors Ordinance, section 8
goal: [senior_passes, property_tax_relief, meals_at_home, pension_top_up]
examples:
  - name: Relief is 60% of the first $1,000 and 30% of the next $2,000
    today: 2026-09-01
    facts:
      resident: true
      people: [{age: 72, pay: 0}, {age: 60, pay: 0}]
      other_income: 1400
      savings: 2000
      home: owned
      property_tax: 3500
      housebound: false
    expect: {senior_passes: [person 1], property_tax_relief: 1200, meals_at_home: false, pension_top_up: 250}
  - name: A housebound senior who lives alone is topped up to $1,150
    today: 2026-09-01
    facts:
      resident: true
      people: [{age: 80, pay: 0}]
      other_income: 1000
      savings: 0
      housebound: true
    expect: {meals_at_home: true, pension_top_up: 150}
  - name: An owner who is a year too young
    today: 2026-09-01
    facts: {resident: true, people: [{age: 64}], home: owned}
    expect: {senior_passes: [], property_tax_relief: 0, pension_top_up: 0}
