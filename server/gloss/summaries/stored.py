"""A file's entries, kept in the cache under a hash of its content and of the code that extracts them."""

import contextlib
from collections.abc import Generator, Iterable
from functools import cache
from pathlib import Path

from gloss.cache import Cache, digest
from gloss.parallel import read_files
from gloss.resources import parser_digest
from gloss.summaries.entries import Entry, entries_of, pack, unpack
from gloss.syntax.source import Source, UnreadableSource, read_source


def _key(source: Source, embed: bool) -> str:
    reader = parser_digest("summaries/entries.py", "summaries/subject.py")
    return digest(reader, source.language.folders[-1].name, str(embed), source.text)


def known_entries(store: Cache, source: Source, embed: bool = True) -> list[Entry] | None:
    if (data := store.get(_key(source, embed))) is not None:
        with contextlib.suppress(ValueError, TypeError, LookupError):  # a damaged entry is made again
            return unpack(data)
    return None


def stored_entries(store: Cache, source: Source, embed: bool = True) -> list[Entry]:
    if (entries := known_entries(store, source, embed)) is None:
        entries = entries_of(source, embed)
        store.set(_key(source, embed), pack(entries))
    return entries


@cache
def index_store() -> Cache:
    return Cache("index")


def index_files(paths: Iterable[Path], spare_cores: int) -> Generator[tuple[Path, list[Entry] | None]]:
    return read_files(paths, lambda _, source: known_entries(index_store(), source), _entries_in, spare_cores)


def _entries_in(path: Path) -> list[Entry] | None:
    with contextlib.suppress(UnreadableSource):
        return stored_entries(index_store(), read_source(path))
    return None
