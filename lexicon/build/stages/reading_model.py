"""Learn the known words, the look of given names and the reading preferences from valid pairs."""

import math
from collections import Counter
from collections.abc import Iterator

import polars as pl

from lexicon.build.stages.characters import LISTED_KINDS
from lexicon.reading.alignment import align, drops_rieul
from lexicon.reading.features import Context
from lexicon.reading.model import (
    EVERYDAY,
    FIXED,
    GLOSSED_OFTEN,
    GLOSSED_ONCE,
    IN_DICTIONARY,
    Tables,
)
from lexicon.reading.reader import NEEDS_CONTEXT, Reader
from lexicon.reading.validation import STANDARD_KINDS
from lexicon.rules import rule_pairs
from lexicon.script.hangul import word_initial
from lexicon.script.hanja import HANJA
from lexicon.softmax import Choice, fit

_DICTIONARY_VOTES = 3
_TIE_BREAK = 0.25
_SLIP = 0.1  # a reading with less of the best one's evidence is a misreading: 音樂 음락
_ENDS = [part for size in (2, 3, 4) for part in (slice(size), slice(-size, None))]
_LONGEST_EXAMPLE = 9


def learn(tables: Tables, claims: pl.DataFrame) -> None:
    """Fill in the tables' words, name costs and weights."""
    votes = _votes(claims)
    first = votes.unique("hanja", keep="first", maintain_order=True)
    hanja, forms, standings = (first[name].to_list() for name in ("hanja", "form", "standing"))
    tables.words = dict(zip(hanja, zip(forms, standings)))
    disputed = votes.filter(pl.col("hanja").is_duplicated())
    for kind in LISTED_KINDS[:-1]:
        for word, said in rule_pairs("readings", kind):
            tables.words[tables.unify(word)] = (said, FIXED)
    tables.name_costs = _name_costs(tables)
    tables.weights = fit(_choices(tables, set(disputed["hanja"])))
    _settle(tables, disputed)


def add_words(tables: Tables, claims: pl.DataFrame) -> list[str]:
    """Make more words known without learning from them, and return those that are new."""
    rows = _votes(claims).unique("hanja", keep="first", maintain_order=True)
    rows = rows.select("hanja", "form", "standing")
    new = {word: (form, rank) for word, form, rank in rows.iter_rows() if word not in tables.words}
    tables.words.update(new)
    return list(new)


def _votes(claims: pl.DataFrame) -> pl.DataFrame:
    """Each all-Hanja word's standard readings, the best attested first."""
    glossed, listings, glosses = pl.col("glossed"), pl.col("listings"), pl.col("glosses")
    return (
        claims.lazy()
        .filter(pl.col("verdict").is_in(STANDARD_KINDS))
        .filter(pl.col("hanja").str.contains(f"^[{HANJA}]{{2,}}$"))
        .group_by("hanja", "form")
        .agg(listed=(~glossed).any(), glosses=(pl.col("count") * glossed).sum())
        .with_columns(listings=pl.col("listed").cast(pl.Int64))
        .with_columns(
            votes=listings * _DICTIONARY_VOTES + glosses,
            standing=pl.when((listings > 0) & (glosses > 1))
            .then(EVERYDAY)
            .when(listings > 0)
            .then(IN_DICTIONARY)
            .when(glosses > 1)
            .then(GLOSSED_OFTEN)
            .otherwise(GLOSSED_ONCE),
        )
        .sort("hanja", "votes", "form", descending=[False, True, False])
        .collect()
    )


def _name_costs(tables: Tables) -> dict[str, float]:
    """Glossed three-character words that start with a surname are nearly all personal names."""
    counts = Counter(
        char
        for word, (said, standing) in tables.words.items()
        if len(word) == 3 and standing < IN_DICTIONARY and tables.surnames.get(word[0]) == said[0]
        for char in word[1:]
    )
    total = counts.total() + 2000
    return {char: round(math.log(total / n), 2) for char, n in counts.items() if n > 2}


def _choices(tables: Tables, disputed: set[str]) -> Iterator[Choice]:
    """Every decision that reading a known word would take, were the word unknown."""
    plain, readings = Reader(tables).plain, tables.readings
    for word, (form, standing) in tables.words.items():
        if NEEDS_CONTEXT not in word.translate(plain) or len(word) > _LONGEST_EXAMPLE:
            continue
        if standing == FIXED or word in disputed:
            continue
        context = None
        for at, (char, syllable, how, base) in enumerate(align(tables, word, form)):
            if how not in ("regular", "initial"):
                continue
            if len(options := readings[char]) > 1:
                context = context or Context(tables, word)
                yield context.base_features(at, options), options.index(base)
            if at and word_initial(base) != base and not drops_rieul(word, at, base, form[at - 1]):
                context = context or Context(tables, word)
                yield [[], context.start_features(at, base, form[at - 1])], syllable != base


def _settle(tables: Tables, disputed: pl.DataFrame) -> None:
    """Choose among a word's attested readings, and keep a second that is more than a slip: 更新."""
    reader = Reader(tables)
    groups = disputed.group_by("hanja", maintain_order=True).agg("form", "votes", "standing")
    names = set(groups["hanja"])
    inside = Counter(
        (word[part], said[part])
        for word, (said, _) in tables.words.items()
        if len(word) > 2 and word not in names
        for part in _ENDS
        if word[part] in names and word[part] != word
    )
    settled = {}
    for word, forms, votes, standings in groups.iter_rows():
        steps = {form: align(tables, word, form) for form in (*forms, tables.words[word][0])}
        bases = {form: [step.base for step in steps[form]] for form in steps}
        guess = reader.guess(word, word, {})
        score = {}
        for form, n in zip(forms, votes):
            # A softening that no rule lists yields to the regular reading: 遼寧省 요녕성.
            unlisted = any(step.how == "customary" and step.base for step in steps[form])
            score[form] = (n + 0.5 * inside[word, form]) * (0.3 if unlisted else 1)
        if guess in score:
            score[guess] += _TIE_BREAK
        fixed = tables.words[word][1] == FIXED
        best = tables.words[word][0] if fixed else max(score, key=score.__getitem__)
        least = _DICTIONARY_VOTES if fixed else 1
        others = [
            form
            for form, n in zip(forms, votes)
            if n > least
            and bases[form] != bases[best]
            and score[form] >= _SLIP * max(score.values())
        ]
        slipped = not others and min(score.values()) < _SLIP * score.get(best, 0)
        firm = fixed or (slipped and max(standings) >= IN_DICTIONARY)
        settled[word] = ("|".join([best, *others]), FIXED if firm else max(standings))
    tables.words.update(settled)
