"""What the model is told about one definition."""

import re
import zlib
from collections import deque
from dataclasses import dataclass

from tree_sitter import Node

from gloss.syntax.definitions import Definition, definitions
from gloss.syntax.source import Source

MAX_CODE_BYTES = 1500
MAX_NODES = 64
MAX_SUBTREES = 12
MAX_HEIGHT = 4  # of one subtree, and of the tree of subtrees
NODE_TYPES = 2048


@dataclass(frozen=True)
class Subject:
    language: str
    kind: str
    owner: str
    name: str
    code: str  # never holds the definition's own doc comment
    tree: list[int]  # type, parent and subtree of each node in turn; parents come first


@dataclass(frozen=True)
class Note:
    """The summary of another definition: a similar one, or one that the subject calls."""

    owner: str
    name: str
    summary: str
    similarity: float = 0.0
    grounded: str = ""  # the words of a neighbour's summary that its own code has too


def subject_of(source: Source, definition: Definition) -> Subject:
    code, tree = code_of(source, definition), _split_tree(definition)
    return Subject(source.language.name, definition.kind, definition.owner, definition.name, code, tree)


def code_of(source: Source, definition: Definition) -> str:
    """Return the start of a definition's code, on one line. A type is told by its members, less their bodies."""
    holes = [(definition.doc.start, definition.doc.end)] if definition.doc else []
    end = definition.end
    if not definition.is_function:
        end = min(end, (definition.body or definition.node).start_byte + 10 * MAX_CODE_BYTES)
        for member in definitions(source, definition.start, end):
            if member.name_start > definition.name_start:
                holes += [(member.doc.start, member.doc.end)] if member.doc else []
                holes += [member.body.byte_range] if member.body else []
    at, pieces = definition.start, []
    for hole_start, hole_end in [*sorted(holes), (end, end)]:
        pieces.append(source.slice(at, min(hole_start, end, at + 2 * MAX_CODE_BYTES)))
        at = max(at, hole_end)
    code = " ".join(pieces)
    if not definition.is_function:  # the docs of its first fields would crowd out the other members
        code = re.sub(r"(?s)/\*\*.*?(?:\*/|$)|///[^\n\r]*", "", code)
    return " ".join(code.split())[:MAX_CODE_BYTES]


def _split_tree(definition: Definition) -> list[int]:
    """Walk the syntax tree breadth first, starting a new subtree at each statement."""
    doc_start = definition.doc.start if definition.doc else -1
    flat: list[int] = []
    subtrees = 1
    # node, its parent's index, its subtree, its depth in that, and the subtree's own depth
    queue: deque[tuple[Node, int, int, int, int]] = deque([(definition.node, -1, 0, 0, 0)])
    while queue and len(flat) < 3 * MAX_NODES:
        node, parent, subtree, depth, level = queue.popleft()
        index = len(flat) // 3
        kind = node.type
        flat += (zlib.crc32(kind.encode()) % NODE_TYPES, parent, subtree)
        holds_statements = node == definition.body or kind.endswith(
            ("block", "body", "statement_list", "compound_statement")
        )
        for child in node.named_children[:MAX_NODES]:
            if child.is_extra or (holds_statements and child.start_byte == doc_start):
                continue
            if not holds_statements:
                if depth + 1 < MAX_HEIGHT:
                    queue.append((child, index, subtree, depth + 1, level))
            elif subtrees < MAX_SUBTREES and level + 1 < MAX_HEIGHT:
                queue.append((child, index, subtrees, 0, level + 1))
                subtrees += 1
    return flat
