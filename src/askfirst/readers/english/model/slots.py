"""The facts that a reading lacks, each with the user's own words to ask for it by."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from askfirst.problem import Source, Wording
from askfirst.problem.expressions import names
from askfirst.readers.english.model.equations import Equations, Missing
from askfirst.readers.english.model.figures import currency, unit_word
from askfirst.readers.english.model.passage import Passage, stems
from askfirst.readers.english.model.vague import Vague

_MEASURED = """total number amount sum price cost value weight length width height distance time
    speed rate age size money revenue sales income score percentage"""
_JOINING = frozenset(
    stems(
        f"""{_MEASURED} the a an of in on at to for from per by with and that each one all both
        his her their its he she they it is are was were has have had did does there first start
        beginning original originally initial initially now current currently left remaining other
        after before together combined worth sold bought spent paid earned made used collected"""
    )
)
"""All that a question may add to the words of the text."""
_PLURAL = re.compile(r" (?!of |more |in |to )((?:[a-z-]+ )??(?!was|has|his)[a-z-]{2,}[^\Wsui]s)\b")


@dataclass(frozen=True, slots=True)
class Slot:
    """A variable that can be asked for."""

    name: str
    label: str
    wording: Wording
    family: str
    unit: str | None = None
    vague: Vague | None = None
    source: Source | None = None


def slots(equations: Equations, letters: Mapping[str, str], passage: Passage) -> Iterator[Slot]:
    """Those that can be worded: what the model called missing, vague amounts, other unknowns."""
    for name, missing in equations.missing.items():
        if name not in equations.goals and (slot := _missing(name, missing, equations, passage)):
            yield slot
    for vague in passage.vague:
        if vague.letter in letters and letters[vague.letter] not in equations.goals:
            yield _vague(letters[vague.letter], vague, equations, passage)
    for name in equations.unknowns() if not equations.totals() else ():
        is_free = name not in (*equations.goals, *letters.values())
        if is_free and (slot := _missing(name, Missing(), equations, passage)):
            yield slot


def label(name: str) -> str:
    """A name as words."""
    return re.sub(r"^n (?=\d)", "", name.replace("_", " ")).strip()


def _missing(name: str, missing: Missing, equations: Equations, passage: Passage) -> Slot | None:
    unit = unit_word(missing.unit, passage.text)
    for phrase in _phrases(name, missing, equations, passage):
        words = re.findall(r"[^\W\d_]+", phrase)
        own = [word for word in words if not _JOINING.issuperset(stems(word)) and word != "s"]
        if not re.fullmatch(r"[\w '’-]{3,100}", phrase) or not passage.stems.issuperset(
            stems(" ".join(own))
        ):
            continue
        if not set(re.findall(r"\d+", phrase)) <= set(re.findall(r"\d+", passage.text)):
            continue
        wanted = stems(" ".join(own or words))
        said = [word for word in re.findall(r"[^\W\d_]+", passage.text) if stems(word)[0] in wanted]
        if said:
            terms = {
                "quantity": phrase,
                "unit": f", in {unit}" if unit and unit not in phrase else "",
            }
            wording = Wording("quantity", terms, tuple(dict.fromkeys(said)))
            return Slot(name, phrase, wording, _family(name, equations), unit)
    return None


def _vague(name: str, vague: Vague, equations: Equations, passage: Passage) -> Slot:
    sentence = passage.around(vague.start, vague.end)
    amount = passage.text[vague.start : vague.end]
    plural = _PLURAL.match(passage.text, vague.end)
    if plural and not vague.sign:
        terms = {"words": sentence.text, "how": "many", "things": plural[1]}
        wording, said = Wording("gap", terms, (sentence.text,)), f"{amount} {plural[1]}"
    else:
        terms = {"words": sentence.text, "amount": amount}
        wording, said = Wording("amount", terms, (sentence.text,)), amount
    family = _family(name, equations)
    return Slot(name, f"the number meant by “{said}”", wording, family, None, vague, sentence)


def _family(name: str, equations: Equations) -> str:
    for kind, total in equations.totals().items():
        if names(total) == [name]:
            return "missing_total_count" if kind == "count" else "missing_weighted_total"
    is_rate = {"price", "cost", "per", "each", "rate", "speed"}.intersection(name.split("_"))
    return "missing_rate" if is_rate else "missing_quantity"


def _phrases(name: str, missing: Missing, equations: Equations, passage: Passage) -> Iterator[str]:
    """Ways to refer to a missing amount: the model's, then those that its place gives."""
    yield missing.phrase.strip()
    kinds = " and ".join(map(label, equations.unknowns()))
    family = _family(name, equations)
    if family == "missing_total_count":
        yield f"the total number of {kinds}"
    elif family == "missing_weighted_total" and currency(missing.unit):
        yield f"the total amount for the {kinds}"
    elif name.rpartition("_")[2] in _MEASURED.split():
        owner, _, rest = label(name).partition(" ")
        is_person = rest and re.search(rf"[a-z] {re.escape(owner.capitalize())}\b", passage.text)
        yield f"{owner.capitalize()}'s {rest}" if is_person else f"the {label(name)}"
