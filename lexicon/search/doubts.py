"""What in a store deserves a person's look."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from lexicon.db import search
from lexicon.db.entries import Candidate, Entry
from lexicon.db.results import Era
from lexicon.db.store import Store
from lexicon.errors import LexiconError

# A source disputes a first candidate when it uses another this often, and this many times as much.
_LEAST_USES = 3
_LEAST_RATIO = 2
_SURVEY = "the survey"


class Doubt(NamedTuple):
    """A row of the review."""

    form: str
    hanja: str
    kind: str
    uses: int
    evidence: str


def _rejected(store: Store, limit: int, era: Era) -> Iterator[list[Doubt]]:
    for form, hanja, uses, reason, sources, alignment in search.rejected_pairs(store, limit):
        why = f"{reason}, {alignment}" if alignment else reason
        yield [Doubt(form, hanja, "rejected", uses, f"Given by {sources}; rejected as {why}")]


def _disputed(store: Store, limit: int, era: Era) -> Iterator[list[Doubt]]:
    of_era = {source.name for source in store.sources() if source.era in (era, None)}
    # Writers gloss the unusual sense, so glosses would dispute nearly every first candidate.
    witnesses = [
        label.name for label in store.labels if label.source in of_era and label.layer != "gloss"
    ]
    if era == "modern":
        witnesses.append(_SURVEY)
    for form, uses in search.contested_forms(store, _LEAST_USES, era):
        entry = store.entry(form, era)
        if entry and (rows := _dispute(entry, witnesses, uses)):
            yield rows


def _dispute(entry: Entry, witnesses: list[str], uses: int) -> list[Doubt]:
    """The first candidate and each rival have a row, so that any of them can be pinned."""
    first, *others = entry.candidates
    if "user:pin" in first.sources:
        return []
    rivals = [other.hanja for other in others if other.spelling_of != first.hanja]
    counts = {candidate.hanja: _counts(candidate) for candidate in entry.candidates}
    objections: dict[str, list[str]] = {}
    for witness in witnesses if rivals else ():
        rival = max(rivals, key=lambda hanja: counts[hanja].get(witness, 0))
        theirs, ours = counts[rival].get(witness, 0), counts[first.hanja].get(witness, 0)
        if theirs >= max(_LEAST_USES, _LEAST_RATIO * ours):
            objection = f"{witness} has it {theirs:,} times, and {first.hanja} {ours:,}"
            objections.setdefault(rival, []).append(objection)
    if not objections:
        return []
    evidence = {first.hanja: f"Ranked first, at {first.share:.0%}, on {_witnesses(first)}"}
    evidence |= {hanja: f"Ranked lower, but {'; '.join(why)}" for hanja, why in objections.items()}
    return [Doubt(entry.form, hanja, "disputed", uses, why) for hanja, why in evidence.items()]


def _weak(store: Store, limit: int, era: Era) -> Iterator[list[Doubt]]:
    for form, hanja, uses in search.lone_spellings(store, limit, era):
        for _, candidate in search.candidates_of(store, [(form, hanja)], era):
            evidence = (
                f"Only in {_witnesses(candidate)}, with a likelihood of {candidate.share:.0%}"
            )
            yield [Doubt(form, hanja, "weak", uses, evidence)]


def _counts(candidate: Candidate) -> dict[str, int]:
    return candidate.sources | ({_SURVEY: candidate.surveyed} if candidate.surveyed else {})


def _witnesses(candidate: Candidate) -> str:
    counts = _counts(candidate).items()
    return ", ".join(f"{source} ({uses:,})" if uses else source for source, uses in counts)


_FINDERS = {"rejected": _rejected, "disputed": _disputed, "weak": _weak}
DOUBTS = tuple(_FINDERS)


def doubts(store: Store, kinds: Collection[str], limit: int, era: Era) -> list[Doubt]:
    """At most `limit` rows, the most used first. The rows of one dispute stay together."""
    if unknown := set(kinds) - set(DOUBTS):
        raise LexiconError(f"There is no doubt `{min(unknown)}`. Choose from: {', '.join(DOUBTS)}.")
    cases = [case for kind in DOUBTS if kind in kinds for case in _FINDERS[kind](store, limit, era)]
    rows: list[Doubt] = []
    for case in sorted(cases, key=lambda case: -case[0].uses):
        if len(rows) + len(case) <= limit:
            rows += case
    return rows
