"""A reply as plain words, and what is known of the words that people wrap an answer in."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache
from typing import TypeAlias

from askfirst.forgetting import personal
from askfirst.readers.literals import singular, tidy
from askfirst.readers.literals.number_words import CARDINALS, SCALES

Words: TypeAlias = tuple[str, ...]

MAX_WORDS = 30
MAX_SENTENCE = 250
"""A reply or a key that is longer than either of these is not searched for a value."""


def is_too_long(said: str) -> bool:
    """Whether the text is past the limits for a sentence with a value in it."""
    return len(said) > MAX_SENTENCE or said.count(" ") >= MAX_WORDS


def cut(said: str, start: int, end: int) -> str:
    """The text without a span. A pause is left between two numbers, lest they be read as one."""
    left, right = said[:start].rstrip(), said[end:].lstrip()
    ends = (*re.findall(r"(?:\d|[a-z]+)$", left), *re.findall(r"^(?:\d|[a-z]+)", right))
    joins = sum(each.isdigit() or each in CARDINALS or each in SCALES for each in ends) == 2
    return f"{left}{' , ' if joins else ' '}{right}".strip()


def without(pattern: re.Pattern[str], said: str) -> str:
    """The text with each match of a pattern cut out."""
    while found := pattern.search(said):
        said = cut(said, *found.span())
    return said


def word_set(text: str) -> frozenset[str]:
    """The words of a text."""
    return frozenset(text.split())


def word_groups(text: str) -> list[list[str]]:
    """The words of each part of a text, between its commas."""
    return [part.split() for part in text.split(",")]


_SAID_ALSO_AS = {
    "can not": "can't|cant|cannot",
    "will not": "won't|wont",
    "i am": "i'm|im",
    "i earn": "they pay me",
    "do you earn": "are you paid",
    "birth": "date of birth",
    "gross": "before tax|before taxes|before deductions|pre-tax|pretax",
    "net": "after tax|after taxes|after deductions",
    "now": "at the moment|at present|right now|these days|nowadays|presently|atm|currently",
    "not now": "no longer",
    "yet": "so far|up to now|as yet|to date",
    "altogether": "in total|in all|all together|all told|all in|overall|a total of",
    "nobody": "no one|no-one",
    "not able": "unable",
    "expires": "run out|runs out|ran out",
    "comes to": "works out at|works out as|works out to",
    "cost me": "set me back|sets me back",
    "cost us": "set us back|sets us back",
    "walking": "on foot",
    "bed and breakfast": "b&b|b & b|b &b|b& b",
    "years old": "years young",
    "£5": "a fiver",
    "£10": "a tenner",
    "weeks": "weks|weeeks|weekz",
    "august": "agust|augest|auguest",
    "wednesday": "wensday|wedensday|wendesday|wedsday",
    "tomorrow": "tomorow|tommorow|tommorrow|tomoz|tmr|2moro",
    "people": "ppl",
    "living room": "front room|sitting room",
    "by phone": "over the phone",
    "by post": "by letter",
    "in person": "face to face|face-to-face",
    "25 december": "christmas day|xmas day",
    "24 december": "christmas eve|xmas eve",
    "26 december": "boxing day",
    "1 january": "new year day|new years day|new year's day",
    "car park": "carpark",
    "a refund": "money back|my money back|our money back",
    "extra large": "xl",
    "without": "free of|free from",
    "unemployed": "out of work|jobless",
    "alone": "on my own|all on my own|by myself|all by myself|solo|all solo",
    "fulltime": "full time|full-time",
    "parttime": "part time|part-time",
}
"""Plain words, and the phrases and slips that mean the same wherever they stand."""
_PLAIN = {said: plain for plain, phrases in _SAID_ALSO_AS.items() for said in phrases.split("|")}
_PHRASE = re.compile(rf"\b(?:{'|'.join(sorted(_PLAIN, key=len, reverse=True))})\b")

_EMPHASIS = re.compile(
    r"\b(?:at all|whatsoever|on the dot|in the (?:slightest|least)|(?<=not )a bit)\b"
)
_NOT_BECOME = r"(?! (?:\w+ed|to|worse|better|rid|back|over|through)\b)"
_SPELT_OUT = (
    (r"\b(do|does|did|is|are|was|were|has|have|had|would|could)n'?t\b", r"\1 not"),
    (r"\b(i|you|they|we)'?ve\b", r"\1 have"),
    (r"\b(?:(you|they)'?|(we)')re\b", r"\1\2 are"),
    (r"\b(i|we|he|she|it|they)'ll\b|\b(there|it|they)'?ll\b", r"\1\2 will"),
    (r"\b(it|he|she)'?s(?= done \d)", r"\1 has"),
    (r"\b(everyone|everybody|everything|nobody)'?s\b", r"\1 is"),
    (
        r"\b(i|we|he|she|it|they|that)'d\b|\b(i|we|that)d(?= like| be| prefer| love| rather| go)",
        r"\1\2 would",
    ),
    (r"\b(it|he|she|that|there|what)'?s(?= (?:got|been|had|never (?:been|had))\b)", r"\1 has"),
    (r"\b(it|he|she|that|there|what)'?s\b", r"\1 is"),
    (r"(?<=[a-z])'s\b|(?<=[a-z]s)'(?= |$)", " 's"),
    (r"\b(have|has)( not| only| just| still| already)? got\b", r"\1\2"),
    (rf"\bhave (you|we|they)( still| already)? got\b{_NOT_BECOME}", r"do \1\2 have"),
    (
        rf"\bhas (he|she|it|(?:your|the) \w+)( still| already)? got\b{_NOT_BECOME}",
        r"does \1\2 have",
    ),
    (r"^(still|already) got\b", r"\1 have"),
    (r"\b(?:get|am|are)( not)? paid\b(?= )(?<!there are paid)", r"\1 earn"),
    (r"\b(?:gets paid|(?<=he )is paid)\b", "earns"),
    (r"\b(?:got|(?<=i )was|(?<=he )was) paid\b", "earned"),
    (r"\b(?:get|getting) paid\b", "earn"),
    (r"\b(\d+) ?x(?= (?:a|per|each) )", r"\1 times"),
    (r"\btake[ -]home (?=pay|wage|income|salary)|(?<=my )take home ", "net "),
    (r"\b(takes?|brings?) (?:home|in)\b(?<!take in)", "earn net"),
    (r"\btake-home\b", "net"),
    (
        r"(?<![^ ])(my|our|your|his|her|their|'s|of|from|gross|net|basic|\w+ly|annual) pay\b",
        r"\1 wage",
    ),
    (r"\bcurrent\b(?! account)", "now"),
    (r"\bany ?(?:more|longer)$", "now"),
    (r"\bill(?= (?:take|have|go|be|get|pay|do|use|send|come|need|bring)\b)", "i will"),
    (
        r"^(?:(?:can|could|may) i (?:have|get)|give me(?! a (?:call|ring)$)|make it"
        r"|put me down (?:as|for)|let'?s (?:go|do))\b",
        "i will have",
    ),
    (r"\b(metres|meters|feet|m|ft) squared\b", r"square \1"),
    (r"\ba single(?= [a-z]+$)", "just a"),
    (r"^x ?(?=\d+$)", ""),
    (r"^were(?= on | not | in | \w+ing )", "we are"),
    (r"^(?=quarter of a)", "a "),
    (r"(?<=^no) sorry(?= )", " ,"),
    (r"\b(?:mnth|mounth|monht)(s?)\b", r"month\1"),
    (r"\b(to)?nite(s?)\b", r"\1night\2"),
    (r"\bjan(?:ur|u?ra?|a)a?ry\b", "january"),
    (r"\bfeb(?:u|ur|r|ru|ra|rur)[ae]?ry\b", "february"),
    (r"\b(sept|nov|dec)(?:emeber|emebr|ermber|mber)\b", r"\1ember"),
    (r"\b(left|right)[ -]hand side\b", r"\1 side"),
    (r"^(?:(?:call|ring) me|give me a (?:call|ring))$", "phone me"),
    (r"\b(?:just |recently )?turned\b(?= \w+(?: (?:week|month|year)s?(?: old)?)?$)", "is"),
    (r"\b(none|nothing) of (?:it|them|that)$", r"\1"),
    (r"\bnil(?= [a-z])", "0"),
    (r"\bnon[ -]?(?=[a-z]{4})(?!e)", "not "),
    (r"(?<=[a-z])-(?=[a-z])|_", " "),
    (r"(?<!\d)[,;]|[,;](?!\d)|[()!—]|(?<=[a-z]{3})[.:] |\.\.+|(?<=[a-z]) - (?=[a-z])", " , "),
)
"""What is respelt only beside certain other words, in order."""

_VERBS = word_groups(
    """be am is are was were been being, do does did done doing, have has had having, go goes
    went gone going, get got gotten, pay paid, make made, buy bought, take took taken, spend
    spent, sell sold, leave left, come came, fly flew flown, drive drove driven, give gave
    given, begin began begun, choose chose chosen, eat ate eaten, drink drank drunk, sleep
    slept, lose lost, hold held, keep kept, run ran, ride rode ridden, see saw seen, send
    sent, build built, bring brought, break broke broken, steal stole stolen, fall fell
    fallen, feel felt, find found, win won, lend lent, meet met, teach taught, think thought,
    tell told, write wrote written, speak spoke spoken, die died, grow grew grown, wear wore
    worn, catch caught, swim swam swum, light lit, bite bit bitten"""
)
_IRREGULAR = {form: forms[0] for forms in _VERBS for form in forms}
PRESENT = word_set("am is are do does have has can")
PAST = word_set("was were did had")
FUTURE = word_set("will would shall")
AUXILIARIES = PRESENT | PAST | FUTURE | word_set("could should may")
NEGATIONS = word_set("not no never none nothing nobody neither nor")
DENIALS = NEGATIONS | {"without"}
PEOPLE = word_set(
    """partner wife husband spouse boyfriend girlfriend child kid son daughter baby mother mum mom
    father dad parent brother sister friend landlord tenant lodger employer employee applicant
    claimant customer client patient traveller traveler passenger driver person member student
    pupil guest carer dependant dependent relative dog cat pet horse animal borrower buyer seller
    owner worker candidate resident ex grandchild neighbour flatmate puppy kitten rabbit doctor
    cleaner childminder nanny tutor teacher manager boss insurer lender"""
)
GROUPS = word_set(
    "household family everyone everybody anyone anybody someone joint combined couple"
)
"""Words for several people at once, of whom the user may be one."""
DETERMINERS = word_set("the a an my your our his her their its")
_FUNCTION_WORDS = (
    AUXILIARIES
    | DETERMINERS
    | word_set(
        """, 's it that this there be been just only exactly precisely answer of in on at for with
        as any really actually unfortunately sadly thankfully i me mine myself we us ours you yours
        he him she hers they them how what which when where who whose many much to ever now yet
        still already"""
    )
)
VALUE = "\0"
"""Stands in a reply's words where its value was."""

