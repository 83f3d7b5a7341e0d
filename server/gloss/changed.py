"""The files that a branch changes."""

import os
from dataclasses import dataclass
from typing import Literal

from gloss.branch import Branch
from gloss.errors import GlossError
from gloss.git import GitError, git

Status = Literal["added", "modified", "removed", "renamed"]

_STATUSES: dict[str, Status] = {"A": "added", "D": "removed", "R": "renamed"}
_REGULAR_FILE = "100"  # how the mode starts; links and submodules have no content to read


@dataclass(frozen=True)
class ChangedFile:
    path: str
    status: Status
    old_path: str  # equal to `path` unless renamed
    old_blob: str | None  # object ids; None where that side is not a regular file
    new_blob: str | None


def changed_files(branch: Branch, staged: bool = False) -> list[ChangedFile]:
    """List what the branch's commits change since the merge base, and with `staged` what the index adds to that."""
    root = branch.root
    start = branch.merge_base or git(root, "hash-object", "-t", "tree", "--stdin").decode().strip()
    if staged:
        compare = ["diff-index", "--cached", "--ita-invisible-in-index", start]
    else:
        compare = ["diff-tree", "-r", start, branch.head or start]
    options = ["--raw", "-z", "--no-abbrev", "--no-ext-diff", "--no-textconv", "-l200"]
    try:
        output = git(root, *compare, *options, "-M", "--")
    except GitError:  # a partial clone lacks the contents that inexact renames are found from
        output = git(root, *compare, *options, "-M100%", "--")
    fields = iter(os.fsdecode(output).split("\0")[:-1])
    files = []
    for header in fields:
        old_mode, new_mode, old_id, new_id, letters = header.removeprefix(":").split()
        old_path = next(fields)
        if letters == "U":
            raise GlossError(f"{old_path} has an unresolved merge conflict")
        status = _STATUSES.get(letters[0], "modified")
        old_blob = old_id if old_mode.startswith(_REGULAR_FILE) else None
        new_blob = new_id if new_mode.startswith(_REGULAR_FILE) else None
        files.append(
            ChangedFile(next(fields) if status == "renamed" else old_path, status, old_path, old_blob, new_blob)
        )
    return files
