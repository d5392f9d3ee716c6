"""Text files for other programs: libhangul's `hanja.txt`, and synonyms for Solr and OpenSearch."""

from pathlib import Path

import polars as pl

from lexicon.atomic import replacing
from lexicon.db.search import spellings_of_native_words
from lexicon.db.store import Store
from lexicon.export.annotations import Annotations
from lexicon.export.provenance import Export, as_json, check_file_target
from lexicon.export.rows import Filters, filtered, filtered_frames

_LONGEST_LINE = 500  # bytes: libhangul reads a line into a buffer of 512
_LONGEST_COMMENT = 80
_LONGEST_LICENCE = 100


def _write(store: Store, path: Path, filters: Filters, lines: pl.Series) -> Export:
    details = filters.provenance(store)
    heading = [f"# hanja-lexicon {store.fingerprint}"]
    for name, licence in details["licences"].items():
        heading.append(f"# {name}: {as_json(licence)[1:-1][:_LONGEST_LICENCE]}")
    with replacing(path) as draft:
        text = pl.concat([pl.Series(heading), lines]).to_frame()
        text.write_csv(draft, include_header=False, quote_style="never", check_extension=False)
    return Export(path, len(lines), details)


def export_libhangul(store: Store, path: Path, filters: Filters) -> Export:
    """`hangul:hanja:comment`, sorted by the bytes of the form as libhangul needs."""
    check_file_target(path)
    annotations = Annotations(store, filters.chosen(store))
    hun, definition = pl.col("hun").list.join(", ").replace("", None), pl.col("definition")
    # libhangul's own file gives a character's 훈음 as its meaning.
    unsaid = pl.when(~definition.str.contains(hun, literal=True).fill_null(False)).then(hun)
    comment = pl.concat_str(unsaid, definition, separator=" — ", ignore_nulls=True)
    comment = comment.str.replace_all(r"[\s\p{Cc}]+", " ").str.head(_LONGEST_COMMENT)
    lines = pl.concat(
        annotations.with_definition(annotations.with_hun(frame))
        .select(pl.format("{}:{}:{}", "form", "hanja", comment))
        .to_series()
        for frame in filtered_frames(store, filters)
    )
    return _write(store, path, filters, lines.filter(lines.str.len_bytes() < _LONGEST_LINE))


def export_synonyms(store: Store, path: Path, filters: Filters) -> Export:
    """`form => form, hanja, …`. Old documents are not unified, so the variants are listed too."""
    check_file_target(path)
    annotations = Annotations(store, filters.chosen(store))
    rows = filtered(store, filters, "variants", "candidate_id")
    # A single syllable has dozens of characters, and would match nearly every document.
    rows = rows.filter(
        pl.col("form").str.len_chars() > 1,
        ~pl.col("candidate_id").is_in(spellings_of_native_words(store)),
    )
    spellings = pl.concat_list("hanja", "variants")
    forms = (
        annotations.with_variants(rows)
        .select("form", spelling=spellings)
        .explode("spelling")
        .unique(maintain_order=True)
        .group_by("form", maintain_order=True)
        .all()
    )
    rule = pl.format("{} => {}, {}", "form", "form", pl.col("spelling").list.join(", "))
    return _write(store, path, filters, forms.select(rule).to_series())
