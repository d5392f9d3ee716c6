import sys
from math import inf, log, nan

import numpy as np
import pytest

from lexicon import LexiconError, Question
from lexicon.convert.candidates.offers import Offer
from lexicon.convert.scorers.plugins import ask, load_plugin

OFFERS = tuple(Offer(hanja, "lexicon", 1 / 3) for hanja in ("發展", "發電", "發前"))
QUESTIONS = [Question("수력 발전", 3, 5, OFFERS), Question("경제 발전", 3, 5, OFFERS[:2])]
MODULE = """
class Electric:
    def logits(self, questions):
        return [[9.0 * (offer.hanja == "發電") for offer in q.candidates] for q in questions]

def make():
    return Electric()

ready = Electric()

class Needy:
    def __init__(self, path): ...
"""


def scorer(method, answers):
    return type("Fixed", (), {method: lambda self, questions: answers})()


@pytest.fixture
def module(tmp_path, monkeypatch):
    (tmp_path / "my_scorers.py").write_text(MODULE, "utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [path for path in sys.path if path])
    monkeypatch.delitem(sys.modules, "my_scorers", raising=False)


@pytest.mark.parametrize("name", ["Electric", "make", "ready"])
def test_a_scorer_is_named_by_its_module(module, name):
    assert ask(load_plugin(f"my_scorers:{name}"), QUESTIONS)[0][1] > 0.99


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("my_scorers:Absent", "no attribute 'Absent'"),
        ("absent_scorers:Electric", "No module named"),
        ("my_scorers:Needy", "need no arguments"),
        ("my_scorers:__name__", "str is no scorer"),
        ("contxt", "is not `context`"),
    ],
)
def test_a_name_that_gives_no_scorer(module, name, message):
    with pytest.raises(LexiconError, match=message):
        load_plugin(name)


@pytest.mark.parametrize(
    ("method", "answers"),
    [
        ("score", [[0.25, 0.75, 0], (0.5, 0.5)]),
        ("score", np.array([[0.25, 0.75, 0], [0.5, 0.5, 9]])),
        ("logits", [[1000, 1000 + log(3), -inf], np.zeros(2)]),
        ("logits", np.array([[0, log(3), -inf, 5], [-2, -2, nan, 5]])),
    ],
)
def test_probabilities_and_logits_in_rows_or_padded(method, answers):
    first, second = ask(scorer(method, answers), QUESTIONS)
    assert first + second == pytest.approx([0.25, 0.75, 0, 0.5, 0.5])


@pytest.mark.parametrize(
    ("method", "answers", "message"),
    [
        ("score", [[0.2, 0.2, 0.2]], "for each candidate"),
        ("score", [0.2, 0.2], "for each candidate"),
        ("score", None, "for each candidate"),
        ("logits", np.zeros((2, 2)), "for each candidate"),
        ("score", [[3.0, -1.0, 0], [0, 1]], "name the method `logits`"),
        ("score", [[0.5, nan, 0], [0, 1]], "0 or more"),
        ("logits", [[0.5, nan, 0], [0, 1]], "NaN"),
    ],
)
def test_answers_that_break_the_contract(method, answers, message):
    with pytest.raises(LexiconError, match=message):
        ask(scorer(method, answers), QUESTIONS)


@pytest.mark.parametrize(("batch_size", "calls"), [(None, [5, 1]), (4, [4, 2])])
def test_the_batch_size_is_the_users_or_else_the_scorers(batch_size, calls):
    class Counting:
        batch_size, seen = 5, ()

        def score(self, questions):
            self.seen += (len(questions),)
            return [question.priors() for question in questions]

    assert len(ask(counting := Counting(), QUESTIONS * 3, batch_size)) == 6
    assert list(counting.seen) == calls


def test_probabilities_from_an_object_decide_the_output(lex):
    class Electric:
        def score(self, questions):
            return [
                [float(offer.hanja == "發電") for offer in question.candidates]
                if question.text[question.start : question.end] == "발전"
                else question.priors()
                for question in questions
            ]

    assert lex.convert("경제 발전", scorer=Electric()).output == "經濟 發電"


def test_logits_from_a_named_class_decide_the_output(module, cli, starter):
    options = ("--scorer", "my_scorers:Electric", "--batch-size", 1, "--db", starter)
    assert cli("convert", "눈부신 발전", *options).stdout == "눈부신 發電\n"


@pytest.mark.parametrize("name", ["Electric", "make", "ready"])
def test_a_class_or_a_function_is_taken_as_its_name_is(lex, name):
    exec(MODULE, defined := {})
    assert lex.convert("경제 발전", scorer=defined[name]).output.endswith("發電")
    with pytest.raises(LexiconError, match=r"Needy.*need no arguments"):
        lex.converter(scorer=defined["Needy"])
