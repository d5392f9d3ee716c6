"""`read` and `convert` on files."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from packages import docx, members, paragraph, run


@pytest.fixture(autouse=True)
def folder(starter, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LEXICON_DB", str(starter))
    Path("old/part").mkdir(parents=True)
    Path("old/a.html").write_text("<p id=政府>政府", "utf-8")
    Path("old/part/b.TXT").write_text("政府\n政府\n", "utf-8")
    Path("old/c.docx").write_bytes(docx(paragraph(run("政府"))))
    Path("old/d.csv").write_text("政府,글\n政府,政府\n", "utf-8")
    Path("old/e.png").write_bytes(b"\x89PNG")
    Path("old/~$c.docx").write_bytes(b"lock")


def text_of(path):
    return Path(path).read_text("utf-8")


def test_a_folder(cli):
    result = cli("read", "--file", "old", "-o", "old/new")
    assert result.exit_code == 0 and "d.csv" in result.stderr and "e.png" in result.stderr
    assert text_of("old/new/a.html") == "<p id=政府>정부"
    assert text_of("old/new/part/b.TXT") == "정부\n정부\n"
    assert "정부".encode() in members(Path("old/new/c.docx").read_bytes())["word/document.xml"]
    again = cli("read", "--file", "old", "-o", "old/new", "--column", "글")
    assert "Wrote 4 documents" in again.stderr
    assert text_of("old/new/d.csv") == "政府,글\n政府,정부\n"


def test_several_files_each_with_its_own_first_uses(cli):
    cli(
        "read",
        "--format",
        "gloss",
        "--first",
        "--file",
        "old/a.html",
        "old/part/b.TXT",
        "-o",
        "new",
    )
    assert text_of("new/a.html") == "<p id=政府>정부(政府)"
    assert text_of("new/b.TXT") == "정부(政府)\n정부\n"


def test_a_bad_file_does_not_stop_the_others(cli):
    Path("old/0.hwp").write_bytes(b"HWP Document File V3.00")
    result = cli("read", "--file", "old", "-o", "new")
    assert result.exit_code == 1 and "0.hwp" in result.stderr and "HWPX" in result.stderr
    assert Path("new/a.html").exists() and not Path("new/0.hwp").exists()


def test_in_place_and_back(cli):
    assert cli("read", "--file", "old/a.html", "--in-place").exit_code == 0
    assert text_of("old/a.html") == "<p id=政府>정부"
    assert cli("convert", "--file", "old/a.html").stdout == "<p id=政府>政府"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--file old/a.html -o old/a.html", "is an input"),
        ("--file old/a.html -o old/part/..", "is an input"),
        ("--file old -o old", "is an input"),
        ("--file old", "-o FOLDER"),
        ("--file old -o old/e.png", "is a file"),
        ("--file old -o new --in-place", "either"),
        ("--file old/c.docx -o c.txt", "keeps its format"),
        ("--file old/d.csv -o d.csv", "Its columns are: 政府, 글"),
        ("--file absent.txt -o new", "does not exist"),
        ("--first 政府", "--format gloss"),
        ("--encoding klingon 政府", "Unknown encoding"),
        ("old/a.html", "--file old/a.html"),
    ],
)
def test_refusals_change_nothing(cli, arguments, message):
    def files():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    before = files()
    result = cli("read", *arguments.split())
    assert result.exit_code and message in result.stderr and files() == before


def test_standard_input(cli):
    assert cli("read", "--markup", "markdown", input="`政府` 政府").stdout == "`政府` 정부"
    assert cli("read", "--encoding", "euc-kr", input="車".encode("cp949")).stdout == "차"
    assert cli("unify", "--encoding", "utf-16-be", input="塲".encode("utf-16-be")).stdout == "場"
    assert (
        cli("read", "--format", "gloss", input="政府\r\n").stdout_bytes.decode() == "정부(政府)\r\n"
    )


def test_json_has_a_line_for_each_block(cli):
    (line,) = cli("read", "--json", "--file", "old/a.html").stdout.splitlines()
    assert json.loads(line) == {
        "file": str(Path("old/a.html")),
        "text": "政府",
        "output": "정부",
        "unknown": [],
        "spans": [{"start": 0, "end": 2, "form": "정부", "hanja": "政府", "glossed": True}],
    }


def test_a_glossary_of_readings(cli):
    Path("names.csv").write_text("한자,한글\n北京,베이징\n", "utf-8")
    assert cli("read", "--glossary", "names.csv", "北京의 政府").stdout == "베이징의 정부\n"


def test_help_on_a_western_pipe():
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    command = [sys.executable, "-m", "lexicon", "read", "--help"]
    assert "政府".encode() in subprocess.check_output(command, env=environment)


def test_a_file_written_in_place_keeps_its_permissions(cli):
    Path("old/a.html").chmod(0o600)
    mode = Path("old/a.html").stat().st_mode
    cli("read", "--file", "old/a.html", "--in-place")
    assert text_of("old/a.html") == "<p id=政府>정부" and Path("old/a.html").stat().st_mode == mode
