"""Sum a source's shards, starting from an earlier build's sum where few files have changed."""

from collections import Counter
from pathlib import Path

import msgspec
import polars as pl

from lexicon.build import shards
from lexicon.build.counting import summed
from lexicon.build.evidence import Evidence, scan_part

_FEW_FILES = 8
_COLUMNS = {"run": "hanja", "stem": "hangul"}


def total(owner: Evidence, part: str) -> pl.DataFrame:
    """The `text` and `count` of a source's runs or stems."""
    signs = Counter(str(shard.path) for shard in owner.shards if part in shard.facts.rows)
    signs.subtract(str(shard.path) for shard in owner.duplicates if part in shard.facts.rows)
    if len(signs) < _FEW_FILES:
        return _sum(part, signs)
    key = shards.cache_key("total", part, owner.source)
    if earlier := shards.recall(key):
        changes = signs.copy()
        changes.subtract(msgspec.json.decode(earlier.note))
        changed = {path: sign for path, sign in changes.items() if sign}
        gone = (Path(path) for path in changed if path not in signs)
        if len(changed) <= len(signs) / 4 and all(map(shards.is_sound, gone)):
            return _corrected(earlier.table, _sum(part, changed, keep=True))
    table = _sum(part, signs)
    shards.remember(key, table, msgspec.json.encode(signs))
    return table


def _sum(part: str, signs: dict[str, int], keep: bool = False) -> pl.DataFrame:
    """Each shard counts as many times as its sign says. Only corrections `keep` what is below 1."""
    frames = [
        scan_part([Path(path) for path in signs if signs[path] == sign], part).select(
            text=_COLUMNS[part], count=pl.col("count") * sign
        )
        for sign in {1, *signs.values()}
    ]
    return summed(pl.concat(frames)).filter(pl.col("count") != 0 if keep else pl.col("count") > 0)


def _corrected(table: pl.DataFrame, corrections: pl.DataFrame) -> pl.DataFrame:
    touched = table["text"].is_in(corrections["text"].implode())
    fresh = summed(pl.concat([table.filter(touched), corrections]).lazy())
    return pl.concat([table.filter(~touched), fresh.filter(pl.col("count") > 0)])
