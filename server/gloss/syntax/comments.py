"""Doc comments: where a definition's own is, and its text without the markers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tree_sitter import Node

from gloss.syntax.source import Source

_ABOUT_SOMETHING_ELSE = re.compile(
    r"(?m)^\W*(?:[@\\](?:license|file|fileoverview|typedef|callback|module|packageDocumentation)\b|SPDX-)"
    r"|Copyright (?:\([Cc]\) |© |\d)"
)
_WHITESPACE = b" \t\r\n\f"


@dataclass(frozen=True)
class DocComment:
    start: int
    end: int
    text: str  # dedented, with a line for each line of the comment


def docstring(source: Source, body: Node) -> DocComment | None:
    """Return the string that opens a block or a module."""
    first = next((node for node in body.named_children if not node.is_extra), None)
    if first is None or first.type != "expression_statement" or first.named_child_count != 1:
        return None
    string = first.named_child(0)
    if string.type not in ("string", "concatenated_string"):
        return None
    quoted = re.fullmatch(r"""(?is)[ru]?("{3}|'{3}|"|')(.*)["']""", source.text_of(string))
    if not quoted:
        return None
    lines = _lines(quoted[2].removesuffix(quoted[1][1:]))
    return DocComment(string.start_byte, string.end_byte, _dedent(lines))


def lead_in(source: Source, start: int) -> tuple[int, DocComment | None]:
    """Return where the attributes and directives of the definition at `start` begin, and the doc comment above them."""
    language = source.language
    if language.line_prefix and re.fullmatch(language.line_prefix, (before := source.before(start)).lstrip()):
        start -= len(before.lstrip().encode())
    run: list[Node] = []
    at = start
    while (node := _node_before(source, at)) is not None:
        text = source.text_of(node)
        lines_apart = source.point(at)[0] - source.point(node.end_byte - 1)[0]
        parted = lines_apart > 1
        inline = not lines_apart and text.startswith("/**")
        if node.type in language.attributes:
            if run:
                break
            if language.doc_attribute and re.match(language.doc_attribute, text):
                return start, DocComment(node.start_byte, node.end_byte, "".join(re.findall(r'"(.*)"', text)))
            start = node.start_byte
        elif (parted and (run or language.doc_touches)) or (_trails_code(source, node) and not inline):
            break
        elif not run and language.next_line and re.match(language.next_line, text):
            start = start if parted else node.start_byte
        elif _opener(text, language.doc_lines):
            run.insert(0, node)
        elif run:
            break
        elif _opener(text, language.doc_blocks):
            run = [node]
            break
        at = node.start_byte
    return start, _doc_comment(source, run) if run else None


def comment_text(comment: str) -> str:
    """Return the words of a block comment or a run of line comments, in any language."""
    if comment.startswith("/*"):
        first, *rest = _lines(re.sub(r"^/\*[*!]*|\*+/$", "", comment))
        return _dedent([first, *(re.sub(r"^\s*\*+", "", line) for line in rest)])
    return _dedent(["", *(re.sub(r"^\s*(?://[/!]?|#+)", "", line) for line in _lines(comment))])[1:]


def _doc_comment(source: Source, run: list[Node]) -> DocComment | None:
    start = run[0].start_byte
    raw = source.text[start : run[-1].end_byte].rstrip(b"\r\n")
    text = comment_text(raw.decode(errors="replace"))
    if directives := source.language.directives:
        written = (re.sub(r"^\s*(?://|#)", "", line) for line in _lines(raw.decode(errors="replace")))
        kept = [
            "" if re.match(directives, as_written) else line
            for as_written, line in zip(written, text.split("\n"), strict=True)
        ]
        text = _dedent(["", *kept])[1:]
        if not re.search(r"\w", text):
            return None
    return None if _ABOUT_SOMETHING_ELSE.search(text) else DocComment(start, start + len(raw), text)


def _node_before(source: Source, offset: int) -> Node | None:
    """Return the comment or attribute that ends just before an offset."""
    while offset and source.text[offset - 1] in _WHITESPACE:
        offset -= 1
    language = source.language
    node = source.tree.root_node.descendant_for_byte_range(offset - 1, offset) if offset else None
    if not language.attributes and node is not None and node.type not in language.comments:
        return None
    while node is not None and not source.text[offset : node.end_byte][:80].strip():
        if node.type in language.comments or node.type in language.attributes:
            return node
        node = node.parent
    return None


def _trails_code(source: Source, comment: Node) -> bool:
    return bool(source.before(comment.start_byte).strip())


def _opener(comment: str, openers: Sequence[str]) -> bool:
    return comment.startswith(tuple(openers)) and not comment.startswith(
        ("////", "/**/", "///<", "/**<", "//!<", "/*!<")
    )


def _lines(text: str) -> list[str]:
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def _dedent(lines: list[str]) -> str:
    """Remove the first line's own indentation, and what the other lines share."""
    first, *rest = (line.expandtabs().rstrip() for line in [lines[0].lstrip(), *lines[1:]])
    margin = min((len(line) - len(line.lstrip()) for line in rest if line), default=0)
    return "\n".join([first, *(line[margin:] for line in rest)])
