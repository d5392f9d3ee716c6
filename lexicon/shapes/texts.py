"""The JSON objects of read, unified and converted text."""

from typing import TYPE_CHECKING

from lexicon.api.lexicon import Lexicon
from lexicon.script.hanja import ANY_HANJA
from lexicon.shapes.plain import Shape

if TYPE_CHECKING:
    from lexicon.convert.conversion import Conversion
    from lexicon.convert.spans import Span
    from lexicon.reading.validation import Verdict


def read(lex: Lexicon, text: str) -> Shape:
    """`unknown` lists the characters that have no reading."""
    output = lex.read(text)
    return {"text": text, "output": output, "unknown": sorted(set(ANY_HANJA.findall(output)))}


def unify(lex: Lexicon, text: str) -> Shape:
    """The text in standard characters."""
    return {"text": text, "output": lex.unify(text)}


def verdict(one: "Verdict") -> Shape:
    """A verdict with its alignment."""
    return {**one._asdict(), "alignment": [step._asdict() for step in one.alignment]}


def spans(text: str, found: list["Span"]) -> Shape:
    """Its spans are structs, which msgspec encodes."""
    return {"text": text, "spans": found}


def conversion(one: "Conversion") -> Shape:
    """Its spans are structs, which msgspec encodes."""
    return {"text": one.text, "output": one.output, "spans": one.spans}
