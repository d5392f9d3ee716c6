"""Edits, which both directions return, and the three ways to write them into plain text."""

from collections.abc import Callable, Iterable
from html import escape

from lexicon.script.hanja import ANY_HANJA
from lexicon.script.replacements import Edit, applied

__all__ = ["Edit", "applied", "gloss_of", "glossed", "hanja_and_hangul", "ruby", "ruby_of"]


def hanja_and_hangul(written: str, replacement: str) -> tuple[str, str]:
    """The two sides of an edit, whichever way it goes."""
    return (written, replacement) if ANY_HANJA.search(written) else (replacement, written)


def gloss_of(hanja: str, hangul: str) -> str:
    """정부(政府)."""
    return f"{hangul}({hanja})"


def ruby_of(hanja: str, hangul: str) -> str:
    """HTML, with the Hangul over the Hanja. Both must be escaped already."""
    return f"<ruby>{hanja}<rp>(</rp><rt>{hangul}</rt><rp>)</rp></ruby>"


def glossed(text: str, edits: Iterable[Edit], bare: Iterable[Edit] = ()) -> str:
    """The text with each edit as a gloss: 정부(政府)는. The `bare` edits are simply made."""
    return _annotated(text, edits, bare, gloss_of, str)


def ruby(text: str, edits: Iterable[Edit], bare: Iterable[Edit] = ()) -> str:
    """The text as HTML, with each edit as ruby. The `bare` edits are simply made."""
    return _annotated(text, edits, bare, ruby_of, escape)


def _annotated(
    text: str,
    edits: Iterable[Edit],
    bare: Iterable[Edit],
    annotate: Callable[[str, str], str],
    escaped: Callable[[str], str],
) -> str:
    words = [(start, end, escaped(replacement)) for start, end, replacement in bare]
    for start, end, replacement in edits:
        hanja, hangul = hanja_and_hangul(text[start:end], replacement)
        words.append((start, end, annotate(escaped(hanja), escaped(hangul))))
    parts: list[str] = []
    done = 0
    for start, end, word in sorted(words):
        parts += (escaped(text[done:start]), word)
        done = end
    return "".join(parts) + escaped(text[done:])
