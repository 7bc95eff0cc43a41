title: Housing
include: household.yaml
facts:
  heating:
    type: choice
    choices: {gas: Gas, electric: Electricity, oil: Oil, included: It is included in the rent}
    ask: How is your home heated?
    section: Your home
  pays_water: {type: boolean, label: you pay a water bill, ask: "Do you pay a water bill?", section: Your home}
  eviction_notice:
    type: boolean
    label: you have had an eviction notice
    ask: Have you had an eviction notice?
    section: Your home
    when: home == "rented"
    otherwise: false
    likelihood: 0.1
constants:
  rent_ceiling:
    unit: USD/month
    source: Housing Ordinance, schedule 2
    from:
      2025-01-01: {1: 900, 3: 1200, 5: 1500}
      2026-07-01: {1: 950, 3: 1275, 5: 1600}
  fuel_grant: {unit: USD, value: {gas: 300, electric: 350, oil: 500, included: 50}}
rules:
  covered_rent: min(rent, band(len(people), rent_ceiling))
  rent_help:
    when: resident and home == "rented"
    value: excess(covered_rent, 0.4 * income) if within(200) and modest_savings else 0
    unit: USD/month
    source: Housing Ordinance, section 2
  heating_grant:
    value: fuel_grant[heating] + (100 if has_senior or has_disability else 0) if within(175) else 0
    source: Housing Ordinance, section 6
  water_discount:
    value: 0 if not pays_water else 50 if within(100) else 25 if within(200) else 0
    unit: "%"
    source: Housing Ordinance, section 8
  eviction_counsel:
    value: eviction_notice and within(300)
    label: a free lawyer against eviction
    source: Housing Ordinance, section 12
goal: [rent_help, heating_grant, water_discount, eviction_counsel]
examples:
  - name: A tenant whose rent is over the ceiling
    today: 2026-09-01
    facts:
      resident: true
      people: [{age: 70, pay: 0}]
      other_income: 1000
      savings: 0
      home: rented
      rent: 1100
      heating: oil
      pays_water: true
      eviction_notice: true
    expect: {rent_help: 550, heating_grant: 600, water_discount: 50, eviction_counsel: true}
  - name: An owner
    facts: {home: owned}
    expect: {rent_help: not applicable, eviction_counsel: false}
  - name: The city pays the rent over 40% of income
    today: 2026-09-01
    facts:
      resident: true
      people: [{age: 40, pay: 2000}]
      other_income: 0
      savings: 0
      home: rented
      rent: 900
      heating: gas
      anyone_disabled: false
      pays_water: false
    expect: {rent_help: 100, heating_grant: 300, water_discount: 0}
  - name: At exactly 200% of the line, with savings over the limit
    today: 2026-09-01
    facts:
      resident: true
      people: [{age: 40, pay: 2600}]
      other_income: 0
      savings: 12000
      home: rented
      pays_water: true
    expect: {rent_help: 0, heating_grant: 0, water_discount: 25}
  - name: Over 200% the water discount ends
    today: 2026-09-01
    facts: {resident: true, people: [{age: 40, pay: 3000}], other_income: 0, pays_water: true}
    expect: {water_discount: 0}
