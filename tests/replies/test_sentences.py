"""Replies to a rulebook's questions: what is read, what is only offered, and what is never read."""

from datetime import date
from fractions import Fraction as F

import pytest

from askfirst.readers.replies import Given, Misfit, Offer, Prompt, WantsHelp, read_reply
from askfirst.readers.rulebook import read_rulebook

TODAY = date(2027, 1, 15)  # A Friday.
FACTS = """
facts:
  drives: {type: boolean, ask: "Do you drive?"}
  sued: {type: boolean, ask: "Have you ever been sued?"}
  owes: {type: boolean, ask: "Do you owe your landlord money?"}
  hers: {type: boolean, ask: "Does your partner study?"}
  unable: {type: boolean, ask: "Are you unable to climb stairs?"}
  objects: {type: boolean, ask: "Do you object to a survey?"}
  clean: {type: boolean, ask: "Can you confirm that your cat has never been ill?"}
  fresh: {type: boolean, ask: "Please confirm that you do not already have a permit."}
  extra: {type: number, unit: hours/week, ask: "How many hours a week do you train outside school?"}
  missed: {type: integer, ask: "How many days did you miss work?"}
  raised: {type: number, unit: GBP/month, ask: "By how much has your rent gone up?"}
  helped: {type: boolean, ask: "Do you need help to walk?"}
  unwed: {type: boolean, ask: "Have you never been married?"}
  saving: {type: number, unit: GBP/month, ask: "How much are you saving?"}
  born: {type: date, ask: "What is your date of birth?"}
  pets: {type: boolean, ask: "Do you have a dog or a cat?"}
  wage: {type: number, min: 0, unit: GBP/year, ask: "How much do you earn?"}
  her_pay: {type: number, unit: GBP/month, ask: "What is your partner's pay?"}
  other: {type: number, unit: GBP/month, ask: "What is your income, apart from pay?"}
  deposit: {type: number, unit: GBP, ask: "How much is the deposit on the flat?"}
  debt: {type: number, unit: USD, ask: "How much do you owe?"}
  fee: {type: number, unit: EUR/day, ask: "What does the nursery charge per day?"}
  covered: {type: number, unit: "%", ask: "What share of the cost does your plan pay?"}
  caring: {type: number, unit: hours/week, ask: "For how many hours a week do you care for him?"}
  delay: {type: number, unit: hours, ask: "How long was the delay?"}
  rooms: {type: integer, ask: "How many bedrooms does your home have?"}
  kids: {type: integer, ask: "How many children do you have?"}
  heads: {type: integer, ask: "How many people live in your household, including you?"}
  others: {type: integer, ask: "How many people live with you?"}
  stayed: {type: number, unit: years, ask: "How long have you lived at your address?"}
  settled: {type: boolean, ask: "Have you paid the fine?"}
  clear: {type: boolean, ask: "Is your roof free of moss?"}
  cope: {type: boolean, ask: "Can you cope without a lift?"}
  barred: {type: boolean, ask: "Is it true that you have never been barred from a pub?"}
  slot: {type: choice, choices: [morning, evening], ask: "Which time suits you best?"}
  earned: {type: number, unit: GBP, ask: "What was your income last year?"}
  next: {type: number, unit: GBP/month, ask: "What will your rent be?"}
  prompt: {type: boolean, ask: "Did you pay the bill on time?"}
  site: {type: choice, choices: [home, office], ask: "Where do you work?"}
  left: {type: integer, unit: years, ask: "How old were you when you left school?"}
  square: {type: boolean, ask: "Do you have no debts?"}
  cut: {type: number, unit: "%", ask: "What discount do you get?"}
  price: {type: number, unit: GBP, ask: "What is the price of the van?"}
  ends: {type: date, ask: "When does your permit expire?"}
  plan: {type: choice, choices: [basic, premium], ask: "Which plan do you want?"}
  status: {type: choice, choices: [student, employed, retired], ask: "What is your status?"}
  tot: {type: integer, unit: years, ask: "How old is your child?"}
  mass: {type: number, unit: lb, ask: "What do you weigh?"}
  tall: {type: number, unit: cm, ask: "How tall are you?"}
  fell: {type: date, ask: "When did you fall?"}
  visit: {type: date, ask: "When is your visit booked for?"}
  bikes: {type: choice, choices: [none, one, two, three or more], ask: "How many bikes do you own?"}
  band: {type: choice, choices: [under 18, 18-64, 65 or over], ask: "How old are you?"}
  seat: {type: choice, choices: [standard, standard plus, first], ask: "Which seat did you book?"}
  paid: {type: choice, choices: [weekly, every two weeks, monthly], ask: "How often are you paid?"}
  extras: {type: choice, many: true, choices: [golf, skiing], ask: "Which extras do you want?"}
  name: {type: text, ask: "What is your name?"}
  town: {type: text, ask: "Which town do you live in?"}
rules:
  place: town
  local: place in ["York", "St Albans"]
goal: local
"""
PLAIN = read_rulebook(FACTS).problem
SCHEME = read_rulebook("conversions: {month: 4.3 weeks, day: 7 hours}" + FACTS).problem


