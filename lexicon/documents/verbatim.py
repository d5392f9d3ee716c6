"""The links, mail addresses, file names and template fields that any edit would break."""

import re

_EXTENSIONS = (
    "hwpx? hwt do[ct][xm]? xls[xm]? pp[st]x? od[tsp] rtf pdf epub txt md [ct]sv jsonl? xml x?html? "
    "css js py srt smi vtt zip 7z rar tar gz egg alz exe apk "
    "jpe?g png gif bmp tiff? svg webp heic psd mp[34] m4a wav flac avi mkv mov wmv webm"
).split()
_DOMAINS = "com net org edu gov io kr jp cn tw".split()

# Every branch starts with a literal, so that text with none of them is passed over quickly.
_MARK = re.compile(
    r":(?P<link>//|\\(?<=[A-Za-z]:\\))"
    r"|\{(?P<field>\{[^{}\n]*\}\}|%[^{}\n]*%\})"  # {{성명}}, {% include 머리말 %}
    r"|@(?P<mail>[\w-]+(?:\.[\w-]+)*\.(?:[A-Za-z]+|한국))"
    r"|\.(?:(?P<host>(?<=www\.)(?=\w))"
    rf"|(?P<domain>{'|'.join(_DOMAINS)})(?![A-Za-z])(?!\.[A-Za-z])"
    rf"|(?P<file>(?i:{'|'.join(_EXTENSIONS)}))(?![A-Za-z]))"
)
_NEVER_INSIDE = r"\s<>\"“”‘’「」『』《》〈〉【】（）。、，\ufffc"
_PLAIN = rf"[^{_NEVER_INSIDE}()\[\]]"
# Brackets belong to it only in pairs: /wiki/政府_(行政), 報告書(最終).hwp.
_REST_OF_LINK = re.compile(rf"(?:{_PLAIN}+|\({_PLAIN}*\)|\[{_PLAIN}*\])*")
# These are matched against reversed text, so that the search starts at the mark.
_SCHEME = re.compile(r"[A-Za-z]*")
_MAILBOX = re.compile(r"[\w.+-]*")
_FILE_NAME = re.compile(rf"(?:[^{_NEVER_INSIDE}()\[\]':,]+|\){_PLAIN}*\(|\]{_PLAIN}*\[)*")
_BEFORE = {
    "link": _SCHEME,
    "host": _SCHEME,
    "mail": _MAILBOX,
    "domain": _MAILBOX,
    "file": _FILE_NAME,
}
_LONGEST_NAME = 255  # as on most file systems


def verbatim_ranges(text: str) -> list[tuple[int, int]]:
    """The start and end of each, in order and without overlap."""
    ranges: list[tuple[int, int]] = []
    end = 0
    while mark := _MARK.search(text, end):
        kind = str(mark.lastgroup)
        before = text[max(end, mark.start() - _LONGEST_NAME) : mark.start()]
        start = mark.start() - (_length(_BEFORE[kind], before[::-1], 0) if kind in _BEFORE else 0)
        end = mark.end()
        if kind in ("link", "host") or (kind == "domain" and text.startswith("/", end)):
            end += _length(_REST_OF_LINK, text, end)
        ranges.append((start, end))
    return ranges


def _length(pattern: re.Pattern[str], text: str, at: int) -> int:
    match = pattern.match(text, at)
    return match.end() - at if match else 0
