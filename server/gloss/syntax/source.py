"""A file's text and syntax tree. Offsets everywhere in Gloss count bytes of this UTF-8 text."""

import codecs
import contextlib
import io
import operator
import re
import tokenize
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate, takewhile
from pathlib import Path

from tree_sitter import Node, Parser, QueryCursor, Tree

from gloss.errors import GlossError
from gloss.syntax.languages import Language, language_of

MAX_BYTES = 5 * 2**20
MAX_DEPTH = 2000
MAX_INDENTS = 250  # the Python grammar crashes the process at 511 levels
MAX_MEAN_LINE = 500

Captures = dict[str, list[Node]]


class UnreadableSource(GlossError):
    """A file that Gloss does not parse. The message gives the cause, without the file's name."""


class Source:
    """One version of a file. It never changes, so threads can share it."""

    def __init__(self, text: bytes, language: Language, edited_tree: Tree | None = None) -> None:
        self.text = text
        self.language = language
        self._edited_tree = edited_tree
        self._tree: Tree | None = None

    @property
    def tree(self) -> Tree:
        if self._tree is None:
            self._tree = self._parse()
            self._edited_tree = None
        return self._tree

    def edited(self, start: int, end: int, replacement: bytes) -> "Source":
        """Return the version with this span replaced. It is parsed, incrementally, when its tree is first needed."""
        after = Source(self.text[:start] + replacement + self.text[end:], self.language)
        if (tree := self._tree or self._edited_tree) is not None:
            new_end = start + len(replacement)
            start = max(0, start - 1)  # the edit may have joined a CR to an LF
            after._edited_tree = tree.copy()
            after._edited_tree.edit(start, end, new_end, self.point(start), self.point(end), after.point(new_end))
        return after

    def revised(self, text: bytes) -> "Source":
        """Return another version of the file. Only the lines from its first change to its last are parsed anew."""
        old, new = self.text.splitlines(keepends=True), text.splitlines(keepends=True)
        same = shared_length(old, new)
        same_end = shared_length(reversed(old[same:]), reversed(new[same:]))
        start, kept = sum(map(len, old[:same])), sum(map(len, old[len(old) - same_end :]))
        return self.edited(start, len(self.text) - kept, text[start : len(text) - kept])

    @cached_property
    def line_starts(self) -> list[int]:
        """Offsets of the lines. As in LSP, only LF, CRLF and CR end one."""
        starts = list(accumulate(map(len, self.text.splitlines(keepends=True)), initial=0))
        return starts if not self.text or self.text.endswith((b"\n", b"\r")) else starts[:-1]

    def point(self, offset: int) -> tuple[int, int]:
        """Return the zero-based line and byte column of an offset."""
        row = bisect_right(self.line_starts, offset) - 1
        return row, offset - self.line_starts[row]

    def slice(self, start: int, end: int) -> str:
        return self.text[start:end].decode(errors="replace")

    def before(self, offset: int) -> str:
        """Return what precedes an offset on its line."""
        return self.slice(offset - self.point(offset)[1], offset).removeprefix("\ufeff")

    def indentation(self, offset: int) -> str:
        """Return the spaces and tabs that open an offset's line."""
        before = self.before(offset).rpartition("\f")[2]
        return before[: len(before) - len(before.lstrip(" \t"))]

    def newline(self, offset: int) -> str:
        """Return the line ending in use at an offset."""
        starts = self.line_starts
        following = starts[min(self.point(offset)[0] + 1, len(starts) - 1)]
        ending = self.slice(max(following - 2, 0), following)
        return ending if ending == "\r\n" else ending[-1:] or "\n"

    def text_of(self, node: Node) -> str:
        return self.slice(node.start_byte, node.end_byte)

    def matches(
        self, query: str, start: int = 0, end: int | None = None, within: Node | None = None
    ) -> list[tuple[int, Captures]]:
        """Run one of the language's queries over the nodes that overlap a span, or those of them `within` a node."""
        cursor = QueryCursor(self.language.query(query))
        if end is not None:
            cursor.set_byte_range(start, max(end, start + 1))
        return cursor.matches(within or self.tree.root_node)

    def _parse(self) -> Tree:
        _check_size(len(self.text))
        if b"\0" in self.text[:8000]:
            raise UnreadableSource("it is binary, or saved as UTF-16")
        if len(self.text) > MAX_MEAN_LINE * max(len(self.line_starts), 10):
            raise UnreadableSource(f"it looks minified: its lines average over {MAX_MEAN_LINE} bytes")
        text = re.sub(rb"\r(?!\n)", b"\n", self.text)  # the grammars do not end a line at a lone CR
        if self.language.indented and len(set(re.findall(rb"\n[ \t\f]+(?:\\\r?\n[ \t\f]*)*", text))) > MAX_INDENTS:
            raise UnreadableSource(f"it is nested too deeply: over {MAX_INDENTS} levels of indentation")
        for pattern in self.language.unseen:
            text = re.sub(pattern.encode(), _blank_groups, text)
        parser = Parser(self.language.grammar)
        edited = None if self.language.unseen else self._edited_tree  # an edit can change what is blanked elsewhere
        tree = parser.parse(text, edited) if edited else None
        if tree is None or tree.root_node.has_error:  # error recovery depends on the order of the edits
            tree = parser.parse(text)
        if _deeper_than(tree.root_node, MAX_DEPTH):
            raise UnreadableSource(f"it is nested too deeply: over {MAX_DEPTH} levels")
        return tree


