"""Review history as JSON Lines: one pull request a line, with who answered and when."""

import io
import json
import lzma
import sys
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from gloss.errors import GlossError
from gloss.reviewers.history import Change, History, Role, collector_paused
from gloss.reviewers.people import Person, fold

MAX_BYTES = 256 * 2**20


def load_history(path: Path) -> History:
    """Return the history in a plain or `.xz` file, which is read again only when it changes."""
    if not path.is_file():
        raise GlossError(f"{path} is not a file")
    status = path.stat()
    return _load(path.resolve(), (status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=4)
@collector_paused()
def _load(path: Path, _version: object) -> History:
    return History.of(parse_changes(read_lines(path), str(path)), timed=True)


def read_lines(path: Path) -> Iterator[str]:
    try:
        with lzma.open(path) if path.suffix == ".xz" else path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise GlossError(f"{path} holds more than {MAX_BYTES // 2**20} MB of history; keep the newest records")
        yield from (line.removeprefix("\ufeff") for line in io.TextIOWrapper(io.BytesIO(data), "utf-8"))
    except (OSError, EOFError, lzma.LZMAError, UnicodeDecodeError) as error:
        raise GlossError(f"{path} cannot be read as UTF-8 JSON Lines, plain or .xz: {error}") from error


def parse_changes(lines: Iterable[str], source: str) -> list[Change]:
    changes = []
    people: dict[str, Person] = {}

    def person(login: str) -> Person:  # logins are not case-sensitive
        return people.setdefault(fold(login.strip()), Person(login.strip()))

    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                changes.append(_change(json.loads(line), person))
        except (ValueError, RecursionError) as error:
            cause = (
                f"not one JSON object on one line ({error.msg})" if isinstance(error, json.JSONDecodeError) else error
            )
            raise GlossError(f"{source}, line {number}: {cause}") from error
    return changes


def parse_time(text: str) -> float:
    """Read an ISO 8601 time, which is in UTC unless it says otherwise."""
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        raise ValueError(f"{text!r} is not an ISO 8601 time, such as 2026-03-01T09:30:00Z") from None
    return time.replace(tzinfo=time.tzinfo or UTC).timestamp()


def _change(record: object, person: Callable[[str], Person]) -> Change:
    author = person(_field(record, "author", str))
    created = parse_time(_field(record, "created_at", str))
    files = _field(record, "files", list)
    if not all(isinstance(path, str) for path in files):
        raise ValueError("'files' must be a list of strings")
    acts = [(author, Role.WROTE, created)]
    for review in _field(record, "reviews", list):
        answered = parse_time(_field(review, "first_response_at", str))
        acts.append((person(_field(review, "reviewer", str)), Role.REVIEWED, max(answered, created)))
    title = _field(record, "title", str) if isinstance(record, dict) and record.get("title") else ""
    return Change(author, created, list(dict.fromkeys(map(sys.intern, files))), acts, title)


def _field(record: object, name: str, kind: type) -> Any:
    if not isinstance(record, dict) or not isinstance(record.get(name), kind):
        raise ValueError(f"expected an object with {name!r} as a {'string' if kind is str else 'list'}")
    return record[name]
