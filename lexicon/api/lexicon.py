"""The `Lexicon` class, which joins the parts of the API."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import nullcontext
from typing import TYPE_CHECKING, Self

from lexicon.api.documents import Documents
from lexicon.api.experiments import Experiments
from lexicon.api.exports import Exports
from lexicon.api.opened import as_locations
from lexicon.api.queries import Queries
from lexicon.api.readings import Readings
from lexicon.db.forks import refuse_in_fork
from lexicon.errors import LexiconError
from lexicon.paths import StrPath, store_path
from lexicon.progress import Progress, quiet

if TYPE_CHECKING:
    from lexicon.db.diff import Diff
    from lexicon.db.results import HardWord, Stats
    from lexicon.sources.io.cache import CatalogueEntry


class Lexicon(Queries, Readings, Experiments, Documents, Exports):
    """An open store. It may be shared among threads, inherited by forks, and pickled."""

    @classmethod
    def open(cls, path: StrPath | None = None) -> Self:
        """The store at `path`, else at `LEXICON_DB`, else in the user's data folder."""
        return cls(path)

    @classmethod
    def build(
        cls,
        recipe: StrPath = "starter",
        *,
        db: StrPath | None = None,
        add: str | Iterable[str] = (),
        encoding: str | None = None,
        force: bool = False,
        offline: bool = False,
        scheduler: str | None = None,
        progress: Progress = quiet,
    ) -> Self:
        """Build a store from a recipe and `KIND:PATH` sources, and open it."""
        refuse_in_fork("A build")
        from lexicon.build.pipeline import build
        from lexicon.build.recipe import load_recipe

        build(
            load_recipe(recipe, as_locations(add), encoding),
            store_path(db),
            force,
            offline,
            scheduler,
            progress,
        )
        return cls(db)

    @staticmethod
    def sources() -> list[CatalogueEntry]:
        """The sources that can be downloaded, and what is cached of them."""
        from lexicon.sources.io.cache import catalogue

        return catalogue()

    def stats(self) -> Stats:
        """The store's figures and sources."""
        return self._store.stats()

    def hard_words(self) -> list[HardWord]:
        """The frequent forms whose commonest Hanja is often wrong."""
        return self._store.hard_words()

    def diff(self, new: Lexicon | StrPath, limit: int = 20) -> Diff:
        """What changed from this store to another, with `limit` examples of each kind."""
        refuse_in_fork("A diff")
        from lexicon.db.diff import diff

        if limit < 0:
            raise LexiconError(f"The limit must be 0 or more, and is {limit}.")
        with nullcontext(new) if isinstance(new, Lexicon) else Lexicon(new) as other:
            return diff(self._store, other._store, limit)
