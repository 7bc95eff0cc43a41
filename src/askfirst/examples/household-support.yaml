title: Household support (illustration)
description: A means-tested weekly payment with parts for living costs, children and housing.
disclaimer: The scheme, its rules and its amounts are made up. This is not advice.

facts:
  # You
  born:
    type: date
    min: 1900-01-01
    label: Your date of birth
    ask: What is your date of birth?
  lives_here:
    type: boolean
    label: You live in the district
    ask: Is your main home in the district?
    likelihood: 0.95
  status:
    type: choice
    choices:
      citizen: I am a citizen
      settled: I have permanent residence
      refugee: I have refugee status
      visa: I have a visa with a time limit
    label: Your immigration status
    ask: What is your immigration status?
    cost: 2
  visa_allows_benefits:
    type: boolean
    when: status == "visa"
    otherwise: false
    label: Your visa allows benefits
    ask: Does your visa allow you to claim benefits?
    help: It does not if it says "no public funds".
    likelihood: 0.2
  student:
    type: boolean
    label: You study full time
    ask: Are you a full-time student?
    likelihood: 0.1
  care_leaver:
    type: boolean
    label: You grew up in care
    ask: Were you looked after by a local authority at any time after you turned 14?
    likelihood: 0.05
    cost: 2
  in_institution:
    type: boolean
    label: You are in prison or long-term hospital care
    ask: Are you in prison, or have you been in hospital for more than six months?
    likelihood: 0.02
    cost: 2
  disabled:
    type: boolean
    label: You get a disability benefit
    ask: Do you get a disability benefit?
    likelihood: 0.15
  carer:
    type: boolean
    label: You look after a disabled person
    ask: Do you look after someone who is disabled, without pay?
    likelihood: 0.1
  caring_hours:
    type: number
    min: 0
    max: 168
    unit: hours/week
    when: carer
    otherwise: 0
    label: Your hours of caring
    ask: For how many hours a week do you look after a disabled person?

  # Your household
  has_partner:
    type: boolean
    label: You live with a partner
    ask: Do you live with a partner?
  partner_disabled:
    type: boolean
    when: has_partner
    otherwise: false
    label: Your partner gets a disability benefit
    ask: Does your partner get a disability benefit?
    likelihood: 0.15
  children:
    type: list
    max: 8
    label: Number of children
    ask: How many children under 20 live with you?
    name_by: first_name
    of:
      first_name:
        type: text
        label: First name of child {n}
        ask: What is the first name of child {n}?
      age:
        type: integer
        min: 0
        max: 19
        unit: years
        label: "{name}'s age"
        ask: How old is {name}?
      in_education:
        type: boolean
        when: age >= 16
        otherwise: false
        label: "{name} is in education"
        ask: Is {name} at school or college full time?
        likelihood: 0.8
      disabled:
        type: boolean
        label: "{name} gets a disability benefit"
        ask: Does {name} get a disability benefit?
        likelihood: 0.1
    rules:
      dependent:
        value: age < 16 or in_education
        label: Child {n} depends on you
  childcare:
    type: number
    min: 0
    unit: GBP/week
    when: works and any(child.age < 12 for child in children)
    otherwise: 0
    label: Your childcare costs
    ask: How much do you pay for registered childcare each week?
    cost: 2

  # Your home
  home:
    type: choice
    choices:
      private: I rent from a private landlord
      social: I rent from the council or a housing association
      owned: I own it
      other: I live with family or friends, or have no fixed home
    label: Your home
    ask: Which describes your home?
  rent:
    type: number
    min: 0
    unit: GBP/week
    when: home in ["private", "social"]
    otherwise: 0
    label: Your rent
    ask: What is your rent each week?
    help: Leave out charges for water, heating and meals.
    cost: 2
  landlord_is_family:
    type: boolean
    when: home == "private"
    otherwise: false
    label: Your landlord is a close relative
    ask: Is your landlord a close relative of yours?
    likelihood: 0.05
  area:
    type: choice
    choices: {centre: The city centre, suburbs: The suburbs, rural: A village or the countryside}
    when: home == "private"
    label: Your area
    ask: Where in the district is your home?

  # Your money
  works:
    type: boolean
    label: You work
    ask: Do you do any paid work?
  pay:
    type: number
    min: 0
    unit: GBP/month
    when: works
    otherwise: 0
    label: Your pay
    ask: What is your pay each month?
    help: After tax. If it varies, take the average of the last three months.
    cost: 3
  partner_works:
    type: boolean
    when: has_partner
    otherwise: false
    label: Your partner works
    ask: Does your partner do any paid work?
  partner_pay:
    type: number
    min: 0
    unit: GBP/month
    when: partner_works
    otherwise: 0
    label: Your partner's pay
    ask: What is your partner's pay each month?
    help: After tax.
    cost: 3
  has_other_income:
    type: boolean
    label: You have other income
    ask: Does your household have any income apart from pay, such as a pension or rent from a lodger?
    likelihood: 0.25
  other_income:
    type: number
    min: 0
    unit: GBP/month
    when: has_other_income
    otherwise: 0
    label: Your other income
    ask: How much is your household's income each month, apart from pay?
    cost: 3
  savings:
    type: number
    min: 0
    unit: GBP
    label: Your savings
    ask: How much does your household have in savings and investments?
    cost: 3
  owns_other_property:
    type: boolean
    label: You own a property that you do not live in
    ask: Does anyone in your household own a property that they do not live in?
    likelihood: 0.05
  property_value:
    type: number
    min: 0
    unit: GBP
    when: owns_other_property
    otherwise: 0
    label: Value of your other property
    ask: What is the property that you do not live in worth, less any mortgage?
    cost: 4

