"""Copy a store of an older format into the current one. The old file is only read."""

import atexit
import os
import shutil
import tempfile
from functools import cache
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from lexicon.atomic import replacing
from lexicon.db.connection import damaged
from lexicon.db.drafts import new_store

_UNCHANGED = ("meta", "rejected", "variants", "characters", "spellings", "hard_words", "documents")

# Format 1 had one ranking, which serves for both eras. As in a new build, the published corpora are
# historical, and the user's own count in both eras.
_FROM_FORMAT_1 = (
    *(f"INSERT INTO {table} SELECT * FROM old.{table}" for table in _UNCHANGED),
    "INSERT INTO meta VALUES ('origins', '{}'), ('evidence', '[]')",
    """INSERT INTO sources SELECT *,
        CASE WHEN kind = 'okhc' OR kind = 'corpus' AND location = 'embedded' THEN 'historical' END
    FROM old.sources ORDER BY rowid""",
    """UPDATE meta SET value = (
        SELECT json_group_array(json_set(label.value, '$.era', (
            SELECT era FROM main.sources WHERE name = json_extract(label.value, '$.source'))))
        FROM json_each(meta.value) AS label)
    WHERE key = 'labels'""",
    """INSERT INTO candidates (
        form, rank, hanja, candidate_id, form_id, count, share, historical_rank, historical_share,
        n_hanja, n_hangul, verdict, glossed, listed, compounds, modern_count, historical_count,
        surveyed, level, examples, parts_of_speech, user, sources, ranks, hangul_counts, variants)
    SELECT form, rank, hanja, row_number() OVER so_far - 1, sum(rank = 1) OVER so_far - 1,
        count, share, rank, share, n_hanja, n_hangul, verdict, glossed, listed, compounds,
        CASE WHEN count = glossed THEN 0 ELSE (
            SELECT coalesce(sum(value), 0) FROM json_each(c.sources)
            WHERE key IN (SELECT name FROM main.sources WHERE kind = 'corpus' AND era IS NULL)) END,
        count - glossed, 0, meanings IS NOT NULL, 0, 0,
        CASE WHEN instr(sources, '"user:pin"') THEN 2
            ELSE instr(sources, '"user:add"') OR instr(sources, '"pairs:') END,
        sources, ranks, hangul_counts,
        CASE WHEN variants IS NOT NULL THEN (
            SELECT json_group_object(
                spelling.value, json((SELECT json_group_array(key) FROM json_each(c.sources))))
            FROM json_each(c.variants) AS spelling) END
    FROM old.candidates AS c WINDOW so_far AS (ORDER BY form, rank ROWS UNBOUNDED PRECEDING)""",
    """INSERT INTO senses (sense_id, form, hanja, pos, definition, example_count, source)
    SELECT row_number() OVER (ORDER BY form, rank, key) - 1, form, hanja,
        json_extract(value, '$.pos'), json_extract(value, '$.text'), 0,
        json_extract(value, '$.source')
    FROM old.candidates, json_each(meanings) WHERE meanings IS NOT NULL""",
    """UPDATE senses SET language = CASE WHEN definition GLOB '*[가-힣]*' THEN 'ko' ELSE 'en' END
    WHERE definition IS NOT NULL""",
    """INSERT OR IGNORE INTO hun SELECT hanja, form, definition, source FROM senses
    WHERE length(hanja) = 1 AND definition LIKE '% ' || form ORDER BY sense_id""",
)


def migrate(old: Path, new: Path) -> Path:
    """Write the copy. A place that cannot be written is a `LexiconError`."""
    with replacing(new) as draft:
        try:
            with new_store(draft) as connection:
                address = f"{old.resolve().as_uri()}?mode=ro&immutable=1"
                connection.exec_driver_sql("ATTACH ? AS old", (address,))
                for statement in _FROM_FORMAT_1:
                    connection.exec_driver_sql(statement)
        except DBAPIError as error:
            code = getattr(error.orig, "sqlite_errorname", "")
            if code.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN")):
                raise OSError(str(error.orig)) from error
            raise damaged(old, str(error.orig)) from error
    return new


@cache
def temporary_folder() -> Path:
    """A folder that lasts until this process ends. A fork's end leaves it be."""
    folder, owner = tempfile.mkdtemp(prefix="hanja-lexicon-"), os.getpid()

    @atexit.register
    def remove() -> None:
        if os.getpid() == owner:
            shutil.rmtree(folder, ignore_errors=True)

    return Path(folder)
