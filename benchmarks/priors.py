"""How well the quick count of `n_hangul` agrees with Kiwi's: python benchmarks/priors.py."""

from collections import Counter

import polars as pl
from results import record
from stores import mixed_script, starter

from lexicon.convert.morphemes import GUESSED, analyse
from lexicon.db.frames import candidate_frames
from lexicon.script.hanja import SELECTOR

THRESHOLDS = (0.05, 0.3)
WORD_TAGS = ("N", "M", "XR", "XPN", "XSN", GUESSED)  # nouns, modifiers, roots and noun affixes
LINES_AT_ONCE = 2000


def kiwi_counts(lex):
    """How often Kiwi finds each word, alone or joined to those before it, as it is written."""
    lines = [
        line for text in mixed_script("kaebyok") for line in SELECTOR.sub("", text).split("\n")
    ]
    counts = Counter()
    for first in range(0, len(lines), LINES_AT_ONCE):
        batch = lines[first : first + LINES_AT_ONCE]
        for mixed, morphemes in zip(batch, analyse(list(map(lex.read, batch)))):
            compound_start = None
            for morpheme in morphemes:
                start, end = morpheme.start, morpheme.end
                if not morpheme.tag.startswith(WORD_TAGS):
                    compound_start = None
                    continue
                if compound_start is None or mixed[start - 1] == " ":
                    compound_start = start
                counts.update({mixed[start:end], mixed[compound_start:end]})
    return counts


def quick_counts(lex):
    """Each form of two or more syllables that Kaebyok writes in Hanja, with its uses there."""
    table = pl.concat(candidate_frames(lex._store, "form", "sources", "hangul_counts"))
    own = pl.col("sources", "hangul_counts").str.json_path_match("$.kaebyok").cast(int).fill_null(0)
    return (
        table.with_columns(own)
        .group_by("form")
        .agg(hanja=pl.sum("sources"), hangul=pl.first("hangul_counts"))
        .filter(pl.col("form").str.len_chars() > 1, pl.col("hanja") > 0)
    )


def main():
    lex = starter()
    forms, analysed = quick_counts(lex), kiwi_counts(lex)
    hanja, kiwi_hangul = forms["hanja"], pl.Series([analysed[form] for form in forms["form"]])
    quick, exact = (hanja / (hanja + hangul + 1) for hangul in (forms["hangul"], kiwi_hangul))
    uses = hanja + kiwi_hangul
    record("priors", forms=len(forms))
    for threshold in THRESHOLDS:
        agrees = (quick < threshold) == (exact < threshold)
        record(
            f"priors.agreeing_at_{threshold}",
            forms=agrees.mean(),
            uses=uses.filter(agrees).sum() / uses.sum(),
        )


if __name__ == "__main__":
    main()