_SAME_THING = word_groups(
    """child kid, home house flat apartment property place, car vehicle, dog puppy, old age,
    tall height high, weigh weight heavy, born birth birthday dob birthdate, bedroom bed,
    buy purchase, book reserve reservation, save saving, worth value, start begin,
    end finish expire, work job employ employment workplace,
    mostly mainly usually normally generally, smoke smoker, employee staff, email mail,
    phone telephone mobile, postcode zip zipcode, mother mum mom, father dad, arrive arrival,
    leave depart departure, trip journey, licence license, cigarette cig, colour color,
    study student, temperature temp, disable disability, marry marriage, traveller traveler,
    bag suitcase, name call, someone anyone somebody anybody, something anything, street road,
    own owner homeowner, medicine medication med, allergic allergy, meal food, measure measurement,
    modify modification mod, insure insurance, register registration, qualify qualification,
    object objection, microchip chip, vaccinate jab, radiator rad, match game, bike bicycle,
    television tv telly, hen chicken, lift elevator, holiday vacation, fridge refrigerator,
    injure injury hurt, fit install"""
)
_ALSO_SAID = {
    "earn wage salary income earning": "earn wage salary income make get receive",
    "get receive benefit pension allowance": "get receive claim",
    "rent mortgage cost price bill fee spend pay charge premium fare": (
        "pay cost spend price charge"
    ),
    "buy purchase": "get",
    "hold": "have",
    "employee staff": "person worker employ",
    "night": "stay",
    "into": "pay",
    "travel": "go drive fly",
    "visit attend": "go",
    "able": "can manage",
    "level reading temperature pressure meter score": "say read show",
    "can": "able manage",
    "wait journey trip commute": "take",
    "save": "bank",
    "want like prefer choose need": "want like prefer choose pick take go need have will would",
    "partner spouse": "partner wife husband spouse boyfriend girlfriend",
    "child kid baby": "son daughter",
    "person household guest traveller passenger": "person",
    "household": "home house family",
    "live away far": "here",
    "main": "mainly mostly",
    "fuel heating": "use burn",
    "leave depart": "go fly travel",
    "far distance": "away far",
    "long length": "long take last",
    "share percentage percent proportion": "share",
}
"""Words of a question, and others in which a reply may say the same. It holds one way only."""


