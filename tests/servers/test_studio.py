"""The author's studio: by its forms, and once in a real Chromium."""

import html
import re
import shutil
from datetime import date
from pathlib import Path

import pytest
from playwright.sync_api import expect
from starlette.testclient import TestClient

from askfirst import InputError, RuntimeConfig
from askfirst.runtime.rulebook import EXAMPLES
from askfirst.surfaces.studio.app import create_app
from askfirst.surfaces.studio.session import Session
from askfirst.tools.authoring import keeping
from askfirst.tools.check import inspect_file
from tests.servers.running import Served
from tests.servers.test_page import PHONE, assert_accessible, browser, site, visit  # noqa: F401

RULES = """\
# Rent help.
facts:
  home: {type: choice, choices: [rented, owned], ask: "Whose walls are they?", cost: 0.1}
  rent: {type: number, min: 0, unit: USD, when: home == "rented"}
rules:
  help:  # Half of it.
    value: rent / 2 if home == "rented" else 0
    unit: USD
goal: help
"""
KEPT = """\
examples:
  - name: "A: #1"
    facts: {home: rented, rent: 801}
    expect: {help: 400.5}
"""


class Author:
    """A studio in this process, with its file."""

    def __init__(self, path, text=None, *, ask=True):
        self.path = path
        if text is not None:
            self.save(text)
        self.session = Session(path, RuntimeConfig(ask_serving_enabled=ask))
        self.client = TestClient(create_app(self.session), base_url="http://localhost")
        self.session.follow()

    def save(self, text):
        self.path.write_bytes(text.encode())

    def tell(self, **facts):
        self.session.trial.investigation.tell(facts)

    def reads(self, address="/", **posted):
        """The words of a page."""
        data = {"stamp": self.client.get("/stamp").text, **posted} if posted else None
        response = self.client.request("POST" if posted else "GET", address, data=data)
        assert response.status_code == 200
        return " ".join(html.unescape(re.sub("<[^>]*>", "", response.text)).split())


@pytest.fixture
def author(tmp_path):
    author = Author(tmp_path / "rent.yaml", RULES)
    author.tell(home="rented", rent=801)
    return author


def test_answers_outlast_an_edit_and_a_save_that_does_not_load(author):
    author.save(RULES.replace("rent / 2", "rnet / 2"))
    assert re.search(r"Does not load.* rent\.yaml:7:12 .*rnet", author.reads())
    assert "$400.50" in author.reads("/try/")
    author.path.unlink()
    assert "cannot be read" in author.reads()
    author.save(RULES.replace("rent / 2", "rent / 3"))
    assert re.search(r"\$267.*What would change it", author.reads("/try/"))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("USD", "EUR", "rent (its unit has changed)"),
        ("min: 0", "min: 0, max: 800", "rent (the fact no longer allows that answer)"),
        ("rented", "let", "home (the fact no longer allows that answer)"),
        ("home", "abode", "home (there is no such fact now)"),
    ],
)
def test_an_answer_that_no_longer_fits_is_put_aside_until_it_does(author, old, new, said):
    author.save(RULES.replace(old, new))
    assert said in author.reads()
    assert author.session.trial.investigation.turn.question.slot in (said.split()[0], new)
    author.save(RULES)
    assert "put aside" not in author.reads()
    assert "$400.50" in author.reads("/try/")


def test_something_else_is_asked_again_when_a_table_gains_a_choice(tmp_path):
    table = "Zone,Result: Fee\nnorth,1\nsouth,2\n{}-,9\n"
    author = Author(tmp_path / "fees.csv", table.format(""))
    author.tell(Zone="something else")
    assert "no place for examples" in author.reads()
    author.save(table.format("east,3\n"))
    assert "Zone (the fact no longer allows" in author.reads()


def test_a_form_made_for_earlier_rules_is_not_applied(tmp_path):
    author = Author(tmp_path / "rent.yaml", RULES)
    address = author.client.get("/try/").url
    author.save(RULES.replace("[rented, owned]", "[owned, rented]"))
    assert "Whose walls" in author.reads(address, turn="1", pick="0")
    assert author.session.trial.answers() == {}
    author.reads(author.client.get("/try/").url, turn="1", pick="0")
    assert author.session.trial.state.facts == {"home": "owned"}


