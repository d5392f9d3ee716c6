import json
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from samples import write_corpus

from lexicon.cli import streams


@pytest.fixture(autouse=True)
def on_the_starter(starter, monkeypatch):
    monkeypatch.setenv("LEXICON_DB", str(starter))


def objects(result):
    assert result.exit_code == 0
    return [json.loads(line) for line in result.stdout.split("\n")[:-1]]


@pytest.mark.parametrize(
    ("command", "line", "keys"),
    [
        ("lookup", "공사", "form candidates n_hanja n_hangul sino_prior"),
        ("lookup", "國際聯合", "hanja readings"),
        ("read", "政府는", "text output"),
        ("check", "朝鮮\t고려", "hanja hangul valid verdict"),
        ("unify", "市塲", "text output"),
        ("spans", "정부는", "text spans"),
        ("convert", "정부는", "text output spans"),
    ],
)
def test_json_answers_every_line(cli, command, line, keys):
    answers = objects(cli(command, "--json", input=f"{line}\r\n\n뷁\u2028뷁\n{line}"))
    assert len(answers) == 4
    assert answers[0] == answers[3]
    assert set(keys.split()) <= answers[0].keys()


@pytest.mark.parametrize(("command", "line"), [("lookup", "공사"), ("check", "朝鮮,조선")])
def test_a_lone_carriage_return_parts_items(cli, command, line):
    assert cli(command, input=f"{line}\r" * 2).stdout == cli(command, input=f"{line}\n" * 2).stdout


def test_lines_are_answered_as_each_word_is_alone(cli):
    words = ["영라과", "공사", "發展을", "발전*", "“공사”", "공사", "국제 연합", "강아지를"]
    alone = [objects(cli("lookup", "--json", word))[0] for word in words]
    assert objects(cli("lookup", "--json", input="\n".join(words))) == alone
    assert [pair["hanja"] for pair in alone[0]["rejected"]] == ["螺科營"]


def test_the_lookup_table_is_aligned(cli):
    def width(text):
        return sum(1 + (unicodedata.east_asian_width(char) == "W") for char in text)

    header, *rows = cli("lookup", "공사").stdout.splitlines()[1:]
    assert rows[0].split()[0] == "工事"
    ends = {width(row[: row.index("%") + 1]) for row in rows[:3]}
    assert ends == {header.index("likelihood") + len("likelihood")}


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("lookup 발전을", "Did you mean 발전?"),
        ("lookup 市塲", "市塲  시장"),
        ("lookup 영라과", "rejected: 螺科營 영라과 from libhangul, mismatch"),
        ("lookup --rejected", "螺科營\t영라과\tlibhangul\tmismatch"),
        ("read 政府는 發電所 建設을 始作했다", "정부는 발전소 건설을 시작했다\n"),
        ("read 大\U0003134a", "for want of a reading: \U0003134a"),
        ("check 朝鮮 고려", "rejected (mismatch)\t朝≠고 鮮≠려"),
        ("check 조선 朝鮮", "valid (regular)"),
        ("unify 市塲", "市場\n"),
        ("unify --list 糓", "穀"),
        ("spans 완전히", "完全"),
        ("convert --format gloss 정부는", "정부(政府)는\n"),
        ("stats", "Most-frequent-Hanja baseline"),
        ("stats --hard", "부인"),
        ("sources", "CC BY-NC 4.0"),
    ],
)
def test_output(cli, arguments, expected):
    result = cli(*arguments.split())
    assert result.exit_code == 0
    assert expected in result.output


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize(
    ("command", "text", "output"), [("read", "政府는", "정부는"), ("convert", "정부는", "政府는")]
)
def test_standard_input_as_people_save_it(cli, encoding, command, text, output):
    result = cli(command, input=f"{text}\r\n\r\n{text}".encode(encoding))
    assert result.stdout_bytes == f"{output}\r\n\r\n{output}".encode()


def test_blocks_cut_no_word(cli, monkeypatch):
    monkeypatch.setattr(streams, "_BLOCK", 50)
    assert cli("read", input="新女性의 1945年, 音樂 " * 99).stdout == "신여성의 1945년, 음악 " * 99


def test_a_long_line_is_one_json_object(cli):
    (answer,) = objects(cli("convert", "--json", input="경제 발전을 한다. " * 300 + "\n"))
    assert answer["output"] == "經濟 發展을 한다. " * 300
    assert answer["text"][answer["spans"][-1]["start"] :] == "발전을 한다. "


