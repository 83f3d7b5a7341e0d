"""A pull request's title and description, from a branch."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

from gloss.branch import Branch, has_staged_changes, is_checked_out
from gloss.changed import changed_files
from gloss.errors import GlossError
from gloss.git import git
from gloss.pulls.changes import Summarise, changes_list
from gloss.pulls.chores import says_nothing
from gloss.pulls.commits import read_log, recent_history, recent_subjects
from gloss.pulls.differences import differences
from gloss.pulls.files import OVER_BUDGET, File, added_comments, read_files
from gloss.pulls.graph import Change
from gloss.pulls.headline import headline
from gloss.pulls.layout import Parts, body
from gloss.pulls.markdown import printable, prose, series
from gloss.pulls.ranking import MAX_QUOTED_COMMENTS, load_ranker, select
from gloss.pulls.references import references
from gloss.pulls.sentences import Sentence, comment_leads
from gloss.pulls.templates import find_template
from gloss.pulls.titles import in_habit, shortened

MAX_REFERENCES = 50


@dataclass(frozen=True)
class Draft:
    title: str
    summary: str
    body: str
    base: str
    notes: list[str]  # for the author, not the reviewers


def draft(branch: Branch, staged: bool, template_name: str | None, exclude: list[str], summarise: Summarise) -> Draft:
    beside = ThreadPoolExecutor(1)  # more would only hold up the reading of the files, which takes longest
    log, template_found = beside.submit(read_log, branch), beside.submit(find_template, branch, template_name)
    request_name, subjects = beside.submit(_request_name, branch), beside.submit(recent_subjects, branch)
    forgotten = beside.submit(lambda: not staged and is_checked_out(branch) and has_staged_changes(branch))
    beside.shutdown(wait=False)
    files = read_files(branch.root, changed_files(branch, staged), exclude)
    template, (messages, touched, left_out) = template_found.result(), log.result()
    if not files and not messages:
        raise GlossError(_why_empty(branch, staged))
    found = differences([file for file in files if file.is_main] or [file for file in files if not file.unread])
    paths = [file.path for file in files]
    added = [file.path for file in files if file.change.status == "added"]

    main = {path for file in files if file.is_main for path in (file.path, file.change.old_path)}
    side_commits = frozenset(number for number, each in enumerate(touched) if main.isdisjoint(each))
    change = Change(len(messages), added_comments(files), paths, added, side_commits)
    selection = select(load_ranker(), messages, change)
    if selection and not (files and says_nothing(selection.title.text)):
        title, summary = selection.title.text, selection.summary(request_name.result())
    elif files:
        title, summary = headline(files, found)
        written = [each for each in selection.sentences if not says_nothing(each.text)] if selection else []
        summary = "\n\n".join(filter(None, [summary, prose(written) or _quotes(files)]))
    else:
        raise GlossError("nothing to describe: the commits have no messages and change no files")
    adds_api = any(each.kind == "added" and each.item.public for each in found)
    title = in_habit(title, paths, subjects.result(), partial(recent_history, branch), branch.name, adds_api)

    issues = references(messages)
    left_out += [f"{len(issues) - MAX_REFERENCES:,} references to issues"] * (len(issues) > MAX_REFERENCES)
    unread = sum(file.unread == OVER_BUDGET for file in files)
    left_out += [f"the contents of {unread:,} source file{'s' * (unread > 1)}"] * bool(unread)
    omission = f"*Left out of this draft: {series(left_out)}.*" if left_out else ""
    listed = changes_list(files, found, selection.unmentioned if selection else [], summarise)
    changes = "\n\n".join(filter(None, [listed, omission]))
    stated = references([f"\n{summary}"]) + [f"Refs {issue}" for issue in re.findall(r"(?<!\w)#\d+", summary)]
    parts = Parts(summary, "\n".join(line for line in issues[:MAX_REFERENCES] if line not in stated), changes)
    text = body(parts, template.text, branch.name, branch.base.removeprefix("origin/").removeprefix("upstream/"))
    notes = [template.note, "Staged changes are not in this draft. Add them with --staged." * forgotten.result()]
    return Draft(shortened(printable(title)), summary, text, branch.base, list(filter(None, notes)))


def _request_name(branch: Branch) -> str:
    return "MR" if re.search(rb"(?:@|//)gitlab\.", git(branch.root, "remote", "--verbose")) else "PR"


def _quotes(files: list[File]) -> str:
    """Without commit messages, the comments that the change adds are all that the author said of it."""
    leads = comment_leads(added_comments([file for file in files if file.is_main], docs=False))
    return prose([Sentence(text, "comment", 0) for text in leads if text][:MAX_QUOTED_COMMENTS])


def _why_empty(branch: Branch, staged: bool) -> str:
    if branch.head is None:
        return "nothing to describe: the repository has no commits, and nothing is staged (git add)"
    commits = "only commits that cancel out" if branch.has_commits else "no commits"
    advice = ", and nothing is staged. Commit or stage a change, or name another --base" if staged else ""
    return f"nothing to describe: {branch.name or 'the head'} has {commits} beyond {branch.base}{advice}"
