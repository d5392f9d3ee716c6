"""`read --file` on each format, beside the bare text: python benchmarks/documents.py.

The times are CPU seconds of the whole command.
"""

import csv
import random
import resource
import subprocess
import sys
from html import escape
from io import BytesIO, StringIO
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from results import record
from stores import mixed_script, starter

from lexicon import Document

PROSE_BYTES = 4_000_000
MEAN_RUN = 40  # characters between two changes of styling, which fall inside words too
DENSE_BYTES = 10_000_000
DENSE_LINE = '<p class="a">政府는 <b>發電所</b> 建設을 <a href="/x">始作</a>했다.</p>\n'.encode()
"""The worst case: a tag in every 14 bytes, around words that the reader has cached."""


def magazine_paragraphs():
    """Each is a list of runs of one styling."""
    chance, size = random.Random(0), 0
    for line in (line for text in mixed_script("kaebyok") for line in text.splitlines()):
        if (size := size + len(line.encode())) > PROSE_BYTES:
            return
        runs = []
        while line:
            length = chance.randrange(1, 2 * MEAN_RUN)
            runs.append(line[:length])
            line = line[length:]
        yield runs


def styled(paragraphs, block, *styles):
    """The paragraphs as `block`, whose runs take the styles in turn."""
    return "".join(
        block.format("".join(map(str.format, cycle(styles), map(escape, runs))))
        for runs in paragraphs
    )


def zipped(members):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as package:
        for name, content in members.items():
            package.writestr(name, content)
    return file.getvalue()


def html(paragraphs):
    link = '<a href="/wiki/page" class="link">{}</a>'
    body = styled(paragraphs, "<p>{}</p>\n", "{}", link, "{}", "<b>{}</b>")
    return f'<!doctype html><html lang="ko"><body>{body}'.encode()


def md(paragraphs):
    return styled(paragraphs, "{}\n\n", "{}", "[{}](/wiki/page)", "{}", "**{}**").encode()


def docx(paragraphs):
    run = (
        '<w:r w:rsidRPr="00A1B2C3"><w:rPr><w:rFonts w:hint="eastAsia"/>%s</w:rPr>'
        '<w:t xml:space="preserve">{}</w:t></w:r>'
    )
    body = styled(paragraphs, "<w:p>{}</w:p>", run % "", run % "<w:b/>")
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    main = f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'
    return zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": main})


def hwpx(paragraphs):
    run = '<hp:run charPrIDRef="0"><hp:t>{}</hp:t></hp:run>'
    body = styled(paragraphs, '<hp:p paraPrIDRef="0">{}</hp:p>', run)
    section = f'<sec xmlns:hp="http://www.hancom.co.kr/hwpml/2011/paragraph">{body}</sec>'
    return zipped({"Contents/section0.xml": section})


def vtt(paragraphs):
    cues = styled(paragraphs, "00:01.000 --> 00:02.000\n{}\n\n", "{}", "<i>{}</i>")
    return f"WEBVTT\n\n{cues}".encode()


def table(paragraphs):
    file = StringIO()
    csv.writer(file).writerows([("id", "text"), *enumerate(map("".join, paragraphs))])
    return file.getvalue().encode()


def cpu_seconds(*arguments, stdin):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-m", "lexicon", "read", *map(str, arguments)]
    subprocess.run(command, input=stdin.encode(), capture_output=True, check=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def compare(files, text, *options, suffix="", repeat=1):
    """Time files that all have this text."""
    bare = min(cpu_seconds(*options, stdin=text) for _ in range(repeat))
    with TemporaryDirectory() as folder:
        for name, data in files.items():
            path = Path(folder, name)
            columns = ["--column", "text"] if path.suffix == ".csv" else []
            arguments = [*options, *columns, "--file", path, "--in-place"]
            times = []
            for _ in range(repeat):
                path.write_bytes(data)
                times.append(cpu_seconds(*arguments, stdin=""))
            figures = {"seconds": min(times), "other_seconds": bare, "ratio": min(times) / bare}
            record(f"speed.read_{path.stem}{suffix}", **figures, note="beside its bare text")


def main():
    store = ("--db", starter().path)
    paragraphs = list(magazine_paragraphs())
    text = "\n".join(map("".join, paragraphs))
    writers = {"html": html, "md": md, "docx": docx, "hwpx": hwpx, "vtt": vtt, "csv": table}
    files = {f"{name}.{name}": write(paragraphs) for name, write in writers.items()}
    compare(files, text, *store)
    glossed = {name: files[name] for name in ("html.html", "docx.docx")}
    compare(glossed, text, *store, "--format", "gloss", suffix="_gloss")
    dense = DENSE_LINE * (DENSE_BYTES // len(DENSE_LINE))
    compare({"dense_html.html": dense}, Document(dense, "dense.html").text, *store, repeat=3)


if __name__ == "__main__":
    main()
