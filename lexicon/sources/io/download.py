"""Fetch one file over HTTP: resumed, verified, and complete before it gets its name."""

import hashlib
import re
from importlib.metadata import version
from pathlib import Path

import msgspec
import requests
import urllib3
from filelock import FileLock
from requests.adapters import HTTPAdapter

from lexicon.errors import SourceError
from lexicon.progress import Progress

_TIMEOUT = (15, 120)
_FRUITLESS_TRIES = 4
_SHA256 = re.compile(r"[0-9a-f]{64}")


class GoneError(SourceError):
    """The server says that it has no such file."""


class Receipt(msgspec.Struct):
    """What is known of a download. It is kept beside the file."""

    validator: str | None = None
    """The ETag or Last-Modified of the bytes received."""
    modified: str | None = None
    size: int | None = None
    checksum: str | None = None
    """The source's own, as `algorithm:digest`."""


def session(contact: str | None = None) -> requests.Session:
    """One connection at a time, which waits as long as `Retry-After` asks."""
    retry = urllib3.Retry(5, backoff_factor=0.5, status_forcelist=(429, 500, 502, 503, 504))
    http = requests.Session()
    for scheme in ("http://", "https://"):
        http.mount(scheme, HTTPAdapter(max_retries=retry))
    about = "; ".join(filter(None, ["builds a Hangul-Hanja dictionary from public dumps", contact]))
    http.headers["User-Agent"] = f"hanja-lexicon/{version('hanja-lexicon')} ({about}) requests"
    # Byte ranges and lengths must count the file's own bytes.
    http.headers["Accept-Encoding"] = "identity"
    return http


def receipt(path: Path) -> Receipt:
    """The receipt of a finished or partial download; an empty one if there is none."""
    try:
        return msgspec.json.decode(_receipt_path(path).read_bytes(), type=Receipt)
    except (OSError, msgspec.DecodeError):
        return Receipt()


def _receipt_path(path: Path) -> Path:
    return path.with_name(f".{path.name}.json")


def get(http: requests.Session, url: str, headers: dict[str, str]) -> requests.Response:
    """Start a request, and turn its failure into an error that names the address."""
    try:
        response = http.get(url, headers=headers, stream=True, timeout=_TIMEOUT)
    except requests.RequestException as error:
        raise SourceError(
            f"Cannot download {url} ({type(error).__name__}). Try again later, build with "
            "--offline, or give the source a `path` or another `url` in a recipe."
        ) from error
    if response.status_code not in (200, 206, 304, 416):
        response.close()
        kind = GoneError if response.status_code in (404, 410) else SourceError
        raise kind(
            f"Cannot download {url}: HTTP {response.status_code}. "
            "Give the source a `path` or another `url` in a recipe."
        )
    return response


def download(
    http: requests.Session, url: str, target: Path, checksum: str | None, progress: Progress
) -> None:
    """Bring `target` up to date. An older copy stays until the new one is verified."""
    target.parent.mkdir(parents=True, exist_ok=True)
    part = target.with_name(f".{target.name}.part")
    with FileLock(target.with_name(f".{target.name}.lock")):
        have = receipt(target)
        if not target.exists() or have.size != target.stat().st_size:
            have = Receipt()
        if checksum and have.checksum == checksum:
            return
        tries = furthest = 0
        while (state := _transfer(http, url, part, None if checksum else have, progress)) == "cut":
            size = part.stat().st_size if part.exists() else 0
            tries, furthest = (tries + 1, furthest) if size <= furthest else (0, size)
            if tries == _FRUITLESS_TRIES:
                raise SourceError(f"The download of {url} keeps breaking. Build again to resume.")
        if state == "complete":
            _accept(url, part, target, checksum)


def _transfer(
    http: requests.Session, url: str, part: Path, have: Receipt | None, progress: Progress
) -> str:
    """One request. The outcome is `unchanged`, `complete` or `cut`."""
    begun = receipt(part)
    offset = part.stat().st_size if begun.validator and part.exists() else 0
    headers = {}
    if offset:
        headers = {"Range": f"bytes={offset}-", "If-Range": str(begun.validator)}
    elif have and have.validator:
        dated = have.validator == have.modified
        headers = {"If-Modified-Since" if dated else "If-None-Match": have.validator}
    with get(http, url, headers) as response:
        if response.status_code == 304:
            return "unchanged"
        now = _describe(response)
        if response.status_code == 200:
            offset = 0
        elif now.validator != begun.validator or not response.headers.get(
            "Content-Range", ""
        ).startswith(f"bytes {offset}-"):
            part.unlink(missing_ok=True)  # the file was replaced, and the server ignored If-Range
            return "cut"
        if now.size is not None:
            now.size += offset
        with part.open("ab" if offset else "wb") as file:
            _receipt_path(part).write_bytes(msgspec.json.encode(now))
            try:
                for chunk in response.iter_content(1 << 16):
                    file.write(chunk)
                    share = file.tell() / now.size if now.size else None
                    progress(f"Downloading {url.rpartition('/')[2]}", share)
            except requests.RequestException:
                return "cut"
            return "complete" if now.size in (None, file.tell()) else "cut"


def _describe(response: requests.Response) -> Receipt:
    headers = response.headers
    tag, modified = headers.get("ETag", "W/"), headers.get("Last-Modified")
    # Hugging Face gives a large file's SHA-256 on the redirect.
    linked = (hop.headers.get("X-Linked-ETag", "") for hop in (*response.history, response))
    digest = next(filter(None, map(_SHA256.search, linked)), None)
    length = "" if "Content-Encoding" in headers else headers.get("Content-Length", "")
    return Receipt(
        modified if tag.startswith("W/") else tag,
        modified,
        int(length) if length.isdigit() else None,
        f"sha256:{digest[0]}" if digest else None,
    )


def _accept(url: str, part: Path, target: Path, checksum: str | None) -> None:
    done = receipt(part)
    done.checksum, done.size = checksum or done.checksum, part.stat().st_size
    fault = None
    with part.open("rb") as file:
        opening = file.read(512).lstrip().lower()
        file.seek(0)
        if not opening or opening.startswith((b"<!doctype html", b"<html", b'{"error"')):
            fault = "is an error page, not data"
        elif done.checksum:
            algorithm, _, digest = done.checksum.partition(":")
            if hashlib.file_digest(file, algorithm).hexdigest() != digest.lower():
                fault = f"does not match its {algorithm} checksum"
    _receipt_path(part).unlink()
    if fault:
        part.unlink()
        raise SourceError(f"The download of {url} {fault}, and was discarded. Try again later.")
    part.replace(target)
    _receipt_path(target).write_bytes(msgspec.json.encode(done))
