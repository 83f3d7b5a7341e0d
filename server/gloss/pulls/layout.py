"""Puts the parts of a draft under the fitting headings of a template."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from gloss.pulls.markdown import plain

_HIDDEN = re.compile(
    r"(?ms)<!--.*?(?:-->|(?P<unclosed>\Z))|^ {0,3}(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+).*?(?:^ {0,3}(?P=fence)|\Z)"
)
_HEADING = re.compile(
    r"(?m)^ {0,3}(?:#{1,6}[ \t].*"
    r"|\w.*\n {0,3}(?:={3,}|-{3,})[ \t]*$"
    r"|(?:[-*] |\d\. )?(\*\*|__)\w.*\1[ \t:?\0]*$"
    r"|\w+(?: \w+){0,3}:[ \t\0]*$)"
)
_NOT_FOR_PROSE = re.compile(
    r"check ?list|\btypes?\b|\bkind\b|categor|\btest|breaking|user.facing|release note|change ?log|screenshot"
    r"|behaviou?r before|current behav|submission|\bapi\b|documentation|^\W*changed\W*$",
    re.IGNORECASE,
)
_SUMMARY = re.compile(
    r"summar|descri(?:be|ption|pción|ção|zione)|overview|\bwhat (?:does|is) (?:this|it|the (?:pr|mr|change))\b"
    r"|what this (?:pr|mr)|^\W*what\W*$|tl;dr|beschreibung|resum[eo]|résumé|описание|概要|描述|说明|説明|설명|개요",
    re.IGNORECASE,
)
_CHANGES = re.compile(
    r"^(?!.*\b(?:why|reason|rationale|motivation)\b).*?"
    r"(?:\bchange[sd]\b|\bwhat\b.*\b(?:change|done|did|new)\b|modification|solution|änderungen|cambios"
    r"|変更|变更|改动|변경)",
    re.IGNORECASE,
)
_DETAILS = re.compile(r"\bdetails?\b", re.IGNORECASE)
_PURPOSE = re.compile(r"purpose|approach|objective|\bgoal|\bscope\b|\babout\b", re.IGNORECASE)
_ISSUES = re.compile(r"\bissues?\b|\btickets?\b|\breferences?\b|^\W*(?:fixes|closes|related)\W*$", re.IGNORECASE)
_BLANK_REFERENCE = re.compile(
    r"(?im)^(?:[-*] )?(?:fix(?:es)?|close[sd]?|resolve[sd]?)(?: issue)?:? +#[ \t]*+"
    r"(?:\0+|<[^>\n]*>|\([^)\n]*\)|\[[^]\n]*\]|[a-z_]+)?[ .]*$"
)
_PLACEHOLDER = re.compile(r"\s*\n(?:[-*]|\.\.\.|…)[ \t]*(?=\n\n|\n?\Z)")
_COMMITS_VARIABLE = re.compile(r"%\{(?:first_multiline_commit(?:_description)?|first_commit|all_commits)\}")


class Parts(NamedTuple):
    summary: str
    references: str
    changes: str


@dataclass
class _Section:
    heading: str
    start: int  # after the heading and the comments that explain it
    end: int
    blocks: list[str] = field(default_factory=list)


def body(parts: Parts, template: str, source: str, target: str) -> str:
    """The template keeps all its text but for placeholders that the draft fills."""
    template = template.replace("%{source_branch}", plain(source)).replace("%{target_branch}", plain(target))
    template = template.replace("%{co_authored_by}", "")
    visible = _HIDDEN.sub(lambda hidden: "\0" * len(hidden[0]) * (hidden["unclosed"] is None), template)
    sections = _sections(visible)
    for_prose = [section for section in sections if not _NOT_FOR_PROSE.search(section.heading)]
    variables = [_Section("", *found.span()) for found in _COMMITS_VARIABLE.finditer(visible)]
    blanks = [_Section("", *found.span()) for found in _BLANK_REFERENCE.finditer(visible) if parts.references]

    def first(pattern: re.Pattern[str], among: list[_Section]) -> _Section | None:
        return next((section for section in among if pattern.search(section.heading)), None)

    described = variables[0] if variables else first(_SUMMARY, for_prose)
    later = [section for section in for_prose if not described or section.start > described.start]
    changed = first(_CHANGES, later) or first(_DETAILS, later)
    main = described or changed or first(_PURPOSE, for_prose) or _Section("", 0, 0)
    main.blocks.append(parts.summary)
    (blanks[0] if blanks else first(_ISSUES, for_prose) or main).blocks.append(parts.references)
    if changed and changed is not main:
        changed.blocks.append(parts.changes)
    elif parts.changes:
        main.blocks += ["**Changes**" if template else "## Changes", parts.changes]

    filled = [section for section in (*sections, *blanks[:1]) if any(section.blocks) and section is not main]
    pieces, at = [], 0
    for section in sorted([main, *filled, *variables[1:]], key=lambda section: (section.start, section.end)):
        pieces += [template[at : section.start], *section.blocks]
        at = max(at, section.end)
    return "\n\n".join(piece.strip("\n") for piece in [*pieces, template[at:]] if piece.strip())


def _sections(visible: str) -> list[_Section]:
    sections = []
    for heading in _HEADING.finditer(visible):
        guidance = re.compile(r"(?:\s*\0+)*").match(visible, heading.end())
        start = guidance.end() if guidance else heading.end()
        placeholder = _PLACEHOLDER.match(visible, start)
        sections.append(_Section(heading[0], start, placeholder.end() if placeholder else start))
    return sections
