"""Learn the known words, the look of given names and the reading preferences from valid pairs."""

import math
from collections import Counter
from collections.abc import Iterator

import polars as pl

from lexicon.build.stages.attested_pairs import (
    attest,
    list_irregular_words,
    list_mixed_words,
    list_transcriptions,
)
from lexicon.reading.alignment import align, drops_rieul
from lexicon.reading.cues import Context
from lexicon.reading.model import (
    EVERYDAY,
    FIXED,
    GLOSSED_OFTEN,
    GLOSSED_ONCE,
    IN_DICTIONARY,
    ReadingModel,
)
from lexicon.reading.runs import NEEDS_CONTEXT, RunReader
from lexicon.reading.validation import STANDARD_KINDS
from lexicon.rules import rule_pairs
from lexicon.script.hangul import same_sounds, word_initial
from lexicon.script.hanja import HANJA
from lexicon.softmax import Example, fit

# A gloss is one vote for a reading.
_DICTIONARY_VOTES = 3
_NATIONAL_VOTES = 20
_VOTES_IN_LONGER_WORD = 0.5
_VOTES_OF_MODEL = 0.25  # only breaks a tie
_DOUBTFUL = 0.3  # what each vote for a doubtful reading is worth
_SLIP = 0.1  # a reading with less of the best one's votes is a misreading: 音樂 음락

_ENDS = [part for size in (2, 3, 4) for part in (slice(size), slice(-size, None))]
_LONGEST_EXAMPLE = 9
_UNSEEN_NAME_CHARACTERS = 2000  # smooths the costs when few names are known
_ALL_HANJA = pl.col("hanja").str.contains(f"^[{HANJA}]{{2,}}$")


def learn(model: ReadingModel, claims: pl.DataFrame) -> None:
    """Fill in all that the model knows of words, from claims that are aligned."""
    list_irregular_words(model, claims)
    votes = _votes(claims)
    model.words = _best_readings(votes)
    for kind in ("saisiot", "customary"):
        for word, reading in rule_pairs("readings", kind):
            model.words[model.unify(word)] = (reading, FIXED)
    disputed = votes.filter(pl.col("hanja").is_duplicated())
    # Where one reading has a national dictionary and the others have none, it is sure enough.
    sure = disputed.filter(pl.col("national").sum().over("hanja") == 1)["hanja"]
    model.name_costs = _name_costs(model)
    model.weights = fit(_examples(model, set(disputed["hanja"]) - set(sure)))
    _settle(model, disputed)
    attest(model, claims)
    list_mixed_words(model, claims)
    list_transcriptions(model, claims)


def add_words(model: ReadingModel, claims: pl.DataFrame) -> None:
    """Make more words known without learning from them."""
    best = _best_readings(_votes(claims))
    new = {word: known for word, known in best.items() if word not in model.words}
    model.words.update(new)
    attest(model, claims)
    list_mixed_words(model, claims)


def _votes(claims: pl.DataFrame) -> pl.DataFrame:
    """Each all-Hanja word's standard readings, the best attested first."""
    listed, national, glosses = pl.col("listed"), pl.col("national"), pl.col("glosses")
    return (
        claims.lazy()
        .filter(pl.col("verdict").is_in(STANDARD_KINDS), _ALL_HANJA)
        .group_by("hanja", "form")
        .agg(
            national.any(),
            listed=(~pl.col("glossed")).any(),
            glosses=(pl.col("count") * pl.col("glossed")).sum(),
        )
        .with_columns(
            votes=national * _NATIONAL_VOTES + listed * _DICTIONARY_VOTES + glosses,
            attestation=pl.when(listed & (glosses > 1))
            .then(EVERYDAY)
            .when(listed)
            .then(IN_DICTIONARY)
            .when(glosses > 1)
            .then(GLOSSED_OFTEN)
            .otherwise(GLOSSED_ONCE),
        )
        .sort("hanja", "votes", "form", descending=[False, True, False])
        .collect()
    )


def _best_readings(votes: pl.DataFrame) -> dict[str, tuple[str, int]]:
    best = votes.unique("hanja", keep="first", maintain_order=True)
    words, forms, attestations = (best[name].to_list() for name in ("hanja", "form", "attestation"))
    return dict(zip(words, zip(forms, attestations)))


