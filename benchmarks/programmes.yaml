# A screener for twelve programmes. They, their rules and their amounts are made up.
# It has no `section`, so it shows the order that an author gets for no work.
title: Help for households (illustration)
description: Twelve programmes that share the facts of one household.

facts:
  resident:
    {type: boolean, likelihood: 0.95, label: You live in the county, ask: "Do you live in the county?"}
  people:
    type: list
    min: 1
    max: 8
    item: person
    label: People in your home
    ask: How many people live in your home, counting you?
    of:
      age: {type: integer, min: 0, max: 110, unit: years, ask: "How old is person {n}?"}
      disabled:
        type: boolean
        likelihood: 0.12
        label: Person {n} has a disability
        ask: Does person {n} have a long-term illness or disability?
      pregnant:
        type: boolean
        likelihood: 0.04
        when: 16 <= age <= 50
        otherwise: false
        label: Person {n} is pregnant
        ask: Is person {n} pregnant?
      studying:
        type: boolean
        likelihood: 0.3
        when: 16 <= age <= 29
        otherwise: false
        label: Person {n} studies full time
        ask: Is person {n} a full-time student?
      veteran:
        type: boolean
        likelihood: 0.05
        when: age >= 18
        otherwise: false
        label: Person {n} is a veteran
        ask: Has person {n} served in the armed forces?
      insured:
        type: boolean
        likelihood: 0.7
        label: Person {n} has health insurance
        ask: Does person {n} have health insurance?
      pay:
        type: number
        min: 0
        unit: USD/month
        cost: 3
        when: age >= 16
        otherwise: 0
        label: Pay of person {n}
        ask: How much does person {n} earn each month, before tax?
      pension:
        type: number
        min: 0
        unit: USD/month
        cost: 3
        when: age >= 60
        otherwise: 0
        label: Pension of person {n}
        ask: How much pension does person {n} get each month?
  savings:
    type: number
    min: 0
    unit: USD
    cost: 3
    label: Your savings
    ask: How much does your household have in savings?
  home:
    type: choice
    choices: {rent: We rent, own: We own it, none: We have no fixed home}
    label: Your home
    ask: Do you rent or own your home?
  rent:
    type: number
    min: 0
    unit: USD/month
    cost: 2
    when: home == "rent"
    otherwise: 0
    label: Your rent
    ask: How much is your rent each month?
  behind_on_rent:
    type: boolean
    likelihood: 0.15
    when: home == "rent"
    otherwise: false
    label: You are behind on the rent
    ask: Are you behind on the rent?
  home_value:
    type: number
    min: 0
    unit: USD
    cost: 2
    when: home == "own"
    otherwise: 0
    label: The value of your home
    ask: What is your home worth?
  pays_heating:
    type: boolean
    likelihood: 0.8
    when: home != "none"
    otherwise: false
    label: You pay for heating
    ask: Do you pay for your own heating?
  childcare:
    type: number
    min: 0
    unit: USD/month
    cost: 2
    when: any(p.age < 13 for p in people)
    otherwise: 0
    label: Your childcare costs
    ask: How much do you pay for childcare each month?

constants:
  first_person: {value: 1250, unit: USD/month}
  each_other_person: {value: 450, unit: USD/month}
  savings_limit: {value: 16000, unit: USD}

rules:
  earnings: {value: sum(p.pay for p in people), unit: USD/month, label: Total pay}
  income: {value: earnings + sum(p.pension for p in people), unit: USD/month, label: Household income}
  low_income_line:
    {value: first_person + each_other_person * (len(people) - 1), unit: USD/month, label: Low-income line}
  few_savings: {value: savings <= savings_limit, label: Savings are within the limit}
  has_senior: {value: any(p.age >= 65 for p in people), label: Someone is 65 or over}
  has_disabled: {value: any(p.disabled for p in people), label: Someone has a disability}

  food_aid:
    value: resident and few_savings and income - childcare <= 1.3 * low_income_line
    label: Food aid
  health_cover:
    value: resident and any(not p.insured for p in people) and income <= 1.4 * low_income_line
    label: Health cover
  child_health:
    value: resident and any(p.age < 19 and not p.insured for p in people) and income <= 3 * low_income_line
    label: Health cover for children
  early_years:
    value: resident and any(p.age < 5 or p.pregnant for p in people) and income <= 1.85 * low_income_line
    label: Early years vouchers
  school_meals:
    value: resident and any(5 <= p.age < 18 for p in people) and income <= 1.85 * low_income_line
    label: Free school meals
  childcare_aid:
    value: resident and childcare > 0 and earnings > 0 and income <= 2 * low_income_line
    label: Help with childcare
  heating_aid:
    value: resident and pays_heating and income <= (2 if has_senior or has_disabled else 1.5) * low_income_line
    label: Help with heating
  rent_aid:
    value: resident and few_savings and home == "rent" and (behind_on_rent or rent > 0.4 * income)
    label: Help with rent
  property_relief:
    value: resident and home == "own" and home_value < 400000 and (has_senior or has_disabled)
    label: Property tax relief
  study_grant:
    value: resident and few_savings and any(p.studying and p.pay < 1000 for p in people)
    label: Study grant
  veteran_support:
    value: resident and any(p.veteran and (p.disabled or p.age >= 65) for p in people)
    label: Support for veterans
  travel_pass:
    value: resident and (has_senior or has_disabled or income <= low_income_line)
    label: Free travel pass

goal:
  - food_aid
  - health_cover
  - child_health
  - early_years
  - school_meals
  - childcare_aid
  - heating_aid
  - rent_aid
  - property_relief
  - study_grant
  - veteran_support
  - travel_pass
