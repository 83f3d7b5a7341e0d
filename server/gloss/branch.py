"""A branch as a pull request sees it: its base, and where the two parted."""

import os
from dataclasses import dataclass
from pathlib import Path

from gloss.errors import GlossError
from gloss.git import GitError, git

_USUAL_BASES = ("main", "master", "trunk", "develop", "development", "dev")


@dataclass(frozen=True)
class Branch:
    root: Path
    name: str  # empty for a detached head or a revision that is no branch
    head: str | None  # commit id; None before the first commit
    base: str  # as the user would write it, such as "origin/main"
    base_commit: str | None
    merge_base: str | None

    @property
    def has_commits(self) -> bool:
        """Whether the head has any commit that the base lacks."""
        return self.head != self.merge_base


def repository_root(folder: Path) -> Path:
    """Return the top of the work tree that holds `folder`, or the folder of a bare repository."""
    if not folder.is_dir():
        raise GlossError(f"{folder} is not a folder")
    try:
        up = git(folder, "rev-parse", "--show-cdup")
    except GitError as error:
        if str(error).startswith("not a git repository (or"):
            raise GlossError(f"{folder} is not in a git repository") from error
        raise
    return (folder.resolve() / os.fsdecode(up).strip()).resolve()


def resolve(root: Path, revision: str) -> str:
    """Return the id of the commit that a user's revision names."""
    if commit := _commit(root, revision):
        return commit
    raise GlossError(f"{revision!r} is not a branch, tag or commit of this repository{_shallow_hint(root)}")


def find_branch(folder: Path, base: str | None = None, head: str | None = None) -> Branch:
    """Describe `head` (by default what is checked out) against `base` (by default the branch it would merge into)."""
    root = repository_root(folder)
    tip = resolve(root, head) if head else _commit(root, "HEAD")
    if tip is None:
        if base:
            raise GlossError(f"the current branch has no commits, so it shares no history with {base!r}")
        name = _ask(root, "symbolic-ref", "--short", "HEAD")
        return Branch(root, name, None, name, None, None)
    ref = _ask(root, "rev-parse", "--verify", "--symbolic-full-name", head or "HEAD")
    name = _branch_name(ref)
    base, base_commit = _named_base(root, base) if base else _default_base(root, name, tip)
    merge_base = _ask(root, "merge-base", base_commit, tip)
    if not merge_base:
        raise GlossError(f"{name or head or 'HEAD'} and {base} have no history in common{_shallow_hint(root)}")
    return Branch(root, name, tip, base, base_commit, merge_base)


def is_checked_out(branch: Branch) -> bool:
    """Whether the index belongs to this head."""
    in_work_tree, _, head = _ask(branch.root, "rev-parse", "--is-inside-work-tree", "--revs-only", "HEAD").partition(
        "\n"
    )
    return in_work_tree == "true" and head == (branch.head or "")


def has_staged_changes(branch: Branch) -> bool:
    options = ["--cached", "--ita-invisible-in-index", "--name-only", "--no-renames", "--no-ext-diff", "--no-textconv"]
    return bool(_ask(branch.root, "diff-index", *options, "HEAD", "--"))


def is_shallow(root: Path) -> bool:
    return _ask(root, "rev-parse", "--is-shallow-repository") == "true"


def _named_base(root: Path, base: str) -> tuple[str, str]:
    """A branch that was never checked out exists only on a remote, yet people call it by its short name."""
    if commit := _commit(root, base):
        return base, commit
    copies = _copies(_branches(root), base)
    return next(iter(copies.items())) if copies else (base, resolve(root, base))


def _default_base(root: Path, name: str, tip: str) -> tuple[str, str]:
    """Of the branches that work is merged into, choose the one that leaves the fewest commits to the head."""
    branches = _branches(root)
    configured = _ask(root, "config", "--get", f"branch.{name}.gh-merge-base")
    names = [configured] if configured else _base_names(branches, name)
    candidates = {short: commit for each in names for short, commit in _copies(branches, each).items()}
    if f"upstream/{name}" in candidates:  # the other remotes' copies are the author's own pushes
        candidates = {short: commit for short, commit in candidates.items() if short.startswith("upstream/")}
    if len(candidates) > 1:
        candidates.pop(name, None)
    if not candidates:
        if any(_branch_name(branch.ref) not in (name, "HEAD") for branch in branches) or is_shallow(root):
            raise GlossError(f"cannot tell which branch is the base: name it with --base{_shallow_hint(root)}")
        return next(iter(_copies(branches, name).items()), (name or "HEAD", tip))
    commits = set(candidates.values())
    ahead = {
        commit: int(git(root, "rev-list", "--count", tip, f"^{commit}", "--")) for commit in commits if len(commits) > 1
    }
    return min(candidates.items(), key=lambda candidate: ahead.get(candidate[1], 0))


@dataclass(frozen=True)
class _Ref:
    ref: str
    commit: str
    points_to: str  # for a remote's HEAD, its default branch
    tracks: str


def _branches(root: Path) -> list[_Ref]:
    fields = "--format=%(refname) %(objectname) %(symref) %(upstream)"
    lines = os.fsdecode(git(root, "for-each-ref", fields, "refs/remotes", "refs/heads")).split("\n")[:-1]
    return [_Ref(*line.split(" ")) for line in lines]


def _base_names(branches: list[_Ref], name: str) -> list[str]:
    """The branch that this one was started from, the remotes' default branches, then the usual names."""
    tracked = [_branch_name(branch.tracks) for branch in branches if branch.ref == f"refs/heads/{name}"]
    defaults = [_branch_name(branch.points_to) for branch in branches if branch.points_to]
    # A branch that tracks its own pushed copy, even under another name, was not started from it.
    started_from = [each for each in tracked if each and name not in each and each not in name]
    names = list(dict.fromkeys([*started_from, *defaults, *_USUAL_BASES]))
    return names[: names.index(name) + 1] if name in names else names  # main is not merged into develop


def _copies(branches: list[_Ref], name: str) -> dict[str, str]:
    """Map each remote's copy of a branch to its commit. The local one counts only when no remote has it."""
    found = [branch for branch in branches if _branch_name(branch.ref) == name]
    remote = [branch for branch in found if branch.ref.startswith("refs/remotes/")]
    remote.sort(key=lambda branch: {"upstream": 0, "origin": 1}.get(branch.ref.split("/")[2], 2))
    return {branch.ref.split("/", 2)[2]: branch.commit for branch in remote or found}


def _branch_name(ref: str) -> str:
    if ref.startswith("refs/remotes/"):
        return ref.split("/", 3)[-1]
    return ref.removeprefix("refs/heads/") if ref.startswith("refs/heads/") else ""


def _commit(root: Path, revision: str) -> str | None:
    if revision.startswith(("-", "^")) or not revision.isprintable():
        raise GlossError(f"{revision!r} is not a revision: it looks like an option or holds a control character")
    if revision.startswith(":/"):  # a search of the messages takes all that follows as its pattern
        revision = _ask(root, "rev-parse", "--verify", revision)
    return _ask(root, "rev-parse", "--verify", f"{revision}^{{commit}}") or None


def _shallow_hint(root: Path) -> str:
    return "; this is a shallow clone, so fetch more of it (git fetch --unshallow)" if is_shallow(root) else ""


def _ask(root: Path, *arguments: str) -> str:
    """Return git's one-line answer, or nothing if it has none."""
    try:
        return os.fsdecode(git(root, *arguments)).strip()
    except GitError:
        return ""
