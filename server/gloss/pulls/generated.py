"""The summariser's words for new definitions that have no doc comment."""

from pathlib import Path
from typing import TYPE_CHECKING

from gloss.pulls.differences import Difference
from gloss.pulls.words import topics
from gloss.settings import Settings

if TYPE_CHECKING:
    from gloss.summaries.project import Project

MAX_NEIGHBOURS = 20


class Summariser:
    """The model learns the project's words from the files beside each one: a draft cannot wait for a whole index."""

    def __init__(self, root: Path, settings: Settings) -> None:
        self._root, self._settings = root, settings
        self._projects: dict[Path, Project] = {}

    def __call__(self, difference: Difference) -> str:
        path, item = self._root / difference.file.path, difference.item
        answer = self._project_around(path).summarize(path, item.source, item.definition)
        news = topics(answer.text) - topics(f"{item.name} {item.definition.kind}")
        return answer.text if answer.confident and len(news) > 1 else ""  # "Get the size" says no more than `size`

    def _project_around(self, path: Path) -> "Project":
        from gloss.summaries.project import Project  # most drafts need no summariser

        if path not in self._projects:
            project = self._projects[path] = Project(self._root, self._settings, live=True)
            project.refresh([path, *sorted(path.parent.glob(f"*{path.suffix}"))[:MAX_NEIGHBOURS]], lambda: None)
        return self._projects[path]
