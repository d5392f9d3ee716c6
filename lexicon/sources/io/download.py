"""Fetch one file over HTTP: resumed, verified, and complete before it gets its name."""

import gzip
import hashlib
import re
import shutil
import zlib
from enum import Enum, auto
from pathlib import Path

import msgspec
import requests
import urllib3
from filelock import FileLock

from lexicon.errors import SourceError
from lexicon.progress import Progress
from lexicon.sources.io.addresses import is_pinned, public_url
from lexicon.sources.io.client import get
from lexicon.sources.io.error_pages import GZIP_SIGNATURE, OPENING_BYTES, is_error_page

_FRUITLESS_TRIES = 4
_CHUNK = 1 << 16
_SHA256 = re.compile(r"[0-9a-f]{64}")


class Receipt(msgspec.Struct):
    """What is known of a download. It is kept beside the file, and holds no address."""

    validator: str | None = None
    """The ETag or Last-Modified of the bytes received."""
    modified: str | None = None
    size: int | None = None
    checksum: str | None = None
    """The source's own, as `algorithm:digest`."""
    linked: str | None = None
    """Hugging Face's `X-Linked-ETag`: a hash of the content, where its CDN's ETag is none."""
    gzipped: bool = False
    """Whether the server sent it with `Content-Encoding: gzip`."""
    labelled_html: bool = False

    def is_of_same_file(self, other: "Receipt") -> bool:
        """Whether both describe one version of the file, by the best sign that they share."""
        for sign in ("checksum", "linked", "validator"):
            if getattr(self, sign) and getattr(other, sign):
                return bool(getattr(self, sign) == getattr(other, sign))
        return False


class _Outcome(Enum):
    UNCHANGED = auto()
    COMPLETE = auto()
    CUT = auto()


def receipt(path: Path) -> Receipt:
    """The receipt of a finished or partial download; an empty one if there is none."""
    try:
        return msgspec.json.decode(_receipt_path(path).read_bytes(), type=Receipt)
    except (OSError, msgspec.DecodeError):
        return Receipt()


def _receipt_path(path: Path) -> Path:
    return path.with_name(f".{path.name}.json")


def is_whole(path: Path) -> bool:
    """Whether the file is there, and of the size that it was downloaded with."""
    return path.exists() and receipt(path).size == path.stat().st_size


def download(
    http: requests.Session, url: str, target: Path, checksum: str | None, progress: Progress
) -> None:
    """Bring `target` up to date. An older copy stays until the new one is verified."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_name(f".{target.name}.lock")):
            cached = receipt(target) if is_whole(target) else None
            if not (cached and _is_current(http, url, cached, checksum)):
                part = target.with_name(f".{target.name}.part")
                if _transfer(http, url, part, None if checksum else cached, progress):
                    _accept(url, part, target, checksum)
    except OSError as error:
        raise SourceError(
            f"Cannot write to {target.parent}: {error.strerror}. "
            "Make room there, or set LEXICON_CACHE to another folder."
        ) from error


def _is_current(http: requests.Session, url: str, cached: Receipt, checksum: str | None) -> bool:
    """What can be told without asking for the file. Hugging Face's CDN never answers 304."""
    if checksum:
        return cached.checksum == checksum
    if is_pinned(url):
        return True
    if not (cached.linked or cached.checksum):
        return False
    with get(http, url, follow=False) as response:
        now = _describe(response)
    return now.linked is not None and now.is_of_same_file(cached)


def _transfer(
    http: requests.Session, url: str, part: Path, cached: Receipt | None, progress: Progress
) -> bool:
    """Fill `part`, resuming for as long as that gets further. False if the cached copy holds."""
    fruitless = furthest = 0
    while (outcome := _request(http, url, part, cached, progress)) is _Outcome.CUT:
        size = part.stat().st_size if part.exists() else 0
        fruitless = 0 if size > furthest else fruitless + 1
        furthest = max(furthest, size)
        if fruitless == _FRUITLESS_TRIES:
            raise SourceError(
                f"The download of {public_url(url)} keeps breaking. Build again to resume."
            )
    return outcome is _Outcome.COMPLETE


def _conditions(begun: Receipt, offset: int, cached: Receipt | None) -> dict[str, str]:
    if offset and begun.linked:  # the CDN's ETag may vary, and would start the file again
        return {"Range": f"bytes={offset}-"}
    if offset:
        return {"Range": f"bytes={offset}-", "If-Range": str(begun.validator)}
    if cached and cached.validator and not cached.linked:
        dated = cached.validator == cached.modified
        return {"If-Modified-Since" if dated else "If-None-Match": cached.validator}
    return {}


