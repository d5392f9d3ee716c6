"""A form's entry, with its candidates and their senses."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from lexicon.errors import StoreError
from lexicon.script.parts_of_speech import PartOfSpeech

T = TypeVar("T")


class Sense(NamedTuple):
    """One meaning of a form. The starter's senses have no definitions or examples."""

    hanja: str | None
    """`None` for a native word or a loanword."""
    pos: str | None
    level: str | None
    field: str | None
    definition: str | None
    language: str | None
    examples: tuple[str, ...]
    source: str

    @classmethod
    def from_row(cls, row: Sequence[Any]) -> "Sense":
        """The sense in a row of its fields, whose examples are a JSON array."""
        return cls._make((*row[:6], tuple(json.loads(row[6])), row[7]))


class Meaning(NamedTuple):
    """A definition or 훈음 that a source gives, with its part of speech."""

    text: str | None
    pos: str | None
    source: str


class _Column(Generic[T]):
    """An attribute of a candidate that is a cell of its row."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._index = _CANDIDATE_COLUMNS.index(name)

    def __get__(self, candidate: "Candidate", owner: type) -> T:
        return candidate._row[self._index] if candidate is not None else self  # type: ignore[no-any-return]


_CANDIDATE_COLUMNS = (
    *("hanja", "count", "share", "candidate_id", "glossed", "listed", "compounds", "verdict"),
    *("modern_count", "historical_count", "surveyed", "level", "parts_of_speech", "spelling_of"),
    *("sources", "ranks", "variants", "collocations", "form"),
)


class Candidate:
    """A Hanja spelling of a form. Its JSON cells are parsed only when they are asked for."""

    __slots__ = ("_hun", "_row", "_senses")
    COLUMNS = ", ".join(_CANDIDATE_COLUMNS)

    def __init__(self, row: tuple[Any, ...], senses: Sequence[Any], hun: Mapping[str, str]) -> None:
        """From a row that starts with `COLUMNS`, its form's senses, and the store's 훈음."""
        self._row, self._senses, self._hun = row, senses, hun

    hanja = _Column[str]()
    """The spelling, in unified characters."""
    candidate_id = _Column[int]()
    count = _Column[int]()
    """Uses in mixed-script text and in glosses."""
    share = _Column[float]()
    """Its part of the form's evidence in the era. The shares sum to 1, and decide the ranks."""
    glossed = _Column[int]()
    """The part of `count` that comes from glosses."""
    listed = _Column[int]()
    """The number of dictionaries that have it."""
    compounds = _Column[int]()
    """The number of longer dictionary words and glosses that it starts or ends."""
    verdict = _Column[str]()
    """A valid kind, or `generated` if only mined, or `user` if only the user vouches for it."""
    modern_count = _Column[int]()
    """Uses in modern text, also inside a longer run."""
    historical_count = _Column[int]()
    surveyed = _Column[int]()
    """Its count in frequency lists."""
    level = _Column[int]()
    """0 with no sense, 1 with a sense of no level, 2 for 고급, 3 for 중급 and 4 for 초급."""
    spelling_of = _Column[str | None]()
    """The usual modern spelling of the same word, if this is another: 勞動 for 勞働."""

    def _cell(self, name: str) -> Any:
        return self._row[_CANDIDATE_COLUMNS.index(name)]

    def _json(self, name: str) -> dict[str, Any]:
        try:
            return dict(json.loads(self._cell(name) or "{}"))
        except (ValueError, TypeError) as error:
            raise StoreError(
                f"The store is damaged: `{name}` of {self.hanja} is not JSON. "
                "Build it again with `lexicon build --force`."
            ) from error

    @property
    def parts_of_speech(self) -> PartOfSpeech:
        """What the dictionaries say that it is, and what it makes with 하다 or 되다."""
        return PartOfSpeech(self._cell("parts_of_speech"))

    @property
    def sources(self) -> dict[str, int]:
        """Its count in each source that has it. A dictionary's is 0."""
        return self._json("sources")

    @property
    def ranks(self) -> dict[str, int]:
        """Its place in each source that ranks."""
        return self._json("ranks")

    @property
    def variant_sources(self) -> dict[str, list[str]]:
        """Each of `variants`, with the sources that spell it so."""
        return self._json("variants")

    @property
    def variants(self) -> list[str]:
        """The sources' other spellings, which were folded into this one."""
        return list(self.variant_sources)

    @property
    def collocations(self) -> list[str]:
        """Its commonest phrases in the dictionaries' examples, such as `택시 ~`."""
        lists = self._json("collocations").values()
        return list(dict.fromkeys(phrase for own in lists for phrase in own))

    @property
    def senses(self) -> list[Sense]:
        """Its senses in all the sources."""
        return [Sense.from_row(row) for row in self._senses if row[0] == self.hanja]

    @property
    def meanings(self) -> list[Meaning]:
        """The definitions of its senses, and the parts of speech that a word list gives."""
        senses = [sense for sense in self.senses if sense.definition]
        senses = senses or [sense for sense in self.senses if sense.pos]
        return list(dict.fromkeys(Meaning(x.definition, x.pos, x.source) for x in senses))

    @property
    def hun(self) -> list[str]:
        """The 훈음 of each character: 재주 기, 선비 사. One that has none gives its syllable."""
        steps = zip(self.hanja, self._cell("form"))
        return [
            self._hun.get(char + syllable) or self._hun.get(char) or syllable
            for char, syllable in steps
        ]

    def __reduce__(self) -> tuple[Any, ...]:
        own = dict(zip(map(str.__add__, self.hanja, self._cell("form")), self.hun))
        return Candidate, (self._row, self._senses, own)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Candidate) and self._row[:_WIDTH] == other._row[:_WIDTH]

    def __hash__(self) -> int:
        return hash(self._row[:_WIDTH])

    def __repr__(self) -> str:
        return f"Candidate(hanja={self.hanja!r}, count={self.count}, share={self.share})"


_WIDTH = len(_CANDIDATE_COLUMNS)


class Entry(NamedTuple):
    """A form with its candidates, the best first."""

    form: str
    candidates: tuple[Candidate, ...]
    n_hanja: int
    n_hangul: int
    form_id: int | None = None
    modern_hangul: int = 0
    """How often labelled modern text leaves it in Hangul."""
    native_senses: tuple[Sense, ...] = ()
    """Its senses as a native word or a loanword."""

    @property
    def sino_prior(self) -> float | None:
        """How often mixed-script text writes it in Hanja; `None` if it never shows the form."""
        seen = self.n_hanja + self.n_hangul
        return self.n_hanja / (seen + 1) if seen else None
