"""Names and codes, places in an order, near days and set phrases, each with its look-alikes."""

import json
from datetime import date
from functools import cache

import pytest

from askfirst.readers.replies import Given, Prompt, read_reply
from askfirst.readers.rulebook import read_rulebook

TODAY = date(2027, 1, 15)  # A Friday.
NOT_RECORDED = None
CASES = {
    ("text", "What is your order number?"): {
        "A123": "A123 | order no: A123 | order number A123 | no. A123 | ref: A123 | its A123",
        NOT_RECORDED: "starts with A1 | ends 123 | lost | invoice number 12 | A1... | 12 i think",
    },
    ("text", "What is your family name?"): {
        "van der Berg": "van der Berg",
        "de la Rue": "de la Rue",
        NOT_RECORDED: "Reed sorry Reid | reed oops reid | Reid* | Reed make that Reid",
    },
    ("integer", "How many of your children are under 5?"): {
        2: "2 | 2 children | there are 2 | I have 2 children under 5",
        NOT_RECORDED: "I have 3 children | I have 3 | there are 3 children",
    },
    ("integer", "How many children under 5 do you have?"): {
        2: "I have 2 | I have 2 children under 5",
        NOT_RECORDED: "I have 3 children",
    },
    ("integer", "How many windows are broken?"): {
        2: "2 windows | 2 are broken | there are 2",
        NOT_RECORDED: "I have 6 windows | there are 6 windows | it has 6 windows",
    },
    ("integer", "How many broken windows do you have?"): {NOT_RECORDED: "I have 6 windows"},
    ("integer", "How many pupils have asthma?"): {NOT_RECORDED: "we have 90 pupils"},
    ("integer", "How many staff work weekends?"): {NOT_RECORDED: "we have 12 staff"},
    ("integer", "How many adults in your home are over 65?"): {NOT_RECORDED: "there are 3 adults"},
    ("integer", "How many rooms are in your flat?"): {3: "there are 3 rooms | it has 3 rooms"},
    ("integer", "How many cars have you sold?"): {
        3: "I have sold 3 cars",
        NOT_RECORDED: "I have 3 cars",
    },
    ("integer", "How much of your rent is for heating?"): {
        90: "90 | it is 90 | 90 is for heating",
        NOT_RECORDED: "rent 900 | my rent is 900",
    },
    ("integer", "What is your income from savings?"): {
        90: "my income from savings is 90",
        NOT_RECORDED: "my income is 900 | I earn 900",
    },
    ("integer", "How much rent do you owe?"): {
        90: "I owe 90",
        NOT_RECORDED: "my rent is 900 | rent 900",
    },
    ("integer", "How much is the room?"): {90: "the room is 90", NOT_RECORDED: "room 12"},
    ("integer, unit: hours", "How many hours do you work at night?"): {
        10: "10 hours | I work 10 at night",
        NOT_RECORDED: "I work 40 hours | I work 40",
    },
    ("integer, unit: hours", "How many overtime hours do you work?"): {
        NOT_RECORDED: "I work 40 hours"
    },
    ("integer", "How much do you earn in tips?"): {
        90: "I earn 90 in tips",
        NOT_RECORDED: "I earn 2000",
    },
    ("text", "Which company do you work for?"): {
        "Selfridges": "Selfridges",
        NOT_RECORDED: "self employed | Self-employed | freelance | made redundant | student",
    },
    ("integer", "How much tax do you pay on your pension?"): {
        90: "I pay 90 | my tax is 90",
        NOT_RECORDED: "my pension is 900",
    },
    ("text", "What is your postcode?"): {
        "ls1 4ab": "ls1 4ab | postcode ls1 4ab",
        NOT_RECORDED: "leeds | LS1 something",
    },
    ("text", "In which city were you born?"): {
        "Bath": "in Bath | born in Bath",
        "Stoke on Trent": "Stoke on Trent",
        NOT_RECORDED: "near Bath | Bath area | Bath i think | abroad | a small village",
    },
    ("text", "What is your dog's name?"): {
        "Bo": "called Bo | name: Bo | we call her Bo | Bo 🐶",
        NOT_RECORDED: "no name | something like Bo | shes 4 | its a stray | yes | call me Bo",
    },
    ("text", "What is your name?"): {"Anh Do": "Anh Do | hi im Anh Do | call me Anh Do"},
    ("text", "Who is your employer?"): {
        "Acme": "Acme | I work for Acme",
        NOT_RECORDED: "used to be Acme | im retired",
    },
    ("text", "What is your job title?"): {"nurse": "im a nurse | i work as a nurse"},
    ("text", "What is wrong with your phone number?"): {"it is not mine": "it is not mine"},
    ("text", "Which road is the hole on?"): {
        "Elm Close": "Elm Close | on Elm Close | its on Elm Close",
        NOT_RECORDED: "off Elm Close | Near Elm Close | Elm Close I Think",
    },
    ("text", "What email address should we send it to?"): {
        "a@example.com": "send it to a@example.com | a@example.com thanks x",
        NOT_RECORDED: "dont use a@example.com",
    },
    ("integer", "In what year was the roof fitted?"): {
        2026: "in 2026 | last year | march 2026 | installed in 2026",
        NOT_RECORDED: "before last year | not last year | fixed in 2026 | the year before last",
    },
    ("integer, unit: months", "How many months are left on the lease?"): {
        4: "4 months to go | 4 mnths",
        NOT_RECORDED: "4 months gone",
    },
    ("boolean", "Are you happy for us to call you?"): {
        True: "ok | yes go ahead | happy with that",
        False: "no id rather you didnt",
    },
    ("boolean", "Are you happy with your flat?"): {NOT_RECORDED: "ok"},
    ("boolean", "Has your roof ever leaked?"): {False: "not once | no its never leaked"},
    ("boolean", "Have you signed the form?"): {
        True: "yes signed it monday",
        NOT_RECORDED: "not all signed | yes on the day after",
    },
    ("boolean", "Do you wear glasses?"): {False: "never worn them", NOT_RECORDED: "i wore them"},
    ("choice, choices: [small, medium, large, extra large]", "What size do you want?"): {
        "large": "L | size L",
        "extra large": "XL",
        NOT_RECORDED: "XXL | 2 L | x l | M or L",
    },
    ("choice, choices: [fish pie, nut roast, no meat, either]", "Which would you like?"): {
        "nut roast": "the nut one",
        "either": "dont mind",
        NOT_RECORDED: "the meat one | pie | the apple one",
    },
    ("integer, min: 0", "Which floor is your flat on?"): {
        3: "third | the 3rd | third floor | floor 3 | i live on the 3rd floor",
        0: "ground floor",
        NOT_RECORDED: "flat 3 | apartment 3 | top floor | second from top | a third | lower ground",
    },
    ("integer", "How many beds are in your ward?"): {9: "beds: 9", NOT_RECORDED: "ward 9 | bed 9"},
    ("integer", "How many fireplaces are there?"): {2: "2 firepalces | i counted 2"},
    ("integer", "How many people are in your team?"): {
        4: "4 including me",
        NOT_RECORDED: "4 not including me",
    },
    ("integer", "How many guests are you bringing?"): {NOT_RECORDED: "party of 4 | 4 including me"},
    ("integer", "How many times have you been to court this year?"): {
        3: "3 times this year",
        0: "none this year | havent been",
        NOT_RECORDED: "3 last year",
    },
    ("integer, unit: nights", "How many nights is your stay?"): {14: "a fortnight | 14 nites"},
    ("integer, unit: nights", "How many nights did you work?"): {NOT_RECORDED: "a week"},
    ("number, unit: GBP", "How much did the repair cost?"): {
        80: "80 cash | 80 even | they charged me 80 | set me back 80",
        NOT_RECORDED: "they charge 80 | 80 cash and 20 by card",
    },
    ("number, unit: GBP", "How much do you have in savings?"): {NOT_RECORDED: "80 cash"},
    ("number, unit: m", "How wide is the gate?"): {
        3: "3m across | width is 3m",
        NOT_RECORDED: "3m long | height is 3m",
    },
    ("date", "When would you like the skip delivered?"): {
        date(2027, 1, 22): "22 jan | how about 22 jan | can you deliver on 22 jan | friday 22nd",
        date(2027, 1, 25): "a week on monday",
        NOT_RECORDED: "10 jan | 22 june | the 22nd | can you collect on 22 jan | monday 22nd",
    },
    ("date", "When did you first see the crack?"): {
        date(2027, 1, 11): "mon 11 jan | monday 11th | monday morning | monday just gone",
        date(2026, 12, 25): "i first saw it on christmas day 2026",
        date(2026, 2, 3): "3 febuary 2026",
        NOT_RECORDED: "11 jan | christmas day | i last saw it yesterday",
    },
    ("boolean", "Have you still got the ticket?"): {
        True: "still got it | yes its in my bag | yse",
        False: "havent got it anymore | no, lost it",
        NOT_RECORDED: "yes, lost it | no, its in my bag | never had one until now",
    },
    ("boolean", "Do you have a working fridge?"): {True: "we have a working fridge"},
    ("boolean", "Are you taking statins?"): {
        True: "im on statins | yes every night",
        False: "im not on statins | never have",
        NOT_RECORDED: "i was on statins",
    },
    ("boolean", "Do you get the bus?"): {NOT_RECORDED: "im on the bus"},
    ("boolean", "Do you smoke?"): {False: "no, gave up in 2015"},
    ("boolean", "Have you ever smoked?"): {NOT_RECORDED: "no, gave up in 2015"},
    ("boolean", "Can you walk 50 metres without help?"): {
        True: "i can walk 50m without help | yes easily",
        False: "cant walk",
        NOT_RECORDED: "i can walk 20m without help | cant run | i can walk",
    },
    ("boolean", "Is this your first claim?"): {
        True: "first time | this is my first claim",
        False: "no, second",
        NOT_RECORDED: "never have | my first job | no, first time",
    },
    ("boolean", "Would you like a receipt?"): {
        True: "yeah why not | that would be great",
        False: "not this time | no dont bother",
    },
    ("choice, choices: [refund, repair]", "What would you like us to do?"): {
        "refund": "full refund | i want my money back",
        "repair": "fix it | can you fix it",
        NOT_RECORDED: "partial refund | dont fix it | can you fix it? | i fixed it",
    },
    ("choice, choices: [card, cash]", "How would you like to pay?"): {
        "card": "ill pay by card | can i pay by card | card is easiest",
        NOT_RECORDED: "i pay by card | can i pay by card?",
    },
    ("choice, choices: [left, right]", "Which knee hurts?"): {
        "right": "the right knee | right hand side",
        NOT_RECORDED: "right elbow",
    },
}


@cache
def prompt(kind, question):
    rules = f"facts:\n  it: {{type: {kind}, ask: {json.dumps(question)}}}\ngoal: it"
    problem = read_rulebook(rules).problem
    return Prompt(problem.variables["it"], question, TODAY, problem)


@pytest.mark.parametrize(
    ("kind", "question", "text", "value"),
    [
        (*fact, text, value)
        for fact, replies in CASES.items()
        for value, texts in replies.items()
        for text in texts.split(" | ")
    ],
)
def test_a_reply_gives_its_value_and_a_look_alike_gives_none(kind, question, text, value):
    reply = read_reply(prompt(kind, question), text)
    assert not isinstance(reply, Given) if value is NOT_RECORDED else reply == Given(value)


def test_a_question_and_a_label_with_no_words_still_take_a_reply():
    asked = prompt('integer, label: "?"', "?")
    assert read_reply(asked, "it is 25") == Given(25)
    assert not isinstance(read_reply(asked, "at 25"), Given)
