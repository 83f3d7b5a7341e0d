"""What became of each definition between the two versions of the changed files."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from gloss.pulls.files import File
from gloss.pulls.outline import Item

ALIKE = 0.75  # the share of token pairs that a renamed or moved definition keeps
DISTINCTIVE = 20  # tokens; shorter code is often the same by chance
MAX_PAIRS = 2500

Kind = Literal["removed", "renamed", "signature", "added", "moved", "edited", "documented"]

_STUB = re.compile(r"\W*(?:pass|.*\b(?:NotImplemented|todo|unimplemented|UnsupportedOperation).*)?\W*")


@dataclass(frozen=True, eq=False)
class Difference:
    kind: Kind
    file: File
    item: Item  # as it is now, unless it was removed
    was: "Difference | None" = None  # the version that it replaces


def differences(files: list[File]) -> list[Difference]:
    """Members of a type that came, went or moved are left to the type."""
    gone: list[Difference] = []
    new: list[Difference] = []
    for file in files:
        gone += [Difference("removed", file, item) for item in (file.before.items if file.before else [])]
        new += [Difference("added", file, item) for item in (file.after.items if file.after else [])]
    owners: dict[tuple[str, str], tuple[str, str]] = {}  # the file and name that a renamed or moved type has now

    def place(each: Difference) -> tuple[str, str]:
        key = (each.file.path, each.item.definition.owner)
        return owners.get(key, key) if each.kind == "removed" else key

    def identity(each: Difference) -> Hashable:
        return place(each), each.item.definition.name

    def relocated(functions: bool) -> list[tuple[Difference, Difference]]:
        def among(key: Callable[[Difference], Hashable]) -> Callable[[Difference], Hashable]:
            return lambda each: key(each) if each.item.definition.is_function == functions else each

        moved = _take(gone, new, among(lambda each: each.item.name), _alike)
        return moved + _take(gone, new, among(lambda each: (place(each), each.item.definition.kind)), _alike)

    _take(gone, new, lambda each: (identity(each), each.item.written))  # untouched
    kept = _take(gone, new, identity, _namesakes)
    types = relocated(functions=False)
    owners.update(
        {(_path(old), old.item.definition.name): (_path(now), now.item.definition.name) for old, now in types}
    )
    kept += _take(gone, new, identity, _namesakes)
    found = [
        Difference("moved" if old.item.name == now.item.name else "renamed", now.file, now.item, old)
        for old, now in types + relocated(functions=True)
    ]
    found += [Difference(kind, now.file, now.item, old) for old, now in kept if (kind := _edit(old.item, now.item))]
    found += [each for each in gone if not (each.file.after and each.file.after.may_hide(each.item.definition.name))]
    found += [each for each in new if not (each.file.before and each.file.before.may_hide(each.item.definition.name))]
    return sorted(_without_repeats(found, files), key=lambda each: each.item.definition.start)


def _path(difference: Difference) -> str:
    return difference.file.path


def _edit(old: Item, now: Item) -> Kind | None:
    renamed_owner = {old.definition.owner: now.definition.owner}
    if tuple(renamed_owner.get(token, token) for token in old.signature) != now.signature:
        return "signature" if old.public or now.public else "edited"
    if not old.has_tokens_of(now):
        return "edited"
    before, after = (item.definition.doc.text.split() if item.definition.doc else [] for item in (old, now))
    return "documented" if after and after != before else None


Pairs = list[tuple[Difference, Difference]]


def _take(
    gone: list[Difference],
    new: list[Difference],
    key: Callable[[Difference], Hashable],
    match: Callable[[list[Difference], list[Difference]], Pairs] = lambda old, now: list(zip(old, now, strict=False)),
) -> Pairs:
    """Remove from both lists, and return, the pairs that `match` finds among those with the same key."""
    groups: dict[Hashable, tuple[list[Difference], list[Difference]]] = defaultdict(lambda: ([], []))
    for side, each in [*((0, each) for each in gone), *((1, each) for each in new)]:
        groups[key(each)][side].append(each)
    pairs = [pair for old, now in groups.values() if old and now for pair in match(old, now)]
    taken = {each for pair in pairs for each in pair}
    gone[:], new[:] = ([each for each in side if each not in taken] for side in (gone, new))
    return pairs


def _namesakes(old: list[Difference], now: list[Difference]) -> Pairs:
    """Pair overloads: those with the same code, then with the same signature, then with the likest one."""
    if len(old) == len(now) == 1:
        return [(old[0], now[0])]
    pairs = _take(old, now, lambda each: (each.item.signature, each.item.tokens))
    pairs += _take(old, now, lambda each: each.item.signature)
    return pairs + _best_first(old, now, lambda one, other: 1 + _likeness(one.signature, other.signature))


def _alike(old: list[Difference], now: list[Difference]) -> Pairs:
    def score(one: Item, other: Item) -> float:
        body = one.definition.body
        if one.definition.is_function and (not body or _STUB.fullmatch(one.source.text_of(body)[:200])):
            return 0
        if min(len(one.tokens), len(other.tokens)) >= DISTINCTIVE:
            likeness = _likeness(one.tokens, other.tokens)
            return likeness if likeness >= ALIKE else 0
        return one.tokens == other.tokens and (
            len(old) == len(now) == 1 or one.definition.line == other.definition.line
        )

    return _best_first(old, now, score)


def _best_first(old: list[Difference], now: list[Difference], score: Callable[[Item, Item], float]) -> Pairs:
    if len(old) * len(now) > MAX_PAIRS:  # too many to compare each with each
        return _take([*old], [*now], lambda each: each.item.tokens if len(each.item.tokens) >= DISTINCTIVE else each)
    scored = [(value, one, other) for one in old for other in now if (value := score(one.item, other.item))]
    pairs: Pairs = []
    for _, one, other in sorted(scored, key=lambda triple: -triple[0]):
        if all(one is not first and other is not second for first, second in pairs):
            pairs.append((one, other))
    return pairs


def _likeness(one: tuple[str, ...], other: tuple[str, ...]) -> float:
    if min(len(one), len(other)) < max(len(one), len(other)) / 2:
        return 0
    shared = Counter(pairwise(one)) & Counter(pairwise(other))
    return 2 * shared.total() / max(len(one) + len(other) - 2, 1)


def _without_repeats(found: list[Difference], files: list[File]) -> Iterator[Difference]:
    """Drop what a type's own entry says, the edit that is only a member's, and in C what the header says."""
    whole = {
        (each.kind, _path(each), each.item.definition.name) for each in found if not each.item.definition.is_function
    }
    with_members = {(_path(each), each.item.definition.owner) for each in found}
    headers = [outline for file in files if _is_header(file) for outline in (file.before, file.after) if outline]
    declared = {item.definition.name for outline in headers for item in outline.items}
    for each in found:
        definition = each.item.definition
        if each.kind in ("added", "removed", "moved") and (each.kind, _path(each), definition.owner) in whole:
            continue
        if each.kind == "edited" and not definition.is_function and (_path(each), definition.name) in with_members:
            continue
        implements = each.item.source.language.name in ("c", "cpp") and not _is_header(each.file)
        if not (implements and definition.name in declared and each.kind not in ("edited", "documented")):
            yield each


def _is_header(file: File) -> bool:
    return file.path.endswith((".h", ".hh", ".hpp", ".hxx"))
