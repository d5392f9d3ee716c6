"""Limit an evaluation to some of its sentences."""

import heapq
from collections.abc import Iterable
from itertools import groupby

from lexicon.evaluation.gold import Labelled
from lexicon.sources.records import text_key


def sampled(documents: Iterable[Labelled], size: int) -> list[Labelled]:
    """So many scored sentences, in their order. A sample holds every smaller one."""
    drawn = (
        (text_key(f"{document.key} {place}"), number, place, document)
        for number, document in enumerate(documents)
        for place, sentence in enumerate(document.sentences)
        if document.is_scored(sentence)
    )
    in_order = sorted(each[1:] for each in heapq.nsmallest(size, drawn))
    chosen = []
    for _, group in groupby(in_order, key=lambda each: each[0]):
        _, places, (document, *_) = zip(*group)
        chosen.append(document._replace(sentences=[document.sentences[at] for at in places]))
    return chosen
