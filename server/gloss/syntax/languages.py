"""The languages in `grammars/`: each folder's config, parser and queries."""

import importlib
import os
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from pathlib import Path, PurePath
from typing import Any

import tree_sitter

from gloss.resources import GRAMMARS


@dataclass(frozen=True)
class ModuleRules:
    """How an import names one of the project's files."""

    separator: str = "/"
    index_files: Sequence[str] = ()  # stems that stand for their folder
    absolute: str = ""  # "suffix": a module's path may start in any source root
    folder_is_module: bool = False
    folder_is_scope: bool = False  # files in one folder see each other with no import
    manifest: str = ""  # the file at the root of a package
    own_name: str = ""  # finds, in the manifest, the prefix of the package's own modules
    own_prefix: str = ""  # the same, where it is a keyword
    source_folder: str = ""


@dataclass(frozen=True)
class LibraryRules:
    """Where the sources of imported libraries are."""

    roots: Sequence[str] = ()  # globs, with environment variables
    files: Sequence[str] = ()  # globs below a root; {module} is the whole path, split as {package}/{rest}
    prelude: Sequence[str] = ()  # modules that need no import


@dataclass(frozen=True, eq=False)
class Language:
    name: str
    folders: Sequence[Path]  # the languages that it extends, then its own
    module: str  # the grammar's wheel
    extensions: Sequence[str]
    editor_ids: Sequence[str]
    comments: Sequence[str]  # node types, like `attributes` and `wrappers`
    function: str = "language"
    attributes: Sequence[str] = ()  # stand before a definition, after its doc comment
    wrappers: Sequence[str] = ()  # enclose a definition, after its doc comment
    doc_blocks: Sequence[str] = ()  # openers, longest first; with no `doc_lines` either, docs are docstrings
    doc_lines: Sequence[str] = ()
    doc_touches: bool = False  # a blank line parts a comment from the definition
    doc_attribute: str = ""  # matches an attribute that holds documentation
    directives: str = ""  # matches comment lines that are meant for tools
    name_first: bool = False  # doc comments open with the definition's name
    constructors: Sequence[str] = ()
    self_names: Sequence[str] = ()
    implicit_self: bool = False  # a bare call can reach a method
    explicit_self: bool = False  # a method's first parameter is its receiver
    trait_field: str = ""  # of the block around methods: the trait that they implement, and that documents them
    has_generics: bool = True  # false where only doc comments declare type parameters
    indented: bool = False
    void: str = "^void$"  # matches a return type that gives no value
    next_line: str = ""  # matches a comment that acts on the line below it, so nothing may come between
    directive_gap: str = ""  # the line that parts a doc comment from such a comment
    line_prefix: str = ""  # matches what belongs to a definition on its line, though the grammar leaves it out
    unseen: Sequence[str] = ()  # the groups of these patterns are blanked before parsing
    headers: Sequence[str] = ()  # extensions of the files that declare what others define
    styles: Sequence[str] = ()  # of doc comments, the default first
    habits: Mapping[str, bool] = field(default_factory=dict)  # where they differ from the style's own
    line_length: int = 80
    formatter_files: Sequence[str] = ()  # may set another line length
    usual_errors: Mapping[str, str] = field(default_factory=dict)  # what the standard exceptions stand for
    modules: ModuleRules = ModuleRules()
    libraries: LibraryRules = LibraryRules()
    _queries: dict[str, tree_sitter.Query] = field(default_factory=dict, repr=False)

    @property
    def has_docstrings(self) -> bool:
        return not (self.doc_blocks or self.doc_lines)

    @cached_property
    def grammar(self) -> tree_sitter.Language:
        return tree_sitter.Language(getattr(importlib.import_module(self.module), self.function)())

    def query(self, name: str) -> tree_sitter.Query:
        """Return the patterns of every folder's NAME.scm, and of NAME.own.scm, which is not inherited."""
        if name not in self._queries:
            paths = [*(folder / f"{name}.scm" for folder in self.folders), self.folders[-1] / f"{name}.own.scm"]
            patterns = "\n".join(path.read_text(encoding="utf-8") for path in paths if path.exists())
            self._queries[name] = tree_sitter.Query(self.grammar, patterns)
        return self._queries[name]


def _config(folder: Path) -> dict[str, Any]:
    own = tomllib.loads((folder / "language.toml").read_text(encoding="utf-8"))
    base = _config(GRAMMARS / own.pop("extends")) if "extends" in own else {"folders": []}
    return base | {"name": folder.name, "folders": [*base["folders"], folder]} | own


@cache
def languages() -> dict[str, Language]:
    """Return every language by the name of its folder."""
    found = {}
    for path in sorted(GRAMMARS.glob("*/language.toml")):
        config = _config(path.parent)
        config["modules"] = ModuleRules(**config.get("modules", {}))
        config["libraries"] = LibraryRules(**config.get("libraries", {}))
        found[path.parent.name] = Language(**config)
    return found


def language_of(path: str | PurePath, editor_id: str = "") -> Language | None:
    """Return the language of a file by its extension or, failing that, by what the editor calls it."""
    return _language(os.path.splitext(path)[1].lower(), editor_id)  # noqa: PTH122  # pathlib is slow for a whole project


@lru_cache(maxsize=256)
def _language(suffix: str, editor_id: str) -> Language | None:
    known = languages().values()
    by_suffix = next((language for language in known if suffix in language.extensions), None)
    return by_suffix or next((language for language in known if editor_id in language.editor_ids), None)
