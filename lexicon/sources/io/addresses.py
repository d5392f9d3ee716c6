"""What a web address says by itself."""

import re

# A password may hold any mark, even a slash. A port is only digits.
_LOGIN = re.compile(r"(?<=//)(?:[^/]*@|[^/]*:(?!\d+/).*@)")
_COMMIT = re.compile(r"/[0-9a-f]{40}/")


def public_url(url: str) -> str:
    """The address without what may be secret: its user, password, query and fragment."""
    return re.split("[?#]", _LOGIN.sub("", url, count=1), maxsplit=1)[0]


def is_pinned(url: str) -> bool:
    """Whether the address names a commit, so that what it serves can never change."""
    return bool(_COMMIT.search(public_url(url)))