def read(fact, text, problem=PLAIN):
    variable = problem.variables[fact]
    return read_reply(Prompt(variable, variable.ask, TODAY, problem), text)


def each(table):
    return [(*row[:-1], text) for row in table for text in row[-1].split(" | ")]


READ = [
    ("drives", True, "I drive | yes I do, thanks | of course | yep, every day | 👍"),
    ("drives", False, "I dont | not any more | no way | nope, I don't drive | certainly not"),
    ("sued", False, "never | I haven't | not yet | no, I've never been sued"),
    ("sued", True, "I have | yes, in 2019 | afraid so"),
    ("hers", True, "she does | yes, my wife studies"),
    ("unable", True, "I am | I cannot climb stairs"),
    ("unable", False, "I can climb stairs | no, I can"),
    ("objects", False, "I do not object | no objection"),
    ("clean", True, "I confirm | my cat has never been ill"),
    ("fresh", True, "I confirm | I do not have a permit"),
    ("fresh", False, "no, I have a permit"),
    ("unwed", False, "false | no, I have been married"),
    ("pets", True, "I have a cat"),
    ("wage", 24_000, "I make 2k a month | £2,000 pcm | I'm on 24k | my annual salary is £24,000"),
    ("wage", 24_000, "1000 twice a month | 6000 every quarter | twenty four grand p.a."),
    ("wage", 0, "nothing | no wages | I don't earn anything"),
    ("her_pay", 2000, "she earns 2000 | my husband gets £24,000 a year"),
    ("debt", F("12.5"), "I owe 12 dollars and 50 cents"),
    ("covered", 50, "half | they pay 50 per cent"),
    (
        "caring",
        15,
        "15 hrs p/w | 30 a fortnight | 5 hours 3 times a week | 3 hours a day, 5 days a week",
    ),
    ("delay", 48, "2 days | it was 48h"),
    ("delay", F(3, 2), "an hour and a half | 1h30 | 90 mins"),
    ("rooms", 3, "3 beds | it's a 3 bed house | it has three"),
    ("kids", 0, "no kids | I don't have any"),
    ("others", 3, "3 people live with me"),
    ("stayed", 5, "for 5 years | I have lived there 5 years"),
    ("clear", True, "my roof is free of moss | yes, completely | yes, no moss"),
    ("cope", True, "I can | I can cope without | I can cope without a lift"),
    ("cope", False, "I can't | no, I can't cope without a lift"),
    ("barred", True, "I have never been barred"),
    ("barred", False, "no, I was barred once"),
    ("slot", "evening", "id prefer the evening | evening for me | definitely evening"),
    ("left", 16, "when I was 16 | I left school at 16 | left at 16 | I left when I was 16"),
    ("square", True, "correct, none"),
    ("cope", True, "yes, no problem"),
    ("cut", 5, "I get 5% off"),
    ("cut", 0, "no discount"),
    ("price", 10, "a tenner"),
    ("plan", "basic", "I'll have basic | basic will do"),
    ("heads", 1, "just me"),
    ("heads", 4, "4 including me | there are four of us"),
    ("tot", 4, "she is 4 | aged 4 | my son is four years old | 48 months"),
    ("mass", 130, "9 stone 4 | 9st 4lb | I weigh 130 pounds"),
    ("tall", F("182.88"), "six foot | 6' | I'm 6 ft 0"),
    ("tall", 180, "1m80 | 1.8 metres"),
    ("fell", date(2027, 1, 8), "a week ago | last Friday | I fell on the eighth of January 2027"),
    ("fell", date(2027, 1, 12), "on Tuesday | 3 days ago | 12 Jan this year"),
    ("fell", date(2026, 8, 30), "30.08.26"),
    ("visit", date(2027, 1, 18), "next Monday | in three days | it is on 18/1/2027 at 9am"),
    ("bikes", "one", "1 | just the one | I own 1 bike | #2"),
    ("bikes", "three or more", "3 | 4 | seven | 3+"),
    ("bikes", "none", "0 | no bikes"),
    ("band", "65 or over", "70 | I'm 65 | 65+"),
    ("seat", "standard", "I booked standard | Standard class, please"),
    ("seat", "standard plus", "standard-plus | it was standard plus"),
    ("paid", "every two weeks", "fortnightly | I get paid every other week"),
    ("extras", ("golf",), "just golf please | I want golf"),
    ("extras", (), "none thanks | I don't want any"),
    ("name", "Ann Lee", "Ann Lee | My name is Ann Lee. | it's Ann Lee, thanks"),
    ("town", "St Albans", "st albans | St. Albans | I live in ST ALBANS"),
    ("town", "Yarm", "Yarm | I live in Yarm"),
    ("town", "Yrok", '"Yrok"'),
]
OFFERED = [
    ("her_pay", F("1733.33"), "400 a week | 800 every two weeks | 1600 4 weekly"),
    ("wage", 20_000, "about 20k | 20000 I think"),
    ("covered", 75, "3/4"),
    ("mass", F("131.6"), "9.4 stone"),
    ("fell", date(2026, 12, 15), "a month ago | 15 December | 15-12-26"),
    ("fell", date(2027, 1, 11), "last Monday"),
    ("fell", date(2027, 1, 16), "tomorrow"),
    ("seat", "standard", "standrad"),
    ("town", "York", "Yrok"),
    ("name", "none", "none"),
]
NEVER = [
    ("drives", "I drove | I will | she does | I can | yes, I used to | not exactly | no, I do"),
    ("drives", "yes, my wife does | yes but not now | it drives | sometimes | yes?"),
    ("fresh", "yes I have a permit | no I don't"),
    ("missed", "I worked 3 days | 3 days at work"),
    ("raised", "my rent is 900 | I pay 900 | it's gone up to 900"),
    ("helped", "I don't walk | yes I walk"),
    ("unwed", "no | no I haven't"),
    ("saving", "I have saved 4000"),
    ("extra", "I'm in school 30 hours"),
    ("born", "my birthday is tomorrow | my birthday was yesterday"),
    ("sued", "not any more | I am"),
    ("owes", "my landlord owes me money | I am owed money | he does"),
    ("hers", "I do | yes I study | she did"),
    ("unable", "no I can't | yes I can"),
    ("objects", "no surveys please | sure"),
    ("clean", "no never | no she never has"),
    ("pets", "I don't have a dog | no, I have a cat"),
    ("wage", "I earned 20000 | we earn 40000 | my wife earns 20000 | I pay 500 | I have 500"),
    ("wage", "20000 after tax | £12 an hour | 100 a day | half | (500)"),
    ("wage", "500 bi-monthly | 3000 half yearly | 1500 this month | $20000 | not 20000"),
    ("her_pay", "I earn 2000 | my pay is 2000 | 2000 each | she pays 200 | no partner"),
    ("other", "I earn 2000 | my pay is 2000 | no pay"),
    ("deposit", "the flat is 200000 | no flat | 10%"),
    ("debt", "I am owed 500 | I have 500 | I've paid 100 of it | 500 a month"),
    ("fee", "200 altogether | 200 a week"),
    ("covered", "I pay 20% | 50/50 | 0.5"),
    ("caring", "2 days | 2 days a week | 8 hours a day | 35/40 | I work 16 hours | twice a week"),
    ("rooms", "1 home | 2 houses | no home"),
    ("kids", "they are 5 | child 2 | I had 2 | 2 on the way | 3 grandchildren"),
    ("kids", "no sons | we are having 2 | at 30"),
    ("others", "there are 4 of us | we are 4 | 4 in total"),
    ("stayed", "2019 | I have lived at 12"),
    ("settled", "yes I am paying it | I will"),
    ("pets", "not this dog"),
    ("drives", "not today"),
    ("tall", "I am 40"),
    ("cope", "I can cope with a lift | I can't cope with a lift | no lift | I can cope"),
    ("barred", "I have been barred"),
    ("slot", "evening for my wife | definitely not evening"),
    ("earned", "20000 this year | my income is 20000"),
    ("next", "my rent is 800 | 800 now | I am paying 800"),
    ("prompt", "I paid it"),
    ("site", "I am at home | I have an office"),
    ("left", "I am 40 | I started school at 5 | I left home at 16"),
    ("kids", "when I was 30"),
    ("price", "I pay 200"),
    ("ends", "it came yesterday"),
    ("plan", "I have basic | I am on basic | I use basic"),
    ("status", "I am retiring | I have a student"),
    ("tot", "I am 34 | he's turning 5 | he was 4 | 2 children | got her at 2 | 18 months"),
    ("fell", "not today | my wife fell today | 3/4/2026"),
    ("visit", "I booked it yesterday | from 1 May 2027 | Tuesday | back on 1 May 2027"),
    ("fell", "it's for 12 June 2026"),
    ("covered", "70% still to pay"),
    ("band", "2 | over 18 | not under 18"),
    ("seat", "not standard | my wife booked first | I wanted first | the first one"),
    ("extras", "golf, not skiing | all but golf | golf or skiing | yes"),
    ("town", "not York | I used to live in York"),
]


