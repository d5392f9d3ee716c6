import bz2
import json
import zipfile
from html import escape

import pytest
from samples import write_jsonl

from lexicon import SourceError
from lexicon.sources.catalogue import records
from lexicon.sources.io.files import Report
from lexicon.sources.records import CharacterReading, Hun, Link, ListedSense, Pair


def read(kind, path):
    return list(records(kind, path, Report()))


def pairs(kind, path):
    return [
        record[:2]
        for record in read(kind, path)
        if isinstance(record, Pair | ListedSense) and record.hanja
    ]


UNIHAN = (
    "# Unicode version: 15.0.0\nU+6A02\tkHangul\t낙:0 락:0E\n"
    "U+5872\tkSemanticVariant\tU+5834<kLau\n"
)


@pytest.mark.parametrize("name", ["Unihan_A.txt", "Unihan_A.txt.bz2", "Unihan.zip"])
def test_unihan(tmp_path, name):
    if name.endswith("zip"):
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            archive.writestr("Unihan_Readings.txt", UNIHAN)
    else:
        (tmp_path / name).write_bytes((bz2.compress if "bz2" in name else bytes)(UNIHAN.encode()))
    assert read("unihan", tmp_path / name) == [
        CharacterReading("樂", "낙", "0"),
        CharacterReading("樂", "락", "0E"),
        Link("塲", "場", "kSemanticVariant"),
    ]


def test_libhangul_keeps_its_order_and_comments(tmp_path):
    (tmp_path / "hanja.txt").write_text(
        "# x\n거리:距離:\n거리:巨利:큰 이익\n천:天:하늘 천\n", "utf-8"
    )
    assert read("libhangul", tmp_path / "hanja.txt") == [
        Pair("距離", "거리", 1),
        Pair("巨利", "거리", 2, "큰 이익"),
        CharacterReading("天", "천"),
        Pair("天", "천", 1, "하늘 천", "character"),
        Hun("天", "천", "하늘 천"),
    ]


def form(text, tag):
    return {"forms": [{"form": text, "tags": [tag]}]}


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ({"word": "미국", **form("美國/米國", "hanja")}, [("美國", "미국"), ("米國", "미국")]),
        ({"word": "공부하다", **form("工夫", "hanja")}, [("工夫하다", "공부하다")]),
        ({"word": "학교", "head_templates": [{"args": {"hanja": "[[學校]]"}}]}, [("學校", "학교")]),
        ({"word": "電話", **form("전화", "hangeul")}, [("電話", "전화")]),
        ({"word": "電話", "senses": [{"form_of": [{"word": "전화"}]}]}, [("電話", "전화")]),
        ({"word": "电话", "senses": [{"alt_of": [{"word": "電話"}]}]}, []),
        ({"word": "天", "pos": "character", **form("하늘 천", "eumhun")}, [("天", "천")]),
        (
            {
                "word": "읽다",
                "etymology_text": "釋譜詳節",
                "related": [{"word": "독", "alt": "讀"}],
            },
            [],
        ),
        (
            {
                "word": "충전하다",
                "etymology_templates": [{"name": "af", "args": {"2": "충전(充電)"}}],
            },
            [("充電하다", "충전하다")],
        ),
        (
            {
                "word": "천",
                "pos": "syllable",
                "senses": [{"glosses": ["More information", "天: sky"]}],
            },
            [("天", "천")],
        ),
        ({"word": "電話", "lang_code": "ja", **form("전화", "hangeul")}, []),
    ],
)
def test_kaikki(tmp_path, entry, expected):
    path = write_jsonl(tmp_path / "k.jsonl", [{"lang_code": "ko", "pos": "noun", **entry}])
    assert pairs("kaikki", path) == expected


def test_kaikki_keeps_every_sense_and_counts_what_is_quoted(tmp_path):
    examples = [{"text": "공사 중"}, {"text": "공사를 마쳤다", "ref": "a novel"}]
    senses = [
        {"glosses": ["works"], "topics": ["building"], "examples": examples},
        {"glosses": ["fuss"]},
    ]
    entry = {"word": "공사", "lang_code": "ko", "pos": "noun", "senses": senses}
    path = write_jsonl(tmp_path / "k.jsonl", [entry | form("工事", "hanja")])
    assert read("kaikki", path) == [
        ListedSense("工事", "공사", "noun", None, "building", "works", "en", ("공사 중",), 1),
        ListedSense("工事", "공사", "noun", None, None, "fuss", "en"),
    ]


