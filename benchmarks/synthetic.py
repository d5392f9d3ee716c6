"""A seeded corpus in OKHC's schema, for timing only: python benchmarks/synthetic.py FOLDER [SCALE].

At scale 1 it has 96 million Hanja tokens in 150 files of about 4 GB in all. Its words are
libhangul's, strung together at random, so it says nothing about accuracy.
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl

from lexicon.paths import DATA

FILES, TOKENS_A_FILE, TOKENS_A_DOCUMENT = 150, 640_000, 160
COMPOUNDS = 3_200_000
TAILS = [*"의에은는이가을를과도", "으로", "에서", "하야", "하고", "하얏다.", "되엇다.", "이라한다."]
NATIVE = ["지난", "그러나", "우리", "가티", "매우", "아즉", "잇는", "모든", "다시", "사람이"]


def zipf(rng, size, count, offset):
    """Ranks below `size`, each about as likely as 1 / (rank + offset)."""
    return (offset * ((size + offset) / offset) ** rng.random(count) - offset).astype(np.int64)


def vocabulary():
    rng = np.random.default_rng(0)
    pairs = pl.read_parquet(DATA / "starter" / "libhangul" / "pairs.parquet")
    words = pairs.filter(pl.col("hanja").str.contains("^[一-鿿]{2,3}$")).sample(
        fraction=1, shuffle=True, seed=0
    )
    words = words.sort(pl.col("hanja").str.len_chars(), maintain_order=True)
    return words["hanja"], words["hangul"], compounds(rng, words["hanja"], COMPOUNDS)


def compounds(rng, words, count):
    first, second, third = (words.gather(zipf(rng, len(words), count, 300)) for _ in range(3))
    return first + second + third.set(pl.Series(rng.random(count) < 0.75), "")


def documents(number, hanja, hangul, recurring):
    rng, size = np.random.default_rng(number), TOKENS_A_FILE

    def some(series, share):
        return series.set(pl.Series(rng.random(size) > share), "")

    def pick(options):
        return pl.Series(options).gather(rng.integers(len(options), size=size))

    # Words, compounds that recur, and a long tail of compounds that are seen once.
    runs = pl.concat(
        [
            hanja.gather(zipf(rng, len(hanja), size * 70 // 100, 8)),
            recurring.gather(zipf(rng, len(recurring), size * 24 // 100, 20_000)),
            compounds(rng, hanja, size * 6 // 100),
        ]
    ).gather(rng.permutation(size))
    in_hangul = hangul.gather(zipf(rng, len(hangul), size, 8)) + pick(TAILS)
    tokens = (
        runs
        + pick(TAILS)
        + some(pick(NATIVE), 0.15)
        + some(pick([" "]), 0.5)
        + some(in_hangul, 0.1)
    )
    texts = tokens.reshape((-1, TOKENS_A_DOCUMENT)).arr.to_list().list.join("")
    return (
        pl.DataFrame({"text": texts})
        .with_row_index("row")
        .select(
            id=pl.format(f"newslibrary:{number:03}{{}}", "row"),
            text="text",
            content=pl.struct(body="text", title=pl.col("text").str.head(12)),
            year=1920 + pl.col("row") % 43,
            language=pl.lit("Korean"),
            script=pl.lit("Hanja, Hangul"),
            source=pl.lit("synthetic"),
            corpus=pl.lit("Newspaper Archive"),
            copyright=pl.lit("Public Domain"),
            url=None,
            format=pl.lit("{title}\n\n{body}"),
            metadata=pl.struct(page=pl.col("row") % 8),
            analytics=pl.struct(text_length=pl.col("text").str.len_chars()),
            translation=pl.struct(body_ko=pl.col("text").str.head(450)),
        )
    )


def generate(folder, scale=1.0):
    """Write the files that are missing, and return all of them."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"newslibrary_part_{n:03}.jsonl" for n in range(1, round(FILES * scale) + 1)]
    if missing := [(n, path) for n, path in enumerate(paths, 1) if not path.exists()]:
        words = vocabulary()
        for number, path in missing:
            documents(number, *words).write_ndjson(path.with_suffix(".part"))
            path.with_suffix(".part").rename(path)
    return paths


if __name__ == "__main__":
    generate(Path(sys.argv[1]), *map(float, sys.argv[2:]))
