"""The Convert screen in a browser. No test counts on the model's doubts or mistakes."""

import io
import json
import zipfile

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

DRIVERS = "택시 기사가 왔다. 신문 기사를 읽었다. 그 기사는 길었다."
MARKUP = "<img src=x onerror=alert(1)>"
PHONE = {"width": 390, "height": 760}
DOUBTING = """starts => {
  const fetch = window.fetch;
  window.fetch = async (...request) => {
    const answer = await (await fetch(...request)).json();
    for (const word of answer.words?.filter(word => word.state !== "chosen") ?? []) {
      word.state = starts.includes(word.start) ? "doubtful" : "sure";
    }
    return Response.json(answer);
  };
}"""
HOLDING_ONE_ANSWER = """() => {
  const fetch = window.fetch;
  window.fetch = async (url, { method, body }) => {
    window.fetch = fetch;
    const released = new Promise(resolve => { window.release = resolve; });
    const answer = await (await fetch(url, { method, body })).json();
    await released;
    return { ok: true, json: async () => answer };
  };
}"""


class Editor:
    """What an editor sees and does."""

    def __init__(self, page, downloads):
        self.page, self.downloads = page, downloads
        self.source, self.result = page.get_by_label("Source text"), page.locator("#result")
        self.picker, self.notice = page.get_by_role("dialog"), page.locator(".notice")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def settle(self):
        self.page.locator("#result:not(.stale, [aria-busy])").wait_for()

    def paste(self, text):
        """In one edit. Firefox's driver would `fill` a character at a time."""
        script = "(node, text) => { node.value = text; node.dispatchEvent(new Event('input')); }"
        self.source.evaluate(script, text)

    def convert(self, text):
        self.paste(text)
        self.button("Convert").click()
        self.settle()

    def text(self):
        self.settle()
        return self.result.inner_text()

    def word(self, start):
        return self.result.locator(f"[data-start='{start}']")

    def open(self, start):
        self.word(start).click()
        self.page.locator("#candidates:not([aria-busy])").wait_for()

    def option(self, text):
        return self.picker.get_by_role("option").filter(has=self.page.get_by_text(text, exact=True))

    def pick(self, start, text, everywhere=False):
        self.open(start)
        if everywhere:
            self.picker.get_by_role("radio", name="All").check()
        self.option(text).click()
        self.settle()

    def type_spelling(self, start, spelling):
        self.open(start)
        self.picker.get_by_role("textbox").fill(spelling)
        self.page.keyboard.press("Enter")

    def set(self, option, value):
        self.page.get_by_label(option, exact=True).select_option(value)
        self.settle()

    def upload(self, label, name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.get_by_label(label, exact=True).set_input_files(file)

    def download(self, name):
        if self.page.context.browser.browser_type.name == "firefox":
            return self.download_unreported(name)
        with self.page.expect_download() as download:
            self.button(name).click()
        path = self.downloads / download.value.suggested_filename
        download.value.save_as(path)
        return path

    def download_unreported(self, name):
        """Firefox's driver tells of no download, so its folder is watched."""
        before = set(self.downloads.iterdir())
        self.button(name).click()
        for _ in range(300):
            for path in set(self.downloads.iterdir()) - before:
                if path.suffix != ".part" and path.stat().st_size:
                    return path
            self.page.wait_for_timeout(100)
        pytest.fail(f"{name} gave no file")

    def terms(self):
        rows = self.page.locator(".terms tbody tr").all()
        return {
            row.locator("td").first.inner_text(): row.locator("input").input_value() for row in rows
        }

    def doubt(self, starts):
        """Have the server's answers call just these words doubtful."""
        self.page.evaluate(DOUBTING, list(starts))


@pytest.fixture
def editor(page, url, downloads):
    page.goto(f"{url}/convert")
    return Editor(page, downloads)


def test_a_correction_outlasts_edits_settings_reloads_and_other_screens(editor, page):
    editor.convert(DRIVERS)
    editor.pick(3, "騎士")
    editor.source.press("Control+Home")
    page.keyboard.insert_text("😀 어제 기사 없이 ")
    expect(editor.result).to_contain_text("😀")
    editor.set("Preset", "historical")
    editor.button("Convert").click()
    page.get_by_role("link", name="This build").click()
    page.get_by_role("link", name="Convert").click()
    page.reload()
    expect(editor.source).to_have_value(f"😀 어제 기사 없이 {DRIVERS}")
    assert "택시 騎士가" in editor.text()
    expect(editor.result.locator(".chosen")).to_have_text(["騎士"])


def test_a_correction_follows_its_sentence_when_that_is_moved(editor, page):
    editor.convert(DRIVERS)
    editor.pick(3, "騎士")
    editor.convert("신문 기사를 읽었다.")
    expect(page.get_by_text("1 choice is set aside")).to_be_visible()
    expect(editor.result.locator(".chosen")).to_have_count(0)
    editor.convert("신문 기사를 읽었다. 택시 기사가 왔다. 신문 끝.")
    assert "택시 騎士가" in editor.text()


def test_a_second_tab_shows_the_same_draft(editor, page, url):
    editor.convert(DRIVERS)
    other = Editor(page.context.new_page(), None)
    other.page.goto(f"{url}/convert")
    other.pick(3, "騎士")
    expect(editor.result.locator(".chosen")).to_have_text(["騎士"])


def test_a_word_is_put_back_in_hangul_or_spelt_by_hand(editor):
    editor.convert("경제 정부 법과 책")
    editor.pick(0, "Keep in Hangul")
    editor.type_spelling(3, "政府, 正否")
    expect(editor.picker.get_by_role("alert")).to_contain_text("Type one way")
    editor.page.keyboard.press("Escape")
    editor.type_spelling(3, "晶斧")
    expect(editor.word(3)).to_have_text("晶斧")
    editor.type_spelling(6, "法")
    expect(editor.result).to_have_text("경제 晶斧 法과 책")
    editor.open(3)
    expect(editor.picker.locator("[aria-current]")).to_contain_text("晶斧")
    editor.button("Take my choice back").click()
    expect(editor.result).not_to_contain_text("晶斧")


def test_a_word_left_in_hangul_has_candidates_with_their_names(editor):
    editor.convert("새 책을 샀다")
    expect(editor.word(2)).to_have_class("word left")
    editor.open(2)
    expect(editor.option("冊")).to_contain_text("책 책")
    expect(editor.picker.locator("[aria-current]")).to_contain_text("Keep in Hangul")
    editor.option("冊").click()
    expect(editor.result).to_have_text("새 冊을 샀다")


def test_a_part_of_a_compound_is_changed_and_the_rest_stays(editor):
    editor.upload("Load glossary", "a.csv", "운전기사,運轉記事\n".encode())
    expect(editor.notice).to_contain_text("Loaded 1 term")
    editor.convert("운전기사가 왔다")
    editor.open(0)
    expect(editor.option("運轉記事")).to_contain_text("기록할 기")
    editor.button("기사").click()
    expect(editor.picker.locator("[aria-current]")).to_contain_text("記事")
    editor.option("技士").click()
    assert (editor.text(), editor.terms()) == ("運轉技士가 왔다", {"운전기사": "運轉技士"})


def test_this_one_or_all(editor):
    editor.convert(" ".join(["신문 기사를 읽었다."] * 37))
    editor.open(3)
    expect(editor.picker.get_by_role("radio", name="All 37 uses")).not_to_be_checked()
    editor.option("騎士").click()
    assert (editor.text().count("騎士"), editor.terms()) == (1, {})
    editor.button("Apply to all").click()
    assert (editor.text().count("騎士"), editor.terms()) == (37, {"기사": "騎士"})
    editor.pick(15, "技士")
    assert (editor.text().count("騎士"), editor.text().count("技士")) == (36, 1)


def test_the_command_with_the_downloaded_glossary_writes_the_pages_text(editor, cli, starter):
    text = f"{DRIVERS}\n정부는 경제 발전을 위해 새 책을 샀다. 발전은 더디다."
    editor.convert(text)
    editor.pick(text.index("기사"), "騎士")
    editor.pick(text.index("발전"), "發電", everywhere=True)
    editor.pick(text.index("정부"), "Keep in Hangul")
    editor.pick(text.index("책"), "冊")
    shown = editor.text()
    assert (shown.count("騎士"), shown.count("發電"), "정부는" in shown) == (1, 2, True)
    glossary = editor.download("Download glossary")
    expect(editor.notice).to_contain_text("the command writes this text")
    assert cli("convert", "--glossary", glossary, "--db", starter, input=text).stdout == shown
    assert editor.download("Download text").read_text("utf-8") == shown

    editor.button("New text").click()
    editor.convert(text)
    assert editor.terms() == {}  # the choices went with the old text
    editor.upload("Load glossary", "terms.tsv", glossary.read_bytes())
    expect(editor.notice).to_contain_text("Loaded 4 terms")
    assert editor.text() == shown


def test_the_page_says_what_a_glossary_cannot_carry(editor):
    editor.convert("신문 기사.\n신문 기사.")
    editor.pick(3, "騎士")
    editor.download("Download glossary")
    expect(editor.notice).to_contain_text("will differ in 1 place (기사)")


def test_the_glossary_is_edited_in_the_page(editor, page):
    editor.convert("경제 발전")
    page.get_by_label("New term in Hangul").fill("발전")
    page.get_by_label("New term in Hanja").fill("發電")
    page.keyboard.press("Enter")
    expect(editor.result.locator(".glossary")).to_have_text(["發電"])
    page.get_by_label("Spelling of 발전").fill("發箭")
    page.keyboard.press("Enter")
    expect(editor.result.locator(".glossary")).to_have_text(["發箭"])
    editor.button("Remove 발전").click()
    expect(editor.result.locator(".glossary")).to_have_count(0)
    editor.upload("Load glossary", "용어 [1].csv", "발전,發電\n발전,發展\n".encode("cp949"))
    expect(page.get_by_role("alert")).to_contain_text("용어 [1].csv:2: 발전 is spelt both")


def test_undo_takes_back_the_pick_wherever_the_focus_is(editor, page):
    editor.convert(DRIVERS)
    before = editor.text()
    editor.pick(3, "騎士")
    page.keyboard.press("Control+z")
    assert editor.text() == before
    page.keyboard.press("Control+Shift+z")
    assert "騎士" in editor.text()
    editor.source.press("Control+z")
    assert (editor.text(), editor.source.input_value()) == (before, DRIVERS)


def test_a_copy_is_the_text_alone(editor, page):
    editor.convert(f"😀 경제  발전\n\n{MARKUP}")
    shown = editor.text()
    assert shown.endswith(f"\n\n{MARKUP}")
    editor.open(3)
    editor.result.press("Control+a")
    page.keyboard.press("Control+c")
    assert page.evaluate("navigator.clipboard.readText()") == shown

    page.evaluate("navigator.clipboard.writeText('')")
    editor.button("Copy").click()
    expect(editor.notice).to_contain_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == shown
    page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(); }")
    editor.button("Copy").click()
    expect(editor.notice).to_contain_text("did not allow")


