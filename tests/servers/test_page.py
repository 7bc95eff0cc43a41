"""The page in a real Chromium. Any console error or outside request fails the test."""

import os
import re
import shutil
import threading
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import httpx
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.servers.running import RULEBOOKS, serve

RULES = Path(__file__).with_name("page_rules")
LOGO = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="4"/></svg>'
)
PHONE = {"width": 320, "height": 640}

expect.set_options(timeout=30_000)


@contextmanager
def site(respond):
    """Another web server on loopback. `respond` gives a request's status, headers and body."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, headers, body = respond(self)
            self.send_response(status)
            for name, value in headers:
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def framing(request):
    page = f'<!doctype html><iframe src="{request.path[2:]}" width="700" height="700"></iframe>'
    return 200, [("Content-Type", "text/html")], page.encode()


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    rules = shutil.copytree(RULES, shutil.copytree(RULEBOOKS, folder / "rules"), dirs_exist_ok=True)
    with serve(folder, "--ask", rules=rules) as server:
        yield server.url


@pytest.fixture(scope="module")
def council(tmp_path_factory):
    """An organisation's server, with a pale accent, and the one site that may embed it."""
    folder = tmp_path_factory.mktemp("council")
    (folder / "logo.svg").write_text(LOGO)
    flags = ["--name", "Example <b>Council</b>", "--logo", folder / "logo.svg", "--accent", "#fd0"]
    with site(framing) as listed:
        listed = listed.replace("127.0.0.1", "localhost")
        flags += ["--privacy-url", "https://example.org/privacy", "--allow-origin", listed]
        with serve(folder, "--ask", *flags, rules=RULES) as server:
            yield server.url, listed


@pytest.fixture
def visit(browser):
    """Opens an address in a new browser profile."""
    faults = []

    def on_console(message):
        expected = "Failed to load resource|frame-ancestors|CORS policy"
        if message.type == "error" and not re.search(expected, message.text):
            faults.append(message.text)

    def on_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "http://localhost:", "data:", "file:")):
            faults.append(request.url)

    def opened(address, **options):
        context = stack.enter_context(browser.new_context(**{"locale": "en-GB", **options}))
        context.on("console", on_console)
        context.on("request", on_request)
        context.on("weberror", lambda error: faults.append(error.error))
        page = context.new_page()
        page.goto(address)
        return page

    with ExitStack() as stack:
        yield opened
    assert faults == []


def press(page, name):
    """Press a button or follow a link, and wait for the page that it leads to."""
    with page.expect_navigation():
        page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def fact(page):
    return parse_qs(urlsplit(page.url).query).get("fact", [None])[0]


def answer(page, *entries):
    """Tick each label, and type each (label, text)."""
    for entry in entries:
        if isinstance(entry, str):
            page.get_by_label(entry, exact=True).check()
        else:
            page.get_by_role("textbox", name=entry[0]).fill(entry[1])
    press(page, re.compile("^Continu"))


GRANT = {
    "born": [("Day", "14"), ("Month", "3"), ("Year", "1990")],
    "renting": ["Yes"],
    "rent": [("rent", "1500.50")],
    "savings": ["€16,000 or less"],
}


def apply_for_grant(page, until=None):
    press(page, "Start now")
    while fact(page) not in (None, until):
        answer(page, *GRANT[fact(page)])


def shows(page, text):
    expect(page.locator("main")).to_contain_text(text)


def assert_accessible(page):
    # Axe would fetch the style sheets again, which the page's policy forbids.
    found = Axe().run(page, options={"preload": False, "rules": {"target-size": {"enabled": True}}})
    assert [(v["id"], v["nodes"][0]["html"]) for v in found.response["violations"]] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(
    ("locale", "amount", "result"),
    [
        ("en-GB", "1,500.50", "You can get a grant.*€750.25"),
        ("es-ES", "1.500,50", r"Puede recibir.*750,25\s€"),
    ],
)
def test_a_whole_interview_by_keyboard_on_a_phone(visit, url, scheme, locale, amount, result):
    def tab_to(selector):
        for _ in range(25):
            page.keyboard.press("Tab")
            if page.evaluate("s => document.activeElement.matches(s)", selector):
                return
        pytest.fail(f"Tab never reached {selector}")

    def enter():
        with page.expect_navigation():
            page.keyboard.press("Enter")
        assert_accessible(page)

    page = visit(url, viewport=PHONE, color_scheme=scheme, locale=locale)
    assert_accessible(page)
    for selector in ("[href$=grant]", ".start"):
        tab_to(selector)
        enter()
    keys = {
        "born": ("#day", "14\t3\t1990"),
        "renting": ("#first", " "),
        "savings": ("#first", " "),
        "rent": ("#value", amount),
    }
    while fact(page):
        selector, typed = keys.pop(fact(page))
        tab_to("#continue")
        enter()
        expect(page.get_by_role("alert")).to_be_focused()
        tab_to(selector)
        for at, part in enumerate(typed.split("\t")):
            if at:
                page.keyboard.press("Tab")
            page.keyboard.type(part)
        enter()
    assert keys == {}
    shows(page, re.compile(result, re.S))
    expect(page.locator("html")).to_have_attribute("lang", locale)
    for selector in ("[href*='inside=1']", "[href*='/delete']", ".danger"):
        tab_to(selector)
        enter()
    shows(page, re.compile("have been deleted|se han borrado"))