_SHORTEST_SLIP = 8
"""Shorter words often make others when two letters are swapped, as "marital" and "trial" do."""
_compiled = cache(re.compile)


@personal
@lru_cache(maxsize=512)
def words_of(text: str) -> Words:
    """The words of a text, with contractions and set phrases spelt one way, and "," for a pause."""
    said = tidy(text).rstrip(".!? ")
    if len(said) <= 10 * MAX_SENTENCE:
        said = _PHRASE.sub(lambda phrase: _PLAIN[phrase[0]], without(_EMPHASIS, said))
        for pattern, replacement in _SPELT_OUT:
            said = _compiled(pattern).sub(replacement, said)
    return tuple(said.strip(" ,").split())


def respelt(words: Sequence[str], known: Sequence[str]) -> list[str]:
    """The words, with a known one in place of any that only has two of its letters swapped."""
    slips = {
        f"{word[:at]}{word[at + 1]}{word[at]}{word[at + 2 :]}": word
        for word in known
        if len(word) >= _SHORTEST_SLIP and word.isalpha()
        for at in range(1, len(word) - 1)
    }
    return [word if word in known else slips.get(word, word) for word in words]


@personal
@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """One form for all the inflections of a word. It need not be a word itself."""
    if len(word) > 40:
        return word
    base = _IRREGULAR.get(word) or singular(word)
    ending = word not in _IRREGULAR and re.fullmatch(r"(.*[aeiouy].*?)(?:ing|(?<!e)ed)", base)
    if ending and word not in ("nothing", "anything", "something"):
        base = re.sub("i$", "y", ending[1])
        if re.search(r"([^lsz])\1$|^...+ell$", base):
            base = base[:-1]
        elif re.fullmatch(r"[^aeiou]?[aeiou][^aeiouwxy]|ow", base):
            base += "e"
    return base.removesuffix("e") if len(base) > 4 else base


