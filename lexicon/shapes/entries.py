"""The JSON objects of entries and their candidates."""

import unicodedata

from lexicon.api.lexicon import Lexicon
from lexicon.db.results import Candidate
from lexicon.rules import stems
from lexicon.script.hanja import ANY_HANJA, expand_repeats, headword
from lexicon.search.patterns import is_pattern
from lexicon.shapes.plain import Shape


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


def lookup(lex: Lexicon, word: str, limit: int = 50) -> Shape:
    """Hangul → its candidates; Hanja → its readings; a pattern → what fits it."""
    if is_pattern(word):
        found = lex.match(word, limit + 1)
        return {
            "pattern": word.strip(),
            "entries": matches(found[:limit]),
            "more": len(found) > limit,
        }
    word = _without_punctuation(word.strip())
    return _spelling(lex, word) if ANY_HANJA.search(word) else _form(lex, word)


def _without_punctuation(word: str) -> str:
    """A word copied from a sentence brings its marks along: “공사”, 공사."""
    if word.isalpha():
        return word
    marks = {char for char in word if unicodedata.category(char)[0] in "PSZ"}
    return word.strip("".join(marks)) or word


def _form(lex: Lexicon, word: str) -> Shape:
    entry = lex.lookup(word)
    return {
        "form": entry.form if entry else word,
        "candidates": list(map(candidate, entry.candidates)) if entry else [],
        "n_hanja": entry.n_hanja if entry else 0,
        "n_hangul": entry.n_hangul if entry else 0,
        "sino_prior": entry.sino_prior if entry else None,
        "rejected": [rejection._asdict() for rejection in lex.rejections(word)],
        "suggestion": None if entry else lex.suggest(word),
    }


def _spelling(lex: Lexicon, word: str) -> Shape:
    """A spelling with particles after it is answered with its stem's entries: 發展을."""
    found, suggestion = _spelt(lex, word), None
    if not found:
        for stem in stems(headword(word)):
            if found := _spelt(lex, stem):
                suggestion = stem
                break
    return {
        "hanja": word,
        "readings": lex.readings(word),
        "entries": matches(found),
        "rejected": [rejection._asdict() for rejection in lex.rejections(word)],
        "suggestion": suggestion,
    }


def _spelt(lex: Lexicon, word: str) -> list[tuple[str, Candidate]]:
    """The candidates with this spelling, under each of its readings."""
    spelling = lex.unify(expand_repeats(headword(word)))
    entries = filter(None, map(lex.lookup, lex.readings(word)))
    return [(e.form, one) for e in entries for one in e.candidates if one.hanja == spelling]


def matches(found: list[tuple[str, Candidate]]) -> list[Shape]:
    """Candidates of several forms."""
    return [{"form": form, **candidate(one)} for form, one in found]


def search(lex: Lexicon, meaning: str, limit: int = 50) -> Shape:
    """The candidates that have this text in a meaning."""
    return {"meaning": meaning, "entries": matches(lex.search(meaning, limit))}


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
