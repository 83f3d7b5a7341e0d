"""Who did what to which paths, and when, as columns that one question can sweep in milliseconds."""

import gc
import re
import sys
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from gloss.reviewers.people import Person, fold

HOUR = 3600
DAY = 24 * HOUR

Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]
Name = TypeVar("Name", str, Person)


class Role(IntEnum):
    WROTE = 0
    REVIEWED = 1
    MERGED = 2


class Change(NamedTuple):
    """A pull request or a commit. Times are seconds since the epoch."""

    author: Person
    created: float
    files: Sequence[str]
    acts: Sequence[tuple[Person, Role, float]]
    title: str = ""


class Acts(NamedTuple):
    """One row for each thing that someone did to a change, oldest first."""

    time: Floats
    person: Indexes
    role: Indexes
    change: Indexes
    author: Indexes  # of the change
    delay: Floats  # since the change was created


class Terms:
    """The paths of every change, or the words of its title: one row for each use of a term by a change."""

    def __init__(self, names: list[str], term: Indexes, counts: Indexes) -> None:
        self.names, self.term, self.counts = names, term, counts
        self.change = np.repeat(np.arange(len(counts)), counts)
        # A sweep through a thousand files says little about any one of them.
        self.weight: Floats = 1 / counts[self.change]

    @classmethod
    def of(cls, by_change: Sequence[Sequence[str]]) -> Self:
        names = sorted({name for each in by_change for name in each})
        number = {name: index for index, name in enumerate(names)}
        term = np.array([number[name] for each in by_change for name in each], np.intp)
        return cls(names, term, np.array([len(each) for each in by_change], np.intp))

    def joined(self, earlier: Self, renamed: Mapping[str, str]) -> Self:
        names, own, other = _union(self.names, [renamed.get(name, name) for name in earlier.names])
        return type(self)(names, np.r_[own[self.term], other[earlier.term]], np.r_[self.counts, earlier.counts])

    def span(self, name: str) -> slice:
        """Return the range of `names` that holds a term, or all that is under a folder written with its slash."""
        after = name[:-1] + chr(ord("/") + 1) if name.endswith("/") else name + "\0"
        return slice(bisect_left(self.names, name), bisect_left(self.names, after))

    def by_term(self, by_change: Floats) -> Floats:
        """Spread each change's value over its terms."""
        return add_up(self.term, by_change[self.change] * self.weight, len(self.names))

    def by_change(self, by_term: Floats) -> Floats:
        """Average the values of each change's terms."""
        return add_up(self.change, by_term[self.term] * self.weight, len(self.counts))


@dataclass(frozen=True, eq=False)
class History:
    timed: bool  # whether the delays are real response times
    people: list[Person]
    spellings: list[tuple[int, Person]]  # the other names and addresses that people go by
    acts: Acts
    paths: Terms
    words: Terms

    @classmethod
    def of(cls, changes: Sequence[Change], *, timed: bool) -> Self:
        # Sorted, so that ties do not depend on the order of the records.
        people = sorted({change.author for change in changes} | {act[0] for change in changes for act in change.acts})
        number = {person: index for index, person in enumerate(people)}
        paths, titles = [change.files for change in changes], [words(change.title) for change in changes]
        return cls(timed, people, [], _tabulate(changes, number), Terms.of(paths), Terms.of(titles))

    def joined(self, earlier: Self, now_called: Mapping[Person, Person], now_at: Mapping[str, str]) -> Self:
        """Add earlier changes after these, with their people and paths under today's names."""
        people, own, other = _union(self.people, [now_called[person] for person in earlier.people])
        first, second = (
            acts._replace(person=number[acts.person], author=number[acts.author], change=acts.change + offset)
            for acts, number, offset in ((self.acts, own, 0), (earlier.acts, other, self.size))
        )
        order = np.argsort(np.r_[first.time, second.time], kind="stable")
        acts = Acts._make(np.concatenate(columns)[order] for columns in zip(first, second, strict=True))
        paths, titles = self.paths.joined(earlier.paths, now_at), self.words.joined(earlier.words, {})
        return type(self)(self.timed, people, [], acts, paths, titles)

    def with_spellings(self, also: Iterable[tuple[Person, Person]]) -> Self:
        """`also` pairs a person with another spelling of them."""
        number = {person: index for index, person in enumerate(self.people)}
        return replace(self, spellings=[(number[who], other) for who, other in also if who in number and who != other])

    @property
    def size(self) -> int:
        return len(self.paths.counts)

    def before(self, time: float) -> Acts:
        end = np.searchsorted(self.acts.time, time)
        return Acts._make(column[:end] for column in self.acts)

    def find(self, aliases: Iterable[str]) -> list[int]:
        """Return the people who go by any of these aliases."""
        return sorted({index for alias in aliases for index in self._by_alias.get(alias, ())})

    def matches(self, who: Person) -> Iterator[list[int]]:
        """Yield the people who go by this name or address, then those whose GitHub login it may be."""
        yield self.find(who.aliases())
        yield sorted(self._by_likely_login.get(fold(who.name.removeprefix("@")), ()))

    @cached_property
    def _by_alias(self) -> dict[str, set[int]]:
        return self._index(Person.aliases)

    @cached_property
    def _by_likely_login(self) -> dict[str, set[int]]:
        return self._index(Person.likely_logins)

    def _index(self, keys: Callable[[Person], Iterable[str]]) -> dict[str, set[int]]:
        found = defaultdict(set)
        for index, person in (*enumerate(self.people), *self.spellings):
            for key in keys(person):
                found[key].add(index)
        return found


def _union(one: list[Name], other: list[Name]) -> tuple[list[Name], Indexes, Indexes]:
    """Return the names of both, sorted, and where each list's are among them."""
    names = sorted(dict.fromkeys(one + other))
    number = {name: index for index, name in enumerate(names)}
    return names, np.array([number[name] for name in one], np.intp), np.array([number[name] for name in other], np.intp)


def _tabulate(changes: Sequence[Change], number: Mapping[Person, int]) -> Acts:
    rows = (
        (time, number[person], role, index, number[change.author], time - change.created)
        for index, change in enumerate(changes)
        for person, role, time in change.acts
        if role is Role.WROTE or person != change.author
    )
    table = np.fromiter(rows, np.dtype((np.float64, len(Acts._fields))))
    bots = np.array([person.is_bot() for person in number], bool)
    table = table[~bots[table[:, 1].astype(np.intp)]]
    time, *numbers, delay = table[np.argsort(table[:, 0], kind="stable")].T.copy()
    person, role, change, author = (column.astype(np.intp) for column in numbers)
    return Acts(time, person, role, change, author, delay)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Reading a history makes millions of objects and no cycles; searching them for cycles would double its cost."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def folders(path: str) -> list[str]:
    """Return the folders above a file, outermost first, each with its slash."""
    return [path[: index + 1] for index, character in enumerate(path) if character == "/"]


def words(title: str) -> list[str]:
    return list(dict.fromkeys(map(sys.intern, re.findall(r"\w\w+", title.casefold()))))


def add_up(groups: Indexes, values: Floats, size: int) -> Floats:
    return np.asarray(np.bincount(groups, values, size), np.float64)
