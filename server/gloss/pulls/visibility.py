"""Whether code outside its own module or type can use a definition."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import lru_cache

from gloss.syntax.definitions import Definition
from gloss.syntax.source import Source


def is_public(source: Source, definition: Definition, modifiers: set[str]) -> bool:
    """`modifiers` are the words before the name. What encloses the definition is for the caller to judge."""
    if re.match(r"#|_(?!_\w+__$|_construct$)", definition.name) or modifiers & {"private", "internal"}:
        return False
    rule = _RULES.get(source.language.name)
    return rule is None or rule(source, definition, modifiers)


def _declared(source: Source, definition: Definition, modifiers: set[str]) -> bool:
    in_interface = definition.parent is not None and definition.parent.kind == "interface"
    return in_interface or bool(modifiers & {"public", "protected"})


def _rust(source: Source, definition: Definition, modifiers: set[str]) -> bool:
    in_trait = definition.parent is not None and definition.parent.kind == "trait"
    return in_trait or ("pub" in modifiers and not modifiers & {"crate", "super", "in"})


def _script(source: Source, definition: Definition, modifiers: set[str]) -> bool:
    if definition.owner or modifiers & {"export", "exports"} or b"export" not in source.text:
        return True
    return definition.name.encode() in _exported(source)


@lru_cache(maxsize=2)  # the two versions of a file
def _exported(source: Source) -> set[bytes]:
    lists = re.findall(rb"\bexport(?:s\b[\w.]* *=| default| *=| type)?\s*(\{[^{}]*|[\w$]+)", source.text)
    return set(re.findall(rb"[\w$]+", b" ".join(lists)))


def _c(source: Source, definition: Definition, modifiers: set[str]) -> bool:
    parent = definition.parent
    if parent is None:
        return "static" not in modifiers
    label = next(_labels_above(source, parent, definition, rb"\b(public|protected|private)\s*:"), None)
    return label[1] != b"private" if label else parent.kind != "class"


def _ruby(source: Source, definition: Definition, modifiers: set[str]) -> bool:
    if definition.parent is None or "self" in modifiers:
        return True
    labels = _labels_above(source, definition.parent, definition, rb"(?m)^([ \t]*)(public|protected|private)[ \t\r]*$")
    column = source.point(definition.start)[1]
    return next((label[2] for label in labels if len(label[1]) <= column), b"") != b"private"


def _labels_above(source: Source, parent: Definition, member: Definition, pattern: bytes) -> Iterator[re.Match[bytes]]:
    """Yield the access labels that precede a member in its type, nearest first."""
    labels = _labels(source, pattern)
    first, last = (bisect_left(labels, each.start, key=re.Match.start) for each in (parent, member))
    return map(labels.__getitem__, reversed(range(first, last)))


@lru_cache(maxsize=2)
def _labels(source: Source, pattern: bytes) -> list[re.Match[bytes]]:
    return list(re.finditer(pattern, source.text))


_RULES: dict[str, Callable[[Source, Definition, set[str]], bool]] = {
    "c": _c,
    "cpp": _c,
    "csharp": _declared,
    "go": lambda _, definition, __: definition.name[0].isupper() and not definition.owner[:1].islower(),
    "java": _declared,
    "javascript": _script,
    "ruby": _ruby,
    "rust": _rust,
    "typescript": _script,
}
