"""The checks that nothing was passed over: not the opening, and not any fact."""

from __future__ import annotations

from askfirst.problem import Expr, Ref
from askfirst.problem.expressions import names
from askfirst.readers.english.plain.grammar import Node
from askfirst.readers.english.plain.lexicon import VERBS, noun_key, singular, verb_form
from askfirst.readers.english.plain.refusal import Refusal, not_placed_if
from askfirst.readers.english.plain.stories.books import Books
from askfirst.readers.english.plain.stories.facts import CHANGES, Story

_ECHO = "The answer to {} would only repeat the story. Check that no fact is missing."


def check_opening(opening: Node, story: Story) -> None:
    """An opening may not hand over what is counted, or list something that is then left out."""
    things = {one.head for fact in story.facts for one in (fact.thing, fact.thing.stuff) if one}
    money, words = any(fact.is_money for fact in story.facts), opening.words.split()
    for at, word in enumerate(words):
        plain, forms = verb_form(word)
        verb = VERBS.get(plain) if forms - {"ing", "plain"} else None
        if verb and verb.frame in (*CHANGES, "have"):
            dealing = money and verb.deed in ("buy", "sell", "spend", "pay", "earn", "save")
            if dealing or things.intersection(map(noun_key, words[at + 1 :])):
                raise Refusal('Say how many in {}, or say "some", or leave it out.', opening.span)
    dated = any(
        token.classes & {"DATE", "PERIOD"} or token.text == "weekend" for token in opening.tokens
    )
    not_placed_if(dated and any(fact.per and fact.per.unit for fact in story.facts), opening.span)
    told, items = story.setting.text[opening.span.end :].lower(), [list[str]()]
    for token in opening.tokens:
        items += [[]] if token.text in ("and", ",") else []
        items[-1] += [singular(token.text)] if "WORD" in token.classes else []
    dropped = any(item and item[0] not in told and item[-1] not in told for item in items)
    not_placed_if(len(items) > 1 and dropped, opening.span)


def check_answers(books: Books, answers: list[Expr]) -> None:
    """Every fact is used or ruled out, and no answer merely repeats one."""
    story, tied = books.story, books.sheet.tied_to(answers)
    used = [fact for fact in story.facts if not tied.isdisjoint(names(fact.expr))]
    money = [question.wanted for question in story.questions if question.wanted.is_money]
    ruled_out = {source for fact in books.ruled_out for source in (fact, *fact.sources)}
    # Where something has to be asked for, an unused fact may be the link that was meant.
    lacking = any(fact.has("implied") for fact in used)
    # "2 pins on hats" may be for each of the hats that the story counts elsewhere.
    tagged = [party.noun for fact in used for party in fact.tagged("place", "for", "to")]
    spoken_of = {noun.head for noun in tagged if noun and not money}
    for fact in story.facts:
        not_placed_if(fact not in used and fact.thing.head in spoken_of, fact.span)
        idle = fact in ruled_out or (fact.does("cost") and fact.has("attached") and not money)
        not_placed_if(fact not in used and (lacking or not idle), fact.span)
        if fact.has("each_or_all") and any(not (wanted.per or wanted.over) for wanted in money):
            raise Refusal('Say whether the price in {} is for "each" or "in all".', fact.span)
    lessons = (story.setting.taught("verb", f.verb.name) for f in story.facts if f.does("unknown"))
    settled = story.setting.chosen or any(lessons)
    for question, answer in zip(story.questions, answers, strict=True):
        wanted = question.wanted
        picked = wanted.tagged("place", "time") and not wanted.has("total", "there")
        for fact in used if isinstance(answer, Ref) else ():
            stated = fact.size is not None and not (
                fact.has("share", "disputed") or settled or picked
            )
            same = names(fact.expr) == names(answer) and not fact.sources
            if same and (stated or (fact.size is None and len(tied) == 1)):
                raise Refusal(_ECHO, wanted.span, family="unsupported_goal")
