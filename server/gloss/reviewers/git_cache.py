"""Keeps a clone's last history as columns, so that only the first question about a base has to read its commits."""

import io
import json
import os
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from gloss import __version__
from gloss.cache import Cache, digest
from gloss.reviewers.commits import shared_folder
from gloss.reviewers.git_history import identify, read_changes
from gloss.reviewers.history import Acts, History, Terms, collector_paused
from gloss.reviewers.people import Person


def git_history(root: Path, tip: str) -> History:
    """Return the history that leads to a commit."""
    shallow = shared_folder(root) / "shallow"
    boundary = frozenset(shallow.read_text(errors="replace").split() if shallow.is_file() else ())
    cache, key = Cache("histories"), digest(os.fsencode(root))
    stamp = digest(__version__, tip, *sorted(boundary)).encode()
    if (packed := cache.get(key) or b"").startswith(stamp):
        with suppress(BadZipFile, EOFError, KeyError, TypeError, ValueError):  # a damaged entry is replaced
            history, people = _unpack(packed.removeprefix(stamp))
            if identify(root, people) == people:  # else a mailmap has changed
                return history
    with collector_paused():
        changes, people = read_changes(root, tip, boundary)
        history = History.of(changes, timed=False, also=[(who, Person.parse(name)) for name, who in people.items()])
        del changes
    cache.set(key, stamp + _pack(history, people))
    return history


def _pack(history: History, people: dict[str, Person]) -> bytes:
    paths, words = history.paths, history.words
    text = json.dumps([people, history.people, history.spellings, paths.names, words.names]).encode()
    file = io.BytesIO()
    np.savez(file, np.frombuffer(text, np.uint8), paths.term, paths.counts, words.term, words.counts, *history.acts)
    return file.getvalue()


def _unpack(packed: bytes) -> tuple[History, dict[str, Person]]:
    text, path_terms, path_counts, word_terms, word_counts, *acts = np.load(io.BytesIO(packed)).values()
    identities, people, spellings, paths, words = json.loads(text.tobytes())
    history = History(
        False,
        [Person(*person) for person in people],
        [(index, Person(*person)) for index, person in spellings],
        Acts(*acts),
        Terms(paths, path_terms, path_counts),
        Terms(words, word_terms, word_counts),
    )
    return history, {name: Person(*person) for name, person in identities.items()}
