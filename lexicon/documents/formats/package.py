"""The zip of XML that DOCX and HWPX both are."""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from html import escape
from io import BytesIO
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from lexicon.documents.prose import BREAK, Prose
from lexicon.errors import SourceError

_MOST_MEMBERS = 20_000
_QUICK_DEFLATE = 1  # three times as fast as the usual level, for a file a fifth larger
_ATTRIBUTES = r"""(?:\s(?:[^>"'/]+|"[^"]*"|'[^']*')*+)?"""
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
ENCRYPTED = "it is encrypted. Open it, remove its password and save it again"
DAMAGED = "Open it in its word processor and save it again, or get another copy"


def refuse_binary(data: bytes) -> None:
    """Name the word-processor files that are no zip, whatever their extension says."""
    compound = data.startswith(_COMPOUND_FILE)
    if data.startswith(b"HWP Document File") or (compound and b"HWP Document File" in data):
        raise SourceError("it is a binary HWP file. In 한글, save it as HWPX (다른 이름으로 저장)")
    if compound and "EncryptedPackage".encode("utf-16-le") in data:
        raise SourceError(ENCRYPTED)
    if compound:
        raise SourceError("it is an old binary or encrypted file. Save it as DOCX or HWPX")


@contextmanager
def _unzipping() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError) as error:
        raise SourceError(f"it is damaged ({error}). {DAMAGED}") from error


def tokens(pattern: str, source: str, usual_prefix: str, prefix: str) -> Iterator[re.Match[str]]:
    """The matches in well-formed XML. In the pattern, `…` stands for a tag's attributes.

    A namespace may have any prefix, so the pattern's usual one is swapped for the member's own.
    """
    pattern = pattern.replace(usual_prefix, re.escape(prefix)).replace("…", _ATTRIBUTES)
    return re.finditer(pattern, source, re.DOTALL | re.VERBOSE)


class PackageProse(Prose):
    """The prose of some members, one after another."""

    def __init__(self, data: bytes, limit: int) -> None:
        super().__init__()
        self._members: dict[str, slice] = {}
        with _unzipping():
            self._zip = ZipFile(BytesIO(data))
        members = self._zip.infolist()
        if any(member.flag_bits & 1 for member in members):
            raise SourceError(ENCRYPTED)
        # A member cannot unpack past the size that it declares: `zipfile` stops there.
        if sum(member.file_size for member in members) > limit or len(members) > _MOST_MEMBERS:
            raise SourceError(
                f"it unpacks to more than the limit of {limit >> 20} MiB or {_MOST_MEMBERS:,} "
                "members. Split it, or compress its pictures"
            )
        self.names = self._zip.namelist()

    def _content(self, name: str) -> bytes:
        with _unzipping(), self._zip.open(name) as member:
            return member.read(self._zip.getinfo(name).file_size)

    def xml(self, name: str) -> str:
        """A member that is well-formed, so that every `<` outside a comment starts a tag."""

        def refuse_entities(*_: object) -> None:
            raise expat.ExpatError("it declares a document type")

        if name not in self.names:
            raise SourceError(f"it is damaged, or of another format: it has no {name}. {DAMAGED}")
        content = self._content(name)
        parser = expat.ParserCreate()
        parser.StartDoctypeDeclHandler = refuse_entities
        try:
            parser.Parse(content, True)
            return content.decode()
        except (expat.ExpatError, LookupError, ValueError) as error:
            raise SourceError(f"it is damaged ({name}: {error}). {DAMAGED}") from error

    def add_member(self, name: str) -> None:
        """Add the prose of a member."""
        first = len(self.sources)
        self.add_xml(self.xml(name))
        self.add_markup("", BREAK)
        self._members[name] = slice(first, len(self.sources))

    def add_xml(self, source: str) -> None:
        """Add the whole of a member's source, as markup and prose."""
        raise NotImplementedError

    def escape(self, text: str) -> str:
        return escape(text, quote=False)

    def packed(self, written: list[str]) -> bytes:
        """The zip with these parts. Its members keep their order, dates and compression."""
        buffer = BytesIO()
        with ZipFile(buffer, "w") as new:
            new.comment = self._zip.comment
            for name in dict.fromkeys(self.names):
                parts = self._members.get(name)
                content = "".join(written[parts]).encode() if parts else self._content(name)
                new.writestr(copy(self._zip.getinfo(name)), content, compresslevel=_QUICK_DEFLATE)
        return buffer.getvalue()
