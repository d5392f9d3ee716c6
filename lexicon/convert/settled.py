"""What a glossary and the document itself settle, whatever the model would choose."""

from collections.abc import Iterator
from typing import NamedTuple

from lexicon.convert.candidates.offers import Offers
from lexicon.convert.conversion import Choice, Option
from lexicon.convert.morphemes import Morpheme
from lexicon.convert.names import NAME_LENGTH, NAME_TAGS, People, is_place
from lexicon.convert.terms import Terms, glosses_in, spaced, term_key
from lexicon.documents.verbatim import verbatim_ranges
from lexicon.reading.model import Tables

_LONGEST_WORD = 10
_SURE_OF_A_NAME = 0.5


class Draft(NamedTuple):
    """A line, and how the model alone would spell it."""

    text: str
    morphemes: list[Morpheme]
    output: str
    confidence: list[float]


class Settled(NamedTuple):
    """A stretch that the model may not touch, with its conversion if it has one."""

    start: int
    end: int
    choice: Choice | None


class _Use(NamedTuple):
    start: int
    end: int
    hanja: str
    origin: str
    probability: float = 1.0


class DocumentMemory:
    """The glosses and the people of one document."""

    def __init__(self, tables: Tables, offers: Offers, glossary: Terms, historical: bool) -> None:
        self._historical = historical
        self._tables, self._offers, self._glossary = tables, offers, glossary
        self._glosses = Terms()
        self._people = People(tables.surnames, self._is_common_word)
        self._whole_names: dict[str, tuple[str, float]] = {}

    def _is_common_word(self, form: str) -> bool:
        entry = self._offers.entry(form)
        return bool(entry and any(one.level or one.surveyed for one in entry.candidates))

    def look_ahead(self, text: str) -> None:
        """Before its first gloss, a word is spelt as that gloss will spell it."""
        for _, _, form, hanja in glosses_in(self._tables, text):
            if hanja and form not in self._glosses.spellings:
                self._glosses.add(form, hanja)

    def settle(self, draft: Draft) -> list[Settled]:
        """Glosses and links stay. Then come the glossary's terms, glossed words, and people."""
        text = draft.text
        glosses = list(glosses_in(self._tables, text))
        settled = [Settled(start, end, None) for start, end, _, _ in glosses]
        settled += [Settled(start, end, None) for start, end in verbatim_ranges(text)]
        spelt = [
            _Use(at, at + len(form), hanja, "gloss") for at, _, form, hanja in glosses if hanja
        ]
        terms = [use for use in self._terms(draft, spelt) if not self._is_inside_a_word(draft, use)]
        guessed = list(self._guessed_names(draft))
        for use in [*terms, *self._names(draft, [*terms, *spelt, *guessed]), *guessed]:
            if all(use.end <= other.start or other.end <= use.start for other in settled):
                settled.append(Settled(use.start, use.end, self._choice(text, use)))
        return settled

    def _terms(self, draft: Draft, spelt: list[_Use]) -> list[_Use]:
        """The glossary's terms, then words as they were last glossed."""
        text = draft.text
        uses = [_Use(*use, "glossary") for use in self._glossary.find(text, draft.morphemes)]
        glossed = [(term_key(text[use.start : use.end]), use) for use in spelt]
        for start, end, hanja in self._glosses.find(text, draft.morphemes):
            form = term_key(text[start:end])
            since = [use.hanja for own, use in glossed if own == form and use.start < start]
            uses.append(_Use(start, end, since[-1] if since else hanja, "gloss"))
        for form, use in glossed:
            self._glosses.add(form, use.hanja)
        return uses

    def _is_inside_a_word(self, draft: Draft, use: _Use) -> bool:
        """Whether the term is a part of a known word that is spelt otherwise: 시장 in 市場經濟."""
        text = draft.text
        for start in range(use.start, max(use.end - _LONGEST_WORD, 0) - 1, -1):
            if draft.output[start] == text[start]:
                break
            for end in range(use.end, min(start + _LONGEST_WORD, len(text)) + 1):
                if draft.output[end - 1] == text[end - 1]:
                    break
                entry = end - start > use.end - use.start and self._offers.entry(text[start:end])
                spellings = [one.hanja for one in entry.candidates] if entry else []
                if draft.output[start:end] in spellings:
                    return not any(
                        one.startswith(use.hanja, use.start - start) for one in spellings
                    )
        return False

    def _names(self, draft: Draft, given: list[_Use]) -> Iterator[_Use]:
        """Each mention of a person who has been named in full, spelt as they were then."""
        text, done = draft.text, 0
        spelt = {
            use.start: use.hanja for use in reversed(given) if use.end - use.start == NAME_LENGTH
        }
        for start, end, tag, _, _ in draft.morphemes:
            if tag not in NAME_TAGS or (end - start != NAME_LENGTH and start not in spelt):
                continue
            end = start + NAME_LENGTH
            form, proposed = text[start:end], draft.output[start:end]
            probability = min(draft.confidence[start:end])
            if start in spelt:
                name = spelt[start], 1.0
            elif form in self._whole_names:
                name = self._whole_names[form]
                if name[0] != proposed or probability < _SURE_OF_A_NAME:
                    yield _Use(start, end, name[0], "name", name[1])
            else:
                name = proposed, probability
            if name[1] >= _SURE_OF_A_NAME and self._people.is_name(form, name[0]):
                yield from self._short_names(draft, done, start)
                self._people.meet(form, *name)
                self._whole_names[form], done = name, end
        yield from self._short_names(draft, done, len(text))

    def _short_names(self, draft: Draft, start: int, end: int) -> Iterator[_Use]:
        for *use, probability in self._people.mentions(draft.text, draft.morphemes, start, end):
            yield _Use._make([*use, "name", probability])

    def _guessed_names(self, draft: Draft) -> Iterator[_Use]:
        """A person's characters cannot be guessed, so today a name that nothing attests stays."""
        if self._historical:
            return
        for start, end in self._people.apparent_names(draft.text, draft.morphemes):
            form, proposed = draft.text[start:end], draft.output[start:end]
            if proposed != form and not is_place(proposed):
                entry = self._offers.entry(form)
                if entry is None or all(one.hanja != proposed for one in entry.candidates):
                    yield _Use(start, end, form, "name")

    def _choice(self, text: str, use: _Use) -> Choice | None:
        form = text[use.start : use.end]
        if term_key(use.hanja) == term_key(form):
            return None
        entry = self._offers.entry(form)
        probability = round(use.probability, 4)
        options = (Option(use.hanja, probability, use.origin),)
        prior = entry.sino_prior if entry else None
        return Choice(
            use.start, use.end, form, spaced(form, use.hanja), probability, prior, options
        )
