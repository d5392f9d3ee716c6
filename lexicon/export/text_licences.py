"""The licence of a text that records are made from."""

from pathlib import Path

from lexicon.build.origins import origin
from lexicon.build.shards import file_checksum
from lexicon.db.results import SourceInfo
from lexicon.db.store import Store
from lexicon.sources.catalogue import KINDS


def text_licence(store: Store, kind: str, path: Path) -> str:
    """What the store's recipe says of this very file, or else the licence of its kind."""
    usual = KINDS[kind].licence
    others = [source for source in store.sources() if source.licence != usual]
    if not others:
        return usual
    checksum = file_checksum(path)
    own = (source for source in others if _is_part_of(store, source, path.resolve(), checksum))
    return next((source.licence for source in own), usual)


def _is_part_of(store: Store, source: SourceInfo, path: Path, checksum: str) -> bool:
    """By its content, or by lying in the source's folder or fitting its glob."""
    if source.checksum == checksum:
        return True
    if store.built_format == 1:  # which kept the path itself
        location = Path(source.location)
        return location.is_absolute() and (location in path.parents or path.match(str(location)))
    if not (known := store.meta("origins").get(source.name)):
        return False
    places = [*path.parents]
    if path.match(source.location):
        places.append(path.with_name(source.location))
    found = [origin(str(place), [path], [checksum]) for place in places]
    return any(set(own[key]) & set(known[key]) for own in found for key in ("location", "contents"))