def _request(
    http: requests.Session, url: str, part: Path, cached: Receipt | None, progress: Progress
) -> _Outcome:
    begun = receipt(part)
    offset = part.stat().st_size if (begun.validator or begun.linked) and part.exists() else 0
    with get(http, url, _conditions(begun, offset, cached)) as response:
        now = _describe(response)
        if cached and response.status_code == 304:
            return _Outcome.UNCHANGED
        if response.status_code == 200:
            if cached and now.is_of_same_file(cached) and now.size in (None, cached.size):
                return _Outcome.UNCHANGED
            offset = 0
        elif not (now.is_of_same_file(begun) and _resumes_at(response, offset)):
            part.unlink(missing_ok=True)  # the file was replaced since the part was begun
            return _Outcome.CUT
        if now.size is not None:
            now.size += offset
        name = public_url(url).rpartition("/")[2]
        with part.open("ab" if offset else "wb") as file:
            _receipt_path(part).write_bytes(msgspec.json.encode(now))
            try:
                # Gzip is kept as it comes, since ranges count those bytes: see `_unwrap`.
                for chunk in response.raw.stream(_CHUNK, decode_content=not now.gzipped):
                    file.write(chunk)
                    progress(f"Downloading {name}", file.tell() / now.size if now.size else None)
            except urllib3.exceptions.HTTPError:
                return _Outcome.CUT
            return _Outcome.COMPLETE if now.size in (None, file.tell()) else _Outcome.CUT


def _resumes_at(response: requests.Response, offset: int) -> bool:
    return response.headers.get("Content-Range", "").startswith(f"bytes {offset}-")


def _describe(response: requests.Response) -> Receipt:
    headers = response.headers
    tag, modified = headers.get("ETag", "W/"), headers.get("Last-Modified")
    links = (hop.headers.get("X-Linked-ETag") for hop in (*response.history, response))
    linked = next(filter(None, links), None)
    digest = _SHA256.search(linked or "")  # a small file's is a git hash instead
    encoding = headers.get("Content-Encoding", "identity").lower()
    gzipped = encoding in ("gzip", "x-gzip")
    length = headers.get("Content-Length", "") if gzipped or encoding == "identity" else ""
    return Receipt(
        validator=modified if tag.startswith("W/") else tag,
        modified=modified,
        size=int(length) if length.isdigit() else None,
        checksum=f"sha256:{digest[0]}" if digest else None,
        linked=linked,
        gzipped=gzipped,
        labelled_html="html" in headers.get("Content-Type", ""),
    )


def _accept(url: str, part: Path, target: Path, checksum: str | None) -> None:
    done = receipt(part)
    done.checksum = checksum or done.checksum
    _receipt_path(part).unlink()
    if fault := _fault(part, target.name, done):
        part.unlink()
        raise SourceError(
            f"The download of {public_url(url)} {fault}, and was discarded. Try again later."
        )
    done.size = part.stat().st_size
    part.replace(target)
    _receipt_path(target).write_bytes(msgspec.json.encode(done))


def _fault(part: Path, name: str, done: Receipt) -> str | None:
    try:
        if done.gzipped:
            _unwrap(part, name)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return "is damaged"
    with part.open("rb") as file:
        if done.checksum:
            algorithm, _, digest = done.checksum.partition(":")
            matches = hashlib.file_digest(file, algorithm).hexdigest() == digest.lower()
            return None if matches else f"does not match its {algorithm} checksum"
        is_page = is_error_page(name, file.read(OPENING_BYTES), done.labelled_html)
    return "is an error page, not data" if is_page else None


def _unwrap(part: Path, name: str) -> None:
    """Undo the server's compression, unless the label only meant that the file is a `.gz`."""
    unwrapped = part.with_name(f"{part.name}.unwrapped")
    with gzip.open(part) as content:
        opening = content.peek(OPENING_BYTES)[:OPENING_BYTES]
        is_own_compression = not opening.startswith(GZIP_SIGNATURE)
        if name.lower().endswith(".gz") and is_own_compression:
            if not is_error_page(name[: -len(".gz")], content.read(OPENING_BYTES), False):
                return
            content.seek(0)
        with unwrapped.open("wb") as file:
            shutil.copyfileobj(content, file)
    unwrapped.replace(part)
