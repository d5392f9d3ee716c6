"""The JSON objects that the command line and the web API both give."""

from typing import TYPE_CHECKING, Any

from lexicon.api import Lexicon
from lexicon.db.results import Candidate
from lexicon.script.hanja import ANY_HANJA

if TYPE_CHECKING:
    from lexicon.convert.conversion import Conversion
    from lexicon.convert.spans import Span
    from lexicon.script.validation import Verdict

Shape = dict[str, Any]


def plain(value: Any) -> Any:
    """A result with its named tuples as dictionaries."""
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return list(map(plain, value)) if isinstance(value, list | tuple) else value


def candidate(one: Candidate) -> Shape:
    """A candidate with all that the store has on it."""
    return {
        "hanja": one.hanja,
        "count": one.count,
        "share": one.share,
        "sources": one.sources,
        "ranks": one.ranks,
        "verdict": one.verdict,
        "variants": one.variants,
        "meanings": [meaning._asdict() for meaning in one.meanings],
    }


def lookup(lex: Lexicon, word: str) -> Shape:
    """Hangul → its candidates; Hanja → its readings."""
    word = word.strip()
    rejected = [rejection._asdict() for rejection in lex.rejections(word)]
    if ANY_HANJA.search(word):
        readings = lex.readings(word)
        entries = filter(None, map(lex.lookup, readings))
        spelling = lex.unify(word)
        found = [(e.form, c) for e in entries for c in e.candidates if c.hanja == spelling]
        return {
            "hanja": word,
            "readings": readings,
            "entries": matches(found),
            "rejected": rejected,
        }
    entry = lex.lookup(word)
    return {
        "form": entry.form if entry else word,
        "candidates": list(map(candidate, entry.candidates)) if entry else [],
        "n_hanja": entry.n_hanja if entry else 0,
        "n_hangul": entry.n_hangul if entry else 0,
        "sino_prior": entry.sino_prior if entry else None,
        "rejected": rejected,
        "suggestion": None if entry else lex.suggest(word),
    }


def matches(found: list[tuple[str, Candidate]]) -> list[Shape]:
    """Candidates of several forms."""
    return [{"form": form, **candidate(one)} for form, one in found]


def search(lex: Lexicon, meaning: str) -> Shape:
    """The candidates that have this text in a meaning."""
    return {"meaning": meaning, "entries": matches(lex.search(meaning))}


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


FIGURES = {
    "forms": "Forms",
    "ambiguous_forms": "Ambiguous forms",
    "candidates": "Candidates",
    "rejected_pairs": "Rejected pairs",
    "tokens": "Mined tokens of two or more syllables",
    "ambiguous_share": "Share of tokens on ambiguous forms",
    "ambiguous_baseline": "Most-frequent-Hanja baseline on them",
    "hard_forms": "Hard words",
    "hard_share": "Share of tokens on hard words",
    "hard_baseline": "Most-frequent-Hanja baseline on those",
}
"""The titles of the figures in `Stats`."""