def test_each_type_has_its_control(visit, url):
    entries = {
        "keen": ["Yes"],
        "weight": [("kg", "0.1")],
        "born": [("Day", "31"), ("Month", "Dec"), ("Year", "1999")],
        "size": ["Large"],
        "extras": ["None of these", "Map", "Rope"],
        "floor_number": ["2"],
        "motto": [("motto", "on")],
        "pets": [("How many", "1")],
        "pets[0].legs": [("legs", "4")],
    }
    page = visit(f"{url}/start/every-type", viewport=PHONE)
    press(page, "Start now")
    while fact(page):
        assert_accessible(page)
        answer(page, *entries.pop(fact(page)))
    expect(page.locator(".outputs td")).to_have_text(
        ["Yes", "0.3", re.compile("1,?999"), "Yes", "2", "2", "4", "No"]
    )


def test_back_and_change_open_with_the_old_answer_and_rows_keep_their_places(visit, url):
    page = visit(f"{url}/start/grant")
    apply_for_grant(page)
    labels = page.locator(".summary:has(.action) dt").all_inner_texts()
    for _ in labels:
        page.go_back()
        before = fact(page)
        page.go_forward()
        press(page, "Back")
        assert fact(page) == before
        page.go_back()
        page.go_back()
        for entry in GRANT[fact(page)]:
            if isinstance(entry, str):
                expect(page.get_by_label(entry, exact=True)).to_be_checked()
            else:
                expect(page.get_by_role("textbox", name=entry[0])).to_have_value(entry[1])
    answer(page)
    press(page, "Change Your date of birth")
    answer(page, ("Year", "199"))
    answer(page, ("Year", "2020"))
    shows(page, "You cannot get a grant.")
    expect(page.locator(".summary:has(.action) dt")).to_have_text(labels)
    page.go_back()
    expect(page.get_by_label("Year")).to_have_value("2020")


def test_the_language_is_switched_in_mid_interview(visit, url):
    page = visit(f"{url}/start/grant")
    apply_for_grant(page, until="rent")
    press(page, "Español")
    answer(page, ("alquiler", "1.500"))
    while fact(page):
        page.locator("#first").check()
        answer(page)
    shows(page, re.compile(r"1\.500\s€/mes"))
    press(page, "Français")
    shows(page, "Votre résultat")
    press(page, "English")
    shows(page, "€750/month")


def test_the_home_page_offers_what_this_browser_began_until_it_is_deleted(visit, url):
    page = visit(f"{url}/start/grant")
    apply_for_grant(page, until="rent")
    link = page.url
    other = visit(link)
    other.goto(url)
    expect(other.locator("#recent")).to_be_hidden()
    other.goto(f"{url}/docs")
    other.goto(f"{url}/#{link.split('/')[4]}")
    shows(other, "What is your rent?")
    page.goto(url)
    assert_accessible(page)
    press(page, "Housing grant")
    assert page.url == link
    press(page, "Delete your answers")
    press(page, "No, keep them")
    press(page, "Delete your answers")
    press(page, "Yes, delete")
    press(page, "home page")
    expect(page.locator("#recent")).to_be_hidden()
    other.reload()
    shows(other, "We cannot find these answers")
    assert_accessible(other)


def test_markup_is_text_on_every_page_and_in_the_saved_file(visit, council, tmp_path):
    def is_text(*parts):
        for part in parts:
            expect(page.locator("body")).to_contain_text(f"<b>{part}</b>")
        expect(page.locator("body :is(b, script, [onerror], [href^=javascript])")).to_have_count(0)

    page = visit(council[0])
    is_text("Council", "title", "description")
    press(page, "title</b>")
    is_text("disclaimer", "version")
    press(page, "Start now")
    is_text("ask", "section", "choice")
    answer(page, "<b>choice</b>")
    is_text("label", "help")
    answer(page, ("label", '"><b>reply</b>'))
    result = ("Council", "title", "say", "reply", "next", "rule", "choice", "disclaimer", "version")
    page.goto(f"{page.url}?inside=1")
    is_text(*result)
    with page.expect_download() as download:
        page.get_by_role("link", name="Save a copy").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    assert page.url.split("/")[4] not in file.read_text()
    page = visit(file.as_uri(), offline=True)
    is_text(*result)
    shows(page, "Copy saved on")
    assert page.evaluate("document.querySelector('.logo').naturalWidth") > 0
    assert page.evaluate("performance.getEntriesByType('resource').length") == 0
    assert_accessible(page)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_an_organisation_s_result_reads_in_order_and_prints(visit, council, scheme):
    page = visit(f"{council[0]}/start/grant", color_scheme=scheme)
    assert_accessible(page)
    apply_for_grant(page)
    assert_accessible(page)
    headings = ["Why", "What would change it", "What to do next", "Your answers", "About this"]
    expect(page.locator("main :is(h1, h2)")).to_contain_text(["You can get a grant.", *headings])
    expect(page.locator(".working li").first).to_be_hidden()
    expect(page.locator("footer a")).to_have_text(["Privacy", "Delete your answers"])
    assert not re.search("investigation|evidence|proven", page.inner_text("body"), re.I)
    page.emulate_media(media="print")
    expect(page.locator("main :is(a, button):visible")).to_have_text(["https://example.org/apply"])
    assert (
        page.evaluate("getComputedStyle(document.querySelector('h1')).color") == "rgb(17, 20, 24)"
    )
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1


