"""The renderer's forms for a quantity in a story, filled from a Wording's terms.

`how` is "many" or "much", `do` and `be` agree with the story's tense and subject, and `rest` is
whatever the user said of where and when. A term may be empty.
"""

from collections.abc import Mapping

STORY_FORMS: Mapping[str, str] = {
    "in_all": "How many {things} are there in all?",
    "there": "How {how} {things} {be} there {rest}?",
    "object": "How {how} {things} {do} {who} {verb} {rest}?",
    "subject": "How {how} {things} {predicate}?",
    "price": "How much {do} {item} cost, in {things}?",
    "paid": "How many {things} were paid in all?",
    "gap": 'In "{words}", how {how} {things} is that?',
    "amount": 'In "{words}", what number is meant by "{amount}"?',
    "quantity": "What is {quantity}{unit}?",
    "reading": "A language model read this as: {equations}. It takes the question to ask for "
    "{wanted}. Is that right?",
    "worth": "How many {things} {be} the {items} worth in all?",
    "attribute": "What {be} the {attribute} of {who}{unit}?",
    "who": 'In "{clause}", who is "{words}"?',
    "verb": 'After "{words}", does {who} have more {things}, fewer or the same?',
    "each_or_all": 'Is "{words}" about each of the {things}, or all of them together?',
    "rounding": "Should the {things} be given exactly, rounded up or rounded down?",
    "no_others": "Are {parts} all of the {things}?",
    "steady_rate": 'Does the rate in "{words}" stay the same throughout?',
    "rectangle": "Is {who} a rectangle?",
    "usual_parts": "Do all the {things} have the usual number of {parts}?",
    "times_more": 'In "{words}", does "times more" mean the same as "times as many"?',
    "one_stock": 'In "{words}", are those among the {things} counted before?',
    "every_day": 'Does "{words}" hold on every day of the week?',
    "first_less_second": 'Does "{words}" mean the first less the second?',
}
