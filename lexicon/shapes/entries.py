"""The JSON objects of entries and their candidates."""

from typing import TYPE_CHECKING

from lexicon.api.lexicon import Lexicon
from lexicon.db.results import Candidate
from lexicon.script.hanja import ANY_HANJA
from lexicon.shapes.plain import Shape

if TYPE_CHECKING:
    pass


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
