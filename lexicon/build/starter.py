"""Regenerate the starter's embedded tables: `python -m lexicon.build.starter NAME=PATH ...`."""

import sys
import tempfile
import zipfile
from pathlib import Path

from lexicon.atomic import replacing
from lexicon.build.counting_files import Task
from lexicon.build.recipe import load_recipe
from lexicon.build.shards import file_checksum, shard_content
from lexicon.errors import LexiconError
from lexicon.paths import DATA
from lexicon.sources.catalogue import KINDS
from lexicon.sources.io.files import find_files, plain_file


def regenerate(name: str, location: str, folder: Path = DATA / "starter") -> Path:
    """Count one of the starter's sources as any build would, and save its shard."""
    sources = {source.name: source for source in load_recipe("starter").sources}
    if name not in sources:
        raise LexiconError(f"The starter's sources are {', '.join(sources)}, not {name}.")
    files = find_files(location, KINDS[sources[name].kind].patterns)
    with tempfile.TemporaryDirectory() as scratch:
        path = files[0] if len(files) == 1 else _zipped(files, Path(scratch, f"{name}.zip"))
        content = shard_content((Task(sources[name], path), file_checksum(path)), smallest=True)
    with replacing(folder / f"{name}.parquet") as draft:
        draft.write_bytes(content)
    return folder / f"{name}.parquet"


def _zipped(files: list[Path], path: Path) -> Path:
    """A shard stands for one file, so a folder's files are put in a zip with fixed dates."""
    with zipfile.ZipFile(path, "w") as archive:
        for file in files:
            with plain_file(file).open() as stream:
                archive.writestr(zipfile.ZipInfo(file.name), stream.read())
    return path


if __name__ == "__main__":
    try:
        for argument in sys.argv[1:]:
            print(regenerate(*argument.partition("=")[::2]))
    except LexiconError as error:
        sys.exit(f"Error: {error}")
