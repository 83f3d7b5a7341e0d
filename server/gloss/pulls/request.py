"""`gloss.draftPullRequest`: reads the argument, and answers in JSON."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path

from gloss.branch import find_branch, is_checked_out
from gloss.errors import GlossError
from gloss.pulls.draft import draft
from gloss.pulls.generated import Summariser
from gloss.records import read_record
from gloss.settings import Settings, load_settings


@dataclass(frozen=True)
class Request:
    root: str
    base: str | None = None
    head: str | None = None
    staged: bool = False  # they are included anyway while the branch has no commits of its own
    template: str | None = None  # empty for none


def answer(argument: object, settings: Settings) -> dict[str, object]:
    request = read_record(Request, argument, "gloss.draftPullRequest")
    branch = find_branch(Path(request.root), request.base, request.head)
    if request.staged and not is_checked_out(branch):
        raise GlossError(f"staged changes belong to what is checked out, and {request.head or 'HEAD'!r} is not")
    staged = request.staged or (not branch.has_commits and is_checked_out(branch))
    settings = replace(settings, exclude=[*settings.exclude, *load_settings(branch.root).exclude])
    return asdict(draft(branch, staged, request.template, settings.exclude, Summariser(branch.root, settings)))
