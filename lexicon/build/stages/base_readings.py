"""Work out each character's base readings from Unihan, the dictionaries and the rules."""

import unicodedata
from collections import Counter, defaultdict

import polars as pl

from lexicon.db.results import Variant
from lexicon.reading.model import ReadingModel
from lexicon.rules import rule_pairs
from lexicon.script.hangul import is_syllable, word_initial
from lexicon.script.hanja import ANY_HANJA

LISTED_KINDS = ("saisiot", "customary", "northern")


def character_facts(
    readings: pl.DataFrame, pairs: pl.DataFrame, variants: list[Variant]
) -> ReadingModel:
    """A reading model with all that is known before any pair is validated."""
    model = ReadingModel()
    model.link(variants)
    model.surnames = {model.unify(char): said for char, said in rule_pairs("surnames", "surname")}
    for kind in LISTED_KINDS:
        for word, said in rule_pairs("readings", kind):
            for char in (word := model.unify(word)):
                model.exceptions.setdefault(char, []).append((word, said, kind))
    listed = _listed(model, readings)
    uses = _uses(model, pairs)
    added = defaultdict(list)
    for char, syllable in rule_pairs("readings", "character"):
        added[model.unify(char)].append(syllable)
    for char in sorted({*listed, *added}):
        model.readings[char] = _bases(model, char, listed.get(char, {}), added[char], uses)
    for code, full in model.aliases.items():
        own = model.readings.get(chr(code), "")
        if options := "".join(dict.fromkeys(own + model.readings.get(full, "")[:1])):
            model.readings[chr(code)] = options
    return model


def _listed(model: ReadingModel, readings: pl.DataFrame) -> dict[str, dict[str, str | None]]:
    """Each standard character's syllables with Unihan's flags. Hints are noted on the way."""
    own: dict[str, dict[str, str | None]] = defaultdict(dict)
    inherited: dict[str, dict[str, str | None]] = defaultdict(dict)
    ordered = readings.sort("hanja", "hangul", "flags", nulls_last=True)
    for char, syllable, flags in ordered.select("hanja", "hangul", "flags").iter_rows():
        if not is_syllable(syllable) or not ANY_HANJA.fullmatch(char):
            continue
        unified, standard = unicodedata.normalize("NFC", char), model.unify(char)
        if unified != char and flags and "0" in flags:
            model.hints[char] = syllable
        found = (own if unified == standard else inherited)[standard]
        found[syllable] = found.get(syllable) or flags
    return inherited | own


def _uses(model: ReadingModel, pairs: pl.DataFrame) -> Counter[tuple[str, str, bool]]:
    """How often dictionary words give a character a syllable, at their start or inside."""
    hanja, hangul = pl.col("hanja"), pl.col("hangul")
    even = pairs.filter(hanja.str.len_chars() > 1, hanja.str.len_chars() == hangul.str.len_chars())
    uses: Counter[tuple[str, str, bool]] = Counter()
    for at in range(3):
        letters = even.group_by(hanja.str.slice(at, 1), hangul.str.slice(at, 1)).len()
        for char, syllable, count in letters.iter_rows():
            uses[model.unify(char), syllable, at > 0] += count
    return uses


def _bases(
    model: ReadingModel,
    char: str,
    listed: dict[str, str | None],
    added: list[str],
    uses: Counter[tuple[str, str, bool]],
) -> str:
    if not any(listed.values()) and added:  # the rule table is surer than a word list
        listed = dict.fromkeys(added, "E") | listed
    if len(listed) == 1 and not added:
        return "".join(listed)

    def inner(syllable: str) -> int:
        return uses[char, syllable, True]

    school = [syllable for syllable, flags in listed.items() if "E" in (flags or "")]
    usual = max(school or listed or added, key=inner)
    # Unihan lists 怒 로 for 大怒 alone. Such a syllable holds only in its listed words.
    irregular = {said[word.index(char)] for word, said, _ in model.exceptions.get(char, ())}
    irregular = {*irregular, *map(word_initial, irregular - {usual})} - {usual}
    options = [*(syllable for syllable in listed if syllable not in irregular), *added]
    # Lists mix base readings with word-initial ones: 李 리 and 이.
    for base in [option for option in options if word_initial(option) != option]:
        if word_initial(base) in options:
            unattested = (
                listed.get(base) is None and listed.get(word_initial(base)) and not inner(base)
            )
            dropped = base if unattested else word_initial(base)
            options = [option for option in options if option != dropped]
    return "".join(
        sorted(
            set(options),
            key=lambda base: (
                -inner(base) - uses[char, word_initial(base), False],
                base not in school,
                listed.get(base) is None,
                "N" not in (listed.get(base) or ""),
                base,
            ),
        )
    )
