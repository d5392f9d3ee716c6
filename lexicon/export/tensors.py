"""The candidate table as safetensors, for a process that indexes it without a Python loop."""

from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from safetensors.numpy import save

from lexicon.atomic import replacing
from lexicon.db.frames import id_counts, sino_prior
from lexicon.db.store import Store
from lexicon.errors import LexiconError, needs_extra
from lexicon.export.annotations import Annotations
from lexicon.export.provenance import Export, as_json, check_file_target
from lexicon.export.rows import Filters, filtered
from lexicon.script.parts_of_speech import LEVELS

_Tensors = dict[str, NDArray[Any]]
_OF_FORM = ("form_id", "n_hanja", "n_hangul")
_OF_CANDIDATE = ("candidate_id", "count", "modern_count", "historical_count", "surveyed")


def _offsets(sizes: NDArray[Any]) -> NDArray[np.int64]:
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])


def _ragged(name: str, texts: pl.Series) -> _Tensors:
    joined = texts.str.join("").item().encode("utf-32-le")
    return {
        f"{name}_codepoints": np.frombuffer(joined, "<i4"),
        f"{name}_offsets": _offsets(texts.str.len_chars().to_numpy()),
    }


def _tokens(name: str, spellings: pl.Series) -> tuple[_Tensors, dict[str, Any]]:
    with needs_extra("tokenizer"):
        from transformers import AutoTokenizer

    try:
        tokenizer = AutoTokenizer.from_pretrained(name)
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise LexiconError(f"Cannot load the tokenizer {name}: {cause}") from error

    def encode(texts: pl.Series) -> pl.Series:
        parts = [pl.Series(dtype=pl.List(pl.Int32))]
        for at in range(0, len(texts), 20_000):
            batch = texts.slice(at, 20_000).to_list()
            ids = tokenizer(batch, add_special_tokens=False, return_attention_mask=False)
            parts.append(pl.Series(ids["input_ids"], dtype=pl.List(pl.Int32)))
        return pl.concat(parts)

    ids = encode(spellings)
    # A tokenizer may fuse unknown characters into one token, so each is asked about alone.
    chars = spellings.rename("char").str.split("").explode().drop_nulls().value_counts()
    unknown_id = -1 if tokenizer.unk_token_id is None else tokenizer.unk_token_id
    unknown = encode(chars["char"]).list.contains(unknown_id)
    rate = float(chars["count"].filter(unknown).sum()) / max(float(chars["count"].sum()), 1)
    tensors = {
        "token_ids": ids.explode().drop_nulls().to_numpy(),
        "token_offsets": _offsets(ids.list.len().to_numpy()),
    }
    return tensors, {"tokenizer": name, "unknown_rate": round(rate, 6)}


def _rows_by_id(ids: pl.Series, size: int) -> NDArray[np.int64]:
    """Where each of the store's ids is among the exported rows, or -1 if it was filtered out."""
    rows = np.full(size, -1, np.int64)
    rows[ids.to_numpy()] = np.arange(len(ids))
    return rows


def export_tensors(store: Store, path: Path, filters: Filters, tokenizer: str | None) -> Export:
    """Forms are in code point order, and each one's candidates in rank order."""
    check_file_target(path)
    annotations = Annotations(store, filters.chosen(store))
    table = filtered(store, filters, "share", *_OF_FORM, *_OF_CANDIDATE)
    table = annotations.with_grammar(table)
    forms = annotations.with_native(table.filter(rank=1)).with_columns(sino_prior())
    form_count, candidate_count = id_counts(store)
    tensors = {
        **_ragged("form", forms["form"]),
        **_ragged("hanja", table["hanja"]),
        **{name: forms[name].to_numpy() for name in (*_OF_FORM, "native")},
        **{name: table[name].to_numpy() for name in _OF_CANDIDATE},
        "candidate_offsets": np.append((table["rank"] == 1).arg_true().cast(int), len(table)),
        "form_row": _rows_by_id(forms["form_id"], form_count),
        "candidate_row": _rows_by_id(table["candidate_id"], candidate_count),
        "share": table["share"].cast(pl.Float32).to_numpy(),
        "sino_prior": forms["sino_prior"].cast(pl.Float32).to_numpy(),
        "level": table["level"].replace_strict(LEVELS, default=0, return_dtype=pl.Int8).to_numpy(),
    }
    details = filters.provenance(store)
    if tokenizer:
        more, figures = _tokens(tokenizer, table["hanja"])
        tensors, details = tensors | more, details | figures
    with replacing(path) as draft:
        draft.write_bytes(save(tensors, {"lexicon": as_json(details)}))
    return Export(path, len(table), details)
