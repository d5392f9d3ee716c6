"""The JSON objects of read, unified and converted text."""

from typing import TYPE_CHECKING, Any

from lexicon.api.lexicon import Lexicon
from lexicon.shapes.plain import Shape

if TYPE_CHECKING:
    from lexicon.convert.conversion import Conversion
    from lexicon.convert.spans import Span
    from lexicon.documents.read_text import Reading
    from lexicon.reading.validation import Verdict


def read(lex: Lexicon, text: str, **options: Any) -> Shape:
    """The `reading` of a text, with the options of `Lexicon.read_many`."""
    return reading(lex, next(lex.read_many([text], **options)))


def reading(lex: Lexicon, one: "Reading") -> Shape:
    """`unknown` lists the characters that have no reading. The spans are structs."""
    output = one.output
    return {"text": one.text, "output": output, "unknown": lex.unknown(output), "spans": one.spans}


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
