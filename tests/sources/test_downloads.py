import bz2
import gzip
import hashlib
import io
import json
import random
import time
import traceback
import zipfile
from urllib.parse import urlsplit

import polars as pl
import pytest
from samples import NEWS
from sites import Sites

from lexicon import Lexicon, SourceError
from lexicon.paths import DATA
from lexicon.sources.catalogue import CATALOGUE, Published
from lexicon.sources.io.addresses import public_url
from lexicon.sources.io.cache import cached_files, fetch
from lexicon.sources.io.client import session

OLD, NEW = (random.Random(seed).randbytes(400_000) for seed in (1, 2))


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXICON_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Sites() as server:
        server.files["/a.bin"] = OLD
        yield server
        server.shutdown()


def get(site, path="/a.bin", notes=None, **options):
    def progress(message, _share):
        if notes is not None:
            notes.append(message)

    with session() as http:
        (file,) = fetch(Published(site.url + path, 1, **options), http, progress)
    return file.read_bytes()


def asked(site):
    paths = [path for path, _ in site.requests]
    site.requests.clear()
    return paths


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
    readings = pl.read_parquet(DATA / "starter" / "unihan" / "readings.parquet")
    lines = (
        f"U+{ord(c):X}\tkHangul\t{s}:{f}\n"
        for c, s, f in readings["hanja", "hangul", "flags"].rows()
    )
    with zipfile.ZipFile(unihan, "w") as archive:
        archive.writestr("Unihan_Readings.txt", "".join(lines))
    pl.DataFrame({"title": ["a"], "text": ["공사(公社)"]}).write_parquet(namuwiki)
    entry = {"word": "공사", "lang_code": "ko", "forms": [{"form": "公使", "tags": ["hanja"]}]}
    site.files |= {
        paths["unihan"]: unihan.getvalue(),
        paths["libhangul"]: "공사:工事:\n".encode(),
        "/dictionary/raw-wiktextract-data.jsonl.gz": gzip.compress(json.dumps(entry).encode()),
        paths["namuwiki"]: namuwiki.getvalue(),
        **wiki_files("kowiktionary", "공사", "==한국어==\n*어원: 한자 公私"),
        **wiki_files("kowiki", "a", "'''공사'''(空士)"),
    }
    for number, name in enumerate(CATALOGUE["okhc"].files):
        record = {
            "id": f"newslibrary:{number}",
            "text": f"{NEWS[0]} {number}",
            "language": "Korean",
        }
        site.files[paths["okhc"] + name] = json.dumps(record).encode()
    item = "<item><word_info><word>공사</word><original_language_info><original_language>貢使"
    standard = (
        f"<channel>{item}</original_language></original_language_info></word_info></item></channel>"
    )
    for name in ("krdict", "stdict", "opendict"):
        site.files |= {paths[name] + file: standard.encode() for file in CATALOGUE[name].files}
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
    site.mishaps["/cdn" + paths["namuwiki"]] = [b"wrong bytes"]

    failed = cli("build", "full", "--db", db)
    assert failed.exit_code == 1
    assert "namuwiki_20210301.parquet does not match its sha256" in failed.stderr
    notes = failed.stderr.partition("Downloading")[0]
    assert "GB" in notes
    assert notes.count("forbids commercial use") == 2
    assert not db.exists()

    assert cli("build", "full", "--db", db).exit_code == 0
    with Lexicon.open(db) as lex:
        found = {c.hanja: c.sources for c in lex.lookup("공사").candidates}
        mined = lex.lookup("건설").candidates[0].sources
        assert [form for form, _ in lex.search("짓는")] == ["공사"]
        assert "kowiki" not in [source.name for source in lex.stats().sources]
    assert (mined["okhc"], mined["kaebyok"] > 0) == (len(CATALOGUE["okhc"].files), True)
    assert "krdict" not in found["工事"]  # the download has taken the place of the starter's table
    assert {"krdict", "stdict", "opendict"} <= set(found["貢使"])
    expected = {"工事": "libhangul", "公使": "kaikki", "公私": "kowiktionary", "空士": "wikipedia"}
    assert all(
        source in found[hanja] for hanja, source in (expected | {"公社": "namuwiki"}).items()
    )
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


HUB = "/datasets/a/b/resolve/main/a.bin"


def test_hugging_face_is_asked_only_for_the_hash(site):
    site.files[HUB] = OLD
    assert get(site, HUB) == OLD
    assert asked(site) == [HUB, f"/cdn{HUB}"]
    assert get(site, HUB) == OLD
    assert asked(site) == [HUB]
    site.files[HUB] = NEW
    assert get(site, HUB) == NEW


