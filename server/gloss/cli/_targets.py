"""The files, folders and FILE:LINE targets that commands take."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from tqdm import tqdm

from gloss.errors import GlossError
from gloss.files import source_files
from gloss.git import enclosing_repository
from gloss.settings import Settings, load_settings
from gloss.syntax.definitions import Definition, definitions
from gloss.syntax.source import Source

if TYPE_CHECKING:
    from gloss.summaries.project import Project

PROGRESS_DELAY = 1.0  # seconds before a run counts as long

model_option = click.option(
    "--model", envvar="GLOSS_SUMMARY_MODEL", metavar="FOLDER", help="Weights to use in place of the shipped ones."
)


@dataclass
class Target:
    path: Path  # absolute
    named: bool = False  # as opposed to found in a folder
    whole: bool = False
    lines: list[int] = field(default_factory=list)

    @property
    def shown(self) -> str:
        return str(self.path.relative_to(Path.cwd()) if self.path.is_relative_to(Path.cwd()) else self.path)

    def place(self, definition: Definition) -> dict[str, object]:
        """Return the fields that open a definition's line of JSON."""
        return {"path": self.shown, "line": definition.line, "name": definition.name, "kind": definition.kind}

    def at_lines(self, found: list[Definition], source: Source) -> list[Definition]:
        """Return the innermost definition around each line that was asked for."""
        chosen = []
        for line in self.lines:
            around = [each for each in found if source.point(each.start)[0] < line <= source.point(each.end)[0] + 1]
            if not around:
                raise GlossError(f"{self.shown}:{line}: no definition is on this line")
            chosen.append(next((each for each in around if each.line == line), around[-1]))
        return list(dict.fromkeys(chosen))

    def undocumented(self, source: Source) -> list[Definition]:
        """Return those at the lines asked for, documented or not, and in a whole file each that has no doc comment."""
        found = definitions(source)
        chosen = set(self.at_lines(found, source))
        return [each for each in found if each in chosen or (self.whole and not each.doc)]


@dataclass
class Group:
    """The targets in one project."""

    root: Path
    settings: Settings
    targets: dict[Path, Target] = field(default_factory=dict)

    def project(self, memory: bool = True) -> "Project":
        from gloss.summaries.project import Project

        project = Project(self.root, self.settings)
        if memory:
            with progress(None, "Indexing", "file") as bar:

                def advance(done: int, total: int) -> None:
                    bar.total = total
                    bar.update()

                project.index(advance)
        return project


def progress(items: Iterable[Any] | None, label: str, unit: str) -> "tqdm[Any]":
    return tqdm(items, label, unit=unit, delay=PROGRESS_DELAY, leave=False, disable=None)


def find_targets(arguments: Iterable[str], user_settings: dict[str, object] | None = None) -> list[Group]:
    """Return the files that the arguments name, each once, by project."""
    groups: dict[Path, Group] = {}
    for argument in arguments:
        with_line = None if Path(argument).exists() else re.fullmatch(r"(?s)(.+):([0-9]{1,9})", argument)
        path = Path(os.path.abspath(with_line[1] if with_line else argument))  # noqa: PTH100  # keeps links as typed
        if not path.exists() or (with_line and path.is_dir()):
            raise GlossError(f"{argument}: no such file{'' if with_line else ' or folder'}")
        folder = path if path.is_dir() else path.parent
        root = enclosing_repository(folder) or (Path.cwd() if path.is_relative_to(Path.cwd()) else folder)
        if root not in groups:
            groups[root] = Group(root, load_settings(root, user_settings))
        group = groups[root]
        for file in source_files(path, root, group.settings.exclude) if path.is_dir() else [path]:
            target = group.targets.setdefault(file, Target(file))
            target.named |= file == path
            target.whole |= not with_line
            target.lines += [int(with_line[2])] if with_line else []
    return list(groups.values())
