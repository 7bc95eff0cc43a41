title: Food
include: household.yaml
facts:
  near_market: {type: boolean, label: you can get to a market, ask: "Can you get to a farmers' market?", section: Food}
constants:
  grocery_maximum:
    unit: USD/month
    source: Food Ordinance, schedule 1
    from:
      2025-01-01: {1: 280, 2: 510, 3: 730, 4: 930}
      2026-10-01: {1: 290, 2: 530, 3: 760, 4: 970}
rules:
  counted_income:
    value: excess(0.8 * earnings + other_income, rent / 2)
    unit: USD/month
    source: Food Ordinance, section 3
  grocery_credit:
    value: >
      excess(band(len(people), grocery_maximum), 0.3 * counted_income)
      if within(130) and (modest_savings or has_senior or has_disability) else 0
    unit: USD/month
    source: Food Ordinance, section 4
  school_meals:
    value: >
      "none" if len(aged(5, 17)) == 0
      else "free" if within(130)
      else "reduced" if within(185)
      else "none"
    source: Food Ordinance, section 7
  infant_food:
    value: (any(p.pregnant for p in people) or len(aged(0, 4)) > 0) and within(185)
    source: Food Ordinance, section 9
  market_vouchers:
    value: 40 if near_market and within(150) else 0
    unit: USD/month
    source: Food Ordinance, section 11
goal: [grocery_credit, school_meals, infant_food, market_vouchers]
examples:
  - name: A parent and a child, before the rise in October
    today: 2026-09-01
    facts: &parent
      resident: true
      people: [{age: 30, pay: 1500}, {age: 7}]
      other_income: 0
      savings: 500
      home: rented
      rent: 800
      anyone_pregnant: false
      near_market: true
    expect: {grocery_credit: 270, school_meals: free, infant_food: false, market_vouchers: 40}
  - name: The same, after it
    today: 2026-10-01
    facts: *parent
    expect: {grocery_credit: 290}
  - name: Three people on $3,500 are over 130% of their line, which is $2,886
    today: 2026-09-01
    facts:
      resident: true
      people: [{age: 30, pay: 3500}, {age: 7}, {age: 2}]
      other_income: 0
      near_market: false
    expect: {grocery_credit: 0, school_meals: reduced, infant_food: true, market_vouchers: 0}
  - name: Two people on $3,700 are over 185% of theirs, which is $3,256
    today: 2026-09-01
    facts: {resident: true, people: [{age: 30, pay: 3700}, {age: 7}], other_income: 0}
    expect: {school_meals: none, infant_food: false}
  - name: Savings over the limit rule out the credit
    today: 2026-09-01
    facts:
      resident: true
      people: [{age: 30, pay: 1000}]
      other_income: 0
      savings: 12000
      anyone_disabled: false
    expect: {grocery_credit: 0, school_meals: none}
  - name: With a disability they do not, and it is $280 less 30% of $800
    today: 2026-09-01
    facts:
      resident: true
      people: [{age: 30, pay: 1000}]
      other_income: 0
      savings: 12000
      anyone_disabled: true
      home: owned
    expect: {grocery_credit: 40}
