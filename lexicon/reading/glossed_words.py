"""Find the Hangul that a gloss spells."""

from lexicon.reading.alignment import FAULTS, align
from lexicon.reading.model import Tables
from lexicon.script.glosses import SPACING, Found


def glossed_part(tables: Tables, hanja: str, hangul: str) -> slice | None:
    """The part of the Hangul that unified Hanja spell: its end, else the stem of 중요한(重要)."""
    size = len(hanja)
    if len(hangul) < size:
        return None
    parts = [slice(len(hangul) - size, len(hangul))]
    if len(hangul) > size > 1:
        parts.append(slice(0, size))
    for part in parts:
        if not any(step.how in FAULTS for step in align(tables, hanja, hangul[part])):
            return part
    return None


def locate(tables: Tables, text: str, found: Found) -> tuple[int, int] | None:
    """The offsets of the Hangul that a gloss spells, or `None` if it does not read so."""
    hanja = tables.spelling(found.hanja)
    if (part := glossed_part(tables, hanja, found.hangul)) is None:
        return None
    window = range(min(max(0, found.end - 2 * len(found.hangul)), found.bracket), found.end)
    offsets = [at for at in window if text[at] not in SPACING][-len(found.hangul) :][part]
    return offsets[0], offsets[-1] + 1
