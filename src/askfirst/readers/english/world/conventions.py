"""Everything that the reader may assume. Each key is also a question's form, for `strict`."""

from __future__ import annotations

from askfirst.problem import Constraint, Expr, Ref, Variable, Wording, op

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


def assumed(convention: str, terms: dict[str, str], fact: Expr) -> Constraint:
    """The fact, taken to hold by convention."""
    return Constraint(fact, "convention", CONVENTIONS[convention].format_map(terms))


def put_to_user(wording: Wording, fact: Expr, at: int) -> tuple[Variable, Constraint]:
    """A yes or no for the convention that applies at this place, and the fact if it is yes."""
    text = CONVENTIONS[wording.form].format_map(wording.terms)
    switch = Variable(
        f"{wording.form}_{at}",
        "boolean",
        f"whether {text[0].lower()}{text[1:]}",
        askable=True,
        family="ambiguous_reading",
        wording=wording,
    )
    return switch, Constraint(op("or", op("not", Ref(switch.name)), fact), "implied", text)