def test_only_a_listed_origin_can_frame_the_page_or_call_the_api(visit, council):
    url, listed = council
    call = """url => fetch(url + "/v1/solve", {
        method: "POST", headers: {"Content-Type": "application/json"}, body: '{"rulebook": "grant"}'
    }).then(response => response.status, () => "refused")"""
    page = visit(f"{listed}/?{url}/start/grant")
    apply_for_grant(page.frames[1])
    shows(page.frames[1], "You can get a grant.")
    assert page.evaluate(call, url) == 200
    with site(framing) as unlisted:
        page = visit(f"{unlisted}/?{url}/start/grant")
        assert page.frames[1].url.startswith("chrome-error:")
        assert page.evaluate(call, url) == "refused"


def test_the_page_and_the_reference_work_under_a_proxy_s_prefix(visit, tmp_path):
    slow, strays = threading.Event(), []
    slow.set()

    def forward(request):
        if not request.path.startswith("/services/ask/"):
            strays.append(request.path)
            return 404, [], b""
        body = request.rfile.read(int(request.headers.get("Content-Length", 0)))
        slow.wait(20)
        target = server.url + request.path.removeprefix("/services/ask")
        reply = client.request(request.command, target, content=body, headers=dict(request.headers))
        client.cookies.clear()
        return reply.status_code, reply.headers.multi_items(), reply.content

    token = "correct-horse-battery"
    with (
        serve(tmp_path, "--ask", rules=RULES, token=token) as server,
        httpx.Client(trust_env=False, timeout=60) as client,
        site(forward) as proxy,
    ):
        page = visit(f"{proxy}/services/ask/start/grant")
        assert_accessible(page)
        page.get_by_label("Access token").fill(token)
        press(page, "Continue")
        assert [cookie["path"] for cookie in page.context.cookies()] == ["/services/ask"]
        apply_for_grant(page, until="rent")

        page.get_by_role("textbox", name="rent").fill("800")
        page.context.set_offline(True)
        page.keyboard.press("Enter")
        expect(page.get_by_role("status")).to_contain_text("not connected")
        page.context.set_offline(False)
        slow.clear()
        with page.expect_navigation():
            status = page.evaluate(
                """() => { document.querySelector("#continue").click();
                return document.querySelector("#status").textContent }"""
            )
            slow.set()
        assert status == "Working on it…"
        while fact(page):
            answer(page, *GRANT[fact(page)])
        shows(page, "€400/month")

        press(page, "API")
        page.get_by_text("/healthz").click()
        for name in ("Try it out", "Execute"):
            page.get_by_role("button", name=name).click()
        expect(page.locator(".live-responses-table")).to_contain_text('"ok"')
    assert strays == []


def test_a_word_problem_is_asked_about_answered_and_marked_without_javascript(visit, url):
    page = visit(f"{url}/try", java_script_enabled=False)
    press(page, "A fact missing")
    answer(page, ("stickers", "twenty"))
    expect(page.locator("h1")).to_contain_text("27")
    expect(page.locator("mark.goal")).to_contain_text("How many stickers")
    expect(page.locator("mark.used").last).to_contain_text("15 more stickers")


def test_the_other_samples_and_words_that_are_not_understood(visit, url):
    page = visit(f"{url}/try", locale="es")
    assert_accessible(page)
    for sample, ending in (("All the facts", "39"), ("Impossible", "cannot all be true")):
        page.goto(f"{url}/try?lang=en")
        press(page, sample)
        expect(page.locator("h1")).to_contain_text(ending)
        assert_accessible(page)
    press(page, "Edit the problem")
    text = "Tom 🍎🍎 has 5 <b>apples</b>. How many apples does Tom have?"
    page.get_by_label("Type a word problem").fill(text)
    press(page, "Work it out")
    expect(page.locator(".story")).to_have_text(text)
    expect(page.locator("mark.unread").first).to_be_visible()
    press(page, "Edit the problem")
    expect(page.get_by_label("Type a word problem")).to_have_value(text)
