"""The small tables of linguistic exceptions in `data/rules`."""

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
