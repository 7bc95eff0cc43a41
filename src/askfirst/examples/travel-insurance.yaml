title: Travel insurance quote (illustration)
description: Whether a single trip can be covered, and at what price.
disclaimer: The insurer, its rules and its prices are made up. This is not an offer.

facts:
  destination:
    type: choice
    choices:
      home: Within the UK
      europe: Europe
      americas: The USA, Canada or the Caribbean
      world: Anywhere else
    label: Destination
    ask: Where are you going?
  advised_against:
    type: boolean
    when: destination != "home"
    otherwise: false
    label: The government advises against going there
    ask: Does the government advise against travel to anywhere on your trip?
    likelihood: 0.03
  leaves:
    type: date
    label: Day you leave
    ask: On what date do you leave?
  returns:
    type: date
    label: Day you come back
    ask: On what date do you come back?
  travellers:
    type: list
    min: 1
    max: 6
    label: Number of travellers
    ask: How many people are travelling, including you?
    of:
      age:
        type: integer
        min: 0
        max: 120
        unit: years
        label: Age of traveller {n}
        ask: How old is traveller {n}?
      has_condition:
        type: boolean
        label: Traveller {n} has a medical condition
        ask: Has traveller {n} had treatment for a medical condition in the last two years?
        likelihood: 0.25
      awaiting_surgery:
        type: boolean
        when: has_condition
        otherwise: false
        label: Traveller {n} is waiting for surgery
        ask: Is traveller {n} waiting for surgery, or for the results of tests?
        likelihood: 0.1
    rules:
      share:
        value: (0.5 if age < 18 else 1 if age < 65 else 2) + (0.5 if has_condition else 0)
        label: Adult rates for traveller {n}
  cover:
    type: choice
    choices:
      basic: Basic (medical costs only)
      standard: Standard (also baggage and delays)
      full: Full (also cancellation)
    label: Level of cover
    ask: Which level of cover do you want?
  trip_cost:
    type: number
    min: 0
    max: 50000
    unit: GBP
    when: cover == "full"
    otherwise: 0
    label: Cost of the trip
    ask: How much does the trip cost, for everyone together?
    help: Count what you would lose if you had to cancel.
    cost: 3
  extras:
    type: choice
    many: true
    choices: {winter: Winter sports, cruise: A cruise, gadgets: Phones and laptops}
    when: cover != "basic"
    otherwise: []
    label: Extra cover
    ask: Do you want extra cover for any of these?
  existing_customer:
    type: boolean
    label: You have another policy with us
    ask: Do you have another policy with us?
    likelihood: 0.2

constants:
  longest_trip: {value: 90, unit: days}
  weekly_rate:
    unit: GBP
    value:
      home: {basic: 4, standard: 6, full: 7}
      europe: {basic: 9, standard: 13, full: 15}
      americas: {basic: 24, standard: 31, full: 35}
      world: {basic: 18, standard: 24, full: 27}
  extra_price:
    unit: GBP
    value: {winter: 28, cruise: 19, gadgets: 12.50}
  cancellation_rate: {value: 1.5, unit: "%"}
  tax_rate: {value: 20, unit: "%"}

rules:
  days:
    value: days_between(leaves, returns) + 1
    label: Length of the trip
  needs_underwriter:
    value: any(person.age >= 80 or person.awaiting_surgery for person in travellers)
    label: Someone needs a medical review
    source: Underwriting guide, section 3
  decision:
    value: >
      "decline" if advised_against or days > longest_trip
      else "refer" if needs_underwriter
      else "offer"
    label: Our decision
    say:
      offer: We can cover this trip.
      refer: We need to talk to you before we can give a price.
      decline: We cannot cover this trip.
    next_steps:
      offer: Keep a copy of this quote, and read the policy before you buy.
      refer: Phone us, with a copy of these answers to hand.
  weeks:
    value: ceil(convert(days, "weeks"))
    label: Weeks charged
  shares:
    value: sum(person.share for person in travellers)
    label: Adult rates in all
  base_price:
    value: weekly_rate[destination][cover] * shares * weeks
    unit: GBP
    label: Price of the main cover
  added_price:
    value: sum(extra_price[extra] for extra in extras) + trip_cost * cancellation_rate / 100
    unit: GBP
    label: Price of cancellation and extra cover
  before_tax:
    value: (base_price + added_price) * (0.9 if existing_customer else 1)
    unit: GBP
    label: Price before tax
  premium:
    value: round(before_tax * (1 + tax_rate / 100), 2) if decision == "offer" else 0
    unit: GBP
    label: Premium
    say:
      0: There is nothing to pay.
      otherwise: The premium is {premium}, including tax at {tax_rate}.

require:
  - value: returns >= leaves
    label: You come back on or after the day you leave

goal: [decision, premium]

examples:
  - name: A family skiing for eight days
    facts:
      destination: europe
      advised_against: false
      leaves: 2027-02-13
      returns: 2027-02-20
      travellers:
        - {age: 41, has_condition: false}
        - {age: 39, has_condition: true, awaiting_surgery: false}
        - {age: 9, has_condition: false}
      cover: full
      trip_cost: 3200
      extras: [winter, gadgets]
      existing_customer: true
    expect: {decision: offer, premium: 192.78}
  - name: Too long a trip is declined without another question
    facts: {leaves: 2027-01-01, returns: 2027-04-01}
    expect: {decision: decline, premium: 0}
