"""Finds the repository's pull-request template, where GitHub and GitLab look for one."""

import os
import re
from pathlib import PurePosixPath
from typing import NamedTuple

from gloss.branch import Branch
from gloss.errors import GlossError
from gloss.git import blob_sizes, git, read_blobs

MAX_BYTES = 65_536  # GitHub takes no longer description

_FOLDERS = (".github", "", "docs")
_SINGLE = re.compile(r"pull[_-]request[_-]template(?:\.(?:md|markdown|txt))?", re.IGNORECASE)
_COLLECTION = re.compile(r"pull_request_template|merge_request_templates", re.IGNORECASE)


class Template(NamedTuple):
    text: str = ""
    note: str = ""


class _Entry(NamedTuple):
    mode: str
    id: str
    path: PurePosixPath


def find_template(branch: Branch, name: str | None) -> Template:
    """Return the named template, else the default one. An empty name asks for none."""
    if name == "":
        return Template()
    # The hosts read it from the branch merged into; the head's counts while it is being introduced.
    commits = dict.fromkeys(filter(None, [branch.base_commit, branch.head]))
    entries = next(filter(None, (_templates(branch, commit) for commit in commits)), [])
    names = ", ".join(entry.path.name for entry in entries)
    if name:
        chosen = [entry for entry in entries if name.lower() in _spellings(entry.path)]
        if not chosen:
            raise GlossError(f"there is no template {name!r}; the repository has {names or 'none'}")
    else:
        chosen = [entry for entry in entries if _SINGLE.fullmatch(entry.path.name)]
        chosen += [entry for entry in entries if entry.path.stem.lower() == "default" or len(entries) == 1]
    if not chosen:
        return Template(note=f"No template is the default. Choose one with --template: {names}." if entries else "")
    return _read(branch, chosen[0])


def _spellings(path: PurePosixPath) -> tuple[str, ...]:
    return str(path).lower(), path.name.lower(), path.stem.lower()


def _templates(branch: Branch, commit: str) -> list[_Entry]:
    def listing(folders: list[str]) -> list[_Entry]:
        output = git(branch.root, "ls-tree", "-z", commit, "--", *(f"./{folder}/" for folder in folders))
        rows = (line.partition("\t") for line in os.fsdecode(output).split("\0")[:-1])
        return [_Entry(about[:6], about.split()[2], PurePosixPath(path)) for about, _, path in rows]

    near = listing([".", ".github", "docs", ".gitlab"])
    found = [
        entry
        for folder in _FOLDERS
        for entry in near
        if entry.path.parent == PurePosixPath(folder) and _SINGLE.fullmatch(entry.path.name)
    ]
    if folders := [str(entry.path) for entry in near if _COLLECTION.fullmatch(entry.path.name)]:
        found += [entry for entry in listing(folders) if entry.path.suffix.lower() in (".md", ".txt")]
    return [entry for entry in found if entry.mode.startswith("100")]


def _read(branch: Branch, entry: _Entry) -> Template:
    size = blob_sizes(branch.root, [entry.id]).get(entry.id)
    if size is None or size > MAX_BYTES:
        cause = "it is not in this partial clone" if size is None else f"it is over {MAX_BYTES:,} bytes"
        return Template(note=f"The template {entry.path} is not used: {cause}.")
    try:
        text = (read_blobs(branch.root, [entry.id])[0] or b"").decode("utf-8-sig")
    except UnicodeDecodeError:
        return Template(note=f"The template {entry.path} is not used: it is not UTF-8.")
    return Template(re.sub(r"\r\n?", "\n", text).strip("\n"))
