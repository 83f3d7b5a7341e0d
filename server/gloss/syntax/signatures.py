"""What a definition takes, gives back and raises, read from its own syntax tree.

Each language's `signatures.scm` uses the capture names that grammars/README.md lists.
"""

import re
from collections import defaultdict
from dataclasses import dataclass

from tree_sitter import Node

from gloss.syntax.definitions import Definition
from gloss.syntax.source import Captures, Source

MAX_VALUE_BYTES = 200
MAX_PATTERN_DEPTH = 8  # fields below it are not listed
_HEADER_ROLES = ("parameter", "field", "type_parameter", "returns", "throws", "base")
_BODY_ROLES = ("nested", "return", "yield", "raise", "panic", "try")
_MARK = "is."
_CATCH_ALL = frozenset({"Exception", "BaseException", "Throwable", "StandardError", "..."})


@dataclass(frozen=True)
class Parameter:
    name: str  # empty for a pattern, or where a prototype gives only the type
    type: str = ""
    default: str = ""
    optional: bool = False
    spread: str = ""  # the mark, such as `**` or `...`, of one that gathers the remaining arguments
    fields: tuple["Parameter", ...] = ()  # of a destructured object


@dataclass(frozen=True)
class Failure:
    """One place where a definition raises an error or panics."""

    type: str
    condition: str = ""  # the code that leads straight to it
    negated: bool = False  # it happens when the condition is false
    cause: str = ""  # the call whose failure it passes on
    message: str = ""


@dataclass(frozen=True)
class Signature:
    parameters: tuple[Parameter, ...]
    type_parameters: tuple[str, ...]
    return_type: str  # as declared
    returns: bool  # a value
    returned: tuple[str, ...]  # the code of each value; empty for a long one
    yielded: tuple[str, ...]
    throws: tuple[str, ...]  # as declared
    raises: tuple[Failure, ...]
    panics: tuple[Failure, ...]
    bases: tuple[str, ...]  # what a type extends, or the trait that a method implements
    marks: frozenset[str]  # the NAME of each `@is.NAME` capture


_Facts = dict[str, list[tuple[Node, Captures]]]


def signature_of(source: Source, definition: Definition) -> Signature:
    facts = _own_facts(source, definition)
    marks = frozenset(role.removeprefix(_MARK) for role in facts if role.startswith(_MARK))
    return_type = _return_type(source, definition, facts)
    if definition.kind == "constructor" or "setter" in marks:
        returns = False
    elif return_type:
        returns = not re.search(source.language.void, return_type)
    else:
        returns = bool(facts["return"])
    parameters = _parameters(source, definition, facts)
    if source.language.explicit_self and definition.owner and "static" not in marks:
        parameters = parameters if parameters and parameters[0].spread else parameters[1:]
    return Signature(
        parameters=parameters,
        type_parameters=tuple(name for _, found in facts["type_parameter"] if (name := _name(source, found))),
        return_type=return_type,
        returns=returns and (bool(facts["return"]) or not facts["yield"]),
        returned=tuple(_value(source, node) for node, _ in facts["return"]),
        yielded=tuple(_value(source, node) for node, _ in facts["yield"]),
        throws=tuple(_code(source, node) for node, _ in facts["throws"]),
        raises=tuple(_uncaught(source, facts)),
        panics=tuple(_failure(source, found) for _, found in facts["panic"]),
        bases=tuple(_text(source, found, "name") or _code(source, node) for node, found in facts["base"]),
        marks=marks,
    )


def attributes_of(source: Source, definition: Definition) -> tuple[Parameter, ...]:
    """Return the public attributes of a type, in languages that list them in the type's own doc comment."""
    found: dict[str, Parameter] = {}
    matches = [captures for _, captures in source.matches("attributes", definition.start, definition.end)]
    for captures in sorted(matches, key=lambda captures: captures["name"][0].start_byte):
        name = _text(source, captures, "name")
        if captures["owner"][0].start_byte == definition.name_start and not (name in found and found[name].type):
            found[name] = Parameter(name, _text(source, captures, "type"))
    return tuple(found.values())


def _own_facts(source: Source, definition: Definition) -> _Facts:
    """Return the captures by role and in order, less those of the functions and function types inside it."""
    header_end = definition.body.start_byte if definition.body else definition.end
    end = definition.end if definition.is_function else header_end
    merged: dict[tuple[str, Node], Captures] = defaultdict(dict)
    # From the root, a pattern with wildcards would be tried on each of the definition's siblings too.
    for _, captures in source.matches("signatures", definition.start, end, within=definition.outer):
        for role, nodes in captures.items():
            if role in _HEADER_ROLES or role in _BODY_ROLES or role.startswith(_MARK):
                limit = header_end if role in _HEADER_ROLES else end
                if definition.start <= nodes[0].start_byte and nodes[0].end_byte <= limit:
                    known = merged[role, nodes[0]]  # several patterns may each tell part of it
                    for name, more in captures.items():
                        known[name] = known.get(name, []) + more
    facts: _Facts = defaultdict(list)
    nested_end = parameter_end = 0
    for (role, node), captures in sorted(merged.items(), key=lambda fact: _outermost_first(*fact[0])):
        if node.start_byte < nested_end or (
            role in _HEADER_ROLES and role != "field" and node.start_byte < parameter_end
        ):
            continue
        if role == "nested":
            if not _within(definition.node, node):
                nested_end = node.end_byte
            continue
        facts[role].append((node, captures))
        if role in ("parameter", "type_parameter", "returns"):
            parameter_end = node.end_byte
    if trait := _implemented_trait(source, definition):
        facts["base"] = facts[f"{_MARK}secondary"] = [(trait, {"name": [trait]})]
    return facts


