import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
from samples import NEWS, write_corpus

from lexicon import Lexicon


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("lookup", {"form": "발전"}),
        ("lookup", {"form": "國際聯合"}),
        ("read", {"text": "政府는"}),
        ("unify", {"text": "市塲"}),
        ("check", {"hanja": "朝鮮", "hangul": "고려"}),
        ("spans", {"text": "정부는"}),
        ("convert", {"text": "정부는"}),
    ],
)
def test_the_shapes_are_the_command_lines(url, cli, starter, name, fields):
    expected = json.loads(cli(name, *fields.values(), "--json", "--db", starter).stdout)
    assert requests.get(f"{url}/api/{name}", fields).json() == expected
    assert requests.post(f"{url}/api/{name}", json=fields).json() == expected


@pytest.mark.parametrize(
    ("name", "body", "status"),
    [
        ("lookup", "{}", 400),
        ("lookup", "{", 400),
        ("lookup", b'{"form": "\xff"}', 400),
        ("convert", '{"text": "a", "scorer": "/etc"}', 400),
        ("convert", '{"text": "a", "glossary": "terms.csv"}', 400),
        ("convert", json.dumps({"text": "a" * 20_001}), 413),
        ("convert", " " * 300_000, 413),
        ("convert", '{"text": "a", "glossary": {"공사": "公社/工事"}}', 400),
        ("build", "{}", 404),
    ],
    ids=range(9),
)
def test_bad_requests(url, name, body, status):
    response = requests.post(f"{url}/api/{name}", body)
    assert (response.status_code, list(response.json())) == (status, ["error"])


def test_the_options_are_the_command_lines(url):
    def output(name, **fields):
        return requests.get(f"{url}/api/{name}", fields).json()["output"]

    assert output("read", text="勞動", northern="true") == "로동"
    assert output("convert", text="경제와 경제", first="true") == "經濟와 경제"
    fields = {"text": "경제 발전", "glossary": {"발전": "發電"}}
    assert requests.post(f"{url}/api/convert", json=fields).json()["output"] == "經濟 發電"


def test_it_listens_on_loopback_and_answers_to_no_other_name(url):
    assert url.startswith("http://127.0.0.1:")
    assert requests.get(f"{url}/api/stats", headers={"Host": "other.example"}).status_code == 400


def test_a_port_in_use(url, cli, starter):
    result = cli("serve", "--port", url.rpartition(":")[2], "--db", starter)
    assert "Try another --port" in result.stderr


def test_it_follows_a_rebuild_without_an_error(serve, small_recipe, tmp_path):
    def build(texts):
        corpus = write_corpus(tmp_path / "news.jsonl", texts)
        return Lexicon.build(small_recipe(), db=tmp_path / "a.db", add=f"corpus:{corpus}").path

    address, seen = serve(build(NEWS)), []

    def ask():
        seen.append(requests.get(f"{address}/api/lookup?form=건설").json()["n_hanja"])

    ask()
    with ThreadPoolExecutor() as pool:
        rebuilding = pool.submit(build, [*NEWS, "새 建設을 하고 잇다"])
        while not rebuilding.done():
            ask()
    ask()
    assert (seen == sorted(seen), set(seen)) == (True, {3, 4})
    assert str(tmp_path) not in requests.get(f"{address}/api/stats").text
