"""History from git alone: who wrote, who is named in a review trailer, and who merged."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from gloss.git import git
from gloss.reviewers.commits import Commit
from gloss.reviewers.history import Change, Role
from gloss.reviewers.people import Person, fold

# Bringing a branch up to date is no review of what comes in.
_CATCHING_UP = re.compile(r"Merge (?:remote-tracking )?branch '(?:[^']*/)?(?:main|master|trunk|develop|dev)'")


class Log(NamedTuple):
    changes: list[Change]  # one for each commit that is no merge, newest first, with its files' latest names
    people: dict[str, Person]  # by each spelling
    now_at: dict[str, str]  # where each moved file has ended up


def read_changes(
    root: Path, commits: dict[str, Commit], tip: str, boundary: frozenset[str], earlier_names: Iterable[str] = ()
) -> Log:
    newest_first = list(_landed(commits, tip))[::-1]
    people = identify(root, [*(name for id_, _ in newest_first for name in _names_in(commits[id_])), *earlier_names])
    now_at: dict[str, str] = {}
    changes = []
    for id_, merge in newest_first:
        commit = commits[id_]
        if len(commit.parents) < 2:
            # The commit at which a shallow clone ends seems to add every file.
            files = [] if id_ in boundary else [now_at.get(path, path) for path in commit.files]
            now_at |= {old: now_at.get(new, new) for old, new in commit.moves}
            changes.append(
                Change(people[commit.author], commit.written, files, _acts(commit, merge, people), commit.subject)
            )
    return Log(changes, people, now_at)


def _acts(commit: Commit, merge: Commit | None, people: dict[str, Person]) -> list[tuple[Person, Role, float]]:
    """Give each person one role in a commit; a later line here overrides an earlier one."""
    roles = {people[commit.committer]: (Role.MERGED, commit.committed)}
    if merge:
        roles[people[merge.author]] = (Role.MERGED, merge.committed)
    for each in filter(None, (merge, commit)):
        roles |= {people[name]: (Role.REVIEWED, each.committed) for name in each.reviewers}
    roles |= {people[name]: (Role.WROTE, commit.written) for name in (commit.author, *commit.coauthors)}
    return [(person, role, time) for person, (role, time) in roles.items()]


def _landed(commits: dict[str, Commit], tip: str) -> Iterator[tuple[str, Commit | None]]:
    """Yield each commit after its parents, with the merge that brought it into the main line."""
    seen = set()
    stack: list[tuple[str, Commit | None, bool, bool]] = [(tip, None, True, False)]
    while stack:
        id_, merge, on_main_line, finished = stack.pop()
        if finished:
            yield id_, merge
        elif id_ not in seen and id_ in commits:
            seen.add(id_)
            commit = commits[id_]
            stack.append((id_, merge, on_main_line, True))
            for parent in commit.parents[1:]:
                if on_main_line and _CATCHING_UP.match(commit.subject):
                    stack.append((parent, None, True, False))
                else:
                    stack.append((parent, commit if on_main_line else merge, False, False))
            stack += [(parent, merge, on_main_line, False) for parent in commit.parents[:1]]


def _names_in(commit: Commit) -> list[str]:
    return [commit.author, commit.committer, *commit.coauthors, *commit.reviewers]


def identify(root: Path, names: Iterable[str]) -> dict[str, Person]:
    """Apply the mailmap, then take those with the same name or address as one person, spelled as they first come."""
    people = {name: Person.parse(name) for name in dict.fromkeys(names)}
    addressed = [name for name, person in people.items() if person.email and not set("<>") & set("".join(person))]
    contacts = "".join(f"{people[name].name} <{people[name].email}>\n" for name in addressed)
    mapped = git(root, "check-mailmap", "--stdin", stdin=contacts.encode(errors="replace"))
    people |= zip(addressed, map(Person.parse, mapped.decode(errors="replace").split("\n")), strict=False)
    known: dict[str, Person] = {}
    for name, person in people.items():
        if not person.is_bot():  # a bot may commit under a person's name or address
            keys = [fold(key) for key in (person.email, person.name) if key]
            people[name] = next((known[key] for key in keys if key in known), person)
            known |= {key: people[name] for key in keys if key not in known}
    return people
