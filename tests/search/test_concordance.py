import json
import unicodedata

import pytest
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
