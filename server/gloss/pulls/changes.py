"""The "Changes" list: what the syntax trees say of each file, and the names of the other files."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePosixPath

from gloss.pulls.differences import Difference, Kind
from gloss.pulls.files import OVER_BUDGET, File
from gloss.pulls.markdown import code, plain, quoted, series
from gloss.pulls.outline import Item
from gloss.pulls.paths import is_documentation, is_test
from gloss.pulls.signatures import MAX_SIGNATURE, before_and_after

MAX_DETAILED_FILES = 6
MAX_LINES = 14  # after which no further file is detailed
MAX_NAMED_FILES = 5
MAX_PATH = 50
MAX_OWN_LINES = 8  # definitions that get a line to themselves
MAX_DESCRIPTION = 200

VERBS: dict[Kind, str] = {
    "added": "Added",
    "renamed": "Renamed",
    "signature": "Changed the signature of",
    "removed": "Removed",
    "moved": "Moved",
    "edited": "Edited",
    "documented": "Documented",
}
_WEIGHTS: dict[Kind, float] = {"added": 3, "renamed": 4, "signature": 4, "removed": 3, "moved": 1, "edited": 1}
_STATES = {"added": "new", "removed": "removed"}

Summarise = Callable[[Difference], str]


def weight(difference: Difference) -> float:
    """How much a reviewer wants to hear of it."""
    value = _WEIGHTS.get(difference.kind, 0.5)
    return value if difference.item.public or value <= 1 else value / 2


def changes_list(files: list[File], found: list[Difference], other_commits: list[str], summarise: Summarise) -> str:
    by_file: dict[str, list[Difference]] = defaultdict(list)
    for each in found:
        by_file[each.file.path].append(each)
    label = _labeller(files)
    telling = [file for file in files if by_file[file.path] and not _is_removed_namesake(file, by_file[file.path])]
    telling.sort(key=lambda file: -sum(sorted(map(weight, by_file[file.path]))[-5:]))
    detailed = telling[:MAX_DETAILED_FILES]
    notable = [each for file in detailed for each in by_file[file.path] if _deserves_a_line(each)]
    # What breaks callers comes first, then what its author explained.
    notable.sort(key=lambda each: (-weight(each), not each.item.summary))
    own_line = set(notable[:MAX_OWN_LINES])

    lines: list[str] = []
    shown = set()
    for file in detailed:
        if len(lines) >= MAX_LINES:
            break
        shown.add(file.path)
        entries = list(_entries(by_file[file.path], own_line, summarise))
        if len(entries) == 1:
            lines.append(f"- {label(file)}: {entries[0][0].lower()}{entries[0][1:]}")
        else:
            lines += [f"- {label(file)}", *(f"  - {entry}" for entry in entries)]

    groups: dict[str, list[File]] = {"Other files": [], "Tests": [], "Docs": [], "Not read": []}
    for file in sorted(files, key=lambda file: (file.unread == OVER_BUDGET, file.change.status == "modified")):
        if file.path not in shown:
            groups[_group(file)].append(file)
    for name, group in groups.items():
        if group:
            heading = "Files" if name == "Other files" and not lines else name
            lines.append(f"- {heading}: {series([label(file) for file in group], MAX_NAMED_FILES)}")
    if other_commits:
        subjects = [f"“{plain(subject[:MAX_DESCRIPTION].removesuffix('.'))}”" for subject in other_commits]
        lines.append(f"- Other commits: {series(subjects)}")
    return "\n".join(lines)


def _is_removed_namesake(file: File, found: list[Difference]) -> bool:
    """That `Parser.java` is gone says that `Parser` is."""
    return file.change.status == "removed" and {each.item.name for each in found} == {PurePosixPath(file.path).stem}


def _labeller(files: list[File]) -> Callable[[File], str]:
    """A long path is cut to its file's name, or as little more as tells it from the other changed files."""
    endings = Counter(ending for file in files for ending in _endings(file.path))

    def label(file: File) -> str:
        change = file.change
        unique = (ending for ending in _endings(file.path) if endings[ending] == 1 and len(file.path) > MAX_PATH)
        state = f"was {code(change.old_path)}" if change.status == "renamed" else _STATES.get(change.status, "")
        remarks = "; ".join(filter(None, [state, file.unread.partition(":")[0]]))
        path = file.path if change.status == "renamed" else next(unique, file.path)
        return code(path if path == file.path else f"…/{path}") + (f" ({remarks})" if remarks else "")

    return label


def _endings(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[-count:]) for count in range(1, min(len(parts), 4) + 1)]


def _group(file: File) -> str:
    if file.unread:
        return "Not read"
    return "Tests" if is_test(file.path) else "Docs" if is_documentation(file.path) else "Other files"


def _deserves_a_line(difference: Difference) -> bool:
    return difference.kind == "signature" or (difference.kind == "added" and difference.item.public)


def _entries(found: list[Difference], own_line: set[Difference], summarise: Summarise) -> Iterator[str]:
    for kind, verb in VERBS.items():
        of_kind = [each for each in found if each.kind == kind]
        lines = {each: _own_line(each, summarise) for each in of_kind if each in own_line}
        yield from dict.fromkeys(filter(None, lines.values()))
        rest = sorted((each for each in of_kind if not lines.get(each)), key=lambda each: not each.item.public)
        if rest and not (kind == "documented" and len(found) > 2 * len(rest)):
            yield f"{verb} {_names(rest)}"


def _names(found: Sequence[Difference]) -> str:
    sources = {each.was.file.path for each in found if each.was and each.kind == "moved"}
    owners = {each.item.definition.owner for each in found}
    if len(found) > 1 and len(owners) == 1 and all(owners) and not any(each.kind == "renamed" for each in found):
        members = series(list(dict.fromkeys(_member(each.item) for each in found)))
        names = f"{members} {'of' if sources else 'in'} {code(*owners)}"
    else:
        names = series(list(dict.fromkeys(map(phrase, found))))
    return f"{names} here from {series([code(path) for path in sorted(sources)])}" if sources else names


def _member(item: Item) -> str:
    return "the constructor" if item.definition.kind == "constructor" else code(item.definition.name)


def phrase(difference: Difference) -> str:
    """Return what follows the verb."""
    now = difference.item
    if not difference.was or difference.kind != "renamed":
        return code(now.name)
    old = difference.was.item
    spelt_out = now.public and now.definition.is_function and old.signature != now.signature
    before, after = before_and_after(old, now) if spelt_out else (old.name, now.name)
    return f"{code(before)} to {code(after)}"


def _own_line(difference: Difference, summarise: Summarise) -> str:
    """Return nothing if there is no more to say than the name."""
    item = difference.item
    if difference.was:
        before, after = before_and_after(difference.was.item, item)
        return f"Changed {code(before)} to {code(after)}" if before != after else ""
    is_short = item.definition.is_function and len(item.name + item.tail) <= MAX_SIGNATURE
    name = code(item.name + item.tail if is_short else item.name)
    label = name if item.definition.is_function else f"{item.definition.kind} {name}"
    if item.summary:
        return f"Added {label}: {quoted(item.summary)}" if len(item.summary) <= MAX_DESCRIPTION else ""
    generated = summarise(difference)
    return f"Added {label}: {quoted(generated)} *(generated)*" if generated else ""
