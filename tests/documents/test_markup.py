"""The formats that are text."""

import pytest

from lexicon.documents.document import Document
from lexicon.errors import LexiconError, SourceError


def read(lex, source, name, columns=(), **options):
    document = Document(source.encode(), name, columns=columns)
    return lex.read_document(document, **options).decode()


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("比<b>率</b>", "비<b>율</b>"),
        ("<p>比</p><p>歷史</p>比<br>歷史", "<p>비</p><p>역사</p>비<br>역사"),
        ("&#27604;&#x7387; &lt;政府&gt;&nbsp;&amp &x;", "비율 &lt;정부&gt;&nbsp;&amp &x;"),
        (
            "<A HREF='/政府' title=\"a>政府\">政府</A >",
            "<A HREF='/政府' title=\"a>政府\">정부</A >",
        ),
        ("<title>政府</title>\r\n<p>\r\n  政府\r\n", "<title>정부</title>\r\n<p>\r\n  정부\r\n"),
        (
            "<p lang=ja>政府<b lang=ko-KR>政府</b><p>政府",
            "<p lang=ja>政府<b lang=ko-KR>정부</b><p>정부",
        ),
        ("<ul><li lang=zh>政府<li>政府</ul>", "<ul><li lang=zh>政府<li>정부</ul>"),
        ("<div><p lang=ja>政府</div>政府", "<div><p lang=ja>政府</div>정부"),
        ("<i lang=ja><i>政府</i>政府</i>政府", "<i lang=ja><i>政府</i>政府</i>정부"),
        ("<img lang=ja alt=政府>政府", "<img lang=ja alt=政府>정부"),
        ("<noscript><img src=政府>政府</noscript>", "<noscript><img src=政府>정부</noscript>"),
        ("<b>數字</b>(수자) 최(<i>崔</i>)", "<b>수자</b>(數字) 최(<i>崔</i>)"),
        ("<p>葛\U000e0100<b>藤</b></p><p>比<b>率</b>", "<p>갈등<b></b></p><p>비<b>율</b>"),
        ('政府<a href="/政府', '정부<a href="/政府'),
    ],
)
def test_html(lex, source, output):
    assert read(lex, source, "a.html") == output


@pytest.mark.parametrize(
    "source",
    [
        "<script>a = '<p>政府</p>'</script><style>.政府 {}</style><!-- 政府 -->",
        "<pre>政府</pre><code>政<b>府</b></code><textarea>政府</textarea><kbd>政府</kbd>",
        "<ruby>政府<rt>정부</rt></ruby><span translate=no>政府</span>",
        "<p xml:lang='ja'>政府</p><a href=x>寫<b>眞</b>.jpg</a>",
    ],
)
@pytest.mark.parametrize("layout", ["plain", "gloss", "ruby"])
def test_html_that_is_not_prose(lex, source, layout):
    assert read(lex, source, "a.html", format=layout) == source


def ruby(hanja, hangul):
    return f"<ruby>{hanja}<rp>(</rp><rt>{hangul}</rt><rp>)</rp></ruby>"


@pytest.mark.parametrize(
    ("name", "source", "layout", "output"),
    [
        ("a.html", "比<b>率</b>은", "gloss", "비<b>율(比率)</b>은"),
        ("a.html", "比<b>率</b>", "ruby", f"{ruby('比', '비')}<b>{ruby('率', '율')}</b>"),
        ("a.html", "&#27604;率 &amp;", "ruby", f"{ruby('比率', '비율')} &amp;"),
        ("a.html", "<title>政府</title>", "ruby", "<title>정부(政府)</title>"),
        ("a.txt", "<政府>", "ruby", f"&lt;{ruby('政府', '정부')}&gt;"),
        ("a.md", "**政府**는 **國會** 및", "gloss", "**정부**(政府)는 **국회(國會)** 및"),
        ("a.md", "그**政府**는", "ruby", f"그<!---->**{ruby('政府', '정부')}**<!---->는"),
        ("a.vtt", "00:01.0 --> 00:02.0\n政府", "ruby", "…<ruby>政府<rt>정부</rt></ruby>"),
        ("a.srt", "00:01,0 --> 00:02,0\n政府", "ruby", "…정부(政府)"),
    ],
)
def test_glosses_and_ruby(lex, name, source, layout, output):
    expected = output.replace("…", source.rpartition("\n")[0] + "\n")
    assert read(lex, source, name, format=layout) == expected


