import bz2
import gzip
import hashlib
import io
import json
import random
import zipfile
from urllib.parse import urlsplit

import polars as pl
import pytest
from samples import NEWS
from sites import Sites

from lexicon import Lexicon, SourceError
from lexicon.paths import DATA
from lexicon.sources.catalogue import CATALOGUE, Published
from lexicon.sources.io.cache import cached_files, fetch
from lexicon.sources.io.download import session

OLD, NEW = (random.Random(seed).randbytes(400_000) for seed in (1, 2))


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXICON_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Sites() as server:
        server.files["/a.bin"] = OLD
        yield server
        server.shutdown()


def get(site, **options):
    with session() as http:
        (path,) = fetch(Published(f"{site.url}/a.bin", 1, **options), http, lambda *_: None)
    return path.read_bytes()


def test_a_cut_download_resumes(site):
    site.mishaps["/a.bin"] = ["cut"]
    assert get(site) == OLD
    assert site.requests[1][1]["Range"].startswith("bytes=")
    assert site.requests[0][1]["User-Agent"].startswith("hanja-lexicon/")


def test_a_file_replaced_in_mid_resume_starts_again(site):
    site.mishaps["/a.bin"] = ["cut", NEW]
    assert get(site) == NEW


def test_an_unchanged_file_is_not_sent_twice(site):
    assert get(site) == get(site) == OLD
    assert "If-None-Match" in site.requests[1][1]
    site.files["/a.bin"] = NEW
    assert get(site) == NEW


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (OLD, {"sha256": "0" * 64}, "checksum"),
        (b"<!DOCTYPE html><title>Busy</title>", {}, "error page"),
        (None, {}, "HTTP 404"),
    ],
    ids=["checksum", "page", "gone"],
)
def test_a_bad_download_is_never_cached(site, content, options, message):
    site.files = {"/a.bin": content} if content else {}
    with pytest.raises(SourceError, match=message):
        get(site, **options)
    assert cached_files(Published(f"{site.url}/a.bin", 1)) == []


def wiki_files(wiki, title, text):
    page = f"<page><title>{title}</title><ns>0</ns><revision><text>{text}</text></revision></page>"
    dump, name = bz2.compress(f"<mediawiki>{page}</mediawiki>".encode()), f"{wiki}-20261101"
    listing = f"{hashlib.sha1(dump).hexdigest()}  {name}-pages-articles.xml.bz2\n"
    return {
        f"/{wiki}/latest/{wiki}-latest-sha1sums.txt": listing.encode(),
        f"/{wiki}/20261101/{name}-pages-articles.xml.bz2": dump,
    }


@pytest.fixture
def paths(site, monkeypatch):
    """Fill the server as the real sites are laid out, and point the catalogue at it."""
    paths = {name: urlsplit(source.url).path for name, source in CATALOGUE.items()}
    unihan, namuwiki = io.BytesIO(), io.BytesIO()
    readings = pl.read_parquet(DATA / "starter" / "unihan.parquet").filter(part="reading")
    lines = (
        f"U+{ord(c):X}\tkHangul\t{s}:{f}\n"
        for c, s, f in readings["hanja", "hangul", "note"].rows()
    )
    with zipfile.ZipFile(unihan, "w") as archive:
        archive.writestr("Unihan_Readings.txt", "".join(lines))
    pl.DataFrame({"title": ["a"], "text": ["공사(公社)"]}).write_parquet(namuwiki)
    entry = {"word": "공사", "lang_code": "ko", "forms": [{"form": "公使", "tags": ["hanja"]}]}
    site.files |= {
        paths["unihan"]: unihan.getvalue(),
        paths["libhangul"]: "공사:工事:\n".encode(),
        "/dictionary/raw-wiktextract-data.jsonl.gz": gzip.compress(json.dumps(entry).encode()),
        "/cdn/namuwiki": namuwiki.getvalue(),
        **wiki_files("kowiktionary", "공사", "==한국어==\n*어원: 한자 公私"),
        **wiki_files("kowiki", "a", "'''공사'''(空士)"),
    }
    digest = hashlib.sha256(namuwiki.getvalue()).hexdigest()
    site.redirects[paths["namuwiki"]] = {
        "Location": "/cdn/namuwiki",
        "X-Linked-ETag": f'"{digest}"',
    }
    for number, name in enumerate(CATALOGUE["okhc"].files):
        record = {
            "id": f"newslibrary:{number}",
            "text": f"{NEWS[0]} {number}",
            "language": "Korean",
        }
        site.files[paths["okhc"] + name] = json.dumps(record).encode()
    for name, source in CATALOGUE.items():
        sha256 = source.sha256 and hashlib.sha256(site.files[paths[name]]).hexdigest()
        monkeypatch.setitem(
            CATALOGUE, name, source._replace(url=site.url + paths[name], sha256=sha256)
        )
    return paths


def test_the_full_recipe(site, paths, cli, tmp_path):
    db = tmp_path / "full.db"
    assert "Not in the cache" in cli("build", "full", "--db", db, "--offline").stderr
    site.mishaps[paths["unihan"]] = [429, "cut"]
    site.mishaps[paths["libhangul"]] = ["cut", "공사:工事:짓는 일\n".encode()]
    site.mishaps["/cdn/namuwiki"] = [b"wrong bytes", site.files["/cdn/namuwiki"]]

    failed = cli("build", "full", "--db", db)
    assert failed.exit_code == 1
    assert "namuwiki_20210301.parquet does not match its sha256" in failed.stderr
    notes = failed.stderr.partition("Downloading")[0]
    assert "GB" in notes
    assert notes.count("forbids commercial use") == 2
    assert not db.exists()

    assert cli("build", "full", "--db", db).exit_code == 0
    with Lexicon.open(db) as lex:
        found = {c.hanja: list(c.sources) for c in lex.lookup("공사").candidates}
        assert lex.lookup("건설").n_hanja == len(CATALOGUE["okhc"].files)
        assert [form for form, _ in lex.search("짓는")] == ["공사"]
    assert found == {
        "工事": ["libhangul"],
        "公使": ["kaikki"],
        "公私": ["kowiktionary"],
        "空士": ["wikipedia"],
        "公社": ["namuwiki"],
    }
    assert all(entry.cached for entry in Lexicon.sources())

    site.requests.clear()
    assert cli("build", "full", "--db", db, "--offline").exit_code == 0
    assert site.requests == []


def test_files_of_one_name_in_two_folders_are_both_kept(site):
    site.files = {"/1920/news.txt": OLD, "/1921/news.txt": NEW}
    source = Published(f"{site.url}/", 1, ("1920/news.txt", "1921/news.txt"))
    with session() as http:
        assert fetch(source, http, lambda *_: None) == cached_files(source)
    assert [path.read_bytes() for path in cached_files(source)] == [OLD, NEW]