def _implemented_trait(source: Source, definition: Definition) -> Node | None:
    field = definition.is_function and source.language.trait_field
    members = definition.outer.parent if field else None
    return members.parent.child_by_field_name(field) if field and members and members.parent else None


def _outermost_first(role: str, node: Node) -> tuple[int, int, bool]:
    return node.start_byte, -node.end_byte, role == "nested"  # an arrow function may itself be the value returned


def _within(node: Node, outer: Node) -> bool:
    return outer.start_byte <= node.start_byte and node.end_byte <= outer.end_byte


def _return_type(source: Source, definition: Definition, facts: _Facts) -> str:
    if not facts["returns"] or not (definition.is_function or definition.parameter_list):
        return ""
    node, captures = facts["returns"][-1]
    if source.text_of(node) in ("auto", "decltype(auto)"):
        return ""
    if "up_to_name" in captures:  # in C, stars and macros stand between the type and the name
        return " ".join(source.slice(node.start_byte, definition.node.start_byte).split())
    return _code(source, node)


def _parameters(source: Source, definition: Definition, facts: _Facts) -> tuple[Parameter, ...]:
    own_list = definition.parameter_list
    return tuple(
        _parameter(source, node, captures, facts)
        for node, captures in facts["parameter"]
        if own_list is None or _within(node, own_list)
    )


def _parameter(source: Source, node: Node, captures: Captures, facts: _Facts, depth: int = 0) -> Parameter:
    pattern = captures.get("pattern", [None])[0] if depth < MAX_PATTERN_DEPTH else None
    fields = [
        _parameter(source, field, found, facts, depth + 1)
        for field, found in (facts["field"] if pattern else [])
        if field.parent == pattern
    ]
    name, default = _name(source, captures), _text(source, captures, "default")
    type_ = _text(source, captures, "type")
    if "declarator" in captures:
        type_ = f"{type_} {_text(source, captures, 'declarator').replace(name, '', 1)}".strip()
    optional = bool(default) or "optional" in captures
    return Parameter(name, type_, default, optional, _text(source, captures, "spread"), tuple(fields))


def _name(source: Source, captures: Captures) -> str:
    """Return the `@name`, or the first identifier of a `@declarator` such as `(*visit)(int)`."""
    pending = captures.get("declarator", [])[:1]
    while pending:
        node = pending.pop()
        if node.type == "identifier":
            return source.text_of(node)
        pending += reversed([child for child in node.named_children if child != node.child_by_field_name("parameters")])
    return _text(source, captures, "name")


def _uncaught(source: Source, facts: _Facts) -> list[Failure]:
    failures = []
    for node, captures in facts["raise"]:
        failure = _failure(source, captures)
        handlers = [found for guarded, found in facts["try"] if _within(node, guarded)]
        caught = {source.text_of(name) for found in handlers for name in found.get("caught", [])}
        escapes = all("caught" in found for found in handlers) and not caught & {failure.type, *_CATCH_ALL}
        if escapes and (failure.type or failure.cause):
            failures.append(failure)
    return failures


def _failure(source: Source, captures: Captures) -> Failure:
    return Failure(
        type=_text(source, captures, "type"),
        condition=_text(source, captures, "condition") or _first_argument(source, captures.get("unless", [])),
        negated="unless" in captures,
        cause=_text(source, captures, "cause"),
        message=_text(source, captures, "message"),
    )


def _first_argument(source: Source, nodes: list[Node]) -> str:
    """Return `a > b` for `(a > b, "why")`, and the code of any other node as it is."""
    if not nodes or not nodes[0].children or nodes[0].children[0].type != "(":
        return _code(source, nodes[0]) if nodes else ""
    end = next(child for child in nodes[0].children if child.type in (",", ")") or child.next_sibling is None)
    return " ".join(source.slice(nodes[0].start_byte + 1, end.start_byte).split())


def _value(source: Source, statement: Node) -> str:
    if statement.end_byte - statement.start_byte > MAX_VALUE_BYTES:
        return ""
    return re.sub(r"^(?:return|yield)\b\s*|;$", "", _code(source, statement))


def _text(source: Source, captures: Captures, name: str) -> str:
    return _code(source, captures[name][0]) if name in captures else ""


def _code(source: Source, node: Node) -> str:
    """Return a node's text on one line, without its comments."""
    text = source.text_of(node)
    if re.search(r"#|/[/*]", text):
        pending, pieces, at = [node], [], node.start_byte
        while pending:
            part = pending.pop()
            if part.type in source.language.comments:
                pieces.append(source.slice(at, part.start_byte))
                at = part.end_byte
            else:
                pending += reversed(part.children)
        text = "".join([*pieces, source.slice(at, node.end_byte)])
    text = re.sub(r"(?<=[(\[])\s*[\r\n]\s*|,?\s*[\r\n]\s*(?=[)\]])", "", text)
    return " ".join(text.split())
