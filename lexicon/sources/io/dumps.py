"""Find the newest finished dump of a Wikimedia project."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import urljoin

import requests

from lexicon.sources.io.client import page_text

_RUNS_TO_TRY = 4
_DAYS_OF_RUNS = (20, 1)


class Dump(NamedTuple):
    """A dated file of all a project's articles."""

    url: str
    checksum: str


def newest_dump(http: requests.Session, folder: str, wiki: str, look_back: bool) -> Dump | None:
    """The dump that `latest` lists. Early in a run it lists none, and an earlier run may serve."""
    listing = page_text(http, urljoin(folder, f"latest/{wiki}-latest-sha1sums.txt"))
    dump = _listed_dump(listing, folder, wiki)
    if dump or not look_back:
        return dump
    dates = set(re.findall(r'href="(?:[^"]*/)?(\d{8})/?"', page_text(http, folder)))
    if not dates and (running := re.search(rf"{wiki}-(\d{{8}})-", listing)):
        dates = {date for date in _usual_dates(running[1]) if date < running[1]}
    for date in sorted(dates, reverse=True)[:_RUNS_TO_TRY]:
        listing = page_text(http, urljoin(folder, f"{date}/{wiki}-{date}-sha1sums.txt"))
        if dump := _listed_dump(listing, folder, wiki):
            return dump
    return None


def _listed_dump(listing: str, folder: str, wiki: str) -> Dump | None:
    """Even the `latest` list names dated files, so the dated one is what is downloaded."""
    line = rf"([0-9a-f]{{40}})\s+({wiki}-(\d{{8}})-pages-articles\.xml\.bz2)"
    if match := re.search(line, listing):
        digest, name, date = match.groups()
        return Dump(urljoin(folder, f"{date}/{name}"), f"sha1:{digest}")
    return None


def _usual_dates(date: str) -> Iterator[str]:
    """The days on which runs start, in this month and the two before, for a site with no index."""
    months = int(date[:4]) * 12 + int(date[4:6]) - 1
    for earlier in range(3):
        year, month = divmod(months - earlier, 12)
        yield from (f"{year}{month + 1:02}{day:02}" for day in _DAYS_OF_RUNS)
