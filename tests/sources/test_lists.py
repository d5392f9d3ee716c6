import unicodedata
from collections import Counter

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexicon import SourceError
from lexicon.script.hanja import HANJA_RUN
from lexicon.sources.catalogue import records
from lexicon.sources.dictionaries.lists import read_glossary, read_pairs, read_readings, read_words
from lexicon.sources.io.files import Report
from lexicon.sources.records import ListedSense, Pair

TERMS = {"공사": "工事", "발전": "發電"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize(
    "content",
    [
        "공사,工事\n발전,發電",
        "工事\t공사\r\n發電\t발전\r\n",
        "Hanja;Hangul\n工事;공사\n;\n發電;발전\n",
        "용어 목록, 2027\n\n번호,한글,한자\n1,공사,工事\n\n2,발전,發電\n",
        '"공사", 工事 \n"발전","發電"\n',
        "공사 工事\n발전  發電\n",
    ],
)
def test_a_list_as_people_save_it(tmp_path, content, encoding):
    (tmp_path / "terms.csv").write_bytes(content.encode(encoding))
    assert read_glossary(str(tmp_path / "terms.csv")) == TERMS


def test_a_spreadsheet(tmp_path):
    book = openpyxl.Workbook()
    for row in (
        ["용어집"],
        [],
        ["한자", "한글", "뜻"],
        ["工事", "공사", "짓는 일"],
        [],
        ["發電", "발전"],
    ):
        book.active.append(row)
    book.save(tmp_path / "terms.xlsx")
    assert read_glossary(str(tmp_path / "terms.xlsx")) == TERMS
    assert read_pairs(str(tmp_path / "terms.xlsx"))[0].meaning == "짓는 일"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("공사,工事\n발전\n건설,建設\n", "terms.csv:2"),
        ("공사,工事\n공사,公使\n", "both 工事 and 公使"),
        ('공사,工事\n"발전,發電\n', "quotation mark"),
    ],
)
def test_a_row_is_never_dropped_in_silence(tmp_path, content, message):
    (tmp_path / "terms.csv").write_text(content, "utf-8")
    with pytest.raises(SourceError, match=message):
        read_glossary(str(tmp_path / "terms.csv"))


@pytest.mark.parametrize("row", ["기관,공사,公社", "기관,公社,공사", "공사,公社,기관"])
def test_with_no_header_the_hangul_is_the_column_that_reads_as_the_hanja(row, tmp_path):
    (tmp_path / "a.csv").write_text(row, "utf-8")
    assert read_glossary(str(tmp_path / "a.csv")) == {"공사": "公社"}


