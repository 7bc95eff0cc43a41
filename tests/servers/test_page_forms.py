"""The page's forms, posted as a browser without JavaScript would post them."""

import html
import random
import re
from fractions import Fraction
from pathlib import Path
from string import Formatter

import pytest
from fastapi.testclient import TestClient

from askfirst import Engine, InputError, Rulebook, RuntimeConfig
from askfirst.language import catalog, shipped
from askfirst.runtime import overview
from askfirst.runtime.rulebook import EXAMPLES
from askfirst.surfaces.http.app import create_app
from askfirst.surfaces.http.organisation import Organisation
from askfirst.surfaces.http.page.outline import outline
from askfirst.surfaces.http.page.wording import choose_language
from askfirst.surfaces.http.settings import ServerSettings
from askfirst.surfaces.service.calls import Service
from askfirst.surfaces.service.catalog import RulebookCatalog
from tests.servers.page_wording import messages
from tests.tables import models

RULES = Path(__file__).with_name("page_rules")
TOKEN = "correct-horse-battery"


class Visitor:
    def __init__(self, client, language="en-GB"):
        self.client, self.headers = client, {"Accept-Language": language}

    def get(self, path):
        self.page = self.client.get(path, headers=self.headers)
        return self

    def post(self, path=None, **fields):
        form = {"turn": self.value("turn") or "", **fields}
        self.page = self.client.post(path or self.page.url, data=form, headers=self.headers)
        return self

    def open(self, source, **facts):
        case = {"rules" if "\n" in source else "rulebook": source, "facts": facts}
        case["language"] = self.headers["Accept-Language"]
        started = self.client.post("/v1/investigations", json=case).json()
        assert "id" in started, started
        return self.get(f"/interviews/{started['id']}")

    def change(self, slot):
        self.page = self.client.get(f"/interviews/{self.id}/question", params={"fact": slot})
        return self

    def value(self, name):
        text = self.page.text if hasattr(self, "page") else ""
        found = re.search(rf'name="{name}" value="([^"]*)"', text)
        return found and html.unescape(found[1])

    def as_it_stands(self):
        """What a browser would send if nothing were touched."""
        fields = {}
        for tag in re.findall(r"<input [^>]*>", self.page.text):
            kind, name, value = (
                re.search(f'{k}="([^"]*)"', tag)[1] for k in ("type", "name", "value")
            )
            if kind not in ("radio", "checkbox") or " checked" in tag:
                fields.setdefault(name, []).append(html.unescape(value))
        return fields

    @property
    def text(self):
        main = self.page.text.partition("<main")[2].partition("</main>")[0]
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", main)).split())

    @property
    def id(self):
        return self.page.url.path.split("/")[2]

    @property
    def fact(self):
        return self.page.url.params.get("fact")

    @property
    def latest(self):
        return self.client.get(f"/v1/investigations/{self.id}/latest").json()

    @property
    def given(self):
        return {answer["slot"]: answer["value"] for answer in self.latest["answers"]}


@pytest.fixture
def visitor(connect):
    return Visitor(connect(rules=RULES))


def one_fact(declared, extra=""):
    return f"facts:\n  x: {declared}\n{extra}goal: x\n"


ADULT = {"born": "1990-01-01", "renting": True}


@pytest.mark.parametrize("language", shipped("page")[1:])
def test_every_message_is_translated_with_its_placeholders(language):
    def holes(text):
        return {name for _, name, _, _ in Formatter().parse(text) if name}

    wanted = [each if isinstance(each, str) else each[0] for each in messages()]
    found = catalog(language, "page").messages
    assert len(wanted) > 100
    assert sorted(found) == sorted(wanted)
    assert [each for each in wanted if any(holes(f) != holes(each) for f in found[each])] == []


