import pickle

import numpy as np
import polars as pl
import pytest

from lexicon import LexiconError

TEXTS = ["경제 발전과 1920년대의 공사", "", "😀 홍기순 씨의 기사\n발전"]


def spelling(codes):
    return "".join(map(chr, codes[codes > 0]))


def test_a_batch_has_a_row_for_each_span(lex):
    batch = lex.batch(TEXTS, max_candidates=3)
    spans = [(at, span) for at, own in enumerate(lex.spans_many(TEXTS)) for span in own]
    places = list(zip(batch.text_ids, batch.starts, batch.ends))
    assert places == [(at, span.start, span.end) for at, span in spans]
    assert batch.mask.shape == batch.candidate_ids.shape == (len(spans), 3)
    assert (np.isfinite(batch.log_priors) == batch.mask).all()
    for row, (_, span) in enumerate(spans):
        assert (
            spelling(batch.codepoints[row, 0]) == max(span.candidates, key=lambda o: o.share).hanja
        )


def test_ids_are_those_of_the_table(lex, tmp_path):
    batch = lex.batch(TEXTS)
    lex.export_table(tmp_path / "table.parquet")
    table = pl.read_parquet(tmp_path / "table.parquet").sort("candidate_id")
    rows, columns = np.nonzero(batch.candidate_ids >= 0)
    stored = table[batch.candidate_ids[rows, columns]]
    assert stored["hanja"].to_list() == list(map(spelling, batch.codepoints[rows, columns]))
    assert stored["form_id"].to_list() == batch.form_ids[rows].tolist()
    assert "年代" in stored["hanja"]
    made_up = batch.codepoints[batch.mask & (batch.candidate_ids == -1)]
    assert "洪基淳" in map(spelling, made_up)


def test_logits_decide_each_span(lex):
    batch = lex.batch(TEXTS)
    logits = batch.log_priors.copy()
    electric = (batch.codepoints[:, :, :2] == [ord("發"), ord("電")]).all(2)
    logits[electric & (batch.text_ids == 2)[:, None]] += 20
    first, empty, last = lex.converter().decode(batch, logits)
    assert first.output.startswith("經濟 發展과 1920年代")
    assert (empty.output, last.output[-2:]) == ("", "發電")


def test_logits_may_choose_a_made_up_spelling_or_none(lex):
    batch = lex.batch(["사기대출을 받았다"])
    row = np.flatnonzero(batch.ends - batch.starts == 4)[0]
    logits = batch.log_priors.copy()
    logits[row, 3] = 50
    (done,) = lex.converter().decode(batch, logits)
    assert done.output == spelling(batch.codepoints[row, 3]) + "을 받았다"
    (done,) = lex.converter().decode(batch, np.full_like(logits, -np.inf))
    assert done.output == "사기대출을 받았다"


def test_a_converter_can_be_pickled(lex):
    converter = pickle.loads(pickle.dumps(lex.converter(glossary={"공사": "公使"})))
    assert [done.output for done in converter.documents("공사를")] == ["公使를"]


def test_an_empty_batch(lex):
    batch = lex.batch(["abc"])
    assert len(batch) == 0
    assert [done.output for done in lex.converter().decode(batch, batch.log_priors)] == ["abc"]


@pytest.mark.parametrize("spoil", [np.transpose, lambda logits: logits * np.nan])
def test_bad_logits(lex, spoil):
    batch = lex.batch(["공사"])
    with pytest.raises(LexiconError, match="logit"):
        lex.converter().decode(batch, spoil(batch.log_priors))
