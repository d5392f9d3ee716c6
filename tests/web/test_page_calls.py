"""The server's side of the editor, with no browser."""

import base64
import random

import pytest
import requests

TEXT = (
    "정부는 발전소 건설과 경제 발전을 위해 공사를 시작했다. 택시 기사는 그 기사를 신문에서 읽고,\n"
    "사고의 원인과 보상 문제를 시장에게 물었다. 시장은 새 공사가 지역 발전에 좋다고 답했다."
)


def call(url, name, **fields):
    response = requests.post(f"{url}/page/{name}", json=fields)
    assert response.ok, response.text
    return response.json()


@pytest.mark.parametrize("seed", range(6))
def test_a_glossary_carries_random_corrections(url, lex, tmp_path, seed):
    choose = random.Random(seed)
    words = [word for word in call(url, "edit", text=TEXT)["words"] if word["form"] in lex]
    corrections = []
    for word in choose.sample(words, 5):
        spellings = [word["form"], *(one.hanja for one in lex.lookup(word["form"]).candidates)]
        place = {"start": word["start"], "form": word["form"]}
        corrections.append(place | {"spelling": choose.choice(spellings)})
    shown = call(url, "edit", text=TEXT, corrections=corrections)["output"]
    for correction in corrections:
        assert shown.startswith(correction["spelling"], correction["start"])

    written = call(url, "write-glossary", text=TEXT, corrections=corrections)
    (tmp_path / "glossary.tsv").write_bytes(base64.b64decode(written["file"]["content"]))
    assert written["differences"] == []
    assert lex.convert(TEXT, glossary=tmp_path / "glossary.tsv").output == shown


def test_a_choice_holds_outside_the_scope(url):
    draft = {"text": "경제 정책", "format": "gloss", "scope": "homophones"}
    correction = {"start": 3, "form": "정책", "spelling": "政策"}
    assert call(url, "edit", **draft, corrections=[correction])["output"].endswith("정책(政策)")


def test_a_reading_is_doubtful_if_it_has_a_common_rival_or_is_unknown(url):
    words = call(url, "edit", text="政府 金 \U00030000", direction="read")["words"]
    assert [word["state"] for word in words] == ["sure", "doubtful", "doubtful"]


@pytest.mark.parametrize(
    ("word", "start", "form", "typed", "place"),
    [
        ("법과", 0, "법과", "法", {"start": 0, "form": "법"}),
        ("발전소를", 0, "발전", "發電所", {"start": 0, "form": "발전소"}),
        ("베이징에", 0, "베이징", "北京", {"start": 0, "form": "베이징"}),
    ],
)
def test_a_typed_spelling_finds_its_syllables(url, word, start, form, typed, place):
    fields = {"word": word, "start": start, "form": form, "spelling": typed}
    assert call(url, "fit", direction="convert", **fields) == place


@pytest.mark.parametrize(
    ("name", "fields", "cause"),
    [
        (
            "edit",
            {"text": "경제", "corrections": [{"start": 1, "form": "경제", "spelling": "經濟"}]},
            "does not fit",
        ),
        ("edit", {"text": "경제", "glossary": {"경제": "=1+1"}}, "경제"),
        ("write-glossary", {"text": "", "glossary": {"=경제": "=經濟"}}, "formula"),
        ("open-document", {"name": "a.pdf", "content": "JVBERg=="}, "a.pdf"),
        ("open-document", {"name": "a.txt", "content": ""}, "no prose"),
        (
            "read-glossary",
            {"file": {"name": "../a.xlsx", "content": "UEsDBA=="}, "direction": "read"},
            "a.xlsx",
        ),
    ],
)
def test_bad_input_names_its_cause(url, name, fields, cause):
    response = requests.post(f"{url}/page/{name}", json=fields)
    assert response.status_code == 400
    assert cause in response.json()["error"]


def test_completions_are_those_of_the_era(url, lex):
    old = call(url, "complete", query="조", era="historical")["forms"]
    assert old == [form for form in lex.complete("조", era="historical") if form != "조"]
    assert old != call(url, "complete", query="조")["forms"]
