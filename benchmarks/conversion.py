"""Accuracy of `spans` and `convert`: python benchmarks/conversion.py [validation] [MODEL].

It measures on the test split, which neither the store nor the scorer has seen. With the folder
of a cross-encoder, it compares that with the other scorers on a sample instead.
"""

import sys
from functools import partial
from pathlib import Path

from stores import CORPORA, PAGES, held_out

from lexicon.convert.converter import Converter
from lexicon.convert.pieces import spans_of
from lexicon.convert.presets import Preset
from lexicon.convert.scorers.question import FrequencyScorer
from lexicon.convert.spans import SpanFinder
from lexicon.evaluation.gold import labelled
from lexicon.evaluation.system import System
from lexicon.evaluation.trial import evaluate_documents
from lexicon.script.hanja import ANY_HANJA

SPLIT = "validation" if "validation" in sys.argv else "test"


class AlignedSpans(SpanFinder):
    """The article's spans: known words over whole morphemes, with nothing made up or recovered."""

    def find(self, text, morphemes):
        spans = super().find(text, morphemes)
        return [
            type(s)(s.start, s.end, s.form, s.sino_prior, known, s.tags)
            for s in spans
            if all(tag[0] in "NX?" and "~" not in tag for tag in s.tags.split("+"))
            and (known := self.offers.known(s.form))
        ]


class TrustingSpans(SpanFinder):
    """Our spans, but never in doubt of Kiwi's boundaries: it shows what old spelling costs."""

    def _word_spans(self, text, parts, doubtful, counted):
        return super()._word_spans(text, parts, False, counted)


class PriorGate:
    """The article's gate."""

    def probabilities(self, text, spans):
        return [1.0] * len(spans)

    def shuts_out(self, text, span, least_prior):
        return (span.sino_prior or 0) < least_prior


def article(lex, historical):
    preset = Preset(0.3, 0.7, True) if historical else Preset(0.05, 0.5, False)
    spans = AlignedSpans(lex._store)
    return Converter(spans, lex._reader.tables, PriorGate(), FrequencyScorer(), preset)


def texts(lex, location, splits=(SPLIT,)):
    kind, _, path = location.partition(":")
    return list(labelled(lex._reader, kind, Path(path), splits, set()))


def hanja_share(document):
    text = "".join(sentence.mixed for sentence in document.sentences)
    return len(ANY_HANJA.findall(text)) / len(text)


def compare(lex, title, documents, ours, rival):
    systems = [
        System(
            lex._store,
            lex._reader,
            converter,
            partial(spans_of, converter.finder),
            converter.preset.historical,
        )
        for converter in (ours, rival)
    ]
    result = evaluate_documents(systems, documents)
    print(f"\n{title}: {result.answers:,} words in {result.documents:,} documents")
    for name, value in result.measures.items():
        other, low, high = result.differences[name]
        print(f"  {name:26}{value:7.3f}  rival {other:.3f}, lead {low:+.3f} to {high:+.3f}")


def main():
    lex = held_out()
    kaebyok, chosun = texts(lex, CORPORA["kaebyok"]), texts(lex, CORPORA["chosun"])
    old, new = lex._converters.get("historical"), lex._converters.get("modern")
    if models := [argument for argument in sys.argv[1:] if argument != SPLIT]:
        sample = [
            d._replace(sentences=[s for s in d.sentences if s.answers()][:2]) for d in kaebyok
        ]
        neural = lex._converters.get("historical", models[0])
        compare(lex, "Cross-encoder against the context scorer", sample, neural, old)
        return
    trusting = Converter(
        TrustingSpans(lex._store), lex._reader.tables, old.gate, old.scorer, old.preset
    )
    for name, documents in (("Kaebyok", kaebyok), ("Chosun", chosun)):
        compare(lex, f"{name}, against trusting Kiwi", documents, old, trusting)
    print("\nThe rival is the article's recipe with the most frequent Hanja.")
    compare(lex, "Kaebyok", kaebyok, old, article(lex, True))
    compare(lex, "Chosun", chosun, old, article(lex, True))
    dense = [document for document in chosun if hanja_share(document) > 0.25]
    compare(lex, "Chosun, articles over a quarter Hanja", dense, old, article(lex, True))
    pages = texts(lex, PAGES, ("train", "validation", "test"))
    compare(lex, "Wikipedia pages", pages, new, article(lex, False))


if __name__ == "__main__":
    main()
