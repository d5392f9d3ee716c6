import json
import unicodedata

import pytest
from packages import docx, paragraph, run
from samples import write_corpus

from lexicon import LexiconError


def shown(lines):
    return [f"{line.left}[{line.word}]{line.right}" for line in lines]


def test_a_spelling_has_the_examples_of_its_own_senses(defined):
    assert shown(defined.concordance("發電")) == [
        "수력 [발전].",
        "풍력으로 [발전]을 한다.",
        "태양열로 [발전]했다.",
    ]


def test_a_form_has_those_of_every_spelling(defined):
    meant = {line.left: line.hanja for line in defined.concordance("발전")}
    assert (meant["경제 "], meant["수력 "]) == ("發展", "發電")


def test_a_native_verb_is_found_by_its_stem(defined):
    assert shown(defined.concordance("먹다")) == ["밥을 [먹]었다."]


def test_an_example_that_lacks_the_word_is_left_out(defined):
    assert defined.concordance("醫師") == []


def test_a_dictionary_file_gives_its_examples(lex, dictionary):
    assert shown(lex.concordance("發展", f"nikl:{dictionary}", limit=1)) == ["경제 [발전]."]


def test_the_starter_shows_collocations(lex):
    assert any("택시" in line.left for line in lex.concordance("技士"))


@pytest.mark.parametrize(
    ("word", "text", "expected"),
    [
        ("市場", "저 市塲은 크다", "저 [市塲]은 크다"),
        ("市塲", "저 市\ufe00場은 크다", "저 [市\ufe00場]은 크다"),
        ("歷史", "긴 \uf98c史가 있다", "긴 [歷史]가 있다"),
        ("發電", "윗줄이다\n水力 發電\n아랫줄이다", "水力 [發電]"),
        ("발전", "우리의 經濟 發展이다", "經濟 [發展]이다"),
        ("발전", unicodedata.normalize("NFD", "큰 발전이다"), "큰 [발전]이다"),
    ],
)
def test_lines_of_a_file(lex, tmp_path, word, text, expected):
    path = write_corpus(tmp_path / "news.jsonl", [text])
    lines = lex.concordance(word, f"corpus:{path}", limit=1, width=4)
    assert shown(lines) == [expected]
    assert lines[0][-2:] == ("news.jsonl", "d0")


@pytest.mark.parametrize(
    ("word", "texts", "message"),
    [("", (), "one word"), ("發電", "a.txt", "not exist"), ("發電", "corpus:none", "not exist")],
)
def test_refusals(lex, word, texts, message):
    with pytest.raises(LexiconError, match=message):
        lex.concordance(word, texts)


def test_the_command(cli, defined, tmp_path):
    path = write_corpus(
        tmp_path / "news.jsonl", ["水力 發電\x1b[2J이다", "큰 火力 發電이다", "또 發電"]
    )
    path.write_text("{broken}\n" + path.read_text("utf-8"), "utf-8")
    arguments = ("concordance", "發電", f"corpus:{path}", "--db", defined.path)
    result = cli(*arguments, "--limit", 4)
    assert result.stdout.startswith("   水力 [發電] [2J이다")
    assert "\x1b" not in result.stdout and len(result.stdout.splitlines()) == 4
    assert "news.jsonl:1" in result.stderr and "--limit" in result.stderr
    assert json.loads(cli(*arguments, "--json").stdout.splitlines()[1])["left"] == "큰 火力 "


@pytest.fixture
def articles(tmp_path):
    folder = tmp_path / "옛 기사"
    folder.mkdir()
    (folder / "a.docx").write_bytes(docx(paragraph(run("朴達"), run("淳 氏가 왔다"))))
    (folder / "b.html").write_text("<p title=朴達淳>어제 <b>朴</b>達淳", "utf-8")
    (folder / "c.md").write_text("[朴達淳](朴達淳.html) `朴達淳`", "utf-8")
    (folder / "d.hwp").write_bytes(b"HWP Document File V3.00")
    (folder / "e.txt").write_text("오늘 朴達淳", "utf-8")
    (folder / "f.pdf").write_bytes(b"%PDF")
    return folder


def test_the_prose_of_every_format_is_searched(lex, articles):
    notes = []
    lines = lex.concordance("朴達淳", articles, progress=lambda text, _: notes.append(text))
    assert shown(lines) == ["[朴達淳] 氏가 왔다", "어제 [朴達淳]", "[朴達淳] …", "오늘 [朴達淳]"]
    assert notes[0] == "Note: not searched: f.pdf." and "HWPX" in notes[1]
    assert lex.concordance("朴達淳", f"corpus:{articles / 'a.docx'}") == lines[:1]
    with pytest.raises(LexiconError, match="HWPX"):
        lex.concordance("朴達淳", articles / "d.hwp")


def test_no_line_is_told_by_what_was_searched(cli, starter, articles):
    assert "Name files" in cli("concordance", "朴達順", "--db", starter).stderr
    assert "No line of" in cli("concordance", "朴達順", articles, "--db", starter).stderr


@pytest.mark.parametrize("name", ["a.txt", "a.html"])
def test_an_encoding_can_be_named(cli, starter, tmp_path, name):
    (tmp_path / name).write_text("오늘 朴達淳", "johab")
    result = cli("concordance", "朴達淳", tmp_path / name, "--encoding", "johab", "--db", starter)
    assert result.stdout.startswith("오늘 [朴達淳]")
