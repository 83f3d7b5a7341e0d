"""Imported reviews, kept in the clone's `.git` folder. docs/reviewers.md describes the format."""

import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from gloss.errors import GlossError
from gloss.records import read_record
from gloss.reviewers.commits import shared_folder
from gloss.reviewers.history import History, collector_paused
from gloss.reviewers.history_file import parse_changes
from gloss.reviewers.people import Person

VERSION = 1
_SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS changes (id INTEGER PRIMARY KEY, record TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS people (login TEXT PRIMARY KEY, name TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS progress (id INTEGER PRIMARY KEY CHECK (id = 1), record TEXT NOT NULL);
    PRAGMA user_version = {VERSION};
    COMMIT;
"""


@dataclass(frozen=True)
class Progress:
    repository: str = ""  # HOST/OWNER/NAME; only ever compared, never connected to
    user: str = ""
    saved: float = 0
    through: float = 0  # every pull request last updated before this is stored
    cursor: str = ""  # where an unfinished pass goes on
    newest: float = 0  # what `through` becomes when that pass ends


@dataclass(frozen=True)
class Synced:
    history: History
    user: str
    time: float
    complete: bool


def store_path(root: Path) -> Path:
    return shared_folder(root) / "gloss" / "reviews.sqlite3"


def load_synced(root: Path) -> Synced | None:
    path = store_path(root)
    return _load(path, read_progress(path)) if path.exists() else None


@lru_cache(maxsize=4)
@collector_paused()
def _load(path: Path, progress: Progress) -> Synced | None:
    if not progress.repository:
        return None
    with _open(path) as database:
        records = [record for (record,) in database.execute("SELECT record FROM changes ORDER BY id")]
        names = [(Person(login), Person(name)) for login, name in database.execute("SELECT login, name FROM people")]
    history = History.of(parse_changes(records, str(path)), timed=True).with_spellings(names)
    return Synced(history, progress.user, progress.saved, not progress.cursor)


def read_progress(path: Path) -> Progress:
    if not path.exists():
        return Progress()
    with _open(path) as database:
        return _progress(database)


def save_page(path: Path, records: Sequence[Mapping[str, Any]], names: Mapping[str, str], progress: Progress) -> None:
    """Store some pull requests and the place to go on from, together or not at all."""
    path.parent.mkdir(exist_ok=True)
    with _open(path) as database:
        if _progress(database).repository != progress.repository:
            database.execute("DELETE FROM changes")
            database.execute("DELETE FROM people")
        database.executemany("REPLACE INTO changes VALUES (?, ?)", [(r["id"], json.dumps(r)) for r in records])
        database.executemany("REPLACE INTO people VALUES (?, ?)", names.items())
        database.execute("REPLACE INTO progress VALUES (1, ?)", [json.dumps(asdict(progress))])


def _progress(database: sqlite3.Connection) -> Progress:
    row = database.execute("SELECT record FROM progress").fetchone()
    return read_record(Progress, json.loads(row[0]), "the import's progress") if row else Progress()


@contextmanager
def _open(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(path)) as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise GlossError(f"{path} was written by a newer Gloss; upgrade, or delete it")
            if not version:
                database.executescript(_SCHEMA)
            with database:
                yield database
    except sqlite3.OperationalError as error:  # busy, full or read-only
        raise GlossError(f"{path}: {error}") from error
    except (sqlite3.Error, ValueError) as error:
        raise GlossError(f"{path} is damaged ({error}); delete it and run `gloss reviewers sync`") from error
