"""The per-user cache of downloaded sources."""

import hashlib
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import urljoin

import requests

from lexicon.atomic import replacing
from lexicon.errors import SourceError
from lexicon.paths import cache_path
from lexicon.progress import Progress
from lexicon.sources.catalogue import CATALOGUE, KINDS, Published
from lexicon.sources.io.addresses import public_url
from lexicon.sources.io.client import GoneError
from lexicon.sources.io.download import download, is_whole
from lexicon.sources.io.dumps import newest_dump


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
            KINDS[source.kind].licence,
            KINDS[source.kind].commercial,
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
    name = PurePosixPath(public_url(url)).name.lstrip(".") or "download"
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
    """The source's files, downloaded where the cache is behind.

    If the site fails and a whole copy is cached, that copy serves, with a note.
    """
    before = cached_files(source)
    usable = bool(before) and all(map(is_whole, before))
    try:
        wanted = _wanted(source, http, look_back=not usable)
        paths = [_fetch_file(source, url, checksum, http, progress) for url, checksum in wanted]
    except SourceError as error:
        if not usable:
            raise
        cause = str(error).partition(". ")[0]
        progress(f"Note: {cause}. Using the cached copy.", None)
        return before
    with replacing(_folder(source) / ".complete") as draft:
        draft.write_text("\n".join(path.name for path in paths), "utf-8")
    for outdated in set(before) - set(paths):
        outdated.unlink(missing_ok=True)
    return paths


def _wanted(
    source: Published, http: requests.Session, look_back: bool
) -> list[tuple[str, str | None]]:
    """The address of each file, and its checksum if that is known beforehand."""
    if source.wiki:
        if dump := newest_dump(http, source.url, source.wiki, look_back):
            return [dump]
        raise SourceError(
            f"{public_url(source.url)} lists no finished dump of articles. "
            "Try again later, or give the source a `url` or `path`."
        )
    if source.files:
        return [(urljoin(source.url, name), None) for name in source.files]
    return [(source.url, source.sha256 and f"sha256:{source.sha256}")]


def _fetch_file(
    source: Published, url: str, checksum: str | None, http: requests.Session, progress: Progress
) -> Path:
    try:
        download(http, url, _target(source, url), checksum, progress)
    except GoneError:
        if not source.fallback:
            raise
        gone, url = public_url(url), urljoin(url, source.fallback)
        progress(f"Note: {gone} is gone; taking the much larger {public_url(url)}.", None)
        download(http, url, _target(source, url), None, progress)
    return _target(source, url)
