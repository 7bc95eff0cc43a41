"""Who is who: names, descriptions and pronouns."""

from __future__ import annotations

from dataclasses import replace

from askfirst.readers.english.plain.grammar import Node
from askfirst.readers.english.plain.lexicon import NAMES, PRONOUN_FOR, singular
from askfirst.readers.english.plain.refusal import Refusal
from askfirst.readers.english.plain.setting import Setting
from askfirst.readers.english.plain.stories.facts import THEY, Party, Thing
from askfirst.readers.english.plain.stories.things import noun

_SUBJECT_FORM = {
    "him": "he",
    "his": "he",
    "her": "she",
    "its": "it",
    "them": "they",
    "their": "they",
    "me": "i",
    "my": "i",
    "your": "you",
    "us": "we",
    "our": "we",
}


class Cast:
    """The parties met so far."""

    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self.met: list[Party] = []
        self.subjects: list[Party] = []
        self.compared: list[Party] = []
        self._pronouns: dict[Party, str] = {}

    def subject(self, node: Node) -> Party:
        """The party that a clause is about. Pronouns mean these before any others."""
        party = self.party(node)
        self.subjects += [one for one in party.everyone if one not in self.subjects]
        return party

    def party(self, node: Node, subject: Party | None = None, *, owner: bool = False) -> Party:
        """The party that a phrase names, in a clause about `subject`."""
        if members := node.all("member"):
            return _group([self.party(member, subject) for member in members])
        if pronoun := node.get("pronoun"):
            return self._meant(pronoun, subject, owner=owner)
        if name := node.get("name"):
            said = self._setting.quote(name.span)
            found = Party(name.words, said.title() if name.words in NAMES else said)
            found = next((party for party in self.met if _is_called(party, name.words)), found)
        else:
            found = self._described(node, subject)
        if found not in self.met:
            self.met.append(found)
        return found

    def is_person(self, party: Party) -> bool:
        """Whether it has a name, or is known to be "he" or "she"."""
        return party.noun is None or self._pronoun(party) in ("he", "she")

    def _described(self, node: Node, subject: Party | None) -> Party:
        """Words that leave out part of an earlier description mean it, if they fit only one."""
        what = noun(node, self._setting)
        owner = self.party(node["owner"], subject, owner=True) if "owner" in node else None
        head = node["head"].words
        many = singular(head) != head
        key = " ".join([*sorted(what.traits), what.head + "s" * many])
        key += f" of {what.stuff.head}" if what.stuff else ""
        said = self._setting.quote(node.span)
        if owner:
            key = f"{owner.key}'s {key}"
        elif node.tokens[0].text in ("a", "an", "the", "this", "that"):
            said = "the " + said.partition(" ")[2]
        fitting = [
            party
            for party in self.met
            if party.noun
            and (party.noun.head, party.plural) == (what.head, many)
            and what.traits <= party.noun.traits
            and what.stuff in (None, party.noun.stuff)
            and (owner is None or party.key.startswith(f"{owner.key}'s "))
        ]
        found = Party(key, said, what, plural=many, owner=owner)
        if found not in fitting and len(fitting) == 1 and "any" not in node:
            found = fitting[0]
        return replace(found, indefinite="any" in node)

    def _pronoun(self, party: Party) -> str | None:
        word = party.noun.head if party.noun else party.key.split()[0]
        return self._pronouns.get(party) or PRONOUN_FOR.get(word)

    def _meant(self, node: Node, subject: Party | None, *, owner: bool) -> Party:
        word = _SUBJECT_FORM.get(node.words, node.words)
        if word in ("i", "you", "we"):
            return Party(word, "you", Thing(word) if word == "we" else None, plural=True)
        if word == "they":
            return self._they()

        def fits(party: Party) -> bool:
            if party.plural or (party == subject and not owner):
                return False
            if word == "it":
                return not self.is_person(party)
            return self._pronoun(party) in (word, None)

        fitting = [subject] if subject and fits(subject) else list(filter(fits, self.subjects))
        sure = [party for party in self.met if fits(party) and self._pronoun(party) == word]
        if not any(self._pronoun(party) for party in fitting) and fitting != [subject]:
            fitting = [party for party in fitting if not (sure and party.noun)] + sure
        fitting = fitting or [p for p in self.met if fits(p) and (word == "it" or not p.noun)]
        if not fitting:
            if self.subjects and not owner:
                raise Refusal("I could not tell who or what {} is. Use a name.", node.span)
            fitting = [Party(word, word)]
        options = {party.said: party for party in fitting}
        found = fitting[0]
        if len(options) > 1:
            found = options[self._setting.choose("who", node.span, {s: s for s in options})]
        self._pronouns[found] = word
        return found

    def _they(self) -> Party:
        named = [party for party in dict.fromkeys(self.subjects + self.compared) if party != THEY]
        if len(named) > 1:
            return _group(named)
        if named and (named[0].plural or not self.is_person(named[0])):
            return named[0]
        return THEY


def _is_called(party: Party, name: str) -> bool:
    """A story may write "Baker" for "the baker", and "Ann" for "Ann Lee"."""
    return name in (party.key, party.noun is None and party.key.split()[0])


def _group(members: list[Party]) -> Party:
    key = " & ".join(sorted(member.key for member in members))
    said = " and ".join(member.said for member in members)
    return Party(key, said, members=tuple(members), plural=True)
