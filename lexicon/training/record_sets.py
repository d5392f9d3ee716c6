"""Read a folder that `export records` wrote."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from lexicon.db.reader import Store
from lexicon.errors import LexiconError

# The leading dot keeps `datasets.load_dataset` from taking it for data.
MANIFEST = ".manifest.json"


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

    def keys(self, *splits: str) -> NDArray[np.int64]:
        """The sorted keys of the documents in these splits."""
        paths = [path for split in splits for path in self.shards(split)]
        keys = pl.scan_parquet(paths, glob=False).select(pl.col("document_key").unique().sort())
        return keys.collect(engine="streaming").to_series().to_numpy()
