"""Answer whatever is typed in the one box: a word, a pattern, Hanja, a sentence or a meaning."""

import unicodedata

from msgspec import Struct

from lexicon.api.lexicon import Lexicon
from lexicon.db.results import Era
from lexicon.errors import LexiconError
from lexicon.script.hangul import ANY_HANGUL
from lexicon.script.hanja import ANY_HANJA, HANJA_RUN
from lexicon.search.patterns import is_pattern
from lexicon.shapes import entry_shapes, text_shapes
from lexicon.shapes.plain import Shape
from lexicon.web.spellings import hun_of

LONGEST_QUERY = 20_000
_LONGEST_WORD = 64
"""Anything longer is taken for running text alone."""
_MOST_WORDS = 100
"""Of a sentence, that are listed for looking up."""


class Query(Struct):
    """What is in the box, and the era whose ranking is wanted."""

    query: str
    era: Era = "modern"


def complete(lex: Lexicon, asked: Query) -> Shape:
    """The commonest forms that go on from what is typed."""
    prefix = asked.query.strip()
    forms = lex.complete(prefix, era=asked.era) if prefix.isalpha() else []
    return {"forms": [form for form in forms if form != prefix]}


def search(lex: Lexicon, asked: Query) -> Shape:
    """One of `entry`, `spelling`, `pattern` and `sentence`, if any, and the `meanings` found."""
    query = asked.query.strip()
    if len(query) > LONGEST_QUERY:
        raise LexiconError(
            f"The box takes {LONGEST_QUERY:,} characters, and this text has {len(query):,}. "
            "Paste it in Convert."
        )
    answer: Shape = {"query": query, "era": asked.era, "meanings": [], "rejected": []}
    is_short = len(query) <= _LONGEST_WORD
    if is_short and is_pattern(query) and len(query.split()) == 1:  # 어디 가니? is a question
        return answer | {"pattern": entry_shapes.lookup(lex, query, era=asked.era)}
    found = _word(lex, query.rstrip("?"), asked.era) if is_short else {}
    if is_short and not ANY_HANJA.search(query):
        answer["meanings"] = entry_shapes.search(lex, query)["entries"]
    if "entry" not in found and "spelling" not in found:
        found["sentence"] = _sentence(lex, query)
    return answer | found


def _word(lex: Lexicon, word: str, era: Era) -> Shape:
    shape = entry_shapes.lookup(lex, word, era=era)
    if "pattern" in shape:
        return {}
    found = {"rejected": shape["rejected"]}
    if shape["suggestion"]:
        found["stem_of"] = word
        shape = entry_shapes.lookup(lex, shape["suggestion"], era=era)
    if "form" in shape:
        is_known = shape["candidates"] or shape["native_senses"]
        return found | {"entry": shape} if is_known else found
    if shape["entries"] or (shape["readings"] and HANJA_RUN.fullmatch(shape["hanja"])):
        return found | {"spelling": shape | {"characters": _characters(lex, shape)}}
    return found


def _characters(lex: Lexicon, spelling: Shape) -> list[Shape]:
    """Each character with its 훈음, or else with its reading."""
    if spelling["entries"]:
        first = spelling["entries"][0]
        return [{"hanja": hanja, "hun": hun} for hanja, hun in zip(first["hanja"], first["hun"])]
    hanja = spelling["hanja"]
    return [
        {"hanja": one, "hun": hun} for one, hun in zip(hanja, hun_of(lex, hanja, lex.read(hanja)))
    ]


def _sentence(lex: Lexicon, text: str) -> Shape | None:
    """Text with Hanja is read, and Hangul is converted."""
    if ANY_HANJA.search(text):
        shape = text_shapes.read(lex, text)
    elif ANY_HANGUL.search(unicodedata.normalize("NFC", text)):
        shape = text_shapes.conversion(lex.convert(text)) | {"unknown": []}
        if not shape["spans"] and len(text.split()) == 1:
            return None
    else:
        return None
    pairs = list(dict.fromkeys((span.hanja, span.form) for span in shape["spans"]))
    words = [{"hanja": hanja, "form": form} for hanja, form in pairs[:_MOST_WORDS]]
    return {"output": shape["output"], "unknown": shape["unknown"], "words": words}
