import pytest


@pytest.mark.parametrize(
    ("words", "everything"),
    [
        ("제1조에 대한 說明", "第1條에 對한 說明"),
        ("學生 3명이 왔다.", "學生 3名이 왔다."),
        ("事業費 2000억 원", "事業費 2000億 원"),
        ("이번 大會는 특히 크다.", "이番 大會는 特히 크다."),
        ("業務上 過失 嫌疑", "業務上 過失 嫌疑"),
        ("1920年代의 서울市", "1920年代의 서울市"),
    ],
)
def test_scopes(lex, words, everything):
    text = lex.read(everything)
    assert lex.convert(text).output == words
    assert lex.convert(text, scope="all").output == everything


def test_a_word_with_its_affix_is_one_span(lex):
    assert lex.convert("통신을 지원하는 특성상").glossed.endswith("특성상(特性上)")


@pytest.mark.parametrize("tau", [0.2, 0.6, 0.9, 0.99])
def test_no_tau_leaves_half_a_word(lex, tau):
    output = lex.convert("특성상 주제가상 후보", tau=tau).output
    assert output.split()[0] in ("特性上", "특성상")


def test_the_gate_keeps_words_that_old_text_left_in_hangul(lex):
    prior = lex.lookup("공사").sino_prior
    assert lex.convert("도로 공사", gate=prior - 0.01).spans[-1].form == "공사"
    assert lex.convert("도로 공사", gate=prior + 0.01).output.endswith("공사")


def test_the_gate_leaves_no_half_word(lex):
    assert lex.convert("노동생산성", gate=0.99).output in ("勞動生産性", "노동생산성")


def test_candidates_are_ranked_and_sum_to_at_most_one(lex):
    for span in lex.convert("그 기사는 경기도지사의 의사를 물었다.").spans:
        chances = [option.probability for option in span.candidates]
        assert (span.hanja, span.probability) == (span.candidates[0].hanja, chances[0])
        assert chances == sorted(chances, reverse=True)
        assert sum(chances) < 1.001
