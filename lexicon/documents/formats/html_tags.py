"""Cut HTML into text and markup where a browser does, and keep both as they were written."""

import re
from html import unescape

_SPACE = r"\t\n\f\r\x20"
_NAME_ENDS = rf"(?=[{_SPACE}/>])"
_NAME = rf"[A-Za-z][^{_SPACE}/>]*+"
# Only a quoted value can hold a `>`. One that is never closed runs to the end of the page.
_VALUE = rf"""(?:"[^"]*+"?|'[^']*+'?|[^{_SPACE}>]*+)"""
_ATTRIBUTES = rf"[^>=]*+(?:=[{_SPACE}]*+{_VALUE}[^>=]*+)*+"
_RAW_TEXT_ELEMENTS = "iframe noembed noframes plaintext style textarea title xmp".split()
_SCRIPT_END = f"</script{_NAME_ENDS}"
# Old pages hide a script in a comment, in which it may write another: <!-- <script></script> -->.
_HIDDEN_SCRIPT = rf"""<!(?=--) (?:
    <script{_NAME_ENDS} (?:(?!-->|{_SCRIPT_END}).)*+ (?:{_SCRIPT_END})?
  | (?!-->|{_SCRIPT_END}).
)*+"""
_RAW_TEXT = {name: rf"(?:[^<]++|(?!</{name}{_NAME_ENDS})<)*+" for name in _RAW_TEXT_ELEMENTS}
_RAW_TEXT["script"] = rf"(?:[^<]++|{_HIDDEN_SCRIPT}|(?!{_SCRIPT_END})<)*+"
# XHTML may write such an element empty: <title/>.
_WITH_RAW_TEXT = "|".join(
    rf"{name}{_NAME_ENDS}{_ATTRIBUTES}(?<!/)>{text}" for name, text in _RAW_TEXT.items()
)
_USUAL_START_TAG = rf"""(?!{"|".join(_RAW_TEXT)}) [a-z]++ (?:\ [a-z-]++="[^"]*+")*+ >"""
_MARKUP = re.compile(
    rf"""(<(?:
        /[a-z]++> | {_USUAL_START_TAG}  # these two only save time
      | (?i:{_WITH_RAW_TEXT})
      | /?{_NAME}{_ATTRIBUTES}>?
      | !--(?:-?>|.*?(?:--!?>|\Z))
      | !\[CDATA\[[^][]*+\]\]>
      | [!?/][^>]*+>?  # a document type, or whatever else a browser takes for a comment
    ))""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_TAG = re.compile(rf"<(?P<closes>/?)(?P<name>{_NAME})(?P<attributes>{_ATTRIBUTES})>")
_ATTRIBUTE = re.compile(rf"([^{_SPACE}/=]+)(?:[{_SPACE}]*=[{_SPACE}]*({_VALUE}))?")


def text_and_markup(source: str) -> list[str]:
    """The two in turn, with text first and last. Raw text, as of a script, goes with its tag."""
    return _MARKUP.split(source)


class Tag:
    """A piece of markup. A comment, or a tag that is cut off, has no name."""

    def __init__(self, markup: str) -> None:
        tag = _TAG.match(markup)
        self.name = tag["name"].lower() if tag else ""
        self.closes = bool(tag and tag["closes"])
        self.source = tag[0] if tag else markup
        self.raw_text = markup[len(self.source) :]
        self._attributes = tag["attributes"] if tag else ""

    def attributes(self) -> dict[str, str]:
        """Their values, by their names in lower case. Of two with one name the first holds."""
        written = _ATTRIBUTE.findall(self._attributes)
        return {name.lower(): unescape(value.strip("\"'")) for name, value in reversed(written)}

    def may_have(self, *names: str) -> bool:
        """False only if it has none of these attributes. It is quicker than `attributes`."""
        return any(map(self._attributes.lower().__contains__, names))

    @property
    def is_empty(self) -> bool:
        """Whether it is written as <br/>. The slash of <a href=/> is part of the value."""
        return self.source.endswith("/>") and _ATTRIBUTE.sub("", self._attributes).endswith("/")
