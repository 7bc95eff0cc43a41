# The household that every programme shares. Person 1 is the applicant.
conversions: {month: 52/12 weeks}
facts:
  resident:
    type: boolean
    label: you live in the city
    ask: Do you live in the city?
    section: Your household
    likelihood: 0.9
    cost: 0.1
  people:
    type: list
    item: person
    min: 1
    max: 6
    ask: How many people live in your home, counting you?
    section: Your household
    of:
      age: {type: integer, min: 0, max: 120, unit: years, ask: "How old is person {n}?", help: You are person 1.}
      dependant:
        type: boolean
        label: "person {n} is your dependant"
        ask: "Does person {n} depend on you for support?"
        when: position() > 1 and age < 18
        otherwise: false
        likelihood: 0.9
      pay:
        type: number
        min: 0
        unit: USD/month
        ask: "What does person {n} earn from work, before tax?"
        when: age >= 16
        otherwise: 0
        cost: 3
      disabled:
        type: boolean
        label: "person {n} has a disability"
        ask: "Does person {n} have a disability?"
        anyone: anyone_disabled
        likelihood: 0.3
      pregnant: {type: boolean, anyone: anyone_pregnant}
  anyone_disabled:
    type: boolean
    label: someone in your home has a disability
    ask: Does anyone in your home have a disability?
    section: Health
    likelihood: 0.2
  anyone_pregnant:
    type: boolean
    label: someone in your home is pregnant
    ask: Is anyone in your home pregnant?
    section: Health
    likelihood: 0.05
  other_income:
    type: number
    min: 0
    unit: USD/month
    ask: What other income does your household have, such as pensions?
    section: Your money
    cost: 3
  savings: {type: number, min: 0, unit: USD, ask: "How much does your household have in savings?", section: Your money, cost: 3}
  home:
    type: choice
    choices: {rented: We rent it, owned: We own it, other: Neither}
    ask: Do you rent or own your home?
    section: Your home
  rent: {type: number, min: 0, unit: USD/month, ask: "What is your rent?", section: Your home, when: home == "rented", otherwise: 0}

constants:
  poverty_base:
    label: poverty line for one
    unit: USD/month
    from:
      2025-01-01: {value: 1250, source: Income Order 2025}
      2026-01-01: {value: 1300, source: Income Order 2026}
  poverty_step:
    label: addition for each further person
    unit: USD/month
    from:
      2025-01-01: {value: 440, source: Income Order 2025}
      2026-01-01: {value: 460, source: Income Order 2026}
  savings_limit: {value: 10000, unit: USD}
  senior_age: {value: 65, unit: years}

functions:
  excess(amount, limit): max(0, amount - limit)
  within(percent): resident and income <= poverty_line * percent / 100
  aged(low, high): '[p for p in people if low <= p.age <= high]'

rules:
  poverty_line: {value: poverty_base + poverty_step * (len(people) - 1), unit: USD/month}
  earnings: sum(p.pay for p in people)
  income: {value: earnings + other_income, label: household income}
  children: {value: 'sum(p.dependant for p in people[1:])', label: number of dependent children}
  has_senior: {value: any(p.age >= senior_age for p in people), label: someone is a senior}
  has_disability: {value: any(p.disabled for p in people), label: the household has a disabled member}
  modest_savings: {value: savings <= savings_limit, label: your savings are within the limit}
