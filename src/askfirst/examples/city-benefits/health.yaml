title: Health
include: household.yaml
facts:
  insured: {type: boolean, label: your household has health insurance, ask: "Does your household have health insurance?", section: Health, likelihood: 0.7}
  care_hours:
    type: integer
    min: 0
    max: 168
    unit: hours/week
    label: time that you spend caring
    ask: For how many hours a week do you care for someone with a disability?
    section: Health
    when: has_disability
    otherwise: 0
constants:
  carer_rate:
    unit: USD/month
    source: Care Ordinance, schedule 1
    from:
      2025-01-01: {0: 0, 20: 150, 35: 320}
      2026-04-01: {0: 0, 20: 160, 35: 340}
rules:
  health_plan:
    value: >
      "none" if insured
      else "full" if within(138) or anyone_pregnant and within(220)
      else "shared" if within(250)
      else "none"
    labels: {none: none, full: full cover, shared: cover with a shared cost}
    source: Care Ordinance, section 2
  dental_care:
    value: health_plan == "full" or children > 0 and within(200)
    label: free dental care
    source: Care Ordinance, section 4
  carer_payment:
    value: band(care_hours, carer_rate) if resident and people[0].pay <= 1200 else 0
    source: Care Ordinance, section 7
  home_adaptation:
    value: has_disability and home != "other" and within(300)
    label: a grant to adapt your home
    source: Care Ordinance, section 9
goal: [health_plan, dental_care, carer_payment, home_adaptation]
examples:
  - name: A full-time carer
    today: 2026-09-01
    facts:
      resident: true
      people: [{age: 50, pay: 600}, {age: 80, pay: 0, disabled: true}]
      other_income: 900
      insured: false
      care_hours: 40
      home: owned
    expect: {health_plan: full, dental_care: true, carer_payment: 340, home_adaptation: true}
  - name: Between 138% and 250% of the line the cost is shared
    today: 2026-09-01
    facts:
      resident: true
      people: [{age: 40, pay: 2200}]
      other_income: 0
      insured: false
      anyone_pregnant: false
      anyone_disabled: true
      home: rented
    expect: {health_plan: shared, dental_care: false, carer_payment: 0, home_adaptation: true}
  - name: A pregnancy brings full cover up to 220%, which is $2,860
    today: 2026-09-01
    facts:
      resident: true
      people: [{age: 40, pay: 2860}]
      other_income: 0
      insured: false
      anyone_pregnant: true
    expect: {health_plan: full, dental_care: true}
  - name: There is no plan over 250%, which is $3,250
    today: 2026-09-01
    facts:
      resident: true
      people: [{age: 40, pay: 3600}]
      other_income: 0
      insured: false
      anyone_disabled: false
    expect: {health_plan: none, home_adaptation: false}
  - name: A household that is insured
    today: 2026-09-01
    facts: {insured: true}
    expect: {health_plan: none}
