"""Look up and This build, in a browser."""

import pytest
from samples import NEWS, write_corpus

from lexicon import Lexicon

expect = pytest.importorskip("playwright.sync_api").expect

MARKUP = "<img src=x onerror=alert(1)>"


def look_up(page, query):
    box = page.get_by_role("searchbox")
    box.evaluate(
        "(node, text) => { node.value = text; node.dispatchEvent(new Event('input')); }", query
    )
    box.press("Enter")
    return page.locator("#answer:not([aria-busy])")


def test_the_box_takes_words_as_they_are_copied(page, url):
    page.goto(url)
    for query, heading, first in (
        ("공사.", "공사", "工事"),
        ("발전을", "발전", "發展"),
        ("發展을", "발전 發展", "발전"),
        ("國際 聯合", "국제연합 國際 聯合", "국제연합"),
        ("발전*", "발전*", "發展"),
    ):
        answer = look_up(page, query)
        expect(answer.get_by_role("heading", level=1)).to_have_text(heading)
        expect(answer.locator(".candidates .spelling").first).to_have_text(first)


def test_a_native_word_is_said_to_be_one_and_is_sought_as_a_meaning(page, url):
    page.goto(f"{url}/?form=번개")
    expect(page.locator("#answer")).to_contain_text("This word has no Hanja")
    expect(page.get_by_role("link", name="電", exact=True)).to_be_visible()


def test_a_sentence_keeps_its_spaces_marks_and_rare_characters(page, url):
    page.goto(url)
    for query, output in (
        ("政府는 發電所 建設을", "정부는 발전소 건설을"),
        ("1919-1945年", "1919-1945년"),
        ("政府\U0002a6a5\U00030000建設", "\U00030000건설"),
        ("정부는 건설을 시작했습니까?", "政府는 建設을"),
    ):
        expect(look_up(page, query).locator(".sentence")).to_contain_text(output)


def test_figures_have_names_and_the_long_tail_is_folded(page, url):
    page.goto(f"{url}/?form=度")
    expect(page.locator(".candidates > li").first).to_contain_text("usual reading")
    expect(page.locator("#answer")).not_to_contain_text("%")
    answer = look_up(page, "기사")
    expect(answer.locator(".figure").first).to_contain_text("% likelihood")
    shown = answer.locator(".candidates > li:visible")
    folded = shown.count()
    answer.get_by_text("rarer spellings").click()
    assert folded <= 6 < shown.count()


def test_back_and_reload_keep_the_box_and_the_answer_together(page, url):
    page.goto(url)
    long_text = "政府는 " * 1850
    expect(look_up(page, "공사")).to_contain_text("工事")
    expect(look_up(page, long_text)).to_contain_text("정부는 정부는")
    page.reload()
    expect(page.locator(".sentence")).to_have_text("정부는 " * 1850)
    page.get_by_role("searchbox").fill("발전")
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("공사")
    expect(page.get_by_role("heading", level=1)).to_have_text("공사")
    look_up(page, "가" * 20_001)
    expect(page.get_by_role("alert")).to_contain_text("Paste it in Convert")


def test_a_hard_words_figure_is_its_entrys(page, url):
    page.goto(f"{url}/build")
    word = page.locator(".hard li").first
    _, hanja, figure = word.inner_text().split()
    word.get_by_role("link").click()
    first = page.locator(".candidates > li").first
    expect(first.locator(".spelling")).to_have_text(hanja)
    expect(first.locator(".figure b")).to_have_text(figure)


def test_a_store_with_meanings_and_a_non_commercial_source(page, serve, small_recipe, tmp_path):
    rows = f"공사\t工事\tconstruction work {MARKUP}\n공사\t公使\ta diplomat\n공사\t朝鮮\n"
    (tmp_path / "words.tsv").write_text(rows, "utf-8")
    write_corpus(tmp_path / "news.jsonl", NEWS)
    source = '[[sources]]\nkind = "corpus"\nname = "news"\npath = "news.jsonl"\n'
    recipe = small_recipe(tables=f'{source}licence = "CC BY-NC 4.0"\ncommercial = false\n')
    db = Lexicon.build(recipe, db=tmp_path / "a.db", add=f"pairs:{tmp_path}/words.tsv").path
    url = serve(db)

    page.goto(f"{url}/?form=공사")
    expect(page.locator("#answer")).to_contain_text(MARKUP)
    page.get_by_text("that the build rejected").click()
    expect(page.get_by_role("table")).to_contain_text("mismatch")
    expect(look_up(page, "Diplomat").locator(".candidates .spelling")).to_have_text(["公使"])

    page.get_by_role("link", name="This build").click()
    expect(page.locator(".caution")).to_contain_text("news")
    row = page.get_by_role("row").filter(has_text="CC BY-NC 4.0")
    expect(row).to_contain_text("no commercial use")
    expect(row.locator("[data-title=Read]")).to_have_text(f"{len(NEWS)} documents")
    expect(row.locator("[data-title=Kept]")).to_contain_text("pairs")

    page.get_by_role("link", name="Convert").click()
    page.get_by_label("Source text").fill("공사")
    page.locator(".word").click()
    expect(page.get_by_role("dialog")).to_contain_text(f"construction work {MARKUP}")
    expect(page.locator("main img")).to_have_count(0)


def test_an_unknown_address_is_a_page(page, url):
    assert page.goto(f"{url}/no/such").status == 404
    page.get_by_role("link", name="convert a text").click()
    expect(page.get_by_label("Source text")).to_be_focused()


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("/", "A pattern"),
        ("/?form=공사", "工事"),
        ("/?form=*電*", "電氣"),
        ("/build", "BSD-3-Clause"),
    ],
)
def test_nothing_is_cut_off_on_a_phone(page, url, path, text):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(url + path)
    expect(page.locator("main")).to_contain_text(text)
    edges = "nodes => nodes.map(node => node.getBoundingClientRect().right)"
    assert max(page.locator("body *:visible").evaluate_all(edges)) <= 360
