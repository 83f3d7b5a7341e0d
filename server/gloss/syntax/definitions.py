"""The functions and types that a source defines."""

import re
from dataclasses import dataclass

from tree_sitter import Node

from gloss.syntax.comments import DocComment, docstring, lead_in
from gloss.syntax.source import Captures, Source

FUNCTION_KINDS = frozenset({"function", "method", "constructor"})


@dataclass(frozen=True, eq=False)
class Definition:
    name: str
    kind: str  # one of FUNCTION_KINDS, or class, interface, struct, enum, trait, type or module
    owner: str  # the type that it belongs to, if any
    line: int  # of the name, from 1
    name_start: int
    name_end: int
    start: int  # with `export`, decorators and attributes; a doc comment goes above this
    end: int
    signature: str  # the text up to the body, on one line
    doc: DocComment | None
    node: Node  # the function or type itself, such as the arrow function in an assignment
    outer: Node  # that node with what wraps it
    body: Node | None
    parent: "Definition | None"
    self_name: str  # the receiver, in languages where each method names its own
    is_local: bool = False  # it lies inside a function

    @property
    def is_function(self) -> bool:
        return self.kind in FUNCTION_KINDS

    @property
    def is_documented(self) -> bool:
        """Whether it has a doc comment with any words in it."""
        return self.doc is not None and bool(self.doc.text.strip())

    @property
    def qualified_name(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name

    @property
    def parameter_list(self) -> Node | None:
        return self.node.child_by_field_name("parameters") or self.node.child_by_field_name("parameter")


def definitions(source: Source, start: int = 0, end: int | None = None) -> list[Definition]:
    """Return the definitions that overlap a span, or all of them, in order and outermost first."""
    found: list[Definition] = []
    enclosing: list[tuple[int, str, Definition | None]] = []  # end, name as an owner, innermost definition
    for role, node, captures in _matches(source, start, end):
        while enclosing and enclosing[-1][0] <= node.start_byte:
            enclosing.pop()
        _, owner, parent = enclosing[-1] if enclosing else (0, "", None)
        if role == "scope":
            enclosing.append((node.end_byte, type_name(source.text_of(captures["name"][0])), parent))
        elif parent is None or parent.node != node:  # `typedef struct a {} b` is one definition
            definition = _definition(source, role.removeprefix("definition."), node, captures, owner, parent)
            enclosing.append((definition.end, "" if definition.is_function else definition.name, definition))
            found.append(definition)
    return found


def definition_at(source: Source, offset: int) -> Definition | None:
    """Return the innermost definition around an offset."""
    start, end = 0, len(source.text)
    # The query sees only the node that it matches, and a body or an `export` may lie outside that.
    node = source.tree.root_node.named_descendant_for_byte_range(offset, offset)
    while node is not None and node.parent is not None:
        start, end = node.byte_range
        around = [each for each in definitions(source, start, end) if each.start <= offset <= each.end]
        if around:
            return around[-1]
        node = node.parent
    return None


def module_definition(source: Source, name: str) -> Definition | None:
    """Return the file itself as a definition, in languages where a file has a docstring."""
    if not source.language.has_docstrings:
        return None
    root = source.tree.root_node
    doc = docstring(source, root)
    return Definition(name, "module", "", 1, 0, 0, 0, len(source.text), name, doc, root, root, root, None, "")


def _matches(source: Source, start: int, end: int | None) -> list[tuple[str, Node, Captures]]:
    by_name: dict[tuple[int, bool], tuple[str, Node, Captures]] = {}
    for _, captures in sorted(source.matches("definitions", start, end), key=lambda match: match[0]):
        role = next(name for name in captures if name in ("scope", "ignored") or name.startswith("definition."))
        name = captures["name"][0]
        if not name.is_missing:  # where several patterns match, the first in the file wins
            by_name.setdefault((name.start_byte, role == "scope"), (role, captures[role][0], captures))
    wanted = (match for match in by_name.values() if match[0] != "ignored")
    return sorted(wanted, key=lambda match: (match[1].start_byte, -match[1].end_byte))


def _definition(
    source: Source, kind: str, matched: Node, captures: Captures, owner: str, parent: Definition | None
) -> Definition:
    language = source.language
    name_node = captures["name"][0]
    name = source.text_of(name_node)
    node = captures.get("value", [matched])[0]
    body = node.child_by_field_name("body")
    outer = matched
    while (wrapper := outer.parent) is not None and wrapper.type in language.wrappers and _is_alone(outer, wrapper):
        outer = wrapper
        body = body or wrapper.child_by_field_name("body")
    if "owner" in captures:
        owner = type_name(source.text_of(captures["owner"][0]))
        owner = "" if owner in ("module", "exports", *language.self_names) else owner
    if kind in FUNCTION_KINDS and owner and kind != "constructor":
        is_constructor = name in language.constructors or (name == owner and language.implicit_self)
        kind = "constructor" if is_constructor else "method"
    if language.has_docstrings:
        start, doc = outer.start_byte, docstring(source, body) if body else None
    else:
        start, doc = lead_in(source, outer.start_byte)
    return Definition(
        name=name,
        kind=kind,
        owner=owner,
        line=source.point(name_node.start_byte)[0] + 1,
        name_start=name_node.start_byte,
        name_end=name_node.end_byte,
        start=start,
        end=outer.end_byte,
        signature=_signature(source, outer, node, body),
        doc=doc,
        node=node,
        outer=outer,
        body=body,
        parent=parent,
        is_local=parent is not None and (parent.is_function or parent.is_local),
        self_name=source.text_of(captures["self"][0]) if "self" in captures else "",
    )


def _is_alone(node: Node, wrapper: Node) -> bool:
    """Whether a comment above the wrapper would be about this node, and not a group or an earlier member of it."""
    before = wrapper.children[: wrapper.children.index(node)]
    return not any(sibling.type in ("(", ",") for sibling in before)


def _signature(source: Source, outer: Node, node: Node, body: Node | None) -> str:
    last = body.prev_sibling if body else None
    while last is not None and last.is_extra:
        last = last.prev_sibling
    end = last.end_byte if last else outer.end_byte
    header = source.slice(outer.start_byte, min(end, node.start_byte + 4000))
    return " ".join((header if body else header.partition("{")[0]).split()).rstrip(":;")


def type_name(code: str) -> str:
    """Return `Widget` for `*Widget[T]`, `&'a ui::Widget<T>` or `Widget.prototype`."""
    path = re.split(r"[<\[(]", code.removesuffix(".prototype"))[0]
    return str(["", *re.findall(r"[\w$]+", path)][-1])