def test_a_pinned_revision_is_not_asked_for_again(site):
    path = HUB.replace("main", "5631a9bd" * 5)
    site.files[path] = OLD
    get(site, path)
    asked(site)
    assert get(site, path) == OLD
    assert asked(site) == []


@pytest.mark.parametrize("replaced", [False, True])
def test_hugging_face_resumes_although_its_etag_varies(site, replaced):
    site.files[HUB] = OLD
    site.mishaps[f"/cdn{HUB}"] = ["cut"]
    site.mishaps[HUB] = [None, NEW] if replaced else []
    assert get(site, HUB) == (NEW if replaced else OLD)
    assert "Range" in site.requests[3][1]
    assert len(site.requests) == (6 if replaced else 4)


def test_hugging_face_says_how_long_to_wait(site, monkeypatch):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    site.files[HUB], site.mishaps[HUB] = OLD, [429]
    assert get(site, HUB) == OLD
    assert waits == [1]


@pytest.mark.parametrize("known_by", ["cache", "index", "date"])
def test_early_in_a_wikimedia_run(site, known_by):
    site.files = wiki_files("kowiki", "a", "공사(工事)")
    latest, dated = site.files
    if known_by == "cache":
        get(site, "/kowiki/", wiki="kowiki")
    else:
        site.files["/kowiki/20261101/kowiki-20261101-sha1sums.txt"] = site.files[latest]
    if known_by == "index":
        site.files["/kowiki/"] = b'<a href="20261101/">a</a> <a href="20261120/">b</a>'
    site.files[latest] = b"0" * 40 + b"  kowiki-20261120-site_stats.sql.gz\n"
    asked(site)
    assert get(site, "/kowiki/", wiki="kowiki") == site.files[dated]
    assert (dated in asked(site)) == (known_by != "cache")


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("a.txt", b"\xef\xbb\xbf<!-- proxy -->\n<HTML>" + "점검 중".encode()),
        ("a.xml", b'<?xml version="1.0"?>\n<!DOCTYPE html PUBLIC "x">' + b" " * 5000),
        ("a.xml", b'<?xml version="1.0"?><Error><Code>SlowDown</Code></Error>'),
        ("a.txt", "<h1>점검 중</h1>".encode()),
        ("a.txt", "점검 중입니다.<br>".encode()),
        ("a.jsonl", b'{"message": "rate limit"}'),
        ("a.txt", b"Service Unavailable"),
        ("a.jsonl.gz", "점검 중".encode()),
        ("a.txt", b""),
    ],
    ids=range(9),
)
def test_an_error_page_never_replaces_a_good_file(site, name, page):
    good = "<a>공사:工事</a>".encode()
    site.files[f"/{name}"] = good = gzip.compress(good) if name.endswith("gz") else good
    assert get(site, f"/{name}") == good
    site.files[f"/{name}"], site.headers[f"/{name}"] = page, {"Content-Type": "text/html"}
    notes = []
    assert get(site, f"/{name}", notes) == good
    assert "is an error page" in notes[-1]
    assert "Using the cached copy" in notes[-1]


@pytest.mark.parametrize(("name", "layers", "kept"), [("a.gz", 1, 1), ("a.gz", 2, 1), ("a", 1, 0)])
def test_content_encoding(site, name, layers, kept):
    forms = [OLD, gzip.compress(OLD)]
    forms.append(gzip.compress(forms[1]))
    site.files[f"/{name}"], site.headers[f"/{name}"] = forms[layers], {"Content-Encoding": "gzip"}
    site.mishaps[f"/{name}"] = ["cut"]
    assert get(site, f"/{name}") == get(site, f"/{name}") == forms[kept]


@pytest.mark.parametrize("mishaps", [[], [403], [b"<html>"], ["cut"] * 30])
def test_no_secret_reaches_a_message_or_the_cache(site, tmp_path, mishaps):
    secret = "hunter" + "2"
    site.url = site.url.replace("//", f"//me:{secret}@")
    site.mishaps["/a.bin"], notes = mishaps, []
    try:
        get(site, f"/a.bin?token={secret}", notes)
    except SourceError as error:
        notes += traceback.format_exception(error)
    assert site.requests[0][1]["Authorization"].startswith("Basic")
    assert "a.bin" in "".join(notes)
    assert secret not in "".join(notes)
    for path in filter(lambda path: path.is_file(), (tmp_path / "cache").rglob("*")):
        assert secret.encode() not in bytes(path.relative_to(tmp_path)) + path.read_bytes()


@pytest.mark.parametrize("login", ["", "token@", "me:p@ss@", "me:p/a#s?s@"])
def test_the_public_part_of_an_address(login):
    url = f"https://{login}example.org:8080/a/b.txt?key=1#c"
    assert public_url(url) == "https://example.org:8080/a/b.txt"
