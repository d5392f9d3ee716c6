"""A small study that the tests of training and evaluation share."""

from samples import two_senses, write_corpus

from lexicon import Lexicon

UNIHAN = '[[sources]]\nkind = "unihan"\nname = "unihan"\nembedded = true'


def held_out_store(folder, *sources):
    """A store of these `KIND:PATH` sources, less their validation and test splits."""
    (folder / "r.toml").write_text(f'holdout = ["validation", "test"]\n{UNIHAN}')
    return Lexicon.build(folder / "r.toml", db=folder / "a.db", add=list(sources))


def new_study(folder):
    """A store built without its held-out documents, its corpus, and the folder with `records`."""
    corpus = write_corpus(folder / "news.jsonl", two_senses(400))
    lex = held_out_store(folder, f"corpus:{corpus}")
    lex.export_records(folder / "records", corpus, shards=2)
    return lex, corpus, folder