@pytest.fixture
def saved(tmp_path):
    def save(content, name="terms.csv"):
        (tmp_path / name).write_text(content, "utf-8")
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    "content",
    [
        "工事,공사\n발전,發電\n",
        "공사 工事\n발전,發電\n",
        "공사\t工事\n발전;發電\n",
        "공사,,工事\n발전,發電\n",
        "번호,한글,한자\n#1,공사,工事\n#REF!,발전,發電\n",
        "#,한글,한자\n1,공사,工事\n#N/A,발전,發電\n",
        "#1 공사 工事\n#2 발전 發電\n",
        "# 주석\n공사,工事\n#역사,驛舍\n# 기사,技士\n#TODO\n발전,發電\n",
        "한글,한자\n공사01,工事\n발전(2),發電\n",
        "공사¹,工事²\n발전 2,發電02\n",
        "공사,工事(짓는 일)\n발전,發電 [전기]\n",
        "공사,工事 짓는 일\n발전,發電 - 전기\n",
        "공사,공사(工事)\n발전(전기),發電▽\n",
        "1. 공사: 工事\n2. 발전: 發電\n",
        "- 공사 → 工事\n- 발전 - 發電\n",
        "공사=工事\n발전 = 發電\n",
        "공사,工事,work; job\n발전,發電,power; generation\n",
        "공사,工事,짓기|일\n발전,發電,전기|동력\n",
        "공사;工事;work, job\n발전;發電;power, generation\n",
        "공사,工事,토목(土木)\n발전,發電,전기(電氣)\n",
        "한글,한자,,한글,한자\n공사,工事,,발전,發電\n",
        "한글,한자,,한글,한자\n공사,工事,,,\n,,,발전,發電\n",
        "한글,한자\n공사,工事,,발전,發電\n",
        "공사,工事,발전,發電\n",
        "공사 工事 발전 發電\n",
        "공사(工事)\n발전(發電)\n",
        "공사(工事), 발전(發電)\n",
        "工事(공사)\n發電[발전]\n",
        "공사(工事),짓는 일\n발전(發電),전기\n",
        "단어,뜻\n공사(工事),짓는 일\n발전(發電),전기\n",
        "工事 공사 짓는 일\n發電 발전 전기\n",
        "건설 공사 工事\n전기 발전 發電\n",
        "한글 한자 뜻\n공사 工事 짓는 일\n발전 發電 전기\n",
        '한글\t한자\t뜻\n공사\t工事\t"첫 줄\n둘째 줄"\n발전\t發電\t전기\n',
        '공사\t工事\t"짓는\n발전\t發電\t전기"\n',
        "| 한글 | 한자 |\n|---|---|\n| 공사 | 工事 |\n| 발전 | 發電 |\n",
        "용어 목록\n공사,工事\n발전,發電\n",
        "용어집,\n공사,工事\n발전,發電\n",
        "단어\n공사(工事)\n발전(發電)\n",
        "공사【工事】짓는 일\n발전〔發電〕전기\n",
        "sep=;\nsource;target\n공사;工事\n발전;發電\n",
        "한자(漢字) 용어집\n한글,한자(漢字)\n공사,工事\n한자,한글\n發電,발전\n",
        "한글,漢字,일본어\n공사,工事,工事\n발전,發電,発電\n",
        "공\u200b사,工事\u00a0\n" + unicodedata.normalize("NFD", "발전,發電\n"),
    ],
)
def test_every_row_is_used(saved, content):
    assert read_glossary(saved(content)) == TERMS


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("곤란,困難▽", "곤란=困難"),
        ("공부하다,工夫─", "공부하다=工夫하다"),
        ("공부,工夫─", "공부=工夫"),
        ("공부하다,工夫", "공부=工夫"),
        ("사랑방,--房", "사랑방=사랑房"),
        ("각인-하다01,刻印하다", "각인하다=刻印하다"),
        ("기념,記念·紀念", "기념=記念 기념=紀念"),
        ("기념,記念 紀念", "기념=記念 기념=紀念"),
        ("기념,記念|紀念", "기념=記念 기념=紀念"),
        ('기념,"記念\n紀念"', "기념=記念 기념=紀念"),
        ("기념,記念,紀念", "기념=記念 기념=紀念"),
        ("한글,한자1,한자2\n기념,記念,紀念", "기념=記念 기념=紀念"),
        ("역사/력사,歷史", "역사=歷史 력사=歷史"),
        ("공사/발전,公社/發電", "공사=公社 발전=發電"),
        ("한미,韓·美", "한미=韓·美"),
        ("국제 연합 國際 聯合", "국제 연합=國際 聯合"),
        ("택시 기사,택시 技士", "택시 기사=택시 技士"),
        ("베이징,Beijing[北京]", "베이징=北京"),
        ("베이징 대학교,北京 大學校", "베이징 대학교=北京 大學校"),
        ("게임기,game機", "게임기=game機"),
        ("3.1 운동,3.1 運動", "3.1 운동=3.1 運動"),
        ("6.25 전쟁,六二五 戰爭", "6.25 전쟁=六二五 戰爭"),
        ("공사,公社,會社", "공사=公社"),
        ("제1,第一", "제1=第一"),
        ("낙원,\uf914園", "낙원=\uf914園"),
        ("갈성,葛\U000e0100城", "갈성=葛\U000e0100城"),
        ("한글,한자,분류\n한자,漢字,단어", "한자=漢字"),
        ("한자,漢字,단어", "한자=漢字"),
    ],
)
def test_cells_as_dictionaries_write_them(saved, row, expected):
    assert " ".join(f"{p.hangul}={p.hanja}" for p in read_pairs(saved(row))) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("공사,\n발전,發電\n", "terms.csv:1: `공사` lacks"),
        ("국제 연합\n발전,發電\n", "terms.csv:1"),
        (",公社\n발전,發電\n", "terms.csv:1"),
        ("발전,發電\n#REF!,公社\n", "terms.csv:2"),
        ("한글,한자,,한글,한자\n공사,,,발전,發電\n", "terms.csv:2"),
        ("한글,한자,뜻\n공사,,짓는 일\n", "terms.csv:2: 공사 has no Hanja"),
        ("공사,工事,,베이징,北京\n", "terms.csv:1: cannot tell what 北京 spells"),
        ("한글,한자\n공사,公社·工事\n", "terms.csv:2: 공사 is spelt both 公社 and 工事"),
        ("공사,公社," * 20, "too many columns"),
        ("공사,公社?\n", "`\\?` in"),
        ("공사,公社공기업\n", "`기` in"),
        ("공사,公社 國家의 企業體\n", "cannot tell which part"),
        ('공사,工事,"짓는\n발전,發電,전기"\n', "line 1 has a stray quotation mark"),
    ],
)
def test_an_unclear_row_is_named(saved, content, message):
    with pytest.raises(SourceError, match=message):
        read_glossary(saved(content))


