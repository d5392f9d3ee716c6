"""Which code a build runs."""

from functools import cache

from xxhash import xxh3_128

from lexicon.paths import DATA

_COUNTING = (
    *("script/*.py", "sources/**/*.py", "encoding.py", "rules.py", "data/rules/tails.tsv"),
    *("build/counting*.py", "build/*_tables.py", "build/example_phrases.py", "build/shards.py"),
    *("build/sums.py", "arrays.py"),
)
_BUILDING = ("reading/*.py", "build/**/*.py", "softmax.py", "db/schema.py", "db/writer.py")
_RULES = tuple(f"data/rules/{name}.tsv" for name in ("readings", "surnames", "variants"))


@cache
def counting_version() -> str:
    """A hash of the code that turns files into shards, so that no shard outlives a change to it."""
    return _digest(*_COUNTING)


@cache
def code_version() -> str:
    """A hash of all the code and rules that decide a store's rows."""
    return _digest(*_COUNTING, *_BUILDING, *_RULES)


def _digest(*patterns: str) -> str:
    digest = xxh3_128()
    for path in sorted({path for pattern in patterns for path in DATA.parent.glob(pattern)}):
        digest.update(path.read_bytes())
    return digest.hexdigest()
