title: Help desk triage (illustration)
description: How urgent a report to an IT help desk is, and which team gets it.
disclaimer: The help desk and its rules are made up.

facts:
  topic:
    type: choice
    choices:
      service: A system is down or slow
      account: I cannot sign in
      device: A computer or phone is broken or missing
      email: I got a suspicious message
      request: I need something new
    label: What it is about
    ask: What do you need help with?

  unusable:
    type: boolean
    when: topic == "service"
    otherwise: false
    label: The system cannot be used at all
    ask: Is the system completely unusable?
  people_affected:
    type: integer
    min: 1
    max: 5000
    unit: people
    when: topic == "service"
    otherwise: 1
    label: People affected
    ask: About how many people are affected, including you?
    cost: 2
  customers_affected:
    type: boolean
    when: topic == "service"
    otherwise: false
    label: Customers are affected
    ask: Does the problem affect customers?
    likelihood: 0.2
  data_lost:
    type: boolean
    when: topic == "service"
    otherwise: false
    label: Records are missing or wrong
    ask: Have any records gone missing or been changed wrongly?
    likelihood: 0.05

  strange_activity:
    type: boolean
    when: topic == "account"
    otherwise: false
    label: There is activity that was not yours
    ask: Have you seen a sign-in or a password change that was not yours?
    likelihood: 0.1
  administrator:
    type: boolean
    label: You are an administrator
    ask: Do you have administrator rights on any company system?
    likelihood: 0.1

  device_missing:
    type: boolean
    when: topic == "device"
    otherwise: false
    label: The device is lost or stolen
    ask: Is the device lost or stolen?
    likelihood: 0.2
  device_locked:
    type: boolean
    when: device_missing
    otherwise: true
    label: The device was locked
    ask: Was the device switched off, or locked with a password?
    likelihood: 0.8
  battery_danger:
    type: boolean
    when: topic == "device" and not device_missing
    otherwise: false
    label: The device is hot, swollen or smoking
    ask: Is the device very hot, swollen or smoking?
    help: If it is, unplug it and move away from it before you answer.
    likelihood: 0.02

  actions:
    type: choice
    many: true
    choices:
      clicked: I followed a link
      opened: I opened an attachment
      password: I typed in my password
      paid: I sent money or bank details
    when: topic == "email"
    otherwise: []
    label: What you did with the message
    ask: Did you do any of these with the message?

  can_work:
    type: boolean
    label: You can carry on working
    ask: Can you carry on with your work in the meantime?
    likelihood: 0.6
  hours_to_deadline:
    type: number
    min: 0
    max: 200
    unit: hours
    when: has_deadline
    label: Time until your deadline
    ask: How many hours are there until your deadline?
    cost: 2
  has_deadline:
    type: boolean
    label: A deadline is at risk
    ask: Does this put a deadline in the coming week at risk?
    likelihood: 0.3

constants:
  hours_to_reply:
    unit: hours
    value: {critical: 0.25, high: 2, normal: 8, low: 40}

rules:
  account_exposed:
    value: >
      strange_activity or "password" in actions or "opened" in actions
      or (device_missing and not device_locked)
    label: Someone else may have your account
    source: Security policy, section 5
  security_matter:
    value: account_exposed or device_missing or topic == "email"
    label: It is a security matter
  major_outage:
    value: unusable and (customers_affected or people_affected >= 50)
    label: It is a major outage
    source: Service agreement, section 2
  critical:
    value: >
      battery_danger or major_outage or data_lost or "paid" in actions
      or (account_exposed and administrator)
    label: It cannot wait
  deadline_close:
    value: has_deadline and hours_to_deadline <= 24
    label: A deadline falls within a day
  serious:
    value: >
      account_exposed or customers_affected or people_affected >= 10
      or (topic != "email" and not can_work and deadline_close)
    label: It is serious
  priority:
    value: >
      "critical" if critical
      else "high" if serious
      else "low" if topic == "request" or (topic == "email" and len(actions) == 0)
      else "normal"
    label: Priority
    say:
      critical: This is critical. Please phone the help desk now.
      otherwise: The priority is {priority}. You will hear from us within {reply_time}.
  reply_time:
    value: hours_to_reply[priority]
    label: Time to first reply
  team:
    value: >
      "security" if security_matter
      else "operations" if topic == "service"
      else "hardware" if topic == "device"
      else "front desk"
    label: Team
    say: Your report goes to the {team} team.

goal: [priority, team]

examples:
  - name: An outage that customers can see
    facts: {topic: service, unusable: true, customers_affected: true}
    expect: {priority: critical, team: operations}
  - name: A suspicious message that was left alone
    facts: {topic: email, actions: []}
    expect: {priority: low, team: security}
  - name: Locked out with a deadline tomorrow
    facts:
      topic: account
      strange_activity: false
      can_work: false
      has_deadline: true
      hours_to_deadline: 20
    expect: {priority: high, reply_time: 2, team: front desk}