def test_real_kaikki_lines_give_native_words(shared):
    found = read("kaikki", shared / "dictionaries" / "kaikki-raw.jsonl")
    assert {("獨逸", "독일"), (None, "겉"), (None, "에서")} <= {sense[:2] for sense in found}


def test_a_malformed_record_is_skipped_and_shown(tmp_path):
    good = json.dumps({"word": "電話", "lang_code": "ko", **form("전화", "hangeul")})
    (tmp_path / "k.jsonl").write_text(f'{good}\n{{"lang_code": "ko" oops}}\n{good}\n')
    report = Report()
    assert len(list(records("kaikki", tmp_path / "k.jsonl", report))) == 2
    assert report.skipped["malformed"] == 1
    assert report.malformed[0].startswith("k.jsonl:2:")


def dump(path, title, text, prolog=""):
    page = f"<page><title>{title}</title><ns>0</ns><revision><text>{text}</text></revision></page>"
    path.write_text(f'{prolog}<mediawiki xmlns="urn:export-0.11">{page}</mediawiki>', "utf-8")
    return path


@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        ("이성", "*어원: 한자 [[理性]].", [("理性", "이성")]),
        ("고금동서", "{{어원|古今東西|고금동서|형태=한자어 독음}}", [("古今東西", "고금동서")]),
        ("경찰", "{{ko-etym-Sino|警||察}}", [("警察", "경찰")]),
        ("경찰", "{{ko-noun|hanja=警察}}", [("警察", "경찰")]),
        ("불언실행", "{{ko-pos|어구|한자=不言實行}}", [("不言實行", "불언실행")]),
        ("한국", "어원: [[한]] + [[국]] (한자 [[韓國]])", [("韓國", "한국")]),
        ("電話", "# {{ko-hanja form of|전화|말을 전하는 기계}}", [("電話", "전화")]),
        ("天", "{{한자풀이\n|훈=[[하늘]]\n|음=[[천]]}}", [("天", "천")]),
        ("天", "{{ko-hanja|하늘|천}}", [("天", "천")]),
        ("권모술수", "* 어원: [[權謀術數]]", [("權謀術數", "권모술수")]),
        ("어부지리", "{{표제어|언어=한국어|한자=漁夫之利}}", [("漁夫之利", "어부지리")]),
        ("樂", "{{한자풀이|훈=즐길|음=락|훈2=풍류|음2=악}}", [("樂", "락"), ("樂", "악")]),
        ("天", "{{한자풀이|훈={{l|ko|하늘}}|음=천|부수={{부수|大}}}}", [("天", "천")]),
        ("한글", "* 어원: 한(韓)과 글을 합친 말", []),
        ("電話", "== 일본어 ==\n# {{hanja form of|전화}}", []),
    ],
)
def test_kowiktionary(tmp_path, title, text, expected):
    path = dump(tmp_path / "w.xml", title, escape(f"== 한국어 ==\n{text}"))
    assert pairs("kowiktionary", path) == expected


def test_homonyms_keep_their_own_meanings(tmp_path):
    text = "==한국어==\n===명사 1===\n*어원: 한자 工事\n# 짓는 일\n"
    text += "===명사 2===\n*어원: 한자 公使\n# 외교관"
    found = read("kowiktionary", dump(tmp_path / "w.xml", "공사", text))
    assert [(p.hanja, p.definition) for p in found] == [("工事", "짓는 일"), ("公使", "외교관")]


def test_a_native_word_keeps_its_senses_beside_a_sino_korean_one(tmp_path):
    text = "==한국어==\n===명사 1===\n# 식물\n#: {{예문|ko|나무가 크다}}\n"
    text += "#: {{예문|ko|책의 글|출처=책}}\n# 땔감\n===명사 2===\n*어원: 한자 南無\n# 귀의"
    found = read("kowiktionary", dump(tmp_path / "w.xml", "나무", text))
    assert [(x.hanja, x.definition, x.examples, x.quoted) for x in found] == [
        (None, "식물", ("나무가 크다",), 1),
        (None, "땔감", (), 0),
        ("南無", "귀의", (), 0),
    ]


