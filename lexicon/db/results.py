"""What a store answers with."""

import json
from typing import Any, NamedTuple


class Meaning(NamedTuple):
    """A definition or 훈음 that a source gives, with its part of speech."""

    text: str | None
    pos: str | None
    source: str


class Candidate:
    """A Hanja spelling of a form. The JSON columns are parsed only when they are asked for."""

    __slots__ = ("_row",)
    COLUMNS = (
        "hanja, count, share, glossed, listed, verdict, sources, ranks, variants, meanings, "
        "compounds"
    )

    def __init__(self, row: tuple[Any, ...]) -> None:
        self._row = row

    @property
    def hanja(self) -> str:
        """The spelling, in unified characters."""
        hanja: str = self._row[0]
        return hanja

    @property
    def count(self) -> int:
        """Uses in mixed-script text and in glosses."""
        return int(self._row[1])

    @property
    def share(self) -> float:
        """Its part of the form's evidence. A form's shares sum to 1, and decide its ranks."""
        return float(self._row[2])

    @property
    def glossed(self) -> int:
        """The part of `count` that comes from glosses."""
        return int(self._row[3])

    @property
    def listed(self) -> int:
        """The number of dictionaries that have it."""
        return int(self._row[4])

    @property
    def compounds(self) -> int:
        """The number of longer dictionary words and glosses that it starts or ends."""
        return int(self._row[10])

    @property
    def verdict(self) -> str:
        """A valid kind, or `generated` if only mined, or `user` if only the user vouches for it."""
        return str(self._row[5])

    @property
    def sources(self) -> dict[str, int]:
        """Its count in each source that has it. A dictionary's is 0."""
        return dict(json.loads(self._row[6]))

    @property
    def ranks(self) -> dict[str, int]:
        """Its place in each source that ranks."""
        return dict(json.loads(self._row[7] or "{}"))

    @property
    def variants(self) -> list[str]:
        """The sources' other spellings, which were folded into this one."""
        return list(json.loads(self._row[8] or "[]"))

    @property
    def meanings(self) -> list[Meaning]:
        """What the sources say that it means."""
        return [Meaning(**meaning) for meaning in json.loads(self._row[9] or "[]")]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Candidate) and self._row == other._row

    def __hash__(self) -> int:
        return hash(self._row)

    def __repr__(self) -> str:
        return f"Candidate(hanja={self.hanja!r}, count={self.count}, share={self.share})"


class Entry(NamedTuple):
    """A form with its candidates, the best first."""

    form: str
    candidates: tuple[Candidate, ...]
    n_hanja: int
    n_hangul: int

    @property
    def sino_prior(self) -> float | None:
        """How often mixed-script text writes it in Hanja; `None` if it never shows the form."""
        seen = self.n_hanja + self.n_hangul
        return self.n_hanja / (seen + 1) if seen else None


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