def test_with_the_gate_off_no_question_is_shown(tmp_path):
    broken = RULES.replace("cost: 0.1", "cost: much")
    for ask in (True, False):
        author = Author(tmp_path / "rent.yaml", RULES, ask=ask)
        pages = [author.client.get(each).text for each in ("/try/", "/try/?inside=1")]
        author.save(broken)
        pages.append(author.client.get("/").text)
        assert ["Whose walls" in each for each in pages] == [ask] * 3
    assert "rent.yaml:3:" in pages[-1]
    table = Author(tmp_path / "fees.csv", "Are you in?,Result: Fee\nyes,1\nno,2\n", ask=False)
    assert "Are you in?" not in table.reads()


def test_the_graph_shows_only_values_that_the_case_has(tmp_path):
    text = """\
facts:
  lives_here: boolean
  kids: {type: list, max: 3, of: {age: integer}, rules: {rate: 9 if position() > 1 else age}}
rules:
  bonus: {when: lives_here, value: 5}
  total: sum(k.rate for k in kids) + (bonus if lives_here else 0)
goal: total
"""
    author = Author(tmp_path / "kids.yaml", text)
    author.tell(lives_here=False, kids=[{"age": 4}, {}])
    page = author.reads()
    assert re.search(r"total 13 .*kids\.rate 4; 9 (?!;).*kids\.age 4; – ", page)
    assert "bonus 5" not in page


ENTRY = "  - facts: {a: 1}\n    expect: {b: 2}\n"
NEW = "- facts: {a: 1}\n  expect: {b: 2}\n"


@pytest.mark.parametrize(
    ("before", "added", "after"),
    [
        ("goal: b  # why\n# The end.\n", f"examples:\n{ENTRY}", ""),
        ("goal: b", f"\nexamples:\n{ENTRY}", ""),
        ("---\ngoal: b\n", f"examples:\n{ENTRY}", "...\n"),
        ("\ufeffgoal: b\r\n", f"examples:\n{ENTRY}".replace("\n", "\r\n"), ""),
        ("examples:  # none yet\n", ENTRY, "\n# What to decide.\ngoal: b\n"),
        ("examples:\n- {name: 😀}  # one\n", NEW, "\ngoal: b\n"),
        ("examples:\n  - name: >\n      two\n      # lines\n", ENTRY, "goal: b\n"),
        ("examples:\n  - &x {name: a}\n  - *x\n  # - name: later\n", ENTRY, "\n\n"),
        ("examples: [", "{facts: {a: 1}, expect: {b: 2}}", "]  # none\ngoal: b\n"),
        ("examples: [\n  {name: a}", ", {facts: {a: 1}, expect: {b: 2}}", ",  # one\n]\n"),
    ],
)
def test_an_example_is_inserted_and_nothing_else_changes(before, added, after):
    assert keeping.with_example(before + after, ENTRY) == before + added + after


@pytest.mark.parametrize("text", ["examples: {name: a}\n", "{goal: b}\n", "examples:\n  name: a\n"])
def test_a_layout_that_cannot_take_an_example_is_refused(text):
    with pytest.raises(InputError, match="write `examples:` as a list"):
        keeping.with_example(text, ENTRY)


def test_keeping_a_case_once(author, tmp_path):
    author.path.chmod(0o640)
    assert "Kept as an example, at rent.yaml:11." in author.reads(keep="", name="A: #1")
    assert "already an example" in author.reads(keep="")
    assert author.path.read_text() == RULES + KEPT
    assert (list(tmp_path.iterdir()), author.path.stat().st_mode & 0o777) == ([author.path], 0o640)


def test_a_range_is_kept_as_a_range_and_a_secret_not_at_all(tmp_path):
    text = "facts:\n  pay: number\n  pin: {type: text, secret: true}\nrules:\n  ok: {}\ngoal: ok\n"
    author = Author(tmp_path / "pay.yaml", text.replace("{}", 'pay < 100 or pin == "a"'))
    author.tell(pay=200, pin="hunter2")
    assert "Nothing was written: it would not pass" in author.reads(keep="")
    author.tell(pay="under 50")
    assert "hunter2" not in author.reads(keep="")
    assert author.path.read_text().endswith('{pay: "under 50"}\n    expect: {ok: true}\n')


def test_what_the_author_has_not_seen_is_not_kept(author):
    seen = author.client.get("/stamp").text
    author.save(edited := RULES.replace("rent / 2", "rent / 3"))
    assert "had just changed" in author.reads(keep="", stamp=seen)
    assert author.path.read_text() == edited


