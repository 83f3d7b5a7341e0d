"""JSDoc, and TSDoc, which leaves the types to the code."""

import re
from typing import ClassVar

from gloss.docstrings.habits import Habits, votes_for
from gloss.docstrings.items import Item, Kind, Written
from gloss.docstrings.layout import Paragraph
from gloss.docstrings.styles.base import Choices
from gloss.docstrings.styles.tags import TagStyle

_TYPE = r"(?:\s*\{(?!@)(?P<type>(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*)\})?"
_NAME = r"(?P<name>[\w$]++(?:(?:\[\])?\.[\w$]++)*+)"
_LITERALS = {r"true|false": "boolean", r"-?\d[\d.]*": "number", r"'[^']*'|\"[^\"]*\"": "string"}


class JSDoc(TagStyle):
    kinds = (Kind.TYPE_PARAMETER, Kind.PARAMETER, Kind.RETURN, Kind.YIELD, Kind.RAISE)
    names_patterns = True
    gap = False
    patterns: ClassVar = {
        rf"@(?:template|typeParam)\b{_TYPE}\s*\[?(?P<names>\w+(?:, *\w+)*)(?:=[^\]\n]*\])?": Kind.TYPE_PARAMETER,
        rf"@(?:param|arg|argument)\b{_TYPE}\s*\[\s*(?:\.\.\.)?{_NAME}(?:[^\[\]\n]|\[[^\]\n]*\])*\]": Kind.PARAMETER,
        rf"@(?:param|arg|argument)\b{_TYPE}\s*(?:\.\.\.)?{_NAME}(?:=\S+|\?)?": Kind.PARAMETER,
        rf"@returns?\b{_TYPE}": Kind.RETURN,
        rf"@yields?\b{_TYPE}": Kind.YIELD,
        r"@(?:throws|exception)\b(?:\s*\{(?:@link )?(?P<name>[^{}]*)\})?": Kind.RAISE,
    }
    escapes: ClassVar = {r"(?<!\w)@\w+": r"`\g<0>`"}

    def entry(self, item: Item, words: str, habits: Habits) -> list[Paragraph]:
        typed = habits.has("typed", True)
        dash = "- " if habits.has("dash", True) else ""
        literal = next((name for pattern, name in _LITERALS.items() if re.fullmatch(pattern, item.default)), "")
        type_ = item.type or literal
        if item.spread and type_:
            type_ = "..." + type_.removesuffix("[]")
        braces = f"{{{type_}}} " if typed and type_ else ""
        name = item.name
        if typed and item.optional:
            name = f"[{name}]"
        head = {
            Kind.TYPE_PARAMETER: f"{habits.choice('type parameter tag', '@template')} {name} {dash}",
            Kind.PARAMETER: f"@param {braces}{name} {dash}",
            Kind.RETURN: f"{habits.choice('return tag', '@returns')} {braces}",
            Kind.YIELD: f"@yields {braces}",
            Kind.RAISE: f"@throws {{{'@link ' * habits.has('throws link', False)}{name}}} ",
        }[item.kind]
        return [Paragraph(head, words)]

    def choices(self, text: str, entries: list[Written]) -> Choices:
        choices = super().choices(text, entries)
        for entry in reversed(entries):
            tag = text[entry.start : entry.end].split()[0].partition("{")[0]
            if entry.kind == Kind.PARAMETER:
                choices |= {"typed": bool(entry.type)} | ({"dash": entry.text.startswith("-")} if entry.text else {})
            elif entry.kind in (Kind.RETURN, Kind.TYPE_PARAMETER):
                choices[f"{entry.kind} tag"] = tag
            elif entry.kind == Kind.RAISE and entry.name:
                choices["throws link"] = "@link" in text[entry.start : entry.name.start]
        return choices


class TSDoc(JSDoc):
    gap = True
    escapes: ClassVar = {r"[\\@{}<>]": r"\\\g<0>"}

    def entry(self, item: Item, words: str, habits: Habits) -> list[Paragraph]:
        rules = {"typed": False, "dash": True, "throws link": True}
        tags = {"type parameter tag": "@typeParam", "return tag": "@returns"}
        return super().entry(item, words, habits.under(votes_for(rules) + votes_for(tags)))
