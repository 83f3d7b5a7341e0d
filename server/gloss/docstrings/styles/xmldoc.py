"""C#'s XML documentation comments."""

import html
import re
from typing import ClassVar

from gloss.docstrings.habits import Habits
from gloss.docstrings.items import Item, Kind, Written
from gloss.docstrings.layout import Paragraph
from gloss.docstrings.styles.base import Choices, Style, span_of

_TAGS = {Kind.TYPE_PARAMETER: "typeparam", Kind.PARAMETER: "param", Kind.RETURN: "returns", Kind.RAISE: "exception"}
_ELEMENT = re.compile(
    r"""(?s)<(?P<tag>typeparam|param|returns|exception)(?:\s+\w+\s*=\s*["'](?:T:|@)?(?P<name>[^"']*)["'])?\s*"""
    r"(?:/>|>(?P<text>(?:(?!<(?P=tag)[\s>]).)*?)</(?P=tag)\s*>)"
)


class XMLDoc(Style):
    kinds = tuple(_TAGS)
    openers = ("///",)
    gap = False
    escapes: ClassVar = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}

    def read(self, text: str) -> list[Written]:
        kinds = {tag: kind for kind, tag in _TAGS.items()}
        return [
            Written(kinds[match["tag"]], *match.span(), span_of(match, "name"), text=(match["text"] or "").strip())
            for match in _ELEMENT.finditer(text)
        ]

    def quote(self, code: str) -> str:
        return f"<c>{html.escape(code, quote=False)}</c>"

    def summary(self, words: str, habits: Habits) -> list[Paragraph]:
        if habits.has("inline summary", False):
            return [Paragraph("<summary>", f"{words}</summary>")]
        return [Paragraph("<summary>"), Paragraph("", words), Paragraph("</summary>")]

    def entry(self, item: Item, words: str, habits: Habits) -> list[Paragraph]:
        tag = _TAGS[item.kind]
        name = html.escape(item.name)
        attribute = "" if not name else f' cref="{name}"' if item.kind == Kind.RAISE else f' name="{name}"'
        return [Paragraph(f"<{tag}{attribute}>", f"{words}</{tag}>")]

    def choices(self, text: str, entries: list[Written]) -> Choices:
        return {"inline summary": bool(re.search(r"<summary> *\S", text))} if "<summary>" in text else {}