# In these, 政府 is prose and 國會 is not.
MARKDOWN = """---
title: 國會
---
# 政府 {#國會}

政府 `國會` [政府](/國會 "國會") <https://x.kr/國會> ![國會](國會.png) [國會] [政府][國會] $國會$
\\*政府 &amp; <span lang="ja">國會</span> <code>國會</code> [[國會]] [[國會|政府]] 政府[^國會]

[國會]: /國會

[^國會]: 政府

---
政府
---

> [!NOTE]
> - [x] 政府
>   政府

    國會

```國會
國會
```

| 政府 | `國會` |
|---|---|
| 政府 | <var> |
| 政府 | a |

<div class="國會" lang="ja">

國會

</div>
<p>政府</p>
"""
SRT = "1\r\n00:00:01,000 --> 00:00:02,000\r\n{\\an8}<font face='國會'>政府</font>\r\n<政府>\r\n\r\n"
VTT = """WEBVTT 國會

NOTE 國會
國會

STYLE
::cue(.國會) {}

國會
00:01.000 --> 00:02.000 region:國會
<v 國會>政府 &amp; <lang ja>國會</lang> <00:01.500><c.國會>政府</c>
<ruby>國會<rt>국회</rt></ruby> 政府
"""


@pytest.mark.parametrize(
    ("name", "source", "columns"),
    [
        ("a.md", MARKDOWN, ()),
        ("a.md", MARKDOWN.replace("\n", "\r\n"), ()),
        ("a.md", MARKDOWN.replace("\n", "\r"), ()),
        ("a.srt", SRT, ()),
        ("a.vtt", VTT, ()),
        ("a.txt", "\ufeff政府\r\n\n政府\r國會.txt", ()),
        ("a.csv", '國會,本文\r\n國會,"政府, ""政府""\n政府"\r\n國會,=國會\r\n國會\r\n', "本文"),
        ("a.csv", '\ufeff國會;;\n\n國會;Text;c\n"國會;";政府;國會\n', " text"),
        ("a.csv", "國會\n\n國會,國會,國會\n2,政府,政府\n", [2, "3"]),
        ("a.csv", "國會\n政府, 政府\n".replace(",", ""), 1),
        ("a.tsv", '國會\t本文\n"國會"는\t"政府"는, 政府\n', "本文"),
    ],
)
def test_only_prose_changes(lex, name, source, columns):
    assert read(lex, source, name, columns) == source.replace("政府", "정부")


def test_a_word_goes_on_across_emphasis_and_a_cue_across_lines(lex):
    assert read(lex, "比**率**", "a.md") == "비**율**"
    assert Document(SRT.encode(), "a.srt").text.strip() == "政府 <政府>"


def test_converting_leaves_markup(lex):
    source = '<a href="/기사/경제" class="정부">정<b>부</b></a>는 <code>경제</code>'
    output = lex.convert_document(Document(source.encode(), "a.html"))
    assert output.decode() == source.replace("정<b>부", "政<b>府")


@pytest.mark.parametrize(
    ("name", "source", "output"),
    [
        ("a.html", "<p>가", '<p>=&lt;i&gt;*,"'),
        ("a.md", "가", '=&#60;i&#62;&#42;,"'),
        ("a.csv", "a,b\n가,1", 'a,b\n"\'=<i>*,""",1'),
        ("a.csv", 'a,b\n"나 가",1', 'a,b\n"나 =<i>*,""",1'),
    ],
)
def test_a_replacement_stays_text(name, source, output):
    document = Document(source.encode(), name, columns="a")
    at = document.text.index("가")
    assert document.apply([(at, at + 1, '=<i>*,"')]).decode() == output


def test_a_longer_reading_keeps_its_place(lex):
    output = read(lex, "北<b>京</b>과 比<i>率</i>", "a.html", glossary={"北京": "베이징"})
    assert output == "베<b>이징</b>과 비<i>율</i>"


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        ([(0, 2, "a"), (1, 2, "b")], "overlaps"),
        ([(3, 9, "a")], "outside"),
        ([(1, 4, "a")], "crosses"),
        ([(0, 1, "a\n")], "control"),
    ],
)
def test_bad_edits(edits, cause):
    with pytest.raises(LexiconError, match=cause):
        Document("<p>정부<p>국회".encode(), "a.html").apply(edits)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp949"])
def test_a_file_keeps_its_encoding(lex, encoding):
    source = "政府는 오늘 아침에 똠방각하를 만났다고 밝혔다.\r\n" * 3
    output = lex.read_document(Document(source.encode(encoding), "a.txt"))
    assert output == source.replace("政府", "정부").encode(encoding)