def test_an_error_is_by_the_button_and_the_old_result_is_marked(editor, page):
    editor.convert("경제 발전\n" * 300)
    editor.paste("가" * 100_001)
    editor.button("Convert").click()
    expect(page.get_by_role("alert")).to_contain_text("the page takes 100,000")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    expect(page.get_by_role("status")).to_have_text("Out of date")
    expect(editor.button("Copy")).to_be_disabled()


def test_the_last_request_wins(editor, page):
    editor.source.wait_for()
    page.evaluate(HOLDING_ONE_ANSWER)
    editor.paste("처음 것")
    expect(page.get_by_role("status")).to_have_text("Converting…")
    editor.convert("다음 것")
    page.evaluate("release()")
    editor.button("Copy").click()
    expect(editor.notice).to_contain_text("Copied.")
    assert editor.text() == page.evaluate("navigator.clipboard.readText()") == "다음 것"


def test_the_keyboard_alone(editor, page):
    text = "경제 발전.\n" * 20 + DRIVERS
    first, second = text.index("기사"), text.index("신문")
    editor.doubt({first, second})
    editor.paste(text)
    page.keyboard.press("Control+Enter")
    expect(editor.result).to_be_focused()
    expect(page.get_by_role("status")).to_have_text("2 doubtful words")
    cursor = page.locator("#cursor")

    page.keyboard.press("n")
    expect(cursor).to_have_attribute("data-start", str(first))
    expect(cursor).to_be_in_viewport()
    page.locator("#candidates:not([aria-busy])").wait_for()
    page.keyboard.press("ArrowDown")
    spelling = page.locator("#active-row .spelling").inner_text()
    assert spelling != cursor.inner_text()
    page.keyboard.press("Enter")
    expect(editor.result.locator(".chosen")).to_have_text([spelling])

    editor.result.dispatch_event("keydown", {"key": "ㅜ", "code": "KeyN"})  # Hangul input is on
    expect(cursor).to_have_attribute("data-start", str(second))
    page.keyboard.press("Escape")
    expect(editor.picker).to_have_count(0)
    for key, start in (("Home", 0), ("ArrowRight", 3), ("ArrowDown", 10), ("ArrowLeft", 7)):
        page.keyboard.press(key)
        expect(cursor).to_have_attribute("data-start", str(start))
    page.keyboard.press("Enter")
    expect(editor.picker).to_be_visible()
    page.keyboard.press("0")
    expect(cursor).to_have_text("경제")


