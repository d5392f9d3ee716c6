"""Lists of pairs that are to be obeyed or judged row by row, so no row may be passed over."""

from lexicon.errors import SourceError
from lexicon.script.hanja import headword
from lexicon.sources.catalogue import KINDS, records
from lexicon.sources.io.files import Report, find_files
from lexicon.sources.records import Pair


def read_pairs(location: str) -> list[Pair]:
    """Every pair in a file, folder or glob."""
    report, pairs = Report(), []
    for path in find_files(location, KINDS["pairs"].patterns):
        pairs += [pair for pair in records("pairs", path, report) if isinstance(pair, Pair)]
    if report.malformed:
        raise SourceError(f"{report.malformed[0]}. Mend or delete the row.")
    return pairs


def read_glossary(location: str) -> dict[str, str]:
    """Each term's one spelling."""
    terms: dict[str, str] = {}
    for pair in read_pairs(location):
        first = terms.setdefault(headword(pair.hangul), pair.hanja)
        if headword(first) != headword(pair.hanja):
            raise SourceError(
                f"{location} spells {pair.hangul} both {first} and {pair.hanja}. Keep one."
            )
    return terms
