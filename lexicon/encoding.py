"""Tell the encodings that Korean text is saved in apart."""

import codecs

from lexicon.errors import LexiconError

OPENING = 1 << 17
"""The bytes by which an encoding is judged."""

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp949")


def encoding_of(opening: bytes) -> str:
    """UTF-8, UTF-16 or CP949, judged by the first bytes."""
    import chardet

    guess = chardet.detect(
        opening,
        include_encodings=_ENCODINGS,
        no_match_encoding="utf-8",
        empty_input_encoding="utf-8",
    )
    return guess["encoding"] or "utf-8"


def codec_named(name: str) -> str:
    """Python's name for an encoding. What is called EUC-KR is in practice its superset, CP949."""
    try:
        "".encode(name)  # this also refuses codecs that are not for text, such as `zip`
    except (LookupError, ValueError) as error:
        raise LexiconError(f"Unknown encoding `{name}`. Try utf-8, cp949 or utf-16.") from error
    codec = codecs.lookup(name).name
    return "cp949" if codec == "euc_kr" else codec
