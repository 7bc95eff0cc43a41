title: Work
include: household.yaml
facts:
  lost_job: {type: boolean, label: you lost a job in the past year, ask: "Have you lost a job in the past year?", section: Work, likelihood: 0.15}
  last_worked: {type: date, label: your last day at work, ask: "When was your last day at work?", section: Work, when: lost_job}
  in_training: {type: boolean, label: you are on a training course, ask: "Are you on a training course?", section: Work, likelihood: 0.1}
constants:
  credit_rates:
    source: Work Ordinance, schedule 1
    from:
      2025-01-01: {0: 0.1, 1000: 0, 2000: -0.05, 4000: 0}
      2026-01-01: {0: 0.12, 1000: 0, 2000: -0.06, 4000: 0}
rules:
  earnings_credit:
    value: marginal(earnings, credit_rates) * (2 if children > 0 else 1) if resident else 0
    unit: USD/month
    source: Work Ordinance, section 2
  training_grant:
    value: (1500 if lost_job else 600) if in_training and within(250) else 0
    unit: USD
    source: Work Ordinance, section 5
  reduced_fare:
    value: 18 <= people[0].age < senior_age and (within(120) or resident and people[0].disabled)
    source: Work Ordinance, section 7
  hardship_payment:
    value: >
      400 + 100 * children
      if resident and lost_job and savings < 1000 and today() <= add_business_days(last_worked, 30)
      else 0
    unit: USD
    source: Work Ordinance, section 9
goal: [earnings_credit, training_grant, reduced_fare, hardship_payment]
examples:
  - name: The thirtieth business day is the last on which to claim
    today: 2026-09-11
    facts: &laid_off
      resident: true
      people: [{age: 40, pay: 500}]
      other_income: 0
      savings: 200
      lost_job: true
      last_worked: 2026-07-31
      in_training: true
    expect: {earnings_credit: 60, training_grant: 1500, reduced_fare: true, hardship_payment: 400}
  - today: 2026-09-12
    facts: *laid_off
    expect: {hardship_payment: 0}
  - name: A child doubles the credit, which is $120 less 6% of the $500 over $2,000
    today: 2026-09-01
    facts:
      resident: true
      people: [{age: 40, pay: 2500}, {age: 7, dependant: true}]
      other_income: 0
      anyone_disabled: false
      lost_job: false
      in_training: true
    expect: {earnings_credit: 180, training_grant: 600, reduced_fare: false, hardship_payment: 0}
  - name: A worker who lives elsewhere
    today: 2026-09-01
    facts: {resident: false}
    expect: {earnings_credit: 0, training_grant: 0}
