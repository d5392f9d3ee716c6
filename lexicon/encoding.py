"""Tell the encodings that Korean text is saved in apart."""

import chardet

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp949")


def encoding_of(opening: bytes) -> str:
    """UTF-8, UTF-16 or CP949, judged by the first bytes."""
    guess = chardet.detect(
        opening,
        include_encodings=_ENCODINGS,
        no_match_encoding="utf-8",
        empty_input_encoding="utf-8",
    )
    return guess["encoding"] or "utf-8"
