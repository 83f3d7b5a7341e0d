"""The commit log as plain data. It is cached, so git is asked only for what is new."""

import json
import os
import re
from pathlib import Path
from typing import NamedTuple

from gloss.cache import Cache, digest
from gloss.git import GitError, git, lines_of

MAX_COMMITS = 100_000

_START = "\x01"
_FORMAT = (
    f"{_START}%H",
    "%P",
    "%an <%ae>",
    "%at",
    "%cn <%ce>",
    "%ct",
    "%s",
    "%(trailers:key=Co-authored-by,valueonly,unfold)",
    "%(trailers:key=Reviewed-by,key=Acked-by,key=Approved-by,valueonly,unfold)",
)


class Commit(NamedTuple):
    parents: list[str]
    author: str  # "Name <address>", before the mailmap
    written: int
    committer: str
    committed: int
    subject: str
    coauthors: list[str]
    reviewers: list[str]
    files: list[str]  # none for a merge
    moves: list[list[str]]  # the old and new path of each file moved unchanged


def read_commits(root: Path, revisions: list[str], *walk: str) -> dict[str, Commit]:
    # Exact renames are found from object ids alone, so this is fast and works in a partial clone.
    options = ["-z", "--root", "--name-status", "-M100%", "--no-ext-diff", "--no-textconv", "--stdin"]
    output = git(root, "log", *walk, *options, f"--format={'%x00'.join(_FORMAT)}", "--", stdin=lines_of(revisions))
    fields = iter(os.fsdecode(output).split("\0"))
    commits = {}
    for field in fields:
        if field.startswith(_START):
            parents, author, written, committer, committed, subject, *trailers = (next(fields) for _ in _FORMAT[1:])
            coauthors, reviewers = map(_people_in, trailers)
            commit = commits[field[1:]] = Commit(
                parents.split(), author, int(written or 0), committer, int(committed or 0), subject,
                coauthors, reviewers, [], [],
            )  # fmt: skip
        elif field.strip().startswith("R"):
            commit.moves.append([next(fields), next(fields)])
        elif field.strip():
            commit.files.append(next(fields))
    return commits


def _people_in(trailers: str) -> list[str]:
    """One trailer may list several people; a comma before an address is part of the name, as in `Doe, Jo <jo@x>`."""
    lists = (re.split(r"(?<=>)[,;]" if "<" in line else "[,;]", line) for line in trailers.splitlines())
    return [name.strip() for names in lists for name in names if name.strip()]


def newest_commits(root: Path, tip: str, boundary: frozenset[str]) -> dict[str, Commit]:
    """Return the commits that lead to `tip`, up to the limit. `boundary` is where a shallow clone ends."""
    wanted = git(root, "rev-list", f"--max-count={MAX_COMMITS}", tip, "--").decode().split()
    cache, key = Cache("commits"), digest(*_FORMAT, *Commit._fields, os.fsencode(root), *sorted(boundary))
    try:
        rows = json.loads(cache.get(key) or "")
        commits = {name: Commit(*rows[name]) for name in wanted if name in rows}
    except (ValueError, TypeError):
        commits = {}
    if missing := [name for name in wanted if name not in commits]:
        commits |= read_commits(root, missing, "--no-walk=unsorted")
        cache.set(key, json.dumps(commits, separators=(",", ":")).encode())
    return commits


def commits_since(root: Path, earlier: str, tip: str, known: int) -> dict[str, Commit] | None:
    """Return what `tip` adds to the `known` commits of an earlier one, if that is on its main line and all fit."""
    room = MAX_COMMITS - known
    try:
        commits = read_commits(root, [tip, f"^{earlier}"], f"--max-count={room + 1}") if tip != earlier else {}
    except GitError:  # it was pruned
        return None
    while tip in commits and commits[tip].parents:
        tip = commits[tip].parents[0]
    return commits if tip == earlier and len(commits) <= room else None


def shared_folder(root: Path) -> Path:
    """Return the `.git` folder that all the work trees of a clone have in common."""
    return root / os.fsdecode(git(root, "rev-parse", "--git-common-dir")).removesuffix("\n")
