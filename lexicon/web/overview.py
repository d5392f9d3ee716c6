"""What the page's screen of the build shows."""

from lexicon.api.lexicon import Lexicon
from lexicon.shapes.plain import Shape, plain

_PAIR = ("pair", "pairs")
_ENTRY = ("entry", "entries")
_DOCUMENT = ("document", "documents")
_CHARACTER_FACT = ("field", "fields")
_UNITS_READ = {
    "unihan": _CHARACTER_FACT,
    "libhangul": _ENTRY,
    "kaikki": _ENTRY,
    "nikl": _ENTRY,
    "kowiktionary": ("page", "pages"),
    "pairs": ("row", "rows"),
    "parallel": ("sentence", "sentences"),
}
"""What a kind of source counts as read. The others are corpora, which count documents."""


def public_stats(lex: Lexicon) -> Shape:
    """The store's figures. A path on the server is no visitor's business, so none is in them."""
    figures: Shape = plain(lex.stats())
    for source in figures["sources"]:
        del source["location"]
    return figures


def overview(lex: Lexicon) -> Shape:
    """The figures, with units for the sources' counts, and the hard words."""
    figures = public_stats(lex)
    for source in figures["sources"]:
        source["read_unit"] = _UNITS_READ.get(source["kind"], _DOCUMENT)
        source["kept_unit"] = _CHARACTER_FACT if source["kind"] == "unihan" else _PAIR
    return figures | {"hard_words": _hard_words(lex)}


def _hard_words(lex: Lexicon) -> list[Shape]:
    """Each with the first candidate of its entry, so that the list and the entry agree."""
    entries = (lex.lookup(word.form, era="historical") for word in lex.hard_words())
    return [
        {"form": entry.form, "hanja": entry.candidates[0].hanja, "share": entry.candidates[0].share}
        for entry in entries
        if entry and entry.candidates
    ]
