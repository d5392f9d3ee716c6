import shutil

import pytest

from lexicon import Lexicon

sync_api = pytest.importorskip("playwright.sync_api")
expect = sync_api.expect
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser(needs):
    needs(path := shutil.which("chromium"), "Chromium")
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda r: "//127.0.0.1:" in r.url or faults.append(r.url))
    yield page
    page.close()
    assert faults == []


def test_a_lookup_has_its_own_address(page, url):
    page.goto(url)
    page.get_by_role("textbox").fill("발전을")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="발전", exact=True).click()
    expect(page.locator(".candidates li").first).to_contain_text("發展")
    page.reload()
    expect(page.locator("#entry")).to_contain_text("Sino prior 0.")


def convert(page, url, text):
    page.goto(f"{url}/convert")
    page.get_by_role("textbox").fill(text)
    page.get_by_role("button", name="Convert").click()
    page.locator(".word").first.wait_for()


def test_choosing_by_keyboard_and_downloading_a_glossary(page, url, lex, tmp_path):
    convert(page, url, f"😀 발전을 {MARKUP}")
    page.locator(".shown").focus()
    expect(page.locator(".options")).to_contain_text("prior 0.")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download glossary").click()
    assert page.locator("#output").inner_text() == f"😀 發電을 {MARKUP}"
    download.value.save_as(tmp_path / "glossary.tsv")
    assert lex.convert("경제 발전", glossary=tmp_path / "glossary.tsv").output == "經濟 發電"


def test_doubt_is_marked_and_hovering_shows_candidates(page, url):
    convert(page, url, "경제 발전을 위해 공사를 시작했다.")
    expect(page.locator("#output .word:not(.unsure) .shown").first).to_have_text("經濟")
    page.locator("#output .unsure .shown", has_text="工事").hover()
    expect(page.get_by_role("button", name="公使")).to_be_visible()


def test_a_sources_text_stays_text(page, serve, small_recipe, tmp_path):
    (tmp_path / "a.tsv").write_text(f"공사\t工事\t{MARKUP}\n공사\t朝鮮\n", "utf-8")
    db = Lexicon.build(small_recipe(), db=tmp_path / "a.db", add=f"pairs:{tmp_path}/a.tsv").path
    page.goto(f"{serve(db)}/?form=공사")
    expect(page.locator("#entry")).to_contain_text(MARKUP)
    expect(page.locator("#entry table")).to_contain_text("mismatch")
    assert page.locator("img").count() == 0


@pytest.mark.parametrize(
    ("path", "text"),
    [("/?form=공사", "工事"), ("/build", "BSD-3-Clause"), ("/convert", "Point at")],
)
def test_a_phone_needs_no_sideways_scrolling(page, url, path, text):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(url + path)
    expect(page.locator("main")).to_contain_text(text)
    assert page.locator("html").evaluate("node => node.scrollWidth") <= 360
