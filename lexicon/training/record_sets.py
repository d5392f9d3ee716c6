"""Read a folder that `export records` wrote."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexicon.db.store import Store
from lexicon.errors import LexiconError

# The leading dot keeps `datasets.load_dataset` from taking it for data.
MANIFEST = ".manifest.json"
PASSAGES = ".passages.npz"
"""For each split, the keys by which its text is known again when it is cut otherwise."""

_SENTENCE_COLUMNS = ("text", "mixed", "unsure", "glossed", "complete", "historical", "document_key")


def read_shard(path: Path) -> pl.LazyFrame:
    """A shard's records. One of version 0.1 gets the columns that training has needed since."""
    records = pl.scan_parquet(path, glob=False)
    try:
        if "priors" in records.collect_schema():
            return records
    except (pl.exceptions.PolarsError, OSError) as error:
        raise LexiconError(f"{path} is cut off or damaged. Export it again.") from error
    by_rank = 1 / pl.int_range(1, pl.len() + 1)
    return records.with_columns(
        priors=pl.col("candidates").list.eval(by_rank / by_rank.sum()),
        unsure=pl.lit([], pl.List(pl.List(pl.Int32))),
        complete=False,
        historical=~pl.col("glossed"),
    )


class RecordSet:
    """The shards of each split, and what the export said of them."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            self.manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_text("utf-8"))
        except (OSError, ValueError) as error:
            raise LexiconError(f"{folder} was not written by `lexicon export records`.") from error
        if not self.shards("train"):
            raise LexiconError(f"{folder} has no train split. Export it with more text.")

    def check_origin(self, store: Store) -> None:
        """The context scorer learns against the store's counts, so it must be the records' own."""
        if self.manifest["fingerprint"] != store.fingerprint:
            raise LexiconError(
                f"{self.folder} was exported from another store than {store.path}. "
                "Give that one as --db, or export again."
            )

    def shards(self, split: str) -> list[Path]:
        """The files of a split, if it has any."""
        names = self.manifest["splits"].get(split, {"files": ()})["files"]
        if missing := [name for name in names if not (self.folder / name).is_file()]:
            raise LexiconError(f"{self.folder} has lost {missing[0]}. Export it again.")
        return [self.folder / name for name in names]

    def sentences(self, split: str) -> pl.DataFrame:
        """Each sentence of a split once, with its labels, its era and its document's key."""
        shards = [read_shard(path).select(_SENTENCE_COLUMNS) for path in self.shards(split)]
        if not shards:
            return read_shard(self.shards("train")[0]).select(_SENTENCE_COLUMNS).head(0).collect()
        identity = ("document_key", "mixed")
        return pl.concat(shards).unique(identity).sort(identity).collect()

    def keys(self, *splits: str) -> NDArray[np.int64]:
        """The sorted keys of the documents and the passages in these splits."""
        paths = [path for split in splits for path in self.shards(split)]
        documents = pl.scan_parquet(paths, glob=False).select(pl.col("document_key").unique())
        keys = [documents.collect(engine="streaming").to_series().to_numpy()]
        if (self.folder / PASSAGES).exists():
            with np.load(self.folder / PASSAGES) as passages:
                keys += [passages[split] for split in splits if split in passages]
        return np.unique(np.concatenate(keys))
