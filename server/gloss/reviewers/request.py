"""`gloss.recommendReviewers`: finds the change and the best history at hand, and answers in JSON."""

import math
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from gloss.branch import Branch, find_branch
from gloss.changed import changed_files
from gloss.errors import GlossError
from gloss.git import GitError, enclosing_repository, git
from gloss.records import read_record
from gloss.reviewers.codeowners import code_owners
from gloss.reviewers.commits import Commit, read_commits
from gloss.reviewers.git_history import identify
from gloss.reviewers.history import HOUR
from gloss.reviewers.history_file import parse_time
from gloss.reviewers.people import Person
from gloss.reviewers.sources import Source, from_file, from_repository
from gloss.reviewers.suggest import Proposal, Reviewer, suggest
from gloss.settings import Settings

MAX_FILES = 100_000
MAX_PATH = 4096
MAX_WINDOW_HOURS = 168


@dataclass(frozen=True)
class Request:
    root: str | None = None
    base: str | None = None
    head: str | None = None
    staged: bool = False
    history: str | None = None
    files: list[str] | None = None
    author: str | None = None
    title: str | None = None
    at: str | None = None
    window_hours: float = 8
    limit: int = 5

    def check(self) -> None:
        if not 0 < self.window_hours <= MAX_WINDOW_HOURS:
            raise GlossError(f"the window must be more than 0 and at most {MAX_WINDOW_HOURS} hours")
        if self.limit < 1:
            raise GlossError("the limit must be at least 1")
        if self.files and (len(self.files) > MAX_FILES or max(map(len, self.files)) > MAX_PATH):
            raise GlossError(f"files may hold at most {MAX_FILES:,} paths of {MAX_PATH:,} characters")


def answer(argument: object, settings: Settings) -> dict[str, object]:
    request = read_record(Request, argument, "gloss.recommendReviewers")
    request.check()
    try:
        at = parse_time(request.at) if request.at else time.time()
    except ValueError as error:
        raise GlossError(f"at: {error}") from error
    reviewers, notes = _recommend(request, at)
    return {"reviewers": [asdict(reviewer) for reviewer in reviewers], "note": " ".join(notes)}


def _recommend(request: Request, at: float) -> tuple[list[Reviewer], list[str]]:
    folder = Path(request.root or ".")
    branch = _branch(request, folder)
    if request.files is None and branch:
        changed = changed_files(branch, request.staged or not (branch.has_commits or request.head))
        files = [path for file in changed for path in (file.path, file.old_path)]
        between = f" between {branch.base} and {branch.name or 'HEAD'}"
    else:
        files, between = [_as_git_writes(path, branch) for path in request.files or []], ""
    if not files:
        return [], [f"No one to suggest: no files have changed{between}."]

    proposal = Proposal(list(dict.fromkeys(files)), request.title or "", _named([request.author]), {})
    tip, written = None, at
    if branch:
        tip = _base_as_of(branch, at) if request.at else branch.base_commit
        described = request.author and request.files  # then it need not be the change that is checked out
        commits = [] if described or not branch.has_commits else _own_commits(branch)
        written = max((commit.committed for commit in commits), default=at)
        proposal = replace(
            proposal,
            title=proposal.title or " ".join(commit.subject for commit in commits),
            authors=_authors(branch.root, commits, request.author),
            owners=code_owners(branch.root, tip, proposal.files) if tip else {},
        )

    sources: Iterable[Source] = ()
    if request.history:
        sources = [from_file(folder / request.history, at, explicit_time=bool(request.at))]
    elif branch:
        sources = from_repository(branch.root, tip, at, at if request.at else written)
    for history, present, user, remarks in sources:
        asked = proposal if request.author else replace(proposal, authors=[*proposal.authors, *_named([user])])
        reviewers, notes = suggest(
            history, asked, at=at, present=present, window=request.window_hours * HOUR, limit=request.limit
        )
        notes += remarks
        if reviewers:
            break
    return reviewers, notes


def _branch(request: Request, folder: Path) -> Branch | None:
    if request.files is None:
        return find_branch(folder, request.base, request.head)
    if request.history and not (request.root and enclosing_repository(folder)):
        return None
    try:
        return find_branch(folder, request.base, request.head)
    except GlossError:  # with the files given, any history will do
        return find_branch(folder, request.base or request.head or "HEAD", request.head)


def _as_git_writes(path: str, branch: Branch | None) -> str:
    file = Path(path)
    if branch and file.is_absolute() and (real := file.parent.resolve() / file.name).is_relative_to(branch.root):
        file = real.relative_to(branch.root)
    return file.as_posix()


def _base_as_of(branch: Branch, at: float) -> str | None:
    if not branch.base_commit or at < 1:
        return None
    options = ["-1", "--first-parent", f"--min-age={math.ceil(at) - 1}"]
    return git(branch.root, "rev-list", *options, branch.base_commit, "--").decode().strip() or None


def _own_commits(branch: Branch) -> list[Commit]:
    return list(read_commits(branch.root, [f"{branch.base_commit}..{branch.head}"]).values())


def _authors(root: Path, commits: list[Commit], named: str | None) -> list[Person]:
    """Return whoever wrote the commits, and the named author or else the user, before and after the mailmap."""
    names = [name for commit in commits for name in (commit.author, *commit.coauthors)]
    if named:
        names.append(named)
    else:
        for question in (("var", "GIT_AUTHOR_IDENT"), ("config", "github.user")):
            with suppress(GitError):  # not configured
                names.append(git(root, *question).decode(errors="replace"))
    return [*_named(names), *identify(root, names).values()]


def _named(names: Iterable[str | None]) -> list[Person]:
    return [Person.parse(name) for name in names if name]
