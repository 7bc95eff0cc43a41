"""An author's wording by language."""

import pickle

import openpyxl
import pytest

from askfirst import Engine, InputError, Rulebook, RuntimeConfig
from askfirst.language import speaking
from askfirst.problem import Const, Op, Ref
from askfirst.problem.printing import written
from askfirst.tools.check import inspect_text

ASKING = RuntimeConfig(ask_serving_enabled=True)
RULES = """
title: {en: Grant, es: Ayuda}
facts:
  home:
    type: choice
    choices: {own: {en: I own it, es: Es mía}, rent: {en: I rent, es: Vivo de alquiler}}
    ask: {es: "¿Su vivienda?", en: "Your home?"}
    help: {en: "The limit is {limit}.", es: "El límite es {limit}."}
    section: {en: Home, es: Vivienda}
  pets:
    type: list
    max: 2
    when: home == "rent"
    item: {en: pet, es: mascota}
    ask: {en: "How many pets?", es: "¿Cuántas mascotas?"}
    of:
      cost: {type: number, min: 0, unit: EUR, ask: {en: "Its cost?", es: "¿Su coste?"}}
constants:
  limit: {value: 1500.5, unit: EUR, label: {en: The cap, es: El tope}}
rules:
  total:
    value: min(sum(pet.cost for pet in pets), limit)
    label: {en: Your grant, es: Su ayuda}
    say: {en: "You get {total}.", es: "Recibe {total}."}
goal: total
"""


def test_each_kind_of_wording_follows_the_language_in_another_process_too(tmp_path):
    config = RuntimeConfig(ask_serving_enabled=True, data_dir=tmp_path)
    rules = pickle.loads(pickle.dumps(Rulebook.parse(RULES)))
    assert (rules.title, rules.languages) == ("Grant", ("en", "es"))
    started = Engine(config).start(rules)
    assert started.turn.question.help == "The limit is €1,500.50."
    interview = Engine(config).resume(started.id)
    question = interview.set_language("es").question
    assert (interview.title, question.text, question.section) == (
        "Ayuda",
        "¿Su vivienda?",
        "Vivienda",
    )
    assert question.labels == ("Es mía", "Vivo de alquiler")
    assert question.help == "El límite es 1.500,50\xa0€."
    interview.reply("rent")
    question = interview.reply(1).question
    assert question.text.startswith("Mascota 1: ¿Su coste?")
    assert question.section == "Mascota 1"
    assert interview.reply(2000).message == "Recibe 1.500,50\xa0€."
    assert interview.set_language("en").message == "You get €1,500.50."


@pytest.mark.parametrize(
    ("language", "text"),
    [("es-MX", "El límite es EUR1,500.50."), ("de", "The limit is 1.500,50\xa0€.")],
)
def test_the_nearest_wording_serves_with_the_locales_own_figures(language, text):
    turn = Engine(ASKING).start(Rulebook.parse(RULES), language=language).turn
    assert turn.question.help == text


def test_a_rulebook_may_be_written_in_another_language():
    rules = Rulebook.parse("language: fr\nfacts: {a: {type: boolean, ask: 'Oui ?'}}\ngoal: a")
    assert Engine(ASKING).start(rules).turn.language == "fr"


def test_outcomes_that_are_language_codes_stay_outcomes():
    rules = Rulebook.parse(
        "facts: {x: {type: choice, choices: [en, es]}}\n"
        "rules: {y: {value: x, say: {en: English., es: Spanish.}}}\ngoal: y"
    )
    assert Engine().solve(rules, {"x": "es"}).message == "Spanish."


def test_check_lists_each_missing_translation_once():
    assert inspect_text(RULES).findings == []
    lacking = RULES.replace('{en: "Its cost?", es: "¿Su coste?"}', "Its cost")
    lacking = lacking.replace("es: Ayuda}", "fr: Aide}").replace("es:", "fr: x, es:")
    lacking = lacking.replace("rulfr: x, es:", "rules:").replace("choicfr: x, es:", "choices:")
    assert [
        (each.code, each.source.line, each.message) for each in inspect_text(lacking).findings
    ] == [
        ("missing_translation", 2, "`title` has no translation into es"),
        ("missing_translation", 17, "`ask` has no translation into fr, es"),
    ]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("es: Ayuda", "spanish: Ayuda", "the key `spanish`"),
        ("es: Ayuda", "'Do you rent?': Ayuda", "with another key"),
        ("es: Ayuda", "EN: Ayuda", "each language once"),
        ("es: Ayuda", "es: ''", "from 1 to"),
        ("Recibe {total}", "Recibe {totál}", "totál"),
        ("unit: EUR, ask", "unit: {en: EUR, es: USD}, ask", "must be a single value"),
        ("goal: total", "goal: total\nlanguage: Spanish", "language code"),
    ],
)
def test_a_fault_in_a_translation_is_named(old, new, complaint):
    with pytest.raises(InputError, match=complaint):
        Rulebook.parse(RULES.replace(old, new))


