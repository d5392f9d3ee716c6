"""Text files for other programs: libhangul's `hanja.txt`, and synonyms for Solr and OpenSearch."""

from collections.abc import Iterable
from pathlib import Path

import polars as pl

from lexicon.atomic import replacing
from lexicon.db.reader import Store
from lexicon.export.provenance import Export, as_json, check_file_target, provenance
from lexicon.export.table import Filters, filtered

_LONGEST_LINE = 500  # bytes: libhangul reads a line into a buffer of 512


def _write(store: Store, path: Path, filters: Filters, lines: Iterable[pl.Series]) -> Export:
    check_file_target(path)
    details, rows = provenance(store, filters.chosen(store)), 0
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        file.write(f"# hanja-lexicon {store.fingerprint}\n")
        for name, licence in details["licences"].items():
            file.write(f"# {name}: {as_json(licence)[1:-1][:100]}\n")
        for some in lines:
            file.write((some + "\n").str.join("").item())
            rows += len(some)
    return Export(path, rows, details)


def export_libhangul(store: Store, path: Path, filters: Filters) -> Export:
    """`hangul:hanja:meaning`, sorted by the bytes of the form as libhangul needs."""
    chosen = filters.chosen(store)
    meanings = {
        f"{form} {hanja}": text
        for form, hanja, text, source in store.connection.rows(
            "SELECT form, hanja, definition, source FROM senses "
            "WHERE definition IS NOT NULL ORDER BY sense_id DESC"
        )
        if chosen is None or source in chosen or source.startswith("user:")
    }
    pair = pl.format("{} {}", "form", "hanja")
    meaning = pair.replace_strict(meanings, default=None, return_dtype=pl.String)
    line = pl.format("{}:{}:{}", "form", "hanja", meaning.fill_null("").str.head(80)).alias("line")
    fits = pl.col("line").str.len_bytes() < _LONGEST_LINE
    frames = filtered(store, filters)
    return _write(store, path, filters, (f.select(line).filter(fits)["line"] for f in frames))


def export_synonyms(store: Store, path: Path, filters: Filters) -> Export:
    """`form => form, hanja, …`. Old documents are not unified, so the variants are listed too."""

    def lines(frame: pl.DataFrame) -> pl.Series:
        variants = pl.col("variants").fill_null("").str.extract_all('"[^"]+":')
        variants = variants.list.eval(pl.element().str.strip_chars('":'))
        # A single syllable has dozens of characters, and would match nearly every document.
        words = frame.filter(pl.col("form").str.len_chars() > 1)
        words = words.select("form", spelling=pl.concat_list("hanja", variants)).explode("spelling")
        forms = words.unique(maintain_order=True).group_by("form", maintain_order=True).all()
        rule = pl.format("{} => {}, {}", "form", "form", pl.col("spelling").list.join(", "))
        return forms.select(rule).to_series()

    return _write(store, path, filters, map(lines, filtered(store, filters, "variants")))
