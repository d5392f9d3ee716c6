"""What the network is told of each candidate and each span. Nothing here names a source."""

import numpy as np

from lexicon.arrays import Floats, Integers, Keys, hashed, is_syllable, ranges, side_by_side, slots
from lexicon.convert.analysis import NOUN_TAGS, Analysis
from lexicon.convert.candidates.known import (
    CANDIDATE,
    CHARACTER_ROLES,
    LEXICON,
    ORIGINS,
    STAYS_HANGUL,
    KnownWords,
)
from lexicon.convert.lattice import Lattice, is_figure
from lexicon.script.parts_of_speech import PartOfSpeech

CATEGORY_BITS = 13
_LEVELS = 5
_HIGHEST_LOG_COUNT = 8.0  # the model has met few counts above e ** 8
_USUAL_MINED_TOKENS = 700_000  # old text counts as if there were no more of it than in training
_USES_OF_A_USERS_WORD = 3  # a word that the user lists is as sure as one that is in use
_OWN_DIMENSIONS, _NEIGHBOUR_DIMENSIONS, _TOPIC_DIMENSIONS = 48, 16, 12
_LONGEST_TOLD = 5
_RARE_SOUND = 0.9  # on the scale of `_log`: about 35 uses in all the store's words


def _log(counts: Floats) -> Floats:
    """Counts on a scale of 0 to 2."""
    return np.minimum(np.log1p(counts), _HIGHEST_LOG_COUNT) * (2 / _HIGHEST_LOG_COUNT)


def log_shares(lattice: Lattice) -> Floats:
    """Each candidate's log share in the lattice's era, and 0 for staying in Hangul."""
    rows = lattice.candidates
    shares = rows["historical_share" if lattice.historical else "share"]
    return np.where(rows["origin"] == STAYS_HANGUL, 0, np.log(shares + 1e-4)).astype(np.float32)


def candidate_values(lattice: Lattice) -> Floats:
    """A candidate's evidence, beside that for all its form's Hanja and that for its Hangul."""
    rows, firsts, sizes = lattice.candidates, lattice.form_rows, lattice.form_sizes
    has_hanja, listed_by_user = rows["origin"] != STAYS_HANGUL, rows["user"] > 0
    old_scale = min(1.0, _USUAL_MINED_TOKENS / (lattice.known.mined_tokens + 1))
    least = listed_by_user * np.float32(_USES_OF_A_USERS_WORD)
    levels = np.maximum(rows["level"], listed_by_user * np.float32(2))
    counts = np.column_stack(
        [
            np.maximum(rows["modern_count"], least),
            np.maximum(rows["surveyed"], least),
            rows["historical_count"] * old_scale,
            *(rows[name] for name in ("examples", "glossed", "compounds")),
        ]
    )
    hanja_totals = np.add.reduceat(counts * has_hanja[:, None], firsts).repeat(sizes, 0)
    hangul_totals = counts[firsts].repeat(sizes, 0)
    parts_of_speech = rows["parts_of_speech"].astype(np.int32)
    hanja_parts = np.bitwise_or.reduceat(parts_of_speech * has_hanja, firsts).repeat(sizes)
    flags = np.array([int(part) for part in PartOfSpeech])
    characters = has_hanja & (lattice.lengths == 1)
    columns = [
        rows["origin"][:, None] == np.arange(len(ORIGINS)),
        levels[:, None] == np.arange(1, _LEVELS),
        parts_of_speech[:, None] & flags > 0,
        hanja_parts[:, None] & flags > 0,
        _log(counts),
        counts[:, :3] > 0,
        _log(hanja_totals),
        _log(hangul_totals[:, [0, 2, 3]]),
        (counts + 0.1) / (hanja_totals + hangul_totals + 0.5),
        np.maximum.reduceat(levels * has_hanja, firsts).repeat(sizes) / _LEVELS,
        levels[firsts].repeat(sizes) / _LEVELS,
        *(_log(rows[role]) for role in CHARACTER_ROLES),
        rows["share"],
        rows["historical_share"],
        log_shares(lattice) / 4,
        _log(sizes.repeat(sizes).astype(np.float32)),
        (rows["listed"] > 0) | listed_by_user,
        rows["dated"],
        rows["secondary"],
        rows["fit"] / 5,
        characters,
        has_hanja & is_syllable(lattice.spellings).any(1),
    ]
    return side_by_side(columns)


