"""The per-user cache of downloaded sources."""

import hashlib
import re
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

import requests

from lexicon.atomic import replacing
from lexicon.errors import SourceError
from lexicon.paths import cache_path
from lexicon.progress import Progress
from lexicon.sources.catalogue import CATALOGUE, KINDS, Published
from lexicon.sources.io.download import GoneError, download, get


class CatalogueEntry(NamedTuple):
    """A published source, and how much of it is cached."""

    name: str
    url: str
    megabytes: int
    licence: str
    commercial: bool
    cached_bytes: int
    cached: bool


def catalogue() -> list[CatalogueEntry]:
    """Every source that can be downloaded."""
    return [
        CatalogueEntry(
            name,
            source.url,
            source.megabytes,
            KINDS[name].licence,
            KINDS[name].commercial,
            sum(path.stat().st_size for path in _folder(source).glob("[!.]*")),
            bool(cached_files(source)),
        )
        for name, source in CATALOGUE.items()
    ]


def _digest(url: str) -> str:
    return hashlib.sha256(url.encode()).hexdigest()[:16]


def _folder(source: Published) -> Path:
    return cache_path() / "downloads" / _digest(source.url)


def _target(source: Published, url: str) -> Path:
    name = PurePosixPath(urlsplit(url).path).name.lstrip(".") or "download"
    if any("/" in file for file in source.files):  # 1920/news.txt is not 1921/news.txt
        name = f"{_digest(urljoin(source.url, url))}-{name}"
    return _folder(source) / name


def cached_files(source: Published) -> list[Path]:
    """The source's files if all of them are cached, else nothing."""
    listing = _folder(source) / ".complete"
    names = source.files or (listing.read_text("utf-8").split("\n") if listing.exists() else [])
    paths = [_target(source, name) for name in names]
    return paths if all(path.exists() for path in paths) else []


def fetch(source: Published, http: requests.Session, progress: Progress) -> list[Path]:
    """The source's files, downloaded one at a time where the cache is behind."""
    before = cached_files(source)
    if source.wiki:
        wanted = [_newest_dump(source, http)]
    elif source.files:
        wanted = [(urljoin(source.url, name), None) for name in source.files]
    else:
        wanted = [(source.url, source.sha256 and f"sha256:{source.sha256}")]
    paths = []
    for url, checksum in wanted:
        try:
            download(http, url, _target(source, url), checksum, progress)
        except GoneError:
            if not source.fallback:
                raise
            url = urljoin(url, source.fallback)
            progress(f"Note: {source.url} is gone; taking the much larger {url}.", None)
            download(http, url, _target(source, url), None, progress)
        paths.append(_target(source, url))
    with replacing(_folder(source) / ".complete") as draft:
        draft.write_text("\n".join(path.name for path in paths), "utf-8")
    for outdated in set(before) - set(paths):
        outdated.unlink(missing_ok=True)
    return paths


def _newest_dump(source: Published, http: requests.Session) -> tuple[str, str | None]:
    """The `latest` checksum list names dated files, so the dated one is what is downloaded."""
    url = urljoin(source.url, f"latest/{source.wiki}-latest-sha1sums.txt")
    with get(http, url, {}) as response:
        pattern = rf"([0-9a-f]{{40}})\s+({source.wiki}-(\d{{8}})-pages-articles\.xml\.bz2)"
        match = re.search(pattern, response.text)
    if not match:
        raise SourceError(f"{url} lists no pages-articles dump. Give the source a `url` or `path`.")
    return urljoin(source.url, f"{match[3]}/{match[2]}"), f"sha1:{match[1]}"
