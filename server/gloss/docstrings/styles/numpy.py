"""NumPy's style for Python."""

import re
from itertools import pairwise

from gloss.docstrings.habits import Habits
from gloss.docstrings.items import Item, Kind, Written
from gloss.docstrings.layout import Paragraph
from gloss.docstrings.styles.base import Choices, blocks, lines_of, named_or_other
from gloss.docstrings.styles.python import PythonStyle

_KINDS = {
    "Parameters": Kind.PARAMETER,
    "Other Parameters": Kind.PARAMETER,
    "Attributes": Kind.ATTRIBUTE,
    "Returns": Kind.RETURN,
    "Yields": Kind.YIELD,
    "Raises": Kind.RAISE,
}
_TYPE = r"(?P<type>.*?)(?:, (?:optional|default\b.*))?(?:(?<! ) +)?(?=\n|$)"
_NAMED = re.compile(rf"(?P<names>[\\*]*[\w.]+(?:, *[\\*]*\w+)*) *(?:: *{_TYPE}|(?=\n|$))")
_RESULT = re.compile(rf"(?:\w+ *: *)?{_TYPE}")


class NumPy(PythonStyle):
    def read(self, text: str) -> list[Written]:
        lines = lines_of(text)
        titles = [index for index, line in enumerate(lines[1:]) if re.fullmatch(r"-{3,}|={3,}", line.text)]
        entries = []
        for title, end in zip(titles, [*titles[1:], len(lines)], strict=False):
            heading = lines[title]
            kind = _KINDS.get(heading.text.removesuffix(":"), Kind.OTHER)
            pattern = _RESULT if kind in (Kind.RETURN, Kind.YIELD, Kind.OTHER) else _NAMED
            for first, last in blocks(lines[title + 2 : end]):
                entries += named_or_other(kind, pattern, text, first.start, last, heading.start)
        return entries

    def heading(self, kind: Kind) -> list[Paragraph]:
        title = next(title for title, known in _KINDS.items() if known == kind)
        return [Paragraph(title), Paragraph("-" * len(title))]

    def entry(self, item: Item, words: str, habits: Habits) -> list[Paragraph]:
        if not item.name:  # the style demands a type here
            head = self.type_of(item, Habits()) or "object"
        elif type_ := self.type_of(item, habits):
            head = f"{item.spread}{item.name} : {type_}"
        else:
            head = item.spread + item.name
        indent = habits.choice("description indent", "    ")
        return [Paragraph(head), Paragraph(indent, words, indent)]

    def choices(self, text: str, entries: list[Written]) -> Choices:
        choices = super().choices(text, entries)
        for first, second in pairwise(lines_of(text)):
            if entries and first.start == entries[0].start and second.depth > first.depth:
                choices["description indent"] = " " * (second.depth - first.depth)
        return choices
