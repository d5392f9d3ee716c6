"""What a store says of where its sources came from. It may be shared, so it names no path."""

import hashlib
from collections.abc import Sequence
from pathlib import Path, PurePath
from typing import Any

import msgspec

from lexicon.build.recipe import Recipe, Source
from lexicon.build.shards import file_checksum
from lexicon.db.results import SourceInfo
from lexicon.db.store import Store
from lexicon.errors import SourceError
from lexicon.sources.catalogue import KINDS
from lexicon.sources.io.addresses import public_url
from lexicon.sources.io.finding import find_files

_FILES_REMEMBERED = 100
_HASH_LENGTH = 12


def public_location(source: Source) -> str:
    """A local source's file name, or a published one's bare address."""
    if source.path:
        return PurePath(source.path).name
    return public_url(source.published.url) if source.published else "embedded"


def public_recipe(recipe: Recipe) -> dict[str, Any]:
    """The recipe with file names for its paths, and with no secret or contact address."""
    table: dict[str, Any] = msgspec.to_builtins(recipe)
    table["contact"] = None
    table["extends"] = recipe.extends and PurePath(recipe.extends).name
    for key, files in table["words"].items():
        table["words"][key] = [PurePath(file).name for file in files]
    for source in table["sources"]:
        if "path" in source:
            source["path"] = PurePath(source["path"]).name
        if "url" in source:
            source["url"] = public_url(source["url"])
        if "files" in source:
            source["files"] = list(map(public_url, source["files"]))
    return table


def origin(location: str, paths: Sequence[Path], checksums: Sequence[str]) -> dict[str, list[str]]:
    """Hashes of where a local source is, and of the place and content of some of its files."""
    step = -(-len(paths) // _FILES_REMEMBERED)
    return {
        "location": [_place(Path(location))],
        "places": list(map(_place, paths[::step])),
        "contents": [checksum[:_HASH_LENGTH] for checksum in checksums[::step]],
    }


def _place(path: Path) -> str:
    return hashlib.sha256(bytes(path.resolve())).hexdigest()[:_HASH_LENGTH]


def lost_sources(store: Store, recipe: Recipe) -> list[str]:
    """What the store was built from and the recipe lacks. The starter's tables are never lost."""
    now = {source.name: source for source in recipe.sources}
    stand_ins = {source.replaces for source in recipe.sources}
    lost = []
    for old in store.sources():
        if old.name not in now:
            if old.name not in stand_ins:
                lost.append(old.name)
        elif (had := _origin_of(store, old)) and _is_ousted(had, now[old.name]):
            lost.append(f"{old.name} (another {PurePath(old.location).name})")
    words = store.meta("recipe")["words"]
    return lost + [f"user:{key}" for key in words if words[key] and not getattr(recipe.words, key)]


def _origin_of(store: Store, source: SourceInfo) -> dict[str, list[str]] | None:
    if store.built_format > 1:
        found: dict[str, list[str]] | None = store.meta("origins").get(source.name)
        return found
    if not Path(source.location).is_absolute():  # format 1 kept the path itself
        return None
    try:
        paths = find_files(source.location, KINDS[source.kind].patterns)
    except SourceError:
        return None
    return origin(source.location, paths, [source.checksum] * len(paths))


def _is_ousted(had: dict[str, list[str]], new: Source) -> bool:
    """Whether other files have taken a local source's name. Its own may have moved or changed."""
    if new.path and _place(Path(new.path)) in had["location"]:
        return False
    paths = find_files(new.path, KINDS[new.kind].patterns) if new.path else []
    if set(had["places"]) <= set(map(_place, paths)):
        return False
    return not set(had["contents"]) <= {file_checksum(path)[:_HASH_LENGTH] for path in paths}
