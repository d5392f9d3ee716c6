import pytest
from samples import write_corpus

from lexicon import Lexicon

WORDS = [
    ("발전", "發電", "전기를 일으킴.", ["수력 발전.", "풍력으로 발전을 한다."]),
    ("발전", "發展", "더 좋은 상태로 나아감.", ["경제 발전."]),
    ("발전하다", "發電하다", "전기를 일으키다.", ["태양열로 발전했다."]),
    ("발전소", "發電所", "전기를 만드는 곳.", ["발전소를 짓다."]),
    ("의사", "醫師", "병을 고치는 일을 하는 사람.", ["그는 병원에서 일한다."]),
    ("학교", "學校", "학생을 가르치는 기관.", []),
    ("우산", "雨傘", "비를 막으려고 머리 위에 펴 드는 물건.", []),
    ("먹다", "", "음식을 삼키다.", ["밥을 먹었다."]),
]


def _entry(form, hanja, definition, examples):
    def feat(name, value):
        return f'<feat att="{name}" val="{value}"/>' if value else ""

    shown = "".join(f"<SenseExample>{feat('example', text)}</SenseExample>" for text in examples)
    return (
        f"<LexicalEntry>{feat('partOfSpeech', '동사' if form.endswith('다') else '명사')}"
        f"<Lemma>{feat('writtenForm', form)}</Lemma>{feat('origin', hanja)}"
        f"<Sense>{feat('definition', definition)}{shown}</Sense></LexicalEntry>"
    )


@pytest.fixture(scope="session")
def dictionary(tmp_path_factory):
    """A few words in the layout of 한국어기초사전."""
    path = tmp_path_factory.mktemp("dictionary") / "words.xml"
    entries = "\n".join(_entry(*word) for word in WORDS)
    path.write_text(f"<LexicalResource><Lexicon>{entries}</Lexicon></LexicalResource>", "utf-8")
    return path


@pytest.fixture(scope="session")
def defined(dictionary, private_folders):
    """A store that has definitions and examples, as the starter does not."""
    folder = dictionary.parent
    (folder / "r.toml").write_text('[[sources]]\nkind = "unihan"\nname = "unihan"\nembedded = true')
    (folder / "english.csv").write_text("한글,한자,뜻\n은행,銀行,a Bank for money\n", "utf-8")
    news = write_corpus(folder / "news.jsonl")
    add = [f"nikl:{dictionary}", f"pairs:{folder}/english.csv", f"corpus:{news}"]
    with Lexicon.build(folder / "r.toml", db=folder / "defined.db", add=add) as lex:
        yield lex