constants:
  capital_limit: {value: 16000, unit: GBP}
  capital_ignored: {value: 6000, unit: GBP}
  child_rate: {value: 65, unit: GBP/week}
  disability_rate: {value: 35, unit: GBP/week}
  rent_cap:
    unit: GBP/week
    value:
      centre: {1: 190, 2: 240, 3: 300}
      suburbs: {1: 150, 2: 190, 3: 235}
      rural: {1: 120, 2: 155, 3: 190}

rules:
  age:
    value: years_between(born, today())
    label: Your age
  dependants:
    value: len(child for child in children if child.dependent)
    label: Children who depend on you
  right_age:
    value: age < 66 and (age >= 18 or age >= 16 and (care_leaver or dependants > 0))
    label: You are of an age to claim
    source: Scheme rules, section 2
  resident:
    value: lives_here and (status != "visa" or visa_allows_benefits) and not in_institution
    label: You meet the residence rules
    source: Scheme rules, section 3
  excluded_student:
    value: student and not disabled and dependants == 0
    label: You are a student who cannot claim
    source: Scheme rules, section 4
  capital:
    value: savings + property_value
    label: Your capital
  can_claim:
    value: right_age and resident and not excluded_student and capital <= capital_limit
    label: You meet the basic conditions

  living_part:
    value: 145 if has_partner else 92 if age >= 25 or care_leaver else 73
    unit: GBP/week
    label: Part for living costs
    source: Scheme rules, section 6
  children_part:
    value: >
      sum(child_rate + (disability_rate if child.disabled else 0)
          for child in children if child.dependent)
      + min(childcare * 0.85, 240)
    unit: GBP/week
    label: Part for children
    source: Scheme rules, section 7
  needs_part:
    value: >
      (disability_rate if disabled or partner_disabled else 0)
      + (45 if caring_hours >= 35 else 0)
    unit: GBP/week
    label: Part for disability and caring
    source: Scheme rules, section 8
  bedrooms:
    value: 1 if dependants == 0 else 2 if dependants <= 2 else 3
    label: Bedrooms allowed for
  housing_part:
    value: >
      rent if home != "private"
      else 0 if landlord_is_family
      else min(rent, rent_cap[area][bedrooms])
    unit: GBP/week
    label: Part for housing
    source: Scheme rules, section 9
  full_amount:
    value: living_part + children_part + needs_part + housing_part
    label: Amount before income is counted

  earnings:
    value: (pay + partner_pay) * 12 / 52
    unit: GBP/week
    label: Your household's weekly earnings
  income_from_capital:
    value: max(capital - capital_ignored, 0) / 250
    unit: GBP/week
    label: Income assumed from your capital
    source: Scheme rules, section 11
  income_counted:
    value: >
      0.55 * max(earnings - (95 if dependants > 0 else 0), 0)
      + other_income * 12 / 52 + income_from_capital
    unit: GBP/week
    label: Income that is counted
    source: Scheme rules, section 10

  eligible:
    value: can_claim and income_counted < full_amount
    label: Household support
    say:
      true: You can get household support.
      false: You cannot get household support.
    next_steps:
      true: |
        Gather proof of who you are, and of your income, savings and rent.
        Take it to the district office, with a copy of this result.
      false: Check again if your income, your savings or your household changes.
  payment:
    value: round(full_amount - income_counted, 2) if eligible else 0
    unit: GBP/week
    label: Your payment

require:
  - value: born <= today()
    label: Your date of birth is not in the future

goal: [eligible, payment]

examples:
  - name: Too much capital settles it, whatever else is true
    today: 2026-06-01
    facts: {savings: 20000}
    expect: {eligible: false, payment: 0}
  - name: The day before an eighteenth birthday
    today: 2026-06-01
    facts: {born: 2008-06-02, care_leaver: false, children: []}
    expect: {eligible: false}
  - name: A working parent who rents
    today: 2026-06-01
    facts:
      born: 1990-03-14
      lives_here: true
      status: citizen
      in_institution: false
      disabled: false
      carer: false
      has_partner: false
      children:
        - {age: 4, disabled: false}
        - {age: 17, in_education: true, disabled: true}
      childcare: 100
      home: private
      rent: 210
      landlord_is_family: false
      area: suburbs
      works: true
      pay: 1300
      has_other_income: false
      savings: 7000
      owns_other_property: false
    expect: {full_amount: 532, income_counted: 116.75, payment: 415.25}
