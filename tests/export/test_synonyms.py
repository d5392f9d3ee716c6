import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from lexicon import Lexicon

JARS = [
    jar
    for part in ("core", "analyzers-common", "analyzers-nori", "memory")
    for jar in Path("/usr/share/java").glob(f"lucene-{part}-8*.jar")
]
CASES = {
    ("발전소", "政府는 發電所 建設을 始作했다"): True,
    ("발전소 건설", "政府는 發電所 建設을 始作했다"): True,
    ("발전", "경제가 크게 발전했다"): True,
    ("국제연합", "國際聯合에서 만난다"): True,
    ("시장", "저 市塲은 크다"): True,
    ("우리", "牛李의 黨爭"): False,
    ("건설", "政府는 文化를 말한다"): False,
}


def rules(lex, path, **filters):
    lines = lex.export_synonyms(path, **filters).path.read_text("utf-8").splitlines()
    parts = (line.split(" => ") for line in lines if not line.startswith("#"))
    return {form: spellings.split(", ")[1:] for form, spellings in parts}


def test_native_words_are_left_out_but_their_living_homophones_stay(lex, tmp_path):
    found = rules(lex, tmp_path / "s.txt")
    assert not {"우리", "하나", "다시", "이다"} & set(found)
    assert "故障" in found["고장"] and "醫師" in found["의사"]


def test_grammar_is_left_out_but_words_that_old_writers_left_in_hangul_stay(lex, tmp_path):
    found = rules(lex, tmp_path / "s.txt")
    assert not {"하고", "하여", "지난", "동안", "대한", "위해"} & set(found)
    assert "何者" not in found["하자"] and "瑕疵" in found["하자"]
    for form, hanja in {"모양": "模樣", "보고": "報告", "파리": "巴里", "실로": "實로"}.items():
        assert hanja in found[form]


def test_a_variant_that_only_a_non_commercial_source_has_stays_out(small_recipe, tmp_path):
    (tmp_path / "hanja.txt").write_text("시장:市場:\n", "utf-8")
    (tmp_path / "old.txt").write_text("저 市塲은 크고 市塲에는 사람이 만타. 市塲이다.\n", "utf-8")
    add = [f"libhangul:{tmp_path}/hanja.txt", f"corpus:{tmp_path}/old.txt"]
    with Lexicon.build(small_recipe(), db=tmp_path / "a.db", add=add) as lex:
        assert rules(lex, tmp_path / "s.txt")["시장"] == ["市場", "市塲"]
        assert rules(lex, tmp_path / "s.txt", commercial=True)["시장"] == ["市場"]


def test_format_1_does_not_say_whose_a_variant_is(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript((Path(__file__).parents[1] / "db/format-1.sql").read_text("utf-8"))
        both = '{"pairs:words":0,"corpus:news":3}'
        connection.executescript(f"UPDATE candidates SET sources = '{both}' WHERE form = '시장'")
    with Lexicon.open(tmp_path / "old.db") as lex:
        assert rules(lex, tmp_path / "s.txt")["시장"] == ["市場", "市塲"]
        assert rules(lex, tmp_path / "s.txt", sources=["pairs:words"])["시장"] == ["市場"]


def test_lucene_loads_the_rules_and_finds_mixed_script(lex, needs, tmp_path):
    needs(shutil.which("javac") and len(JARS) == 4, "default-jdk-headless and liblucene8-java")
    lex.export_synonyms(tmp_path / "synonyms.txt", min_count=3)
    (tmp_path / "cases.tsv").write_text("".join(f"{q}\t{text}\n" for q, text in CASES), "utf-8")
    program = Path(__file__).with_name("SynonymSearch.java")
    command = ["java", "-cp", ":".join(map(str, JARS)), program, tmp_path]
    found = subprocess.check_output(command, text=True).split()[::2]
    assert dict(zip(CASES, (word == "true" for word in found))) == CASES
