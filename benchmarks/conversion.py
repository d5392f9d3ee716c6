"""Accuracy of `spans` and `convert`: python benchmarks/conversion.py [modern] [old] [glosses].

Neither the store nor the model has seen the text that each part measures.
"""

import sys
from pathlib import Path

from results import record
from stores import CORPORA, DATA, PAGES, held_out, starter

from lexicon.api.experiments import _system
from lexicon.evaluation.gold import labelled
from lexicon.evaluation.trial import evaluate_documents
from lexicon.script.hanja import ANY_HANJA

MIXED_SCRIPT = 0.25  # the share of Hanja in an article that counts as mixed script


def documents(lex, location, splits=("train", "validation", "test")):
    kind, _, path = location.partition(":")
    return list(labelled(lex._reader, kind, Path(path), splits, set()))


def measure(name, lex, texts, **options):
    result = evaluate_documents([_system(lex, options)], texts, options.get("scope", "words"))
    record(f"conversion.{name}", answers=result.answers, **result.measures)
    for kind, figures in result.kinds.items():
        record(f"conversion.{name}.{kind}", **figures._asdict())


def modern():
    """Errors were looked at in the odd lines of the gold, so the even ones are measured."""
    lex = starter()
    unseen = documents(lex, f"parallel:{DATA}/gold/modern-dev.jsonl")[1::2]
    for scope in ("all", "words"):
        measure(scope, lex, unseen, scope=scope)
    measure("frequency", lex, unseen, scope="all", scorer="frequency")


def old():
    lex = held_out()
    kaebyok, chosun = (documents(lex, CORPORA[name], ("test",)) for name in ("kaebyok", "chosun"))
    mixed = [
        article
        for article in chosun
        if len(ANY_HANJA.findall(article.original.text)) > MIXED_SCRIPT * len(article.original.text)
    ]
    for name, texts in (("kaebyok", kaebyok), ("chosun", chosun), ("chosun_mixed", mixed)):
        measure(name, lex, texts, preset="historical")


def glosses():
    lex = starter()
    measure("wikipedia", lex, documents(lex, PAGES))


if __name__ == "__main__":
    for part in (modern, old, glosses):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
