"""The candidate table as safetensors, for a process that indexes it without a Python loop."""

from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from safetensors.numpy import save

from lexicon.atomic import replacing
from lexicon.db.reader import Store
from lexicon.errors import LexiconError, needs_extra
from lexicon.export.provenance import Export, as_json, check_file_target, provenance
from lexicon.export.table import Filters, filtered

_Tensors = dict[str, NDArray[Any]]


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
    unknown = encode(chars["char"]).list.contains(tokenizer.unk_token_id or -1)
    rate = float(chars["count"].filter(unknown).sum()) / max(float(chars["count"].sum()), 1)
    tensors = {
        "token_ids": ids.explode().drop_nulls().to_numpy(),
        "token_offsets": _offsets(ids.list.len().to_numpy()),
    }
    return tensors, {"tokenizer": name, "unknown_rate": round(rate, 6)}


def export_tensors(store: Store, path: Path, filters: Filters, tokenizer: str | None) -> Export:
    """Forms are in code point order, and each one's candidates in rank order."""
    check_file_target(path)
    table = pl.concat(frame.drop("sources") for frame in filtered(store, filters))
    forms = table.filter(rank=1)
    tensors = {
        **_ragged("form", forms["form"]),
        **_ragged("hanja", table["hanja"]),
        "candidate_offsets": np.append((table["rank"] == 1).arg_true().cast(int), len(table)),
        "count": table["count"].to_numpy(),
        "share": table["share"].cast(pl.Float32).to_numpy(),
        "n_hanja": forms["n_hanja"].to_numpy(),
        "n_hangul": forms["n_hangul"].to_numpy(),
        "sino_prior": forms["sino_prior"].cast(pl.Float32).to_numpy(),
    }
    details = provenance(store, filters.chosen(store))
    if tokenizer:
        more, figures = _tokens(tokenizer, table["hanja"])
        tensors, details = tensors | more, details | figures
    with replacing(path) as draft:
        draft.write_bytes(save(tensors, {"lexicon": as_json(details)}))
    return Export(path, len(table), details)
