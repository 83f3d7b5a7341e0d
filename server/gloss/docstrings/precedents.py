"""What a project's doc comments already say, and how they say it."""

import contextlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from sys import intern
from typing import NamedTuple

from gloss.cache import Cache, digest
from gloss.docstrings.descriptions import sentences_of
from gloss.docstrings.drift import Drifts
from gloss.docstrings.habits import Votes
from gloss.docstrings.items import Kind
from gloss.docstrings.survey import Survey
from gloss.resources import parser_digest
from gloss.summaries.entries import documented_summary
from gloss.syntax.definitions import type_name
from gloss.syntax.source import Source, UnreadableSource, read_source
from gloss.syntax.words import IDENTIFIER

SUMMARY = "summary"  # a precedent's kind, beside those of entries
_CODE = re.compile(r"`[^`]+`|\{@code [^{}]*|<c>[^<]*|<paramref [^>]*")


class Precedent(NamedTuple):
    owner: str
    function: str
    arity: int
    kind: str
    name: str
    type: str
    text: str
    mentions: str = ""  # the names from its own code that the text relies on


@dataclass(frozen=True)
class Record:
    """What one file has to teach."""

    votes: Votes
    precedents: list[Precedent]
    bases: dict[str, list[str]]  # of each type
    declared: list[str]  # the functions of a header


class Precedents:
    """The records of many files. It never changes, so threads can share it."""

    def __init__(self, records: dict[Path, Record]) -> None:
        self.votes = Votes()
        self.declared = {name for record in records.values() for name in record.declared}
        self._bases: dict[str, list[str]] = defaultdict(list)
        self._by_name: dict[tuple[str, str, str], list[tuple[Path, Precedent]]] = defaultdict(list)
        self._by_method: dict[tuple[str, str], list[tuple[Path, Precedent]]] = defaultdict(list)
        for path, record in records.items():
            self.votes.update(record.votes)
            for name, bases in record.bases.items():
                self._bases[name] += bases
            for each in record.precedents:
                self._by_method[each.owner, each.function].append((path, each))
                if each.name:
                    self._by_name[each.kind, each.name, each.type].append((path, each))

    def named(self, kind: str, name: str, type_: str) -> list[tuple[Path, Precedent]]:
        return self._by_name.get((kind, name, type_), [])

    def of_method(self, owner: str, function: str) -> list[tuple[Path, Precedent]]:
        return self._by_method.get((owner, function), [])

    def ancestors(self, bases: Iterable[str]) -> Iterator[str]:
        """Yield these types and all that they extend, nearest first."""
        found = list(dict.fromkeys(bases))
        for name in found:
            yield name
            found += [base for base in dict.fromkeys(self._bases.get(name, [])) if base not in found]


def record_of(survey: Survey) -> Record:
    language = survey.source.language
    precedents, bases = [], {}
    for definition in survey.definitions:
        if not definition.is_function:
            bases[definition.name] = [type_name(base) for base in survey.signature(definition).bases]
        entries = survey.reading(definition)[2]
        sentences = sentences_of(entries)
        summary = documented_summary(survey.source, definition) if definition.kind == "method" else ""
        if not (sentences or summary):
            continue
        parameters = survey.parameters(definition)
        types = {each.name: each.type for each in parameters}
        where = (definition.owner, definition.name) if definition.is_function else (definition.name, "")
        precedents += [Precedent(*where, len(parameters), SUMMARY, "", "", summary)] if summary else []
        for (kind, name), text in sentences.items():
            type_ = types.get(name, "") if kind == Kind.PARAMETER else ""
            quoted = " ".join(code for entry in entries if entry.key == name for code in _CODE.findall(entry.text))
            names = {*(other for other in types if len(other) > 1), *IDENTIFIER.findall(quoted)} - {name}
            mentions = " ".join(word for word in IDENTIFIER.findall(text) if word in names)
            precedents.append(Precedent(*where, len(parameters), kind.value, name, type_, text, mentions))
    is_header = survey.path.suffix.lower() in language.headers
    declared = [each.qualified_name for each in survey.definitions if is_header and each.is_function]
    return Record(survey.votes + Drifts(survey).omissions, precedents, bases, declared)


def known_record(path: Path, source: Source) -> Record | None:
    with contextlib.suppress(ValueError, TypeError):  # one that is absent or damaged is made again
        votes, precedents, bases, declared = json.loads(_store().get(_key(path, source)) or b"")
        counts = Counter({(feature, value): count for feature, value, count in votes})
        rows = [Precedent._make(intern(each) if isinstance(each, str) else each for each in row) for row in precedents]
        return Record(counts, rows, dict(bases), declared)
    return None


def stored_record(path: Path) -> Record | None:
    """Return a file's record, from the cache if it is there; None if the file is gone or cannot be parsed."""
    try:
        source = read_source(path)
        if known := known_record(path, source):
            return known
        record = record_of(Survey(path, source))
    except UnreadableSource:
        return None
    rows = [(*choice, count) for choice, count in record.votes.items()]
    _store().set(_key(path, source), json.dumps([rows, record.precedents, record.bases, record.declared]).encode())
    return record


def _key(path: Path, source: Source) -> str:
    return digest(parser_digest("docstrings/**/*.py", "summaries/entries.py"), path.suffix, source.text)


@cache
def _store() -> Cache:
    return Cache("precedents")
