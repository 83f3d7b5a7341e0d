"""CODEOWNERS by GitHub's rules. Unlike in gitignore, there is no negation, no range, and `docs/*` is not recursive."""

import re
from collections import defaultdict
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from gloss.git import git, read_blobs

LOCATIONS = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS")
MAX_BYTES = 3 * 2**20

_WORD = re.compile(r"(?:\\.|[^\s\\])+")
_OWNER = re.compile(r"@[\w-]+(?:/[\w.-]+)?|[^@\s]+@[^@\s]+")
_UNSUPPORTED = re.compile(r"^!|^\\#|(?<!\\)[\[\]]|\*{3}")


class Rule:
    def __init__(self, pattern: str, owners: list[str]) -> None:
        self.owners = owners
        # With no ranges left, an escaped character can become a range of one.
        parts = [re.sub(r"\\(.)", _literal, part) for part in pattern.strip("/").split("/")]
        if pattern.endswith("/") or parts[-1] == "**":  # only what is inside a folder
            parts += ["*", "**"]
        elif parts[-1] != "*":  # a file, or what is inside a folder
            parts += ["**"]
        self._parts = parts if "/" in pattern.rstrip("/") else ["**", *parts]
        self._needed = max(re.split(r"[*?/]|\\.", pattern), key=len)  # rules out most paths at once

    def matches(self, path: str) -> bool:
        if self._needed not in path:
            return False
        names = path.split("/")
        reached = {0}  # how many of the names the parts so far can have consumed
        for part in self._parts:
            if part == "**":
                reached = set(range(min(reached), len(names) + 1))
            else:
                reached = {at + 1 for at in reached if at < len(names) and fnmatchcase(names[at], part)}
            if not reached:
                return False
        return len(names) in reached


def _literal(escape: re.Match[str]) -> str:
    return f"[{escape[1]}]" if escape[1] in "*?[" else escape[1]


def parse_rules(text: str) -> list[Rule]:
    """Read the rules, skipping each invalid line as GitHub does."""
    rules = []
    for line in re.split(r"[\r\n]", text):
        pattern, *owners = _WORD.findall(re.split(r"(?:^|(?<!\\)\s)#", line)[0]) or [""]
        if pattern and not _UNSUPPORTED.search(pattern) and all(map(_OWNER.fullmatch, owners)):
            rules.append(Rule(pattern, owners))
    return rules


def code_owners(root: Path, commit: str, files: Sequence[str]) -> dict[str, list[str]]:
    """Map each owner to their share of `files`, by the last rule that matches in the CODEOWNERS of `commit`."""
    entries = [row.split(maxsplit=3) for row in git(root, "ls-tree", commit, "--", *LOCATIONS).decode().splitlines()]
    blobs = {path: blob for _, kind, blob, path in entries if kind == "blob"}
    first = [blobs[path] for path in LOCATIONS if path in blobs][:1]
    content = (read_blobs(root, first)[0] if first else None) or b""
    rules = parse_rules(content.decode("utf-8-sig", "replace"))[::-1] if len(content) < MAX_BYTES else []
    owned = defaultdict(list)
    spelling: dict[str, str] = {}  # logins are not case-sensitive
    for path in files:
        owners = next((rule.owners for rule in rules if rule.matches(path)), [])
        for owner in dict.fromkeys(spelling.setdefault(owner.casefold(), owner) for owner in owners):
            owned[owner].append(path)
    return owned
