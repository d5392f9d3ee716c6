"""The labels under which a candidate's evidence is filed: one or two for each source."""

from collections.abc import Sequence

from lexicon.build.evidence import Evidence
from lexicon.db.results import Label

PINNED, ADDED, BLOCKED = "user:pin", "user:add", "user:block"


def gloss_label(owner: Evidence) -> str:
    """The glosses of a source that is also mined get a label of their own."""
    return f"{owner.source.name}/glosses" if owner.has("runs") else owner.source.name


def source_labels(sources: Sequence[Evidence], own_labels: Sequence[str]) -> list[Label]:
    """The labels of the user's word files that have rows, then those of the sources."""
    labels = [
        Label(name, "dictionary", 1.0, None) for name in (PINNED, ADDED) if name in own_labels
    ]
    for owner in sources:
        source = owner.source
        layers = {}
        if owner.has("runs") or owner.has("labelled"):
            layers[source.name] = "corpus"
        if owner.has("glosses"):
            layers[gloss_label(owner)] = "gloss"
        if owner.has("pairs") or owner.has("senses"):
            layers[source.name] = "dictionary"
        labels += [
            Label(name, layer, source.weight, source.name, source.era)
            for name, layer in layers.items()
        ]
    return labels


def user_labels(sources: Sequence[Evidence]) -> list[str]:
    """The labels of the user's own word lists."""
    lists = (o.source for o in sources if o.source.kind == "pairs" and not o.source.embedded)
    return [ADDED, *(source.name for source in lists)]