@pytest.mark.parametrize(
    ("accepted", "chosen", "language"),
    [
        ("es-MX,es;q=0.9,en;q=0.8", None, "es-MX"),
        ("de,fr;q=0.3,es;q=0.5", None, "es"),
        ("es;q=0,de", None, "en"),
        ("fr-CA,es-MX;q=0.5", "es", "es-MX"),
        ("fr", "zz", "fr"),
        ("*;;q=x,../..", None, "en"),
        ("pt-PT", None, "pt-BR"),
    ],
)
def test_the_language_follows_the_browser_unless_one_is_chosen(accepted, chosen, language):
    assert choose_language(["en", "es", "fr", "pt-BR"], accepted, chosen) == language


@pytest.mark.parametrize(
    ("language", "typed", "value"),
    [
        ("en-GB", "1,500", 1500),
        ("es", "1.500", 1500),
        ("es", "1.500,25", 1500.25),
        ("es", "12,5", 12.5),
        ("es-MX", "1,500.25", 1500.25),
        ("fr", "1 500,25", 1500.25),
    ],
)
def test_an_amount_is_read_by_locale_and_opens_again_as_the_same(connect, language, typed, value):
    visitor = Visitor(connect(), language).open(one_fact("{type: number, unit: EUR/month}"))
    assert visitor.post(value=typed).given == {"x": value}
    visitor.change("x").post(value=visitor.value("value"), period="quarter")
    assert visitor.given["x"] == pytest.approx(value / 3)


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({}, "Enter a date"),
        ({"day": "31", "month": "2", "year": "1990"}, "Enter a real date"),
        ({"day": "1", "month": "13", "year": "1990"}, "Enter a real date"),
        ({"day": "1", "month": "2", "year": "0000"}, "Enter a real date"),
        ({"day": "1", "month": "2", "year": "90"}, "4 digits"),
        ({"day": "²", "month": "2", "year": "1990"}, "Enter the day"),
        ({"day": "1", "month": "Ju", "year": "1990"}, "Enter the month"),
    ],
)
def test_a_slip_takes_no_turn_however_often_it_is_made(visitor, fields, said):
    visitor.open(one_fact("{type: date}"))
    for _ in range(4):
        assert said in visitor.post(**fields).text
        assert all(visitor.value(name) == typed for name, typed in fields.items())
    assert visitor.latest["turn_number"] == 1
    assert visitor.post(day="3", month="apr", year="1990").given == {"x": "1990-04-03"}


def test_an_error_names_the_label_and_not_the_slot(visitor):
    visitor.open("family", people=[{"age": 30, "pay": 5}]).change("people[0].age")
    visitor.post(how="exact", value="400")
    assert "Age of person 1: 400 years is too high" in visitor.text
    assert "[0]" not in visitor.text


def test_a_period_converts_exactly_and_an_assumed_year_is_confirmed(visitor):
    weekly = one_fact("{type: number, min: 0, max: 500, unit: GBP/week, ask: Rent each week}")
    assert visitor.open(weekly).post(value="301.00", period="fortnight").given == {"x": 150.5}
    assert "too high" in visitor.open(weekly).post(value="1002", period="fortnight").text
    assert "Is £210/week right?" in visitor.open(weekly).post(value="910", period="month").text
    assert visitor.post(value="1300", period="month", accept="£210/week").given == {}
    assert visitor.post(value="1300", period="month", accept="£300/week").given == {"x": 300}
    own = one_fact("{type: number, unit: GBP/week}", "conversions: {month: 4 weeks}\n")
    assert visitor.open(own).post(value="910", period="month").given == {"x": 227.5}
    visitor.open(own).post(how="range", range="over 400", range_period="month")
    assert visitor.latest["answers"][0]["shown"] == "over £100/week"


def test_an_answer_that_opens_rounded_is_not_rounded_by_continuing(visitor):
    visitor.open(one_fact("{type: number, unit: GBP/month}")).post(value="100", period="year")
    assert visitor.change("x").value("value") == "8.33"
    visitor.post(value="8.33", period="month")
    assert Fraction(visitor.latest["turn"]["answers"][0]["exact"]) == Fraction(25, 3)


