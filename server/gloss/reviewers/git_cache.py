"""Keeps a clone's last history as columns, so that a question reads only the commits that came since."""

import io
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np

from gloss import __version__
from gloss.cache import Cache, digest
from gloss.reviewers.commits import commits_since, newest_commits, shared_folder
from gloss.reviewers.git_history import read_changes
from gloss.reviewers.history import Acts, History, Terms, collector_paused
from gloss.reviewers.people import Person


class _Known(NamedTuple):
    tip: str
    commits: int
    people: dict[str, Person]
    history: History


def git_history(root: Path, tip: str) -> History:
    """Return the history that leads to a commit."""
    shallow = shared_folder(root) / "shallow"
    boundary = frozenset(shallow.read_text(errors="replace").split() if shallow.is_file() else ())
    cache, key = Cache("histories"), digest(os.fsencode(root))
    stamp = digest(__version__, *sorted(boundary)).encode()
    cached = known = None
    with collector_paused():
        if (packed := cache.get(key) or b"").startswith(stamp):
            with suppress(BadZipFile, EOFError, LookupError, TypeError, ValueError):  # a damaged entry is replaced
                cached = _unpack(packed.removeprefix(stamp))
                known = _extended(root, cached, tip, boundary)
        known = known or _read(root, tip, boundary)
    if known is not cached:
        cache.set(key, stamp + _pack(known))
    return known.history.with_spellings((who, Person.parse(name)) for name, who in known.people.items())


def _read(root: Path, tip: str, boundary: frozenset[str]) -> _Known:
    commits = newest_commits(root, tip, boundary)
    log = read_changes(root, commits, tip, boundary)
    return _Known(tip, len(commits), log.people, History.of(log.changes, timed=False))


def _extended(root: Path, known: _Known, tip: str, boundary: frozenset[str]) -> _Known | None:
    """Return what `_read` would, or nothing if that cannot be built on what is known."""
    if (commits := commits_since(root, known.tip, tip, known.commits)) is None:
        return None
    log = read_changes(root, commits, tip, boundary, known.people)
    if not commits and log.people == known.people:
        return known
    pairs = {(was, log.people[name]) for name, was in known.people.items()}
    now_called = dict(pairs)
    # A new commit or mailmap may respell a person. If it joins or parts two, or makes one a bot, their acts change.
    regrouped = len(set(now_called.values())) < len(pairs)
    if regrouped or any(was != now and was.is_bot() != now.is_bot() for was, now in pairs):
        return None
    history = History.of(log.changes, timed=False).joined(known.history, now_called, log.now_at)
    return _Known(tip, known.commits + len(commits), log.people, history)


def _pack(known: _Known) -> bytes:
    tip, commits, people, history = known
    paths, words = history.paths, history.words
    text = json.dumps([tip, commits, people, history.people, paths.names, words.names]).encode()
    file = io.BytesIO()
    np.savez(file, np.frombuffer(text, np.uint8), paths.term, paths.counts, words.term, words.counts, *history.acts)
    return file.getvalue()


def _unpack(packed: bytes) -> _Known:
    text, path_terms, path_counts, word_terms, word_counts, *acts = np.load(io.BytesIO(packed)).values()
    tip, commits, identities, people, paths, words = json.loads(text.tobytes())
    history = History(
        False,
        [Person(*person) for person in people],
        [],
        Acts(*acts),
        Terms(paths, path_terms, path_counts),
        Terms(words, word_terms, word_counts),
    )
    named = {name: Person(*person) for name, person in identities.items()}
    return _Known(bytes.fromhex(tip).hex(), commits, named, history)  # nothing but an id may reach git from a cache
