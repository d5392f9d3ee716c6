import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexicon import Lexicon


@pytest.mark.parametrize(
    ("hanja", "hangul", "verdict"),
    [
        ("朝鮮", "조선", "regular"),
        ("市塲", "시장", "regular"),
        ("困하다", "곤하다", "regular"),
        ("샤워器", "샤워기", "regular"),
        ("國際 聯合", "국제^연합", "regular"),
        ("發展", unicodedata.normalize("NFD", "발전"), "regular"),
        ("許諾", "허락", "customary"),
        ("十月", "시월", "customary"),
        ("數字", "숫자", "saisiot"),
        ("傳貰집", "전셋집", "saisiot"),
        ("歷史", "력사", "northern"),
        ("困難", "곤난", "northern"),
        ("堤坊", "뎨방", "period"),
    ],
)
def test_valid(lex, hanja, hangul, verdict):
    result = lex.check(hanja, hangul)
    assert (result.valid, result.verdict) == (True, verdict)


@pytest.mark.parametrize(
    ("hanja", "hangul", "reason"),
    [
        ("朝鮮", "고려", "mismatch"),
        ("可利", "가이", "mismatch"),
        ("音樂", "음락", "mismatch"),
        ("조선", "조선", "mismatch"),
        ("夢溪筆談", "논어", "length"),
        ("", "", "length"),
        ("北京", "베이징", "foreign"),
        ("大\U0003134a", "대학", "unknown-character"),
    ],
)
def test_rejected(lex, hanja, hangul, reason):
    result = lex.check(hanja, hangul)
    assert (result.valid, result.verdict) == (False, reason)


def test_the_alignment_shows_the_fault(lex):
    assert lex.check("朝鮮", "조려").explanation == "朝=조 鮮≠려"


@given(
    st.lists(
        st.sampled_from("國際 勞動 歷史 音樂 女性 比率 不足 建設".split()), min_size=1, max_size=4
    )
)
def test_what_read_gives_is_valid(lex, words):
    run = "".join(words)
    assert lex.check(run, lex.read(run)).verdict == "regular"


@pytest.mark.parametrize(
    "pair",
    "失戀=실연 一切=일절 一切=일체 沒理解=몰이해 總力量=총역량 安祿山=안녹산 更新=경신 "
    "使道=사또 解酲=해장 解酲酒=해장주 喇叭=나발 喇叭=나팔 초籠=초롱".split(),
)
def test_a_right_word_is_valid_beside_a_commoner_reading(lex, pair):
    assert lex.check(*pair.split("="))


@pytest.mark.parametrize(
    "pair",
    "法律=법율 靑龍=청용 手榴彈=수유탄 六月=육월 智異山=지이산 달曆=달역 暖爐불=난놋불".split(),
)
def test_a_misspelling_is_rejected_though_some_source_has_it(lex, pair):
    assert not lex.check(*pair.split("="))


def built(folder, small_recipe, **files):
    """A store of Unihan and these sources, which are named by their kind."""
    tables = ""
    for name, text in files.items():
        kind = name.split("_")[0]
        path = folder / (f"{name}.xml" if kind == "nikl" else f"{name}.txt")
        path.write_text(text, "utf-8")
        tables += f"[[sources]]\nkind = '{kind}'\nname = '{name}'\npath = '{path}'\n"
    return Lexicon.build(small_recipe(tables=tables), db=folder / f"{len(files)}.db")


def national_dictionary(*pairs):
    entries = "".join(
        f'<LexicalEntry><Lemma><feat att="writtenForm" val="{hangul}"/></Lemma>'
        f'<feat att="origin" val="{hanja}"/></LexicalEntry>'
        for hanja, hangul in pairs
    )
    return f"<LexicalResource><Lexicon>{entries}</Lexicon></LexicalResource>"


def test_a_new_source_turns_no_valid_pair_invalid(tmp_path, small_recipe):
    pairs = [("失戀", "실연"), ("一切", "일절"), ("樂山", "요산"), ("安祿山", "안녹산")]
    rivals = [("失戀", "실련"), ("一切", "일체"), ("樂山", "낙산"), ("安祿山", "안록산")]
    first = {"wikipedia_a": " ".join(f"{hangul}({hanja})" for hanja, hangul in pairs)}
    first["wikipedia_a"] = f'<doc id="1" title="가">\n{first["wikipedia_a"]}\n</doc>\n'
    glosses = " ".join(f"{hangul}({hanja})" for hanja, hangul in rivals * 50)
    more = {
        "wikipedia_b": f'<doc id="2" title="나">\n{glosses}\n</doc>\n',
        "nikl": national_dictionary(*rivals),
    }
    for sources in (first, first | more):
        with built(tmp_path, small_recipe, **sources) as lex:
            for hanja, hangul in pairs:
                assert lex.check(hanja, hangul)
                assert hanja in [candidate.hanja for candidate in lex.lookup(hangul).candidates]


def test_only_a_national_dictionary_stands_against_the_characters(tmp_path, small_recipe):
    sources = {"nikl": national_dictionary(("斗頓", "두둔")), "pairs": "朝鮮\t고려\n大學\t대학\n"}
    with built(tmp_path, small_recipe, **sources) as lex:
        assert lex.check("斗頓", "두둔").verdict == "customary"
        assert lex.read("斗頓하다") == "두둔하다"
        assert not lex.check("朝鮮", "고려")
        assert not lex.check("整頓", "정둔")