def test_choices_are_taken_as_they_are_whatever_they_are_called(visitor):
    names = ["2", "1", "skip", "none", "n/a", "all", "why"]
    listed = ", ".join(f'"{name}"' for name in ["a", *names])
    for at, name in enumerate(names, 1):
        visitor.open(one_fact(f"{{type: choice, choices: [{listed}]}}"))
        assert visitor.post(pick=at).given == {"x": name}
        visitor.open(one_fact(f"{{type: choice, many: true, choices: [{listed}]}}"))
        assert visitor.post(pick=[0, at]).given == {"x": ["a", name]}
        assert visitor.change("x").post(pick=[at]).given == {"x": [name]}
    assert "None of these”" in visitor.change("x").post().text
    assert visitor.post(pick="none").given == {"x": []}


@pytest.mark.parametrize("language", ["en", "es", "fr"])
@pytest.mark.parametrize("declared", ["{type: text}", "{type: number}", "{type: boolean}"])
def test_an_earlier_answer_can_become_unknown(connect, declared, language):
    value = {"{type: text}": "blue", "{type: number}": 3}.get(declared, True)
    visitor = Visitor(connect(), language).open(one_fact(declared), x=value)
    assert visitor.change("x").post(skip="").latest["answers"][0]["skipped"]


@pytest.mark.parametrize("language", ["en", "es", "fr"])
def test_times_are_entered_and_open_again(connect, language):
    visitor, day = Visitor(connect(), language), {"day": 3, "month": 4, "year": 2030}
    assert visitor.open(one_fact("time")).post(value="9:30").given == {}
    assert visitor.post(value="09:30").given == {"x": "09:30:00"}
    assert visitor.change("x").value("value") == "09:30"
    assert visitor.open(one_fact("datetime")).post(**day).given == {}
    assert visitor.post(**day, value="14:30").given == {"x": "2030-04-03T14:30:00"}
    visitor.change("x").post(**visitor.as_it_stands() | {"day": 5})
    assert visitor.given == {"x": "2030-04-05T14:30:00"}


def test_not_applicable_is_a_result(visitor):
    rules = "facts: {rents: boolean, rent: {type: number, when: rents}}\ngoal: rent"
    assert "Your result Rent: not applicable." in visitor.open(rules).post(pick=1).text
    assert "panel negative" in visitor.page.text


def test_many_goals_are_a_table_with_what_is_had_first(visitor):
    rules = """
facts: {people: {type: list, max: 2, of: {age: integer}}}
rules: {a: 0, b: '[p for p in people if p.age > 65]', c: {value: 5, say: Well done.}, d: 1 > 2}
goal: [a, b, c, d]
"""
    visitor.open(rules, people=[{"age": 3}])
    assert "Your result C 5 Well done. A 0 B None D No" in visitor.text
    assert 'class="panel "' in visitor.page.text


def test_something_else_is_never_quietly_one_of_the_choices(connect, tmp_path):
    logic = models.table(["town"], ['"Bath"|1', '"Leeds"|2', '"York"|3', "-|4"], policy="FIRST")
    file = models.write_dmn(tmp_path, models.fact("town", "string"), models.decision("n", logic))
    visitor = Visitor(connect(rules=file))
    assert visitor.open("model").post(pick="other", other="Hull").given == {"town": "Hull"}
    assert visitor.change("town").value("other") == "Hull"
    assert visitor.open("model").post(pick="other", other="#2").given == {}
    assert "Is Leeds right?" in visitor.text


def test_a_situation_is_thought_through(connect):
    visitor = Visitor(connect())
    assert "think" not in visitor.get("/").page.text
    notes = {"observations": [{"label": "It is the app", "status": "provisional"}]}
    notes |= {"topic": "Why are complaints up?", "unknowns": ["Since when?"]}
    visitor.get(f"/interviews/{visitor.client.post('/v1/cases', json=notes).json()['id']}")
    assert "Enter an answer" in visitor.post(text=" ").text
    visitor.post(text="Since <b>March</b>")
    assert re.search("proves nothing.*stated.*<b>March</b>.*supposed It is the app", visitor.text)
    assert "It is the app" not in visitor.post(remove="o1").text
    assert "<b>March</b>" in visitor.get(f"/interviews/{visitor.id}/saved").text


