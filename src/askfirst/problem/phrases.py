"""An author's label as part of a sentence. Where its grammar is in doubt, it is quoted.

Only English labels are parsed. In another language a label is taken for a noun phrase if it begins
with a word such as "su" or "votre", and is otherwise quoted.
"""

from __future__ import annotations

import re
from datetime import date

from askfirst.language import current, is_english, tr, words

_VERBS = (
    "is|are|was|were|has|have|had|does|do|did|can|cannot|may|must|will"
    "|gets|depends|lives|owns|pays|receives|advises|applies|meets|studies"
)
_YOURS = "live|get|work|own|study|meet|pay|rent|look|need|want|receive"
_STATEMENT = re.compile(
    rf"(?:you|someone|they)\s.*|(?!(?:{_VERBS})\b)"
    rf"(?:(?!(?:who|that|which|what|where|when|whether|if|before|after|to)\b)\S+\s)+(?:{_VERBS})\s.*"
    r"|(?:your|the)\s\S+\sworks",
    re.IGNORECASE,
)
_QUANTIFIERS = "someone|nobody|nothing|none|one|few|many|most|several|both|either|neither|another"
_SUBJECT = rf"((?!(?:{_QUANTIFIERS})\b)[^\W\d]+|(?:your|the) \S+|\S+ \d+)"
_PARTICIPLE = (
    r"(?:\w+(?:ed|en|wn|ght|ly)|\w*(?:one|paid|made|had|left|lost|got|held|sold|told|kept|met|won"
    r"|sent|spent|built|put|set|run|come|begun|read|found|said|cut|hit|quit)|to|ever|already|just)\b"
)
_DENIALS = [
    (re.compile(start, re.IGNORECASE), denial)
    for start, denial in (
        (rf"^{_SUBJECT} (is|are) ", r"\1 \2 not "),
        (rf"^{_SUBJECT} can ", r"\1 cannot "),
        (rf"^{_SUBJECT} has (?!{_PARTICIPLE})", r"\1 does not have "),
        (rf"^{_SUBJECT} (get|work|depend|own)s\b", r"\1 does not \2"),
        (rf"^(you) ({_YOURS}|have(?= (?:an?|another|other) ))\b", r"\1 do not \2"),
        (r"^someone (?=(?:is|has|needs|gets) )", "no one "),
    )
]
_HARD_TO_DENY = re.compile(
    r"\b(?:and|but|not|no|never|some\w*|any\w*|all|each|every\w*|only|still|if|unless)\b(?<!^someone)|n['’]t|,"
    rf"|\bor (?:\S+ )?(?:you|your|{_VERBS}|{_YOURS})\b",
    re.IGNORECASE,
)
_RELATIVE_NOT = re.compile(r" (?:that|which|who) (?:you |they )?(?:do|does|is|are) not\b")
_COUNTED = re.compile(r"(?:children|people|adults)(?: (?:who|in|under|over)\b.*)?")
_QUALIFIER = re.compile(
    r" (?:of|who|that|in|for|from|with|to|at|on|per|since|before|after) |, | \("
)
_PLURAL = re.compile(r".*(?:[^isu\W]s|children|people)")
_ITEM = re.compile(r"(.+) \(([^()]+)\)")
_LIMIT = re.compile(
    r".*\b(?:cap|ceiling|floor|limit|line|max|maximum|min|minimum|threshold)", re.IGNORECASE
)
_DETERMINED = re.compile(
    r"(?:the|an?|your|their|his|her|its|my|our)\b|(?:\S+ )?\S+['’]s\b", re.IGNORECASE
)


def capitalised(text: str) -> str:
    """The text with a first capital, unless it begins as "pH" or "eGFR" does."""
    return text if text[1:2].isupper() else text[:1].upper() + text[1:]


def in_quotes(text: str) -> str:
    """The text in the current language's quotation marks."""
    return tr("“{text}”", text=text)


def labelled(label: str, value: str) -> str:
    """A label and its value, as "Age: 70"."""
    return tr("{label}: {value}", label=label, value=value)