def candidate_categories(lattice: Lattice) -> Integers:
    """A candidate's last character, which tells what kind of word it is: 的, 所, 長."""
    return slots(hashed(0, lattice.last_characters, lattice.lengths == 1), CATEGORY_BITS - 1)


def span_categories(lattice: Lattice) -> Integers:
    """How a span lies on the morphemes, and what stands on each side of it."""
    analysis = lattice.analysis
    tags, codes, is_hangul = analysis.tags, analysis.codes, analysis.is_hangul
    starts, ends, opens, closes = lattice.starts, lattice.ends, lattice.opens, lattice.closes
    first, last = lattice.first_morphemes, lattice.last_morphemes
    length = np.minimum(ends - starts, _LONGEST_TOLD)
    joined_before, joined_after = is_hangul[starts - 1], is_hangul[ends]
    morphemes = np.minimum(last - first, 2)
    cut_before = np.minimum(starts - analysis.starts[first], 3)
    cut_after = np.minimum(analysis.ends[last] - ends, 3)
    categories = [
        (length, np.array([lattice.known.has_modern_evidence])),
        (tags[first], opens),
        (tags[last], closes),
        (length, morphemes, opens, closes),
        (cut_before, cut_after, length == 1),
        (tags[first - 1], joined_before, opens),
        (tags[last + 1], joined_after, closes),
        (tags[analysis.next_in_line(last + 1)],),
        (np.where(joined_after | (codes[ends] < 128), codes[ends], 0),),
        (joined_before, joined_after, is_figure(codes[starts - 1]), codes[starts - 1] == ord(" ")),
    ]
    keys = np.column_stack([hashed(kind, *columns) for kind, columns in enumerate(categories)])
    return slots(keys, CATEGORY_BITS - 1) + (1 << CATEGORY_BITS - 1)


def span_values(lattice: Lattice, word_vectors: Floats) -> Floats:
    """The kind of word that a span is in and is between, and the style of its line."""
    analysis = lattice.analysis
    first, last = lattice.first_morphemes, lattice.last_morphemes
    lines = analysis.line_numbers[first]
    line_firsts = analysis.line_numbers.searchsorted(np.arange(len(analysis.lines)))
    morpheme_counts = np.bincount(analysis.line_numbers[1:])
    topics = np.add.reduceat(word_vectors[:, :_TOPIC_DIMENSIONS], line_firsts)
    scores = np.maximum(analysis.scores, -30) / 10
    columns = [
        word_vectors[first, :_OWN_DIMENSIONS],
        word_vectors[first - 1, :_NEIGHBOUR_DIMENSIONS],
        word_vectors[last + 1, :_NEIGHBOUR_DIMENSIONS],
        (3 * topics / (morpheme_counts[:, None] + 5))[lines],
        word_vectors[first, 0] == 0,
        scores[first],
        scores[last + 1],
        _line_styles(lattice)[lines],
        _sino_sound(lattice),
        _words_beside(lattice),
    ]
    return side_by_side(columns)


def _sino_sound(lattice: Lattice) -> Floats:
    """How Sino-Korean the syllables in and around a span sound. 베 shows that 유리베 is foreign."""
    analysis = lattice.analysis
    uses = np.add.reduceat(lattice.candidates["word"], lattice.form_rows)[lattice.span_forms]
    single = lattice.ends - lattice.starts == 1
    sounds = np.zeros(len(analysis.text), np.float32)
    sounds[lattice.starts[single]] = _log(uses[single])
    sums = np.concatenate([[0], np.cumsum(sounds, dtype=float)])
    odd = np.concatenate([[0], np.cumsum(sounds < _RARE_SOUND)])
    starts, ends = analysis.starts[lattice.first_morphemes], analysis.ends[lattice.last_morphemes]
    columns = [
        (sums[ends] - sums[starts]) / np.maximum(ends - starts, 1),
        odd[ends] > odd[starts],
        np.minimum(ends - starts, 6) / 3,
        sounds[lattice.starts - 1],
        sounds[lattice.ends],
    ]
    return np.column_stack(columns)


