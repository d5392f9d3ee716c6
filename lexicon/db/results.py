"""What a store answers with, other than entries."""

from typing import Literal, NamedTuple

Era = Literal["modern", "historical"]
ERAS: tuple[Era, ...] = ("modern", "historical")


class Rejection(NamedTuple):
    """A pair that a source gave and the build did not accept."""

    form: str
    hanja: str
    source: str
    times: int
    reason: str
    alignment: str | None


class Variant(NamedTuple):
    """A character and the standard one that it stands for."""

    variant: str
    standard: str
    evidence: str
    folded: bool = True
    """If not, the character is a Korean one too, and only readings follow the link."""


class Label(NamedTuple):
    """A key of a candidate's `sources`."""

    name: str
    layer: str
    """`dictionary`, `corpus` or `gloss`."""
    weight: float
    source: str | None
    """The source that it is part of; `None` for the user's word files."""
    era: Era | None = None


class SourceInfo(NamedTuple):
    """A source of the store, and what the build made of it."""

    name: str
    kind: str
    location: str
    version: str | None
    checksum: str
    licence: str
    commercial: bool
    read: int
    kept: int
    skipped: dict[str, int]
    rejected: dict[str, int]
    malformed: list[str]
    era: Era | None = None
    """`None` if it counts in both."""


class HardWord(NamedTuple):
    """A frequent form whose commonest Hanja is often wrong."""

    form: str
    tokens: int
    baseline: float


class Stats(NamedTuple):
    """A store's figures. Tokens are mined words of two or more syllables."""

    forms: int
    ambiguous_forms: int
    candidates: int
    rejected_pairs: int
    tokens: int
    ambiguous_share: float | None
    ambiguous_baseline: float | None
    hard_forms: int
    hard_share: float | None
    hard_baseline: float | None
    prior_histogram: list[int]
    fingerprint: str
    sources: list[SourceInfo]
