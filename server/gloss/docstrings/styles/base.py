"""What every style can do, and the line-by-line reading that most of them share."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar, NamedTuple

from gloss.docstrings.habits import Habits
from gloss.docstrings.items import Item, Kind, Span, Written
from gloss.docstrings.layout import BLANK, Paragraph, columns, field

_EXAMPLE = re.compile(
    r"(?s)```.*?```|<pre\b(?:(?!<pre\b).)*?</pre>|[@\\](code|verbatim)\b(?:(?![@\\]\1\b).)*?[@\\]end\1"
)
Choices = dict[str, str | bool]


class Line(NamedTuple):
    """A line that is not blank."""

    start: int  # of its first word
    end: int
    depth: int
    text: str
    after_blank: bool


class Style(ABC):
    """Reads and writes a comment's words, and knows nothing of the markers around them.

    The text to read may have spaces where the markers were; offsets into it are kept.
    """

    kinds: ClassVar[Sequence[Kind]] = ()  # the entries that it writes, in order
    openers: ClassVar[Sequence[str]] = ("/**",)  # the usual one first
    imperative = False  # "Return", not "Returns"
    sentences = True  # descriptions have a capital and a full stop
    names_patterns = False  # a destructured parameter gets a name, and an entry for each field
    entry_indent = ""  # from the heading of its section
    gap = True  # a blank line follows the summary
    code = "`{}`"
    escapes: ClassVar[Mapping[str, str]] = {}  # pattern: replacement, for prose

    @property
    def name(self) -> str:
        return type(self).__name__.lower()

    @abstractmethod
    def read(self, text: str) -> list[Written]:
        """Return the entries of a comment, in order."""

    @abstractmethod
    def entry(self, item: Item, words: str, habits: Habits) -> list[Paragraph]:
        """Lay out one entry, whose description is `words`."""

    def heading(self, kind: Kind) -> list[Paragraph]:
        """Return the lines that open a section, in styles that have sections."""
        return []

    def summary(self, words: str, habits: Habits) -> list[Paragraph]:
        return [Paragraph("", words)]

    def choices(self, text: str, entries: list[Written]) -> Choices:
        """Return what a comment shows of its author's habits within this style."""
        return {}

    def writes(self, kind: Kind, habits: Habits) -> bool:
        return kind in self.kinds

    def quote(self, code: str) -> str:
        return self.code.format(code)

    def markup(self, text: str) -> str:
        """Return plain text, with code between backticks, in this style's markup."""
        pieces = re.split(r"`([^`]+)`", text)
        for index, piece in enumerate(pieces):
            if index % 2:
                pieces[index] = self.quote(piece)
            else:
                pieces[index] = piece.replace("`", "'")
                for pattern, replacement in self.escapes.items():
                    pieces[index] = re.sub(pattern, replacement, pieces[index])
        return "".join(pieces)

    def paragraphs(self, item: Item, habits: Habits) -> list[Paragraph]:
        text = item.text
        if not habits.has("capital", self.sentences) and re.match(r"[A-Z][a-z]*\b(?![.(]\w)", text):
            text = text[0].lower() + text[1:]
        if not habits.has("full stop", self.sentences) and ". " not in text:
            text = text.removesuffix(".")
        return self.entry(item, field(self.markup(text)), habits)

    def indented(self, paragraphs: list[Paragraph]) -> list[Paragraph]:
        indent = self.entry_indent
        return [each._replace(head=indent + each.head, hang=indent + each.hang) for each in paragraphs]

    def comment(self, summary: str, items: Sequence[Item], habits: Habits) -> list[Paragraph]:
        paragraphs = self.summary(field(self.markup(summary)), habits)
        gap = habits.has("gap", self.gap)
        for kind in self.kinds:
            entries = [line for item in items if item.kind == kind for line in self.paragraphs(item, habits)]
            if entries:
                heading = self.heading(kind)
                paragraphs += [BLANK] * bool(gap or heading) + heading + self.indented(entries)
                gap = False
        return paragraphs


def lines_of(text: str) -> list[Line]:
    """Split a comment into lines. Those within an example are spelled so that none reads as an entry."""
    text = _EXAMPLE.sub(lambda example: re.sub(r"(?<=\n)([ \t]*)\S", r"\1·", example[0]), text)
    lines = []
    at, after_blank = 0, False
    for raw in text.split("\n"):
        if words := raw.strip():
            indent = raw[: len(raw) - len(raw.lstrip())]
            start = at + len(indent)
            lines.append(Line(start, start + len(words), columns(indent), words, after_blank))
        at, after_blank = at + len(raw) + 1, not words
    return lines


def blocks(lines: Sequence[Line]) -> Iterator[tuple[Line, int]]:
    """Yield each outermost line, and the end of the deeper ones that follow it."""
    index = 0
    while index < len(lines):
        first = lines[index]
        index += 1
        while index < len(lines) and lines[index].depth > first.depth:
            index += 1
        yield first, lines[index - 1].end


def span_of(match: re.Match[str], group: str) -> Span | None:
    return Span(*match.span(group), match[group]) if match.groupdict().get(group) else None


def written(kind: Kind, match: re.Match[str], end: int, heading: int | None = None) -> list[Written]:
    """Return the entries for a match whose groups are `name` (or a list, `names`) and `type`; the rest describes."""
    names = [span_of(match, "name")]
    if match.groupdict().get("names"):
        listed = re.compile(r"[\w.]+").finditer(match.string, *match.span("names"))
        names = [Span(*name.span(), name[0]) for name in listed]
    text = match.string[match.end() : end].strip()
    return [Written(kind, match.start(), end, name, span_of(match, "type"), text, heading) for name in names]


def named_or_other(
    kind: Kind, pattern: re.Pattern[str], text: str, start: int, end: int, heading: int
) -> list[Written]:
    """Read a block of a section. One that is no entry still counts, so that its heading is never removed."""
    match = pattern.match(text, start, end)
    other = Written(Kind.OTHER, start, end, text=text[start:end], heading=heading)
    return written(kind, match, end, heading) if match else [other]
