"""The page in a real Chromium. Any console error or outside request fails the test."""

import os
import re
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.servers.running import RULEBOOKS, serve

TOKEN = "correct-horse-battery"
MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>'
MARKED_UP = f"""\
title: '{MARKUP} title'
facts:
  pick: {{type: choice, choices: {{a: '{MARKUP} choice', b: Other}}, ask: '{MARKUP} Which?'}}
  word: {{type: text, label: '{MARKUP} label', help: '{MARKUP} help', cost: 5}}
rules:
  fine: {{value: 'pick == "a" and word != "x"', label: '{MARKUP} rule'}}
goal: fine
"""
CLASHING = """\
title: Two ages
facts:
  child: {type: integer, label: Child's age, ask: "How old is the child?"}
  parent: {type: integer, label: Parent's age, ask: "How old is the parent?"}
require: [child < parent]
rules: {gap: parent - child}
goal: gap
"""
TOTAL_PAY = """\
title: Total pay
facts:
  people: {type: list, min: 1, max: 4, item: person, of: {pay: {type: number, min: 0}}}
rules: {total: sum(p.pay for p in people)}
goal: total
"""
MOVED = """\
title: Days since moving
facts: {moved: {type: date, ask: "When did you move?"}}
rules: {days: "days_between(moved, today())"}
goal: days
"""

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def window():
    """One tab for all the tests, since a new one costs more than most of them do."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        yield browser.new_context(reduced_motion="reduce").new_page()


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    rules = shutil.copytree(RULEBOOKS, folder / "rules")
    (rules / "markup.yaml").write_text(MARKED_UP)
    (rules / "clashing.yaml").write_text(CLASHING)
    (rules / "total.yaml").write_text(TOTAL_PAY)
    (rules / "moved.yaml").write_text(MOVED)
    with serve(folder, "--ask", rules=rules) as server:
        yield server.url


@pytest.fixture
def page(window):
    faults = []

    def on_console(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            faults.append(message.text)

    def on_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "data:")):
            faults.append(request.url)

    listeners = {
        "console": on_console,
        "request": on_request,
        "weberror": lambda error: faults.append(error.error),
    }
    context = window.context
    context.set_offline(False)
    window.emulate_media(color_scheme="light")
    window.set_viewport_size({"width": 1280, "height": 720})
    for event, listener in listeners.items():
        context.on(event, listener)
    yield window
    for event, listener in listeners.items():
        context.remove_listener(event, listener)
    for other in context.pages[1:]:
        other.close()
    window.evaluate("localStorage.clear(); sessionStorage.clear()")
    window.goto("about:blank")
    assert faults == []


def press(page, name):
    page.get_by_role("button", name=name).click()


def open_rulebook(page, url, title):
    page.goto(url)
    press(page, title)


def open_problem(page, url, text):
    page.goto(url)
    page.get_by_label("Type a word problem").fill(text)
    press(page, "Work it out")


def type_reply(page, question, text):
    field = page.get_by_role("textbox", name=question)
    expect(field).to_be_focused()
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def shows(page, text):
    expect(page.locator("#turn")).to_contain_text(text)


def assert_accessible(page):
    assert Axe().run(page).response["violations"] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_word_problem_is_asked_about_answered_proven_and_marked(page, url):
    page.goto(url)
    press(page, "A fact missing")
    press(page, "Work it out")
    type_reply(page, "stickers", "twenty")
    expect(page.locator("#turn h2")).to_contain_text("27")
    expect(page.locator(".proof")).to_contain_text("15")
    expect(page.locator("mark.goal")).to_contain_text("How many stickers")
    expect(page.locator("mark.used").last).to_contain_text("15 more stickers")
    expect(page.locator(".node.derived")).to_contain_text("27")
    assert_accessible(page)


@pytest.mark.parametrize(
    ("sample", "ending"), [("All the facts", "39"), ("Impossible", "Contradiction")]
)
def test_the_other_samples_do_what_they_say(page, url, sample, ending):
    page.goto(url)
    press(page, sample)
    press(page, "Work it out")
    shows(page, ending)


def test_words_that_were_not_understood_are_marked_and_can_be_edited(page, url):
    text = "Tom 🍎🍎 has 5 apples. How many apples does Tom have qwzx?"
    open_problem(page, url, text)
    shows(page, "Not answered")
    (id,) = re.findall("#(.+)", page.url)
    marks = page.request.get(f"{url}/v1/investigations/{id}").json()["turn"]["marks"]
    expect(page.locator("mark.unread")).to_have_text([text[m["start"] : m["end"]] for m in marks])
    assert marks
    page.reload()
    press(page, "Edit the problem")
    expect(page.get_by_label("Type a word problem")).to_have_value(text)


def test_each_type_has_its_control(page, url):
    def tick(role, *names):
        for name in names:
            page.get_by_role(role, name=name).check()

    controls = {
        "Are you keen?": lambda: press(page, "Yes"),
        "What does it weigh? (in kg)": lambda: page.get_by_role("textbox").fill("0.1"),
        "When were you born?": lambda: page.locator("[type=date]").fill("1999-12-31"),
        "Which size?": lambda: tick("radio", "Large"),
        "Which extras?": lambda: tick("checkbox", "map", "rope"),
        "Which floor?": lambda: page.get_by_role("combobox").select_option(label="2"),
        "What is your motto?": lambda: page.get_by_role("textbox").fill("on"),
        "How many pets?": lambda: page.get_by_role("textbox").fill("1"),
        "How many legs has pet 1?": lambda: page.get_by_role("textbox").fill("4"),
    }
    open_rulebook(page, url, "Every type")
    for number in range(1, len(controls) + 1):
        shows(page, f"Question {number}")
        question = page.locator("#turn h2").inner_text()
        controls.pop(question)()
        if question != "Are you keen?":
            press(page, "Answer")
    shows(page, "Proven")
    record = page.request.get(page.url.replace("#", "v1/investigations/")).json()
    found = [answer["value"] for answer in record["turn"]["answers"]]
    assert found == [True, 0.3, 1999, True, 2, 2, False, 4]


def test_why_dont_know_and_changing_an_answer(page, url):
    open_rulebook(page, url, "School trip")
    expect(page.locator("#why")).to_be_hidden()
    press(page, "Why?")
    expect(page.locator("#why")).to_be_visible()
    press(page, "Yes")
    type_reply(page, "how old", "400")
    expect(page.locator("#notice")).to_contain_text("120")
    press(page, "I don’t know")
    shows(page, "could be 5 or 8")
    press(page, "Change Age")
    type_reply(page, "Age", "30")
    shows(page, "Fee: 8")
    press(page, "Change Club member")
    page.get_by_role("button", name="No", exact=True).click()
    shows(page, "Fee: 20")


def test_a_double_click_answers_only_one_question(page, url):
    rules = "facts: {a: {type: boolean}, b: {type: boolean}}\nrules: {both: a and b}\ngoal: both"
    id = page.request.post(f"{url}/v1/investigations", data={"rules": rules}).json()["id"]
    page.goto(f"{url}/#{id}")
    press(page, "Yes")
    shows(page, "Question 2")
    page.get_by_role("button", name="Yes").dispatch_event("click", {"detail": 2})
    page.get_by_role("button", name="No", exact=True).click()
    shows(page, "Both: no")


def test_a_contradiction_is_mended_from_its_statement(page, url):
    open_rulebook(page, url, "Two ages")
    type_reply(page, "child", "40")
    type_reply(page, "parent", "30")
    shows(page, "Contradiction")
    assert_accessible(page)
    page.get_by_role("button", name=re.compile("Change: .*40")).click()
    type_reply(page, "Child's age", "4")
    shows(page, "26")


def test_the_graph_and_the_assessment_follow_the_turns(page, url):
    open_rulebook(page, url, "School trip")
    expect(page.locator(".node.asked")).to_contain_text("Club member")
    press(page, "Yes")
    expect(page.locator(".node.asked")).to_contain_text("Age")
    expect(page.locator(".graph path").first).to_have_attribute("d", re.compile(r"^M\d"))
    expect(page.get_by_role("img", name=re.compile("Turn 1: .*Turn 2: "))).to_have_count(4)
    page.get_by_role("slider").press("ArrowLeft")
    expect(page.locator(".node.asked")).to_contain_text("Club member")


def test_a_reload_or_a_link_resumes_and_a_stale_tab_is_told(page, url):
    open_rulebook(page, url, "School trip")
    press(page, "Yes")
    shows(page, "how old")
    page.reload()
    other = page.context.new_page()
    other.goto(page.url)
    type_reply(other, "how old", "3")
    shows(other, "Fee: 5")
    page.bring_to_front()
    type_reply(page, "how old", "30")
    expect(page.get_by_role("alert")).to_contain_text("your reply was not used")
    shows(page, "Fee: 5")

    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Delete")
    expect(page.get_by_label("Type a word problem")).to_be_visible()
    other.reload()
    expect(other.get_by_role("alert")).to_contain_text("no investigation")


def test_losing_the_server_loses_nothing_typed(page, url):
    open_rulebook(page, url, "Two ages")
    shows(page, "child")
    page.context.set_offline(True)
    type_reply(page, "child", "7")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    page.keyboard.press("Enter")
    expect(page.locator(".answers")).to_contain_text("7")


def test_markup_shows_as_text(page, url):
    open_rulebook(page, url, f"{MARKUP} title")
    page.get_by_role("radio", name=f"{MARKUP} choice").check()
    press(page, "Answer")
    shows(page, f"{MARKUP} help")
    type_reply(page, "label", f"{MARKUP} reply")
    shows(page, f"{MARKUP} rule")
    expect(page.locator(".answers")).to_contain_text(f"{MARKUP} reply")
    expect(page.locator("main :is(img, b)")).to_have_count(0)
    open_problem(page, url, f"{MARKUP} has 5 apples.")
    expect(page.locator(".story")).to_have_text(f"{MARKUP} has 5 apples.")
    expect(page.locator("main :is(img, b)")).to_have_count(0)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 320)])
def test_it_is_accessible_and_needs_only_a_keyboard(page, url, scheme, width):
    def tab_to(name):
        for _ in range(12):
            page.keyboard.press("Tab")
            if name in page.evaluate("document.activeElement.textContent"):
                return page.keyboard.press("Enter")
        return pytest.fail(f"Tab never reached {name}")

    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 700})
    page.goto(url)
    expect(page.get_by_role("button", name="School trip")).to_be_visible()
    assert_accessible(page)
    tab_to("Two ages")
    type_reply(page, "child", "7")
    shows(page, "parent")
    assert_accessible(page)
    tab_to("I don’t know")
    expect(page.locator("#turn h2")).to_be_focused()


def test_the_chosen_theme_is_kept(page, url):
    def background():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    page.goto(url)
    light = background()
    press(page, "light and dark")
    page.reload()
    assert background() != light


def test_a_private_server_with_the_gate_off(page, tmp_path):
    with serve(tmp_path, token=TOKEN) as server:
        page.goto(server.url)
        page.get_by_label("Access token").fill("not-the-token")
        press(page, "Unlock")
        expect(page.get_by_role("alert")).to_contain_text("not this server's token")
        page.get_by_label("Access token").fill(TOKEN)
        press(page, "Unlock")
        expect(page.locator("#gate")).to_be_visible()
        press(page, "School trip")
        shows(page, "Not answered")
        page.reload()
        shows(page, "Not answered")
        assert "Prithee" not in page.content()
        assert_accessible(page)


def test_the_api_docs_need_no_outside_request(page, url):
    page.goto(f"{url}/docs")
    page.get_by_text("/v1/solve").click()
    press(page, "Try it out")
    press(page, "Execute")
    expect(page.locator(".live-responses-table")).to_contain_text("QUESTION_NEEDED")


def test_a_range_is_chosen_narrowed_and_given_after_being_set_aside(page, url):
    open_rulebook(page, url, "School trip fee")
    press(page, "Yes")
    expect(page.get_by_role("button", name="12 years or more")).to_be_visible()
    assert_accessible(page)
    type_reply(page, "how old", "under 15")
    shows(page, "Is it under 12 years?")
    assert_accessible(page)
    press(page, "I don’t know")
    shows(page, "Set aside, to answer now or later")
    expect(page.locator(".answers")).to_contain_text("under 15 years")
    press(page, "Answer now: Age")
    press(page, "under 12 years")
    expect(page.locator("#turn h2")).to_contain_text("5")
    press(page, "Change Club member")
    page.locator(".editor").get_by_role("button", name="No", exact=True).click()
    expect(page.locator(".answers")).to_contain_text("Age (no longer counts)")
    assert_accessible(page)


def test_a_range_is_typed_in_place_of_a_picked_date(page, url):
    open_rulebook(page, url, "Days since moving")
    press(page, "Give a range instead")
    assert_accessible(page)
    type_reply(page, "When did you move", "in March 2020")
    shows(page, "is not enough")
    expect(page.locator(".answers")).to_contain_text("1 March 2020 to 31 March 2020")


def test_one_item_of_a_list_is_removed(page, url):
    open_rulebook(page, url, "Total pay")
    for question, reply in [("How many", "2"), ("person 1", "100"), ("person 2", "20")]:
        type_reply(page, question, reply)
    expect(page.locator("#turn h2")).to_contain_text("120")
    press(page, re.compile("Change .*person 1"))
    press(page, "Remove this one")
    expect(page.locator("#turn h2")).to_contain_text("Total: 20")


def test_a_result_says_what_would_change_it(page, url):
    open_rulebook(page, url, "Two ages")
    for question, reply in [("How old is the child?", "10"), ("How old is the parent?", "40")]:
        type_reply(page, question, reply)
    press(page, "What would change this?")
    expect(page.locator("#alternatives")).to_contain_text("were 41 instead of 40: Gap: 31.")
    assert_accessible(page)