def test_on_a_phone_the_list_and_its_word_are_in_view(editor, page):
    page.set_viewport_size(PHONE)
    text = "경제 발전.\n" * 30 + DRIVERS
    editor.convert(text)
    editor.open(text.rindex("기사"))
    expect(editor.picker).to_be_in_viewport(ratio=1)
    word = page.locator("#cursor").bounding_box()
    assert 0 <= word["y"] < editor.picker.bounding_box()["y"] - word["height"]
    assert all(
        row.bounding_box()["height"] >= 44
        for row in page.get_by_role("option").all()
        if row.is_visible()
    )
    assert page.locator("html").evaluate("node => node.scrollWidth") <= PHONE["width"]


def test_formats_and_scopes_are_the_commands(editor, page, cli, starter):
    text = "정부는 제1조의 기사를 냈다. 정부는 <웃었다>."
    editor.convert(text)
    for format, scope in (("plain", "all"), ("ruby", "words"), ("gloss", "homophones")):
        editor.set("Format", format)
        editor.set("Scope", scope)
        options = ["--scope", scope, "--format", "mixed" if format == "plain" else format]
        expected = cli("convert", *options, "--db", starter, input=text).stdout
        assert editor.download("Download text").read_text("utf-8-sig") == expected
    assert editor.text() == expected
    editor.set("Scope", "words")
    page.get_by_label("First use only").check()
    assert editor.text().count("정부(政府)") == 1
    editor.set("Format", "json")
    assert json.loads(editor.download("Download text").read_bytes())["output"] == editor.text()


