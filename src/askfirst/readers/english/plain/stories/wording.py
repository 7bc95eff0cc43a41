"""What an amount is called in a proof, and the terms from which a question about it is made."""

from __future__ import annotations

from askfirst.problem import Wording
from askfirst.readers.english.plain.lexicon import inflected, singular
from askfirst.readers.english.plain.setting import Setting
from askfirst.readers.english.plain.stories.facts import Fact, Question, Thing

_WHEN = {"first": "at first", "left": "left", "now": "now", "next": "then", "total": "in all"}


def _one(thing: Thing) -> str:
    """The thing in the singular: "bag of rice"."""
    noun, of, stuff = thing.said.partition(" of ")
    front, space, last = noun.rpartition(" ")
    return front + space + singular(last) + of + stuff


def _rest(fact: Fact) -> str:
    words = [tag.said for tag in fact.tags]
    if fact.has("there") and fact.who and fact.who not in fact.tagged("place"):
        words.insert(0, f"in {fact.who.said}")
    if fact.per:
        words.append(
            f"{'in' if fact.is_state and not fact.per.unit else 'for'} each {_one(fact.per)}"
        )
    words += [said for mark, said in _WHEN.items() if fact.has(mark)][:1]
    return " ".join(filter(None, words))


def _predicate(fact: Fact) -> str:
    """What happens to the things, where they are the subject."""
    if fact.does("arrive", "depart"):
        return inflected(fact.verb.name, "past")
    return "were " + inflected(fact.verb.name.removesuffix(" time"), "participle")


def label(fact: Fact) -> str:
    """A noun phrase for the amount: "pins Max lost"."""
    who, name, rest = fact.who, fact.verb.name.removesuffix(" time"), _rest(fact)
    if fact.does("attribute", "weigh") and who:
        return f"{name.replace('weigh', 'weight')} of {who.said}"
    if fact.does("cost"):
        return (
            f"cost of each {_one(fact.per)}"
            if fact.per
            else "cost " + rest.replace("on ", "of ", 1)
        )
    if who is None or (fact.has("there") and fact.is_state):
        done = "" if fact.is_state else f"that {_predicate(fact)}".removeprefix("that were ")
    elif fact.has("need") and not fact.does("need"):
        done = f"{who.said} must {name}"
    else:
        present = name if who.plural else inflected(name, "s")
        done = f"{who.said} {inflected(name, 'past') if fact.has('past', 'first') else present}"
    return " ".join(filter(None, (fact.thing.said, done, rest)))


def goal_label(question: Question) -> tuple[str, str]:
    """What the answer is called, and what it is counted in."""
    wanted, than, also, _ = question
    if than:
        return f"difference between the {label(wanted)} and the {label(than)}", wanted.thing.shown
    if also:
        return f"{label(wanted)} and {label(also)}", f"{wanted.thing.said} and {also.thing.said}"
    per = f" per {_one(wanted.per)}" if wanted.per and wanted.has("fast") else ""
    return label(wanted), wanted.thing.shown + per


def wording(fact: Fact, setting: Setting) -> Wording:
    """How the renderer can ask for the amount."""
    past, who = fact.has("past", "first"), fact.who
    do = "will" if fact.has("will") else "did" if past else "do" if who and who.plural else "does"
    terms = {"how": "many", "things": fact.thing.said, "rest": _rest(fact), "do": do}
    terms |= {
        "be": "were" if past else "are",
        "who": who.said if who else "",
        "verb": fact.verb.name,
    }
    if fact.does("attribute", "weigh") and who:
        form, unit = "attribute", f", in {fact.thing.said}" if fact.thing.unit else ""
        terms |= {"be": "is", "attribute": label(fact).partition(" of ")[0], "unit": unit}
    elif fact.does("cost") and fact.per:
        form, terms["item"] = "price", f"each {_one(fact.per)}"
    elif fact.is_state and (who is None or fact.has("there")):
        form = "there"
    elif (
        fact.does("unknown", "takes") or fact.has("need", "can", "bound") or (fact.per and not who)
    ):
        form, terms["words"] = "gap", setting.quote(fact.span)
    else:
        form, terms["predicate"] = (
            "object" if who else "subject",
            f"{_predicate(fact)} {_rest(fact)}",
        )
    return Wording(form, terms, (setting.source(fact.span).text,))
