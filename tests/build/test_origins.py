import json

import pytest
from samples import NEWS, write_corpus
from sites import Sites

from lexicon import StoreError


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Sites() as server:
        yield server
        server.shutdown()


def test_a_store_holds_no_path_password_token_or_address(build, news, site, save, tmp_path):
    site.files["/words"] = json.dumps({"text": "발전(發電)"}, ensure_ascii=False).encode()
    url = site.url.replace("//", "//me:hunter2@") + "/words?token=sesame"
    save("pin.csv", "발전,發展")
    tables = f"[[sources]]\nkind = 'glosses'\nurl = '{url}'\n[words]\npin = ['pin.csv']"
    lex = build(news, top="contact = 'me@example.org'", tables=tables)
    content = lex.path.read_bytes()
    for secret in (tmp_path.name, "hunter2", "sesame", "example.org"):
        assert secret.encode() not in content
    assert [x.location for x in lex.stats().sources[1:]] == [f"{site.url}/words", "news.jsonl"]


def test_a_source_may_change_or_move_but_not_be_lost(build, news, tmp_path):
    build(news)
    path = write_corpus(tmp_path / "news.jsonl", [*NEWS, "새 建設을 하고 잇다"])
    assert build(news).lookup("건설").n_hanja == 4
    (tmp_path / "moved").mkdir()
    assert build(f"corpus:{path.rename(tmp_path / 'moved' / path.name)}").lookup("건설")
    write_corpus(path, NEWS[:3])
    with pytest.raises(StoreError, match=r"corpus:news \(another news.jsonl\)"):
        build(news)
