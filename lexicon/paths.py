"""Where the package keeps and finds its files."""

import os
from pathlib import Path

StrPath = str | os.PathLike[str]

DATA = Path(__file__).parent / "data"


def store_path(given: StrPath | None = None) -> Path:
    """The path given, else `LEXICON_DB`, else a file in the user's data folder."""
    if chosen := given or os.environ.get("LEXICON_DB"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("hanja-lexicon") / "lexicon.db"


def cache_path() -> Path:
    """The folder of downloads and shards: `LEXICON_CACHE`, else the user's cache folder."""
    if chosen := os.environ.get("LEXICON_CACHE"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_cache_path("hanja-lexicon")
