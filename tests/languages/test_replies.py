"""Replies in Spanish and French: read by the locale, or asked again."""

import random
from datetime import date, datetime, time, timedelta
from fractions import Fraction as F

import pytest

from askfirst import Engine, InputError, Rulebook, RuntimeConfig
from askfirst.language import speaking
from askfirst.problem import Bound, Choice, Variable
from askfirst.problem.bound_display import show_bound
from askfirst.problem.display import show_quantity
from askfirst.readers.replies import (
    Bounded,
    Given,
    Misfit,
    Offer,
    Prompt,
    Unsure,
    WantsHelp,
    read_reply,
)

TODAY = date(2026, 6, 1)
HOMES = {
    "own": "Soy propietario",
    "not": "No soy propietario",
    "both": "Vivo con padres y hermanos",
}
CHOICES = tuple(Choice(*each) for each in HOMES.items())
FACTS = {
    "pay": {"type": "number", "unit": "EUR/month", "min": 0},
    "usd": {"type": "number", "unit": "USD"},
    "kg": {"type": "number", "unit": "kg"},
    "age": {"type": "integer", "unit": "years", "min": 0, "ask": "¿Cuántos años tiene?"},
    "hers": {"type": "integer", "unit": "years", "min": 0, "ask": "¿Cuántos años tiene Ana?"},
    "hours": {"type": "number", "unit": "hours/week"},
    "kids": {"type": "list", "ask": "¿Cuántos hijos tiene?"},
    "n": {"type": "number"},
    "share": {"type": "number", "unit": "fraction"},
    "own_unit": {"type": "number", "unit": "EUR/mes"},
    "day": {"type": "date"},
    "ok": {"type": "boolean", "ask": "¿Tiene un piso en el que no vive?"},
    "neg": {"type": "boolean", "ask": "¿No trabaja?"},
    "nég": {"type": "boolean", "ask": "Est-ce que vous ne travaillez pas ?"},
    "home": {"type": "choice", "choices": CHOICES},
    "homes": {"type": "choice", "choices": CHOICES, "many": True},
    "name": {"type": "text"},
    "time": {"type": "any", "shape": "time"},
    "moment": {"type": "any", "shape": "datetime"},
}
AGAIN, SKIP, HELP = "again", "skip", "help"


def read(language, fact, text):
    variable = Variable("x", label="x", **FACTS[fact]) if isinstance(fact, str) else fact
    with speaking(language):
        match read_reply(Prompt(variable, variable.ask or "?", TODAY), text):
            case Given(value) | Bounded(value, None):
                return value
            case Misfit() | Offer() | Bounded():
                return AGAIN
            case Unsure():
                return SKIP
            case WantsHelp():
                return HELP


def under(high):
    return Bound(None, high, False, True)