def test_a_model_adds_a_way_to_open_a_case(tmp_path):
    config = RuntimeConfig(ask_serving_enabled=True, data_dir=tmp_path, model="unused")
    with Engine(config) as engine:
        app = create_app(Service(engine, RulebookCatalog(RULES)), ServerSettings())
        with TestClient(app, base_url="http://localhost") as client:
            visitor = Visitor(client, "es")
            assert "Analizar una situación" in visitor.get("/").text
            assert visitor.post("/think", topic="las quejas").latest["origin"] == "open"
            assert visitor.latest["turn"]["question"]["text"] in visitor.text


def test_a_range_is_narrowed_set_aside_and_given_later(visitor):
    visitor.open("grant", **ADULT, rent=500).post(how="range", range="under 20000")
    assert "there is a limit at €16,000" in visitor.text
    assert "narrower" in visitor.post(how="range", range="under 20000").text
    assert "We need more information" in visitor.post(skip="").text
    assert "Answer now" in visitor.text
    assert "You set aside" not in visitor.text
    assert visitor.change("savings").value("range") == "under €20,000"
    assert "Your grant €250/month" in visitor.post(how="€16,000 or less").text


def test_a_form_from_before_a_removal_is_not_applied_to_the_next_person(visitor):
    people = [{"age": 30, "pay": 100}, {"age": 40, "pay": 20}]
    turn = visitor.open("family", people=people).change("people[0].pay").value("turn")
    assert "Total: £20/week" in visitor.post(remove="people[0]").text
    visitor.change("people[0].pay").post(turn=turn, value="7")
    assert (visitor.page.status_code, visitor.value("value")) == (409, "7")
    assert visitor.given["people[0].pay"] == 20


def test_a_removal_can_be_undone_once(visitor):
    people = [{"age": 30, "pay": 100}, {"age": 40, "pay": 20}]
    given = visitor.open("family", people=people).given
    assert "Undo the removal" not in visitor.text
    assert "Undo the removal" in visitor.change("people[0].pay").post(remove="people[0]").text
    path, turn = f"/interviews/{visitor.id}/restore", visitor.value("turn")
    assert visitor.get(path).given != given
    for _ in range(2):
        assert visitor.post(path, turn=turn).given == given
        assert "Undo the removal" not in visitor.text


def test_a_form_sent_twice_takes_one_turn(visitor):
    url = visitor.open("family").page.url
    for _ in range(2):
        assert visitor.post(url, turn=1, how="exact", value="2").fact == "people[0].age"
    assert visitor.latest["turn_number"] == 2


def test_a_conflict_is_an_error_by_the_field_or_a_list_to_check(visitor):
    visitor.open("grant", renting=True, rent=1, savings=1)
    visitor.post(how="exact", day="1", month="1", year="2990")
    assert (visitor.fact, visitor.value("year")) == ("born", "2990")
    assert "must be true: “You have been born”" in visitor.text
    visitor.open("family", people=[{"age": 11, "pay": 100}])
    assert "do not fit together" in visitor.text
    assert "ontradiction" not in visitor.text


def test_several_outputs_are_a_table_and_no_match_is_no_success(visitor):
    page = visitor.open("postage", Weight=1, Zone="home").page.text
    assert re.findall(r'<th scope="row">(.*?)</th><td>(.*?)<', page) == [
        ("Price", "3"),
        ("Days", "1"),
    ]
    assert "unsettled" not in page
    assert "unsettled" in visitor.open("postage", Weight=50, Zone="home").page.text
    assert "The rules do not cover your answers" in visitor.text


