import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexicon.sources.letters import letters_of

LONG = "政府는 건설을\u00a0한다.\n" * 20


def test_spacing_and_normal_form_are_set_aside():
    expected = unicodedata.normalize("NFD", "樂園은A\n좋다").encode()
    assert letters_of("\uf914園\u200b은 Ａ\r\n좋 다") == expected


@pytest.mark.parametrize("odd", ["", "\0", "𠀁", "\udc00", "é\u0323", "\u0301\u200b\u0323", "㈜㌀"])
def test_a_long_text_gives_what_its_parts_give(odd):
    assert letters_of(LONG + odd) == letters_of(LONG) + letters_of(odd)


@given(st.text(st.characters(max_codepoint=0xFFFF), max_size=8))
def test_any_characters_count_alike_in_a_short_text_and_a_long_one(text):
    assert letters_of(" " * 1000 + text) == letters_of(text)
