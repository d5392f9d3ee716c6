"""Make HTTP requests as the sources' sites ask: named, one at a time, and waiting when told to."""

import re
from importlib.metadata import version

import requests
import urllib3
from requests.adapters import HTTPAdapter

from lexicon.errors import SourceError
from lexicon.sources.io.addresses import public_url

_SECONDS_TO_CONNECT, _SECONDS_TO_READ = 15, 120
_LONGEST_WAIT = 600
_ANSWERS = (200, 206, 304, 416)


class GoneError(SourceError):
    """The server says that it has no such file."""


class _Retry(urllib3.Retry):
    def get_retry_after(self, response: urllib3.BaseHTTPResponse) -> float | None:
        """Hugging Face gives the wait as `RateLimit: "resolvers";r=0;t=42`."""
        wait = re.search(r"r=0;\s*t=(\d+)", response.headers.get("RateLimit", ""))
        return min(int(wait[1]), _LONGEST_WAIT) if wait else super().get_retry_after(response)


def session(contact: str | None = None) -> requests.Session:
    """A session that tries again after a passing failure."""
    retry = _Retry(
        5, backoff_factor=0.5, status_forcelist=(429, 500, 502, 503, 504), raise_on_status=False
    )
    http = requests.Session()
    for scheme in ("http://", "https://"):
        http.mount(scheme, HTTPAdapter(max_retries=retry))
    about = "; ".join(filter(None, ["builds a Hangul-Hanja dictionary from public dumps", contact]))
    http.headers["User-Agent"] = f"hanja-lexicon/{version('hanja-lexicon')} ({about}) requests"
    # Byte ranges and lengths must count the file's own bytes.
    http.headers["Accept-Encoding"] = "identity"
    return http


def get(
    http: requests.Session, url: str, headers: dict[str, str] | None = None, follow: bool = True
) -> requests.Response:
    """Start a request, and turn its failure into an error that names the address."""
    timeout = (_SECONDS_TO_CONNECT, _SECONDS_TO_READ)
    try:
        response = http.get(
            url, headers=headers, stream=True, timeout=timeout, allow_redirects=follow
        )
    except (requests.RequestException, ValueError) as error:
        # The cause is not chained, since its text holds the whole address.
        raise SourceError(
            f"Cannot download {public_url(url)} ({type(error).__name__}). Try again later, build "
            "with --offline, or give the source a `path` or another `url` in a recipe."
        ) from None
    if response.status_code not in _ANSWERS and not response.is_redirect:
        response.close()
        kind = GoneError if response.status_code in (404, 410) else SourceError
        raise kind(
            f"Cannot download {public_url(url)}: HTTP {response.status_code}. "
            "Try again later, or give the source a `path` or another `url` in a recipe."
        )
    return response


def page_text(http: requests.Session, url: str) -> str:
    """A small page, such as a list of checksums. One that is absent or cut off is empty."""
    try:
        with get(http, url) as response:
            return response.content.decode(errors="replace")
    except (GoneError, requests.RequestException):
        return ""