CASES = {
    ("es", "pay"): {
        "1.500": 1500,
        "1500,50": F("1500.5"),
        "1.500,50 €": F("1500.5"),
        "1 500": 1500,
        "1500.50": F("1500.5"),
        "1,500.50": F("1500.5"),
        "1.500.000": 1_500_000,
        "€1.500": 1500,
        "1500 euros al mes": 1500,
        "18.000 € anuales": 1500,
        "nada": 0,
        "mil quinientos": 1500,
        "dos mil trescientos cuarenta y cinco": 2345,
        "1,5 mil": 1500,
        "un millón de euros": 10**6,
        "15k": 15_000,
        "1200, gracias": 1200,
        "1200/month": 1200,
        "menos de 1.500": under(1500),
        "entre 1000 y 1200": Bound(1000, 1200),
        "1000-1200 €": Bound(1000, 1200),
        "1500 € o más al mes": Bound(1500),
        "no más de 900": Bound(None, 900),
        "como mínimo 5": Bound(5),
        "de 12.000 a 24.000 al año": Bound(1000, 2000),
        "no lo sé": SKIP,
        "No sé.": SKIP,
        "¿Por qué?": HELP,
        "omitir": SKIP,
        **dict.fromkeys(
            ["1,500", "1234.567", "1'5", "1.50.0", "unos 1200", "300 a la semana"], AGAIN
        ),
        **dict.fromkeys(["1200 brutos", "1200 $", "12 la hora", "600 la quincena", "1200?"], AGAIN),
        **dict.fromkeys(["de 2 a 3 mil", "1200 o 1300", "no 1200", "un billón", "2 mil 5"], AGAIN),
        **dict.fromkeys(
            ["1200 y 300", "mil y pico", "1200 x 14", "5²", "900-100", "-5", "no"], AGAIN
        ),
        **dict.fromkeys(["millón y medio", "mil mil", "1200 al año al mes", "", "9" * 299], AGAIN),
    },
    ("es-MX", "usd"): {"1,500": 1500, "1.500": AGAIN, "$1,500.25": F("1500.25"), "20 pesos": AGAIN},
    ("es", "usd"): {"20 dólares": 20, "20 US$": 20, "-$20": -20, "20 €": AGAIN, "20 al mes": AGAIN},
    ("fr", "pay"): {
        "1 500": 1500,
        "1\u202f500,25\xa0€": F("1500.25"),
        "1.500": AGAIN,
        "1,500": AGAIN,
        "quatre-vingt-dix-sept": 97,
        "soixante et onze": 71,
        "deux cents euros": 200,
        "mille deux cents par mois": 1200,
        "vingt-douze": AGAIN,
        "douze cents": AGAIN,
        "moins de 1 500 €": under(1500),
        "jusqu’à 900": Bound(None, 900),
        "rien": 0,
        "je ne sais pas": SKIP,
        "environ 1200": AGAIN,
        "1200 net": AGAIN,
        "12 € 50": AGAIN,
        "un million deux": AGAIN,
        "entre cent et deux cents": Bound(100, 200),
        "neuf": 9,
    },
    ("es", "kg"): {"1,234": F("1.234"), "1,250": AGAIN, "500 gramos": F(1, 2), "0,500": F(1, 2)},
    ("es", "age"): {"once": 11, "tengo 45 años": 45, "1990": AGAIN, "24 meses": 2, "nada": AGAIN},
    ("es", "hers"): {"tengo 45 años": AGAIN, "4,5": AGAIN, "1 año": 1},
    ("es", "hours"): {"35 horas semanales": 35, "7,30": AGAIN, "2 días": AGAIN, "8 al día": AGAIN},
    ("es", "kids"): {"ninguno": 0, "tengo dos hijos": 2, "un hijo": 1, "2 perros": AGAIN},
    ("es", "n"): {"3.14159": F("3.14159"), "5 kg": AGAIN, "menos 5": -5, "ninguno": AGAIN},
    ("es", "share"): {"20 %": F(1, 5), "0,2": F(1, 5), "20": AGAIN},
    ("es", "own_unit"): {"1200 € al mes": 1200, "12.000 al año": 1000},
    ("es", "day"): {
        **dict.fromkeys(["3/4/2020", "2020-04-03", "el 3 de abril de 2020"], date(2020, 4, 3)),
        **dict.fromkeys(["03.04.2020", "tres de abril del 2020", "3-abr-2020"], date(2020, 4, 3)),
        **dict.fromkeys(["3/4/20", "4/25/2020", "abril", "31 de abril de 2020"], AGAIN),
        "ayer": date(2026, 5, 31),
        "antes del 3/4/2020": under(date(2020, 4, 3)),
    },
    ("es-ES", "day"): {
        "abril de 2020": Bound(date(2020, 4, 1), date(2020, 4, 30)),
        "en 1990": Bound(date(1990, 1, 1), date(1990, 12, 31)),
        "antes de 1990": under(date(1990, 1, 1)),
        "después de 1990": Bound(date(1990, 12, 31), None, True),
        "hasta febrero de 2020": Bound(None, date(2020, 2, 29)),
        "entre 1980 y 1985": Bound(date(1980, 1, 1), date(1985, 12, 31)),
        "de marzo a abril de 2020": AGAIN,
    },
    ("es-US", "day"): {"3/4/2020": AGAIN, "25/4/2020": date(2020, 4, 25)},
    ("fr", "day"): {"1er août 2020": date(2020, 8, 1), "3 jui 2020": AGAIN, "aujourd'hui": TODAY},
    ("es", "ok"): {
        "Sí": True,
        "si": True,
        "¡Claro!": True,
        "sí, gracias": True,
        "No.": False,
        "yes": True,
        **dict.fromkeys(
            ["sí y no", "no, sí", "creo que sí", "sí, pero no", "y", "¿sí?", "1"], AGAIN
        ),
        "no sé": SKIP,
        "no estoy segura": SKIP,
    },
    ("fr", "ok"): {"Oui": True, "non merci": False, "si": AGAIN, "pas sûr": SKIP, "ok": AGAIN},
    ("es", "neg"): {"sí": AGAIN, "no": AGAIN, "verdadero": True, "falso": False},
    ("fr", "nég"): {"oui": AGAIN, "non": AGAIN, "vrai": True},
    ("es", "home"): {"soy PROPIETARIO": "own", "2": "not", "own": "own", "propietario": AGAIN},
    ("es", "homes"): {
        "vivo con padres y hermanos y soy propietario": ("own", "both"),
        "ninguno": (),
        "1,3": ("own", "both"),
        "1, 2 y 3": (*HOMES,),
        "1 y": AGAIN,
        "todos menos 1": AGAIN,
    },
    ("es", "time"): {
        **dict.fromkeys(["14:30", "a las 14.30", "2:30 p. m.", "14:30 h"], time(14, 30)),
        **dict.fromkeys(["2:30", "14", "25:00", "antes de las 14:30", "2:30 de la tarde"], AGAIN),
    },
    ("fr", "moment"): {
        **dict.fromkeys(["3/4/2020 à 9 h 05", "2020-04-03T09:05:00"], datetime(2020, 4, 3, 9, 5)),
        "le 3 avril 2020, 9h": datetime(2020, 4, 3, 9),
        "9h05": AGAIN,
        "3/4/2020": AGAIN,
    },
    ("es", "name"): {"Se llama José María": "José María", "no sé": SKIP, "nadie": AGAIN},
}


