import unicodedata

import numpy as np
import pytest
from samples import two_senses, write_corpus, write_jsonl
from studies import held_out_store, new_study

from lexicon import LeakError
from lexicon.evaluation.leaks import LeakGuard
from lexicon.sources.passages import PassageKeys
from lexicon.sources.records import CorpusText, format_1_document_key
from lexicon.training.record_sets import RecordSet

FOOTER = "이 記事의 著作權은 新聞社에 잇스며 無斷 轉載와 再配布를 禁한다. " * 5
ARTICLES = [f"{a}\n{b}\n{FOOTER}" for a, b in zip(two_senses(150, 1), two_senses(150, 2))]


def as_text(path, texts):
    path.write_text("\n".join(texts), "utf-8")
    return path


class Remembering:
    def __init__(self, documents):
        self.documents = documents

    def score(self, questions):
        return [question.priors() for question in questions]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    return held_out_store(folder, f"corpus:{write_corpus(folder / 'a.jsonl', ARTICLES)}")


@pytest.mark.parametrize(
    "resave",
    [
        str,
        lambda text: text.replace(" ", ""),
        lambda text: text.replace("\n", " "),
        lambda text: unicodedata.normalize("NFD", text).replace("\n", "\r\n"),
    ],
)
def test_a_resaved_corpus_keeps_its_splits_and_a_footer_is_no_leak(built, tmp_path, resave):
    def tested(texts):
        path = write_corpus(tmp_path / "b.jsonl", texts)
        return built.evaluate(path, split="test", scorer="frequency", sample=500).documents

    assert 5 < tested(map(resave, ARTICLES)) == tested(ARTICLES) < 30
    with pytest.raises(LeakError, match=r"a\.db was built from the document"):
        built.evaluate(write_corpus(tmp_path / "b.jsonl", map(resave, ARTICLES)))


def test_a_corpus_cut_into_other_documents_is_refused(built, tmp_path):
    lines = write_corpus(tmp_path / "lines.jsonl", "\n".join(ARTICLES).split("\n"))
    with pytest.raises(LeakError, match="passages"):
        built.evaluate(lines, split="test")
    with pytest.raises(LeakError, match="passages"):
        built.evaluate(as_text(tmp_path / "joined.txt", ARTICLES))


def test_plain_text_is_known_again_as_json_lines(tmp_path):
    texts = two_senses(1500)
    lex = held_out_store(tmp_path, f"corpus:{as_text(tmp_path / 'a.txt', texts)}")
    corpus = write_corpus(tmp_path / "a.jsonl", texts)
    with pytest.raises(LeakError, match="passages"):
        lex.evaluate(corpus, split="test")
    with pytest.raises(LeakError, match="passages"):
        lex.export_records(tmp_path / "records", corpus)


def test_parallel_text_is_held_out(lex, tmp_path):
    mixed = [f"{number}번 政府는 水力 發電을 한다." for number in range(200)]
    rows = [{"hangul": lex.read(text), "mixed": text} for text in mixed]
    pairs = f"parallel:{write_jsonl(tmp_path / 'a.jsonl', rows)}"
    own = held_out_store(tmp_path, pairs)
    assert 5 < own.evaluate(pairs, split="test").documents < 40
    with pytest.raises(LeakError):
        own.evaluate(pairs, split="train")


@pytest.mark.parametrize("role", ["scorer", "rival_scorer"])
def test_every_scorers_text_is_refused_however_it_is_cut(lex, tmp_path, role):
    _, corpus, folder = new_study(tmp_path)
    scorer = {role: Remembering(RecordSet(folder / "records").keys("train"))}
    assert lex.evaluate(corpus, split="test", sample=5, **scorer).answers
    for path in (corpus, as_text(tmp_path / "a.txt", two_senses(400))):
        with pytest.raises(LeakError, match="The scorer"):
            lex.evaluate(path, **scorer)


def test_a_scorer_of_format_1_still_refuses_its_text(lex, tmp_path):
    texts = [f"題目\n{text}" for text in two_senses(20)]
    scorer = Remembering(np.array([format_1_document_key(text) for text in texts]))
    for path in (write_corpus(tmp_path / "a.jsonl", texts), as_text(tmp_path / "a.txt", texts)):
        with pytest.raises(LeakError, match="The scorer"):
            lex.evaluate(path, scorer=scorer)


def test_a_part_of_a_large_file_is_found_by_its_sample():
    remembered = PassageKeys()
    lines = [f"第{number}號 政府는 水力 發電을 한다." for number in range(9000)]
    remembered.add("\n".join(lines[:6000]))
    remembered.add("\n".join(lines[6000:7000]))
    guard = LeakGuard.of_scorer(set(remembered.keys), "")
    guard.check(CorpusText("unseen", "\n".join(lines[7000:])))
    guard.finish()
    guard.check(CorpusText("a tenth seen", "\n".join(lines[6800:])))
    with pytest.raises(LeakError, match="passages"):
        guard.finish()


def test_a_scorer_that_has_seen_the_validation_split_is_sent_to_the_test_split(tmp_path):
    lex, corpus, folder = new_study(tmp_path)
    scorer = Remembering(RecordSet(folder / "records").keys("train", "validation"))
    with pytest.raises(LeakError, match=r"The scorer.*epoch.*--split test") as refusal:
        lex.evaluate(corpus, split="validation", scorer=scorer)
    assert "holdout" not in str(refusal.value)
