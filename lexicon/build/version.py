"""Which code a build runs."""

from functools import cache

from xxhash import xxh3_128

from lexicon.paths import DATA


@cache
def code_version() -> str:
    """A hash of the code and rules that a build runs, so that no cache outlives a change."""
    package = DATA.parent
    paths = [
        path
        for part in ("script", "reading", "sources", "build")
        for path in package.glob(f"{part}/**/*.py")
    ]
    digest = xxh3_128()
    for path in sorted([*paths, *package.glob("*.py"), *DATA.glob("rules/*.tsv")]):
        digest.update(path.read_bytes())
    return digest.hexdigest()