def test_entities_are_not_expanded(tmp_path):
    (tmp_path / "secret").write_text("{{ko-noun|hanja=祕密}}", "utf-8")
    prolog = (
        f'<!DOCTYPE m [<!ENTITY a SYSTEM "{(tmp_path / "secret").as_uri()}"><!ENTITY b "祕密">]>'
    )
    path = dump(tmp_path / "w.xml", "비밀", "==한국어==\n&a;{{ko-noun|hanja=&b;}}", prolog)
    assert read("kowiktionary", path) == []


def test_a_record_past_the_limit_is_refused(tmp_path):
    with pytest.raises(SourceError, match="16 MB"):
        read("kaikki", write_jsonl(tmp_path / "k.jsonl", [{"word": "a" * 2**24}]))


@pytest.mark.parametrize(
    "content",
    [
        {
            "channel": {
                "item": [
                    {
                        "word_info": {
                            "word": "각인-하다01",
                            "original_language_info": [
                                {"original_language": "刻印"},
                                {"original_language": "하다"},
                            ],
                        }
                    }
                ]
            }
        },
        "<channel><item><wordInfo><word>각인-하다</word><original_language_info><original_language>"
        "刻印하다</original_language></original_language_info></wordInfo></item></channel>",
        '<LexicalResource><LexicalEntry><Lemma><feat att="writtenForm" val="각인-하다"/></Lemma>'
        '<feat att="origin" val="刻印\x08하다"/></LexicalEntry></LexicalResource>',
    ],
)
def test_nikl(tmp_path, content):
    with zipfile.ZipFile(tmp_path / "nikl.zip", "w") as archive:
        xml = isinstance(content, str)
        archive.writestr("1.xml" if xml else "1.json", content if xml else json.dumps(content))
    assert pairs("nikl", tmp_path / "nikl.zip") == [("刻印하다", "각인하다")]


def test_an_example_from_a_book_is_counted_but_not_kept(tmp_path):
    examples = [{"example": "공사를 한다."}, {"example": "책의 글.", "source": "어느 소설"}]
    sense = {
        "pos": "명사",
        "definition": "일.",
        "cat_info": {"cat": "건설"},
        "example_info": examples,
    }
    word = {"word": "공사", "original_language_info": {"original_language": "工事"}}
    items = [
        {"wordinfo": word, "senseinfo": sense},
        {"wordinfo": {"word": "가새"}, "senseinfo": {"type": "방언", "definition": "가위."}},
    ]
    (tmp_path / "a.json").write_text(json.dumps({"channel": {"item": items}}))
    assert read("nikl", tmp_path / "a.json") == [
        ListedSense("工事", "공사", "명사", None, "건설", "일.", "ko", ("공사를 한다.",), 1)
    ]


@pytest.mark.parametrize("name", ["stdict", "opendict", "krdict"])
def test_real_nikl_records(lex, shared, name):
    found = read("nikl", shared / "dictionaries" / f"nikl-{name}.xml")
    assert found
    assert all(sense.definition for sense in found)
    assert all(lex.check(*sense[:2]).valid for sense in found if sense.hanja)


def test_an_empty_file_is_called_so(tmp_path):
    (tmp_path / "a.xml").touch()
    with pytest.raises(SourceError, match=r"a\.xml: it is empty"):
        read("nikl", tmp_path / "a.xml")


def test_libhangul_notes_are_no_hun(tmp_path):
    lines = [
        "패:覇:霸의 俗字, 두목 패",
        "기:棊:碁와 同字",
        "기:碁:棋와 同字",
        "기:棋:바둑 기",
        "타:駞:駞와 同字",
        "강:繈:繦의 本字",
        "소:鰺:비린내 소의 譌字",
        "이:利:날카로울 리, 이로울 리",
        "윤:閏:윤달",
    ]
    (tmp_path / "hanja.txt").write_text("\n".join(lines), "utf-8")
    found = read("libhangul", tmp_path / "hanja.txt")
    assert {record[0]: record[2] for record in found if isinstance(record, Hun)} == {
        "覇": "두목 패",
        **dict.fromkeys("棊碁棋", "바둑 기"),
        "鰺": "비린내 소",
        "利": "날카로울 리",
        "閏": "윤달 윤",
    }