def test_a_mapping_is_cleaned_and_checked_like_a_file():
    assert read_glossary({"공사01": "工事(짓는 일)", "發電": "발전"}) == TERMS
    for value, message in [("", "lacks"), ("公社/工事", "both"), (None, "text"), ("work", "lacks")]:
        with pytest.raises(SourceError, match=f"entry '공사'.*{message}"):
            read_glossary({"공사": value})


def test_a_glossary_in_both_directions(saved):
    path = saved("hangul\thanja\n법과\t법과\n北京\t北京\n기사\t技士\n")
    assert read_glossary(path) == {"법과": "법과", "기사": "技士"}
    assert read_readings(path) == {"北京": "北京", "技士": "기사"}
    assert read_readings(saved("기사,技士\n기사,記事")) == {"技士": "기사", "記事": "기사"}
    assert read_glossary(saved("hangul\thanja\n")) == {}
    with pytest.raises(SourceError, match=r"terms.csv:2: 樂 is read both 낙 and 악"):
        read_readings(saved("낙,樂\n악,樂"))


def test_a_glossary_loses_no_syllable_that_its_spelling_leaves_out():
    given = {"야자나무": "椰子", "택시 기사": "技士", "베이징": "北京"}
    assert list(read_glossary(given).values()) == ["椰子나무", "택시 技士", "北京"]


@pytest.mark.parametrize(
    ("cell", "count"),
    [("1 234", 1234), ("12.0", 12), ("3회", 3), ("1.2E+03", 1200), ("7E+00", 7), ("-", None)],
)
def test_a_count_as_people_write_it(saved, cell, count):
    (pair,) = records("pairs", saved(f"한글,한자,count\n공사,工事,{cell}"), Report())
    assert pair.count == count


def test_a_word_knows_its_row(saved):
    (word,) = read_words(saved("품사,hangul,hanja\n명사,공사,公社"))
    assert word == ("terms.csv:2", "공사", "公社", {"pos": "명사"})


def test_cleaning_a_glossary_twice_changes_nothing():
    given = {"베이징 대학교": "北京 大學校", "택시 기사": "技士", "한·미": "韓·美", "제1": "第一"}
    cleaned = read_glossary(given)
    assert len(cleaned) == len(given)
    assert read_glossary(cleaned) == cleaned


def test_a_source_gives_counts_and_names_its_bad_rows(saved):
    content = '한글,한자,빈도\n공사,工事,"1,234"\n기념,記念/紀念,7\n발전,發電,1.234\n역사,歷史,\n'
    report = Report()
    found = [(pair.hanja, pair.count) for pair in records("pairs", saved(content), report)]
    assert found == [("工事", 1234), ("記念", 7), ("紀念", None), ("歷史", None)]
    assert report.malformed == ["terms.csv:4: the count `1.234` is not a whole number"]


def test_a_source_gives_senses_and_native_words(saved):
    meaning = "짓는 일. " * 40 + "끝"
    content = "단어,한자,품사,등급,분야,뜻,예문\n"
    content += f'공사,工事,명사,중급,건설,{meaning},"가\n나"\n강아지,,명사'
    assert list(records("pairs", saved(content), Report())) == [
        Pair("工事", "공사"),
        ListedSense("工事", "공사", "명사", "중급", "건설", meaning, examples=("가", "나")),
        ListedSense(None, "강아지", "명사"),
    ]


