"""A reply as plain words, and what is known of the words that people wrap an answer in."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from askfirst.forgetting import personal
from askfirst.readers.literals import singular, tidy

MAX_WORDS = 30
MAX_SENTENCE = 250
"""A reply or a key that is longer than either of these is not searched for a value."""


def is_too_long(said: str) -> bool:
    """Whether the text is past the limits for a sentence with a value in it."""
    return len(said) > MAX_SENTENCE or said.count(" ") >= MAX_WORDS


def word_set(text: str) -> frozenset[str]:
    """The words of a text."""
    return frozenset(text.split())


def word_groups(text: str) -> list[list[str]]:
    """The words of each part of a text, between its commas."""
    return [part.split() for part in text.split(",")]


_NOT_BECOME = r"(?! (?:\w+ed|to|worse|better|rid|back|over|through)\b)"
_SPELT_OUT = (
    (r"\b(?:can'?t|cannot)\b", "can not"),
    (r"\bwon'?t\b", "will not"),
    (r"\b(do|does|did|is|are|was|were|has|have|had|would|could)n'?t\b", r"\1 not"),
    (r"\bi'?m\b", "i am"),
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
    (r"\bthey pay me\b", "i earn"),
    (r"\bare you paid\b", "do you earn"),
    (r"\b(\d+) ?x(?= (?:a|per|each) )", r"\1 times"),
    (r"\btake[ -]home (?=pay|wage|income|salary)|(?<=my )take home ", "net "),
    (r"\bdate of birth\b", "birth"),
    (r"\b(takes?|brings?) (?:home|in)\b(?<!take in)", "earn net"),
    (r"\btake-home\b", "net"),
    (
        r"(?<![^ ])(my|our|your|his|her|their|'s|of|from|gross|net|basic|\w+ly|annual) pay\b",
        r"\1 wage",
    ),
    (r"\bbefore (?:tax|taxes|deductions)\b|\bpre-?tax\b", "gross"),
    (r"\bafter (?:tax|taxes|deductions)\b", "net"),
    (r"\b(?:at the moment|at present|right now|these days|nowadays|presently|atm)\b", "now"),
    (r"\bcurrent(?:ly)?\b(?! account)", "now"),
    (r"\b(?:in total|in all|all together|all told|all in|overall|a total of)\b", "altogether"),
    (r"\bany ?(?:more|longer)$", "now"),
    (r"\bno longer\b", "not now"),
    (r"\bso far\b|\bup to now\b|\bas yet\b|\bto date\b", "yet"),
    (r"\b(?:at all|whatsoever|on the dot|in the (?:slightest|least)|(?<=not )a bit)\b", ""),
    (r"\bno[ -]one\b", "nobody"),
    (r"\bill(?= (?:take|have|go|be|get|pay|do|use|send|come|need|bring)\b)", "i will"),
    (r"\bunable\b", "not able"),
    (r"\b(?:runs?|ran) out\b", "expires"),
    (r"\bworks out (?:at|as|to)\b", "comes to"),
    (
        r"^(?:(?:can|could|may) i (?:have|get)|give me(?! a (?:call|ring)$)|make it"
        r"|put me down (?:as|for)|let'?s (?:go|do))\b",
        "i will have",
    ),
    (r"\bon foot\b", "walking"),
    (r"\b(metres|meters|feet|m|ft) squared\b", r"square \1"),
    (r"\bb ?& ?b\b", "bed and breakfast"),
    (r"\byears young\b", "years old"),
    (r"\ba single(?= [a-z]+$)", "just a"),
    (r"^x ?(?=\d+$)", ""),
    (r"^were(?= on | not | in | \w+ing )", "we are"),
    (r"^(?=quarter of a)", "a "),
    (r"\ba fiver\b", "£5"),
    (r"\ba tenner\b", "£10"),
    (r"(?<=^no) sorry(?= )", " ,"),
    (r"\b(?:weks|weeeks|weekz)\b", "weeks"),
    (r"\b(?:mnth|mounth|monht)(s?)\b", r"month\1"),
    (r"\b(?:agust|augest|auguest)\b", "august"),
    (r"\bppl\b", "people"),
    (r"\b(to)?nite(s?)\b", r"\1night\2"),
    (r"\bjan(?:ur|u?ra?|a)a?ry\b", "january"),
    (r"\bfeb(?:u|ur|r|ru|ra|rur)[ae]?ry\b", "february"),
    (r"\b(sept|nov|dec)(?:emeber|emebr|ermber|mber)\b", r"\1ember"),
    (r"\b(?:wens|wednes|wedens|wendes|weds)day\b", "wednesday"),
    (r"\b(?:tomm?orr?ow|tomoz|tmr|2moro)\b", "tomorrow"),
    (r"\bsets? (me|us) back\b", r"cost \1"),
    (r"\b(?:front|sitting) room\b", "living room"),
    (r"\b(left|right)[ -]hand side\b", r"\1 side"),
    (r"^(?:(?:call|ring) me|give me a (?:call|ring))$", "phone me"),
    (r"\bover the phone\b", "by phone"),
    (r"\bby letter\b", "by post"),
    (r"\b(?:christmas|xmas) day\b", "25 december"),
    (r"\b(?:christmas|xmas) eve\b", "24 december"),
    (r"\bboxing day\b", "26 december"),
    (r"\bnew year(?: 's|s)? day\b", "1 january"),
    (r"\bcarpark\b", "car park"),
    (r"\b(?:my |our )?money back\b", "a refund"),
    (r"\bxl\b", "extra large"),
    (r"\bface[ -]to[ -]face\b", "in person"),
    (r"\b(?:just |recently )?turned\b(?= \w+(?: (?:week|month|year)s?(?: old)?)?$)", "is"),
    (r"\bfree (?:of|from)\b", "without"),
    (r"\b(none|nothing) of (?:it|them|that)$", r"\1"),
    (r"\bnil(?= [a-z])", "0"),
    (r"\bout of work\b|\bjobless\b", "unemployed"),
    (r"\b(?:all )?(?:on my own|by myself|solo)\b", "alone"),
    (r"\b(full|part)[ -]?time\b", r"\1time"),
    (r"\bnon[ -]?(?=[a-z]{4})(?!e)", "not "),
    (r"(?<=[a-z])-(?=[a-z])|_", " "),
    (r"(?<!\d)[,;]|[,;](?!\d)|[()!—]|(?<=[a-z]{3})[.:] |\.\.+|(?<=[a-z]) - (?=[a-z])", " , "),
)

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
    word_set(asked): word_set(said)
    for asked, said in {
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
    }.items()
}
"""Words of a question, and others in which a reply may say the same. It holds one way only."""


_SHORTEST_SLIP = 8
"""Shorter words often make others when two letters are swapped, as "marital" and "trial" do."""
_compiled = cache(re.compile)


@personal
@lru_cache(maxsize=512)
def words_of(text: str) -> tuple[str, ...]:
    """The words of a text, with contractions and set phrases spelt one way, and "," for a pause."""
    said = tidy(text).rstrip(".!? ")
    for pattern, replacement in _SPELT_OUT if len(said) <= 10 * MAX_SENTENCE else ():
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
    ending = (
        re.fullmatch(r"(.*[aeiouy].*?)(?:ing|(?<!e)ed)", base) if word not in _IRREGULAR else None
    )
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


_SYNONYMS = [stems(group) for group in _SAME_THING]
_IMPLIED = [(stems(asked), stems(said)) for asked, said in _ALSO_SAID.items()]


def are_synonyms(one: str, other: str) -> bool:
    """Whether two words name the same thing, in any form; the second may be short, as "pts" is."""
    if len(other) > 2 and other == one[:1] + re.sub("[aeiou]|n(?=t)", "", one[1:]):
        return True
    pair = {stem(one), stem(other)}
    return len(pair) == 1 or any(pair <= group for group in _SYNONYMS)


def synonyms(own: str) -> frozenset[str]:
    """A stem, and those that mean the same."""
    return frozenset([own]).union(*(group for group in _SYNONYMS if own in group))


@personal
@lru_cache(maxsize=4096)
def also_said(own: frozenset[str]) -> frozenset[str]:
    """The stems in which a reply may say what these stems of a question do."""
    groups = [group for group in _SYNONYMS if group & own]
    return own.union(*groups, *(said for asked, said in _IMPLIED if asked & own))
