import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexicon.evaluation.overlay import overlay
from lexicon.evaluation.sentence import Sentence
from lexicon.evaluation.word_kinds import word_kind
from lexicon.evaluation.words import judge_words


def verdict(word):
    return "wrong" if word.wrong else "right" if word.right else "missed" if word.missed else "-"


@pytest.mark.parametrize(
    ("text", "mixed", "output", "under_all", "under_words"),
    [
        ("부인했다", "否認했다", "否認했다", "right", "right"),
        ("부인했다", "否認했다", "夫人했다", "wrong", "wrong"),
        ("부인했다", "否認했다", "부인했다", "missed", "missed"),
        ("강아지가", "강아지가", "强我之가", "wrong", "wrong"),
        ("강아지가", "강아지가", "강아지가", "-", "-"),
        ("특성상", "特性上", "特性상", "missed", "missed"),
        ("3명", "3名", "3명", "missed", "-"),
        ("3명", "3名", "3名", "right", "-"),
        ("3명", "3名", "3命", "wrong", "wrong"),
        ("학생들간", "學生들間", "學生들간", "missed", "right"),
        ("漢字와", "漢字와", "漢字와", "-", "-"),
    ],
)
def test_a_word_is_judged_under_its_scope(text, mixed, output, under_all, under_words):
    for scope, expected in (("all", under_all), ("words", under_words)):
        (word,) = judge_words(Sentence(text, mixed), output, scope)
        assert verdict(word) == expected


def test_an_unsure_word_is_not_judged():
    gold = Sentence("김민수 교수", "김민수 敎授", ((0, 3),))
    assert [(w.start, verdict(w)) for w in judge_words(gold, "金民洙 敎授")] == [(4, "right")]


@pytest.mark.parametrize(
    ("text", "mixed", "kind"),
    [
        ("사람이", "사람이", "native"),
        ("3명", "3名", "number"),
        ("오십년", "五十年", "number"),
        ("제일조", "第一條", "number"),
        ("일반", "一般", "other"),
        ("대한", "對한", "one syllable"),
        ("부산에", "釜山에", "name"),
        ("발전을", "發電을", "homophone"),
    ],
)
def test_kinds_of_word(text, mixed, kind):
    names = [(0, 2)] if text == "부산에" else []
    word = (text[0].isdigit(), len(text))
    assert word_kind(Sentence(text, mixed), word, names, lambda form, _: form == "발전") == kind


@pytest.mark.parametrize(
    ("mixed", "expected", "reworded"),
    [
        ("그 理由이다. 政府는 안다", "그 理由이다. 政府는 안다", ()),
        ("그理由이다 政府 는  안다!", "그 理由이다. 政府는 안다", ()),
        ("그 理由이다. 政府\ufe00는 안다", "그 理由이다. 政府는 안다", ()),
        ("아, 그 理由이다. 政府는 안다", "그 理由이다. 政府는 안다", ()),
        ("그 理由이다. 政府는 모른다", "그 理由이다. 政府는 안다", ((12, 13),)),
        ("그 理由이다. 國家는 안다", "그 理由이다. 國家는 안다", ()),
        ("그 理由이다. 朝는 안다", "그 理由이다. 朝朝는 안다", ((8, 10),)),
    ],
)
def test_output_is_laid_over_its_sentence(lex, mixed, expected, reworded):
    assert overlay("그 이유이다. 정부는 안다", mixed, lex.read) == (expected, reworded)


@given(st.text("정부는 이.a政"), st.text("政府는 理이.a々"))
def test_an_overlay_changes_nothing_but_letters_into_hanja(lex, text, mixed):
    laid = overlay(text, mixed, lex.read).mixed
    assert all(b == a or (a.isalpha() and b in "政府理々") for a, b in zip(text, laid, strict=True))
