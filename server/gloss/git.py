"""Read-only access to git that runs nothing which a repository's own config names."""

import os
import subprocess
from collections.abc import Iterable
from pathlib import Path

from gloss.errors import GlossError

_SAFE_CONFIG = (
    "core.fsmonitor=false",
    f"core.hooksPath={os.devnull}",
    "log.showSignature=false",
    "protocol.allow=never",
    "color.ui=never",
    "i18n.logOutputEncoding=UTF-8",
)
# A partial clone would otherwise fetch missing objects, through a program of the config's choosing.
_SAFE_ENVIRONMENT = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "", "GIT_OPTIONAL_LOCKS": "0", "LC_ALL": "C"}


class GitError(GlossError):
    """Git refused; the message is its own."""


def git(folder: Path, *arguments: str, stdin: bytes = b"") -> bytes:
    """Run git in `folder` and return its output. Diff commands also need `--no-ext-diff --no-textconv`."""
    config = [word for setting in _SAFE_CONFIG for word in ("-c", setting)]
    try:
        done = subprocess.run(
            ["git", "--no-pager", *config, "-C", str(folder), *arguments],
            input=stdin,
            capture_output=True,
            env=os.environ | _SAFE_ENVIRONMENT,
        )
    except FileNotFoundError as error:
        raise GlossError("git is not installed, or is not on PATH") from error
    if done.returncode:
        raise GitError(done.stderr.decode(errors="replace").strip().removeprefix("fatal: "))
    return done.stdout


def lines_of(names: Iterable[str]) -> bytes:
    return "".join(f"{name}\n" for name in names).encode()


def blob_sizes(folder: Path, names: list[str]) -> dict[str, int]:
    """Return the sizes of the objects with these ids, leaving out those that a partial clone lacks."""
    try:
        output = git(folder, "cat-file", "--batch-check", stdin=lines_of(names)) if names else b""
    except GitError:  # it was not allowed to fetch one
        options = ["--objects", "--no-object-names", "--ignore-missing", "--missing=allow-any", "--stdin"]
        present = git(folder, "rev-list", *options, stdin=lines_of(names))
        output = git(folder, "cat-file", "--batch-check", stdin=present)
    return {row[0]: int(row[2]) for row in map(str.split, output.decode().splitlines()) if len(row) == 3}


def read_blobs(folder: Path, names: list[str]) -> list[bytes | None]:
    """Return the contents of the objects with these ids, with None for each that is missing."""
    output = git(folder, "cat-file", "--batch", stdin=lines_of(names)) if names else b""
    blobs: list[bytes | None] = []
    at = 0
    for _ in names:
        end = output.index(b"\n", at)
        size = output[at:end].rpartition(b" ")[2]
        blobs.append(output[end + 1 : end + 1 + int(size)] if size.isdigit() else None)
        at = end + 1 + (int(size) + 1 if size.isdigit() else 0)
    return blobs


def enclosing_repository(path: Path) -> Path | None:
    """Return the root of the work tree that holds `path`, without running git."""
    return next((folder for folder in (path, *path.parents) if os.path.lexists(folder / ".git")), None)
