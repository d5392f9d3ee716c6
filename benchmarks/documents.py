"""Documents of 10 MB beside their bare text: python benchmarks/documents.py [read|convert].

The figures are CPU seconds of the whole command, the least of some runs. The store is the default
one, or that of LEXICON_DB.
"""

import random
import resource
import subprocess
import sys
import tempfile
from html import escape
from io import BytesIO
from itertools import cycle
from pathlib import Path

import docx
from stores import mixed_script

from lexicon import Lexicon
from lexicon.documents.document import Document

SIZE = 10_000_000
MEAN_RUN = 40  # characters between two changes of styling, which fall inside words too


def paragraphs(in_hangul):
    """The magazine's paragraphs, each cut into runs."""
    chance = random.Random(0)
    with Lexicon.open() as lex:
        for text in cycle(mixed_script("kaebyok")):
            for line in (lex.read(text) if in_hangul else text).splitlines():
                runs = []
                while line:
                    size = chance.randrange(1, 2 * MEAN_RUN)
                    runs.append(escape(line[:size], quote=False))
                    line = line[size:]
                yield runs


def markup(in_hangul, write_paragraph):
    parts, size = [], 0
    for runs in paragraphs(in_hangul):
        parts.append(write_paragraph(runs))
        if (size := size + len(parts[-1].encode())) >= SIZE:
            return "".join(parts)


def html_file(in_hangul):
    styles = ("{}", '<a href="/wiki/page" class="link">{}</a>', "{}", "<b>{}</b>")

    def paragraph(runs):
        return f"<p>{''.join(style.format(run) for style, run in zip(cycle(styles), runs))}</p>\n"

    return f'<!doctype html><html lang="ko"><body>{markup(in_hangul, paragraph)}'.encode()


def dense_html_file():
    """The worst case: a tag in every 14 bytes, around words that the reader has cached."""
    line = '<p class="a">政府는 <b>發電所</b> 建設을 <a href="/x">始作</a>했다.</p>\n'.encode()
    return line * (SIZE // len(line))


def docx_file(in_hangul):
    """Its document.xml has the 10 MB."""
    run_xml = (
        '<w:r w:rsidRPr="00A1B2C3"><w:rPr><w:rFonts w:hint="eastAsia"/>{}</w:rPr>'
        '<w:t xml:space="preserve">{}</w:t></w:r>'
    )

    def paragraph(runs):
        return f"<w:p>{''.join(map(run_xml.format, cycle(('', '<w:b/>')), runs))}</w:p>"

    document, file = docx.Document(), BytesIO()
    body = f"<w:body {docx.oxml.ns.nsdecls('w')}>{markup(in_hangul, paragraph)}</w:body>"
    document.element.replace(document.element.body, docx.oxml.parse_xml(body))
    document.save(file)
    return file.getvalue()


def cpu_seconds(arguments, stdin):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    with stdin.open("rb") as source:
        command = [sys.executable, "-m", "lexicon", *map(str, arguments)]
        subprocess.run(command, stdin=source, capture_output=True, check=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def compare(command, name, data, folder):
    file, bare = folder / name, folder / "bare.txt"
    file.write_bytes(data)
    bare.write_text(Document(data, name).text, "utf-8")
    with_file = [*command, "--file", file, "-o", folder / f"new-{name}"]
    runs = [
        (cpu_seconds(with_file, bare), cpu_seconds(command, bare))
        for _ in range(2 if command[0] == "read" else 1)
    ]
    whole, text = map(min, zip(*runs))
    print(
        f"{' '.join(command):20} {name:10} {whole:6.2f} s; its {bare.stat().st_size / 1e6:.1f} MB "
        f"of text on standard input {text:6.2f} s; ratio {whole / text:.2f}",
        flush=True,
    )


if __name__ == "__main__":
    converts = sys.argv[1:] == ["convert"]
    commands = [["convert"]] if converts else [["read"], ["read", "--format", "gloss"]]
    with tempfile.TemporaryDirectory() as scratch:
        for name, write in (("a.html", html_file), ("a.docx", docx_file)):
            data = write(converts)
            for command in commands:
                compare(command, name, data, Path(scratch))
        if not converts:
            compare(["read"], "dense.html", dense_html_file(), Path(scratch))
