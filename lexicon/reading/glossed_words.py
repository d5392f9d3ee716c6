"""Find the Hangul that a gloss spells, and keep the gloss when the text is read."""

import re
from collections.abc import Iterator
from itertools import pairwise

from lexicon.reading.alignment import FAULTS, align
from lexicon.reading.model import ReadingModel
from lexicon.reading.overrides import Overrides
from lexicon.reading.runs import RunReader
from lexicon.rules import stems
from lexicon.script.glosses import (
    CLOSING_BRACKETS,
    OPENING_BRACKETS,
    SPACING,
    Found,
    find_glosses,
    unspaced,
)
from lexicon.script.hangul import FOREIGN_SYLLABLES, HANGUL, word_initial
from lexicon.script.hanja import HANJA, HANJA_RUN, compiled
from lexicon.script.replacements import Edit

_LONGEST_FOREIGN = 4  # syllables for one character, spaces included: 源 미나모토
_ENDING = re.compile("(?:[은는을를의에고며서요]|[는인한]데|더[라니]|부터|[니었였엇엿]다)$")
_OPENING, _CLOSING = re.escape(OPENING_BRACKETS), re.escape(CLOSING_BRACKETS)
_NOTE_AFTER_HANGUL = (
    rf"[{_OPENING}](?:(?<=[{HANGUL}].)|(?<=[{HANGUL}][ \"'’”》〉」』].))"
    rf"[^{_OPENING}{_CLOSING}\n]{{1,80}}"
)
# Hanja with the dashes or kana that stand for the rest of its word: 倭-醬, ヤマト王権.
_FILLER = "ぁ-ゖァ-ヺー‐–—―─－-"
_SPELLING = f"[{_FILLER}]*+[{HANJA}][{HANJA}{_FILLER}]*+"
_NOT_HANGUL = re.compile(f"[^{HANGUL}]+")
_SLACK = 6  # letters before a bracket that its Hanja may leave out: 천방지축으로(天方地軸)


def glossed_part(model: ReadingModel, hanja: str, hangul: str) -> slice | None:
    """The part of the Hangul that unified Hanja spell: its end, else the stem of 중요한(重要)."""
    size = len(hanja)
    if len(hangul) < size:
        return None
    parts = [slice(len(hangul) - size, len(hangul))]
    if len(hangul) > size > 1:
        parts.append(slice(0, size))
    for part in parts:
        if not any(step.how in FAULTS for step in align(model, hanja, hangul[part])):
            return part
    return None


def locate(model: ReadingModel, text: str, found: Found) -> tuple[int, int] | None:
    """The offsets of the Hangul that a gloss spells, or `None` if it does not read so."""
    hanja = model.spelling(found.hanja)
    if (part := glossed_part(model, hanja, found.hangul)) is None:
        return None
    window = range(min(max(0, found.end - 2 * len(found.hangul)), found.bracket), found.end)
    offsets = [at for at in window if text[at] not in SPACING][-len(found.hangul) :][part]
    return offsets[0], offsets[-1] + 1


def kept_glosses(model: ReadingModel, text: str, terms: Overrides) -> Iterator[Edit]:
    """What each gloss is in a reading: 인생(人生) stays, and 數字(수자) turns into 수자(數字)."""
    for found in find_glosses(text):
        spelt = glossed_part(model, model.spelling(found.hanja), found.hangul) is not None
        if found.hanja_first and spelt:
            yield _turned_round(text, found)
        elif not found.hanja_first and (spelt or _is_respelt(model, text, found, terms)):
            yield found.bracket, found.stop, text[found.bracket : found.stop]


def loose_glosses(reader: RunReader, text: str) -> Iterator[Edit]:
    """Hanja in brackets that would only repeat the Hangul before it. These edits keep it.

    It may spell a part of the word, 공부하다(工夫-), or stand among others: 어망(漁網·魚網).
    """
    return ((*spelling.span(), spelling[0]) for _, spelling in _loose_spellings(reader, text))


def loosely_glossed(reader: RunReader, text: str) -> Iterator[tuple[int, int]]:
    """The start and end of the words that each of the `loose_glosses` follows."""
    for bracket, spelling in _loose_spellings(reader, text):
        start = max(0, bracket - len(spelling[0]))
        while start and not _NOT_HANGUL.search(text, start - 1, start + 1):  # to the word's start
            start -= 1
        yield start, bracket


def _loose_spellings(reader: RunReader, text: str) -> Iterator[tuple[int, re.Match[str]]]:
    for note in compiled(_NOTE_AFTER_HANGUL).finditer(text):
        for spelling in compiled(_SPELLING).finditer(text, note.start(), note.end()):
            start = max(0, note.start() - len(spelling[0]) - _SLACK)
            said = _NOT_HANGUL.sub("", text[start : spelling.start()].rpartition("\n")[2])
            runs = HANJA_RUN.findall(spelling[0])
            is_partial = runs != [spelling[0]]
            # One character alone would match by chance: 이날은(二).
            if any(_repeats(reader, run, said) for run in runs if is_partial or len(run) > 1):
                yield note.start(), spelling


def _repeats(reader: RunReader, run: str, said: str) -> bool:
    """Whether most of a run's reading was said already. A long gloss may have a misprint."""
    # A plain gloss is known by its characters alone, with no words loaded from the store.
    if glossed_part(reader.model, reader.model.spelling(run), said[-len(run) :]):
        return True
    reading, said = ("".join(map(word_initial, words)) for words in (reader.run(run), said))
    pairs = [first + second in said for first, second in pairwise(reading)]
    return reading in said or sum(pairs) > len(pairs) / 2


def _turned_round(text: str, found: Found) -> Edit:
    window = range(max(0, found.bracket - 2 * len(found.hanja) - 1), found.bracket)
    start = [at for at in window if text[at] not in SPACING][-len(found.hanja)]
    hanja = text[start : found.bracket].rstrip()
    opening = text[start + len(hanja) : found.bracket + 1]
    return start, found.stop, text[found.bracket + 1 : found.stop] + opening + hanja


def _is_respelt(model: ReadingModel, text: str, found: Found, terms: Overrides) -> bool:
    """Whether the Hangul is a reading that the characters do not give: 베이징(北京), 김씨(金)."""
    before = unspaced(text[max(0, found.end - _LONGEST_FOREIGN * len(found.hanja)) : found.end])
    term = terms.reading(found.hanja)
    if term and before.endswith(unspaced(term)):
        return True
    word, size = found.hangul, len(found.hanja)
    if size == 1:
        has_stem = word[0] in stems(word) or word[1:] == "씨"
        return has_stem and bool(glossed_part(model, model.spelling(found.hanja), word[0]))
    if unspaced(text[found.bracket + 1 : found.stop]) != found.hanja:
        return False
    spelling = model.spelling(found.hanja)
    model.need(spelling)
    if model.in_dictionary(spelling):  # more often prose than a gloss: 이글스(日本)
        return before.endswith(tuple(model.attested_forms(spelling)))
    # Native words have such syllables too, and after a verb the brackets hold prose: 했는데(中略).
    transcribed = not FOREIGN_SYLLABLES.isdisjoint(word) and not _ENDING.search(word)
    is_name = HANJA_RUN.fullmatch(spelling) and not model.in_dictionary(spelling[:-1])
    return bool(transcribed and is_name) and size <= len(word) <= _LONGEST_FOREIGN * size
