import unicodedata
from fnmatch import fnmatchcase

import pytest

from lexicon import LexiconError
from lexicon.shapes.entry_shapes import lookup


def pairs(found):
    return [(form, candidate.hanja) for form, candidate in found]


@pytest.mark.parametrize(
    ("pattern", "column", "member"),
    [
        ("발전*", 0, ("발전소", "發電所")),
        ("*연합", 0, ("국제연합", "國際聯合")),
        ("*電*", 1, ("발전", "發電")),
        ("電?", 1, ("전화", "電話")),
    ],
)
def test_a_pattern_finds_only_what_fits(lex, pattern, column, member):
    found = pairs(lex.match(pattern, 100))
    assert member in found
    assert all(fnmatchcase(pair[column], pattern) for pair in found)


def test_the_most_used_come_first(lex):
    assert pairs(lex.match("발전*", 1)) == [("발전", "發展")]
    assert pairs(lex.match("발전*", 3)) == pairs(lex.match("발전*"))[:3]


@pytest.mark.parametrize(
    ("typed", "clean"),
    [("발전＊", "발전*"), (unicodedata.normalize("NFD", " 발전? "), "발전?"), ("?塲", "?場")],
)
def test_a_pattern_as_people_type_it(lex, typed, clean):
    assert pairs(lex.match(typed)) == pairs(lex.match(clean)) != []


@pytest.mark.parametrize("pattern", ["[가-힣]*", "%*", "'*", "\ud800*", "뷁*"])
def test_only_two_characters_are_wild(lex, pattern):
    assert lex.match(pattern) == []


@pytest.mark.parametrize(("pattern", "limit"), [("가*" * 40, 5), ("가*", 0)])
def test_refusals(lex, pattern, limit):
    with pytest.raises(LexiconError, match=r"Shorten|1 or more"):
        lex.match(pattern, limit)


def test_the_answer_says_if_there_are_more(lex):
    assert lookup(lex, "발전*", limit=2)["more"]
    assert not lookup(lex, "발전소*", limit=500)["more"]


def test_complete(lex):
    assert lex.complete("발전")[0] == "발전"
    assert "발전소" in lex.complete("발전")
    assert lex.complete("뷁") == lex.complete("발*") == []


@pytest.mark.parametrize("era", ["modern", "historical"])
@pytest.mark.parametrize("prefix", ["", "국", "국제", "사", "발전"])
def test_stored_completions_are_those_of_a_scan(lex, prefix, era):
    assert lex.complete(prefix, 50, era) == lex.complete(prefix, 51, era)[:50]


def test_in(lex):
    assert "공사" in lex and "국제 연합" in lex
    assert "뷁뷁" not in lex and None not in lex


@pytest.mark.parametrize("typed", ["공사.", "“공사”", "(공사),", "<공사>"])
def test_a_form_copied_with_its_punctuation(lex, typed):
    assert lookup(lex, typed) == lookup(lex, "공사")


@pytest.mark.parametrize(
    ("typed", "spelling"),
    [
        ("發展을", "發展"),
        ("國際 聯合", "國際聯合"),
        ("「市塲」", "市場"),
        ("國際 聯合에서.", "國際聯合"),
    ],
)
def test_a_spelling_copied_from_a_sentence(lex, typed, spelling):
    assert [match["hanja"] for match in lookup(lex, typed)["entries"]] == [spelling]
