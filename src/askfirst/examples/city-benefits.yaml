# An invented city. Its programmes, figures and ordinances are made up, and decide nothing real.
title: City benefits (illustration)
description: One interview about a household, for 24 programmes of an invented city.
disclaimer: This is an illustration. The programmes and the figures are made up.
include:
  - city-benefits/food.yaml
  - city-benefits/housing.yaml
  - city-benefits/children.yaml
  - city-benefits/health.yaml
  - city-benefits/seniors.yaml
  - city-benefits/work.yaml
goal:
  [
    grocery_credit, school_meals, infant_food, market_vouchers,
    rent_help, heating_grant, water_discount, eviction_counsel,
    child_allowance, childcare_rate, preschool_places, summer_camp,
    health_plan, dental_care, carer_payment, home_adaptation,
    senior_passes, property_tax_relief, meals_at_home, pension_top_up,
    earnings_credit, training_grant, reduced_fare, hardship_payment,
  ]
examples:
  - name: Someone who lives elsewhere gets nothing, and is asked nothing more
    today: 2026-09-01
    facts: {resident: false}
    expect: {grocery_credit: 0, health_plan: none, senior_passes: [], rent_help: not applicable}
