"""What a glossary and the document itself settle, whatever the model would choose."""

from typing import NamedTuple

from lexicon.convert.boundaries import TAIL
from lexicon.convert.candidates.offers import Offers
from lexicon.convert.conversion import DIGITS, Choice, Option
from lexicon.convert.draft import Draft, Use
from lexicon.convert.guessed_names import Guesses
from lexicon.convert.names import NAME_TAGS, People
from lexicon.convert.pieces import composed_with_offsets
from lexicon.convert.terms import Terms, glosses_in, spaced, term_key
from lexicon.documents.verbatim import verbatim_ranges
from lexicon.reading.glossed_words import loosely_glossed
from lexicon.reading.runs import RunReader
from lexicon.script.parts_of_speech import PartOfSpeech

_LONGEST_WORD = 10
_KNOWN_NOUN_TAGS = ("NNG", "NNP")
_LIKELY, _SURE = 0.5, 0.9
_CONJUGATES = (
    PartOfSpeech.MAKES_HADA_VERB | PartOfSpeech.MAKES_DOEDA_VERB | PartOfSpeech.MAKES_ADJECTIVE
)


class Settled(NamedTuple):
    """A stretch that the model may not touch, with its conversion if it has one."""

    start: int
    end: int
    choice: Choice | None


class DocumentMemory:
    """The glosses and the people of one document."""

    def __init__(
        self, reader: RunReader, offers: Offers, glossary: Terms, guesses: Guesses | None
    ) -> None:
        """`guesses` finds the names that must stay in Hangul, where any must."""
        self._reader, self._offers = reader, offers
        self._glossary, self._guesses = glossary, guesses
        self._glosses = Terms()
        self._people = People(reader.model.surnames, offers)

    def look_ahead(self, pieces: list[str]) -> None:
        """Before its first gloss, a word is spelt as that gloss will spell it."""
        for text, _ in map(composed_with_offsets, pieces):
            for _, _, form, hanja in glosses_in(self._reader.model, text):
                if hanja and form not in self._glosses.spellings:
                    self._glosses.add(form, hanja)

    def settle(self, draft: Draft) -> list[Settled]:
        """Glosses and links stay. Then come the glossary's terms, glossed words, and people."""
        text = draft.text
        glosses = list(glosses_in(self._reader.model, text))
        settled = [Settled(start, end, None) for start, end, _, _ in glosses]
        settled += [Settled(start, end, None) for start, end in verbatim_ranges(text)]
        settled += [Settled(start, end, None) for start, end in loosely_glossed(self._reader, text)]
        spelt = [Use(at, at + len(form), hanja, "gloss") for at, _, form, hanja in glosses if hanja]
        terms = [Use(*use, "glossary") for use in self._glossary.find(text, draft.morphemes)]
        terms += self._glossed_words(draft, spelt)
        terms = [use for use in terms if not self._is_inside_a_word(draft, use)]
        guessed = list(self._guesses.among(draft)) if self._guesses else []
        mentions = self._people.mentions(draft, [*terms, *spelt, *guessed])
        for use in [*terms, *mentions, *guessed]:
            if all(use.end <= other.start or other.end <= use.start for other in settled):
                settled.append(Settled(use.start, use.end, self._choice(text, use)))
        return settled

    def _glossed_words(self, draft: Draft, spelt: list[Use]) -> list[Use]:
        """The words that the document has glossed, each as it was last glossed."""
        text, uses = draft.text, []
        glosses = [(term_key(text[gloss.start : gloss.end]), gloss) for gloss in spelt]
        for start, end, hanja in self._glosses.find(text, draft.morphemes):
            form = term_key(text[start:end])
            since = [gloss.hanja for key, gloss in glosses if key == form and gloss.start < start]
            use = Use(start, end, since[-1] if since else hanja, "gloss")
            if not self._is_another_word(draft, use):
                uses.append(use)
        for form, gloss in glosses:
            self._glosses.add(form, gloss.hanja)
        return uses

    def _is_another_word(self, draft: Draft, use: Use) -> bool:
        """After 고려(高麗) and 이상(李箱), 고려하다 is still 考慮, and 열 명 이상 still 以上."""
        start, end = use.start, use.end
        if draft.output[start:end] == use.hanja or min(draft.confidence[start:end]) < _SURE:
            return False
        glossed = self._offers.candidate(draft.text[start:end], use.hanja)
        parts = glossed.parts_of_speech if glossed else PartOfSpeech(0)
        if draft.morpheme_at(end).tag.startswith(("XSV", "XSA")):
            return not parts & _CONJUGATES
        is_a_name = use.hanja[0] in self._reader.model.surnames and not parts & PartOfSpeech.NOUN
        is_common = self._offers.is_common(draft.text[start:end])
        return is_a_name and is_common and draft.morpheme_at(start).tag not in NAME_TAGS

    def _is_inside_a_word(self, draft: Draft, use: Use) -> bool:
        """Whether the term is only a part of a longer word, which the model should spell whole."""
        start, end = use.start, use.end
        joined = [at for at in (start - 1, end) if draft.is_converted(at)]
        if joined and draft.output[start:end] == use.hanja:  # 大學 in 大學生
            return all(draft.confidence[at] > _LIKELY for at in joined)
        first, last = draft.morpheme_at(start), draft.morpheme_at(end - 1)
        has_a_tail = not draft.is_converted(end) and TAIL.match(draft.text[end : last.end])
        starts_in_a_noun = first.start < start and first.tag in _KNOWN_NOUN_TAGS
        ends_in_a_noun = last.end > end and last.tag in _KNOWN_NOUN_TAGS and not has_a_tail
        if starts_in_a_noun or ends_in_a_noun:  # 한국사 in 한국사회
            return True
        return bool(joined) and self._is_in_a_known_word(draft, use)

    def _is_in_a_known_word(self, draft: Draft, use: Use) -> bool:
        """Whether the draft has a known word that never has the term's spelling: 市場經濟."""
        for start in range(use.start, use.end - _LONGEST_WORD - 1, -1):
            if not draft.is_converted(start):
                break
            for end in range(use.end, start + _LONGEST_WORD + 1):
                if not draft.is_converted(end - 1):
                    break
                spellings = [offer.hanja for offer in self._offers.known(draft.text[start:end])]
                if (start, end) != use[:2] and draft.output[start:end] in spellings:
                    return not any(
                        one.startswith(use.hanja, use.start - start) for one in spellings
                    )
        return False

    def _choice(self, text: str, use: Use) -> Choice | None:
        form = text[use.start : use.end]
        if term_key(use.hanja) == term_key(form):
            return None
        entry = self._offers.entry(form)
        probability = round(use.probability, DIGITS)
        options = (Option(use.hanja, probability, use.origin),)
        prior = entry.sino_prior if entry else None
        return Choice(
            use.start, use.end, form, spaced(form, use.hanja), probability, prior, options
        )
