"""A form's entry, with its candidates and their senses."""

import json
from collections.abc import Mapping, Sequence
from operator import add
from typing import Any, Generic, NamedTuple, TypeVar

from lexicon.errors import StoreError
from lexicon.script.parts_of_speech import PartOfSpeech

T = TypeVar("T")
_decode = json.JSONDecoder().raw_decode  # twice as quick as `loads`, which looks for white space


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
        *described, examples, source = row
        return cls._make((*described, tuple(_decode(examples)[0]), source))


class Meaning(NamedTuple):
    """A definition or 훈음 that a source gives, with its part of speech."""

    text: str | None
    pos: str | None
    source: str


def meanings_of(senses: Sequence[Sense]) -> list[Meaning]:
    """The distinct definitions, or if there is none, the parts of speech."""
    telling = [one for one in senses if one.definition] or [one for one in senses if one.pos]
    return list(dict.fromkeys(Meaning(one.definition, one.pos, one.source) for one in telling))


CANDIDATE_COLUMNS = (
    *("hanja", "count", "share", "candidate_id", "glossed", "listed", "compounds", "verdict"),
    *("modern_count", "historical_count", "surveyed", "level", "parts_of_speech", "spelling_of"),
    *("sources", "ranks", "variants", "collocations"),
)
_PLACES = {name: place for place, name in enumerate(CANDIDATE_COLUMNS)}


class _Column(Generic[T]):
    """An attribute of a candidate that is a cell of its row."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._place = _PLACES[name]

    def __get__(self, candidate: "Candidate", owner: type) -> T:
        return candidate._row[self._place] if candidate is not None else self  # type: ignore[no-any-return]


class Candidate:
    """A Hanja spelling of a form. Its JSON cells are parsed only when they are asked for."""

    __slots__ = ("_form", "_hun", "_row", "_senses")

    def __init__(
        self, form: str, row: tuple[Any, ...], senses: Sequence[Any], hun: Mapping[str, str]
    ) -> None:
        """From a row that starts with `CANDIDATE_COLUMNS`, the form's senses, and a `HunTable`."""
        self._form, self._row, self._senses, self._hun = form, row, senses, hun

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

    def _json(self, name: str) -> dict[str, Any]:
        cell = self._row[_PLACES[name]]
        try:
            return {**_decode(cell)[0]} if cell else {}
        except (ValueError, TypeError) as error:
            raise StoreError(
                f"The store is damaged: `{name}` of {self.hanja} is not JSON. "
                "Build it again with `lexicon build --force`."
            ) from error

    @property
    def parts_of_speech(self) -> PartOfSpeech:
        """What the dictionaries say that it is, and what it makes with 하다 or 되다."""
        return PartOfSpeech(self._row[_PLACES["parts_of_speech"]])

    @property
    def sources(self) -> dict[str, int]:
        """Its count in each source that has it. A dictionary's is 0."""
        return self._json("sources")

    @property
    def ranks(self) -> dict[str, int]:
        """Its place in each source that ranks."""
        return self._json("ranks")

    @property
    def variants(self) -> list[str]:
        """The sources' other spellings, which were folded into this one."""
        return list(self._json("variants"))

    @property
    def collocations(self) -> list[str]:
        """Its commonest phrases in the dictionaries' examples, such as `택시 ~`."""
        if not (by_source := self._json("collocations")):
            return []
        return list(dict.fromkeys(phrase for own in by_source.values() for phrase in own))

    @property
    def senses(self) -> list[Sense]:
        """Its senses in all the sources."""
        hanja = self.hanja
        return [Sense.from_row(row) for row in self._senses if row[0] == hanja]

    @property
    def meanings(self) -> list[Meaning]:
        """The definitions of its senses, and the parts of speech that a word list gives."""
        return meanings_of(self.senses)

    @property
    def hun(self) -> list[str]:
        """The 훈음 of each character: 재주 기, 선비 사. One that has none gives its syllable."""
        return [self._hun[key] for key in map(add, self.hanja, self._form)]

    def __reduce__(self) -> tuple[Any, ...]:
        own_hun = dict(zip(map(add, self.hanja, self._form), self.hun))
        return Candidate, (self._form, self._row, self._senses, own_hun)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Candidate) and (self._form, self._row) == (other._form, other._row)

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


def candidate_spelt(entry: Entry | None, hanja: str) -> Candidate | None:
    """The entry's candidate with this spelling, if there is one."""
    candidates = entry.candidates if entry else ()
    return next((candidate for candidate in candidates if candidate.hanja == hanja), None)
