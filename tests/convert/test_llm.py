import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from samples import write_jsonl

from lexicon import LexiconError, Question
from lexicon.convert.candidates.offers import Offer
from lexicon.convert.scorers.plugins import load_plugin

KEY = "test-key-0123456789"
OFFERS = (Offer("發電", "lexicon", 0.3), Offer("發展", "lexicon", 0.7))


def questions(size=1):
    return [Question(f"수력 발전 {number}", 3, 5, OFFERS) for number in range(size)]


class Chat(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with server.lock:
            server.requests.append((self.path, self.headers["Authorization"], body))
            status = server.statuses.pop(0) if server.statuses else 200
            server.busy += 1
            server.busiest = max(server.busiest, server.busy)
        time.sleep(0.01)
        answer = {"choices": [{"message": {"role": "assistant", "content": server.reply}}]}
        if status != 200:  # some servers quote the key that they refuse
            answer = {"error": {"message": f"Refused: {self.headers['Authorization']}"}}
        with server.lock:
            server.busy -= 1
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())


@pytest.fixture
def server(monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Chat) as server:
        server.requests, server.statuses, server.reply = [], [], "2"
        server.lock, server.busy, server.busiest = threading.Lock(), 0, 0
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("LEXICON_LLM_URL", f"http://127.0.0.1:{server.server_port}/v1/")
        monkeypatch.setenv("LEXICON_LLM_MODEL", "tiny")
        monkeypatch.setenv("LEXICON_LLM_KEY", KEY)
        monkeypatch.setenv("LEXICON_CACHE", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()


def test_the_model_chooses_among_numbered_candidates(server):
    alone = Question("경제", 0, 2, (Offer("經濟", "lexicon", 1.0),))
    assert load_plugin("llm").score([alone, *questions()]) == [[1.0], [1.0, 0.0]]
    ((path, authorization, body),) = server.requests
    assert (path, authorization, body["model"]) == ("/v1/chat/completions", f"Bearer {KEY}", "tiny")
    assert "수력 【발전】 0\n\n1. 發展\n2. 發電" in body["messages"][0]["content"]


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("**2.**", [1, 0]),
        ("發電입니다", [1, 0]),
        ("<think>1 is 發展</think> 2", [1, 0]),
        ("<think>1 is", [0.3, 0.7]),
        ("1 or 2", [0.3, 0.7]),
        ("12", [0.3, 0.7]),
        (None, [0.3, 0.7]),
    ],
)
def test_a_reply_that_names_no_candidate_is_reported(server, caplog, reply, expected):
    server.reply = reply
    assert load_plugin("llm").score(questions()) == [expected]
    assert ("no candidate in 1 of 1" in caplog.text) == (expected != [1, 0])


def test_a_reply_is_paid_for_once(server, tmp_path, monkeypatch):
    load_plugin("llm").score(questions(2) * 2)
    (cache,) = tmp_path.rglob("*.jsonl")
    assert KEY not in cache.read_text("utf-8")
    cache.write_bytes(cache.read_bytes() + b'\n["cut off')
    load_plugin("llm").score(questions(3))
    load_plugin("llm").score(questions(3))
    assert len(server.requests) == 3
    monkeypatch.setenv("LEXICON_LLM_OPTIONS", '{"max_completion_tokens": 500}')
    load_plugin("llm").score(questions(1))
    assert server.requests[3][2].keys() == {"model", "messages", "max_completion_tokens"}


def test_concurrency_is_bounded(server, monkeypatch):
    monkeypatch.setenv("LEXICON_LLM_CONCURRENCY", "3")
    load_plugin("llm").score(questions(20))
    assert len(server.requests) == 20
    assert server.busiest <= 3


def test_a_busy_server_is_asked_again(server):
    server.statuses = [429, 503]
    assert load_plugin("llm").score(questions()) == [[1, 0]]
    assert len(server.requests) == 3


@pytest.mark.parametrize(("status", "advice"), [(401, "LEXICON_LLM_KEY"), (307, "LEXICON_LLM_URL")])
def test_a_refusal_ends_the_run_and_hides_the_key(server, status, advice):
    server.statuses = [status] * 50
    with pytest.raises(LexiconError, match=f"HTTP {status}.*{advice}") as refusal:
        load_plugin("llm").score(questions(50))
    assert KEY not in str(refusal.value)
    assert len(server.requests) <= 4


def test_another_services_key_is_not_sent(server, monkeypatch):
    monkeypatch.delenv("LEXICON_LLM_KEY")
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    load_plugin("llm").score(questions())
    assert server.requests[0][1] is None


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("URL", ""),
        ("MODEL", ""),
        ("URL", "my-server/v1"),
        ("KEY", f"{KEY}\nmore"),
        ("CONCURRENCY", "many"),
        ("CONCURRENCY", "0"),
        ("OPTIONS", "temperature=0"),
    ],
)
def test_a_bad_setting_is_refused_before_anything_is_sent(server, monkeypatch, name, value):
    monkeypatch.setenv(f"LEXICON_LLM_{name}", value)
    with pytest.raises(LexiconError, match=r"LLM") as refusal:
        load_plugin("llm")
    assert KEY not in str(refusal.value)


def test_only_a_samples_sentences_are_sent(server, cli, starter, tmp_path):
    rows = [{"hangul": f"눈부신 발전 {n}", "mixed": f"눈부신 發展 {n}"} for n in range(30)]
    gold = f"parallel:{write_jsonl(tmp_path / 'gold.jsonl', rows)}"
    server.reply = "發電"
    options = ("--scorer", "llm", "--rival-scorer", "frequency", "--sample", 3, "--db", starter)
    result = json.loads(cli("evaluate", gold, *options, "--json").stdout)
    assert result["differences"]["wrong_words"] == {"rival": 0, "low": 1, "high": 1}
    prompts = [body["messages"][0]["content"] for _, _, body in server.requests]
    assert len({prompt.split("\n")[2].split()[-1] for prompt in prompts}) == 3