@given(st.text('공사발전工事發電 ,\t;:/()·-─#1."\n', max_size=30))
def test_any_list_gives_clean_pairs_or_a_clear_error(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_bytes(content.encode("utf-8-sig"))
    try:
        pairs = read_pairs(path)
    except SourceError as error:
        assert "any.csv" in str(error)
    else:
        assert all(set(pair.hanja) <= set(pair.hangul + "工事發電 ·1") for pair in pairs)


def test_odd_rows_among_many_plain_ones(saved):
    rows = ["1,공사,工事,일"] * 1000
    rows[300], rows[301] = "# 1,역사,驛舍,일", "1,發電,발전,일"
    rows[600:] = ["한자,뜻,한글", *["市場,장터,시장"] * 398, "市場,장터,"]
    report = Report()
    found = Counter(pair[:4] for pair in records("pairs", saved("\n".join(rows)), report))
    assert found == {
        ("工事", "공사", None, "일"): 598,
        ("發電", "발전", None, "일"): 1,
        ("市場", "시장", None, "장터"): 398,
    }
    assert (report.read, report.malformed[0][:15]) == (998, "terms.csv:1000:")


@pytest.mark.parametrize("word", ["사전", "용어", "교통정리", "전문용어"])
def test_a_first_word_without_its_hanja_is_no_title(saved, word):
    with pytest.raises(SourceError, match=f":1: `{word}` lacks"):
        read_glossary(saved(f"{word},\n공사,工事\n"))


def test_what_is_called_euc_kr_may_be_cp949(tmp_path):
    (tmp_path / "terms.csv").write_bytes("공사,工事,똠\n".encode("cp949"))
    assert [word.spelling for word in read_words(tmp_path / "terms.csv", "euc-kr")] == ["工事"]


def test_a_workbook_with_no_hanja_is_not_passed_over(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["공사", "works"])
    book.save(tmp_path / "terms.xlsx")
    with pytest.raises(SourceError, match=r"terms\.xlsx:1: `공사, works` lacks"):
        read_glossary(tmp_path / "terms.xlsx")


def test_each_case_gives_every_spelling_in_it_or_names_its_row(shared):
    paths = sorted((shared / "cases" / "lists").iterdir())
    assert paths
    for path in paths:
        if path.name == "first_incomplete.csv":
            with pytest.raises(SourceError, match=f"{path.name}:1: `공사` lacks"):
                read_pairs(path)
        else:
            spellings = " ".join(pair.hanja for pair in read_pairs(path))
            assert spellings.split() == HANJA_RUN.findall(path.read_text("utf-8")), path.name


@pytest.mark.parametrize(
    "title", ["", "독음 교정표\n\n", "교정\n", "제3판 검토,편집부\n", "朝鮮日報 교정\n"]
)
@pytest.mark.parametrize(
    "header",
    [
        "원문,독음",
        "표기,소리",
        "한자,고친 것",
        "原文,讀音",
        "原文,독음",
        "Source,Reading",
        "원문,독음,비고",
    ],
)
def test_a_header_need_not_have_known_titles(saved, title, header):
    assert read_glossary(saved(f"{title}{header}\n工事,공사\n發電,발전\n")) == TERMS


def test_a_spreadsheet_with_a_title_and_an_unknown_header(tmp_path):
    book = openpyxl.Workbook()
    for row in (["독음 교정표"], [], ["원문", "독음"], ["工事", "공사"], ["發電", "발전"]):
        book.active.append(row)
    book.save(tmp_path / "terms.xlsx")
    assert read_readings(tmp_path / "terms.xlsx") == {"工事": "공사", "發電": "발전"}


@pytest.mark.parametrize(
    ("first", "words"),
    [
        ("독음,讀音", {"독음": "讀音"}),
        ("사과,사과", {"사과": "사과"}),
        ("야자나무,椰子", {"야자나무": "椰子나무"}),
        ("건설(建設),짓는 일", {"건설": "建設"}),
    ],
)
def test_a_first_word_is_no_unknown_header(saved, first, words):
    assert read_glossary(saved(f"{first}\n공사,工事\n발전,發電\n")) == words | TERMS


def test_a_bad_row_under_an_unknown_header_is_reported(saved):
    with pytest.raises(SourceError, match=":2: `과일, 사과` lacks"):
        read_glossary(saved("원문,독음\n과일,사과\n工事,공사\n"))
