"""The small tables of linguistic exceptions in `data/rules`."""

import re
from collections.abc import Iterator
from functools import cache

from lexicon.paths import DATA


@cache
def rules(table: str) -> dict[str, list[str]]:
    """A table's entries by their kind."""
    entries: dict[str, list[str]] = {}
    for line in (DATA / "rules" / f"{table}.tsv").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            kind, _, items = line.partition("\t")
            entries.setdefault(kind, []).extend(items.split())
    return entries


def rule_pairs(table: str, kind: str) -> list[tuple[str, str]]:
    """The `hanja=hangul` entries of one kind."""
    return [(entry.partition("=")[0], entry.partition("=")[2]) for entry in rules(table)[kind]]


@cache
def tail_pattern() -> str:
    """Matches the rest of a written word, if that is nothing, particles or an ending."""
    particle, ending = ("|".join(rules("tails")[kind]) for kind in ("particle", "ending"))
    return f"^(?:(?:{particle}){{0,2}}$|{ending})"


def stems(word: str) -> Iterator[str]:
    """What is left of a word as particles or an ending come off, the longest first."""
    tail = re.compile(tail_pattern()).match
    return (word[:size] for size in range(min(len(word), 16), 0, -1) if tail(word[size:]))