def test_a_file_of_pairs_and_a_glossary(cli, tmp_path):
    (tmp_path / "a.csv").write_text("한글,한자\n발전,發電\n고려,朝鮮\n", "cp949")
    assert [v["valid"] for v in objects(cli("check", "--file", tmp_path / "a.csv", "--json"))] == [
        True,
        False,
    ]
    assert cli("convert", "--glossary", tmp_path / "a.csv", "발전").stdout == "發電\n"


def test_build_summary_meanings_diff_and_evaluate(cli, small_recipe, starter, tmp_path):
    (tmp_path / "a.csv").write_text("공사,工事,100% \x1b[31mbuilding work\n고려,朝鮮\n", "utf-8")
    db = ("--db", tmp_path / "a.db")
    built = cli("build", small_recipe(), "--add", f"pairs:{tmp_path}/a.csv", *db)
    assert "Ranking" in built.stderr
    assert ["pairs:a", "2", "1", "mismatch", "1"] in map(str.split, built.stdout.splitlines())
    found = cli("lookup", "--meaning", "BUILDING", *db).stdout
    assert "工事" in found
    assert "\x1b" not in found
    assert "is in no meaning" in cli("lookup", "--meaning", "1%k", *db).stdout
    assert "Sources lost: pairs:a" in cli("diff", tmp_path / "a.db", starter).stdout
    news = write_corpus(tmp_path / "news.jsonl")
    assert "candidate recall" in cli("evaluate", news, "--rival-db", tmp_path / "a.db").stdout
    assert cli("export", "table", "-o", tmp_path / "t.csv", *db).stderr.startswith("Wrote 1 rows")


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        ("lookup 공사 --db /no/such.db", None, "lexicon build"),
        ("build --add corpus", None, "KIND:PATH"),
        ("build --add korpus:a.txt", None, "Did you mean `corpus`"),
        ("check 朝鮮", None, "one HANJA and one HANGUL"),
        ("train . -o model", None, "export records"),
        ("read", "政府".encode()[:-1], "cut off"),
    ],
)
def test_errors(cli, arguments, stdin, message):
    result = cli(*arguments.split(), input=stdin)
    assert (result.exit_code != 0, message in result.stderr) == (True, True)


def test_a_closed_pipe_is_quiet():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, "-m", "lexicon", "lookup", "--rejected"], **pipes
    ) as run:
        assert run.stdout.readline()
        run.stdout.close()
        assert run.stderr.read() == b""


def test_a_line_is_answered_before_the_next_is_sent():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8", "bufsize": 1}
    with subprocess.Popen([sys.executable, "-m", "lexicon", "lookup", "--json"], **pipes) as run:
        for form in ("공사", "발전"):
            print(form, file=run.stdin)
            assert json.loads(run.stdout.readline())["form"] == form


def test_check_reads_a_file_in_the_named_encoding(cli, starter, tmp_path):
    (tmp_path / "terms.csv").write_text("工事,공사\n", "johab")
    result = cli("check", "--file", tmp_path / "terms.csv", "--encoding", "johab", "--db", starter)
    assert result.stdout.startswith("工事\t공사\tvalid")


def test_evaluate_gives_each_kind_its_share_of_wrong_words(cli, starter, tmp_path):
    gold, output = tmp_path / "gold.tsv", tmp_path / "output.txt"
    gold.write_text(
        "정부는 우리 강아지가 짖는 줄 안다\t政府는 우리 강아지가 짖는 줄 안다\n", "utf-8"
    )
    output.write_text("政府는 牛李 강아지가 짖는 줄 안다\n", "utf-8")
    result = cli("evaluate", f"parallel:{gold}", "--predictions", output, "--db", starter)
    assert "native 5 1 0 0.200 0.000" in " ".join(result.stdout.split())


@pytest.mark.parametrize("command", ["evaluate", "export records --shards 1 -o records"])
def test_what_is_left_out_is_told_by_reason(cli, starter, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    Path("texts").mkdir()
    Path("texts/a.txt").write_text("우리 政府는 水力 發電을 하고 잇다.", "utf-8")
    Path("texts/b.docx").write_bytes(b"PK")
    result = cli(*command.split(), "texts", "--db", starter)
    assert "by reason:\n  1  file that `corpus` does not read, such as b.docx" in result.stderr
