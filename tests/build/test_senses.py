import pickle

import pytest
from samples import spellings

from lexicon.build.entry_tables import hybrid
from lexicon.build.example_phrases import collocations
from lexicon.db.form_evidence import hangul_rows
from lexicon.script.parts_of_speech import PartOfSpeech as Pos

LONG = "길게 " * 100 + "풀이한 뜻."


def feats(**values):
    return "".join(f'<feat att="{name}" val="{value}"/>' for name, value in values.items())


def entry(word, origin="", pos="명사", level="없음", definition="뜻.", examples=(), english=""):
    uses = "".join(f"<SenseExample>{feats(example=text)}</SenseExample>" for text in examples)
    other = english and f"<Equivalent>{feats(language='영어', lemma=english)}</Equivalent>"
    return (
        f"<LexicalEntry>{feats(partOfSpeech=pos, origin=origin, vocabularyLevel=level)}"
        f"<Lemma>{feats(writtenForm=word)}</Lemma>"
        f"<Sense>{feats(definition=definition)}{uses}{other}</Sense></LexicalEntry>"
    )


ENTRIES = (
    entry("기사", "技士", level="중급", definition=LONG, examples=["택시 기사."], english="driver"),
    entry("부인", "夫人", level="초급"),
    entry("부인", "否認"),
    entry("부인하다", "否認하다", "동사", "고급"),
    entry("유명하다", "有名하다", "형용사"),
    entry("강아지", level="초급", examples=["작은 강아지."]),
    entry("사랑", "舍廊"),
    entry("사랑하다", pos="동사"),
    entry("게임기", "game機"),
    entry("-사", "社", "접사"),
    entry("포고", "布告/佈告"),
    entry("엔", "en[円]"),
)


@pytest.fixture
def dictionary(save):
    path = save("k.xml", f"<LexicalResource>{''.join(ENTRIES)}</LexicalResource>")
    return f"nikl:{path}"


def test_a_dictionarys_senses_are_rows_of_the_store(build, dictionary):
    with build(dictionary) as lex:
        store = lex._store
        (driver,) = lex.lookup("기사").candidates
        flags = {
            candidate.hanja: candidate.parts_of_speech
            for form in ("부인", "유명", "게임기", "사")
            for candidate in lex.lookup(form).candidates
        }
        assert store.entry("강아지") is store.entry("엔") is None
        assert [(x.hanja, x.examples) for x in store.senses("강아지")] == [
            (None, ("작은 강아지.",))
        ]
        puppy, love = hangul_rows(store, ["강아지", "사랑"])
        assert puppy == ("강아지", 4, 1, Pos.NOUN, 0)
        assert love[3] == Pos.MAKES_HADA_VERB
        assert [(c.hanja, c.spelling_of) for c in lex.lookup("포고").candidates] == [
            ("布告", None),
            ("佈告", "布告"),
        ]
    # An entry holds all that it needs, so it outlives its store and can be pickled.
    driver = pickle.loads(pickle.dumps(driver))
    assert [(x.definition, x.language, x.level) for x in driver.senses] == [
        (LONG, "ko", "중급"),
        ("driver", "en", "중급"),
    ]
    assert (driver.level, driver.collocations) == (3, ["택시 ~"])
    assert flags == {
        "夫人": Pos.NOUN,
        "否認": Pos.NOUN | Pos.MAKES_HADA_VERB,
        "有名": Pos.MAKES_ADJECTIVE,
        "게임機": Pos.NOUN,
        "社": Pos.SUFFIX,
    }


def test_a_wikis_missing_hanja_does_not_make_a_word_native(build, dictionary, save):
    line = '{"word": "%s", "lang_code": "ko", "pos": "noun", "senses": [{"glosses": ["a word"]}]}\n'
    store = build(dictionary, f"kaikki:{save('k.jsonl', line % '기사' + line % '나비')}")._store
    assert store.entry("기사").native_senses == ()
    assert [sense.hanja for sense in store.senses("나비")] == [None]


def test_a_half_converted_spelling_is_rejected_unless_another_source_has_it(build, save):
    listed = save("hanja.txt", "건설사:건설史:\n건설자:건설者:\n커피색:커피色:\n")
    graded = save("graded.csv", "한글,한자,등급\n건설,建設,중급\n건설자,건설者,\n")
    lex = build(f"libhangul:{listed}", f"pairs:{graded}")
    assert [rejection.reason for rejection in lex.rejections("건설사")] == ["half-converted"]
    assert [spellings(lex, form) for form in ("건설사", "건설자", "커피색")] == [
        [],
        ["건설者"],
        ["커피色"],
    ]


@pytest.mark.parametrize(
    ("origin", "word", "spelling"),
    [
        ("game機", "게임기", "게임機"),
        ("觀光bus", "관광버스", "觀光버스"),
        ("防彈←chokki", "방탄조끼", "防彈조끼"),
        ("抗histamine劑", "항히스타민제", "抗히스타민劑"),
        ("España語", "에스파냐어", "에스파냐語"),
        ("←쌀廛", "싸전", "싸廛"),
    ],
)
def test_hybrids(origin, word, spelling):
    assert hybrid(origin, word) == spelling


def test_collocations_are_the_commonest_two_word_examples():
    examples = ["기사가 되다.", "기사 식당.", "택시 기사.", "그는 택시 기사이다.", "네, 기사."]
    assert collocations("기사", examples) == ["택시 ~", "~ 식당", "~가 되다"]