def test_reading_with_corrections(editor, page, cli, starter):
    page.get_by_role("radio", name="漢字 → 한글").check()
    text = "北京의 勞動者는 𠀀 金을 샀다"
    editor.convert(text)
    assert editor.text().startswith("북경의 노동자는")
    editor.type_spelling(0, "베이징")
    expect(editor.word(0)).to_have_text("베이징")
    editor.pick(12, "Keep in Hanja")
    page.get_by_label("North Korean spelling").check()
    shown = editor.text()
    assert shown.startswith("베이징의 로동자는") and shown.endswith("金을 샀다")
    options = ["--northern", "--glossary", editor.download("Download glossary"), "--db", starter]
    assert cli("read", *options, input=text).stdout == shown
    editor.set("Format", "gloss")
    assert editor.text().startswith("베이징(北京)의 로동자(勞動者)는")


def word_file(body):
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as package:
        package.writestr("[Content_Types].xml", "<Types/>")
        package.writestr(
            "word/document.xml",
            f'<w:document xmlns:w="{namespace}"><w:body><w:p>{body}</w:p></w:body></w:document>',
        )
    return file.getvalue()


def test_a_document_goes_in_and_comes_out_with_the_corrections(editor, page):
    runs = "<w:r><w:t>택시 {}</w:t></w:r><w:r><w:rPr><w:b/></w:rPr><w:t>{}가 왔다</w:t></w:r>"
    editor.upload("Open file", "원고.docx", word_file(runs.format("기", "사")))
    expect(editor.source).to_have_value("택시 기사가 왔다")
    editor.pick(3, "騎士")
    page.reload()
    editor.settle()
    with zipfile.ZipFile(editor.download("Download file")) as written:
        assert runs.format("騎", "士") in written.read("word/document.xml").decode()

    editor.upload("Open file", "원고.hwp", bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600))
    expect(page.get_by_role("alert")).to_contain_text("HWPX")
    assert editor.text() == "택시 騎士가 왔다"


def test_a_tables_columns_are_chosen(editor, page):
    editor.upload("Open file", "a.csv", "분류,본문\n경제,경제\n".encode())
    page.get_by_role("checkbox", name="본문").check()
    editor.button("Open these columns").click()
    editor.settle()
    assert editor.download("Download file").read_text("utf-8") == "분류,본문\n경제,經濟\n"


def test_a_columns_name_stays_text_in_the_command(editor, page):
    editor.upload("Open file", "a.csv", ",$(date) it's\n경제,발전\n".encode())
    for name in ("Column 1", "$(date) it's"):
        page.get_by_role("checkbox", name=name).check()
    editor.button("Open these columns").click()
    editor.settle()
    editor.pick(3, "發電")
    command = page.locator(".command").inner_text()
    assert "--column 1 --column '$(date) it'\\''s' --file" in command


def test_a_text_in_the_other_script_is_said_to_be_so(editor, page):
    page.get_by_role("radio", name="漢字 → 한글").check()
    editor.convert("정부는")
    expect(page.get_by_role("status")).to_have_text("No Hanja to read")