def stems(words: Iterable[str]) -> frozenset[str]:
    """The stem of each word."""
    return frozenset(map(stem, words))


def is_plural(word: str) -> bool:
    """Whether a word can be a noun in the plural."""
    return singular(word) != word and word not in _FUNCTION_WORDS


def content_of(words: Sequence[str]) -> list[str]:
    """The stems of the words that are more than grammar."""
    return [stem(word) for word in words if word not in _FUNCTION_WORDS and word != VALUE]


def is_past(word: str) -> bool:
    """Whether a word can be a verb in the past tense."""
    if word in _IRREGULAR:
        return word != _IRREGULAR[word] and word not in PRESENT and not word.endswith(("ing", "es"))
    return word.endswith("ed") and not word.endswith("eed") and len(word) > 3


def stem_set(text: str) -> frozenset[str]:
    """The stems of the words of a text."""
    return stems(text.split())


_SYNONYMS = {own: stems(group) for group in _SAME_THING for own in stems(group)}
_IMPLIED = dict(_SYNONYMS)
for _asked, _said in _ALSO_SAID.items():
    _IMPLIED |= {own: stem_set(_said).union(_IMPLIED.get(own, ())) for own in stem_set(_asked)}


def are_synonyms(one: str, other: str) -> bool:
    """Whether two words name the same thing, in any form; the second may be short, as "pts" is."""
    is_short = len(other) > 2 and other == one[:1] + re.sub("[aeiou]|n(?=t)", "", one[1:])
    return is_short or stem(other) in synonyms(stem(one))


def synonyms(own: str) -> frozenset[str]:
    """A stem, and those that mean the same."""
    return _SYNONYMS.get(own) or frozenset([own])


def also_said(own: Collection[str]) -> frozenset[str]:
    """The stems in which a reply may say what these stems of a question do."""
    return frozenset(own).union(*(_IMPLIED.get(each, ()) for each in own))