def _words_beside(lattice: Lattice) -> Floats:
    """How common the Sino-Korean words are that end where a span starts, or start where it ends."""
    rows = lattice.candidates
    uses = rows["modern_count"] + rows["surveyed"] + rows["examples"] + rows["glossed"] + 1
    uses = np.add.reduceat(uses * (rows["origin"] == LEXICON), lattice.form_rows)
    strengths = _log(uses)[lattice.span_forms] * (lattice.ends - lattice.starts > 1)
    # The first of each two counts only words whose far end is that of a morpheme.
    tables = np.zeros((4, len(lattice.analysis.text)), np.float32)
    np.maximum.at(tables[0], lattice.ends, strengths * lattice.opens)
    np.maximum.at(tables[1], lattice.ends, strengths)
    np.maximum.at(tables[2], lattice.starts, strengths * lattice.closes)
    np.maximum.at(tables[3], lattice.starts, strengths)
    return np.vstack([tables[:2, lattice.starts], tables[2:, lattice.ends]]).T


def _line_styles(lattice: Lattice) -> Floats:
    """Old writers used fewer Hanja in stories and speech, where there are fewer to use."""
    analysis = lattice.analysis
    lengths = lattice.ends - lattice.starts
    mostly_hanja = (lengths > 1) & (lattice.sino_priors > 2 / 3)
    covered = np.zeros(len(analysis.text), bool)
    covered[ranges(lattice.starts[mostly_hanja], lengths[mostly_hanja])] = True
    marks = np.column_stack(
        [analysis.is_hangul, covered, analysis.codes == ord(" "), analysis.codes == ord("「")]
    )
    syllables, sino, spaces, quotations = np.add.reduceat(marks, analysis.line_starts, dtype=int).T
    styles = [3 * sino / (syllables + 5), 3 * spaces / (syllables + 5), quotations > 0]
    return np.asarray(np.column_stack(styles) * lattice.historical)


def compound_agreement(lattice: Lattice) -> Floats:
    """Whether a longer word agrees with an edge across a space: 수력 발전, as there is 水力發電."""
    attested = _attested_characters(lattice.analysis, lattice.known)
    spans, candidates = lattice.edge_spans, lattice.edge_candidates
    first, last = attested.take(lattice.starts[spans], 1), attested.take(lattice.ends[spans] - 1, 1)
    agrees = (first == lattice.first_characters[candidates]) & (
        last == lattice.last_characters[candidates]
    )
    return side_by_side([agrees[0] | agrees[1], (first[0] | first[1]) > 0])


def _attested_characters(analysis: Analysis, known: KnownWords) -> Keys:
    """Each position's character in the word that it makes with the next noun, and the last."""
    text, starts, ends = analysis.text, analysis.starts, analysis.ends
    is_noun = NOUN_TAGS[analysis.tags]
    spaced = (starts[1:] == ends[:-1] + 1) & (ends[1:] - starts[:-1] > 4)
    lefts = np.flatnonzero(is_noun[:-1] & is_noun[1:] & spaced)
    places = list(zip(starts[lefts].tolist(), ends[lefts].tolist(), ends[lefts + 1].tolist()))
    forms = [text[start:space] + text[space + 1 : end] for start, space, end in places]
    attested = np.zeros((2, len(text)), np.uint32)
    for (start, space, end), rows in zip(places, known.rows(forms)):
        if len(rows) > CANDIDATE.itemsize:
            codes = np.frombuffer(rows, np.uint32, end - start - 1, CANDIDATE.itemsize)
            attested[0, start:space] = codes[: space - start]
            attested[1, space + 1 : end] = codes[space - start :]
    return attested
