"""A project: what is known of its files, and the answers that the model gives about them."""

import contextlib
import json
import logging
import os
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from itertools import islice
from pathlib import Path

from cachetools import LRUCache

from gloss.cache import Cache, digest
from gloss.files import is_in_project, source_files
from gloss.inference import MAX_THREADS
from gloss.settings import Settings
from gloss.summaries.api_docs import best_docs
from gloss.summaries.catalogue import Catalogue
from gloss.summaries.confidence import Answer
from gloss.summaries.decoding import write
from gloss.summaries.entries import Entry, identity_of
from gloss.summaries.evidence import evidence_of
from gloss.summaries.inputs import SUMMARY, encode
from gloss.summaries.libraries import Libraries
from gloss.summaries.model import load_model
from gloss.summaries.stored import index_files, index_store
from gloss.summaries.subject import code_of, subject_of
from gloss.syntax.definitions import Definition
from gloss.syntax.source import Source

MAX_FILES = 50_000
REFRESH_SECONDS = 2.0  # how often an editor's answers take in what has been indexed so far

log = logging.getLogger(__name__)


@cache
def _answer_store() -> Cache:
    return Cache("summaries")


class Project:
    def __init__(self, root: Path, settings: Settings, live: bool = False) -> None:
        """A `live` project serves an editor: it answers from what it has read so far, and never waits to read more."""
        self.root = root
        self.settings = settings
        self.catalogue = Catalogue({})
        self.generation = 0  # rises whenever the same code may get another answer
        self._live = live
        self._threads = MAX_THREADS  # for each summary
        self._libraries = Libraries(root, index_store(), settings.python_interpreter)
        self._imported: dict[str, list[Catalogue]] = {}
        self._recent: LRUCache[object, Answer] = LRUCache(4096)
        self._lock = threading.Lock()

    def key_of(self, path: Path) -> str:
        try:
            return path.relative_to(self.root).as_posix()
        except ValueError:
            return path.as_posix()

    def index(self, progress: Callable[[int, int], object] = lambda done, total: None) -> None:
        """Read the whole project, calling `progress` after each file."""
        paths = list(islice(source_files(self.root, self.root, self.settings.exclude), MAX_FILES))
        if len(paths) == MAX_FILES:
            log.warning("%s has over %d source files; Gloss learns from the first of them", self.root, MAX_FILES)
        read: dict[Path, list[Entry]] = {}
        refresh = time.monotonic() + REFRESH_SECONDS
        with contextlib.closing(index_files(paths, spare_cores=int(self._live))) as files:
            for path, entries in files:
                read[path] = entries or []
                progress(len(read), len(paths))
                if self._live and (began := time.monotonic()) > refresh:
                    self._update(read)
                    refresh = began + max(REFRESH_SECONDS, 20 * (time.monotonic() - began))
        self._update(read)

    def refresh(self, changed: Sequence[Path], pause: Callable[[], object]) -> None:
        """Read again what was written, deleted or renamed. A folder stands for all that is, or was, in it."""
        root, exclude = self.root, self.settings.exclude
        paths = {
            file for path in changed if is_in_project(path, root, exclude) for file in source_files(path, root, exclude)
        }
        gone = tuple(f"{self.key_of(path)}/" for path in changed if not path.exists())
        read: dict[Path, list[Entry]] = {root / key: [] for key in self.catalogue.files if f"{key}/".startswith(gone)}
        with contextlib.closing(index_files(sorted(paths), spare_cores=1)) as files:
            for path, entries in files:
                read[path] = entries or []
                pause()
        if read:
            self._update(read)

    def _update(self, files: Mapping[Path, list[Entry]]) -> None:
        """Replace what is known of some files. Only one thread at a time may do so."""
        merged = {**self.catalogue.files, **{self.key_of(path): entries for path, entries in files.items()}}
        merged = {path: entries for path, entries in sorted(merged.items()) if entries}
        if merged != self.catalogue.files:
            catalogue = Catalogue(merged)
            if self._live:
                catalogue.memory  # noqa: B018  # built here, so that no hover has to
            self.catalogue = catalogue
            self.generation += 1

    def read_libraries(self, path: Path, source: Source, pause: Callable[[], object] = lambda: None) -> None:
        """Read the docs of what a file imports."""
        imported, key = self._libraries.imported_by(source, pause), self.key_of(path)
        changed = imported != self._imported.get(key, [])
        self._imported[key] = imported
        self.generation += changed

    def summarize(self, path: Path, source: Source, definition: Definition) -> Answer:
        key = path, self.generation, identity_of(definition), code_of(source, definition)
        with self._lock:
            answer = self._recent.get(key)
        if answer is None:
            answer = self.describe(path, source, definition, [SUMMARY])[SUMMARY]
            with self._lock:
                self._recent[key] = answer
        return answer

    def summarize_all(self, path: Path, source: Source, wanted: Sequence[Definition]) -> Iterator[Answer]:
        """Summarise several definitions at once, in order."""
        self._threads = 1  # a core for each summary does more than all cores on one
        self.read_libraries(path, source)
        with ThreadPoolExecutor(min(MAX_THREADS, os.cpu_count() or 1)) as pool:
            yield from pool.map(partial(self.summarize, path, source), wanted)

    def describe(self, path: Path, source: Source, definition: Definition, names: Sequence[str]) -> dict[str, Answer]:
        """Answer each question about a definition: a parameter's name, RETURN or SUMMARY."""
        key, catalogue, model = (
            self.key_of(path),
            self.catalogue,
            load_model(self.settings.summary_model, self._threads),
        )
        if not self._live and key not in self._imported:
            self.read_libraries(path, source)
        subject = subject_of(source, definition)
        neighbours = catalogue.neighbours(key, definition, subject.code)
        apis = best_docs(
            subject.name, catalogue.called(key, source, definition, subject.code, self._imported.get(key, []))
        )
        whole_input = repr((subject, neighbours, apis))
        stored = {name: digest(model.identity, whole_input, name) for name in names}
        answers = {name: _unpack(_answer_store().get(stored[name])) for name in names}
        if missing := [name for name, answer in answers.items() if answer is None]:
            drafts = write(model, encode(model.vocabulary, subject, neighbours, apis), missing)
            for name, draft in zip(missing, drafts, strict=True):
                evidence = evidence_of(draft, subject, neighbours, apis, name == SUMMARY)
                answers[name] = model.calibration.answer(name, draft, evidence)
                _answer_store().set(stored[name], json.dumps(answers[name]).encode())
        return {name: answer for name, answer in answers.items() if answer}


def _unpack(data: bytes | None) -> Answer | None:
    with contextlib.suppress(ValueError):  # a damaged answer is written again
        match json.loads(data or b"null"):
            case [str(text), float(confidence), bool(confident)] if text.isprintable():
                return Answer(text, confidence, confident)
    return None
