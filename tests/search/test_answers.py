import json

import pytest

from lexicon import LexiconError


@pytest.fixture
def lookup(cli, starter):
    return lambda *arguments: cli("lookup", *arguments, "--db", starter).stdout


def row_of(output, hanja):
    return next(line for line in output.splitlines() if line.split()[:1] == [hanja])


def test_homophones_are_told_apart(lookup):
    output = lookup("기사")
    assert all(part in row_of(output, "技士") for part in ("재주 기, 선비 사", "택시 ~", "noun"))
    assert "신문 ~" in row_of(output, "記事")
    assert "likelihood" in output and "Likelihood is" in output


def test_rare_spellings_are_folded_away_unless_asked_for(lookup, lex):
    last = lex.lookup("기사").candidates[-1].hanja
    assert last not in lookup("기사") and "--all" in lookup("기사")
    assert row_of(lookup("기사", "--all"), last)
    assert json.loads(lookup("기사", "--json"))["candidates"][-1]["rare"]


def test_a_verb_stem_is_marked(lookup):
    output = lookup("부인")
    assert "~하다" in row_of(output, "否認") and "~하다" not in row_of(output, "夫人")


def test_a_native_word(lookup, lex):
    assert "강아지  has no Hanja" in lookup("강아지")
    assert "Did you mean 강아지?" in lookup("강아지를")
    assert "likelihood" not in lookup("강아지") and "故障" in row_of(lookup("고장"), "故障")
    assert lex.lookup("무지개") is None and "무지개  has no Hanja" in lookup("무지개")
    assert {sense.hanja for sense in lex.senses("강아지")} == {None}


def test_definitions_stand_under_their_spelling(cli, defined):
    lines = cli("lookup", "발전", "--db", defined.path).stdout.splitlines()
    assert lines[lines.index(row_of("\n".join(lines), "發電")) + 1].strip() == "전기를 일으킴."


@pytest.mark.parametrize(("era", "first"), [("modern", "敷地"), ("historical", "不知")])
def test_each_era_has_its_ranking(lookup, lex, era, first):
    entry = lex.lookup("부지", era)
    (row,) = lex.lookup_many(["부지"], era).to_dicts()
    assert entry.candidates[0].hanja == lex.match("부지*", 1, era)[0][1].hanja == first
    assert json.loads(lookup("부지", "--era", era, "--json"))["candidates"][0]["hanja"] == first
    assert [c["share"] for c in row["candidates"]] == [c.share for c in entry.candidates]
    assert row["candidate_ids"] == [c.candidate_id for c in entry.candidates]
    assert row["form_id"] == entry.form_id


@pytest.mark.parametrize("method", ["lookup", "lookup_many", "match", "complete", "search"])
def test_an_unknown_era(lex, method):
    with pytest.raises(LexiconError, match="modern, historical"):
        getattr(lex, method)("부지", era="old")
