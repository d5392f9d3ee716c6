"""Decide which characters fold into which."""

import unicodedata
from collections import defaultdict

import polars as pl

from lexicon.build.recipe import Variants
from lexicon.db.results import Variant
from lexicon.errors import RecipeError
from lexicon.rules import rules
from lexicon.script.hangul import word_initial

_COMPATIBILITY = [
    (char, unified)
    for block in (range(0xF900, 0xFB00), range(0x2F800, 0x2FA20))
    for char in map(chr, block)
    if (unified := unicodedata.normalize("NFC", char)) != char
]
# A linked character is a word of its own if dictionaries spell this many words with it alone,
# both in number and against its partner's. Fewer are strays.
_OWN_WORDS, _OWN_SHARE = 4, 0.05


class _Usage:
    """How Korean uses each character."""

    def __init__(self, readings: pl.DataFrame, pairs: pl.DataFrame) -> None:
        self.sounds: dict[str, set[str]] = defaultdict(set)
        self.listed, self.core = set(), set()
        for char, syllable, flags in readings.select("hanja", "hangul", "flags").iter_rows():
            self.sounds[char].add(word_initial(syllable))
            if flags is not None:
                self.listed.add(char)
                if "0" in flags or "E" in flags:  # KS X 1001, or the school list
                    self.core.add(char)
        words = pairs.select(pl.col("hanja").str.normalize("NFC")).unique()
        self._words = words.filter(pl.col("hanja").str.len_chars() > 1)["hanja"]
        chars = self._words.str.split("").explode()
        self.uses: dict[str, int] = defaultdict(int, chars.value_counts().iter_rows())

    def prevalence(self, char: str) -> tuple[bool, int, bool]:
        return char in self.core, self.uses[char], char in self.listed

    def sound_alike(self, char: str, partner: str) -> bool:
        own, other = self.sounds[char], self.sounds[partner]
        return not own or not other or bool(own & other)

    def has_own_words(self, char: str, partner: str) -> bool:
        least = max(_OWN_WORDS, _OWN_SHARE * self.uses[partner])
        if char not in self.listed or self.uses[char] < least:
            return False
        own = self._words.filter(self._words.str.contains(char, literal=True))
        twins = self._words.is_in(own.str.replace_all(char, partner, literal=True).implode())
        return len(own) - twins.sum() >= least


def variant_table(
    readings: pl.DataFrame, links: pl.DataFrame, pairs: pl.DataFrame, overrides: Variants
) -> list[Variant]:
    """The folds, each straight to its final character, and the aliases, which are not folded."""
    usage, table = _Usage(readings, pairs), rules("variants")
    folds = {char: (unified, "kCompatibilityVariant") for char, unified in _COMPATIBILITY}
    # Text copied from a PDF often has a radical in place of the character that it depicts.
    radicals = map(chr, range(0x2F00, 0x2FD6))
    folds |= {char: (unicodedata.normalize("NFKC", char), "radical") for char in radicals}
    aliases = {entry[0]: (entry[1], "table") for entry in table["alias"]}
    folds |= {entry[0]: (entry[1], "table") for entry in table["fold"]}
    standards = (entry[1] for entry in table["fold"])
    settled = {*folds, *aliases, *table["keep"], *usage.core, *standards}
    for char, partners in _partners(links, folds).items():
        if char in settled:
            continue
        for _, partner in sorted(zip(map(usage.prevalence, partners), partners), reverse=True):
            why = partners[partner]
            traditional = "kTraditionalVariant" in why
            ahead = usage.prevalence(partner) > usage.prevalence(char) or partner in settled
            if not ahead and not (traditional and usage.prevalence(char) == (False, 0, False)):
                continue
            if not usage.sound_alike(char, partner) and (char in usage.listed or not traditional):
                if traditional:
                    aliases[char] = (partner, "kTraditionalVariant")
            elif not usage.has_own_words(char, partner) and _final(folds, partner) != char:
                folds[char] = (partner, " ".join(sorted(why)))
                aliases.pop(char, None)
                break
    for char in (*overrides.keep, *overrides.fold.values()):
        if unicodedata.normalize("NFC", char) == char:
            folds.pop(char, None)
    folds |= {char: (into, "recipe") for char, into in overrides.fold.items() if char != into}
    rows = [Variant(char, _final(folds, char), why) for char, (_, why) in folds.items()]
    rows += [
        Variant(char, _final(folds, full), why, False)
        for char, (full, why) in aliases.items()
        if char not in folds
    ]
    return sorted(rows)


def _partners(
    links: pl.DataFrame, folds: dict[str, tuple[str, str]]
) -> dict[str, dict[str, set[str]]]:
    """Each character's linked characters. Only a simplified form's link has a direction."""
    partners: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for first, second, name in sorted(links.select("hanja", "other", "property").iter_rows()):
        directions = [(first, second), (second, first)]
        for char, partner in directions[:1] if name == "kTraditionalVariant" else directions:
            if (partner := _final(folds, partner)) != char:
                partners[char][partner].add(name)
    return partners


def _final(folds: dict[str, tuple[str, str]], char: str) -> str:
    seen = [char]
    while char in folds:
        if (char := folds[char][0]) in seen:
            raise RecipeError(f"The variants {' → '.join([*seen, char])} fold in a circle.")
        seen.append(char)
    return char
