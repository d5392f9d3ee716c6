"""The labels under which a candidate's evidence is filed: one or two for each source."""

from collections.abc import Sequence

from lexicon.build.evidence import Evidence
from lexicon.db.results import Label

PINNED, ADDED, BLOCKED = "user:pin", "user:add", "user:block"


def gloss_label(owner: Evidence) -> str:
    """The glosses of a source that is also mined get a label of their own."""
    return f"{owner.source.name}/glosses" if owner.has("runs") else owner.source.name


def source_labels(sources: Sequence[Evidence], used_labels: Sequence[str]) -> list[Label]:
    """The labels of the user's word files that have rows, then those of the sources."""
    labels = [
        Label(name, "dictionary", 1.0, None) for name in (PINNED, ADDED) if name in used_labels
    ]
    for owner in sources:
        source = owner.source
        labels += [
            Label(name, layer, source.weight, source.name, source.era)
            for name, layer in layers(owner).items()
        ]
    return labels


def layers(owner: Evidence) -> dict[str, str]:
    """The layer of each of a source's labels."""
    found = {}
    if owner.has("runs") or owner.has("labelled"):
        found[owner.source.name] = "corpus"
    if owner.has("glosses"):
        found[gloss_label(owner)] = "gloss"
    if owner.has("pairs") or owner.has("senses"):
        found[owner.source.name] = "dictionary"
    return found


def user_labels(sources: Sequence[Evidence]) -> list[str]:
    """The labels of the user's own word lists."""
    lists = (owner.source for owner in sources if owner.source.kind == "pairs")
    return [ADDED, *(source.name for source in lists if not source.embedded)]