def test_a_character_that_the_encoding_lacks():
    page = Document('<meta charset="euc-kr">가'.encode("cp949"), "a.html")
    assert page.apply([(0, 1, "塲")]).endswith(b">&#22642;")
    text = Document("가".encode("cp949"), "a.txt", encoding="euc-kr")
    assert text.apply([(0, 1, "塲")]) == "塲".encode("utf-8-sig")
    assert "UTF-8" in text.notes[0]


def test_a_page_in_another_language_is_noted():
    page = Document("<html lang=en>政府<p lang=ko>國會".encode(), "a.html")
    assert page.blocks == ["國會"] and 'lang="en"' in page.notes[0]


@pytest.mark.parametrize(
    ("name", "data", "options", "message"),
    [
        ("a.csv", "번호,본문\n1,가".encode(), {}, "--column.*번호, 본문"),
        ("a.csv", "번호,본문\n1,가".encode(), {"columns": 3}, "no column 3"),
        ("a.pdf", b"%PDF", {}, "--markup"),
        ("a.txt", b"a\n\xff", {"encoding": "utf-8"}, "line 2 is not utf-8"),
        ("a.txt", b"a\0b", {"encoding": "utf-8"}, "not text"),
        ("a.txt", b"a" * 2_000_000, {"limit": 1 << 20}, "limit of 1 MiB"),
    ],
    ids=range(6),
)
def test_refusals(name, data, options, message):
    with pytest.raises(SourceError, match=f"Cannot read {name}: .*{message}"):
        Document(data, name, **options)


@pytest.mark.parametrize("name", ["a.html", "a.md"])
@pytest.mark.parametrize("gloss", ["(<span lang=zh>金榮三</span>)", "<i lang=zh>(金榮三)</i>"])
def test_a_gloss_marked_as_chinese_is_not_doubled(lex, name, gloss):
    page = Document(f"김영삼{gloss}이 왔다. 김영삼은 웃었다.".encode(), name)
    output = lex.convert_document(page, format="gloss").decode()
    assert output == f"김영삼{gloss}이 왔다. 김영삼(金榮三)은 웃었다."


@pytest.mark.parametrize("layout", ["plain", "gloss"])
def test_foreign_text_in_brackets_is_never_read(lex, layout):
    source = "이글스(<span lang=ja>日本</span>)와 <span lang=ja>政府</span>(정부)"
    assert read(lex, source, "a.html", format=layout) == source


def test_a_use_in_the_title_is_not_the_first_of_the_body(lex):
    output = read(lex, "<title>發電</title><p>發電과 發電", "a.html", format="gloss", first=True)
    assert output == "<title>발전(發電)</title><p>발전(發電)과 발전"


@pytest.mark.parametrize(
    ("source", "column", "output"),
    [
        ("本文\n政府\n政府; 理論\n歷史\n", 1, "本文\n정부\n정부; 이론\n역사\n"),
        ("本文\n政府; 理論\n", 1, "本文\n정부; 이론\n"),
        ("記事, 1920年;\n題目;本文\n政府;理論\n", 2, "記事, 1920年;\n題目;本文\n政府;이론\n"),
    ],
)
def test_a_stray_separator_makes_no_header(lex, source, column, output):
    assert read(lex, source, "a.csv", column) == output


def test_a_row_longer_than_the_header_is_noted():
    table = Document("題目,本文\n政府,理論,\n政府,理論, 歷史\n".encode(), "a.csv", columns="本文")
    assert len(table.notes) == 1 and "row 3" in table.notes[0]


@pytest.mark.parametrize(
    ("name", "output"), [("a.srt", "b.vtt"), ("a.md", "b.html"), ("a.txt", "b.pdf")]
)
def test_an_output_is_not_named_as_another_format(lex, tmp_path, name, output):
    (tmp_path / name).write_text("政府", "utf-8")
    with pytest.raises(LexiconError, match="keeps its format"):
        lex.read_files(tmp_path / name, tmp_path / output)
    assert not (tmp_path / output).exists()


def test_a_title_in_a_subtitle_is_no_tag(lex):
    cue = '1\n00:00:01,000 --> 00:00:02,000\n<FONT face="宋體"><TV {}></FONT> <1945{}>\n'
    assert read(lex, cue.format("放送", "年"), "a.srt") == cue.format("방송", "년")
