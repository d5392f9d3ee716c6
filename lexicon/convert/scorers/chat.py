"""A client of an OpenAI-compatible chat endpoint, which pays for no reply twice."""

import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import msgspec
import requests
from requests.adapters import HTTPAdapter, Retry
from xxhash import xxh3_128_hexdigest

from lexicon.errors import LexiconError
from lexicon.paths import cache_path

_ROUTE = "/chat/completions"
_OPTIONS = {"temperature": 0, "max_tokens": 16}
_MOST_CONCURRENCY = 64
_TIMEOUTS = 10, 300  # seconds to connect, and to reply
_LONGEST_CAUSE = 200
_RETRY = Retry(
    total=7,
    connect=1,
    read=1,
    status_forcelist=(429, 500, 502, 503, 504),
    allowed_methods=["POST"],
    backoff_factor=0.5,
    backoff_jitter=0.5,
    retry_after_max=120,
    raise_on_status=False,
)
_ADVICE = {
    401: "Set LEXICON_LLM_KEY to its key.",
    403: "Set LEXICON_LLM_KEY to its key.",
    429: "Lower LEXICON_LLM_CONCURRENCY, or try later; the replies so far are cached.",
}


class _Message(msgspec.Struct):
    content: str | None = None


class _Choice(msgspec.Struct):
    message: _Message


class _Completion(msgspec.Struct):
    choices: list[_Choice]


class ChatEndpoint:
    """One model at one address. No message and no file holds the key."""

    def __init__(
        self, url: str, model: str, key: str, concurrency: int, options: Mapping[str, Any] | None
    ) -> None:
        self._url, self._host = _checked_address(url)
        if not (key.isascii() and key.isprintable()):
            raise LexiconError("LEXICON_LLM_KEY has a character that no key has. Copy it again.")
        if not 1 <= concurrency <= _MOST_CONCURRENCY:
            raise LexiconError(f"The LLM's concurrency must be from 1 to {_MOST_CONCURRENCY}.")
        self._key, self._concurrency = key, concurrency
        self._settings = {**(_OPTIONS if options is None else options), "model": model}
        self._cache = _ReplyCache(msgspec.json.encode([self._url, self._settings], order="sorted"))

    def replies(self, prompts: Sequence[str]) -> list[str]:
        """A reply to each prompt. After a failure, no further prompt is sent."""
        failed = threading.Event()

        def fetch(prompt: str) -> None:
            if failed.is_set():
                return
            try:
                self._cache.add(prompt, self._reply(session, prompt))
            except LexiconError:
                failed.set()
                raise

        new = [prompt for prompt in dict.fromkeys(prompts) if self._cache.get(prompt) is None]
        with requests.Session() as session, ThreadPoolExecutor(self._concurrency) as pool:
            adapter = HTTPAdapter(pool_maxsize=self._concurrency, max_retries=_RETRY)
            session.mount("http://", adapter)
            session.mount("https://", adapter)
            list(pool.map(fetch, new))
        return [self._cache.get(prompt) or "" for prompt in prompts]

    def _authorised(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        if self._key:
            request.headers["Authorization"] = f"Bearer {self._key}"
        return request

    def _reply(self, session: requests.Session, prompt: str) -> str:
        body = self._settings | {"messages": [{"role": "user", "content": prompt}]}
        try:
            # A redirect would take the text to an address that the user has not named.
            response = session.post(
                self._url,
                json=body,
                auth=self._authorised,
                timeout=_TIMEOUTS,
                allow_redirects=False,
            )
        except requests.RequestException as error:
            raise LexiconError(
                f"The LLM at {self._host} did not answer ({type(error).__name__}). "
                "Check that it is running, and LEXICON_LLM_URL."
            ) from None
        if response.status_code == 200:
            with suppress(msgspec.DecodeError, IndexError):
                completion = msgspec.json.decode(response.content, type=_Completion)
                return self._without_key(completion.choices[0].message.content or "")
        cause = " ".join(self._without_key(response.text).split())[:_LONGEST_CAUSE]
        advice = _ADVICE.get(
            response.status_code,
            "Check LEXICON_LLM_URL, which usually ends in /v1, and LEXICON_LLM_MODEL.",
        )
        raise LexiconError(
            f"The LLM at {self._host} gave no reply (HTTP {response.status_code}: {cause!r}). "
            f"{advice}"
        )

    def _without_key(self, text: str) -> str:
        return text.replace(self._key, "…") if self._key else text


def _checked_address(url: str) -> tuple[str, str]:
    """The address to post to, and its host, which is all of it that a message shows."""
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        if parts.scheme in ("http", "https") and parts.hostname and "@" not in parts.netloc:
            path = parts.path.rstrip("/").removesuffix(_ROUTE) + _ROUTE
            return parts._replace(path=path).geturl(), parts.netloc
    raise LexiconError(
        "The LLM's address must start with http:// or https://, and hold no password. "
        "A key goes in LEXICON_LLM_KEY."
    )


class _ReplyCache:
    """A file of replies, a line each, under the hashes of their prompts."""

    def __init__(self, identity: bytes) -> None:
        self._path = cache_path() / "llm" / f"{xxh3_128_hexdigest(identity)}.jsonl"
        self._lock = threading.Lock()
        self._replies: dict[str, str] = {}
        with suppress(OSError), self._path.open("rb") as file:
            for line in file:
                with suppress(msgspec.DecodeError, UnicodeError):  # a killed run cuts a line off
                    self._replies.update([msgspec.json.decode(line, type=tuple[str, str])])

    def get(self, prompt: str) -> str | None:
        return self._replies.get(_hashed(prompt))

    def add(self, prompt: str, reply: str) -> None:
        self._replies[_hashed(prompt)] = reply
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._lock, self._path.open("ab") as file:
                file.write(b"\n" + msgspec.json.encode([_hashed(prompt), reply]))
        except OSError as error:
            raise LexiconError(
                f"Cannot write {self._path}: {error.strerror}. Name another LEXICON_CACHE."
            ) from error


def _hashed(prompt: str) -> str:
    return xxh3_128_hexdigest(prompt.encode(errors="replace"))