def test_the_language_that_is_spoken_never_changes_what_a_file_or_a_key_says(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Size", "Result: Rate"], [1.5, 2.25], [15, 7]):
        book.active.append(row)
    book.save(tmp_path / "rate.xlsx")
    with speaking("es"):
        rules = Rulebook.load(tmp_path / "rate.xlsx")
        story = Engine().solve("Ada has 12,500 pens. She buys 3 more. How many pens does she have?")
    assert story.message == "The answer is 12,503 pens."
    turn = Engine().solve(rules, {"Size": "1,5"}, key="2.25", language="es")
    assert (turn.answers[0].shown, turn.key) == ("2,25", "right")


def test_an_article_for_a_date_gives_way_to_a_labels_own():
    facts = {"born": "antes del 1 de enero de 1950"}
    turn = Engine().solve(Rulebook.example("household-support"), facts, language="es")
    assert "años completos entre su fecha de nacimiento (antes del" in " ".join(turn.explanation)


@pytest.mark.parametrize(
    ("language", "label", "said", "reason", "supposed"),
    [
        (
            "es",
            "Mi alta",
            "antes de 2002",
            "El número de días entre mi alta (antes del 1 de enero de 2002) y el 5 de enero de",
            "fuera el 2 de enero de 2020 en lugar del 5 de enero de 2001",
        ),
        (
            "fr",
            "L’entrée",
            "avant 2002",
            "Le nombre de jours entre l’entrée (avant le 1er janvier 2002) et le 5 janvier",
            "était le 2 janvier 2020 et non le 5 janvier 2001",
        ),
    ],
)
def test_a_date_has_an_article_and_a_label_keeps_its_own(language, label, said, reason, supposed):
    facts = f"{{a: {{type: date, label: {label}}}}}"
    rules = "{r: 'days_between(a, date(\"2020-01-05\")) > 3'}"
    book = Rulebook.parse(f"language: {language}\nfacts: {facts}\nrules: {rules}\ngoal: r")
    assert Engine().solve(book, {"a": said}).reasons[0].startswith(reason)
    assert supposed in Engine().start(book, {"a": "2001-01-05"}).alternatives()[0].text


@pytest.mark.parametrize(("name", "asked"), [("Anne", "d’Anne"), ("Paul", "de Paul")])
def test_french_elides_before_a_name(name, asked):
    rules = Rulebook.parse(
        """
        language: fr
        facts:
          kids:
            type: list
            max: 1
            name_by: first
            of:
              first: text
              age: {type: integer, ask: "Quel est l’âge de {name} ?"}
        rules: {total: sum(kid.age for kid in kids)}
        goal: total
        """
    )
    engine = Engine(RuntimeConfig(ask_serving_enabled=True))
    interview = engine.start(rules, {"kids": [{"first": name}]})
    assert interview.turn.question.text == f"Quel est l’âge {asked} ?"


@pytest.mark.parametrize(
    ("language", "count", "shown"),
    [
        ("en", Const(1), "start plus 1 hour"),
        ("en", Const(2), "start plus 2 hours"),
        ("en", Ref("1 (wait)"), "start plus 1 (wait) hour"),
        ("en", Ref("3 hours (wait)"), "start plus 3 hours (wait)"),
        ("es", Const(1), "start más 1 hora"),
        ("fr", Ref("1 heure (attente)"), "start plus 1 heure (attente)"),
    ],
)
def test_a_count_in_a_sum_has_its_noun_once_and_in_the_right_number(language, count, shown):
    with speaking(language):
        assert written(Op("calendar.add_hours", (Ref("start"), count)), str) == shown