@pytest.mark.parametrize(("language", "fact"), CASES)
def test_what_replies_mean(language, fact):
    expected = CASES[language, fact]
    assert {text: read(language, fact, text) for text in expected} == expected


@pytest.mark.parametrize("language", ["es", "es-MX", "es-419", "fr", "fr-CA", "fr-CH", "de"])
def test_every_value_and_bound_reads_back_as_it_is_shown(language):
    rng = random.Random(language)
    units = [
        None,
        "%",
        "fraction",
        "years",
        "days",
        "hours/week",
        "kg",
        "km/hour",
        "people",
        "guests",
    ]
    units += ["EUR", "USD/month", "GBP/fortnight", "$", "CHF/year", "MXN", "EUR/litre", "£ a week"]

    def end(unit):
        if unit == "date":
            return TODAY + timedelta(rng.randrange(-20_000, 900))
        places = 0 if unit in ("years", "hours/week") else rng.randrange(4)
        number = F(rng.randrange(-50, 10 ** rng.randrange(1, 8)), 10**places)
        number += 200 * (unit == "years" and 1900 <= number < 2100)
        return int(number) if number.denominator == 1 else number

    for _ in range(120):
        unit = rng.choice([*units, "date"])
        low, high = sorted((end(unit), end(unit)))
        variable = Variable("x", "date" if unit == "date" else "number", "x", unit=unit)
        strict = rng.random() < 0.5, rng.random() < 0.5
        bounds = [Bound(low, None, strict[0]), Bound(None, high, False, strict[1])]
        bounds += [Bound(low, high, *strict)] * (low != high)
        with speaking(language):
            shown = {show_bound(bound, unit): bound for bound in bounds}
            shown[show_quantity(low, unit)] = low
        assert {text: read(language, variable, text) for text in shown} == shown


def test_the_english_reader_takes_no_spanish_or_french_for_something_else():
    misread = set()
    for (language, fact), expected in CASES.items():
        for text, meant in expected.items() if "-" not in language else ():
            if any(map(str.isalpha, text)) and fact not in ("name", "neg", "nég"):
                got = read("en", fact, text)
                misread |= set() if got in (meant, AGAIN, HELP) else {(text, got)}
    assert misread - ENGLISH_TOO == set()


ENGLISH_TOO = {("y", True), ("ok", True), ("no", 0), ("nada", 0), ("si", True)}


def test_facts_are_read_by_the_interviews_locale_and_decide_agrees_with_solve():
    text = "facts: {kg: {type: number}}\ngoal: kg\n"
    engine, spanish = Engine(), Rulebook.parse(f"{text}language: es")
    assert engine.solve(Rulebook.parse(text), {"kg": "1.234"}).answers[0].exact == "617/500"
    assert (
        engine.solve(Rulebook.parse(text), {"kg": "1.234"}, language="es").answers[0].value == 1234
    )
    assert engine.solve(spanish, {"kg": "1.234"}).answers[0].value == 1234
    assert [each.values for each in engine.decide(spanish, [{"kg": "1.234"}])] == [{"kg": 1234}]
    with pytest.raises(InputError, match="milliers"):
        engine.solve(spanish, {"kg": "1.234"}, language="fr")


def test_text_that_the_rules_compare_is_never_taken_for_another_unasked():
    rules = Rulebook.parse("facts: {city: text}\nrules: {local: city == 'Málaga'}\ngoal: local")
    engine = Engine(RuntimeConfig(ask_serving_enabled=True))
    assert engine.start(rules, language="es").reply("malaga").answers[0].value is True
    for reply, local in (("vivo en Málaga", True), ("Sevilla", False)):
        interview = engine.start(rules, language="es")
        assert not interview.reply(reply).finished
        assert interview.reply("sí").answers[0].value is local


def test_a_tables_own_words_are_not_confused_with_something_else(tmp_path):
    (tmp_path / "fee.csv").write_text("Nivel,Result: Cuota\nplatino,1\nbronce,2\n-,3\n")
    rules, engine = (
        Rulebook.load(tmp_path / "fee.csv"),
        Engine(RuntimeConfig(ask_serving_enabled=True)),
    )
    assert engine.start(rules, language="es").turn.question.labels == (
        "platino",
        "bronce",
        "otra cosa",
    )
    for reply, fee in {"Platino": 1, "2": 2, "otra cosa": 3, "otro": 3, "platno": None}.items():
        turn = engine.start(rules, language="es").reply(reply)
        assert [each.value for each in turn.answers] == [fee] * bool(fee), reply
    assert engine.solve(rules, {"Nivel": "madera"}, language="es").reasons == (
        "«Nivel» es madera.",
    )
    assert not engine.solve(rules, {"Nivel": "no lo sé"}, language="es").answers
    with pytest.raises(InputError, match="platno"):
        engine.solve(rules, {"Nivel": "platno"}, language="es")
