"""The messages of a branch's commits, and the base's history that shows the repository's habits."""

import os
import re
from typing import NamedTuple

from gloss.branch import Branch
from gloss.git import GitError, git, lines_of
from gloss.pulls.bots import without_boilerplate
from gloss.pulls.titles import HABIT_SUBJECTS, HISTORY_COMMITS, PastCommit

MAX_COMMITS = 500
MAX_MESSAGE = 20_000

_REVERTS = re.compile(r"This reverts commit ([0-9a-f]{40,64})")


class Log(NamedTuple):
    messages: list[str]  # oldest first
    paths: list[set[str]]  # what each of those commits touches, if there are several
    left_out: list[str]


def read_log(branch: Branch) -> Log:
    """Return the messages since the base, without merges and without work that the branch took back."""
    if not branch.has_commits:
        return Log([], [], [])
    span = f"{branch.base_commit}..{branch.head}"
    ids = git(branch.root, "rev-list", "--no-merges", "--topo-order", "--reverse", span, "--").decode().split()
    # The newest are read too, because they may revert the oldest.
    read = ids if len(ids) <= MAX_COMMITS else ids[: MAX_COMMITS // 2] + ids[-MAX_COMMITS // 2 :]
    texts = _formatted(branch, "%B", "--no-walk=unsorted", "--stdin", stdin=lines_of(read))
    standing = _without_reverted(dict(zip(read, texts, strict=True)))
    texts = [re.sub(r"\r\n?", "\n", text).lstrip("\ufeff") for text in standing.values()]
    messages = [without_boilerplate(text) for text in texts]
    left_out = [f"{len(ids) - len(read):,} of {len(ids):,} commits"] if len(ids) > len(read) else []
    if any(len(message) > MAX_MESSAGE for message in messages):
        left_out.append(f"the end of any commit message over {MAX_MESSAGE:,} characters")
    if any("\ufffd" in message for message in messages):
        left_out.append("commit text that is not in the encoding that its commit declares (shown as \ufffd)")
    touched = _with_paths(branch, list(standing)) if len(standing) > 1 else []
    return Log([message[:MAX_MESSAGE] for message in messages], [set(commit.paths) for commit in touched], left_out)


def recent_subjects(branch: Branch) -> list[str]:
    if not branch.merge_base:
        return []
    return _formatted(branch, "%s", "--no-merges", f"-{HABIT_SUBJECTS}", branch.merge_base)


def recent_history(branch: Branch) -> list[PastCommit]:
    ids = git(branch.root, "rev-list", "--no-merges", f"-{HISTORY_COMMITS}", str(branch.merge_base), "--")
    return _with_paths(branch, ids.decode().split())


def _with_paths(branch: Branch, ids: list[str]) -> list[PastCommit]:
    options = ["-r", "-z", "--always", "--name-only", "--no-renames", "--no-ext-diff", "--no-textconv", "--stdin"]
    try:
        output = git(branch.root, "diff-tree", *options, "--format=%x00/%s", stdin=lines_of(ids))
    except GitError:  # a partial clone without the older trees
        return []
    records = (os.fsdecode(record).split("\0") for record in output.split(b"\0/")[1:])  # no path starts with a slash
    return [PastCommit(subject, [path.lstrip("\n") for path in paths if path]) for subject, *paths in records]


def _formatted(branch: Branch, field: str, *selection: str, stdin: bytes = b"") -> list[str]:
    output = git(branch.root, "rev-list", f"--format=%x00{field}%x00", *selection, "--", stdin=stdin)
    return output.decode(errors="replace").split("\0")[1::2]


def _without_reverted(messages: dict[str, str]) -> dict[str, str]:
    """A commit and its revert cancel out. Newest first, so that reverting the revert brings the commit back."""
    standing = dict(messages)
    for commit in reversed(messages):
        found = _REVERTS.search(standing.get(commit, ""))
        if found and found[1] in standing and standing[commit].startswith(('Revert "', 'Reapply "')):
            del standing[commit], standing[found[1]]
    return standing