def contracted(text: str) -> str:
    """Text with the changes that its language makes where words meet, as "a el" becomes "al"."""
    for apart, (joined,) in () if is_english() else words(current()).get("joins", {}).items():
        text = text.replace(f" {apart}", f" {joined}")
    return text


def in_a_sentence(shown: str, value: object) -> str:
    """A value as it is shown, with the article that some languages put before a date."""
    return tr("{day}", day=shown) if isinstance(value, date) and shown[0].isdigit() else shown


def unasked(label: str) -> str:
    """A label without the marks that would make it a question."""
    return label.rstrip("?\xa0\u202f ").replace("¿", "") if label.rstrip().endswith("?") else label


def mid_sentence(label: str) -> str:
    """The label without its first capital, unless that begins an acronym, a name or a title."""
    first, _, rest = label.partition(" ")
    word = first if first[1:2] == "-" else first.replace("-", "")
    word = word[0] if word[:2] in ("L'", "L’") and word[2:].islower() else word
    keeps = word == "I" or not word.isalpha() or not (word.istitle() and not rest[:2].istitle())
    return label if keeps else label[0].lower() + label[1:]


def in_brackets(label: str) -> str:
    """The label as it follows a figure: "(pay, person 2)"."""
    item = _ITEM.fullmatch(label)
    return f"({item[1]}, {item[2]})" if item else f"({label})"


def is_limit(label: str) -> bool:
    """Whether the label calls its value a limit."""
    return _LIMIT.fullmatch(label) is not None


def number_of(label: str) -> int:
    """1 if a verb after the label is singular, and 2 if it is plural."""
    if not is_english():
        return 1 + _begins(label, "plural")
    head = _QUALIFIER.split(label, maxsplit=1)[0]
    return 2 if _PLURAL.fullmatch(head) and head[-1].islower() and not head[-2].isupper() else 1


def _begins(label: str, kind: str) -> bool:
    first = re.match(r"\w+'?", label.lower().replace("’", "'"))
    return bool(first and first[0] in words(current()).get("labels", {}).get(kind, ()))


def _as_noun(label: str) -> str:
    is_a_phrase = _begins(label, "singular") or _begins(label, "plural")
    return mid_sentence(label) if is_a_phrase or not label else in_quotes(capitalised(label))


def as_subject(label: str, value: object = None) -> str:
    """A label as the subject of a verb: "the number of people in your home"."""
    if not is_english():
        return _as_noun(label)
    return f"the number of {label}" if type(value) is int and _COUNTED.fullmatch(label) else label


def definite(label: str) -> str:
    """An English label after "the", unless it has such a word already."""
    bare = not is_english() or _DETERMINED.match(label) or label == "today"
    return label if bare else f"the {label}"


def with_figure(label: str, figure: str, *, money: bool) -> str:
    """A label and its value: "your savings of £900", "the gross limit of $2,934", "age (70)"."""
    is_amount = money or (is_limit(label) and not figure[:1].isalpha())
    if is_amount and is_english() and not _QUALIFIER.search(label):
        return f"{label} of {figure}"
    item = _ITEM.fullmatch(label)
    return f"{item[1]} ({labelled(item[2], figure)})" if item else f"{label} ({figure})"


def is_statement(label: str) -> bool:
    """Whether a yes/no label plainly is a sentence, as "You live in the district" is."""
    return is_english() and _STATEMENT.fullmatch(label) is not None


def asserted(label: str, truth: bool) -> str | None:
    """A yes/no label as the clause that is true, if one can safely be made of it."""
    if not is_statement(label):
        return None
    if truth:
        return label
    for start, denial in () if _HARD_TO_DENY.search(_RELATIVE_NOT.sub("", label)) else _DENIALS:
        if start.match(label):
            return start.sub(denial, label)
    return None


def as_topic(label: str) -> str:
    """A label as what is being worked out: "your age", "whether you live here", or in quotes."""
    if not is_english():
        return in_quotes(label)
    if is_statement(label):
        return f"whether {mid_sentence(label)}"
    return mid_sentence(label) if _DETERMINED.match(label) else f"“{label}”"
