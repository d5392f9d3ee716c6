"""Unihan: the characters' Korean readings and their variant links."""

import re
from collections.abc import Iterator

from lexicon.sources.io.files import InputFile
from lexicon.sources.records import CharacterReading, Link, Record

_LINKS = ("kZVariant", "kSemanticVariant", "kTraditionalVariant", "kCompatibilityVariant")
_CODE = re.compile(r"U\+([0-9A-F]{4,5})\b")


def read(file: InputFile) -> Iterator[Record]:
    """Properties have moved between Unihan's files, so they are picked by name."""
    for number, line in file.lines():
        if line.startswith("# Unicode") and (version := re.search(r"\d+\.\d+\.\d+", line)):
            file.report.version = version[0]
        if ("\tkHangul\t" not in line and "Variant\t" not in line) or line.startswith("#"):
            continue
        fields = line.strip().split("\t")
        if len(fields) != 3 or not (code := _CODE.fullmatch(fields[0])):
            file.report.read += 1
            file.malformed(number, "expected U+XXXX, a property and a value, parted by tabs")
            continue
        char, name, value = chr(int(code[1], 16)), fields[1], fields[2]
        if name == "kHangul":
            file.report.read += 1
            for item in value.split():
                syllable, _, flags = item.partition(":")
                yield CharacterReading(char, syllable, flags)
        elif name in _LINKS:
            file.report.read += 1
            for other in _CODE.findall(value):
                yield Link(char, chr(int(other, 16)), name)