@pytest.mark.parametrize("moment", [(shutil, "copymode"), (keeping, "_put")])
def test_a_save_in_the_middle_of_keeping_wins(author, tmp_path, monkeypatch, moment):
    original = getattr(*moment)

    def after_a_save(*arguments):
        monkeypatch.undo()
        author.save(RULES + "# Mine.\n")
        return original(*arguments)

    monkeypatch.setattr(*moment, after_a_save)
    assert "saved again at that moment" in author.reads(keep="")
    assert (author.path.read_text(), list(tmp_path.iterdir())) == (
        RULES + "# Mine.\n",
        [author.path],
    )


def test_another_site_can_neither_read_nor_write(author):
    form = {"stamp": author.client.get("/stamp").text, "keep": ""}
    for headers, status in [
        ({"Origin": "http://localhost:9"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Host": "rebound.example", "Sec-Fetch-Site": "same-origin"}, 400),
    ]:
        assert author.client.post("/", data=form, headers=headers).status_code == status
    author.client.post("/", data={"keep": ""})
    author.client.get("/", params=form)
    assert author.path.read_text() == RULES


def test_a_shipped_example_is_not_written_to():
    assert "--to DIR" in keeping.why_not(EXAMPLES / "travel-insurance.yaml")


def test_an_author_at_work_in_a_browser(visit, tmp_path):  # noqa: F811
    main = Path(shutil.copy(EXAMPLES / "city-benefits.yaml", tmp_path))
    food = shutil.copytree(EXAMPLES / "city-benefits", tmp_path / "city-benefits") / "food.yaml"
    rules, files = food.read_text(), sorted(tmp_path.rglob("*"))
    stores = {"data_dir": tmp_path / "data", "database_url": f"sqlite:///{tmp_path}/db"}
    with Served(["askfirst", "studio", main, "--ask"], **stores) as studio:
        page = visit(studio.url, viewport={"width": 1280, "height": 800})
        frame, root = page.frame_locator("iframe"), page.locator(".tree .box").first

        food.write_text(rules.replace("0.3 * counted_income", "0.35 * counted_income"))
        failing = page.locator("#examples .bad").first
        expect(failing).to_contain_text(re.compile(r"food\.yaml:39.*is 230, not 270", re.DOTALL))
        failing.get_by_role("button").click()
        expect(root).to_have_text("grocery_credit $230/month")
        expect(frame.locator("h1")).to_contain_text("disability")
        frame.get_by_label("No", exact=True).check()
        frame.get_by_role("button", name="Continue").click()
        expect(page.locator(".tree")).to_contain_text("has_disability no")
        page.get_by_label("Name").fill("A <b>parent</b>")

        food.write_text(rules.replace("0.3 * counted_income", "0.3 * countd_income"))
        expect(page.locator("#findings")).to_contain_text("food.yaml:19:56")
        expect(page.get_by_role("button", name="Keep this case")).to_be_disabled()
        assert_accessible(page)

        food.write_text(rules)
        expect(root).to_have_text("grocery_credit $270/month")
        page.locator(".tree").get_by_role("link", name="poverty_line").click()
        expect(root).to_have_text("poverty_line $1,760/month")
        page.get_by_role("button", name="Keep this case").click()
        expect(page.locator("#notice")).to_contain_text("Kept as an example")
        page.emulate_media(color_scheme="dark")
        page.set_viewport_size(PHONE)
        assert_accessible(page)

        stamp, kept = page.locator("body").get_attribute("data-stamp"), main.read_text()
        form = f'<form method="post" action="{studio.url}"><input name="stamp" value="{stamp}">'
        form += '<button name="clear">Go</button></form>'
        with site(lambda _: (200, [("Content-Type", "text/html")], form.encode())) as other:
            page.goto(other)
            page.get_by_role("button").click()
            expect(page.locator("body")).to_have_text("That form came from another website.")
        assert studio.log == ""
    assert kept.startswith((EXAMPLES / "city-benefits.yaml").read_text())
    example, failures, facts, _ = inspect_file(main).examples[-1]
    assert (example.name, example.today, failures) == ("A <b>parent</b>", date(2026, 9, 1), ())
    assert (facts["anyone_disabled"], example.expect["grocery_credit"]) == (False, 270)
    assert sorted(tmp_path.rglob("*")) == files
