"""What an amount is called in a proof, and the terms from which a question about it is made."""

from __future__ import annotations

from askfirst.problem import Wording
from askfirst.readers.english.plain.lexicon import inflected, singular
from askfirst.readers.english.plain.setting import Setting
from askfirst.readers.english.plain.stories.facts import Fact, Thing


def one_of(thing: Thing) -> str:
    """The thing in the singular: "bag of rice"."""
    noun, of, stuff = thing.said.partition(" of ")
    front, space, last = noun.rpartition(" ")
    return front + space + singular(last) + of + stuff


def _rest(fact: Fact) -> str:
    when = "at first" * fact.has("first") or "left" * fact.has("left") or "now" * fact.has("now")
    tags = [tag.said for tag in fact.tags]
    if fact.has("there") and fact.who and fact.who not in fact.tagged("place"):
        tags.insert(0, f"in {fact.who.said}")
    each = (
        f"{'in' if fact.is_state and not fact.per.unit else 'for'} each {one_of(fact.per)}"
        if fact.per
        else ""
    )
    return " ".join(filter(None, [*tags, each, when, "in all" * fact.has("total")]))


def _predicate(fact: Fact) -> str:
    """What happens to the things, where they are the subject."""
    if fact.is_state:
        return ""
    if fact.verb.frame in ("arrive", "depart"):
        return inflected(fact.verb.name, "past")
    return inflected(fact.verb.name, "participle")


def label(fact: Fact) -> str:
    """A noun phrase for the amount: "pins Max lost"."""
    who, name = fact.who, fact.verb.name
    if fact.verb.frame in ("attribute", "weigh"):
        return f"{fact.verb.deed.replace('weigh', 'weight')} of {who.said if who else 'it all'}"
    if fact.verb.frame == "cost":
        return f"cost of each {one_of(fact.per)}" if fact.per else "cost"
    if who is None or fact.has("there"):
        that = "that " * (fact.verb.frame in ("arrive", "depart"))
        words = [fact.thing.said, that + _predicate(fact), _rest(fact)]
    else:
        verb = name if who.plural else inflected(name, "s")
        if fact.has("need") and fact.verb.frame != "need":
            verb = f"must {name}"
        elif fact.has("past", "first"):
            verb = inflected(name, "past")
        words = [fact.thing.said, who.said, verb, _rest(fact)]
    return " ".join(filter(None, words))


def wording(fact: Fact, setting: Setting) -> Wording:
    """How the renderer can ask for the amount."""
    past, who = fact.has("past", "first"), fact.who
    terms = {"how": "many", "things": fact.thing.said, "rest": _rest(fact)}
    if fact.verb.frame in ("attribute", "weigh") and who:
        form = "attribute"
        terms |= {"be": "is", "attribute": label(fact).partition(" of ")[0], "who": who.said}
        terms["unit"] = f", in {fact.thing.said}" if fact.thing.unit else ""
    elif fact.verb.frame == "cost" and fact.per:
        form = "price"
        terms |= {"do": "did" if past else "does", "item": f"each {one_of(fact.per)}"}
    elif fact.is_state and (who is None or fact.has("there")):
        form = "there"
        terms["be"] = "were" if past else "are"
    elif fact.verb.frame == "unknown" or fact.has("need", "can", "bound"):
        form = "gap"
        terms["words"] = setting.quote(fact.span)
    elif who is None:
        form = "subject"
        passive = "were " * (fact.verb.frame not in ("arrive", "depart"))
        terms["predicate"] = f"{passive}{_predicate(fact)} {_rest(fact)}"
    else:
        form = "object"
        do = "will" if fact.has("will") else "did" if past else "do" if who.plural else "does"
        terms |= {"do": do, "who": who.said, "verb": fact.verb.name}
    return Wording(form, terms, (setting.source(fact.span).text,))
