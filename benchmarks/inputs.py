"""Real code and real commits to time Gloss on."""

import random
import shutil
import sysconfig
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from gloss.files import source_files
from gloss.git import git
from gloss.syntax.definitions import definitions
from gloss.syntax.source import UnreadableSource, read_source

LIBRARY = Path(sysconfig.get_path("stdlib"))
CHECKOUT = Path(__file__).parents[1]
QUESTION = {
    "title": "Why does my groupby drop rows with missing keys?",
    "body": "I sum sales by region, and rows with no region vanish from the totals. How do I keep them?\n\n"
    "```python\nimport pandas as pd\ntotals = pd.read_csv('sales.csv').groupby('region').sum()\n```",
}


class Function(NamedTuple):
    path: Path
    line: int  # from 0
    column: int
    code: str


def copy_of(package: Path, folder: Path) -> Path:
    """Copy a package's sources into a project's folder."""
    for path in source_files(package, package):
        copy = folder / path.relative_to(package.parent)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, copy)
    return folder


def million_lines(folder: Path) -> Path:
    """Make a project of the whole library, and of as many installed packages as it takes."""
    installed = Path(sysconfig.get_path("purelib"))
    for package in (LIBRARY, installed / "numpy", installed / "sklearn", installed / "scipy"):
        if line_count(copy_of(package, folder)) >= 1_000_000:
            break
    return folder


def own_branches() -> list[dict[str, str]]:
    """Return this repository's first commits, two to a branch."""
    commits = git(CHECKOUT, "rev-list", "--reverse", "HEAD", "--").decode().split()[:65:2]
    return [{"root": str(CHECKOUT), "base": base, "head": head} for base, head in pairwise(commits)]


def merged_branches(clone: Path) -> list[dict[str, str]]:
    merges = git(clone, "rev-list", "--merges", "--first-parent", "--reverse", "-41", "HEAD", "--").decode().split()
    return [{"root": str(clone), "base": f"{merge}^1", "head": f"{merge}^2"} for merge in merges]


def long_file(folder: Path) -> Path:
    """Write a file of over 10,000 lines."""
    folder.mkdir(parents=True, exist_ok=True)
    modules = ("_pydecimal.py", "argparse.py", "mailbox.py")
    (folder / "long.py").write_bytes(b"# \n" + b"\n".join((LIBRARY / name).read_bytes() for name in modules))
    return folder / "long.py"


def undocumented(folder: Path, count: int) -> list[Function]:
    """Return a fixed sample of the undocumented functions, no two with the same name."""
    found = {}
    for path in source_files(folder, folder):
        try:
            source = read_source(path)
            for each in definitions(source):
                if each.is_function and not each.doc:
                    found[each.name] = Function(
                        path, *source.point(each.name_start), source.slice(each.start, each.end)
                    )
        except UnreadableSource:
            continue
    return random.Random(0).sample(list(found.values()), count)


def line_count(folder: Path) -> int:
    return sum(path.read_bytes().count(b"\n") for path in source_files(folder, folder))
