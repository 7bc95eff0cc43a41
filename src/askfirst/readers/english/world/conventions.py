"""Everything that the reader may assume. Each key is also a question's form, for `strict`."""

CONVENTIONS = {
    "empty_start": "There were no {things} before the story began",
    "no_others": "There are no {things} but {parts}",
    "steady_rate": 'The rate in "{words}" stays the same throughout',
    "rectangle": "The shape of {who} is a rectangle",
    "usual_parts": "All the {things} have the usual number of {parts}",
    "times_more": 'In "{words}", "times more" means "times as many"',
    "one_stock": 'In "{words}", those are among the {things} counted before',
    "every_day": '"{words}" holds on every day of the week',
}