def test_a_dmn_model_is_titled_by_its_decision_and_collects_into_a_table(connect, tmp_path):
    rows = ['< 18|"milk"|1', '< 30|"tea"|2']
    logic = models.table(["age"], rows, outputs=("drink", "cups"), policy="COLLECT")
    parts = models.fact("age", "number") + models.decision("Drinks", logic)
    file = tmp_path / "menu.dmn"
    file.write_text(f'<definitions xmlns="{models.DMN_1_3}" name="DRD">{parts}</definitions>')
    visitor = Visitor(connect(rules=file))
    assert "Drinks" in visitor.get("/start/menu").text
    assert "DRD" not in visitor.page.text
    assert "Drink Cups milk 1 tea 2" in visitor.open("menu", age=5).text
    assert "unsettled" in visitor.open("menu", age=50).page.text


@pytest.mark.parametrize("language", ["en", "es"])
def test_with_asking_off_no_page_has_a_question_or_a_setting(connect, language):
    asked = Visitor(connect(rules=RULES), language).open("grant", **ADULT)
    visitor, pages = Visitor(connect(rules=RULES, ask=False), language), []
    for path in ("/", "/start/grant"):
        pages.append(visitor.get(path).page.text)
    for name in ("question", "answers", "result", "saved"):
        for fact in ("born", "renting", "rent", "savings"):
            path = f"/interviews/{asked.id}/{name}?fact={fact}&inside=1"
            pages += [visitor.get(path).page.text, visitor.post(path, turn=1, value="?").page.text]
            assert visitor.page.status_code < 500
    pages.append(visitor.post("/try", text="Tom has some figs. How many figs has Tom?").page.text)
    hidden = (
        "When were|Do you rent|What is your|How much have|¿Cu|¿Vive|heating|calefac|Runtime|--ask"
    )
    assert re.findall(hidden, "".join(pages)) == []
    assert re.search(hidden, asked.page.text)


@pytest.mark.parametrize(
    ("name", "language"),
    [("household-support", "es"), ("travel-insurance", "fr"), ("support-triage", "en")],
)
def test_random_interviews_end_and_every_answer_opens_as_it_was_given(connect, name, language):
    chance, visitor = random.Random(name), Visitor(connect(rules=EXAMPLES), language)
    for _ in range(3):
        visitor.post(f"/start/{name}")
        for _ in range(120):
            if not visitor.fact:
                break
            options = re.findall(r'name="(pick|how)" value="([^"]*)"', visitor.page.text)
            fields = {"value": chance.choice("01259"), "range": "1-3", "day": 1, "month": 1}
            fields["year"] = chance.choice([1980, 2000, 2035])
            if options:
                field, value = chance.choice(options)
                fields[field] = html.unescape(value)
            visitor.post(**({"skip": ""} if chance.random() < 0.1 else fields))
            assert visitor.page.status_code in (200, 422)
        before = visitor.latest
        assert before["turn"]["finished"]
        for answer in before["answers"]:
            if not answer["skipped"]:
                visitor.change(answer["slot"]).post(**visitor.as_it_stands())
                assert visitor.page.status_code == 200, answer
        assert visitor.latest == before


def test_the_start_page_says_what_is_kept(connect):
    text = Visitor(connect(rules=RULES, keep_days=30)).get("/start/grant").text
    for part in ("Help with your rent.", "not advice", "to 4 questions", "30 days", "2030.1"):
        assert part in text
    assert "solo están disponibles en inglés" in Visitor(connect(), "es").get("/start/trip").text


def test_a_client_of_the_api_gets_the_author_s_words_too(visitor):
    described = visitor.client.get("/v1/rulebooks/grant?language=es").json()
    assert (described["disclaimer"], described["version"]) == (
        "Esto no es asesoramiento.",
        "2030.1",
    )
    steps = [
        visitor.open("grant", **ADULT, rent=1, savings=savings).latest["turn"]["next_steps"]
        for savings in (0, 20000, None)
    ]
    assert steps == [["Apply at https://example.org/apply."], [], []]


def test_the_fingerprint_follows_the_rules_and_not_their_layout():
    text = one_fact("{type: number, max: 5}")
    same, moved, other = (
        overview.fingerprint(Rulebook.parse(each))
        for each in (text, f"# A note\n\n{text}", text.replace("5", "6"))
    )
    assert same == moved != other


