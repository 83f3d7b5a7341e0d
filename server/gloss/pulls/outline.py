"""One version of a file, as the definitions and comments that can be compared with another's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from tree_sitter import Node, Query, QueryCursor

from gloss.pulls.visibility import is_public
from gloss.syntax.comments import comment_text, docstring
from gloss.syntax.definitions import Definition, definitions
from gloss.syntax.languages import Language
from gloss.syntax.prose import summary_sentence
from gloss.syntax.source import Source, UnreadableSource

MAX_DEFINITIONS = 2000
MAX_COMMENTS = 20_000

_TOKEN = re.compile(r"\w+|[^\w\s]")
_ANNOTATIONS = ("decorator", "annotation", "marker_annotation", "attribute_item", "attribute_list")
_NOT_SIGNATURE = (*_ANNOTATIONS, "field_initializer_list", "constructor_initializer")
_NO_CONCERN_OF_CALLERS = re.compile(r"\b(?:inline|override|virtual|final) (?=[\w~ (])|(?:(?<=\()|(?<=, ))mut (?=\w)")
_ASSIGNED = re.compile(r"\s*[=:]\s*(async\b)?\s*(?:function\b\s*[\w$]*\s*)?(?=[(<])")  # load = async (a) =>
_TEST_MARK = re.compile(rb"#\[(?:\w+::)?(?:test|rstest|bench)\b|@Test\b|\[(?:Test|Fact|Theory)\b")
_TEST_MODULE = re.compile(rb"#\[cfg\(test\)\]\s*mod \w+ \{(?s:.*?)(?:\n\}|\Z)")


@dataclass(frozen=True, eq=False)
class Item:
    """A definition that is not inside a function. Most are unchanged, so each fact is worked out when it is needed."""

    source: Source
    definition: Definition
    parent: "Item | None"
    _code: bytes  # the file, with its comments blanked
    _bare: bytes  # and its annotations too

    @property
    def written(self) -> bytes:
        """Its text, doc comment included."""
        start, doc = self.definition.start, self.definition.doc
        return self.source.text[min(start, doc.start) if doc else start : self.definition.end]

    @property
    def code(self) -> str:
        """All that follows the name, without comments."""
        return self._code[self.definition.name_end : self.definition.end].decode(errors="replace")

    @property
    def head(self) -> str:
        """The signature before the name, without comments and annotations."""
        return self._around_name[0]

    @property
    def tail(self) -> str:
        """The signature after the name."""
        return self._around_name[1]

    @cached_property
    def _around_name(self) -> tuple[str, str]:
        definition, body = self.definition, self.definition.body
        head = _one_line(self._bare[definition.start : definition.name_start].decode(errors="replace"))
        tail = self._bare[definition.name_end : body.start_byte if body else definition.end].decode(errors="replace")
        if not body and not definition.is_function:
            tail = tail.partition("{")[0]
        if definition.is_function and (assigned := _ASSIGNED.match(tail)):
            head, tail = f"{head} {assigned[1] or ''}".strip(), tail[assigned.end() :]
        tail = re.sub(r"\s*(?:[:;]|=>|\bend)$", "", re.sub(r"\s+", " ", tail).rstrip())
        return head, re.sub(r"(?<=[(\[]) |,? (?=[)\]])| (?=,)", "", tail)

    @cached_property
    def public(self) -> bool:
        item = self
        while item.parent and item._is_exposed:  # types can nest deeper than Python recurses
            item = item.parent
        return item._is_exposed

    @cached_property
    def _is_exposed(self) -> bool:
        return is_public(self.source, self.definition, set(_TOKEN.findall(self.head)))

    @property
    def name(self) -> str:
        is_named_after_owner = self.definition.name == self.definition.owner
        return self.definition.name if is_named_after_owner else self.definition.qualified_name

    @cached_property
    def signature(self) -> tuple[str, ...]:
        return _tokens(_NO_CONCERN_OF_CALLERS.sub("", f"{self.head} {self.tail}"))

    @cached_property
    def tokens(self) -> tuple[str, ...]:
        """The code, in a form that neither formatting nor a new name changes."""
        return tuple("" if token == self.definition.name else token for token in _tokens(self.code))

    def has_tokens_of(self, namesake: "Item") -> bool:
        one, other = ("".join(_unformatted(each.code).split()) for each in (self, namesake))
        return one == other and self.tokens == namesake.tokens  # the first is quick, and nearly always decides

    @property
    def summary(self) -> str:
        doc = self.definition.doc
        return summary_sentence(doc.text, self.definition.name, self.source.language.name_first) if doc else ""


class Outline:
    def __init__(self, source: Source) -> None:
        self.source = source
        found = [each for each in definitions(source) if not each.is_local]
        captures = QueryCursor(_query(source.language)).captures(source.tree.root_node)
        comments = sorted(captures.get("comment", []), key=lambda node: node.start_byte)
        if len(found) > MAX_DEFINITIONS or len(comments) > MAX_COMMENTS:
            raise UnreadableSource(f"it has over {MAX_DEFINITIONS:,} definitions or {MAX_COMMENTS:,} comments")
        docs = [each.doc for each in found if each.doc]
        if source.language.indented:
            module_doc = docstring(source, source.tree.root_node)
            docs += [module_doc] if module_doc else []
        in_docs = {at for doc in docs for at in source.line_starts[slice(*self._rows(doc.start, doc.end))]}
        loose = [node for node in comments if node.start_byte - node.start_point.column not in in_docs]
        self.remarks = [_one_line(text) for text in _joined(source, loose)]
        self.docs = [_one_line(doc.text) for doc in docs]

        spans = [node.byte_range for node in comments] + [(doc.start, doc.end) for doc in docs]
        code = _blanked(source.text, spans)
        bare = _blanked(code, [node.byte_range for node in captures.get("extra", [])])
        tests = [match.span() for match in _TEST_MODULE.finditer(code)]
        items: dict[Definition | None, Item] = {}
        for each in found:
            in_tests = any(start <= each.start < end for start, end in tests)
            if not in_tests and not _TEST_MARK.search(code, each.start, each.name_start):
                items[each] = Item(source, each, items.get(each.parent), code, bare)
        self.items = list(items.values())

    def may_hide(self, name: str) -> bool:
        """Whether a syntax error, or a macro that looks like one, could be hiding a definition of this name."""
        return self.source.tree.root_node.has_error and name in self._words

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(_TOKEN.findall(self.source.text.decode(errors="replace")))

    def _rows(self, start: int, end: int) -> tuple[int, int]:
        return self.source.point(start)[0], self.source.point(end)[0] + 1


def _tokens(code: str) -> tuple[str, ...]:
    return tuple(_TOKEN.findall(_unformatted(code)))


def _unformatted(code: str) -> str:
    """Formatters change quotes and trailing commas."""
    return re.sub(r",(?=\s*[)\]}])", "", code).replace("'", '"')


@cache
def _query(language: Language) -> Query:
    extras = [kind for kind in _NOT_SIGNATURE if language.grammar.id_for_node_kind(kind, True)]
    patterns = [f"({kind}) @comment" for kind in language.comments] + [f"({kind}) @extra" for kind in extras]
    return Query(language.grammar, "\n".join(patterns))


def _joined(source: Source, comments: list[Node]) -> Iterator[str]:
    """Yield the text of each block comment, and of each run of line comments."""
    run: list[str] = []
    for comment, following in zip(comments, [*comments[1:], None], strict=False):
        run.append(comment_text(source.text_of(comment).rstrip()))
        row, column = comment.start_point
        if following is None or following.start_point != (row + 1, column):
            yield " ".join(run)
            run = []


def _blanked(text: bytes, spans: list[tuple[int, int]]) -> bytes:
    blanked = bytearray(text)
    for start, end in spans:
        blanked[start:end] = b" " * (end - start)
    return bytes(blanked)


def _one_line(text: str) -> str:
    return " ".join(text.split())