def _name_costs(model: ReadingModel) -> dict[str, float]:
    """Glossed three-character words that start with a surname are nearly all personal names."""
    counts = Counter(
        char
        for word, (reading, attestation) in model.words.items()
        if len(word) == 3
        and attestation < IN_DICTIONARY
        and model.surnames.get(word[0]) == reading[0]
        for char in word[1:]
    )
    total = counts.total() + _UNSEEN_NAME_CHARACTERS
    return {char: round(math.log(total / uses), 2) for char, uses in counts.items() if uses > 2}


def _examples(model: ReadingModel, disputed: set[str]) -> Iterator[Example]:
    """Every decision that reading a known word would take, were the word unknown."""
    plain, readings = RunReader(model).plain, model.readings
    for word, (form, attestation) in model.words.items():
        if NEEDS_CONTEXT not in word.translate(plain) or len(word) > _LONGEST_EXAMPLE:
            continue
        if attestation == FIXED or word in disputed:
            continue
        context = None
        for at, (char, syllable, how, base) in enumerate(align(model, word, form)):
            if how not in ("regular", "initial"):
                continue
            if len(options := readings[char]) > 1:
                context = context or Context(model, word)
                yield context.base_features(at, options), options.index(base)
            if at and word_initial(base) != base and not drops_rieul(word, at, base, form[at - 1]):
                context = context or Context(model, word)
                yield [[], context.start_features(at, base, form[at - 1])], syllable != base


def _settle(model: ReadingModel, disputed: pl.DataFrame) -> None:
    """Choose among a word's attested readings, and keep a second that is more than a slip: 更新."""
    reader = RunReader(model)
    groups = disputed.group_by("hanja", maintain_order=True).agg("form", "votes", "attestation")
    words = set(groups["hanja"])
    in_longer_words = Counter(
        (word[part], reading[part])
        for word, (reading, _) in model.words.items()
        if len(word) > 2 and word not in words
        for part in _ENDS
        if word[part] in words and word[part] != word
    )
    settled = {}
    for word, forms, votes, attestations in groups.iter_rows():
        guess = reader.guess(word, word, {})
        listed = [form for form, level in zip(forms, attestations) if level >= IN_DICTIONARY]
        scores = {
            form: (count + _VOTES_IN_LONGER_WORD * in_longer_words[word, form])
            * (_DOUBTFUL if _is_doubtful(model, word, form, listed) else 1)
            + _VOTES_OF_MODEL * (form == guess)
            for form, count in zip(forms, votes)
        }
        fixed = model.words[word][1] == FIXED
        best = model.words[word][0] if fixed else max(scores, key=scores.__getitem__)
        enough = _SLIP * max(scores.values())
        others = [
            form
            for form, count in zip(forms, votes)
            if count > (_DICTIONARY_VOTES if fixed else 1)
            and (scores[form] >= enough or count >= _NATIONAL_VOTES)
            and _bases(model, word, form) != _bases(model, word, best)
        ]
        settled[word] = ("|".join([best, *others]), FIXED if fixed else max(attestations))
    model.words.update(settled)


def _bases(model: ReadingModel, word: str, form: str) -> list[str]:
    return [step.base for step in align(model, word, form)]


def _is_softened(model: ReadingModel, word: str, form: str) -> bool:
    """Whether a reading has a softening that no rule lists: 遼寧 요령."""
    return any(step.how == "customary" and step.base for step in align(model, word, form))


def _is_doubtful(model: ReadingModel, word: str, form: str, listed: list[str]) -> bool:
    """Whether a reading is less likely to be the standard one than its votes suggest."""
    if _is_softened(model, word, form):
        return True
    # No word starts at the last character: 金應龍 김응용.
    last = align(model, word, form)[-1]
    if last.how == "initial" and not drops_rieul(word, len(word) - 1, last.base, form[-2]):
        return True
    # Dictionaries know the initial-sound rule better than writers do: 安祿山 안록산.
    twins = [other for other in listed if same_sounds(form, other)]
    if form not in listed and not all(_is_softened(model, word, twin) for twin in twins):
        return True
    # A word starts after a prefix: 失|樂園 실락원. But 水力 is a word, so 水力學 is 수력학.
    for at in range(1, len(word) - 1):
        starts_word = model.in_dictionary(word[at:]) and word[at - 1 : at + 1] not in model.words
        if starts_word and any(form[at] != twin[at] == word_initial(form[at]) for twin in twins):
            return True
    # Text means the common noun more often than an encyclopedia's person: 金管 김관.
    is_name = len(word) == 2 and model.surnames.get(word[0]) == form[0]
    return is_name and any(word_initial(other[0]) != form[0] for other in listed)
