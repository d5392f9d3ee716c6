"""One source's shards, read as if they were one table of each kind."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import polars as pl

from lexicon.build.recipe import Source
from lexicon.build.shard_tables import SCHEMAS
from lexicon.build.shards import Shard
from lexicon.build.sums import RunningTotal
from lexicon.sources.io.files import Report


@dataclass
class Evidence:
    """What was counted of one source."""

    source: Source
    shards: list[Shard] = field(default_factory=list)
    duplicates: list[Shard] = field(default_factory=list)
    """Counts of documents that an earlier shard has too. They are subtracted."""
    checksum: str = ""
    origin: dict[str, list[str]] | None = None
    """For a local source, what tells its files from others of the same name."""
    modified: str | None = None
    superseded: int = 0
    """The number of its records, if another source has them all and counts in its place."""

    def rows(self, table: str) -> int:
        """How many rows the shards have in this table."""
        return sum(shard.facts.rows.get(table, 0) for shard in self.shards)

    def has(self, table: str) -> bool:
        """Whether any shard has rows in this table."""
        return self.rows(table) > 0

    def scan(self, table: str) -> pl.LazyFrame:
        """The rows of one table, over all the shards."""
        return scan_shards(self.shards, table)

    def total(self, table: str) -> pl.DataFrame:
        """A table of counts, with one row for each thing that was counted."""
        sums = RunningTotal(SCHEMAS[table])
        for shard in self.shards:
            sums.add(scan_shards([shard], table).collect())
        for shard in self.duplicates:
            sums.add(scan_shards([shard], table).with_columns(-pl.col("count")).collect())
        return sums.total().filter(pl.col("count") > 0)

    @property
    def report(self) -> Report:
        """What reading all the files met."""
        report = Report(self.superseded)
        report.skipped["duplicate"] = self.superseded
        for shard in self.shards:
            report.add(shard.facts.report)
        for shard in self.duplicates:
            report.skipped["duplicate"] += shard.facts.rows.get("documents", 0)
        return report


def scan_shards(shards: Sequence[Shard], table: str) -> pl.LazyFrame:
    """The rows of one table in these shards."""
    paths = [shard.folder / f"{table}.parquet" for shard in shards if table in shard.facts.rows]
    return pl.scan_parquet(paths, glob=False) if paths else SCHEMAS[table].to_frame(eager=False)


def scan_all(sources: Sequence[Evidence], table: str) -> pl.DataFrame:
    """One table of every source, with the source's name."""
    frames = [
        owner.scan(table).with_columns(source=pl.lit(owner.source.name))
        for owner in sources
        if owner.has(table)
    ]
    empty = SCHEMAS[table].to_frame(eager=False).with_columns(source=pl.lit(""))
    return pl.concat(frames or [empty]).collect()
