"""The store's tables. docs/store.md explains each column."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Computed,
    Float,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()

meta = Table(
    "meta",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", JSON, nullable=False),
)

sources = Table(
    "sources",
    metadata,
    Column("name", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("location", Text, nullable=False),
    Column("version", Text),
    Column("checksum", Text, nullable=False),
    Column("licence", Text, nullable=False),
    Column("commercial", Boolean, nullable=False),
    Column("read", Integer, nullable=False),
    Column("kept", Integer, nullable=False),
    Column("skipped", JSON, nullable=False),
    Column("rejected", JSON, nullable=False),
    Column("malformed", JSON, nullable=False),
    Column("era", Text),
)

SINO_PRIOR = "CASE WHEN n_hanja + n_hangul THEN n_hanja / (n_hanja + n_hangul + 1.0) END"

# A form's figures are repeated on each of its rows, so that a look-up is one index seek.
candidates = Table(
    "candidates",
    metadata,
    Column("form", Text, primary_key=True),
    Column("rank", Integer, primary_key=True),
    Column("hanja", Text, nullable=False),
    Column("candidate_id", Integer, nullable=False),
    Column("form_id", Integer, nullable=False),
    Column("count", Integer, nullable=False),
    Column("share", Float, nullable=False),
    Column("historical_rank", Integer, nullable=False),
    Column("historical_share", Float, nullable=False),
    Column("n_hanja", Integer, nullable=False),
    Column("n_hangul", Integer, nullable=False),
    Column("verdict", Text, nullable=False),
    Column("glossed", Integer, nullable=False),
    Column("listed", Integer, nullable=False),
    Column("compounds", Integer, nullable=False),
    Column("modern_count", Integer, nullable=False),
    Column("historical_count", Integer, nullable=False),
    Column("surveyed", Integer, nullable=False),
    Column("level", Integer, nullable=False),
    Column("examples", Integer, nullable=False),
    Column("parts_of_speech", Integer, nullable=False),
    Column("user", Integer, nullable=False),
    Column("spelling_of", Text),
    Column("collocations", Text),
    Column("sources", Text, nullable=False),
    Column("ranks", Text),
    Column("hangul_counts", Text),
    Column("evidence", Text),
    Column("variants", Text),
    Column("sino_prior", Float, Computed(SINO_PRIOR, persisted=False)),
    sqlite_with_rowid=False,
)

FORMS_VIEW = """CREATE VIEW forms AS
SELECT form, hanja AS first_hanja, n_hanja, n_hangul, sino_prior, hangul_counts, form_id
FROM candidates WHERE rank = 1"""

hangul_words = Table(
    "hangul_words",
    metadata,
    Column("form", Text, primary_key=True),
    Column("level", Integer, nullable=False),
    Column("examples", Integer, nullable=False),
    Column("parts_of_speech", Integer, nullable=False),
    Column("modern_hangul", Integer, nullable=False),
    sqlite_with_rowid=False,
)

senses = Table(
    "senses",
    metadata,
    Column("sense_id", Integer, primary_key=True),
    Column("form", Text, nullable=False),
    Column("hanja", Text),
    Column("pos", Text),
    Column("level", Text),
    Column("field", Text),
    Column("definition", Text),
    Column("language", Text),
    Column("example_count", Integer, nullable=False),
    Column("source", Text, nullable=False),
    Index("senses_by_form", "form"),
)

examples = Table(
    "examples",
    metadata,
    Column("sense_id", Integer, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("text", Text, nullable=False),
    sqlite_with_rowid=False,
)

hun = Table(
    "hun",
    metadata,
    Column("character", Text, primary_key=True),
    Column("syllable", Text, primary_key=True),
    Column("hun", Text, nullable=False),
    Column("source", Text, nullable=False),
    sqlite_with_rowid=False,
)

rejected = Table(
    "rejected",
    metadata,
    Column("form", Text, primary_key=True),
    Column("hanja", Text, primary_key=True),
    Column("source", Text, primary_key=True),
    Column("count", Integer, nullable=False),
    Column("reason", Text, nullable=False),
    Column("alignment", Text),
    Index("rejected_by_hanja", "hanja"),
    sqlite_with_rowid=False,
)

variants = Table(
    "variants",
    metadata,
    Column("variant", Text, primary_key=True),
    Column("standard", Text, nullable=False),
    Column("evidence", Text, nullable=False),
    Column("folded", Boolean, nullable=False),
    sqlite_with_rowid=False,
)

characters = Table(
    "characters",
    metadata,
    Column("character", Text, primary_key=True),
    Column("readings", Text),
    Column("name_cost", Float),
    Column("words", Text, nullable=False),
    Column("weights", Text, nullable=False),
)

spellings = Table(
    "spellings",
    metadata,
    Column("model", Text, primary_key=True),
    Column("hangul", Text, primary_key=True),
    Column("counts", Text, nullable=False),
    sqlite_with_rowid=False,
)

completions = Table(
    "completions",
    metadata,
    Column("prefix", Text, primary_key=True),
    Column("era", Text, primary_key=True),
    Column("place", Integer, primary_key=True),
    Column("form", Text, nullable=False),
    sqlite_with_rowid=False,
)

hard_words = Table(
    "hard_words",
    metadata,
    Column("form", Text, primary_key=True),
    Column("tokens", Integer, nullable=False),
    Column("baseline", Float, nullable=False),
    sqlite_with_rowid=False,
)

documents = Table(
    "documents",
    metadata,
    Column("bucket", Integer, primary_key=True),
    Column("keys", LargeBinary, nullable=False),
)
