"""The JSON objects of entries and their candidates."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from lexicon.api.lexicon import Lexicon
from lexicon.db.entries import Candidate, Entry, Meaning, Sense, meanings_of
from lexicon.db.results import Era, Rejection
from lexicon.db.search import OFTEN
from lexicon.rules import stems
from lexicon.script.hanja import ANY_HANJA, expand_repeats, headword
from lexicon.script.parts_of_speech import LEVELS, PartOfSpeech
from lexicon.search.patterns import is_pattern
from lexicon.shapes.plain import Shape

_LEVEL_NAMES = {level: name for name, level in LEVELS.items()}
_RARE_SHARE = 0.03


def candidate(one: Candidate) -> Shape:
    """A candidate with all that the store has on it."""
    level, sources, collocations = _LEVEL_NAMES.get(one.level), one.sources, one.collocations
    senses, share = one.senses, one.share
    everyday = ((level or collocations) and not one.spelling_of) or "user:add" in sources
    return {
        "hanja": one.hanja,
        "candidate_id": one.candidate_id,
        "count": one.count,
        "share": share,
        "modern_count": one.modern_count,
        "historical_count": one.historical_count,
        "surveyed": one.surveyed,
        "rare": share < _RARE_SHARE and not everyday,
        "hun": one.hun,
        "collocations": collocations,
        "parts_of_speech": list(_flag_names(one.parts_of_speech)),
        "level": level,
        "senses": list(map(Sense._asdict, senses)),
        "spelling_of": one.spelling_of,
        "sources": sources,
        "ranks": one.ranks,
        "verdict": one.verdict,
        "variants": one.variants,
        "meanings": list(map(Meaning._asdict, meanings_of(senses))) if senses else [],
    }


@cache
def _flag_names(flags: PartOfSpeech) -> tuple[str, ...]:
    return tuple(str(flag.name).lower() for flag in flags)


def lookup(lex: Lexicon, word: str, era: Era = "modern", limit: int = 50) -> Shape:
    """Hangul → its candidates; Hanja → its readings; a pattern → what fits it."""
    return next(lookups(lex, [word], era, limit))


def lookups(lex: Lexicon, words: Sequence[str], era: Era, limit: int) -> Iterator[Shape]:
    """`lookup` for each word. The forms among them are fetched together, and answered once."""
    counts = Counter(words)
    bare = {word: _without_punctuation(word.strip()) for word in counts if not is_pattern(word)}
    forms = [form for form in bare.values() if not ANY_HANJA.search(form)]
    entries = dict(zip(forms, lex.entries(forms, era)))
    in_rejected = {name for pair in lex.rejections(forms) for name in (pair.form, pair.hanja)}

    def answer(word: str) -> Shape:
        if word not in bare:
            return _pattern(lex, word, era, limit)
        if (word := bare[word]) not in entries:
            return _spelling(lex, word, era)
        rejected = lex.rejections(word) if headword(word) in in_rejected else ()
        return _form(lex, word, era, entries[word], rejected)

    remembered = cache(answer)
    return (remembered(word) if counts[word] > 1 else answer(word) for word in words)


def _pattern(lex: Lexicon, pattern: str, era: Era, limit: int) -> Shape:
    found = lex.match(pattern, limit + 1, era)
    entries = matches(found[:limit])
    return {"pattern": pattern.strip(), "entries": entries, "more": len(found) > limit}


def _without_punctuation(word: str) -> str:
    """A word copied from a sentence brings its marks along: “공사”, 공사."""
    if word.isalpha():
        return word
    marks = {char for char in word if unicodedata.category(char)[0] in "PSZ"}
    return word.strip("".join(marks)) or word


def _form(
    lex: Lexicon, word: str, era: Era, entry: Entry | None, rejected: Iterable[Rejection]
) -> Shape:
    native = entry.native_senses if entry else [s for s in lex.senses(word) if not s.hanja]
    candidates = list(map(candidate, entry.candidates)) if entry else []
    if native:
        for shape in candidates:
            shape["rare"] |= not _is_in_use(shape)
    elif candidates:
        candidates[0]["rare"] = False  # a syllable's hundred characters may all be unlikely
    return {
        "form": entry.form if entry else word,
        "form_id": entry.form_id if entry else None,
        "era": era,
        "candidates": candidates,
        "native_senses": list(map(Sense._asdict, native)),
        "n_hanja": entry.n_hanja if entry else 0,
        "n_hangul": entry.n_hangul if entry else 0,
        "sino_prior": entry.sino_prior if entry else None,
        "modern_hangul": entry.modern_hangul if entry else None,
        "rejected": list(map(Rejection._asdict, rejected)),
        "suggestion": None if entry or native else lex.suggest(word, native=True),
    }


def _is_in_use(shape: Shape) -> bool:
    """Whether it is a word in its own right, and not a name that sounds like 강아지: 姜阿知."""
    by_user = any(source.startswith("user:") for source in shape["sources"])
    often = max(shape["modern_count"], shape["historical_count"]) >= OFTEN
    return bool(shape["senses"] or shape["surveyed"] or by_user or often)


def _spelling(lex: Lexicon, word: str, era: Era) -> Shape:
    """A spelling with particles after it is answered with its stem's entries: 發展을."""
    found, suggestion = _spelt(lex, word, era), None
    if not found:
        for stem in stems(headword(word)):
            if found := _spelt(lex, stem, era):
                suggestion = stem
                break
    return {
        "hanja": word,
        "readings": lex.readings(word),
        "entries": matches(found),
        "rejected": list(map(Rejection._asdict, lex.rejections(word))),
        "suggestion": suggestion,
    }


def _spelt(lex: Lexicon, word: str, era: Era) -> list[tuple[str, Candidate]]:
    """The candidates with this spelling, under each of its readings."""
    spelling = lex.unify(expand_repeats(headword(word)))
    entries = filter(None, (lex.lookup(form, era) for form in lex.readings(word)))
    return [(e.form, one) for e in entries for one in e.candidates if one.hanja == spelling]


def matches(found: list[tuple[str, Candidate]]) -> list[Shape]:
    """Candidates of several forms."""
    return [{"form": form, **candidate(one)} for form, one in found]


def search(lex: Lexicon, meaning: str, limit: int = 50, **options: Any) -> Shape:
    """The candidates that have this meaning. The options are those of `Lexicon.search`."""
    return {"meaning": meaning, "entries": matches(lex.search(meaning, limit, **options))}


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
