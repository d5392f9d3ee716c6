import json
from pathlib import Path

import pytest
from packages import docx, paragraph, run

DOUBTFUL = "그 기사는 왔다."


@pytest.fixture
def doubts(cli, starter, tmp_path, monkeypatch):
    """With `frequency`, 기사 is in doubt whatever the model has learnt."""
    monkeypatch.chdir(tmp_path)
    options = ("--format", "doubts", "--scorer", "frequency", "--tau", 0.05, "--db", starter)
    return lambda *arguments, **more: cli("convert", *options, *arguments, **more)


def test_text_gives_a_table(doubts):
    header, row = doubts(DOUBTFUL).stdout.splitlines()
    assert header.split() == ["line", "context", "hanja", "probability", "rivals"]
    assert row.split()[:4] == ["1", "그", "[기사]는", "왔다."] and "騎士" in row


def test_standard_input_is_counted_by_line(doubts):
    word = json.loads(doubts("--json", input=f"강아지\n\n{DOUBTFUL}\n").stdout)
    assert word["line"] == 3 and word["probability"] < 0.8
    assert word["rivals"] and word["hanja"] not in word["rivals"]


def test_files_give_their_own_lines_and_a_bad_one_stops_no_other(doubts):
    Path("0.hwp").write_bytes(b"HWP Document File V3.00")
    Path("a.txt").write_bytes(f"강아지\r\n\r\n{DOUBTFUL}".encode())
    Path("b.html").write_text(f"<html>\n<!--\n-->\n<p>강아지\n{DOUBTFUL}", "utf-8")
    Path("c.md").write_text(f"```\n{DOUBTFUL}\n```\n\n강아지\n{DOUBTFUL}", "utf-8")
    Path("d.docx").write_bytes(docx(paragraph(run("강아지")) + paragraph(run(DOUBTFUL))))
    result = doubts("--file", ".", "--json")
    places = {word["file"]: word["line"] for word in map(json.loads, result.stdout.splitlines())}
    assert places == {"a.txt": 3, "b.html": 5, "c.md": 6, "d.docx": 2}
    assert result.exit_code == 1 and "0.hwp" in result.stderr


def test_no_doubt_is_said_so(doubts):
    result = doubts("강아지가 짖는다.")
    assert not result.stdout and "under 0.8" in result.stderr


def test_the_list_is_never_written_over_a_document(doubts):
    Path("a.txt").write_text(DOUBTFUL, "utf-8")
    assert doubts("--file", "a.txt", "--in-place").exit_code == 2
    assert Path("a.txt").read_text("utf-8") == DOUBTFUL
