title: Children
include:
  - household.yaml
  - file: childcare.csv
    with: {Household income: income, Children: "len(aged(0, 12))"}
facts:
  needs_childcare:
    type: boolean
    label: you need childcare to work or study
    ask: Do you need childcare so that you can work or study?
    section: Children
    when: len(aged(0, 12)) > 0
    otherwise: false
constants:
  child_rate:
    unit: USD/month
    from:
      2025-01-01: {value: 80, source: Family Ordinance 2025}
      2026-04-01: {value: 90, source: Family Ordinance 2026}
rules:
  dependants: '[p for p in people if p.dependant]'
  full_allowance:
    value: >
      sum(child_rate for child in dependants[:2]) + sum(child_rate / 2 for child in dependants[2:])
      + sum(60 for child in dependants if child.disabled)
    unit: USD/month
    source: Family Ordinance, section 2
  child_allowance:
    value: excess(full_allowance, 0.05 * excess(income, 5000)) if resident else 0
    unit: USD/month
    source: Family Ordinance, section 3
  childcare_rate:
    when: resident and needs_childcare
    value: share_paid
    unit: "%"
    label: share of childcare that the city pays
    source: Family Ordinance, schedule 1
  preschool_places:
    value: '[p for p in people if 3 <= p.age <= 4 and (within(300) or resident and p.disabled)]'
    label: who has a free preschool place
    source: Family Ordinance, section 8
  summer_camp:
    value: len(aged(6, 15)) > 0 and within(250)
    label: free summer camp
    source: Family Ordinance, section 10
goal: [child_allowance, childcare_rate, preschool_places, summer_camp]
examples:
  - name: The third child counts half
    today: 2026-09-01
    facts:
      resident: true
      people:
        - {age: 35, pay: 3000}
        - {age: 10, dependant: true}
        - {age: 7, dependant: true}
        - {age: 3, dependant: true}
      other_income: 0
      anyone_disabled: false
      needs_childcare: true
    expect: {child_allowance: 225, childcare_rate: 80, preschool_places: [person 4], summer_camp: true}
  - name: The lowest band of childcare
    today: 2026-09-01
    facts:
      resident: true
      people: [{age: 35, pay: 2499}, {age: 7, dependant: true}]
      other_income: 0
      anyone_disabled: false
      needs_childcare: true
    expect: {child_allowance: 90, childcare_rate: 95, summer_camp: true}
  - name: The next band begins at exactly $2,500
    today: 2026-09-01
    facts:
      resident: true
      people: [{age: 35, pay: 2500}, {age: 7, dependant: true}]
      other_income: 0
      needs_childcare: true
    expect: {childcare_rate: 60}
  - name: The allowance loses 5% of the $1,000 over $5,000
    today: 2026-09-01
    facts:
      resident: true
      people: [{age: 35, pay: 6000}, {age: 7, dependant: true}]
      other_income: 0
      anyone_disabled: false
      needs_childcare: true
    expect: {child_allowance: 40, childcare_rate: 20, summer_camp: false}
  - name: The same income, with two children
    today: 2026-09-01
    facts:
      resident: true
      people: [{age: 35, pay: 6000}, {age: 7, dependant: true}, {age: 5, dependant: true}]
      other_income: 0
      anyone_disabled: false
      needs_childcare: true
    expect: {child_allowance: 130, childcare_rate: 40}
  - name: Nothing is left at $8,000
    today: 2026-09-01
    facts:
      resident: true
      people: [{age: 35, pay: 8000}, {age: 7, dependant: true}]
      other_income: 0
      anyone_disabled: false
      needs_childcare: true
    expect: {child_allowance: 0, childcare_rate: 0}
  - name: A family that lives elsewhere
    today: 2026-09-01
    facts: {resident: false}
    expect: {child_allowance: 0, childcare_rate: not applicable}
