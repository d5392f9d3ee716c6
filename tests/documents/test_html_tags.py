"""Where markup starts and ends. The answers are those of the HTML standard's tokenizer."""

import pytest

from lexicon.documents.document import Document
from lexicon.documents.formats.html_tags import Tag, text_and_markup


@pytest.mark.parametrize(
    "markup",
    [
        "<a href=/政府>",
        "<A\ntitle = 'a>政府' b=\"'\">",
        "<a title=政府's>",
        "</a title='>'>",
        "<!-->",
        "<!-- a > 政府 -- > --!>",
        "<!DOCTYPE html>",
        "<?xml version='1.0'?>",
        "<![CDATA[ a > 政府 ]]>",
        "</政府>",
        "</>",
        "<title/>",
        "<styled>",
    ],
)
def test_one_piece_of_markup(markup):
    assert text_and_markup(f"<國會> a < b{markup}國會") == ["<國會> a < b", markup, "國會"]


@pytest.mark.parametrize(
    ("name", "raw_text"),
    [
        ("title", "a <b> 政府 </titles>"),
        ("TEXTAREA", "<!-- 政府"),
        ("script", "if (a<b) '<!--' "),
        ("script", "<!-- document.write('<script>政府</script>') //-->"),
    ],
)
def test_raw_text_holds_no_tags(name, raw_text):
    _, start, between, end, after = text_and_markup(f"<{name} a>{raw_text}</{name.lower()} >國會")
    assert (Tag(start).raw_text, between, Tag(end).closes, after) == (raw_text, "", True, "國會")


def test_attributes():
    tag = Tag("<P title='lang=zh' LANG = \"j&#97;\" lang=ko hidden a=/>")
    assert tag.attributes() == {"title": "lang=zh", "lang": "ja", "hidden": "", "a": "/"}
    assert tag.name == "p" and not tag.is_empty and Tag("<p a='b'/>").is_empty


@pytest.mark.parametrize("opening", ["<!-- ", '<a b="', "<a b", "<script>", "<style>"])
def test_markup_that_never_ends_is_not_prose(opening):
    assert Document(f"政府{opening}國會".encode(), "a.html").text.rstrip("\ufffc") == "政府"