def shared_length(one: Iterable[object], other: Iterable[object]) -> int:
    """Return how many items two sequences open with in common."""
    return sum(takewhile(bool, map(operator.eq, one, other)))


def _blank_groups(match: re.Match[bytes]) -> bytes:
    text = bytearray(match[0])
    for start, end in match.regs[1:]:
        text[start - match.start() : end - match.start()] = b" " * (end - start)
    return bytes(text)


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise UnreadableSource(f"it is larger than {MAX_BYTES // 2**20} MB")


def _deeper_than(root: Node, limit: int) -> bool:
    level = [root]
    for left in range(limit, 0, -1):
        level = [child for node in level for child in node.children if child.descendant_count >= left]
        if not level:
            return False
    return True


def encoding_of(data: bytes) -> str:
    """Return the encoding that a BOM or a `coding:` comment declares, else UTF-8."""
    if data.startswith(codecs.BOM_UTF8):
        return "utf-8-sig"
    if b"coding" not in data[:1000]:
        return "utf-8"
    # tokenize refuses a declaration that has other than UTF-8 beside it, such as its author's name.
    opening = re.sub(rb"[^\t\n -~]", b"\n", data[:1000].replace(b"\r\n", b"\n").translate(None, bytes(range(128, 256))))
    try:
        encoding = tokenize.detect_encoding(io.BytesIO(opening).readline)[0]
        return encoding if opening.decode(encoding) == opening.decode() else "utf-8"
    except (SyntaxError, LookupError, UnicodeError):
        return "utf-8"


def decode_source(data: bytes, language: Language) -> Source:
    """Return the source in a file's bytes. Bytes that its encoding cannot explain stay as they are."""
    if (encoding := encoding_of(data)) != "utf-8":
        with contextlib.suppress(UnicodeError):
            data = data.decode(encoding, "surrogateescape").encode(errors="surrogateescape")
    return Source(data, language)


def encode_source(source: Source, original: bytes) -> bytes:
    """Return a source's bytes in the encoding, and with the BOM, of the file that it came from."""
    try:
        return source.text.decode(errors="surrogateescape").encode(encoding_of(original), "surrogateescape")
    except UnicodeError as error:
        raise UnreadableSource(f"it is not in the encoding that it declares: {error}") from error


def read_source(path: Path) -> Source:
    if (language := language_of(path)) is None:
        raise UnreadableSource("it is not in a supported language")
    if not path.is_file():
        raise UnreadableSource("it is not a regular file")
    try:
        _check_size(path.stat().st_size)
        return decode_source(path.read_bytes(), language)
    except OSError as error:
        raise UnreadableSource(error.strerror or str(error)) from error
