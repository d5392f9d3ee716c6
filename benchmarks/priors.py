"""How well the quick count of `n_hangul` agrees with Kiwi's: python benchmarks/priors.py."""

import re
from collections import Counter

import polars as pl
from stores import mixed_script, starter

from lexicon.convert.morphemes import analyse
from lexicon.db.frames import candidate_frames


def kiwi_counts(lex):
    """The nouns, adverbs and their runs that Kiwi finds and the writer left in Hangul."""
    lines = [line for text in mixed_script("kaebyok") for line in text.split("\n")]
    lines = [re.sub("[\ufe00-\ufe0f\U000e0100-\U000e01ef]", "", line) for line in lines]
    counts = Counter()
    for mixed, morphemes in zip(lines, analyse(list(map(lex.read, lines)))):
        start = None
        for a, b, tag, _ in morphemes:
            if tag[0] not in "NM?" and tag not in ("XR", "XPN", "XSN"):
                start = None
                continue
            joined = start is not None and mixed[a - 1] != " "
            start = start if joined else a
            counts.update({mixed[a:b], mixed[start:b]})
    return counts


def main():
    lex = starter()
    slow = kiwi_counts(lex)
    table = pl.concat(candidate_frames(lex._store, "form", "sources", "hangul_counts"))
    own = pl.col("sources", "hangul_counts").str.json_path_match("$.kaebyok").cast(int).fill_null(0)
    forms = (
        table.with_columns(own)
        .group_by("form")
        .agg(hanja=pl.sum("sources"), quick=pl.first("hangul_counts"))
        .filter(pl.col("form").str.len_chars() > 1, pl.col("hanja") > 0)
    )
    forms = forms.with_columns(slow=pl.Series([slow[form] for form in forms["form"]]))
    for gate in (0.05, 0.3):
        quick, exact = (forms["hanja"] / (forms["hanja"] + forms[n] + 1) for n in ("quick", "slow"))
        agree, uses = (quick < gate) == (exact < gate), forms["hanja"] + forms["slow"]
        weighted = uses.filter(agree).sum() / uses.sum()
        print(f"Gate {gate}: {agree.mean():.1%} of {len(forms):,} forms, {weighted:.1%} of uses")


if __name__ == "__main__":
    main()
