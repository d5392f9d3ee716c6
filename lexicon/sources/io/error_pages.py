"""Tell a download from the error page that a server or a proxy sent in its place."""

import re
from pathlib import PurePath

OPENING_BYTES = 4096

GZIP_SIGNATURE = b"\x1f\x8b"
_SIGNATURES = {
    ".gz": GZIP_SIGNATURE,
    ".bz2": b"BZh",
    ".xz": b"\xfd7zXZ",
    ".zip": b"PK",
    ".xlsx": b"PK",
    ".parquet": b"PAR1",
}
_PROLOGUE = re.compile(rb"(?:\xef\xbb\xbf|\s|<\?.*?\?>|<!--.*?(?:-->|\Z))*+", re.S)
_PAGE = re.compile(
    rb"<(?:!doctype\s+html|html|head|body|title|meta|script|style|link|center|div|h[1-6]|error)\b"
    rb'|\{\s*"(?:error|errors|detail)"',
    re.I,
)
_KOREAN_IN_ASCII = re.compile(rb"\\u|U\+|&#")


def is_error_page(name: str, opening: bytes, labelled_html: bool) -> bool:
    """Judged by the file's name, its first `OPENING_BYTES` and the server's `Content-Type`."""
    suffix = PurePath(name.lower()).suffix
    if suffix in _SIGNATURES:
        return not opening.startswith(_SIGNATURES[suffix])
    content = _PROLOGUE.sub(b"", opening, count=1)
    if _PAGE.match(content):
        return True
    # Some servers label everything as HTML, so the label alone settles nothing.
    is_markup = re.search(rb"</(?:html|body|head|p|div|a|b|span)>|<br\b", opening, re.I)
    if labelled_html and is_markup and suffix != ".xml" and not content.startswith((b"{", b"[")):
        return True
    is_whole = len(opening) < OPENING_BYTES  # and with no Korean in it: "Service Unavailable"
    return is_whole and opening.isascii() and not _KOREAN_IN_ASCII.search(opening)
