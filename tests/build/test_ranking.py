import pytest
from samples import rows, spellings, write_corpus, write_jsonl

from lexicon.build.stages.reranking import reranked
from lexicon.sources.records import document_key, split_of


def source(kind, path, **keys):
    lines = (f"{key} = {value}" for key, value in keys.items())
    return f"[[sources]]\nkind = '{kind}'\npath = '{path.name}'\n" + "\n".join(lines) + "\n"


def firsts(lex, form):
    return [lex._store.entry(form, era).candidates[0].hanja for era in ("modern", "historical")]


def labelled(path, *sentences):
    names = ("hangul", "mixed", "unsure", "genre")
    return write_jsonl(path, [dict(zip(names, sentence)) for sentence in sentences])


@pytest.fixture
def eras(tmp_path):
    old = write_corpus(tmp_path / "old.jsonl", ["그는 府誌를 말하고 또 말한다 " * 40])
    new = write_corpus(tmp_path / "new.jsonl", ["그는 敷地를 사고 또 산다 " * 4])
    return source("corpus", old, era="'historical'") + source("corpus", new, era="'modern'")


def test_each_era_has_its_ranking_and_both_have_the_same_ids(build, eras):
    lex = build(tables=eras)
    assert firsts(lex, "부지") == ["敷地", "府誌"]
    modern, historical = (lex._store.entry("부지", era) for era in ("modern", "historical"))
    described = [(c.candidate_id, c.modern_count, c.historical_count) for c in modern.candidates]
    assert described == [(0, 4, 0), (1, 0, 40)]
    assert [c.candidate_id for c in historical.candidates] == [1, 0]


def test_a_corpus_of_no_era_counts_in_both(build, eras, tmp_path):
    mine = write_corpus(tmp_path / "mine.jsonl", ["목숨을 扶持를 하고 또 한다 " * 60])
    assert firsts(build(f"corpus:{mine}", tables=eras), "부지") == ["扶持", "扶持"]


def test_a_word_lists_count_ranks_and_a_pin_outranks_it(build, eras, save):
    counts = save("counts.csv", "한글,한자,빈도\n부지,扶持,500\n부지,付紙,9000\n")
    lex = build(f"pairs:{counts}", tables=eras)
    assert [(c.hanja, c.surveyed) for c in lex.lookup("부지").candidates[:2]] == [
        ("付紙", 9000),
        ("扶持", 500),
    ]
    save("pin.csv", "부지,府誌")
    pinned = build(f"pairs:{counts}", tables=eras + '[words]\npin = ["pin.csv"]', db="b.db")
    assert firsts(pinned, "부지") == ["府誌", "府誌"]
    sql = "SELECT user FROM candidates WHERE form = '부지' ORDER BY rank"
    assert pinned._store.connection.rows(sql) == [(2,), (1,), (1,), (0,)]


def test_labelled_text_counts_words_affixes_and_what_stays_in_hangul(build, save, tmp_path):
    text = labelled(
        tmp_path / "a.jsonl",
        ("한국시각에 음반사 등이 나무를 심었다", "韓國時刻에 音盤社 等이 나무를 심었다"),
        ("김나무는 나무가 좋다", "김나무는 나무가 좋다", [[0, 3]]),
        ("나무는 시각을 김철수와 본다", "나무는 時刻을 金哲洙와 본다", [[0, 2]]),
    )
    words = save("words.csv", "한국,韓國\n시각,時刻\n음반,音盤\n나무,南無\n")
    lex = build(f"parallel:{text}", f"pairs:{words}")
    counts = {"한국": 1, "시각": 2, "음반사": 1, "음반": 1, "사": 1, "등": 1, "나무": 0}
    assert {form: lex.lookup(form).candidates[0].modern_count for form in counts} == counts
    assert lex.lookup("철") is None  # a name is no string of affixes
    assert (lex.lookup("나무").modern_hangul, lex.lookup("나무").sino_prior) == (2, 0)


def test_a_genre_weighs_in_the_ranking_but_not_in_the_count(build, tmp_path):
    picked = [("공사를 본다", "公使를 본다", [], "picked")] * 3
    text = labelled(tmp_path / "a.jsonl", *picked, ("공사를 한다", "工事를 한다", [], "news"))
    entry = build(tables=source("parallel", text, genres="{ picked = 0.1 }")).lookup("공사")
    assert [(c.hanja, c.modern_count) for c in entry.candidates] == [("工事", 1), ("公使", 3)]


def test_labelled_text_obeys_holdout(build, tmp_path):
    sentences = [(f"정부가 {n}번 말했다", f"政府가 {n}번 말했다") for n in range(100)]
    kept = sum(split_of(document_key(mixed)) != "test" for _, mixed in sentences)
    lex = build(f"parallel:{labelled(tmp_path / 'a.jsonl', *sentences)}", top='holdout = ["test"]')
    assert lex.lookup("정부").n_hanja == kept < 100


def test_a_blocked_spelling_still_counts_for_the_prior_and_an_idle_row_is_named(build, news, save):
    before, notes = build(news).lookup("발전").sino_prior, []
    save("block.csv", "발전,發展\n발전,發傳\n")
    options = {"tables": '[words]\nblock = ["block.csv"]', "db": "b.db"}
    lex = build(news, **options, progress=lambda note, _: notes.append(note))
    assert (spellings(lex, "발전"), lex.lookup("발전").sino_prior) == (["發電"], before)
    (note,) = (note for note in notes if "blocks" in note)
    assert "block.csv:2 blocks 발전 發傳" in note


def test_an_old_recipes_weights_load(build, news):
    assert build(news, tables="[weights]\neveryday = 0").lookup("건설").n_hanja == 3


@pytest.mark.parametrize(
    ("era", "rank", "share"),
    [("modern", "rank", "share"), ("historical", "historical_rank", "historical_share")],
)
def test_ranking_anew_from_every_source_gives_the_stored_ranks(lex, era, rank, share):
    store = lex._store
    table = reranked(store, [info.name for info in store.sources()], era).sort("candidate_id")
    stored = rows(store.path, f"(SELECT {rank}, {share} FROM candidates)")
    assert table["rank"].to_list() == [row[0] for row in stored]
    assert max(abs(a - row[1]) for a, row in zip(table["share"], stored)) < 1e-5
