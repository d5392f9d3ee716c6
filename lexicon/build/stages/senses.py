"""What the dictionaries' senses say of each word, and the senses as the store keeps them."""

from collections.abc import Sequence

import polars as pl

from lexicon.build.evidence import Evidence, scan_all
from lexicon.script.hanja import HANJA
from lexicon.script.parts_of_speech import ENDINGS, LEVELS, PartOfSpeech, part_of_speech

_PAIR = ["spelling", "written"]
_ADJECTIVE_ENDINGS = ("스럽다", "롭다")
_INFLECTED = PartOfSpeech.VERB | PartOfSpeech.ADJECTIVE | PartOfSpeech.ADVERB

_SUMS = (pl.max("level"), pl.sum("examples"), pl.col("parts_of_speech").bitwise_or())
_WIKIS = ("kaikki", "kowiktionary")


def source_senses(sources: Sequence[Evidence], *own: pl.DataFrame) -> pl.DataFrame:
    """Every source's senses, and then the user's `own`.

    A wiki often just lacks a word's Hanja. So its native sense is left out where the national
    dictionaries know the form only with Hanja.
    """
    senses = pl.concat([scan_all(sources, "senses"), *own], how="diagonal")
    if not (wikis := [owner.source.name for owner in sources if owner.source.kind in _WIKIS]):
        return senses
    national = [owner.source.name for owner in sources if owner.source.kind == "nikl"]
    source, native = pl.col("source"), pl.col("hanja").is_null()
    forms = senses.filter(source.is_in(national)).group_by("hangul").agg(native=native.any())
    sino_korean = forms.filter(~pl.col("native"))["hangul"].implode()
    return senses.filter(~(source.is_in(wikis) & native & pl.col("hangul").is_in(sino_korean)))


def word_facts(senses: pl.DataFrame) -> pl.DataFrame:
    """Each source's `level`, `examples` and `parts_of_speech` for each of its words and stems.

    `spelling` is null for a native word.
    """
    names = senses["pos"].drop_nulls().unique()
    flags = {name: int(part_of_speech(name)) for name in names}
    # A character's name, such as 하늘 천, does not make a word of it.
    words = senses.filter(pl.col("pos").ne_missing("character")).select(
        "source",
        spelling="hanja",
        written="hangul",
        level=pl.col("level").replace_strict(LEVELS, default=1, return_dtype=pl.Int64).fill_null(1),
        examples="example_count",
        parts_of_speech=pl.col("pos").replace_strict(flags, default=0, return_dtype=pl.Int64),
    )
    return (
        pl.concat([words, _stems(words)]).group_by("source", *_PAIR, maintain_order=True).agg(_SUMS)
    )


def _stems(words: pl.DataFrame) -> pl.DataFrame:
    """否認 from 否認하다, and 깨끗 from 깨끗하다, marked with what they make."""
    ending, flags, spelling = pl.col("ending"), pl.col("parts_of_speech"), pl.col("spelling")
    pattern = f"({'|'.join(ENDINGS)})$"
    adjective = (flags == int(PartOfSpeech.ADJECTIVE)) | ending.is_in(_ADJECTIVE_ENDINGS)
    makes = (
        pl.when(adjective)
        .then(int(PartOfSpeech.MAKES_ADJECTIVE))
        .when(ending == "하다")
        .then(int(PartOfSpeech.MAKES_HADA_VERB))
        .when(ending == "되다")
        .then(int(PartOfSpeech.MAKES_DOEDA_VERB))
        .otherwise(0)
    )
    return (
        words.filter((flags == 0) | (flags & int(_INFLECTED) > 0))
        .with_columns(ending=pl.col("written").str.extract(f".{pattern}"))
        .filter(ending.is_not_null())
        .filter(spelling.str.contains(f"[{HANJA}]{pattern}").fill_null(makes > 0))
        .with_columns(pl.col(_PAIR).str.strip_suffix(ending), parts_of_speech=makes.cast(pl.Int64))
        .drop("ending")
    )


def hangul_words(facts: pl.DataFrame, sources: Sequence[Evidence]) -> pl.DataFrame:
    """The store's `hangul_words`: what speaks for leaving each form in Hangul."""
    native = facts.filter(pl.col("spelling").is_null()).rename({"written": "form"})
    labelled = [
        owner.total("stems").select(form="hangul", modern_hangul="count")
        for owner in sources
        if owner.source.kind == "parallel" and owner.source.era != "historical"
    ]
    rows = pl.concat(
        [native.with_columns(modern_hangul=pl.lit(0, pl.Int64)), *labelled], how="diagonal"
    )
    return (
        rows.group_by("form")
        .agg(
            pl.max("level", "examples"),  # two copies of a dictionary have the same examples
            pl.col("parts_of_speech").bitwise_or(),
            pl.sum("modern_hangul"),
        )
        .fill_null(0)
        .sort("form")
    )


def described_pairs(accepted: pl.DataFrame) -> pl.DataFrame:
    """The `form` and unified `hanja` of the accepted pairs that may have a sense or a 훈음."""
    described = pl.col("level").is_not_null() | (pl.col("form").str.len_chars() == 1)
    pairs = accepted.lazy().filter(described, ~pl.col("glossed")).select(*_PAIR, "form", "hanja")
    return pairs.unique(_PAIR).collect()


def under_candidates(table: pl.DataFrame, pairs: pl.DataFrame) -> pl.DataFrame:
    """A shard's table with the `form` and `hanja` of `described_pairs`, less the rejected rows."""
    return (
        table.rename({"hanja": "spelling", "hangul": "written"})
        .join(pairs, _PAIR, "left", maintain_order="left")
        .with_columns(
            pl.col("form").fill_null(pl.when(pl.col("spelling").is_null()).then("written"))
        )
        .drop_nulls("form")
    )


def stored_senses(senses: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """The store's `senses` and `examples`, from the senses under their candidates."""
    word, defined = ("form", "hanja"), pl.col("definition").is_not_null()
    # The starter's sense is the outline of a dictionary's, and yields to that of the whole one.
    whole = (pl.col("level").is_not_null() | (pl.col("example_count") > 0)) & defined
    outline = ~defined & whole.any().over(*word, "pos")
    table = (
        senses.filter(~outline)
        .unique([*word, "pos", "level", "field", "definition"], keep="first", maintain_order=True)
        .sort("form", maintain_order=True)
        .with_columns(sense_id=pl.int_range(pl.len()))
    )
    examples = (
        table.select("sense_id", text="examples")
        .drop_nulls()
        .with_columns(number=pl.int_ranges(1, pl.col("text").list.len() + 1))
        .explode("number", "text")
    )
    described = ("pos", "level", "field", "definition", "language", "example_count", "source")
    return {"senses": table.select("sense_id", *word, *described), "examples": examples}


def stored_hun(hun: pl.DataFrame, pairs: pl.DataFrame) -> pl.DataFrame:
    """The store's `hun`, from the shards'. The first source's name stands."""
    hun = under_candidates(hun, pairs)
    own_first = hun.sort(pl.col("spelling") != pl.col("hanja"), maintain_order=True)
    return (
        own_first.select("hun", "source", character="hanja", syllable="form")
        .unique(["character", "syllable"], keep="first")
        .sort("character", "syllable")
    )