def test_pasted_rules_start_an_interview_and_a_fault_keeps_the_text(visitor):
    assert visitor.post("/try", rules=one_fact("{type: boolean}")).fact == "x"
    visitor.post("/try", rules=one_fact("{type: bolean}"))
    assert "line 2" in visitor.text
    assert "x: {type: bolean} goal: x" in visitor.text


def test_a_form_on_an_unlisted_site_changes_nothing(connect):
    client = connect(organisation=Organisation(origins=("https://Ours.example:443/",)))

    def status(origin, site=None):
        headers = {"Origin": origin} | ({"Sec-Fetch-Site": site} if site else {})
        return client.post("/start/trip", headers=headers, follow_redirects=False).status_code

    assert status("http://localhost") == status("https://ours.example", "cross-site") == 303
    assert status("https://other.example") == status("null") == 403
    assert status("http://localhost:81", "same-site") == 403


def test_a_stranger_s_rules_do_not_pass_for_the_organisation_s(connect):
    visitor = Visitor(connect(rules=RULES, organisation=Organisation("Example Council")))
    warning = "not one of the services of Example Council"
    assert warning in visitor.open((RULES / "grant.yaml").read_text()).text
    assert not any(warning in visitor.open(name).text for name in ("grant", "postage"))


def test_no_range_is_offered_again_where_none_will_do(visitor):
    visitor.open(one_fact("number")).post(how="range", range="1 to 5")
    assert "exact figure" in visitor.text
    assert "Give a range" not in visitor.text


def test_a_private_server_shows_nothing_until_it_is_unlocked(connect):
    id = Visitor(connect(rules=RULES)).open("grant", **ADULT).id
    visitor = Visitor(connect(rules=RULES, token=TOKEN))
    for path in (
        "/",
        "/try",
        "/start/grant",
        f"/interviews/{id}/saved",
        f"/interviews/{id}/delete",
    ):
        assert "This service is private" in visitor.get(path).text
        assert "This service is private" in visitor.post(path).text
    assert "not the access token" in visitor.post("/unlock", token="é").text
    visitor.post("/unlock", token=TOKEN, then=f"interviews/{id}/answers")
    assert "1 January 1990" in visitor.text
    assert visitor.client.get("/v1/server").status_code == 401


def test_limits_and_dead_ends_are_pages_for_people(connect):
    visitor = Visitor(connect(max_body_bytes=100, requests_per_minute=4))
    visitor.headers["Accept"] = "text/html"
    assert "too long" in visitor.post("/try", text="a" * 200).text
    assert "cannot find these answers" in visitor.get("/interviews/abc").text
    assert "Page not found" in visitor.get("/start/abc").text
    assert "Page not found" in visitor.get("/no/such/page").text
    assert "busy" in visitor.post("/try", text="kept").text
    assert (visitor.page.status_code, visitor.value("text")) == (429, "kept")


@pytest.mark.parametrize(
    "setting",
    [
        {"accent": "red;}"},
        {"privacy_url": "javascript:alert(1)"},
        {"logo": Path(__file__)},
        {"origins": ("*",)},
        {"origins": ("https://example.org/page",)},
        {"origins": ("https://example.org; script-src *",)},
    ],
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(InputError, match=r"--(accent|privacy-url|logo|allow-origin)"):
        Organisation(**setting)


def test_an_outline_has_each_node_once_however_the_graph_is_joined():
    chance = random.Random(1)
    for size in (1, 5, 30, 2000):
        nodes = [
            {"id": f"n{n}", "kind": "unknown", "label": str(n), "affects": [f"n{n + 1}"]}
            | {"dependsOn": [f"n{chance.randrange(size)}"] if size < 100 else []}
            for n in range(size)
        ]
        branches = outline({"situationGraph": {"nodes": nodes}})
        for branch in branches:
            branches += branch.parts
        assert sorted(int(branch.label) for branch in branches) == list(range(size))