@pytest.mark.parametrize(("fact", "value", "text"), each(READ))
def test_an_ordinary_reply_is_read(fact, value, text):
    assert read(fact, text) == Given(value)


@pytest.mark.parametrize(("fact", "value", "text"), each(OFFERED))
def test_a_likely_value_is_only_offered(fact, value, text):
    reply = read(fact, text)
    assert isinstance(reply, Offer) and reply.value == value


@pytest.mark.parametrize(("fact", "text"), each(NEVER))
def test_a_reply_with_a_word_unaccounted_for_is_not_recorded(fact, text):
    reply = read(fact, text)
    assert isinstance(reply, Misfit) or (fact == "town" and reply.value == text)
    assert "just the number" not in reply.reason


@pytest.mark.parametrize("fact", ["drives", "wage", "fell", "seat", "extras", "name"])
@pytest.mark.parametrize(
    "text", ["Why?", "why do you need to know", "What do you mean?", "does that include tips?"]
)
def test_a_question_is_never_a_value(fact, text):
    assert read(fact, text) == WantsHelp()


@pytest.mark.parametrize("text", ["whats standard", "is it standard", "which is first"])
def test_a_question_about_a_choice_needs_no_question_mark(text):
    assert read("seat", text) == WantsHelp()


@pytest.mark.parametrize(
    ("fact", "text", "value"),
    [
        ("her_pay", "400 a week", 1720),
        ("her_pay", "1200 every two weeks", 2580),
        ("wage", "100 a week", 5160),
        ("caring", "2 days a week", 14),
        ("caring", "43 hours a month", 10),
    ],
)
def test_periods_convert_by_the_rulebooks_own_figures(fact, text, value):
    assert read(fact, text, SCHEME) == Given(value)
