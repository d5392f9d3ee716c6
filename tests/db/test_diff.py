from samples import NEWS, write_corpus

from lexicon import Lexicon


def test_what_a_rebuild_changed(small_recipe, tmp_path):
    def build(name, texts):
        corpus = write_corpus(tmp_path / "news.jsonl", texts)
        return Lexicon.build(small_recipe(), db=tmp_path / name, add=f"corpus:{corpus}")

    old = build("old.db", [*NEWS, "그 學校와 學校와 學校는 發展하고 잇다"])
    new = build("new.db", [*NEWS, "그 市長은 鐵道를 發電하고 잇다 " * 5, "政府 " + "정부는 " * 200])
    changes = old.diff(new)
    assert changes.sources_changed == ["corpus:news"]
    assert [c[:3] for c in changes.forms_added.top] == [("철도", None, "鐵道")]
    assert [c[:3] for c in changes.forms_lost.top] == [("학교", "學校", None)]
    assert [c[:3] for c in changes.candidates_added.top] == [("시장", None, "市長")]
    assert [c[:3] for c in changes.first_changed.top] == [
        ("발전", "發展", "發電"),
        ("시장", "市場", "市長"),
    ]
    assert [c.form for c in changes.gate_crossed.top] == ["정부"]
    assert [c[:3] for c in new.diff(old).candidates_lost.top] == [("시장", "市長", None)]


def test_stores_of_very_different_sizes(lex, small_recipe, tmp_path):
    empty = Lexicon.build(small_recipe(), db=tmp_path / "a.db")
    assert empty.diff(lex, 3).forms_added.total == lex.stats().forms
    assert lex.diff(empty, 3).sources_lost == [x.name for x in lex.stats().sources[1:]]
    assert all(change == [] or change == (0, []) for change in lex.diff(lex))
